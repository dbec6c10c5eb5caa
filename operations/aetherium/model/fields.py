"""How the fields of a pack state their limits and meanings, from which the forms are made."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from typing import Annotated, Protocol, TypeVar

from msgspec import Meta

from operations.core.text import Id, suggestion
from operations.storage.files import FieldError

Title = Annotated[str, Meta(min_length=1, max_length=80, description="The name that players see")]

# An id that names an entry in one of the pack's lists.
SymbolId = Annotated[Id, Meta(extra={"refers": "symbols"})]
DieId = Annotated[Id, Meta(extra={"refers": "dice"})]
StatusId = Annotated[Id, Meta(extra={"refers": "statuses"})]
FactionId = Annotated[Id, Meta(extra={"refers": "factions"})]
ZoneId = Annotated[Id, Meta(extra={"refers": "zones"})]
OperationId = Annotated[Id, Meta(extra={"refers": "operations"})]
CardId = Annotated[Id, Meta(extra={"refers": "cards"})]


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


@contextmanager
def blaming(*route: str | int) -> Iterator[None]:
    """Report any error that is raised inside as a fault of the field at this route."""
    try:
        yield
    except FieldError as error:
        raise FieldError((*route, *error.path), error.cause) from error
    except (ValueError, LookupError) as error:
        raise FieldError(route, str(error)) from error


def unique(noun: str, ids: Iterable[str]) -> None:
    for name, count in Counter(ids).items():
        if count > 1:
            raise ValueError(f'the id "{name}" is used by {count} {noun}; each needs its own')


class _Listed(Protocol):
    @property
    def id(self) -> str: ...


_Entry = TypeVar("_Entry", bound=_Listed)


def find(listed: tuple[_Entry, ...], id: str, noun: str, where: str = "") -> _Entry:
    for entry in listed:
        if entry.id == id:
            return entry
    hint = suggestion(id, (entry.id for entry in listed))
    missing = f'there is no {noun} "{id}"{hint}'
    raise LookupError(f"{where}: {missing}" if where else missing)
