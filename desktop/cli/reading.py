"""Reading a file of any of our kinds, recognised by what it says and not by its extension."""

from pathlib import Path
from typing import Any

from desktop.cli.common import warn
from desktop.documents.packs import Fit, fit
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.model.pack import Pack, built_in
from operations.aetherium.play.game import AETHERIUM
from operations.coiled.game import VOYAGE
from operations.core.tree import Game
from operations.storage import formats, saves
from operations.storage.files import FileError
from operations.storage.formats import format_of

_GAMES: dict[str, Game[Any]] = {formats.GAME: AETHERIUM, formats.VOYAGE: VOYAGE}


def read_any(path: Path, warnings: list[str], pack: Pack | None = None) -> Fit | saves.Opened[Any]:
    """Read a save, or a layout (for `pack`, if one is given). Raises FileError."""
    found = format_of(path)
    if found in formats.PACKS:
        raise FileError(path, "this is a content pack, not a layout, game or voyage")
    if found in _GAMES:
        opened = saves.load(path, _GAMES[found])
        warnings += opened.warnings
        return opened
    layout = LAYOUT.read(path, warnings)
    if pack is None and layout.pack:
        return fit(layout)
    pack = pack or built_in()
    return fit(pack.claimed(layout), [pack])


def read_save(path: Path, wanted: str = "game or voyage") -> saves.Opened[Any]:
    """Read a saved game or voyage. Raises FileError, for a damaged one too."""
    opened = read_any(path, [])
    if isinstance(opened, Fit):
        raise FileError(path, f"this is a layout, not a {wanted}; `check` judges layouts")
    warn(path, opened.warnings)
    if opened.damage:
        rest = f"The window can open the {len(opened.record.steps)} actions before it"
        raise FileError(path, f"{opened.damage.rstrip('.')}. {rest}")
    return opened
