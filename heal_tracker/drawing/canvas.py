"""A painter with an ink, in units of 1/96 inch at normal size. Text is always plain."""

from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from heal_tracker.drawing.ink import Ink

Align = Qt.AlignmentFlag
LEFT, CENTRE, RIGHT = Align.AlignLeft, Align.AlignHCenter, Align.AlignRight
_WRAP = Qt.TextFlag.TextWordWrap.value | Align.AlignTop.value | LEFT.value


@cache
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    # Unhinted widths hold at any scale, so text that fits on screen fits on paper.
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font, QFontMetricsF(font)


@cache
def _colour(name: str) -> QColor:
    return QColor(name)


@cache
def _pen(colour: str, width: float = 1, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(_colour(colour), width, style) if colour else QPen(Qt.PenStyle.NoPen)


def text_width(text: str, size: int = 12, bold: bool = False) -> float:
    return _font(size, bold)[1].horizontalAdvance(text)


def wrapped_height(text: str, width: float, size: int = 12, bold: bool = False) -> float:
    return _font(size, bold)[1].boundingRect(QRectF(0, 0, width, 1e6), _WRAP, text).height()


class Canvas:
    def __init__(self, painter: QPainter, ink: Ink, scale: float = 1) -> None:
        self.painter = painter
        self.ink = ink
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)

    def text(
        self,
        rect: QRectF,
        text: str,
        colour: str = "",
        size: int = 12,
        *,
        bold: bool = False,
        align: Align = LEFT,
    ) -> float:
        """One line, cut short with an ellipsis if it must be. Returns the width used."""
        font, metrics = _font(size, bold)
        line = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, rect.width())
        self.painter.setFont(font)
        self.painter.setPen(_pen(colour or self.ink.text))
        flags = align.value | Align.AlignVCenter.value | Qt.TextFlag.TextDontClip.value
        self.painter.drawText(rect, flags, line)
        return metrics.horizontalAdvance(line)

    def paragraph(
        self, rect: QRectF, text: str, colour: str = "", size: int = 12, *, bold: bool = False
    ) -> float:
        """Wrapped text, of which only whole lines show. Returns the height used."""
        font, metrics = _font(size, bold)
        height = wrapped_height(text, rect.width(), size, bold)
        if height > rect.height():
            height = max(0, rect.height() // metrics.lineSpacing() * metrics.lineSpacing())
        self.painter.setFont(font)
        self.painter.setPen(_pen(colour or self.ink.text))
        if height:
            self.painter.drawText(QRectF(rect.x(), rect.y(), rect.width(), height), _WRAP, text)
        return height

    def box(
        self, rect: QRectF, fill: str = "", edge: str = "", radius: float = 0, width: float = 1
    ) -> None:
        self._style(fill, edge, width)
        if radius:
            self.painter.drawRoundedRect(rect, radius, radius)
        else:
            self.painter.drawRect(rect)

    def lines(
        self, lines: Iterable[QLineF], colour: str, width: float = 1, *, dashed: bool = False
    ) -> None:
        self.painter.setPen(_pen(colour, width, dashed))
        if listed := list(lines):
            self.painter.drawLines(listed)

    def curve(
        self, points: list[QPointF], colour: str, width: float, *, dashed: bool = False
    ) -> None:
        self.painter.setPen(_pen(colour, width, dashed))
        self.painter.drawPolyline(QPolygonF(points))

    def shape(self, points: list[QPointF], fill: str = "", edge: str = "") -> None:
        self._style(fill, edge, 1)
        self.painter.drawPolygon(QPolygonF(points))

    def diamond(self, x: float, y: float, radius: float, fill: str, edge: str) -> None:
        corners = ((0, -radius), (radius, 0), (0, radius), (-radius, 0))
        self.shape([QPointF(x + dx, y + dy) for dx, dy in corners], fill, edge)

    def hatch(self, rect: QRectF, colour: str, gap: float = 5) -> None:
        """Drawn line by line, since a brush pattern would print as a bitmap."""
        height, strokes = rect.height(), []
        for step in range(1, int((rect.width() + height) / gap) + 1):
            reach = step * gap
            down, across = min(reach, height), min(reach, rect.width())
            start = QPointF(rect.x() + reach - down, rect.y() + down)
            strokes.append(QLineF(start, QPointF(rect.x() + across, rect.y() + reach - across)))
        self.lines(strokes, colour, 0.8)

    def _style(self, fill: str, edge: str, width: float) -> None:
        self.painter.setPen(_pen(edge, width))
        if fill:
            self.painter.setBrush(_colour(fill))
        else:
            self.painter.setBrush(Qt.BrushStyle.NoBrush)
