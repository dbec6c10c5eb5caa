"""What a game of Aetherium adds to a playthrough."""

import time
from contextlib import suppress

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.board.picture import thumbnail
from desktop.board.positions import scenery_of
from desktop.documents import results
from desktop.documents.playthrough import Playthrough
from operations.aetherium.model.pack import Pack
from operations.aetherium.play import seats
from operations.aetherium.play.game import AETHERIUM, Position, new_game
from operations.aetherium.play.report import describe, headline
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import Begin, Boot
from operations.core.text import isolated
from operations.storage.files import FileError


class GameDocument(Playthrough[Position]):
    def __init__(self, page: QWidget) -> None:
        super().__init__(page, AETHERIUM, describe)
        self.changed.connect(self._count_result)

    @property
    def pack(self) -> Pack:
        assert self.record and isinstance(self.record.first, Boot)
        return self.record.first.pack

    @property
    def title(self) -> str:
        if self.target.path or self.record is None or isinstance(self.record.state, Boot):
            return super().title
        return isolated(" v ".join(self.record.state.table.names))

    @property
    def description(self) -> str:
        return headline(self.record.state) if self.record and self._worth_keeping else ""

    @property
    def finished(self) -> bool:
        state = self.record and self.record.state
        return isinstance(state, Play) and state.outcome is not None

    def thumbnail(self) -> QImage:
        return thumbnail(scenery_of(self.record.state)) if self.record else QImage()

    @property
    def _worth_keeping(self) -> bool:
        """Once it has a copy or a file, it is kept whatever is undone."""
        return bool(
            self.copy.file or self.target.path or (self.record and seats.played(self.record))
        )

    def _keep(self) -> None:
        if self._worth_keeping:
            super()._keep()

    def _count_result(self) -> None:
        """If that fails, the page of records tries again from the save, and says why."""
        if self.record and self.saves and self.finished:
            saved = None if self.dirty else self.target.stamp
            with suppress(FileError):
                results.count(self.record, saved[0] / 1e9 if saved else time.time())

    def start(self, pack: Pack, begin: Begin) -> bool:
        return self.open(new_game(pack)) and self.act(begin)

    def rematch(self) -> None:
        assert self.record
        self.start(self.pack, seats.rematch(self.record))

    def redo(self) -> None:
        with self._moving() as record:
            seats.redo(record)

    def undo(self) -> None:
        assert self.record
        count, question = seats.undo_point(self.record), "Undo past a roll or a reveal?"
        seen = "This takes back a roll or a card that has been seen. Dice fall the same way again."
        if not seats.seen_since(self.record, count) or dialogs.confirm(
            self.page, question, seen, "Undo"
        ):
            self.rewind(count)
