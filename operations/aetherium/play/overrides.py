"""Setting the game by hand, for players who resolve something by their own rulebook."""

from msgspec.structs import replace

from operations.aetherium.model.abilities import Condition, Until
from operations.aetherium.model.goals import What
from operations.aetherium.model.layout import Ground, Terrain, opponent
from operations.aetherium.play import objectives, shifting, statuses
from operations.aetherium.play.actions import (
    Override,
    OverrideControl,
    OverrideCounter,
    OverrideCs,
    OverrideEnd,
    OverrideModel,
    OverrideRam,
    OverrideSchema,
    OverrideScore,
    OverrideTerrain,
    OverrideToken,
)
from operations.aetherium.play.events import (
    RESIGNED,
    ControlSet,
    CounterSet,
    CsSet,
    EndSet,
    Log,
    ModelSet,
    RamSet,
    SchemaSet,
    ScoreSet,
    TerrainSet,
    TokenSet,
)
from operations.aetherium.play.moving import check_free
from operations.aetherium.play.server import Server
from operations.aetherium.play.spending import actor, disturbed
from operations.aetherium.play.stability import mustered, removed
from operations.aetherium.play.state import OVERRIDE, Cause, Play, Status
from operations.core.rules import refuse
from operations.core.text import slug

AMOUNTS = range(100)  # of stability, RAM and CS
POINTS = range(-999, 1000)
MAX_TOKENS = 12  # on a model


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
        check_free(state, action.at, model)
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


def _token(state: Play, action: OverrideToken, log: Log) -> Play:
    model, name = state.model_at(action.model), " ".join(action.name.split())
    if model is None or not slug(name):
        raise refuse("override", "A token needs a model and a name.", action.model)
    known = model.conditions if action.remove else (*state.pack.statuses, *model.conditions)
    status = next((each for each in known if slug(name) in (each.id, slug(each.title))), None)
    if action.remove:
        if status is None:
            raise refuse("override", f"{model.name} has no such token to remove.", model.at)
        state = statuses.without(state, model, [status], [])
    else:
        status = status or Condition(id=slug(name), title=name, until=Until.REMOVED)
        if len(model.conditions) >= MAX_TOKENS and status not in model.conditions:
            raise refuse("override", f"A model holds at most {MAX_TOKENS} tokens.", model.at)
        state = statuses.held(state, model, status)
    where = model.player, (model.at,)
    log.append(TokenSet(*where, model=model.id, status=status, removed=action.remove))
    return state


def _terrain(state: Play, action: OverrideTerrain, log: Log) -> Play:
    at, layout = action.at, state.layout
    if not layout.schema_under(at) or state.fixture_at(at) is not None:
        raise refuse("override", "Terrain lies on a Schema square with no Node or Pylon.", at)
    if action.kind is next((each.kind for each in layout.terrain if each.at == at), None):
        raise refuse("override", f"That changes nothing about {at}.", at)
    if action.kind is Ground.OBSTACLE:
        check_free(state, at)
    terrain = [each for each in layout.terrain if each.at != at]
    terrain += [Terrain(at, action.kind)] if action.kind else []
    log.append(TerrainSet(state.player, (at,), kind=action.kind))
    layout = replace(layout, terrain=tuple(terrain))
    return replace(state, server=Server.of(layout, state.house, state.rules))


def _schema(state: Play, action: OverrideSchema, log: Log) -> Play:
    index = shifting.schema_at(state, action.schema)
    turns = _within("Quarter turns", action.turns, range(-3, 4))
    shifting.check_astride(state, index)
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


def _counter(state: Play, action: OverrideCounter, log: Log) -> Play:
    goals, player = state.table.operation.goals, action.player
    goal = goals[action.goal - 1] if 0 < action.goal <= len(goals) else None
    if goal is None or goal.what is not What.BY_HAND or player not in goal.players:
        raise refuse("override", f"{state.table.name(player)} has no such goal to count by hand.")
    log.append(CounterSet(player, goal=goal, count=_within("A count", action.count, AMOUNTS)))
    return objectives.with_counter(state, goal, player, action.count)


def override(state: Play, action: Override, log: Log) -> Play:
    match action:
        case OverrideModel():
            return _model(state, action, log)
        case OverrideToken():
            return _token(state, action, log)
        case OverrideTerrain():
            return _terrain(state, action, log)
        case OverrideSchema():
            return _schema(state, action, log)
        case OverrideControl():
            return _control(state, action, log)
        case OverrideCounter():
            return _counter(state, action, log)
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
    if action.resigned:
        if action.winner is None:
            raise refuse("override", "When a player resigns, the other is the winner.")
        cause = Cause(RESIGNED, opponent(action.winner))
        return objectives.ended(state, cause, log, True, action.winner)
    log.append(EndSet())
    decided = action.draw or action.winner is not None
    return objectives.ended(state, Cause(OVERRIDE), log, decided, action.winner)
