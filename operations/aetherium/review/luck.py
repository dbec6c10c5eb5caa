"""What the dice gave: the chance after a roll, less its mean over all the results."""

from operations.aetherium.computer.advice import chance
from operations.aetherium.play import referee
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.review.activations import PlayedRoll
from operations.core.dice import Rolled


def luck_of(throw: PlayedRoll) -> float:
    """The chance that one roll gave the player who made it."""
    before = throw.before
    mean = sum(float(way.chance) * chance(way.state()) for way in outcomes(before))
    gain = chance(referee.apply(before, Rolled(throw.faces))[0]) - mean
    return gain if before.player == 1 else -gain
