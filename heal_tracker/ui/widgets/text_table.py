"""A table of plain text to read and pick a row from. Long cells wrap."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from heal_tracker.ui.widgets.basic import tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
Style = Callable[[int, str], tuple[str, bool]]  # by row and column's key: the colour, and if bold
Align = Qt.AlignmentFlag
MOST_LINES, PADDING = 4, 13
# In letters: limits on the columns that are not wide, of which the one that wraps least is taken.
WIDEST = (40, 24, 19, 16, 13, 10)
NAMES, NARROWEST = 24, 16  # the first column's limit is never lower, nor a wide one narrower
SAMPLED = 30  # rows, by which that is judged


class TextTable(QTableView):
    row_changed = Signal(int)

    def __init__(
        self,
        name: str,
        wide: Collection[str],
        figures: Collection[str] = (),
        style: Style | None = None,
    ) -> None:
        """`wide` are the keys of the columns that share the room left; `figures`, those centred."""
        super().__init__()
        self._wide, self._style = wide, style
        self.rows: list[list[str]] = [[]]  # the headings first
        self.keys: list[str] = []  # of the columns
        self._cells = _Cells(self, figures, style)
        self.setModel(self._cells)
        self.selectionModel().currentRowChanged.connect(
            lambda now: self.row_changed.emit(now.row())
        )
        self.setAccessibleName(name)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)

    @property
    def current_row(self) -> int:
        """-1 for none."""
        return self.currentIndex().row()

    def go_to(self, row: int) -> None:
        self.setCurrentIndex(self._cells.index(row, 0))

    def show_columns(self, columns: Mapping[str, Sequence[str]]) -> None:
        """Under each key: the heading, and then the cells. The current row stays so."""
        rows = [list(cells) for cells in zip(*columns.values(), strict=True)]
        if rows == self.rows:
            return
        if len(rows) == len(self.rows) and list(columns) == self.keys:
            self.rows = rows
            last = self._cells.index(len(rows) - 2, len(columns) - 1)
            self._cells.dataChanged.emit(self._cells.index(0, 0), last)
        else:
            current = min(self.current_row, len(rows) - 2)
            self._cells.beginResetModel()
            self.rows, self.keys = rows, list(columns)
            self._cells.endResetModel()
            self.go_to(current)
        self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit()

    def fit(self) -> None:
        """A cell that is cut short has all of its text in its tooltip."""
        if not self.keys:
            return
        width_of, height_of = self.fontMetrics().horizontalAdvance, cache(self._height_of)
        # A little to spare, for bold text.
        longest = [
            max(map(width_of, set(cells[1:])), default=0) * 11 // 10
            for cells in zip(*self.rows, strict=True)
        ]
        widths = min(
            (self._widths(longest, widest) for widest in WIDEST),
            key=lambda widths: (
                max(sum(widths), self.viewport().width()),
                sum(max(map(height_of, cells, widths)) for cells in self.rows[1:SAMPLED]),
            ),
        )
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)
        self.verticalHeader().setMinimumSectionSize(1)
        most = MOST_LINES * self.fontMetrics().lineSpacing()
        for row, cells in enumerate(self.rows[1:]):
            is_bold = self._style is not None and self._style(row, self.keys[0])[1]
            room = [width * 10 // 11 for width in widths] if is_bold else widths
            self.setRowHeight(row, min(max(map(height_of, cells, room)), most) + 6)

    def _widths(self, longest: list[int], widest: int) -> list[int]:
        width_of = self.fontMetrics().horizontalAdvance
        letter, fitted = width_of("n"), {}
        for key, heading, most in zip(self.keys, self.rows[0], longest, strict=True):
            limit = letter * (max(widest, NAMES) if key == self.keys[0] else widest)
            if key not in self._wide:
                fitted[key] = max(width_of(heading), min(most, limit)) + 2 * letter
        left = self.viewport().width() - sum(fitted.values())
        each = max(NARROWEST * letter, left // max(1, len(self.keys) - len(fitted)))
        return [fitted.get(key, each) for key in self.keys]

    def _height_of(self, text: str, width: int) -> int:
        metrics, room = self.fontMetrics(), QRect(0, 0, width - PADDING, 0)
        if metrics.horizontalAdvance(text) <= room.width():
            return metrics.height()
        return metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height()

    def whole_height(self) -> int:
        overflows = self.horizontalHeader().length() > self.width()
        bar = self.horizontalScrollBar().sizeHint().height() if overflows else 0
        return (
            self.horizontalHeader().sizeHint().height() + self.verticalHeader().length() + 4 + bar
        )


class _Cells(QAbstractTableModel):
    """Only the cells in sight are asked for, so that a table can be long."""

    def __init__(self, table: TextTable, figures: Collection[str], style: Style | None) -> None:
        super().__init__(table)
        self._table, self._figures, self._style = table, figures, style

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.rows) - 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.keys)

    def headerData(
        self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        return self._plain(0, section, role) if side == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if self._style is None or role not in (Role.ForegroundRole, Role.FontRole):
            return self._plain(index.row() + 1, index.column(), role)
        colour, bold = self._style(index.row(), self._table.keys[index.column()])
        font = self._table.font()
        font.setBold(bold)
        return font if role == Role.FontRole else QColor(colour)

    def _plain(self, row: int, column: int, role: int) -> object:
        text = self._table.rows[row][column]
        if role == Role.TextAlignmentRole:
            is_figure = self._table.keys[column] in self._figures
            return (Align.AlignHCenter if is_figure else Align.AlignLeft) | Align.AlignVCenter
        if role == Role.ToolTipRole and len(text) > NARROWEST:
            return tip(text)
        return text if role == Role.DisplayRole else None
