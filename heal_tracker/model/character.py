"""What every character has, whatever the game. Each game adds its own fields.

Every time held here counts from now, so a character needs no clock.
"""

from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from heal_tracker.model import limits
from heal_tracker.model.fields import label, within

Status = Literal["up", "down", "dead"]
STATUSES: tuple[Status, ...] = ("up", "down", "dead")
Group = Literal["party", "allies", "opposition"]
GROUPS: tuple[Group, ...] = ("party", "allies", "opposition")

Count = Annotated[int, within(0, 2**53)]
Length = Annotated[int, within(1, 2**53)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LETTERS)]


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Saved data: a misspelt field is an error, never dropped."""


class Task(Record, frozen=True, kw_only=True):
    """Hands-on work on a patient (C6)."""

    treatment: str
    length: Length
    left: Count
    helper: Count | None = None  # a party member's id
    helper_name: str = ""
    succeeds: bool = True
    for_the_dead: bool = False


class Character(Record, frozen=True, kw_only=True, tag_field="system"):
    id: Count = 0
    name: Annotated[Name, label("Name", aliases=("character",))]
    group: Annotated[Group, label("Group", "table")] = "party"
    players_see: Annotated[
        Literal["usual", "numbers", "words", "nothing"],
        label(
            "Players see",
            "table",
            labels={
                "usual": "As usual for the group",
                "numbers": "Exact numbers",
                "words": "Words only",
            },
        ),
    ] = "usual"
    notes: Annotated[str, Meta(max_length=limits.NOTE_LETTERS), label("GM notes", "table")] = ""
    stays_active: Annotated[bool, label("Stays active while the party rests", "situation")] = False
    modifier: Annotated[
        int,
        within(-99, 99),
        label("GM's modifier", "situation", hint="On every test that they make for themselves"),
    ] = 0
    source_id: str = ""  # their id in the tool that they were imported from
    ruling: Status | None = None  # the GM's word, where it differs from the numbers
    bleeds_in: Count | None = None
    task: Task | None = None

    @property
    def by_numbers(self) -> Status:
        raise NotImplementedError

    @property
    def harm(self) -> int:
        """Damage taken, in the game's own units."""
        raise NotImplementedError

    @property
    def capacity(self) -> int:
        """The harm that fills their monitor."""
        raise NotImplementedError

    @property
    def penalty(self) -> int:
        """What their injuries add to a target number."""
        return 0

    @property
    def well(self) -> bool:
        return not self.harm and not self.bleeding and not self.dead

    @property
    def severity(self) -> float:
        """0 when well, about 1 when down. It compares characters of different games."""
        return self.harm / self.capacity

    @property
    def status(self) -> Status:
        return self.ruling or self.by_numbers

    @property
    def dead(self) -> bool:
        return self.status == "dead"

    @property
    def bleeding(self) -> bool:
        return self.bleeds_in is not None

    @property
    def opposition(self) -> bool:
        return self.group == "opposition"


C = TypeVar("C", bound=Character)
T = TypeVar("T", bound=Task)


def harmed(character: C, **changes: Any) -> C:
    """Take new numbers after harm. Whoever the GM had spared is judged by them again."""
    hurt = replace(character, **changes)
    if hurt.ruling and STATUSES.index(hurt.ruling) <= STATUSES.index(hurt.by_numbers):
        return replace(hurt, ruling=None)
    return hurt


def later(seconds_left: int | None, seconds: int) -> int | None:
    return None if seconds_left is None else seconds_left - seconds


def worked(task: T | None, seconds: int) -> T | None:
    return task and replace(task, left=task.left - seconds)
