"""The board as a graphics scene. Its items only draw: none of them is the model."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from functools import partial
from math import ceil, floor

from PySide6.QtCore import QEasingCurve, QPointF, QRect, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from desktop.board import art, ink, marks
from desktop.board.scenery import Scenery
from desktop.settings import settings
from desktop.widgets.drawing import faded
from desktop.widgets.parts import font
from geometry.squares import Footprint, Mat, Square, column_name
from operations.aetherium.model.layout import Layout

Draw = Callable[[QPainter], None]
Paths = Mapping[Hashable, Sequence[Square]]
Turn = tuple[Footprint, int]  # a Schema, and the quarters that it has turned clockwise


class Layer(IntEnum):
    """From the bottom up. Tools own LIT, MARKS and PREVIEW."""

    SCHEMAS = auto()
    ZONES = auto()
    TERRAIN = auto()
    TRAILS = auto()
    LIT = auto()
    HINT = auto()
    FIXTURES = auto()
    FIGURES = auto()
    LAST = auto()
    MARKS = auto()
    CHIPS = auto()
    PREVIEW = auto()
    CURSOR = auto()


class _Drawn(QGraphicsItem):
    def __init__(self, layer: Layer, area: QRectF, draw: Draw, cached: bool) -> None:
        super().__init__()
        self._area, self._draw = area, draw
        self.setZValue(layer)
        if cached:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw(painter)


def _things(scenery: Scenery) -> Iterator[tuple[Hashable, Layer, Footprint, Draw]]:
    """Everything that can move, each with a key that survives the move."""
    layout = scenery.layout
    for layer, pieces in ((Layer.SCHEMAS, layout.schemas), (Layer.FIXTURES, layout.fixtures)):
        for index, piece in enumerate(pieces):
            draw = partial(art.draw_piece, piece=piece, owner=scenery.control.get(piece.at))
            yield (layer, index), layer, piece.footprint, draw
    for index, terrain in enumerate(layout.terrain):
        draw = partial(art.draw_piece, piece=terrain)
        yield (Layer.TERRAIN, index), Layer.TERRAIN, terrain.footprint, draw
    for figure in scenery.figures:
        draw = partial(art.draw_figure, figure=figure)
        yield figure.key, Layer.FIGURES, Footprint(figure.at), draw
    for index, chip in enumerate(scenery.chips):
        draw = partial(art.draw_chip, chip=chip)
        yield (Layer.CHIPS, index, chip.player), Layer.CHIPS, Footprint(chip.at), draw


class BoardScene(QGraphicsScene):
    """`cached` suits a screen. Leave it off to export, where items must stay vectors."""

    def __init__(self, *, cached: bool = False) -> None:
        super().__init__()
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.scenery = Scenery(Layout(mat=Mat(), schemas=()))
        self._cached = cached
        self._items: dict[Hashable, tuple[_Drawn, Square]] = {}
        self._overlays: dict[Layer, _Drawn] = {}
        self._routes: list[tuple[_Drawn, list[QPointF]]] = []
        self._turning: list[tuple[_Drawn, int]] = []
        self.glide = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.glide.valueChanged.connect(self._advance)

    @property
    def mat(self) -> Mat:
        return self.scenery.layout.mat

    def present(
        self, scenery: Scenery, paths: Paths | None = None, turn: Turn | None = None
    ) -> None:
        """Given `paths`, even none, whatever has moved glides there: by its path, or straight."""
        self.skip()
        resized = scenery.layout.mat != self.mat
        before, self._items, self.scenery = self._items, {}, scenery
        for item, _ in before.values():
            self.removeItem(item)
        for key, layer, footprint, draw in _things(scenery):
            item = self._add(layer, ink.box(footprint, 0.5), draw)
            self._items[key] = item, footprint.at
            if turn and turn[0].covers(footprint.at):
                item.setTransformOriginPoint(ink.box(turn[0]).center())
                self._turning.append((item, 90 * turn[1]))
            elif paths is not None and key in before and before[key][1] != footprint.at:
                route = dict.fromkeys((before[key][1], *paths.get(key, ()), footprint.at))
                end = ink.centre(footprint.at)
                self._routes.append((item, [ink.centre(square) - end for square in route]))
        zones = partial(marks.draw_zones, layout=scenery.layout)
        self.overlay(Layer.ZONES, zones if scenery.zones and scenery.layout.fixtures else None)
        last = partial(marks.draw_last, scenery=scenery)
        self.overlay(Layer.LAST, last if scenery.last else None)
        trails = partial(marks.draw_trails, scenery=scenery)
        self.overlay(Layer.TRAILS, trails if scenery.trails else None)
        if resized:
            self.invalidate(self.sceneRect(), QGraphicsScene.SceneLayer.BackgroundLayer)
        if (self._routes or self._turning) and settings().animation:
            longest = max((len(route) for _, route in self._routes), default=6)
            self.glide.setDuration(min(140 + 70 * longest, 700))
            self._advance(0)
            self.glide.start()

    def skip(self) -> None:
        """Bring a glide to its end at once."""
        self.glide.stop()
        self._advance(1)
        self._routes, self._turning = [], []

    def _advance(self, progress: float) -> None:
        for item, degrees in self._turning:
            item.setRotation(degrees * (progress - 1))
        for item, route in self._routes:
            along = progress * (len(route) - 1)
            start, end = route[floor(along)], route[ceil(along)]
            item.setPos(start + (end - start) * (along % 1))

    def overlay(self, layer: Layer, draw: Draw | None, area: QRectF | None = None) -> None:
        """Replace what is drawn on a layer. `area` bounds it, where that is less than the mat."""
        if old := self._overlays.pop(layer, None):
            self.removeItem(old)
        if draw:
            margin = 9 if layer >= Layer.MARKS else 1
            whole = QRectF(0, 0, *self.mat) if area is None else area
            self._overlays[layer] = self._add(
                layer, whole.adjusted(-margin, -margin, margin, margin), draw
            )

    def _add(self, layer: Layer, area: QRectF, draw: Draw) -> _Drawn:
        # What follows the pointer is redrawn each time, so a cache would only cost.
        item = _Drawn(layer, area, draw, self._cached and layer < Layer.MARKS)
        self.addItem(item)
        return item

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(QRectF(rect).adjusted(-1, -1, 1, 1), ink.VOID)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        art.draw_mat(painter, self.mat)

    def draw_coordinates(self, painter: QPainter, seen: QRectF, current: Square | None) -> None:
        """Along the mat's top and left edges, or those of `seen` once they are out of sight."""
        to_pixels = painter.transform()
        mat, seen = to_pixels.mapRect(QRectF(0, 0, *self.mat)), to_pixels.mapRect(seen)
        side = mat.width() / self.mat.width
        painter.save()
        painter.resetTransform()
        painter.setFont(font(0.85))
        metrics = painter.fontMetrics()
        wide, high = metrics.horizontalAdvance("100") + 6, metrics.height() + 2
        top, left = max(mat.top() - high - 1, seen.top()), max(mat.left() - wide - 1, seen.left())
        painter.fillRect(QRectF(left, top, mat.right() - left, high), faded(ink.VOID, 0.85))
        painter.fillRect(QRectF(left, top, wide, mat.bottom() - top), faded(ink.VOID, 0.85))

        def name(text: str, area: QRectF, lit: bool) -> None:
            if lit:
                painter.fillRect(area, ink.PALE)
            painter.setPen(ink.VOID if lit else ink.FAINT)
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)

        right, bottom = seen.right() - wide / 2.4, seen.bottom() - high / 3  # none is cut in half
        x_now, y_now = current if current and self.mat.holds(current) else (None, None)
        across = ceil(metrics.horizontalAdvance(column_name(self.mat.width - 1)) * 1.2 / side)
        for x in (*range(0, self.mat.width, across), x_now):
            if x is not None and left + wide <= (at := mat.left() + (x + 0.5) * side) < right:
                name(column_name(x), QRectF(at - wide / 2.4, top, wide / 1.2, high), x == x_now)
        for y in (*range(0, self.mat.height, ceil(high * 0.8 / side)), y_now):
            if y is not None and top + high <= (at := mat.top() + (y + 0.5) * side) < bottom:
                name(str(y + 1), QRectF(left, at - high / 2, wide, high), y == y_now)
        painter.restore()
