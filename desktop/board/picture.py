"""The board drawn outside a view: for exports, thumbnails and buttons."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from desktop.board import art, ink
from desktop.board.scene import BoardScene
from desktop.board.scenery import Figure, Scenery
from geometry.squares import Footprint, Square
from operations.aetherium.model.layout import LARGE, Piece, Player, Schema
from operations.aetherium.model.pack import Card

_ICON = 128


def paint_board(painter: QPainter, target: QRectF, scenery: Scenery, margin: float = 1.5) -> None:
    """The whole mat, centred in `target`. A margin of a square or more holds the coordinates."""
    scene = BoardScene()
    scene.present(scenery)
    source = QRectF(0, 0, *scene.mat).adjusted(-margin, -margin, margin, margin)
    scale = min(target.width() / source.width(), target.height() / source.height())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillRect(target, ink.VOID)
    painter.translate(target.center() - source.center() * scale)
    painter.scale(scale, scale)
    scene.render(painter, source, source)
    if margin >= 1:
        scene.draw_coordinates(painter, source, None)
    painter.restore()


def _icon(area: QRectF, draw: Callable[[QPainter], None], *, plate: bool = False) -> QIcon:
    """A `plate` is the board's own dark, on which its art reads in a light theme too."""
    pixmap = QPixmap(_ICON, _ICON)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(ink.NO_PEN)
        if plate:
            painter.translate(0, _ICON * 0.06)
            painter.scale(0.88, 0.88)  # a button sets its text close
            painter.setBrush(ink.NOISE)
            painter.drawRoundedRect(pixmap.rect(), _ICON / 7, _ICON / 7)
        painter.scale(_ICON / area.width(), _ICON / area.height())
        painter.translate(-area.topLeft())
        draw(painter)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


def tool_icon(draw: Callable[[QPainter], None]) -> QIcon:
    """Of something drawn on the first square."""
    return _icon(ink.box(Footprint(Square(0, 0)), 0.1), draw, plate=True)


def piece_icon(piece: Piece, owner: Player | None = None) -> QIcon:
    """Schemas keep their sizes relative to each other."""
    side = LARGE if isinstance(piece, Schema) else piece.size
    area = ink.box(piece.footprint, (side * 1.2 - piece.size) / 2)
    return _icon(area, lambda painter: art.draw_piece(painter, piece, owner), plate=True)


def figure_icon(card: Card, player: Player) -> QIcon:
    figure = Figure(None, player, card, Square(0, 0))
    return _icon(ink.box(Footprint(figure.at), 0.08), lambda p: art.draw_figure(p, figure))
