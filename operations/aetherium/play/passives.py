"""Abilities that set themselves off.

A model's passive fires at most once in an activation, so every chain of them stops.
"""

from collections.abc import Iterator

from operations.aetherium.model.abilities import Cue
from operations.aetherium.play.effects import carry_out
from operations.aetherium.play.events import Captured, Damaged, Deleted, Log, Struck, Triggered
from operations.aetherium.play.state import Play
from operations.core.rules import Event

Call = tuple[Cue, int, int]  # with the model that it is for, and its target


def _calls(event: Event) -> Iterator[Call]:
    match event:
        case Struck(attacker=by) | Damaged(by=by):
            if isinstance(event, Struck):
                yield Cue.HITS if event.hit else Cue.MISSES, by, event.model
            if event.damage and by != event.model:
                if event.stability:
                    yield Cue.DAMAGED, event.model, by
                else:
                    yield Cue.DELETES, by, event.model
        case Deleted():
            yield Cue.DELETED, event.model, event.model
        case Captured():
            yield Cue.CAPTURES, event.model, event.model


def _answered(state: Play, calls: list[Call], log: Log) -> Play:
    """Carry out the passives that were set off, the active program's first."""
    for cue, id, target in sorted(calls, key=lambda call: call[1] not in state.active.models):
        for passive in state.models[id].card.passives:
            model, fired = state.models[id], state.active.fired
            able = model.bit or cue is Cue.DELETED
            if passive.when is cue and able and (id, passive.id) not in fired:
                log.append(Triggered(model.player, (model.at,), model=id, passive=passive))
                state = state.with_activation(fired=(*fired, (id, passive.id)))
                state = carry_out(state, id, state.models[target], passive.effects, log)
    return state


def react(state: Play, log: Log, since: int) -> Play:
    """Run the passives set off by the log from `since` on, and those that they set off."""
    while since < len(log):
        heard = (call for event in log[since:] for call in _calls(event))
        calls = [call for call in heard if state.models[call[1]].card.passives]
        since = len(log)
        if calls:
            state = _answered(state, calls, log)
    return state


def cued(state: Play, cue: Cue, log: Log) -> Play:
    """Run the passives that wait for a cue, for each model of the active program."""
    if cue not in [passive.when for passive in state.active.card.passives]:
        return state
    since = len(log)
    state = _answered(state, [(cue, model.id, model.id) for model in state.acting], log)
    return react(state, log, since)
