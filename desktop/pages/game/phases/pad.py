"""A PAD as a row of cards, which the player drags into order."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from desktop import theme
from desktop.board.picture import figure_icon
from desktop.pages.game.panels.cards import card_tip
from desktop.widgets.parts import announce, em, font
from operations.aetherium.model.card_text import Glossary
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import Player

_CARD = Qt.ItemDataRole.UserRole
_Key, _Align = Qt.Key, Qt.AlignmentFlag
_MOVES = {_Key.Key_Left: -1, _Key.Key_Up: -1, _Key.Key_Right: 1, _Key.Key_Down: 1}


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, pad: "Pad") -> None:
        super().__init__(pad)
        self._pad = pad

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        pad, palette, area = self._pad, option.palette, option.rect.adjusted(2, 2, -3, -2)
        card, colour = pad.cards[index.data(_CARD)], theme.player_colour(pad.player)
        chosen = option.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, 2) if chosen else QPen(palette.mid(), 1))
        painter.setBrush(palette.alternateBase())
        painter.drawRoundedRect(QRectF(area), 6, 6)
        side = em(2.6)
        picture = QRect(area.center().x() - side // 2, area.top() + 4, side, side)
        figure_icon(card, pad.player).paint(painter, picture)
        painter.setFont(font(1.15, bold=True))
        painter.setPen(colour)
        painter.drawText(area.adjusted(7, 3, 0, 0), str(index.row() + 1))
        painter.setFont(font(0.88))
        painter.setPen(palette.text().color())
        title = painter.fontMetrics().elidedText(
            card.title, Qt.TextElideMode.ElideRight, area.width() - 8
        )
        painter.drawText(
            area.adjusted(0, 0, 0, -3), _Align.AlignHCenter | _Align.AlignBottom, title
        )
        painter.restore()


class Pad(QListWidget):
    confirmed = Signal()

    def __init__(self, cards: Sequence[Card], player: Player, words: Glossary) -> None:
        super().__init__()
        self.cards, self.player = {card.id: card for card in cards}, player
        self.setAccessibleName("Your PAD, first card first. Ctrl with an arrow moves a card")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setItemDelegate(_CardDelegate(self))
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setObjectName("pad")
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        for card in cards:
            item = QListWidgetItem(card.title, self)
            item.setData(_CARD, card.id)
            item.setToolTip(card_tip(card, words))
        self.setFixedHeight(em(4.4))
        self.setCurrentRow(0)

    def sizeHint(self) -> QSize:
        return QSize(em(7.4) * self.count() + 2, self.height())

    def updateGeometries(self) -> None:
        """The cards narrow to fit, and scroll only when they would be too narrow to read."""
        width = max((self.viewport().width() - 2) // self.count(), em(3.6)) if self.count() else 0
        for place in range(self.count()):
            self.item(place).setSizeHint(QSize(width, self.viewport().height()))
        super().updateGeometries()

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(self.item(place).data(_CARD) for place in range(self.count()))

    def shift(self, by: int) -> None:
        """Move the chosen card."""
        place = self.currentRow()
        if by and 0 <= place + by < self.count():
            self.insertItem(place + by, self.takeItem(place))
            self.setCurrentRow(place + by)
            announce(self, f"{self.currentItem().text()} is card {place + by + 1}")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            held = self.visualItemRect(self.currentItem())
            to = self.currentRow() + (round(event.position().x()) - held.left()) // held.width()
            self.shift(min(max(to, 0), self.count() - 1) - self.currentRow())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _Key(event.key())
        if key in (_Key.Key_Return, _Key.Key_Enter):
            self.confirmed.emit()
        elif key in _MOVES and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.shift(_MOVES[key])
        elif key in _MOVES:
            self.setCurrentRow(min(max(self.currentRow() + _MOVES[key], 0), self.count() - 1))
        else:
            super().keyPressEvent(event)
