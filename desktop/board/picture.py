"""The board drawn outside a view: for exports, thumbnails and buttons."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from desktop.board import art, ink
from desktop.board.scene import BoardScene
from desktop.board.scenery import Figure, Scenery
from geometry.squares import Footprint, Square
from operations.setup.layout import LARGE, Piece, Player, Schema
from operations.setup.pack import Card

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


def _icon(area: QRectF, draw: Callable[[QPainter], None]) -> QIcon:
    pixmap = QPixmap(_ICON, _ICON)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_ICON / area.width(), _ICON / area.height())
        painter.translate(-area.topLeft())
        draw(painter)
    return QIcon(pixmap)


def piece_icon(piece: Piece, owner: Player | None = None) -> QIcon:
    """Schemas keep their sizes relative to each other."""
    margin = (LARGE - piece.size) / 2 if isinstance(piece, Schema) else 0.2
    return _icon(ink.box(piece.footprint, margin), lambda p: art.draw_piece(p, piece, owner))


def figure_icon(card: Card, player: Player) -> QIcon:
    figure = Figure(None, player, card, Square(0, 0))
    return _icon(ink.box(Footprint(figure.at), 0.08), lambda p: art.draw_figure(p, figure))
