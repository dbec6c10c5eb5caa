"""A voyage as a document, with its log book."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from desktop.documents.document import Read
from desktop.documents.playthrough import Playthrough
from desktop.long_work import run_long
from operations.coiled.book import Book
from operations.coiled.game import VOYAGE, describe
from operations.coiled.names import Names, of_voyage
from operations.coiled.state import Voyage
from operations.core.record import Note, Picture, Record


class VoyageDocument(Playthrough[Voyage]):
    def __init__(self, page: QWidget) -> None:
        super().__init__(page, VOYAGE, describe)
        self._book: Book | None = None
        self._last_read: Book | None = None  # bound ahead, where Cancel can still stop it
        self._refused: dict[str, Note] = {}
        # Each picture that has left the writing, since an undo or a paste may bring it back.
        self._removed: dict[str, Picture] = {}

    @property
    def book(self) -> Book:
        """Of the open voyage, as it stands."""
        assert self._book
        self._book.follow()
        return self._book

    @property
    def finished(self) -> bool:
        return bool(self.record and self.record.state.finished)

    @property
    def title(self) -> str:
        if not self.record or self.target.path:
            return super().title
        start = self.record.first.start
        return Names(self.record.notes).given(of_voyage(start)) or super().title

    def read(self, path: Path) -> Read[Record[Voyage] | None]:
        read = super().read(path)
        if read.content:
            bind = partial(Book, read.content)
            self._last_read = run_long(self.page, "Opening the log book…", bind)
        return read

    def _take(self, content: Record[Voyage] | None, *, unsaved: bool) -> None:
        super()._take(content, unsaved=unsaved)
        bound, self._last_read = self._last_read, None
        if bound is None or bound.record is not content:
            bound = Book(content) if content else None
        self._book = bound
        self._refused, self._removed = {}, {}

    def draft(self, key: str) -> Note | None:
        """What was last written there, even if it was too much to keep."""
        return self._refused.get(key) or self.book.record.notes.get(key)

    def picture(self, key: str) -> Picture | None:
        kept = self.book.record.pictures.get(key)
        return kept if kept and kept.data else self._removed.get(key)

    def write(self, note: Note) -> None:
        """Keep a note. A picture that no note shows any longer gives its room back."""
        record = self.book.record
        before = record.notes.get(note.key, note).pictures
        for key in note.pictures:
            if (picture := self.picture(key)) and record.pictures.get(key) is not picture:
                self.keep(picture)
        self.keep(note)
        self._refused.pop(note.key, None)
        if note.key in self.unkept:
            self._refused[note.key] = note
        for key in set(before) - set(note.pictures):
            shown = any(key in each.pictures for each in record.notes.values())
            if not shown and (picture := self.picture(key)):
                self._removed[key] = picture
                self.keep(Picture(key, b""))
