"""An edition set in pages: for a PDF, for its preview, or as one long picture to post."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from math import inf

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from desktop.export.paper import Painting, pdf, upright
from desktop.pages.coiled import pictures
from desktop.pages.coiled.publishing import artwork
from desktop.pages.coiled.publishing.edition import Chapter, Edition, Member, Section
from desktop.pages.coiled.publishing.links import Hotspot, Place, with_links
from desktop.pages.coiled.publishing.typesetter import Text, Type, Typesetter, fill, paint, picture
from desktop.pages.coiled.style import ink
from desktop.widgets.die import draw_die, face_text
from desktop.widgets.drawing import regular
from operations.coiled import prose
from operations.coiled.prose import Block, Illustration, Paragraph, RollLine, Run, Style
from operations.coiled.scanner import Readout
from operations.coiled.sheets import Sheet
from operations.coiled.titles import Tone
from operations.core.text import isolated
from operations.core.workers import Progress

_ZOOMS = {"a4": 1.17, "letter": 1.17, "a5": 1.0}  # how much larger than A5's the type is
# A page with less on it than this is nearly empty. The book is then set again, in type that is
# a little smaller or larger.
_LEAST_FILL, _SCALES = 0.45, (1, 0.98, 1.02, 0.96, 1.04, 0.94, 1.06, 0.92, 1.08, 0.9, 1.1)
_POSTER = QSizeF(432, inf)
_POSTER_PIXELS = (1080, 16_000)  # its width, and the greatest height that chat programs take

_BLACK, _GREY, _RULE, _GOLD = "#1b2130", "#596378", "#d5d9e2", "#ffc55c"
_CENTRE, _END = Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
_WRITING = Type(10.8, _BLACK)
_QUESTION = Type(8.8, "#6b6455", italic=True, leading=1.35)
_FACT = Type(8.2, "#3d465a", serif=False, leading=1.45)
_FIGURES = Type(7.2, _GREY, serif=False)
_KICKER = Type(6.6, _GREY, serif=False, bold=True, spacing=1, leading=1.7)
_TITLE = Type(22, _BLACK, leading=1.2)
_HEADING = Type(14, _BLACK, leading=1.3)
_HEADS = {Style.HEADING: replace(_WRITING, bold=True), Style.QUESTION: _QUESTION}  # in a scene
_INDENT = 10
_AROUND = 12  # the space over and under a picture
_LEAST_SHRUNK = 0.6  # of its size: a picture that would fit only when smaller waits for a new page


@dataclass(frozen=True)
class Proof:
    """The pages, ready to paint. `size` is in their own points.

    `places` has where each chapter and scene begins, and `fills` how full each page is.
    """

    edition: Edition
    paper: str
    size: QSizeF
    pages: list[list[Painting]]
    places: dict[str, Place]
    links: list[Hotspot]
    fills: list[float]

    def image(self, number: int, width: int) -> QImage:
        scale = width / self.size.width()
        image = QImage(width, int(self.size.height() * scale), QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            paint(painter, self.pages[number])
        return image

    def pdf(self, progress: Progress) -> bytes:
        pages = [partial(paint, page=page) for page in self.pages]
        zoom = upright(self.paper).width() / self.size.width()
        plain = BytesIO(pdf(self.edition.title, self.paper, pages, progress, zoom=zoom))
        return with_links(plain, self.edition.author, self.places, self.links, zoom)


def proof(edition: Edition, paper: str, progress: Progress) -> Proof:
    tries = []
    for scale in _SCALES:
        size = upright(paper) / (_ZOOMS[paper] * scale)
        book = _Setter(edition, size, progress)
        book.whole()
        tries.append(Proof(edition, paper, size, book.pages, book.places, book.links, book.fills))
        if min(book.fills) >= _LEAST_FILL:
            break
    return max(tries, key=lambda each: min(each.fills))


def poster(edition: Edition, progress: Progress) -> QImage:
    """An edition's chapters as one picture."""
    sheet = _Setter(edition, _POSTER, progress, margin=30)
    sheet.new_page()
    for number, chapter in enumerate(edition.chapters):
        sheet.chapter(number, chapter)
    sheet.skip(22)
    sheet.write(f"{edition.title} · {edition.words['credit']}", replace(_FIGURES, align=_CENTRE))
    size = QSizeF(_POSTER.width(), sheet.y + 24)
    width = min(_POSTER_PIXELS[0], _POSTER_PIXELS[1] * size.width() / size.height())
    return Proof(edition, "", size, sheet.pages, {}, [], []).image(0, max(1, int(width)))


def _hexagon(at: QPointF, painter: QPainter) -> None:
    painter.setPen(QPen(QColor(_GREY), 0.6))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(regular(at, 6, 3.2))


