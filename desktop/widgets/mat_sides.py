"""The width and height of the mat."""

from PySide6.QtCore import QEvent, QSignalBlocker, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSpinBox, QWidget

from desktop.widgets.parts import label, row
from geometry.squares import Mat
from operations.aetherium.model.layout import MAT_SIDES

_HISTORY = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class _Side(QSpinBox):
    def __init__(self, name: str) -> None:
        super().__init__(minimum=MAT_SIDES[0], maximum=MAT_SIDES[-1])
        self.setAccessibleName(f"Mat {name}")

    def event(self, event: QEvent) -> bool:
        """Undo is for the whole layout, and not for the digits typed here."""
        history = isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY))
        return not history and super().event(event)


class MatSides(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes = width, height = _Side("width"), _Side("height")
        self.setLayout(row(width, label("×"), height, None))
        self.show_mat(Mat())
        for box in self.boxes:
            box.valueChanged.connect(lambda: self.edited.emit())

    @property
    def mat(self) -> Mat:
        return Mat(*(box.value() for box in self.boxes))

    def show_mat(self, mat: Mat) -> None:
        for box, side in zip(self.boxes, mat, strict=True):
            with QSignalBlocker(box):
                box.setValue(side)
