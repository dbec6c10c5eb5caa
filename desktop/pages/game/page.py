"""The game's page: banner, board and docks, handed to whichever phase the game is in."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout

from desktop import dialogs
from desktop.board import ink, marks
from desktop.board.playback import Playback
from desktop.board.positions import extent_of, lately, scenery_of
from desktop.board.scene import Layer
from desktop.board.view import BoardView, Tool
from desktop.documents.save_target import SaveTarget
from desktop.pages.game.cards import data_card
from desktop.pages.game.coach import TUTORIAL, coaching
from desktop.pages.game.collective import COMPUTER
from desktop.pages.game.computer import Computer
from desktop.pages.game.controller import Controller
from desktop.pages.game.document import GameDocument
from desktop.pages.game.here import Here
from desktop.pages.game.new_game import NewGameForm
from desktop.pages.game.overrides import OverrideDialog
from desktop.pages.game.phase import Curtain, Phase
from desktop.pages.game.roster import roster
from desktop.pages.game.score import ResultPhase, briefing_panel, objectives_panel
from desktop.pages.game.thinker import Thinker
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import EditLayout, NewGame, PickLayout, PlayPack, Request, Tutorial
from desktop.pages.sharing import Sharing
from desktop.settings import settings
from desktop.widgets.banner import Banner
from desktop.widgets.dice import DiceTray
from desktop.widgets.docks import Docks
from desktop.widgets.log import Log
from desktop.widgets.objection import rule_offer
from desktop.widgets.parts import button, clear, column, em, fill, holding, label, row, scrolling
from desktop.widgets.statistics import show_statistics
from operations.aetherium.computer.choosing import Choice
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import layout_text
from operations.aetherium.model.pack import Operation, Pack, built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import seats
from operations.aetherium.play.game import AETHERIUM, Position
from operations.aetherium.play.referee import reveals
from operations.aetherium.play.seats import Turn
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import Boot, default_begin
from operations.core.dice import Die
from operations.core.record import Step


class GamePage(Page):
    id = "game"
    document: GameDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = document = GameDocument(self)
        self.docks = Docks("game")
        self.setLayout(column(self.docks))
        self._layout_file = SaveTarget("layout", ".json", "layouts")
        self.view, self.banner = BoardView(), Banner()
        self.playback = Playback(self.view)
        self.curtain = Curtain(self.view, self.playback)
        self.boot = NewGameForm(document, self.view, self.banner)
        self.here = Here(self.view, self.banner, self.curtain)
        self.computer = Computer(self.banner, self.playback)
        self._result = ResultPhase(self.view, self.banner, self.curtain)
        self._adviser = Thinker(self)
        self._sharing = Sharing(self, self.view, self._server, lambda: self.view.board.scenery)

        self._form = scrolling(self.boot)
        self._lessons, self.advice = label(bold=True, wrap=False), label()
        self._coach = holding(column(self._lessons, self.advice, None, margin=8, gap=2))
        self._coach.setContentsMargins(8, 0, 0, 0)
        self._coach.setMinimumHeight(em(4.8))
        self._middle = middle = row(self._form, self.view, gap=0)
        middle.setStretch(0, 7)
        centre = column(self.banner, self._coach, middle, gap=0)
        centre.setStretch(2, 1)
        self.docks.setCentralWidget(holding(centre))

        self._onlooking, self._roster, self._objectives = column(), column(), column()
        tip = "Keep this Server as a file, to play again or take to the table."
        self._save = button("Save layout…", partial(self._save_layout, ask=True), tip=tip)
        side = column(
            *self.here.phases.values(),
            self._result,
            self._onlooking,
            self._save,
            None,
            self._roster,
            margin=8,
            gap=4,
        )
        self.dice, self.log = DiceTray(document, (Die.D12, Die.D4)), Log(document)
        self.docks.add_dock("table", "Table", scrolling(holding(side)))
        self.docks.add_dock(
            "objectives",
            "Objectives",
            scrolling(holding(column(self._objectives, None, margin=8))),
            15,
        )
        self.docks.add_dock("dice", "Dice", self.dice, 9)
        self.docks.add_dock("log", "Log", self.log, 18)

        self.boot.considered.connect(self._brief)
        self.boot.browse.connect(lambda: host.go(PickLayout(document.pack)))
        self.boot.edit.connect(self._edit_layout)
        self._result.command.connect(self._run)
        self._adviser.answered.connect(self._show_hint)
        self._adviser.gave_up.connect(lambda: host.say("The computer could not think of a hint."))
        self.log.picked.connect(document.view)
        document.acted.connect(self._play_out)
        document.opened.connect(self.playback.skip)
        document.opened.connect(self.view.fit)
        document.opened.connect(lambda: self._layout_file.follow(None))
        document.changed.connect(self.refresh)
        document.refused.connect(lambda f: host.say(f.message, rule_offer(self, f, "setup")))

    def commands(self) -> Commands:
        document, commands = self.document, Commands({"reset-panels": self.docks.reset_docks})
        if document.record is None:
            return commands
        commands |= self._sharing.commands() | {
            "save-layout": self._save_layout,
            "save-layout-as": partial(self._save_layout, ask=True),
            "edit-layout": self._edit_layout,
            "go-on": self.banner.press,
            "step-back": partial(self.step, -1),
            "step-forward": partial(self.step, 1),
            "statistics": partial(show_statistics, self, document),
        }
        if turn := self.here.turn:
            commands["hint"] = partial(self._hint, turn)
            if isinstance(turn.view, Play):
                commands["override"] = partial(self._override, turn.view)
                commands["resign"] = partial(self._resign, turn)
        if isinstance(document.record.state, Play) and document.record.state.outcome:
            commands["rematch"] = document.rematch
        return commands

    def _run(self, command: str) -> None:
        self.host.show_page(self.id)
        self.host.action(command).trigger()

    def receive(self, request: Request) -> bool:
        match request:
            case NewGame():
                if not self.shown_if(
                    self.boot.prepare(request.opponent, request.layout, request.pack)
                ):
                    return False
                self._layout_file.follow(request.path)
                if request.start and request.layout and request.layout.operation:
                    self.boot.start.click()
            case PlayPack():
                if not self.receive(NewGame()):
                    return False
                self.boot.packs.choose(request.path)
            case Tutorial():
                begin, names = default_begin(built_in(), TUTORIAL), (settings().names[0], COMPUTER)
                begin = replace(begin, names=names, seats=(Seat.HUMAN, Seat.EASY))
                return self.shown_if(self.document.start(built_in(), begin))
            case _:
                return super().receive(request)
        return True

    def _server(self) -> tuple[Layout, Pack]:
        assert self.document.record
        return seats.laid(self.document.record) or self.boot.server(), self.document.pack

    def _save_layout(self, *, ask: bool = False) -> None:
        layout, _ = self._server()
        name = layout.name or layout.operation or "layout"
        if self._layout_file.save(self, name, layout_text(layout), ask=ask):
            self.host.say(f"The layout is saved as {self._layout_file.path}")

    def _edit_layout(self) -> None:
        layout, pack = self._server()
        as_opened = isinstance(self.document.state, Boot)
        self.host.go(EditLayout(layout, self._layout_file.path if as_opened else None, pack))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        ways = QBoxLayout.Direction
        self._middle.setDirection(ways.TopToBottom if self.docks.narrow else ways.LeftToRight)
        self._form.setMaximumWidth(self.width() if self.docks.narrow else em(38))
        self._middle.setStretch(1, 1 if self.docks.narrow else 5)

    def _play_out(self, steps: list[Step[Position]]) -> None:
        if record := self.document.record:
            self.playback.play(record.state_after(len(record.steps) - len(steps)), steps)

    def refresh(self) -> None:
        record, state, viewing = self.document.record, self.document.state, self.document.viewing
        before = self.here.phase
        self._clear()
        if record is None or state is None:
            return
        steps = record.steps[:viewing]
        self._form.setVisible(isinstance(state, Boot))
        self.docks.hide_docks(*["table"] * isinstance(state, Boot))
        self.view.present(scenery_of(state, lately(steps)), extent_of(state))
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
        if self.here.phase is None and isinstance(state, Play) and state.activation:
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
        self.curtain.lift()
        self.banner.offer()
        for layout in (self._onlooking, self._roster, self._objectives):
            clear(layout)
        for controller in (self.here, self.computer):
            controller.stop()
        self._adviser.forget()
        clear(self._result.panel)

    def _prompt(self, state: Position, before: Phase[Any] | None) -> None:
        """Say what comes next, and let the right person do it."""
        document = self.document
        if document.viewing is not None:
            self._look_back(document.viewing)
        elif roll := state.roll:
            self.banner.say(f"Roll: {roll.purpose}", "Type what your dice show, under Dice.")
            self.banner.offer(button("Roll for me", document.roll, primary=True))
            self.docks["dice"].raise_()
            self.dice.entry.setFocus()
        elif isinstance(state, Boot):
            self.boot.present(state)
        elif document.record and (turn := seats.turn_of(document.record)):
            controller: Controller = self.here if turn.seat is Seat.HUMAN else self.computer
            controller.ask(turn, document.act)
            if self.here.phase not in (None, before):
                self.docks["table"].raise_()
        elif isinstance(state, Play):
            self.docks["table"].raise_()
            self._result.present(state)

    def enter(self) -> None:
        if self.document.record is None:
            self.boot.prepare(None, None, None)
        if self.curtain.isVisible():
            self.curtain.setFocus()
        elif self._form.isVisible() and self.banner.buttons:
            self.banner.buttons[-1].setFocus()
        else:
            self.view.setFocus()

    def _hint(self, turn: Turn) -> None:
        self.host.say("Thinking…")
        self._adviser.think(Seat.NORMAL, turn)

    def _show_hint(self, choice: Choice) -> None:
        self.host.say(f"Hint: {choice.reason}")
        if (state := self.document.state) and choice.actions:
            _, events = AETHERIUM.apply(state, choice.actions[0])
            squares = [s for event in events if not reveals((event,)) for s in event.squares]
            self.view.board.overlay(
                Layer.HINT, lambda painter: marks.draw_area(painter, set(squares), ink.ZONE, 0.5)
            )

    def _override(self, state: Play) -> None:
        dialog = OverrideDialog(self, self.document, state.view(None))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()

    def _resign(self, turn: Turn) -> None:
        if dialogs.confirm(self, f"Resign as {turn.name}?", "Your opponent then wins.", "Resign"):
            self.document.act(seats.resignation(turn.player))

    def leave(self) -> None:
        self.computer.stop()
        self.computer.thinker.close()
        self._adviser.close()
        self.docks.remember_docks()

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
