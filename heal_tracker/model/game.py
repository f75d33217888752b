"""A game, as the rest of the program sees it: one part for each kind of caller."""

from collections.abc import Callable
from typing import Any, Generic

from heal_tracker.model.character import C
from heal_tracker.model.checks import Check
from heal_tracker.model.description import Description
from heal_tracker.model.editing import Editing
from heal_tracker.model.errors import Invalid
from heal_tracker.model.fields import Field, build, fields_of
from heal_tracker.model.fight import Initiative
from heal_tracker.model.forecasting import Forecasting
from heal_tracker.model.giving import GiveOwnEffect
from heal_tracker.model.party import Party
from heal_tracker.model.planning import Planning
from heal_tracker.model.records import Record
from heal_tracker.model.timeline import Timeline
from heal_tracker.model.tracks import Track
from heal_tracker.model.traits import check_traits
from heal_tracker.model.treatment import Treatment
from heal_tracker.model.typed import HitReader


class ClockStops(Generic[C]):
    """When the clock must ask the GM, besides before a death (C9). By default it never must."""

    def revival_left(self, character: C, house: Record) -> int | None:
        """Seconds in which to start reviving someone dead, while that chance is running out."""
        return None

    def death_call(self, character: C) -> str:
        """Why the GM must consider whether they die, if so."""
        return ""

    def before_rest(self, character: C, party_rests: bool) -> str:
        """What the GM would regret not doing before this time passes."""
        return ""


class Game(Generic[C]):
    def __init__(
        self,
        *,
        title: str,
        aliases: tuple[str, ...],
        house_rules: type[Record],
        tracks: tuple[Track[C], ...],
        treatments: tuple[Treatment[C, Any], ...],
        hits: HitReader[C],
        editing: Callable[[Timeline[C]], Editing[C]],
        stops: ClockStops[C],
        initiative: Initiative[C],
        describe: Description[C],
        forecasting: Forecasting[C],
        planning: Planning[C],
        currency: str = "",
    ) -> None:
        self._treatments = {treatment.key: treatment for treatment in treatments}
        self.title = title
        self.aliases = aliases  # as people write its name
        self.house_rules = house_rules
        self.treatments = treatments
        self.own_effect = next(each for each in treatments if isinstance(each, GiveOwnEffect))
        self.effects = tuple(
            each for each in treatments if each.category == "effect" and each is not self.own_effect
        )
        self.hits = hits
        self.timeline = Timeline(tracks, self._treatments)
        self.editing = editing(self.timeline)
        self.stops = stops
        self.initiative = initiative
        self.describe = describe
        self.forecasting = forecasting
        self.planning = planning
        self.currency = currency
        self.character = self.editing.character
        self.key = str(self.character.__struct_config__.tag)

    @property
    def fields(self) -> dict[str, Field]:
        return fields_of(self.character)

    def house(self, party: Party) -> Record:
        changed = party.house_rules.get(self.key)
        return build(self.house_rules, changed) if changed else self.house_rules()

    def treatment(self, key: str) -> Treatment[C, Any]:
        if key not in self._treatments:
            raise Invalid(f"{self.title} has no treatment called {key}.")
        return self._treatments[key]

    def check(self, character: C) -> None:
        """Raise `Invalid` for a character from a file whom the rules could not have made."""
        if character.task and not self.treatment(character.task.treatment).is_task:
            raise Invalid(f"{character.task.treatment} is not a task.", "task")
        for owed in character.owed:
            if not isinstance(self.treatment(owed.key), Check):
                raise Invalid(f"{owed.key} is not a check.", "owed")
        check_traits(character.traits, character.trait_table)
        self.editing.check(character)
