"""What is drawn while something happens. `t` runs from 0 to 1 through each effect."""

from math import cos, pi, sin, tau
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from desktop.board import art, badges, ink, sprites
from desktop.board.scenery import Figure
from desktop.widgets.drawing import faded
from operations.aetherium.model.abilities import Condition

_WHITE = QColor("white")
_SLICES = 7


def part(t: float, start: float, end: float) -> float:
    """How far through a part of the effect it is."""
    return min(max((t - start) / (end - start), 0), 1)


def eased(t: float) -> float:
    return t * t * (3 - 2 * t)


def slowing(t: float) -> float:
    return 1 - (1 - t) ** 3


def arch(t: float) -> float:
    """A curve that rises from 0 to 1 and falls again, as `t` goes from 0 to 1."""
    return sin(pi * t)


def _glow(painter: QPainter, at: QPointF, radius: float, colour: QColor, alpha: float) -> None:
    glow = QRadialGradient(at, radius)
    stops = (0, _WHITE, alpha), (0.35, colour, 0.7 * alpha), (1, colour, 0)
    glow.setStops([(where, faded(shade, strength)) for where, shade, strength in stops])
    painter.fillRect(QRectF(-radius, -radius, 2 * radius, 2 * radius).translated(at), glow)


def _ray(painter: QPainter, line: QLineF, colour: QColor, width: float, alpha: float = 1) -> None:
    for shade, wide, strength in ((colour, 3, 0.25), (colour, 1.6, 0.8), (_WHITE, 0.7, 1)):
        painter.setPen(ink.pen(faded(shade, strength * alpha), width * wide))
        painter.drawLine(line)


def wake(painter: QPainter, t: float, *, path: list[QPointF], colour: QColor) -> None:
    """The way that a model has come."""
    steps, beyond = divmod(max(eased(t) * (len(path) - 1) - 0.45, 0), 1)
    last, following = path[int(steps)], path[min(int(steps) + 1, len(path) - 1)]
    painter.setPen(ink.pen(faded(colour, 0.55), 0.12))
    painter.drawPolyline([*path[: int(steps) + 1], last + (following - last) * beyond])


def sights(painter: QPainter, t: float, *, line: QLineF, colour: QColor) -> None:
    """Draw sights that close on the target while the dice roll."""
    painter.setBrush(ink.NO_BRUSH)
    painter.setPen(ink.pen(faded(colour, 0.8), 0.05, dashed=True))
    clear = 0.5 / line.length()
    painter.drawLine(line.pointAt(clear), line.pointAt(clear + (1 - 2 * clear) * slowing(t)))
    radius = 1.1 - 0.48 * slowing(t)
    painter.setPen(ink.pen(faded(ink.PALE, part(t, 0, 0.3)), 0.07))
    painter.drawEllipse(line.p2(), radius, radius)
    for way in (QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)):
        painter.drawLine(line.p2() + way * (radius - 0.12), line.p2() + way * (radius + 0.16))


def shot(painter: QPainter, t: float, *, line: QLineF, colour: QColor) -> None:
    start = 0.45 / line.length()
    head = line.pointAt(start + (1 - start) * t)
    _ray(painter, QLineF(line.pointAt(start), head), colour, 0.08)
    _glow(painter, line.pointAt(start), 0.6, colour, 1 - t)
    _glow(painter, head, 0.45, colour, 1)


def afterglow(painter: QPainter, t: float, *, line: QLineF, colour: QColor) -> None:
    """A shot's line, fading."""
    if line.length() > 1.5:
        ray = QLineF(line.pointAt(0.45 / line.length()), line.p2())
        _ray(painter, ray, colour, 0.08 * (1 - t / 2), 1 - part(t, 0, 0.7))


def burst(painter: QPainter, t: float, *, at: QPointF, colour: QColor, size: float = 1) -> None:
    t, random = part(t, 0, 0.6), Random(0)
    _glow(painter, at, size * (0.6 + 0.6 * t), colour, (1 - t) ** 2)
    painter.setPen(ink.pen(faded(colour.lighter(130), 1 - t), 0.07))
    for spark in range(10):
        angle, reach = tau * (spark + random.random()) / 10, size * random.uniform(0.8, 1.3)
        way = QPointF(cos(angle), sin(angle)) * reach
        painter.drawLine(at + way * (0.25 + 0.75 * t), at + way * (0.35 + 0.65 * slowing(t)))


