"""A pack that is being edited."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from desktop import dialogs
from desktop.documents.collectives import kept_lists
from desktop.documents.document import Read
from desktop.documents.draft import Draft
from desktop.documents.library import stranded_by
from desktop.documents.packs import read_pack
from desktop.documents.save_target import SaveTarget
from desktop.long_work import Cancelled, run_long
from desktop.pages.page import Page
from operations.aetherium.model import pack as aetherium
from operations.aetherium.model.cards import Card, Faction
from operations.aetherium.model.kept_list import KeptList
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.tiles import Tile
from operations.coiled import pack as coiled
from operations.core.limits import MAX_DOCUMENT, MEGABYTE
from operations.core.text import counted
from operations.core.workers import Progress
from operations.pack_editor.captions import trail
from operations.pack_editor.change import Change
from operations.pack_editor.faults import PackFault, built, faults_of
from operations.pack_editor.parts import Part
from operations.pack_editor.references import id_of
from operations.storage.files import FieldError, FileError, Route, read_text, write
from operations.storage.formats import format_of
from operations.storage.reader import Format
from operations.storage.typed import convert, plain


class PackVersion(NamedTuple):
    """A pack as plain data, as in its file, so that it can hold a fault."""

    kind: Format[Any]
    data: dict[str, Any]

    def text(self) -> str:
        return tomli_w.dumps({"format": self.kind.name, "version": self.kind.version} | self.data)


def built_in(kind: Format[Any]) -> PackVersion:
    return PackVersion(kind, plain((coiled if kind is coiled.PACK else aetherium).built_in()))


def stranding(names: list[str]) -> str:
    listed = ", ".join(f"“{name}”" for name in names[:10]) + (", …" if len(names) > 10 else "")
    return f"These would no longer fit their pack, until mended in the workshop: {listed}."


def kind_of(path: Path) -> Format[Any]:
    return coiled.PACK if format_of(path) == coiled.PACK.name else aetherium.PACK


class PackDocument(Draft[PackVersion]):
    """The pack in the editor. With no path it is a built-in one, which cannot be changed."""

    def __init__(self, page: Page) -> None:
        super().__init__(
            page, SaveTarget("content pack", ".toml", "packs"), built_in(aetherium.PACK)
        )
        self.host = page.host
        self._checked: tuple[PackVersion, list[PackFault]] = self.version, []

    @property
    def kind(self) -> Format[Any]:
        return self.version.kind

    @property
    def data(self) -> dict[str, Any]:
        return self.version.data

    @property
    def root(self) -> Part:
        return Part(self.data, self.kind.kind)

    @property
    def editable(self) -> bool:
        return self.target.path is not None

    @property
    def faults(self) -> list[PackFault]:
        if self._checked[0] is not self.version:
            self._checked = self.version, faults_of(self.root)
        return self._checked[1]

    @property
    def pack(self) -> aetherium.Pack | None:
        """The Aetherium pack as it can be played. None while it has a fault."""
        return built(self.root) if self.kind is aetherium.PACK else None

    @property
    def objection(self) -> str:
        """The first fault, and where it is."""
        for route, text in self.faults:
            return ": ".join(filter(None, (trail(self.root.at(route)), text)))
        return ""

    def turn_to(self, kind: Format[Any], path: Path | None) -> None:
        """Open another pack, or with no `path` the built-in one. A failure is shown."""
        try:
            self.open_file(path) if path else self.open(built_in(kind))
        except FileError as error:
            dialogs.complain(self.page, "That pack cannot be opened.", error)

    def draft_change(self, since: PackVersion | None = None) -> Change:
        """Begin a change, to this version or an earlier one. Only `apply` gives it effect."""
        self.commit()
        pack, saved = (Part(v.data, self.kind.kind) for v in (since or self.version, self._stored))
        return Change(pack, saved, self._named_elsewhere)

    def apply(self, change: Change, field: object = None) -> None:
        if change.pack.root != self.data:
            self._add(PackVersion(self.kind, change.pack.root), field)

    @contextmanager
    def changing(self, field: Route | None = None) -> Iterator[Change]:
        """Make a change that is undone as one step."""
        yield (change := self.draft_change())
        self.apply(change, field)

    def set(self, route: Route, value: object) -> None:
        """Change one value. None removes its key."""
        with self.changing(route if isinstance(value, str | int) else None) as change:
            change.set(route, value)

    def _named_elsewhere(self, entry: Part) -> bool:
        """Whether another file may hold an entry's id: a kept list, a layout or a share code."""
        if entry.kind in (Operation, Tile):
            saved = self._stored.data.get(str(entry.route[0]), ())
            return any(each["id"] == id_of(entry) for each in saved)
        faction = entry.within(Faction)
        if not faction or entry.kind not in (Faction, Card):
            return False
        return any(
            entry.kind is Faction or id_of(entry) in kept.collective.programs
            for kept in kept_lists().values()
            if isinstance(kept, KeptList) and kept.faction == id_of(faction)
        )

    @property
    def format(self) -> str:
        return self.kind.name

    @property
    def title(self) -> str:
        path = self.target.path
        return (self.data.get("name") or path.stem) if path else f"Built-in {self.kind.noun}"

    @property
    def description(self) -> str:
        faulty = ", with a fault to mend" if self.faults else ""
        return f"A draft {self.kind.noun}{faulty}." if self.dirty else ""

    def text(self) -> str:
        return self.version.text()

    def read(self, path: Path) -> Read[PackVersion]:
        def work(progress: Progress) -> Read[PackVersion]:
            pack, unknown = read_pack(kind := kind_of(path), path)
            progress(1, 1)
            return Read(PackVersion(kind, plain(pack)), unknown)

        return run_long(self.page, "Opening the pack…", work)

    def _read_copy(self, file: Path) -> Read[PackVersion]:
        """Read a recovery copy unchecked, since a draft may have faults and be of any size."""
        kind = kind_of(file)
        try:
            data = kind.current(read_text(file, sys.maxsize))
        except FieldError as error:
            raise FileError(file, error) from error
        return Read(PackVersion(kind, data), [])

    def stranded(self, path: Path, pack: aetherium.Pack | None) -> list[str] | None:
        """What `stranded_by` finds, with progress shown. None if the player stops the search."""
        try:
            return run_long(self.page, "Checking your layouts…", partial(stranded_by, path, pack))
        except Cancelled:
            return None

    def save(self, *, ask: bool = False) -> bool:
        self.commit()
        path = self.target.path
        if len(self.text().encode(errors="replace")) > MAX_DOCUMENT:
            most = f"A pack holds at most {MAX_DOCUMENT // MEGABYTE} MB. Remove some pictures."
            dialogs.complain(self.page, "This pack is too large to save.", most)
            return False
        if path and self.kind is aetherium.PACK and not (ask or self.faults):
            names = self.stranded(path, convert(self.data, aetherium.Pack, []))
            if names is None:
                return False
            question = f"Saving this would strand {counted(len(names), 'layout')}."
            if names and not dialogs.confirm(self.page, question, stranding(names), "Save Anyway"):
                return False
        self.target.typed = self.kind
        return super().save(ask=ask)

    def carry_on_as(self, path: Path) -> None:
        """Copy the pack to a new file and edit that. Raises FileError.

        Unsaved changes go to the copy, where they can be undone, and the original stays as saved.
        """
        self.commit()
        saved = self._stored if self._stored.kind is self.kind else built_in(self.kind)
        renamed = self.data.get("name") != saved.data["name"]  # by the player, whose name stays
        saved = saved._replace(data=saved.data | {"name": path.stem})
        edited = self.version._replace(data=self.data | ({} if renamed else {"name": path.stem}))
        write(path, saved.text())
        self.target.follow(path)
        self._take(saved, unsaved=False)
        self._add(edited)
        self._announce()
        if self.dirty and not self.faults:
            self.save()
