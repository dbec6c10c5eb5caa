"""Testing an Operation's balance, by games between equal computers."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from operations.aetherium.computer.match import play_game
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Seat
from operations.aetherium.play.state import Play
from operations.core.rules import Refusal

_Z = 1.96  # for 95%


def first_players_score(
    pack: Pack, operation: str, level: Seat, seed: int, swapped: bool
) -> float | str:
    """Play one game: 1 if player 1 wins and a half for a draw, or else why it cannot be played."""
    try:
        state = play_game(pack, operation, (level, level), seed, swapped).state
    except Refusal as refusal:
        return refusal.fault.message
    assert isinstance(state, Play) and state.outcome
    return {1: 1.0, 2: 0.0, None: 0.5}[state.outcome.winner]


class MeanScore(NamedTuple):
    """A side's mean score, and Wilson's 95% interval. Draws make that a little too wide."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, scores: Sequence[float]) -> "MeanScore":
        n, p = len(scores), sum(scores) / len(scores)
        centre, spread = p + _Z**2 / (2 * n), _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))
        low, high = ((centre + side * spread) / (1 + _Z**2 / n) for side in (-1, 1))
        return cls(p, max(low, 0), min(high, 1))

    def __str__(self) -> str:
        return f"{self.mean:.0%} ({self.low:.0%}–{self.high:.0%})"


def verdict(scores: Sequence[float]) -> str:
    """What player 1's scores show."""
    share = MeanScore.of(scores)
    if set(scores) == {0.5}:
        return "Every game was drawn."
    if share.low > 0.5 or share.high < 0.5:
        return f"It favours player {1 if share.low > 0.5 else 2}."
    return "Neither side is shown to be ahead."
