"""The noise, and the Schemas that float on it."""

from functools import cache, lru_cache
from random import Random
from typing import NamedTuple
from zlib import crc32

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QTransform,
)

from desktop.board import ink, sprites
from desktop.widgets.drawing import faded
from geometry.squares import Mat
from operations.aetherium.model.layout import LARGE, MEDIUM, SMALL, Schema

# A Schema's face, and the light of its edge and circuits. Both players' colours stand out on each.
_TILES = {
    LARGE: (QColor("#393a62"), QColor("#b0a8ff")),
    MEDIUM: (QColor("#2f425c"), QColor("#9dc0f0")),
    SMALL: (QColor("#29474f"), QColor("#8fdcd4")),
}
_GOLD = QColor("#e8c878")
_TEXTURE = 384  # pixels
_DEPTH = 0.26  # of the side that shows below a Schema
GLOW = 0.9  # how far a Schema's light reaches over the noise
PATTERNS = 12  # of circuits, for each size: few enough to stay in their cache
_COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


@cache
def _static() -> QImage:
    """The texture of the noise. It is opaque, so that it is copied rather than blended."""
    return sprites.image("pieces/noise", _TEXTURE).convertToFormat(QImage.Format.Format_RGB32)


def draw_noise(painter: QPainter, area: QRectF) -> None:
    brush = QBrush(ink.NOISE)
    if ink.is_raster(painter):
        # The static keeps its grain at every zoom. In SVG and PDF it would only be weight.
        brush, grain = QBrush(_static()), painter.transform().m11()
        brush.setTransform(QTransform.fromScale(1 / grain, 1 / grain))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(area, brush)
    painter.restore()


def draw_mat(painter: QPainter, mat: Mat) -> None:
    draw_noise(painter, area := QRectF(0, 0, *mat))
    ink.draw_grid(painter, area, faded(ink.FAINT, 0.09))
    painter.setPen(ink.pen(faded(ink.FAINT, 0.4), 0.05))
    painter.setBrush(ink.NO_BRUSH)
    painter.drawRect(area)


class _Circuit(NamedTuple):
    tracks: QPainterPath
    pads: QPainterPath
    contacts: QPainterPath
    plates: QPainterPath


@lru_cache(maxsize=64)
def _circuit(size: int, pattern: int) -> _Circuit:
    """A Schema's circuit. It fans out from the top edge, so that a turn shows."""
    random, pitch = Random(f"{size}:{pattern}"), 4  # points to a square
    last = size * pitch
    circuit = _Circuit(QPainterPath(), QPainterPath(), QPainterPath(), QPainterPath())
    tracks, pads, contacts, plates = circuit
    used: set[tuple[int, int]] = set()

    def lay(x: int, y: int, heading: int, length: int) -> None:
        points = [(x, y)]
        for step in range(length):
            if step % 4 == 3 and random.random() < (0.9 if heading % 2 else 0.4):
                heading = (heading + random.choice((-1, 1))) % 8
            dx, dy = _COMPASS[heading]
            crosses = dx and dy and {(x + dx, y), (x, y + dy)} <= used
            x, y = x + dx, y + dy
            if crosses or (x, y) in used or not (1 < x < last - 1 and 1 < y < last - 1):
                break
            points.append((x, y))
        if len(points) > 3:
            used.update(points)
            line = [QPointF(*point) / pitch for point in points]
            tracks.addPolygon(line)
            pads.addEllipse(line[-1], 0.075, 0.075)
            if points[0][1] > 1:
                pads.addEllipse(line[0], 0.05, 0.05)

    for x in range(3, size + 2):
        contacts.addRect(x / pitch - 0.065, 0.1, 0.13, 0.24)
        lay(x, 1, 2, random.randrange(6, last))
    for _ in range(size * size // 3):
        x, y = random.randrange(3, last - 3), random.randrange(3, last - 3)
        heading = random.randrange(0, 8, 2)
        across = _COMPASS[(heading + 2) % 8]
        for lane in range(random.randrange(1, 4)):
            start = x + lane * across[0], y + lane * across[1]
            if start not in used and min(start) > 1 and max(start) < last - 1:
                lay(*start, heading, random.randrange(6, 16))
    for square in Mat(size, size).squares():
        if random.random() < 0.35:
            plates.addRect(QRectF(*square, 1, 1).adjusted(0.08, 0.08, -0.08, -0.08))
    return circuit


def draw_underside(painter: QPainter, schema: Schema) -> None:
    """Draw a Schema's glow and thickness, which go beneath every Schema's face."""
    face, light = _TILES[schema.size]
    slab = ink.box(schema.footprint, -0.04).adjusted(0, 0, 0, _DEPTH)
    painter.setBrush(ink.NO_BRUSH)
    for reach in (0.12, 0.26, 0.42, 0.6):
        painter.setPen(ink.pen(faded(light, 0.028), 2 * reach))
        painter.drawRoundedRect(slab, 0.2, 0.2)
    painter.setPen(ink.pen(faded(light, 0.3), 0.03))
    painter.setBrush(face.darker(210))
    painter.drawRoundedRect(slab, 0.2, 0.2)
    y = slab.bottom() - _DEPTH / 2
    painter.setPen(ink.pen(faded(light, 0.55), 0.05))
    painter.drawLines([QLineF(x + 0.36, y, x + 0.64, y) for x in _columns(schema)])


def _columns(schema: Schema) -> range:
    return range(schema.at.x, schema.at.x + schema.size)


def draw_schema(painter: QPainter, schema: Schema, pattern: int = 0, turns: int = 0) -> None:
    """Draw a Schema's face, with its pattern turned so many quarters clockwise."""
    if schema.tile:
        pattern, turns = crc32(schema.tile.encode()), schema.turns
    area, (face, light) = ink.box(schema.footprint), _TILES[schema.size]
    inner = area.adjusted(0.05, 0.05, -0.05, -0.05)
    sheen = QLinearGradient(area.topLeft(), area.bottomLeft())
    sheen.setStops([(0, face.lighter(116)), (1, face.darker(110))])
    painter.setPen(ink.NO_PEN)
    painter.setBrush(sheen)
    painter.drawRoundedRect(inner, 0.18, 0.18)
    ink.draw_grid(painter, area, faded(ink.VOID, 0.5))

    circuit = _circuit(schema.size, pattern)
    painter.save()
    painter.translate(area.center())
    painter.rotate(90 * turns)
    painter.translate(-schema.size / 2, -schema.size / 2)
    painter.fillPath(circuit.plates, faded(light, 0.035))
    painter.strokePath(circuit.tracks, ink.pen(faded(light, 0.12), 0.045))
    painter.fillPath(circuit.pads, faded(light, 0.2))
    painter.fillPath(circuit.contacts, faded(_GOLD, 0.62))
    painter.restore()

    painter.setBrush(ink.NO_BRUSH)
    edge = max(0.05, 1 / sprites.side_of(painter))  # so that a thumbnail's tiles stay apart
    painter.setPen(ink.pen(faded(light, 0.1), 0.2))
    painter.drawRoundedRect(inner.adjusted(0.1, 0.1, -0.1, -0.1), 0.1, 0.1)
    painter.setPen(ink.pen(faded(light, 0.75), edge, dashed=schema.added))
    painter.drawRoundedRect(inner, 0.18, 0.18)
