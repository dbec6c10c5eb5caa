"""What the computer would do next in a game."""

from msgspec import Struct

from operations.aetherium.computer.choosing import choose
from operations.aetherium.model.layout import Player
from operations.aetherium.model.table import Seat
from operations.aetherium.play import referee
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import question_of
from operations.aetherium.play.state import Play
from operations.aetherium.remote import hidden
from operations.aetherium.review.lines import line_of
from operations.aetherium.setup.boot import Boot
from operations.core.record import Record
from operations.core.rules import Action


class Hint(Struct, frozen=True):
    """What to do next. With no `player` there is nothing to choose, and the reason says why."""

    reason: str
    player: Player | None = None
    actions: tuple[Action, ...] = ()


def _no_choice(state: Position) -> str:
    if roll := state.roll:
        return f"A roll comes first: {roll.purpose}."
    if isinstance(state, Boot):
        return "The Operation is not chosen yet."
    if isinstance(state, Play) and state.outcome:
        return "The game is over."
    if state.table.seat(state.player) is Seat.FRIEND or hidden.is_due(state):
        return f"The game is waiting for {state.table.name(state.player)}."
    return ""


def hint(record: Record[Position], level: Seat, seed: int | None = None) -> Hint:
    """Advice from the acting player's view: one choice, or an activation as far as a roll."""
    turn, why_not = question_of(record), _no_choice(record.state)
    if why_not or turn is None:
        return Hint(why_not)
    view, seed = turn.view, turn.seed if seed is None else seed
    choices = [choose(level, view, seed)]
    while isinstance(view, Play) and view.activation:
        if line_of(view, choices[-1].actions).complete:
            break
        for action in choices[-1].actions:
            view, _ = referee.apply(view, action)
        choices.append(choose(level, view, seed + len(choices)))
    reasons = dict.fromkeys(choice.reason for choice in choices)
    actions = tuple(action for choice in choices for action in choice.actions)
    return Hint(" ".join(reasons), turn.player, actions)
