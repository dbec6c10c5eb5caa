"""Save and Save As, for any kind of document."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.settings import folder, settings
from operations.storage.files import FileError, Stamp, stamp_of, write
from operations.storage.originals import keep_typed
from operations.storage.reader import Format


class SaveTarget:
    """Where a document is kept, and how that file stood when we last read or wrote it.

    A `shelf` is the app's own folder for such files. If people may type them, `typed` is their
    format, and a file with comments is set aside before it is replaced.
    """

    def __init__(
        self, noun: str, suffix: str, shelf: str = "", typed: Format[Any] | None = None
    ) -> None:
        self.noun = noun
        self.suffix = suffix
        self._shelf, self.typed = shelf, typed
        self.remark = ""  # about the last save
        self.path: Path | None = None
        self.stamp: Stamp | None = None

    def follow(self, path: Path | None) -> None:
        self.path = path.absolute() if path else None
        self.stamp = stamp_of(path) if path else None

    def save(
        self, parent: QWidget, name: str, content: str, *, ask: bool = False, to: Path | None = None
    ) -> bool:
        """Write the file, asking where if need be. False if cancelled, or told why it failed.

        `to` is a free path, for a first save that needs no question.
        """
        path = None if ask else self.path or to
        if path and stamp_of(path) not in (self.stamp, None):
            answer = dialogs.choose(
                parent,
                f"{path.name} has changed on disk.",
                "Something else has written to it since it was opened here.",
                save_as="Save As…",
                replace="Replace It",
            )
            if answer is None:
                return False
            path = path if answer == "replace" else None
        path = path or dialogs.path_to_save(
            parent,
            f"Save {self.noun}",
            self.path.stem if self.path else name,
            {self.suffix: f"{self.noun.capitalize()}s"},
            self.path.parent if self.path else folder(self._shelf) if self._shelf else None,
        )
        if path is None:
            return False
        try:
            self.remark = keep_typed(path, self.typed) if self.typed else ""
            write(path, content)
        except FileError as error:
            kept = "Any earlier file is as it was. Try Save As, in another folder."
            dialogs.complain(parent, f"The {self.noun} was not saved.", f"{error}\n\n{kept}")
            return False
        self.follow(path)
        settings().remember(path)
        return True
