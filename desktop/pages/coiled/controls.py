"""The bar, filled by `pending` or the `navigation`, and by the `pool` of a harvest roll."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication

from desktop.pages.coiled import pending
from desktop.pages.coiled.action_bar import ActionBar
from desktop.pages.coiled.console import Console
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.navigation import Navigation
from desktop.pages.coiled.parts import show_at_once
from desktop.pages.coiled.pool import Choice, Pool
from desktop.widgets.parts import announce
from operations.coiled.actions import Harvest
from operations.coiled.events import Scanned
from operations.coiled.harvest import attempt, is_voted
from operations.coiled.scanner import ATTRIBUTES
from operations.coiled.state import TRIALS, Attempt, Eeb


class Controls(ActionBar):
    attempt_changed = Signal()

    def __init__(self, document: VoyageDocument, console: Console) -> None:
        super().__init__(document)
        self.navigation = Navigation(self, console)
        self.pool: Pool | None = None
        self._console = console
        self._eeb = 0  # the one that was last scanned or turned to
        self._choices_made: dict[object, Choice] = {}
        console.picked.connect(self._picked)
        console.launched.connect(self.navigation.fly_cheapest)
        document.opened.connect(self._choices_made.clear)

    @property
    def tried(self) -> Attempt | None:
        """The harvest roll that is being put together."""
        return self.pool.tried if self.pool else None

    def follow(self) -> None:
        """After play."""
        scans = (e.event for e in self.document.book.fresh() if isinstance(e.event, Scanned))
        self._eeb = next((scan.eeb.number for scan in scans), self._eeb)
        self.present()
        announce(self, self.title.text())

    def present(self) -> None:
        state = self.state
        self.reset()
        if self.pool:
            self.pool.deleteLater()
        self.pool = None
        if state.roll:
            pending.roll_due(self)
        elif state.question:
            pending.ask(self, state.question, self.navigation.jump)
            if state.ask in TRIALS:
                self._pool(None)
        else:
            self.navigation.present(self._pool, self._turn_to, self._eeb)
        show_at_once(self.choices)

    def retitle(self) -> None:
        """After a change of name, which a press on a button may itself have handed in."""
        if QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.present()

    def _pool(self, eeb: Eeb | None) -> None:
        state, book, number = self.state, self.document.book, eeb.number if eeb else 0
        roll = (state.jumps, number, eeb.reading) if eeb else len(book.record.steps)
        if roll not in self._choices_made:
            # A die that was written about before the voyage was put away is still earned.
            tried = attempt(state, Harvest(number, votes=(0,) * len(state.crew) * is_voted(state)))
            written = {die for die in ATTRIBUTES if book.note(book.ahead(tried, die).key)}
            self._choices_made[roll] = Choice(written)
        self.pool = Pool(self, number, self._choices_made[roll])
        self.pool.changed.connect(self.dismiss)  # a warning about the dice as they were
        self.pool.changed.connect(self.attempt_changed)

    def _turn_to(self, eeb: Eeb) -> None:
        self._eeb = eeb.number
        self._console.unpick()
        self._picked()

    def _picked(self) -> None:
        if not self.state.agenda:
            self.present()
            self.attempt_changed.emit()
