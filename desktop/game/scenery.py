"""The board as it stands in any position of a game."""

from collections.abc import Iterable, Iterator

from desktop.board.scenery import Chip, Figure, Scenery, starting_control
from geometry.sight import STEPS
from geometry.squares import Mat, Square
from operations.core.rules import Event
from operations.play.events import Drawn, Struck
from operations.play.game import Position
from operations.play.state import FACE_DOWN, Model, Play
from operations.setup.boot import Boot
from operations.setup.laying import Laying
from operations.setup.layout import PLAYERS, Layout


def figure_of(model: Model, *, active: bool = False) -> Figure:
    health = model.stability / model.card.stability
    return Figure(model.id, model.player, model.card, model.at, STEPS[model.facing], health, active)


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


def _in_play(state: Play, events: list[Event]) -> Scenery:
    fixtures = zip(state.server.fixtures, state.control, strict=True)
    control = {fixture.at: player for fixture, player in fixtures if player}
    figures = tuple(figure_of(model, active=model in state.acting) for model in state.present)
    last: tuple[Square, ...] = ()
    remark = None
    for event in events:
        if event.squares and not isinstance(event, Drawn):
            last = event.squares
        if isinstance(event, Struck):
            remark = event.squares[-1], f"−{event.damage}" if event.hit else "miss"
    return Scenery(state.layout, control, figures, tuple(_chips(state)), last=last, remark=remark)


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
    figures = tuple(Figure(model.at, model.player, model.card, model.at) for model in state.models)
    return Scenery(state.layout, control, figures)
