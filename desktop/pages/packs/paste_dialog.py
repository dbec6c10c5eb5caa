"""The preview of a paste: the rows as they would be, before anything changes."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QDialog,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from desktop.pages.packs.controls import Picker
from desktop.pages.packs.document import PackDocument
from desktop.widgets.flow import Flow
from desktop.widgets.parts import alert, button, clear, column, em, font, holding, label, row
from desktop.widgets.screen import resize_within_screen
from desktop.widgets.shortened import shortened
from operations.core.text import counted
from operations.pack_editor import captions, paste_attacks, paste_text, pasting
from operations.pack_editor.cells import columns, number_of, text_of
from operations.pack_editor.paste_text import Doubt
from operations.storage.files import Route

_MOST_SAID = 3


class PasteDialog(QDialog):
    def __init__(
        self, parent: QWidget, document: PackDocument, route: Route, corner: tuple[int, int]
    ) -> None:
        super().__init__(parent)
        self._document, self._route, self._corner = document, route, corner
        listed = document.root.at(route)
        self.setWindowTitle(f"Paste into {captions.title(listed)}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setPlaceholderText(
            "Paste or type a list, one entry to a line, or rows from a spreadsheet."
        )
        self.text.setProperty("field", True)
        self.text.setAccessibleName("What was pasted")
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setFixedHeight(em(4.6))
        self._answers: dict[Doubt, bool] = {}
        self.doubts = {doubt: QCheckBox(doubt.value) for doubt in Doubt}
        for doubt, box in self.doubts.items():
            box.clicked.connect(lambda _=False, doubt=doubt: self._answer(doubt))
        asking = label("This could be read another way. Tick what is true of it:", bold=True)
        self._doubtful = holding(column(asking, *self.doubts.values(), gap=2))
        self._pickers = Flow()
        self.pickers: list[Picker] = []
        self.preview = QTableWidget()
        self.preview.setTabKeyNavigation(False)
        self.preview.setWordWrap(False)
        self.preview.setAccessibleName("Preview")
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.verticalHeader().setDefaultSectionSize(em(1.5))
        self.book = QCheckBox("These are from the rulebook: mark them Book")
        self.replace = QCheckBox("Replace the whole list")
        self._summary, self.objections = label(muted=True), alert()
        self.apply = button("Apply", self._apply, primary=True)
        self.apply.setDefault(True)
        ticks, foot = (
            row(self.book, self.replace, None, gap=16),
            row(self._summary, button("Cancel", self.reject), self.apply, grow=0),
        )
        above = self.text, self._doubtful, holding(self._pickers)
        parts = *above, self.preview, self.objections, ticks, foot
        self.setLayout(whole := column(*parts, margin=12, gap=8))
        whole.setStretch(len(above), 1)
        self.book.setVisible(bool({"mark", "book"} & set(listed.fields)))
        self.replace.setVisible(not {"id", "face"} & set(listed.fields))
        resize_within_screen(self, QSize(em(56), em(34)).boundedTo(parent.size() * 0.95))
        self.book.toggled.connect(self._preview)
        self.replace.toggled.connect(self._preview)
        self.text.setPlainText(QApplication.clipboard().text()[: paste_text.MAX_CHARACTERS + 1])
        self.text.textChanged.connect(self._read)
        self._read()
        (self.apply if self.apply.isEnabled() else self.text).setFocus()

    def _answer(self, doubt: Doubt) -> None:
        self._answers[doubt] = self.doubts[doubt].isChecked()
        self._read()

    def _read(self) -> None:
        listed = self._document.root.at(self._route)
        self._found = pasting.read(listed, self.text.toPlainText(), self._answers)
        self._doubtful.setVisible(bool(self._found.doubts))
        for doubt, box in self.doubts.items():
            box.setVisible(doubt in self._found.doubts)
            box.setChecked(self._found.doubts.get(doubt, False))
        self._keys = pasting.guess_columns(listed, self._found, self._corner[1])
        clear(self._pickers)
        self.pickers = []
        lines = self._found.heading, *(each.cells for each in self._found.rows)
        for index in range(len(self._keys)):
            sample = next((cells[index] for cells in lines if cells[index:] and cells[index]), "")
            picker = Picker(partial(self._choose, index))
            picker.setAccessibleName(f"What column {index + 1} is")
            words_before = label(f"“{shortened(' '.join(sample.split()), 6)}” is", wrap=False)
            self._pickers.addWidget(holding(row(words_before, picker, gap=4)))
            self.setTabOrder([*self.doubts.values(), *self.pickers][-1], picker)
            self.pickers.append(picker)
        self._preview()

    def _choose(self, index: int, key: str | None) -> None:
        self._keys = [
            key if n == index else None if k == key else k for n, k in enumerate(self._keys)
        ]
        self._preview()

    def _preview(self) -> None:
        self._change = self._document.draft_change()
        listed, ticked = self._change.pack.at(self._route), (self.book, self.replace)
        keys = [field.key for field in columns(listed)]
        if set(self._keys) & set(paste_attacks.COLUMNS):
            keys.insert(1, "attacks")
        offered = pasting.offered(listed) | {None: "(left out)"}
        for picker, key in zip(self.pickers, self._keys, strict=True):
            picker.present(offered, key)
        paste = pasting.Paste(
            self._found, self._keys, self._corner[0], *(t.isChecked() for t in ticked)
        )
        landed = paste.into(self._change, self._route)
        filled: dict[Route, list[str]] = {}
        for each in landed:
            if each.route:
                filled.setdefault(each.route, []).extend(each.filled)
        entries = [self._change.pack.at(route) for route in filled]
        self.preview.clear()
        self.preview.setColumnCount(len(keys))
        self.preview.setRowCount(len(entries))
        self.preview.setHorizontalHeaderLabels(list(map(captions.caption, keys)))
        self.preview.setVerticalHeaderLabels([number_of(entry) for entry in entries])
        for down, entry in enumerate(entries):
            for across, key in enumerate(keys):
                text = paste_attacks.summary(entry) if key == "attacks" else text_of(entry[key])
                item = QTableWidgetItem(text)
                item.setFont(font(bold=key in filled[entry.route]))
                self.preview.setItem(down, across, item)
        self.preview.resizeColumnsToContents()
        for across in range(len(keys)):
            self.preview.setColumnWidth(across, min(self.preview.columnWidth(across), em(22)))
        said = [objection for each in landed for objection in each.objections]
        if len(said) > _MOST_SAID:
            said[_MOST_SAID:] = [f"And {len(said) - _MOST_SAID} more."]
        said = [*self._found.notes, *said]
        self.objections.setText("\n".join(said))
        self.objections.setVisible(bool(said))
        heading = " ".join(self._found.heading)
        skipped = f" “{shortened(heading, 12)}” is taken as a heading." if heading else ""
        self._summary.setText(
            f"{counted(len(entries), 'row')} will be as shown. Bold is pasted.{skipped}"
        )
        self.apply.setEnabled(bool(entries))

    def _apply(self) -> None:
        self._document.apply(self._change)
        self.accept()


def offer_paste(
    parent: QWidget, document: PackDocument, route: Route, corner: tuple[int, int] = (0, 0)
) -> None:
    """Show the clipboard's rows, to be pasted from `corner`: a row and column of the grid."""
    dialog = PasteDialog(parent.window(), document, route, corner)
    document.changed.connect(dialog.close)  # its preview would be of another pack
    dialog.open()
