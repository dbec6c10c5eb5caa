"""Where the player writes a scene: one text, with its pictures and rolls, under its heading."""

import re
from collections.abc import Callable, Sequence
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

from desktop import dialogs
from desktop.documents.editor import Editor
from desktop.pages.coiled import pictures
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.style import serif
from desktop.pages.coiled.writing import clipboard, rich_text
from desktop.pages.coiled.writing.fields import travels
from desktop.pages.coiled.writing.highlighter import Highlighter
from desktop.pages.coiled.writing.insets import Insets
from desktop.pages.coiled.writing.picture_dialog import PictureDialog
from desktop.pages.coiled.writing.rich_edit import RichEdit
from desktop.pages.coiled.writing.sketch import SketchPad
from desktop.settings import settings
from desktop.widgets import images
from desktop.widgets.parts import card, em, font, link, literal, row
from operations.coiled import keepsakes, prose
from operations.coiled.book import Scene
from operations.coiled.keepsakes import Keep
from operations.coiled.prose import Block, Illustration, Paragraph, RollLine, Run, Size, Style
from operations.coiled.spelling import Speller, own_words
from operations.core import limits
from operations.core.record import Note, Picture
from operations.core.rules import Refusal

_MOST_FILES = 12  # in one drop
_WIDEST = 38  # in lines of text
_Move, _KEEP = QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor
_KEEPING = {Keep.CAST: "Cast", Keep.THREAD: "Thread", Keep.MEMORY: "Memory"}
_OWN_WORDS = "option/words"


