"""Playing on beside a game without learning a secret that it still holds.

Hidden PADs and tokens are replaced by stand-ins, and the dice by others. All of those are chosen
from what an onlooker has seen, so nothing that follows from them can depend on a secret.
"""

from collections.abc import Sequence
from itertools import takewhile
from random import Random

from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import SYMBOLS, LayToken, OrderPad
from operations.aetherium.play.events import Drawn
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Phase, Play
from operations.core.record import Record
from operations.core.rules import Action
from operations.core.tree import Cursor, Step


def _is_over(game: Record[Position]) -> bool:
    return isinstance(game.state, Play) and game.state.outcome is not None


def _is_known(state: Play) -> bool:
    """Whether whoever is to act is the only person at the table, who knows their own secrets."""
    table = state.table
    return table.seat(state.player) is Seat.HUMAN and table.seats.count(Seat.HUMAN) == 1


def _face_down(state: Position) -> bool:
    return isinstance(state, Play) and state.phase is Phase.TOKENS


def _secrets(game: Record[Position]) -> set[Step[Position]]:
    """The steps that may hold what is still hidden."""
    if _face_down(game.state):
        return {step for step in game.steps if isinstance(step.action, LayToken)}
    orders = (step for step in game.steps if isinstance(step.action, OrderPad))
    return set({step.events[0].player: step for step in orders}.values())


def _stand_in(line: Cursor[Position], action: Action, later: Sequence[Step[Position]]) -> Action:
    """A secret choice as chance would make it, but for the cards that `later` steps draw."""
    state = line.state
    assert isinstance(state, Play)
    side, random = state.side(state.player), Random(f"{line.seed}:{len(line.steps)}")
    if isinstance(action, LayToken):
        free = [symbol for symbol in SYMBOLS if symbol not in side.tokens]
        return LayToken(action.pylon, random.choice(free), stand_in=True)
    draws = (event for step in later for event in step.events if isinstance(event, Drawn))
    drawn = [e.program for e in draws if e.player == state.player and e.program in side.order]
    shuffled = random.sample(sorted(side.order), len(side.order))
    return OrderPad(tuple(dict.fromkeys([*drawn, *shuffled])), stand_in=True)


def beside(game: Record[Position], tip: Step[Position]) -> Cursor[Position]:
    """A line to play on in, from a step of the game or of one of its variations."""
    if _is_over(game):
        return Cursor(game.game, tip, game.seed)
    setup = takewhile(lambda step: not isinstance(step.state, Play), game.steps)
    seed = Random(repr([step.action for step in setup])).getrandbits(48)
    line, secrets, steps = Cursor(game.game, game.step_after(0), seed), _secrets(game), tip.line()
    for index, step in enumerate(steps):
        state, action = line.state, step.action
        hidden = step in secrets
        if isinstance(action, LayToken):
            # Later tokens follow the first, since no symbol can be laid twice.
            hidden = _face_down(tip.state) and (hidden or line.tip is not step.parent)
        if hidden and isinstance(state, Play) and not _is_known(state):
            action = _stand_in(line, action, [*steps[index:], *game.steps[index:]])
        line.act(action)
    return line


def guarded(game: Record[Position], line: Cursor[Position], action: Action) -> Action:
    """Replace the computer's secret choice in a variation, which would repeat the game's."""
    state = line.state
    secret = isinstance(action, OrderPad | LayToken) and not _is_over(game)
    if secret and isinstance(state, Play) and state.table.seat(state.player) is not Seat.HUMAN:
        return _stand_in(line, action, ())
    return action
