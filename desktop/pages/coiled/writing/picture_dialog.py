"""A picture's caption and size."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QDialog, QLineEdit, QPushButton, QWidget

from desktop.widgets.parts import button, column, em, form, row
from operations.coiled.prose import Illustration, Size

MAX_CAPTION = 300


class PictureDialog(QDialog):
    """A picture's settings. Each change shows in the text at once, and is kept with it."""

    changed = Signal(object)  # the Illustration as it is to be, or None to remove it

    def __init__(self, parent: QWidget, picture: Illustration) -> None:
        super().__init__(parent)
        self.setWindowTitle("Picture")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._key = picture.key
        self.caption = QLineEdit(picture.caption, maxLength=MAX_CAPTION)
        self.caption.textEdited.connect(self._change)
        self.sizes = {size: QPushButton(size.capitalize(), autoDefault=False) for size in Size}
        group = QButtonGroup(self)
        group.buttonClicked.connect(self._change)
        for size, choice in self.sizes.items():
            group.addButton(choice)
            choice.setCheckable(True)
            choice.setChecked(size is picture.size)
        done = button("Done", self.accept, primary=True)
        done.setDefault(True)
        fields = form(("Caption", self.caption), ("Size", row(*self.sizes.values(), None)))
        buttons = row(button("Remove", self._remove), None, done)
        self.setLayout(column(fields, buttons, margin=14, gap=14))
        self.setMinimumWidth(em(24))
        self.caption.setFocus()

    def _change(self) -> None:
        size = next(size for size, choice in self.sizes.items() if choice.isChecked())
        self.changed.emit(Illustration(self._key, self.caption.text().strip(), size))

    def _remove(self) -> None:
        self.changed.emit(None)
        self.accept()
