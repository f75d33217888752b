"""Buttons that type a game's hits for a GM who does not know its words."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from heal_tracker.model.hit_words import has_word, toggled, with_level
from heal_tracker.model.typed import AnyReader, HitWord
from heal_tracker.ui.widgets.basic import button, caption, row

MOST_RECENT_LISTED = 5
SPACING = 3


class HitButtons(QWidget):
    typed = Signal(str, int)  # the box's new text, and where its cursor goes

    def __init__(self, reader: AnyReader, box: QLineEdit, recent: list[str]) -> None:
        super().__init__()
        self._reader, self._box, self._recent = reader, box, recent
        buttons = []
        for name in reader.named_amounts:
            buttons.append(button(name[0].upper(), partial(self._put_level, name[0].upper())))
            buttons[-1].setAccessibleName(name.capitalize())
            buttons[-1].setToolTip(f"{name.capitalize()}. After a Power, it makes a damage code")
        self._toggles = {
            word: button(word.title, partial(self._toggle, word))
            for word in reader.words
            if word.on_bar
        }
        for word, toggle in self._toggles.items():
            toggle.setCheckable(True)
            toggle.setToolTip(f"{word.title}: {word.about}")
        self.more = QPushButton("More ▾")
        self.more.setAccessibleName("All the words of a hit, and recent hits")
        self.more.setMenu(QMenu(self))
        self.more.menu().setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.more.menu().aboutToShow.connect(self._list_all)
        self._shortcuts = [*buttons, *self._toggles.values()]
        for each in (*self._shortcuts, self.more):
            # Each stands for something that can be typed, so Tab need not visit them.
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(*self._shortcuts, self.more, spacing=SPACING))
        box.textChanged.connect(self._follow_text)

    def fit(self, room: int) -> None:
        """Show as many buttons as there is room for. More is always there."""
        room -= self.more.sizeHint().width()
        for each in self._shortcuts:
            room -= each.sizeHint().width() + SPACING
            each.setVisible(room >= 0)

    def _follow_text(self) -> None:
        for word, toggle in self._toggles.items():
            toggle.setChecked(has_word(self._reader, self._box.text(), word))

    def _put_level(self, letter: str) -> None:
        self.typed.emit(*with_level(self._reader, self._box.text(), letter))

    def _toggle(self, word: HitWord) -> None:
        self.typed.emit(*toggled(self._reader, self._box.text(), word))
        self._follow_text()

    def _put(self, text: str) -> None:
        self.typed.emit(text, len(text))

    def _list_all(self) -> None:
        menu, text = self.more.menu(), self._box.text()
        menu.clear()
        for form, meaning in self._reader.forms.items():
            menu.addAction(f"Such as {form}: {meaning}", partial(self._put, form))
        menu.addSeparator()
        for word in self._reader.words:
            entry = menu.addAction(f"{word.title}: {word.about}")
            entry.setCheckable(True)
            entry.setChecked(has_word(self._reader, text, word))
            entry.triggered.connect(lambda _=False, word=word: self._toggle(word))
        menu.addSeparator()
        for hit in self._recent[:MOST_RECENT_LISTED]:
            menu.addAction(f"Again: {caption(hit)}", partial(self._put, hit))
