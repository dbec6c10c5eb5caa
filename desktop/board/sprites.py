"""The SVG drawings under resources/art, recoloured.

A drawing's white, grey (#999) and black stand for three tones, which whoever draws it chooses.
Nothing here needs the window's thread.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import resources
from desktop.board import ink

FOLDER = resources.FOLDER / "art"
_LARGEST = 256  # pixels; few are in sight at that size, and each would be costly to keep


class Tones(NamedTuple):
    light: str = "#fff"
    middle: str = "#999"
    dark: str = "#000"


AS_DRAWN = Tones()


@lru_cache(maxsize=512)
def _source(name: str, tones: Tones) -> bytes:
    colours = dict(zip(AS_DRAWN, tones, strict=True))
    text = (FOLDER / f"{name}.svg").read_text(encoding="utf-8")
    return re.sub(r"#(fff|999|000)\b", lambda found: colours[found[0]], text).encode()


def draw(painter: QPainter, name: str, area: QRectF, tones: Tones = AS_DRAWN) -> None:
    # A renderer belongs to one thread, and is quick to make.
    QSvgRenderer(QByteArray(_source(name, tones))).render(painter, area)


@lru_cache(maxsize=64)
def image(name: str, side: int) -> QImage:
    made = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    made.fill(Qt.GlobalColor.transparent)
    with QPainter(made) as painter:
        draw(painter, name, QRectF(made.rect()))
    return made


def side_of(painter: QPainter) -> int:
    """The side of one square, in the device's own pixels."""
    return max(1, round(abs(painter.deviceTransform().determinant()) ** 0.5))


def stamp(painter: QPainter, name: str, squares: list[tuple[int, int]]) -> None:
    """One drawing on many squares. Where there are pixels it is rendered once, and copied."""
    to_pixels, side = painter.deviceTransform(), side_of(painter)
    if not ink.is_raster(painter) or to_pixels.isRotating() or side > _LARGEST:
        renderer = QSvgRenderer(QByteArray(_source(name, AS_DRAWN)))
        for x, y in squares:
            renderer.render(painter, QRectF(x, y, 1, 1))
        return
    copy, scale, left, top = image(name, side), to_pixels.m11(), to_pixels.dx(), to_pixels.dy()
    if painter.hasClipping():
        seen = painter.clipBoundingRect().adjusted(-1, -1, 0, 0)
        squares = [square for square in squares if seen.contains(*square)]
    painter.save()
    painter.setTransform(to_pixels.inverted()[0], combine=True)
    for x, y in squares:
        painter.drawImage(QPointF(round(left + x * scale), round(top + y * scale)), copy)
    painter.restore()
