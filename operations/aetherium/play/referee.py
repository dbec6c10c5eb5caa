"""Applying an action in play: the right rule, then the endgame check."""

from collections.abc import Callable
from typing import Any

from operations.aetherium.play import (
    actions,
    capturing,
    combat,
    exes,
    moving,
    objectives,
    shifting,
    turns,
)
from operations.aetherium.play.events import Log, Revealed
from operations.aetherium.play.overrides import override
from operations.aetherium.play.state import Phase, Play
from operations.core.dice import Rolled
from operations.core.rules import Action, Fault, Refusal, refuse
from operations.core.tree import Events


def _rolled(state: Play, action: Rolled, log: Log) -> Play:
    if strike := state.active.strike:
        return combat.resolve(state, strike, action.faces, log)
    return turns.roll_entry(state, action.faces[0], log)


_ACTING = (Phase.ACTING,)
_SETTLED = (Phase.ACTING, Phase.ORDERING)
_RULES: dict[type[Action], tuple[tuple[Phase, ...], Callable[[Play, Any, Log], Play]]] = {
    actions.LayToken: ((Phase.TOKENS,), turns.lay_token),
    actions.OrderPad: ((Phase.ORDERING,), turns.order_pad),
    actions.HideToken: ((Phase.TOKENS,), turns.lay_token),
    actions.HidePad: ((Phase.ORDERING,), turns.order_pad),
    actions.ShowTokens: ((Phase.SHOWING,), turns.show_tokens),
    actions.Draw: ((Phase.DRAWING,), turns.draw_named),
    actions.Enter: ((Phase.ENTERING,), turns.enter),
    actions.Move: (_ACTING, moving.move),
    actions.Adjust: (_ACTING, moving.adjust),
    actions.Turn: (_ACTING, moving.turn),
    actions.Capture: (_ACTING, capturing.capture),
    actions.Attack: (_ACTING, combat.attack),
    actions.RunExe: (_ACTING, exes.run_exe),
    actions.Shift: (_ACTING, shifting.shift),
    actions.PickUp: (_ACTING, capturing.pick_up),
    actions.Escape: (_ACTING, capturing.escape),
    actions.EndActivation: (_ACTING, turns.end_activation),
    actions.OverrideModel: (_SETTLED, override),
    actions.OverrideToken: (_SETTLED, override),
    actions.OverrideTerrain: (_SETTLED, override),
    actions.OverrideSchema: (_SETTLED, override),
    actions.OverrideControl: (_SETTLED, override),
    actions.OverrideRam: (_SETTLED, override),
    actions.OverrideCs: (_SETTLED, override),
    actions.OverrideCounter: (_SETTLED, override),
    actions.OverrideScore: (_SETTLED, override),
    actions.OverrideEnd: ((*_SETTLED, Phase.TOKENS, Phase.ENTERING), override),
}
ACTIONS = tuple(_RULES)
_RULES[Rolled] = ((Phase.ACTING, Phase.ENTERING), _rolled)

_DUE = {
    Phase.TOKENS: "The deployment tokens are being laid.",
    Phase.SHOWING: "The deployment tokens must be turned over first.",
    Phase.ORDERING: "The PAD must be ordered first.",
    Phase.DRAWING: "A card must be drawn first.",
    Phase.ENTERING: "The program must enter the Server first.",
    Phase.ACTING: "A program is in the middle of its activation.",
    Phase.OVER: "The game is over.",
}


def _same_standing(one: Play, other: Play) -> bool:
    """Whether two positions agree in all that a goal reads, recalibrations apart."""
    return (
        not one.watchful
        and one.control == other.control
        and one.cache == other.cache
        and one.sides[0].order == other.sides[0].order
        and one.sides[1].order == other.sides[1].order
        and (one.crowds == other.crowds or _covered(one) == _covered(other))
    )


def _covered(state: Play) -> int:
    return (state.crowds[0] | state.crowds[1]).bit_count()


def resolved(state: Play, action: Action, log: Log) -> Play:
    """Apply an action's rule and the endgame check, and go no further. Raises Refusal."""
    phases, rule = _RULES.get(type(action), ((), override))
    if state.phase not in phases:
        raise refuse("turn", _DUE[state.phase])
    if state.activation and state.activation.by_hand and rule is not override:
        state = state.with_activation(by_hand=None)
    after = rule(state, action, log)
    return after if _same_standing(after, state) else objectives.checked(after, log)


def apply(state: Play, action: Action) -> tuple[Play, Events]:
    """The next position and its events. Raises Refusal. The record checks if a roll is due."""
    log: Log = []
    after = turns.carried_on(resolved(state, action, log), log)
    # An override can take away the last card of a PAD.
    if after.phase is Phase.ORDERING and not _same_standing(after, state):
        after = turns.proceed(after, log)
    return after, tuple(log)


def fault(state: Play, action: Action) -> Fault | None:
    """Why an action would be refused, if it would. The state may be a player's view."""
    if (roll := state.roll) and not isinstance(action, Rolled):
        return Fault("dice", f"A roll comes first: {roll.purpose}.")
    try:
        apply(state, action)
    except Refusal as refusal:
        return refusal.fault
    return None


def reveals(events: Events) -> bool:
    """Whether a step drew a card or showed the tokens."""
    return any(isinstance(event, Revealed) for event in events)
