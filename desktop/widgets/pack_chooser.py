"""A list of the built-in pack and the player's own."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from desktop import dialogs
from desktop.documents.packs import P, own_packs, pack_titles, read_pack
from operations.storage.files import FileError
from operations.storage.reader import Format


class PackChooser(QComboBox, Generic[P]):
    """A list to pick a pack from. `pack` is always one that could be read."""

    chosen = Signal()

    def __init__(self, kind: Format[P], built_in: Callable[[], P]) -> None:
        super().__init__()
        self.setAccessibleName("Content pack")
        self._kind, self._built_in = kind, built_in
        self._path: Path | None = None
        self.pack = built_in()
        self.activated.connect(lambda: self.choose(self.currentData()))
        self._list()

    def _list(self) -> None:
        self.clear()
        self.addItem("Built-in", None)
        self.setCurrentIndex(0)  # which Qt does not do for a box that has a placeholder
        paths = own_packs(self._kind)
        for path, title in pack_titles(self._kind, filter(None, (*paths, self._path))).items():
            self.addItem(title, path)
            if path == self._path:
                self.setCurrentIndex(self.count() - 1)

    def reread(self) -> P:
        """The chosen pack as it is now, since it may have been edited."""
        with suppress(FileError):
            self.pack = read_pack(self._kind, self._path)[0] if self._path else self.pack
        self._list()
        return self.pack

    def showPopup(self) -> None:
        self._list()
        super().showPopup()

    def choose(self, path: Path | None) -> None:
        try:
            self.pack, warnings = read_pack(self._kind, path) if path else (self._built_in(), [])
        except FileError as error:
            self._list()
            dialogs.complain(self, "That pack cannot be used.", error)
            return
        self._path = path
        self._list()
        if warnings:
            dialogs.complain(self, f"{path} has keys that are not used.", "\n".join(warnings[:10]))
        self.chosen.emit()
