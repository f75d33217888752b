"""What the rules can ask the dice for: amounts and tests (C5)."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from msgspec import Struct

Die = Callable[[int], int]  # sides to a face, from 1
Odds = tuple[tuple[int, float], ...]
Pool = tuple[tuple[int, int], ...]  # (count, sides), ...


class Part(NamedTuple):
    """One named term of a target number."""

    name: str
    value: int


def parts(base: Part, *modifiers: Part) -> tuple[Part, ...]:
    """A base, and those modifiers that make a difference."""
    return (base, *(part for part in modifiers if part.value))


def percent(chance: float) -> str:
    """Never says 0% or 100% of what can still go the other way."""
    if 1e-9 < chance <= 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


class Result(NamedTuple):
    value: int
    shown: str  # the faces, or where the value came from
    remark: str = ""  # for the log, after the patient's name


class Roll(Struct, frozen=True, kw_only=True):
    why: str
    by: str = ""  # who rolls, if it is not the patient

    @property
    def notation(self) -> str:
        raise NotImplementedError

    @property
    def asks(self) -> str:
        """What the table should type."""
        return "the total"

    def throw(self, die: Die) -> Result:
        raise NotImplementedError

    def odds(self) -> Odds:
        """Every value that can come up, in order, with its exact chance."""
        raise NotImplementedError

    def explain(self) -> str:
        return self.notation

    def verdict(self, value: int) -> str:
        return str(value)


class Amount(Roll, frozen=True, kw_only=True):
    """A sum of dice."""

    dice: Pool

    @property
    def notation(self) -> str:
        return "+".join(f"{count}d{sides}" for count, sides in self.dice if count)

    @property
    def average(self) -> int:
        return (sum(count * (sides + 1) for count, sides in self.dice) + 1) // 2

    def throw(self, die: Die) -> Result:
        return throw_sum(self.dice, die)

    def odds(self) -> Odds:
        return sum_odds(self.dice)


class DiceTest(Roll, frozen=True, kw_only=True):
    """A roll that succeeds or fails. Its target is the sum of its parts."""

    parts: tuple[Part, ...]

    @property
    def target(self) -> int:
        return sum(part.value for part in self.parts)

    @property
    def headline(self) -> str:
        raise NotImplementedError

    def succeeds(self, value: int) -> bool:
        raise NotImplementedError

    @property
    def chance(self) -> float:
        return sum(chance for value, chance in self.odds() if self.succeeds(value))

    def explain(self) -> str:
        base, *modifiers = self.parts
        terms = [f"{base.name} {base.value}", *(f"{m.name} {m.value:+}" for m in modifiers)]
        return f"{self.headline}: {', '.join(terms)}; {percent(self.chance)}"

    def verdict(self, value: int) -> str:
        return f"{value}, {'success' if self.succeeds(value) else 'failure'}"


class TwoDiceTest(DiceTest, frozen=True, kw_only=True):
    """A test of the total of 2d6."""

    def throw(self, die: Die) -> Result:
        return throw_sum(((2, 6),), die)

    def odds(self) -> Odds:
        return sum_odds(((2, 6),))


def throw_sum(dice: Pool, die: Die) -> Result:
    faces = [die(sides) for count, sides in dice for _ in range(count)]
    return Result(sum(faces), "rolled " + " ".join(map(str, faces)))


@cache
def sum_odds(dice: Pool) -> Odds:
    odds = {0: 1.0}
    for sides in (sides for count, sides in dice for _ in range(count)):
        wider: defaultdict[int, float] = defaultdict(float)
        for total, chance in odds.items():
            for face in range(1, sides + 1):
                wider[total + face] += chance / sides
        odds = wider
    return tuple(sorted(odds.items()))
