"""What the dice gave: the chance after a roll, less its mean over all the results."""

from collections.abc import Iterable

from operations.aetherium.computer.advice import chance
from operations.aetherium.play import referee
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.review.activations import Played, PlayedRoll
from operations.core.dice import Rolled


def luck_of(throw: PlayedRoll) -> float:
    """The chance that one roll gave the player who made it."""
    before = throw.before
    mean = sum(float(way.chance) * chance(way.state()) for way in outcomes(before))
    gain = chance(referee.apply(before, Rolled(throw.faces))[0]) - mean
    return gain if before.player == 1 else -gain


def luck(played: Iterable[Played]) -> tuple[float, float]:
    """The luck of each player's own rolls, which needs no judging."""
    totals = [0.0, 0.0]
    for each in played:
        totals[each.player - 1] += sum(map(luck_of, each.throws))
    return totals[0], totals[1]
