"""A save that follows its record by appending, so that keeping an action costs almost nothing."""

import os
from pathlib import Path
from typing import Any

from operations.core.limits import MAX_SAVE, MEGABYTE
from operations.core.record import Note, Record
from operations.storage.files import write
from operations.storage.saves import MAX_LINES, Line, Rewind, dump_lines, dumps, played


class Journal:
    """Keeps a save up to date by appending whatever the record has that the file lacks."""

    def __init__(self, record: Record[Any], path: Path) -> None:
        """Writes the record whole. Raises FileError."""
        content = dumps(record).encode()
        write(path, content)
        self._record, self._path = record, path
        self._steps, self._posts = list(record.steps), len(record.posts)
        self._notes, self._pictures = dict(record.notes), dict(record.pictures)
        self._marks = {note.key: note for note in record.mark_notes}
        self._size, self._lines = len(content), content.count(b"\n")
        # Each draft of a note is a line, so the file is written afresh once it has doubled.
        self._room = min(2 * self._size + MEGABYTE, MAX_SAVE)

    def _news(self) -> list[Line]:
        """What the file lacks. It is then counted as written."""
        record, kept = self._record, self._record.shared_steps(self._steps)
        lines: list[Line] = []
        marks = {note.key: note for note in record.mark_notes}
        shelves: Any = (record.pictures, self._pictures), (record.notes, self._notes)
        for now, written in (*shelves, (marks, self._marks)):
            if now != written:
                lines += [item for key, item in now.items() if written.get(key) != item]
                written.update(now)
        if kept < len(self._steps):
            lines.append(Rewind(kept))
        lines += played(record, kept, self._posts)
        # Last, since the moves of a variation that was promoted must be in the file at every line.
        lines += [Note(key, "", after=0) for key in self._marks if key not in marks]
        self._marks = marks
        self._steps[kept:], self._posts = record.steps[kept:], len(record.posts)
        return lines

    def catch_up(self) -> bool:
        """Append what is new.

        False if the file is too long or was changed, and needs a new Journal.
        """
        lines = self._news()
        content = dump_lines(lines).encode()
        if self._size + len(content) > self._room or self._lines + len(lines) > MAX_LINES:
            return False
        try:
            with self._path.open("r+b") as file:
                if file.seek(0, os.SEEK_END) != self._size:
                    return False
                file.write(content)
        except OSError:
            return False
        self._size += len(content)
        self._lines += len(lines)
        return True
