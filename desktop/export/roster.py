"""The roster sheet: a Collective's programs, with a box for each point of stability."""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from desktop.board import ink
from desktop.board.scenery import Figure
from desktop.export import plan
from desktop.export.data_card import write
from desktop.export.paper import pdf, upright
from geometry.squares import Square
from operations.aetherium.model.card_text import Glossary, describe
from operations.aetherium.model.cards import Card, Value
from operations.aetherium.model.pack import Pack
from operations.core.text import counted
from operations.core.workers import Progress, unwatched

# Lengths are in points.
_MARGIN, _HEAD, _PAD, _LINE, _BOX, _GROUP = 36, 64, 7, 12, 11, 4
_IN_A_ROW = 30  # boxes, which the narrower paper holds
_INDENT = 52
_LETTERS = 95  # to a line of an attack


def _boxes(painter: QPainter, at: QPointF, count: int) -> None:
    """Draw boxes to tick, in fives so that they can be counted at a glance."""
    painter.setPen(ink.pen(plan.BLACK, 0.6))
    painter.setBrush(ink.NO_BRUSH)
    for index in range(count):
        down, across = divmod(index, _IN_A_ROW)
        offset = QPointF(across * (_BOX + 2) + across // 5 * _GROUP, down * (_BOX + 3))
        painter.drawRect(QRectF(at + offset, QSizeF(_BOX, _BOX)))


def _track_height(card: Card) -> int:
    return -(-card.stability // _IN_A_ROW) * (_BOX + 3) + 2


def _attacks(card: Card, words: Glossary) -> Iterator[tuple[str, int]]:
    """Each attack as HTML, with the height that it needs."""
    for each in describe(card, words).lines:
        if each.part is Value.ATTACKS:
            rows = -(-len(each.title + each.text) // _LETTERS)
            yield f"<b>{escape(each.title)}</b> {escape(each.text)}", 10 * rows + 2


def _height(card: Card, words: Glossary) -> int:
    attacks = sum(height for _, height in _attacks(card, words))
    return 2 * _PAD + 33 + attacks + card.models * _track_height(card)


def _paint_program(painter: QPainter, area: QRectF, card: Card, words: Glossary) -> None:
    text = describe(card, words)
    painter.setPen(ink.pen(plan.BLACK, 0.8))
    painter.setBrush(ink.NO_BRUSH)
    painter.drawRoundedRect(area, 4, 4)
    painter.save()
    painter.translate(area.topLeft() + QPointF(_PAD + 3, _PAD))
    painter.scale(*[30 / card.base] * 2)
    plan.draw_figure(painter, Figure(card.id, 2, card, Square(0, 0)))
    painter.restore()
    line = QRectF(area.left() + _INDENT, area.top() + _PAD, area.width() - _INDENT - _PAD, 16)
    write(painter, line, f"<b>{escape(card.title)}</b>", 12, plan.BLACK)
    line = QRectF(line.left(), line.bottom(), line.width(), _LINE)
    facts = [text.kind, counted(card.points, "point"), *map(str, text.stats.values()), text.mark]
    stats = " &nbsp;·&nbsp; ".join(map(escape, filter(None, facts)))
    for html, height in ((stats, _LINE), *_attacks(card, words)):
        line.setHeight(height)
        write(painter, line, html, 8, plan.BLACK)
        line.translate(0, height)
    for model in range(card.models):
        top = line.top() + 5 + model * _track_height(card)
        name = f"Model {model + 1}" if card.models > 1 else "Damage"
        write(painter, QRectF(area.left() + _PAD, top, _INDENT - _PAD, _BOX), name, 8, plan.BLACK)
        _boxes(painter, QPointF(line.left(), top), card.stability)


def _paint_page(
    page: QSizeF, title: str, facts: str, cards: list[Card], words: Glossary, painter: QPainter
) -> None:
    width = page.width() - 2 * _MARGIN
    write(painter, QRectF(_MARGIN, _MARGIN, width, 26), f"<b>{escape(title)}</b>", 18, plan.BLACK)
    write(painter, QRectF(_MARGIN, _MARGIN + 28, width, 24), escape(facts), 9, plan.BLACK)
    top = _MARGIN + _HEAD
    for card in cards:
        _paint_program(painter, QRectF(_MARGIN, top, width, _height(card, words)), card, words)
        top += _height(card, words) + _PAD


def _by_page(cards: Sequence[Card], words: Glossary, room: float) -> Iterator[list[Card]]:
    page: list[Card] = []
    for card in cards:
        if page and sum(_height(each, words) + _PAD for each in (*page, card)) > room:
            yield page
            page = []
        page.append(card)
    yield page


def roster_pdf(
    title: str, pack: Pack, cards: Sequence[Card], paper: str, progress: Progress = unwatched
) -> bytes:
    page, words = upright(paper), Glossary.of(pack)
    cost = counted(sum(card.points for card in cards), "point")
    facts = f"{counted(len(cards), 'program')}, {cost}. Cross off a box for each stability lost."
    shares = _by_page(cards, words, page.height() - 2 * _MARGIN - _HEAD)
    pages = [partial(_paint_page, page, title, facts, share, words) for share in shares]
    return pdf(title, paper, pages, progress)
