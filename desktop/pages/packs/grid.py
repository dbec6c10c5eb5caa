"""A table of a pack as a grid, to type in and to paste into."""

import csv
import io
from contextlib import suppress
from typing import Any

from msgspec import inspect
from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from desktop.board.picture import tile_icon
from desktop.documents.editor import Editor
from desktop.pages.packs import controls, die_faces
from desktop.pages.packs.document import PackDocument
from desktop.pages.packs.paste_dialog import offer_paste
from desktop.widgets.parts import alert, button, column, em, label, literal_tip, row
from operations.aetherium.model.dice import NamedDie
from operations.aetherium.model.tiles import Tile
from operations.pack_editor import captions
from operations.pack_editor.cells import columns, number_of, text_of, typed_value
from operations.pack_editor.parts import Part
from operations.storage.files import FieldError, Route
from operations.storage.typed import convert

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_PICTURED = Tile, NamedDie
_PICTURE_EMS = 2.3


def _picture(cell: Part) -> QIcon | QPixmap | None:
    """A picture for a cell whose words say too little: a symbol, a die or a tile."""
    assert cell.parent
    entry = cell.parent
    if cell.step == "glyph":
        return controls.glyph_icon(cell.value)
    if cell.step == "title" and entry.kind is NamedDie:
        return die_faces.strip(entry, em(_PICTURE_EMS))
    if cell.step == "title" and entry.kind is Tile:
        with suppress(FieldError):
            tile = convert(entry.value | {"title": "-"}, Tile, [])
            return tile_icon(tile.size, tile)
    return None


class _Cells(QAbstractTableModel):
    refused = Signal(str)

    def __init__(self, parent: QWidget, document: PackDocument, route: Route) -> None:
        super().__init__(parent)
        self._document, self._route = document, route
        self._listed = document.root.at(route)
        self.fields = columns(self._listed)
        self.edits = 0  # of cells, each of which is undone as one

    def refresh(self) -> None:
        listed = self._document.root.at(self._route)
        if len(listed.value) == self.rowCount() > 0:
            self._listed = listed
            self.dataChanged.emit(
                self.index(0, 0), self.index(self.rowCount() - 1, len(self.fields) - 1)
            )
        else:
            self.beginResetModel()
            self._listed = listed
            self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self._listed.value)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.fields)

    def cell(self, index: _Index) -> Part:
        return self._listed[index.row()][self.fields[index.column()].key]

    def headerData(self, section: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if way is Qt.Orientation.Vertical:
            return number_of(self._listed[section]) if role == _Role.DisplayRole else None
        field = self.fields[section]
        said: dict[int, str] = {
            _Role.DisplayRole: captions.caption(field.key),
            _Role.ToolTipRole: field.about,
        }
        return said.get(role)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role in (_Role.DisplayRole, _Role.EditRole):
            return text_of(self.cell(index))
        if role == _Role.DecorationRole:
            return _picture(self.cell(index))
        if role in (_Role.ToolTipRole, _Role.ForegroundRole):
            cell = self.cell(index)
            fault = next((text for route, text in self._document.faults if route == cell.route), "")
            if role == _Role.ToolTipRole:
                return literal_tip(fault or text_of(cell))
            return QApplication.palette().brightText() if fault else None
        return None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self._document.editable else flags

    def write(self, cell: QPersistentModelIndex, text: str | None) -> None:
        """Put what has been typed so far in a cell. None, or nonsense, puts its old value back."""
        typing = self._route, cell.row(), cell.column(), self.edits
        change, refusal = self._document.draft_change(self._document.before(typing)), ""
        part = change.pack.at(self.cell(cell).route)
        try:
            if text is not None and text != text_of(part):
                change.set(part.route, typed_value(part, text.strip()))
        except ValueError as error:
            refusal = f"{captions.trail(part)} was not changed. {error}"
        self._document.apply(change, typing)
        self.refused.emit(refusal)


class _CellEditors(QStyledItemDelegate):
    """Makes the field in which a cell is edited, which writes to the pack as it is typed in."""

    def __init__(self, view: QTableView, cells: _Cells, document: PackDocument) -> None:
        super().__init__(view)
        self._cells, self._document = cells, document
        self._open: tuple[QWidget, QPersistentModelIndex] | None = None
        self._writing = False
        self._known: str | None = None  # the cell's text, as the open field last left or found it
        self.closeEditor.connect(self._closed)

    def initStyleOption(self, option: QStyleOptionViewItem, index: _Index) -> None:
        """Dice differ in length, so their names come first."""
        super().initStyleOption(option, index)
        if option.decorationSize.width() > 2 * option.decorationSize.height():
            option.decorationPosition = QStyleOptionViewItem.Position.Right

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> QWidget:
        field, cell = self._cells.fields[index.column()], QPersistentModelIndex(index)
        texts = [captions.option(field, each) for each in field.options if not field.many]
        if isinstance(field.one, inspect.BoolType):
            texts = ["No", "Yes"]
        made = QComboBox(parent) if texts else QLineEdit(parent, frame=False)
        if isinstance(made, QComboBox):
            made.addItems(texts)
            made.activated.connect(lambda: self._write(made, made.currentText()))
        else:
            editor = Editor(made, self._document, lambda: self._write(made, made.text()))
            made.textEdited.connect(editor.touch)
        self._cells.edits += 1
        self._open, self._known = (made, cell), None
        return made

    def setEditorData(self, editor: QWidget, index: _Index) -> None:
        """Show an undo in the open field, but never the echo of what is being typed there."""
        if not self._writing and index.data() != self._known:
            self._known = index.data()
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: _Index) -> None:
        self._document.commit()

    def _write(self, field: QWidget, text: str | None) -> None:
        if self._open and self._open[0] is field and self._open[1].isValid():
            self._writing = True
            try:
                self._cells.write(self._open[1], text)
            finally:
                self._writing, self._known = False, self._open[1].data()

    def _closed(self, field: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        self._document.commit()
        if hint is self.EndEditHint.RevertModelCache:  # by Escape
            self._write(field, None)


class _GridView(QTableView):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and self.state() is not self.State.EditingState
        ):
            self.edit(self.currentIndex(), self.EditTrigger.EditKeyPressed, event)
        elif event.matches(QKeySequence.StandardKey.Paste):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        """Copy cells for a spreadsheet. Whole rows take their headings, so that they paste back."""
        model, picked = self.model(), self.selectedIndexes()
        rows, across = sorted({i.row() for i in picked}), sorted({i.column() for i in picked})
        cells = [[model.index(down, each).data() for each in across] for down in rows]
        if len(across) == model.columnCount():
            cells.insert(0, [model.headerData(each, Qt.Orientation.Horizontal) for each in across])
        csv.writer(text := io.StringIO(), "excel-tab", lineterminator="\n").writerows(cells)
        QApplication.clipboard().setText(text.getvalue())


