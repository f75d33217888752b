"""One character's forecast, if everyone rests under present care."""

from collections.abc import Hashable

from msgspec import json

from heal_tracker.forecast.case import case_of
from heal_tracker.forecast.forecaster import Forecast, Forecaster
from heal_tracker.forecast.schedule import bearing_on, planned_case
from heal_tracker.forecast.work import Work
from heal_tracker.model.character import Character
from heal_tracker.model.party import Party

__all__ = ["Forecast", "forecast", "forecast_key"]


def forecast(party: Party, character: Character) -> Work[Forecast]:
    case = case_of(party, character)
    if any(step.patient == character.id for step in party.plan):
        case = yield from planned_case(party, character.id)
    return (yield from Forecaster().only(case))


def forecast_key(party: Party, character: Character) -> Hashable:
    """While this stays equal, so does the forecast. Identical guards share one."""
    case = case_of(party, character)
    if all(step.patient != character.id for step in party.plan):
        return case.essentials()
    steps = bearing_on(party, character.id)
    members = {step.helper.member for step in steps if step.helper}
    involved = members | {step.patient for step in steps}
    others = tuple(c for c in party.characters if c.id in involved or (members and c.task))
    stocks = [party.supplies.get(step.treatment) for step in steps]
    rules = party.house_rules
    return case, character.id, others, json.encode((steps, stocks, rules, party.clock))
