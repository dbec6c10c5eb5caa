"""A whole game's review: getting it done, and what it adds up to."""

from collections.abc import Generator, Sequence
from contextlib import closing
from statistics import fmean, harmonic_mean

from msgspec import Struct

from operations.aetherium.computer.advice import REVIEW
from operations.aetherium.model.layout import Player, opponent
from operations.aetherium.review.activations import PlayedActivation, Steps, activations
from operations.aetherium.review.judging import LOSSES, Grade, Judged, judge
from operations.core.workers import Progress, unwatched, workers

ESTIMATES = "Chances, marks and better lines are the computer’s estimates."
MOMENTS = 3
_FORGIVEN = 0.5  # how much a winner's error counts towards deciding the game


class Review(Struct, frozen=True):
    """The activations that have been judged so far, in order, and what they add up to."""

    activations: tuple[Judged, ...]

    def of(self, player: Player) -> list[Judged]:
        return [each for each in self.activations if each.played.player == player]

    def accuracy(self, player: Player) -> float | None:
        """A player's accuracy, 0 to 100. An activation's is halved for each blunder's worth lost.

        The harmonic mean has a half share, so that easy activations do not bury one disaster.
        """
        losses = [each.loss for each in self.of(player) if each.loss is not None]
        scores = [100 * 0.5 ** (loss / LOSSES[Grade.BLUNDER]) for loss in losses]
        return (fmean(scores) + harmonic_mean(scores)) / 2 if scores else None

    def luck(self, player: Player) -> float:
        return sum(each.luck for each in self.of(player))

    def count(self, player: Player, mark: Grade) -> int:
        return sum(each.mark is mark for each in self.of(player))

    @property
    def moments(self) -> list[Judged]:
        """The activations that decided the game, in order of play. Each has a `better` line."""
        outcome = self.activations[-1].played.after.outcome if self.activations else None

        def weight(each: Judged) -> float:
            punished = not outcome or outcome.winner in (None, opponent(each.played.player))
            return (each.loss or 0) * (1 if punished else _FORGIVEN)

        errors = sorted((each for each in self.activations if each.better), key=weight)
        return sorted(errors[-MOMENTS:], key=lambda each: each.played.number)

    @property
    def stroke(self) -> Judged | None:
        """The activation whose dice did most, if they did as much as a mistake does."""
        most = max(self.activations, key=lambda each: abs(each.luck), default=None)
        return most if most and abs(most.luck) >= LOSSES[Grade.MISTAKE] else None


def judged(played: Sequence[PlayedActivation], jobs: int = 1) -> Generator[Judged, None, None]:
    """Judge activations in order, alike in any number of processes. Closing cancels the rest."""
    if min(jobs, len(played)) <= 1:
        yield from map(judge, played)
        return
    pool = workers(min(jobs, len(played)))
    try:
        yield from pool.map(judge, played)
    finally:
        pool.shutdown(cancel_futures=True)


def review(
    steps: Steps, jobs: int = 1, progress: Progress = unwatched, positions: int = REVIEW
) -> Review:
    played, done = activations(steps, positions), list[Judged]()
    with closing(judged(played, jobs)) as results:
        for each in results:
            done.append(each)
            progress(len(done), len(played))
    return Review(tuple(done))
