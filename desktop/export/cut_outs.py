"""Data cards and tiles as PDF, at their true size and with marks to cut by. Lengths are points."""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from desktop.board import ink, sprites
from desktop.board.picture import paint_tile
from desktop.export.data_card import POKER, CardFace, paint_card, write
from desktop.export.paper import INCH, pdf, upright
from desktop.widgets.drawing import faded, regular
from operations.aetherium.model.layout import SIZE_NAMES
from operations.aetherium.model.tiles import Tile
from operations.core.workers import Progress, unwatched

_MARGIN = 24  # which home printers reach, with room for the marks
_CAPTION = 34  # under each piece of a tile
_BLACK = QColor("black")
_TRUE_SIZE = "Print at 100%, not “fit to page”."


def _cut_marks(painter: QPainter, area: QRectF, across: int = 1, down: int = 1) -> None:
    """Draw marks outside the area, in line with every cut through it."""
    painter.setPen(ink.pen(_BLACK, 0.4))
    for x in (area.left() + n * area.width() / across for n in range(across + 1)):
        painter.drawLine(QLineF(x, area.top() - 11, x, area.top() - 2))
        painter.drawLine(QLineF(x, area.bottom() + 2, x, area.bottom() + 11))
    for y in (area.top() + n * area.height() / down for n in range(down + 1)):
        painter.drawLine(QLineF(area.left() - 11, y, area.left() - 2, y))
        painter.drawLine(QLineF(area.right() + 2, y, area.right() + 11, y))


def _slots(page: QSizeF) -> tuple[int, int]:
    room = page - QSizeF(_MARGIN, _MARGIN) * 2
    return int(room.width() // POKER.width()), int(room.height() // POKER.height())


def _paint_cards(page: QSizeF, faces: Sequence[CardFace], painter: QPainter) -> None:
    across, down = _slots(page)
    width, height = POKER.width(), POKER.height()
    corner = QPointF(page.width() - across * width, page.height() - down * height) / 2
    for index, face in enumerate(faces):
        painter.save()
        painter.translate(corner + QPointF(index % across * width, index // across * height))
        painter.setClipRect(QRectF(QPointF(), POKER))
        paint_card(painter, face)
        painter.setPen(ink.pen(ink.FAINT, 0.4))
        painter.setBrush(ink.NO_BRUSH)
        painter.drawRect(QRectF(QPointF(), POKER))
        painter.restore()
    across, down = min(across, len(faces)), -(-len(faces) // across)
    _cut_marks(painter, area := QRectF(corner, QSizeF(across * width, down * height)), across, down)
    note = QRectF(area.left() + 6, area.bottom() + 4, width - 12, 10)
    write(painter, note, f"{_TRUE_SIZE} A card is 2½ × 3½ in.", 6, _BLACK)


def cards_pdf(
    title: str, faces: Sequence[CardFace], paper: str, progress: Progress = unwatched
) -> bytes:
    def holds(page: QSizeF) -> int:
        return _slots(page)[0] * _slots(page)[1]

    page = max(upright(paper), upright(paper).transposed(), key=holds)
    starts = range(0, len(faces), holds(page))
    sheets = [partial(_paint_cards, page, faces[n : n + holds(page)]) for n in starts]
    return pdf(title, paper, sheets, progress, landscape=page.width() > page.height())


def paint_ruled_tile(painter: QPainter, tile: Tile) -> None:
    """A tile with grid lines that show on paper. One unit is one square."""
    whole = QRectF(0, 0, tile.size, tile.size)
    painter.fillRect(whole, ink.NOISE)
    paint_tile(painter, whole, tile)
    painter.setPen(ink.pen(faded(ink.PALE, 0.5), max(0.016, 1 / sprites.side_of(painter))))
    painter.drawLines(ink.grid_lines(whole))


class _Piece(NamedTuple):
    """A strip of a tile that fits a page. Even the largest tile is only cut between columns."""

    tile: Tile
    columns: range

    @property
    def height(self) -> int:
        return self.tile.size * INCH + _CAPTION


def _pieces(tile: Tile, page: QSizeF) -> Iterator[_Piece]:
    count = -(-tile.size // int((page.width() - 2 * _MARGIN) // INCH))
    wide = -(-tile.size // count)
    for first in range(0, tile.size, wide):
        yield _Piece(tile, range(first, min(first + wide, tile.size)))


def _joining_marks(painter: QPainter, piece: _Piece, area: QRectF) -> None:
    """Half a diamond on each side of a join, whole again when the pieces meet."""
    edges = [(area.left(), -1)] if piece.columns.start else []
    if piece.columns.stop < piece.tile.size:
        edges.append((area.right(), 1))
    for (x, outward), (row, letter) in product(edges, ((1, "A"), (piece.tile.size - 1, "B"))):
        at = QPointF(x, area.top() + row * INCH)
        painter.setPen(ink.pen(_BLACK, 0.5))
        painter.setBrush(ink.PALE)
        painter.drawPolygon(regular(at, 4, 5))
        note = QRectF(0, 0, 34, 12)
        note.moveCenter(at + QPointF(25 * outward, 0))
        write(painter, note, f'<p align="center">Join {letter}</p>', 8, _BLACK)


def _name_plate(painter: QPainter, piece: _Piece, area: QRectF) -> None:
    """The setup sheet asks for a tile by name, so that must outlast the cutting."""
    plate = QRectF(0, area.bottom() - 13, 100, 10)
    plate.moveLeft(area.center().x() - plate.width() / 2)
    painter.setPen(ink.NO_PEN)
    painter.setBrush(ink.NOISE)
    painter.drawRoundedRect(plate, 3, 3)
    write(painter, plate, f'<p align="center"><b>{escape(piece.tile.title)}</b></p>', 7, ink.PALE)


def _paint_pieces(page: QSizeF, pieces: list[_Piece], painter: QPainter) -> None:
    top = (page.height() - sum(piece.height for piece in pieces) + 12) / 2
    for piece in pieces:
        tile, columns = piece
        area = QRectF(0, top, len(columns) * INCH, tile.size * INCH)
        area.moveLeft((page.width() - area.width()) / 2)
        painter.save()
        painter.setClipRect(area)
        painter.translate(area.left() - columns.start * INCH, top)
        painter.scale(INCH, INCH)
        paint_ruled_tile(painter, tile)
        painter.restore()
        _name_plate(painter, piece, area)
        _cut_marks(painter, area)
        _joining_marks(painter, piece, area)
        side = "" if len(columns) == tile.size else f", {'right' if columns.start else 'left'} part"
        words = f"<b>{escape(tile.title)}</b> ({tile.mark.label}), {SIZE_NAMES[tile.size]}{side}."
        note = QRectF(area.left() + 6, area.bottom() + 3, area.width() - 12, 19)
        write(painter, note, f"{words}<br>{_TRUE_SIZE} A square is 1 inch.", 7, _BLACK)
        top += piece.height


def tiles_pdf(
    title: str, tiles: Sequence[Tile], paper: str, progress: Progress = unwatched
) -> bytes:
    page, pages = upright(paper), list[list[_Piece]]()
    for piece in (piece for tile in tiles for piece in _pieces(tile, page)):
        used = sum(each.height for each in pages[-1]) if pages else page.height()
        if used + piece.height > page.height() - 2 * _MARGIN:
            pages.append([])
        pages[-1].append(piece)
    return pdf(title, paper, [partial(_paint_pieces, page, p) for p in pages], progress)
