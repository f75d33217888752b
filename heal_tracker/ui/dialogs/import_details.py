"""One character of an import's preview: their numbers, beside the present ones if they are here."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTreeWidgetItem, QWidget

from heal_tracker.importing.comparing import ComparedValue
from heal_tracker.ui.dialogs.dialog import table
from heal_tracker.ui.widgets.basic import column, tip

OUTCOMES = {"changed": "Changes", "corrected": "Yours stays", "left": "Stays", "same": ""}
NOTE_LINES = 5


class ImportDetails(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.values = table("Their numbers", "", "Now", "In the file", "")
        header = self.values.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for place in (0, 3):
            header.setSectionResizeMode(place, QHeaderView.ResizeMode.ResizeToContents)
        self.notes = QPlainTextEdit()
        self.notes.setAccessibleName("What was assumed or left out")
        self.notes.setReadOnly(True)
        self.notes.setTabChangesFocus(True)
        self.notes.setFixedHeight(self.fontMetrics().height() * (NOTE_LINES + 1))
        self.setLayout(column(self.values, self.notes))

    def show_character(
        self, rows: Sequence[ComparedValue], notes: Sequence[str], *, is_new: bool
    ) -> None:
        self.values.clear()
        self.values.setColumnHidden(1, is_new)
        self.values.setColumnHidden(3, is_new)
        bold = self.font()
        bold.setBold(True)
        for row in rows:
            texts = [row.title, row.now, row.given, OUTCOMES[row.outcome]]
            item = QTreeWidgetItem(self.values, [" ".join(text.split()) for text in texts])
            for place, text in enumerate(texts):
                item.setToolTip(place, tip(text) if text else "")
            # The bold one is what they will have.
            if row.outcome != "same":
                item.setFont(2 if row.outcome == "changed" else 1, bold)
        self.notes.setPlainText("\n".join(f"• {note}" for note in notes))
        self.notes.setVisible(bool(notes))
