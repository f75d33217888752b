import pytest
from msgspec.structs import replace
from table import Table

from heal_tracker.importing.matching import decide, match
from heal_tracker.importing.merging import merge
from heal_tracker.importing.reading import read_files, read_pasted
from heal_tracker.model import limits
from heal_tracker.model.errors import Refusal
from heal_tracker.model.party import Party
from heal_tracker.storage.party_file import write_party

EMPTY = Party(name="Empty")


def imported(party, batch, **how):
    batch = read_pasted(batch) if isinstance(batch, str) else batch
    return merge(party, match(party, batch), **how)


def verdicts(party, rows):
    return [each.verdict for each in match(party, read_pasted(rows))]


@pytest.fixture
def wren(read, files):
    def wren(name="Wren", own_id="Aa11"):
        actor = (files / "foundry-runner.json").read_text()
        return read(actor.replace("Wren", name).replace("Aa11", own_id))

    return wren


def test_importing_twice_changes_nothing(files):
    batch = read_files([path for path in sorted(files.iterdir()) if path.stem != "roster"])
    party = imported(EMPTY, batch)
    assert len(party.characters) == len(batch.arrivals) > 15
    assert {each.verdict for each in match(party, batch)} == {"unchanged"}
    assert imported(party, batch) is imported(party, batch, keep_injuries=False) is party


def test_an_update_takes_the_statistics_given_and_keeps_injuries():
    table = Table()
    who = table.add("eclipse-phase", "Zoë O'Neil", paramedic=50, conditions="poor")
    table.hit(who, 12)
    table.treat(who, "meds")
    batch = read_pasted("name,dur,damage,conditions,paramedic\nZoë O'Neil,40,0,harsh,\n")
    [found] = match(table.party, batch)
    assert (found.name, found.game, found.source) == ("Zoë O'Neil", "Eclipse Phase", "Pasted text")
    assert (found.verdict, found.target, found.changes) == ("updated", who, "Durability 35 to 40")
    [zoe] = merge(table.party, [found]).characters
    assert (zoe.durability, zoe.damage, zoe.paramedic, zoe.conditions) == (40, 12, 50, "poor")
    assert (zoe.effects, zoe.fresh) == (table[who].effects, table[who].fresh)

    [zoe] = merge(table.party, [found], keep_injuries=False).characters
    assert (zoe.damage, zoe.conditions) == (0, "harsh")
    assert "Damage 12 to 0" in match(table.party, batch, keep_injuries=False)[0].changes


@pytest.mark.parametrize(("stamina", "most", "after"), [(20, 40, 30), (20, 15, 5), (30, 40, 40)])
def test_the_stamina_lost_is_kept_when_the_maximum_changes(stamina, most, after):
    table = Table()
    table.add("aif", "Jo", stamina=stamina)
    rows = f"name,max_stamina,stamina\nJo,{most},{most}\n"
    party = imported(table.party, rows)
    assert party.characters[0].stamina == after
    assert imported(party, rows) is party


def test_a_name_matches_within_its_game_however_it_is_typed():
    party = imported(EMPTY, "name,dur\nZoë O'Neil,35\n")
    typed = "ZOE\N{COMBINING DIAERESIS}\N{NO-BREAK SPACE}O\N{RIGHT SINGLE QUOTATION MARK}Neil"
    assert verdicts(party, f"name,dur\n{typed},40\n") == ["updated"]
    assert verdicts(party, "name,bod,wil\nZoë O'Neil,4,3\n") == ["new"]


def test_what_the_game_overrides_is_no_change():
    rows = "name,kind,dur,biomods\nRook,synthmorph,40,yes\n"
    assert verdicts(imported(EMPTY, rows), rows) == ["unchanged"]


def test_the_source_id_follows_a_rename(wren):
    [robin] = imported(imported(EMPTY, wren()), wren("Robin")).characters
    assert robin.name == "Robin"


def test_a_typed_character_takes_the_id_of_their_file(wren):
    party = imported(imported(EMPTY, "name,bod,wil\nWren,2,2\n"), wren())
    assert [each.name for each in imported(party, wren("Robin")).characters] == ["Robin"]


@pytest.mark.parametrize(("target", "count"), [(None, 2), (1, 1)])
def test_a_namesake_with_another_id_is_asked_about_once(wren, target, count):
    party, other = imported(EMPTY, wren()), wren(own_id="Zz99")
    [doubt] = match(party, other)
    assert (doubt.verdict, doubt.target, doubt.candidates) == ("doubtful", None, (1,))
    with pytest.raises(Refusal, match="not clear whether Wren"):
        merge(party, [doubt])
    party = merge(party, [decide(party, doubt, target)])
    assert len(party.characters) == count
    assert imported(party, other) is party


