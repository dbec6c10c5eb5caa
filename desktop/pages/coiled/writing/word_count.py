"""How many words the scene has, and on pointing, the whole log."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QLabel

from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.writing.logbook import LogBook
from desktop.widgets.parts import font
from operations.coiled.prose import word_count


def _words(count: int) -> str:
    return f"{count:,} {'word' if count == 1 else 'words'}"


class WordCount(QLabel):
    def __init__(self, voyage: VoyageDocument, logbook: LogBook) -> None:
        super().__init__()
        self._voyage, self._editor = voyage, logbook.editor
        self.setFont(font(0.85))
        self.setProperty("muted", True)
        logbook.turned.connect(self._count)
        logbook.editor.kept.connect(self._count)

    def _count(self) -> None:
        count = word_count(self._editor.blocks)
        self.setText(_words(count) if count else "")

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            book = self._voyage.book
            whole = sum(word_count(book.text(scene)) for scene in book.scenes)
            self.setToolTip(f"{_words(whole)} in the whole log")
        return super().event(event)
