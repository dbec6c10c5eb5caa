"""Variations of a game, and playing on in them without learning a secret that it still holds."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import SYMBOLS, LayToken, OrderPad
from operations.aetherium.play.events import Drawn
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Phase, Play
from operations.core.margin import Moves, in_common, moves_of
from operations.core.record import Record, Step
from operations.core.rules import Action, Refusal


def is_over(game: Record[Position]) -> bool:
    return isinstance(game.state, Play) and game.state.outcome is not None


def _is_known(state: Play) -> bool:
    """Whether whoever is to act is the only person at the table, who knows their own secrets."""
    table = state.table
    return table.seat(state.player) is Seat.HUMAN and table.seats.count(Seat.HUMAN) == 1


def _face_down(state: Position) -> bool:
    return isinstance(state, Play) and state.phase is Phase.TOKENS


def _secrets(game: Record[Position], steps: Sequence[Step[Position]]) -> set[int]:
    """The indices of those steps that may hold what is still hidden in the game."""
    if is_over(game) or not steps:
        return set()
    if _face_down(game.state) and _face_down(steps[-1].state):
        return {index for index, step in enumerate(steps) if isinstance(step.action, LayToken)}
    orders = (pair for pair in enumerate(game.steps) if isinstance(pair[1].action, OrderPad))
    latest = {step.events[0].player: index for index, step in orders}
    shared = in_common(moves_of(game), [step.action for step in steps])
    return {index for index in latest.values() if index < shared}


def _stand_in(line: Record[Position], action: Action, drawn: Sequence[str] = ()) -> Action:
    """A secret choice as chance would make it, but for the cards that are seen to be drawn."""
    state = line.state
    assert isinstance(state, Play)
    side, key = state.side(state.player), f"{line.seed}:{len(line.steps)}"
    if isinstance(action, LayToken):
        free = [symbol for symbol in SYMBOLS if symbol not in side.tokens]
        return replace(action, symbol=Random(key).choice(free))
    shuffled = Random(key).sample(sorted(side.order), len(side.order))
    return OrderPad(tuple(dict.fromkeys([*(id for id in drawn if id in side.order), *shuffled])))


def fork(game: Record[Position], steps: Sequence[Step[Position]]) -> Record[Position]:
    """A record to play on in, after some steps of the game or of one of its variations.

    While the game goes on, that has other dice, and stand-ins for whatever is still hidden.
    """
    seed = game.seed if is_over(game) else Random(f"{game.seed}:what if").getrandbits(48)
    line, secrets, altered = Record(game.game, game.start, seed), _secrets(game, steps), False
    for index, step in enumerate(steps):
        if index in secrets and isinstance(state := line.state, Play) and not _is_known(state):
            draws = (e for later in steps[index:] for e in later.events if isinstance(e, Drawn))
            drawn = [each.program for each in draws if each.player == state.player]
            line.act(_stand_in(line, step.action, drawn))
            altered = True
        elif altered:
            line.act(step.action)
        else:
            line.follow(step.alone())
    return line


def guarded(game: Record[Position], line: Record[Position], action: Action) -> Action:
    """The computer would choose in a variation as it did in the game, and so give that away."""
    state = line.state
    secret = isinstance(action, OrderPad | LayToken) and not is_over(game)
    if secret and isinstance(state, Play) and state.table.seat(state.player) is not Seat.HUMAN:
        return _stand_in(line, action)
    return action


def parting(game: Sequence[Step[Position]], line: Sequence[Step[Position]]) -> int:
    """How far two lines look the same to an onlooker."""

    def seen(step: Step[Position]) -> object:
        return None if isinstance(step.action, OrderPad | LayToken) else step.action, step.events

    return in_common([*map(seen, game)], [*map(seen, line)])


class Variation(NamedTuple):
    """`record` holds as many of its moves as the rules allow, and `fault` says why not all."""

    moves: Moves
    record: Record[Position]
    parting: int
    fault: str

    def reaches(self, moves: Moves) -> bool:
        return len(moves) > self.parting and self.moves[: len(moves)] == moves


def replayed(game: Record[Position], moves: Moves) -> Variation:
    record, fault = game.branch(in_common(moves_of(game), moves)), ""
    shared = len(record.steps)
    try:
        for action in moves[shared:]:
            record.act(action)
    except Refusal as refusal:
        fault = str(refusal)
    # One that differs only in a secret still has a step of its own.
    first = min(parting(game.steps, record.steps), max(len(record.steps) - 1, shared))
    return Variation(moves, record, first, fault)