def number(
    painter: QPainter, t: float, *, at: QPointF, text: str, colour: QColor, size: float = 0.85
) -> None:
    """Draw a number that springs up from a square, and hangs there to be read."""
    painter.setOpacity(1 - part(t, 0.85, 1))
    size *= 0.6 + 0.4 * part(t, 0, 0.12) + 0.25 * arch(part(t, 0, 0.3))
    ink.shout(painter, at - QPointF(0, 0.2 + 0.5 * slowing(t)), text, size, colour)
    painter.setOpacity(1)


def pulse(
    painter: QPainter, t: float, *, area: QRectF, colour: QColor, reach: float, rings: int = 1
) -> None:
    """Rings that spread from the edge of a piece."""
    painter.setBrush(ink.NO_BRUSH)
    for ring in range(rings):
        if 0 < (own := part(t, 0.18 * ring, 1 - 0.18 * (rings - 1 - ring))) < 1:
            grown = reach * slowing(own)
            painter.setPen(ink.pen(faded(colour, 1 - own), 0.05 + 0.14 * (1 - own)))
            corner = grown + (area.width() / 2 if area.width() < 3 else 0.2)
            painter.drawRoundedRect(area.adjusted(-grown, -grown, grown, grown), corner, corner)


def flash(painter: QPainter, t: float, *, at: QPointF, colour: QColor, radius: float) -> None:
    _glow(painter, at, radius, colour, 0.9 * (1 - t) ** 2)


def motes(painter: QPainter, t: float, *, at: QPointF, colour: QColor) -> None:
    """Specks of light that rise through a square."""
    random = Random(1)
    for _ in range(12):
        start = random.uniform(0, 0.4)
        own, side = part(t, start, start + 0.6), random.uniform(0.07, 0.14)
        place = at + QPointF(random.uniform(-0.5, 0.4), random.uniform(0.1, 0.45) - own)
        painter.fillRect(QRectF(place.x(), place.y(), side, side), faded(colour, max(0, arch(own))))


def static(painter: QPainter, t: float, *, at: QPointF, colour: QColor, spread: float = 0) -> None:
    """Flickering specks, which scatter as they fade."""
    random, reach = Random(int(t * 12)), 0.5 + spread * slowing(t)
    for _ in range(round(46 * (1 - t**2))):
        place = at + QPointF(random.uniform(-reach, reach - 0.1), random.uniform(-reach, reach))
        shade = random.choice((colour, colour, ink.PALE, ink.FAINT))
        speck = QRectF(place.x(), place.y(), random.choice((0.07, 0.07, 0.14, 0.26)), 0.06)
        painter.fillRect(speck, faded(shade, 1 - 0.6 * t))


def stamp(painter: QPainter, t: float, *, at: QPointF, status: Condition) -> None:
    """Draw a badge that comes down large on a model, and shrinks towards its corner."""
    gone = eased(part(t, 0.55, 1))
    side = (1.5 - 0.75 * slowing(part(t, 0, 0.25))) * (1 - gone / 2)
    area = QRectF(0, 0, side, side)
    area.moveCenter(at - QPointF(0.3, 0.3) * gone)
    painter.setOpacity(part(t, 0, 0.15) - part(t, 0.85, 1))
    badges.draw_status(painter, status, area)
    painter.setOpacity(1)


def shatter(painter: QPainter, t: float, *, figure: Figure) -> None:
    """A model tears into strips, which drop out one by one into static."""
    (x, y), size = figure.footprint
    lasting, jolts = Random(2), Random(int(t * 10))
    copy = art.figure_image(figure, size * sprites.side_of(painter))
    high = copy.height() / _SLICES
    for strip in range(_SLICES):
        slip = jolts.uniform(-1, 1) * (0.06 + 0.5 * t)
        if t < lasting.uniform(0.35, 0.85):
            target = QRectF(x + slip, y + size * strip / _SLICES, size, size / _SLICES)
            painter.drawImage(target, copy, QRectF(0, strip * high, copy.width(), high))
    if t > 0.1:
        colour = ink.colour_of(figure.player)
        at = ink.middle(figure.footprint)
        static(painter, part(t, 0.1, 1), at=at, colour=colour, spread=size - 0.5)
