"""Lines of play drawn on the board, over the position in which they begin."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter

from desktop.board import art, ink, marks
from desktop.board.positions import brief, figure_of, scenery_of
from desktop.board.scene import Layer
from desktop.pages.game.screen import Screen
from desktop.widgets.drawing import faded, regular
from geometry.squares import Footprint, Square
from operations.aetherium.play import events
from operations.aetherium.review.lines import Line


class Stroke(NamedTuple):
    """A line, and how it is told from another: by its name and its dashes as well as its colour."""

    line: Line
    name: str
    good: bool

    @property
    def colour(self) -> QColor:
        return ink.LEGAL if self.good else ink.ILLEGAL.lighter(125)


def _arrow(painter: QPainter, points: list[QPointF], stroke: Stroke, short: float) -> None:
    """It stops `short` of each end."""
    first, last = QLineF(points[0], points[1]), QLineF(points[-2], points[-1])
    if not (first.length() and last.length()):
        return
    points[0] = first.pointAt(min(short / first.length(), 0.4))
    points[-1] = tip = last.pointAt(max(1 - (short + 0.1) / last.length(), 0.5))
    width = 0.13 if stroke.good else 0.08
    for shade, edge in ((faded(ink.VOID, 0.75), 0.08), (stroke.colour, 0)):
        painter.setPen(ink.pen(shade, width + edge, dashed=not (stroke.good or edge)))
        painter.drawPolyline(points)
        painter.setPen(ink.pen(shade, 0.04 + edge))
        painter.setBrush(shade)
        painter.drawPolygon(regular(tip, 3, 0.2, 90 - last.angle()))


def _deeds(line: Line) -> Iterator[tuple[Footprint, str]]:
    """What is done other than moving, each by the place where it is done."""
    for event in line.events:
        match event:
            case events.Attacked():
                yield line.after.models[event.model].footprint, "attack"
            case events.Captured():
                yield event.fixture.footprint, "capture"
            case events.Ran() if event.squares:
                yield Footprint(event.squares[-1]), brief(event.exe.title)
            case events.Shifted():
                deed = "turn this Schema" if event.turns else "slide this Schema"
                yield line.before.layout.schemas[event.index].footprint, deed
            case events.CachePickedUp() | events.CacheDownloaded() if event.squares:
                yield Footprint(event.squares[-1]), "cache"


def _moves(painter: QPainter, stroke: Stroke) -> None:
    before, after = stroke.line.before, stroke.line.after
    for event in stroke.line.events:
        if isinstance(event, events.Moved) and len(path := event.paths[0][1]) > 1:
            size = before.models[event.paths[0][0]].card.base
            _arrow(painter, [ink.middle(Footprint(at, size)) for at in path], stroke, 0.42 * size)
    for model in after.present:
        if model.at != before.models[model.id].at:
            painter.setOpacity(0.85 if stroke.good else 0.4)
            art.draw_figure(painter, figure_of(after, model))
            painter.setOpacity(1)
            painter.setBrush(ink.NO_BRUSH)
            painter.setPen(ink.pen(stroke.colour, 0.06, dashed=not stroke.good))
            painter.drawRoundedRect(ink.box(model.footprint), 0.18, 0.18)
    for event in stroke.line.events:
        if isinstance(event, events.Attacked):
            ends = (after.models[id].footprint for id in (event.attacker, event.model))
            _arrow(painter, [*map(ink.middle, ends)], stroke, 0.3)


def _captions(painter: QPainter, stroke: Stroke) -> None:
    """Above for a good line and below for another, so that the two never cover each other."""
    line = stroke.line
    leader = line.before.acting[0]
    moved = [e.paths[0][0] for e in line.events if type(e) is events.Moved]
    deeds = list(_deeds(line))
    for place, _ in deeds:
        marks.draw_rings(painter, [ink.box(place, 0.06)], stroke.colour, 0.08)
    stands = line.after.models[moved[-1] if moved else leader.id]
    deeds = deeds or [(stands.footprint, "move" if moved else "stay")]
    for number, (place, deed) in enumerate(reversed(dict(deeds).items())):
        at = ink.middle(place) + QPointF(0, (place.size / 2 + 0.24) * (-1 if stroke.good else 1))
        ink.tag(painter, at, deed if number else f"{stroke.name}: {deed}", stroke.colour, 0.3)


def _squares(line: Line) -> Iterator[Square]:
    yield from (model.at for model in line.before.acting)
    for event in line.events:
        if isinstance(event, events.Moved):
            yield from event.paths[0][1]
    for place, _ in _deeds(line):
        yield from (place.at, place.last)


def show_lines(screen: Screen, strokes: Sequence[Stroke]) -> None:
    """In place of the marks that the last activation left. The last is drawn on top."""

    def draw(painter: QPainter) -> None:
        for part in (_moves, _captions):
            for stroke in strokes:
                part(painter, stroke)

    screen.view.show_scenery(scenery_of(strokes[0].line.before))
    screen.view.draw(Layer.MARKS, draw)
    screen.dwell_on([square for stroke in strokes for square in _squares(stroke.line)])
