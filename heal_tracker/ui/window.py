"""The main window: its parts, and how they are connected."""

from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from heal_tracker import late
from heal_tracker.shipped import ICONS
from heal_tracker.storage.settings import Settings
from heal_tracker.ui.commands.character import CharacterCommands
from heal_tracker.ui.commands.party import PartyCommands
from heal_tracker.ui.commands.party_files import PartyFiles
from heal_tracker.ui.commands.registry import Command, CommandRegistry
from heal_tracker.ui.commands.tools import Tools
from heal_tracker.ui.menus import Menus
from heal_tracker.ui.panels.clock_bar import ClockBar, tool_button
from heal_tracker.ui.panels.workspace import Workspace
from heal_tracker.ui.session import Session
from heal_tracker.ui.widgets.basic import column
from heal_tracker.ui.widgets.screens import fit_to_screen, on_screen_removed, size_or_maximise
from heal_tracker.ui.widgets.theme import Theme

USUAL_SIZE = QSize(1366, 768)
PANELS_PAINTED = 50  # milliseconds after they are made
SCREENS_SETTLE = 500  # milliseconds, in which the desktop moves windows off a screen that has gone


class Window(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        theme = Theme(settings)  # first, since a widget takes its font as it is made
        super().__init__()
        self._painted = self.has_started = False
        theme.setParent(self)
        self.session = session = Session(self, settings, theme)
        self.setWindowTitle("Heal Tracker")
        self._restored = self.restoreGeometry(settings.geometry)
        if not self._restored:
            size_or_maximise(self, USUAL_SIZE)
        self.show()  # now, so that the window manager does its part while the rest is built
        self.commands = CommandRegistry(session)
        self.files = PartyFiles(session)
        self.parties = PartyCommands(session, self.files)
        self.characters = CharacterCommands(session)
        self.tools = Tools(session, self.files, self.commands)
        self.workspace = Workspace(session, self.characters, self.tools)
        self.menus = Menus(
            self.menuBar(),
            session,
            self.commands,
            self.workspace,
            files=self.files,
            parties=self.parties,
            characters=self.characters,
            tools=self.tools,
        )
        self.clock_bar = ClockBar(session, self.commands, self.menus.until, self.menus.dice)
        self.addToolBar(self.clock_bar)
        self._lay_out()
        self._connect()
        theme.style_app()  # last, or each widget would be styled again whenever it is nested
        self.setAcceptDrops(True)

    def _lay_out(self) -> None:
        files, actions = self.files, self.commands.actions
        icon_only = Qt.ToolButtonStyle.ToolButtonIconOnly
        toggles = [tool_button(actions[Command.WORST_FIRST], icon_only)]
        buttons = [tool_button(actions[each]) for each in (Command.PLAN, Command.ADD_CHARACTER)]
        self.workspace.add_buttons(toggles + buttons)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.workspace)
        whole = QWidget()
        layout = column(*files.banners, self._pages, spacing=0)
        layout.setStretchFactor(self._pages, 1)
        whole.setLayout(layout)
        self.setCentralWidget(whole)

    @cached_property
    def welcome(self) -> QWidget:
        choices = {
            "Try the example party": self.parties.example,
            "Start a new party": self.parties.new,
            "Open a party": self.parties.switch,
        }
        self._pages.addWidget(page := late.welcome.Welcome(dict(choices), self.parties.example))
        return page

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._show_panels)

    def _show_panels(self) -> None:
        """The cards and the clock are on screen. Now for the rest of what is seen."""
        self.workspace.show_panels()
        if self._restored:  # it may have been saved on a larger screen
            fit_to_screen(self)
        QTimer.singleShot(PANELS_PAINTED, self, self._finish_starting)

    def _finish_starting(self) -> None:
        """Everything is painted. Load what the first hit or drag would otherwise wait for."""
        self.workspace.finish_starting()
        QApplication.setWindowIcon(QIcon(str(ICONS / "app.svg")))
        late.load(late.applying, late.charts, late.treatment_menus)
        self.has_started = True

    def _connect(self) -> None:
        self.session.changed.connect(self._show_title)
        self.session.opened.connect(self._show_party_or_welcome)
        self.workspace.menu_wanted.connect(lambda where: self.menus.character.popup(where))
        self.workspace.treatment_wanted.connect(self._offer_treatments)
        self.workspace.tabs.currentChanged.connect(self.commands.refresh)
        on_screen_removed(self._refit_soon)
        for screen in QApplication.screens():
            screen.geometryChanged.connect(self._refit_soon)

    def _refit_soon(self) -> None:
        QTimer.singleShot(SCREENS_SETTLE, self, partial(fit_to_screen, self))

    def _show_title(self) -> None:
        session = self.session
        # Qt takes [*] for a mark of unsaved work.
        name = " ".join(session.party.name.replace("[*]", "[*][*]").split())
        self.setWindowTitle(f"{name} - Heal Tracker" if session.autosaver else "Heal Tracker")

    def _show_party_or_welcome(self) -> None:
        is_open = self.session.autosaver is not None
        self.clock_bar.setVisible(is_open)
        self._pages.setCurrentWidget(self.workspace if is_open else self.welcome)
        self.workspace.show_opened_party()
        (self.workspace.shown_board if is_open else self.welcome).setFocus()
        if not (is_open or self.files.trouble.isHidden()):
            self.files.trouble.buttons[0].setFocus()  # such as the offer of a backup

    def _offer_treatments(self, where: QPoint) -> None:
        if self.session.selection:
            menu = self.menus.treat
            menu.popup(where)
            menu.setActiveAction(menu.actions()[0])

    # The window's own events

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.session.autosaver:
            self.workspace.escape()

    def changeEvent(self, event: QEvent) -> None:
        autosaver = self.session.autosaver if event.type() == QEvent.Type.ActivationChange else None
        if autosaver and self.isActiveWindow():
            autosaver.check()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        QTimer.singleShot(0, partial(self.parties.bring_in, paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.close():
            event.ignore()
            return
        self.session.settings.geometry = bytes(self.saveGeometry().data())
        self.session.settings.save()
        if self.tools.player_view:
            self.tools.player_view.close()
