"""The player's kept Collectives, a file each."""

from functools import lru_cache
from pathlib import Path

from desktop.settings import folder
from operations.aetherium.model.kept_list import KEPT_LIST, KeptList
from operations.core.text import searchable
from operations.storage.files import FileError, Stamp, free_path, stamps_in, write
from operations.storage.originals import keep_typed


@lru_cache(maxsize=1024)
def _read(path: Path, _stamp: Stamp) -> KeptList | str:
    try:
        return KEPT_LIST.read(path)
    except FileError as error:
        return error.cause


def kept_lists() -> dict[Path, KeptList | str]:
    """The kept Collectives by name. For one that cannot be read, the reason."""
    stamps = stamps_in(folder("collectives"))
    paths = sorted(stamps, key=lambda path: searchable(path.stem))
    return {path: _read(path, stamps[path]) for path in paths if path.suffix.lower() == ".json"}


def keep(kept: KeptList, path: Path | None = None) -> Path:
    """Save a Collective, in a new file unless a `path` is given. Raises FileError."""
    path = path or free_path(folder("collectives"), kept.name, ".json")
    keep_typed(path, KEPT_LIST)
    write(path, kept.text())
    _read.cache_clear()  # a file can be written twice within one tick of the clock
    return path
