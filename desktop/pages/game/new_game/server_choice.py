"""The middle of the new-game screen: where the Server comes from, and how it looks."""

from contextlib import suppress
from enum import StrEnum
from functools import partial
from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from desktop.board.preview import Preview
from desktop.board.scenery import Scenery, figures_of, zone_areas
from desktop.long_work import Cancelled, run_long
from desktop.widgets.mat_sides import MatSides
from desktop.widgets.parts import button, column, label, row
from desktop.widgets.shortened import Shortened
from geometry.squares import Mat, Square
from operations.aetherium.computer.fair_setup import fair_server
from operations.aetherium.model.layout import (
    LARGE,
    MAT_SIDES,
    PLAYERS,
    PYLONS_EACH,
    SIZE_NAMES,
    Layout,
    Node,
    Pylon,
    Schema,
)
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.tiles import tray, with_tile
from operations.aetherium.setup.generate import MatTooSmall
from operations.aetherium.setup.loading import fixed_models, starting_control
from operations.aetherium.setup.places import need_of
from operations.aetherium.workshop.fairness import fairness


class Source(StrEnum):
    TURNS = "turns"
    FAIR = "fair"
    SAVED = "saved"


_SOURCES = {
    Source.TURNS: ("Lay it by turns", "As at the table: take turns to place each piece."),
    Source.FAIR: ("Fair Server now", "A random Server that favours neither player."),
    Source.SAVED: ("Saved layout…", "One from your library, or one that comes with the app."),
}


def _pool_laid_out(pack: Pack, operation: Operation) -> Layout:
    """The pieces side by side, as they would lie beside the mat."""
    sizes = [size for size, count in operation.pool.sizes.items() for _ in range(count)]
    width = 1.5 * sum((size + 1) ** 2 for size in sizes) ** 0.5
    rows: list[list[Schema]] = [[]]
    x = y = 0
    for size in sizes:
        if rows[-1] and x + size > width:
            x, y = 0, y + rows[-1][0].size + 1
            rows.append([])
        rows[-1].append(Schema(size, Square(x, y)))
        x += size + 1
    middle, foot = MAT_SIDES[-1] // 2, y + rows[-1][0].size + 1
    schemas = tuple(
        Schema(each.size, each.at.shifted(middle - line[-1].footprint.last.x // 2, 0))
        for line in rows
        for each in line
    )
    nodes = tuple(Node(each.at.shifted(4, 4)) for each in schemas if each.size == LARGE)
    pylons = tuple(
        Pylon(Square(middle + 3 * place - 4, foot), player)
        for place, player in enumerate(sorted(PLAYERS * PYLONS_EACH))
    )
    mat = Mat(MAT_SIDES[-1], MAT_SIDES[-1])
    layout = Layout(mat=mat, schemas=schemas, nodes=nodes, pylons=pylons)
    for index, schema in enumerate(schemas):
        layout = with_tile(layout, index, next(iter(tray(pack.tiles, layout, schema.size)), None))
    return layout


class ServerChoice(QWidget):
    """The choice of a Server. `server` is what the game would start on, barring a `problem`."""

    changed = Signal()
    browse = Signal()  # for a saved layout
    edit = Signal()  # the Server on show
    dropped = Signal()  # the saved layout, for another source

    def __init__(self) -> None:
        super().__init__()
        self.source = Source.TURNS
        self.saved: Layout | None = None
        self.server, self.problem = Layout(mat=Mat(), schemas=()), ""
        self._fair: Layout | None = None
        self.sources = {source: self._source_button(source) for source in Source}
        self.preview, self.caption = Preview(), Shortened(muted=True)
        self.sides = MatSides()
        self.sides.edited.connect(self._again)
        self._mat = label("Mat", wrap=False)
        self.another = button("Another", self._again, tip="Make a different fair Server.")
        self._edit = button("Edit", self.edit.emit, tip="Open this Server in the workshop.")
        details = row(self._mat, self.sides, None, self.another, self._edit)
        whole = column(row(*self.sources.values(), gap=4), self.preview, self.caption, details)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def _source_button(self, source: Source) -> QPushButton:
        text, tip = _SOURCES[source]
        made = button(text, lambda: self._pick(source), tip=tip)
        made.setCheckable(True)
        made.setProperty("choice", True)
        return made

    def _pick(self, source: Source) -> None:
        if source is Source.SAVED:
            self.changed.emit()  # until one has been picked, the choice is as it was
            self.browse.emit()
            return
        if self.saved:
            self.dropped.emit()
        self.source, self.saved = source, None
        self._again()

    def _again(self) -> None:
        self._fair = None
        self.changed.emit()

    def take(self, saved: Layout | None, source: Source | None = None) -> None:
        """Choose a saved layout or, with none, a `source`. With neither, the source stays."""
        self.saved, self._fair = saved, None
        usual = Source.TURNS if self.source is Source.SAVED else self.source
        self.source = Source.SAVED if saved else source or usual

    def present(self, pack: Pack, operation: Operation) -> None:
        given = operation.layout if operation.as_drawn else self.saved or operation.layout
        if given or not self.sides.isEnabledTo(self):
            self.sides.show_mat(given.mat if given else Mat())
        self.sides.setEnabled(given is None)
        fair = given is None and self.source is Source.FAIR
        self.problem, empty = "", Layout(mat=self.sides.mat, schemas=())
        self.server = given or (self._made_fair(pack, operation) if fair else None) or empty
        for source, each in self.sources.items():
            fixed = operation.layout is not None and given is operation.layout
            each.setChecked(source is self.source and not fixed)
            each.setEnabled(not fixed or (source is Source.SAVED and not operation.as_drawn))
        self.another.setVisible(fair)
        self._edit.setVisible(bool(self.server.pieces or self.saved) and not operation.as_drawn)
        shown = self.server if self.server.pieces else _pool_laid_out(pack, operation)
        figures = figures_of(fixed_models(shown, operation, pack))
        control, zones = starting_control(shown, operation), zone_areas(operation, self.server)
        self.preview.show_scenery(Scenery(shown, control, figures, zones=zones))
        self.caption.setText(caption := self._caption(pack, operation))
        self.preview.setAccessibleName(caption)

    def _made_fair(self, pack: Pack, operation: Operation) -> Layout | None:
        if not (self._fair and self._fair.operation == operation.id):
            self._fair, mat = None, self.sides.mat
            self.problem = "No fair Server has been made. Press Another."
            with suppress(Cancelled):
                try:
                    self._fair = run_long(
                        self,
                        "Looking for a fair Server…",
                        partial(fair_server, pack, operation, mat, Random()),
                    )
                    self.problem = ""
                except MatTooSmall as error:
                    self.problem = f"{str(error)[0].upper()}{str(error)[1:]}."
        return self._fair

    def _caption(self, pack: Pack, operation: Operation) -> str:
        server = self.server
        if not server.pieces:
            pool = operation.pool.sizes.items()
            counts = ", ".join(f"{count} {SIZE_NAMES[size]}" for size, count in pool if count)
            return f"Schemas to lay: {counts}."
        named = f"{server.name} · " if server.name else ""
        if operation.as_drawn:
            return f"{named}The Operation’s own Server."
        found = None if need_of(server, pack) else fairness(server, pack)
        return named + (found.verdict().sentence if found else "Setup carries on from here.")
