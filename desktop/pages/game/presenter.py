"""From a document and its mode to the screen. This is the one place that redraws a game."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QObject, Signal

from desktop import worker_pool
from desktop.board import ink, marks
from desktop.board.things import Layer
from desktop.pages.game.coach import TutorialCoach
from desktop.pages.game.document import GameDocument
from desktop.pages.game.panels.coach_card import coach_card
from desktop.pages.game.panels.line_steps import LineSteps
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.prompts import Coaching, Prompt
from desktop.pages.game.seats.computer import Computer
from desktop.pages.game.seats.deputy import Deputy
from desktop.pages.game.seats.occupant import Occupant
from desktop.pages.game.seats.person import Person
from desktop.pages.page import Commands, Host
from desktop.widgets.parts import announce, button
from desktop.worker_pool import Thinker
from operations.aetherium.computer.choosing import Choice, choose
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import AETHERIUM, Position
from operations.aetherium.play.referee import reveals
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play
from operations.core.rules import Action
from operations.core.tree import Step

HINT_LEVEL = Seat.HARD


class Presenter(QObject):
    """Draws the position as an onlooker sees it, and then lets one party prompt the player.

    That is the first of: the mode, with a prompt; one of the page's `prompters`, which says whether
    it has taken the floor; the seat that is to act; real dice.
    """

    cleared = Signal()  # the last prompt is down, and the next is about to go up
    presented = Signal()

    def __init__(self, host: Host, document: GameDocument) -> None:
        super().__init__(document)
        self._host, self._document = host, document
        self.screen = screen = Screen(host, document)
        self.person, self.computer = Person(screen), Computer(screen.banner, screen.playback)
        self.occupants: dict[Seat, Occupant] = dict.fromkeys(Seat, self.computer)
        self.occupants[Seat.HUMAN] = self.person
        self.prompters: list[Callable[[Position], bool]] = []
        self._asked: Occupant | None = None
        self._deputy = Deputy(document)
        self._coach = TutorialCoach(document)
        self.adviser = Thinker(self)
        self.adviser.answered.connect(self._show_hint)
        self.adviser.gave_up.connect(lambda: host.say("The computer could not think of a hint."))
        document.opened.connect(self._begin)
        document.acted.connect(self._play_out)
        document.changed.connect(self.refresh)
        document.refused.connect(screen.refuse)
        screen.deputised.connect(self._deputy.take_orders)
        screen.counted.connect(self._count)
        screen.outdated.connect(self.refresh)

    def commands(self) -> Commands:
        """The board's commands, before the mode adds or removes any."""
        screen, person = self.screen, self.person
        commands: Commands = {
            "zoom-in": partial(screen.view.zoom_in, 1),
            "zoom-out": partial(screen.view.zoom_in, -1),
            "fit": screen.view.show_whole,
            "side-panel": screen.docked.fold,
            "go-on": screen.banner.press,
        }
        if isinstance(self._document.state, Play):
            commands["threats"] = screen.toggle_threats
        if screen.recap_line.recap:
            commands["replay"] = screen.recap_line.replay
        if question := person.question:
            commands["hint"] = partial(self._hint, question)
            if isinstance(question.view, Play):
                commands["override"] = partial(person.by_hand.toggle, question.view)
        return commands

    def _begin(self) -> None:
        self.screen.playback.skip()
        self.screen.view.fit()
        self.screen.view.point_at(None)
        self.person.forget()
        worker_pool.rest()

    def _play_out(self, steps: list[Step[Position]]) -> None:
        assert steps[0].parent
        self.screen.play_out(steps[0].parent.state, steps)

    def stop(self) -> None:
        """Withdraw whatever has been asked."""
        if asked := self._asked:
            self._asked = None
            asked.stop()
        self.adviser.cancel()

    def refresh(self) -> None:
        with self.screen.view.resting():
            self._redraw()
        if self._document.is_open:
            self.presented.emit()

    def _redraw(self) -> None:
        document, screen = self._document, self.screen
        screen.clear()
        self.stop()
        self.cleared.emit()
        if (line := document.shown) is None or (state := document.state) is None:
            return
        screen.assists = document.mode.assists
        screen.present(state, line.steps[: document.viewing])
        if prompt := document.mode.prompt():
            self._say(prompt)
        elif not any(prompter(state) for prompter in self.prompters):
            self._ask(state)
        question = self.person.question
        self._show_coaching(document.mode.coaching(question) or self._coach.coaching(question))
        screen.settle()

    def _say(self, prompt: Prompt) -> None:
        screen = self.screen
        if prompt.good or prompt.poor:
            screen.playback.skip()
        if prompt.good and prompt.stepped:
            screen.overlays.hand.hold(LineSteps(screen, prompt.good, prompt.poor))
        else:
            screen.show_lines(prompt.good, prompt.poor)
            screen.overlays.hand.hold()
        screen.recap_line.follow(())
        screen.banner.say(prompt.title, prompt.hint, prompt.player)
        buttons = [button(b.caption, b.run, primary=b.primary, tip=b.tip) for b in prompt.buttons]
        screen.banner.offer(*buttons)
        if buttons:
            screen.wait_at(buttons[-1])

    def _ask(self, state: Position) -> None:
        document, screen = self._document, self.screen
        if question := document.mode.question():
            deputised = self._deputy.answers(question)
            self._asked = self._deputy if deputised else self.occupants[question.seat]
            screen.banner.preface = self._deputy.news(state)
            self._asked.ask(question, document.act)
        elif roll := state.roll:
            screen.banner.say(
                f"Roll: {roll.purpose}", "Enter what your dice show, in the side panel."
            )
            screen.banner.offer(button("Roll for me", screen.dice.enter_or_roll, primary=True))
            screen.show_side()
            screen.dice.entry.setFocus()

    def _show_coaching(self, coaching: Coaching | None) -> None:
        plate = self.screen.overlays.coach
        if coaching is None:
            plate.hold()
            return
        plate.hold(coach_card(coaching))
        announce(plate, coaching.advice or coaching.text)
        if squares := set(coaching.squares):
            board = self.screen.view.board
            board.overlay(Layer.HINT, lambda p: marks.draw_area(p, squares, ink.CAUTION, 0.3))

    def _hint(self, question: Question) -> None:
        self._host.say("Thinking…")
        # With a seed that owes nothing to the game's, which holds the dice to come.
        self.adviser.work(partial(choose, HINT_LEVEL, question.view, self._document.count))

    def _show_hint(self, choice: Choice) -> None:
        self._host.say(f"Hint: {choice.reason}")
        if (state := self._document.state) and choice.actions:
            _, events = AETHERIUM.apply(state, choice.actions[0])
            # Whatever follows a draw may tell which card it was.
            public = takewhile(lambda event: not reveals((event,)), events)
            squares, view = {square for each in public for square in each.squares}, self.screen.view
            if squares:
                view.keep_in_sight(ink.bounds(squares))
            view.board.overlay(Layer.HINT, lambda p: marks.draw_area(p, squares, ink.ZONE, 0.5))

    def _count(self, action: Action) -> None:
        """A goal's counter is set by whoever is being asked at this window."""
        if phase := self.person.phase:
            phase.act(action)
        else:
            self._host.say("A counter can be changed in your own turn.")
