"""Statuses: gaining them, what they add up to, and their wearing off."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from operations.aetherium.model.abilities import GROUPS, Condition, Cue, Until
from operations.aetherium.model.pack import Pack
from operations.aetherium.play.events import HurtByStatus, Log, StatusGained, StatusLost
from operations.aetherium.play.stability import hurt
from operations.aetherium.play.state import Aura, Budget, Model, Play, of_group


def auras(pack: Pack, models: Collection[Model]) -> tuple[tuple[Aura, ...], ...]:
    """For each model, the passives' statuses that it could come under."""
    found: list[list[Aura]] = [[] for _ in models]
    for source in models:
        always = (each for each in source.card.passives if each.when is Cue.ALWAYS)
        for effect in (effect for passive in always for effect in passive.effects):
            group = [model for model in models if of_group(model, source, effect.who)]
            aura = Aura(source.id, effect.area, pack.status(effect.status))
            for model in group if effect.who in GROUPS else [source]:
                found[model.id].append(aura)
    return tuple(map(tuple, found))


def budget(state: Play, team: Sequence[Model]) -> Budget:
    """What a model, or all of a linked program, begins an activation with."""
    card = team[0].card
    changes = {each.id: each.cs for model in team for each in state.conditions(model)}
    return Budget(max(0, card.cs + sum(changes.values())), card.oc)


def held(state: Play, model: Model, condition: Condition) -> Play:
    """Give a model a status. Gaining one that it has starts its time afresh."""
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
    """Begin an activation's statuses: some wear off, and the rest set the program's CS."""
    for model in state.acting:
        if model.conditions:
            lost = [each for each in model.conditions if each.until is Until.NEXT_BEGINS]
            state = without(state, model, lost, log)
    members = [state.models[id] for id in state.active.models]
    if not [each for model in members for each in state.conditions(model) if each.cs]:
        return state
    teams = [members] if state.active.card.linked else [[model] for model in members]
    return state.with_activation(budgets=tuple([budget(state, team) for team in teams]))


def at_end(state: Play, log: Log) -> Play:
    """End an activation's statuses: they do their harm, and some wear off."""
    active = state.active
    for id in active.models:
        for status in state.conditions(state.models[id]):
            if status.harm and (model := state.models[id]).bit:
                where, damage = (model.player, (model.at,)), min(status.harm, model.stability)
                log.append(HurtByStatus(*where, model=id, damage=damage, status=status))
                state = hurt(state, model, damage, log)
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
