"""One game in the window: its record, its dice and its file."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from desktop.documents.save_target import SaveTarget
from operations.core.record import Game, Note, Picture, Record, S
from operations.core.rules import Action, Refusal
from operations.storage import saves


class Playthrough(QObject, Generic[S]):
    """Widgets send actions here, and redraw on `changed`."""

    opened = Signal()  # another record took over, or none; `changed` follows
    recorded = Signal(list)  # lines for a save file, sent before anything is shown
    acted = Signal(list)  # the Steps just played; not sent for redo
    changed = Signal()  # the state on show may be another
    wrote = Signal(object)  # a Note or Picture was kept
    filed = Signal()  # it was saved
    refused = Signal(object)  # a Fault
    flushing = Signal()  # editors must `keep` their drafts now

    def __init__(self, game: Game[S], describe: Callable[[Record[S]], str]) -> None:
        super().__init__()
        self.game = game
        self.describe = describe
        self.record: Record[S] | None = None
        self.target = SaveTarget(game.noun, game.suffix)
        self.dirty = False
        self.real_dice = False
        self.viewing: int | None = None  # a past step on show, where nothing can be done

    @property
    def state(self) -> S | None:
        if self.record is None:
            return None
        return self.record.state if self.viewing is None else self.record.state_after(self.viewing)

    @property
    def title(self) -> str:
        return self.target.path.stem if self.target.path else f"Untitled {self.game.noun}"

    def open(self, record: Record[S] | None, path: Path | None = None) -> None:
        self.flushing.emit()
        self.record, self.viewing, self.dirty = record, None, False
        self.target.follow(path)
        if record and not record.steps and not self.real_dice:
            record.settle()
        self.opened.emit()
        self.changed.emit()

    def act(self, *actions: Action) -> bool:
        """Play actions, and the rolls they call for unless the dice are real. False if refused."""
        record = self.record
        if record is None or self.viewing is not None:
            return False
        before, fault = len(record.steps), None
        try:
            for action in actions:
                record.act(action)
                if not self.real_dice:
                    record.settle()
        except Refusal as refusal:
            fault = refusal.fault
        finally:
            if steps := record.steps[before:]:
                self._record([step.action for step in steps])
                self.acted.emit(steps)
                self.changed.emit()
        if fault:
            self.refused.emit(fault)
        return fault is None

    def roll(self) -> None:
        """Let the seeded dice make the roll that is due."""
        if self.record and self.record.state.roll:
            self.act(self.record.throw())

    def keep(self, item: Note | Picture) -> None:
        if self.record is None:
            return
        try:
            self.record.keep(item)
        except Refusal as refusal:
            self.refused.emit(refusal.fault)
            return
        self._record([item])
        self.wrote.emit(item)

    def view(self, count: int | None) -> None:
        """Show the game as it stood after `count` steps; None is the present."""
        present = count is None or self.record is None or count >= len(self.record.steps)
        self.viewing = None if present else count
        self.changed.emit()

    @property
    def can_undo(self) -> bool:
        return bool(self.record and self.record.undoable())

    @property
    def can_redo(self) -> bool:
        return bool(self.record and self.record.variations)

    def undo(self) -> None:
        if self.record and self.can_undo:
            self.rewind(len(self.record.steps) - len(self.record.undoable()))

    def rewind(self, count: int) -> None:
        if self.record:
            self.flushing.emit()
            self.record.rewind(count)
            self._record([saves.Rewind(count)])
            self.view(None)

    def redo(self) -> None:
        if self.record and self.can_redo:
            before = len(self.record.steps)
            self.record.redo()
            self._record([step.action for step in self.record.steps[before:]])
            self.view(None)

    def save(self, parent: QWidget, *, ask: bool = False) -> bool:
        self.flushing.emit()
        if self.record is None:
            return False
        if not self.target.save(parent, self.title, saves.dumps(self.record), ask=ask):
            return False
        self.dirty = False
        self.filed.emit()
        return True

    def _record(self, lines: list[saves.Line]) -> None:
        self.dirty = True
        self.recorded.emit(lines)
