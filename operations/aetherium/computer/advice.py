"""The computer as an adviser: who is winning, and what a choice was worth."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.choosing import Choice
from operations.aetherium.computer.futures import QUICK, Future, undrawn
from operations.aetherium.computer.planning import Beam, Planner
from operations.aetherium.computer.reasons import reason
from operations.aetherium.computer.search import Effort, Search, until_a_roll
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Phase, Play
from operations.core.rules import Action

REVIEW = 4800  # positions for the verdicts on one activation
_GLANCE = 150  # positions for the rest of an activation
_BEAM = Beam(width=3, breadth=2)


class Weighing(Struct, frozen=True):
    """A played choice against the best one. The chances to win are the acting player's."""

    best: Choice
    best_chance: float
    played_chance: float


def _bounded(chance: float) -> float:
    return min(max(chance, 0.0), 1.0)


def chance(state: Play) -> float:
    """Player 1's chance to win, by what an onlooker knows."""
    state, appraiser = state.view(None), Appraiser(state)
    if state.phase is not Phase.ACTING:
        return appraiser.chance(undrawn(state))
    if state.roll:
        return sum(float(way.chance) * chance(way.state()) for way in outcomes(state))
    value = Planner(state, appraiser, QUICK, _GLANCE).lines()[0].value
    return _bounded(value if state.player == 1 else 1 - value)


def weigh(state: Play, played: Sequence[Action], seed: int, positions: int = REVIEW) -> Weighing:
    """Compare what was `played`, up to a roll or the end, with the best its player could see."""
    view = state.view(state.player)
    effort = Effort(_BEAM, positions * 3 // 5, candidates=6, depth=2)
    search = Search(view, effort, Random(seed))
    best, planner = search.activation(), search.planner()
    ended = bool(played) and isinstance(played[-1], EndActivation)
    own = planner.played(played[: len(played) - ended])
    own = own if ended else planner.lines(own)[0]
    if until_a_roll(own) == until_a_roll(best):
        own = best
    # The winner of a race has usually been lucky, so the two are measured afresh.
    futures = [Future(search.view, line) for line in ([best] if own is best else [best, own])]
    end, results = search.positions + search.effort.positions * 2 // 3, []
    for fates in search.fates(search.depth):
        results.append([search.worth(future, fates) for future in futures])
        if search.positions > end or (own is best and len(results) == 4):
            break
    means = [_bounded(sum(each) / len(results)) for each in zip(*results, strict=True)]
    better = best if means[0] >= means[-1] else own
    choice = Choice(until_a_roll(better), reason(view, better), search.positions)
    return Weighing(choice, max(means), means[-1])
