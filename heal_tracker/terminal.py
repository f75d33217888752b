"""Writing to the terminal."""

import sys


def printable(text: str) -> str:
    """A name must not be able to steer the terminal."""
    return "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)


def complain(text: str) -> None:
    print(f"heal-tracker: {printable(text)}", file=sys.stderr)
