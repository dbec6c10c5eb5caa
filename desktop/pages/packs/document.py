"""A pack that is being edited."""

from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w
from msgspec import inspect
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.documents.document import Read
from desktop.documents.draft import Draft
from desktop.documents.library import stranded_by
from desktop.documents.save_target import SaveTarget
from desktop.pages.packs.shape import Part
from operations.aetherium.model import pack as aetherium
from operations.coiled import pack as coiled
from operations.core.limits import MAX_DOCUMENT
from operations.core.text import counted
from operations.storage.files import FieldError, FileError, read_text
from operations.storage.reader import Format, format_of
from operations.storage.typed import convert, plain

Route = tuple[str | int, ...]


class Version(NamedTuple):
    """The data is plain, as in the file, so that it can hold a fault."""

    kind: Format[Any]
    data: dict[str, Any]


def built_in(kind: Format[Any]) -> Version:
    return Version(kind, plain((coiled if kind is coiled.PACK else aetherium).built_in()))


def stranding(names: list[str]) -> str:
    listed = ", ".join(f"“{name}”" for name in names[:10]) + ", …" * (len(names) > 10)
    return f"These would no longer fit their pack, until mended in the workshop: {listed}."


def _kind_of(path: Path) -> Format[Any]:
    return coiled.PACK if format_of(path) == coiled.PACK.name else aetherium.PACK


class PackDocument(Draft[Version]):
    """With no path it is a built-in pack, which can be read and copied but not changed."""

    restored = Signal()  # the form is out of date too

    def __init__(self, page: QWidget) -> None:
        super().__init__(
            page, SaveTarget("content pack", ".toml", "packs"), built_in(aetherium.PACK)
        )
        self._checked: tuple[Version, FieldError | None] = self.version, None

    @property
    def kind(self) -> Format[Any]:
        return self.version.kind

    @property
    def data(self) -> dict[str, Any]:
        return self.version.data

    @property
    def root(self) -> Part:
        return Part((), inspect.type_info(self.kind.kind), self.data)

    @property
    def problem(self) -> FieldError | None:
        if self._checked[0] is not self.version:
            self._checked = self.version, None
            try:
                convert(self.data, self.kind.kind, [])
            except FieldError as error:
                self._checked = self.version, error
        return self._checked[1]

    @property
    def objection(self) -> str:
        return str(self.problem or "")

    def set(self, route: Route, value: object) -> None:
        """None removes a key."""
        holder = data = deepcopy(self.data)
        for step in route[:-1]:
            holder = holder[step]  # type: ignore[index]
        if value is None:
            holder.pop(str(route[-1]), None)
        else:
            holder[str(route[-1])] = value
        self._add(Version(self.kind, data), route if isinstance(value, str | int) else None)

    @property
    def format(self) -> str:
        return self.kind.name

    @property
    def title(self) -> str:
        return self.target.path.stem if self.target.path else f"Built-in {self.kind.noun}"

    @property
    def description(self) -> str:
        faulty = ", with a fault to mend" * bool(self.problem)
        return f"A draft {self.kind.noun}{faulty}." if self.dirty else ""

    def text(self, **changes: object) -> str:
        heading = {"format": self.kind.name, "version": self.kind.version}
        return tomli_w.dumps(heading | self.data | changes)

    def read(self, path: Path) -> Read[Version]:
        kind, unknown = _kind_of(path), list[str]()
        version = Version(kind, plain(kind.read(path, unknown)))
        return Read(version, [f"{warning} (saving drops it)" for warning in unknown])

    def _read_copy(self, file: Path) -> Read[Version]:
        """Faults and all."""
        kind = _kind_of(file)
        try:
            data = kind.current(read_text(file, MAX_DOCUMENT))
        except FieldError as error:
            raise FileError(file, error) from error
        return Read(Version(kind, data), [])

    def save(self, *, ask: bool = False) -> bool:
        path = self.target.path
        if path and self.kind is aetherium.PACK and not (ask or self.problem):
            names = stranded_by(path, convert(self.data, aetherium.Pack, []))
            question = f"Saving this would strand {counted(len(names), 'layout')}."
            if names and not dialogs.confirm(self.page, question, stranding(names), "Save Anyway"):
                return False
        return super().save(ask=ask)

    def undo(self) -> None:
        super().undo()
        self.restored.emit()

    def redo(self) -> None:
        super().redo()
        self.restored.emit()

    def _saved(self) -> None:
        super()._saved()
        self.restored.emit()
