"""The layout being edited: its history and its file."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.documents.draft import Drafts
from desktop.documents.library import free_path
from desktop.settings import folder
from geometry.squares import Mat
from operations.aetherium.model.layout import Layout, Piece
from operations.aetherium.model.layout_file import layout_text
from operations.aetherium.model.pack import Pack, built_in
from operations.aetherium.workshop.editing import Homes, homes_of, with_riders


class Draft(NamedTuple):
    layout: Layout
    pack: Pack
    homes: Homes


class LayoutDocument(Drafts[Draft]):
    filed = Signal()

    def __init__(self) -> None:
        super().__init__("layout", "layouts", ".json")
        self.open(Layout(mat=Mat(), schemas=()), None, built_in())

    def open(self, layout: Layout, path: Path | None, pack: Pack) -> None:
        self._kept = layout
        self._begin(Draft(layout, pack, homes_of(layout)), path)

    @property
    def layout(self) -> Layout:
        return self._versions[self._now].layout

    @property
    def pack(self) -> Pack:
        return self._versions[self._now].pack

    @property
    def homes(self) -> Homes:
        return self._versions[self._now].homes

    def _spare_text(self) -> str:
        return layout_text(replace(self.layout, name=f"{self.title[:100]} (unsaved)"))

    def with_riders(self, piece: Piece) -> list[Piece]:
        return with_riders(self.layout, [piece], self.homes)

    def edit(self, layout: Layout, pack: Pack | None = None, *, field: str = "") -> None:
        draft = Draft(layout, pack or self.pack, homes_of(layout, self.layout, self.homes))
        if (draft.layout, draft.pack) != (self.layout, self.pack):
            self._add(draft, field)

    @property
    def title(self) -> str:
        path = self.target.path
        return " ".join(self.layout.name.split()) or (path.stem if path else "Untitled layout")

    @property
    def dirty(self) -> bool:
        return self.layout != self._kept

    def save(self, parent: QWidget, *, ask: bool = False) -> bool:
        self.target.folder = folder("layouts")
        new = self.layout.name.strip() and not self.target.path  # it needs no other name
        to = free_path(self.title) if new and not ask else None
        if not self.target.save(parent, self.title, layout_text(self.layout), ask=ask, to=to):
            return False
        self._kept = self.layout
        self._go_to(self._now)
        self.filed.emit()
        return True

    def release(self, parent: QWidget) -> bool:
        """False if the player wants to go on with unsaved work."""
        if not self.dirty:
            return True
        question = f"Save the changes to “{self.title}”?"
        answer = dialogs.choose(parent, question, "Otherwise they are lost.", "Save", "Discard")
        if answer == "Discard":
            self.open(self._kept, self.target.path, self._versions[0].pack)
            return True
        return answer == "Save" and self.save(parent)
