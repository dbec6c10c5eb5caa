"""The layout being edited."""

from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from desktop.board.picture import thumbnail
from desktop.board.scenery import Scenery, layout_scenery
from desktop.documents.document import Read
from desktop.documents.draft import Draft
from desktop.documents.library import NAME_LIMIT, free_name, layout_path
from desktop.documents.packs import Fit, fit, installed
from desktop.documents.save_target import SaveTarget
from desktop.widgets.name_dialog import NameDialog
from geometry.squares import Mat
from operations.aetherium.model import judge
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import LAYOUT, layout_text
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.placed_models import with_models
from operations.aetherium.workshop.editing import Homes, homes_of
from operations.core.rules import Fault
from operations.core.text import counted


@dataclass(frozen=True)
class LayoutVersion:
    layout: Layout
    homes: Homes = field(compare=False)


class LayoutDocument(Draft[LayoutVersion]):
    filed = Signal()
    keeps_models = True

    def __init__(self, page: QWidget) -> None:
        blank = LayoutVersion(Layout(mat=Mat(), schemas=()), {})
        super().__init__(page, SaveTarget("layout", ".json", typed=LAYOUT), blank)
        self._guest: Pack | None = None
        self.find_packs()

    def find_packs(self, guest: Pack | None = None) -> None:
        """Read the packs again. A `guest` is one that came with a saved game, and counts last."""
        self._guest = guest or self._guest
        self.packs = [*installed().values(), *filter(None, [self._guest])]

    @property
    def layout(self) -> Layout:
        return self.version.layout

    @property
    def fit(self) -> Fit:
        return fit(self.layout, self.packs)

    @property
    def pack(self) -> Pack:
        return self.fit.pack

    @property
    def homes(self) -> Homes:
        return self.version.homes

    def faults_in(self, layout: Layout) -> list[Fault]:
        return judge.faults(layout, self.pack)

    def scenery_of(self, layout: Layout) -> Scenery:
        return layout_scenery(layout, self.pack)

    def version_of(self, layout: Layout) -> LayoutVersion:
        return LayoutVersion(self._with_models(layout), homes_of(layout))

    def _with_models(self, layout: Layout) -> Layout:
        """A layout whose pack or Operation has gone keeps what places it has."""
        found = fit(layout, self.packs)
        return layout if found.warning else with_models(layout, found.pack)

    def edit(self, layout: Layout, *, field: str = "") -> None:
        if (layout := self._with_models(layout)) != self.layout:
            self._add(LayoutVersion(layout, homes_of(layout, self.layout, self.homes)), field)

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

    def thumbnail(self) -> QImage:
        return thumbnail(layout_scenery(self.layout, self.pack))

    def text(self) -> str:
        return layout_text(self.layout)

    def read(self, path: Path) -> Read[LayoutVersion]:
        warnings: list[str] = []
        return Read(self.version_of(fit(LAYOUT.read(path, warnings)).layout), warnings)

    def save(self, *, ask: bool = False) -> bool:
        """Save the layout.

        The first save goes to the library, and asks for a name if there is none.
        """
        self.commit()
        if ask or self.target.path or self.layout.name.strip():
            return super().save(ask=ask)
        dialog = NameDialog(self.page, free_name(self.layout, self.pack), NAME_LIMIT)
        if not (name := dialog.ask()):
            return False
        self.edit(replace(self.layout, name=name))
        if not (saved := super().save(ask=dialog.elsewhere)):
            self.undo()  # the name, so that the next try asks again
        return saved

    def renamed(self, name: str, path: Path) -> None:
        """Follow its file. A name that was changed here, and not saved, stays."""
        old = self._stored.layout.name

        def named(version: LayoutVersion) -> LayoutVersion:
            layout = version.layout
            return LayoutVersion(
                replace(layout, name=name) if layout.name == old else layout, version.homes
            )

        self.commit()
        self._versions, self._stored = [*map(named, self._versions)], named(self._stored)
        self.target.follow(path)
        self._go_to(self._now)

    def _free_path(self) -> Path | None:
        return layout_path(self.title)

    def _saved(self) -> None:
        super()._saved()
        self.filed.emit()
