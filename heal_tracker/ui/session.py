"""The open party, who is selected, and the one road by which the window changes it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from time import perf_counter
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from heal_tracker.engine.condition import Condition, condition_of
from heal_tracker.engine.history import History
from heal_tracker.engine.perform import Outcome, perform
from heal_tracker.engine.preview import Previews
from heal_tracker.engine.questions import Answers, Question
from heal_tracker.model.actions import Action, Advance, Who
from heal_tracker.model.character import Character
from heal_tracker.model.clock import span
from heal_tracker.model.description import Effect
from heal_tracker.model.errors import Refusal
from heal_tracker.model.party import Party
from heal_tracker.storage.keeper import Keeper
from heal_tracker.storage.settings import Settings
from heal_tracker.ui.theme import Theme

if TYPE_CHECKING:
    from heal_tracker.ui.forecaster import Forecaster

NO_PARTY = Party(name="No party")
PATIENCE = 0.4  # seconds of work before progress shows
MOST_TOLD = 180  # letters


class _View:
    """What is derived from one state of the party."""

    def __init__(self, party: Party) -> None:
        self.party = party
        self.characters = {character.id: character for character in party.characters}

    @cached_property
    def tended_by(self) -> dict[int, Character]:
        """Each busy member's patient, if that is someone else."""
        tasks = ((c, c.task.helper) for c in self.party.characters if c.task)
        return {helper: c for c, helper in tasks if helper is not None and helper != c.id}

    @cached_property
    def previews(self) -> Previews:
        return Previews(self.party)


class Session(QObject):
    changing = Signal(object)  # the new party, before anyone shows it
    changed = Signal()  # the party, and so perhaps the selection
    opened = Signal()  # another party, or none
    acted = Signal()  # the GM has changed it
    selected = Signal()  # the selection alone
    told = Signal(str, str)  # a message for the GM, and its tone
    dragging = Signal(object)  # what is being dragged, then None

    def __init__(self, window: QWidget, settings: Settings, theme: Theme) -> None:
        super().__init__(window)
        self.window = window
        self.settings = settings
        self.theme = theme
        self.keeper: Keeper | None = None
        self.history = History(NO_PARTY)
        self.selection: Who = ()
        self._view = _View(NO_PARTY)

    @cached_property
    def forecaster(self) -> "Forecaster":
        from heal_tracker.ui.forecaster import Forecaster

        self.changing.connect((made := Forecaster(self)).forget_unwanted)
        return made

    @property
    def party(self) -> Party:
        return self._view.party

    @property
    def characters(self) -> dict[int, Character]:
        return self._view.characters

    @property
    def previews(self) -> Previews:
        return self._view.previews

    @property
    def current(self) -> Character | None:
        """The first of those selected."""
        return self.characters[self.selection[0]] if self.selection else None

    def condition(self, character: Character) -> Condition:
        """With their work on someone else, which their own state does not tell."""
        own = condition_of(self.party, character)
        patient = self._view.tended_by.get(character.id)
        if patient is None or patient.task is None:
            return own
        work = Effect(title=f"Tending {patient.name}", next=f"{span(patient.task.left)} to go")
        return own._replace(effects=(work, *own.effects))

    def open(self, keeper: Keeper | None) -> None:
        self.keeper = keeper
        self.history = History(keeper.party if keeper else NO_PARTY)
        self.selection = ()
        self._show()
        self.opened.emit()
        self.told.emit("", "muted")

    def select(self, who: Iterable[int]) -> None:
        selection = tuple(dict.fromkeys(who))
        if selection != self.selection:
            self.selection = selection
            self.selected.emit()

    def do(self, action: Action) -> Outcome | Refusal | None:
        """Carry out an action, asking the GM whatever it needs. None if they back out."""
        answers = Answers()
        while isinstance(result := self._perform(action, answers), Question):
            from heal_tracker.ui.dialogs.questions import ask

            if (given := ask(QApplication.activeModalWidget() or self.window, result)) is None:
                return None
            answers = given
        if isinstance(result, Refusal):
            self.told.emit(str(result), "danger")
            return result
        if result.party != self.party:
            self.history.push(result.party, result.label)
            self._commit()
        self.told.emit(_report(result), "warning" if result.skipped else "")
        return result

    def must(self, action: Action) -> bool:
        """For a form: a refusal is raised, for it to show. False if the GM backs out."""
        if isinstance(result := self.do(action), Refusal):
            raise result
        return result is not None

    def _perform(self, action: Action, answers: Answers) -> Outcome | Refusal | Question:
        if not isinstance(action, Advance):
            return perform(self.party, action, answers)
        progress = _Progress(self.window, action)
        try:
            return perform(self.party, action, answers, progress=progress.report)
        finally:
            progress.close()

    def undo(self) -> None:
        label = self.history.undo()
        self._commit()
        self.told.emit(f"Undone: {label}", "")

    def redo(self) -> None:
        label = self.history.redo()
        self._commit()
        self.told.emit(f"Redone: {label}", "")

    def _commit(self) -> None:
        if self.keeper:
            self.keeper.save(self.history.party)
        self._show()
        self.acted.emit()

    def _show(self) -> None:
        self._view = _View(self.history.party)
        self.selection = tuple(who for who in self.selection if who in self.characters)
        self.changing.emit(self.party)
        self.changed.emit()


def _report(outcome: Outcome) -> str:
    """What happened, in the two lines under the hit box. The log has the rest."""
    digest = [entry for entry in reversed(outcome.entries) if entry.kind == "digest"]
    entries = digest or outcome.entries
    lines = [*[outcome.label] * bool(digest), *outcome.skipped[:2], *(e.sentence for e in entries)]
    lengths = accumulate(len(line) + 2 for line in lines)
    fit = max(1, sum(length <= MOST_TOLD for length in lengths))
    more = [f"{len(lines) - fit} more in the log"] * (len(lines) > fit)
    return ". ".join(line.rstrip(".") for line in (*lines[:fit], *more)) or outcome.label


class _Progress:
    """Appears only if an advance turns out to be long, and lets the GM cancel it."""

    def __init__(self, window: QWidget, action: Advance) -> None:
        self._window, self._action = window, action
        self._next = perf_counter() + PATIENCE
        self._dialog: QProgressDialog | None = None

    def report(self, passed: int) -> None:
        if perf_counter() < self._next:
            return
        if self._dialog is None:
            self._dialog = QProgressDialog("", "Cancel", 0, 1000, self._window)
            self._dialog.setWindowTitle("Passing time")
            self._dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            self._dialog.show()
        self._dialog.setLabelText(f"{span(passed)} so far")
        self._dialog.setValue(999 * passed // self._action.seconds)
        QApplication.processEvents()
        self._next = perf_counter() + 0.03
        if self._dialog.wasCanceled():
            raise Refusal("Cancelled: no time has passed.")

    def close(self) -> None:
        if self._dialog:
            self._dialog.close()
            self._dialog.deleteLater()
