"""What the player has done of the lessons, missions and puzzles, as a set of ids.

Lessons are in the settings, under `learnt`. All else is a line of a file that is only appended to,
so that neither a second copy of the app nor a damaged line can take any away.
"""

import os
from contextlib import suppress

from desktop.settings import folder, settings
from operations.core.limits import MAX_DOCUMENT
from operations.storage.files import FileError, read_bytes, reason


class Achievements:
    """While there is a `problem`, what could not be written is held here, and tried again."""

    def __init__(self) -> None:
        self.problem = ""
        self._file = folder() / "progress.txt"
        self._unwritten: list[str] = []

    def done(self) -> set[str]:
        stored: list[str] = []
        with suppress(FileError):
            stored = read_bytes(self._file, MAX_DOCUMENT).decode("utf-8-sig", "replace").split()
        return {*settings().learnt, *stored, *self._unwritten}

    def add(self, *ids: str) -> None:
        done = self.done()
        self._unwritten += [id for id in dict.fromkeys(ids) if id not in done]
        if not self._unwritten:
            return
        try:
            folder()
            with self._file.open("a", encoding="utf-8") as file:
                # A line first, in case the last write was cut short.
                file.write("\n" + "\n".join(self._unwritten))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            self.problem = f"{self._file}: cannot be saved: {reason(error)}"
        else:
            self.problem, self._unwritten = "", []
