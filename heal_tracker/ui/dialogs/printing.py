"""Choosing who and what to print, and sending it to the preview, a printer or a PDF."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewDialog
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem

from heal_tracker.model.character import Character
from heal_tracker.model.errors import Refusal
from heal_tracker.model.party import Party
from heal_tracker.sheets.booklet import Booklet, page_layout, usual_paper
from heal_tracker.sheets.contents import Contents, Forecasts, forecasts_for
from heal_tracker.ui.dialogs.dialog import Dialog, run_modal
from heal_tracker.ui.dialogs.questions import ask_where
from heal_tracker.ui.jobs import Jobs
from heal_tracker.ui.session import Session
from heal_tracker.ui.widgets.basic import STRETCH, button, column, label, row
from heal_tracker.ui.widgets.guarded import ComboBox

PAPERS = {QPageSize.PageSizeId.A4: "A4", QPageSize.PageSizeId.Letter: "Letter"}
Output = Literal["preview", "pdf", "printer"]
OUTPUTS: dict[Output, str] = {"preview": "Preview…", "pdf": "Save as PDF…", "printer": "Print…"}


class PrintDialog(Dialog):
    def __init__(self, session: Session, first: Output) -> None:
        """`first` is the output that Enter takes."""
        super().__init__(session.window, "Status sheets", OUTPUTS[first])
        self._session = session
        self.jobs = Jobs(self)
        self.finished.connect(self.jobs.clear)
        self._first = first
        for output, title in OUTPUTS.items():
            if output != first:
                self.extra(title, partial(self._send, output))
        self.who = QListWidget()
        self.who.setAccessibleName("Who is printed")
        self.who.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for character in session.party.characters:
            name = character.name
            QListWidgetItem(f"{name} (opposition)" if character.opposition else name, self.who)
        self._tick(lambda character: not character.opposition)
        self.overview = QCheckBox("Overview of the party")
        self.recovery = QCheckBox("Recovery table, timeline and steps")
        self.player_pages = QCheckBox("A page for each player")
        for part in (self.overview, self.recovery, self.player_pages):
            part.setChecked(True)
        self.paper = ComboBox()
        self.paper.setAccessibleName("Paper")
        self.paper.addItems(list(PAPERS.values()))
        self.paper.setCurrentIndex(list(PAPERS).index(usual_paper(QLocale()).id()))
        ticks = row(
            button("All", partial(self._tick, lambda _: True)),
            button("None", partial(self._tick, lambda _: False)),
            button("The selected", partial(self._tick, lambda each: each.id in session.selection)),
        )
        left = column(label("Who", "heading"), self.who, ticks)
        right = column(
            label("For the GM only", "heading"),
            self.overview,
            self.recovery,
            label("For the players", "heading"),
            self.player_pages,
            label("Only what “Players see” allows", "muted"),
            label("Paper", "heading"),
            self.paper,
            STRETCH,
        )
        self.progress = label(tone="muted")
        self.fill(row(left, right, spacing=18), self.progress, letters=76)

    def _tick(self, wanted: Callable[[Character], bool]) -> None:
        for place, character in enumerate(self._session.party.characters):
            state = Qt.CheckState.Checked if wanted(character) else Qt.CheckState.Unchecked
            self.who.item(place).setCheckState(state)

    def confirm(self) -> bool:
        return self._send(self._first)

    def _send(self, output: Output) -> bool:
        party = self._session.party
        ticks = (self.who.item(place).checkState() for place in range(self.who.count()))
        ticked = zip(party.characters, ticks, strict=True)
        who = frozenset(c.id for c, tick in ticked if tick == Qt.CheckState.Checked)
        contents = Contents(
            who, self.overview.isChecked(), self.recovery.isChecked(), self.player_pages.isChecked()
        )
        if not who or not (contents.has_gm_pages or contents.player_pages):
            raise Refusal("Tick at least one character and one kind of page.")
        self.complain(None)
        self.progress.setText("Working out the forecasts for the pages…")
        self.setCursor(Qt.CursorShape.BusyCursor)
        deliver = partial(self._deliver, output, party, contents)
        self.jobs.start("sheets", partial(forecasts_for, party, contents), deliver)
        return False

    def _deliver(
        self, output: Output, party: Party, contents: Contents, forecasts: Forecasts
    ) -> None:
        self.unsetCursor()
        self.progress.clear()
        send = {"preview": self._preview, "pdf": self._save, "printer": self._print}[output]
        self.attempt(partial(send, Booklet(party, contents, forecasts)))

    def _page_size(self) -> QPageSize:
        return QPageSize(list(PAPERS)[self.paper.currentIndex()])

    def _printer(self) -> QPrinter:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._session.party.name)
        printer.setPageLayout(page_layout(self._page_size()))
        return printer

    def _preview(self, booklet: Booklet) -> bool:
        printer = self._printer()
        preview = QPrintPreviewDialog(printer, self)
        preview.paintRequested.connect(partial(_print_on, booklet))
        preview.resize(self._session.window.size() * 0.9)
        return run_modal(preview)

    def _print(self, booklet: Booklet) -> bool:
        printer = self._printer()
        if not run_modal(QPrintDialog(printer, self)):
            return False
        _print_on(booklet, printer)
        return True

    def _save(self, booklet: Booklet) -> bool:
        path = ask_where(self, "Save as PDF", self._session.party.name, "pdf")
        if path:
            booklet.write_pdf(path, self._page_size())
            self._session.told.emit(f"Saved the sheets as {path}", "")
        return path is not None


def _print_on(booklet: Booklet, printer: QPrinter) -> None:
    ranges = printer.pageRanges()
    booklet.print_on(printer, None if ranges.isEmpty() else ranges.contains)
