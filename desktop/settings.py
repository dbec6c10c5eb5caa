"""The player's preferences, and the folders where the app keeps things."""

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
        with suppress(FileError, UnicodeError):
            write(folder() / "settings.json", msgspec.json.encode(self))


@cache
def settings() -> Settings:
    try:
        return msgspec.json.decode(read_text(folder() / "settings.json", MEGABYTE), type=Settings)
    except (FileError, msgspec.DecodeError, RecursionError):
        return Settings()
