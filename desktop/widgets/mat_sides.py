"""The width and height of the mat."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from desktop.widgets.parts import label, row
from geometry.squares import Mat
from operations.aetherium.model.layout import MAT_SIDES


def _side(name: str) -> QSpinBox:
    box = QSpinBox(minimum=MAT_SIDES[0], maximum=MAT_SIDES[-1])
    box.setAccessibleName(f"Mat {name}")
    return box


class MatSides(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes = width, height = _side("width"), _side("height")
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
