"""Which choices of the game are secret, and what turns them over. A new secret is added here."""

from collections.abc import Callable, Iterator
from typing import Any

from operations.aetherium.play.actions import (
    SYMBOLS,
    Draw,
    HidePad,
    HideToken,
    LayToken,
    OrderPad,
    ShowTokens,
)
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.messages import Secret
from operations.core.record import Record
from operations.core.rules import Action

# The secret at a place among those that a step sealed.
Look = Callable[[int, int], Any]

REVEALS = (Draw, ShowTokens)


def masked(action: Action) -> tuple[Action, tuple[Secret, ...]]:
    """What the other side is told of an action, and what is sealed."""
    match action:
        case OrderPad():
            return HidePad(), action.programs
        case LayToken():
            return HideToken(action.pylon), (action.symbol,)
    return action, ()


def unmasked(action: Action, secrets: list[Any]) -> Action:
    match action:
        case HidePad():
            return OrderPad(tuple(secrets))
        case HideToken():
            return LayToken(action.pylon, secrets[0])
    return action


def choices(state: Position, action: Action) -> list[tuple[Secret, ...]]:
    """For each secret that a masked action seals, all that it could be."""
    if isinstance(state, Play) and isinstance(action, HidePad):
        order = state.side(state.player).order
        return [order] * len(order)
    return [tuple(SYMBOLS)] if isinstance(action, HideToken) else []


def is_due(state: Position) -> bool:
    """Whether play waits for a secret to be turned over."""
    return isinstance(state, Play) and state.phase in (Phase.DRAWING, Phase.SHOWING)


def _latest_first(record: Record[Position], player: int) -> Iterator[tuple[int, Action]]:
    for index in reversed(range(len(record.steps))):
        before = record.state_after(index)
        if isinstance(before, Play) and before.player == player:
            yield index, record.steps[index].action


def reveal(record: Record[Position], look: Look) -> Action:
    """The draw or the showing of tokens that is due, given a way to `look` at each secret.

    Its maker proves whatever this looks at, and the other side checks it.
    """
    state = record.state
    assert isinstance(state, Play)
    own = _latest_first(record, state.player)
    if state.phase is Phase.SHOWING:
        laid = {a.pylon: step for step, a in own if isinstance(a, LayToken | HideToken)}
        return ShowTokens(tuple(look(laid[pylon.at], 0) for pylon in state.layout.pylons))
    step = next(step for step, action in own if isinstance(action, OrderPad | HidePad))
    # A card that has been drawn, or was deleted since the PAD was ordered, is passed over.
    for place in range(len(choices(record.state_after(step), HidePad()))):
        if (program := look(step, place)) in state.side(state.player).pad:
            return Draw(program)
    raise Rejected(Rejection.CHANGED_SECRET)
