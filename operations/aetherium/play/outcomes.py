"""Every way that a roll can go. Whatever shows or weighs odds reads them here."""

from fractions import Fraction
from itertools import product
from math import prod
from typing import Generic, TypeVar, cast

from msgspec import Struct

from operations.aetherium.model.table import diagnosis
from operations.aetherium.play import game
from operations.aetherium.play.state import Play, Strike
from operations.aetherium.play.throws import Blow, Faces, odds
from operations.aetherium.setup.boot import Boot
from operations.core.dice import Rolled

P = TypeVar("P", bound=game.Position)


class RollOutcome(Struct, Generic[P], frozen=True):
    """One result of a roll, with `faces` that bring it about. Only an attack has a `blow`."""

    before: P
    faces: Faces
    chance: Fraction
    blow: Blow | None = None

    @property
    def hit(self) -> bool:
        return self.blow is not None and self.blow.hit

    def state(self) -> P:
        """The position after this result. It is worked out only when it is asked for."""
        return cast(P, game.apply(self.before, Rolled(self.faces))[0])


def strike_outcomes(state: Play, strike: Strike) -> list[RollOutcome[Play]]:
    """The results of any attack, made or only thought of. Misses come first."""
    return [
        RollOutcome(state, *way)
        for way in odds(strike.terms, state.models[strike.target].stability)
    ]


def _meaning(state: game.Position, faces: Faces) -> int | None:
    """What a roll that is no attack decides: a token, or who wins diagnostics."""
    pack = state.pack if isinstance(state, Boot) else state.table.pack
    return pack.token_rolled(faces[0]) if isinstance(state, Play) else diagnosis(pack, faces)[0]


def outcomes(state: P) -> list[RollOutcome[P]]:
    """The distinct outcomes of the roll that is due, if one is, from the lowest faces up."""
    if isinstance(state, Play) and state.activation and state.activation.strike:
        return cast(list[RollOutcome[P]], strike_outcomes(state, state.activation.strike))
    roll = state.roll
    if roll is None:
        return []
    dice = [die.faces for die in roll.dice]
    alike: dict[int | None, list[Faces]] = {}
    for faces in product(*dice):
        alike.setdefault(_meaning(state, faces), []).append(faces)
    ways = prod(map(len, dice))
    return [RollOutcome(state, each[0], Fraction(len(each), ways)) for each in alike.values()]


def hit_chance(state: Play) -> Fraction:
    """The chance that the attack which waits for its dice will hit."""
    return sum((each.chance for each in outcomes(state) if each.hit), Fraction())
