"""The layout's name, pack, Operation and mat, and the buttons that fill it."""

from functools import partial
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from desktop.board.tile_tray import TileChoice
from desktop.documents.editor import Editor
from desktop.documents.library import NAME_LIMIT
from desktop.long_work import Cancelled, run_long
from desktop.pages.workshop.document import LayoutDocument
from desktop.widgets.mat_sides import MatSides
from desktop.widgets.parts import alert, button, column, form, row
from operations.aetherium.model.layout import Layout
from operations.aetherium.setup.generate import MatTooSmall
from operations.aetherium.setup.places import pool_left
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.balancing import generate_fair, scattered, with_tiles
from operations.core.text import counted
from operations.core.workers import Progress


def _chooser() -> QComboBox:
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def _offer(box: QComboBox, titles: dict[str, str], chosen: str) -> None:
    box.clear()
    if chosen not in titles:
        box.addItem(f"{chosen} (missing)", chosen)
    for id, title in titles.items():
        box.addItem(title, id)
    box.setCurrentIndex(box.findData(chosen))


class LayoutForm(QWidget):
    notice = Signal(str)

    def __init__(self, document: LayoutDocument, choice: TileChoice) -> None:
        super().__init__()
        self._document, self._choice = document, choice
        self.random = Random()
        self.name = QLineEdit(maxLength=NAME_LIMIT, placeholderText="Untitled layout")
        self.pack, self.operation = _chooser(), _chooser()
        self.warning = alert()
        self.sides = MatSides()
        fields = form(
            ("Name", self.name),
            ("Pack", self.pack),
            ("Operation", self.operation),
            ("Mat", self.sides),
        )
        fair = "Replace everything with a fair random layout: of tiles, unless you picked Blank"
        terrain = "Replace the terrain with as much on each player’s side"
        makers = row(
            button("Fair layout", self._generate, tip=fair),
            button("Scatter terrain", self._scatter, tip=terrain),
        )
        self.setLayout(column(fields, self.warning, makers))

        self._naming = Editor(self.name, document, self._rename)
        self.name.textEdited.connect(self._naming.touch)
        self.pack.activated.connect(self._choose_pack)
        self.operation.activated.connect(self._choose_operation)
        self.sides.edited.connect(self._resize)
        document.changed.connect(self._show)

    def _show(self) -> None:
        layout, pack, warning = self._document.fit
        if self.name.text() != layout.name and not self._naming.pending:
            self.name.setText(layout.name)
            self.name.setCursorPosition(0)
        packs = {each.name: each.name for each in self._document.packs}
        _offer(self.pack, packs, layout.pack if warning and layout.pack else pack.name)
        # One that is played only on its own Server has no use for another.
        usable = (o for o in pack.operations if not o.as_drawn or o.id == layout.operation)
        titles = {"": "Any"} | {each.id: each.title for each in usable}
        _offer(self.operation, titles, layout.operation or "")
        self.warning.setText(f"{warning} Choose another above.")
        self.warning.setVisible(bool(warning))
        self.sides.show_mat(layout.mat)

    def _rename(self) -> None:
        self._document.edit(replace(self._document.layout, name=self.name.text()), field="name")

    def _choose_pack(self) -> None:
        layout, name = self._document.layout, self.pack.currentData()
        if pack := next((each for each in self._document.packs if each.name == name), None):
            operation = pack.operation_of(layout)
            layout = replace(pack.claimed(layout), operation=operation and operation.id)
            self._document.edit(editing.repooled(layout, pack))

    def _choose_operation(self) -> None:
        pack = self._document.pack
        layout = replace(self._document.layout, operation=self.operation.currentData() or None)
        self._document.edit(editing.repooled(pack.claimed(layout), pack))

    def _resize(self) -> None:
        # From the mat that it had at first, or the 10 on the way to 100 would slide the Server.
        first = self._document.before("mat").layout
        self._document.edit(editing.resized(first, self.sides.mat), field="mat")

    def _generate(self) -> None:
        before, pack = self._document.layout, self._document.pack
        usual = next((each for each in pack.operations if not each.layout), pack.operations[0])
        operation = pack.operation_of(before) or usual
        # Here a new Server is wanted, even for an Operation that has a fixed one.
        operation = editing.only_setup(operation)
        only = replace(pack, operations=(operation,))
        blank = self._choice.blank

        def work(progress: Progress) -> Layout:
            layout = generate_fair(only, operation, before.mat, self.random, progress)
            return layout if blank else with_tiles(layout, only, self.random, progress)

        try:
            layout = run_long(self, "Looking for a fair layout…", work)
        except MatTooSmall as error:
            self.notice.emit(f"Nothing was changed: {error}.")
            return
        except Cancelled:
            return
        self._document.edit(replace(pack.claimed(editing.centred(layout)), name=before.name))
        if left := pool_left(layout, pack).total():
            self.notice.emit(f"The {layout.mat} mat had no place for {counted(left, 'Schema')}.")

    def _scatter(self) -> None:
        work = partial(scattered, self._document.layout, self._document.pack, self.random)
        try:
            layout = run_long(self, "Scattering terrain…", work)
        except Cancelled:
            return
        if layout.terrain:
            self._document.edit(layout)
        elif layout.schemas:
            self.notice.emit("There is no room to scatter terrain evenly on this Server.")
        else:
            self.notice.emit("Terrain stands on Schemas, so lay some first.")
