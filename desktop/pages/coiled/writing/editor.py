"""Where the player writes a scene: one text, with its pictures and rolls, under its heading."""

from functools import partial

from PySide6.QtCore import QEvent, QLocale, QMimeData, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from desktop.documents.editor import Editor
from desktop.pages.coiled import pictures
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.style import serif
from desktop.pages.coiled.writing import clipboard, rich_text
from desktop.pages.coiled.writing.fields import travels
from desktop.pages.coiled.writing.highlighter import Highlighter
from desktop.pages.coiled.writing.illustrator import Illustrator
from desktop.pages.coiled.writing.insets import Insets
from desktop.pages.coiled.writing.marker import KEEPING, Marker
from desktop.pages.coiled.writing.rich_edit import RichEdit
from desktop.settings import settings
from desktop.widgets import images
from desktop.widgets.parts import em, font, literal
from operations.coiled import keepsakes
from operations.coiled.book import Scene
from operations.coiled.prose import Block, Paragraph, RollLine, Run, Style
from operations.coiled.spelling import Speller, own_words
from operations.core import limits
from operations.core.record import Note
from operations.core.rules import Refusal

_MOST_FILES = 12  # in one drop
_WIDEST = 38  # in lines of text
_Move, _KEEP = QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor
_OWN_WORDS = "option/words"


