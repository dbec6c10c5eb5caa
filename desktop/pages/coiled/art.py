"""The things on the console. Each is drawn on a square from -50 to 50, then scaled to `size`."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QPolygonF, QRadialGradient

from desktop.widgets.drawing import faded
from operations.coiled.pack import Star

_STAR_COLOURS = {
    "black": "#05060a",
    "red": "#ff6b4a",
    "brown": "#b0714a",
    "white": "#e4ecff",
    "orange": "#ffa347",
    "blue": "#7db8ff",
    "pulsar": "#b9a6ff",
    "neutron": "#cfe8ff",
    "mirror": "#d9dee8",
    "magnetar": "#8ff0e0",
    "protostar": "#f7a8c4",
    "carbon": "#c8482f",
    "supernova": "#ff8fa3",
    "variable": "#ffb98a",
    "ember": "#d9622b",
    "placeholder": "#8d9bb0",
}
_TEAPOT = 8


@contextmanager
def _square(painter: QPainter, at: QPointF, size: float) -> Iterator[None]:
    painter.save()
    painter.translate(at)
    painter.scale(size / 100, size / 100)
    painter.setPen(Qt.PenStyle.NoPen)
    yield
    painter.restore()


def _discs(painter: QPainter, colour: QColor | str, *discs: tuple[int, int, int]) -> None:
    painter.setBrush(QColor(colour))
    for x, y, radius in discs:
        painter.drawEllipse(QPointF(x, y), radius, radius)


def _shape(painter: QPainter, colour: QColor | str, *corners: tuple[int, int]) -> None:
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))


def glow(painter: QPainter, at: QPointF, radius: float, colour: QColor) -> None:
    fade = QRadialGradient(at, radius)
    fade.setColorAt(0.3, faded(colour, 0.75))
    fade.setColorAt(1, faded(colour, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fade)
    painter.drawEllipse(at, radius, radius)


def star(painter: QPainter, at: QPointF, size: float, kind: Star) -> None:
    """Draw a star. Its look is read from its name, so that a pack needs no key for it."""
    words = kind.name.casefold().split()
    colour = QColor(next((_STAR_COLOURS[w] for w in words if w in _STAR_COLOURS), "#ffd75e"))
    glow(painter, at, size * 0.95, QColor("#ff9d4d") if "black" in words else colour)
    with _square(painter, at, size):
        if {"pulsar", "supernova"} & {*words}:
            for _ in range(rays := 2 if "pulsar" in words else 12):
                painter.rotate(360 / rays)
                _shape(painter, faded(colour, 0.7), (-9, -20), (22, -78), (14, -10))
        if "binary" in words:
            _sun(painter, colour, QPointF(-19, 14), 30)
            _sun(painter, QColor("#ff9a4d"), QPointF(28, -22), 21)
        elif "gold" in words:
            for _ in range(5):
                painter.rotate(72)
                _shape(painter, colour, (0, -56), (14, -18), (0, 6), (-14, -18))
        elif "black" in words:
            _discs(painter, colour, (0, 0, 44))
        else:
            _sun(painter, colour, QPointF(), 26 if {"pulsar", "neutron"} & {*words} else 44)
        if {"boxed", "placeholder"} & {*words}:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(colour.lighter(130), 4))
            painter.drawRect(-50, -50, 100, 100)


def _sun(painter: QPainter, colour: QColor, at: QPointF, radius: float) -> None:
    light = QRadialGradient(at, radius)
    light.setColorAt(0, colour.lighter(150))
    light.setColorAt(0.85, colour)
    painter.setBrush(light)
    painter.drawEllipse(at, radius, radius)


def rocky(painter: QPainter, at: QPointF, size: float, warm: bool) -> None:
    colour = QColor("#c08563" if warm else "#8d9bb0")
    with _square(painter, at, size):
        _discs(painter, colour, (0, 0, 29))
        _discs(painter, colour.darker(140), (-10, -9, 7), (11, 6, 5), (-5, 15, 4))


def giant(painter: QPainter, at: QPointF, size: float, warm: bool) -> None:
    colour = QColor("#b98be0" if warm else "#5fa8d8")
    ring = QRectF(-56, -15, 112, 30)
    with _square(painter, at, size):
        painter.rotate(-20)
        painter.setPen(QPen(colour.darker(135), 7))
        painter.drawArc(ring, 0, 180 * 16)
        painter.setPen(Qt.PenStyle.NoPen)
        _discs(painter, colour, (0, 0, 36))
        painter.setPen(QPen(colour.darker(135), 7))
        painter.drawArc(ring, 180 * 16, 180 * 16)


def cloud(painter: QPainter, at: QPointF, size: float, face: int) -> None:
    colour = QColor(("#9c9486", "#7f9fd0", "#8fa3a8", "#63bd94")[face - 1])
    with _square(painter, at, size):
        _discs(painter, faded(colour, 0.6), (-24, 8, 24), (0, -10, 30), (25, 8, 24), (0, 14, 22))
        _discs(painter, colour.lighter(135), (-22, 8, 4), (-4, -18, 5), (8, 10, 4), (27, 2, 3))


def tail(painter: QPainter, head: QPointF, end: QPointF, size: float) -> None:
    fade = QLinearGradient(head, end)
    fade.setColorAt(0, QColor(255, 190, 220, 170))
    fade.setColorAt(1, QColor(255, 190, 220, 20))
    painter.setPen(QPen(fade, size * 0.28, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(head, end)


def rogue(painter: QPainter, at: QPointF, size: float, kind: str, face: int) -> None:
    colour = QColor("#e77fae")
    if kind == "star":
        glow(painter, at, size * 0.7, colour)
    with _square(painter, at, size):
        if kind == "monolith":
            _shape(painter, colour.darker(260), (-20, -34), (6, -42), (6, 34), (-20, 42))
            _shape(painter, colour, (6, -42), (18, -36), (18, 38), (6, 34))
        elif kind == "star":
            _shape(painter, colour, (0, -46), (12, 0), (0, 46), (-12, 0))
            _shape(painter, colour, (-46, 0), (0, 12), (46, 0), (0, -12))
        elif kind != "scenery":
            _discs(painter, colour, (0, 0, 29 if kind == "planet" else 20))
            _discs(painter, colour.darker(140), (-6, -5, 6), (8, 8, 4))
        elif face == _TEAPOT:
            _discs(painter, colour, (0, 4, 27), (0, -26, 6))
            _shape(painter, colour, (-20, 22), (-48, -18), (-38, -18), (-18, 0))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(colour, 7))
            painter.drawEllipse(QPointF(29, 2), 14, 14)
        else:
            _shape(painter, colour, (-30, -8), (-10, -30), (20, -24), (32, 4), (12, 28), (-20, 22))
            _discs(painter, colour.darker(140), (-8, -6, 7), (12, 9, 4))


def depot(painter: QPainter, at: QPointF, size: float, hull: QColor, lights: QColor) -> None:
    with _square(painter, at, size):
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(hull.lighter(130), 10))
        painter.drawEllipse(QPointF(), 42, 42)
        for _ in range(6):
            painter.rotate(60)
            painter.setPen(QPen(hull, 4))
            painter.drawLine(0, 0, 0, 37)
            painter.setPen(Qt.PenStyle.NoPen)
            _discs(painter, lights, (0, 42, 2))
        _discs(painter, hull.lighter(160), (0, 0, 14))
        _discs(painter, lights, (0, 0, 5))


def vessel(painter: QPainter, at: QPointF, size: float, colour: QColor) -> None:
    with _square(painter, at, size):
        painter.setPen(QPen(colour, 8, j=Qt.PenJoinStyle.RoundJoin))
        _shape(painter, "white", (0, -50), (36, 30), (0, 12), (-36, 30))
