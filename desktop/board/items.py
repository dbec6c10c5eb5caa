"""The scene's items. They only draw, and keep a copy of what they drew so as to do it quickly."""

from collections.abc import Callable
from itertools import count
from math import isclose

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache, QRegion, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from desktop.board.things import Layer, Pose, Thing

Draw = Callable[[QPainter], None]

_LARGEST_COPY = 6_000_000  # pixels
_VAST = 40 * 40  # squares
_CREEP = 0.1  # a smaller change of scale between two frames is part of a smooth zoom
_SOFT = Layer.UNDERSIDES, Layer.LIGHTS  # they have no detail for rough scaling to spoil
_serials = count()


class Overlay(QGraphicsItem):
    def __init__(self, layer: Layer, area: QRectF, draw: Draw) -> None:
        super().__init__()
        self._area, self._draw = area, draw
        self.setZValue(layer)
        # What follows the pointer or the clock is redrawn each time, so a cache would only cost.
        if layer < Layer.MARKS:
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def boundingRect(self) -> QRectF:
        return self._area

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw(painter)


class Zooming(QTimer):
    """Active during a smooth zoom, which has no time to draw everything afresh in each frame."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=70)
        self._scale = 0.0

    def note(self, scale: float) -> None:
        if not isclose(scale, self._scale):
            if self.isActive() or isclose(scale, self._scale, rel_tol=_CREEP):
                self.start()
            self._scale = scale


class ThingItem(QGraphicsItem):
    """One thing in the scene, with a cached picture that is exact at rest, unlike Qt's."""

    def __init__(self, thing: Thing, zooming: Zooming) -> None:
        super().__init__()
        self.thing, self._zooming = thing, zooming
        self._key = f"thing {next(_serials)}"
        self._scale, self._corner, self._seen = 0.0, QPointF(), QRegion()  # of its copy
        self.setZValue(thing.layer)
        self._vast = thing.area.width() * thing.area.height() > _VAST
        if self._vast:  # Qt's cache holds just the part that is in sight
            self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def boundingRect(self) -> QRectF:
        return self.thing.area

    def take(self, pose: Pose) -> None:
        self.setTransformOriginPoint(pose.pivot or self.thing.area.center())
        self.setZValue(
            self.thing.layer + (0 if pose == Pose() else 0.5)
        )  # over its fellows at rest
        self.setPos(pose.offset)
        self.setRotation(pose.turn)
        self.setScale(pose.scale)
        self.setOpacity(pose.opacity)

    def forget(self) -> None:
        QPixmapCache.remove(self._key)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        self.draw(painter, option.exposedRect)

    def draw(self, painter: QPainter, exposed: QRectF) -> None:
        to_pixels, area = painter.deviceTransform(), self.thing.area
        at_rest = self.sceneTransform().inverted()[0] * to_pixels
        scale, copy = at_rest.m11(), QPixmap()
        self._zooming.note(scale)
        if self._vast or area.width() * area.height() * scale**2 > _LARGEST_COPY:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(exposed, Qt.ClipOperation.IntersectClip)
            self.thing.draw(painter)
            return
        kept = QPixmapCache.find(self._key, copy)
        if not (kept and (self._zooming.isActive() or isclose(scale, self._scale))):
            copy = self._copy(at_rest)
        if isclose(to_pixels.m11(), self._scale) and not to_pixels.isRotating():
            painter.setTransform(to_pixels.inverted()[0], combine=True)
            painter.translate(to_pixels.map(self._corner).toPoint())
        else:
            smooth = self.thing.layer not in _SOFT
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
            painter.translate(self._corner)
            painter.scale(1 / self._scale, 1 / self._scale)
        if self.thing.parts:
            painter.setClipRegion(self._seen, Qt.ClipOperation.IntersectClip)
        painter.drawPixmap(0, 0, copy)

    def _copy(self, to_pixels: QTransform) -> QPixmap:
        pixels = to_pixels.mapRect(self.thing.area).toAlignedRect()
        self._scale = to_pixels.m11()
        self._corner, self._seen = to_pixels.inverted()[0].map(QPointF(pixels.topLeft())), QRegion()
        for part in self.thing.parts:
            self._seen += to_pixels.mapRect(part).toAlignedRect().translated(-pixels.topLeft())
        copy = QPixmap(pixels.size())
        copy.fill(Qt.GlobalColor.transparent)
        with QPainter(copy) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-QPointF(pixels.topLeft()))
            painter.setTransform(to_pixels, combine=True)
            self.thing.draw(painter)
        QPixmapCache.insert(self._key, copy)
        return copy
