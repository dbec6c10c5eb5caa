"""What a position is worth: a chance to win, a final margin, and the blend of the two."""

from math import tanh

from msgspec import Struct

from operations.aetherium.model.layout import Player
from operations.aetherium.play.state import OUT_OF_ROUNDS, Outcome

_FOR_MARGIN = 0.12  # the margin's share of the utility
_SURE = 0.998  # how sure a game can be until it is over


class Estimate(Struct, frozen=True, gc=False):
    """One player's prospects. They can be added and scaled, to take means.

    `margin` is the points by which the game may be expected to be won. A `chance` is flat in a game
    that is decided, so the computer plays for `utility`, which blends the two and runs from 0 to 1.
    """

    chance: float = 0
    margin: float = 0
    utility: float = 0

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(
            self.chance + other.chance, self.margin + other.margin, self.utility + other.utility
        )

    def __mul__(self, factor: float) -> "Estimate":
        return Estimate(self.chance * factor, self.margin * factor, self.utility * factor)

    def __sub__(self, other: "Estimate") -> "Estimate":
        return self + other * -1

    @property
    def opposite(self) -> "Estimate":
        """The other player's."""
        return Estimate(1 - self.chance, -self.margin, 1 - self.utility)

    @property
    def bounded(self) -> "Estimate":
        """The same, within its limits. Taking the luck out of a mean can leave it just beyond."""
        return Estimate(min(max(self.chance, 0), 1), self.margin, min(max(self.utility, 0), 1))

    def of(self, player: Player) -> "Estimate":
        """A player's, given that this is player 1's."""
        return self if player == 1 else self.opposite


def _blended(chance: float, lead: float, spread: float) -> Estimate:
    for_margin = 0.5 + 0.5 * lead / (1.5 + abs(lead))
    return Estimate(chance, lead * spread, chance + _FOR_MARGIN * (for_margin - chance))


def expected(lead: float, doubt: float, spread: float) -> Estimate:
    """The prospects of a `lead` that could still swing by about `doubt`, both in spreads.

    So a player who is behind gains by whatever raises the doubt, and one who is ahead by calm.
    """
    return _blended(0.5 + (_SURE - 0.5) * tanh(lead / doubt / 2), lead, spread)


def final(outcome: Outcome, spread: float) -> Estimate:
    """Player 1's result. An outright win counts as one spread more than any lead in points."""
    result = 0.5 if outcome.winner is None else float(outcome.winner == 1)
    sign, lead = 2 * result - 1, (outcome.score[0] - outcome.score[1]) / spread
    if outcome.outright:
        lead = sign * (1 + max(sign * lead, 0))
    if outcome.outright or outcome.reason != OUT_OF_ROUNDS:
        return Estimate(result, lead * spread, result)  # no margin is worth putting off a win for
    return _blended(result, lead, spread)
