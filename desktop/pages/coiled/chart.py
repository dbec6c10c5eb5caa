"""A system as a picture: the star on the left, and its orbits sweeping across to the right."""

from collections import Counter
from collections.abc import Sequence
from math import asin, cos, hypot, sin
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from desktop.pages.coiled import art
from desktop.widgets.die import draw_die, face_text
from desktop.widgets.drawing import faded
from operations.coiled.actions import Manoeuvre, Move, VoyageStart
from operations.coiled.pack import look_up
from operations.coiled.state import INNER_ORBITS, ORBITS, Body, Eeb, System, roman
from operations.core.dice import Die

_STAR_ROOM = 0.55  # in orbits, beyond the spacing of the rest
_WIDEST_ANGLE = 2.0
_ROOM_FOR = 4  # objects in one orbit at their full size
_BADGE_FROM = 36  # objects this large have room for their die beside them


SKY, LINE, TEXT, ACCENT = "#0b1020", "#33405f", "#b4c0d8", "#7dd3ff"


def paint_stars(painter: QPainter, box: QRectF) -> None:
    """Scatter the far stars, always in the same places."""
    random = Random(0)
    painter.setPen(Qt.PenStyle.NoPen)
    for _ in range(round(box.width() * box.height() / 1500)):
        at = QPointF(random.uniform(0, box.width()), random.uniform(0, box.height()))
        painter.setBrush(faded(QColor(TEXT), random.uniform(0.15, 0.7)))
        painter.drawEllipse(box.topLeft() + at, radius := random.uniform(0.3, 0.9), radius)


