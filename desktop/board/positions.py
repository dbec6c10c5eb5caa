"""The board as it stands in any position of a game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from desktop.board.scenery import CornerToken, Figure, Scenery, ZoneArea, figures_of, zone_areas
from geometry.sight import STEPS
from geometry.squares import Mat, Square
from operations.aetherium.model.abilities import Verb
from operations.aetherium.model.dice import PLAIN_DICE
from operations.aetherium.model.layout import PLAYERS, Layout
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.events import (
    Captured,
    Damaged,
    Deleted,
    Drawn,
    Escaped,
    Gained,
    HurtByNoise,
    HurtByStatus,
    Moved,
    PushBlocked,
    Ran,
    Repaired,
    Shifted,
    StatusLost,
    Struck,
)
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import FACE_DOWN, Model, Play
from operations.aetherium.setup.boot import Boot
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import starting_control
from operations.core.rules import Event
from operations.core.tree import Step

_LONGEST_REMARK = 20  # letters
_GAINS = {Verb.ATTACKS: "attack", Verb.CS: "CS", Verb.RAM: "RAM", Verb.DRAIN: "RAM"}


def figure_of(state: Play, model: Model, *, active: bool = False) -> Figure:
    health = model.stability / model.card.stability
    number = model.number if model.card.models > 1 else None
    facing, statuses = STEPS[model.facing], state.conditions(model)
    return Figure(
        model.id, model.player, model.card, model.at, facing, health, active, number, statuses
    )


def _chips(state: Play) -> Iterator[CornerToken]:
    if cache := state.cache:
        if cache.dropped:
            yield CornerToken(cache.dropped, alone=state.model_at(cache.dropped) is None)
        elif cache.carrier is None:
            yield CornerToken(state.layout.nodes[0].at.shifted(1, 0), alone=True)
        elif (carrier := state.models[cache.carrier]).bit:
            yield CornerToken(carrier.at.shifted(carrier.card.base - 1, 0))
    for player in PLAYERS:
        for pylon, token in zip(state.layout.pylons, state.side(player).tokens, strict=False):
            if token == FACE_DOWN:
                yield CornerToken(pylon.at, "?", player)
            elif token:
                numbered = state.house.token_die in PLAIN_DICE
                glyph = None if numbered else state.pack.token_symbols[token - 1].glyph
                yield CornerToken(pylon.at, str(token), player, glyph=glyph)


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
        marked = [e for e in step.events if e.squares and not isinstance(e, Drawn | StatusLost)]
        if any(isinstance(event, Shifted) for event in deeds):  # their squares have moved on
            marked = [event for event in marked if isinstance(event, Struck)]
        deeds[:0] = marked
    return deeds


def brief(title: str) -> str:
    return title if len(title) <= _LONGEST_REMARK else f"{title[: _LONGEST_REMARK - 1]}…"


def remark_of(event: Event) -> str:
    """What came of an event, in a word or a number to put by its last square."""
    match event:
        case Struck(hit=False):
            return "miss"
        case Struck() | HurtByNoise() | HurtByStatus() | Damaged():
            return f"−{event.damage}"
        case Repaired():
            return f"+{event.amount}"
        case Ran() if not event.exe.targeted:
            return brief(event.exe.title)
        case Gained():
            return f"{event.amount:+} {_GAINS[event.what]}".replace("-", "−")
        case PushBlocked():
            return "blocked"
        case Captured():
            return "captured"
        case Escaped():
            return "escaped"
    return ""


def _remarks(state: Play, events: list[Event]) -> dict[Square, str]:
    """A model's losses are added up where it now stands, and take the place of any word."""
    words: dict[Square, str] = {}
    losses: Counter[Square] = Counter()
    for event in events:
        if isinstance(event, Struck | HurtByNoise | HurtByStatus | Damaged) and event.damage:
            losses[state.models[event.model].at] += event.damage
        elif event.squares and (word := remark_of(event)):
            # By the model, which may have been moved since.
            missed = isinstance(event, Struck) and state.models[event.model].at
            words[missed or event.squares[-1]] = word
    return words | {square: f"−{loss}" for square, loss in losses.items()}


def _zones_in_use(state: Play) -> tuple[ZoneArea, ...]:
    """A zone that is only for loading goes once nobody has still to enter there."""
    operation = state.table.operation
    waiting = (model for model in state.models if model.in_play and not model.bit)
    gates = {operation.loads_in(model.player, model.card.id) for model in waiting}
    titles = {zone.title for zone in operation.zones if zone.id in gates}
    areas = zone_areas(operation, state.layout, dict(state.turns))
    return tuple(area for area in areas if area.for_goal or area.title in titles)


def _in_play(state: Play, events: list[Event]) -> Scenery:
    fixtures = zip(state.server.fixtures, state.control, strict=True)
    return Scenery(
        state.layout,
        control={fixture.at: player for fixture, player in fixtures if player},
        figures=tuple(
            figure_of(state, model, active=model in state.acting) for model in state.present
        ),
        chips=tuple(_chips(state)),
        last=events[-1].squares if events else (),
        trails=tuple(event.paths[0][1] for event in events if isinstance(event, Moved)),
        fallen=tuple(
            replace(figure_of(state, state.models[event.model]), facing=None)
            for event in events
            if isinstance(event, Deleted)
        ),
        remarks=_remarks(state, events),
        turns=dict(state.turns),
        zones=_zones_in_use(state),
    )


def scenery_of(state: Position, events: Iterable[Event] = ()) -> Scenery:
    """A position as an onlooker sees it. `events` are those that led to it."""
    if isinstance(state, Boot):
        return Scenery(Layout(mat=Mat(), schemas=()))
    if isinstance(state, Play):
        return _in_play(state.view(None), list(events))
    control = starting_control(state.layout, state.table.operation)
    zones = zone_areas(state.table.operation, state.layout)
    if isinstance(state, Laying):
        last = next((event.squares for event in events if event.squares), ())
        return Scenery(state.layout, control, last=last, zones=zones)
    return Scenery(state.layout, control, figures_of(state.models), zones=zones)
