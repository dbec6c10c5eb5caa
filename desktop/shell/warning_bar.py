"""A warning that stands for as long as it is true. Nothing can dismiss or replace it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QStatusBar

from desktop.widgets.parts import announce, label


class WarningBar(QStatusBar):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, sizeGripEnabled=False)
        self.setObjectName("warning")
        self.text = label(bold=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.setMinimumWidth(1)  # so that a long path cannot widen the window
        self.addPermanentWidget(self.text, 1)
        window.setStatusBar(self)
        self.hide()

    def warn(self, warnings: list[str]) -> None:
        text = "\n".join(f"⚠ {warning}" for warning in warnings if warning)
        if text != self.text.text():
            self.text.setText(text)
            self.setVisible(bool(text))
            announce(self, text)
