"""The book's scenes in the preview: any can be left out, and the app's words in it rewritten."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from desktop.documents.editor import Editor
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.publishing.edition import OMIT, OUTSIDE, Edition, Excerpt
from desktop.widgets.parts import clear, column, em, fill, holding, label, link, row, scrolling
from operations.core.record import Note

_KEY = Qt.ItemDataRole.UserRole
_LETTERS_TO_A_LINE = 32


class _Sentence(QPlainTextEdit):
    """One of the app's sentences. The note that rewords it has the original as its heading."""

    finished = Signal()

    def __init__(self, voyage: VoyageDocument, key: str, original: str) -> None:
        own = voyage.draft(key)
        super().__init__(own.text if own.heading else original)
        self._voyage, self._key, self._original = voyage, key, original
        self.setAccessibleName(f"Rewrite: {original[:80]}")
        self.setPlaceholderText("Left out")
        self.setTabChangesFocus(True)
        lines = min(5, 1 + len(original) // _LETTERS_TO_A_LINE)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + em(1))
        self._editor = Editor(self, voyage, self._keep)
        self.textChanged.connect(self._editor.touch)

    def _keep(self) -> None:
        text, same = self.toPlainText(), self.toPlainText() == self._original
        note = Note(self._key, "") if same else Note(self._key, text, self._original)
        self._voyage.write(note, grows=True)

    def _finish(self) -> None:
        self._editor.commit()
        self.finished.emit()

    def restore(self) -> None:
        self._editor.commit()
        self._voyage.history.close()
        self.setPlainText(self._original)
        self._finish()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        else:
            super().keyPressEvent(event)


class SceneList(QWidget):
    edited = Signal()
    chosen = Signal(str)  # a scene's key

    def __init__(self, voyage: VoyageDocument) -> None:
        super().__init__()
        self._voyage = voyage
        self._parts: dict[str, Excerpt] = {}
        self.list, self._fields = QListWidget(), column(gap=4)
        self.list.setAccessibleName("The scenes that are in the book")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSpacing(3)
        self.list.currentItemChanged.connect(self._choose)
        self.list.itemChanged.connect(self._tick)
        how = label(
            "Untick a scene, or a chapter’s heading and chart, to leave it out. "
            "Type over our words to change them.",
            scale=0.92,
            muted=True,
        )
        fields = scrolling(holding(column(self._fields, None)))
        self.setLayout(column(how, self.list, fields, margin=8))

    def show_edition(self, edition: Edition) -> None:
        """The list stays as it is while the edition has the same scenes and sentences."""
        if edition.parts == self._parts:
            return
        book, current = self._voyage.book, self.list.currentItem()
        self._parts, was = edition.parts, current.data(_KEY) if current else OUTSIDE
        bold = self.list.font()
        bold.setBold(True)
        self.list.clear()
        for key, part in self._parts.items():
            words = [*filter(None, (part.name, part.hint))]
            item = QListWidgetItem(("\n" if part.inner else " · ").join(words))
            item.setData(_KEY, key)
            if not part.inner:
                item.setFont(bold)
            if key != OUTSIDE:
                item.setCheckState(
                    Qt.CheckState.Unchecked if book.note(OMIT + key) else Qt.CheckState.Checked
                )
            self.list.addItem(item)
        self.blockSignals(True)  # the preview stays at its page
        self.list.setCurrentRow(list(self._parts).index(was) if was in self._parts else 0)
        self.blockSignals(False)

    def _restore(self, fields: list[_Sentence]) -> None:
        for field in fields:
            field.restore()

    def _tick(self, item: QListWidgetItem) -> None:
        out = item.checkState() == Qt.CheckState.Unchecked
        self._voyage.commit()
        self._voyage.write(Note(OMIT + item.data(_KEY), "Left out" if out else ""))
        self.edited.emit()

    def _choose(self, item: QListWidgetItem | None) -> None:
        self._voyage.commit()
        clear(self._fields)
        if not item:
            return
        sentences = self._parts[item.data(_KEY)].sentences
        fields = [_Sentence(self._voyage, *each) for each in sentences.items()]
        for field in fields:
            field.finished.connect(self.edited)
        if fields:
            restore = link("Put our words back", partial(self._restore, fields))
            fill(self._fields, *fields, row(restore, None))
        self.chosen.emit(item.data(_KEY))
