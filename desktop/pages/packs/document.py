"""A pack that is being edited."""

from copy import deepcopy
from pathlib import Path
from typing import Any

import tomli_w
from msgspec import inspect
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.documents.draft import Drafts
from desktop.pages.packs.shape import Part
from operations.storage.files import FieldError
from operations.storage.reader import Format
from operations.storage.typed import convert, plain

Route = tuple[str | int, ...]


class PackDocument(Drafts[dict[str, Any]]):
    """With no path it is a built-in pack, which can be read and copied but not changed."""

    restored = Signal()  # by undo or redo, so the form is out of date too

    def __init__(self) -> None:
        super().__init__("content pack", "packs", ".toml")
        self.problem: FieldError | None = None
        self.changed.connect(self._check)

    def open(self, kind: Format[Any], pack: object, path: Path | None) -> None:
        self.kind = kind
        self._saved: dict[str, Any] = plain(pack)
        self._begin(self._saved, path)

    @property
    def data(self) -> dict[str, Any]:
        return self._versions[self._now]

    @property
    def root(self) -> Part:
        return Part((), inspect.type_info(self.kind.kind), self.data)

    def text(self, **changes: object) -> str:
        heading = {"format": self.kind.name, "version": self.kind.version}
        return tomli_w.dumps(heading | self.data | changes)

    def set(self, route: Route, value: object) -> None:
        """None removes a key."""
        holder = data = deepcopy(self.data)
        for step in route[:-1]:
            holder = holder[step]  # type: ignore[index]
        if value is None:
            holder.pop(str(route[-1]), None)
        else:
            holder[str(route[-1])] = value
        self._add(data, route if isinstance(value, str | int) else None)

    def _check(self) -> None:
        self.problem = None
        try:
            convert(self.data, self.kind.kind, [])
        except FieldError as error:
            self.problem = error

    def _spare_text(self) -> str | None:
        return None if self.problem else self.text()

    @property
    def title(self) -> str:
        return self.target.path.stem if self.target.path else f"Built-in {self.kind.noun}"

    @property
    def dirty(self) -> bool:
        return self.data != self._saved

    def undo(self) -> None:
        super().undo()
        self.restored.emit()

    def redo(self) -> None:
        super().redo()
        self.restored.emit()

    def discard(self) -> None:
        self._begin(self._saved, self.target.path)
        self.restored.emit()

    def save(self, parent: QWidget, *, ask: bool = False) -> bool:
        if self.problem:
            dialogs.complain(parent, "Mend this before saving the pack.", self.problem)
            return False
        if not self.target.save(parent, self.data["name"], self.text(), ask=ask):
            return False
        self._saved = self.data
        self._go_to(self._now)
        self.restored.emit()
        return True
