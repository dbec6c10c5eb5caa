"""The player's folder of results: a file for each finished game, named by the game's id.

The first result of a game stands, and outlives every save of it.
"""

import json
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from desktop.documents import recovery
from desktop.settings import folder, settings
from operations.aetherium.play.game import AETHERIUM, Position
from operations.aetherium.review.results import RESULT, Result, game_id, result_of
from operations.core.limits import MAX_DOCUMENT
from operations.core.record import Record
from operations.storage import formats, saves
from operations.storage.files import FileError, Stamp, read_text, stamp_of, stamps_in, write
from operations.storage.formats import format_of

Found = dict[str, Result] | FileError  # results by their games' ids, or why one is missing


def _file(game: str) -> Path:
    return folder("results") / f"{game}.json"


def store(game: str, result: Result) -> None:
    """Raises FileError."""
    write(_file(game), result.text())


def count(record: Record[Position], ended: float) -> dict[str, Result]:
    """Store and give a game's result, if it is over and was not counted. Raises FileError."""
    if (result := result_of(record, ended)) and not stamp_of(_file(game := game_id(record))):
        store(game, result)
        return {game: result}
    return {}


def count_save(path: Path) -> dict[str, Result]:
    """Count the game in a file, if there is one. Raises FileError only if it cannot be stored."""
    try:
        if not (stamp := stamp_of(path)) or format_of(path) != formats.GAME:
            return {}
        record = saves.load(path, AETHERIUM).record
    except FileError:
        return {}
    return count(record, stamp[0] / 1e9)


def _is_under_way(file: Path) -> bool:
    """Whether a file is a recovery copy whose card says so, and which need not be replayed."""
    with suppress(FileError):
        return file.suffix == ".save" and recovery.info_of(file).finished is False
    return False


def each_stored() -> Iterator[Found]:
    """The results that have been counted, a file at a time."""
    for file in sorted(file for file in stamps_in(folder("results")) if file.suffix == ".json"):
        try:
            yield {file.stem: RESULT.read(file)}
        except FileError as error:
            yield error


def each_uncounted() -> Generator[Found, None, None]:
    """Search the recovery copies and recent files, one at a time. Each is replayed only once."""
    notes, seen = folder("results") / ".seen", dict[str, Stamp | None]()
    with suppress(FileError, ValueError, RecursionError, msgspec.ValidationError):
        seen = msgspec.convert(json.loads(read_text(notes, MAX_DOCUMENT)), dict[str, Stamp | None])
    copies = stamps_in(folder("autosave"))
    stamps = {str(file): at for file, at in copies.items() if file.suffix == ".save"}
    stamps |= {name: at for name in settings().recent if (at := stamp_of(Path(name)))}
    done = {name: stamp for name, stamp in stamps.items() if seen.get(name) == stamp}
    try:
        for name in sorted(stamps.keys() - done, key=stamps.__getitem__, reverse=True):
            found = {} if _is_under_way(Path(name)) else count_save(Path(name))
            done[name] = stamps[name]
            yield found
    except FileError as error:
        yield error
    finally:
        if done != seen:
            with suppress(FileError):  # they will only be searched again
                write(notes, json.dumps(done))
