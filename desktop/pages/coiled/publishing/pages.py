"""An edition set in pages: for a PDF, for its preview, or as one long picture to post."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, inf

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from desktop.export.paper import Painting, pdf, upright
from desktop.pages.coiled import pictures
from desktop.pages.coiled.publishing import artwork
from desktop.pages.coiled.publishing.edition import (
    CONTENTS,
    CREDIT,
    CREW,
    MAP,
    Answer,
    Chapter,
    Edition,
    Item,
)
from desktop.pages.coiled.publishing.typesetter import (
    Text,
    Type,
    Typesetter,
    fill,
    paint,
    picture,
)
from desktop.pages.coiled.style import ink
from desktop.widgets.die import draw_die, face_text
from operations.coiled import prose
from operations.coiled.passages import Aside, Card, Tone
from operations.coiled.scanner import Readout
from operations.coiled.sheets import Sheet
from operations.coiled.wording import capital
from operations.core.workers import Progress

_ZOOMS = {"a4": 1.17, "letter": 1.17, "a5": 1.0}  # how much larger than A5's the type is
_POSTER = QSizeF(432, inf)
_POSTER_PIXELS = (1080, 16_000)  # its width, and the greatest height that chat programs take

_BLACK, _GREY, _RULE, _GOLD = "#1b2130", "#596378", "#d5d9e2", "#ffc55c"
_CENTRE, _END = Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
_WRITING = Type(10.8, _BLACK)
_QUESTION = Type(8.8, "#6b6455", italic=True, leading=1.35)
_FACT = Type(8.2, "#3d465a", serif=False, leading=1.45)
_FIGURES = Type(7.2, _GREY, serif=False)
_KICKER = Type(6.6, _GREY, serif=False, bold=True, spacing=1, leading=1.7)
_TITLE = Type(25, _BLACK, leading=1.2)
_HEADING = Type(15, _BLACK, leading=1.3)
_INDENT = 10
_LEAST_SHRUNK = 0.6  # of its size: a picture that would fit only when smaller waits for a new page


@dataclass(frozen=True)
class Proof:
    """`size` is in the pages' own points."""

    title: str
    paper: str
    size: QSizeF
    pages: list[list[Painting]]

    def image(self, number: int, width: int) -> QImage:
        scale = width / self.size.width()
        image = QImage(width, ceil(self.size.height() * scale), QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            paint(painter, self.pages[number])
        return image

    def pdf(self, progress: Progress) -> bytes:
        pages = [partial(paint, page=page) for page in self.pages]
        return pdf(self.title, self.paper, pages, progress, zoom=_ZOOMS[self.paper])


def proof(edition: Edition, paper: str, progress: Progress) -> Proof:
    size = upright(paper) / _ZOOMS[paper]
    book = _Setter(edition, size)
    listed: list[tuple[str, str, int]] = []
    for number, chapter in enumerate(edition.chapters):
        book.tick = partial(progress, number, len(edition.chapters))
        listed.append((chapter.kicker, capital(chapter.title), book.chapter(chapter)))
    if len(edition.stops) > 1:
        listed.append(("", MAP, book.map()))
    if edition.sheets:
        listed.append(("", CREW, book.crew()))
    # The contents must be set once to learn how many pages come before the first chapter.
    before = len(_Setter(edition, size).front(listed, 0))
    pages = _Setter(edition, size).front(listed, before) + book.pages
    for number, page in enumerate(pages[1:], 2):
        page += book.foot(number)
    return Proof(edition.title, paper, size, pages)


def poster(edition: Edition, progress: Progress) -> QImage:
    """Its chapters as one picture."""
    sheet = _Setter(edition, _POSTER, margin=30)
    sheet.tick = partial(progress, 0, 0)
    for chapter in edition.chapters:
        sheet.chapter(chapter)
    sheet.skip(22)
    sheet.write(f"{edition.title} · {CREDIT}", replace(_FIGURES, align=_CENTRE))
    size = QSizeF(_POSTER.width(), sheet.y + 24)
    width = min(_POSTER_PIXELS[0], _POSTER_PIXELS[1] * size.width() / size.height())
    return Proof(edition.title, "", size, sheet.pages or [[]]).image(0, max(1, int(width)))


class _Setter(Typesetter):
    def __init__(self, edition: Edition, size: QSizeF, margin: float = 0) -> None:
        super().__init__(size, margin or size.width() * 0.115)
        self.edition = edition
        self.tick: Callable[[], object] = lambda: None  # reports progress

    def front(self, listed: list[tuple[str, str, int]], before: int) -> list[list[Painting]]:
        self._cover()
        self.new_page()
        self._title("", CONTENTS)
        for kicker, title, page in listed:
            self.need(24)
            name = Text.of(title, replace(_HEADING, size=12), self.width - 104).shortened()[0]
            number = Text.of(str(before + page + 1), replace(_WRITING, align=_END), 30)
            self.mark(
                Text.of(kicker.upper(), _KICKER, 70).at(self.left, self.y + 4),
                replace(name, from_right=False).at(self.left + 70, self.y),
                number.at(self.left + self.width - 30, self.y),
                fill(QRectF(self.left, self.y + 19.5, self.width, 0.4), _RULE),
            )
            self.y += 24
        return self.pages

    def _cover(self) -> None:
        self.new_page()
        art = partial(artwork.cover, self.edition.stars, self.size * 1.5, 0.63)
        self.mark(picture(QRectF(QPointF(), self.size), art))
        self.y = self.size.height() * 0.09
        for words, type, most, gap in (
            (CREDIT.upper(), replace(_KICKER, size=7.5, spacing=2.2, colour=_GOLD), 1, 12),
            (self.edition.title, Type(34, "white", leading=1.15), 2, 10),
            (self.edition.byline, Type(12, "#c9d3e8", italic=True), 3, 0),
        ):
            text = Text.of(words, replace(type, align=_CENTRE), self.width)
            if len(text.lines()) > most:
                text, most = replace(text, type=replace(text.type, size=type.size * 0.66)), most + 1
            for line in text.shortened(most):
                self.mark(line.at(self.left, self.y))
                self.y += line.type.line
            self.y += gap

    def foot(self, number: int) -> list[Painting]:
        y = self.size.height() - self.left * 0.72
        title = Text.of(self.edition.title, _QUESTION, self.width - 40).shortened()[0]
        folio = Text.of(str(number), replace(_QUESTION, italic=False, align=_END), self.width)
        return [replace(title, from_right=False).at(self.left, y), folio.at(self.left, y)]

    def _title(self, kicker: str, title: str) -> None:
        if kicker:
            self.write(kicker.upper(), replace(_KICKER, size=7.5, colour=ink(Tone.SYSTEM)))
        self.write(capital(title), _TITLE)
        self.mark(fill(QRectF(self.left, self.y + 6, 34, 1.6), "#e0a63a"))
        self.y += 18

    def chapter(self, chapter: Chapter) -> int:
        """Each of these gives the index of the page on which it began."""
        self.new_page()
        began = len(self.pages) - 1
        if chapter.chart:
            size = artwork.CHART * (self.size.width() / artwork.CHART.width())
            chart = partial(artwork.chart, self.edition.start, chapter.chart)
            self.mark(picture(QRectF(QPointF(), size), chart))
            self.y = size.height() + 24
        self._title(chapter.kicker, chapter.title)
        for item in chapter.items:
            self.tick()
            self._item(item)
        return began

    def _item(self, item: Item) -> None:
        match item:
            case Card():
                self._card(item)
            case Aside():
                self.skip(8)
                if item.story:
                    self.need(4 * _WRITING.line)
                    self.write(item.story, replace(_FACT, bold=True, colour=ink(item.tone)))
                if item.figures:
                    self.write(item.figures, _FIGURES)
            case Answer():
                self._answer(item)

    def _card(self, card: Card) -> None:
        self.skip(18 if card.title else 10)
        told = sum(Text.of(line, _FACT, self.width - _INDENT).height for line in card.lines)
        self.need(told + _KICKER.line + _HEADING.line + 5 * _WRITING.line)
        self.write(card.kicker.upper(), _KICKER.inked(ink(card.tone)))
        if card.title:
            self.write(card.title, _HEADING)
        self.y += 3
        self.bar = ink(card.tone)
        for line in card.lines:
            self.write(line, _FACT, _INDENT)
        if card.figures:
            self.write(card.figures, _FIGURES, _INDENT)
        self.bar = None
        self.y += 2

    def _answer(self, answer: Answer) -> None:
        self.skip(9)
        if answer.question:
            first = answer.blocks[0] if answer.blocks else None
            below = self._fitted(first).height() if isinstance(first, prose.Figure) else 50
            self.need(Text.of(answer.question, _QUESTION, self.width).height + below + 8)
            self.write(answer.question, _QUESTION)
        for index, (block, number) in enumerate(prose.numbered(answer.blocks)):
            if isinstance(block, prose.Figure):
                self._figure(block)
                continue
            listed = block.style in (prose.Style.BULLET, prose.Style.NUMBER)
            self.skip(1 if not index or (listed and number > 1) else 5)
            if block.style is prose.Style.QUOTE:
                self.bar = _RULE
                self.write(block.runs, replace(_WRITING, italic=True), 14)
                self.bar = None
            elif listed:
                bullet = "•" if block.style is prose.Style.BULLET else f"{number}."
                self.write(block.runs, _WRITING, 18, bullet)
            else:
                self.write(block.runs, _WRITING)

    def _fitted(self, figure: prose.Figure) -> QSizeF:
        """A small picture is not blown up. It is empty if the picture is damaged."""
        size = QSizeF(self.edition.size_of(figure))
        tallest = min(self.width * 1.1, (self.bottom - self.top) * 0.7)
        room = QSizeF(min(self.width * figure.size.share, size.width() * 0.75), tallest)
        return size if size.isEmpty() else size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

    def _figure(self, figure: prose.Figure) -> None:
        if not (size := self._fitted(figure)).isEmpty():
            self.skip(7)
            under = 20 * bool(figure.caption)
            share = (self.bottom - self.y - under - 1) / size.height()
            if _LEAST_SHRUNK < share < 1:
                size *= share
            self.need(size.height() + under)
            self.picture(size, partial(pictures.decoded, self.edition.pictures[figure.key]))
            self.y += 4
        if figure.caption:
            self.write(figure.caption, replace(_QUESTION, align=_CENTRE))

    def map(self) -> int:
        self.new_page()
        began = len(self.pages) - 1
        self._title("", MAP)
        self.y += 4
        each = self.width / 3
        for index, (number, caption) in enumerate(self.edition.summary):
            x, y = self.left + index % 3 * each, self.y + index // 3 * 40
            self.mark(
                Text.of(number, replace(_HEADING, size=17), each).at(x, y),
                Text.of(caption.upper(), replace(_KICKER, size=6), each).at(x, y + 20),
            )
        self.y += 86
        for stops in artwork.map_sheets(self.edition.stops):
            size = artwork.map_size(stops)
            self.picture(size * (self.width / size.width()), partial(artwork.voyage_map, stops))
            self.y += 6
        self.write(artwork.MAP_KEY, replace(_QUESTION, align=_CENTRE))
        return began

    def crew(self) -> int:
        self.new_page()
        began = len(self.pages) - 1
        self._title("", CREW)
        for sheet in self.edition.sheets:
            self._sheet(sheet)
        return began

    def _sheet(self, sheet: Sheet) -> None:
        self.skip(14)
        kept = sum(1 + len(texts) for _, texts in sheet.kept)
        self.need(min(200 + 24 * kept, 0.7 * (self.bottom - self.top)))
        self.write(sheet.kicker.upper(), _KICKER.inked(ink(Tone.CREW)))
        self.write(sheet.name, _HEADING)
        self.write(sheet.standing, _FACT)
        self.y += 8
        self._readings([sheet.trait])
        self._readings(sheet.attributes[:2])
        self._readings(sheet.attributes[2:])
        for caption, texts in sheet.kept:
            self.need(50)
            self.write(caption.upper(), _KICKER)
            for text in texts:
                self.write(text, replace(_WRITING, size=9.4), 12, "•")
            self.y += 6

    def _readings(self, lines: Sequence[Readout]) -> None:
        """Side by side, each with its die."""
        width = self.width / len(lines)
        named = replace(_FACT, bold=True)
        texts = [
            (
                Text.of(f"{line.label}: {line.name}", named, width - 36),
                Text.of(line.text, _QUESTION, width - 36),
            )
            for line in lines
        ]
        height = max(24, *(name.height + about.height for name, about in texts)) + 7
        self.need(height)
        for index, (line, (name, about)) in enumerate(zip(lines, texts, strict=True)):
            x = self.left + index * width
            face = face_text(line.die, line.face)
            self.mark(
                partial(draw_die, box=QRectF(x, self.y, 23, 23), die=line.die, shown=face),
                name.at(x + 29, self.y),
                about.at(x + 29, self.y + name.height),
            )
        self.y += height
