"""What matters now on the board, for the camera to frame."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF

from desktop.board import ink
from desktop.board.framing import Focus
from geometry.masks import grid_of
from geometry.squares import Footprint, Square
from operations.aetherium.play import options
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Model, Phase, Play
from operations.aetherium.play.turns import entry_squares
from operations.aetherium.setup.boot import Boot
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.places import Stage


def around(squares: Iterable[Square], margin: float = 0.4) -> QRectF:
    return ink.bounds(squares).adjusted(-margin, -margin, margin, margin)


def leading(state: Play) -> Model | None:
    """The acting model that an onlooker would watch."""
    if state.phase is not Phase.ACTING or not state.acting:
        return None
    moved = state.active.just_moved
    return state.acting[0] if moved is None else state.models[moved]


def model_focus(state: Play, model: Model) -> Focus:
    """A model of the active program, with where it can go and what it could then hit."""
    targets = [shot.target for shot in options.shots(state, model) if not shot.fault]
    near = [
        square for each in (*state.team(model), *targets) for square in each.footprint.squares()
    ]
    reach = options.reach(state, model)
    ground = [at for at in reach if state.layout.schema_under(at)]
    free = tuple(ink.box(Footprint(at), -0.3) for at in ground if not reach[at].ram)
    pieces = [ink.box(each.footprint) for each in state.present]
    pieces += [ink.box(fixture.footprint) for fixture in state.server.fixtures]
    context = [*near, *ground, *(each.at for each in state.present)]
    key = state.activations, None if model.card.linked else model.id
    return Focus(
        key, around(context), around([*near, *ground], 0.2), around(near, 1), tuple(pieces), free
    )


def entry_focus(state: Play) -> Focus | None:
    """Where the program that is coming in can go, if one is."""
    if state.phase is not Phase.ENTERING or state.roll or not (places := entry_squares(state)):
        return None
    squares = list(state.server.grid.squares(places))
    return Focus(state.activations, around(squares, 6), around(squares, 3), around(squares, 1))


def subject_of(state: Position) -> QRectF | None:
    """The area that should fill the view: the Schemas once laid, or None for the whole mat."""
    if isinstance(state, Boot) or not state.layout.schemas:
        return None
    if isinstance(state, Laying) and not (
        state.need and state.need.stage in (Stage.NODE, Stage.PYLON)
    ):
        return None
    squares = [end for s in state.layout.schemas for end in (s.at, s.footprint.last)]
    squares += (
        [s for m in state.present for s in m.footprint.squares()] if isinstance(state, Play) else []
    )
    if isinstance(state, Play) and state.phase is Phase.ENTERING:
        grid, pylons = grid_of(state.layout.mat), (pylon.footprint for pylon in state.layout.pylons)
        squares += grid.squares(grid.near(pylons, state.table.rules.load_range))
    return around(squares, 0.6 if isinstance(state, Play) else 1.1)
