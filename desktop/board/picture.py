"""The board drawn outside a view: for exports, thumbnails and buttons."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from desktop.board import art, badges, ground, ink
from desktop.board.rulers import draw_coordinates
from desktop.board.scenery import Figure, Scenery
from desktop.board.things import things_of
from desktop.widgets.glyphs import draw_glyph
from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import Condition
from operations.aetherium.model.cards import Card
from operations.aetherium.model.fields import Glyph
from operations.aetherium.model.layout import LARGE, Ground, Piece, Player, Schema, Size
from operations.aetherium.model.tiles import Tile
from operations.aetherium.workshop.editing import extent

_ICON_SIDES = 24, 32, 48, 64, 128, 256  # pixels; each is drawn afresh, and so is sharp
_ORIGIN = Square(0, 0)


def paint_things(painter: QPainter, scenery: Scenery) -> None:
    for thing in sorted(things_of(scenery), key=lambda thing: thing.layer):
        painter.save()
        thing.draw(painter)
        painter.restore()


def paint_board(painter: QPainter, target: QRectF, scenery: Scenery, margin: float = 1.5) -> None:
    """The whole mat, centred in `target`. A margin of a square or more holds the coordinates.

    Any thread may call this.
    """
    mat = scenery.layout.mat
    source = QRectF(0, 0, *mat).adjusted(-margin, -margin, margin, margin)
    scale = min(target.width() / source.width(), target.height() / source.height())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(target, ink.VOID)
    painter.translate(target.center() - source.center() * scale)
    painter.scale(scale, scale)
    ground.draw_mat(painter, mat)
    paint_things(painter, scenery)
    if margin >= 1:
        draw_coordinates(painter, mat, source, None)
    painter.restore()


def paint_thumbnail(painter: QPainter, target: QRectF, scenery: Scenery) -> None:
    """The Server, rather than the noise round it, fills `target`."""
    layout = scenery.layout
    mat = QRectF(0, 0, *layout.mat)
    server = ink.bounds(extent(layout)) & mat
    subject = (server if layout.schemas and not server.isEmpty() else mat).adjusted(-1, -1, 1, 1)
    scale = min(target.width() / subject.width(), target.height() / subject.height())
    painter.save()
    painter.setClipRect(target, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    ground.draw_noise(painter, target)
    painter.translate(target.center() - subject.center() * scale)
    painter.scale(scale, scale)
    paint_things(painter, scenery)
    painter.restore()


def paint_tile(painter: QPainter, target: QRectF, tile: Tile, turns: int = 0) -> None:
    """Paint a tile so that it fills a square `target`."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(target.topLeft())
    painter.scale(target.width() / tile.size, target.height() / tile.size)
    art.draw_tile(painter, Schema(tile.size, _ORIGIN, tile=tile.id).turned(turns), tile)
    painter.restore()


def thumbnail(scenery: Scenery) -> QImage:
    """Home's picture of a board, large enough for a HiDPI display."""
    image = QImage(240, 160, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_thumbnail(painter, QRectF(image.rect()), scenery)
    return image


def _icon(area: QRectF, draw: Callable[[QPainter], None], *, plate: bool = False) -> QIcon:
    """A `plate` is the board's own dark, on which its art reads in a light theme too."""
    icon = QIcon()
    for side in _ICON_SIDES:
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(ink.NO_PEN)
            if plate:
                painter.translate(0, side * 0.06)
                painter.scale(0.88, 0.88)  # a button sets its text close
                painter.setBrush(ink.NOISE)
                painter.drawRoundedRect(pixmap.rect(), side / 7, side / 7)
            painter.scale(side / area.width(), side / area.height())
            painter.translate(-area.topLeft())
            draw(painter)
        icon.addPixmap(pixmap)
        icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


def tool_icon(draw: Callable[[QPainter], None]) -> QIcon:
    """An icon of whatever `draw` puts on the first square."""
    return _icon(ink.box(Footprint(_ORIGIN), 0.1), draw, plate=True)


def status_icon(status: Condition) -> QIcon:
    area = QRectF(0, 0, 1, 1)
    return _icon(area, lambda painter: badges.draw_status(painter, status, area))


def glyph_icon(glyph: str) -> QIcon:
    return tool_icon(lambda painter: draw_glyph(painter, glyph, QRectF(0, 0, 1, 1), ink.PALE))


@lru_cache(maxsize=32)
def piece_icon(piece: Piece, owner: Player | None = None) -> QIcon:
    """A piece's icon. Schemas keep their sizes relative to each other."""
    side = LARGE if isinstance(piece, Schema) else piece.size
    area = ink.box(piece.footprint, (side * 1.2 - piece.size) / 2)
    return _icon(area, lambda painter: art.draw_piece(painter, piece, owner), plate=True)


@lru_cache(maxsize=64)
def tile_icon(size: Size, tile: Tile | None, turns: int = 0) -> QIcon:
    """A tile's icon, or with None a blank's. Terrain is flat, to read at a button's size."""
    schema = Schema(size, _ORIGIN, tile=tile.id if tile else None).turned(turns)

    def draw(painter: QPainter) -> None:
        ground.draw_schema(painter, schema)
        for each in tile.terrain(_ORIGIN, turns) if tile else ():
            if each.kind is Ground.OBSTACLE:
                painter.fillRect(ink.box(each.footprint, -0.04), ink.PALE)
            else:
                draw_glyph(painter, Glyph.DIAMOND, ink.box(each.footprint), ink.CAUTION)

    return _icon(ink.box(schema.footprint), draw)


@lru_cache(maxsize=128)
def figure_icon(card: Card, player: Player, health: float = 1) -> QIcon:
    figure = Figure(None, player, card, _ORIGIN, health=health)
    return _icon(ink.box(figure.footprint), lambda p: art.draw_figure(p, figure))
