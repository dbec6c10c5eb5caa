"""A voyage as a document: its log book, and the one history of all that is done to it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.documents.document import Read
from desktop.documents.playthrough import Playthrough
from desktop.long_work import run_long
from operations.coiled import titles
from operations.coiled.book import Book, Scene
from operations.coiled.game import VOYAGE, describe_briefly
from operations.coiled.history import Deed, History, Played, Rewritten
from operations.coiled.names import Names, of_voyage
from operations.coiled.prose import Block
from operations.coiled.state import Voyage
from operations.core.record import Note, Picture, Record
from operations.core.rules import Action
from operations.core.text import counted

OWN_ANOMALIES = "option/own-anomalies"  # a note, which is there while the player types them in


class VoyageDocument(Playthrough[Voyage]):
    restored = Signal(str)  # undo or redo has put back the note with this key

    def __init__(self, page: QWidget) -> None:
        super().__init__(page, VOYAGE, describe_briefly)
        self.history = History()
        self._book: Book | None = None
        self._last_read: Book | None = None  # made while reading, where Cancel can still stop it
        self._refused: dict[str, Note] = {}
        self._removed: dict[str, Picture] = {}  # from the writing: an undo may bring them back

    @property
    def book(self) -> Book:
        """The log book of the open voyage, as it stands."""
        assert self._book
        self._book.follow()
        return self._book

    @property
    def finished(self) -> bool:
        return bool(self.record and (self.record.state.finished or self.book.closed))

    @property
    def title(self) -> str:
        given = self.record and Names(self.record.notes).given(of_voyage(self.record.first.start))
        return given or super().title

    @property
    def description(self) -> str:
        if self.record and self.book.closed:
            return f"Closed at a death, after {counted(self.record.state.jumps, 'Jump')}."
        return super().description

    @property
    def own_anomalies(self) -> bool:
        return bool(self.book.note(OWN_ANOMALIES))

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
        self._book, self.history = bound, History()
        self._refused, self._removed = {}, {}

    # Writing

    def draft(self, key: str) -> Note:
        """What was last written there, even if it was too much to keep."""
        return self._refused.get(key) or self.book.record.notes.get(key) or Note(key, "")

    def text_of(self, scene: Scene) -> list[Block]:
        return self.book.text(scene, self._refused.get(scene.key))

    def write(self, *notes: Note, grows: bool = False) -> None:
        """Keep notes as one step of the history. Typing `grows` the step before, till it closes."""
        before = tuple(self.draft(note.key) for note in notes)
        if before != notes:
            self.history.add(Rewritten(before, notes), grows=grows)
            self._put(notes)

    def write_scene(self, scene: Scene, blocks: Sequence[Block], *, grows: bool = False) -> None:
        """Keep a scene's whole text, which takes the place of any answers that it was made of."""
        book, title = self.book, titles.of_scene(self.book, scene)
        note = book.as_note(scene, title.whole if scene.opening else title.name, blocks)
        spent = (replace(answer, text="", pictures=()) for answer in book.answers(scene))
        self.write(note, *spent, grows=grows)

    def picture(self, key: str) -> Picture | None:
        kept = self.book.record.pictures.get(key)
        return kept if kept and kept.data else self._removed.get(key)

    def add_picture(self, picture: Picture) -> None:
        """Keep a picture that a note is about to show. Raises Refusal if there is no room."""
        if self.book.record.pictures.get(picture.key) != picture:
            self.book.record.keep(picture)
            self.keep(picture)

    def _put(self, notes: Sequence[Note]) -> None:
        """Store notes, keeping words in their new place before they leave their old one."""
        record = self.book.record
        shown = {key for note in notes for key in self.draft(note.key).pictures}
        for note in sorted(notes, key=lambda note: not note.text):
            for key in note.pictures:
                if (picture := self.picture(key)) and record.pictures.get(key) is not picture:
                    self.keep(picture)
            self._refused.pop(note.key, None)
            self.keep(note)
            if note.key in self.unkept:
                self._refused[note.key] = note
                return
        for key in shown:  # a picture that no note shows any longer gives its room back
            unused = not any(key in note.pictures for note in record.notes.values())
            if unused and (picture := self.picture(key)):
                self._removed[key] = picture
                self.keep(Picture(key, b""))

    # The history

    def act(self, *actions: Action) -> bool:
        if not (record := self.record):
            return False
        self.commit()
        kept, done = len(record.steps), super().act(*actions)
        if steps := record.steps[kept:]:
            self.history.add(Played(kept, (), tuple(steps)))
            self.status_changed.emit()
        return done

    def rewind(self, count: int) -> None:
        self.commit()
        self.history.add(deed := Played(count, tuple(self.book.record.steps[count:]), ()))
        self._bring_about(deed)

    def take_back(self) -> None:
        """Undo the last move, but none of the writing that has followed it."""
        record = self.book.record
        self.rewind(len(record.steps) - len(record.undoable()))

    @property
    def can_undo(self) -> bool:
        return bool(self.history.past) or super().can_undo

    @property
    def can_redo(self) -> bool:
        return bool(self.history.future)

    def undo(self) -> None:
        self.commit()
        if self.can_undo:
            steps, last = self.book.record.steps, self.book.record.undoable()
            self._bring_about(self.history.undo(Played(len(steps) - len(last), (), tuple(last))))

    def redo(self) -> None:
        self.commit()
        if self.can_redo:
            self._bring_about(self.history.redo())

    def _bring_about(self, deed: Deed) -> None:
        if isinstance(deed, Rewritten):
            self._put(deed.after)
            self.restored.emit(deed.after[0].key)
            return
        with self.moving() as record:
            record.rewind(deed.kept)
            for step in deed.after:
                record.follow(step)
