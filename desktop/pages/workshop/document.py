"""The layout being edited."""

from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.documents.document import Read
from desktop.documents.draft import Draft
from desktop.documents.library import free_path
from desktop.documents.packs import pack_for
from desktop.documents.save_target import SaveTarget
from geometry.squares import Mat
from operations.aetherium.model.layout import Layout, Piece
from operations.aetherium.model.layout_file import LAYOUT, layout_text, read_layout
from operations.aetherium.model.pack import Pack, built_in
from operations.aetherium.workshop.editing import Homes, homes_of, with_riders
from operations.core.text import counted


@dataclass(frozen=True)
class Version:
    layout: Layout
    pack: Pack = field(compare=False)
    homes: Homes = field(compare=False)

    @classmethod
    def of(cls, layout: Layout, pack: Pack | None = None) -> "Version":
        return cls(layout, pack_for(layout, pack), homes_of(layout))


class LayoutDocument(Draft[Version]):
    filed = Signal()

    def __init__(self, page: QWidget) -> None:
        blank = Version.of(Layout(mat=Mat(), schemas=()), built_in())
        super().__init__(page, SaveTarget("layout", ".json", "layouts"), blank)

    @property
    def layout(self) -> Layout:
        return self.version.layout

    @property
    def pack(self) -> Pack:
        return self.version.pack

    @property
    def homes(self) -> Homes:
        return self.version.homes

    def with_riders(self, piece: Piece) -> list[Piece]:
        return with_riders(self.layout, [piece], self.homes)

    def edit(self, layout: Layout, pack: Pack | None = None, *, field: str = "") -> None:
        pack = pack or self.pack
        if (layout, pack) != (self.layout, self.pack):
            self._add(Version(layout, pack, homes_of(layout, self.layout, self.homes)), field)

    @property
    def format(self) -> str:
        return LAYOUT.name

    @property
    def title(self) -> str:
        path = self.target.path
        return " ".join(self.layout.name.split()) or (path.stem if path else "Untitled layout")

    @property
    def description(self) -> str:
        schemas = counted(len(self.layout.schemas), "Schema")
        return f"A draft layout, with {schemas}." if self.dirty else ""

    def text(self) -> str:
        return layout_text(self.layout)

    def read(self, path: Path) -> Read[Version]:
        warnings: list[str] = []
        return Read(Version.of(read_layout(path, pack_for, warnings)), warnings)

    def _free_path(self) -> Path | None:
        return free_path(self.title) if self.layout.name.strip() else None

    def _saved(self) -> None:
        super()._saved()
        self.filed.emit()
