"""A picture's caption and size."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QDialog, QLineEdit, QPushButton, QWidget

from desktop.widgets.parts import button, column, em, form, row
from operations.coiled.prose import Figure, Size

MAX_CAPTION = 300


class FigureDialog(QDialog):
    changed = Signal(object)  # the Figure as it is to be
    removed = Signal()

    def __init__(self, parent: QWidget, figure: Figure) -> None:
        super().__init__(parent)
        self.setWindowTitle("Picture")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._key = figure.key
        self.caption = QLineEdit(figure.caption, maxLength=MAX_CAPTION)
        self.sizes = {size: QPushButton(size.capitalize(), autoDefault=False) for size in Size}
        group = QButtonGroup(self)
        for size, choice in self.sizes.items():
            group.addButton(choice)
            choice.setCheckable(True)
            choice.setChecked(size is figure.size)
        done = button("Done", self._done, primary=True)
        done.setDefault(True)
        fields = form(("Caption", self.caption), ("Size", row(*self.sizes.values(), None)))
        buttons = row(button("Remove", self._remove), None, button("Cancel", self.reject), done)
        self.setLayout(column(fields, buttons, margin=14, gap=14))
        self.setMinimumWidth(em(24))
        self.caption.setFocus()

    def _done(self) -> None:
        size = next(size for size, choice in self.sizes.items() if choice.isChecked())
        self.changed.emit(Figure(self._key, self.caption.text().strip(), size))
        self.accept()

    def _remove(self) -> None:
        self.removed.emit()
        self.accept()
