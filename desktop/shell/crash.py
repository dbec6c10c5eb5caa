"""An unexpected exception is logged and shown, and the game goes on."""

import platform
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from time import monotonic
from types import TracebackType

from PySide6.QtCore import QObject, QSize, Qt, Signal, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from desktop.settings import folder
from desktop.shell.release import release
from desktop.widgets.parts import button, column, em, label, row
from desktop.widgets.screen import resize_within_screen
from operations.core.limits import MEGABYTE

# A fault in painting comes back with every repaint, and must not trap the player in its dialog.
_QUIET_SECONDS = 60


def _log(details: str) -> Path | None:
    path = folder() / "errors.log"
    try:
        if path.exists() and path.stat().st_size > MEGABYTE:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{details}\n")
    except OSError:
        return None
    return path


def _details(error: BaseException) -> str:
    return (
        f"{datetime.now():%Y-%m-%d %H:%M:%S}  Aetherium {release()}, Python "
        f"{platform.python_version()}, Qt {qVersion()}, {platform.platform()}\n"
        + "".join(traceback.format_exception(error))
    )


class CrashDialog(QDialog):
    def __init__(self, window: QWidget, details: str, log: Path | None) -> None:
        super().__init__(window)
        self.setWindowTitle("Aetherium")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.details = QPlainTextEdit(details, readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("Details of the error")
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.copy = button("Copy details", self._copy)
        self.carry_on = button("Carry on", self.accept, primary=True)
        advice = "This is a fault in the app. Your game is as it was, and you can carry on."
        self.setLayout(
            column(
                label("Something went wrong", scale=1.3, bold=True),
                label(advice),
                self.details,
                label(f"These details are also in {log}" if log else "", muted=True),
                row(self.copy, None, self.carry_on),
                margin=16,
                gap=10,
            )
        )
        resize_within_screen(self, QSize(em(42), em(26)))
        self.carry_on.setFocus()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())
        self.copy.setText("Copied")


class _Reporter(QObject):
    _caught = Signal(str, object)

    def __init__(self, window: QWidget, flush: Callable[[], None]) -> None:
        super().__init__(window)
        self._window, self._flush = window, flush
        self._seen: dict[object, float] = {}
        # Queued, since the exception may have come from another thread or from inside a paint.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def hook(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            self._window.close()
            return
        place = kind, *((frame.f_code, line) for frame, line in traceback.walk_tb(trace))
        if monotonic() < self._seen.get(place, 0):
            return
        self._seen[place] = monotonic() + _QUIET_SECONDS
        details = _details(error)
        log = _log(details)
        if sys.stderr:
            print(details, file=sys.stderr)
        with suppress(RuntimeError):  # the window has gone
            self._caught.emit(details, log)

    def _show(self, details: str, log: Path | None) -> None:
        shown = [each for each in self._window.findChildren(CrashDialog) if each.isVisible()]
        if shown:
            shown[0].details.appendPlainText(details)
        else:
            CrashDialog(self._window, details, log).show()
        self._flush()


def install(window: QWidget, flush: Callable[[], None]) -> None:
    """Catch unexpected exceptions. `flush` is called first, so that all work is kept."""
    reporter = _Reporter(window, flush)

    def from_thread(caught: threading.ExceptHookArgs) -> None:
        if caught.exc_value and caught.exc_type is not SystemExit:
            reporter.hook(caught.exc_type, caught.exc_value, caught.exc_traceback)

    sys.excepthook = reporter.hook
    threading.excepthook = from_thread
