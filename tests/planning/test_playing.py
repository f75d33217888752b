"""Played histories against exact forecasts, and the dice that they are played with."""

import pytest
from table import Table

from heal_tracker.forecast.luck import Luck
from heal_tracker.forecast.outlook import forecast
from heal_tracker.model.clock import DAY
from heal_tracker.planning.figures import Chance
from heal_tracker.planning.groups import linked
from heal_tracker.planning.plan import report_on
from heal_tracker.planning.words import chance_in_words


@pytest.mark.parametrize(
    ("system", "values"),
    [
        ("eclipse-phase", {"damage": 30, "wounds": 1, "stress": 9}),
        ("shadowrun", {"physical": 6, "stun": 3}),
        ("aif", {"stamina": 21}),
    ],
)
def test_with_no_plan_the_histories_agree_with_the_forecast(system, values):
    table = Table()
    who = table.add(system, **values)
    exact, played = forecast(table.party, table[who]).well, report_on(table.party).total.figures
    for days in (5, 6, 9, 20, 30, 60):
        assert played.well_in.by(days * DAY) == pytest.approx(exact.by(days * DAY), abs=0.03)


def test_the_cost_leaves_out_what_is_owed_and_the_day_already_paid_for():
    table = Table()
    who = table.add("shadowrun", body=1, physical=3, bill=70)
    table.treat(who, "doctor", skill=7)
    table.wait("12h", rest=True)
    cost, owed = report_on(table.party).total.figures.costs, table[who].bill
    table.wait("100d", rest=True)
    assert owed == 570 and table[who].bill - owed in cost.times


def test_any_first_histories_cover_a_rolls_odds_evenly():
    luck = Luck()
    for count in (8, 64):
        assert {int(luck.share("a roll", n) * count) for n in range(count)} == set(range(count))


def test_groups_are_tied_through_others():
    assert linked([1, 2, 3, 4], [(1, "vat"), (3, "vat"), (4, 3)]) == [[1, 3, 4], [2]]


@pytest.mark.parametrize(
    ("share", "histories", "words"),
    [(0.5, 32, "25 to 75%"), (0.5, 2_048, "50%"), (1, 64, "85 to 100%"), (0, 256, "0%")],
)
def test_a_chance_from_few_histories_is_a_range(share, histories, words):
    assert chance_in_words(Chance(share, histories)) == words
