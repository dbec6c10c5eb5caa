"""Work that may take a while. It runs in a thread, and shows progress and Cancel if it does."""

import gc
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QLabel, QProgressBar, QPushButton, QVBoxLayout, QWidget

if TYPE_CHECKING:  # the window opens without waiting for multiprocessing
    from operations.core.workers import Progress

T = TypeVar("T")

_PATIENCE_SECONDS = 0.25  # quicker work is over before a dialog would be read
_LOOK_MS = 40


class Cancelled(Exception):
    """The player stopped the work."""


class ProgressDialog(QDialog):
    """Shows the progress of long work, and stays until the work has really stopped."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent and parent.window())
        self.setWindowTitle("Aetherium")
        self._done, self._total, self._cancelled = 0, 0, False
        self.bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.bar.setAccessibleName(title)
        self.cancel = QPushButton("Cancel")
        self.cancel.clicked.connect(self.reject)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 16)
        column.setSpacing(10)
        column.addWidget(QLabel(title, textFormat=Qt.TextFormat.PlainText, wordWrap=True))
        column.addWidget(self.bar)
        column.addWidget(self.cancel, alignment=Qt.AlignmentFlag.AlignRight)
        self.setMinimumWidth(22 * self.fontMetrics().height())

    def progress(self, done: int, total: int) -> None:
        """Called by the work, in its thread."""
        if self._cancelled:
            raise Cancelled
        self._done, self._total = done, total

    def reject(self) -> None:
        self._cancelled = True
        self.cancel.setText("Stopping…")
        self.cancel.setEnabled(False)

    def watch(self, work: Future[Any]) -> None:
        def look() -> None:
            self.bar.setMaximum(self._total)
            self.bar.setValue(self._done)
            gc.collect(1)  # what the work has dropped since the last look
            if work.done():
                self.accept()

        timer = QTimer(self, interval=_LOOK_MS)
        timer.timeout.connect(look)
        timer.start()
        self.exec()
        timer.stop()


@contextmanager
def _collector_held() -> Iterator[None]:
    """Pause garbage collection, which could otherwise destroy a widget in the wrong thread."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def run_long(parent: QWidget, title: str, work: Callable[["Progress"], T]) -> T:
    """Run `work` in a thread, showing its progress. Raises Cancelled, or whatever `work` does.

    `work` must touch no widget, and should report its progress just before it writes anything: that
    call is what raises Cancelled.
    """
    dialog = ProgressDialog(parent, title)
    with _collector_held(), ThreadPoolExecutor(1) as thread:
        running = thread.submit(work, dialog.progress)
        if wait([running], _PATIENCE_SECONDS).not_done:
            dialog.watch(running)
    dialog.deleteLater()
    return running.result()
