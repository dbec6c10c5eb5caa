"""Text and pictures flowed down pages. A page is only a list of paintings until it is painted.

Lengths are in points. No picture is decoded before its page is painted, or kept afterwards.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from unicodedata import bidirectional

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QTextLayout, QTextOption

from desktop.export.paper import FINE, Painting, fine_text
from desktop.pages.coiled.style import serif
from operations.coiled.prose import Run

_LEAST_LINES = 2  # of a paragraph, on either side of a page break


@dataclass(frozen=True)
class Type:
    size: float
    colour: str
    serif: bool = True
    italic: bool = False
    bold: bool = False
    spacing: float = 0  # between letters
    leading: float = 1.42
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeading

    @property
    def line(self) -> float:
        return self.size * self.leading

    def inked(self, colour: str) -> "Type":
        return replace(self, colour=colour)

    def font(self) -> QFont:
        font = serif(QFont()) if self.serif else QFont()
        font.setPixelSize(round(self.size * FINE))
        font.setItalic(self.italic)
        font.setBold(self.bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        if self.spacing:
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, self.spacing * FINE)
        return font


def from_right(text: str) -> bool:
    """Whether text runs from the right: by its first letter, outside any isolated name."""
    ways = map(bidirectional, re.sub("\u2067.*?\u2069", "", text[:500]))
    return next((way for way in ways if way in ("L", "R", "AL")), "L") != "L"


def _units(text: str) -> bytes:
    """The text in UTF-16, which Qt counts in, two bytes at a time."""
    return text.encode("utf-16-le", "surrogatepass")


@dataclass(frozen=True)
class Text:
    runs: Sequence[Run]
    type: Type
    width: float
    from_right: bool

    @classmethod
    def of(cls, words: str | Sequence[Run], type: Type, width: float) -> "Text":
        runs = (Run(words),) if isinstance(words, str) else words
        return cls(runs, type, width, from_right("".join(run.text[:500] for run in runs)))

    def _layout(self) -> QTextLayout:
        text = "".join(run.text for run in self.runs).replace("\n", "\u2028")
        align = self.type.align
        if self.from_right and align == Qt.AlignmentFlag.AlignLeading:
            align = Qt.AlignmentFlag.AlignRight
        layout, option = QTextLayout(text, self.type.font()), QTextOption(align)
        ways = Qt.LayoutDirection
        option.setTextDirection(ways.RightToLeft if self.from_right else ways.LeftToRight)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        option.setTabStopDistance(2 * self.type.size * FINE)
        layout.setTextOption(option)
        formats, at = [], 0
        for run in self.runs:
            span = QTextLayout.FormatRange()
            span.start, span.length = at, len(_units(run.text)) // 2
            span.format.setFontItalic(run.italic != self.type.italic)
            span.format.setFontWeight(700 if run.bold or self.type.bold else 400)
            formats.append(span)
            at += len(_units(run.text)) // 2
        layout.setFormats(formats)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self.width * FINE)
            baseline = self.type.line * (line.lineNumber() + 0.5) + self.type.size * 0.33
            line.setPosition(QPointF(0, baseline * FINE - line.ascent()))
        layout.endLayout()
        return layout

    def lines(self) -> list["Text"]:
        """Its lines, each as a Text of its own."""
        layout, lines = self._layout(), []
        runs = [(run, _units(run.text)) for run in reversed(self.runs)]
        used = 0  # of the run that is being cut up
        for number in range(layout.lineCount()):
            wanted, pieces = 2 * layout.lineAt(number).textLength(), []
            while wanted and runs:
                run, units = runs[-1]
                piece = units[used : used + wanted]
                text = piece.decode("utf-16-le", "replace").removesuffix("\n")
                pieces.append(Run(text, run.bold, run.italic))
                wanted, used = wanted - len(piece), used + len(piece)
                if used == len(units):
                    runs.pop()
                    used = 0
            lines.append(replace(self, runs=pieces))
        return lines

    @property
    def height(self) -> float:
        return self._layout().lineCount() * self.type.line

    def shortened(self, most: int = 1) -> list["Text"]:
        """Its first lines, ending in an ellipsis if there were more."""
        lines = self.lines()
        if len(lines) > most:
            words = "".join(run.text for run in lines[most - 1].runs).rstrip()
            lines[most - 1] = replace(self, runs=(Run(words[:-2] + "…"),))
        return lines[:most]

    def at(self, x: float, y: float) -> Painting:
        def paint(painter: QPainter) -> None:
            with fine_text(painter, QPointF(x, y)):
                painter.setPen(QColor(self.type.colour))
                self._layout().draw(painter, QPointF())

        return paint


def fill(box: QRectF, colour: str) -> Painting:
    return lambda painter: painter.fillRect(box, QColor(colour))


def picture(box: QRectF, make: Callable[[], QImage | None]) -> Painting:
    def paint(painter: QPainter) -> None:
        if (image := make()) is None:
            return
        if isinstance(painter.device(), QImage):  # where drawing it much smaller would be jagged
            pixels = painter.transform().mapRect(box).size().toSize()
            image = image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
        painter.drawImage(box, image)

    return paint


class Typesetter:
    """Fills pages from the top. `y` is how far down the last one it has come."""

    def __init__(self, size: QSizeF, margin: float) -> None:
        self.size, self.left, self.width = size, margin, size.width() - 2 * margin
        self.top, self.bottom = margin, size.height() - margin * 1.15
        self.pages: list[list[Painting]] = []
        self.fills: list[float] = []  # how much of each finished page is used
        self.y = self.top
        self.bar: str | None = None  # the colour of a rule beside the text

    @property
    def fill(self) -> float:
        return (self.y - self.top) / (self.bottom - self.top)

    def new_page(self) -> None:
        self.fills += [self.fill] if self.pages else []
        self.pages.append([])
        self.y = self.top

    def mark(self, *marks: Painting) -> None:
        self.pages[-1] += marks

    def need(self, height: float) -> None:
        """Turn the page unless this much fits, or would not fit on any."""
        if self.y + height > self.bottom and self.y > self.top:
            self.new_page()

    def skip(self, height: float) -> None:
        if self.y > self.top:
            self.y += height

    def write(
        self, words: str | Sequence[Run], type: Type, indent: float = 0, bullet: str = ""
    ) -> None:
        text = Text.of(words, type, self.width - indent)
        start = self.left + self.width - indent if text.from_right else self.left
        for line in self._flow(text):
            if bullet:
                side = (
                    Qt.AlignmentFlag.AlignLeft if text.from_right else Qt.AlignmentFlag.AlignRight
                )
                mark = Text((Run(bullet),), replace(type, align=side), indent - 4, text.from_right)
                self.mark(mark.at(start + (4 if text.from_right else 0), self.y))
                bullet = ""
            if self.bar:
                x = start + indent - 1.5 if text.from_right else start
                self.mark(fill(QRectF(x, self.y, 1.5, type.line + 0.3), self.bar))
            self.mark(line.at(self.left + (0 if text.from_right else indent), self.y))

    def _flow(self, text: Text) -> Iterator[Text]:
        lines = text.lines()
        for number, line in enumerate(lines):
            left = len(lines) - number
            if number == 0:
                self.need(text.type.line * (left if left < 2 * _LEAST_LINES else _LEAST_LINES))
            else:
                self.need(text.type.line * (left if left == _LEAST_LINES else 1))
            yield line
            self.y += text.type.line

    def picture(self, size: QSizeF, make: Callable[[], QImage | None]) -> None:
        self.need(size.height())
        corner = QPointF(self.left + (self.width - size.width()) / 2, self.y)
        self.mark(picture(QRectF(corner, size), make))
        self.y += size.height()


def paint(painter: QPainter, page: Sequence[Painting]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for mark in page:
        mark(painter)
