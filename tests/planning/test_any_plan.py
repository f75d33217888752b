"""Whatever has happened to a party, it can be planned for, and its figures are the clock's."""

import pytest
from engine.random_gm import RandomGM
from msgspec.structs import replace
from table import Table

from heal_tracker.model.actions import Advance, FollowPlan
from heal_tracker.model.clock import DAY
from heal_tracker.planning import compare, plan
from heal_tracker.planning.tables import comparison_table, recovery_table


@pytest.mark.parametrize("seed", range(8))
def test_what_is_promised_as_sure_comes_true(seed, monkeypatch):
    for name in ("QUICK", "SEARCH", "FIGURES", "REASONS", "SHARPENING"):
        monkeypatch.setattr(plan, name, 1_500)
    monkeypatch.setattr(compare, "EFFORTS", [500])
    *_, move = RandomGM(seed).play(25 + seed % 5 * 10)
    table = Table()
    table.party = party = replace(
        move.after, deadline=move.after.clock + 2 * DAY, dice_mode="rolled"
    )
    *_, report = plan.propose(party, party.plan)
    assert len(recovery_table(party, report, {})["who"]) == len(report.rows) + 2
    for character in party.characters[:2]:
        assert comparison_table(party, next(compare.compare(party, character)))["choice"][1]
    table.do(FollowPlan(report.orders))
    table.do(Advance(2 * DAY, rest=True))
    for row in report.rows:
        if row.figures.ready in (0, 1):
            assert table[row.who].well == row.figures.ready, row
