"""A party in format 2 opens whole: with a fight on, effects, a task and a plan.

Until that format is released, `formats/version-2.json` may be changed to follow it.
"""

import json
from pathlib import Path

from storage.test_released_parties import assert_keeps
from table import Table

from heal_tracker.model.actions import EndFight
from heal_tracker.storage.party_file import read_party, write_copy

SAMPLE = Path(__file__).parent / "formats" / "version-2.json"


def test_every_saved_value_is_kept(tmp_path):
    write_copy(tmp_path / "copy.json", read_party(SAMPLE))
    old, new = (json.loads(path.read_bytes()) for path in (SAMPLE, tmp_path / "copy.json"))
    assert old.pop("version") == 2
    assert_keeps(new, old, "party")


def test_all_that_was_running_goes_on():
    table = Table()
    table.party = party = read_party(SAMPLE)
    ione, calder, rook, tam = party.characters
    assert (party.fight.turn, len(party.fight.combatants)) == (2, 4)
    assert (ione.task.treatment, ione.task.helper) == ("first-aid", calder.id)
    assert ione.effects and rook.effect("prone") and tam.effect("own acid")
    assert [(step.patient, step.treatment) for step in party.plan] == [(rook.id, "doctor")]

    table.do(EndFight())
    table.wait("2h")
    assert table[ione.id].task is None and table[ione.id].damage < ione.damage
    assert not table[rook.id].effects and not table.party.plan
    assert (tam.stamina, table[tam.id].stamina) == (28, 20)
