"""The folder of recovery copies, which Home offers to continue.

A copy is two files with one random name: the document, and a card that says what it is without
reading it. It may also have a thumbnail.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from PySide6.QtGui import QImage

from desktop.settings import folder
from operations.core.limits import MEGABYTE
from operations.storage.files import FileError, Stamp, read_bytes, stamp_of, stamps_in, write
from operations.storage.formats import format_of

_SAVED_KEPT = 3  # games that are also in a file of the player's; unsaved ones are all kept

in_use: set[Path] = set()  # the copies of the documents that are open


class CopyInfo(Struct, frozen=True):
    """What a copy is of. `path` is the player's own file, and `stamp` how that last stood."""

    format: str
    title: str = "Recovered"
    description: str = ""
    unsaved: bool = True
    path: str | None = None
    stamp: Stamp | None = None
    finished: bool | None = None  # None if the card does not say, as in the first release
    seat: str = ""  # in a game with a friend, by which their codes find it
    mission: str = ""  # the id of the one that it is a game of


class Kept(NamedTuple):
    file: Path
    info: CopyInfo
    when: datetime

    @property
    def path(self) -> Path | None:
        return Path(self.info.path) if self.info.path else None

    @property
    def in_own_file(self) -> bool:
        """Whether the player's own file still holds all of it. If not, this is its last copy."""
        stamp = self.path and stamp_of(self.path)
        return bool(stamp and stamp == self.info.stamp and not self.info.unsaved)

    def thumbnail(self) -> QImage:
        """Null if it has none."""
        return QImage(str(thumbnail_of(self.file)))


def thumbnail_of(file: Path) -> Path:
    return file.with_suffix(".jpg")


def info_of(file: Path) -> CopyInfo:
    """Raises FileError if neither the card nor the copy can be read."""
    with suppress(FileError, ValueError, RecursionError, msgspec.ValidationError):
        card = read_bytes(file.with_suffix(".card"), MEGABYTE)
        return msgspec.convert(json.loads(card), CopyInfo)
    return CopyInfo(format_of(file))


def write_info(file: Path, info: CopyInfo) -> None:
    write(file.with_suffix(".card"), json.dumps(msgspec.to_builtins(info)))


def kept() -> Iterator[Kept]:
    """The copies that are not in use, newest first."""
    stamps = stamps_in(folder("autosave"))
    copies = (file for file in stamps if file.suffix == ".save")
    for file in sorted(copies, key=stamps.__getitem__, reverse=True):
        if file not in in_use:
            with suppress(OSError, FileError):
                yield Kept(file, info_of(file), datetime.fromtimestamp(file.stat().st_mtime))


def copies_of(path: Path | None) -> Iterator[Kept]:
    """Those of the copies that are of one file."""
    return (copy for copy in kept() if copy.path == path.absolute()) if path else iter(())


def remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink(missing_ok=True)
        thumbnail_of(file).unlink(missing_ok=True)
        file.with_suffix(".card").unlink()


def prune(path: Path | None) -> None:
    """Drop old copies of games that are safe in their own files."""
    saved = [copy for copy in kept() if not copy.info.unsaved]
    for rank, copy in enumerate(saved, 1):
        awaited = copy.info.seat and not copy.info.finished
        if copy.in_own_file and (copy.path == path or (rank >= _SAVED_KEPT and not awaited)):
            remove(copy.file)


def discard_copies_of(path: Path | None, stamp: Stamp | None) -> None:
    """Drop the copies of a file as it once stood, now that it has been carried on and saved."""
    for copy in copies_of(path):
        if stamp and copy.info.stamp == stamp and not copy.info.unsaved:
            remove(copy.file)


def sweep() -> None:
    """Remove what is left of writes that a kill or a power cut interrupted."""
    for part in folder("autosave").glob(".*.tmp"):
        with suppress(OSError):
            part.unlink()
