"""A whole game's review: getting it done, and what it adds up to."""

from collections.abc import Generator, Sequence
from contextlib import closing
from math import sqrt
from statistics import fmean

from msgspec import Struct

from operations.aetherium.computer.advice import REVIEW
from operations.aetherium.model.layout import Player
from operations.aetherium.review.activations import PlayedActivation, Steps, activations
from operations.aetherium.review.judging import Grade, Judged, judge
from operations.aetherium.review.moments import TurningPoint, turning_points
from operations.aetherium.review.weighing import Weighed, weigh
from operations.core.workers import Progress, unwatched, workers

ESTIMATES = "Chances, marks and better lines are the computer’s estimates."
_TRIFLE = 0.005  # a stake within the error of a search


class Review(Struct, frozen=True):
    """The activations that have been judged so far, in order, and what they add up to."""

    activations: tuple[Judged, ...]

    def of(self, player: Player) -> list[Judged]:
        return [each for each in self.activations if each.played.player == player]

    def accuracy(self, player: Player) -> float | None:
        """How far a player went from doing nothing (0) to the best line (100), on average.

        An activation counts by the root of its stake, so that one obvious capture cannot hide a
        game of small errors.
        """
        own = [each for each in self.of(player) if each.played.decisions]
        shares = [1 - each.regret / max(each.stake, _TRIFLE) for each in own]
        weights = [sqrt(each.stake) + _TRIFLE for each in own]
        return 100 * fmean(shares, weights) if own else None

    def luck(self, player: Player) -> float:
        return sum(each.luck for each in self.of(player))

    def count(self, player: Player, mark: Grade) -> int:
        return sum(each.mark is mark for each in self.of(player))

    @property
    def moments(self) -> list[TurningPoint]:
        return turning_points(self.activations)


def weighed(played: Sequence[PlayedActivation], jobs: int = 1) -> Generator[Weighed, None, None]:
    """Weigh activations in order, alike in any number of processes. Closing cancels the rest."""
    if min(jobs, len(played)) <= 1:
        yield from map(weigh, played)
        return
    pool = workers(min(jobs, len(played)))
    try:
        yield from pool.map(weigh, played)
    finally:
        pool.shutdown(cancel_futures=True)


def review(
    steps: Steps, jobs: int = 1, progress: Progress = unwatched, positions: int = REVIEW
) -> Review:
    played, done = activations(steps, positions), list[Weighed]()
    with closing(weighed(played, jobs)) as results:
        for each in results:
            done.append(each)
            progress(len(done), len(played))
    return Review(tuple(filter(None, judge(done))))
