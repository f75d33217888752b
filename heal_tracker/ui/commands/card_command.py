"""What a chip or a button on a card stands for."""

from typing import Literal

from msgspec import Struct


class CardCommand(Struct, frozen=True):
    verb: Literal["roll", "end", "name", "treat"]
    key: str  # of a status line, or of a treatment
    title: str
