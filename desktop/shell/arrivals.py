"""Files that the desktop sends to the window, as by a double-click."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from desktop.shell.window import Window

_LOOK_MS = 100


class Arrivals(QObject):
    """Opens each in turn, but never under a dialog, a menu or a drag: those finish first."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._waiting: list[Path] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._open_next)

    def take(self, file: Path | None) -> None:
        """Bring the window forward, and open the file if there is one."""
        window = self._window
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        front = QApplication.activeModalWidget() or window
        front.raise_()
        front.activateWindow()
        if file and file not in self._waiting:
            self._waiting.append(file)
            if front is not window:
                window.say(f"{file.name} will open when you have closed the dialog.")
            if len(self._waiting) == 1:
                self._timer.start(0)

    def _open_next(self) -> None:
        app = QApplication
        if app.activeModalWidget() or app.activePopupWidget() or app.mouseButtons():
            self._timer.start(_LOOK_MS)
            return
        try:
            self._window.open_path(self._waiting[0])
        finally:
            del self._waiting[0]  # only now, so that no second one starts meanwhile
            if self._waiting:
                self._timer.start(0)