class EntryGrid(QWidget):
    opened = Signal(tuple)  # the route of an entry whose form is wanted

    def __init__(self, document: PackDocument, route: Route) -> None:
        super().__init__()
        self._document, self._route = document, route
        listed = document.root.at(route)
        assert listed.field
        self.cells, self.view = _Cells(self, document, route), _GridView(wordWrap=False)
        self.view.setTabKeyNavigation(False)
        self.view.setAccessibleName(captions.title(listed))
        self.view.setModel(self.cells)
        self.view.setItemDelegate(_CellEditors(self.view, self.cells, document))
        self.view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        side = em(_PICTURE_EMS if listed.kind in _PICTURED else 0.9)
        self.view.setIconSize(QSize(side, side))
        self.view.verticalHeader().setDefaultSectionSize(max(side + 6, em(1.7)))
        self.view.verticalHeader().sectionDoubleClicked.connect(self._open)
        self._widths: list[int] = []
        self.error, self._refusal = alert(), ""
        self.cells.refused.connect(self._say)
        tip = "A list, or rows from a spreadsheet. You see the result before it is applied."
        paste = button("Paste a list…", self.paste, tip=tip)
        paste.setEnabled(document.editable)
        self._more = button("Open row", lambda: self._open(max(self.view.currentIndex().row(), 0)))
        top = row(label(listed.field.about, muted=True), self._more, paste, grow=0)
        self.setLayout(column(top, self.error, self.view, margin=0))

    @property
    def entry(self) -> Route | None:
        """The route of the selected row."""
        index = self.view.currentIndex()
        return (*self._route, index.row()) if self.view.selectionModel().hasSelection() else None

    def _measure(self) -> None:
        """Size the columns. Dragged widths stay until the contents need other room."""
        listed, widths = self._document.root.at(self._route), []
        for index, field in enumerate(self.cells.fields):
            named, heading = field.key == listed.name_key, self.view.horizontalHeader()
            wanted = max(self.view.sizeHintForColumn(index), heading.sectionSizeHint(index)) + 12
            long = named and (field.key == "text" or listed.kind is NamedDie)
            widths.append(min(max(wanted, em(11 if named else 3)), em(44 if long else 18)))
        if widths != self._widths:
            self._widths = widths
            self._share()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share()

    def _share(self) -> None:
        """Share the spare width among the columns of sentences."""
        wordy = [
            index
            for index, field in enumerate(self.cells.fields)
            if isinstance(field.one, inspect.StrType) and field.key not in ("title", "name")
        ]
        spare = max(self.width() - sum(self._widths) - em(3), 0)
        for index, width in enumerate(self._widths):
            self.view.setColumnWidth(index, width + (spare // len(wordy) if index in wordy else 0))

    def _open(self, index: int) -> None:
        self.opened.emit((*self._route, index))

    def _say(self, refusal: str) -> None:
        self._refusal = refusal
        faults = (text for route, text in self._document.faults if route == self._route)
        text = refusal or "\n".join(faults)
        self.error.setText(text)
        self.error.setVisible(bool(text))

    def paste(self) -> None:
        picked = self.view.selectedIndexes()
        corner = min(((each.row(), each.column()) for each in picked), default=(0, 0))
        offer_paste(self, self._document, self._route, corner)

    def refresh(self) -> None:
        self.cells.refresh()
        self._measure()
        self._more.setEnabled(self.cells.rowCount() > 0)
        editing = self.view.state() is self.view.State.EditingState
        self._say(self._refusal if editing else "")  # a save leaves the refused text in its cell
