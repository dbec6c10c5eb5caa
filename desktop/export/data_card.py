"""A data card in the game's art, the same on the screen and on paper. Lengths are in points."""

from collections.abc import Sequence
from functools import cache
from html import escape
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QLinearGradient,
    QPainter,
    QPalette,
    QTextDocument,
)

from desktop.board import art, ink
from desktop.board.scenery import Figure
from desktop.export.paper import FINE, fine_text
from desktop.widgets.drawing import faded
from desktop.widgets.glyphs import draw_glyph
from geometry.squares import Square
from operations.aetherium.model.card_text import CardLine, CardText, Glossary, describe
from operations.aetherium.model.cards import Card, Colour, Value
from operations.aetherium.model.layout import Player

POKER = QSizeF(180, 252)  # 2.5 by 3.5 inches

_PAPER, _INK, _GREY = QColor("#f7f8fc"), QColor("#151a28"), QColor("#566079")
# Bright for the dark head of a card, and deep for words on its paper.
_HUES = {
    Colour.BLUE: ("#58a6ff", "#1f55a8"),
    Colour.RED: ("#ff5f6d", "#a81f30"),
    Colour.GREEN: ("#4cd68a", "#17683d"),
    Colour.VIOLET: ("#b18cff", "#5f35b0"),
    Colour.GOLD: ("#f0c64a", "#7a5a00"),
    Colour.TEAL: ("#43d5d9", "#0d666b"),
    Colour.PINK: ("#ff82cf", "#a01f70"),
    Colour.GREY: ("#b4bdd0", "#454e63"),
}
_EDGE, _HEAD, _STATS, _FOOT = 9, 66, 27, 16
_WIDTH = POKER.width() - 2 * _EDGE
_SIZES = 9, 8.5, 8, 7.5, 7, 6.5, 6  # what does not fit at the last goes on to another card
_KINDS = {Value.ATTACKS: "ATTACK", Value.EXES: ".EXE", Value.PASSIVES: "PASSIVE"}


class CardFace(NamedTuple):
    """One side of a printed card: `number` of the `total` that its lines need, from 1."""

    card: Card
    text: CardText
    faction: str
    colour: Colour
    lines: tuple[CardLine, ...]
    size: float
    number: int = 1
    total: int = 1


def bright(colour: Colour) -> QColor:
    return QColor(_HUES[colour][0])


@cache
def _glyph_image(glyph: str, accent: str) -> QImage:
    image = QImage(96, 96, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        draw_glyph(painter, glyph, QRectF(image.rect()), QColor(accent))
    return image


def _document(html: str, width: float, size: float) -> QTextDocument:
    document, font = QTextDocument(), QFont()
    font.setPixelSize(round(size * FINE))
    document.setDefaultFont(font)
    document.setDocumentMargin(0)
    document.setHtml(html)
    document.setTextWidth(width * FINE)
    return document


def _height(document: QTextDocument) -> float:
    return document.size().height() / FINE


def _draw(painter: QPainter, document: QTextDocument, at: QPointF, colour: QColor) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, colour)
    context.palette = palette
    with fine_text(painter, at):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        document.documentLayout().draw(painter, context)


def write(painter: QPainter, area: QRectF, html: str, size: float, colour: QColor) -> None:
    """Draw text in the middle of an area's height, as much smaller as it must be to fit."""
    while _height(document := _document(html, area.width(), size)) > area.height() and size > 2:
        size -= 0.5
    top = area.center().y() - _height(document) / 2
    _draw(painter, document, QPointF(area.left(), top), colour)


def _body(entries: Sequence[CardLine], size: float, colour: Colour = Colour.BLUE) -> QTextDocument:
    accent = _HUES[colour][1]

    def entry(line: CardLine) -> str:
        kind = " · ".join(filter(None, (_KINDS.get(line.part), line.cost)))
        side = round(size * FINE * 0.8)
        small = f"color: {accent}; font-size: {side}px"
        glyph = f'<img src="glyph:{line.glyph}" width={side} height={side}>'
        head = f'<b style="{small}">&nbsp;{kind}</b> {glyph if line.glyph else ""}<br>'
        return (
            f'<p style="margin: 0 0 {round(size * FINE / 2)}px 0">'
            f"<b>{escape(line.title)}</b> {head if kind else ''}{escape(line.text)}</p>"
        )

    document = _document("".join(map(entry, entries)), _WIDTH, size)
    for glyph in {line.glyph for line in entries if line.glyph}:
        picture = QTextDocument.ResourceType.ImageResource
        document.addResource(picture, QUrl(f"glyph:{glyph}"), _glyph_image(glyph, accent))
    return document


