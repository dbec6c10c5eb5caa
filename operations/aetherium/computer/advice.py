"""The computer as an adviser: who is winning, and what a choice was worth."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.estimates import Estimate
from operations.aetherium.computer.futures import QUICK, Future, undrawn
from operations.aetherium.computer.planning import Beam, Plan, Planner
from operations.aetherium.computer.search import Effort, Search, until_a_roll
from operations.aetherium.play.actions import EndActivation, Shift
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Phase, Play
from operations.core.rules import Action

REVIEW = 8000  # positions for the verdicts on one activation
_GLANCE = 150  # positions for the rest of an activation
_BEAM = Beam(width=4, breadth=3)
_LEAST_FUTURES = 4


class Candidate(Struct, frozen=True):
    """A way to go on, as far as a roll or the end. Its `estimate` is the acting player's."""

    actions: tuple[Action, ...]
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


def _search(state: Play, seed: int, positions: int) -> Search:
    effort = Effort(_BEAM, positions // 2, candidates=8, depth=3)
    return Search(state.view(state.player), effort, Random(seed))


def _planned(planner: Planner, actions: Sequence[Action]) -> Plan:
    """Somebody's actions as a plan. If they stop at a roll, the computer plans the rest."""
    if actions and isinstance(actions[-1], EndActivation):
        return planner.played(actions[:-1])
    return planner.lines(planner.played(actions))[0]


def _measured(search: Search, plans: Sequence[Plan]) -> list[Candidate]:
    """Each plan's mean over the same imagined futures. Those that begin alike are one."""
    futures = {until_a_roll(plan): Future(search.view, plan) for plan in plans}
    end, results = search.positions + search.effort.positions, []
    for fates in search.fates(search.depth):
        results.append([search.worth(future, fates) for future in futures.values()])
        if search.positions > end and len(results) >= _LEAST_FUTURES:
            break
    means = (sum(each, Estimate()) * (1 / len(results)) for each in zip(*results, strict=True))
    found = dict(zip(futures, means, strict=True))
    return [Candidate(actions, found[actions].bounded) for actions in map(until_a_roll, plans)]


def measure(
    state: Play, lines: Sequence[Sequence[Action]], seed: int, positions: int = REVIEW
) -> list[Estimate]:
    """The acting player's prospects after each of some lines, which go to a roll or the end."""
    search = _search(state, seed, positions)
    plans = [_planned(search.planner(), actions) for actions in lines]
    return [each.estimate for each in _measured(search, plans)]


def compare(
    state: Play, played: Sequence[Action], seed: int, positions: int = REVIEW
) -> Comparison:
    """Compare what was `played`, up to a roll or the end, with what else its player could see."""
    search = _search(state, seed, positions)
    lines, planner = search.lines(), search.planner()
    best = search.best(lines)
    # The winner of a race has usually been lucky, so all are measured afresh.
    plans = _planned(planner, played), planner.idle, *_simpler(best, lines), best
    own, passing, *_ = found = _measured(search, plans)
    ranked = sorted(dict.fromkeys(found), key=lambda each: -each.estimate.utility)
    return Comparison(own, passing, tuple(ranked))
