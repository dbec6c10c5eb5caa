"""The one question that is asked before a layout goes into the library."""

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from desktop import dialogs
from desktop.widgets.parts import button, column, em, font, label, row


class NameDialog(QDialog):
    """Asks what to call a layout. Enter takes the suggestion, and typing replaces it.

    After Save As, `elsewhere` is true: the player wants a file outside the library.
    """

    def __init__(self, parent: QWidget, suggestion: str, limit: int) -> None:
        super().__init__(dialogs.over(parent))
        self.setWindowTitle("Keep in your library")
        self.elsewhere, self._suggestion = False, suggestion
        self.field = QLineEdit(suggestion, maxLength=limit, placeholderText=suggestion)
        self.field.setAccessibleName("Name of the layout")
        self.field.setFont(font(1.15))
        self.field.setMinimumWidth(em(22))
        self.field.selectAll()
        keep = button("Keep", self.accept, primary=True)
        other = button("Save As…", self._go_elsewhere, tip="As a file, in a folder of your choice")
        buttons = row(other, None, button("Cancel", self.reject), keep)
        prompt = label("What is this layout called?", bold=True)
        self.setLayout(column(prompt, self.field, buttons, margin=16, gap=12))
        keep.setDefault(True)
        self.field.setFocus()

    def _go_elsewhere(self) -> None:
        self.elsewhere = True
        self.accept()

    def ask(self) -> str | None:
        """The name, or None for Cancel."""
        accepted = self.exec()
        self.deleteLater()
        return " ".join(self.field.text().split()) or self._suggestion if accepted else None
