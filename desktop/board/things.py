"""Scenery as a list of things to draw, which the scene and the exports both follow."""

import dataclasses
from collections.abc import Callable, Hashable, Iterator
from enum import IntEnum, auto
from itertools import product
from math import floor
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from desktop.board import art, ground, ink, marks, zones
from desktop.board.scenery import Scenery
from geometry.squares import Footprint, Square
from operations.aetherium.model.layout import Ground, Terrain


class Layer(IntEnum):
    """The order of drawing, from the bottom up. Tools own LIT, MARKS and PREVIEW."""

    UNDERSIDES = auto()
    SCHEMAS = auto()
    LIGHTS = auto()
    GOALS = auto()
    ZONES = auto()
    TERRAIN = auto()
    TRAILS = auto()
    LIT = auto()
    THREATS = auto()
    HINT = auto()
    OBSTACLES = auto()
    ZONE_NAMES = auto()
    FIXTURES = auto()
    HALOS = auto()
    FIGURES = auto()
    LAST = auto()
    FAULTS = auto()
    MARKS = auto()
    BADGES = auto()
    CHIPS = auto()
    REMARKS = auto()
    EFFECTS = auto()
    PREVIEW = auto()
    CURSOR = auto()


# An obstacle stands above the tint of a reach, so that it does not look open.
_GROUNDS = {Ground.RESISTOR: Layer.TERRAIN, Ground.OBSTACLE: Layer.OBSTACLES}
_SPARSE = 100  # squares of terrain; any more are quicker drawn as one sheet


class Thing(NamedTuple):
    """Something drawn. Equal ones look the same, and `key` identifies it within its layer."""

    layer: Layer
    key: Hashable
    area: QRectF
    painting: Callable[..., None]
    details: tuple[Any, ...]
    parts: tuple[QRectF, ...] = ()  # where it draws, if that is little of its area

    @property
    def square(self) -> Square:
        """The one under its middle."""
        return Square(floor(self.area.center().x()), floor(self.area.center().y()))

    def draw(self, painter: QPainter) -> None:
        self.painting(painter, *self.details)


class Pose(NamedTuple):
    """How a thing in motion differs from the thing at rest. It turns and grows about `pivot`."""

    offset: QPointF = QPointF()
    turn: float = 0  # degrees, clockwise
    scale: float = 1
    opacity: float = 1
    pivot: QPointF | None = None  # None is its own middle


def things_of(scenery: Scenery) -> Iterator[Thing]:
    """The things to draw for a scenery, each with an area that holds all of it."""
    yield from _server(scenery)
    for index, zone in enumerate(scenery.zones):
        yield Thing(Layer.GOALS, index, zones.area_of(zone), zones.draw_zone, (zone,))
        yield Thing(Layer.ZONE_NAMES, index, zones.area_of(zone), zones.draw_name, (zone,))
    for figure in scenery.figures:
        area = ink.box(figure.footprint, 0.05)
        bare = dataclasses.replace(figure, statuses=(), number=None)
        yield Thing(Layer.FIGURES, figure.key, area, art.draw_figure, (bare,))
        if figure != bare or figure.health < 1:  # apart, so that they lie over any sights on it
            yield Thing(Layer.BADGES, figure.key, area, art.draw_badges, (figure,))
        if figure.active:
            area = ink.box(figure.footprint, art.HALO)
            yield Thing(Layer.HALOS, figure.key, area, art.draw_halo, (figure,))
    for figure in scenery.fallen:
        yield Thing(Layer.TRAILS, figure.key, ink.box(figure.footprint), art.draw_fallen, (figure,))
    for chip in scenery.chips:
        yield Thing(Layer.CHIPS, chip, ink.box(Footprint(chip.at), 0.3), art.draw_chip, (chip,))
    if scenery.trails:
        area = ink.bounds(square for trail in scenery.trails for square in trail).adjusted(
            0, 0, 1, 1
        )
        yield Thing(Layer.TRAILS, None, area, marks.draw_trails, (scenery,))
    if scenery.last:
        area = ink.bounds((*scenery.last, *scenery.remarks)).adjusted(-5, -1, 5, 2)
        yield Thing(Layer.LAST, None, area, marks.draw_last, (scenery,))
        if scenery.remarks:
            yield Thing(Layer.REMARKS, None, area, marks.draw_remarks, (scenery,))


def _server(scenery: Scenery) -> Iterator[Thing]:
    layout = scenery.layout
    patterns: list[int] = []
    for index, schema in enumerate(layout.schemas):
        area = ink.box(schema.footprint, ground.GLOW)
        yield Thing(Layer.UNDERSIDES, index, area, ground.draw_underside, (schema,))
        look = schema, patterns.count(schema.size) % ground.PATTERNS, scenery.turns.get(index, 0)
        patterns.append(schema.size)
        yield Thing(Layer.SCHEMAS, index, ink.box(schema.footprint), ground.draw_schema, look)
    still, riding = layout.terrain, tuple[Terrain, ...]()
    if lifted := scenery.lifted:
        riding = tuple(each for each in layout.terrain if lifted.covers(each.at))
        still = tuple(each for each in layout.terrain if not lifted.covers(each.at))
    for (key, listed), (kind, layer) in product(
        ((None, still), (lifted, riding)), _GROUNDS.items()
    ):
        if terrain := tuple(each for each in listed if each.kind is kind):
            area = ink.bounds(each.at for each in terrain).adjusted(-0.1, -0.1, 0.1, 0.1)
            sparse = terrain if len(terrain) <= _SPARSE else ()
            parts = tuple(ink.box(each.footprint, 0.05) for each in sparse)
            yield Thing(layer, key, area, art.draw_terrain, (terrain,), parts)
    for index, fixture in enumerate(layout.fixtures):
        held = fixture, scenery.control.get(fixture.at)
        yield Thing(Layer.FIXTURES, index, ink.box(fixture.footprint, 0.4), art.draw_piece, held)
        if held[1]:
            area = ink.box(fixture.footprint, art.LIGHT)
            yield Thing(Layer.LIGHTS, index, area, art.draw_light, held)
