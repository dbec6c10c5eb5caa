"""A line of play as the timeline lays it out: a cell for the setup, and one for each activation."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from operations.aetherium.play import objectives
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.aetherium.review.activations import PlayedActivation
from operations.aetherium.review.judging import Judged


@dataclass(frozen=True)
class TrackModel:
    """What the track shows. Places are counts of steps, and `judged` goes with `played`."""

    length: int = 0
    played: Sequence[PlayedActivation] = ()
    judged: Sequence[Judged | None] = ()
    parting: int | None = None  # from the game, if it is a variation
    span: int = 0  # the game's own activations, whose scale a shorter variation keeps
    forks: Collection[int] = ()  # where variations leave it
    comments: dict[int, str] = field(default_factory=dict)

    @property
    def edges(self) -> list[int]:
        """The cells' edges. After the activations that are over, one cell may hold the rest."""
        edges = [1, *(each.start for each in self.played)]
        if self.played and self.played[-1].end < self.length and not self.played[-1].after.outcome:
            edges.append(self.played[-1].end)
        return [*edges, max(self.length, 1)]

    def index_at(self, count: int) -> int | None:
        """The index of the activation that is under way or about to begin."""
        index = bisect_right(self.edges, count) - 2
        return index if 0 <= index < len(self.played) and count < self.length else None

    def judged_at(self, count: int) -> Judged | None:
        index = self.index_at(count)
        return None if index is None or count >= self.played[index].end else self.judged[index]

    @property
    def chances(self) -> list[float | None]:
        """Player 1's chance before each activation and after the last."""
        first = self.judged[0] if self.judged else None
        return [
            first.before if first else None,
            *(each.chance if each else None for each in self.judged),
        ]

    def chance_at(self, count: int) -> float | None:
        """Player 1's chance, at a decision that has a verdict or else as the activation began."""
        if not self.played or count < self.played[0].start:
            return None
        judged = self.judged_at(count)
        if judged and judged.better and judged.better.decision.start == count:
            return judged.own(judged.had)
        return self.chances[sum(each.end <= count for each in self.played)]

    def stop_of(self, index: int) -> int:
        """Where an activation is best seen from: its start, or the decision that went wrong."""
        judged = self.judged[index]
        marked = judged and judged.mark and judged.better
        return marked.decision.start if marked else self.played[index].start

    @property
    def rounds(self) -> list[int]:
        later = (b.start for a, b in pairwise(self.played) if a.round != b.round)
        return [1, *(each.start for each in self.played[:1]), *later, self.length]

    @property
    def marks(self) -> list[int]:
        return [self.stop_of(n) for n, each in enumerate(self.judged) if each and each.mark]


def when(state: Position) -> str:
    return f"Round {objectives.rounds(state)[0]}" if isinstance(state, Play) else "Setup"


def beyond(stops: Iterable[int], count: int, way: int) -> int | None:
    """The nearest stop that is later, if `way` is 1, or earlier if it is -1."""
    ahead = (stop for stop in stops if (stop - count) * way > 0)
    return min(ahead, key=lambda stop: abs(stop - count), default=None)
