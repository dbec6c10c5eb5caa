"""Statuses: gaining them, what they add up to, and their wearing off."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from operations.aetherium.model.abilities import Condition, Cue, Effect, Until
from operations.aetherium.model.pack import Pack
from operations.aetherium.play.events import HurtByStatus, Log, StatusGained, StatusLost
from operations.aetherium.play.stability import hurt
from operations.aetherium.play.state import Budget, Model, Play


def auras(pack: Pack, models: Collection[Model]) -> Iterator[tuple[int, Effect, Condition]]:
    for model in models:
        for passive in model.card.passives:
            if passive.when is Cue.ALWAYS:
                yield from ((model.id, each, pack.status(each.status)) for each in passive.effects)


def budget(state: Play, team: Collection[Model]) -> Budget:
    """What a model, or all of a linked program, begins an activation with."""
    card = next(iter(team)).card
    changes = {each.id: each.cs for model in team for each in state.conditions(model)}
    return Budget(max(0, card.cs + sum(changes.values())), card.oc)


def held(state: Play, model: Model, condition: Condition) -> Play:
    """A model never has a status twice: gaining it again starts its time afresh."""
    others = (each for each in model.conditions if each.id != condition.id)
    state = state.with_models(replace(model, conditions=(*others, condition)))
    if state.activation:
        return state.with_activation(fresh=(*state.active.fresh, (model.id, condition.id)))
    return state


def given(state: Play, model: Model, condition: Condition, log: Log) -> Play:
    log.append(StatusGained(model.player, (model.at,), model=model.id, status=condition))
    return held(state, model, condition)


def without(state: Play, model: Model, lost: Collection[Condition], log: Log) -> Play:
    if not lost:
        return state
    log += (StatusLost(model.player, (model.at,), model=model.id, status=each) for each in lost)
    kept = tuple(each for each in model.conditions if each not in lost)
    return state.with_models(replace(model, conditions=kept))


def at_start(state: Play, log: Log) -> Play:
    """Some wear off, and the rest set the program's CS."""
    for model in state.acting:
        lost = [each for each in model.conditions if each.until is Until.NEXT_BEGINS]
        state = without(state, model, lost, log)
    members = [state.models[id] for id in state.active.models]
    teams = [members] if state.active.card.linked else [[model] for model in members]
    return state.with_activation(budgets=tuple([budget(state, team) for team in teams]))


def at_end(state: Play, log: Log) -> Play:
    """They do their harm, and some wear off."""
    for id in state.active.models:
        for status in state.conditions(state.models[id]):
            if status.harm and (model := state.models[id]).bit:
                where, damage = (model.player, (model.at,)), min(status.harm, model.stability)
                log.append(HurtByStatus(*where, model=id, damage=damage, status=status))
                state = hurt(state, model, damage, log)
    active = state.active
    for model in state.models:
        if model.conditions:
            lost = [
                each
                for each in model.conditions
                if each.until is Until.THIS_ENDS
                or (
                    each.until is Until.NEXT_ENDS
                    and model.id in active.models
                    and (model.id, each.id) not in active.fresh
                )
            ]
            state = without(state, model, lost, log)
    return state
