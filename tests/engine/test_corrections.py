"""The GM's last word (C8)."""

import pytest
from table import Table

from heal_tracker.engine.reducer import Outcome
from heal_tracker.model.actions import (
    BringBack,
    Configure,
    Correct,
    End,
    Heal,
    Remove,
    SetStatus,
    SetTo,
)
from heal_tracker.model.errors import Invalid, Refusal


@pytest.mark.parametrize(
    ("system", "values"),
    [
        ("eclipse-phase", {"damage": 40, "wounds": 3}),
        ("shadowrun", {"physical": 11}),
        ("aif", {"stamina": -3}),
    ],
)
def test_a_correction_or_an_old_injury_calls_for_no_test_and_no_bleeding(system, values):
    table = Table([])
    corrected, created = table.add(system), table.add(system, **values)
    table.do(Correct((corrected,), values))
    for who in (corrected, created):
        assert (table[who].status, table[who].bleeding) == ("down", False)


@pytest.mark.parametrize("system", ["eclipse-phase", "shadowrun"])
def test_a_correction_opens_no_injury(system):
    table = Table([])
    who = table.add(system)
    table.do(SetTo((who,), "4"))
    assert table.treat(who, "first-aid", skill=5).soft


def test_fresh_injuries_shrink_to_what_is_left():
    table = Table(["d100 vs 50 = 10", "1d10 = 10"])
    ione = table.add("eclipse-phase")
    table.hit(ione, 6)
    table.do(SetTo((ione,), "2"))
    table.do(SetTo((ione,), "20"))
    table.treat(ione, "first-aid", skill=50)
    table.wait("10m")
    assert table[ione].damage == 18


def test_bleeding_ends_with_its_cause_and_takes_its_task_along():
    table = Table(["4d6 vs 9 = 1"])
    rook = table.add("shadowrun")
    table.hit(rook, "D")
    table.treat(rook, "stabilise", skill=4)
    table.do(Heal((rook,), "1"))
    assert (table[rook].status, table[rook].bleeding, table[rook].task) == ("up", False, None)


def test_a_stage_is_dropped_only_if_the_wound_level_changes():
    table = Table(["4d6 vs 6 = 1", "4d6 vs 8 = 1"])
    rook = table.add("shadowrun", physical=8)
    table.wait("19d", rest=True)
    assert table.do(SetTo((rook,), "6")).party.character(rook).stage
    table.do(SetTo((rook,), "2"))
    table.wait("5d")
    assert (table[rook].stage, table[rook].physical) == (None, 2)


def test_an_edit_of_statistics_judges_down_and_dead_again():
    table = Table([])
    ione = table.add("eclipse-phase", damage=30)
    for durability, status in [(30, "down"), (20, "dead"), (31, "up")]:
        table.do(Correct((ione,), {"durability": durability}))
        assert table[ione].status == status


def test_death_ends_bleeding_tasks_and_patches():
    table = Table([])
    vex = table.add("aif")
    table.hit(vex, "5 mortal")
    table.treat(vex, "patch")
    table.treat(vex, "equipment")
    outcome = table.do(SetStatus((vex,), "dead"))
    assert (table[vex].bleeding, table[vex].task, table[vex].effects) == (False, None, ())
    assert outcome.entries[-1].text == "is dead, by the GM's ruling"


def test_someone_hurt_who_is_marked_down_gets_up_when_healed():
    table = Table([])
    ione = table.add("eclipse-phase", damage=15)
    table.do(SetStatus((ione,), "down"))
    table.do(Heal((ione,), "3"))
    table.wait("12h")
    assert (table[ione].damage, table[ione].status) == (6, "down")
    table.wait("12h")
    assert (table[ione].damage, table[ione].status) == (0, "up")


def test_someone_unhurt_who_is_marked_down_is_not_well_until_the_gm_says():
    table = Table([])
    ione = table.add("eclipse-phase")
    table.do(SetStatus((ione,), "down"))
    table.wait("30d")
    assert (table[ione].status, table[ione].well) == ("down", False)
    assert table.do(SetStatus((ione,), "up")).party.character(ione).well


def test_someone_spared_is_judged_by_the_numbers_at_the_next_hit():
    table = Table([])
    rook = table.add("shadowrun", physical=15)
    table.do(SetStatus((rook,), "down"))
    table.wait("1d")
    assert table[rook].status == "down"
    table.hit(rook, "L")
    assert table[rook].dead


def test_reviving_someone_ruled_dead_does_not_raise_their_damage():
    table = Table([])
    ione = table.add("eclipse-phase", damage=10)
    table.do(SetStatus((ione,), "dead"))
    table.treat(ione, "healing-vat")
    table.wait("1d")
    assert (table[ione].status, table[ione].damage) == ("up", 10)


def test_healing_by_hand_stops_at_well():
    table = Table([])
    vex = table.add("aif", stamina=-4)
    assert table.do(Heal((vex,), "99")).entries[0].text == "is healed by hand: Stamina -4 to 30"
    assert str(table.attempt(Heal((vex,), "1"))) == "Stamina: nothing to heal."


@pytest.mark.parametrize("values", [{"stamina": 31}, {"medic": -1}, {"nano": 1}, {"luck": 3}])
def test_a_value_that_does_not_fit_names_its_field(values):
    table = Table([])
    result = table.attempt(Correct((table.add("aif"),), values))
    assert isinstance(result, Invalid) and [result.field] == list(values)


def test_notes_stay_out_of_the_log():
    table = Table([])
    assert table.do(Correct((table.add("aif"),), {"notes": "The traitor"})).entries == ()


def test_only_what_is_running_can_be_ended():
    table = Table([])
    ione = table.add("eclipse-phase", damage=5)
    table.treat(ione, "meds")
    assert table.do(End(ione, "meds")).label == "End Meds for Patient"
    for effect in ("meds", "task", "bleeding", "stump 0", ""):
        assert type(table.attempt(End(ione, effect))) is Refusal


def test_a_new_house_rule_applies_at_once_and_to_those_brought_back():
    table = Table([])
    here, away = (table.add("aif", stamina=-11) for _ in range(2))
    table.do(Remove((away,)))
    table.do(Configure("House rules", {"house_rules": {"aif": {"basic_death": True}}}))
    assert isinstance(table.attempt(BringBack((away,))), Outcome)
    assert table[here].dead and table[away].dead


def test_the_log_says_what_someone_is_no_longer_when_the_gm_ends_an_effect():
    table = Table()
    ione = table.add("eclipse-phase")
    table.treat(ione, "prone")
    (entry,) = table.do(End(ione, "prone")).entries
    assert entry.text == "is no longer prone, by the GM's ruling"
