"""Moving along the line on show: by steps, by jumps, and playing it through."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from desktop.pages.game.document import GameDocument
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.review.track_model import TrackModel, beyond
from desktop.pages.page import Commands
from desktop.settings import settings
from operations.aetherium.play.state import Play

_PAUSE_MS = 450  # between steps that are played through


class Transport(QObject):
    toggled = Signal(bool)  # playing began or ended
    unmarked = Signal(str)  # there is no mark to go to

    def __init__(self, screen: Screen, document: GameDocument, chart: Callable[[], TrackModel]):
        super().__init__(screen)
        self._screen, self._document, self._chart = screen, document, chart
        self.playing = False
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._play_a_step)
        screen.playback.finished.connect(self._wait)

    def commands(self, *, marks: bool) -> Commands:
        commands: Commands = {"play-through": self._play_through}
        for name, way in (("back", -1), ("forward", 1)):
            commands[f"step-{name}"] = partial(self.step, way)
            for stops in ("activation", "round", "mark") if marks else ("activation", "round"):
                commands[f"{stops}-{name}"] = partial(self._jump, stops, way)
        return commands

    def pause(self) -> None:
        self._clock.stop()
        if self.playing:
            self.playing = False
            self.toggled.emit(False)

    def go(self, count: int) -> None:
        self.pause()
        self._screen.playback.skip()
        self._document.view(max(count, 1))

    def step(self, by: int) -> None:
        if by == 1:
            self.pause()
            self._advance()
        else:
            self.go(self._document.count + by)

    def _advance(self) -> None:
        document = self._document
        line, count = document.mode.line, document.count
        self._screen.playback.play(line.state_after(count), line.steps[count : count + 1])
        document.view(count + 1)

    def _jump(self, stops: str, way: int) -> None:
        model = self._chart()
        found = {"activation": model.edges, "round": model.rounds, "mark": model.marks}[stops]
        if (count := beyond(found, self._document.count, way)) is not None:
            self.go(count)
        elif stops == "mark":
            self.unmarked.emit(f"Nothing {'later' if way > 0 else 'earlier'} is marked.")

    def _play_through(self) -> None:
        """Play the game through, or pause. From the end it starts at the first activation."""
        count = self._document.viewing
        if self.playing:
            self.pause()
        else:
            self.playing = True
            self.toggled.emit(True)
            count = count or next((each.start for each in self._chart().played), 1)
        self._document.view(count)
        self._wait()

    def _wait(self) -> None:
        if self.playing:
            pause = _PAUSE_MS if isinstance(self._document.state, Play) else _PAUSE_MS // 4
            self._clock.start((pause if settings().animation else 2 * pause) // settings().speed)

    def _play_a_step(self) -> None:
        document = self._document
        if document.viewing is None or not self._screen.isVisible():
            self.pause()
            self._screen.outdated.emit()
        elif not self._screen.playback.playing:
            if document.count + 1 == len(document.mode.line.steps):
                self.pause()
            self._advance()
