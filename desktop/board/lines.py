"""A line of play drawn on the board: where it leaves the pieces, and how they got there."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from desktop.board import art, ink, marks
from desktop.board.positions import brief, figure_of, remark_of, scenery_of
from desktop.board.scenery import Scenery
from desktop.widgets.drawing import faded
from geometry.squares import Footprint
from operations.aetherium.play import events
from operations.aetherium.play.outcomes import hit_chance
from operations.aetherium.review.lines import Line

_TAG = 0.42  # the size of its lettering


def line_scenery(line: Line) -> Scenery:
    """To lie under `draw_line`."""
    scenery, acted = scenery_of(line.after), line.before.active.models
    figures = tuple(replace(each, active=each.key in acted) for each in scenery.figures)
    return replace(scenery, figures=figures)


def _bases(line: Line) -> Iterator[Footprint]:
    for id in line.before.active.models:
        yield from (s.models[id].footprint for s in (line.before, line.after) if s.models[id].bit)
    for event in line.events:
        yield from map(Footprint, event.squares)
        if isinstance(event, events.Shifted):
            yield from (event.before.footprint, event.after.footprint)


def line_area(line: Line) -> QRectF:
    """Where it all happens, with room for its tags."""
    area = ink.bounds(square for base in _bases(line) for square in base.squares())
    for base, texts in tags(line).items():
        spare = max(_TAG * ink.width_of(_joined(texts)) - base.size, 0) / 2
        area |= ink.box(base).adjusted(-spare, 0, spare, 0)
    return area


def _joined(texts: list[str]) -> str:
    return ", ".join(dict.fromkeys(texts))


def _shifted(line: Line) -> dict[int, events.Shifted]:
    """The first shift of each Schema, by its index."""
    return {e.index: e for e in reversed(line.events) if isinstance(e, events.Shifted)}


def _captured(line: Line) -> list[Footprint]:
    """Where they end up, since a shift may have carried them since."""
    held = zip(line.after.server.fixtures, line.before.control, line.after.control, strict=True)
    return [fixture.footprint for fixture, old, new in held if old != new]


def tags(line: Line) -> dict[Footprint, list[str]]:
    """What came of it, by where to say so."""
    found: dict[Footprint, list[str]] = {base: ["captured"] for base in _captured(line)}
    for event in line.events:
        if isinstance(event, events.Attacked):
            chance = f"{float(hit_chance(line.after)):.0%} to hit"
            found.setdefault(line.after.models[event.model].footprint, []).append(chance)
        elif isinstance(event, events.Shifted):
            schema = line.after.layout.schemas[event.index]
            found.setdefault(schema.footprint, []).append("turned" if event.turns else "slid")
        elif isinstance(event, events.ModelEvent) and not isinstance(event, events.Captured):
            text = brief(event.exe.title) if isinstance(event, events.Ran) else remark_of(event)
            if isinstance(event, events.CacheDownloaded | events.CachePickedUp):
                text = "cache"
            if text:
                found.setdefault(line.after.models[event.model].footprint, []).append(text)
    return found


def draw_line(painter: QPainter, line: Line, colour: QColor = ink.LEGAL) -> None:
    before, after = line.before, line.after
    for index, shift in _shifted(line).items():
        painter.setBrush(ink.NO_BRUSH)
        painter.setPen(ink.pen(faded(colour, 0.6), 0.07, dashed=True))
        painter.drawRect(ink.box(shift.before.footprint))
        marks.draw_rings(painter, [ink.box(after.layout.schemas[index].footprint)], colour, 0.1)
    marks.draw_rings(painter, [ink.box(base, 0.12) for base in _captured(line)], colour, 0.12)
    painter.save()
    painter.setOpacity(0.4)
    for old, new in zip(before.models, after.models, strict=True):
        if old.bit != new.bit and old.bit and after.model_at(old.at) is None:
            art.draw_figure(painter, figure_of(before, old))
    painter.restore()
    for event in line.events:
        match event:
            case events.Moved():
                for id, path in event.paths:
                    if len(set(path)) > 1:  # a linked follower may stay where it is
                        marks.draw_arrow(painter, path, before.models[id].card.base, colour, 2)
            case events.Attacked():
                target = figure_of(after, after.models[event.model])
                marks.draw_aim(painter, after.models[event.attacker].footprint, target.footprint)
                marks.draw_targets(painter, [(target, colour, "")])
            case events.Deleted():
                marks.draw_deleted(painter, after.models[event.model].footprint)
    for base, texts in tags(line).items():
        top = ink.box(base).center()
        top.setY(base.at.y - 0.3)
        ink.tag(painter, top, _joined(texts), colour, _TAG)
