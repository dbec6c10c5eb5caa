"""Exact odds."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import icepool  # type: ignore[import-untyped]

from operations.coiled.state import HarvestRoll, Voyage


def chance_over(dice: Sequence[range], total: int) -> Fraction:
    """The chance that dice with these faces add up to more than `total`."""
    return _chance_over(tuple(dice), total)


@lru_cache(maxsize=1024)
def _chance_over(dice: tuple[range, ...], total: int) -> Fraction:
    thrown = sum((icepool.Die(faces) for faces in dice), icepool.Die([0]))
    return Fraction(thrown.probability(">", total))


def harvest_odds(state: Voyage, tried: HarvestRoll) -> tuple[Fraction, Fraction]:
    """The chance of success and the expected yield. A high boost helps one and hurts the other."""
    pool = [die.faces for die in tried.pool]
    boosts = tried.boost.faces if tried.boost else range(1)
    chances = {b: chance_over(pool, state.numbers.harvest_needs - 1 - b) for b in boosts}
    energy = sum(chance * max(0, tried.prize - boost) for boost, chance in chances.items())
    return Fraction(sum(chances.values()), len(boosts)), Fraction(energy, len(boosts))


def collapse_chance(state: Voyage) -> Fraction:
    """The chance that the next system falls on arrival, to its star or the pack's anomaly."""
    stars, anomalies = state.pack.stars, state.pack.jump_anomalies
    blows = [star.system + min(0, anomaly.system) for star in stars for anomaly in anomalies]
    return Fraction(sum(min(12, max(0, -blow)) for blow in blows), 12 * len(blows))
