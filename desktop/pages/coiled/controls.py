"""The bar, filled by `pending` or the `navigation`, and by the `pool` of a harvest roll."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication

from desktop.pages.coiled import pending
from desktop.pages.coiled.action_bar import ActionBar
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.instruments import Instruments
from desktop.pages.coiled.navigation import Navigation
from desktop.pages.coiled.parts import show_at_once
from desktop.pages.coiled.pool import HarvestPool, PickedDice
from desktop.pages.coiled.writing.logbook import LogBook
from desktop.widgets.parts import announce
from operations.coiled import titles
from operations.coiled.book import Scene
from operations.coiled.events import Scanned
from operations.coiled.state import TRIALS, Eeb, HarvestRoll


class Controls(ActionBar):
    attempt_changed = Signal()

    def __init__(
        self, document: VoyageDocument, logbook: LogBook, instruments: Instruments
    ) -> None:
        super().__init__(document)
        self._logbook, self._tray, console = logbook, instruments.tray, instruments.console
        self._reading: list[Scene] = []  # the scene that the bar offers to read on to, if any
        logbook.turned.connect(self._turned)
        self.navigation = Navigation(self, console)
        self.pool: HarvestPool | None = None
        self._console = console
        self._eeb = 0  # the one that was last scanned or turned to
        self._choices_made: dict[object, PickedDice] = {}
        console.picked.connect(self._picked)
        console.launched.connect(self.navigation.fly_cheapest)
        document.opened.connect(self._choices_made.clear)

    @property
    def tried(self) -> HarvestRoll | None:
        """The harvest roll that is being put together, if one is."""
        return self.pool.tried if self.pool else None

    def follow(self) -> None:
        """Show what can be done after a move."""
        scans = (f.event for f, _ in self.document.book.fresh() if isinstance(f.event, Scanned))
        self._eeb = next((scan.eeb.number for scan in scans), self._eeb)
        self.present()
        announce(self, self.title.text())

    def drop_pool(self) -> None:
        if self.pool:
            self.pool.deleteLater()
        self.pool = None

    def present(self) -> None:
        state = self.state
        self.reset()
        self.drop_pool()
        self._reading = self._logbook.unread[:1]
        if self._reading:
            self.put(f"Next: {titles.of_scene(self.document.book, self._reading[0]).whole}")
            self.button("Turn the page", partial(self._logbook.turn_to, self._reading[0].key))
        elif state.roll:
            pending.roll_due(self, self._tray.enter_or_roll)
        elif state.question and self.document.book.mourned:
            pending.mourn(self, state.question)
        elif state.question:
            pending.ask(self, state.question, self.navigation.jump)
            if state.ask in TRIALS:
                self._pool(None)
        else:
            self.navigation.present(self._pool, self._turn_to, self._eeb)
        show_at_once(self.choices)

    def _turned(self) -> None:
        if self._reading and self._reading != self._logbook.unread[:1]:
            self.present()
            self.attempt_changed.emit()

    def retitle(self) -> None:
        """Follow a change of name; but not under a press on a button, which may have caused it."""
        if QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.present()

    def _pool(self, eeb: Eeb | None) -> None:
        state, book, number = self.state, self.document.book, eeb.number if eeb else 0
        roll = (state.jumps, number, eeb.reading) if eeb else len(book.record.steps)
        self.pool = HarvestPool(self, number, self._choices_made.setdefault(roll, PickedDice()))
        self.pool.changed.connect(self.dismiss)  # a warning about the dice as they were
        self.pool.changed.connect(self.attempt_changed)

    def _turn_to(self, eeb: Eeb) -> None:
        self._eeb = eeb.number
        self._console.unpick()
        self._picked()

    def _picked(self) -> None:
        if not self.state.agenda:
            self._logbook.unread.clear()
            self.present()
            self.attempt_changed.emit()
