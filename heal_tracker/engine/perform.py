"""One function from a party and an action to the next party."""

from collections.abc import Callable, Iterable
from typing import TypeVar, assert_never

from msgspec import Struct
from msgspec.structs import replace

from heal_tracker.engine import corrections, passing, roster, treating
from heal_tracker.engine.questions import Answers, Question
from heal_tracker.engine.sitting import Sitting
from heal_tracker.model import actions
from heal_tracker.model.actions import Action, Who
from heal_tracker.model.clock import LONGEST_ADVANCE
from heal_tracker.model.dice import Dice
from heal_tracker.model.errors import Invalid, Refusal
from heal_tracker.model.log import Entry
from heal_tracker.model.party import Order, Party
from heal_tracker.systems import game_of

T = TypeVar("T")
NO_ANSWERS = Answers()
NOBODY = "Select a character first."


class Outcome(Struct, frozen=True):
    party: Party
    label: str  # what Undo calls it
    entries: tuple[Entry, ...]  # what happened
    skipped: tuple[str, ...]  # of several characters, those whom it could not apply to, and why


def perform(
    party: Party,
    action: Action,
    answers: Answers = NO_ANSWERS,
    *,
    dice: Dice | None = None,
    progress: passing.Progress | None = None,
) -> Outcome | Refusal | Question:
    """Carry out an action. `dice` stands in for those of the party's own mode."""
    try:
        performance = _Performance(Sitting(_setting(party, action), answers, dice))
        label = performance.carry_out(action, progress)
        sitting = performance.sitting
        if not isinstance(action, actions.Advance):
            treating.start_steps(sitting)
        return Outcome(sitting.finish(), label, tuple(sitting.entries), tuple(performance.skipped))
    except (Refusal, Question) as stop:
        return stop


def _setting(party: Party, action: Action) -> Party:
    match action:
        case actions.Configure(changes=changes):
            return corrections.configured(party, changes)
        case actions.FollowPlan(facilities=facilities) if facilities is not None:
            return corrections.configured(party, {"facilities": facilities})
        case actions.Replace(party=other):
            return other
    return party


class _Performance:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.skipped: list[str] = []

    def carry_out(self, action: Action, progress: passing.Progress | None) -> str:
        sitting = self.sitting
        match action:
            case actions.Add():
                return f"Add {self._names(roster.add(sitting, action))}"
            case actions.Remove(who):
                label = f"Remove {self._names(who)}"
                roster.remove(sitting, who)
                return label
            case actions.BringBack(who):
                roster.bring_back(sitting, who)
                corrections.follow_house_rules(sitting, who)
                return f"Bring back {self._names(who)}"
            case actions.Move():
                roster.move(sitting, action)
                return f"Move {self._names((action.who,))}"
            case actions.Hit(who, text):
                return self._each("Hit", who, lambda one: self._hit(one, text))
            case actions.Heal(who, text):
                return self._each("Heal", who, lambda one: self._typed(one, text, heal=True))
            case actions.SetTo(who, text):
                return self._each("Correct", who, lambda one: self._typed(one, text, heal=False))
            case actions.Correct(who, values):
                return self._each(
                    "Edit", who, lambda one: corrections.correct(sitting, one, values)
                )
            case actions.SetStatus(who, status):
                mark = self._each(
                    "Mark", who, lambda one: corrections.set_status(sitting, one, status)
                )
                return f"{mark} as {status}"
            case actions.Treat(orders):
                return self._treat(orders)
            case actions.End(who, effect):
                title = corrections.end(sitting, who, effect)
                return f"End {title} for {self._names((who,))}"
            case actions.Advance():
                return passing.advance(sitting, action, progress)
            case actions.FollowPlan(steps):
                for step in steps:
                    game = game_of(sitting.get(step.patient))
                    treating.well_formed(step, game.treatment(step.treatment))
                label = "Accept the plan" if steps else "Drop the plan"
                sitting.plan = list(steps)
                return label
            case actions.SetClock(shown):
                if not 0 <= shown <= 100 * LONGEST_ADVANCE:
                    raise Invalid("That day is out of range.")
                sitting.party = replace(sitting.party, clock_offset=shown - sitting.clock)
                return "Set the clock"
            case actions.Configure(label, changes):
                if "house_rules" in changes:
                    corrections.follow_house_rules(sitting, sitting.characters)
                return label
            case actions.Replace(label):
                return label
            case _:
                assert_never(action)

    def _names(self, who: Who) -> str:
        if not who:
            raise Refusal(NOBODY)
        return self.sitting.get(who[0]).name if len(who) == 1 else f"{len(who)} characters"

    def _each(self, verb: str, who: Who, do: Callable[[int], None]) -> str:
        done = self._those_who_can(((one, one) for one in dict.fromkeys(who)), do)
        return f"{verb} {self._names(done)}"

    def _those_who_can(self, items: Iterable[tuple[int, T]], do: Callable[[T], None]) -> Who:
        """Refuse only if nobody can take it. A rule refuses before it changes anything."""
        done: list[int] = []
        refusals: list[Refusal] = []
        for who, item in items:
            try:
                do(item)
                done.append(who)
            except Refusal as refusal:
                refusals.append(refusal)
                self.skipped.append(f"{self.sitting.get(who).name} is left out. {refusal}")
        if not done:
            # A soft refusal first, since the GM can act on it.
            raise max(refusals, key=lambda refusal: refusal.soft, default=Refusal(NOBODY))
        return tuple(done)

    def _hit(self, who: int, text: str) -> None:
        before = self.sitting.get(who)
        after = self.sitting.change(who, lambda game, c, scene: game.struck(c, text, scene))
        if after != before:
            self.sitting.death_call(who)

    def _typed(self, who: int, text: str, *, heal: bool) -> None:
        character = self.sitting.get(who)
        values = game_of(character).typed_values(character, text, heal=heal)
        corrections.correct(
            self.sitting, who, values, "is healed by hand" if heal else "is corrected"
        )

    def _treat(self, orders: tuple[Order, ...]) -> str:
        sitting = self.sitting
        booked: set[treating.Worker] = set()

        def give(order: Order) -> None:
            helper = treating.worker(sitting, order)
            if helper in booked:
                treating.queue(sitting, order)
                return
            treating.give(sitting, order)
            if helper is not None:
                booked.add(helper)

        done = self._those_who_can(((order.patient, order) for order in orders), give)
        order = next(order for order in orders if order.patient == done[0])
        title = game_of(sitting.get(order.patient)).treatment(order.treatment).title
        return f"{title} for {self._names(done)}"
