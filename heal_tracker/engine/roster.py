"""Who is in the party, and in what order."""

import re

from msgspec.structs import replace

from heal_tracker.engine.sitting import Sitting
from heal_tracker.model import limits
from heal_tracker.model.actions import Add, Move, Who
from heal_tracker.model.character import Character
from heal_tracker.model.dice import LikeliestDice
from heal_tracker.model.errors import Invalid, Refusal
from heal_tracker.model.scene import Scene
from heal_tracker.systems import game_called


def _make_room(sitting: Sitting, more: int) -> None:
    if len(sitting.characters) + more > limits.CHARACTERS:
        raise Refusal(f"A party holds at most {limits.CHARACTERS:,} characters.")


def enrol(sitting: Sitting, character: Character) -> int:
    """Take a character in under a new id."""
    _make_room(sitting, 1)
    who = sitting.party.next_id
    sitting.party = replace(sitting.party, next_id=who + 1)
    sitting.characters[who] = replace(character, id=who)
    sitting.note("is added", sitting.characters[who])
    return who


def add(sitting: Sitting, action: Add) -> Who:
    if action.copies < 1:
        raise Invalid("Add at least one.", "copies")
    _make_room(sitting, action.copies)
    game = game_called(action.system)
    made = game.create(action.values, Scene(sitting.house(game), LikeliestDice()))
    names = _numbered(sitting, made.name, action.copies) if action.copies > 1 else [made.name]
    return tuple(enrol(sitting, replace(made, name=name)) for name in names)


def _numbered(sitting: Sitting, name: str, copies: int) -> list[str]:
    """`Guard 1` and on, after any guards who are already here."""
    stem = name[: limits.NAME_LETTERS - 8]
    numbered = re.compile(re.escape(stem) + r" ([0-9]{1,6})")
    taken = (numbered.fullmatch(character.name) for character in sitting.characters.values())
    last = max((int(match[1]) for match in taken if match), default=0)
    return [f"{stem} {last + number}" for number in range(1, copies + 1)]


def remove(sitting: Sitting, who: Who) -> None:
    leaving = set(who)
    sitting.release(leaving, "the helper has left the party")
    gone = []
    for each in dict.fromkeys(who):
        gone.append(sitting.change(each, lambda game, c, s: game.cancel_task(c, "they left", s)))
        sitting.note("is removed from the party", sitting.characters.pop(each))
    sitting.plan = [step for step in sitting.plan if step.patient not in leaving]
    removed = (*sitting.party.removed, *gone)[-limits.CHARACTERS :]
    sitting.party = replace(sitting.party, removed=removed)


def bring_back(sitting: Sitting, who: Who) -> None:
    wanted, removed = set(who), sitting.party.removed
    back = [character for character in removed if character.id in wanted]
    if len(back) < len(wanted):
        raise Refusal("That character is not among the removed.")
    _make_room(sitting, len(back))
    for character in back:
        sitting.characters[character.id] = character
        sitting.note("is brought back", character)
    sitting.party = replace(sitting.party, removed=tuple(c for c in removed if c.id not in wanted))


def move(sitting: Sitting, action: Move) -> None:
    moved = replace(sitting.get(action.who), group=sitting.get(action.to).group)
    order = list(sitting.characters.values())
    ids = list(sitting.characters)
    del order[ids.index(action.who)]
    order.insert(ids.index(action.to), moved)
    sitting.characters = {character.id: character for character in order}
