"""Taking back an earlier action, or moving a hit, with what else would change shown first."""

from time import perf_counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFont, QTextCharFormat
from PySide6.QtWidgets import QApplication, QListView, QListWidget, QTextBrowser

from heal_tracker.engine.differences import differences
from heal_tracker.engine.history import Played
from heal_tracker.engine.questions import Answers, Question
from heal_tracker.engine.repeating import targets
from heal_tracker.engine.take_back import Attempt, Mistake, Replayed, could_be_meant, take_back
from heal_tracker.model.actions import Heal, Hit, Replace, SetTo
from heal_tracker.model.errors import Refusal
from heal_tracker.model.words import counted
from heal_tracker.ui.dialogs.dialog import Dialog
from heal_tracker.ui.dialogs.questions import ask
from heal_tracker.ui.session import Session
from heal_tracker.ui.widgets.basic import column, label, row
from heal_tracker.ui.widgets.guarded import ignore_held_enter

WORK_AT_ONCE = 0.02  # seconds, before the window has its turn
MOST_LOST = 30


class _Abandoned(Exception):
    """The GM has chosen something else, closed the dialog, or backed out of a question."""


class TakeBackDialog(Dialog):
    def __init__(self, session: Session, played: Played | None = None, who: int | None = None):
        """It opens on `played`, or the latest action. `who` is the target whose line it was."""
        super().__init__(session.window, "Take back", "Take back")
        self._session, self._who = session, who
        self._opened_on = played if who else None
        self._actions = list(session.history.actions())
        self._mistakes: list[Mistake] = []
        self._wanted: Mistake | None = None
        self._replayed: Replayed | None = None  # for `_wanted`, once it is worked out
        self._is_working = False
        self._pause_at = 0.0
        self.listed, self.choices, self.changes = QListWidget(), QListWidget(), QTextBrowser()
        self._title, self._hint = label(tone="title", wrap=True), label(tone="muted", wrap=True)
        self._lay_out()
        self.listed.addItems([self._dated(each) for each in self._actions])
        self.listed.currentRowChanged.connect(self._offer)
        self.choices.currentRowChanged.connect(self._choose)
        self.listed.setCurrentRow(self._actions.index(played) if played else 0)
        (self.choices if played and len(self._mistakes) > 1 else self.listed).setFocus()

    def _lay_out(self) -> None:
        px = self._session.theme.px
        self.listed.setAccessibleName("Actions, the latest first")
        self.listed.setUniformItemSizes(True)
        self.listed.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.listed.setFixedWidth(px(270))
        self.choices.setAccessibleName("What to do with it")
        self.choices.setFlow(QListView.Flow.TopToBottom)
        self.choices.setWrapping(True)
        self.choices.setResizeMode(QListView.ResizeMode.Adjust)
        self.choices.setStyleSheet("QListView::item { padding: 3px 14px 3px 4px; border: none; }")
        self.changes.setAccessibleName("What would change")
        self.changes.setMinimumHeight(px(170))
        right = column(self._title, self._hint, self.choices, self.changes)
        right.setStretchFactor(self.changes, 1)
        left = column(label("Since the party was opened", "muted"), self.listed)
        if isinstance(self._actions[-1].action, Replace) and self._actions[-1].previous:
            about = f"To reach what came before “{self._actions[-1].label}”, take that back first."
            left.addWidget(label(about, "muted", wrap=True))
        self.fill(row(left, right, spacing=14), letters=104)
        self.resize(self.minimumWidth(), px(470))
        self.chain(self.listed, self.choices, self.changes)
        ignore_held_enter(self.listed, self.choices)

    def _dated(self, played: Played) -> str:
        party = self._session.party
        when = party.calendar.short_time(played.before.shown(), party.shown())
        return f"{when}  {_named(played)}"

    # The choice

    def _offer(self, place: int) -> None:
        played = self._actions[place]
        offered = self._offers(played)
        self._mistakes = [mistake for _, mistake in offered]
        self._title.setText(_named(played))
        self.choices.clear()
        self.choices.addItems([text for text, _ in offered])
        rows = min(len(offered), 7)
        self.choices.setFixedHeight(self.choices.sizeHintForRow(0) * rows + 18)
        self.choices.setVisible(len(offered) > 1)
        wrong = self._mistakes[-1].only
        self._hint.setVisible(self._mistakes[-1].meant is not None)
        if wrong is not None:
            name = played.before.character(wrong).name
            self._hint.setText(f"Take it back, or choose who was hit instead of {name}.")
        self.choices.setCurrentRow(0)

    def _offers(self, played: Played) -> list[tuple[str, Mistake]]:
        present = {each.id for each in played.before.characters}
        among = [who for who in targets(played.action) if who in present]
        offers = [("Take it back", Mistake(played))]
        if not among:
            return offers
        who = next(each for each in (self._who, *self._session.selection, *among) if each in among)
        if len(among) > 1:
            # A line of the log has said whom it is about. The list of actions has not.
            spared = [who] if played is self._opened_on else among
            everyone = "both" if len(among) == 2 else f"all {len(among):,}"
            offers = [(f"Take it back for {everyone}", Mistake(played))] + [
                (f"Take it back for {played.before.character(one).name}", Mistake(played, one))
                for one in spared
            ]
        return offers + [(c.name, Mistake(played, who, c.id)) for c in could_be_meant(played, who)]

    def _choose(self, place: int) -> None:
        if place >= 0:
            self._wanted, self._replayed = self._mistakes[place], None
            self.ok.setText("Take back" if self._wanted.meant is None else "Move the hit")
            self.complain(None)
            QTimer.singleShot(0, self, self._preview)

    # Playing again

    def _preview(self) -> None:
        """If the GM chooses again meanwhile, the run under way gives up, and this starts anew."""
        while self._wanted and not (self._replayed or self._is_working):
            try:
                self._play(self._wanted, asking=False)
            except _Abandoned:
                continue
            except Refusal as refusal:
                self.changes.clear()
                self.complain(refusal)
                return

    def _play(self, mistake: Mistake, *, asking: bool) -> Replayed:
        def progress(done: int, total: int) -> None:
            if perf_counter() >= self._pause_at:
                self.changes.setPlainText(f"Playing the later actions again: {done:,} of {total:,}")
                self.ok.setEnabled(False)
                QApplication.processEvents()
                self._pause_at = perf_counter() + WORK_AT_ONCE
            if self._wanted is not mistake:
                raise _Abandoned

        self._is_working, self._pause_at = True, perf_counter() + WORK_AT_ONCE
        try:
            history = self._session.history
            self._replayed = take_back(history, mistake, self._ask if asking else None, progress)
        finally:
            self._is_working = False
            self.ok.setEnabled(True)
        self._describe(self._replayed)
        return self._replayed

    def _ask(self, question: Question, attempt: Attempt) -> Answers:
        if (answers := ask(self, question, attempt, can_stop=False)) is None:
            raise _Abandoned
        return answers

    def _describe(self, replayed: Replayed) -> None:
        self.changes.clear()
        if replayed.assumed:
            self._write("", "This calls for new rolls or rulings, which you will be asked for.")
        self._write("What would probably change" if replayed.assumed else "What would change")
        changed = differences(self._session.party, replayed.party)
        for subject, change in changed or [("", "Nothing but the log.")]:
            self._write(f"{subject}: " if subject else "", change)
        if replayed.lost:
            self._write("")
            self._write("Later actions that no longer apply")
        for played, why in replayed.lost[:MOST_LOST]:
            self._write("", f"{_named(played)}. {why}")
        if more := replayed.lost[MOST_LOST:]:
            self._write("", f"And {counted(len(more), 'other')}.")
        self.changes.verticalScrollBar().setValue(0)

    def _write(self, bold: str, plain: str = "") -> None:
        cursor, heavy = self.changes.textCursor(), QTextCharFormat()
        heavy.setFontWeight(QFont.Weight.Bold)
        if not self.changes.document().isEmpty():
            cursor.insertBlock()
        cursor.insertText(bold, heavy)
        cursor.insertText(plain, QTextCharFormat())

    def confirm(self) -> bool:
        mistake, replayed = self._wanted, self._replayed
        if mistake is None or replayed is None or self._is_working:
            return False  # the GM has not seen it yet
        if not replayed.assumed:
            self._session.take_back(replayed.party, mistake.label, replayed.latest)
            return True
        try:
            self._play(mistake, asking=True)
        except _Abandoned:
            if self._wanted is mistake:
                self._describe(replayed)
            self._preview()
        return False  # they see what came of their answers before it is done

    def done(self, result: int) -> None:
        self._wanted = None
        super().done(result)


def _named(played: Played) -> str:
    if isinstance(played.action, Hit | Heal | SetTo):
        return f"{played.label}: {played.action.text.strip()}"
    return played.label
