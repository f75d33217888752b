"""Points of harm that count up to thresholds: a bar on screen, and rows of boxes on paper."""

from abc import abstractmethod
from collections.abc import Hashable
from itertools import count
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF

from heal_tracker.drawing.canvas import RIGHT, Canvas, text_width
from heal_tracker.drawing.monitor import Monitor
from heal_tracker.model.actions import Hit, SetTo
from heal_tracker.model.character import C

HEADLINE, LABELS, BAR_GAP = 16, 13, 3  # heights, above and below a bar
NARROWEST_STEP = 3.6  # between the lines on a bar
MOST_PIPS = 5
ROW_READING, ROW_TALLY = 52, 60  # widths, beside the bar in a row

PAPER_HEADLINE, PAPER_GAP = 19, 5
NUMBER, FIVES_GAP, MARK = 21, 4, 50  # widths in a row of ten, beside its boxes
SMALLEST_BOX, LARGEST_BOX = 11.4, 16  # a pencil needs 3 mm
MOST_ROWS = 5


class Scale(Struct, frozen=True):
    headline: str
    aside: str
    taken: int
    marks: tuple[tuple[int, str], ...]  # thresholds with their labels; the first puts them down
    tally: tuple[str, int] | None  # such as wounds, and how many
    is_mind: bool = False
    patched: tuple[int, int] = (0, 0)  # from and to
    counts_down_from: int | None = None  # where the game counts what is left, as stamina

    @property
    def points(self) -> int:
        return max(points for points, _ in self.marks)


class ScaleMonitor(Monitor[C]):
    row_heading: str

    @abstractmethod
    def scales(self, character: C, *, whole: bool = False) -> list[Scale]: ...

    @abstractmethod
    def clicked(self, character: C, scale: Scale, points: int) -> Hit | SetTo: ...

    def shows(self, character: C) -> Hashable:
        return tuple(self.scales(character))

    def height(self, character: C) -> float:
        return sum(_Bar.height_of(scale) + BAR_GAP for scale in self.scales(character)) - BAR_GAP

    def paper_height(self, character: C, width: float, *, whole: bool = False) -> float:
        grids = [_Grid(scale, width) for scale in self.scales(character, whole=whole)]
        return sum(grid.height + PAPER_GAP for grid in grids) - PAPER_GAP

    def paint(self, canvas: Canvas, rect: QRectF, character: C, *, whole: bool = False) -> None:
        if not canvas.colours.paper:
            for bar in self._bars(rect, character):
                bar.paint(canvas)
            return
        corner = rect.topLeft()
        for scale in self.scales(character, whole=whole):
            grid = _Grid(scale, rect.width())
            grid.paint(canvas, corner)
            corner += QPointF(0, grid.height + PAPER_GAP)

    def click(self, rect: QRectF, character: C, point: QPointF) -> Hit | SetTo | None:
        for bar in self._bars(rect, character):
            if points := bar.points_at(point):
                return self.clicked(character, bar.scale, points)
        return None

    def paint_row(self, canvas: Canvas, rect: QRectF, character: C) -> None:
        scale, colours = self.scales(character)[0], canvas.colours
        bar = QRectF(rect.x(), rect.center().y() - 6, rect.width() - ROW_READING - ROW_TALLY, 12)
        _Bar(scale, bar.adjusted(0, -HEADLINE, 0, LABELS)).paint_bar(canvas)
        full = scale.counts_down_from
        text = (
            f"{scale.taken}/{scale.marks[0][0]}" if full is None else f"{full - scale.taken}/{full}"
        )
        reading = QRectF(bar.right() + 5, rect.y(), ROW_READING - 8, rect.height())
        canvas.fitted(reading, text, colours.text if scale.taken else colours.muted)
        if scale.tally and scale.tally[1]:
            tally = QRectF(reading.right(), rect.y(), ROW_TALLY, rect.height())
            canvas.fitted(tally, "{} {}".format(*scale.tally), size=11)

    def row_headings(self, rect: QRectF) -> list[tuple[QRectF, str]]:
        return [(rect, self.row_heading)]

    def _bars(self, rect: QRectF, character: C) -> list["_Bar"]:
        bars, top = [], rect.y()
        for scale in self.scales(character):
            height = _Bar.height_of(scale)
            bars.append(_Bar(scale, QRectF(rect.x(), top, rect.width(), height)))
            top += height + BAR_GAP
        return bars


