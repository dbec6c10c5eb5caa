"""How a game with a friend stands, and what has been asked, in words."""

from operations.aetherium.play import objectives, referee, wording
from operations.aetherium.play.actions import OverrideEnd
from operations.aetherium.play.seats import proposed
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


def caption(match: Match) -> str:
    """The line before the last code, by which it is found in a chat: game, sender and round."""
    if not match.heard:
        return f"{_game_and_sender(match)} invites you"
    reader = _clipped(match.names[match.friend - 1])
    return f"{_game_and_sender(match)} to {reader}, {_when(match)}"


def live_caption(match: Match) -> str:
    return f"{_game_and_sender(match)} invites you to play live"


def _game_and_sender(match: Match) -> str:
    operation = proposed(match.record.first, match.umpire.begin).table.operation
    return f"Aetherium, {_clipped(operation.title)}: {_clipped(match.names[match.me - 1])}"


def _when(match: Match) -> str:
    """The round of the last step of this side's that the last code held."""
    if match.over:
        return "the end"
    coded, state = match.coded.count if match.coded else 0, None
    for count, seals in enumerate(match.umpire.seals):
        if seals.player == match.me and seals.entry < coded:
            state = match.record.state_after(count)
    return f"round {objectives.rounds(state)[0]}" if isinstance(state, Play) else "setup"


def _clipped(name: str) -> str:
    return name if len(name) <= 30 else f"{name[:29]}…"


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


def dice_again(match: Match) -> str:
    """What a take-back does to the dice."""
    if match.umpire.invite.first_edition:
        return "Any dice fall the same way again."
    return "That activation’s dice fall the same way again, and any later ones are rolled afresh."


def effect(request: Request, match: Match) -> list[str]:
    """What agreeing would do, or undo."""
    state = match.record.state
    if request.for_hints:
        return ["You could then both ask the computer, for the rest of this game."]
    if request.keep is not None:
        steps = match.record.steps[request.keep :]
        undone = [wording.tell(event, step.state) for step in steps for event in step.events]
        shown = undone if len(undone) <= 7 else [*undone[:5], f"…and {len(undone) - 5} more."]
        return [f"This would be undone. {dice_again(match)}", *shown]
    assert request.action
    if not isinstance(state, Play) or referee.fault(state, request.action):
        return ["The rules do not allow it in this position."]
    after, events = referee.apply(state, request.action)
    return [wording.tell(event, after) for event in events if not referee.reveals((event,))]
