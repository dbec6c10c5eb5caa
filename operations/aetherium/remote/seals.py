"""Salted commitments to a side's secrets, and what has been opened of them."""

from collections.abc import Sequence

from msgspec import Struct, field

from operations.aetherium.model.layout import Player
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.hashing import commitment, keyed
from operations.aetherium.remote.messages import Opening, Secret


class Seals(Struct):
    """The seals of one entry. `choices` holds all that each secret could be."""

    player: Player
    entry: int
    choices: Sequence[Sequence[Secret]] = ()
    commitments: Sequence[bytes] = ()
    opened: dict[int, Secret] = field(default_factory=dict)  # by place

    def _commitment(self, place: int, opening: Opening) -> bytes:
        return commitment(opening.salt, "seal", self.player, self.entry, place, opening.value)

    def _opening(self, key: bytes, place: int, value: Secret) -> Opening:
        return Opening(value, keyed(key, "salt", self.entry, place))

    def made(self, key: bytes, secrets: Sequence[Secret]) -> tuple[bytes, ...]:
        places = enumerate(secrets)
        return tuple(self._commitment(at, self._opening(key, at, value)) for at, value in places)

    def open(self, place: int, opening: Opening) -> None:
        fits = self._commitment(place, opening) == self.commitments[place]
        if not fits or opening.value not in self.choices[place]:
            raise Rejected(Rejection.CHANGED_SECRET)
        self.opened[place] = opening.value

    def opening(self, key: bytes, place: int) -> Opening:
        """Open a seal from the key to the salts, by trying each of its few choices."""
        for value in self.choices[place]:
            opening = self._opening(key, place, value)
            if self._commitment(place, opening) == self.commitments[place]:
                return opening
        raise Rejected(Rejection.CHANGED_SECRET)

    def secrets(self, key: bytes) -> list[Secret]:
        return [self.opening(key, place).value for place in range(len(self.choices))]
