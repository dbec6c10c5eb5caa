"""A pack that is being edited."""

from copy import deepcopy
from pathlib import Path
from typing import Any

import tomli_w
from msgspec import inspect
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.filing import Filing
from desktop.pack_editor.shape import Part
from desktop.settings import folder
from desktop.spare import Spare
from operations.core.documents import Format
from operations.core.fields import FieldError, convert, plain

Route = tuple[str | int, ...]


class PackDraft(QObject):
    """With no path it is a built-in pack, which can be read and copied but not changed."""

    changed = Signal()
    restored = Signal()  # by undo or redo, so the form is out of date too

    def __init__(self) -> None:
        super().__init__()
        self.filing = Filing("content pack", ".toml", folder("packs"))
        self._versions: list[dict[str, Any]] = [{}]
        self._now = 0
        self._saved: dict[str, Any] = {}
        self._last_edited: Route | None = None
        self.problem: FieldError | None = None
        spare = Spare(self, "packs", ".toml", lambda: None if self.problem else self.text())
        self.changed.connect(lambda: spare.follow(self.dirty))

    def open(self, kind: Format[Any], pack: object, path: Path | None) -> None:
        self.kind = kind
        self._saved = plain(pack)
        self._versions, self._last_edited = [self._saved], None
        self.filing.follow(path)
        self._go_to(0)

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
        """None removes a key. Typing on in one field is one step to undo."""
        holder = data = deepcopy(self.data)
        for step in route[:-1]:
            holder = holder[step]  # type: ignore[index]
        if value is None:
            holder.pop(str(route[-1]), None)
        else:
            holder[str(route[-1])] = value
        typing_on = route == self._last_edited and isinstance(value, str | int)
        self._versions[self._now + (not typing_on) :] = [data]
        self._go_to(len(self._versions) - 1)
        self._last_edited = route

    def _go_to(self, version: int) -> None:
        self._now, self._last_edited, self.problem = version, None, None
        try:
            convert(self.data, self.kind.kind, [])
        except FieldError as error:
            self.problem = error
        self.changed.emit()

    @property
    def title(self) -> str:
        return self.filing.path.stem if self.filing.path else f"Built-in {self.kind.noun}"

    @property
    def dirty(self) -> bool:
        return self.data != self._saved

    @property
    def can_undo(self) -> bool:
        return self._now > 0

    @property
    def can_redo(self) -> bool:
        return self._now < len(self._versions) - 1

    def undo(self) -> None:
        self._go_to(self._now - self.can_undo)
        self.restored.emit()

    def redo(self) -> None:
        self._go_to(self._now + self.can_redo)
        self.restored.emit()

    def discard(self) -> None:
        self._versions = [self._saved]
        self._go_to(0)
        self.restored.emit()

    def save(self, parent: QWidget, *, ask: bool = False) -> bool:
        if self.problem:
            dialogs.complain(parent, "Mend this before saving the pack.", self.problem)
            return False
        if not self.filing.save(parent, self.data["name"], self.text(), ask=ask):
            return False
        self._saved = self.data
        self._go_to(self._now)
        self.restored.emit()
        return True
