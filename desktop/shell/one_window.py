"""One window for a data folder: a second start hands its file to the first, and exits.

A lock in the folder decides which start is the first. That one listens on a local socket. Any
other sends it one line, the file's URL or nothing, and waits for a line in answer.
"""

import ctypes
import hashlib
import os
import sys
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QUrl, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from desktop.settings import folder

PATIENCE_SECONDS = 20.0  # for a window that is starting, busy or quitting
_LOOK_MS = 50
_ANY_PROCESS = -1


class NoAnswer(Exception):
    """Another window has the data folder, and does not answer."""


def address() -> str:
    """The socket's name. It is the same however the data folder is spelt."""
    place = os.fsencode(os.path.normcase(os.path.realpath(folder())))
    name = f"aetherium-{hashlib.blake2b(place, digest_size=8).hexdigest()}"
    # A bare name goes in the temporary folder, which on Linux is every user's.
    private = os.environ.get("XDG_RUNTIME_DIR", "") if sys.platform == "linux" else ""
    return str(Path(private, name)) if os.access(private, os.W_OK) else name


def lock_folder() -> QLockFile | None:
    """Lock the data folder, or give None if a running app has. A full disk does not stop this."""
    lock = QLockFile(str(folder() / "window.lock"))
    lock.setStaleLockTime(0)  # however long the game
    # The system refuses to remove a lock that is really held, whatever the file says.
    taken = lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0))
    return lock if taken or lock.error() != QLockFile.LockError.LockFailedError else None


class Listener(QObject):
    """Holds the data folder for this window, and takes what later starts hand over."""

    called = Signal(object)  # with a file's path, or None

    def __init__(self, lock: QLockFile) -> None:
        super().__init__()
        self._lock, self._server = lock, QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)
        QLocalServer.removeServer(address())  # a crash leaves one behind
        self._server.listen(address())

    def close(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _accept(self) -> None:
        while caller := self._server.nextPendingConnection():
            caller.disconnected.connect(caller.deleteLater)
            caller.readyRead.connect(partial(self._read, caller))
            self._read(caller)

    def _read(self, caller: QLocalSocket) -> None:
        if caller.canReadLine():
            file = QUrl.fromEncoded(caller.readLine().trimmed()).toLocalFile()
            caller.write(b"\n")
            caller.flush()
            self.called.emit(Path(file) if file else None)


def _hand_over(file: Path | None, deadline: float) -> bool:
    """Whether a running window has taken the file."""
    socket = QLocalSocket()
    socket.connectToServer(address())
    if not socket.waitForConnected(_LOOK_MS):
        return False
    if sys.platform == "win32":  # only the program that the player started may raise a window
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
    url = QUrl.fromLocalFile(file.absolute()) if file else QUrl()
    socket.write(url.toEncoded().append(b"\n"))
    socket.flush()
    return socket.waitForReadyRead(max(round((deadline - time.monotonic()) * 1000), _LOOK_MS))


def claim(file: Path | None) -> Listener | None:
    """Become the data folder's window, or give None once that has the file. Raises NoAnswer."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    # The socket is tried first, since a full disk or a deleted folder leaves a window no lock.
    while not _hand_over(file, deadline):
        if time.monotonic() > deadline:
            raise NoAnswer
        if lock := lock_folder():
            return Listener(lock)
        time.sleep(_LOOK_MS / 1000)
    return None
