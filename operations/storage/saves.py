"""A record as a file: one JSON object per line, a heading and then what happened.

Lines only add to what came before, so an autosave can append and a cut-off file still opens.
"""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Generic, Union

from msgspec import Meta, Struct
from msgspec.structs import replace

from operations.core.dice import Rolled
from operations.core.limits import MAX_ENTRIES, MAX_LINE, MAX_SAVE, MEGABYTE, check_marks
from operations.core.record import Note, Picture, Post, Record
from operations.core.rules import Action, Refusal
from operations.core.text import whole_characters
from operations.core.tree import Game, S
from operations.core.workers import Progress, unwatched
from operations.storage.files import (
    FieldError,
    FileError,
    Route,
    decode,
    encoding_of,
    read_bytes,
    write,
)
from operations.storage.reader import parse, upgraded, versioned
from operations.storage.typed import convert, plain

MAX_LINES = MAX_ENTRIES + 1  # the heading
_MAX_UTF16 = 20 * MEGABYTE  # the app never writes it, and it must be converted whole


class AppFault(FieldError):
    """The rules failed, and the file may be sound."""


class Rewind(Struct, frozen=True, tag="rewind", tag_field="do"):
    """An undo, in a file that is only appended to."""

    keep: Annotated[int, Meta(ge=0)]


Line = Action | Note | Picture | Post | Rewind


class _Heading(Struct):
    seed: int
    start: Any


@dataclass(frozen=True)
class Opened(Generic[S]):
    """A save that was read. If it stopped early at a `fault`, the record holds all before that."""

    record: Record[S]
    warnings: list[str]
    fault: FieldError | None = None
    version: int = 0  # of the file

    @property
    def damage(self) -> str | None:
        """The fault, in words."""
        return str(self.fault) if self.fault else None


def _line(value: object) -> str:
    return whole_characters(json.dumps(plain(value), ensure_ascii=False)) + "\n"


def dump_lines(lines: Iterable[Line]) -> str:
    return "".join(map(_line, lines))


def played(record: Record[Any], steps: int = 0, posts: int = 0) -> Iterator[Line]:
    """The actions and posts after so many of each, in the order in which they came."""
    for before, post in record.posts[posts:]:
        yield from (step.action for step in record.steps[steps:before])
        yield post
        steps = max(steps, before)
    yield from (step.action for step in record.steps[steps:])


def dumps(record: Record[Any]) -> str:
    game = record.game
    heading = {"format": game.format, "version": game.version, "seed": record.seed}
    # Writing comes first, so that a damaged action does not take the journal with it.
    lines: list[Line] = [*record.notes.values(), *played(record), *record.pictures.values()]
    lines += record.mark_notes  # after the actions that they count
    return _line(heading | {"start": record.start}) + dump_lines(lines)


def save(record: Record[Any], path: Path) -> None:
    write(path, dumps(record))


@cache
def _line_types(actions: tuple[type[Action], ...]) -> tuple[dict[str, Any], Any]:
    """Each kind of line by its tag, and the union of them all."""
    kinds: tuple[type[Struct], ...] = (*actions, Rolled, Note, Picture, Post, Rewind)
    return {str(kind.__struct_config__.tag): kind for kind in kinds}, Union[kinds]  # noqa: UP007


def read_line(data: dict[str, Any], game: Game[Any], warnings: list[str], path: Route = ()) -> Line:
    tagged, any_kind = _line_types(game.actions)
    line: Line = convert(data, tagged.get(str(data.get("do")), any_kind), warnings, path)
    return line


def _read_whole(data: dict[str, Any], version: int, game: Game[Any], warnings: list[str]) -> Line:
    """Read one line of any version, including the actions inside a note."""
    line = read_line(upgraded(data, version, game.upgrades), game, warnings)
    if not (isinstance(line, Note) and line.line):
        return line
    actions = []
    for index, each in enumerate(line.line):
        path = "line", index
        keys = convert(each, dict[str, Any], warnings, path)
        actions.append(read_line(upgraded(keys, version, game.upgrades), game, warnings, path))
        if not isinstance(actions[-1], Action):
            raise FieldError(path, "a variation holds only actions")
    return replace(line, line=tuple(actions))


