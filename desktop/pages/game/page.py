"""The game's page: banner, board and docks, handed to whichever phase the game is in."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout

from desktop.board import ink, marks
from desktop.board.positions import extent_of, lately, paths_of, scenery_of, turn_of
from desktop.board.scene import Layer
from desktop.board.view import BoardView, Tool
from desktop.pages.game.acting import ActingPhase
from desktop.pages.game.cards import data_card
from desktop.pages.game.coach import TUTORIAL, coaching
from desktop.pages.game.collective import COMPUTER
from desktop.pages.game.computer import Computer
from desktop.pages.game.deploying import EnteringPhase, TokensPhase
from desktop.pages.game.document import GameDocument, seat_to_act
from desktop.pages.game.laying import LayingPhase
from desktop.pages.game.loading import LoadingPhase
from desktop.pages.game.new_game import NewGameForm
from desktop.pages.game.ordering import OrderingPhase
from desktop.pages.game.overrides import OverrideDialog
from desktop.pages.game.phase import Curtain, Phase
from desktop.pages.game.roster import roster
from desktop.pages.game.score import ResultPhase, briefing_panel, objectives_panel
from desktop.settings import settings
from desktop.widgets.banner import Banner
from desktop.widgets.dice import DiceTray
from desktop.widgets.docks import DockedPage
from desktop.widgets.log import Log
from desktop.widgets.parts import button, clear, column, em, fill, holding, label, row, scrolling
from operations.aetherium.computer.choosing import Choice
from operations.aetherium.model.pack import Operation, built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import state as play
from operations.aetherium.play.game import AETHERIUM, Position, view
from operations.aetherium.play.referee import reveals
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import Boot, default_begin
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading
from operations.core.dice import Die
from operations.core.record import Step
from operations.core.rules import Event

_PHASES: dict[object, type[Phase[Any]]] = {
    Laying: LayingPhase,
    Loading: LoadingPhase,
    play.Phase.TOKENS: TokensPhase,
    play.Phase.ORDERING: OrderingPhase,
    play.Phase.ENTERING: EnteringPhase,
    play.Phase.ACTING: ActingPhase,
    play.Phase.OVER: ResultPhase,
}


class GamePage(DockedPage):
    save_layout = Signal()
    notice = Signal(str)
    again = Signal()

    def __init__(self) -> None:
        super().__init__("game")
        self.document = document = GameDocument(self)
        self.view, self.banner = BoardView(), Banner()
        self.curtain = Curtain(self.view)
        self.boot = NewGameForm(document, self.view, self.banner)
        self.computer = Computer(document)
        self._fresh: list[Event] = []  # just played, so to be shown in motion

        self._form = scrolling(self.boot)
        self._lessons, self.advice = label(bold=True, wrap=False), label()
        self._coach = holding(column(self._lessons, self.advice, None, margin=8, gap=2))
        self._coach.setContentsMargins(8, 0, 0, 0)
        self._coach.setMinimumHeight(em(4.8))
        self._middle = middle = row(self._form, self.view, gap=0)
        middle.setStretch(0, 7)
        centre = column(self.banner, self._coach, middle, gap=0)
        centre.setStretch(2, 1)
        self.setCentralWidget(holding(centre))

        self._phases = {
            key: kind(document, self.view, self.banner, self.curtain)
            for key, kind in _PHASES.items()
        }
        self.phase: Phase[Any] | None = None
        self._onlooking, self._roster, self._objectives = column(), column(), column()
        tip = "Keep this Server as a file, to play again or take to the table."
        self._save = button("Save layout…", self.save_layout.emit, tip=tip)
        side = column(
            *self._phases.values(), self._onlooking, self._save, None, self._roster, margin=8, gap=4
        )
        self.dice, self.log = DiceTray(document, (Die.D12, Die.D4)), Log(document)
        self.add_dock("Table", scrolling(holding(side)))
        self.add_dock(
            "Objectives", scrolling(holding(column(self._objectives, None, margin=8))), 15
        )
        self.add_dock("Dice", self.dice, 9)
        self.add_dock("Log", self.log, 18)

        self.boot.considered.connect(self._brief)
        for phase in self.findChildren(ResultPhase):
            phase.again.connect(self.again)
        self.computer.advised.connect(self._show_hint)
        self.log.picked.connect(document.view)
        document.acted.connect(self._note_events)
        document.opened.connect(self.view.fit)
        document.changed.connect(self.refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        ways = QBoxLayout.Direction
        self._middle.setDirection(ways.TopToBottom if self.narrow else ways.LeftToRight)
        self._form.setMaximumWidth(self.width() if self.narrow else em(38))
        self._middle.setStretch(1, 1 if self.narrow else 5)

    def _note_events(self, steps: list[Step[Position]]) -> None:
        self._fresh = [event for step in steps for event in step.events]

    def refresh(self) -> None:
        record, state, viewing = self.document.record, self.document.state, self.document.viewing
        if record is None or state is None:
            return
        steps = record.steps[:viewing]
        before = self.phase
        self._clear()
        self._form.setVisible(isinstance(state, Boot))
        self.hide_docks(*["Table"] * isinstance(state, Boot))
        fresh, self._fresh = self._fresh, []
        scenery = scenery_of(state, lately(steps))
        self.view.present(scenery, paths_of(fresh), extent_of(state), turn_of(fresh))
        self._coach.setVisible(isinstance(state, Play) and state.table.operation.id == TUTORIAL)
        if isinstance(state, Play):
            seen = state.view(None)
            fill(self._roster, roster(seen))
            fill(self._objectives, objectives_panel(seen))
            if state.table.operation.id == TUTORIAL:
                lessons, advice = coaching(seen, steps)
                self._lessons.setText(lessons)
                self.advice.setText(advice)
        elif not isinstance(state, Boot):
            self._brief(state.table.operation)
        self._save.setVisible(not isinstance(state, Play) or state.outcome is not None)
        self._form.setEnabled(viewing is None and not state.roll)
        self._prompt(state, before)
        if self.phase is None and isinstance(state, Play) and state.activation:
            fill(self._onlooking, data_card(state.active.card, state.player))
        self.view.rest()
        focus = QApplication.focusWidget()
        if self.isVisible() and (focus is None or not focus.isVisible()):
            self.view.setFocus()

    def _brief(self, operation: Operation) -> None:
        clear(self._objectives)
        fill(self._objectives, briefing_panel(operation))

    def _clear(self) -> None:
        # Hiding a button that has the focus would hand it to whatever comes next.
        focus = QApplication.focusWidget()
        if (
            focus
            and self.isAncestorOf(focus)
            and focus is not self.log
            and not self.boot.isAncestorOf(focus)
        ):
            self.view.setFocus()
        self.view.use(Tool())
        self.view.board.overlay(Layer.HINT, None)
        self.curtain.hide()
        self.banner.offer()
        for layout in (self._onlooking, self._roster, self._objectives):
            clear(layout)
        for phase in self._phases.values():
            clear(phase.panel)
            phase.hide()
        self.phase = None

    def _prompt(self, state: Position, before: Phase[Any] | None) -> None:
        """Say what comes next, and let the right person do it."""
        document = self.document
        if document.viewing is not None:
            self._look_back(document.viewing)
        elif roll := state.roll:
            self.banner.say(f"Roll: {roll.purpose}", "Type what your dice show, under Dice.")
            self.banner.offer(button("Roll for me", document.roll, primary=True))
            self.docks["Dice"].raise_()
            self.dice.entry.setFocus()
        elif isinstance(state, Boot):
            self.boot.present(state)
        elif seat_to_act(state) is not Seat.HUMAN:
            self.banner.say(f"{state.table.name(state.player)} is playing…", "", state.player)
        else:
            self.phase = self._phases[state.phase if isinstance(state, Play) else type(state)]
            self.phase.show()
            if self.phase is not before:
                self.docks["Table"].raise_()
            self.phase.present(view(state, state.player))

    def take_focus(self) -> None:
        if self.curtain.isVisible():
            self.curtain.setFocus()
        elif self._form.isVisible() and self.banner.buttons:
            self.banner.buttons[-1].setFocus()
        else:
            self.view.setFocus()

    def start_tutorial(self) -> None:
        begin = default_begin(built_in(), TUTORIAL)
        names = settings().names[0], COMPUTER
        self.document.start(built_in(), replace(begin, names=names, seats=(Seat.HUMAN, Seat.EASY)))

    @property
    def can_hint(self) -> bool:
        return self.phase is not None and not isinstance(self.phase, ResultPhase)

    def hint(self) -> None:
        self.notice.emit("Thinking…")
        self.computer.hint()

    def _show_hint(self, choice: Choice) -> None:
        self.notice.emit(f"Hint: {choice.reason}")
        if (state := self.document.state) and choice.actions:
            _, events = AETHERIUM.apply(state, choice.actions[0])
            squares = [s for event in events if not reveals((event,)) for s in event.squares]
            self.view.board.overlay(
                Layer.HINT, lambda painter: marks.draw_area(painter, set(squares), ink.ZONE, 0.5)
            )

    @property
    def can_override(self) -> bool:
        return self.can_hint and isinstance(self.document.state, Play)

    def override(self) -> None:
        if isinstance(state := self.document.state, Play):
            dialog = OverrideDialog(self, self.document, state.view(None))
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.open()

    def leave(self) -> None:
        self.computer.stop()
        self.remember_docks()

    def step(self, by: int) -> None:
        """Through the game's history."""
        if record := self.document.record:
            now = len(record.steps) if self.document.viewing is None else self.document.viewing
            self.document.view(max(now + by, 1))

    def _look_back(self, count: int) -> None:
        document = self.document
        assert document.record
        self.banner.say("Looking back", f"Step {count} of {len(document.record.steps)}")
        steps = button("‹", lambda: self.step(-1)), button("›", lambda: self.step(1))
        for each, name in zip(steps, ("Step back", "Step forward"), strict=True):
            each.setAccessibleName(name)
        tip = "Start a new game from here. This one is kept, on the welcome screen."
        self.banner.offer(
            *steps,
            button("Play on from here", document.play_on, tip=tip),
            button("Back to now", lambda: document.view(None), primary=True),
        )
