"""The player's preferences, and the folders where the app keeps things."""

import json
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import platformdirs
from msgspec import Meta, Struct

from operations.core.limits import MEGABYTE
from operations.storage.files import FileError, decode, read_bytes, write

MAX_RECENT = 10
NO_RELAY = "none"

Theme = Literal["system", "light", "dark"]
Scrolling = Literal["auto", "zoom", "pan"]
Speed = Literal[1, 2, 4]


def folder(name: str = "") -> Path:
    """One of the app's own folders. It is made if it can be; writing there reports if not."""
    home = os.environ.get("AETHERIUM_HOME")
    path = Path(home or platformdirs.user_data_dir("Aetherium", appauthor=False), name)
    with suppress(OSError):
        path.mkdir(parents=True, exist_ok=True)
    return path


class Settings(Struct):
    theme: Theme = "dark"
    animation: bool = True
    speed: Speed = 1  # of what moves, while `animation` is on
    volume: Annotated[int, Meta(ge=0, le=100)] = 70
    muted: bool = False
    scrolling: Scrolling = "auto"  # what a wheel or two fingers do to a board
    spelling: bool = True  # whether the log book marks misspelt words
    text_scale: float = 1.0  # of the log book's text
    names: tuple[str, str] = ("", "")
    collectives: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # each a faction, and programs
    learnt: tuple[str, ...] = ()  # the ids of the lessons that are done
    # For Home, which must not load the game to work them out.
    up_next: str = ""  # the lesson, mission or puzzle to play next
    standing: str = ""  # how far the player has come in those
    daily_solved: str = ""  # the last date on which the day's puzzle was
    relay: str = ""  # for live play: iroh's public ones, NO_RELAY, or the address of another
    live_games: tuple[str, ...] = ()  # the seats for which the player has agreed to connect
    recent: tuple[Annotated[str, Meta(pattern=r"^[^\x00]*$")], ...] = ()
    arrangement: dict[str, bytes] = msgspec.field(default_factory=dict)

    def remember(self, path: Path) -> None:
        name = str(path.absolute())
        self.recent = (name, *(other for other in self.recent if other != name))[:MAX_RECENT]
        self.store()

    def learn(self, lesson: str) -> None:
        if lesson not in self.learnt:
            self.learnt += (lesson,)
            self.store()

    def store(self) -> None:
        # Preferences are not worth interrupting a game for.
        with suppress(FileError):
            write(folder() / "settings.json", json.dumps(msgspec.to_builtins(self), indent=2))


def _parsed(data: bytes) -> object:
    """A slip made in editing the file by hand, such as a last comma, must not cost all of it."""
    try:
        return json.loads(data)
    except ValueError:
        from operations.storage.syntax_slips import mended  # seldom needed, and slow to import

        return json.loads(mended(decode(data), "JSON"))


@cache
def settings() -> Settings:
    """Each setting that is damaged or missing has its default, and the others are kept."""
    try:
        data = read_bytes(folder() / "settings.json", MEGABYTE)
        stored = msgspec.convert(_parsed(data), dict[str, Any])
    except (FileError, ValueError, RecursionError, msgspec.ValidationError):
        return Settings()
    found = Settings()
    for field in msgspec.structs.fields(Settings):
        with suppress(KeyError, msgspec.ValidationError):
            setattr(found, field.name, msgspec.convert(stored[field.name], field.type))
    return found
