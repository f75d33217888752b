"""Where each thing goes in a row. The columns depend on the width alone."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from heal_tracker.drawing.canvas import text_width, wrapped_height
from heal_tracker.drawing.monitors import monitor_of
from heal_tracker.engine.condition import Condition
from heal_tracker.model.character import Character
from heal_tracker.model.description import Notice, Urgency
from heal_tracker.ui.board.card_layout import BAND_PAD, CHIP, CHIP_GAP, CardLayout, Piece, chips

ROW = 27  # its height
NARROWEST = 64  # a piece that is still worth reading
GAP = 8  # between columns


class Columns(NamedTuple):
    mark: QRectF
    score: QRectF
    name: QRectF
    monitor: QRectF
    penalty: QRectF
    rest: QRectF


@lru_cache(maxsize=8)
def columns(width: float) -> Columns:
    mark = QRectF(5, 0, 12, ROW)
    score = QRectF(mark.right() + 2, 0, 30, ROW)
    name = _after(score, min(200, max(76, 0.15 * width)))
    monitor = _after(name, min(300, max(176, 0.28 * width)))
    penalty = _after(monitor, 48)
    rest = _after(penalty, max(0, width - penalty.right() - GAP - 4))
    return Columns(mark, score, name, monitor, penalty, rest)


def _after(column: QRectF, width: float) -> QRectF:
    return QRectF(column.right() + GAP, 0, width, ROW)


@lru_cache(maxsize=512)
def row_layout(character: Character, condition: Condition, width: float) -> CardLayout:
    """As many pieces as fit, most urgent first, and a count of the others."""
    room = columns(width).rest
    wanted = _pieces(character, condition, room.width(), short=False)
    if sum(piece.rect.width() + CHIP_GAP + 1 for piece in wanted) > room.width():
        wanted = _pieces(character, condition, room.width(), short=True)
    placed: list[Piece] = []
    x = room.x()
    for number, piece in enumerate(wanted, 1):
        for_count = _words("+9", "muted").rect.width() if number < len(wanted) else 0
        left = room.right() - x - for_count
        # A check is of no use without its target. Anything else is cut short if it has some room.
        if piece.rect.width() > left and placed and (piece.look == "button" or left < NARROWEST):
            break
        placed.append(_at(piece, x, min(piece.rect.width(), left)))
        x = placed[-1].rect.right() + CHIP_GAP + 1
    if more := len(wanted) - len(placed):
        count = _words(f"+{more}", "muted")
        placed.append(_at(count, x, count.rect.width()))
    return CardLayout(columns(width).monitor, tuple(placed), ROW)


def _pieces(character: Character, condition: Condition, room: float, *, short: bool) -> list[Piece]:
    found = [_band(notice, room) for notice in condition.notices if notice.urgency is Urgency.DYING]
    found += chips(condition, quiet=True, short=short)
    found += (
        _words(f"{line.title}: {line.next}", "accent")
        for line in condition.effects
        if line.kind == "care" and not line.own and line.key != "bleeding"
    )
    if note := monitor_of(character).beside_row(character):
        found.append(_words(note, "text"))
    return found


def _band(notice: Notice, room: float) -> Piece:
    """Cutting it short would lose the time, which matters most."""
    for text in (notice.text, notice.brief or notice.text):
        width = text_width(text, 13, bold=True) + 2 * BAND_PAD + 3
        if width + _words("+9", "muted").rect.width() <= room:
            break
    return Piece("band", text, "danger", QRectF(0, 0, width, CHIP + 2), bold=True)


def _words(text: str, tone: str) -> Piece:
    width = text_width(text) + 5
    return Piece("text", text, tone, QRectF(0, 0, width, wrapped_height("x", 100)))


def _at(piece: Piece, x: float, width: float) -> Piece:
    height = piece.rect.height()
    return replace(piece, rect=QRectF(x, (ROW - height) / 2, max(1, width), height))
