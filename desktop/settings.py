"""The player's preferences, and the folders where the app keeps things."""

import json
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from operations.core.files import MEGABYTE, FileError, read_text, write

MAX_RECENT = 10

Theme = Literal["system", "light", "dark"]


def folder(name: str = "") -> Path:
    """One of the app's own folders. It is made if it can be; writing there reports if not."""
    home = os.environ.get("AETHERIUM_HOME")
    if not home:
        import platformdirs

        home = platformdirs.user_data_dir("Aetherium", appauthor=False)
    path = Path(home, name)
    with suppress(OSError):
        path.mkdir(parents=True, exist_ok=True)
    return path


class Settings(msgspec.Struct):
    theme: Theme = "system"
    animation: bool = True
    names: tuple[str, str] = ("", "")
    recent: list[str] = []
    arrangement: dict[str, bytes] = {}

    def remember(self, path: Path) -> None:
        name = str(path.absolute())
        self.recent = [name, *(other for other in self.recent if other != name)][:MAX_RECENT]
        self.store()

    def store(self) -> None:
        # Preferences are not worth interrupting a game for.
        with suppress(FileError):
            # Not msgspec's encoder, which refuses a file name that is not valid Unicode.
            write(folder() / "settings.json", json.dumps(msgspec.to_builtins(self), indent=2))


@cache
def settings() -> Settings:
    """Each setting that is damaged or missing has its default, and the others are kept."""
    found = Settings()
    with suppress(FileError, ValueError, RecursionError):
        stored = json.loads(read_text(folder() / "settings.json", MEGABYTE))
        for field in msgspec.structs.fields(Settings):
            with suppress(LookupError, TypeError, ValueError, msgspec.ValidationError):
                setattr(found, field.name, msgspec.convert(stored[field.name], field.type))
    found.recent = [name for name in found.recent if "\0" not in name][:MAX_RECENT]
    return found
