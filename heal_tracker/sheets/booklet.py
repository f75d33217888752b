"""One renderer for preview, PDF and printer."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLineF, QLocale, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from heal_tracker.drawing.canvas import CENTRE, RIGHT, Canvas, text_width
from heal_tracker.drawing.colours import PAPER
from heal_tracker.engine.players_copy import PlayersCopy, for_players
from heal_tracker.engine.preview import Previews
from heal_tracker.forecast.outlook import Forecast
from heal_tracker.model.errors import Refusal
from heal_tracker.model.party import Party
from heal_tracker.sheets.contents import Contents, Forecasts
from heal_tracker.sheets.overview import OverviewBlock, paginate, paint_overview
from heal_tracker.sheets.player_page import IN_WORDS_PER_PAGE, paint_in_words, paint_player_page
from heal_tracker.sheets.recovery_page import recovery_pages
from heal_tracker.storage.disk import write_file

MARGIN_MM = 12
_Place = QLocale.Country
_LETTER_COUNTRIES = (
    _Place.UnitedStates,
    _Place.Canada,
    _Place.Mexico,
    _Place.Chile,
    _Place.Colombia,
    _Place.Venezuela,
    _Place.Philippines,
    _Place.PuertoRico,
)

FOR_THE_GM = "For the GM only"


class PrintedPage(NamedTuple):
    party: Party  # the whole one, or the players' copy
    title: str
    paint: Callable[[Canvas, QRectF], None]
    for_the_gm: bool


def usual_paper(locale: QLocale) -> QPageSize:
    letter = locale.territory() in _LETTER_COUNTRIES
    return QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)


def page_layout(paper: QPageSize) -> QPageLayout:
    margins = QMarginsF(MARGIN_MM, MARGIN_MM, MARGIN_MM, MARGIN_MM)
    return QPageLayout(
        paper, QPageLayout.Orientation.Portrait, margins, QPageLayout.Unit.Millimeter
    )


def _gm_pages(party: Party, contents: Contents, forecasts: Forecasts) -> Iterator[PrintedPage]:
    who = [character for character in party.characters if character.id in contents.who]
    page = partial(PrintedPage, party, for_the_gm=True)
    if contents.overview:
        for entries in paginate([OverviewBlock(party, c, forecasts.gm[c.id]) for c in who]):
            yield page("Party overview", partial(paint_overview, entries=entries))
    if forecasts.recovery:
        for paint in recovery_pages(party, forecasts.recovery, forecasts.gm):
            yield page("Recovery", paint)


def _players_pages(
    copy: PlayersCopy, who: frozenset[int], forecasts: Mapping[int, Forecast]
) -> Iterator[PrintedPage]:
    chosen = [seen for seen in copy.characters if seen.id in who]
    page, previews = partial(PrintedPage, copy.party, for_the_gm=False), Previews(copy.party)
    for seen in chosen:
        if seen.exact:
            paint = partial(paint_player_page, previews=previews, character=seen.exact)
            yield page("Status sheet", partial(paint, seen=seen, forecast=forecasts[seen.id]))
    in_words = [seen for seen in chosen if seen.exact is None]
    for start in range(0, len(in_words), IN_WORDS_PER_PAGE):
        some = in_words[start : start + IN_WORDS_PER_PAGE]
        yield page("How they look", partial(paint_in_words, characters=some))


def _paint_nobody(canvas: Canvas, rect: QRectF) -> None:
    canvas.text(QRectF(rect.x(), rect.y(), rect.width(), 30), "Nobody to print on these pages.")


def _numbered(pages: list[PrintedPage]) -> list[tuple[PrintedPage, str]]:
    return [(page, f"Page {place} of {len(pages)}") for place, page in enumerate(pages, 1)]


class Booklet:
    def __init__(self, party: Party, contents: Contents, forecasts: Forecasts) -> None:
        copy = for_players(party, with_history=contents.player_pages)
        self._title = copy.party.name
        # Numbered apart, so that a player's page does not tell how much the GM's hold.
        self._pages = _numbered(list(_gm_pages(party, contents, forecasts)))
        if contents.player_pages:
            self._pages += _numbered(list(_players_pages(copy, contents.who, forecasts.players)))
        if not self._pages:
            self._pages = _numbered(
                [PrintedPage(copy.party, "Status sheets", _paint_nobody, False)]
            )

    def print_on(
        self, device: QPagedPaintDevice, wanted: Callable[[int], bool] | None = None
    ) -> None:
        """All the pages, or those whose numbers are `wanted`."""
        numbers = [n for n in range(1, len(self._pages) + 1) if wanted is None or wanted(n)]
        scale = device.logicalDpiX() / 96
        sheet = QRectF(0, 0, device.width() / scale, device.height() / scale)
        with QPainter(device) as painter:
            if not painter.isActive():
                raise Refusal("The printer could not be started.")
            canvas = Canvas(painter, PAPER, scale)
            for number in numbers:
                if number != numbers[0]:
                    device.newPage()
                page, label = self._pages[number - 1]
                self._frame(canvas, sheet, page, label)
                page.paint(canvas, sheet.adjusted(0, 34, 0, -20))

    def _frame(self, canvas: Canvas, sheet: QRectF, page: PrintedPage, number: str) -> None:
        head = QRectF(0, 0, sheet.width(), 24)
        used = canvas.text(head, page.party.time(), size=14, align=RIGHT)
        if page.for_the_gm:
            stamp = QRectF(0, 2, text_width(FOR_THE_GM, bold=True) + 18, 20)
            stamp.moveRight(head.right() - used - 16)
            canvas.box(stamp, edge=PAPER.text, radius=3, width=1.4)
            canvas.text(stamp, FOR_THE_GM, bold=True, align=CENTRE)
            used = head.right() - stamp.left()
        canvas.text(head.adjusted(0, 0, -used - 16, 0), page.party.name, size=16, bold=True)
        canvas.lines([QLineF(0, 27, sheet.width(), 27)], PAPER.text, 1.2)
        foot = QRectF(0, sheet.bottom() - 14, sheet.width(), 14)
        canvas.text(foot, f"{page.title} · Heal Tracker", PAPER.muted, 10)
        canvas.text(foot, number, PAPER.muted, 10, align=RIGHT)

    def write_pdf(self, path: Path, paper: QPageSize) -> None:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(self._title)
        writer.setCreator("Heal Tracker")
        writer.setPageLayout(page_layout(paper))
        self.print_on(writer)
        write_file(path, bytes(buffer.data().data()))
