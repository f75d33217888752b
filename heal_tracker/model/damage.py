"""A hit as a value. Typed text is read into one at the edge, and no rule reads it again."""

from abc import abstractmethod
from collections import Counter
from typing import Annotated, ClassVar, Generic, Self

from msgspec import Meta
from msgspec.structs import replace

from heal_tracker.model import limits
from heal_tracker.model.character import C
from heal_tracker.model.context import RuleContext
from heal_tracker.model.effects import TrackKey
from heal_tracker.model.errors import Invalid
from heal_tracker.model.fields import Field, Values, check_values, fields_of
from heal_tracker.model.records import Record
from heal_tracker.model.rolls import Amount

DiceCount = Annotated[int, Meta(ge=1, le=limits.DICE)]
Sides = Annotated[int, Meta(ge=2, le=limits.SIDES)]


class DiceSum(Record, frozen=True):
    """Dice and a number added together, such as `2d10+2` (C15)."""

    dice: tuple[tuple[DiceCount, Sides], ...] = ()  # the larger dice first
    plus: Annotated[int, Meta(ge=-(2**53), le=2**53)] = 0

    shown_to_players = ("dice", "plus")

    def with_dice(self, count: int, sides: int) -> "DiceSum":
        counts = Counter({sides: count for count, sides in self.dice})
        counts[sides] += count
        if counts.total() > limits.DICE:
            raise Invalid(f"At most {limits.DICE} dice can be rolled at once.")
        dice = tuple((counts[each], each) for each in sorted(counts, reverse=True) if counts[each])
        return replace(self, dice=dice)

    def total(self, why: str, context: RuleContext) -> int:
        """Rolled, and never below 0."""
        rolled = context.roll(Amount(why=why, dice=self.dice, harms=True)) if self.dice else 0
        return max(0, rolled + self.plus)

    @property
    def highest(self) -> int:
        return sum(count * sides for count, sides in self.dice) + self.plus

    @property
    def notation(self) -> str:
        dice = "+".join(f"{count}d{sides}" for count, sides in self.dice)
        if not dice:
            return str(self.plus)
        return f"{dice}{self.plus:+}" if self.plus else dice


class Damage(Record, Generic[C], frozen=True, kw_only=True, tag_field="damage"):
    """Its labelled fields are those that the GM can vary from one target to the next."""

    track: ClassVar[TrackKey] = "body"
    takes: ClassVar[str] = ""  # how a preview words its amount, if it has one: `takes {} damage`

    @property
    def variable(self) -> list[Field]:
        """What can differ from one target to the next."""
        return list(fields_of(type(self)).values())

    @property
    @abstractmethod
    def notation(self) -> str:
        """As it could be typed."""

    def refusal(self, character: C) -> str:
        """Why this kind of character cannot take it, if so."""
        return ""

    def rolled(self, context: RuleContext) -> Self:
        """With the dice thrown that several targets share (C15)."""
        return self

    @abstractmethod
    def inflict(self, character: C, context: RuleContext) -> C:
        """Apply armor, resistance and all that follows, to someone living."""


def varied(damage: Damage[C], values: Values) -> Damage[C]:
    """As the GM has changed it for one target."""
    check_values(type(damage), values)
    return replace(damage, **values)


def cancel_task(character: C, reason: str, context: RuleContext) -> C:
    if character.task is None:
        return character
    context.say("is no longer tended ({}): {}", character.task.title, reason)
    return replace(character, task=None)


def interrupted(character: C, context: RuleContext) -> C:
    """What every game's hit does once it has landed (C6)."""
    context.hit_landed = True
    return cancel_task(character, "a hit interrupts the work", context)
