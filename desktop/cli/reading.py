"""Reading a file of any of our kinds, recognised by what it says and not by its extension."""

from pathlib import Path
from typing import Any

from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import read_layout
from operations.aetherium.model.pack import Pack, built_in
from operations.aetherium.play.game import AETHERIUM
from operations.coiled.game import VOYAGE
from operations.core.record import Game
from operations.storage import formats, saves
from operations.storage.files import FileError
from operations.storage.reader import format_of

_GAMES: dict[str, Game[Any]] = {formats.GAME: AETHERIUM, formats.VOYAGE: VOYAGE}


def read_any(
    path: Path, pack: Pack | None = None, warnings: list[str] | None = None
) -> Layout | saves.Opened[Any]:
    """Raises FileError. `pack` names a layout's Operations; a save carries its own."""
    found = format_of(path)
    if found in formats.PACKS:
        raise FileError(path, "this is a content pack, not a layout, game or voyage")
    if found not in _GAMES:
        return read_layout(path, pack or built_in(), warnings)
    opened = saves.load(path, _GAMES[found])
    if warnings is not None:
        warnings += opened.warnings
    return opened
