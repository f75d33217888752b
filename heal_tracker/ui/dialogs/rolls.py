"""All the rolls that an action wants from the table, in one grid."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QScrollArea, QWidget

from heal_tracker.engine.action_dice import MOST_ASKED
from heal_tracker.engine.questions import Answers, Choice, RollWanted, TableRoll
from heal_tracker.model.errors import Invalid
from heal_tracker.model.words import counted
from heal_tracker.ui.dialogs.dialog import Dialog
from heal_tracker.ui.widgets.basic import STRETCH, caption, column, label, line_edit, set_tone
from heal_tracker.ui.widgets.guarded import ENTER_KEYS, is_held_enter

Attempt = Callable[[Answers], object]  # the action's result with these answers
Choose = Callable[[QWidget, Choice], Answers | None]
NAME_LETTERS = 20


class _Row:
    def __init__(self, grid: QGridLayout, place: int) -> None:
        self.when, self.who, self.why, self.dice = label(), label(), label(wrap=True), label()
        self.box, self.verdict = line_edit(""), label(tone="muted")
        letter = self.box.fontMetrics().horizontalAdvance("n")
        self.box.setFixedWidth(letter * 9)
        self.verdict.setFixedWidth(letter * 22)
        self.widgets = (self.when, self.who, self.why, self.dice, self.box, self.verdict)
        for across, widget in enumerate(self.widgets):
            grid.addWidget(widget, place, across)

    def show(self, wanted: TableRoll, when: str, *, may_change: bool) -> None:
        roll, odds = wanted.roll, wanted.roll.odds()
        self.when.setText(when)
        self.who.setText(_short(wanted.character.name))
        self.why.setText(f"{roll.why}, by {roll.by}" if roll.by else roll.why)
        self.dice.setText(roll.notation)
        for text in (self.when, self.who, self.why):
            set_tone(text, "muted" if may_change else "")
        set_tone(self.dice, "muted" if may_change else "heading")
        self.box.setPlaceholderText(f"{odds[0][0]} to {odds[-1][0]}")
        self.box.setAccessibleName(
            f"{wanted.character.name}, {self.why.text()}, {roll.notation}: {roll.asks}"
        )
        verdict = "" if wanted.value is None else roll.verdict(wanted.value)
        self.verdict.setText("" if verdict == str(wanted.value) else verdict)

    def set_visible(self, visible: bool) -> None:
        for widget in self.widgets:
            widget.setVisible(visible)


class RollDialog(Dialog):
    """Each key tries the action again, so the rows below are those that the results call for."""

    def __init__(
        self,
        parent: QWidget,
        question: RollWanted,
        attempt: Attempt,
        choose: Choose,
        *,
        can_stop: bool,
    ) -> None:
        super().__init__(parent, "Roll at the table")
        self.question, self._attempt, self._choose = question, attempt, choose
        self.answers, self._can_stop = question.answers, can_stop
        self.rows: list[_Row] = []
        self._place = 0  # of the row that has the keyboard, or last had it
        self._heading, self._about = label(tone="title"), label(tone="muted", wrap=True)
        self._about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(14)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(2, 1)
        self._page, self._scroll = QWidget(), QScrollArea()
        self._page.setLayout(column(self._grid, STRETCH))
        self._scroll.setWidget(self._page)
        self._scroll.setWidgetResizable(True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._for_all = self.extra("Roll the rest for all", self._roll_for_all)
        self._for_all.setText("Roll the rest for &all")
        self._for_one = self.extra("Roll the rest", self._roll_for_one)
        self.fill(self._heading, self._scroll, self._about, letters=96)
        self._for_one.hide()  # until there are several characters
        self._show()
        self._go_to(question.rolls.index(question.untyped[0]))

    def _show(self, typing_in: int | None = None) -> None:
        question, party = self.question, self.question.party
        while len(self.rows) < len(question.rolls):
            self._add_row()
        waiting: set[int] = set()  # those with an earlier roll still to type
        takes_time = any(wanted.at != party.clock for wanted in question.rolls)
        for place, (row, wanted) in enumerate(zip(self.rows, question.rolls, strict=False)):
            when = party.short_time(wanted.at) if takes_time else ""
            row.show(wanted, when, may_change=wanted.character.id in waiting)
            if place != typing_in:
                row.box.setText("" if wanted.value is None else str(wanted.value))
            if wanted.value is None:
                waiting.add(wanted.character.id)
        for place, row in enumerate(self.rows):
            row.set_visible(place < len(question.rolls))
        self._make_room()
        left = len(question.untyped)
        more = " or more" if left >= MOST_ASKED else ""
        self._heading.setText(f"{counted(left, 'roll')}{more} to type" if left else "All are typed")
        if len(waiting) > 1:
            self._for_one.show()
        self.cancel.setText("Stop here" if self.stopped() else "Cancel")

    def _make_room(self) -> None:
        """The dialog grows with the rows, and never shrinks under the GM's hand."""
        height = self.rows[0].box.sizeHint().height() + self._grid.verticalSpacing()
        fitting = self.screen().availableGeometry().height() // 2 // height
        self._scroll.setMinimumHeight(height * min(fitting, len(self.rows) + 1))

    def stopped(self) -> Answers | None:
        """The answers if the GM backs out, unless that drops the whole action."""
        return self.question.cancelled() if self._can_stop else None

    def _add_row(self) -> None:
        row = _Row(self._grid, len(self.rows))
        row.box.textEdited.connect(partial(self._edited, len(self.rows)))
        row.box.installEventFilter(self)
        self.rows.append(row)
        self.chain(*(each.box for each in self.rows[-2:]))

    def _try(self, answers: Answers, typing_in: int | None = None) -> None:
        result = self._attempt(replace(answers, reviewing=True))
        if isinstance(result, RollWanted):
            self.question, self.answers = result, result.answers
            self._show(typing_in)
        else:  # a long advance was cancelled
            self.reject()

    def _typed(self, place: int) -> Answers:
        text = self.rows[place].box.text().strip()
        value = int(text) if re.fullmatch("-?[0-9]{1,6}", text) else None
        return self.question.typed(value, self.question.rolls[place])

    def _edited(self, place: int, _text: str) -> None:
        self.complain(None)
        try:
            answers = self._typed(place)
        except Invalid:  # perhaps only half typed: `_is_readable` says so when they move on
            answers = self.question.erased(self.question.rolls[place])
        self._try(answers, place)

    def _is_readable(self, place: int) -> bool:
        """Whether a row is empty or has a possible result. If not, the GM is told."""
        if place < len(self.question.rolls) and self.rows[place].box.text().strip():
            try:
                self._typed(place)
            except Invalid as error:
                self.complain(error)
                self._go_to(place)
                return False
        return True

    def _go_to(self, place: int) -> None:
        box = self.rows[place].box
        box.setFocus()
        box.selectAll()
        self._describe(place)
        # New rows have no place until the layout has run.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._scroll.ensureWidgetVisible(box, 0, 3 * box.height())

    def _describe(self, place: int) -> None:
        if place >= len(self.question.rolls):  # Qt passes the focus along rows as they are hidden
            return
        self._place, wanted = place, self.question.rolls[place]
        roll = wanted.roll
        parts = "" if roll.explain() == roll.notation else f" {roll.explain()}."
        self._about.setText(f"Type {roll.asks}.{parts}")
        self._for_one.setText(f"&Roll the rest for {caption(_short(wanted.character.name))}")

    def _go_to_untyped(self, start: int) -> bool:
        """The next from `start` on, or else the first. False if there is none."""
        places = [place for place, each in enumerate(self.question.rolls) if each.value is None]
        if places:
            self._go_to(next((place for place in places if place >= start), places[0]))
        return bool(places)

    def confirm(self) -> bool:
        if not self._is_readable(self._place):
            return False
        return not self._go_to_untyped(self._place + 1) and self._is_finished()

    def _is_finished(self) -> bool:
        """The GM's calls are made over the grid, as the rolls after them join it."""
        while isinstance(result := self._attempt(self.answers), Choice):
            if (answers := self._choose(self, result)) is None:
                return False
            self._try(answers)
        return not isinstance(result, RollWanted) or not self._go_to_untyped(0)

    def _roll_for_one(self) -> bool:
        self.complain(None)
        self._try(self.question.roll_the_rest(self.question.rolls[self._place].character.id))
        return not self._go_to_untyped(0) and self._is_finished()

    def _roll_for_all(self) -> bool:
        if not self._is_readable(self._place):
            return False
        self.answers = self.question.roll_the_rest()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._describe(next(n for n, row in enumerate(self.rows) if row.box is watched))
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in ENTER_KEYS:
            if not is_held_enter(event):
                self.attempt(self.confirm)
            return True
        if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Down):
            return self._step(1)
        if event.key() in (Qt.Key.Key_Backtab, Qt.Key.Key_Up):
            return self._step(-1)
        return False

    def _step(self, way: int) -> bool:
        """False past either end of the grid, where Qt moves on to the buttons."""
        if not self._is_readable(self._place):
            return True
        if inside := 0 <= self._place + way < len(self.question.rolls):
            self._go_to(self._place + way)
        return inside


def _short(name: str) -> str:
    return name if len(name) <= NAME_LETTERS else f"{name[: NAME_LETTERS - 1]}…"