def _in_common(one: str, other: str) -> int:
    """How many letters two texts begin with alike."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


class SceneEditor(RichEdit):
    """What is typed goes to the document as it is typed. `heading` scrolls with the text."""

    kept = Signal()

    def __init__(self, voyage: VoyageDocument, heading: QWidget) -> None:
        super().__init__()
        self._voyage, self._heading = voyage, heading
        self.scene: Scene | None = None
        self.blocks: list[Block] = []  # as the document last had them
        self._names: list[str] = []
        self.setProperty("paper", True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("The scene")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or it rewraps
        self.setMinimumHeight(em(5.5))
        heading.setParent(self.viewport())
        heading.setCursor(Qt.CursorShape.ArrowCursor)
        self.marker = Marker(self, voyage, lambda: self.scene)
        self._insets = Insets(self.document(), voyage.picture, self._roll)
        self.illustrator = Illustrator(self, voyage, self._insets)
        self.highlighter = Highlighter(self)
        self._editor = Editor(self, voyage, self._keep)
        self.textChanged.connect(self._editor.touch)
        self.document().blockCountChanged.connect(lambda: self.viewport().update())
        self.verticalScrollBar().valueChanged.connect(self._place_heading)
        self.step_ended.connect(self._close_step)
        self.resize_text()

    # Between the screen and the document

    def show_scene(self, scene: Scene | None) -> None:
        """Show a scene as the document has it. In the same one, the cursor goes to what changed."""
        same = bool(scene and self.scene and scene.key == self.scene.key)
        self.scene, blocks = scene, rich_text.written(self._voyage.text_of(scene) if scene else [])
        if not same or blocks != self.blocks:
            self._fill(blocks, same)
        self.viewport().update()

    def _fill(self, blocks: list[Block], same: bool) -> None:
        old, scrolled = self.toPlainText(), self.verticalScrollBar().value()
        cursor, position = QTextCursor(self.document()), self.textCursor().position()
        self._insets.forget()
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        rich_text.set_style(cursor.block(), Style.PLAIN)
        cursor.setBlockCharFormat(rich_text.look(False, False))
        rich_text.insert(cursor, blocks)
        cursor.endEditBlock()
        self.blocks, new = blocks, self.toPlainText()
        if same and new != old:
            start = _in_common(old, new)
            alike = _in_common(old[start:][::-1], new[start:][::-1])
            position = rich_text.units(new[: len(new) - alike])
        if same:
            cursor.setPosition(min(position, cursor.position()))
        self.verticalScrollBar().setValue(scrolled if same else 0)
        self.setTextCursor(cursor)

    def _keep(self) -> None:
        blocks = rich_text.written(rich_text.blocks_of(self.document()))
        if self.scene and blocks != self.blocks:
            self.blocks = blocks
            self._voyage.write_scene(self.scene, blocks, grows=True)
            self.kept.emit()

    def _close_step(self) -> None:
        self._editor.commit()
        self._voyage.history.close()

    def put_heading(self, text: str) -> None:
        """Begin a new part after the paragraph that the cursor is in."""
        self.moveCursor(_Move.EndOfBlock)
        gap = [] if self.textCursor().atBlockStart() else [Paragraph(())]
        self.put([*gap, Paragraph((Run(text),), Style.HEADING), Paragraph(())])

    def _roll(self, number: int) -> str:
        rolls = self.scene.rolls[number - 1 : number] if self.scene else []
        return "".join(fact.roll_line(self._voyage.book.names) for fact in rolls)

    # The page

    def resize_text(self) -> None:
        """Follow the setting for the size of the text."""
        scale = min(max(settings().text_scale, 0.5), 3)
        self.document().setProperty("scale", scale)
        self.setFont(serif(font(1.36 * scale)))
        self._editor.commit()
        self._fill(self.blocks, same=True)
        self.lay_out()

    def lay_out(self) -> None:
        """Centre the column, and leave room above the text for the heading."""
        width, frame = self.viewport().width(), self.document().rootFrame()
        side = max(em(1), (width - em(_WIDEST * self.document().property("scale"))) // 2)
        column = width - 2 * side
        self._heading.setGeometry(side, 0, column, self._heading.heightForWidth(column))
        self._place_heading()
        shape = frame.frameFormat()
        shape.setTopMargin(self._heading.height() + em(0.5))
        shape.setBottomMargin(em(1.5))
        shape.setLeftMargin(side)
        shape.setRightMargin(side)
        if shape != frame.frameFormat():
            frame.setFrameFormat(shape)

    def _place_heading(self) -> None:
        self._heading.move(self._heading.x(), -self.verticalScrollBar().value())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.lay_out()
        if self.hasFocus():
            self.ensureCursorVisible()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        last = self.document().lastBlock()
        unwritten = all(isinstance(block, RollLine) for block in self.blocks) and not last.text()
        inviting = unwritten and not self.isReadOnly() and not last.layout().preeditAreaText()
        hint = self._completion() or ("Write the scene" if inviting else "")
        if not hint or self.textCursor().hasSelection():
            return
        painter, line = QPainter(self.viewport()), QRectF(self.cursorRect())
        painter.setFont(self.document().defaultFont())
        line.setWidth(painter.fontMetrics().horizontalAdvance(hint) + 4)
        if not self.textCursor().atBlockEnd():  # it would be written over the words that follow
            line.translate(0, line.height())
            painter.fillRect(line, self.palette().alternateBase())
        painter.setPen(self.palette().placeholderText().color())
        painter.drawText(line.translated(1, 0), Qt.AlignmentFlag.AlignVCenter, hint)

    # Names and spelling

    def learn_words(self) -> None:
        """Take in the voyage's names, and the setting for spelling."""
        book, highlighter = self._voyage.book, self.highlighter
        self._names = keepsakes.known_names(book)
        highlighter.speller = Speller(QLocale().name()[:2]) if settings().spelling else None
        if highlighter.speller:
            highlighter.speller.know(
                [*self._names, book.said(_OWN_WORDS), *own_words(book.start.pack)]
            )
        highlighter.rehighlight()

    def _completion(self) -> str:
        """The rest of the name that is being typed, which Tab takes."""
        following = self.document().characterAt(self.textCursor().position())
        if self._doing != "typing" or following.isalnum() or not self.hasFocus():
            return ""
        return keepsakes.completion(self._names, self.before_cursor(40))

    def event(self, event: QEvent) -> bool:
        tab = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab
        if tab and event.type() == QEvent.Type.KeyPress and (rest := self._completion()):
            self.insertPlainText(rest)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        hinted = self._completion()
        if not travels(event, self._voyage):
            super().keyPressEvent(event)
        if hinted or self._completion():
            self.viewport().update()

    def _spelling_menu(self, menu: QMenu, at: QPoint) -> None:
        cursor, speller = self.cursorForPosition(at), self.highlighter.speller
        block, here = cursor.block(), cursor.positionInBlock()
        for start, end in speller.mistakes(text := block.text()) if speller else ():
            first, last = rich_text.units(text[:start]), rich_text.units(text[:end])
            if speller and first <= here <= last:
                cursor.setPosition(block.position() + first)
                cursor.setPosition(block.position() + last, _KEEP)
                for better in speller.suggestions(word := text[start:end]):
                    menu.addAction(literal(better), partial(self._respell, cursor, better))
                known = Note(_OWN_WORDS, f"{self._voyage.book.said(_OWN_WORDS)} {word}")
                menu.addAction("Add to This Voyage’s Words", partial(self._voyage.write, known))
                menu.addSeparator()

    def _respell(self, cursor: QTextCursor, word: str) -> None:
        with self.step():
            cursor.insertText(word)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.end_step()
        menu, selected = QMenu(self), self.textCursor().hasSelection()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if not self.isReadOnly():
            self._spelling_menu(menu, event.pos())
            menu.addAction("Cut", self.cut).setEnabled(selected)
            menu.addAction("Copy", self.copy).setEnabled(selected)
            menu.addAction("Paste", self.paste)
            menu.addSeparator()
            for kind, name in KEEPING.items():
                menu.addAction(f"Keep as {name}", partial(self.marker.mark, kind))
            menu.addSeparator()
            if found := self.illustrator.under(QPointF(event.pos())) or self.illustrator.picture_at(
                self.textCursor().position()
            ):
                menu.addAction("Caption and Size…", partial(self.illustrator.arrange, *found))
            menu.addAction("Add a Picture…", self.illustrator.browse)
            menu.addAction("Draw a Sketch…", self.illustrator.sketch)
            menu.popup(event.globalPos())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes, on_picture = Qt.CursorShape, bool(self.illustrator.under(event.position()))
        self.viewport().setCursor(shapes.PointingHandCursor if on_picture else shapes.IBeamCursor)
        self.setToolTip("Click for its caption and size" if on_picture else "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        clicked = event.button() == Qt.MouseButton.LeftButton
        if (
            clicked
            and not self.textCursor().hasSelection()
            and (found := self.illustrator.under(event.position()))
        ):
            self.illustrator.arrange(*found)

    # The clipboard

    @property
    def _origin(self) -> str:
        return f"{self._voyage.book.record.seed} {self.scene.key if self.scene else ''}"

    def createMimeDataFromSelection(self) -> QMimeData:
        blocks = rich_text.blocks_of(self.document(), self.textCursor())
        return clipboard.copied(self._origin, blocks, self._voyage.picture)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasImage() or bool(pictures.dropped_files(source))

    def insertFromMimeData(self, source: QMimeData) -> None:
        if len(source.text().encode(errors="replace")) > limits.MAX_ENTRY:
            most = limits.MAX_ENTRY // limits.MEGABYTE
            self.said.emit(f"That is too much to paste: a scene holds {most} MB.")
        elif passage := clipboard.passage_in(source):
            self._paste(passage)
        elif files := pictures.dropped_files(source):
            for path in files[:_MOST_FILES]:
                self.illustrator.add(partial(images.from_file, path))
        elif pictures.is_a_picture(source):
            self.illustrator.add(lambda: QImage(source.imageData()))
        else:
            self.put(rich_text.from_plain(source.text()))

    def _paste(self, passage: clipboard.Passage) -> None:
        """Paste a passage. A roll can be moved within its own scene, but never copied."""
        try:
            for picture in passage.pictures:
                self._voyage.add_picture(picture)
        except Refusal as refusal:
            self.said.emit(str(refusal))
            return
        document, home = self.document(), passage.origin == self._origin
        staying = {*rich_text.blocks_of(document)} - {
            *rich_text.blocks_of(document, self.textCursor())
        }
        self.put(
            [
                b
                for b in passage.blocks
                if not isinstance(b, RollLine) or (home and b not in staying)
            ]
        )
