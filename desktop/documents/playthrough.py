"""A game or a voyage as a document: its record, and its dice."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.documents import recovery
from desktop.documents.document import Document, Read
from desktop.documents.recovery_copy import CatchUp
from desktop.documents.save_target import SaveTarget
from desktop.long_work import run_long
from operations.core.record import Note, Picture, Record
from operations.core.rules import Action, Fault, Refusal
from operations.core.tree import Cursor, Game, S
from operations.storage import saves
from operations.storage.journal import Journal


class Playthrough(Document[Record[S] | None]):
    """Widgets send actions here, and redraw on `changed`. All is kept before it is shown."""

    acted = Signal(list)  # the Steps just played; not sent for redo
    wrote = Signal(object)  # a Note or Picture was kept
    refused = Signal(object)  # a Fault

    def __init__(self, page: QWidget, game: Game[S], describe: Callable[[Record[S]], str]) -> None:
        super().__init__(page, SaveTarget(game.noun, game.suffix))
        self.game, self.describe = game, describe
        self.record: Record[S] | None = None
        self.real_dice = False
        self.viewing: int | None = None  # a past step on show, where nothing can be done
        self.unkept: dict[str, Fault] = {}  # notes whose last draft was refused, by key
        self._dirty = False

    @property
    def shown(self) -> Cursor[S] | None:
        """The line that `viewing` counts along."""
        return self.record

    @property
    def state(self) -> S | None:
        if (shown := self.shown) is None:
            return None
        return shown.state if self.viewing is None else shown.state_after(self.viewing)

    @property
    def rolls_here(self) -> bool:
        """Whether the player may roll, and use real dice."""
        return True

    @property
    def is_open(self) -> bool:
        return self.record is not None

    @property
    def format(self) -> str:
        return self.game.format

    @property
    def title(self) -> str:
        return self.target.path.stem if self.target.path else f"Untitled {self.game.noun}"

    @property
    def description(self) -> str:
        return self.describe(self.record) if self.record and self.record.steps else ""

    @property
    def dirty(self) -> bool:
        return self._dirty

    @property
    def warning(self) -> str:
        refused = (f"Some writing is not kept. {each.message}" for each in self.unkept.values())
        return super().warning or next(refused, "")

    def text(self) -> str:
        assert self.record
        return saves.dumps(self.record)

    def read(self, path: Path) -> Read[Record[S] | None]:
        replay = partial(saves.load, path, self.game)
        opened = run_long(self.page, f"Opening the {self.game.noun}…", replay)
        return Read(opened.record, opened.warnings, opened.damage)

    def _take(self, content: Record[S] | None, *, unsaved: bool) -> None:
        self.record, self.viewing, self.unkept = content, None, {}
        rolls = [step for step in content.steps if step.roll] if content else []
        self.real_dice |= bool(rolls) and not rolls[-1].automatic
        if content and not content.steps and not self.real_dice:
            content.settle()
        worked_on = bool(content and (content.undoable() or content.notes))
        self._dirty = unsaved or (worked_on and not self.target.path)

    def _saved(self) -> None:
        self._dirty = False
        self.copy.keep()
        recovery.prune(self.target.path)

    def _write_copy(self, file: Path) -> CatchUp:
        assert self.record
        return Journal(self.record, file).catch_up

    def keep_changes(self) -> None:
        self._dirty = True
        self.copy.keep()

    def act(self, *actions: Action) -> bool:
        """Play actions, and the rolls they call for unless the dice are real. False if refused."""
        return self.record is not None and self.play(self.record, actions, self.keep_changes)

    def play(self, line: Cursor[S], actions: Iterable[Action], keep: Callable[[], None]) -> bool:
        """Act on a line, `keep` what was played, and show it. If that is refused, it is undone."""
        if self.viewing is not None:
            return False
        before, fault = len(line.steps), None
        try:
            for action in actions:
                line.act(action)
                if not (self.real_dice and self.rolls_here):
                    line.settle()
        except Refusal as refusal:
            fault = refusal.fault
        finally:
            if steps := line.steps[before:]:
                try:
                    keep()
                except Refusal as refusal:
                    fault = refusal.fault
                    line.rewind(before)
                else:
                    self.acted.emit(steps)
                    self.changed.emit()
        if fault:
            self.refused.emit(fault)
        return fault is None

    def roll(self) -> None:
        """Let the seeded dice make the roll that is due."""
        if self.shown and self.shown.state.roll and self.rolls_here:
            self.act(self.shown.throw())

    def keep(self, item: Note | Picture) -> None:
        if self.record is None:
            return
        try:
            self.record.keep(item)
        except Refusal as refusal:
            if isinstance(item, Note):
                self.unkept[item.key] = refusal.fault
            else:
                self.refused.emit(refusal.fault)
        else:
            self.unkept.pop(item.key, None)
            self.keep_changes()
            self.wrote.emit(item)
        self.status_changed.emit()

    def view(self, count: int | None) -> None:
        """Show the game as it stood after `count` steps; None is the present."""
        present = count is None or self.shown is None or count >= len(self.shown.steps)
        self.viewing = None if present else count
        self.changed.emit()

    @property
    def can_undo(self) -> bool:
        return bool(self.record and self.record.undoable())

    @property
    def can_redo(self) -> bool:
        return bool(self.record and self.record.redoable)

    @contextmanager
    def moving(self) -> Iterator[Record[S]]:
        """Move the record to another place in its tree. A refusal is told to the player."""
        assert self.record
        self.commit()
        self.viewing = None
        try:
            yield self.record
        except Refusal as refusal:
            self.refused.emit(refusal.fault)
        self.keep_changes()
        self.changed.emit()

    def rewind(self, count: int) -> None:
        with self.moving() as record:
            record.rewind(count)

    def undo(self) -> None:
        with self.moving() as record:
            record.undo()

    def redo(self) -> None:
        with self.moving() as record:
            record.redo()
