"""What a throw of attack dice scores, and in how many ways each can come up."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from operations.aetherium.model.abilities import Result
from operations.aetherium.model.dice import Face, NamedDie
from operations.aetherium.model.pack import Weapon

Faces = tuple[int, ...]


class Throw(NamedTuple):
    """One of the `ways` throws that an attack cannot tell apart."""

    faces: Faces
    ways: int


def _worth(face: Face, symbol: str | None) -> int:
    return face.symbols.count(symbol) if symbol else face.number


def score(dice: Iterable[NamedDie], faces: Faces, symbol: str | None) -> int:
    """How many times a symbol shows or, with none, the sum of the numbers."""
    return sum([_worth(die.face(face), symbol) for die, face in zip(dice, faces, strict=True)])


def bounds(dice: Iterable[NamedDie], symbol: str | None) -> tuple[int, int]:
    """The worst score and the best."""
    worst = best = 0
    for die in dice:
        low, high = _bounds(die, symbol)
        worst, best = worst + low, best + high
    return worst, best


@lru_cache(maxsize=256)
def _bounds(die: NamedDie, symbol: str | None) -> tuple[int, int]:
    worths = [_worth(face, symbol) for face in die.faces]
    return min(worths), max(worths)


def least_to_hit(dice: Iterable[NamedDie], symbol: str | None, margin: int) -> int:
    """`margin` is firewall less accuracy. The worst throw always misses; the best always hits."""
    worst, best = bounds(dice, symbol)
    return min(max(margin, worst + 1), best)


def reached(weapon: Weapon, dice: tuple[NamedDie, ...], faces: Faces, hit: bool) -> list[Result]:
    """The results that a throw brings about."""
    return [
        result
        for result in weapon.results
        if result.miss != hit
        and score(dice, faces, result.symbol or weapon.symbol)
        >= max(result.least, bool(result.symbol))
    ]


@lru_cache(maxsize=512)
def distinct(weapon: Weapon, dice: tuple[NamedDie, ...]) -> tuple[Throw, ...]:
    """By rising score. They are counted a die at a time, since eight dice fall in too many ways."""
    caps: dict[str, int] = {}  # no result asks for more of a symbol than this
    for result in weapon.results:
        if result.symbol:
            caps[result.symbol] = max(caps.get(result.symbol, 1), result.least)
    caps.pop(weapon.symbol or "", None)
    found = {(0,) * (1 + len(caps)): Throw((), 1)}
    for die in dice:
        before, found = found, {}
        for (points, *counts), (faces, ways) in before.items():
            for number, face in enumerate(die.faces, 1):
                shown = zip(counts, caps.items(), strict=True)
                tally = (
                    points + _worth(face, weapon.symbol),
                    *(min(count + _worth(face, symbol), cap) for count, (symbol, cap) in shown),
                )
                known = found.get(tally, Throw((*faces, number), 0))
                found[tally] = Throw(known.faces, known.ways + ways)
    return tuple(found[tally] for tally in sorted(found))