class _Setter(Typesetter):
    """Lays out the pages. Chapters run on, so that none ends in a nearly empty page."""

    def __init__(self, edition: Edition, size: QSizeF, progress: Progress, margin: float = 0):
        super().__init__(size, margin or size.width() * 0.125)
        self._edition, self._progress = edition, progress
        self.places: dict[str, Place] = {}
        self.links: list[Hotspot] = []

    def whole(self) -> None:
        edition, words = self._edition, self._edition.words
        self._cover()
        self.new_page()
        self._contents()
        for number, chapter in enumerate(edition.chapters):
            self.chapter(number, chapter)
        if words["closing"]:
            self.skip(16)
            self.write(words["closing"], replace(_WRITING, italic=True, align=_CENTRE))
        if edition.cast:
            # On a page of its own rather than split, unless that leaves this one half empty.
            about = sum(20 + 40 * len(members) for _, members in edition.cast)
            self._begin("cast", words["cast"], about if self.fill > 0.55 else 70)
        for heading, members in edition.cast:
            self.need(_KICKER.line + 56)
            self.write(heading.upper(), _KICKER.inked(ink(Tone.CREW)))
            self.y += 2
            for member in members:
                self._member(member)
            self.y += 4
        if edition.stops:
            self._map()
        if edition.sheets:
            self._begin("crew", words["crew"], 150)
        for sheet in edition.sheets:
            self._sheet(sheet)
        self.fills.append(self.fill)
        for number, page in enumerate(self.pages[1:], 2):
            page += self._foot(number)

    def _cover(self) -> None:
        edition, size = self._edition, self.size * 1.5
        self.new_page()

        def art() -> QImage:
            own = pictures.decoded(edition.pictures.get(edition.cover))
            return (
                artwork.cover(edition.stars, size, 0.6, words_end)
                if own is None
                else artwork.own_cover(own, size)
            )

        self.mark(picture(QRectF(QPointF(), self.size), art))
        self.y = self.size.height() * 0.08
        credit = replace(_KICKER, size=7.5, spacing=2.2, colour=_GOLD)
        self._centred(edition.words["credit"].upper(), credit, 1)
        self._centred(edition.title, Type(34, "white", leading=1.15), 2)
        self._centred(edition.subtitle, Type(12, "#dbe2f1", italic=True), 3)
        words_end = min(0.4, self.y / self.size.height())
        self.y = self.size.height() * 0.915
        self._centred(edition.author, Type(14, "white", spacing=0.6), 1)
        self.y = self.bottom

    def _centred(self, words: str, type: Type, most: int) -> None:
        """Centred text of at most `most` lines, or of one more in smaller type."""
        text = Text.of(words, replace(type, align=_CENTRE), self.width)
        snug = replace(text, type=replace(text.type, size=type.size * 0.85))
        if len(snug.lines()) == 1 < len(text.lines()):  # rather than leave one word on a line
            text = snug
        elif len(text.lines()) > most:
            text, most = replace(text, type=replace(text.type, size=type.size * 0.66)), most + 1
        for line in text.shortened(most):
            self.mark(line.at(self.left, self.y))
            self.y += line.type.line
        self.y += 11

    def _contents(self) -> None:
        edition, words = self._edition, self._edition.words
        large, small = replace(_HEADING, size=12), replace(_WRITING, size=9.4)
        entries: list[tuple[str, str, Type, float]] = []
        for number, chapter in enumerate(edition.chapters):
            entries.append((f"chapter-{number}", chapter.title, large, 0))
            entries += ((each.key, each.listed, small, 14) for each in chapter.sections)
        entries += ((key, words[key], large, 0) for key in ("cast", "map", "crew"))
        entries = [(key, title, type, indent) for key, title, type, indent in entries if title]
        room = self.bottom - self.top - 60
        height = sum(type.line for _, _, type, _ in entries)
        gaps = 8 * sum(not indent for *_, indent in entries)
        self.y += max(0, room - height - gaps) * 0.3  # a short list sits lower
        self._title("", words["contents"])
        # One that is a few lines too long for its page is closed up.
        closer = (room - gaps) / height if 0.8 * height < room - gaps < height else 1
        for key, title, type, indent in entries:
            self._listed(key, title, replace(type, leading=type.leading * closer), indent)
        if len(self.pages) == 2:
            self.y = self.bottom  # like the cover, it counts as full however short it is
        if entries:
            self.new_page()

    def _listed(self, key: str, title: str, type: Type, indent: float) -> None:
        self.skip(0 if indent else 6)
        self.need(type.line * (1 if indent else 2))
        y, name = self.y, Text.of(title, type, self.width - indent - 34).shortened()[0]

        def number(painter: QPainter) -> None:  # which is not known until the book is set
            page = str(self.places[key].page + 1)
            Text.of(page, replace(type, align=_END), self.width).at(self.left, y)(painter)

        if not indent:
            self.mark(fill(QRectF(self.left, y + type.line, self.width, 0.4), _RULE))

        self.mark(replace(name, from_right=False).at(self.left + indent, y), number)
        self.links.append(
            Hotspot(len(self.pages) - 1, QRectF(self.left, y, self.width, type.line), key)
        )
        self.y += type.line + (0 if indent else 2)

    def _foot(self, number: int) -> list[Painting]:
        y = self.size.height() - self.left * 0.7
        title = Text.of(self._edition.title, _QUESTION, self.width - 40).shortened()[0]
        folio = Text.of(str(number), replace(_QUESTION, italic=False, align=_END), self.width)
        return [replace(title, from_right=False).at(self.left, y), folio.at(self.left, y)]

    def _place(self, key: str, title: str, inner: bool) -> None:
        self.places[key] = Place(title, len(self.pages) - 1, self.y, inner)

    def _title(self, kicker: str, title: str) -> None:
        if kicker:
            self.write(kicker.upper(), replace(_KICKER, size=7.5, colour=ink(Tone.SYSTEM)))
        self.write(title, _TITLE)
        self.mark(fill(QRectF(self.left, self.y + 5, 34, 1.6), "#e0a63a"))
        self.y += 19

    def _begin(self, key: str, title: str, room: float) -> None:
        """Open one of the back pages, on this one if `room` is left under the title."""
        self.skip(30)
        self.need(_TITLE.line + 19 + room)
        self._place(key, title, inner=False)
        self._title("", title)

    def chapter(self, number: int, chapter: Chapter) -> None:
        """Lay out a chapter. Its picture is made shallower, if that lets it begin on this page."""
        titled, scale = chapter.title or chapter.kicker, self.width / artwork.VIEW.width()
        below = self._opening(chapter.sections[0]) + (59 if titled else 0) + 10
        tallest = artwork.VIEW.height() * scale if chapter.view else 0
        self.skip(30 if titled or chapter.view else 16)
        self.need(tallest * _LEAST_SHRUNK + below)
        self._place(f"chapter-{number}", chapter.title, inner=False)
        if chapter.view:
            height = max(tallest * _LEAST_SHRUNK, min(tallest, self.bottom - self.y - below))
            view = partial(artwork.view, self._edition, chapter.view, height / scale)
            self.picture(QSizeF(self.width, height), view)
            self.y += 10
        if titled:
            self._title(chapter.kicker, chapter.title)
        for section in chapter.sections:
            self._progress(number, len(self._edition.chapters))
            self.skip(0 if section is chapter.sections[0] else 16)
            self._section(section)

    def _opening(self, section: Section) -> float:
        """The height of what must stay with a scene's title."""
        told = sum(
            Text.of(line, _FACT, self.width - _INDENT).height for line in section.setting[:1]
        )
        below = self._least(section.blocks[:3])
        titles = (_KICKER.line if section.kicker else 0) + (_HEADING.line if section.title else 0)
        return titles + told + below + 6

    def _least(self, blocks: Sequence[Block]) -> float:
        """The least room in which these can begin. A heading stays with what is under it."""
        headings = 0.0
        for block in blocks:
            if isinstance(block, Illustration):
                return headings + self._fitted(block).height() * _LEAST_SHRUNK + _AROUND + 22
            if not (isinstance(block, Paragraph) and block.style in _HEADS):
                break
            headings += Text.of(block.runs, _HEADS[block.style], self.width).height + 4
        return headings + 3 * _WRITING.line

    def _section(self, section: Section) -> None:
        self.need(self._opening(section))
        self._place(section.key, section.title, inner=True)
        if section.kicker:
            self.write(section.kicker.upper(), _KICKER.inked(ink(section.tone)))
        if section.title:
            self.write(section.title, _HEADING)
            self.y += 2
        self.bar = ink(section.tone)
        for line in section.setting:
            self.write(line, _FACT, _INDENT)
        self.bar = None
        self.skip(5 if section.setting else 0)
        self._writing(section)
        if section.ledger:
            self.write(section.ledger, _FIGURES)

    def _writing(self, section: Section) -> None:
        numbered = list(prose.numbered(section.blocks))
        widest = len(str(max((number for _, number in numbered), default=0)))
        for index, (block, number) in enumerate(numbered):
            following = section.blocks[index + 1] if index + 1 < len(numbered) else None
            if isinstance(block, Illustration):
                self._illustration(block)
            elif isinstance(block, RollLine):
                self._roll(section.rolls[block.number])
            elif block.style in _HEADS:
                self.skip(4 if index else 0)
                self.need(self._least(section.blocks[index : index + 3]))
                self.write(block.runs, _HEADS[block.style])
            elif block.style in (Style.BULLET, Style.NUMBER):
                self.write(block.runs, _WRITING, 13 + 6.5 * widest, f"{number}." if number else "•")
                alike = isinstance(following, Paragraph) and following.style is block.style
                self.y += 1 if alike else 5
            else:
                quoted = block.style is Style.QUOTE
                self.bar = _RULE if quoted else None
                self.write(block.runs, replace(_WRITING, italic=quoted), 14 if quoted else 0)
                self.bar = None
                self.y += 5

    def _roll(self, words: str) -> None:
        if words:
            self.need(Text.of(words, _FACT, self.width - 22).height)
            self.mark(partial(_hexagon, QPointF(self.left + 14, self.y + _FACT.line / 2)))
            self.write(words, _FACT.inked(_GREY), 22)
            self.y += 5

    def _fitted(self, shown: Illustration) -> QSizeF:
        """A picture's size on the page; empty if it is damaged. A small one is not enlarged."""
        size, share = self._edition.measure(shown)
        tallest = min(self.width * 1.1, (self.bottom - self.top) * 0.6)
        room = QSizeF(min(self.width * share, size.width() * 0.75), tallest)
        return size if size.isEmpty() else size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)

    def _illustration(self, shown: Illustration) -> None:
        if not (size := self._fitted(shown)).isEmpty():
            self.skip(_AROUND)
            under = 20 if shown.caption else 0
            share = (self.bottom - self.y - under - 1) / size.height()
            if _LEAST_SHRUNK < share < 1:
                size *= share
            self.need(size.height() + under)
            self.picture(size, partial(self._edition.image, shown.key))
            self.y += 6
        if shown.caption:
            self.write(shown.caption, replace(_QUESTION, align=_CENTRE))
        self.y += _AROUND

    def _member(self, member: Member) -> None:
        side = 44 if self._edition.portrait(member) is not None else 0
        indent = side + 10 if side else 0
        fate = [Run(f"\u2002{member.fate}", italic=True)] if member.fate else []
        where = " · ".join(
            f"{isolated(title)},\xa0p.\xa0{self.places[key].page + 1}"
            for key, title in member.scenes.items()
        )
        lines = (
            ([Run(member.name, bold=True), *fate], _WRITING),
            (member.about, replace(_WRITING, size=9.8)),
            (where, _FIGURES),
        )
        texts = [Text.of(words, type, self.width - indent) for words, type in lines if words]
        self.need(max(side, sum(text.height for text in texts)))
        top = self.y
        if side:
            self.mark(
                picture(QRectF(self.left, top, side, side), partial(self._edition.portrait, member))
            )
        for text in texts:
            self.write(text.runs, text.type, indent)
        self.y = max(self.y, top + side) + 9

    def _map(self) -> None:
        edition, sheets = self._edition, artwork.map_sheets(self._edition.stops)
        sizes = [size * (self.width / size.width()) for size in map(artwork.map_size, sheets)]
        self._begin("map", edition.words["map"], 90 + sizes[0].height() + 20)
        each = self.width / 3
        for index, (number, caption) in enumerate(edition.summary):
            x, y = self.left + index % 3 * each, self.y + index // 3 * 40
            self.mark(
                Text.of(number, replace(_HEADING, size=17), each).at(x, y),
                Text.of(caption.upper(), replace(_KICKER, size=6), each).at(x, y + 20),
            )
        self.y += 84
        for stops, size in zip(sheets, sizes, strict=True):
            self.picture(size, partial(artwork.voyage_map, stops))
            self.y += 6
        self.write(edition.words["key"], replace(_QUESTION, align=_CENTRE))

    def _sheet(self, sheet: Sheet) -> None:
        self.need(145)
        self.write(sheet.kicker.upper(), _KICKER.inked(ink(Tone.CREW)))
        self.write(sheet.name, _HEADING)
        self.write(sheet.status, _FACT)
        self.y += 6
        self._readings([sheet.trait])
        self._readings(sheet.attributes[:2])
        self._readings(sheet.attributes[2:])
        if sheet.memories:
            self.need(40)
            self.write("MEMORIES", _KICKER)
        for text in sheet.memories:
            self.write(text, replace(_WRITING, size=9.4), 12, "•")
        self.y += 10

    def _readings(self, lines: Sequence[Readout]) -> None:
        """Set some readouts side by side, each with its die."""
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
