"""Test the balance: games between computers in the background, and how each side has scored."""

from functools import partial
from random import Random

from PySide6.QtWidgets import QProgressBar, QWidget

from desktop import theme, worker_pool
from desktop.pages.packs.binding import Binding
from desktop.pages.packs.controls import Picker
from desktop.widgets.parts import announce, button, column, label, row
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Seat
from operations.core.text import counted
from operations.pack_editor.balance import MeanScore, first_players_score, verdict

GAMES = 100
_LEVELS = {level: f"{level} computers" for level in (Seat.EASY, Seat.NORMAL)}
_START = "Test the balance"


class BalanceBar(QWidget):
    def __init__(self, at: Binding) -> None:
        super().__init__()
        self._at, self._level = at, Seat.EASY
        self._tested: Pack | None = None
        self.scores: list[float] = []  # player 1's
        self._begun = 0
        # One process is left for a game that is played meanwhile.
        self._thinkers = [worker_pool.Thinker(self) for _ in range(max(worker_pool.SIZE - 1, 1))]
        for thinker in self._thinkers:
            thinker.answered.connect(partial(self._count, thinker))
            thinker.gave_up.connect(partial(self._count, thinker, "The system stopped a game."))
        tip = f"Two computers play {GAMES} games with the starter Collectives, taking each in turn."
        self.start = button(_START, self._toggle, tip=tip)
        self.level = Picker(self._choose)
        self.level.setAccessibleName("Who plays the test")
        self.level.present(_LEVELS, self._level)
        self.progress = QProgressBar(maximum=GAMES, textVisible=False)
        self.progress.setAccessibleName("Games played")
        self.report = label()
        self.setLayout(column(self.report, row(self.start, self.level, self.progress, None), gap=3))
        at.watch(self._present)

    @property
    def running(self) -> bool:
        return any(thinker.thinking for thinker in self._thinkers)

    def _choose(self, level: Seat) -> None:
        self._level = level

    def _present(self, _: object) -> None:
        """Update the bar. A result is dropped once the pack that it measured has changed."""
        if self._tested and self._tested != self._at.document.pack:
            self.forget()
        self._show()

    def forget(self) -> None:
        self._stop()
        self._tested, self.scores = None, []

    def _toggle(self) -> None:
        self._at.document.commit()
        if self.running:
            self._stop()
        elif pack := self._at.document.pack:
            self._tested, self.scores, self._begun = pack, [], 0
            for thinker in self._thinkers:
                self._begin(thinker)
        self._show()

    def _stop(self) -> None:
        for thinker in self._thinkers:
            thinker.cancel()

    def _begin(self, thinker: worker_pool.Thinker) -> None:
        if self._tested and self._begun < GAMES:
            self._begun += 1
            terms = self._at.part["id"].value, self._level, Random().getrandbits(48)
            thinker.work(partial(first_players_score, self._tested, *terms, self._begun % 2 == 0))

    def _count(self, thinker: worker_pool.Thinker, score: float | str) -> None:
        if self._at.closed:
            self._stop()
            return
        if isinstance(score, str):
            self._stop()
            self._show(f"The test stopped. {score}")
            return
        self.scores.append(score)
        self._begin(thinker)
        self._show()
        if not self.running:
            announce(self, self.report.text())

    def _show(self, problem: str = "") -> None:
        running, scores = self.running, self.scores
        self.start.setText("Stop" if running else _START)
        self.start.setEnabled(not self._at.document.faults)
        self.level.setEnabled(not running)
        self.progress.setVisible(running)
        self.progress.setValue(len(scores))
        said = "Playing the first game…" if running else ""
        if scores:
            shares = MeanScore.of(scores), MeanScore.of([1 - score for score in scores])
            sides = (f"{theme.player_glyph(p)} Player {p}: {shares[p - 1]}" for p in PLAYERS)
            games = f"{counted(len(scores), 'game')}, {scores.count(0.5)} drawn; 95% intervals."
            said = f"{'    '.join(sides)}\n{games} {'' if running else verdict(scores)}"
        self.report.setText(problem or said)
        self.report.setVisible(bool(problem or said))
