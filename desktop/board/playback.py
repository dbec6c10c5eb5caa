"""Showing steps of a game in motion, as they are played or over again."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from desktop.board.beats import Beat, Script
from desktop.board.news import News, NewsBand, news_between
from desktop.board.positions import scenery_of
from desktop.board.things import Layer
from desktop.board.view import BoardView
from desktop.settings import settings
from desktop.sound import speaker
from desktop.sound.speaker import Sound
from operations.aetherium.play.events import Drawn, Ended
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.core.rules import Event
from operations.core.tree import Step

Cue = Step[Position] | Event | Beat | News | Sound

_PRESSES = QEvent.Type.MouseButtonPress, QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride
_NEARLY_OVER = 0.8  # seconds; with less to come, a press is meant for the game
_LEAD_IN = 0.3  # seconds
_HASTE = 3  # times as quick, for a setup that is made all at once


def _cues(before: Position, steps: Sequence[Step[Position]]) -> Iterator[Cue]:
    now = scenery_of(before)
    haste = _HASTE if len(steps) > _HASTE and not isinstance(before, Play) else 1
    for step in steps:
        after = scenery_of(step.state)
        script = Script(now, after)
        yield step
        for event in step.events:
            yield event
            yield from (replace(beat, seconds=beat.seconds / haste) for beat in script.beats(event))
            if isinstance(event, Ended):
                yield Sound.END
        yield from news_between(before, step.state)
        before, now = step.state, after


class Playback(QObject):
    """Animates steps on the board, and then shows the position that was last presented.

    So a page presents the latest position at once, before or after `play`, and never waits. Any
    click or key skips to the end.
    """

    reached = Signal(object)  # each Step in turn, as it begins; those that are skipped too
    shown = Signal(object)  # each Event, likewise
    finished = Signal()  # all that was asked for has been shown or skipped

    def __init__(self, view: BoardView) -> None:
        super().__init__(view)
        self._view, self._board = view, view.board
        self._cues: deque[Cue] = deque()
        self._beat: Beat | None = None
        self.news = NewsBand(view)
        self.clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.clock.valueChanged.connect(self._advance)
        self.clock.finished.connect(self._go_on)
        self.news.gone.connect(self._listen)

    @property
    def playing(self) -> bool:
        return self._beat is not None

    def play(self, before: Position, steps: Sequence[Step[Position]]) -> None:
        """The steps that followed a position, after any that are still being shown.

        With motion off, or nothing to see, it has finished by the time that it returns.
        """
        self._cues += _cues(before, steps)
        if not (settings().animation and self._view.isVisible()):
            self._cut()
        elif not self.playing:
            self._go_on()

    def replay(self, before: Play, steps: Sequence[Step[Position]]) -> None:
        """An activation over again, after a moment in which to see how things stood."""
        self.skip()
        squares = tuple(model.at for model in before.acting if model.bit)
        drawn, scenery = Drawn(before.player, squares, card=before.active.card), scenery_of(before)
        self._cues += [drawn, Beat(_LEAD_IN, scenery), *Script(scenery, scenery).beats(drawn)]
        self.play(before, steps)

    def announce(self, news: News) -> None:
        """Show a piece of news. `play` announces the score and the rounds by itself."""
        if self._view.isVisible():
            self.news.tell(news)
            self._listen()

    def skip(self) -> None:
        self.news.dismiss()
        if self.playing:
            self._cues = deque(cue for cue in self._cues if isinstance(cue, Step | Event))
            self._cut()

    def _cut(self) -> None:
        """Skip straight to the end, with the news and the last sound."""
        sounds = [cue.sound if isinstance(cue, Beat) else cue for cue in self._cues]
        last = [sound for sound in sounds if isinstance(sound, Sound)][-1:]
        told = (cue for cue in self._cues if isinstance(cue, Step | Event | News))
        self._cues = deque([*told, *last])
        self._go_on()

    def _go_on(self) -> None:
        self.clock.stop()
        while self._cues:
            match cue := self._cues.popleft():
                case Step():
                    self.reached.emit(cue)
                case Event():
                    self.shown.emit(cue)
                case News():
                    self.announce(cue)
                case Sound():
                    speaker.play(cue)
                case Beat():
                    self._begin(cue)
                    return
        if self.playing:
            self._beat = None
            self._board.overlay(Layer.EFFECTS, None)
            self._view.stage(None)
            self._listen()
        self.finished.emit()

    def _begin(self, beat: Beat) -> None:
        self._beat = beat
        self._view.stage(beat.scenery)
        self._board.overlay(Layer.EFFECTS, self._draw)
        if beat.sound:
            speaker.play(beat.sound)
        self.clock.setDuration(round(1000 * beat.seconds / settings().speed))
        self.clock.start()
        self._advance(0)
        self._listen()

    def _advance(self, t: float) -> None:
        if beat := self._beat:
            self._board.pose(lambda thing: beat.posing(thing, t))
            self._board.update()

    def _draw(self, painter: QPainter) -> None:
        for effect in self._beat.effects if self._beat else ():
            effect(painter, self.clock.currentValue())

    def _listen(self) -> None:
        """Watch the whole application's input, but only while there is something to skip."""
        if app := QApplication.instance():
            listening = self.playing or self.news.waiting
            (app.installEventFilter if listening else app.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _PRESSES or not isinstance(watched, QWidget):
            return False
        if isinstance(event, QKeyEvent) and event.isAutoRepeat():
            return False
        # A press that skips much must not also play on a position that is as yet unseen.
        plays = not isinstance(event, QKeyEvent) or event.text() in ("\r", " ")
        unseen = sum(cue.seconds for cue in self._cues if isinstance(cue, Beat))
        spent = plays and watched in (self._view, self._view.viewport()) and unseen > _NEARLY_OVER
        if spent and event.type() == QEvent.Type.ShortcutOverride:
            return False  # it comes back as a key press
        self.skip()
        return spent
