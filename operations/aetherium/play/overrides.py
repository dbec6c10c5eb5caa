"""Setting the game by hand, for players who resolve something by their own rulebook."""

from msgspec.structs import replace

from operations.aetherium.play import objectives, shifting
from operations.aetherium.play.actions import (
    Override,
    OverrideControl,
    OverrideCs,
    OverrideEnd,
    OverrideModel,
    OverrideRam,
    OverrideSchema,
    OverrideScore,
)
from operations.aetherium.play.events import (
    ControlSet,
    CsSet,
    EndSet,
    Log,
    ModelSet,
    RamSet,
    SchemaSet,
    ScoreSet,
)
from operations.aetherium.play.moving import check_free
from operations.aetherium.play.spending import actor, disturbed
from operations.aetherium.play.stability import mustered, removed
from operations.aetherium.play.state import OVERRIDE, Cause, Play, Status
from operations.core.rules import refuse

AMOUNTS = range(100)  # of stability, RAM and CS
POINTS = range(-999, 1000)


def _within(noun: str, value: int, allowed: range) -> int:
    if value not in allowed:
        raise refuse("override", f"{noun} must be from {allowed[0]} to {allowed[-1]}.")
    return value


def _model(state: Play, action: OverrideModel, log: Log) -> Play:
    models = state.models_of(action.player, action.program)
    if not 1 <= action.number <= len(models):
        raise refuse("override", f"{state.table.name(action.player)} has no such model.")
    model = before = models[action.number - 1]
    at = facing = None
    if action.at and not (model.bit and model.at == action.at):
        check_free(state, action.at)
        model = replace(state.placed(model, action.at), stability=model.stability or 1)
        at = action.at
    if action.facing and action.facing is not model.facing:
        model = replace(model, facing=action.facing)
        facing = action.facing
    if action.stability is not None:
        model = replace(model, stability=_within("Stability", action.stability, AMOUNTS))
    stability = None if model.stability == before.stability else model.stability
    if at is None and facing is None and stability is None:
        raise refuse("override", f"That changes nothing about {model.name}.")
    if not model.in_play:
        raise refuse("override", f"{model.name} is out of play; give it a square to bring it back.")
    squares = (model.at,) if model.bit else ()
    log.append(
        ModelSet(model.player, squares, model=model.id, at=at, facing=facing, stability=stability)
    )
    state = mustered(state.with_models(model), model)
    if model.bit != before.bit and state.activation:
        state = disturbed(state.with_activation(just_moved=None), [model])
    return state if model.stability else removed(state, model, Status.DELETED, log)


def _schema(state: Play, action: OverrideSchema, log: Log) -> Play:
    index = shifting.schema_at(state, action.schema)
    turns = _within("Quarter turns", action.turns, range(-3, 4))
    shifting.check_room(state, index, action.to)
    after = shifting.carried(state, index, action.to, turns)
    old, new = state.layout.schemas[index], after.layout.schemas[index]
    squares = new.footprint.squares()
    log.append(SchemaSet(state.player, squares, index=index, before=old, after=new, turns=turns))
    return after


def _control(state: Play, action: OverrideControl, log: Log) -> Play:
    index = state.fixture_at(action.target)
    if index is None:
        raise refuse("override", "Only a Node or a Pylon can be controlled.", action.target)
    fixture = state.server.fixtures[index]
    squares, previous = fixture.footprint.squares(), state.control[index]
    log.append(ControlSet(action.player, squares, fixture=fixture, previous=previous))
    return state.with_control(index, action.player)


def _cs(state: Play, action: OverrideCs, log: Log) -> Play:
    if state.activation is None:
        raise refuse("override", "Only a model that is acting has CS.")
    model, cs = actor(state, action.model), _within("CS", action.cs, AMOUNTS)
    log.append(CsSet(model.player, (model.at,), model=model.id, cs=cs))
    spent = cs < state.budget(model).cs
    state = state.with_budget(model, replace(state.budget(model), cs=cs))
    return disturbed(state, state.team(model)) if spent else state


def override(state: Play, action: Override, log: Log) -> Play:
    match action:
        case OverrideModel():
            return _model(state, action, log)
        case OverrideSchema():
            return _schema(state, action, log)
        case OverrideControl():
            return _control(state, action, log)
        case OverrideCs():
            return _cs(state, action, log)
        case OverrideRam(player, ram):
            side = replace(state.side(player), ram=_within("RAM", ram, AMOUNTS))
            log.append(RamSet(player, ram=ram))
            return state.with_side(player, side)
        case OverrideScore(player, points):
            side, now = state.side(player), objectives.score(state)[player - 1]
            awarded = side.awarded + _within("Victory points", points, POINTS) - now
            log.append(ScoreSet(player, points=points))
            return state.with_side(player, replace(side, awarded=awarded))
    assert isinstance(action, OverrideEnd)
    if action.winner and action.draw:
        raise refuse("override", "A game has a winner or is drawn, not both.")
    log.append(EndSet())
    decided = action.draw or action.winner is not None
    return objectives.ended(state, Cause(OVERRIDE), log, decided, action.winner)
