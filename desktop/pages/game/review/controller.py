"""Looking back over the game: it ties the timeline and the panels to the document."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QPushButton

from desktop.export.report import ask_report
from desktop.pages.game.document import GameDocument
from desktop.pages.game.modes.retry import Retry
from desktop.pages.game.modes.variation import InVariation
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.review.analysis import Analysis
from desktop.pages.game.review.notes import Notes
from desktop.pages.game.review.past import show_past
from desktop.pages.game.review.summary import ReviewSummary
from desktop.pages.game.review.timeline import Timeline
from desktop.pages.game.review.track_model import TrackModel
from desktop.pages.game.review.transport import Transport
from desktop.pages.page import Commands, Host
from desktop.widgets.parts import announce, button, scrolling
from operations.aetherium.computer.advice import REVIEW
from operations.aetherium.model.table import Seat
from operations.aetherium.play import wording
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.aetherium.review.activations import PlayedActivation, activations
from operations.aetherium.review.judging import Judged
from operations.aetherium.review.moments import TurningPoint
from operations.aetherium.review.summary import Review
from operations.aetherium.setup.boot import Boot
from operations.core.tree import Step


class _Activations:
    """A line's activations, worked out again only when it has changed."""

    def __init__(self) -> None:
        self._last: Step[Position] | None = None
        self._played: list[PlayedActivation] = []

    def of(self, steps: Sequence[Step[Position]], positions: int) -> list[PlayedActivation]:
        if (last := steps[-1] if steps else None) is not self._last:
            self._last, self._played = last, activations(steps, positions)
        return self._played


