"""A program as a card, which the player picks for their Collective."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QLinearGradient, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QSizePolicy

import resources
from desktop import theme
from desktop.board import ink
from desktop.board.picture import figure_icon
from desktop.export.data_card import bright
from desktop.pages.game.panels.cards import set_card_tip
from desktop.widgets.drawing import faded
from desktop.widgets.parts import em, font
from operations.aetherium.model.card_text import Glossary, describe
from operations.aetherium.model.cards import Card, Colour, Value
from operations.aetherium.model.layout import Player

_Align = Qt.AlignmentFlag
_EDGES = 0, 0.18, 0.36, 0.68, 1  # of the stats' columns
_LINES = (9.4, 5.1), (6.7, 3.05), (5.6, 2.1), (0, 1.1)  # from each height, so many lines of text


def _write(
    painter: QPainter, area: QRectF, text: str, scale: float, colour: QColor, *, bold: bool = False
) -> None:
    painter.setFont(font(scale, bold=bold))
    painter.setPen(colour)
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
    painter.drawText(area, _Align.AlignCenter, text)


class ProgramCard(QPushButton):
    """A small card that shows as much as it has room for. Its tooltip is the whole card."""

    def __init__(self, card: Card, player: Player, colour: Colour, words: Glossary) -> None:
        super().__init__()
        self._glow = bright(colour)
        self._card, self._player, self._text = card, player, describe(card, words)
        self.setCheckable(True)
        self.setAutoDefault(True)
        self.setAccessibleName(card.title)
        set_card_tip(self, card, words)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(em(4.2))
        self.setMaximumHeight(em(20))

    def sizeHint(self) -> QSize:
        return QSize(em(7), self.minimumHeight())

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, picked = self.palette(), self.isChecked()
        palette.setCurrentColorGroup(palette.ColorGroup.Active)
        whole, line = QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), em(1.1)
        # Rows can differ by a pixel, and must still look alike.
        high = min(each.height() for each in (self, *self._fellows()))
        wide = whole.width() > em(8.5)
        lines = next(count for least, count in _LINES[not wide :] if high >= em(least))
        art = whole.adjusted(0, 0, 0, -lines * line - 4)
        outline = QPainterPath()
        outline.addRoundedRect(whole, 8, 8)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, palette.base() if picked else palette.window())
            painter.setClipPath(outline)
            self._paint_art(painter, art)
            painter.setClipping(False)
            muted = palette.placeholderText().color()
            strong = palette.text().color() if picked else muted
            words = QRectF(whole.left() + 4, art.bottom() + 2, whole.width() - 8, line)
            _write(painter, words, self._text.title, 0.98, strong, bold=True)
            if lines > 2:
                _write(
                    painter,
                    words.translated(0, line),
                    self._text.kind.removesuffix(" models"),
                    0.85,
                    muted,
                )
            if lines > 3:
                _write(painter, words.translated(0, 1.9 * line), self._abilities(), 0.85, strong)
            for index, stat in enumerate(self._text.stats.values() if lines > 4 else ()):
                left, right = (edge * words.width() for edge in _EDGES[index : index + 2])
                cell = QRectF(words.left() + left, words.top() + 3.1 * line, right - left, line)
                _write(painter, cell, str(stat.value), 1.05, strong, bold=True)
                _write(painter, cell.translated(0, 0.85 * line), stat.name, 0.78, muted)
            edge = theme.player_colour(self._player) if picked else palette.mid().color()
            lit = self.hasFocus() or (self.underMouse() and self.isEnabled())
            painter.strokePath(outline, QPen(palette.text().color() if lit else edge, 1 + picked))
            if self.hasFocus():
                painter.strokePath(outline, QPen(palette.text().color(), 3))

    def _fellows(self) -> list["ProgramCard"]:
        holder = self.parentWidget()
        return (
            [each for each in holder.findChildren(ProgramCard) if each.isVisible()]
            if holder
            else []
        )

    def _abilities(self) -> str:
        parts = Value.ATTACKS, Value.EXES, Value.PASSIVES
        return " · ".join(line.title for line in self._text.lines if line.part in parts)

    def _paint_art(self, painter: QPainter, art: QRectF) -> None:
        picked, colour = self.isChecked(), ink.colour_of(self._player)
        glow = QLinearGradient(art.topLeft(), art.bottomLeft())
        glow.setStops(
            [(0, faded(self._glow, 0.06)), (1, faded(self._glow, 0.5 if picked else 0.12))]
        )
        painter.fillRect(art, ink.NOISE)
        painter.fillRect(art, glow)
        side = min(art.height() - 6, art.width() * 0.56)
        emblem = QRectF(0, 0, side, side)
        emblem.moveCenter(art.center())
        painter.setOpacity(1 if picked else 0.42)
        figure_icon(self._card, self._player).paint(painter, emblem.toRect())
        painter.setOpacity(1)
        cost = QRectF(art.right() - em(2.2), art.top() + 3, em(2.2), em(1.15))
        _write(painter, cost, str(self._text.points), 1.05, ink.PALE, bold=True)
        _write(painter, cost.translated(0, em(0.85)), "pts", 0.72, ink.FAINT)
        if art.height() > em(3):
            foot = QRectF(cost.left() - em(0.3), art.bottom() - em(1), em(2.5), em(1))
            _write(painter, foot, self._text.mark, 0.72, ink.FAINT)
        mark = QRectF(art.topLeft() + QPointF(7, 7), QSize(em(1), em(1)))
        painter.setPen(QPen(colour if picked else ink.FAINT, 1.2))
        painter.setBrush(colour.darker(170) if picked else ink.NO_BRUSH)
        painter.drawEllipse(mark)
        if picked:
            tick = QIcon(str(resources.FOLDER / "icons" / "tick.svg"))
            tick.paint(painter, mark.toRect().adjusted(2, 2, -2, -2))
