"""The layout's name, Operation and mat, and the buttons that fill it."""

from random import Random

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from desktop.documents.library import NAME_LIMIT
from desktop.documents.packs import every_operation
from desktop.pages.workshop.document import LayoutDocument
from desktop.widgets.mat_sides import MatSides
from desktop.widgets.parts import button, column, form, row
from operations.aetherium.model.pack import Operation, Pack
from operations.aetherium.setup.generate import MatTooSmall
from operations.aetherium.setup.places import pool_left
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.balancing import generate_fair, scattered
from operations.core.text import counted


class Form(QWidget):
    notice = Signal(str)

    def __init__(self, document: LayoutDocument) -> None:
        super().__init__()
        self._document = document
        self._choices: list[tuple[Operation | None, Pack]] = []
        self.random = Random()
        self.name = QLineEdit(maxLength=NAME_LIMIT, placeholderText="Untitled layout")
        self.operation = QComboBox()
        self.operation.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.sides = MatSides()
        for box in self.sides.boxes:
            box.setKeyboardTracking(False)  # on the way to 100 the mat must not shrink to 10
        fields = form(("Name", self.name), ("Operation", self.operation), ("Mat", self.sides))
        fair = "Replace everything with a random layout that favours neither player"
        terrain = "Replace the terrain with as much on each player’s side"
        makers = row(
            button("Fair layout", self._generate, tip=fair),
            button("Scatter terrain", self._scatter, tip=terrain),
        )
        self.setLayout(column(fields, makers))

        self.name.textEdited.connect(
            lambda name: document.edit(replace(document.layout, name=name), field="name")
        )
        self.operation.activated.connect(self._choose)
        self.sides.edited.connect(self._resize)
        document.changed.connect(self._show)

    def list_operations(self) -> None:
        document = self._document
        self._choices = [(None, document.pack), *every_operation(document.pack)]
        self.operation.clear()
        for operation, pack in self._choices:
            title = operation.title if operation else "Any"
            self.operation.addItem(title if pack is document.pack else f"{title} ({pack.name})")
        self._show()

    def _show(self) -> None:
        layout = self._document.layout
        if self.name.text() != layout.name:
            self.name.setText(layout.name)
            self.name.setCursorPosition(0)
        ids = [operation and operation.id for operation, _ in self._choices]
        if layout.operation in ids:
            self.operation.setCurrentIndex(ids.index(layout.operation))
        self.sides.show_mat(layout.mat)

    def _choose(self, index: int) -> None:
        operation, pack = self._choices[index]
        layout = replace(self._document.layout, operation=operation.id if operation else None)
        self._document.edit(editing.repooled(layout, pack), pack)

    def _resize(self) -> None:
        self._document.edit(editing.resized(self._document.layout, self.sides.mat), field="mat")

    def _generate(self) -> None:
        before, pack = self._document.layout, self._document.pack
        usual = next((each for each in pack.operations if not each.layout), pack.operations[0])
        operation = pack.operation(before.operation) if before.operation else usual
        # Here a new Server is wanted, even for an Operation that has a fixed one.
        operation = replace(operation, layout=None, programs=())
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            only = replace(pack, operations=(operation,))
            layout = generate_fair(only, operation, before.mat, self.random)
        except MatTooSmall as error:
            self.notice.emit(f"Nothing was changed: {error}.")
            return
        finally:
            QApplication.restoreOverrideCursor()
        self._document.edit(replace(editing.centred(layout), name=before.name))
        if left := pool_left(layout, pack).total():
            self.notice.emit(f"The {layout.mat} mat had no place for {counted(left, 'Schema')}.")

    def _scatter(self) -> None:
        layout = scattered(self._document.layout, self._document.pack, self.random)
        if layout.terrain:
            self._document.edit(layout)
        elif layout.schemas:
            self.notice.emit("There is no room to scatter terrain evenly on this Server.")
        else:
            self.notice.emit("Terrain stands on Schemas, so lay some first.")
