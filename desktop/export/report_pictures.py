"""The pictures in a battle report, as the bytes of files. Any thread may draw them."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from desktop.board import art, ground, ink
from desktop.board.lines import draw_lines, line_area
from desktop.board.picture import paint_things
from desktop.board.positions import scenery_of
from desktop.board.rulers import draw_coordinates
from desktop.board.scenery import Figure, Scenery
from desktop.widgets.images import encode
from geometry.squares import Mat, Square
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import Player
from operations.aetherium.review.lines import Line
from operations.aetherium.workshop.editing import extent

_SIDE = 520  # pixels on the page, at which the coordinates are the right size
_SHARPNESS = 2
_LEAST = 11  # squares across, so that a short line is seen in its surroundings
_EMBLEM = 96


def _framed(subject: QRectF, mat: Mat) -> QRectF:
    """A square round it, with room for the coordinates, and as far as may be on the mat."""
    side = max(subject.width() + 2, subject.height() + 2, _LEAST)
    ruler = side / 16
    area = QRectF(subject.topLeft(), QSizeF(side, side))
    area.moveCenter(subject.center())
    area.moveLeft(max(min(area.left(), mat.width - side), min(0, (mat.width - side) / 2)))
    area.moveTop(max(min(area.top(), mat.height - side), min(0, (mat.height - side) / 2)))
    return area.adjusted(-ruler, -ruler, 0, 0)


def _drawn(
    scenery: Scenery, subject: QRectF, over: Callable[[QPainter], None] | None = None
) -> bytes:
    mat = scenery.layout.mat
    area = _framed(subject, mat)
    image = QImage(_SIDE * _SHARPNESS, _SIDE * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    image.fill(ink.VOID)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_SIDE / area.width(), _SIDE / area.height())
        painter.translate(-area.topLeft())
        ground.draw_mat(painter, mat)
        paint_things(painter, scenery)
        if over:
            over(painter)
        draw_coordinates(painter, mat, area, None)
    return encode(image, "jpeg", 80)


def board(scenery: Scenery, *, whole: bool = False) -> bytes:
    """The `whole` Server, or else the part that has the models."""
    layout = scenery.layout
    squares = [square for figure in scenery.figures for square in figure.footprint.squares()]
    if whole or not squares:
        squares += extent(layout) if layout.schemas else (Square(0, 0), Square(*layout.mat))
    return _drawn(scenery, ink.bounds(squares))


def line(line: Line, beside: Line | None = None, *, good: bool = True) -> bytes:
    """A line of play, in a frame that would also hold the one that it is shown `beside`."""
    area = line_area(line, beside or line).adjusted(-1, -1, 1, 1)
    pair = (line, None) if good else (None, line)
    return _drawn(scenery_of(line.before), area, lambda painter: draw_lines(painter, *pair))


def emblem(card: Card, player: Player) -> bytes:
    image = QImage(_EMBLEM, _EMBLEM, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_EMBLEM / card.base, _EMBLEM / card.base)
        art.draw_figure(painter, Figure(None, player, card, Square(0, 0)))
    return encode(image)
