"""The player's own content packs, and which pack a layout belongs to."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from desktop.settings import folder
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import PACK, Pack, built_in
from operations.aetherium.model.placement import outside_pool
from operations.core.limits import MAX_DOCUMENT
from operations.core.text import slug, suggestion
from operations.storage import originals
from operations.storage.files import FileError, Stamp, read_text, stamp_of, stamps_in
from operations.storage.formats import format_of
from operations.storage.reader import Format

P = TypeVar("P")


def own_packs(kind: Format[P]) -> list[Path]:
    """The files of the player's packs. A damaged one is listed, so that choosing it says why."""

    def fits(path: Path) -> bool:
        try:
            return format_of(path) == kind.name
        except FileError:
            return False

    files = sorted(folder("packs").glob("[!.]*"))
    return [path for path in files if path.suffix != originals.SUFFIX and fits(path)]


@lru_cache(maxsize=8)
def _parsed(kind: Format[Any], path: Path, text: str) -> tuple[Any, list[str]]:
    unknown: list[str] = []
    return kind.loads(text, path, unknown), unknown


def read_pack(kind: Format[P], path: Path) -> tuple[P, list[str]]:
    """A pack and its warnings, cached because checking one is slow. Raises FileError."""
    return _parsed(kind, path, read_text(path, MAX_DOCUMENT))


@lru_cache(maxsize=256)
def _name(kind: Format[Any], path: Path, _stamp: Stamp | None) -> str:
    try:
        return " ".join(read_pack(kind, path)[0].name.split())
    except FileError:
        return path.stem


def pack_titles(kind: Format[P], paths: Iterable[Path]) -> dict[Path, str]:
    """The packs' names. Where two share one, each has its file's name too."""
    names = {path: _name(kind, path, stamp_of(path)) for path in paths}
    shared = Counter(names.values())
    return {
        path: f"{name} ({path.name})" if shared[name] > 1 else name for path, name in names.items()
    }


def packs_stamp() -> int:
    return hash(frozenset(stamps_in(folder("packs")).items()))


@lru_cache(maxsize=1)
def _readable(_stamp: int) -> dict[Path | None, Pack]:
    packs: dict[Path | None, Pack] = {None: built_in()}
    for path in own_packs(PACK):
        with suppress(FileError):
            packs[path], _ = read_pack(PACK, path)
    return packs


def installed() -> dict[Path | None, Pack]:
    """The built-in pack, which has no path, and then the player's own."""
    return _readable(packs_stamp())


def every_operation() -> list[Operation]:
    found: dict[str, Operation] = {}
    for pack in installed().values():
        for operation in pack.operations:
            found.setdefault(operation.id, operation)
    return list(found.values())


class Fit(NamedTuple):
    """A layout with the pack that judges it. `warning` says what it was made for that has gone."""

    layout: Layout
    pack: Pack
    warning: str = ""


def _misfit(layout: Layout, pack: Pack) -> tuple[bool, bool]:
    operation = pack.operation_of(layout)
    if operation is None:
        return layout.operation is not None, False
    return False, bool(layout.pack) and any(outside_pool(layout, operation.pool.sizes, ""))


def fit(layout: Layout, packs: Iterable[Pack] = ()) -> Fit:
    """Find a layout's pack: the one that it names or, failing that, the first with its Operation.

    Of packs that share a name, it is the one that the layout suits.
    """
    packs = list(packs or installed().values())
    named = [pack for pack in packs if slug(pack.name) == slug(layout.pack)]
    pack = min(named or packs, key=partial(_misfit, layout))
    gone = []
    if layout.pack and not named:
        gone.append(f"Its pack, “{layout.pack}”, is not among yours, so {pack.name} judges it.")
    if operation := pack.operation_of(layout):
        layout = replace(layout, operation=operation.id)
    elif layout.operation:
        hint = suggestion(layout.operation, (each.id for each in pack.operations)) or "."
        gone.append(f"{pack.name} has no Operation “{layout.operation}”{hint}")
    return Fit(layout, pack, " ".join(gone))