def _round_step(points: int, most_steps: int) -> int:
    steps = (size * int(10**power) for power in count() for size in (1, 2, 5))
    return next(step for step in steps if points <= step * max(1, most_steps))


def _paint_tally(canvas: Canvas, row: QRectF, scale: Scale, fill: str) -> float:
    """At the right of a row; on paper, with empty marks to fill in. Returns the width used."""
    colours = canvas.colours
    if scale.tally is None or not (scale.tally[1] or colours.paper):
        return 0
    title, number = scale.tally
    radius, gap = (6.5, 15) if colours.paper else (4.5, 11)
    places = max(number + 1, MOST_PIPS) if colours.paper else number
    if number > MOST_PIPS:
        places = 0
    pips = row.right() - places * gap
    for place in range(places):
        filled = fill if place < number else ""
        middle = pips + (place + 1) * gap - radius
        canvas.diamond(middle, row.center().y(), radius, filled, filled or colours.outline)
    words = row.adjusted(0, 0, -places * gap - (3 if places else 0), 0)
    text = f"{title} {number}" if number else title
    return row.right() - words.right() + canvas.text(words, text, bold=number > 0, align=RIGHT)


class _Bar:
    def __init__(self, scale: Scale, frame: QRectF) -> None:
        self.scale, self._frame, self._points = scale, frame, scale.points
        self._rect = frame.adjusted(0.5, HEADLINE + 0.5, -0.5, -LABELS - 0.5)
        self._left, self._width = self._rect.x(), self._rect.width()

    @staticmethod
    def height_of(scale: Scale) -> float:
        return HEADLINE + (8 if scale.is_mind else 14) + LABELS

    def _x(self, points: float) -> float:
        return self._left + self._width * max(0, min(1, points / self._points))

    def _part(self, start: float, end: float) -> QRectF:
        left = self._x(start)
        return QRectF(left, self._rect.y(), self._x(end) - left, self._rect.height())

    def points_at(self, point: QPointF) -> int | None:
        if not self._rect.adjusted(0, -2, 0, 2).contains(point):
            return None
        return max(1, ceil((point.x() - self._left) / self._width * self._points))

    def _fill(self, canvas: Canvas) -> str:
        return canvas.colours.stress if self.scale.is_mind else canvas.colours.harm

    def paint_bar(self, canvas: Canvas) -> None:
        """Without its words."""
        colours, scale, rect = canvas.colours, self.scale, self._rect
        top, bottom = rect.top(), rect.bottom()
        canvas.box(self._part(scale.marks[0][0], self._points), colours.window)
        canvas.box(self._part(0, scale.taken), self._fill(canvas))
        step = _round_step(self._points, int(self._width / NARROWEST_STEP))
        edges = map(self._x, range(step, self._points, step))
        canvas.lines((QLineF(x, top, x, bottom) for x in edges), colours.line, 0.6)
        if scale.patched[1]:
            canvas.hatch(self._part(*scale.patched), colours.text)
        canvas.box(rect, edge=colours.outline)
        marks = (self._x(points) for points, _ in scale.marks)
        canvas.lines((QLineF(x, top - 1, x, bottom + 2) for x in marks), colours.text, 1.6)

    def paint(self, canvas: Canvas) -> None:
        scale, fill = self.scale, self._fill(canvas)
        self.paint_bar(canvas)
        places = [(self._x(points), label) for points, label in sorted(scale.marks)]
        head = QRectF(self._frame.x(), self._frame.y(), self._frame.width(), HEADLINE - 1)
        head.setWidth(head.width() - _paint_tally(canvas, head, scale, fill) - 6)
        canvas.text(head, scale.headline, bold=scale.taken > 0)
        self._label(canvas, places)

    def _label(self, canvas: Canvas, places: list[tuple[float, str]]) -> None:
        """Each label under its mark, or as near as the next allows; the aside in what is left."""
        frame, muted = self._frame, canvas.colours.muted
        limit, top = frame.right(), self._rect.bottom() + 2
        for x, label in reversed(places):
            width = text_width(label, 10) + 1
            left = max(frame.x(), min(limit, x + width / 2) - width)
            if left + width <= limit + 1:
                canvas.text(QRectF(left, top, width, 12), label, muted, 10)
            limit = left - 6
        canvas.text(QRectF(frame.x(), top, limit - frame.x(), 12), self.scale.aside, muted, 10)


