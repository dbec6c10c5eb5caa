"""The player's folder of results: a file for each finished game, named by the game's id.

The first result of a game stands, and outlives every save of it.
"""

import json
from contextlib import suppress
from pathlib import Path

import msgspec

from desktop.settings import folder, settings
from operations.aetherium.play.game import AETHERIUM, Position
from operations.aetherium.review.results import RESULT, Result, game_id, result_of
from operations.core.limits import MAX_DOCUMENT
from operations.core.record import Record
from operations.core.workers import Progress
from operations.storage import formats, saves
from operations.storage.files import FileError, Stamp, read_text, stamp_of, stamps_in, write
from operations.storage.formats import format_of


def _file(game: str) -> Path:
    return folder("results") / f"{game}.json"


def store(game: str, result: Result) -> None:
    """Raises FileError."""
    write(_file(game), result.text())


def count(record: Record[Position], ended: float) -> None:
    """If it is over, and has not been counted. Raises FileError."""
    if (result := result_of(record, ended)) and not stamp_of(_file(game := game_id(record))):
        store(game, result)


def count_save(path: Path) -> None:
    """Any other file is passed over. Raises FileError only if the result cannot be stored."""
    try:
        if not (stamp := stamp_of(path)) or format_of(path) != formats.GAME:
            return
        record = saves.load(path, AETHERIUM).record
    except FileError:
        return
    count(record, stamp[0] / 1e9)


def count_found(progress: Progress) -> None:
    """The recovery copies and recent files. Each is replayed only once. Raises FileError."""
    notes, seen = folder("results") / ".seen", dict[str, Stamp | None]()
    with suppress(FileError, ValueError, RecursionError, msgspec.ValidationError):
        seen = msgspec.convert(json.loads(read_text(notes, MAX_DOCUMENT)), dict[str, Stamp | None])
    copies = (file for file in stamps_in(folder("autosave")) if file.suffix == ".save")
    stamps = {str(path): stamp_of(path) for path in (*copies, *map(Path, settings().recent))}
    fresh = [name for name, stamp in stamps.items() if seen.get(name) != stamp]
    for done, name in enumerate(fresh):
        progress(done, len(fresh))
        count_save(Path(name))
    if fresh:
        write(notes, json.dumps(stamps))


def stored() -> tuple[dict[str, Result], list[FileError]]:
    """By each game's id, with the faults of the files that cannot be read."""
    results, faults = {}, []
    for file in sorted(file for file in stamps_in(folder("results")) if file.suffix == ".json"):
        try:
            results[file.stem] = RESULT.read(file)
        except FileError as error:
            faults.append(error)
    return results, faults
