"""Reading what the GM types in the hit box."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from heal_tracker.model import limits
from heal_tracker.model.errors import Invalid


class Gauge(NamedTuple):
    """A number on the monitor, which the GM can heal or set by typing."""

    field: str
    word: str
    healing: int = -1  # which way is better


class Typed(NamedTuple):
    number: int
    words: dict[str, int | None]  # each in full, with the number that followed it


def read_typed(
    text: str,
    words: tuple[str, ...],
    example: str,
    named: Mapping[str, int],
    *,
    valued: tuple[str, ...] = (),
    negative: bool = False,
) -> Typed:
    """A number, or a name for one, then any of `words`, each cut as short as the GM likes."""
    first, *rest = re.findall(r"-?[0-9]+|[a-z]+|\S", text.lower()) or [""]
    if re.fullmatch(r"-?[0-9]+" if negative else r"[0-9]+", first):
        if len(first) > 12 or abs(int(first)) > limits.HIT:
            raise Invalid(f"The most that can be typed is {limits.HIT:,}.")
        number = int(first)
    elif name := _meant(first, tuple(named)):
        number = named[name]
    else:
        raise Invalid(f"Type {example}.")
    found: dict[str, int | None] = {}
    for token in rest:
        last = next(reversed(found), "")
        if last in valued and found[last] is None and re.fullmatch(r"[0-9]{1,4}", token):
            found[last] = int(token)
        elif word := _meant(token, words):
            found[word] = None
        else:
            raise Invalid(f"“{token}” is not understood here. Type {example}.")
    return Typed(number, found)


def _meant(token: str, words: tuple[str, ...]) -> str:
    return next((word for word in words if token and word.startswith(token)), "")