def faces_of(card: Card, faction: str, colour: Colour, words: Glossary) -> list[CardFace]:
    """The faces of a card: one, unless its text would be too small to read."""
    text = describe(card, words)
    entries, room = text.lines, POKER.height() - _HEAD - _STATS - _FOOT - 5
    for size in _SIZES:
        if _height(_body(entries, size)) <= room:
            return [CardFace(card, text, faction, colour, entries, size)]
    pages: list[tuple[CardLine, ...]] = [()]
    for entry in entries:
        if pages[-1] and _height(_body((*pages[-1], entry), size)) > room:
            pages.append(())
        pages[-1] += (entry,)

    def fitted(page: tuple[CardLine, ...]) -> float:
        return next((n / 2 for n in range(12, 4, -1) if _height(_body(page, n / 2)) <= room), 2)

    return [
        CardFace(card, text, faction, colour, page, fitted(page), number, len(pages))
        for number, page in enumerate(pages, 1)
    ]


def _centred(text: str) -> str:
    return f'<p align="center">{text}</p>'


def _paint_head(painter: QPainter, face: CardFace, player: Player) -> None:
    card, colour, head = face.card, bright(face.colour), QRectF(0, 0, POKER.width(), _HEAD)
    glow = QLinearGradient(head.topRight(), head.bottomLeft())
    glow.setStops([(0, ink.NOISE), (1, colour.darker(290))])
    painter.fillRect(head, glow)
    painter.save()
    painter.scale(11, 11)
    painter.setPen(ink.pen(faded(colour, 0.1), 0.03))
    painter.drawLines(ink.grid_lines(QRectF(0, 0, 17, 6)))
    painter.restore()
    painter.save()
    painter.translate(_EDGE - 1, _EDGE)
    painter.scale(50, 50)
    art.draw_figure(painter, Figure(None, player, replace(card, base=1), Square(0, 0)))
    painter.restore()
    name, kind = escape(face.text.title), face.text.kind
    write(painter, QRectF(63, _EDGE - 1, 108, 30), f"<b>{name}</b>", 12, ink.PALE)
    write(painter, QRectF(63, 39, 72, 21), kind, 7, colour.lighter(125))
    cost = QRectF(137, 41, 34, 17)
    painter.setPen(ink.NO_PEN)
    painter.setBrush(ink.CAUTION)
    painter.drawRoundedRect(cost, 4, 4)
    points = f'<b>{face.text.points}</b><span style="font-size: 55px">&nbsp;pts</span>'
    write(painter, cost, _centred(points), 9.5, _INK)


def paint_card(painter: QPainter, face: CardFace, player: Player = 1) -> None:
    """Draw a face with its corner at the origin. Any thread may call this."""
    width, height = POKER.width(), POKER.height()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(QRectF(QPointF(), POKER), _PAPER)
    _paint_head(painter, face, player)
    painter.fillRect(QRectF(0, _HEAD, width, _STATS), faded(bright(face.colour), 0.2))
    painter.fillRect(QRectF(0, _HEAD, width, 1.2), bright(face.colour))
    for index, stat in enumerate(face.text.stats.values()):
        cell = QRectF(_EDGE + index * _WIDTH / 4, _HEAD + 2, _WIDTH / 4, 16)
        write(painter, cell, _centred(f"<b>{stat.value}</b>"), 12.5, _INK)
        write(painter, cell.adjusted(0, 15, 0, 8), _centred(stat.name.upper()), 5.8, _GREY)
    body = _body(face.lines, face.size, face.colour)
    _draw(painter, body, QPointF(_EDGE, _HEAD + _STATS + 5), _INK)
    foot = QRectF(_EDGE, height - _FOOT - 1, _WIDTH, 13)
    more = f" · {face.number} of {face.total}" if face.total > 1 else ""
    faction, deep = f"<b>{escape(face.faction)}</b>{more}", QColor(_HUES[face.colour][1])
    write(painter, foot.adjusted(0, 0, -30, 0), faction, 6.5, deep)
    write(painter, foot, f'<p align="right">{face.text.mark}</p>', 6.5, _GREY)
    painter.restore()
