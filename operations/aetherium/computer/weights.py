"""The fitted weights, which turn the measures of a position into a lead and the doubt in it.

A term is a measure times an interest. It has a weight for the side that draws next and one for the
side that waits, at each of a few numbers of rounds left; between those it runs in a straight line.
"""

import json
from bisect import bisect
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from operations.aetherium.computer.claims import Holdings, Prospects
from operations.aetherium.computer.clock import Interest
from operations.aetherium.computer.dangers import Dangers
from operations.aetherium.computer.fighters import Measures
from operations.aetherium.computer.pursuit import Pursuits
from resources import FOLDER

FILE = FOLDER / "computer.json"
ROUNDS = (0, 0.5, 1.25, 2.75, 5)
STANDING = (
    "one",
    "banked",
    "scored",
    "ram",
    "overclock",
    "auras",
    "together",
    "one_short",
)
MEASURES = (
    *Measures._fields,
    *STANDING,
    *(name for each in (Dangers, Holdings, Prospects, Pursuits) for name in each._fields),
)


class WeightedMeasure(Struct):
    measure: str
    interest: str
    drawing: list[float]
    waiting: list[float]


def between(rounds: float) -> tuple[int, float]:
    """The last of `ROUNDS` that is not above so many, and the share of the way to the next."""
    index = min(bisect(ROUNDS, rounds), len(ROUNDS) - 1) - 1
    return index, min(1, (rounds - ROUNDS[index]) / (ROUNDS[index + 1] - ROUNDS[index]))


class Weights:
    def __init__(self, terms: list[WeightedMeasure]) -> None:
        self.terms = terms
        interests = Interest._fields
        self.places = [(MEASURES.index(t.measure), interests.index(t.interest)) for t in terms]
        self.of = lru_cache(maxsize=4096)(self._of)

    def _of(self, rounds: float, drawing: bool, interest: Interest) -> list[float]:
        """The weight of each of a side's `MEASURES`."""
        (index, share), weights = between(rounds), [0.0] * len(MEASURES)
        for term, (measure, which) in zip(self.terms, self.places, strict=True):
            if stake := interest[which]:
                low, high = (term.drawing if drawing else term.waiting)[index : index + 2]
                weights[measure] += stake * (low + share * (high - low))
        return weights


class Evaluation(NamedTuple):
    """The weights of a side's `lead`, and of the square of the `doubt` in it, both in spreads."""

    lead: Weights
    doubt: Weights


@cache
def fitted() -> Evaluation:
    parts = json.loads(FILE.read_bytes())
    return Evaluation(
        *(Weights([WeightedMeasure(**each) for each in parts[name]]) for name in Evaluation._fields)
    )
