"""The timeline on screen, with a deadline that the GM can drag."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from heal_tracker.drawing.timeline import TimelineDrawing
from heal_tracker.model.clock import DAY, HOUR, MINUTE
from heal_tracker.ui.session import Session


class Chart(QWidget):
    deadline_dragged = Signal(object)  # to so many seconds from now

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._theme = session.theme
        self.timeline = TimelineDrawing(session.party, None)
        self._pressed_x = 0.0
        self._dragging = False
        self.setAccessibleName("Timeline")
        self.setCursor(Qt.CursorShape.SplitHCursor)

    def set_timeline(self, timeline: TimelineDrawing) -> None:
        if self._dragging:
            return
        self.timeline, rows = timeline, timeline.rows
        self.setMinimumHeight(self._theme.px(timeline.height(len(rows)) + 12))
        self.setAccessibleDescription(". ".join(f"{r.name} is well by: {r.well_by}" for r in rows))
        self.update()

    def _frame(self) -> QRectF:
        scale = self._theme.scale
        return QRectF(0, 0, self.width() / scale, self.height() / scale).adjusted(8, 6, -10, -6)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, rect = self._theme.scale, event.rect()
        shown = QRectF(0, rect.y() / scale, self.width() / scale, rect.height() / scale)
        with QPainter(self) as painter:
            canvas = self._theme.canvas(painter)
            canvas.box(self._frame().adjusted(-8, -6, 10, 6), canvas.colours.surface)
            self.timeline.paint(canvas, self._frame(), self.timeline.rows, shown)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_x = event.position().x()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Only a drag moves the deadline: a click does not."""
        if event.buttons() != Qt.MouseButton.LeftButton or not self.timeline.rows:
            return
        if abs(event.position().x() - self._pressed_x) >= QApplication.startDragDistance():
            self._dragging = True
        if self._dragging:
            x = event.position().x() / self._theme.scale
            seconds = self.timeline.seconds_at(self._frame(), x)
            step = DAY if seconds > 4 * DAY else HOUR if seconds > 2 * HOUR else 5 * MINUTE
            self.timeline.deadline = max(1, round(seconds / step)) * step
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self._dragging = False
            self.deadline_dragged.emit(self.timeline.deadline)