def test_namesakes_stay_apart_and_are_known_again_after_play():
    rows = "name,dur\nGuard,30\nGuard,30\nGuard,40\n"
    table = Table()
    table.party = imported(table.party, rows)
    table.hit(1, 5)
    assert len(table.party.characters) == 3
    assert imported(table.party, rows) is table.party
    assert verdicts(table.party, rows + "Guard,50\n") == ["unchanged"] * 3 + ["new"]
    assert verdicts(table.party, rows.replace("40", "45")) == ["unchanged"] * 2 + ["doubtful"]


def test_one_row_does_not_choose_between_look_alikes():
    party = imported(EMPTY, "name,dur,damage\nGuard,30,1\nGuard,30,2\n")
    assert verdicts(party, "name,dur,damage\nGuard,30,9\n") == ["doubtful"]


def test_two_rows_cannot_update_one_character():
    party = imported(EMPTY, "name,dur\nGuard,30\n")
    doubts = match(party, read_pasted("name,dur\nGuard,35\nGuard,40\n"))
    assert [each.verdict for each in doubts] == ["doubtful"] * 2
    with pytest.raises(Refusal, match="both update Guard"):
        merge(party, [decide(party, each, 1) for each in doubts])


def test_a_match_cannot_cross_games(wren):
    party = imported(EMPTY, "name,dur\nZoë,35\n")
    with pytest.raises(Refusal, match="not a character of Shadowrun"):
        decide(party, match(party, wren())[0], 1)


def test_an_update_that_does_not_fit_names_the_character():
    party = imported(EMPTY, "name,kind,max stamina\nJo,droid,30\n")
    [found] = match(party, read_pasted("name,max stamina\nJo,30\n"))
    unfit = replace(found.arrival, values={"patched": 31})
    with pytest.raises(Refusal, match="Jo cannot be updated"):
        decide(party, replace(found, arrival=unfit), found.target, keep_injuries=False)


def test_nobody_arrives_bleeding():
    text = "name,max stamina,stamina,mortal wounds\nJo,30,20,1\n"
    [jo] = imported(EMPTY, text).characters
    assert (jo.stamina, jo.mortal_wounds, jo.bleeding) == (20, 0, False)
    assert "old ones" in read_pasted(text).arrivals[0].notes[0]


def test_another_party_keeps_its_dead_and_leaves_notes_alone(tmp_path):
    other = imported(EMPTY, "name,dur,ruling\nZoë,40,\nRook,30,dead\n")
    write_party(tmp_path / "other.json", other)
    party = imported(EMPTY, "name,dur,notes\nZoë,35,A spy\n")
    zoe, rook = imported(party, read_files([tmp_path / "other.json"])).characters
    assert (zoe.durability, zoe.notes, rook.status) == (40, "A spy", "dead")


def test_a_party_does_not_grow_past_the_limit():
    full = imported(EMPTY, "name,dur\n" + "Guard,30\n" * limits.CHARACTERS)
    with pytest.raises(Refusal, match="at most 2,000"):
        imported(full, "name,dur\nOne more,30\n")


@pytest.mark.parametrize("empty", ["", "-", "n/a"])
@pytest.mark.parametrize("keep_injuries", [True, False])
def test_an_empty_cell_leaves_any_field_alone(empty, keep_injuries):
    header = "name,system,dur,wt,dr,bod,wil,total_body,first_aid,max_stamina,stamina\n"
    party = imported(EMPTY, header + "A,EP2,35,9,70\nB,SR3,,,,4,3,6,5\nC,AIF,,,,,,,,30,12\n")
    again = header + "A,EP2,35,?,?\nB,SR3,,,,4,3,?,?\nC,AIF,,,,,,,,30,?\n".replace("?", empty)
    assert imported(party, again, keep_injuries=keep_injuries) is party


def test_a_value_is_derived_again_when_the_cell_says_so():
    party = imported(EMPTY, "name,dur,wt\nZoë,35,9\n")
    assert imported(party, "name,dur,wt\nZoë,35,Derived\n").characters[0].threshold == 7


def test_a_stat_block_does_not_replace_a_players_character_of_its_name():
    block = "Rook\nWT: 8 • DUR: 40 • DR: 60"
    assert verdicts(imported(EMPTY, "name,dur\nRook,30"), block) == ["doubtful"]
    assert verdicts(imported(EMPTY, "name,dur,group\nRook,30,opposition"), block) == ["updated"]