class _Grid:
    """Numbered rows of ten boxes, in fives, that run down and then on to the next column."""

    def __init__(self, scale: Scale, width: float) -> None:
        self._scale, self._width = scale, width
        beside = NUMBER + FIVES_GAP + MARK
        columns = max(1, int(width / (beside + 10 * SMALLEST_BOX)))
        self._column_width = width / columns
        self._side = min(LARGEST_BOX, (self._column_width - beside) / 10)
        self._worth = _round_step(scale.points, 10 * MOST_ROWS * columns)  # points to a box
        self._boxes = ceil(scale.points / self._worth)
        self._rows = ceil(self._boxes / 10 / columns)
        self.height = PAPER_HEADLINE + self._rows * (self._side + 2)

    def _box(self, corner: QPointF, number: int) -> QRectF:
        tens, place = divmod(number, 10)
        column, row = divmod(tens, self._rows)
        x = column * self._column_width + NUMBER + place * self._side + place // 5 * FIVES_GAP
        y = PAPER_HEADLINE + row * (self._side + 2)
        return QRectF(corner.x() + x, corner.y() + y, self._side, self._side)

    def paint(self, canvas: Canvas, corner: QPointF) -> None:
        colours, scale, worth = canvas.colours, self._scale, self._worth
        head = QRectF(corner.x(), corner.y(), self._width - 12, PAPER_HEADLINE - 3)
        head.setWidth(head.width() - _paint_tally(canvas, head, scale, colours.text) - 8)
        head.setLeft(head.left() + canvas.text(head, scale.headline, bold=True) + 10)
        asides = [scale.aside] if scale.aside else []
        if worth > 1:
            asides.insert(0, f"a box is {worth}")
        canvas.text(head, "; ".join(asides), colours.muted, 11)
        boxes = [self._box(corner, number) for number in range(self._boxes)]
        for number, box in enumerate(boxes):
            fill = colours.harm if number < scale.taken // worth else ""
            canvas.box(box, fill, colours.outline, width=0.6)
        # A box that is only partly used has the stroke but no shade.
        marked = boxes[: ceil(scale.taken / worth)]
        canvas.lines((QLineF(box.bottomLeft(), box.topRight()) for box in marked), colours.text)
        for box in boxes[scale.patched[0] // worth : ceil(scale.patched[1] / worth)]:
            canvas.hatch(box.adjusted(0, 0, 0, -0.65 * self._side), colours.text, 3)
        for first in range(0, self._boxes, 10):
            self._paint_row_labels(canvas, corner, first)

    def _paint_row_labels(self, canvas: Canvas, corner: QPointF, first: int) -> None:
        """The number of the row's first box; and its thresholds, whose boxes get a heavy edge."""
        colours, start = canvas.colours, self._box(corner, first)
        number, full = (first + 1) * self._worth, self._scale.counts_down_from
        before = QRectF(start.x() - NUMBER - 12, start.y(), NUMBER + 9, self._side)
        canvas.text(
            before, str(number if full is None else full - number), colours.muted, 9, align=RIGHT
        )
        labels = []
        for points, label in sorted(self._scale.marks):
            if first <= (place := ceil(points / self._worth) - 1) < first + 10:
                canvas.box(self._box(corner, place), edge=colours.text, width=2.2)
                labels.append(label)
        last = self._box(corner, min(first + 9, self._boxes - 1))
        room = start.x() + self._column_width - NUMBER - last.right()
        after = QRectF(last.right() + 4, start.y(), room, self._side)
        canvas.text(after, ", ".join(dict.fromkeys(labels)), size=9, bold=True)
