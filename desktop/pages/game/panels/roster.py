"""One side's programs at a glance: each emblem, its models' health, and whether it has acted."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QEnterEvent, QIcon, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop.board import ink, sprites
from desktop.board.picture import figure_icon
from desktop.pages.game.panels.inspecting import Inspector
from desktop.widgets.drawing import faded
from desktop.widgets.parts import button, em, font, set_tip
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import Player
from operations.aetherium.play.state import Model, Play, Status
from operations.core.text import isolated, listed

_ROWS = 6  # of full size; a longer Collective has smaller emblems, in more columns


class EmblemIcon(QWidget):
    def __init__(
        self, state: Play, player: Player, card: Card, side: int, inspector: Inspector
    ) -> None:
        super().__init__()
        self.state, self._player, self._inspector, self.card = state, player, inspector, card
        self.acting = bool(state.activation and self.models[0].id in state.activation.models)
        self.gone = not any(model.in_play for model in self.models)
        self.escaped = any(model.status is Status.ESCAPED for model in self.models)
        later = not self.gone and card.id not in state.side(player).order
        self.done = not (self.acting or self.gone or later or card.id in state.side(player).pad)
        self.setFixedSize(QSize(side, round(side * 1.12)))
        turn = "acting" if self.acting else "has acted" if self.done else "yet to act"
        if later:
            turn = f"arrives in its side’s round {state.table.operation.arrival(player, card.id)}"
        health = ", ".join(
            f"{m.stability} of {card.stability}" if m.bit else m.status for m in self.models
        )
        told = isolated(
            f"{card.title}: {health}" if self.gone else f"{card.title}: {health}; {turn}"
        )
        self.setAccessibleName(told)
        set_tip(self, told)
        self.place = 0  # in the PAD, while that is on show
        self._copy = QPixmap()  # it lies over the board, and so is painted in every frame

    @property
    def models(self) -> Sequence[Model]:
        return self.state.models_of(self._player, self.card.id)

    @property
    def model(self) -> Model:
        return max(self.models, key=lambda model: bool(model.bit))

    def enterEvent(self, event: QEnterEvent) -> None:
        self._inspector.point_out(s for m in self.models if m.bit for s in m.footprint.squares())
        self._inspector.show_model(self.state, self.model)

    def leaveEvent(self, event: QEvent) -> None:
        self._inspector.point_out(())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._inspector.find(self.model)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._copy.size() != (size := self.size() * self.devicePixelRatio()):
            self._copy = QPixmap(size)
            self._copy.setDevicePixelRatio(self.devicePixelRatio())
            self._copy.fill(Qt.GlobalColor.transparent)
            with QPainter(self._copy) as painter:
                self._draw(painter)
        painter = QPainter(self)
        painter.drawPixmap(0, 0, self._copy)
        if self.place:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.width(), self.width())
            ink.tag(painter, QPointF(0.23, 0.23), str(self.place), ink.PALE, 0.3)

    def _draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(ink.pen(ink.PALE, 2) if self.acting else ink.pen(faded(ink.FAINT, 0.3), 1))
        painter.setBrush(faded(ink.VOID, 0.88))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)
        lost = self.gone and not self.escaped
        painter.setOpacity(0.45 if self.gone or self.done else 1)
        mode = QIcon.Mode.Disabled if lost else QIcon.Mode.Normal
        picture = QRect(0, 0, self.width(), self.width()).adjusted(4, 3, -4, -5)
        figure_icon(self.card, self._player).paint(painter, picture, mode=mode)
        painter.setOpacity(1)
        painter.scale(self.width(), self.width())
        if self.escaped:
            sprites.draw(painter, "pieces/cache", QRectF(0.42, 0.54, 0.52, 0.52))
        if lost:
            painter.setPen(ink.pen(ink.FAINT, 0.06))
            for x in (0.26, 0.74):
                painter.drawLine(QPointF(x, 0.26), QPointF(1 - x, 0.74))
        if self.gone:
            return
        width = 0.8 / len(self.models)
        for index, model in enumerate(self.models):
            bar = QRectF(0.12 + index * width, 0.92, width - 0.04, 0.09)
            painter.fillRect(bar, faded(ink.FAINT, 0.3))
            share = min(model.stability / self.card.stability, 1) * model.in_play
            bar.setWidth(bar.width() * share)
            painter.fillRect(bar, ink.LEGAL if share > 0.5 else ink.ILLEGAL)
        if self.done:
            painter.setPen(ink.NO_PEN)
            painter.setBrush(ink.PALE)
            painter.drawEllipse(QPointF(0.77, 0.23), 0.16, 0.16)
            painter.setPen(ink.pen(ink.VOID, 0.05))
            painter.drawPolyline([QPointF(0.69, 0.23), QPointF(0.75, 0.3), QPointF(0.85, 0.16)])


def roster_facts(state: Play, player: Player) -> object:
    """All that a roster draws of a position. Most actions change none of it."""
    side, acting = state.side(player), state.player == player and state.activation
    own = [(m.stability, m.status, bool(m.bit)) for m in state.models if m.player == player]
    return state.table, side.order, side.pad, acting and acting.models, own


class Roster(QWidget):
    """A player's programs. It numbers those left in a `pad`; if that is `shut`, only on request."""

    def __init__(
        self, state: Play, player: Player, inspector: Inspector, pad: Sequence[str], *, shut: bool
    ) -> None:
        super().__init__()
        self._pad = pad
        cards = state.table.cards(player)
        columns = ceil((len(cards) / _ROWS) ** 0.5)
        rows = ceil(len(cards) / columns)
        side = em(2.7 * min(1, _ROWS / rows))
        self.emblems = [EmblemIcon(state, player, card, side, inspector) for card in cards]
        self.setAccessibleName(f"{state.table.name(player)}'s programs")
        grid = QGridLayout(self)
        grid.setSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, emblem in enumerate(self.emblems):
            grid.addWidget(emblem, index % rows, index // rows)
        if not shut:
            self._show_pad(True)
        elif len(pad) > 1:
            tip = "Hold this down to see the order of your cards, while your opponent looks away."
            peek = button("PAD", lambda: None, tip=tip)
            peek.setProperty("chip", True)
            peek.setFont(font(0.8, bold=True))
            peek.setFixedSize(side, em(1.4))
            peek.pressed.connect(partial(self._show_pad, True))
            peek.released.connect(partial(self._show_pad, False))
            grid.addWidget(peek, rows, 0)

    def follow(self, state: Play) -> None:
        """Take a position with the same `roster_facts`, for pointing out where its models stand."""
        for emblem in self.emblems:
            emblem.state = state

    def _show_pad(self, shown: bool) -> None:
        places = {id: place for place, id in enumerate(self._pad, 1)} if shown else {}
        for emblem in self.emblems:
            emblem.place = places.get(emblem.card.id, 0)
            emblem.update()
        titles = {emblem.card.id: emblem.card.title for emblem in self.emblems}
        order = f"Your PAD: {listed([titles[id] for id in places])}" if places else ""
        self.setAccessibleDescription(order)
