"""Adding pictures and sketches to a scene's text, and changing those that are in it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QImage,
    QTextCursor,
)

from desktop import dialogs
from desktop.pages.coiled import pictures
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.writing import rich_text
from desktop.pages.coiled.writing.insets import Insets
from desktop.pages.coiled.writing.picture_dialog import PictureDialog
from desktop.pages.coiled.writing.rich_edit import RichEdit
from desktop.pages.coiled.writing.sketch import SketchPad
from desktop.widgets import images
from operations.coiled.prose import Illustration, Size
from operations.core.record import Picture
from operations.core.rules import Refusal

_Move, _KEEP = QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor


class Illustrator:
    def __init__(self, editor: RichEdit, voyage: VoyageDocument, insets: Insets) -> None:
        self._editor, self._voyage, self._insets = editor, voyage, insets

    def browse(self) -> None:
        if path := dialogs.path_to_open(self._editor, "Add a picture", images.FILTER):
            self.add(partial(images.from_file, path))

    def add(self, read: Callable[[], QImage]) -> None:
        try:
            self._voyage.add_picture(picture := pictures.prepare(read()))
        except (images.PictureError, Refusal) as error:
            self._editor.said.emit(str(error))
        else:
            self._editor.put([Illustration(picture.key, "", Size.MEDIUM)])

    def sketch(self) -> None:
        self._editor.end_step()
        pad = SketchPad(self._editor, self._voyage, self._place_sketch)
        pad.finished.connect(self._editor.end_step)
        pad.open()

    def _place_sketch(self, picture: Picture, caption: str) -> None:
        """Put a sketch in the text as it now is, or with no data take it out. Raises Refusal."""
        if picture.data:
            self._voyage.add_picture(picture)
        placed = (
            self.picture_at(each.position())
            for each in rich_text.paragraphs(self._editor.document())
        )
        cursor = next((at for at, shown in filter(None, placed) if shown.key == picture.key), None)
        inset = Illustration(picture.key, caption, Size.MEDIUM)
        if cursor is not None and picture.data:
            self._insets.forget()
            rich_text.put_inset(cursor, inset)
        elif cursor is not None:
            cursor.movePosition(_Move.NextCharacter, _KEEP)
            cursor.removeSelectedText()
        elif picture.data:
            (cursor := self._editor.textCursor()).clearSelection()
            rich_text.insert(cursor, [inset])
            self._editor.setTextCursor(cursor)
        self._voyage.commit()

    def picture_at(self, position: int) -> tuple[QTextCursor, Illustration] | None:
        cursor = QTextCursor(block := self._editor.document().findBlock(position))
        cursor.movePosition(_Move.NextCharacter, _KEEP)
        inset = rich_text.inset_of(cursor.charFormat()) if rich_text.holds_inset(block) else None
        return (cursor, inset) if isinstance(inset, Illustration) else None

    def under(self, point: QPointF) -> tuple[QTextCursor, Illustration] | None:
        point = point + QPointF(0, self._editor.verticalScrollBar().value())
        hit = self._editor.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        return self.picture_at(hit) if hit >= 0 else None

    def arrange(self, cursor: QTextCursor, picture: Illustration) -> None:
        position = cursor.selectionStart()

        def change(to: Illustration | None) -> None:
            cursor.setPosition(position)
            cursor.setPosition(position + 1, _KEEP)
            rich_text.put_inset(cursor, to) if to else cursor.removeSelectedText()

        dialog = PictureDialog(self._editor, picture)
        dialog.changed.connect(change)
        dialog.finished.connect(self._editor.end_step)
        dialog.open()
