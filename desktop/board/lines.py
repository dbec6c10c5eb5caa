"""A line of play, drawn over the position in which it begins: solid if good, or else dashed."""

from collections.abc import Iterator

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from desktop.board import art, ink, marks
from desktop.board.positions import brief, figure_of, remark_of
from desktop.board.tags import Tag, draw_tags
from desktop.widgets.drawing import faded, regular
from geometry.squares import Footprint, Square
from operations.aetherium.play import events, wording
from operations.aetherium.play.outcomes import hit_chance
from operations.aetherium.play.state import Model
from operations.aetherium.review.lines import Line

_TAG = 0.36  # the size of its lettering
_CROWD = 4  # so many bystanders on a Schema would be a tangle of arrows
_COLOURS = {True: ink.LEGAL, False: ink.ILLEGAL.lighter(125)}


def _followed(line: Line) -> list[tuple[Model, Model]]:
    """The models to draw, before and after. Of a crowd that only rides, one has the arrow."""
    pairs = [
        each for each in zip(line.before.models, line.after.models, strict=True) if each[0].bit
    ]
    involved = {e.model for e in line.events if isinstance(e, events.ModelEvent)}
    involved |= {*line.before.active.models}
    riders = [old for old, new in pairs if old.at != new.at and old.id not in involved]
    riders.sort(key=lambda model: model.player == line.before.player)
    return [each for each in pairs if len(riders) < _CROWD or each[0] not in riders[1:]]


def _moved(line: Line) -> list[Model]:
    """The models that a line walks, pushes or carries, as they end up."""
    return [new for old, new in _followed(line) if new.bit and old.at != new.at]


def _bases(line: Line) -> Iterator[Footprint]:
    for id in (*line.before.active.models, *(model.id for model in _moved(line))):
        yield from (s.models[id].footprint for s in (line.before, line.after) if s.models[id].bit)
    for event in line.events:
        yield from map(Footprint, event.squares)
        if isinstance(event, events.Shifted):
            yield from (event.before.footprint, event.after.footprint)


def line_area(*lines: Line) -> QRectF:
    """The area in which some lines happen, with room for their tags."""
    area = ink.bounds(square for line in lines for b in _bases(line) for square in b.squares())
    for base, text in (tag for line in lines for tag in _tags(line).items()):
        spare = max(_TAG * ink.width_of(text) - base.size, 0) / 2
        area |= ink.box(base).adjusted(-spare, 0, spare, 0)
    return area


def _captured(line: Line) -> list[int]:
    """The indices of the Nodes and Pylons that a line captures."""
    held = zip(line.before.control, line.after.control, strict=True)
    return [index for index, (old, new) in enumerate(held) if old != new]


def _tags(line: Line) -> dict[Footprint, str]:
    """What came of it, by where each thing ends up."""
    after = line.after
    found = {
        after.server.fixtures[index].footprint: [wording.CAPTURE.past] for index in _captured(line)
    }
    for event in line.events:
        if isinstance(event, events.Attacked):
            chance = wording.odds(hit_chance(after))
            found.setdefault(after.models[event.model].footprint, []).append(chance)
        elif isinstance(event, events.Shifted):
            schema = after.layout.schemas[event.index]
            found.setdefault(schema.footprint, []).append(wording.shift(event.turns).past)
        elif isinstance(event, events.ModelEvent) and not isinstance(event, events.Captured):
            text = brief(event.exe.title) if isinstance(event, events.Ran) else remark_of(event)
            if isinstance(event, events.CacheDownloaded | events.CachePickedUp):
                text = "cache"
            if text:
                found.setdefault(after.models[event.model].footprint, []).append(text)
    return {base: ", ".join(dict.fromkeys(texts)) for base, texts in found.items()}


def ways(line: Line) -> Iterator[tuple[list[Footprint], bool]]:
    """The legs of each model's way, and whether each is a ride on a Schema."""
    moves = [event.paths for event in line.events if isinstance(event, events.Moved)]
    for old, new in _followed(line):
        at, legs = old.at, list[tuple[tuple[Square, ...], bool]]()
        for paths in moves:
            if path := dict(paths).get(old.id):
                legs += [((at, path[0]), True), (path, False)]
                at = path[-1]
        if new.bit:
            legs.append(((at, new.at), True))
        for leg, ride in legs:
            if len(set(leg)) > 1:  # a linked follower may stay where it is
                yield [Footprint(square, old.card.base) for square in leg], ride


def _arrow(painter: QPainter, bases: list[Footprint], good: bool, *, slight: bool = False) -> None:
    """Draw an arrow from the edge of the first base to the edge of the last."""
    points = [ink.middle(base) for base in bases]
    first, last = QLineF(points[0], points[1]), QLineF(points[-2], points[-1])
    if not (first.length() and last.length()):
        return
    points[0] = first.pointAt(min(0.4 * bases[0].size / first.length(), 0.4))
    points[-1] = tip = last.pointAt(max(1 - 0.5 * bases[-1].size / last.length(), 0.5))
    weight = 0.04 if slight else 0.13 if good else 0.08
    for shade, edge in ((faded(ink.VOID, 0.75), 0.08), (_COLOURS[good], 0)):
        painter.setPen(ink.pen(shade, weight + edge, dashed=not (good or edge)))
        painter.drawPolyline(points)
        painter.setPen(ink.pen(shade, 0.04 + edge))
        painter.setBrush(shade)
        painter.drawPolygon(regular(tip, 3, 0.12 if slight else 0.2, 90 - last.angle()))


def _draw(painter: QPainter, line: Line, good: bool) -> None:
    """Draw where the models end up, what the program acts on, and the way to each."""
    after, moved = line.after, _moved(line)
    painter.setOpacity(0.3)  # for the rest of a crowd that rides
    for model in after.present if good else ():
        if model not in moved and model.at != line.before.models[model.id].at:
            art.draw_figure(painter, figure_of(after, model))
    painter.setOpacity(0.65 if good else 0.35)
    for index in _captured(line):
        art.draw_piece(painter, after.server.fixtures[index], after.control[index])
    for model in moved:
        art.draw_figure(painter, figure_of(after, model))
    painter.setOpacity(1)
    painter.setBrush(ink.NO_BRUSH)
    painter.setPen(ink.pen(_COLOURS[good], 0.08 if good else 0.06, dashed=not good))
    ringed = {*(model.footprint for model in moved), *_tags(line)}
    for base in ringed or [model.footprint for model in line.before.acting]:
        painter.drawRoundedRect(ink.box(base, 0.03 if good else 0.1), 0.18, 0.18)
    for way, ride in ways(line):
        _arrow(painter, way, good, slight=ride)
    for event in line.events:
        if isinstance(event, events.Attacked):
            ends = [after.models[id].footprint for id in (event.attacker, event.model)]
            _arrow(painter, ends, good)
        elif isinstance(event, events.Deleted):
            marks.draw_deleted(painter, after.models[event.model].footprint)


def _caption(painter: QPainter, line: Line, good: bool) -> None:
    """Draw a line's tags, clear of the models as they stand before it and after."""
    figures = [figure_of(state, m) for state in (line.before, line.after) for m in state.present]
    tags = [Tag(base, text, _COLOURS[good]) for base, text in _tags(line).items()]
    draw_tags(painter, tags, figures)


def draw_lines(painter: QPainter, good: Line | None, poor: Line | None) -> None:
    """Draw a good line, a poor one or both. Only the one on top has captions."""
    for line in filter(None, (poor, good)):
        _draw(painter, line, line is good)
    if top := good or poor:
        _caption(painter, top, top is good)
