"""The layout being edited: its history and its file."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.filing import Filing
from desktop.settings import folder
from desktop.spare import Spare
from geometry.squares import Mat
from operations.setup.layout import Layout, Piece
from operations.setup.layout_file import layout_text
from operations.setup.pack import Pack, built_in
from operations.workshop.editing import Homes, homes_of, with_riders


class Draft(NamedTuple):
    layout: Layout
    pack: Pack
    homes: Homes


class LayoutDesk(QObject):
    changed = Signal()
    filed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.filing = Filing("layout", ".json")
        spare = Spare(self, "layouts", ".json", self._spare_text)
        self.changed.connect(lambda: spare.follow(self.dirty))
        self.open(Layout(mat=Mat(), schemas=()), None, built_in())

    def open(self, layout: Layout, path: Path | None, pack: Pack) -> None:
        self._drafts, self._at = [Draft(layout, pack, homes_of(layout))], 0
        self._kept = layout
        self._field = ""
        self.filing.follow(path)
        self.changed.emit()

    @property
    def layout(self) -> Layout:
        return self._drafts[self._at].layout

    @property
    def pack(self) -> Pack:
        return self._drafts[self._at].pack

    @property
    def homes(self) -> Homes:
        return self._drafts[self._at].homes

    def _spare_text(self) -> str:
        return layout_text(replace(self.layout, name=f"{self.title[:100]} (unsaved)"))

    def with_riders(self, piece: Piece) -> list[Piece]:
        return with_riders(self.layout, [piece], self.homes)

    def edit(self, layout: Layout, pack: Pack | None = None, *, field: str = "") -> None:
        """A run of edits to one `field`, such as typing a name, is undone as one."""
        draft = Draft(layout, pack or self.pack, homes_of(layout, self.layout, self.homes))
        if (draft.layout, draft.pack) != (self.layout, self.pack):
            self._at += not (field and field == self._field)
            self._drafts[self._at :] = [draft]
            self._field = field
            self.changed.emit()

    @property
    def title(self) -> str:
        path = self.filing.path
        return " ".join(self.layout.name.split()) or (path.stem if path else "Untitled layout")

    @property
    def dirty(self) -> bool:
        return self.layout != self._kept

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._drafts) - 1

    def undo(self) -> None:
        self._step(-self.can_undo)

    def redo(self) -> None:
        self._step(self.can_redo)

    def _step(self, by: int) -> None:
        self._at, self._field = self._at + by, ""
        self.changed.emit()

    def save(self, parent: QWidget, *, ask: bool = False) -> bool:
        self.filing.folder = folder("layouts")
        if not self.filing.save(parent, self.title, layout_text(self.layout), ask=ask):
            return False
        self._kept, self._field = self.layout, ""
        self.changed.emit()
        self.filed.emit()
        return True

    def release(self, parent: QWidget) -> bool:
        """False if the player wants to go on with unsaved work."""
        if not self.dirty:
            return True
        question = f"Save the changes to “{self.title}”?"
        answer = dialogs.choose(parent, question, "Otherwise they are lost.", "Save", "Discard")
        if answer == "Discard":
            self.open(self._kept, self.filing.path, self._drafts[0].pack)
            return True
        return answer == "Save" and self.save(parent)
