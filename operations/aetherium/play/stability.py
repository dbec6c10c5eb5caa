"""Losing stability, and leaving play."""

from msgspec.structs import replace

from operations.aetherium.play.events import CacheDropped, Deleted, Log
from operations.aetherium.play.state import Cache, Model, Play, Status


def mustered(state: Play, model: Model) -> Play:
    """Update a player's PAD and deleted cards, after a model has left play or come back."""
    side, card = state.side(model.player), model.card
    models = state.models_of(model.player, card.id)
    deleted = tuple(other for other in side.deleted if other.id != card.id)
    if any(each.in_play for each in models):
        due = model.bit or state.table.operation.arrival(model.player, card.id) == 1
        order = (*side.order, card.id) if due and card.id not in side.order else side.order
        return state.with_side(model.player, replace(side, order=order, deleted=deleted))
    if all(each.status is Status.DELETED for each in models):
        deleted = (*deleted, card)
    order, pad = (tuple(id for id in ids if id != card.id) for ids in (side.order, side.pad))
    if not order:  # then the programs that were due in later rounds arrive at once
        waiting = (m for m in state.models if m.player == model.player and m.in_play)
        order = tuple(dict.fromkeys(each.card.id for each in waiting))
    return state.with_side(model.player, replace(side, order=order, pad=pad, deleted=deleted))


def removed(state: Play, model: Model, status: Status, log: Log) -> Play:
    deleted = status is Status.DELETED
    stability = 0 if deleted else model.stability
    gone = replace(model, status=status, bit=0, stability=stability, conditions=())
    state = mustered(state.with_models(gone), gone)
    if state.activation and model.id in (state.active.leader, state.active.just_moved):
        state = state.with_activation(leader=None, just_moved=None)
    if deleted:
        last = model.card in state.side(model.player).deleted
        squares = (model.at,) if model.bit else ()
        log.append(Deleted(model.player, squares, model=model.id, last=last))
        if state.cache and state.cache.carrier == model.id:
            log.append(CacheDropped(None, (model.at,), model=model.id))
            return replace(state, cache=Cache(dropped=model.at))
    return state


def hurt(state: Play, model: Model, damage: int, log: Log) -> Play:
    if damage >= model.stability:
        return removed(state, model, Status.DELETED, log)
    return state.with_models(replace(model, stability=model.stability - damage))
