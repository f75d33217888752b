"""The board during a drag: who lights up, what a drop would do, and the drop itself."""

from collections.abc import Callable
from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QLabel

from heal_tracker.forecast.what_if import what_it_changes
from heal_tracker.model.character import Character, Group
from heal_tracker.model.party import Order
from heal_tracker.ui.board.dragging import Dragged, DraggedCard, Drop, drag
from heal_tracker.ui.board.input import InteractiveBoard
from heal_tracker.ui.jobs import Jobs
from heal_tracker.ui.widgets.basic import label

SCROLL_MARGIN = 28
LABEL_OFFSET = QPoint(14, 14)


class DropHandler(QObject):
    def __init__(self, board: InteractiveBoard) -> None:
        super().__init__(board)
        self._board, self._session = board, board.session
        self._dragged: Dragged | None = None
        self._over: tuple[int, bool] | None = None  # whose card, and whether at its edge
        self._drop: Drop | None = None
        self._jobs = Jobs(self)
        board.viewport().setAcceptDrops(True)
        board.viewport().installEventFilter(self)
        board.card_dragged.connect(self._drag_card)
        board.session.dragging.connect(self._set_dragged)

    @cached_property
    def label(self) -> QLabel:
        """It follows the pointer. Qt's own picture of a drag could not give way to a preview."""
        shown = label(tone="dragged")
        shown.setParent(self._board.viewport())
        shown.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        return shown

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event:
            case QDragEnterEvent():
                event.setAccepted(self._dragged is not None)  # files are for the window
            case QDragMoveEvent():
                self._move(event)
            case QDragLeaveEvent():
                self._hover(None)
            case QDropEvent():
                self._finish(event)
            case _:
                return False
        return event.isAccepted()

    def _drag_card(self, character: Character) -> None:
        drag(self._board, self._board.dragged(character))

    def _set_dragged(self, dragged: Dragged | None) -> None:
        board, self._dragged = self._board, dragged
        board.targets, board.regrouping = {}, isinstance(dragged, DraggedCard)
        board.arrange()
        board.show_heading_hint(None, "")
        self._hover(None)

    def _move(self, event: QDragMoveEvent) -> None:
        board, y = self._board, event.position().y()
        if not SCROLL_MARGIN < y < board.viewport().height() - SCROLL_MARGIN:
            bar = board.verticalScrollBar()
            bar.setValue(bar.value() + (-14 if y <= SCROLL_MARGIN else 14))
        point, over = board.on_content(event.position()), None
        if (who := board.who_at(point)) is not None:
            over = (who, board.cards[who].is_edge(point.x() - board.cards[who].x()))
        if over != self._over:
            self._hover(over)
        drop = self._drop_at(point)
        board.show_heading_hint(self._group_at(point), " ".join(drop.hint.lines) if drop else "")
        if self._dragged:
            self.label.setText(self._dragged.title)
            self.label.adjustSize()
            self.label.move(event.position().toPoint() + LABEL_OFFSET)
            self.label.setVisible(drop is None)
        event.setAccepted(drop is not None and drop.act is not None)

    def _hover(self, over: tuple[int, bool] | None) -> None:
        board, dragged, characters = self._board, self._dragged, self._session.characters
        self._jobs.clear()
        self.label.hide()
        self._over, self._drop, board.hint = over, None, None
        if dragged and board.is_shown:
            unknown = board.cards.keys() - board.targets.keys()
            board.targets |= {who: dragged.can_drop_on(characters[who]) for who in unknown}
        if dragged and over and (drop := dragged.over(characters[over[0]], at_edge=over[1])):
            self._drop, board.hint = drop, (over[0], drop.hint)
            if drop.order and not characters[over[0]].opposition:
                self._jobs.start("what if", self._gain(drop.order), self._add_to_hint)
        board.update_cards()

    def _gain(self, order: Order) -> Callable[[], str]:
        party, patient = self._session.party, self._session.characters[order.patient]
        return partial(what_it_changes, party, order, self._session.forecasts.of(party, patient))

    def _add_to_hint(self, gain: str) -> None:
        if self._board.hint and gain:
            who, hint = self._board.hint
            lines = (hint.lines[0], f"→ {gain[0].upper()}{gain[1:]}", *hint.lines[1:])
            self._board.hint = (who, replace(hint, lines=lines))
            self._board.update_cards()

    def _group_at(self, point: QPoint) -> Group | None:
        headers = self._board.arrangement.headers.items() if self._board.regrouping else ()
        return next((group for group, place in headers if place.contains(point)), None)

    def _drop_at(self, point: QPoint) -> Drop | None:
        if isinstance(self._dragged, DraggedCard) and (group := self._group_at(point)):
            return self._dragged.over_heading(group)
        return self._drop

    def _finish(self, event: QDropEvent) -> None:
        drop = self._drop_at(self._board.on_content(event.position()))
        if drop and drop.act:
            event.acceptProposedAction()
            self._board.take_focus()
            # A form must not open while the drag still holds the mouse.
            QTimer.singleShot(0, drop.act)
