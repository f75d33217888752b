"""The file of a party that is being played: its lock, and what we last knew it to hold."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from heal_tracker.model.party import Party
from heal_tracker.storage import backups
from heal_tracker.storage.archive import Archive
from heal_tracker.storage.disk import (
    attempt,
    exists,
    read_file,
    require_file,
    sweep_drafts,
    write_file,
)
from heal_tracker.storage.errors import ChangedOutside, Damaged, StorageError
from heal_tracker.storage.lock import Lock
from heal_tracker.storage.party_file import (
    decode_party,
    encode_backup,
    encode_party,
    is_older_format,
)
from heal_tracker.storage.unsaved_play import stop_offering_saved

BACKUP_EVERY = 600  # seconds


class _KeptPlay(Struct, frozen=True):
    party: Party
    file: Path


class OpenParty:
    """Every call blocks until it is done. All but `back_up_log` are for one thread at a time."""

    def __init__(self, path: Path) -> None:
        require_file(path)
        self.path = path.resolve()
        self._archive = Archive(self.path)
        self._backed_up_at: float | None = None
        self._backup_failures: dict[str, StorageError] = {}  # by what was being backed up
        self._kept: _KeptPlay | None = None
        self._outdated: set[Path] = set()  # earlier kept play
        self._format_checked: bytes | None = None
        self._lock = Lock(self.path)
        if self._lock.take():
            sweep_drafts(self.path)
        try:
            self._known = read_file(self.path)
            self._drive = self._present_drive()
            self.party = decode_party(self._known, self.path, self._archive)  # as in the file
        except BaseException:
            self._lock.release()
            raise
        stop_offering_saved(self.path, self.party)

    @property
    def backup_failure(self) -> StorageError | None:
        """Why a backup that nobody asked for is lacking. Each is tried again at the next save."""
        return next(iter(self._backup_failures.copy().values()), None)

    @property
    def play_is_kept(self) -> bool:
        """Whether the backups took what the last `write` could not save."""
        return "play" not in self._backup_failures

    def close(self) -> None:
        self._back_up_file(backups.ON_CLOSING)
        self.back_up_log()
        self._lock.release()

    def is_as_known(self) -> bool:
        try:
            return self._on_disk() == self._known
        except StorageError:
            return False

    def write(self, party: Party) -> None:
        """If this raises, the play is kept with the backups instead."""
        try:
            self._write(party)
        except Exception:
            with self._noting_failure("play"):
                self._keep_unsaved(party)
            raise
        self._drop_unsaved()

    def _write(self, party: Party) -> None:
        self.back_up_if_due()
        self._require_drive()
        self._lock.take()  # a folder that was read-only may be so no longer
        data = encode_party(party, self.path, self._archive)

        def unless_changed() -> bytes | None:
            found = self._on_disk()
            if found not in (None, self._known, data):
                raise self._changed()
            return found

        if unless_changed() != data:
            self._back_up_older_format()
            write_file(self.path, data, last_check=unless_changed)
        self._known = self._format_checked = data
        self.party = party

    def _require_drive(self) -> None:
        """A drive can leave an empty folder behind, and hides what is in it on its return."""
        drive = self._present_drive()
        if drive != self._drive and not exists(self.path):
            raise StorageError(f"Could not save {self.path}: its folder or drive is gone.")
        self._drive = drive

    def _present_drive(self) -> int | None:
        with suppress(OSError):
            return self.path.parent.stat().st_dev
        return None

    def _keep_unsaved(self, party: Party) -> None:
        """One backup follows play, so that a crash loses none of it."""
        if party == self.party:
            self._drop_unsaved()
        elif not (self._kept and self._kept.party is party):
            data = encode_backup(party, self.path, self._archive)
            file = backups.add_backup(self.path, data, backups.UNSAVED)
            self._drop_unsaved()
            self._kept = _KeptPlay(party, file)

    def _drop_unsaved(self) -> None:
        if self._kept:
            self._outdated.add(self._kept.file)
        # Windows deletes no file that is being read, as by a virus scanner: try again next time.
        for file in list(self._outdated):
            with suppress(OSError):
                file.unlink(missing_ok=True)
                self._outdated.remove(file)
        self._kept = None
        self._backup_failures.pop("play", None)

    def _back_up_older_format(self) -> None:
        """The release that wrote the file cannot open what replaces it."""
        known = self._known
        if known is not self._format_checked and is_older_format(known, self.path):
            try:
                backups.add_backup(self.path, known, backups.BEFORE_UPGRADE)
            except StorageError:  # which must not stop the party from being saved
                write_file(Path(f"{self.path}.old-format"), known)
        self._format_checked = known

    def back_up(self, party: Party, reason: str) -> None:
        backups.add_backup(self.path, encode_backup(party, self.path, self._archive), reason)

    def back_up_if_due(self) -> None:
        """Keep what the file holds before the next change, which may be the slip."""
        last = self._backed_up_at
        if last is None:
            self._back_up_file(backups.ON_OPENING)
        elif time.monotonic() - last >= BACKUP_EVERY:
            self._back_up_file(backups.DURING_PLAY)

    def _back_up_file(self, reason: str) -> None:
        with self._noting_failure("file"):
            if not backups.is_backed_up(self.path, self._known):
                backups.add_backup(self.path, self._known, reason)
            self._backed_up_at = time.monotonic()

    def back_up_log(self, interrupted: Callable[[], bool] = lambda: False) -> None:
        """Slow the first time, for a long log."""
        with self._noting_failure("log"):
            self._archive.back_up(interrupted)

    @contextmanager
    def _noting_failure(self, what: str) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self._backup_failures[what] = error
        except Exception as error:  # it must not stop the saving, nor pass for success
            logging.getLogger(__name__).exception("A backup failed")
            self._backup_failures[what] = StorageError(f"Could not make a backup: {error!r}.")
        else:
            self._backup_failures.pop(what, None)

    def overrule_theirs(self) -> None:
        """Keep whatever the file now holds, and let the next write replace it."""
        try:
            theirs = self._on_disk()
        except ChangedOutside:
            backups.set_aside(self.path)  # too large to copy
            return
        if theirs is not None and theirs != self._known:
            backups.add_backup(self.path, theirs, "Changed outside the app")
            self._known = theirs

    def take_theirs(self, mine: Party) -> Party:
        data = read_file(self.path)
        theirs = decode_party(data, self.path, self._archive)
        self.back_up(mine, "Before taking an outside change")
        self._known, self.party = data, theirs
        self._drop_unsaved()
        return theirs

    def _on_disk(self) -> bytes | None:
        with attempt("save", self.path):
            if not self.path.exists():
                return None
        try:
            return read_file(self.path)
        except Damaged:
            raise self._changed() from None

    def _changed(self) -> ChangedOutside:
        return ChangedOutside(f"{self.path} was changed outside this window.")
