"""The setup sheet's map, in black, white and grey. One unit is one square."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from desktop.board import art, emblems, ink, regions
from desktop.board.scenery import Figure, Scenery, ZoneArea
from desktop.board.sprites import Tones
from desktop.widgets.drawing import faded, regular
from geometry.squares import Footprint, Mat, Square, column_name
from operations.aetherium.model.layout import (
    Ground,
    Layout,
    Node,
    Piece,
    Player,
    Pylon,
    Schema,
    Terrain,
)

BLACK, WHITE = QColor("black"), QColor("white")
_GRID, _TILE, _TILE_GRID = QColor("#d2d2d2"), QColor("#e6e6e6"), QColor("#9c9c9c")
_COORDINATES = 7.5  # points


def labelled(layout: Layout) -> list[tuple[str, Schema | Node | Pylon]]:
    """The numbers that tie the map to the list. A key such as "P1" would read as a square."""
    schemas = sorted(layout.schemas, key=lambda schema: (schema.added, -schema.size))
    pylons = sorted(layout.pylons, key=lambda pylon: pylon.player)
    pieces: list[Schema | Node | Pylon] = [*schemas, *layout.nodes, *pylons]
    return [(str(number), piece) for number, piece in enumerate(pieces, 1)]


def _draw_top(painter: QPainter, tile: Schema) -> None:
    """A row of contacts along the edge that is its top when it is unturned."""
    painter.save()
    painter.translate(ink.middle(tile.footprint))
    painter.rotate(90 * tile.turns)
    for contact in range(2, 3 * tile.size - 1):
        painter.fillRect(
            QRectF((contact - 0.25) / 3 - tile.size / 2, -tile.size / 2, 1 / 6, 0.3), BLACK
        )
    painter.restore()


def draw_piece(painter: QPainter, piece: Piece, owner: Player | None = None) -> None:
    area = ink.box(piece.footprint)
    middle = area.center()
    painter.setPen(ink.NO_PEN)
    painter.setBrush(BLACK)
    match piece:
        case Schema():
            painter.fillRect(area, _TILE)
            painter.setPen(ink.pen(_TILE_GRID, 0.03))
            painter.drawLines(ink.grid_lines(area))
            painter.setPen(ink.pen(BLACK, 0.12))
            painter.setBrush(ink.NO_BRUSH)
            painter.drawRect(area)
        case Node():
            painter.drawPolygon(regular(middle, 8, 1.02, 22.5))
        case Pylon():
            corners = ((0, -0.5), (0.2, -0.2), (0.25, 0.16), (0.46, 0.3), (0.46, 0.46))
            outline = [*corners, *((-x, y) for x, y in reversed(corners))]
            if owner == 2:  # hollow, since on paper the token alone is too small to tell
                painter.setPen(ink.pen(BLACK, 0.08))
                painter.setBrush(WHITE)
            painter.drawPolygon(QPolygonF([middle + QPointF(*corner) for corner in outline]))
            if owner:
                painter.setPen(ink.NO_PEN)
                painter.setBrush(WHITE if owner == 1 else BLACK)
                art.draw_owner(painter, owner, middle + QPointF(0, 0.14), 0.15)
        case Terrain(kind=Ground.OBSTACLE):
            area.adjust(0.08, 0.08, -0.08, -0.08)
            painter.setBrush(QColor("#8a8a8a"))
            painter.setPen(ink.pen(BLACK, 0.06))
            painter.drawRect(area)
            painter.drawLine(area.topLeft(), area.bottomRight())
            painter.drawLine(area.topRight(), area.bottomLeft())
        case Terrain():
            painter.fillRect(area.adjusted(0.07, 0.07, -0.07, -0.07), WHITE)
            painter.setPen(ink.pen(BLACK, 0.07))
            zigzag = ((-0.35, 0), (-0.23, -0.22), (0, 0.22), (0.23, -0.22), (0.35, 0))
            painter.drawPolyline(QPolygonF([middle + QPointF(*point) for point in zigzag]))


def draw_figure(painter: QPainter, figure: Figure) -> None:
    """Draw a model: player 1's white on black and player 2's the reverse, as Pylons are."""
    first = figure.player == 1
    painter.setPen(ink.pen(BLACK, 0.05))
    painter.setBrush(BLACK if first else WHITE)
    art.draw_owner(
        painter, figure.player, ink.middle(figure.footprint), figure.card.base / 2 - 0.04
    )
    tones = Tones("#fff", "#fff", "#000") if first else Tones("#000", "#000", "#fff")
    area = ink.box(figure.footprint, -0.12 * figure.card.base)
    emblems.draw_emblem(painter, emblems.emblem_of(figure.card), area, tones)


def _named_at(zone: ZoneArea) -> Square:
    return min(zone.squares, key=lambda square: (square.y, square.x))


def _draw_zone(painter: QPainter, zone: ZoneArea) -> None:
    shape = regions.soft_shape(zone.squares, 0.1)
    painter.fillPath(shape, faded(BLACK, 0.1))
    painter.strokePath(shape, ink.pen(BLACK, 0.1, dashed=True))
    first = _named_at(zone)
    ink.tag(painter, QPointF(first.x + 1.5, max(first.y, 0.5)), zone.title[:24], WHITE, 0.6)


def _key_place(piece: Piece, taken: set[Square], mat: Mat) -> QPointF:
    """A free square: near a Schema's middle, or beside a Pylon."""
    middle = piece.at.shifted(piece.size // 2, piece.size // 2)
    inner = Footprint(piece.at.shifted(1, 1), piece.size - 2)
    squares = middle.neighbours() if isinstance(piece, Pylon) else inner.squares()

    def clutter(square: Square) -> tuple[int, int]:
        # A Schema's number stands clear of everything, so as not to be taken for a Pylon's.
        around = square.neighbours() if isinstance(piece, Schema) else []
        hidden = 9 * (square in taken) + sum(near in taken for near in around)
        return hidden + 9 * (not mat.holds(square)), square.separation(middle)

    best = min(squares, key=clutter)
    taken.add(best)
    return ink.centre(best)


def _coordinates(painter: QPainter, mat: Mat, size: float) -> None:
    """Draw the coordinates on all four sides, to be read from either end of the table."""
    wide = len(column_name(mat.width - 1))
    for x in range(0, mat.width, ceil(size * 0.68 * wide)):
        for edge in (-size, mat.height + size):
            ink.write(painter, QPointF(x + 0.5, edge), column_name(x), size, BLACK, bold=False)
    for y in range(0, mat.height, ceil(size * 1.1)):
        for edge in (-size * 1.2, mat.width + size * 1.2):
            ink.write(painter, QPointF(edge, y + 0.5), str(y + 1), size, BLACK, bold=False)


def draw_plan(painter: QPainter, target: QRectF, scenery: Scenery) -> None:
    """Draw a Server's plan inside `target`, which is in points."""
    layout, mat, border = scenery.layout, scenery.layout.mat, 4.4 * _COORDINATES
    scale = min((target.width() - border) / mat.width, (target.height() - border) / mat.height)
    area = QRectF(0, 0, *mat)
    painter.save()
    painter.translate(target.center() - area.center() * scale)
    painter.scale(scale, scale)
    _coordinates(painter, mat, _COORDINATES / scale)
    painter.setClipRect(area.adjusted(-0.2, -0.2, 0.2, 0.2))
    painter.setPen(ink.pen(_GRID, 0.025))
    painter.drawLines(ink.grid_lines(area))
    painter.setPen(ink.pen(BLACK, 0.04))
    painter.setBrush(ink.NO_BRUSH)
    painter.drawRect(area)
    for piece in layout.pieces:
        draw_piece(painter, piece, scenery.control.get(piece.at))
    for tile in (schema for schema in layout.schemas if schema.tile):
        _draw_top(painter, tile)
    for zone in scenery.zones:
        _draw_zone(painter, zone)
    for figure in scenery.figures:
        draw_figure(painter, figure)
    taken = {s for p in (*layout.terrain, *layout.fixtures) for s in p.footprint.squares()}
    taken |= {square for figure in scenery.figures for square in figure.footprint.squares()}
    taken |= {_named_at(zone).shifted(x, 0) for zone in scenery.zones for x in range(3)}
    for key, piece in reversed(labelled(layout)):
        if isinstance(piece, Node):
            ink.write(painter, ink.box(piece.footprint).center(), key, 0.85, WHITE)
        else:
            size = 1.1 if isinstance(piece, Schema) else 0.75
            ink.write(painter, _key_place(piece, taken, mat), key, size, BLACK)
    painter.restore()
