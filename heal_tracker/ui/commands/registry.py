"""Commands in menus: their shortcuts, their icons, and when each is on offer."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from heal_tracker.ui.session import Session
from heal_tracker.ui.widgets.guarded import ignore_held_enter
from heal_tracker.ui.widgets.keys import key_name, key_sequence

Keys = str | QKeySequence.StandardKey
Test = Callable[[], object]
# The click that closes a menu must not also land on a monitor.
NO_MOUSE_REPLAY = Qt.WidgetAttribute.WA_NoMouseReplay


class Command(Enum):
    """Those that are used outside their menu, such as by a button."""

    ADD_CHARACTER = auto()
    ANY_SPAN = auto()
    NEXT_TURN = auto()
    PASS_10_MINUTES = auto()
    PASS_1_HOUR = auto()
    PLAN = auto()
    PLAYER_VIEW = auto()
    PRINT = auto()
    REDO = auto()
    REST_1_DAY = auto()
    REST_1_HOUR = auto()
    REST_8_HOURS = auto()
    SET_CLOCK = auto()
    UNDO = auto()
    WORST_FIRST = auto()


class BarMenus:
    """The menu bar's menus, whose titles are painted before they are filled."""

    def __init__(self, bar: QMenuBar) -> None:
        self.party = bar.addMenu("&Party")
        self.edit = bar.addMenu("&Edit")
        self.character = bar.addMenu("&Character")
        self.fight = bar.addMenu("&Fight")
        self.time = bar.addMenu("&Time")
        self.view = bar.addMenu("&View")
        self.help = bar.addMenu("&Help")


def always() -> bool:
    return True


class CommandRegistry:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.named: dict[str, QAction] = {}
        self.actions: dict[Command, QAction] = {}
        self._names: dict[Command, str] = {}
        self._offered: list[tuple[QAction, Test]] = []
        self._ticked: list[tuple[QAction, Test]] = []
        self._icons: list[tuple[QAction, str]] = []
        for signal in (session.changed, session.selected):
            signal.connect(self.refresh)
        session.theme.changed.connect(self._paint_icons)

    def add(
        self,
        menu: QMenu,
        text: str,
        act: Callable[[], object],
        *keys: Keys,
        when: Test | None = None,
        ticked: Test | None = None,
        repeats: bool = False,
        within: QWidget | None = None,
    ) -> QAction:
        """On offer while a party is open, unless `when` says otherwise.

        Its keys work anywhere in the window, or only `within` one widget. Held down, they act
        once unless it `repeats`.
        """
        action = self._action(text, act, keys, when, ticked, repeats)
        if within:
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            within.addAction(action)
        self._put(menu, action, _name(text))
        return action

    def define(
        self,
        command: Command,
        text: str,
        act: Callable[[], object],
        *keys: Keys,
        when: Test | None = None,
        ticked: Test | None = None,
        repeats: bool = False,
        icon: str = "",
        short: str = "",
    ) -> None:
        """Like `add`, for a button that says `short`. `place` then puts it in a menu."""
        action = self.actions[command] = self._action(text, act, keys, when, ticked, repeats)
        name = self._names[command] = _name(text)
        action.setIconText(short or name)
        action.setToolTip(f"{name} ({_shown(action)})" if keys else name)
        if icon:
            action.setIconVisibleInMenu(not ticked)
            action.setIcon(self._session.theme.icon(icon))
            self._icons.append((action, icon))

    def place(self, menu: QMenu, *commands: Command) -> None:
        for command in commands:
            self._put(menu, self.actions[command], self._names[command])

    def _put(self, menu: QMenu, action: QAction, name: str) -> None:
        menu.addAction(action)
        self.named[name] = action

    def _action(
        self,
        text: str,
        act: Callable[[], object],
        keys: tuple[Keys, ...],
        when: Test | None,
        ticked: Test | None,
        repeats: bool,
    ) -> QAction:
        action = QAction(text, self._session.window)
        # Some platforms have no standard key for a command, and some repeat the one given here.
        sequences = {
            each.toString(): each
            for key in keys
            for each in (
                [key_sequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        }
        action.setShortcuts(list(sequences.values()))
        action.setAutoRepeat(repeats)
        action.triggered.connect(lambda: self._run(act))
        self._offered.append((action, when or (lambda: self._session.autosaver)))
        if ticked:
            action.setCheckable(True)
            self._ticked.append((action, ticked))
        return action

    def submenu(
        self, menu: QMenu, text: str, fill: Callable[[QMenu], None], shown: Test | None = None
    ) -> QMenu:
        """A menu about the selection, filled each time that it opens."""
        made = menu.addMenu(text)
        if shown:
            menu.aboutToShow.connect(lambda: made.menuAction().setVisible(bool(shown())))
        menu.setAttribute(NO_MOUSE_REPLAY)
        fill_on_opening(made, fill)
        self._offered.append((made.menuAction(), lambda: self._session.selection))
        return made

    def _run(self, act: Callable[[], object]) -> None:
        act()
        self.refresh()

    def refresh(self) -> None:
        for action, test in self._offered:
            action.setEnabled(bool(test()))
        for action, test in self._ticked:
            action.setChecked(bool(test()))

    def _paint_icons(self) -> None:
        for action, icon in self._icons:
            action.setIcon(self._session.theme.icon(icon))

    def shortcuts(self) -> list[tuple[str, str]]:
        return [(name, _shown(action)) for name, action in self.named.items() if action.shortcuts()]


def fill_on_opening(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    def refill() -> None:
        for inner in menu.children():
            if isinstance(inner, QMenu):
                inner.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    menu.setAttribute(NO_MOUSE_REPLAY)
    ignore_held_enter(menu)


def _name(text: str) -> str:
    return text.replace("&", "").rstrip("…")


def _shown(action: QAction) -> str:
    return key_name(action.shortcut())
