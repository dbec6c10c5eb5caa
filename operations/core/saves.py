"""A record as a file: one JSON object per line, a heading and then what happened.

Lines only add to what came before, so an autosave can append and a cut-off file still opens.
"""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Generic, Union

from msgspec import Meta, Struct

from operations.core.dice import Rolled
from operations.core.documents import parse, without_heading
from operations.core.fields import FieldError, convert, plain
from operations.core.files import MEGABYTE, FileError, read_text, write
from operations.core.record import Game, Note, Picture, Record, S
from operations.core.rules import Action, Refusal

MAX_SAVE = 64 * MEGABYTE
MAX_LINES = 100_000


class Rewind(Struct, frozen=True, tag="rewind", tag_field="do"):
    """An undo, in a file that is only appended to."""

    keep: Annotated[int, Meta(ge=0)]


Line = Action | Note | Picture | Rewind


class _Heading(Struct):
    seed: int
    start: Any


@dataclass(frozen=True)
class Opened(Generic[S]):
    """`damage` says where and why reading stopped early; the record holds all before that."""

    record: Record[S]
    warnings: list[str]
    damage: str | None = None


def _line(value: object) -> str:
    return json.dumps(plain(value), ensure_ascii=False) + "\n"


def dump_lines(lines: Iterable[Line]) -> str:
    return "".join(map(_line, lines))


def dumps(record: Record[Any]) -> str:
    game = record.game
    heading = {"format": game.format, "version": game.version, "seed": record.seed}
    actions = (step.action for step in record.steps)
    # Writing comes first, so that a damaged action does not take the journal with it.
    lines: list[Line] = [*record.notes.values(), *actions, *record.pictures.values()]
    return _line(heading | {"start": record.start}) + dump_lines(lines)


def save(record: Record[Any], path: Path) -> None:
    write(path, dumps(record))


class Appender:
    """A save that is written whole, and then added to. Raises FileError."""

    def __init__(self, record: Record[Any], path: Path) -> None:
        content = dumps(record).encode()
        write(path, content)
        self._path = path
        self._size, self._lines = len(content), content.count(b"\n")
        # Each draft of a note is a line, so the file is written afresh once it has doubled.
        self._room = min(2 * self._size + MEGABYTE, MAX_SAVE)

    def append(self, lines: list[Line]) -> bool:
        """False if it is time for a new Appender: the file is too long, or not as it was left."""
        content = dump_lines(lines).encode()
        if self._size + len(content) > self._room or self._lines + len(lines) > MAX_LINES:
            return False
        try:
            with self._path.open("r+b") as file:
                if file.seek(0, os.SEEK_END) != self._size:
                    return False
                file.write(content)
        except OSError:
            return False
        self._size += len(content)
        self._lines += len(lines)
        return True


@cache
def _line_type(actions: tuple[type[Action], ...]) -> Any:
    return Union[(*actions, Rolled, Note, Picture, Rewind)]


def loads(text: str, game: Game[S], source: Path | str) -> Opened[S]:
    """Raises FileError if not even the heading can be read."""
    first, *rest = text.lstrip().split("\n")
    warnings: list[str] = []
    try:
        data = without_heading(parse(first, "JSON"), game.format, game.version, game.noun)
        heading = convert(data, _Heading, warnings)
        record = Record(game, convert(heading.start, game.start, warnings), heading.seed)
    except (FieldError, Refusal) as error:
        raise FileError(source, str(error)) from error
    damage = None
    for number, raw in enumerate(rest, 2):
        if not raw.strip():
            continue
        try:
            line: Line = convert(parse(raw, "JSON"), _line_type(game.actions), warnings)
            if isinstance(line, Note | Picture):
                record.keep(line)  # writing depends on no action, so it outlives damage
            elif damage:
                continue
            elif isinstance(line, Rewind):
                record.rewind(line.keep)
            else:
                record.act(line)
        except (FieldError, Refusal) as error:
            damage = damage or f"line {number}: {str(error).removeprefix('line 1, ')}"
    return Opened(record, warnings, damage)


def load(path: Path, game: Game[S]) -> Opened[S]:
    return loads(read_text(path, MAX_SAVE), game, path)
