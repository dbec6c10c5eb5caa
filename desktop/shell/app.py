"""Starting Qt and the window."""

import gc
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QStandardPaths, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import resources
from desktop import dialogs, theme
from desktop.documents import recovery
from desktop.settings import folder, settings
from desktop.shell import crash, one_window
from desktop.shell.arrivals import Arrivals
from desktop.shell.window import USUAL_SIZE, Window
from desktop.widgets.images import encode
from operations.storage.files import write
from operations.storage.formats import format_of


class _Application(QApplication):
    file_sent = Signal(object)

    def event(self, event: QEvent) -> bool:
        # How macOS hands over a file that was double-clicked.
        if isinstance(event, QFileOpenEvent):
            self.file_sent.emit(Path(event.file()))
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


@contextmanager
def _folder_to_itself() -> Iterator[None]:
    """The data folder or, while a window has that, a scratch one with the same packs."""
    if lock := one_window.lock_folder():
        yield
        lock.unlock()
        return
    from tempfile import TemporaryDirectory  # slow to import, and seldom needed

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        shutil.copytree(folder("packs"), Path(scratch, "packs"))
        os.environ["AETHERIUM_HOME"] = scratch
        yield


def _screenshot(
    app: QApplication, file: Path | None, out: Path, size: tuple[int, int] | None
) -> None:
    """Save a picture of the window, with no dialog and no setting changed. Raises FileError."""
    settings().animation = False
    window = Window()
    if size or "window" not in settings().arrangement:
        window.resize(*size or USUAL_SIZE)  # a picture need not fit the screen
    if file:
        window.show_file(file, ask=False)
    _FirstPaint(window, lambda: QTimer.singleShot(150, app.exit))
    window.show()
    app.exec()
    picture = window.grab().toImage()
    window.leave()
    write(out, encode(picture))


def _play(
    app: _Application,
    listener: one_window.Listener,
    file: Path | None,
    size: tuple[int, int] | None,
) -> int:
    recovery.sweep()
    window = Window()
    if size:
        window.resize(*size)
    crash.install(window, window.flush)
    app.styleHints().colorSchemeChanged.connect(lambda: window.set_theme(settings().theme))
    arrivals = Arrivals(window)
    app.file_sent.connect(arrivals.take)
    listener.called.connect(arrivals.take)
    if file:  # its questions need a window to stand over
        _FirstPaint(window, lambda: arrivals.take(file))
    window.show()
    gc.freeze()
    gc.enable()
    return app.exec()


def run(file: Path | None, screenshot: Path | None, size: tuple[int, int] | None) -> int:
    # macOS also sends each argument as a file to open, and Qt drops only those that it was given.
    app = _Application(sys.argv)
    app.setWindowIcon(QIcon(str(resources.FOLDER / "icons" / "app.svg")))
    app.setApplicationName("Aetherium")
    menu = QStandardPaths.StandardLocation.ApplicationsLocation
    if QStandardPaths.locate(menu, "aetherium.desktop"):  # Wayland takes the icon from there
        app.setDesktopFileName("aetherium")
    if screenshot:
        theme.apply(app)
        with _folder_to_itself():
            _screenshot(app, file, screenshot, size)
        return 0
    try:
        listener = one_window.claim(file)
    except one_window.NoAnswer:
        advice = "Wait for it, or end it and start again. Your work is kept."
        dialogs.complain(None, "Aetherium is already running, and does not answer.", advice)
        return 2
    if listener is None:
        if file:
            format_of(file)  # so that the terminal too is told if it cannot be read
        return 0
    with closing(listener):
        theme.apply(app)  # only now, since a window that was quitting may have stored settings
        return _play(app, listener, file, size)
