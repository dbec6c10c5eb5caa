"""Dice are an actor: a state asks for a `Roll`, and the faces arrive as a `Rolled` action."""

from enum import StrEnum
from hashlib import blake2b

from msgspec import Struct

from operations.core.rules import Action, refuse
from operations.core.text import counted, searchable, slug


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


class PrintedFace(Struct, frozen=True):
    """The name and the shape of each symbol on it. A `number` of 0 is none."""

    names: tuple[str, ...] = ()
    glyphs: tuple[str, ...] = ()
    number: int = 0

    @property
    def text(self) -> str:
        parts = (str(self.number), *self.names) if self.number else self.names
        return "+".join(parts) or "blank"


class Printed(Struct, frozen=True):
    """A die with faces of its own. A roll gives each by its place, counted from 1."""

    title: str
    faces: tuple[PrintedFace, ...]

    def read(self, word: str) -> int | None:
        """The face that a player means: by what is on it, or enough of that to tell."""

        def parts(text: str) -> list[str]:
            return sorted(slug(searchable(part)) for part in text.split("+"))

        typed, texts = parts(word), [parts(face.text) for face in self.faces]
        if typed in texts:
            return texts.index(typed) + 1
        if word.isdecimal():
            numbers = [face.number for face in self.faces]
            if not any(numbers):
                return int(word) if len(word) < 3 and 0 < int(word) <= len(texts) else None
            texts = [parts(face.text) if str(face.number) == word else [] for face in self.faces]
            found = [text for text in texts if text]
            return (
                texts.index(found[0]) + 1 if found and found.count(found[0]) == len(found) else None
            )
        begun = [t for t in texts if len(t) == len(typed) and all(map(str.startswith, t, typed))]
        return texts.index(begun[0]) + 1 if begun and begun.count(begun[0]) == len(begun) else None


class Rolled(Action, frozen=True):
    faces: tuple[int, ...]
    typed: bool = False


class Roll(Struct, frozen=True):
    """Dice that are due. Any `labels` say what each decides, and `rollers` who throws it."""

    purpose: str
    dice: tuple[Die, ...]
    labels: tuple[str, ...] = ()
    rollers: tuple[str, ...] = ()
    printed: tuple[Printed | None, ...] = ()  # for each die, or empty; None is a plain one
    minor: bool = False  # once it is made, the roll before it is still the one to look at
    wanted: tuple[str, ...] = ()  # the names of the symbols that count for something
    needs: int = 0  # of the first of those, if it decides the roll

    def look(self, index: int) -> Printed | None:
        return self.printed[index] if self.printed else None

    def check(self, faces: tuple[int, ...]) -> None:
        if len(faces) != len(self.dice):
            wanted = counted(len(self.dice), "face" if any(self.printed) else "number")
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
