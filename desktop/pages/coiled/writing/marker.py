"""Marking words in a scene, to keep them as cast, a thread or a memory."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.writing import rich_text
from desktop.pages.coiled.writing.rich_edit import RichEdit
from desktop.widgets.parts import link, row
from operations.coiled import keepsakes, prose
from operations.coiled.book import Scene
from operations.coiled.keepsakes import Keep

KEEPING = {Keep.CAST: "Cast", Keep.THREAD: "Thread", Keep.MEMORY: "Memory"}


class Marker(QFrame):
    """A small bar that offers to keep what is selected. `scene` gives the one on show."""

    def __init__(
        self, editor: RichEdit, voyage: VoyageDocument, scene: Callable[[], Scene | None]
    ) -> None:
        super().__init__(editor.viewport())
        self._editor, self._voyage, self._scene = editor, voyage, scene
        links = [link(name, partial(self.mark, kind)) for kind, name in KEEPING.items()]
        for each in links:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(*links, gap=12, margin=5))
        self.setProperty("card", True)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.hide()
        editor.selectionChanged.connect(self._follow)

    def _follow(self) -> None:
        """Stand under a selection that is short enough to be kept."""
        cursor = self._editor.textCursor()
        fits = 1 < cursor.selectionEnd() - cursor.selectionStart() <= keepsakes.MAX_LENGTH
        self.setVisible(fits and self._editor.hasFocus())
        if fits:
            cursor.setPosition(cursor.selectionEnd())
            at = self._editor.cursorRect(cursor).bottomLeft()
            self.adjustSize()
            self.move(min(at.x(), self._editor.viewport().width() - self.width() - 4), at.y() + 6)

    def _to_mark(self, kind: Keep) -> str:
        """The selection; or else the name, or the sentence, that the cursor is in or has ended."""
        cursor = self._editor.textCursor()
        if cursor.hasSelection():
            return prose.plain(rich_text.blocks_of(self._editor.document(), cursor))
        pattern = r"[\w’'-]+" if kind is Keep.CAST else r"[^.!?。\s\ufffc][^.!?。]*[.!?。]*[\"”’]?"
        at = len(self._editor.before_cursor(cursor.positionInBlock()))
        found = [
            each[0] for each in re.finditer(pattern, cursor.block().text()) if each.start() <= at
        ]
        return found[-1] if found else ""

    def mark(self, kind: Keep) -> None:
        """Keep some words as one of the cast, an open thread or a memory."""
        self._editor.end_step()
        scene, book = self._scene(), self._voyage.book
        note = scene and keepsakes.marked(book, kind, self._to_mark(kind), scene)
        if not note:
            self._editor.said.emit("Select some words that are not kept yet.")
            return
        self._voyage.write(note)
        cursor = self._editor.textCursor()
        cursor.setPosition(cursor.selectionEnd())
        self._editor.setTextCursor(cursor)
        self._editor.said.emit(f"{KEEPING[kind]}: {note.text[:80]}")
