"""Paragraphs and pictures in a Qt text document, and out of it again."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPyTextObject,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextListFormat,
)
from PySide6.QtWidgets import QApplication

from desktop.pages.coiled.pictures import decoded
from desktop.pages.coiled.style import serif
from desktop.widgets.parts import em, font
from operations.coiled.prose import Block, Figure, Run, Size, Style, paragraph
from operations.core.record import Picture
from operations.core.text import whole_characters

FIGURE = QTextFormat.ObjectTypes.UserObject.value + 1
_KEY, _CAPTION, _SIZE = (QTextFormat.Property.UserProperty.value + n for n in (1, 2, 3))
_QUOTED = QTextFormat.Property.BlockQuoteLevel
_OBJECT, _LINE_BREAK = "\ufffc", "\u2028"
_LISTS = {
    Style.BULLET: QTextListFormat.Style.ListDisc,
    Style.NUMBER: QTextListFormat.Style.ListDecimal,
}
_TALLEST = 22  # in lines


def style_of(block: QTextBlock) -> Style:
    if listed := block.textList():
        return Style.BULLET if listed.format().style() == _LISTS[Style.BULLET] else Style.NUMBER
    return Style.QUOTE if block.blockFormat().intProperty(_QUOTED) else Style.PLAIN


def set_style(block: QTextBlock, style: Style) -> None:
    cursor, shape = QTextCursor(block), QTextBlockFormat()
    if listed := block.textList():
        listed.remove(block)
    shape.setBottomMargin(em(0.15 if style in _LISTS else 0.4))
    shape.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    if style is Style.QUOTE:
        shape.setProperty(_QUOTED, 1)
        shape.setLeftMargin(em(1))
        shape.setRightMargin(em(1))
    cursor.setBlockFormat(shape)
    if style in _LISTS and block.previous().isValid() and style_of(block.previous()) is style:
        block.previous().textList().add(block)
    elif style in _LISTS:
        cursor.createList(_LISTS[style])


def look(bold: bool, italic: bool) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    made.setFontItalic(italic)
    return made


def is_bold(shape: QTextCharFormat) -> bool:
    return shape.fontWeight() > QFont.Weight.Medium


def figure_of(shape: QTextFormat) -> Figure | None:
    if shape.objectType() != FIGURE:
        return None
    key, caption, size = map(shape.stringProperty, (_KEY, _CAPTION, _SIZE))
    return Figure(key, caption, Size(size))


def put_figure(cursor: QTextCursor, figure: Figure) -> None:
    shape = QTextCharFormat()
    shape.setObjectType(FIGURE)
    for name, value in ((_KEY, figure.key), (_CAPTION, figure.caption), (_SIZE, figure.size.value)):
        shape.setProperty(name, value)
    cursor.insertText(_OBJECT, shape)


def holds_figure(block: QTextBlock) -> bool:
    return block.length() == 2 and block.text() == _OBJECT


def new_paragraph(cursor: QTextCursor) -> None:
    cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
    set_style(cursor.block(), Style.PLAIN)


def insert(cursor: QTextCursor, blocks: Sequence[Block]) -> None:
    """A picture gets a paragraph to itself, and leaves the cursor in the next."""
    cursor.beginEditBlock()
    cursor.removeSelectedText()
    for index, block in enumerate(blocks):
        if not cursor.atBlockStart() and (index or isinstance(block, Figure)):
            new_paragraph(cursor)
        if isinstance(block, Figure):
            cursor.setBlockFormat(QTextBlockFormat())  # with no leading in proportion to it
            put_figure(cursor, block)
            new_paragraph(cursor)
            continue
        if index or cursor.block().length() == 1:
            set_style(cursor.block(), block.style)
        for run in block.runs:
            cursor.insertText(run.text.replace("\n", _LINE_BREAK), look(run.bold, run.italic))
    cursor.endEditBlock()


def blocks_of(document: QTextDocument) -> list[Block]:
    return [each for each in _blocks(document) if isinstance(each, Figure) or each.text.strip()]


def _blocks(document: QTextDocument) -> Iterator[Block]:
    block = document.begin()
    while block.isValid():
        runs, units = list[Run](), block.text().encode("utf-16-le", "surrogatepass")
        for span in block.textFormats():
            piece = units[2 * span.start : 2 * (span.start + span.length)]
            text = whole_characters(piece.decode("utf-16-le", "surrogatepass"))
            shape: QTextCharFormat = span.format
            if figure := figure_of(shape):
                yield paragraph(runs, style_of(block))
                yield from [figure] * text.count(_OBJECT)
                runs = []
            text = text.replace(_OBJECT, "").replace(_LINE_BREAK, "\n")
            runs.append(Run(text, is_bold(shape), shape.fontItalic()))
        yield paragraph(runs, style_of(block))
        block = block.next()


class Figures(QPyTextObject):
    """Draws each picture with its caption, at its share of the column."""

    def __init__(self, document: QTextDocument, find: Callable[[str], Picture | None]) -> None:
        super().__init__(document)
        self._find = find
        self._sizes: dict[str, QSizeF] = {}
        self._scaled: dict[str, QImage] = {}
        self._font = serif(font(1.0))
        self._font.setItalic(True)
        document.documentLayout().registerHandler(FIGURE, self)

    def _measure(self, document: QTextDocument, figure: Figure) -> tuple[float, QSizeF, str]:
        """The column's width, the picture's size in it, and the words under it."""
        if figure.key not in self._sizes:
            image = decoded(self._find(figure.key))
            self._sizes[figure.key] = QSizeF(0, 0) if image is None else QSizeF(image.size())
        column = max(40, document.textWidth() - 2 * document.documentMargin() - 4)
        size = self._sizes[figure.key]
        if size.isEmpty():
            return column, size, f"{figure.caption} (This picture is damaged.)".strip()
        room = QSizeF(min(column * figure.size.share, size.width()), em(_TALLEST))
        return column, size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio), figure.caption

    def intrinsicSize(self, document: QTextDocument, position: int, shape: QTextFormat) -> QSizeF:
        figure = figure_of(shape)
        assert figure
        column, size, caption = self._measure(document, figure)
        room = QRectF(0, 0, column, 0)
        under = QFontMetricsF(self._font).boundingRect(room, Qt.TextFlag.TextWordWrap, caption)
        return QSizeF(column, size.height() + 8 + (under.height() if caption else 0))

    def drawObject(
        self,
        painter: QPainter,
        box: QRectF | QRect,
        document: QTextDocument,
        position: int,
        shape: QTextFormat,
    ) -> None:
        figure = figure_of(shape)
        assert figure
        _, size, caption = self._measure(document, figure)
        place = QRectF(
            box.center().x() - size.width() / 2, box.top() + 4, size.width(), size.height()
        )
        pixels = (size * painter.device().devicePixelRatioF()).toSize()
        stale = self._scaled.get(figure.key, QImage()).size() != pixels
        if stale and (image := decoded(self._find(figure.key))) is not None:
            self._scaled[figure.key] = image.scaled(
                pixels, mode=Qt.TransformationMode.SmoothTransformation
            )
        painter.save()
        painter.drawImage(place, self._scaled.get(figure.key, QImage()))
        painter.setFont(self._font)
        painter.setPen(QApplication.palette().placeholderText().color())
        under = QRectF(box).adjusted(0, size.height() + 8, 0, 0)
        painter.drawText(under, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, caption)
        painter.restore()
