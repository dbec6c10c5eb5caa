"""The library as files: the player's folder of layouts, and the ones that ship with the app."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QFile

import resources
from desktop.documents.packs import Fit, fit, installed, packs_stamp
from desktop.settings import folder
from operations.aetherium.model import judge
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import LAYOUT, layout_text
from operations.aetherium.model.pack import Pack
from operations.core.limits import MAX_DOCUMENT
from operations.core.text import searchable, slug
from operations.core.workers import Progress, unwatched
from operations.storage.files import (
    FileError,
    Stamp,
    file_name,
    numbered,
    read_text,
    reason,
    stamps_in,
    write,
)

NAME_LIMIT = 200


@dataclass(frozen=True)
class LibraryFile:
    """A layout's file as it stood when it was listed. It is read only when first needed."""

    path: Path
    stamp: Stamp
    own: bool
    packs: int  # changes with the player's packs, on which the verdict may depend

    @cached_property
    def contents(self) -> Fit | str:
        """The layout with its pack, or else the reason that it cannot be read."""
        try:
            return fit(LAYOUT.read(self.path))
        except FileError as error:
            return error.cause

    @property
    def name(self) -> str:
        found = self.contents
        name = "" if isinstance(found, str) else " ".join(found.layout.name.split())
        return name or self.path.stem

    def matches(self, words: list[str], operation: str | None) -> bool:
        """Whether a search finds it. `operation` is an id, '' for none, or None for any."""
        if not words and operation is None:
            return True
        found = self.contents
        if isinstance(found, str):
            facts, own = "damaged", None
        else:
            aim = found.pack.operation_of(found.layout)
            title = f"{aim.title if aim else ''} {found.layout.pack}"
            facts, own = f"{title} {found.layout.mat}", found.layout.operation or ""
        text = _folded(f"{self.name} {self.path.stem} {facts}")
        return operation in (None, own) and all(_folded(word) in text for word in words)


def _folded(text: str) -> str:
    """The form in which a search compares, in which "30x30" finds a mat."""
    return searchable(text).replace("×", "x")


_file = lru_cache(maxsize=4096)(LibraryFile)  # so that an unchanged file is read once


def _listed(place: Path, own: bool) -> Iterator[LibraryFile]:
    packs = packs_stamp()
    for path, stamp in stamps_in(place).items():
        if path.suffix.lower() == ".json":
            yield _file(path, stamp, own, packs)


def entries() -> list[LibraryFile]:
    """Every layout: the player's own, newest first, and then the built-in ones."""
    own = sorted(_listed(folder("layouts"), True), key=lambda e: (-e.stamp[0], e.path.name))
    return own + sorted(_listed(resources.FOLDER / "layouts", False), key=lambda e: e.path.name)


def stranded_by(path: Path, pack: Pack | None, progress: Progress = unwatched) -> list[str]:
    """The player's layouts that would no longer fit, if a pack's file held this pack or none."""
    packs = [each for each in (installed() | {path: pack}).values() if each]

    def trouble(found: Fit) -> tuple[bool, int]:
        return bool(found.warning), len(judge.faults(found.layout, found.pack))

    names, own = [], list(_listed(folder("layouts"), True))
    for done, entry in enumerate(own):
        progress(done, len(own))
        if not isinstance(now := entry.contents, Fit) or now.pack != installed().get(path):
            continue
        if trouble(fit(now.layout, packs)) > trouble(now):
            names.append(entry.name)
    return names


def _same(path: Path, other: Path | None) -> bool:
    """Whether two paths are one file, as "foo" and "Foo" are on most macOS and Windows disks."""
    try:
        return other is not None and os.path.samestat(path.lstat(), other.lstat())
    except OSError:
        return False


def layout_path(name: str, own: Path | None = None) -> Path:
    paths = (folder("layouts") / f"{stem}.json" for stem in numbered(file_name(name)))
    return next(p for p in paths if not os.path.lexists(p) or _same(p, own))


def free_name(layout: Layout, pack: Pack) -> str:
    """Its own name or else its Operation's, with a number if the library has one of that name."""
    operation = pack.operation_of(layout)
    name = " ".join(layout.name.split()) or (operation.title if operation else "Server")
    number = layout_path(name).stem.removeprefix(file_name(name))
    return name[: NAME_LIMIT - len(number)] + number


def holding(layout: Layout) -> LibraryFile | None:
    """The library's copy of a layout, whatever name that goes by."""

    def terms(each: Layout) -> object:
        return each.operation, slug(each.pack), set(each.models)

    for entry in entries():
        own = entry.contents.layout if isinstance(entry.contents, Fit) else None
        if own and terms(own) == terms(layout) and own.same_server(layout):
            return entry
    return None


def add(layout: Layout, pack: Pack) -> LibraryFile:
    """Put a layout in the library, under a name that no other has. Raises FileError."""
    name = free_name(layout, pack)
    write(path := layout_path(name), layout_text(replace(layout, name=name)))
    return next(entry for entry in _listed(folder("layouts"), True) if entry.path == path)


def receive(layout: Layout, pack: Pack) -> str:
    """Keep a layout that came from outside, unless the library has it. Says what was done."""
    fixed = any(each.layout and each.layout.same_server(layout) for each in pack.operations)
    if not layout.pieces or fixed or holding(layout):
        return ""
    try:
        return f"“{add(layout, pack).name}” is now in your library."
    except FileError as error:
        return f"The layout could not be kept in your library: {error}"


def _named(path: Path, name: str) -> str:
    """A file's text under another name. Keys that the app does not know are kept."""
    text, unknown = read_text(path, MAX_DOCUMENT), list[str]()
    layout = LAYOUT.loads(text, path, unknown)
    if not unknown:
        return layout_text(replace(layout, name=name))
    data = {key: value for key, value in LAYOUT.keys(text).items() if slug(key) != "name"}
    return json.dumps(data | {"name": name}, indent=2) + "\n"


def rename(entry: LibraryFile, name: str) -> Path:
    """Rename both the layout and its file. Raises FileError."""
    write(entry.path, _named(entry.path, name[:NAME_LIMIT]))
    try:
        return entry.path.rename(layout_path(name, entry.path))
    except OSError as error:
        raise FileError(entry.path, f"cannot be renamed: {reason(error)}") from error


def _rename_note() -> Path:
    return folder() / "renaming.json"


def note_rename(entry: LibraryFile, name: str) -> None:
    """Keep a name that is still being typed, in case the app is killed. Raises FileError."""
    write(_rename_note(), json.dumps([entry.path.name, name]))


def take_noted_rename() -> tuple[LibraryFile, str] | None:
    """Remove the note of a name that was being typed, and return what it said."""
    with suppress(OSError, FileError, ValueError, TypeError):
        text = read_text(_rename_note(), MAX_DOCUMENT)
        _rename_note().unlink()
        file, name = json.loads(text)
        for entry in _listed(folder("layouts"), True):
            if entry.path.name == file and (name := " ".join(str(name).split())):
                return entry, name
    return None


def duplicate(entry: LibraryFile) -> Path:
    """Raises FileError."""
    path = layout_path(f"{entry.name[:50]} copy")
    number = path.stem.rpartition(" copy")[2]
    write(path, _named(entry.path, f"{entry.name[: NAME_LIMIT - 12]} copy{number}"))
    return path


def trash(entry: LibraryFile) -> bool:
    """Move a layout to the trash. False where the system has none for that file."""
    return QFile(entry.path).moveToTrash()
