"""Where the app's files go, and what they may be called."""

import os
import re
import unicodedata
from pathlib import Path

import platformdirs

STEM_BYTES = 80  # leaves room for folders and suffixes in a Windows path
_DEVICES = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.I)


def data_dir() -> Path:
    return Path(os.environ.get("HEAL_TRACKER_DATA") or platformdirs.user_data_dir("heal-tracker"))


def parties_dir() -> Path:
    return data_dir().resolve() / "parties"


def backups_dir() -> Path:
    return data_dir().resolve() / "backups"


def safe_stem(name: str) -> str:
    """Any text as a file name, less its suffix, that Windows, macOS and Linux all take."""
    letters = unicodedata.normalize("NFC", name)
    plain = "".join(c if c.isprintable() and c not in '<>:"/\\|?*' else " " for c in letters)
    stem = " ".join(plain.split()).lstrip(". -")
    stem = stem.encode()[:STEM_BYTES].decode(errors="ignore").rstrip(". ")
    device = _DEVICES.match(stem)
    return f"{device[0]}_{stem[device.end() :]}" if device else stem or "Party"
