"""Keeping windows within the screen."""

from PySide6.QtCore import QMargins, QRect, QSize
from PySide6.QtWidgets import QWidget

# For a title bar and borders, whose size is not known until a window has been shown.
_FRAME = QMargins(4, 32, 4, 4)


def room_for(window: QWidget) -> QRect:
    return window.screen().availableGeometry().marginsRemoved(_FRAME)


def resize_within_screen(window: QWidget, wanted: QSize) -> None:
    window.resize(wanted.boundedTo(room_for(window).size()))
