"""A pack's dice, and the symbols on their faces."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from msgspec import Struct

from operations.aetherium.model.fields import Glyph, SymbolId, Title, about, entries, number
from operations.core.dice import Die, Printed, PrintedFace
from operations.core.rules import Mark
from operations.core.text import Id

MAX_DICE = 8  # in one throw
SIDES = (4, 6, 8, 10, 12, 20)


class Symbol(Struct, frozen=True, kw_only=True, cache_hash=True):
    id: Id
    title: Title
    glyph: Annotated[Glyph, about("How it is drawn on dice and cards")] = Glyph.CIRCLE
    mark: Annotated[Mark, about("Book, if its name is the rulebook's")] = Mark.HOUSE


_Number = Annotated[int, number(0, 30, "The number on it; 0 is none")]


class Face(Struct, frozen=True, omit_defaults=True):
    symbols: Annotated[
        tuple[SymbolId, ...], entries(0, 3, "One that is there twice counts twice")
    ] = ()
    number: _Number = 0


class NamedDie(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A pack's die. A roll gives a face by its place in the list, counted from 1."""

    id: Id
    title: Title
    mark: Annotated[Mark, about("Book, if its faces are the rulebook's")] = Mark.HOUSE
    faces: Annotated[tuple[Face, ...], entries(0, SIDES[-1], "4, 6, 8, 10, 12 or 20 of them")]

    def __post_init__(self) -> None:
        if len(self.faces) not in SIDES:
            has = f"{self.title} has {len(self.faces)}"
            raise ValueError(f"a die has 4, 6, 8, 10, 12 or 20 faces, and {has}")

    @property
    def shape(self) -> Die:
        return Die(f"d{len(self.faces)}")

    def face(self, rolled: int) -> Face:
        return self.faces[rolled - 1]


# Every pack has these without listing them.
PLAIN_DICE = {
    f"d{n}": NamedDie(id=f"d{n}", title=f"d{n}", faces=tuple(Face((), i + 1) for i in range(n)))
    for n in SIDES
}
# What the faces of a plain d4 are called when it picks a deployment token.
PLAIN_TOKENS = tuple(
    Symbol(id=glyph.value, title=glyph.value, glyph=glyph)
    for glyph in (Glyph.CIRCLE, Glyph.TRIANGLE, Glyph.SQUARE, Glyph.DIAMOND)
)


def shown(dice: Iterable[NamedDie]) -> set[str]:
    """The ids of the symbols on some dice."""
    return {symbol for die in dice for face in die.faces for symbol in face.symbols}


@lru_cache(maxsize=64)
def printed(die: NamedDie, symbols: tuple[Symbol, ...]) -> Printed | None:
    """How a die looks. None is a plain one."""
    if die.id in PLAIN_DICE:
        return None
    known = {symbol.id: symbol for symbol in symbols}
    faces = (
        PrintedFace(
            tuple(known[id].title for id in face.symbols),
            tuple(known[id].glyph for id in face.symbols),
            face.number,
        )
        for face in die.faces
    )
    return Printed(die.title, tuple(faces))
