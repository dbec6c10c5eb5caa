"""What the pointer does while the game is set by hand. Each deed is an override."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QPainter

from desktop.board import art, ink, marks, regions
from desktop.board.positions import figure_of
from desktop.board.scene import Layer
from desktop.board.view import BoardView, Tool
from desktop.pages.game.phases.base import SendActions
from desktop.pages.game.phases.consequences import Outlook
from geometry.sight import Facing, towards
from geometry.squares import Footprint, Square, stroke
from operations.aetherium.model.layout import Ground, Terrain
from operations.aetherium.play import referee
from operations.aetherium.play.actions import (
    Override,
    OverrideModel,
    OverrideSchema,
    OverrideTerrain,
)
from operations.aetherium.play.effects import room_for
from operations.aetherium.play.state import Model, Play


class Chosen(NamedTuple):
    """The piece that is selected, if any, by an index that stays the same as it moves."""

    model: int | None = None
    fixture: int | None = None
    schema: int | None = None


Choose = Callable[[Chosen], None]


def set_model(
    model: Model,
    at: Square | None = None,
    facing: Facing | None = None,
    stability: int | None = None,
) -> OverrideModel:
    return OverrideModel(model.player, model.card.id, model.number, at, facing, stability)


class _Setting(Tool):
    def __init__(
        self, view: BoardView, act: SendActions, state: Play, chosen: Chosen, choose: Choose
    ) -> None:
        self._view, self._act, self._state = view, act, state
        self._chosen, self._choose = chosen, choose
        self._grabbed: Square | None = None  # where the button went down

    def _ring(self, footprint: Footprint) -> None:
        area = ink.box(footprint, 0.06)
        self._view.draw(Layer.MARKS, lambda p: marks.draw_rings(p, [area], ink.CAUTION, 0.1))

    def _refused(self, action: Override, at: Footprint) -> bool:
        """Whether an action would be refused. If so, the board says why."""
        if fault := referee.fault(self._state, action):
            self._view.draw_for_now(Layer.PREVIEW, lambda p: marks.draw_crossed(p, at.squares()))
            self._view.explain(fault, at)
        return fault is not None

    def _invite(self, text: str, at: Footprint) -> None:
        self._view.draw_for_now(
            Layer.PREVIEW, lambda p: marks.draw_brackets(p, ink.box(at), ink.PALE)
        )
        self._view.say(text, at)

    def press(self, square: Square) -> None:
        self._grabbed = square

    def cancel(self) -> None:
        self._choose(Chosen())


class Pieces(_Setting):
    """The tool that drags a model or sends it to a square. A Node or Pylon it only selects."""

    @property
    def _model(self) -> Model | None:
        return None if self._chosen.model is None else self._state.models[self._chosen.model]

    def start(self) -> None:
        if self._model and self._model.bit:
            self._ring(self._model.footprint)
        elif self._chosen.fixture is not None:
            self._ring(self._state.server.fixtures[self._chosen.fixture].footprint)

    def _move(self, square: Square) -> tuple[Model, Square] | None:
        state, start, model = self._state, self._grabbed, self._model
        if start and start != square and (held := state.model_at(start)):
            return held, held.at.shifted(square.x - start.x, square.y - start.y)
        if model is None or state.model_at(square) or state.fixture_at(square) is not None:
            return None
        free = set(state.server.grid.squares(room_for(state, model)))
        near = model.at if model.bit and not self._view.by_key else square
        return model, regions.place_over(square, model.card.base, free, near)

    def hover(self, square: Square) -> None:
        state = self._state
        if move := self._move(square):
            model, to = move
            ghost = figure_of(state, state.placed(model, to))

            def draw(painter: QPainter) -> None:
                painter.setOpacity(0.85)
                art.draw_figure(painter, ghost)

            if not self._refused(set_model(model, to), ghost.footprint):
                self._view.draw_for_now(Layer.PREVIEW, draw)
                far = f", {model.at.distance(to)} away" if model.bit else ""
                self._view.say(f"Put {model.name} on {to}{far}.", ghost.footprint, ink.LEGAL)
        elif under := state.model_at(square):
            self._invite(f"{under.name}\nDrag it, or click to change it.", under.footprint)
        elif (index := state.fixture_at(square)) is not None:
            fixture = state.server.fixtures[index]
            self._invite(f"The {fixture}\nClick to set who controls it.", fixture.footprint)

    def release(self, square: Square) -> None:
        move, self._grabbed = self._move(square), None
        if move:
            self._choose(Chosen(model=move[0].id))
            self._act(set_model(*move))
        elif model := self._state.model_at(square):
            self._choose(Chosen(model=model.id))
        else:
            self._choose(Chosen(fixture=self._state.fixture_at(square)))

    def secondary(self, square: Square) -> None:
        if self._model and self._model.bit and not self._model.footprint.covers(square):
            self.face(towards(self._model.footprint.nearest(square), square))

    def face(self, facing: Facing) -> None:
        if self._model and self._model.bit:
            self._act(set_model(self._model, facing=facing))


class Schemas(_Setting):
    """The tool that drags a Schema or, by the keys, sends it to a top-left square."""

    def _index(self, square: Square) -> int | None:
        schema = self._state.layout.schema_under(square)
        return self._state.layout.schemas.index(schema) if schema else None

    def start(self) -> None:
        if self._chosen.schema is not None:
            self._ring(self._state.layout.schemas[self._chosen.schema].footprint)

    def _move(self, square: Square) -> tuple[int, OverrideSchema] | None:
        schemas, start, index = self._state.layout.schemas, self._grabbed, self._chosen.schema
        if start and start != square and (held := self._index(start)) is not None:
            at = schemas[held].at
            return held, OverrideSchema(at, at.shifted(square.x - start.x, square.y - start.y))
        if index is not None and self._view.by_key and square != schemas[index].at:
            return index, OverrideSchema(schemas[index].at, square)
        return None

    def hover(self, square: Square) -> None:
        schemas = self._state.layout.schemas
        if move := self._move(square):
            index, action = move
            if not self._refused(action, there := Footprint(action.to, schemas[index].size)):
                self._view.draw_for_now(Layer.PREVIEW, Outlook(self._state, action).draw)
                self._view.say(f"Put it at {action.to}.", there, ink.LEGAL)
        elif schema := self._state.layout.schema_under(square):
            self._invite(f"The {schema}\nDrag it. A right click turns it.", schema.footprint)

    def release(self, square: Square) -> None:
        move, self._grabbed = self._move(square), None
        self._choose(Chosen(schema=move[0] if move else self._index(square)))
        if move:
            self._act(move[1])

    def secondary(self, square: Square) -> None:
        if schema := self._state.layout.schema_under(square):
            self._act(OverrideSchema(schema.at, schema.at, 1))


class Painting(Tool):
    """A stroke that starts on the same terrain rubs it out."""

    def __init__(self, view: BoardView, act: SendActions, state: Play, kind: Ground) -> None:
        self._view, self._act, self._state, self._kind = view, act, state, kind
        self._painted = {each.at for each in state.layout.terrain if each.kind is kind}
        self._stroke: list[Square] = []

    def _actions(self, square: Square) -> list[OverrideTerrain]:
        """The terrain changes that are allowed here or, if none is, the first, to be refused."""
        if self._stroke:
            self._stroke += stroke(self._stroke[-1], square)
        squares = list(dict.fromkeys(self._stroke or [square]))
        if squares[0] in self._painted:
            return [OverrideTerrain(at) for at in squares if at in self._painted]
        wanted = [OverrideTerrain(at, self._kind) for at in squares]
        return [each for each in wanted if not referee.fault(self._state, each)] or wanted[:1]

    def hover(self, square: Square) -> None:
        actions = self._actions(square)
        squares, rubbing = [each.at for each in actions], actions[0].kind is None

        def draw(painter: QPainter) -> None:
            if rubbing:
                marks.draw_crossed(painter, squares, ink.PALE)
            else:
                art.draw_terrain(painter, [Terrain(at, self._kind) for at in squares])
                marks.draw_area(painter, squares, ink.LEGAL, 0.1)

        if fault := referee.fault(self._state, actions[0]):
            self._view.explain(fault, Footprint(square))
        else:
            self._view.draw_for_now(Layer.PREVIEW, draw)

    def press(self, square: Square) -> None:
        self._stroke = [square]

    def release(self, square: Square) -> None:
        actions, self._stroke = self._actions(square), []
        self._act(*actions)

    def secondary(self, square: Square) -> None:
        self._act(OverrideTerrain(square))

    def cancel(self) -> None:
        self._stroke = []
        self._view.preview()
