"""The computer as an adviser: who is winning, and what a choice was worth."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.choosing import Choice, _activation
from operations.aetherium.computer.planning import Planner, Style
from operations.aetherium.computer.search import Effort, Search, _undrawn
from operations.aetherium.play import referee
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Phase, Play
from operations.core.rules import Action

REVIEW = 3000  # positions for one verdict


class Verdict(Struct, frozen=True):
    """The chances are those of the player who acts."""

    best: Choice
    best_chance: float
    played_chance: float


def chance(state: Play) -> float:
    """Player 1's chance to win, by what an onlooker knows."""
    state = state.view(None)
    if state.roll and state.active.strike:
        return sum(float(way.chance) * chance(way.state()) for way in outcomes(state))
    if state.phase is Phase.ACTING:
        value = Planner(state, Style(shifts=False), 300).lines()[0].value
        return min(max((1 + (value if state.player == 1 else -value)) / 2, 0), 1)
    return (1 + Appraiser(_undrawn(state), 1).value(state)) / 2


def weigh(state: Play, played: Sequence[Action], seed: int, positions: int = REVIEW) -> Verdict:
    """`played` runs up to a roll, or to the end of the activation."""
    view = state.view(state.player)
    best = _activation(view, Search(view.player, Effort(Style(3, 2), positions), Random(seed)))

    def worth(actions: Sequence[Action]) -> float:
        after = view
        for action in actions:
            if isinstance(action, EndActivation):
                return (1 + Planner(view, Style(), 0)._value(after)) / 2
            after, _ = referee.apply(after, action)
        return chance(after) if view.player == 1 else 1 - chance(after)

    return Verdict(best, max(worth(best.actions), worth(played)), worth(played))
