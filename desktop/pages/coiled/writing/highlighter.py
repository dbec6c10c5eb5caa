"""How the writing looks without being changed: headings, misspelt words and a search's matches."""

from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QTextEdit

from desktop.pages.coiled.writing.rich_text import style_of, units
from operations.coiled import search
from operations.coiled.prose import Style
from operations.coiled.spelling import Speller


class Highlighter(QSyntaxHighlighter):
    def __init__(self, editor: QTextEdit) -> None:
        super().__init__(editor.document())
        self._editor = editor
        self.speller: Speller | None = None
        self.sought = ""
        self._misspelt, self._found = QTextCharFormat(), QTextCharFormat()
        self._misspelt.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        self._misspelt.setUnderlineColor(QColor("#e0524a"))
        self._found.setBackground(QColor("#ffd95e"))
        self._found.setForeground(QColor("#1b2130"))

    def highlightBlock(self, text: str) -> None:
        block, base = self.currentBlock(), QTextCharFormat()
        if (style := style_of(block)) is Style.HEADING:
            base.setFontWeight(QFont.Weight.Bold)
        elif style is Style.QUESTION:
            base.setFontItalic(True)
            base.setForeground(self._editor.palette().placeholderText())
        self.setFormat(0, units(text), base)
        mistakes = self.speller.mistakes(text) if self.speller else ()
        typing = self._editor.textCursor().position() - block.position()
        for spans, shape in (
            (mistakes, self._misspelt),
            (search.matches(text, self.sought), self._found),
        ):
            for start, end in spans:
                start, end = units(text[:start]), units(text[:end])
                # A word that is still being typed is not yet wrong.
                if shape is self._found or end != typing or not self._editor.hasFocus():
                    merged = self.format(start)
                    merged.merge(shape)
                    self.setFormat(start, end - start, merged)
