"""What is drawn over the pieces: lit squares, zones, faults and measurements."""

from collections.abc import Collection, Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from desktop.board import bases, ink
from desktop.board.scenery import Figure, Scenery
from desktop.board.tags import Tag, draw_tags
from desktop.widgets.drawing import faded, regular
from geometry.squares import Footprint, Mat, Square
from operations.aetherium.model.layout import Layout, Node, Pylon
from operations.core.rules import Fault


def draw_area(
    painter: QPainter,
    squares: Collection[Square],
    colour: QColor,
    alpha: float = 0.2,
    joined: Iterable[Square] = (),
) -> None:
    """A tint, with a line round it that shows without colour. No line faces a `joined` square."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(ink.NO_PEN)
    painter.setBrush(faded(colour, alpha))
    painter.drawRects([QRectF(x, y, 1, 1) for x, y in squares])
    painter.restore()
    painter.setPen(ink.pen(faded(colour, 0.8), 0.05))
    painter.drawLines(ink.outline(squares, joined))


def draw_lit(
    painter: QPainter, squares: Collection[Square], colour: QColor = ink.LEGAL, alpha: float = 0.14
) -> None:
    draw_area(painter, squares, colour, alpha)
    for square in squares:
        painter.fillRect(QRectF(square.x + 0.42, square.y + 0.42, 0.16, 0.16), colour)


def draw_spacing(painter: QPainter, fixture: Node | Pylon, mat: Mat, spacing: int) -> None:
    """The line within which no other Node or Pylon may stand."""
    painter.setBrush(ink.NO_BRUSH)
    painter.setPen(ink.pen(faded(ink.ZONE, 0.7), 0.06, dashed=True))
    painter.drawRect(ink.box(fixture.footprint, spacing) & QRectF(0, 0, *mat))


def draw_all_spacing(painter: QPainter, layout: Layout, spacing: int) -> None:
    closed = QPainterPath()
    for fixture in layout.fixtures:
        draw_spacing(painter, fixture, layout.mat, spacing)
        one = QPainterPath()
        one.addRect(ink.box(fixture.footprint, spacing) & QRectF(0, 0, *layout.mat))
        closed |= one
    painter.fillPath(closed, faded(ink.ZONE, 0.09))


def draw_crossed(
    painter: QPainter, squares: Iterable[Square], colour: QColor = ink.ILLEGAL
) -> None:
    corners = list(squares)
    painter.save()
    painter.setPen(ink.NO_PEN)
    painter.setBrush(faded(colour, 0.3))
    painter.drawRects([QRectF(x, y, 1, 1) for x, y in corners])
    painter.setPen(ink.pen(colour, 0.07))
    for left, right in ((0.27, 0.73), (0.73, 0.27)):
        painter.drawLines([QLineF(x + left, y + 0.27, x + right, y + 0.73) for x, y in corners])
    painter.restore()


def draw_span(painter: QPainter, start: Square, end: Square, colour: QColor) -> None:
    """A line between two squares with their distance, as the rules measure it."""
    line = QLineF(ink.centre(start), ink.centre(end))
    painter.setPen(ink.pen(colour, 0.1))
    painter.drawLine(line)
    if start.distance(end) > 1:
        ink.tag(painter, line.center(), str(start.distance(end)), colour, 0.7)


def draw_fault(painter: QPainter, fault: Fault, colour: QColor = ink.ILLEGAL) -> None:
    draw_crossed(painter, (s for s in fault.squares if s not in (fault.span or ())), colour)
    if fault.span:
        draw_area(painter, fault.span, colour)
        if fault.rule == "sight":  # it is not about distance, and a number would hide the block
            painter.drawLine(*map(ink.centre, fault.span))
        else:
            draw_span(painter, *fault.span, colour)


def draw_brackets(painter: QPainter, area: QRectF, colour: QColor, width: float = 0.09) -> None:
    painter.setPen(ink.pen(colour, width))
    arm = min(area.width(), area.height(), 2.5) * 0.25
    for x, dx in ((area.left(), arm), (area.right(), -arm)):
        for y, dy in ((area.top(), arm), (area.bottom(), -arm)):
            painter.drawPolyline([QPointF(x + dx, y), QPointF(x, y), QPointF(x, y + dy)])


def draw_last(painter: QPainter, scenery: Scenery) -> None:
    """Brackets round the last action, unless a trail or a tag shows it: sights are brackets too."""
    if scenery.trails or scenery.remarks:
        return
    whole = ink.bounds(scenery.last)
    solid = whole.width() * whole.height() == len(scenery.last)
    each = [scenery.base_at(square) for square in scenery.last]
    for area in [whole] if solid and all(base.size == 1 for base in each) else map(ink.box, each):
        draw_brackets(painter, area.adjusted(-0.06, -0.06, 0.06, 0.06), ink.PALE, 0.07)


def draw_remarks(painter: QPainter, scenery: Scenery) -> None:
    pieces = *scenery.layout.fixtures, *scenery.fallen, *scenery.figures
    bases = {square: piece.footprint for piece in pieces for square in piece.footprint.squares()}
    remarks = scenery.remarks.items()
    tags = [Tag(bases.get(at, Footprint(at)), text, ink.PALE) for at, text in remarks]
    draw_tags(painter, tags, scenery.figures, above=True)


def draw_trails(painter: QPainter, scenery: Scenery) -> None:
    for path in scenery.trails:
        steps = [Footprint(square, scenery.base_at(path[-1]).size) for square in path]
        painter.setPen(ink.pen(faded(ink.PALE, 0.3), 0.2))
        painter.drawPolyline([ink.middle(base) for base in steps])
        painter.fillRect(ink.box(steps[0]), faded(ink.PALE, 0.22))


def draw_rings(
    painter: QPainter, areas: Iterable[QRectF], colour: QColor, width: float = 0.07
) -> None:
    painter.setPen(ink.pen(colour, width))
    painter.setBrush(ink.NO_BRUSH)
    for area in areas:
        painter.drawRoundedRect(area, 0.18, 0.18)


def draw_edges(painter: QPainter, edges: list[QLineF], colour: QColor = ink.LEGAL) -> None:
    """Draw glowing edges."""
    for alpha, width in ((0.22, 0.42), (1, 0.11)):
        path = QPainterPath()
        for edge in edges:
            path.moveTo(edge.p1())
            path.lineTo(edge.p2())
        painter.strokePath(path, ink.pen(faded(colour, alpha), width))


def draw_cost(painter: QPainter, at: Square, cs: int, *, dear: bool) -> None:
    pale = (ink.CAUTION if dear else ink.LEGAL).lighter(125)
    ink.write(painter, ink.centre(at), str(cs), 0.42, pale, bold=False)
    if dear:  # so that overclocking shows without its colour
        painter.fillRect(QRectF(at.x + 0.36, at.y + 0.74, 0.28, 0.04), pale)


def draw_path(painter: QPainter, squares: Sequence[Square], colour: QColor, size: int = 1) -> None:
    """Draw a path from the edge of a base of this `size` on its first square."""
    points = [ink.middle(Footprint(square, size)) for square in squares]
    first = QLineF(points[0], points[1])
    points[0] = first.pointAt(0.45 * size / first.length())
    for shade, width in ((faded(ink.VOID, 0.6), 0.2), (colour, 0.11)):
        painter.setPen(ink.pen(shade, width))
        painter.drawPolyline(points)


def draw_arrow(
    painter: QPainter,
    squares: Sequence[Square],
    size: int = 1,
    colour: QColor = ink.PALE,
    weight: float = 1,
) -> None:
    """The way that a model is moved, up to the edge of where it lands."""
    points = [ink.middle(Footprint(square, size)) for square in squares]
    last = QLineF(points[-2], points[-1])
    points[-1] = tip = last.pointAt(max(1 - 0.5 * size / last.length(), 0.3))
    for shade, width in ((ink.VOID, 0.09 + 0.07 * weight), (colour, 0.07 * weight)):
        painter.setPen(ink.pen(shade, width))
        painter.setBrush(shade)
        painter.drawPolyline(points)
        painter.drawPolygon(regular(tip, 3, 0.15, 90 - last.angle()))


def draw_deleted(painter: QPainter, base: Footprint) -> None:
    area = ink.box(base, -0.24 * base.size)
    cross = QLineF(area.topLeft(), area.bottomRight()), QLineF(area.topRight(), area.bottomLeft())
    for shade, width in ((ink.VOID, 0.22), (ink.ILLEGAL, 0.11)):
        painter.setPen(ink.pen(shade, width))
        painter.drawLines(cross)


def _between(start: Footprint, end: Footprint) -> QLineF:
    """The line from the edge of one model to the edge of another."""
    line = QLineF(ink.middle(start), ink.middle(end))
    near, far = (min(0.42 * base.size / line.length(), 0.45) for base in (start, end))
    return QLineF(line.pointAt(near), line.pointAt(1 - far))


def draw_aim(painter: QPainter, start: Footprint, end: Footprint) -> None:
    for shade, width in ((faded(ink.VOID, 0.6), 0.16), (ink.PALE, 0.07)):
        painter.setPen(ink.pen(shade, width))
        painter.drawLine(_between(start, end))


def draw_targets(
    painter: QPainter, targets: Sequence[tuple[Figure, QColor, str]], among: Sequence[Figure] = ()
) -> None:
    """Sights on models, each with a chance where the attack needs no move first."""
    for figure, colour, _ in targets:
        area = ink.box(figure.footprint, -0.022)  # outside its ring, which must still be read
        draw_brackets(painter, area, ink.VOID, 0.095)
        draw_brackets(painter, area, colour, 0.058)
    odds = [Tag(f.footprint, text, colour.lighter(115)) for f, colour, text in targets if text]
    draw_tags(painter, odds, among)


def draw_waiting(painter: QPainter, figure: Figure) -> None:
    """A broken rim, on a model of the active program that is not the one in hand."""
    size = figure.card.base
    back = QPointF(*figure.facing or (0, 0)) * bases.SET_BACK * size
    rim = bases.outline(figure.player, bases.RIM * size + 0.045)
    pen = ink.pen(ink.PALE, 0.05, dashed=True)
    painter.strokePath(rim.translated(ink.middle(figure.footprint) - back), pen)


def draw_danger(painter: QPainter, enemy: Footprint, victim: Footprint) -> None:
    """A warning sign on a model, and a faint line to where it could strike."""
    painter.setPen(ink.pen(faded(ink.ILLEGAL, 0.75), 0.04, dashed=True))
    painter.drawLine(_between(enemy, victim))
    middle = ink.box(enemy).topRight() + QPointF(-0.22, 0.25)
    painter.setPen(ink.pen(ink.VOID, 0.05))
    painter.setBrush(ink.ILLEGAL.lighter(115))
    painter.drawPolygon(regular(middle, 3, 0.23))
    ink.write(painter, middle - QPointF(0, 0.02), "!", 0.25, ink.VOID)