def _sky(painter: QPainter, box: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    frame = QPainterPath()
    frame.addRoundedRect(box, 7, 7)
    painter.fillPath(frame, QColor(SKY))
    painter.setClipPath(frame)
    paint_stars(painter, box)


def paint_depot(painter: QPainter, box: QRectF, vessel: bool) -> None:
    """The console between systems: far stars, the depot, and the vessel if there is one."""
    _sky(painter, box)
    size = min(box.height() * 0.7, box.width() / 4)
    art.depot(painter, box.center(), size, QColor(LINE), QColor(ACCENT))
    if vessel:
        art.vessel(painter, box.center() + QPointF(size, 0), size / 4, QColor(ACCENT))


def paint_home(painter: QPainter, box: QRectF, coils: int) -> None:
    """Coming home: headquarters over a world whose lights are on, and the coils in tow."""
    painter.save()
    _sky(painter, box)
    tall, gold, random = box.height(), QColor("#ffc55c"), Random(1)
    radius = box.width() * 0.9
    world = QPointF(box.left() + box.width() * 0.62, box.top() + tall * 0.7 + radius)
    art.glow(painter, QPointF(world.x(), box.top() + tall * 0.72), tall * 0.8, QColor("#ff9d4d"))
    painter.setPen(QPen(gold, tall / 90))
    painter.setBrush(QColor("#101a33"))
    painter.drawEllipse(world, radius, radius)
    painter.setPen(Qt.PenStyle.NoPen)
    for _ in range(60):  # towns, each a huddle of lights
        town = QPointF(
            random.uniform(box.left(), box.right()), box.bottom() - random.uniform(0, tall * 0.3)
        )
        for _ in range(random.randint(3, 14)):
            at = town + QPointF(random.gauss(0, tall / 30), random.gauss(0, tall / 110))
            if hypot(at.x() - world.x(), at.y() - world.y()) < radius - tall / 40:
                painter.setBrush(faded(gold, random.uniform(0.3, 1)))
                painter.drawEllipse(at, tall / 220, tall / 220)
    station = QPointF(box.left() + box.width() * 0.8, box.top() + tall * 0.34)
    art.depot(painter, station, tall * 0.5, QColor(LINE).lighter(140), gold)
    route = QPainterPath(QPointF(box.left() + box.width() * 0.04, box.top() + tall * 0.16))
    route.quadTo(
        box.center() + QPointF(-box.width() * 0.2, tall * 0.1), station - QPointF(tall * 0.42, 0)
    )
    for coil in range(coils):
        at = route.pointAtPercent(0.9 * (coil + 0.5) / coils)
        size = min(tall / 22, route.length() / coils / 2.6)
        art.glow(painter, at, size * 2.2, gold)
        painter.setPen(QPen(gold.lighter(130), size / 2.5))
        painter.setBrush(QColor(SKY))
        painter.drawEllipse(at, size * 0.6, size)
    painter.translate(route.pointAtPercent(1))
    painter.rotate(90 - route.angleAtPercent(1))
    art.vessel(painter, QPointF(), tall * 0.16, QColor(ACCENT))
    painter.restore()


class Chart:
    """Lays a system out in a box. The middle lane is kept clear for the vessel and its route.

    A `bare` one is only scenery: it has no dice or labels, and an EEB is a point of light.
    """

    def __init__(
        self, box: QRectF, start: VoyageStart, system: System, *, bare: bool = False
    ) -> None:
        self.box, self.start, self.system, self._bare = box, start, system, bare
        self.pitch = box.width() / (len(ORBITS) + _STAR_ROOM + 1.45)
        self.size = min(self.pitch * 0.76, box.height() / 5.4)
        self.centre = QPointF(box.left() + self.pitch * 0.85, box.center().y())
        things: list[Body | Eeb] = [
            *system.eebs,
            system.cloud,
            system.rogue,
            *system.giants,
            *system.rocky,
        ]
        crowds = Counter(thing.orbit for thing in things)
        self._scales = {orbit: 1 if crowds[orbit] <= _ROOM_FOR else 0.68 for orbit in ORBITS}
        self.places = [
            place
            for orbit in ORBITS
            for place in self._spread(orbit, [one for one in things if one.orbit == orbit])
        ]

    def radius(self, orbit: int) -> float:
        return (orbit + _STAR_ROOM) * self.pitch

    def lane(self, orbit: int) -> QPointF:
        return self.centre + QPointF(self.radius(orbit), 0)

    def orbit_at(self, point: QPointF) -> int | None:
        for thing, at in self.places:
            if (at - point).manhattanLength() < self.size * 0.6:
                return thing.orbit
        away = point - self.centre
        orbit = round(hypot(away.x(), away.y()) / self.pitch - _STAR_ROOM)
        return orbit if orbit in ORBITS else None

    def _spread(self, orbit: int, things: list[Body | Eeb]) -> list[tuple[Body | Eeb, QPointF]]:
        """Place things above and below the lane in turn, and in a zigzag if they are crowded."""
        radius, room = self.radius(orbit), self.box.height() / 2 - self.size * 0.7
        farthest = radius * (asin(room / radius) if room < radius else _WIDEST_ANGLE)
        nearest = self.size * 1.2
        rows = (len(things) + 1) // 2
        gap = min(self.size * 1.2, (farthest - nearest) / max(1, rows - 1))
        nearest += (farthest - nearest - gap * (rows - 1)) * (0.15, 0.6, 0.35)[orbit % 3]
        places = []
        for index, thing in enumerate(things):
            angle = (nearest + gap * (index // 2)) / radius * (-1) ** (index + orbit)
            out = radius + (
                self.pitch * 0.22 * (-1) ** (index // 2) if len(things) > _ROOM_FOR else 0
            )
            at = QPointF(cos(angle) * out, sin(angle) * radius)
            places.append((thing, self.centre + at))
        return places

    def paint(
        self, painter: QPainter, vessel: int, lit: int | None = None, moves: Sequence[Move] = ()
    ) -> None:
        painter.save()
        _sky(painter, self.box)
        self._orbits(painter, lit)
        star = look_up(self.start.pack.stars, self.system.star)
        art.star(painter, self.centre, min(self.pitch * 1.25, self.size * 2), star)
        if self.start.cracked_console and not self._bare:
            self._die(painter, self.centre, self.size, Die.D20, star.face)
        for thing, at in self.places:  # first, so that no glow stains its neighbour
            if isinstance(thing, Eeb) and not thing.spent:
                radius = self.size * 0.95 * self._scales[thing.orbit]
                art.glow(painter, at, radius, QColor("#ffc233"))
        for thing, at in reversed(self.places):
            painter.save()
            painter.translate(at)
            painter.scale(self._scales[thing.orbit], self._scales[thing.orbit])
            painter.translate(-at)
            if not isinstance(thing, Eeb):
                self._body(painter, at, thing)
            elif self._bare:
                art.glow(painter, at, self.size * (0.14 + 0.03 * thing.face), QColor("white"))
            else:
                self._eeb(painter, at, thing)
            painter.restore()
        self._route(painter, vessel, moves)
        art.vessel(painter, self.lane(vessel), self.size * 0.85, QColor(ACCENT))
        painter.restore()

    def _orbits(self, painter: QPainter, lit: int | None) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if lit:
            band = QColor(ACCENT)
            band.setAlpha(44)
            painter.setPen(QPen(band, self.pitch * 0.92))
            painter.drawEllipse(self.centre, self.radius(lit), self.radius(lit))
        painter.setPen(QPen(QColor(LINE), max(1, self.pitch / 50)))
        if self.start.cracked_console:  # no printed orbits, only a ruler
            painter.drawLine(self.centre, self.lane(ORBITS[-1]))
        tick = QPointF(0, self.size / 7)
        for orbit in ORBITS:
            if self.start.cracked_console:
                painter.drawLine(self.lane(orbit) - tick, self.lane(orbit) + tick)
            else:
                painter.drawEllipse(self.centre, self.radius(orbit), self.radius(orbit))
        for orbit in () if self._bare else ORBITS:
            at = self.lane(orbit) + QPointF(0, self.size * 0.52)
            self._text(painter, at, roman(orbit), strong=orbit == lit)

    def _text(self, painter: QPainter, at: QPointF, text: str, strong: bool = False) -> None:
        font = painter.font()
        font.setPixelSize(round(max(10, self.size * 0.29)))
        font.setBold(strong)
        painter.setFont(font)
        box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 4, font.pixelSize() + 1)
        box.moveCenter(at)
        if not strong:
            painter.fillRect(box, QColor(SKY))
        painter.setPen(QColor(ACCENT if strong else TEXT))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def _die(self, painter: QPainter, at: QPointF, size: float, die: Die, face: int) -> None:
        box = QRectF(0, 0, size, size)
        box.moveCenter(at)
        draw_die(painter, box, die, face_text(die, face))

    def _eeb(self, painter: QPainter, at: QPointF, eeb: Eeb) -> None:
        painter.setOpacity(0.4 if eeb.spent else 1)
        self._die(painter, at, self.size * 1.1, Die.D6, eeb.face)
        painter.setOpacity(1)
        if eeb.spent:
            stroke = QPointF(self.size, -self.size) * 0.42
            painter.setPen(QPen(QColor(TEXT), self.size / 16))
            painter.drawLine(at - stroke, at + stroke)
        corner = at + QPointF(0.6, -0.25) * self.size
        self._text(painter, corner, eeb.name[-1], strong=True)

    def _body(self, painter: QPainter, at: QPointF, body: Body) -> None:
        if body.die is Die.D4:
            art.cloud(painter, at, self.size, body.face)
        elif body.die is Die.D8:
            kind = look_up(self.start.pack.rogues, body.face).acts_as
            if kind == "comet" and body.orbit in INNER_ORBITS:
                away = (at - self.centre) / self.radius(body.orbit)
                art.tail(painter, at, self.centre + away * self.radius(6), self.size)
            art.rogue(painter, at, self.size, kind, body.face)
        elif body.die in (Die.D12, Die.D20):
            art.giant(painter, at, self.size, warm=body.die is Die.D20)
        else:
            art.rocky(painter, at, self.size, warm=body.die is Die.D10)
        if self.size >= _BADGE_FROM and not self._bare:
            corner = at + QPointF(0.44, 0.3) * self.size
            self._die(painter, corner, self.size * 0.6, body.die, body.face)

    def _route(self, painter: QPainter, orbit: int, moves: Sequence[Move]) -> None:
        accent = QColor(ACCENT)
        styles = {Manoeuvre.HOP: Qt.PenStyle.DashLine, Manoeuvre.DRIFT: Qt.PenStyle.DotLine}
        for move in moves:
            start, end = self.lane(orbit), self.lane(move.to)
            lift = self.size * (1.3 if move.way in (Manoeuvre.SKIP, Manoeuvre.HOP) else 0)
            path = QPainterPath(start)
            path.quadTo((start + end) / 2 - QPointF(0, lift), end)
            painter.strokePath(path, QPen(accent, 2, styles.get(move.way, Qt.PenStyle.SolidLine)))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(accent)
            painter.drawEllipse(end, 3.5, 3.5)
            orbit = move.to
