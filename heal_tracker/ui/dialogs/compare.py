"""All the choices of care open to one character, side by side."""

from functools import partial

from heal_tracker.model.character import Character
from heal_tracker.model.party import Order
from heal_tracker.planning.compare import Alternative, compare
from heal_tracker.planning.steering import action_for
from heal_tracker.planning.tables import aim_in_words, comparison_table
from heal_tracker.ui.dialogs.dialog import Dialog
from heal_tracker.ui.jobs import Jobs
from heal_tracker.ui.session import Session
from heal_tracker.ui.widgets.basic import label
from heal_tracker.ui.widgets.text_table import TextTable


class CompareDialog(Dialog):
    def __init__(self, session: Session, character: Character) -> None:
        super().__init__(session.window, "Compare treatments", "Do this one", "Close")
        self._session = session
        self.options: list[Alternative] = []
        figures = ("test", "dies", "ready", "cost")
        self.table = TextTable("Choices", wide=("choice",), figures=figures)
        self.table.setMinimumHeight(self.fontMetrics().height() * 20)
        self.table.show_columns({"choice": ["Choice", "Working it out…"]})
        self.table.row_changed.connect(lambda: self.ok.setEnabled(bool(self._order)))
        self.table.doubleClicked.connect(lambda: self.ok.click())
        self.ok.setEnabled(False)
        title = label(f"What would help {character.name}?", "title", wrap=True)
        party = session.party
        then = "rest and the plan's other steps" if party.plan else "rest"
        about = label(
            f"Each as if done now, and then {then}. {aim_in_words(party)}", "muted", wrap=True
        )
        self.fill(title, about, self.table, letters=110)
        self.jobs = Jobs(self)
        self.jobs.start("compare", partial(compare, party, character), self._show)
        self.finished.connect(self.jobs.clear)

    def _show(self, options: list[Alternative]) -> None:
        self.options = options
        self.table.show_columns(comparison_table(self._session.party, options))
        self.table.go_to(max(0, self.table.current_row))

    @property
    def _order(self) -> Order | None:
        place = self.table.current_row
        return self.options[place].order if 0 <= place < len(self.options) else None

    def confirm(self) -> bool:
        order, session = self._order, self._session
        return order is not None and session.do_or_raise(action_for(session.party, order))
