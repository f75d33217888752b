"""The board under the mouse and the keyboard: selecting, clicking monitors, and drops."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication

from heal_tracker.forecast.outlook import Forecast, forecast
from heal_tracker.forecast.phrases import difference
from heal_tracker.forecast.work import Work
from heal_tracker.model.actions import Correct, Hit, SetTo
from heal_tracker.model.character import Group
from heal_tracker.model.party import Order
from heal_tracker.ui.board import Board
from heal_tracker.ui.dragging import CardCargo, Cargo, Drop, drag
from heal_tracker.ui.jobs import Jobs
from heal_tracker.ui.session import Session

Key, Modifier = Qt.Key, Qt.KeyboardModifier
EDGE = 0.15  # of a card's width at each side, where a dropped card moves rather than treats
SCROLL_MARGIN = 28


class InteractiveBoard(Board):
    typed = Signal(str)  # a key that belongs in the hit box
    hovered = Signal(object)  # what a click under the pointer would do, or None
    menu_wanted = Signal(object)  # where, on the screen
    treatment_wanted = Signal(object)
    edit_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._press: tuple[int, QPoint, bool] | None = None  # who, where, already selected
        self._pressed_at: int | None = None
        self._anchor: int | None = None
        self._cargo: Cargo | None = None
        self._over: tuple[int, bool] | None = None
        self._drop: Drop | None = None
        self._jobs = Jobs(self)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for widget in (self.viewport(), self.sheet):
            widget.setMouseTracking(True)
        session.dragging.connect(self._carry)

    def _on_sheet(self, point: QPointF) -> QPoint:
        return point.toPoint() + QPoint(0, self.verticalScrollBar().value())

    def _who_at(self, point: QPoint) -> int | None:
        return next(
            (who for who, card in self.cards.items() if card.geometry().contains(point)), None
        )

    def _click_at(self, point: QPoint) -> Hit | SetTo | None:
        """The first click on a card only selects it."""
        who = self._who_at(point)
        if who is None or self.session.selection != (who,):
            return None
        return self.cards[who].click_at(QPointF(point - self.cards[who].pos()))

    def _choose(self, who: int, modifiers: Qt.KeyboardModifier) -> None:
        selection = self.session.selection
        anchor = self._anchor if self._anchor in self.arrangement.cards else None
        if modifiers & Modifier.ShiftModifier and anchor is not None:
            self.session.select(self.arrangement.between(anchor, who))
        elif modifiers & Modifier.ControlModifier:
            others = [one for one in selection if one != who]
            self.session.select(others if who in selection else [*others, who])
            self._anchor = who
        else:
            self.session.select((who,))
            self._anchor = who
        self.go_to(who)

    # Mouse

    def _is_echo(self, event: QMouseEvent) -> bool:
        """Some X11 window managers deliver a click twice, which would land as a hit."""
        echo, self._pressed_at = event.timestamp() == self._pressed_at, event.timestamp() or None
        return echo

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._is_echo(event):
            self._take_press(event)

    def _take_press(self, event: QMouseEvent) -> None:
        point = self._on_sheet(event.position())
        who, self._press = self._who_at(point), None
        if who is None:
            self.session.select(())
        elif event.button() == Qt.MouseButton.LeftButton:
            plain = event.modifiers() == Modifier.NoModifier
            self._press = (who, point, plain and self.session.selection == (who,))
            self._choose(who, event.modifiers())
        elif who not in self.session.selection:
            self._choose(who, Modifier.NoModifier)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._on_sheet(event.position())
        if self._press is None or not event.buttons() & Qt.MouseButton.LeftButton:
            click = self._click_at(point)
            self.sheet.setCursor(
                Qt.CursorShape.PointingHandCursor if click else Qt.CursorShape.ArrowCursor
            )
            self.hovered.emit(click)
        elif (point - self._press[1]).manhattanLength() > 2 * QApplication.startDragDistance():
            character, self._press = self.session.characters[self._press[0]], None
            drag(self, CardCargo(self.session, character), self.session.theme)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, self._press = self._press, None
        if press and press[2] and (click := self._click_at(press[1])):
            self.session.do(click)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._is_echo(event):
            return
        point = self._on_sheet(event.position())
        if self._click_at(point) or event.modifiers() != Modifier.NoModifier:
            self._take_press(event)
        elif self._who_at(point) is not None:
            self.edit_wanted.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    # Keyboard

    def focusInEvent(self, event: QFocusEvent) -> None:
        tabbed = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        if tabbed and self.cursor_at is not None and self.cursor_at in self.arrangement.cards:
            self.go_to(self.cursor_at)
        elif tabbed and self.arrangement.order:
            self._choose(self.arrangement.order[0], Modifier.NoModifier)

    def focusNextPrevChild(self, forward: bool) -> bool:
        # The cards are one stop for Tab, at the board's own place in the order.
        if any(card.hasFocus() for card in self.cards.values()):
            self.setFocus()
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, here = (
            event.key(),
            self.cursor_at if self.cursor_at in self.arrangement.cards else None,
        )
        control = bool(event.modifiers() & Modifier.ControlModifier)
        if not self.arrangement.order:
            event.ignore()
        elif (there := self._reached(key, here, control)) is not None:
            if control:
                self.go_to(there)
            else:
                self._choose(there, event.modifiers())
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self._select_group(here)
        elif key == Key.Key_Space and here is not None:
            self._choose(here, Modifier.ControlModifier)
        elif key == Key.Key_Escape:
            self.session.select(())
        elif key in (Key.Key_Return, Key.Key_Enter) and here is not None:
            self.treatment_wanted.emit(self.cards[here].mapToGlobal(QPoint(20, 24)))
        elif event.text().strip() and event.text().isprintable() and not control:
            self.typed.emit(event.text())
        else:
            event.ignore()

    def _reached(self, key: int, here: int | None, control: bool) -> int | None:
        arrangement = self.arrangement
        moves: dict[int, tuple[Callable[[int, int], int], int]] = {
            Key.Key_Left: (arrangement.beside, -1),
            Key.Key_Right: (arrangement.beside, 1),
            Key.Key_Home: (arrangement.beside, -len(arrangement.order)),
            Key.Key_End: (arrangement.beside, len(arrangement.order)),
            Key.Key_Up: (arrangement.above_or_below, -1),
            Key.Key_Down: (arrangement.above_or_below, 1),
            Key.Key_PageUp: (arrangement.above_or_below, -4),
            Key.Key_PageDown: (arrangement.above_or_below, 4),
        }
        if key not in moves:
            return None
        move, steps = moves[key]
        if here is None:
            return arrangement.order[-1 if key == Key.Key_End else 0]
        # With nobody selected, the first arrow takes the card that has the focus.
        first_arrow = abs(steps) == 1 and not self.session.selection and not control
        return here if first_arrow else move(here, steps)

    def _select_group(self, here: int | None) -> None:
        """The group under the cursor; then, pressed again, everyone."""
        groups = (
            section.members for section in self.arrangement.sections if here in section.members
        )
        group = next(groups, ())
        whole = set(group) <= set(self.session.selection)
        self.session.select(self.arrangement.order if whole else group)

    # Drops

    def _carry(self, cargo: Cargo | None) -> None:
        self._cargo, self.lights = cargo, {}
        self.regrouping = isinstance(cargo, CardCargo)
        self.arrange()
        self.light_header(None)
        self._hover(None)

    def _hover(self, over: tuple[int, bool] | None) -> None:
        cargo, characters = self._cargo, self.session.characters
        self._jobs.clear()
        self._over, self._drop, self.hint = over, None, None
        if cargo:
            unlit = self.cards.keys() - self.lights.keys()
            self.lights |= {who: cargo.lights(characters[who]) for who in unlit}
        if cargo and over and (drop := cargo.over(characters[over[0]], at_edge=over[1])):
            self._drop, self.hint = drop, (over[0], drop.hint)
            if drop.order and not characters[over[0]].opposition:
                self._jobs.start("what if", self._gain(drop.order), self._add_to_hint)
        self.dress()

    def _gain(self, order: Order) -> Work[str]:
        from heal_tracker.forecast.what_if import what_if

        party, patient = self.session.party, self.session.characters[order.patient]
        without: Forecast | None = self.session.forecaster.of(party, patient)
        without = without or (yield from forecast(party, patient))
        return difference((yield from what_if(party, order)), without)

    def _add_to_hint(self, gain: str) -> None:
        if self.hint and gain:
            who, hint = self.hint
            lines = (hint.lines[0], f"→ {gain[0].upper()}{gain[1:]}", *hint.lines[1:])
            self.hint = (who, hint._replace(lines=lines))
            self.dress()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self._cargo is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        y, bar = event.position().y(), self.verticalScrollBar()
        if not SCROLL_MARGIN < y < self.viewport().height() - SCROLL_MARGIN:
            bar.setValue(bar.value() + (-14 if y <= SCROLL_MARGIN else 14))
        point, over = self._on_sheet(event.position()), None
        if (who := self._who_at(point)) is not None:
            place = self.cards[who].geometry()
            over = (who, not EDGE < (point.x() - place.x()) / place.width() < 1 - EDGE)
        if over != self._over:
            self._hover(over)
        self.light_header(self._group_at(point))
        event.setAccepted(self._act_at(point) is not None)

    def _group_at(self, point: QPoint) -> Group | None:
        headers = self.arrangement.headers.items() if self.regrouping else ()
        return next((group for group, place in headers if place.contains(point)), None)

    def _act_at(self, point: QPoint) -> Callable[[], object] | None:
        if isinstance(self._cargo, CardCargo) and (group := self._group_at(point)):
            return partial(self.session.do, Correct((self._cargo.character.id,), {"group": group}))
        return self._drop.act if self._drop else None

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._hover(None)

    def dropEvent(self, event: QDropEvent) -> None:
        if act := self._act_at(self._on_sheet(event.position())):
            event.acceptProposedAction()
            self.take_focus()
            # A form must not open while the drag still holds the mouse.
            QTimer.singleShot(0, act)
