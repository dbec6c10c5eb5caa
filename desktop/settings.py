"""The player's preferences, and the folders where the app keeps things."""

import json
import os
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

from operations.core.limits import MEGABYTE
from operations.storage.files import FileError, read_text, write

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


class Settings:
    """Plain, and checked by hand: msgspec or dataclasses would delay the first window."""

    def __init__(self) -> None:
        self.theme: Theme = "system"
        self.animation = True
        self.names = "", ""
        self.recent: list[str] = []
        self.arrangement: dict[str, bytes] = {}

    def remember(self, path: Path) -> None:
        name = str(path.absolute())
        self.recent = [name, *(other for other in self.recent if other != name)][:MAX_RECENT]
        self.store()

    def store(self) -> None:
        # Preferences are not worth interrupting a game for.
        with suppress(FileError):
            text = json.dumps(vars(self), indent=2, default=lambda data: b64encode(data).decode())
            write(folder() / "settings.json", text)

    def _take(self, name: str, value: object) -> None:
        match name, value:
            case ("theme", "system" | "light" | "dark") | ("animation", bool()):
                setattr(self, name, value)
            case "names", [str(first), str(second)]:
                self.names = first, second
            case "recent", list(paths):
                self.recent = [p for p in paths if isinstance(p, str) and "\0" not in p][
                    :MAX_RECENT
                ]
            case "arrangement", dict(parts):
                with suppress(TypeError, ValueError):
                    self.arrangement = {k: b64decode(v, validate=True) for k, v in parts.items()}


@cache
def settings() -> Settings:
    """Each setting that is damaged or missing has its default, and the others are kept."""
    found = Settings()
    with suppress(FileError, ValueError, RecursionError):
        stored = json.loads(read_text(folder() / "settings.json", MEGABYTE))
        for name, value in stored.items() if isinstance(stored, dict) else ():
            found._take(name, value)
    return found