def _in_common(one: str, other: str) -> int:
    """How many letters two texts begin with alike."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


class SceneEditor(RichEdit):
    """What is typed goes to the document as it is typed. `heading` scrolls with the text."""

    said = Signal(str)  # something that the player should be told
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
        self._keeping = self._keeping_bar()
        self._insets = Insets(self.document(), voyage.picture, self._roll)
        self.highlighter = Highlighter(self)
        self._editor = Editor(self, voyage, self._keep)
        self.textChanged.connect(self._editor.touch)
        self.document().blockCountChanged.connect(lambda: self.viewport().update())
        self.selectionChanged.connect(self._offer_keeping)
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

    def put(self, blocks: Sequence[Block]) -> None:
        """Insert blocks at the cursor, as one step."""
        if not self.isReadOnly():
            with self.step():
                rich_text.insert(cursor := self.textCursor(), blocks)
                self.setTextCursor(cursor)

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

    def _keeping_bar(self) -> QFrame:
        links = [link(name, partial(self.mark, kind)) for kind, name in _KEEPING.items()]
        for each in links:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar = card(row(*links, gap=12), margin=5)
        bar.setParent(self.viewport())
        bar.setCursor(Qt.CursorShape.ArrowCursor)
        bar.hide()
        return bar

    def _offer_keeping(self) -> None:
        """Under a selection that is short enough to be kept."""
        cursor, bar = self.textCursor(), self._keeping
        fits = 1 < cursor.selectionEnd() - cursor.selectionStart() <= keepsakes.MAX_LENGTH
        bar.setVisible(fits and self.hasFocus())
        if fits:
            cursor.setPosition(cursor.selectionEnd())
            at = self.cursorRect(cursor).bottomLeft()
            bar.adjustSize()
            bar.move(min(at.x(), self.viewport().width() - bar.width() - 4), at.y() + 6)

    def _to_mark(self, kind: Keep) -> str:
        """The selection; or else the name, or the sentence, that the cursor is in or has ended."""
        cursor = self.textCursor()
        if cursor.hasSelection():
            return prose.plain(rich_text.blocks_of(self.document(), cursor))
        pattern = r"[\w’'-]+" if kind is Keep.CAST else r"[^.!?。\s\ufffc][^.!?。]*[.!?。]*[\"”’]?"
        at = len(self.before_cursor(cursor.positionInBlock()))
        found = [
            each[0] for each in re.finditer(pattern, cursor.block().text()) if each.start() <= at
        ]
        return found[-1] if found else ""

    def mark(self, kind: Keep) -> None:
        """Keep some words as one of the cast, an open thread or a memory."""
        self.end_step()
        note = self.scene and keepsakes.marked(
            self._voyage.book, kind, self._to_mark(kind), self.scene
        )
        if not note:
            self.said.emit("Select some words that are not kept yet.")
            return
        self._voyage.write(note)
        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionEnd())
        self.setTextCursor(cursor)
        self.said.emit(f"{_KEEPING[kind]}: {note.text[:80]}")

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
            for kind, name in _KEEPING.items():
                menu.addAction(f"Keep as {name}", partial(self.mark, kind))
            menu.addSeparator()
            if found := self._under(QPointF(event.pos())) or self._picture_at(
                self.textCursor().position()
            ):
                menu.addAction("Caption and Size…", partial(self._arrange, *found))
            menu.addAction("Add a Picture…", self.browse)
            menu.addAction("Draw a Sketch…", self.sketch)
            menu.popup(event.globalPos())

    # Pictures

    def browse(self) -> None:
        if path := dialogs.path_to_open(self, "Add a picture", images.FILTER):
            self._add(partial(images.from_file, path))

    def _add(self, read: Callable[[], QImage]) -> None:
        try:
            self._voyage.add_picture(picture := pictures.prepare(read()))
        except (images.PictureError, Refusal) as error:
            self.said.emit(str(error))
        else:
            self.put([Illustration(picture.key, "", Size.MEDIUM)])

    def sketch(self) -> None:
        self.end_step()
        pad = SketchPad(self, self._voyage, self._place_sketch)
        pad.finished.connect(self.end_step)
        pad.open()

    def _place_sketch(self, picture: Picture, caption: str) -> None:
        """Put a sketch in the text as it now is, or with no data take it out. Raises Refusal."""
        if picture.data:
            self._voyage.add_picture(picture)
        placed = (
            self._picture_at(each.position()) for each in rich_text.paragraphs(self.document())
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
            (cursor := self.textCursor()).clearSelection()
            rich_text.insert(cursor, [inset])
            self.setTextCursor(cursor)
        self._editor.commit()

    def _picture_at(self, position: int) -> tuple[QTextCursor, Illustration] | None:
        cursor = QTextCursor(block := self.document().findBlock(position))
        cursor.movePosition(_Move.NextCharacter, _KEEP)
        inset = rich_text.inset_of(cursor.charFormat()) if rich_text.holds_inset(block) else None
        return (cursor, inset) if isinstance(inset, Illustration) else None

    def _under(self, point: QPointF) -> tuple[QTextCursor, Illustration] | None:
        point = point + QPointF(0, self.verticalScrollBar().value())
        hit = self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        return self._picture_at(hit) if hit >= 0 else None

    def _arrange(self, cursor: QTextCursor, picture: Illustration) -> None:
        position = cursor.selectionStart()

        def change(to: Illustration | None) -> None:
            cursor.setPosition(position)
            cursor.setPosition(position + 1, _KEEP)
            rich_text.put_inset(cursor, to) if to else cursor.removeSelectedText()

        dialog = PictureDialog(self, picture)
        dialog.changed.connect(change)
        dialog.finished.connect(self.end_step)
        dialog.open()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        shapes, on_picture = Qt.CursorShape, bool(self._under(event.position()))
        self.viewport().setCursor(shapes.PointingHandCursor if on_picture else shapes.IBeamCursor)
        self.setToolTip("Click for its caption and size" if on_picture else "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        clicked = event.button() == Qt.MouseButton.LeftButton
        if (
            clicked
            and not self.textCursor().hasSelection()
            and (found := self._under(event.position()))
        ):
            self._arrange(*found)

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
                self._add(partial(images.from_file, path))
        elif pictures.is_a_picture(source):
            self._add(lambda: QImage(source.imageData()))
        else:
            self.put(rich_text.from_plain(source.text()))

    def _paste(self, passage: clipboard.Passage) -> None:
        """A roll can be moved within its own scene, but never copied."""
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
