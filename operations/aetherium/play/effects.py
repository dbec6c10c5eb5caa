"""Carrying out the effects of abilities."""

from collections.abc import Iterable

from msgspec.structs import replace

from geometry.sight import away
from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import (
    DISPLACING,
    GROUPS,
    ON_MODELS,
    ON_TERRAIN,
    Effect,
    Trait,
    Verb,
    Who,
)
from operations.aetherium.model.layout import Ground, Terrain, opponent
from operations.aetherium.play import statuses
from operations.aetherium.play.events import (
    Damaged,
    Gained,
    Jumped,
    Log,
    Pulled,
    PushBlocked,
    Pushed,
    Repaired,
    Swapped,
    TerrainChanged,
)
from operations.aetherium.play.server import Server
from operations.aetherium.play.spending import disturbed
from operations.aetherium.play.stability import hurt
from operations.aetherium.play.state import Model, Play
from operations.aetherium.play.throws import softened

Target = Model | Square
_GROUNDS = {Verb.OBSTACLE: Ground.OBSTACLE, Verb.RESISTOR: Ground.RESISTOR}


def room_for(state: Play, model: Model, *leaving: Model) -> int:
    """The places where a model's base would fit, once it and these others have left."""
    grid, taken = state.server.grid, state.taken & ~sum(each.bit for each in (model, *leaving))
    return grid.fitting(grid.all & ~taken, model.card.base)


def _nearest(state: Play, places: int, to: Square) -> Square | None:
    return state.server.grid.closest(places, to) if places else None


def _blocked(state: Play, source: Model, model: Model, log: Log) -> Play:
    log.append(PushBlocked(source.player, (model.at,), model=model.id))
    return state


def _slid(state: Play, source: Model, model: Model, effect: Effect, log: Log) -> Play:
    """Push or pull a model. A pull stops beside the model that pulls."""
    pull, origin, size = effect.do is Verb.PULL, source.footprint, model.card.base
    free, path = room_for(state, model), [model.at]
    dx, dy = away(*origin.span(model.footprint))
    while len(path) <= effect.amount and (dx or dy):
        here = Footprint(path[-1], size)
        if pull:
            dx, dy = away(*here.span(origin))
        step = here.at.shifted(dx, dy)
        if not state.server.grid.bit(step) & free or (pull and here.distance(origin) <= 1):
            break
        path.append(step)
    if len(path) == 1:
        return _blocked(state, source, model, log)
    kind, paths = Pulled if pull else Pushed, ((model.id, tuple(path)),)
    log.append(kind(source.player, (model.at, path[-1]), model=model.id, paths=paths))
    return disturbed(state.with_models(state.placed(model, path[-1])), [model])


def _swapped(state: Play, source: Model, model: Model, log: Log) -> Play:
    """Swap two models: each covers a square that the other left, the larger base first."""
    grid, arrived, covered = state.server.grid, [], 0
    for mover, other in sorted([(source, model), (model, source)], key=lambda p: -p[0].card.base):
        size = mover.card.base
        places = room_for(state, mover, other) & grid.covering(other.bit, size)
        to = _nearest(state, places & ~grid.covering(covered, size), other.at)
        if to is None:
            return _blocked(state, source, model, log)
        arrived.append(state.placed(mover, to))
        covered |= arrived[-1].bit
    paths = tuple((each.id, (state.models[each.id].at, each.at)) for each in arrived)
    log.append(Swapped(source.player, paths[0][1], model=paths[0][0], paths=paths))
    return disturbed(state.with_models(*arrived), arrived)


def _jumped(state: Play, source: Model, target: Target, log: Log) -> Play:
    grid, free = state.server.grid, room_for(state, source)
    if isinstance(target, Model):
        places = free & grid.near([target.footprint], 1, source.card.base)
        safe = places & grid.fitting(state.server.ground, source.card.base)
        to = _nearest(state, safe or places, source.at)
    else:
        to = target if free & grid.bit(target) else None
    if to is None or to == source.at or not source.bit or state.has(source, Trait.PINNED):
        return state
    path = (source.at, to)
    log.append(Jumped(source.player, path, model=source.id, paths=((source.id, path),)))
    return disturbed(state.with_models(state.placed(source, to)), [source])


