"""The timeline's track: the game from left to right, with the chance to win drawn along it."""

from bisect import bisect_right
from itertools import groupby

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPolygonF,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from desktop import theme
from desktop.board import ink
from desktop.board.camera import NOTCH
from desktop.pages.game.panels.signs import draw_sign
from desktop.pages.game.review.track_model import TrackModel
from desktop.widgets.drawing import faded, regular
from desktop.widgets.parts import em, font, literal_tip
from operations.aetherium.model.layout import PLAYERS
from operations.core.text import isolated, percent

_Key = Qt.Key
_SETUP = 0.06  # of the width
_KEYS = {
    _Key.Key_Left: "activation-back",
    _Key.Key_Right: "activation-forward",
    _Key.Key_Up: "step-back",
    _Key.Key_Down: "step-forward",
    _Key.Key_PageUp: "round-back",
    _Key.Key_PageDown: "round-forward",
    _Key.Key_Space: "play-through",
}


class Track(QWidget):
    picked = Signal(int)  # a count of steps
    commanded = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.model, self.count, self.graphed = TrackModel(), 0, False
        self._wheeled = 0
        self.setAccessibleName("Timeline")
        self.setAccessibleDescription(
            "Left and Right go by activation, Up and Down by step, and Page Up and Page Down by "
            "round. Space plays."
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFont(font(0.78))
        self.setMinimumHeight(em(2.4))

    def sizeHint(self) -> QSize:
        tall = self.window().height() >= em(38)
        return QSize(em(20), em((5.8 if tall else 3.6) if self.graphed else 2.4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()  # its height depends on the window's

    def present(self, model: TrackModel, count: int, *, graphed: bool) -> None:
        self.model, self.count, self.graphed = model, count, graphed
        self.updateGeometry()
        self.update()

    # Between steps and pixels

    def _xs(self) -> list[float]:
        """The x of each edge between cells."""
        left, right, cells = em(0.6), self.width() - em(0.9), len(self.model.edges) - 2
        room = max(cells, self.model.span)
        start = left + (right - left) * _SETUP if room else right
        return [left, *(start + (right - start) * n / max(room, 1) for n in range(cells + 1))]

    def x_of(self, count: int) -> float:
        edges, xs = self.model.edges, self._xs()
        cell = max(bisect_right(edges, count) - 1, 0)
        if cell == len(edges) - 1:
            return xs[-1]
        share = (count - edges[cell]) / max(edges[cell + 1] - edges[cell], 1)
        return xs[cell] + (xs[cell + 1] - xs[cell]) * share

    def middle_of(self, index: int) -> float:
        """The x of the middle of an activation's cell."""
        return sum(self._xs()[index + 1 : index + 3]) / 2

    def _count_at(self, x: float) -> int:
        """The step that a click picks. An activation is picked whole, and setup by steps."""
        edges, xs = self.model.edges, self._xs()
        cell = bisect_right(xs, x) - 1
        if cell <= 0:
            return 1 + round(max(x - xs[0], 0) / (xs[1] - xs[0]) * (edges[1] - 1))
        return self.model.stop_of(cell - 1) if cell <= len(self.model.played) else edges[cell]

    # Drawing

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, xs = QPainter(self), self._xs()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        foot = self.height() - em(1.05)
        area = QRectF(xs[0], 2, self.width() - em(0.9) - xs[0], foot - 3)
        painter.fillRect(area, self.palette().window())
        self._draw_cells(painter, area, xs)
        if self.graphed and self.model.played:
            self._draw_chances(painter, area, xs)
        self._draw_notes(painter, area)
        x, colour = self.x_of(self.count), self.palette().text().color()
        painter.setPen(ink.pen(colour, 2))
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        painter.setBrush(self.palette().highlight() if self.hasFocus() else colour)
        painter.drawEllipse(QPointF(x, area.bottom() - 1), 4.5, 4.5)
        if self.graphed:
            self._draw_marks(painter, area)

    def _draw_cells(self, painter: QPainter, area: QRectF, xs: list[float]) -> None:
        """Whose each activation was, the rounds, and the activation that is on show."""
        model, palette = self.model, self.palette()
        if (index := model.index_at(self.count)) is not None:
            cell = QRectF(xs[index + 1], area.top(), xs[index + 2] - xs[index + 1], area.height())
            painter.fillRect(cell, faded(palette.text().color(), 0.13))
        for each, left, right in zip(model.played, xs[1:], xs[2:], strict=False):
            tick = QRectF(left + 1, area.bottom() - 3, max(right - left - 2, 1), 3)
            if each.player == 1:  # at the edge that the line climbs to when that player leads
                tick.moveTop(area.top())
            painter.fillRect(tick, theme.player_colour(each.player))
        rounds = groupby(range(len(model.played)), lambda n: model.played[n].round)
        starts = [("Setup", xs[0]), *((f"Round {n}", xs[next(at) + 1]) for n, at in rounds)]
        for (text, left), (_, right) in zip(starts, [*starts[1:], ("", area.right())], strict=True):
            painter.setPen(ink.pen(palette.mid().color(), 1))
            painter.drawLine(QLineF(left, area.top(), left, self.height() - 2))
            fits = self.fontMetrics().horizontalAdvance(text) + 6 < right - left
            painter.setPen(palette.placeholderText().color())
            words = QRectF(left + 5, area.bottom() + 3, right - left, em(1))
            painter.drawText(words, text if fits else text.partition(" ")[2])

    @staticmethod
    def _y(area: QRectF, chance: float) -> float:
        return area.bottom() - 5 - chance * (area.height() - 10)

    def _draw_chances(self, painter: QPainter, area: QRectF, xs: list[float]) -> None:
        even = self._y(area, 0.5)
        painter.setPen(ink.pen(self.palette().mid().color(), 1))
        painter.drawLine(QLineF(xs[1], even, area.right(), even))
        for player in PLAYERS:
            painter.setPen(theme.player_colour(player))
            half = QRectF(xs[0], even, xs[1] - xs[0] - 5, area.height() / 2)
            half.translate(0, -half.height() if player == 1 else 0)
            side = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(half, side, theme.player_glyph(player))
        placed = zip(xs[1:], self.model.chances, strict=False)
        for _, run in groupby(placed, lambda each: each[1] is None):
            line = [QPointF(x, self._y(area, chance)) for x, chance in run if chance is not None]
            if len(line) < 2:
                continue
            shape = QPolygonF([QPointF(line[0].x(), even), *line, QPointF(line[-1].x(), even)])
            for player, top in zip(PLAYERS, (even - area.height(), even), strict=True):
                colour = theme.player_colour(player)
                painter.setClipRect(QRectF(0, top, self.width(), area.height()))
                painter.setPen(ink.NO_PEN)
                painter.setBrush(faded(colour, 0.33))
                painter.drawPolygon(shape)
                painter.setPen(ink.pen(colour, 2))
                painter.drawPolyline(line)
            painter.setClipping(False)

    def _draw_marks(self, painter: QPainter, area: QRectF) -> None:
        """Draw each mark at its player's edge. Where they crowd, the worst is on top."""
        marked = [(n, each) for n, each in enumerate(self.model.judged) if each]
        size = min(em(1), area.height() / 2.6)
        for index, each in sorted(marked, key=lambda pair: pair[1].loss):
            if each.mark:
                y = (area.top() + size * 0.55, area.bottom() - size * 0.55)[each.played.player - 1]
                draw_sign(painter, QPointF(self.middle_of(index), y), each.mark, size)

    def _draw_notes(self, painter: QPainter, area: QRectF) -> None:
        """A variation's own part is boxed. A triangle is a fork, and a bubble is a comment."""
        model, colour = self.model, self.palette().link().color()
        if model.parting is not None:
            own = QRectF(area)
            own.setLeft(min(self.x_of(model.parting), area.right() - 3))
            painter.fillRect(own, faded(ink.ZONE, 0.14))
            painter.setPen(ink.pen(ink.ZONE.darker(130), 1.5, dashed=True))
            painter.setBrush(ink.NO_BRUSH)
            painter.drawRect(own)
        painter.setPen(ink.pen(self.palette().base().color(), 1))
        painter.setBrush(ink.ZONE)
        for count in model.forks:
            painter.drawPolygon(regular(QPointF(self.x_of(count), area.top() + 4), 3, 7, 180))
        painter.setBrush(colour)
        for count in model.comments:
            x, y = self.x_of(count), area.center().y() + (area.height() / 4 if self.graphed else 5)
            corners = (0, 0), (0, -11), (11, -11), (11, -3), (3, -3)
            painter.drawPolygon(QPolygonF([QPointF(x + dx, y + dy) for dx, dy in corners]))

    # Mouse and keys

    def tip_at(self, x: float) -> str:
        model, count = self.model, self._count_at(x)
        if (index := model.index_at(count)) is None:
            return ""
        played, judged = model.played[index], model.judged[index]
        lines = [f"{theme.player_glyph(played.player)} {played.story}"]
        if judged and self.graphed:
            chance = judged.own(judged.chance)
            name = played.before.table.name(played.player)
            mark = f"{judged.mark.capitalize()}. " if judged.mark else ""
            lines.append(f"{mark}{name} then had {percent(chance)}.")
        return "\n".join(map(isolated, lines))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), literal_tip(self.tip_at(event.x())), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        held = event.buttons() & Qt.MouseButton.LeftButton
        if held and (count := self._count_at(event.position().x())) != self.count:
            self.picked.emit(count)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheeled -= event.angleDelta().y() + event.angleDelta().x()
        if abs(self._wheeled) >= NOTCH:
            command, self._wheeled = "step-forward" if self._wheeled > 0 else "step-back", 0
            self.commanded.emit(command)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = _Key(event.key())
        if key in _KEYS:
            self.commanded.emit(_KEYS[key])
        elif key in (_Key.Key_Home, _Key.Key_End):
            self.picked.emit(1 if key == _Key.Key_Home else self.model.length)
        else:
            event.ignore()
