"""Two tracks of ten boxes under L, M, S and D, and the overflow."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF

from heal_tracker.drawing.canvas import CENTRE, RIGHT, Canvas
from heal_tracker.drawing.monitor import Monitor, corrected
from heal_tracker.model.actions import Hit, SetTo
from heal_tracker.systems.shadowrun.runner import Runner
from heal_tracker.systems.shadowrun.tables import DEADLY, LEVELS, TRACK

LABEL, COUNT, HEADING, WIDEST_BOX = 54, 36, 13, 30


class _Track(NamedTuple):
    title: str
    word: str  # as the hit box takes it
    before: int  # boxes that come before this row's first
    filled: int
    boxes: list[QRectF]
    row: QRectF


def _tracks(rect: QRectF, runner: Runner) -> list[_Track]:
    height, room = (rect.height() - HEADING) / 3, rect.width() - LABEL - COUNT
    usual = min(WIDEST_BOX, room / TRACK)
    rows = (
        ("Stun", "stun", 0, runner.stun, TRACK),
        ("Physical", "physical", 0, min(TRACK, runner.physical), TRACK),
        ("Overflow", "physical", TRACK, max(0, runner.physical - TRACK), runner.full_body),
    )
    tracks = []
    for place, (title, word, before, filled, length) in enumerate(rows):
        width, top = min(usual, room / length), rect.y() + HEADING + place * height
        gap = min(2, width / 6)
        boxes = [
            QRectF(rect.x() + LABEL + n * width, top + 1.5, width - gap, height - 3)
            for n in range(length)
        ]
        row = QRectF(rect.x(), top, min(rect.width(), LABEL + COUNT + usual * TRACK), height)
        row.setRight(max(row.right(), boxes[-1].right() + COUNT))
        tracks.append(_Track(title, word, before, filled, boxes, row))
    return tracks


class ConditionMonitor(Monitor[Runner]):
    def paint(self, canvas: Canvas, rect: QRectF, character: Runner) -> None:
        ink, tracks = canvas.ink, _tracks(rect, character)
        for level in LEVELS:
            middle = tracks[0].boxes[level.boxes - 1].center().x()
            heading = level.name[0] + ("" if level is DEADLY else f"+{level.modifier}")
            place = QRectF(middle - 20, rect.y(), 40, HEADING)
            canvas.text(place, heading, ink.muted, 10, bold=True, align=CENTRE)
        for track in tracks:
            colour = ink.text if track.filled else ink.muted
            canvas.text(track.row, track.title, colour, 11)
            count = f"{track.filled}/{len(track.boxes)}"
            canvas.text(track.row, count, colour, 11, align=RIGHT)
            self._boxes(canvas, track)

    def _boxes(self, canvas: Canvas, track: _Track) -> None:
        ink, crosses = canvas.ink, []
        fill = ink.stun if track.word == "stun" else ink.harm
        for number, box in enumerate(track.boxes):
            if number >= track.filled:
                canvas.box(box, ink.danger_tint if track.before else ink.surface, ink.outline, 2)
                continue
            canvas.box(box, fill, ink.outline if ink.paper else fill, 2)
            middle, arm = box.center(), min(box.width(), box.height()) * 0.24
            for rise in (arm, -arm):
                crosses.append(QLineF(middle - QPointF(arm, rise), middle + QPointF(arm, rise)))
        canvas.lines(crosses, ink.text if ink.paper else ink.on_solid, 1.4)

    def click(self, rect: QRectF, character: Runner, point: QPointF) -> Hit | SetTo | None:
        who = (character.id,)
        for track in _tracks(rect, character):
            for number, box in enumerate(track.boxes, track.before + 1):
                if box.adjusted(-1, -1, 1, 1).contains(point):
                    filled = getattr(character, track.word)
                    if number > filled:
                        return Hit(who, f"{number - filled} {track.word}")
                    return SetTo(who, f"{corrected(number, filled)} {track.word}")
        return None
