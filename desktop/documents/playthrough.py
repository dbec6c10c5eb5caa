"""A game or a voyage as a document: its record, and its dice."""

from collections.abc import Callable, Iterator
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
from operations.core.record import Game, Note, Picture, Record, S
from operations.core.rules import Action, Fault, Refusal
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
        self.rolls_here = True  # False while the dice are shared with a friend
        self.viewing: int | None = None  # a past step on show, where nothing can be done
        self.unkept: dict[str, Fault] = {}  # notes whose last draft was refused, by key
        self._dirty = False

    @property
    def shown(self) -> Record[S] | None:
        """The line that `viewing` counts along."""
        return self.record

    @property
    def state(self) -> S | None:
        if (shown := self.shown) is None:
            return None
        return shown.state if self.viewing is None else shown.state_after(self.viewing)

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

    def _keep(self) -> None:
        self._dirty = True
        self.copy.keep()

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
                self._keep()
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
            if isinstance(item, Note):
                self.unkept[item.key] = refusal.fault
            else:
                self.refused.emit(refusal.fault)
        else:
            self.unkept.pop(item.key, None)
            self._keep()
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
        return bool(self.record and self.record.variations)

    @contextmanager
    def _moving(self) -> Iterator[Record[S]]:
        """To another place in the record's tree."""
        assert self.record
        self.commit()
        self.viewing = None
        yield self.record
        self._keep()
        self.changed.emit()

    def rewind(self, count: int) -> None:
        with self._moving() as record:
            record.rewind(count)

    def undo(self) -> None:
        with self._moving() as record:
            record.undo()

    def redo(self) -> None:
        with self._moving() as record:
            record.redo()
