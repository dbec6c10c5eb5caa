"""Scenery as a list of things to draw, which the scene and the exports both follow."""

from collections.abc import Callable, Hashable, Iterator
from enum import IntEnum, auto
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from desktop.board import art, ground, ink
from desktop.board.scenery import Scenery
from geometry.squares import Footprint


class Layer(IntEnum):
    """From the bottom up. Tools own LIT, MARKS and PREVIEW."""

    UNDERSIDES = auto()
    SCHEMAS = auto()
    LIGHTS = auto()
    ZONES = auto()
    TERRAIN = auto()
    TRAILS = auto()
    LIT = auto()
    HINT = auto()
    FIXTURES = auto()
    FIGURES = auto()
    LAST = auto()
    MARKS = auto()
    CHIPS = auto()
    EFFECTS = auto()
    PREVIEW = auto()
    CURSOR = auto()


class Thing(NamedTuple):
    """Equal things look the same. `key` is that of a model, or of a piece within its layer."""

    layer: Layer
    key: Hashable
    area: QRectF
    painting: Callable[..., None]
    details: tuple[Any, ...]

    def draw(self, painter: QPainter) -> None:
        self.painting(painter, *self.details)


def things_of(scenery: Scenery) -> Iterator[Thing]:
    """The pieces, models and chips, each with an area that holds all that it draws."""
    layout = scenery.layout
    patterns: list[int] = []
    for index, schema in enumerate(layout.schemas):
        area = ink.box(schema.footprint, ground.GLOW)
        yield Thing(Layer.UNDERSIDES, index, area, ground.draw_underside, (schema,))
        look = schema, patterns.count(schema.size), scenery.turns.get(index, 0)
        patterns.append(schema.size)
        yield Thing(Layer.SCHEMAS, index, ink.box(schema.footprint), ground.draw_schema, look)
    if layout.terrain:
        area = ink.bounds(each.at for each in layout.terrain)
        yield Thing(Layer.TERRAIN, None, area, art.draw_terrain, (layout.terrain,))
    for index, fixture in enumerate(layout.fixtures):
        held = fixture, scenery.control.get(fixture.at)
        yield Thing(Layer.FIXTURES, index, ink.box(fixture.footprint, 0.4), art.draw_piece, held)
        if held[1]:
            area = ink.box(fixture.footprint, art.LIGHT)
            yield Thing(Layer.LIGHTS, index, area, art.draw_light, held)
    for figure in scenery.figures:
        area = ink.box(Footprint(figure.at), 0.05)
        yield Thing(Layer.FIGURES, figure.key, area, art.draw_figure, (figure,))
    for index, chip in enumerate(scenery.chips):
        yield Thing(Layer.CHIPS, index, ink.box(Footprint(chip.at), 0.3), art.draw_chip, (chip,))
