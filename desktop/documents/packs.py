"""The player's own content packs, and which pack a layout belongs to."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from desktop.documents.save_target import stamps_in
from desktop.settings import folder
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.pack import PACK, Operation, Pack, built_in
from operations.core.text import suggestion
from operations.storage.files import FileError
from operations.storage.reader import Format, format_of

P = TypeVar("P")


def own_packs(kind: Format[P]) -> list[Path]:
    """A damaged pack is listed too, so that choosing it says what is wrong."""

    def fits(path: Path) -> bool:
        try:
            return format_of(path) == kind.name
        except FileError:
            return False

    files = sorted(folder("packs").glob("[!.]*"))
    return [path for path in files if fits(path)]


def packs_stamp() -> int:
    return hash(frozenset(stamps_in(folder("packs")).items()))


@lru_cache(maxsize=1)
def _readable(_stamp: int) -> list[Pack]:
    packs = []
    for path in own_packs(PACK):
        with suppress(FileError):
            packs.append(PACK.read(path))
    return packs


def every_pack(first: Pack) -> Iterator[Pack]:
    yield first
    yield built_in()
    yield from _readable(packs_stamp())


def every_operation(first: Pack) -> list[tuple[Operation, Pack]]:
    """Those of one pack, then any that only the built-in or the player's own packs have."""
    found: dict[str, tuple[Operation, Pack]] = {}
    for pack in every_pack(first):
        for operation in pack.operations:
            found.setdefault(operation.id, (operation, pack))
    return list(found.values())


def pack_for(layout: Layout, first: Pack | None = None) -> Pack:
    """The first pack that has a layout's Operation. Raises LookupError."""
    first = first or built_in()
    for pack in every_pack(first):
        with suppress(LookupError):
            pack.operation_of(layout)
            return pack
    hint = suggestion(layout.operation or "", (each.id for each, _ in every_operation(first)))
    raise LookupError(f'no content pack has the Operation "{layout.operation}"{hint}')
