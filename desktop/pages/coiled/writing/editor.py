"""Where the player writes one note, with its pictures."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, QMimeData, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QImage,
    QMouseEvent,
    QTextCursor,
    QTextDocument,
)

from desktop import dialogs
from desktop.pages.coiled import pictures
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.writing import rich_text
from desktop.pages.coiled.writing.figure_dialog import FigureDialog
from desktop.pages.coiled.writing.rich_edit import RichEdit
from desktop.pages.coiled.writing.sketch import SketchPad
from desktop.widgets import images
from operations.coiled import prose

KEEP_AFTER_MS = 400
_OURS = "application/x-aetherium-writing"  # on the clipboard, as Markdown
_MOST_FILES = 12  # in one drop


class NoteEditor(RichEdit):
    """Its draft goes to the document as it is typed."""

    troubled = Signal(str)  # what is wrong, or "" once nothing is

    def __init__(self, voyage: VoyageDocument, key: str, heading: str) -> None:
        super().__init__()
        self._voyage, self._record = voyage, voyage.record
        self.key, self.heading = key, heading
        self._figures = rich_text.Figures(self.document(), voyage.picture)
        note = voyage.draft(key)
        rich_text.set_style(self.document().begin(), prose.Style.PLAIN)
        rich_text.insert(self.textCursor(), prose.read(note) if note else [])
        self.document().clearUndoRedoStacks()
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._blocks = self.blocks()  # as last handed in
        self._timer = QTimer(self, singleShot=True, interval=KEEP_AFTER_MS)
        self._timer.timeout.connect(self._keep)
        self.textChanged.connect(self._typed)
        voyage.committing.connect(self.flush)

    def blocks(self) -> list[prose.Block]:
        return rich_text.blocks_of(self.document())

    @property
    def refusal(self) -> str:
        fault = self._voyage.unkept.get(self.key)
        return f"This is not being kept. {fault.message}" if fault else ""

    def flush(self) -> None:
        if self.hasFocus():
            QGuiApplication.inputMethod().commit()  # a word still being composed
        if self._timer.isActive():
            self._keep()

    def _typed(self) -> None:
        # Not restarted by each key, or steady typing would never be kept.
        if not self._timer.isActive():
            self._timer.start()

    def _keep(self) -> None:
        self._timer.stop()
        if (blocks := self.blocks()) != self._blocks and self._voyage.record is self._record:
            self._blocks = blocks
            self._voyage.write(prose.as_note(self.key, self.heading, blocks))
            self.troubled.emit(self.refusal)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.flush()

    # Pictures

    def browse(self) -> None:
        if path := dialogs.path_to_open(self, "Add a picture", images.FILTER):
            self._add(partial(images.from_file, path))

    def sketch(self) -> None:
        pad = SketchPad(self)
        pad.drawn.connect(lambda image, caption: self._add(lambda: image, caption))
        pad.open()

    def _add(self, read: Callable[[], QImage], caption: str = "") -> None:
        try:
            picture = pictures.prepare(read())
        except images.PictureError as error:
            self._keep()
            self.troubled.emit(str(error))
            return
        self._voyage.keep(picture)  # a full voyage refuses it, and the window says so
        if self._voyage.picture(picture.key):
            self.put([prose.Figure(picture.key, caption, prose.Size.MEDIUM)])

    def put(self, blocks: list[prose.Block]) -> None:
        """At the cursor."""
        self.step_off_figure()
        cursor = self.textCursor()
        rich_text.insert(cursor, blocks)
        self.setTextCursor(cursor)
        self._keep()

    def _figure_at(self, position: int) -> tuple[QTextCursor, prose.Figure] | None:
        cursor = QTextCursor(self.document().findBlock(position))
        cursor.movePosition(cursor.MoveOperation.NextCharacter, cursor.MoveMode.KeepAnchor)
        figure = rich_text.figure_of(cursor.charFormat())
        return (cursor, figure) if figure and rich_text.holds_figure(cursor.block()) else None

    def _under(self, point: QPointF) -> tuple[QTextCursor, prose.Figure] | None:
        hit = self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        return self._figure_at(hit) if hit >= 0 else None

    def _arrange(self, cursor: QTextCursor, figure: prose.Figure) -> None:
        dialog = FigureDialog(self, figure)
        dialog.changed.connect(partial(rich_text.put_figure, cursor))
        dialog.removed.connect(cursor.removeSelectedText)
        dialog.finished.connect(self.flush)
        dialog.open()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes, on_picture = Qt.CursorShape, bool(self._under(event.position()))
        self.viewport().setCursor(shapes.PointingHandCursor if on_picture else shapes.IBeamCursor)
        self.setToolTip("Click for its caption and size" * on_picture)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        clicked = (
            event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        )
        if clicked and (found := self._under(event.position())):
            self._arrange(*found)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addSeparator()
        if found := self._under(QPointF(event.pos())) or self._figure_at(
            self.textCursor().position()
        ):
            menu.addAction("Caption and Size…", partial(self._arrange, *found))
        menu.addAction("Add a Picture…", self.browse)
        menu.addAction("Draw a Sketch…", self.sketch)
        menu.popup(event.globalPos())

    # The clipboard

    def createMimeDataFromSelection(self) -> QMimeData:
        selected = QTextDocument()
        QTextCursor(selected).insertFragment(self.textCursor().selection())
        mime = super().createMimeDataFromSelection()
        mime.formats()  # Qt's own is filled in on first use, and would then forget ours
        mime.setData(_OURS, QByteArray(prose.markdown(rich_text.blocks_of(selected)).encode()))
        return mime

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasImage() or bool(pictures.dropped_files(source))

    def insertFromMimeData(self, source: QMimeData) -> None:
        if ours := prose.parse(bytes(source.data(_OURS).data()).decode(errors="replace")):
            self.put(ours)
        elif files := pictures.dropped_files(source):
            for path in files[:_MOST_FILES]:
                self._add(partial(images.from_file, path))
        elif pictures.is_a_picture(source):
            self._add(lambda: QImage(source.imageData()))
        else:
            self.step_off_figure()
            self.insertPlainText(source.text())
