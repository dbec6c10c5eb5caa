"""The pieces as vectors, told apart by shape as well as colour."""

from functools import cache
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPolygonF

from desktop.board import ink
from desktop.board.scenery import Chip, Figure
from desktop.widgets.drawing import faded, regular
from geometry.squares import Footprint, Mat, Square
from operations.aetherium.model.layout import Ground, Node, Piece, Player, Pylon, Schema, Terrain
from operations.aetherium.model.pack import Card, Kind

_TILES = {9: QColor("#34507c"), 7: QColor("#2c5670"), 5: QColor("#2a5862")}


@cache
def _static() -> QImage:
    side, random = 160, Random(0)
    levels = bytes(min(int(random.expovariate(0.17)), 48) for _ in range(side * side))
    image = QImage(levels, side, side, side, QImage.Format.Format_Indexed8)
    red, green, blue = ink.NOISE.red(), ink.NOISE.green(), ink.NOISE.blue()
    image.setColorTable([QColor(red + n, green + n, blue + n).rgb() for n in range(49)])
    return image.convertToFormat(QImage.Format.Format_RGB32)


def draw_noise(painter: QPainter, area: QRectF) -> None:
    brush = QBrush(ink.NOISE)
    if ink.is_raster(painter):
        # The static keeps its grain at every zoom. In SVG and PDF it would only be weight.
        brush = QBrush(_static())
        brush.setTransform(painter.transform().inverted()[0])
    painter.fillRect(area, brush)


def draw_mat(painter: QPainter, mat: Mat) -> None:
    draw_noise(painter, area := QRectF(0, 0, *mat))
    ink.draw_grid(painter, area, faded(ink.FAINT, 0.11))
    painter.setPen(ink.pen(faded(ink.FAINT, 0.55), 0.06))
    painter.setBrush(ink.NO_BRUSH)
    painter.drawRect(area)


def draw_owner(painter: QPainter, player: Player, at: QPointF, radius: float) -> None:
    """Player 1's circle or player 2's diamond, in the painter's pen and brush."""
    if player == 1:
        painter.drawEllipse(at, radius, radius)
    else:
        painter.drawPolygon(regular(at, 4, radius * 1.22))


def _schema(painter: QPainter, schema: Schema) -> None:
    area, colour = ink.box(schema.footprint), _TILES[schema.size]
    inner = area.adjusted(0.05, 0.05, -0.05, -0.05)
    painter.setPen(ink.NO_PEN)
    painter.setBrush(colour)
    painter.drawRoundedRect(inner, 0.18, 0.18)
    ink.draw_grid(painter, area, faded(ink.PALE, 0.14))
    painter.setPen(ink.pen(colour.lighter(190), 0.08, dashed=schema.added))
    painter.setBrush(ink.NO_BRUSH)
    painter.drawRoundedRect(inner, 0.18, 0.18)


def _fixture(painter: QPainter, fixture: Node | Pylon, owner: Player | None) -> None:
    middle = ink.box(fixture.footprint).center()
    colour = ink.colour_of(owner) if owner else ink.PALE
    painter.setPen(ink.NO_PEN)
    painter.setBrush(faded(ink.VOID, 0.6))
    painter.drawRoundedRect(ink.box(fixture.footprint, -0.09), 0.14, 0.14)
    painter.setPen(ink.pen(colour, 0.09))
    if isinstance(fixture, Node):
        painter.setBrush(faded(colour, 0.22))
        painter.drawPolygon(regular(middle, 8, 0.92, 22.5))
        painter.setBrush(colour if owner else ink.NO_BRUSH)
        if owner:
            draw_owner(painter, owner, middle, 0.36)
        else:
            painter.drawPolygon(regular(middle, 8, 0.42, 22.5))
    else:
        middle += QPointF(0, 0.14)
        painter.setBrush(colour if owner else ink.NO_BRUSH)
        corners = ((0, -0.5), (0.37, 0.21), (-0.37, 0.21))
        painter.drawPolygon(QPolygonF([middle + QPointF(*corner) for corner in corners]))
        if owner:
            painter.setPen(ink.NO_PEN)
            painter.setBrush(ink.VOID)
            draw_owner(painter, owner, middle - QPointF(0, 0.02), 0.15)
    if fixture.crowded:
        ink.tag(painter, ink.box(fixture.footprint).topRight(), "!", ink.CAUTION, 0.4)


