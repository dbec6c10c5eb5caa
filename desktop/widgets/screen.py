"""Keeping windows within the screen."""

from PySide6.QtCore import QMargins, QRect, QSize
from PySide6.QtWidgets import QWidget

# For a title bar and borders, whose size is not known until a window has been shown.
_FRAME = QMargins(4, 32, 4, 4)


def room_for(window: QWidget) -> QRect:
    return window.screen().availableGeometry().marginsRemoved(_FRAME)


def resize_within_screen(window: QWidget, wanted: QSize) -> None:
    window.resize(wanted.boundedTo(room_for(window).size()))


def bring_on_to_screen(window: QWidget) -> None:
    """Fit a window on the screen, since its size may have come from a larger one."""
    room, area = room_for(window), window.geometry()
    if not (window.isMaximized() or window.isFullScreen() or room.contains(area)):
        area.setSize(area.size().boundedTo(room.size()))
        area.moveRight(min(area.right(), room.right()))
        area.moveBottom(min(area.bottom(), room.bottom()))
        area.moveTo(max(area.left(), room.left()), max(area.top(), room.top()))
        window.setGeometry(area)
