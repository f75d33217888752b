"""What small screens, Windows, macOS and Wayland ask of the window, as far as any can check it."""

from unittest.mock import Mock

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from heal_tracker.storage import saved_parties
from heal_tracker.ui.app import open_from_desktop
from heal_tracker.ui.dialogs.dialog import Dialog, run_modal
from heal_tracker.ui.widgets import keys, screens

# In Qt's names, where Ctrl is Command and Meta is Control.
TAKEN_BY_MACOS = (
    *("Ctrl+Tab", "Ctrl+Shift+Tab", "Ctrl+`", "Ctrl+Space", "Meta+Space", "F11", "F12"),
    *("Ctrl+H", "Ctrl+M", "Ctrl+Alt+H", "Ctrl+Alt+M", "Ctrl+Alt+D", "Ctrl+Shift+Q"),
    *("Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5"),
)


@pytest.fixture
def macos(monkeypatch):
    monkeypatch.setattr(keys, "MACOS", True)


def is_on_screen(window):
    return window.screen().availableGeometry().contains(window.frameGeometry())


def test_the_first_window_on_a_small_screen_is_maximised(start, table, monkeypatch):
    monkeypatch.setattr(screens, "QGuiApplication", Mock(platformName=lambda: "windows"))
    monkeypatch.setattr("heal_tracker.ui.window.on_screen_removed", Mock())
    assert start(table.party, size=None).window.isMaximized()


def test_a_window_left_as_tall_as_the_screen_comes_back_with_room_for_its_frame(start, table):
    start(table.party, size=(1279, 671)).close()
    assert is_on_screen(start(size=None).window)


def test_the_window_fits_again_when_a_screen_goes(gm, qapp, qtbot):
    gm.window.setGeometry(1500, 100, 1900, 1000)
    qapp.screenRemoved.emit(gm.window.screen())
    qtbot.waitUntil(lambda: is_on_screen(gm.window))


def test_the_player_view_closes_when_only_the_gms_screen_is_left(gm, qapp):
    gm.command("Player view")
    assert is_on_screen(gm.window.controls.tools.player_view)
    qapp.screenRemoved.emit(gm.window.screen())
    assert not gm.window.controls.tools.player_view.isVisible()


def test_on_wayland_the_player_view_fills_the_other_screen(qapp, monkeypatch):
    laptop, television = Mock(), Mock()
    wayland = Mock(screens=lambda: [laptop, television], platformName=lambda: "wayland")
    monkeypatch.setattr(screens, "QGuiApplication", wayland)
    monkeypatch.setattr(screens, "size_or_maximise", Mock())
    view = Mock(screen=lambda: laptop)
    screens.show_away_from(view, Mock(screen=lambda: laptop))
    view.setScreen.assert_called_with(television)
    view.setWindowState.assert_called_with(Qt.WindowState.WindowFullScreen)


def test_on_wayland_the_player_view_gives_the_keyboard_back_once(gm, qapp, qtbot, monkeypatch):
    view = QWidget()
    qtbot.addWidget(view)
    wayland = Mock(screens=lambda: [gm.window.screen(), Mock()], platformName=lambda: "wayland")
    monkeypatch.setattr(screens, "QGuiApplication", wayland)
    monkeypatch.setattr(screens, "_put_on", Mock())
    screens.show_away_from(view, gm.window)
    with qtbot.waitSignal(view.windowHandle().activeChanged):
        view.activateWindow()  # as Wayland does
    qtbot.waitUntil(gm.window.isActiveWindow)
    gm.activate(view)  # as a click does
    qapp.processEvents()
    assert view.isActiveWindow()


def test_enters_menu_belongs_to_a_window_that_is_shown(gm):
    """Wayland shows no other."""
    gm.click("Rook")
    gm.keys("Return")
    menu = QApplication.activePopupWidget()
    assert menu.windowHandle().transientParent() is gm.window.windowHandle()
    menu.close()


@pytest.mark.parametrize("native", [False, True])
def test_the_systems_own_dialog_keeps_the_keyboard(gm, native):
    dialog = QDialog(gm.window)
    dialog.activateWindow = Mock()
    dialog.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen, native)  # as Qt marks it
    QTimer.singleShot(50, dialog.accept)
    run_modal(dialog)
    assert dialog.activateWindow.called != native


def test_no_command_has_a_key_that_macos_takes(macos, gm):
    used = [
        key for action in gm.window.controls.commands.named.values() for key in action.shortcuts()
    ]
    assert [key for key in TAKEN_BY_MACOS if QKeySequence(key) in used] == []
    assert len(used) == len({key.toString() for key in used})


def test_on_macos_control_tab_changes_the_game(macos, gm):
    def change(dialog):
        before = dialog.games.currentIndex()
        gm.keys("Meta+Tab")
        assert dialog.games.currentIndex() != before
        dialog.reject()

    gm.dialog(lambda: gm.command("Add a character"), change)


@pytest.mark.parametrize(("on_macos", "key"), [(False, "F11"), (True, "Ctrl+Meta+F")])
def test_a_key_fills_the_screen_with_the_player_view(gm, monkeypatch, on_macos, key):
    monkeypatch.setattr(keys, "MACOS", on_macos)
    gm.command("Player view")
    view = gm.window.controls.tools.player_view
    gm.activate(view)
    view.setFocus()
    gm.keys(key)
    assert view.isFullScreen()
    assert keys.key_name(QKeySequence(key)) in view.windowTitle()


def test_on_macos_command_option_stands_for_a_mnemonic(macos, gm):
    dialog, accepted = Dialog(gm.window, "Treat"), []
    dialog.ok.setText("&Overrule")
    dialog.extra("Rook &Over", pytest.fail)  # a name's own ampersand is no mnemonic
    dialog.fill()
    gm.dialog(lambda: accepted.append(dialog.run()), lambda _: gm.keys("Ctrl+Alt+O"))
    assert accepted == [True]


def test_a_file_from_the_finder_is_opened_but_not_behind_a_dialog(start, table, qapp):
    gm, path = start(), saved_parties.create(table.party)

    def from_the_finder():
        qapp.file_opened.connect(
            lambda file: open_from_desktop(gm.window, file), Qt.ConnectionType.SingleShotConnection
        )
        qapp.sendEvent(qapp, QFileOpenEvent(str(path)))

    def meanwhile(dialog):
        from_the_finder()
        dialog.reject()

    gm.dialog(lambda: gm.command("New party"), meanwhile)
    assert gm.names == []
    assert path.name in gm.window.files.trouble.text.text()
    from_the_finder()
    assert "Rook" in gm.names
