"""A scene's paragraphs, pictures and rolls in a Qt text document, and out of it again."""

import re
from collections.abc import Iterator, Sequence

import msgspec
from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from desktop.widgets.parts import em
from operations.coiled.prose import Block, Illustration, Paragraph, RollLine, Run, Style, paragraph
from operations.core.text import whole_characters

INSET = QTextFormat.ObjectTypes.UserObject.value + 1
_CONTENT, _STYLE = (QTextFormat.Property.UserProperty.value + n for n in (1, 2))
_OBJECT, _LINE_BREAK = "\ufffc", "\u2028"
_UNWRITABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffc\ufffe\uffff]")
_LIST_INDENT = 2.4  # lines of text: room for "100."

# What is set into the text, in a paragraph of its own.
Inset = Illustration | RollLine


def units(text: str) -> int:
    """A text's length as Qt counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def paragraphs(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def holds_inset(block: QTextBlock) -> bool:
    return block.length() == 2 and block.text() == _OBJECT


def style_of(block: QTextBlock) -> Style:
    return Style(block.blockFormat().intProperty(_STYLE) or Style.PLAIN.value)


def _shape(style: Style | None, scale: float) -> QTextBlockFormat:
    """The format of a paragraph, or with no style, of an inset."""
    shape, listed = QTextBlockFormat(), style in (Style.BULLET, Style.NUMBER)
    titling = style in (Style.HEADING, Style.QUESTION)
    shape.setProperty(_STYLE, (style or Style.PLAIN).value)
    shape.setTopMargin(em(0.7) if titling else 0)
    shape.setBottomMargin(em(0.15 if listed or titling else 0.4))
    if style:
        shape.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    # On both sides, since a paragraph may run from either.
    indent = em(_LIST_INDENT * scale if listed else 1 if style is Style.QUOTE else 0)
    shape.setLeftMargin(indent)
    shape.setRightMargin(indent)
    return shape


def set_style(block: QTextBlock, style: Style | None) -> None:
    scale = block.document().property("scale") or 1
    QTextCursor(block).setBlockFormat(_shape(style, scale))


def look(bold: bool, italic: bool) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    made.setFontItalic(italic)
    return made


def is_bold(shape: QTextCharFormat) -> bool:
    return shape.fontWeight() > QFont.Weight.Medium


def inset_of(shape: QTextFormat) -> Inset | None:
    if shape.objectType() != INSET:
        return None
    inset: Inset = msgspec.json.decode(shape.stringProperty(_CONTENT), type=Inset)
    return inset


def put_inset(cursor: QTextCursor, inset: Inset) -> None:
    shape = QTextCharFormat()
    shape.setObjectType(INSET)
    shape.setProperty(_CONTENT, msgspec.json.encode(inset).decode())
    cursor.insertText(_OBJECT, shape)


def new_paragraph(cursor: QTextCursor, style: Style | None = Style.PLAIN) -> None:
    cursor.insertBlock(QTextBlockFormat(), QTextCharFormat())
    set_style(cursor.block(), style)


def from_plain(text: str) -> list[Block]:
    """Text from another program: a paragraph for each of its lines, blank ones too."""
    lines = re.split("\r\n|[\n\r\v\f\x85\u2029]", whole_characters(text))
    return [paragraph([Run(_UNWRITABLE.sub("", line))]) for line in lines]


def insert(cursor: QTextCursor, blocks: Sequence[Block]) -> None:
    """Put blocks in place of the selection. The first and last join the text on either side."""
    cursor.beginEditBlock()
    cursor.removeSelectedText()
    if blocks and holds_inset(cursor.block()) and not cursor.atBlockStart():
        new_paragraph(cursor)
    around, rest, after_inset = style_of(cursor.block()), not cursor.atBlockEnd(), False
    for index, block in enumerate(blocks):
        last = index == len(blocks) - 1
        if not isinstance(block, Paragraph):
            if not cursor.atBlockStart() or (index and not after_inset):
                new_paragraph(cursor)
            set_style(cursor.block(), None)
            put_inset(cursor, block)
            new_paragraph(cursor, around if last and rest else Style.PLAIN)
        else:
            if index and not after_inset:
                new_paragraph(cursor)
            if last and (rest or not (index or block.style is not Style.PLAIN)):
                set_style(cursor.block(), around)
            elif cursor.atBlockStart():
                set_style(cursor.block(), block.style)
            for run in block.runs:
                cursor.insertText(run.text.replace("\n", _LINE_BREAK), look(run.bold, run.italic))
        after_inset = not isinstance(block, Paragraph)
    cursor.endEditBlock()


def part_insets(cursor: QTextCursor) -> None:
    """If an edit has put an inset in the cursor's paragraph, give it one of its own again."""
    block = cursor.block()
    text, start, here = block.text(), block.position(), cursor.position()
    places = [start + units(text[: found.start()]) for found in re.finditer(_OBJECT, text)]
    if not places or (text == _OBJECT and block.next().isValid()):
        return
    knife = QTextCursor(block)
    knife.beginEditBlock()
    for at in reversed(places):
        knife.setPosition(at + 1)
        if not knife.atBlockEnd() or knife.atEnd():
            new_paragraph(knife)
            here += 1 if here > at + 1 else 0
        knife.setPosition(at)
        if not knife.atBlockStart():
            new_paragraph(knife)
            here += 1 if here > at else 0
        set_style(knife.block(), None)
    knife.endEditBlock()
    cursor.setPosition(here)


def blocks_of(document: QTextDocument, selection: QTextCursor | None = None) -> list[Block]:
    """All of the document, or what is selected, to the letter."""
    start, end = 0, document.characterCount()
    if selection is not None:
        start, end = selection.selectionStart(), selection.selectionEnd()
    blocks: list[Block] = []
    block = document.findBlock(start)
    while block.isValid() and (at := block.position()) <= end:
        blocks += _read(block, max(0, start - at), end - at)
        block = block.next()
    return blocks


def written(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, less the empty line that Qt adds to an empty text or after a final inset."""
    *rest, last = blocks or [Paragraph(())]
    implied = last == Paragraph(()) and not (rest and isinstance(rest[-1], Paragraph))
    return rest if implied else [*rest, last]


def _read(block: QTextBlock, start: int, end: int) -> Sequence[Block]:
    runs, insets = list[Run](), list[Inset]()
    letters = block.text().encode("utf-16-le", "surrogatepass")
    for span in block.textFormats():
        piece = letters[2 * max(start, span.start) : 2 * min(end, span.start + span.length)]
        text = whole_characters(piece.decode("utf-16-le", "surrogatepass"))
        shape: QTextCharFormat = span.format
        if _OBJECT in text and (inset := inset_of(shape)):
            insets += [inset] * text.count(_OBJECT)
        text = text.replace(_OBJECT, "").replace(_LINE_BREAK, "\n")
        runs.append(Run(text, is_bold(shape), shape.fontItalic()))
    words = paragraph(runs, style_of(block))
    return [words, *insets] if words.runs or not insets else insets
