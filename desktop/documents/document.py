"""The life cycle of anything that the player works on: open, keep, save, recover, leave."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.documents import recovery
from desktop.documents.recovery import CopyInfo, Kept
from desktop.documents.recovery_copy import CatchUp, RecoveryCopy
from desktop.documents.save_target import SaveTarget
from desktop.long_work import Cancelled
from operations.storage.files import FileError, stamp_of, write

C = TypeVar("C")


class Read(NamedTuple, Generic[C]):
    """What was read from a file. `damage` says where and why reading stopped early."""

    content: C
    warnings: list[str]
    damage: str | None = None


class Document(QObject, Generic[C]):
    """The base of every document. Only `open` and `resume` replace its content, asking first."""

    opened = Signal()  # other content took over; `changed` follows
    changed = Signal()  # what is on show may be different
    status_changed = Signal()  # only the title, `dirty` or `warning` may be
    committing = Signal()  # for its `Editor`s
    asking = Signal()  # a question about it is coming, so it should be in sight
    remarked = Signal(str)  # about what was opened or saved

    saves = True  # False for what has no file format
    _asks_whenever_dirty = False  # True if `may_leave` asks even about changes that are kept

    def __init__(self, page: QWidget, target: SaveTarget) -> None:
        super().__init__(page)
        self.page, self.target = page, target
        self.copy = RecoveryCopy(self, self.info, self._write_copy, self.thumbnail)
        self.copy.problem_changed.connect(self.status_changed)

    # Each kind of document supplies these.

    @property
    def format(self) -> str:
        raise NotImplementedError

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def description(self) -> str:
        """For Home. Empty if there is nothing to continue."""
        raise NotImplementedError

    @property
    def dirty(self) -> bool:
        """Whether it holds anything that its own file does not."""
        raise NotImplementedError

    @property
    def can_undo(self) -> bool:
        raise NotImplementedError

    @property
    def can_redo(self) -> bool:
        raise NotImplementedError

    def undo(self) -> None:
        raise NotImplementedError

    def redo(self) -> None:
        raise NotImplementedError

    def text(self) -> str:
        raise NotImplementedError

    def read(self, path: Path) -> Read[C]:
        """Raises FileError, or Cancelled if it takes long and the player stops it."""
        raise NotImplementedError

    def _take(self, content: C, *, unsaved: bool) -> None:
        raise NotImplementedError

    def _saved(self) -> None:
        raise NotImplementedError

    def _write_copy(self, file: Path) -> CatchUp:
        raise NotImplementedError

    # And these, if it has more to show on Home.

    @property
    def finished(self) -> bool:
        return False

    def thumbnail(self) -> QImage:
        return QImage()

    # The life cycle

    @property
    def is_open(self) -> bool:
        return True

    @property
    def warning(self) -> str:
        """What would be lost if the app stopped now, and why."""
        if self.dirty and self.copy.problem:
            return f"{self.title} is not being kept. Save it somewhere else. {self.copy.problem}"
        return ""

    def commit(self) -> None:
        """Take in whatever its editors hold."""
        self.committing.emit()

    def flush(self) -> None:
        """Commit, and check the recovery copy against the document."""
        self.commit()
        if self.dirty:
            self.copy.keep()

    def has_changes_to(self, path: Path) -> bool:
        """Whether that is its own file, by any name, and lacks something that it holds."""
        self.commit()
        own = self.target.path
        return bool(self.dirty and own and os.path.realpath(own) == os.path.realpath(path))

    def may_leave(self) -> bool:
        """Whether it can be closed or replaced. The player is asked if something would be lost."""
        self.flush()
        if not self.warning:
            return True
        self.asking.emit()
        question, answers = f"Leave {self.title}?", {"discard": "Go On Without Saving"}
        answers = {"save": "Save"} | answers if self.dirty and self.copy.problem else answers
        answer = dialogs.choose(self.page, question, self.warning, **answers)
        return answer == "discard" or (answer == "save" and self.save() and self.may_leave())

    def open(self, content: C, path: Path | None = None, *, ask: bool = True) -> bool:
        """Replace the content. False if the player declines.

        Without `ask`, a later recovery copy of the file is not offered.
        """
        if ask and path:
            is_open = self.has_changes_to(path) and not self._asks_whenever_dirty
            unsaved = (copy for copy in recovery.copies_of(path) if copy.info.unsaved)
            later = None if is_open else next(unsaved, None)
            answer = ask_about_changes(self.page, path, later) if is_open or later else "open"
            if answer != "open":
                return answer == "resume" and (later is None or self.resume(later))
        stamp = path and stamp_of(path)
        if not self.may_leave():
            return False
        if path and stamp_of(path) != stamp and self.target.path == path.absolute():
            return True  # leaving has just saved to that very file, so `content` is stale
        self.copy.release()
        self.target.follow(path)
        self._take(content, unsaved=False)
        # A copy that is the same as the file is carried on, or Home would list both.
        alike = (copy for copy in recovery.copies_of(path) if copy.in_own_file)
        if not self.copy.file and (same := next(alike, None)):
            self.copy.adopt(same.file)
        self.flush()
        self._announce()
        return True

    def open_file(self, path: Path, *, ask: bool = True) -> bool:
        """Read a file and `open` it. Raises FileError, and then nothing has changed."""
        try:
            content, warnings, damage = self.read(path)
        except Cancelled:
            return False
        if damage and not ask:
            raise FileError(path, damage)
        if damage:
            text = f"{damage}\n\nAll before that can be read. The file is left as it is."
            if not dialogs.confirm(self.page, f"{path.name} is damaged.", text, "Open That Part"):
                return False
        # With no path, what could be read is never saved over the original.
        opened = self.open(content, None if damage else path, ask=ask)
        if opened and warnings:
            self.remarked.emit(f"{path.name}: {'; '.join(warnings[:3])}")
        return opened

    def resume(self, kept: Kept) -> bool:
        """Go on from a recovery copy. If that cannot be read, the player is told."""
        try:
            (content, _, damage), info = self._read_copy(kept.file), recovery.info_of(kept.file)
            damage = damage and _set_aside(kept.file, damage)
        except (FileError, Cancelled) as error:
            if isinstance(error, FileError):
                dialogs.complain(self.page, f"{kept.info.title} cannot be continued.", error)
            return False
        if not self.may_leave():
            return False
        self.copy.release()
        self.copy.adopt(kept.file)
        self.target.follow(Path(info.path) if info.path else None)
        self._take(content, unsaved=bool(damage) or info.unsaved or self.target.stamp != info.stamp)
        # The file as it was then, so that saving over a later change still asks first.
        self.target.stamp = info.stamp
        if damage:
            self.copy.keep()
        elif self.finished != info.finished:
            with suppress(FileError):
                recovery.write_info(kept.file, self.info())
        self._announce()
        if damage:
            self.remarked.emit(f"Only part of this could be read: {damage}")
        return True

    def save(self, *, ask: bool = False) -> bool:
        """Save to its own file. False if the player cancelled, or has been told why it failed."""
        self.commit()
        path, stamp = self.target.path, self.target.stamp
        if not self.target.save(self.page, self.title, self.text(), ask=ask, to=self._free_path()):
            return False
        self._saved()
        if path == self.target.path:
            recovery.discard_copies_of(path, stamp)
        self.status_changed.emit()
        if self.target.remark:
            self.remarked.emit(self.target.remark)
        return True

    def close(self) -> None:
        """Let go of the recovery copy as the app quits, once it `may_leave`."""
        self.copy.release()

    def _free_path(self) -> Path | None:
        """Where it can be saved for the first time with no question."""
        return None

    def _read_copy(self, file: Path) -> Read[C]:
        return self.read(file)

    def _announce(self) -> None:
        self.opened.emit()
        self.changed.emit()

    def info(self) -> CopyInfo:
        title, description, path = "Recovered", "", self.target.path
        with suppress(Exception):  # a fault in the wording must not stop the work being kept
            title = self.title
            description = self.description
        own = str(path) if path else None
        stamp = self.target.stamp
        return CopyInfo(self.format, title, description, self.dirty, own, stamp, self.finished)


def ask_about_changes(page: QWidget, path: Path, copy: Kept | None = None) -> str | None:
    """Ask whether to "resume" with a file's unsaved changes, or to "open" it as it was saved.

    They are in a recovery `copy`, or else open.
    """
    question = f"{path.name} is open already."
    text = "It has changes that are not saved. Go on with them, or open it as it was saved?"
    if copy:
        question = f"{path.name} has later changes that were not saved."
        text = f"They were kept automatically, at {copy.when:%H:%M on %d %b}."
    return dialogs.choose(page, question, text, resume="Continue with Them", open="Open as Saved")


def _set_aside(file: Path, damage: str) -> str:
    """Keep a damaged copy before it is written over, and say where. Raises FileError."""
    original = file.with_name(f"{os.urandom(8).hex()}.damaged")
    try:
        write(original, file.read_bytes())
    except (OSError, FileError) as error:
        raise FileError(file, f"{damage}; no copy of it could be made") from error
    return f"{damage}. The damaged file is kept as {original}"