def _numbered(data: bytes, source: Path | str, progress: Progress) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank. They stay bytes until needed, as text can be 4× as large."""
    if (encoding := encoding_of(data[:40])).startswith("utf_16"):
        if len(data) > _MAX_UTF16:
            raise FileError(source, f"the limit for UTF-16 is {_MAX_UTF16 // MEGABYTE} MB")
        data = data.decode(encoding, "replace").encode()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    if (total := data.count(b"\n")) > MAX_LINES:
        raise FileError(source, f"the file has more than the limit of {MAX_LINES:,} lines")
    for number, found in enumerate(re.finditer(rb"(?m)^.*", data), 1):
        progress(number - 1, total)
        raw = data[found.start() : min(found.end(), found.start() + MAX_LINE + 1)]
        if raw.removeprefix(BOM_UTF8).strip():
            yield number, raw


def _parsed(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_LINE:
        raise FieldError((), f"the line is longer than the limit of {MAX_LINE // MEGABYTE} MB")
    # Line by line, so that a damaged byte spoils no other. A name may begin 20 letters in.
    return parse(decode(raw, sample=20), "JSON")


def _fault(error: Exception, line: int) -> FieldError:
    if isinstance(error, FieldError):
        return FieldError(error.path, error.cause, line, error.column)
    if isinstance(error, Refusal):
        return FieldError((), str(error), line)
    return AppFault((), f"a fault in the app stops this from being replayed ({error!r})", line)


def _read(data: bytes, game: Game[S], source: Path | str, progress: Progress) -> Opened[S]:
    """Replay a save. Even a fault in the rules counts as damage, so all before it still opens."""
    lines = _numbered(data, source, progress)
    _, first = next(lines, (1, b""))
    warnings: list[str] = []
    try:
        keys, version = versioned(_parsed(first), game.format, game.version, game.noun)
        heading = convert(upgraded(keys, version, game.upgrades), _Heading, warnings)
        record = Record(game, convert(heading.start, game.start, warnings), heading.seed)
    except Exception as error:
        raise FileError(source, _fault(error, 0)) from error
    fault = None
    marks: dict[str, tuple[int, Note]] = {}  # each with its line of the file
    for number, raw in lines:
        try:
            line = _read_whole(_parsed(raw), version, game, warnings)
            if isinstance(line, Note) and line.after is not None:
                marks[line.key] = number, line
                if not (line.text or line.line):
                    del marks[line.key]
            elif isinstance(line, Note | Picture):
                record.keep(line)  # writing depends on no action, so it outlives damage
            elif fault:
                continue
            elif isinstance(line, Rewind):
                record.rewind(line.keep)
            elif isinstance(line, Post):
                record.post((len(record.steps), line))
            else:
                record.act(line)
        except Exception as error:
            fault = fault or _fault(error, number)
    for done, (number, note) in enumerate(marks.values()):
        progress(done, len(marks))
        try:
            check_marks(done + 1)
            if record.posts:
                record.unplaced.append(note)
            elif refusal := record.place(note):
                warnings.append(f"line {number}: only part of a variation can be played: {refusal}")
        except Exception as error:
            return Opened(record, warnings, fault or _fault(error, number), version)
    return Opened(record, warnings, fault, version)


def loads(text: str, game: Game[S], source: Path | str) -> Opened[S]:
    """Read a save from text. Raises FileError if not even the heading can be read."""
    return _read(text.encode(errors="replace"), game, source, unwatched)


def load(path: Path, game: Game[S], progress: Progress = unwatched) -> Opened[S]:
    """Read a save from a file. Raises FileError if not even the heading can be read."""
    return _read(read_bytes(path, MAX_SAVE, whole=True), game, path, progress)