class ReviewController(QObject):
    """Runs the timeline, `open` from the first look back, and the judging, while `reviewing`."""

    positions = REVIEW  # that the computer looks at for each decision

    def __init__(self, host: Host, screen: Screen, document: GameDocument) -> None:
        super().__init__(screen)
        self._host, self._screen, self._document = host, screen, document
        self.open = self.reviewing = False
        self.model, self.review = TrackModel(), Review(())
        self._in_game, self._in_variation = _Activations(), _Activations()
        self._told: object = None  # what the board's verdict was made from
        self._whole = False
        self.analysis, self.transport = Analysis(self), Transport(screen, document, self._chart)
        self.timeline = Timeline(host, self.analysis)
        self.summary, self.notes = ReviewSummary(host, self._show_moment), Notes(document)
        self._summary_tab, self._notes_tab = scrolling(self.summary), scrolling(self.notes)
        screen.tabs.add("Review", self._summary_tab)
        screen.tabs.add("Notes", self._notes_tab)
        screen.under.addWidget(self.timeline)
        self.transport.toggled.connect(self.timeline.show_playing)
        self.transport.unmarked.connect(host.say)
        self.timeline.track.picked.connect(self.transport.go)
        self.timeline.closed.connect(self.close)
        self.timeline.left_variation.connect(lambda: document.back_to_game(document.mode.parting))
        self.analysis.changed.connect(self._follow)
        self.analysis.gave_up.connect(lambda: host.say("The computer could not go on judging."))
        document.annotated.connect(self._follow)
        document.opened.connect(self.forget)
        document.acted.connect(self._note_a_move)

    @property
    def _beside(self) -> bool:
        """Whether something other than the game itself is being played."""
        return self._document.mode is not self._document.home

    # Opening and closing

    def begin(self) -> None:
        document = self._document
        self.open, self.reviewing = True, document.aids_allowed
        self._screen.outdated.emit()
        self.analysis.resume()
        self._screen.show_side(self._summary_tab if self.reviewing else None)
        self.timeline.setFocus()

    def close(self) -> None:
        self._shut()
        self._document.back_to_game()
        self._screen.take_focus()

    def _shut(self) -> None:
        self.open = self.reviewing = False
        self.transport.pause()
        self.analysis.want(())

    def forget(self) -> None:
        """Drop the review, for another game or as the app quits."""
        self._shut()
        self.analysis.forget()
        self.model = TrackModel()

    def _note_a_move(self) -> None:
        """End a mere look back, since play has gone on. A comment may still be finished."""
        self.transport.pause()
        typing = self.notes.comment.hasFocus()
        self.open = self.reviewing or typing or self._beside

    def _show_moment(self, count: int) -> None:
        self.transport.pause()
        self._screen.playback.skip()
        self._document.back_to_game(count)

    # Trying again

    @property
    def _mistakes(self) -> list[Judged]:
        """The marked activations of the people at this window."""
        marked = (each for each in self.review.activations if each.mark)
        return [j for j in marked if j.played.before.table.seat(j.played.player) is Seat.HUMAN]

    def _try(self, first: Judged | None = None) -> None:
        self.transport.pause()
        others = (each for each in self._mistakes if each != first)
        mistakes = sorted([*others, *filter(None, [first])], key=lambda each: each.played.number)
        index = next((n for n, each in enumerate(mistakes) if each is first), 0)
        self._screen.playback.skip()
        self._document.enter(Retry(self._document, mistakes, index, self._tried))

    def _tried(self, news: str) -> None:
        self._screen.tabs.turn_to(self._summary_tab)
        self.timeline.setFocus()
        if news:
            self._host.say(news)

    # What is on show

    def _chart(self) -> TrackModel:
        """A variation shares the game's verdicts for as far as it shares its moves."""
        document, analysis = self._document, self.analysis
        line = game = self._in_game.of(document.played.steps, self.positions)
        shared = len(game)
        if (parting := document.mode.parting) is not None:
            own = self._in_variation.of(document.mode.line.steps, self.positions)
            shared = sum(each.end <= parting for each in game)
            line = game[:shared] + own[shared:]
        judged: list[Judged | None] = [None] * len(line)
        if self.reviewing:
            # What they share is judged by how the game went on.
            judged = [*analysis.judged(game)[:shared], *analysis.judged(line[shared:])]
        return TrackModel(len(document.mode.line.steps), line, judged, parting, len(game))

    def present(self) -> None:
        """Show or hide the timeline and tabs. It is called before each prompt."""
        document = self._document
        self._told = None
        self.open = self.open or document.viewing is not None or self._beside
        if document.record is None or isinstance(document.record.state, Boot):
            self._shut()
        shown = self.open and document.mode.looks_back
        if not shown and self.timeline.track.hasFocus():
            self._screen.view.setFocus()
        self.timeline.setVisible(shown)
        tabs = {self._summary_tab: self.reviewing, self._notes_tab: document.can_annotate}
        self._screen.tabs.offer([tab for tab, offered in tabs.items() if offered and shown])
        if shown:
            self._refresh()

    def _refresh(self) -> None:
        document, analysis = self._document, self.analysis
        game, model = self._in_game.of(document.played.steps, self.positions), self._chart()
        forks = set() if self._beside else {each.parting for each in document.variations()}
        self.model = replace(model, forks=forks, comments=document.comments())
        state = document.played.state
        table = None if isinstance(state, Boot) else state.table
        if self.reviewing and table:
            own = [p for p in model.played if model.parting is not None and p.end > model.parting]
            # From the end, since each activation is judged by the next.
            analysis.want([*reversed(own), *reversed(game)])
            self.review = Review(tuple(filter(None, analysis.judged(game))))
            whole = len(self.review.activations) == len(game)
            self.summary.present(self.review, table, whole=whole, over=document.finished)
            self.summary.point_at(self._moment)
            if whole and not self._whole:
                announce(self.summary, "The review is ready.")
            self._whole = whole
        self.timeline.track.present(self.model, document.count, graphed=self.reviewing)
        self.timeline.present(table)
        if document.can_annotate:
            self.notes.present()

    def _follow(self) -> None:
        """Show what is newly judged or written, without disturbing a move in progress."""
        document = self._document
        if self.open and document.mode.looks_back:
            self._refresh()
            if self._told not in (None, self._news()) and document.viewing is not None:
                self._look_back()
                self._screen.settle()
            document.status_changed.emit()  # the commands may differ

    @property
    def _slip(self) -> Judged | None:
        """The activation on show, if there is a better line to show for it."""
        judged = self.model.judged_at(self._document.count) if self.open else None
        return judged if judged and judged.mark else None

    @property
    def _moment(self) -> TurningPoint | None:
        """The turning point on show."""
        judged = self.model.judged_at(self._document.count) if self.open else None
        listed = (each.moment for each in self.summary.moments)
        return next((m for m in listed if judged and m.judged.played is judged.played), None)

    def _news(self) -> object:
        return self._slip, self._moment, self.model.comments.get(self._document.count)

    def prompt(self, state: Position) -> bool:
        """Take the floor for a past position, or the end of a line that is being studied."""
        document, banner = self._document, self._screen.banner
        if document.viewing is not None or (self._beside and isinstance(state, Boot)):
            self._look_back()
        elif self.open and isinstance(state, Play) and (outcome := state.outcome):
            title = wording.victory(outcome.winner, state.table)
            title = f"{title} in this variation" if self._beside else title
            banner.say(title, wording.why_ended(outcome.cause, state.table), outcome.winner)
        else:
            return False
        return True

    def _look_back(self) -> None:
        document, playing = self._document, self.transport.playing
        state, told = document.state, None if playing else self._slip or self._moment
        assert state
        self._told = self._news()
        show_past(self._screen, self.model, document.count, state, told, self.transport.go)
        self._screen.banner.offer(*[] if playing else self._ways_on())

    def _ways_on(self) -> list[QPushButton]:
        document, ways = self._document, []
        if self._can_play_on:
            tip = "Try other moves, in a variation. The game itself stays as it is."
            ways.append(button("Play on from here", self._play_on, tip=tip))
        if again := self.commands().get("try-again"):
            tip = "Play this activation again, with the answer hidden."
            ways.append(button("Try again", again, primary=True, tip=tip))
        elif not (document.finished or self.reviewing or self._beside):
            ways.append(button("Back to now", self.close, primary=True))
        return ways

    @property
    def _can_play_on(self) -> bool:
        return self._document.viewing is not None and not isinstance(self._document.state, Boot)

    def _play_on(self) -> None:
        document = self._document
        self.transport.pause()
        if not document.can_annotate:
            self._host.say("That needs both sides’ secrets, which come out when the game ends.")
            return
        document.enter(InVariation(document, document.mode.commented(document.count)))
        if self.summary.isVisible():
            self._screen.show_side()  # for the dice
        self._screen.take_focus()

    def _comment(self) -> None:
        self.open = True
        self.transport.pause()
        self.notes.comment.clearFocus()  # so that it turns to the position on show
        self._screen.outdated.emit()
        self._screen.show_side(self._notes_tab)
        self.notes.comment.setFocus()

    def _export(self) -> None:
        document, steps = self._document, self._document.played.steps
        found = self.analysis.judged(self._in_game.of(steps, self.positions))
        done = Review(tuple(filter(None, found))) if all(found) else None
        if path := ask_report(self._screen, steps, document.played.comments, done):
            self._host.say(f"The battle report is saved as {path}")

    # Commands

    def commands(self) -> Commands:
        document = self._document
        if not document.mode.looks_back or isinstance(document.played.state, Boot):
            return {}
        commands = self.transport.commands(marks=self.reviewing)
        if isinstance(document.played.state, Play):
            commands["review"] = self.begin
            commands |= {"battle-report": self._export} if document.aids_allowed else {}
        if self._can_play_on:
            commands["play-on"] = self._play_on
        if document.can_annotate:
            commands["comment"] = self._comment
        if self.reviewing and self._mistakes:
            commands["try-mistakes"] = self._try
        if (slip := self._slip) and slip in self.review.activations:
            commands["try-again"] = partial(self._try, slip)
        return commands
