"""The board's colours and strokes. One unit is one square."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
)

from desktop import theme
from desktop.widgets.drawing import faded
from geometry.squares import Footprint, Square

VOID = QColor("#06070d")
NOISE = QColor("#0e101e")
FAINT = QColor("#8b98b2")
PALE = QColor("#eef3fb")
LEGAL = QColor("#6ff0a8")
ILLEGAL = QColor("#ff5468")
CAUTION = QColor("#ffd75e")
ZONE = QColor("#d98cff")
SHADE = faded(VOID, 0.65)  # over what is about to leave

_GRID = 0.03
NO_PEN, NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush


def colour_of(player: int) -> QColor:
    return theme.player_colour(player)


def pen(colour: QColor, width: float, *, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(colour, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def centre(square: Square) -> QPointF:
    return QPointF(square.x + 0.5, square.y + 0.5)


def middle(footprint: Footprint) -> QPointF:
    return box(footprint).center()


def box(footprint: Footprint, margin: float = 0) -> QRectF:
    (x, y), size = footprint
    return QRectF(x - margin, y - margin, size + 2 * margin, size + 2 * margin)


def bounds(squares: Iterable[Square]) -> QRectF:
    listed = list(squares)
    xs, ys = {square[0] for square in listed}, {square[1] for square in listed}
    return QRectF(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def grid_lines(area: QRectF) -> list[QLineF]:
    left, top, right, bottom = map(int, (area.left(), area.top(), area.right(), area.bottom()))
    return [QLineF(x, top, x, bottom) for x in range(left + 1, right)] + [
        QLineF(left, y, right, y) for y in range(top + 1, bottom)
    ]


def draw_grid(painter: QPainter, area: QRectF, colour: QColor) -> None:
    """Draw the grid, on whole pixels where there are any, so that it is sharp."""
    line = pen(colour, _GRID)
    painter.save()
    if is_raster(painter) and not painter.transform().isRotating():
        pixels = _GRID * painter.transform().m11()
        line = pen(faded(colour, colour.alphaF() * min(1, 1.5 * pixels)), max(1, round(pixels)))
        line.setCosmetic(True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(line)
    painter.drawLines(grid_lines(area))
    painter.restore()


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def outline(squares: Collection[Square], joined: Iterable[Square] = ()) -> list[QLineF]:
    """The edges between these squares and all others but the `joined`."""
    inside, edges = {*squares, *joined}, []
    for x, y in squares:
        edges += [
            QLineF(x + d, y, x + d, y + 1) for d in (0, 1) if (x + 2 * d - 1, y) not in inside
        ]
        edges += [
            QLineF(x, y + d, x + 1, y + d) for d in (0, 1) if (x, y + 2 * d - 1) not in inside
        ]
    return edges


@lru_cache(maxsize=1024)
def _lettering(text: str, bold: bool) -> QPainterPath:
    """Text as outlines one unit high and centred: fonts cannot be set that small."""
    font = QFont()
    font.setPixelSize(100)
    font.setBold(bold)
    path = QPainterPath()
    path.addText(0, 36, font, text)
    path.translate(-path.boundingRect().center().x(), 0)
    return path


def width_of(text: str) -> float:
    """The width of some text in bold, at a size of 1."""
    return max(_lettering(text, True).boundingRect().width() / 100, 0.1)


def write(
    painter: QPainter, at: QPointF, text: str, size: float, colour: QColor, *, bold: bool = True
) -> None:
    painter.save()
    painter.translate(at)
    painter.scale(size / 100, size / 100)
    painter.fillPath(_lettering(text, bold), colour)
    painter.restore()


@lru_cache(maxsize=32)
def _halo(text: str) -> QPainterPath:
    return QPainterPathStroker(pen(VOID, 24)).createStroke(_lettering(text, True))


def shout(painter: QPainter, at: QPointF, text: str, size: float, colour: QColor) -> None:
    """Lettering with a dark edge, readable over anything."""
    painter.save()
    painter.translate(at)
    painter.scale(size / 100, size / 100)
    painter.fillPath(_halo(text), VOID)
    painter.fillPath(_lettering(text, True), colour)
    painter.restore()


def _plate(text: str, size: float) -> QRectF:
    width = max(width_of(text) + 0.55, 1.35)
    return QRectF(0, 0, width * size, 1.35 * size)


def tag(painter: QPainter, at: QPointF, text: str, colour: QColor, size: float = 0.6) -> None:
    """A short label on a plate, readable over anything."""
    plate = _plate(text, size)
    plate.moveCenter(at)
    painter.setPen(pen(VOID, 0.06))
    painter.setBrush(colour)
    painter.drawRoundedRect(plate, size / 3, size / 3)
    write(painter, at, text, size, VOID)


def corner_tag(painter: QPainter, area: QRectF, text: str, colour: QColor) -> None:
    """Draw a tag at an area's bottom right: clear of any token, and inside its square."""
    size = min(0.3, area.width() / _plate(text, 1).width())
    plate = _plate(text, size)
    plate.moveBottomRight(area.bottomRight())
    tag(painter, plate.center(), text, colour, size)
