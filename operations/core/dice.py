"""Dice are an actor: a state asks for a `Roll`, and the faces arrive as a `Rolled` action."""

from enum import StrEnum
from hashlib import blake2b

from msgspec import Struct

from operations.core.rules import Action, refuse
from operations.core.text import counted


class Die(StrEnum):
    D4 = "d4"
    D6 = "d6"
    D8 = "d8"
    D10 = "d10"
    D00 = "d00"
    D00_FROM_ZERO = "d00-from-zero"
    D12 = "d12"
    D20 = "d20"

    @property
    def label(self) -> str:
        return self.partition("-")[0]

    @property
    def faces(self) -> range:
        if self is Die.D00:
            return range(10, 101, 10)
        if self is Die.D00_FROM_ZERO:
            return range(0, 91, 10)
        return range(1, int(self[1:]) + 1)


class Rolled(Action, frozen=True):
    faces: tuple[int, ...]
    typed: bool = False


class Roll(Struct, frozen=True):
    """`labels` say what each die decides and `rollers` who throws it; either may be empty."""

    purpose: str
    dice: tuple[Die, ...]
    labels: tuple[str, ...] = ()
    rollers: tuple[str, ...] = ()

    def check(self, faces: tuple[int, ...]) -> None:
        if len(faces) != len(self.dice):
            wanted = counted(len(self.dice), "number")
            raise refuse("dice", f"This roll needs {wanted}, not {len(faces)}.")
        for die, face in zip(self.dice, faces, strict=True):
            if face not in die.faces:
                steps = " in tens" if die.faces.step > 1 else ""
                reads = f"{die.faces[0]} to {die.faces[-1]}{steps}"
                raise refuse("dice", f"A {die.label} cannot show {face}: it reads {reads}.")

    def throw(self, seed: int, number: int) -> Rolled:
        """Roll `number` of a game. A hash, so it is the same after an undo and on any Python."""

        def face(index: int, die: Die) -> int:
            digest = blake2b(f"{seed}:{number}:{index}".encode(), digest_size=8).digest()
            return die.faces[int.from_bytes(digest) % len(die.faces)]

        return Rolled(tuple(face(index, die) for index, die in enumerate(self.dice)))
