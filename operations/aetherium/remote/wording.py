"""How a game with a friend stands, and what has been asked, in words."""

from operations.aetherium.play import referee, wording
from operations.aetherium.play.actions import OverrideEnd
from operations.aetherium.play.state import Play
from operations.aetherium.remote.consent import Fate, Request
from operations.aetherium.remote.match import Awaited, Match

_AWAITED = {
    Awaited.JOINING: "Waiting for your friend to join",
    Awaited.TURN: "{}’s turn",
    Awaited.REVEAL: "{}’s turn",
    Awaited.ROLL: "Waiting for {}’s roll",
    Awaited.SHARE: "Waiting for {}’s share of the dice",
    Awaited.DISCLOSURE: "{} has yet to reveal their secrets",
}
_FATES = {
    Fate.OPEN: "",
    Fate.AGREED: " Agreed.",
    Fate.DONE: " Agreed.",
    Fate.DECLINED: " Declined.",
    Fate.LAPSED: " It lapsed.",
}


def whose_turn(match: Match) -> str:
    name = match.names[match.friend - 1]
    if match.question:
        return f"{name} has a question for you"
    if match.awaited is None:
        return "Over" if match.over else "Your turn"
    return _AWAITED[match.awaited].format(name)


def asked(request: Request, match: Match) -> str:
    """What is wanted, as a short sentence."""
    name = match.names[request.player - 1]
    if request.resigns:
        return f"{name} resigns."
    if request.for_hints:
        return f"{name} asks to allow hints and review."
    if request.action == OverrideEnd(draw=True):
        return f"{name} offers a draw."
    return f"{name} asks for {'an override' if request.action else 'a take-back'}."


def fate(request: Request) -> str:
    return "" if request.resigns else _FATES[request.fate]


def effect(request: Request, match: Match) -> list[str]:
    """What agreeing would do, or undo."""
    state = match.record.state
    if request.for_hints:
        return ["You could then both ask the computer, for the rest of this game."]
    if request.keep is not None:
        steps = match.record.steps[request.keep :]
        undone = [wording.tell(event, step.state) for step in steps for event in step.events]
        shown = undone if len(undone) <= 7 else [*undone[:5], f"…and {len(undone) - 5} more."]
        return ["This would be undone. Any dice fall the same way again.", *shown]
    assert request.action
    if not isinstance(state, Play) or referee.fault(state, request.action):
        return ["The rules do not allow it in this position."]
    after, events = referee.apply(state, request.action)
    return [wording.tell(event, after) for event in events if not referee.reveals((event,))]
