"""Every way that a roll can go. Whatever shows or weighs odds reads them here."""

from collections.abc import Hashable
from fractions import Fraction
from itertools import product
from math import prod
from typing import Generic, TypeVar, cast

from msgspec import Struct

from operations.aetherium.model.table import diagnostics_winner
from operations.aetherium.play import combat, game
from operations.aetherium.play.state import Play
from operations.core.dice import Rolled

P = TypeVar("P", bound=game.Position)
Faces = tuple[int, ...]


class RollOutcome(Struct, Generic[P], frozen=True):
    """Any of `throws` brings it about. Only an attack can `hit`."""

    before: P
    throws: list[Faces]
    chance: Fraction
    hit: bool

    def state(self) -> P:
        """What the referee makes of it, worked out only for those who ask."""
        return cast(P, game.apply(self.before, Rolled(self.throws[0]))[0])


def _effect(state: game.Position, faces: Faces) -> tuple[bool, Hashable]:
    """Whether a throw hits, and all else about it that the next state depends on."""
    if not isinstance(state, Play):
        return False, diagnostics_winner(faces)
    if strike := state.active.strike:
        hit, damage = combat.blow(state, strike, faces[0])
        return hit, min(damage, state.models[strike.target].stability)
    return False, faces


def outcomes(state: P) -> list[RollOutcome[P]]:
    """The distinct outcomes of the roll that is due, if one is, from the lowest faces up."""
    roll = state.roll
    if roll is None:
        return []
    dice = [die.faces for die in roll.dice]
    alike: dict[tuple[bool, Hashable], list[Faces]] = {}
    for faces in product(*dice):
        alike.setdefault(_effect(state, faces), []).append(faces)
    ways = prod(map(len, dice))
    return [
        RollOutcome(state, throws, Fraction(len(throws), ways), hit)
        for (hit, _), throws in alike.items()
    ]


def hit_chance(state: Play) -> Fraction:
    """Of the attack that waits for its die."""
    return sum((each.chance for each in outcomes(state) if each.hit), Fraction())
