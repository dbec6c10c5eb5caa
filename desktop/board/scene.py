"""The board as a graphics scene. Its items only draw: none of them is the model."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPixmapCache
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from desktop.board import ground, ink
from desktop.board.rulers import draw_coordinates
from desktop.board.scenery import Scenery
from desktop.board.things import Layer as Layer
from desktop.board.things import Pose, Thing, things_of
from geometry.squares import Mat, Square
from operations.aetherium.model.layout import Layout

Draw = Callable[[QPainter], None]

_CACHE = 192 * 1024  # kilobytes; Qt's own limit holds one layer of a full screen
# These speak of the position that was presented, so they wait while another is staged.
_WAITING = Layer.LIT, Layer.HINT, Layer.MARKS, Layer.PREVIEW


class _Drawn(QGraphicsItem):
    def __init__(self, layer: Layer, area: QRectF, draw: Draw) -> None:
        super().__init__()
        self._layer, self._area, self._draw = layer, area, draw
        self.setZValue(layer)
        # What follows the pointer or the clock is redrawn each time, so a cache would only cost.
        if layer < Layer.MARKS or layer is Layer.CHIPS:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw(painter)

    def take(self, pose: Pose) -> None:
        self.setTransformOriginPoint(pose.pivot or self._area.center())
        self.setZValue(self._layer + 0.5 * (pose != Pose()))  # over its fellows at rest
        self.setPos(pose.offset)
        self.setRotation(pose.turn)
        self.setScale(pose.scale)
        self.setOpacity(pose.opacity)


class BoardScene(QGraphicsScene):
    def __init__(self) -> None:
        super().__init__()
        QPixmapCache.setCacheLimit(_CACHE)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.scenery = self.shown = Scenery(Layout(mat=Mat(), schemas=()))
        self._staged = False
        self._items: dict[tuple[Layer, Hashable], tuple[Thing, _Drawn]] = {}
        self._overlays: dict[Layer, _Drawn] = {}
        self._posed: list[_Drawn] = []

    @property
    def mat(self) -> Mat:
        return self.scenery.layout.mat

    def present(self, scenery: Scenery) -> None:
        """While another is staged, this is what the board will come back to."""
        resized = scenery.layout.mat != self.mat
        self.scenery = scenery
        if resized:
            self.invalidate(self.sceneRect(), QGraphicsScene.SceneLayer.BackgroundLayer)
        if not self._staged:
            self._show(scenery)

    def stage(self, scenery: Scenery | None) -> None:
        """Show a passing moment in place of what was presented, or with None come back."""
        self._staged = scenery is not None
        self._show(scenery or self.scenery)
        for layer in _WAITING:
            if item := self._overlays.get(layer):
                item.setVisible(not self._staged)

    def _show(self, scenery: Scenery) -> None:
        """Only what looks different is made and drawn again."""
        self.pose(lambda thing: None)
        before, self._items, self.shown = self._items, {}, scenery
        for thing in things_of(scenery):
            place = thing.layer, thing.key
            if place in before and before[place][0] == thing:
                self._items[place] = before.pop(place)
            else:
                self._items[place] = thing, self._add(thing.layer, thing.area, thing.draw)
        for _, item in before.values():
            self.removeItem(item)

    def pose(self, posing: Callable[[Thing], Pose | None]) -> None:
        """Move things from their places. Those that are given no pose go back."""
        for item in self._posed:
            item.take(Pose())
        self._posed = []
        for thing, item in self._items.values():
            if pose := posing(thing):
                item.take(pose)
                self._posed.append(item)

    def overlay(self, layer: Layer, draw: Draw | None, area: QRectF | None = None) -> None:
        """Replace what is drawn on a layer. `area` bounds it, where that is less than the mat."""
        if old := self._overlays.pop(layer, None):
            self.removeItem(old)
        if draw:
            margin = 9 if layer >= Layer.MARKS else 1
            whole = QRectF(0, 0, *self.mat) if area is None else area
            item = self._add(layer, whole.adjusted(-margin, -margin, margin, margin), draw)
            item.setVisible(not (self._staged and layer in _WAITING))
            self._overlays[layer] = item

    def _add(self, layer: Layer, area: QRectF, draw: Draw) -> _Drawn:
        item = _Drawn(layer, area, draw)
        self.addItem(item)
        return item

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(QRectF(rect).adjusted(-1, -1, 1, 1), ink.VOID)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ground.draw_mat(painter, self.mat)

    def draw_coordinates(self, painter: QPainter, seen: QRectF, current: Square | None) -> None:
        draw_coordinates(painter, self.mat, seen, current)
