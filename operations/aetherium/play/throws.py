"""What a throw of attack dice scores, and in how many ways each can come up."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from operations.aetherium.model.abilities import AttackEffect, Verb
from operations.aetherium.model.cards import Weapon
from operations.aetherium.model.dice import Face, NamedDie

Faces = tuple[int, ...]


class Throw(NamedTuple):
    """One of the `ways` throws that an attack cannot tell apart."""

    faces: Faces
    ways: int


class AttackTerms(NamedTuple):
    """All that decides what an attack's throw does."""

    weapon: Weapon
    dice: tuple[NamedDie, ...]
    needs: int  # the least score that hits
    critical: int  # the score that is critical
    damage: int
    critical_damage: int
    armour: int


class Blow(NamedTuple):
    """The result of a throw. `damage` includes the effects that add to a hit."""

    score: int
    hit: bool
    critical: bool
    damage: int
    results: tuple[AttackEffect, ...]


def softened(damage: int, armour: int) -> int:
    return max(1, damage - armour) if damage > 0 else 0


def _worth(face: Face, symbol: str | None) -> int:
    return face.symbols.count(symbol) if symbol else face.number


def score(dice: Iterable[NamedDie], faces: Faces, symbol: str | None) -> int:
    """How many times a symbol shows or, with none, the sum of the numbers."""
    return sum([_worth(die.face(face), symbol) for die, face in zip(dice, faces, strict=True)])


@lru_cache(maxsize=512)
def bounds(dice: tuple[NamedDie, ...], symbol: str | None) -> tuple[int, int]:
    """The worst score and the best."""
    worths = [[_worth(face, symbol) for face in die.faces] for die in dice]
    return sum(map(min, worths)), sum(map(max, worths))


def least_to_hit(dice: tuple[NamedDie, ...], symbol: str | None, margin: int) -> int:
    """The score needed for firewall less accuracy: above the worst throw, at most the best."""
    worst, best = bounds(dice, symbol)
    return min(max(margin, worst + 1), best)


def _reached(
    weapon: Weapon, dice: tuple[NamedDie, ...], faces: Faces, hit: bool
) -> list[AttackEffect]:
    """The results that a throw brings about."""
    return [
        result
        for result in weapon.results
        if result.miss != hit
        and score(dice, faces, result.symbol or weapon.symbol)
        >= max(result.least, bool(result.symbol))
    ]


@lru_cache(maxsize=4096)
def blow(terms: AttackTerms, faces: Faces) -> Blow:
    weapon, dice = terms.weapon, terms.dice
    points = score(dice, faces, weapon.symbol)
    results = _reached(weapon, dice, faces, points >= terms.needs)
    if points < terms.needs:
        return Blow(points, False, False, 0, tuple(results))
    critical = points == terms.critical
    spikes = [each for each in results if each.do is Verb.DAMAGE and each.direct]
    damage = terms.damage + critical * terms.critical_damage + sum(each.amount for each in spikes)
    others = tuple(each for each in results if each not in spikes)
    return Blow(points, True, critical, softened(damage, terms.armour), others)


@lru_cache(maxsize=4096)
def odds(terms: AttackTerms, stability: int) -> tuple[tuple[Faces, Fraction, Blow], ...]:
    """A throw for each blow that differs to a target with this stability, and its chance."""
    alike: dict[object, list[Throw]] = {}
    for throw in distinct(terms.weapon, terms.dice):
        _, hit, _, damage, results = blow(terms, throw.faces)
        alike.setdefault((hit, min(damage, stability), results), []).append(throw)
    every = prod(len(die.faces) for die in terms.dice)
    return tuple(
        (
            first.faces,
            Fraction(first.ways + sum(t.ways for t in rest), every),
            blow(terms, first.faces),
        )
        for first, *rest in alike.values()
    )


@lru_cache(maxsize=512)
def distinct(weapon: Weapon, dice: tuple[NamedDie, ...]) -> tuple[Throw, ...]:
    """The throws that differ, by rising score. Counted a die at a time, as eight are too many."""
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
