"""Starting Qt and the window."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import resources
from desktop import theme
from desktop.settings import settings
from desktop.shell import crash
from desktop.shell.window import USUAL_SIZE, Window
from desktop.widgets.images import encode
from operations.storage.files import write


class _Application(QApplication):
    open_path: Callable[[Path], None]

    def event(self, event: QEvent) -> bool:
        # How macOS hands over a file that was double-clicked.
        if isinstance(event, QFileOpenEvent):
            self.open_path(Path(event.file()))
        return super().event(event)


class _FirstPaint(QObject):
    def __init__(self, window: Window, then: Callable[[], None]) -> None:
        super().__init__(window)
        self._then = then
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self._then)
        return False


def _screenshot(app: QApplication, window: Window, file: Path | None, out: Path) -> None:
    """Save a picture of the window, with no dialog and no recent file. Raises FileError."""
    settings().animation = False
    if file:
        window.show_file(file, ask=False)
    _FirstPaint(window, lambda: QTimer.singleShot(150, app.exit))
    window.show()
    app.exec()
    picture = window.grab().toImage()
    window.close()
    write(out, encode(picture))


def run(file: Path | None, screenshot: Path | None, size: tuple[int, int] | None) -> int:
    # macOS also sends each argument as a file to open, and Qt drops only those that it was given.
    app = _Application(sys.argv)
    app.setWindowIcon(QIcon(str(resources.FOLDER / "icons" / "app.svg")))
    app.setApplicationName("Aetherium")
    theme.apply(app)
    window = Window()
    app.open_path = window.open_path
    if screenshot and "window" not in settings().arrangement:
        size = size or USUAL_SIZE  # a picture need not fit the screen
    if size:
        window.resize(*size)
    if screenshot:
        _screenshot(app, window, file, screenshot)
        return 0
    crash.install(window, window.flush)
    app.styleHints().colorSchemeChanged.connect(lambda: window.set_theme(settings().theme))
    if file:  # its questions need a window to stand over
        _FirstPaint(window, lambda: window.open_path(file))
    window.show()
    return app.exec()