def _on_model(state: Play, source: Model, model: Model, effect: Effect, log: Log) -> Play:
    where = source.player, (model.at,)
    if effect.do in DISPLACING:
        if model.id == source.id:
            return state
        if state.has(model, Trait.ANCHORED) or not (source.bit or effect.do is not Verb.SWAP):
            return _blocked(state, source, model, log)
        if effect.do is Verb.SWAP:
            return _swapped(state, source, model, log)
        return _slid(state, source, model, effect, log)
    if effect.do is Verb.DAMAGE:
        damage = softened(effect.amount, sum([each.armour for each in state.conditions(model)]))
        left = max(0, model.stability - damage)
        log.append(Damaged(*where, model=model.id, by=source.id, damage=damage, stability=left))
        return hurt(state, model, damage, log)
    if effect.do is Verb.REPAIR:
        amount = min(effect.amount, model.card.stability - model.stability)
        if amount <= 0:
            return state
        model = replace(model, stability=model.stability + amount)
        log.append(Repaired(*where, model=model.id, amount=amount, stability=model.stability))
        return state.with_models(model)
    if effect.do is Verb.STATUS:
        return statuses.given(state, model, state.pack.status(effect.status), log)
    return statuses.without(state, model, model.conditions, log)


def _landscaped(state: Play, source: Model, spot: Footprint, effect: Effect, log: Log) -> Play:
    """Add or clear terrain. It goes only on bare Schema squares, and an obstacle on empty ones."""
    server, layout, kind = state.server, state.layout, _GROUNDS.get(effect.do)
    grid, near = server.grid, server.grid.near([spot], effect.area)
    if kind is None:
        changed = tuple(each for each in layout.terrain if grid.bit(each.at) & near)
        terrain = tuple(each for each in layout.terrain if each not in changed)
    else:
        free = near & server.ground & ~server.solid & ~server.resistors
        if kind is Ground.OBSTACLE:
            dropped = state.cache and state.cache.dropped
            free &= ~state.taken & ~(grid.bit(dropped) if dropped else 0)
        changed = tuple(Terrain(at, kind) for at in grid.squares(free))
        terrain = (*layout.terrain, *changed)
    if not changed:
        return state
    log.append(TerrainChanged(source.player, tuple(each.at for each in changed), kind=kind))
    server = Server.of(replace(layout, terrain=terrain), state.house, state.rules)
    return replace(state, server=server)


def _gained(state: Play, source: Model, effect: Effect, log: Log) -> Play:
    """Gain or drain RAM, or gain attacks or CS, which only an acting model can use."""
    verb, amount, player = effect.do, effect.amount, source.player
    if verb in (Verb.RAM, Verb.DRAIN):
        player = player if verb is Verb.RAM else opponent(player)
        side = state.side(player)
        amount = amount if verb is Verb.RAM else -min(amount, side.ram)
        state = state.with_side(player, replace(side, ram=side.ram + amount))
    elif source.bit and source.id in state.active.models:
        budget = state.budget(source)
        more = {verb.value: getattr(budget, verb.value) + amount}
        state = state.with_budget(source, replace(budget, **more))
    else:
        return state
    if amount:
        log.append(Gained(player, (source.at,), model=source.id, what=verb, amount=amount))
    return state


def carry_out(state: Play, id: int, target: Target, effects: Iterable[Effect], log: Log) -> Play:
    """Carry out a model's effects in order. A target that has gone still marks its square."""
    for effect in effects:
        source = state.models[id]
        if isinstance(target, Model):
            target = state.models[target.id]
            spot, aimed_at = target.footprint, [target]
        else:
            spot, aimed_at = Footprint(target), list(filter(None, [state.model_at(target)]))
        if effect.do in ON_MODELS:
            models = [source] if effect.who is Who.SELF else aimed_at
            if effect.who in GROUPS:
                models = [m for m in state.group(source, effect, spot) if m is not target]
                # So that none is in the way of the next.
                outward = -1 if effect.do is Verb.PUSH else 1
                models.sort(key=lambda model: outward * model.at.separation(source.at))
            for model in models:
                if model.bit:
                    state = _on_model(state, source, model, effect, log)
        elif effect.do in ON_TERRAIN:
            state = _landscaped(state, source, spot, effect, log)
        elif effect.do is Verb.JUMP:
            state = _jumped(state, source, target, log)
        else:
            state = _gained(state, source, effect, log)
    return state
