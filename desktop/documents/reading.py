"""Reading a file of any of our kinds, recognised by what it says and not by its extension."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import read_layout
from operations.aetherium.model.pack import Pack, built_in
from operations.storage import formats, saves
from operations.storage.files import FileError
from operations.storage.reader import format_of


def read_any(
    path: Path,
    pack: Pack | Callable[[Layout], Pack] | None = None,
    warnings: list[str] | None = None,
) -> Layout | saves.Opened[Any]:
    """Raises FileError. `pack` names a layout's Operations; a save carries its own."""
    found = format_of(path)
    opened: saves.Opened[Any]
    if found == formats.GAME:
        from operations.aetherium.play.game import AETHERIUM

        opened = saves.load(path, AETHERIUM)
    elif found == formats.VOYAGE:
        from operations.coiled.game import VOYAGE

        opened = saves.load(path, VOYAGE)
    elif found in formats.PACKS:
        raise FileError(path, "this is a content pack, not a layout, game or voyage")
    else:
        return read_layout(path, pack or built_in(), warnings)
    if warnings is not None:
        warnings += opened.warnings
    return opened
