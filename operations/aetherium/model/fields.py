"""How the fields of a pack state their limits and meanings, from which the forms are made."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from operations.core.text import Id

Title = Annotated[str, Meta(min_length=1, max_length=80, description="The name that players see")]

# An id that names an entry in one of the pack's lists.
SymbolId = Annotated[Id, Meta(extra={"refers": "symbols"})]
DieId = Annotated[Id, Meta(extra={"refers": "dice"})]
StatusId = Annotated[Id, Meta(extra={"refers": "statuses"})]


class Glyph(StrEnum):
    """The shapes for symbols and statuses. Packs hold these names, so none is ever removed."""

    CIRCLE = auto()
    TRIANGLE = auto()
    SQUARE = auto()
    DIAMOND = auto()
    STAR = auto()
    CROSS = auto()
    BOLT = auto()
    BURST = auto()
    SHIELD = auto()
    TARGET = auto()
    DROP = auto()
    WAVE = auto()


def number(least: int, most: int, description: str) -> Meta:
    return Meta(ge=least, le=most, description=description)


def entries(least: int, most: int, description: str) -> Meta:
    return Meta(min_length=least, max_length=most, description=description)


def about(description: str) -> Meta:
    return Meta(description=description)


def unique(noun: str, ids: Iterable[str]) -> None:
    for name, count in Counter(ids).items():
        if count > 1:
            raise ValueError(f'the id "{name}" is used by {count} {noun}; each needs its own')
