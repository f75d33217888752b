from itertools import groupby

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from heal_tracker.model.actions import StartFight
from heal_tracker.storage.settings import load_settings
from heal_tracker.ui.board.card import Card
from heal_tracker.ui.window import Window


def record_first_paint(monkeypatch):
    """Whether the window has its controls at its first paint, and how many cards show."""
    seen, paint = [], Window.paintEvent

    def recording(window, event):
        if not seen:
            cards = [card for card in window.findChildren(Card) if card.isVisible()]
            seen.extend((hasattr(window, "controls"), len(cards)))
        paint(window, event)

    monkeypatch.setattr(Window, "paintEvent", recording)
    return seen


def test_the_cards_are_painted_before_the_controls_are_made(start, table, monkeypatch):
    seen = record_first_paint(monkeypatch)
    gm = start(table.party)
    assert seen == [False, 6]
    assert gm.card("Ione").isVisible() and gm.window.controls.workspace.hit_bar.isVisible()
    assert load_settings().last_party == str(gm.session.autosaver.path)


def test_a_fight_opens_on_its_own_tab_with_no_cards_before_it(start, table, monkeypatch):
    seen = record_first_paint(monkeypatch)
    table.do(StartFight())
    gm = start(table.party)
    assert seen[0] and gm.window.controls.workspace.tab == "Fight"


def test_trouble_at_the_start_is_in_the_first_paint_of_the_one_window(start, tmp_path, monkeypatch):
    seen = record_first_paint(monkeypatch)
    gm = start(path=tmp_path / "gone.json")
    assert seen == [True, 0] and gm.window.files.trouble.isVisible()
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [gm.window]


def tab_stops(gm):
    """The part of the window that each press of Tab reaches, until it is back where it began."""
    workspace, first, reached = gm.window.controls.workspace, QApplication.focusWidget(), []
    parts = {
        "hit box": workspace.hit_bar,
        "side panel": workspace.side.character,
        "log": workspace.side.log,
        "tray": workspace.tray,
        "search": workspace.search,
    }
    for _ in range(40):
        gm.keys("Tab")
        if (focus := QApplication.focusWidget()) is first:
            return [name for name, _ in groupby(reached)]
        reached += (name for name, part in parts.items() if part.isAncestorOf(focus))
    raise AssertionError("Tab never came back")


@pytest.mark.parametrize("fight", ["none", "at the start", "later"])
def test_tab_goes_in_the_manuals_order_whenever_each_part_was_made(start, table, fight):
    if fight == "at the start":
        table.do(StartFight())
    gm = start(table.party)
    if fight == "later":
        gm.keys("Ctrl+Shift+S")
    gm.click("Rook", QPoint(100, 14))
    assert tab_stops(gm) == ["hit box", "side panel", "log", "tray", "search"]


def test_the_party_closes_while_the_side_panel_has_the_keyboard(start, table):
    gm = start(table.party)
    gm.keys("Ctrl+Shift+S")
    gm.click("Rook", QPoint(100, 14))
    workspace = gm.window.controls.workspace
    workspace.side.character.findChild(QPushButton).setFocus()
    QWidget.setTabOrder(
        workspace.side.character.findChildren(QPushButton)[-1], workspace.fight.board
    )
    assert gm.window.files.close() and not gm.session.characters