def _terrain(painter: QPainter, terrain: Terrain) -> None:
    area = ink.box(terrain.footprint, -0.08)
    if terrain.kind is Ground.OBSTACLE:
        painter.setPen(ink.pen(ink.FAINT, 0.06))
        painter.setBrush(QColor("#191d28"))
        painter.drawRect(area)
        painter.drawLine(area.topLeft(), area.bottomRight())
        painter.drawLine(area.topRight(), area.bottomLeft())
        return
    painter.fillRect(area, faded(ink.CAUTION, 0.16))
    _zigzag(painter, ink.centre(terrain.at), 0.2)


def _zigzag(painter: QPainter, at: QPointF, height: float) -> None:
    painter.setPen(ink.pen(faded(ink.CAUTION, 0.85), 0.06))
    swings = enumerate((0, -1, 1, -1, 1, 0))
    painter.drawPolyline([at + QPointF(i * 0.14 - 0.35, y * height) for i, y in swings])


def draw_cleared_resistor(painter: QPainter, square: Square) -> None:
    """With its zigzag moved up, to make room for a number."""
    painter.fillRect(ink.box(Footprint(square), -0.08), QColor("#4a5158"))
    _zigzag(painter, ink.centre(square) - QPointF(0, 0.31), 0.05)


def draw_piece(painter: QPainter, piece: Piece, owner: Player | None = None) -> None:
    match piece:
        case Schema():
            _schema(painter, piece)
        case Terrain():
            _terrain(painter, piece)
        case _:
            _fixture(painter, piece, owner)


def initials(card: Card) -> str:
    words = [word for word in card.title.split() if word.casefold() not in ("the", "lady")]
    if len(words) > 1:
        return (words[0][0] + words[1][0]).upper()
    return (words[0] if words else card.id)[:2].capitalize()


def draw_figure(painter: QPainter, figure: Figure) -> None:
    middle, colour = ink.centre(figure.at), ink.colour_of(figure.player)
    if figure.active:
        painter.setPen(ink.NO_PEN)
        painter.setBrush(faded(ink.PALE, 0.45))
        painter.drawRoundedRect(ink.box(Footprint(figure.at), -0.03), 0.18, 0.18)
    # An Avatar is dark with a bright rim, and every other model the reverse.
    body, trim = (ink.VOID, colour) if figure.card.kind is Kind.AVATAR else (colour, ink.VOID)
    painter.setPen(ink.pen(trim, 0.09 if body is ink.VOID else 0.04))
    painter.setBrush(body)
    draw_owner(painter, figure.player, middle, 0.41)
    ink.write(painter, middle, initials(figure.card), 0.39, ink.PALE if trim is colour else trim)
    if figure.health < 1:
        bar = QRectF(figure.at.x + 0.1, figure.at.y + 0.83, 0.8, 0.14)
        painter.fillRect(bar.adjusted(-0.03, -0.03, 0.03, 0.03), ink.VOID)
        bar.setWidth(bar.width() * figure.health)
        painter.fillRect(bar, ink.LEGAL if figure.health > 0.5 else ink.ILLEGAL)
    if figure.facing:  # over the rest and within the square, so that nothing hides it
        ahead, aside = QPointF(*figure.facing), QPointF(-figure.facing[1], figure.facing[0]) * 0.2
        base = middle + ahead * 0.32
        painter.setPen(ink.pen(ink.VOID, 0.05))
        painter.setBrush(ink.PALE)
        painter.drawPolygon(QPolygonF([middle + ahead * 0.56, base + aside, base - aside]))
    if figure.number:
        corner = middle + QPointF(-0.32, -0.32)
        painter.setPen(ink.NO_PEN)
        painter.setBrush(ink.VOID)
        painter.drawEllipse(corner, 0.18, 0.18)
        ink.write(painter, corner, str(figure.number), 0.3, ink.PALE)


def draw_chip(painter: QPainter, chip: Chip) -> None:
    painter.setPen(ink.pen(ink.VOID, 0.05))
    if chip.player is None:
        middle = ink.centre(chip.at) + QPointF(0.34, -0.34)
        painter.setBrush(ink.CAUTION)
        painter.drawPolygon(regular(middle, 6, 0.32))
        for corner in regular(middle, 3, 0.3, 60).toList():
            painter.drawLine(middle, corner)
        return
    # Player 1's lies on the left and player 2's on the right.
    middle = ink.centre(chip.at) + QPointF(-0.36 if chip.player == 1 else 0.36, -0.4)
    ink.tag(painter, middle, chip.text, ink.colour_of(chip.player), 0.38)
