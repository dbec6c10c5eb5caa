"""The board as it stands in any position of a game."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from PySide6.QtCore import QRectF

from desktop.board import ink
from desktop.board.scene import Paths, Turn
from desktop.board.scenery import Chip, Figure, Scenery, figures_of
from geometry.sight import STEPS
from geometry.squares import Mat
from operations.aetherium.model.layout import PLAYERS, Layout
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.events import Drawn, Moved, Shifted, Struck
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import FACE_DOWN, Model, Play
from operations.aetherium.setup.boot import Boot
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import starting_control
from operations.core.record import Step
from operations.core.rules import Event


def figure_of(model: Model, *, active: bool = False) -> Figure:
    health = model.stability / model.card.stability
    number = model.number if model.card.models > 1 else None
    return Figure(
        model.id, model.player, model.card, model.at, STEPS[model.facing], health, active, number
    )


def _chips(state: Play) -> Iterator[Chip]:
    if cache := state.cache:
        if cache.dropped:
            yield Chip(cache.dropped)
        elif cache.carrier is None:
            yield Chip(state.layout.nodes[0].at.shifted(1, 0))
        elif (carrier := state.models[cache.carrier]).bit:
            yield Chip(carrier.at)
    for player in PLAYERS:
        for pylon, token in zip(state.layout.pylons, state.side(player).tokens, strict=False):
            if token:
                yield Chip(pylon.at, "?" if token == FACE_DOWN else str(token), player)


def lately(steps: Sequence[Step[Position]]) -> list[Event]:
    """What to mark: the last deed or, until there is one, all of the activation before."""
    if not (steps and isinstance(steps[-1].state, Play)):
        return list(steps[-1].events) if steps else []
    deeds: list[Event] = []
    ended = False
    for step in takewhile(lambda step: isinstance(step.state, Play), reversed(steps)):
        ended = ended or isinstance(step.action, EndActivation)
        if deeds and (not ended or any(isinstance(event, Drawn) for event in step.events)):
            break
        deeds[:0] = [e for e in step.events if e.squares and not isinstance(e, Drawn)]
    return deeds


def _in_play(state: Play, events: list[Event]) -> Scenery:
    fixtures = zip(state.server.fixtures, state.control, strict=True)
    control = {fixture.at: player for fixture, player in fixtures if player}
    figures = tuple(figure_of(model, active=model in state.acting) for model in state.present)
    remarks = {
        event.squares[-1]: f"−{event.damage}" if event.hit else "miss"
        for event in events
        if isinstance(event, Struck)
    }
    trails = tuple(event.paths[0][1] for event in events if isinstance(event, Moved))
    last = events[-1].squares if events else ()
    chips = tuple(_chips(state))
    return Scenery(state.layout, control, figures, chips, last=last, trails=trails, remarks=remarks)


def scenery_of(state: Position, events: Iterable[Event] = ()) -> Scenery:
    """As an onlooker sees it. `events` are those that led to it."""
    if isinstance(state, Boot):
        return Scenery(Layout(mat=Mat(), schemas=()))
    if isinstance(state, Play):
        return _in_play(state.view(None), list(events))
    control = starting_control(state.layout, state.table.operation)
    if isinstance(state, Laying):
        last = next((event.squares for event in events if event.squares), ())
        return Scenery(state.layout, control, zones=True, last=last)
    return Scenery(state.layout, control, figures_of(state.models))


def extent_of(state: Position) -> QRectF | None:
    """Once the Server is laid it fills the view, and the empty mat round it does not."""
    if isinstance(state, Boot | Laying):
        return None
    squares = [end for s in state.layout.schemas for end in (s.at, s.footprint.last)]
    squares += [model.at for model in state.present] if isinstance(state, Play) else []
    margin = 1 if isinstance(state, Play) else 3
    area = ink.bounds(squares).adjusted(-margin, -margin, margin, margin)
    return area & QRectF(0, 0, *state.layout.mat)


def paths_of(events: list[Event]) -> Paths | None:
    moves = (event for event in events if isinstance(event, Moved))
    return {model: path for event in moves for model, path in event.paths} if events else None


def turn_of(events: list[Event]) -> Turn | None:
    turns = (event for event in events if isinstance(event, Shifted) and event.turns)
    return next(((event.after.footprint, event.turns) for event in turns), None)
