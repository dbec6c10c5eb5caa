"""The board as a graphics scene. None of its items is the model."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPixmapCache
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene

from desktop.board import ground, ink
from desktop.board.framing import parts_around
from desktop.board.items import Draw, Overlay, ThingItem, Zooming
from desktop.board.scenery import Scenery
from desktop.board.things import Layer as Layer
from desktop.board.things import Pose, Thing, things_of
from geometry.squares import Mat
from operations.aetherium.model.layout import Layout

_FLOOR = Layer.LIGHTS  # and the layers beneath
_CACHE = 192 * 1024  # kilobytes; Qt's own limit holds one layer of a full screen
# These speak of the position that was presented, so they wait while another is staged.
_WAITING = Layer.THREATS, Layer.LIT, Layer.HINT, Layer.MARKS, Layer.PREVIEW


class BoardScene(QGraphicsScene):
    def __init__(self) -> None:
        super().__init__()
        QPixmapCache.setCacheLimit(_CACHE)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.scenery = self.shown = Scenery(Layout(mat=Mat(), schemas=()))
        self.staged = False
        self._items: dict[tuple[Layer, Hashable], ThingItem] = {}
        self._overlays: dict[Layer, Overlay] = {}
        self._posed: list[ThingItem] = []
        self._floor: list[ThingItem] = []
        self._zooming = Zooming(self)
        self._zooming.timeout.connect(self._redraw)

    @property
    def mat(self) -> Mat:
        return self.scenery.layout.mat

    def present(self, scenery: Scenery) -> None:
        """Show a scenery or, while another is staged, keep it to come back to."""
        self.scenery = scenery
        if not self.staged:
            self._show(scenery)

    def stage(self, scenery: Scenery | None) -> None:
        """Show a passing moment in place of what was presented, or with None come back."""
        self.staged = scenery is not None
        self._show(scenery or self.scenery)
        for layer in _WAITING:
            if item := self._overlays.get(layer):
                item.setVisible(not self.staged)

    def _show(self, scenery: Scenery) -> None:
        """Update the items, making and drawing again only those that look different."""
        self._put_back()
        before, self._items, self.shown = self._items, {}, scenery
        for thing in things_of(scenery):
            place = thing.layer, thing.key
            if place in before and before[place].thing == thing:
                self._items[place] = before.pop(place)
            else:
                self._items[place] = ThingItem(thing, self._zooming)
                self.addItem(self._items[place])
        for item in before.values():
            item.forget()
            self.removeItem(item)
        self._lay_floor()

    def _put_back(self) -> None:
        while self._posed:
            self._posed.pop().take(Pose())

    def pose(self, posing: Callable[[Thing], Pose | None]) -> None:
        """Move things from their places. Those that are given no pose go back."""
        self._put_back()
        for item in self._items.values():
            if pose := posing(item.thing):
                item.take(pose)
                self._posed.append(item)
        self._lay_floor()

    def _lay_floor(self) -> None:
        """Draw the lowest things, which are the largest, as background while none moves.

        A view keeps a copy of that, and so need not blend them in every frame.
        """
        low = [item for item in self._items.values() if item.thing.layer <= _FLOOR]
        moving = any(item.thing.layer <= _FLOOR for item in self._posed)
        floor = [] if moving else sorted(low, key=lambda item: item.thing.layer)
        if floor != self._floor:
            self._floor = floor
            for item in low:
                item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents, not moving)
            self._redraw()

    def _redraw(self) -> None:
        for view in self.views():
            view.resetCachedContent()
        self.update()

    def overlay(self, layer: Layer, draw: Draw | None, area: QRectF | None = None) -> None:
        """Replace what is drawn on a layer. `area` bounds it, where that is less than the mat."""
        if old := self._overlays.pop(layer, None):
            self.removeItem(old)
        if draw:
            margin = 9 if layer >= Layer.MARKS else 1
            whole = QRectF(0, 0, *self.mat) if area is None else area
            item = Overlay(layer, whole.adjusted(-margin, -margin, margin, margin), draw)
            item.setVisible(not (self.staged and layer in _WAITING))
            self._overlays[layer] = item
            self.addItem(item)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        seen = QRectF(rect).adjusted(-1, -1, 1, 1)
        for beyond in parts_around(seen, QRectF(0, 0, *self.mat).adjusted(1, 1, -1, -1)):
            painter.fillRect(beyond, ink.VOID)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        ground.draw_mat(painter, self.mat)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for item in self._floor:
            if seen.intersects(item.thing.area):
                painter.save()
                item.draw(painter, seen)
                painter.restore()
