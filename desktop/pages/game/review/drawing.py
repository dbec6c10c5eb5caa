"""Two lines of play on the board at once, over the position in which both begin."""

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from desktop.board import art, ink
from desktop.board.lines import line_area, tags
from desktop.board.positions import figure_of, scenery_of
from desktop.board.scene import Layer
from desktop.pages.game.screen import Screen
from desktop.widgets.drawing import faded, regular
from geometry.squares import Footprint
from operations.aetherium.play import events
from operations.aetherium.review.lines import Line

_COLOURS = {True: ink.LEGAL, False: ink.ILLEGAL.lighter(125)}


def _arrow(painter: QPainter, bases: list[Footprint], good: bool) -> None:
    """From the edge of the first base to the edge of the last."""
    points = [ink.middle(base) for base in bases]
    first, last = QLineF(points[0], points[1]), QLineF(points[-2], points[-1])
    if not (first.length() and last.length()):
        return
    points[0] = first.pointAt(min(0.4 * bases[0].size / first.length(), 0.4))
    points[-1] = tip = last.pointAt(max(1 - 0.5 * bases[-1].size / last.length(), 0.5))
    for shade, edge in ((faded(ink.VOID, 0.75), 0.08), (_COLOURS[good], 0)):
        painter.setPen(ink.pen(shade, (0.13 if good else 0.08) + edge, dashed=not (good or edge)))
        painter.drawPolyline(points)
        painter.setPen(ink.pen(shade, 0.04 + edge))
        painter.setBrush(shade)
        painter.drawPolygon(regular(tip, 3, 0.2, 90 - last.angle()))


def _draw(painter: QPainter, line: Line, good: bool) -> None:
    """Where the program ends up, what it acts on, and the way to each."""
    before, after = line.before, line.after
    own = [after.models[id] for id in before.active.models if after.models[id].bit]
    moved = [model for model in own if model.at != before.models[model.id].at]
    painter.setOpacity(0.85 if good else 0.4)
    for model in moved:
        art.draw_figure(painter, figure_of(after, model))
    painter.setOpacity(1)
    painter.setBrush(ink.NO_BRUSH)
    painter.setPen(ink.pen(_COLOURS[good], 0.08 if good else 0.06, dashed=not good))
    ringed = {*(model.footprint for model in moved), *tags(line)}
    for base in ringed or [model.footprint for model in own]:
        painter.drawRoundedRect(ink.box(base, 0.03 if good else 0.1), 0.18, 0.18)
    for event in line.events:
        if isinstance(event, events.Moved) and len(path := event.paths[0][1]) > 1:
            size = before.models[event.paths[0][0]].card.base
            _arrow(painter, [Footprint(at, size) for at in path], good)
        elif isinstance(event, events.Attacked):
            _arrow(
                painter, [after.models[m].footprint for m in (event.attacker, event.model)], good
            )


def _caption(painter: QPainter, line: Line) -> None:
    """Each on the side away from the program, which must stay in sight."""
    actor = ink.middle(line.after.models[line.before.acting[0].id].footprint)
    for base, texts in tags(line).items():
        middle = ink.middle(base)
        side = 1 if middle.y() > actor.y() else -1
        at = middle + QPointF(0, side * (base.size / 2 + 0.16))
        ink.tag(painter, at, ", ".join(dict.fromkeys(texts)), ink.LEGAL, 0.32)


def show_lines(screen: Screen, good: Line | None, poor: Line | None) -> None:
    """The `good` one is solid and has captions, and the other is dashed."""
    lines = [line for line in (poor, good) if line]

    def draw(painter: QPainter) -> None:
        for line in lines:
            _draw(painter, line, line is good)
        if good:
            _caption(painter, good)

    if lines:
        screen.view.show_scenery(scenery_of(lines[0].before))  # without the last one's marks
        screen.view.draw(Layer.MARKS, draw)
        screen.dwell_on(line_area(lines[0]) | line_area(lines[-1]))
