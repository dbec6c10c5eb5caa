"""The computer as an adviser: who is winning, and what a choice was worth."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.estimates import Estimate
from operations.aetherium.computer.futures import QUICK, Future, undrawn
from operations.aetherium.computer.planning import Beam, Plan, Planner
from operations.aetherium.computer.reasons import reason
from operations.aetherium.computer.search import Effort, Search, until_a_roll
from operations.aetherium.play.actions import EndActivation, Shift
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Phase, Play
from operations.core.rules import Action

REVIEW = 4800  # positions for the verdicts on one activation
_GLANCE = 150  # positions for the rest of an activation
_BEAM = Beam(width=3, breadth=2)
_LEAST_FUTURES = 4


class Candidate(Struct, frozen=True):
    """A way to go on, as far as a roll or the end. Its `estimate` is the acting player's."""

    actions: tuple[Action, ...]
    reason: str
    estimate: Estimate


class Comparison(Struct, frozen=True):
    """Ways to go on that were measured through the same imagined futures.

    `candidates` has each once, the best first, with what was `played` and `passing` among them.
    """

    played: Candidate
    passing: Candidate
    candidates: tuple[Candidate, ...]


def estimate(state: Play) -> Estimate:
    """Player 1's prospects, by what an onlooker knows."""
    state, appraiser = state.view(None), Appraiser(state)
    if state.phase is not Phase.ACTING:
        return appraiser.estimate(undrawn(state))
    if state.roll:
        ways = (estimate(way.state()) * float(way.chance) for way in outcomes(state))
        return sum(ways, Estimate())
    return Planner(state, appraiser, QUICK, _GLANCE).lines()[0].estimate.of(state.player).bounded


def chance(state: Play) -> float:
    """Player 1's chance to win, by what an onlooker knows."""
    return estimate(state).chance


def _simpler(best: Plan, lines: list[Plan]) -> list[Plan]:
    """The best of the lines that shift no Schema, and the best that is shorter than `best`."""
    steady = (line for line in lines if not any(isinstance(each, Shift) for each in line.actions))
    shorter = (line for line in lines if len(until_a_roll(line)) < len(until_a_roll(best)))
    return [next(steady), next(shorter, best)]


def compare(
    state: Play, played: Sequence[Action], seed: int, positions: int = REVIEW
) -> Comparison:
    """Compare what was `played`, up to a roll or the end, with what else its player could see."""
    view = state.view(state.player)
    search = Search(view, Effort(_BEAM, positions // 2, candidates=6, depth=2), Random(seed))
    lines, planner = search.lines(), search.planner()
    best = search.best(lines)
    ended = bool(played) and isinstance(played[-1], EndActivation)
    own = planner.played(played[: len(played) - ended])
    own = own if ended else planner.lines(own)[0]
    # The winner of a race has usually been lucky, so all are measured afresh.
    plans = {until_a_roll(line): line for line in (own, planner.idle, *_simpler(best, lines), best)}
    futures = [Future(search.view, line) for line in plans.values()]
    end, results = search.positions + search.effort.positions, []
    for fates in search.fates(search.depth):
        results.append([search.worth(future, fates) for future in futures])
        if search.positions > end and len(results) >= _LEAST_FUTURES:
            break
    means = [sum(each, Estimate()) * (1 / len(results)) for each in zip(*results, strict=True)]
    found = {
        actions: Candidate(actions, reason(view, line), mean.bounded)
        for (actions, line), mean in zip(plans.items(), means, strict=True)
    }
    ranked = sorted(found.values(), key=lambda each: -each.estimate.utility)
    return Comparison(found[until_a_roll(own)], found[until_a_roll(planner.idle)], tuple(ranked))
