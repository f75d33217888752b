"""Where the value of a roll comes from (C5)."""

from random import Random
from typing import Literal, Protocol

from heal_tracker.model import limits
from heal_tracker.model.errors import Invalid
from heal_tracker.model.rolls import Amount, Result, Roll

DiceMode = Literal["rolled", "averaged", "typed"]


class Dice(Protocol):
    def roll(self, roll: Roll) -> Result: ...


class RolledDice:
    """The app rolls. Two numbers are the whole state, so that it is saved and undone."""

    def __init__(self, seed: int, thrown: int) -> None:
        self.seed = seed
        self.thrown = thrown

    def roll(self, roll: Roll) -> Result:
        # random() is the one method whose sequence Python promises to keep.
        draw = Random(self.thrown << 64 | self.seed).random
        self.thrown += 1
        return roll.throw(lambda sides: int(draw() * sides) + 1)


class AveragedDice:
    """Amounts take their average; tests go to other dice."""

    def __init__(self, tests: Dice) -> None:
        self._tests = tests

    def roll(self, roll: Roll) -> Result:
        if isinstance(roll, Amount) and not roll.on_table:
            return Result(roll.average, "average")
        return self._tests.roll(roll)


class LikeliestDice:
    """Each roll takes its likeliest value: for previews, which must not use the party's dice."""

    def roll(self, roll: Roll) -> Result:
        if isinstance(roll, Amount):
            return Result(roll.average, "average")
        return Result(max(roll.odds(), key=lambda odd: odd[1])[0], "likeliest")


class ExtremeDice:
    """Each roll goes as well as it can for the patient, or as badly."""

    def __init__(self, *, lucky: bool) -> None:
        self._lucky = lucky
        self.used = False

    def roll(self, roll: Roll) -> Result:
        self.used = True
        return Result(roll.extreme(lucky=self._lucky), "at the extreme")


def possible(roll: Roll, value: int | None) -> int:
    odds = roll.odds()
    low, high = odds[0][0], odds[-1][0]
    if roll.takes_any_number:
        low, high = min(low, -limits.INITIATIVE), max(high, limits.INITIATIVE)
    if value is None or not low <= value <= high:
        raise Invalid(f"Type {roll.asks}, from {low} to {high}.")
    return value
