"""Actors from Foundry VTT, exported or in a pack: which game they belong to, and their own id."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from heal_tracker.importing.arrival import (
    TOO_MANY,
    Batch,
    NotACharacter,
    about_character,
    another_game,
    listed,
    one_batch,
)
from heal_tracker.importing.draft import Draft, batch_of
from heal_tracker.importing.eclipse_phase import foundry_eclipsephase, foundry_ep2e
from heal_tracker.importing.node import Node
from heal_tracker.importing.shadowrun import foundry_chumming
from heal_tracker.model import limits
from heal_tracker.model.errors import Invalid


class _Reader(NamedTuple):
    has_shape: Callable[[Node], bool]
    read: Callable[[Node], Sequence[Draft]]


_READERS = {
    "ep2e": _Reader(foundry_ep2e.has_shape, foundry_ep2e.read),
    "eclipsephase": _Reader(foundry_eclipsephase.has_shape, foundry_eclipsephase.read),
    "The2ndChumming3e": _Reader(foundry_chumming.has_shape, foundry_chumming.read),
}
_MARKS = ("_stats", "flags.exportSource", "prototypeToken", "token")


def is_foundry(document: Node) -> bool:
    return any(document[key].given for key in _MARKS) or bool(_system_by_shape(document))


def _system_by_shape(actor: Node) -> str:
    """Many compendiums do not record their system."""
    return next((key for key, reader in _READERS.items() if reader.has_shape(actor)), "")


def read_actor(actor: Node, file_name: str = "") -> Batch:
    with about_character(actor["name"].text):
        system = (
            actor["_stats.systemId"].text
            or actor["flags.exportSource.system"].text
            or actor["_stats.exportSource.systemId"].text
            or _system_by_shape(actor)
        )
        if not system:
            raise NotACharacter("It is no character of a Foundry system that Heal Tracker reads.")
        if system not in _READERS:
            raise another_game(system)
        drafts = _READERS[system].read(actor)
        own_id = _own_id(actor, file_name)
    return batch_of(drafts, system, f"foundry:{system}:{own_id}" if own_id else "")


def _own_id(actor: Node, file_name: str) -> str:
    if inside := actor["_id"].text or actor["_stats.exportSource.uuid"].text.rpartition(".")[2]:
        return quote(inside, errors="replace")[:200]
    # An export drops `_id`, and ends the file's name with it. A name's own words are lower case.
    named = re.match(r"fvtt-Actor-.*-([A-Za-z0-9]{16})(?![A-Za-z0-9-])", file_name)
    return named[1] if named and not named[1].islower() else ""


def read_pack(lines: Iterable[Node]) -> Batch:
    """A `.db` pack is a journal: a later line replaces or deletes one with the same id."""
    live: dict[str | int, Node] = {}
    for number, line in enumerate(lines):
        key = line["_id"].text or number
        if line["$$deleted"].flag():
            live.pop(key, None)
        elif not line["$$indexCreated"].given:
            live[key] = line
    if len(live) > limits.CHARACTERS:
        raise Invalid(TOO_MANY)
    batches, others = [], []
    for actor in live.values():
        try:
            batches.append(read_actor(actor))
        except NotACharacter:
            others.append(actor["name"].text or "one with no name")
    if not batches:
        raise Invalid("This pack holds no characters that Heal Tracker reads.")
    if others:
        batches.append(Batch(notes=(f"Not characters, or without a morph: {listed(others)}.",)))
    return replace(one_batch(batches), from_pack=True)
