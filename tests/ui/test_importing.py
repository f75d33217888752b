from pathlib import Path

from PySide6.QtCore import Qt

from heal_tracker.engine.players_copy import seen_as
from heal_tracker.model.actions import Correct

FILES = Path(__file__).parents[1] / "importing" / "files"


def test_the_preview_asks_for_the_group_and_enter_shows_the_players_nobody(gm, qapp):
    qapp.clipboard().setText("name\tbody\twillpower\nSpy\t3\t3\n")
    gm.dialog(lambda: gm.keys("Ctrl+V"), lambda _: gm.keys("Return"))
    assert seen_as(gm.session.party.characters[-1]) == "nothing"

    def to_the_party(dialog):
        dialog.group.setCurrentIndex(dialog.group.findData("party"))
        gm.press(dialog.ok)

    qapp.clipboard().setText("name\tbody\twillpower\nFriend\t3\t3\n")
    gm.dialog(lambda: gm.keys("Ctrl+V"), to_the_party)
    assert seen_as(gm.session.party.characters[-1]) == "numbers"


def preview(gm, tmp_path, content, look):
    path = tmp_path / "file"
    path.write_bytes(content)
    gm.dialog(lambda: gm.window.controls.parties.bring_in([path]), look)


def details(dialog):
    values = dialog.details.values
    rows = (values.topLevelItem(place) for place in range(values.topLevelItemCount()))
    return {row.text(0): tuple(row.text(place) for place in (1, 2, 3)) for row in rows}


def test_paste_and_enter_put_several_stat_blocks_in_the_opposition(gm, qapp):
    qapp.clipboard().setText((FILES / "opposition.md").read_text(encoding="utf-8"))

    def look(dialog):
        assert details(dialog)["Death Rating"][1] == "90"
        assert "Taken to be a synthmorph" in dialog.details.notes.toPlainText()
        gm.keys("Return")

    gm.dialog(lambda: gm.keys("Ctrl+V"), look)
    opposition = [each.name for each in gm.session.party.characters if each.opposition]
    assert opposition == ["Hull Crawler", "Ward Medic", "Alley Shaman"]


def test_importing_again_shows_old_and_new_and_keeps_a_correction(gm, tmp_path):
    preview(gm, tmp_path, b"name,dur,paramedic\nZed,35,40", lambda dialog: gm.press(dialog.ok))
    gm.session.do(Correct((gm.session.party.characters[-1].id,), {"durability": 50}))

    def look(dialog):
        assert details(dialog)["Durability"] == ("50", "35", "Yours stays")
        assert details(dialog)["Medicine: Paramedic"] == ("40", "45", "Changes")
        dialog.keep_corrections.click()
        assert details(dialog)["Durability"] == ("50", "35", "Changes")
        gm.press(dialog.ok)

    preview(gm, tmp_path, b"name,dur,paramedic\nZed,35,45", look)
    assert gm.session.party.characters[-1].durability == 35


def test_a_pack_is_picked_from(gm, tmp_path):
    def pick(dialog):
        gm.press(dialog.ok)
        assert "Tick at least one" in dialog.error.text()
        dialog.list.topLevelItem(1).setCheckState(0, Qt.CheckState.Checked)
        gm.press(dialog.ok)

    preview(gm, tmp_path, (FILES / "ep2e-two-actors.db").read_bytes(), pick)
    assert "Two" in gm.names and "One" not in gm.names


def test_another_encoding_can_be_chosen(gm, tmp_path):
    def choose(dialog):
        assert dialog.encoding.isVisible() and "Windows-1252" in dialog.notes.text()
        dialog.encoding.setCurrentIndex(dialog.encoding.findData("mac-roman"))
        gm.press(dialog.ok)

    preview(gm, tmp_path, "name,dur\nZoë,35".encode("mac-roman"), choose)
    assert "Zoë" in gm.names


def test_carried_supplies_are_offered_once(gm, tmp_path):
    def decline(dialog):
        assert not dialog.take_supplies.isVisible()  # the opposition keeps its own
        dialog.group.setCurrentIndex(dialog.group.findData("party"))
        assert "Stim patch" in dialog.take_supplies.text() and dialog.take_supplies.isVisible()
        gm.press(dialog.ok)

    def again(dialog):
        assert not dialog.take_supplies.isVisible()
        gm.press(dialog.ok)

    for look in (decline, again):
        preview(gm, tmp_path, (FILES / "nsrcg-rigger.sr3").read_bytes(), look)
    assert gm.session.party.supplies == {} and "Crawler (Tin Aunt)" not in gm.names


def test_an_update_that_is_refused_leaves_the_preview_working(gm, tmp_path):
    for name in ("Rook", "Wren"):
        gm.session.do(Correct((gm[name].id,), {"name": "Twin", "stun": 2}))
    before = gm.session.party

    def look(dialog):
        who = dialog.list.itemWidget(dialog.list.topLevelItem(1), 2)
        who.setCurrentIndex(2)
        assert "A vehicle takes no Stun" in dialog.error.text()
        for place in (0, 1):
            dialog.list.setCurrentItem(dialog.list.topLevelItem(place))
        dialog.list.topLevelItem(0).setCheckState(0, Qt.CheckState.Unchecked)
        gm.press(dialog.ok)
        assert dialog.isVisible() and gm.session.party is before
        who.setCurrentIndex(1)
        assert not dialog.error.isVisible()
        gm.press(dialog.ok)

    preview(gm, tmp_path, b"name,kind,body,willpower\nCar,vehicle,3,1\nTwin,vehicle,5,1", look)
    assert gm.names.count("Twin") == 3 and "Car" not in gm.names
