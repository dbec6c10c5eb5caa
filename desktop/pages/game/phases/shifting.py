"""Shifting a Schema, by the handles on its edges and corners."""

from collections.abc import Callable

from PySide6.QtGui import QPainter

from desktop.board import ink, marks
from desktop.board.scene import Layer
from desktop.board.view import Tool
from desktop.pages.game.phases.base import PhaseScreen
from desktop.pages.game.phases.consequences import Outlook
from geometry.squares import Footprint, Square
from operations.aetherium.model.layout import Schema
from operations.aetherium.play import options
from operations.aetherium.play.actions import Way
from operations.aetherium.play.state import Play

# Each handle's sign, and its place in halves of the Schema's side.
_HANDLES = {
    Way.NORTH: ("↑", 1, 0),
    Way.EAST: ("→", 2, 1),
    Way.SOUTH: ("↓", 1, 2),
    Way.WEST: ("←", 0, 1),
    Way.CLOCKWISE: ("↻", 2, 0),
    Way.ANTICLOCKWISE: ("↺", 0, 0),
}


def handles(state: Play, schema: Schema) -> dict[Way, Square]:
    """The square of each shift's arrow: at its edge or corner, or the nearest with no piece."""
    pieces = (*state.present, *state.server.fixtures)
    taken, found = {square for piece in pieces for square in piece.footprint.squares()}, {}
    for way, (_, x, y) in _HANDLES.items():
        usual = schema.at.shifted(x * (schema.size // 2), y * (schema.size // 2))
        squares = schema.footprint.squares()
        found[way] = min(squares, key=lambda at: (at in taken, at.separation(usual)))
        taken.add(found[way])
    return found


class Shifting(Tool):
    def __init__(self, phase: PhaseScreen[Play], state: Play, cancel: Callable[[], None]) -> None:
        self._view, self._act, self._state = phase.view, phase.act, state
        self._cancel = cancel
        self._handles = {
            handles(state, schema)[way]: (way, option)
            for schema in state.layout.schemas
            for way, option in options.shifts(state, schema.at).items()
        }

    def stops(self) -> dict[Square, Way]:
        return {at: way for at, (way, option) in self._handles.items() if option.fault is None}

    def start(self) -> None:
        def draw(painter: QPainter) -> None:
            for square, way in self.stops().items():
                ink.tag(painter, ink.centre(square), _HANDLES[way][0], ink.LEGAL, 0.66)

        self._view.board.overlay(Layer.MARKS, draw)

    def _option(self, square: Square) -> options.Option | None:
        return self._handles[square][1] if square in self._handles else None

    def hover(self, square: Square) -> None:
        view, here, option = self._view, Footprint(square), self._option(square)
        if option is None:
            schema = self._state.layout.schema_under(square)
            faults = [
                o.fault
                for at, (_, o) in self._handles.items()
                if schema and schema.footprint.covers(at)
            ]
            if faults and faults[-1] and all(faults):
                view.explain(faults[-1], here)
        elif fault := option.fault:
            view.board.overlay(Layer.PREVIEW, lambda painter: marks.draw_fault(painter, fault))
            view.explain(fault, here)
        else:
            view.board.overlay(Layer.PREVIEW, Outlook(self._state, option.action).draw)
            view.say(f"{option.label}: {option.ram} RAM", here, ink.LEGAL, option.squares)

    def release(self, square: Square) -> None:
        if option := self._option(square):
            self._act(option.action)

    def cancel(self) -> None:
        self._cancel()

    def secondary(self, square: Square) -> None:
        self._cancel()
