"""Dice that neither side chooses: a roll mixes a committed share from each.

The waiting side lends its share first, and the roller then throws with its own. So the roller
learns a roll first, but only once the other has lent, and by then cannot change it.
"""

from collections import Counter
from typing import Literal, NamedTuple

from operations.aetherium.model.layout import Player, opponent
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.hashing import commitment, keyed
from operations.aetherium.remote.messages import Lend, Pledges, Share

Use = Literal["throw", "lend"]


class RollId(NamedTuple):
    """Which roll this is: the `roller` has made `number` before it, in the whole game."""

    roller: Player
    number: int
    activation: int


def pledge(secret: bytes, player: Player, use: Use, number: int) -> bytes:
    return commitment(keyed(secret, use, number), use, player)


class Dice:
    """The pledges, loans and seeds of one game, as both sides know them."""

    def __init__(self) -> None:
        self._turn = 0
        self._pledged: dict[tuple[Player, Use], bytes] = {}
        self._shown: Counter[tuple[Player, Use]] = Counter()
        self._loans: dict[Player, Lend] = {}  # by roller
        self._for_turn: int | None = None  # the seed, once a share lent ahead has been thrown with
        self._seeds: dict[RollId, int] = {}

    def start(self, player: Player, pledges: Pledges) -> None:
        self._pledged |= {(player, "throw"): pledges.throw, (player, "lend"): pledges.lend}

    def next_turn(self) -> None:
        """What was lent for the last turn is void, so that no roll is known before its own."""
        self._turn, self._for_turn = self._turn + 1, None

    def go_back_to(self, activation: int) -> None:
        """Rewind for a take-back. That activation's dice fall alike, and later ones afresh."""
        kept = {each: seed for each, seed in self._seeds.items() if each.activation <= activation}
        if len(kept) < len(self._seeds):
            self._seeds, self._for_turn = kept, None

    def share(self, secret: bytes, player: Player, use: Use) -> Share:
        number = self._shown[player, use]
        return Share(keyed(secret, use, number), pledge(secret, player, use, number + 1))

    def _show(self, player: Player, use: Use, share: Share) -> None:
        if commitment(share.value, use, player) != self._pledged[player, use]:
            raise Rejected(Rejection.CHOSEN_DICE)
        self._pledged[player, use] = share.next
        self._shown[player, use] += 1

    def _occasion(self, roller: Player) -> tuple[int, int]:
        """What a loan is good for: one turn, and the share that the roller had committed to."""
        return self._turn, self._shown[roller, "throw"]

    def loan(self, roller: Player) -> Lend | None:
        loan = self._loans.get(roller)
        return loan if loan and (loan.turn, loan.throw) == self._occasion(roller) else None

    def offer(self, secret: bytes, lender: Player, ahead: bool) -> Lend:
        return Lend(self.share(secret, lender, "lend"), *self._occasion(opponent(lender)), ahead)

    def lend(self, lender: Player, loan: Lend) -> None:
        self._show(lender, "lend", loan.share)
        if not self.loan(opponent(lender)):
            self._loans[opponent(lender)] = loan

    @property
    def settled_for_turn(self) -> bool:
        return self._for_turn is not None

    def settled(self, throw: RollId) -> int | None:
        """A roll's seed, if it needs no further shares."""
        return self._seeds.get(throw, self._for_turn)

    def mixed(self, roller: Player, share: Share) -> int:
        if (loan := self.loan(roller)) is None:
            raise Rejected(Rejection.CHOSEN_DICE)
        return int.from_bytes(keyed(share.value + loan.share.value, "dice"))

    def throw(self, throw: RollId, share: Share | None) -> int:
        """Check the roller's share, and give the roll's seed."""
        seed, roller = self.settled(throw), throw.roller
        if seed is None:
            if share is None:
                raise Rejected(Rejection.WITHHELD, "A roll came without its share of the dice.")
            seed, loan = self.mixed(roller, share), self.loan(roller)
            self._for_turn = seed if loan and loan.ahead else None
            self._show(roller, "throw", share)
        elif share:
            raise Rejected(Rejection.CHOSEN_DICE)
        self._seeds[throw] = seed
        return seed
