"""The game's page: banner, board and docks, handed to whichever phase the game is in."""

from functools import partial
from itertools import takewhile

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from desktop import dialogs
from desktop.board import ink, marks
from desktop.board.scene import Layer
from desktop.board.scenery import Scenery, layout_scenery
from desktop.documents.save_target import SaveTarget
from desktop.pages.game.coach import Coach
from desktop.pages.game.friend.controller import Friend
from desktop.pages.game.new_game.form import NewGameForm
from desktop.pages.game.new_game.player_form import COMPUTER
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.phases.result import ResultPhase
from desktop.pages.game.review.document import ReviewDocument
from desktop.pages.game.review.study import Study
from desktop.pages.game.seats.computer import Computer
from desktop.pages.game.seats.person import Here
from desktop.pages.game.seats.seat import Controller
from desktop.pages.game.thinker import Thinker
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import (
    EditLayout,
    NewGame,
    OpenFile,
    PickLayout,
    PlayFriend,
    PlayPack,
    Request,
    Tutorial,
)
from desktop.pages.sharing import Sharing
from desktop.settings import settings
from desktop.widgets.parts import button, row
from desktop.widgets.statistics import show_statistics
from operations.aetherium.computer.choosing import Choice
from operations.aetherium.learn.lessons import TUTORIAL
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import layout_text
from operations.aetherium.model.pack import Pack, built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import seats
from operations.aetherium.play.game import AETHERIUM, Position
from operations.aetherium.play.referee import reveals
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import Boot, default_begin
from operations.core.record import Step
from operations.storage import formats
from operations.storage.formats import format_of


class GamePage(Page):
    id = "game"
    toolbar = False
    document: ReviewDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = document = ReviewDocument(self)
        self.game_screen = screen = Screen(host, document)
        self.view, self.banner, self.playback = screen.view, screen.banner, screen.playback
        self.dice, self.log = screen.dice, screen.log
        self.boot = NewGameForm(document)
        self.here, self.computer = Here(screen), Computer(self.banner, self.playback)
        self.friend = Friend(self, host, screen, document)
        self.study = Study(host, screen, document, self.here)
        self._result = ResultPhase(screen, host)
        self._coach = Coach(screen.overlays.coach)
        self._adviser = Thinker(self)
        self._layout_file = SaveTarget("layout", ".json", "layouts")
        self._sharing = Sharing(self, self.view, self._server, self._scenery)
        self.setLayout(row(self.boot, screen))
        self.boot.hide()

        self.boot.choice.browse.connect(lambda: host.go(PickLayout(document.pack)))
        self.boot.choice.edit.connect(self._edit_layout)
        self.boot.choice.dropped.connect(lambda: self._layout_file.follow(None))
        self._adviser.answered.connect(self._show_hint)
        self._adviser.gave_up.connect(lambda: host.say("The computer could not think of a hint."))
        self.log.picked.connect(self.study.transport.go)
        document.acted.connect(self._play_out)
        document.opened.connect(self.playback.skip)
        document.opened.connect(self._coach.recall)
        document.opened.connect(self.view.fit)
        document.opened.connect(lambda: self.view.point_at(None))
        document.opened.connect(self.here.by_hand.forget)
        document.opened.connect(lambda: self._layout_file.follow(None))
        document.changed.connect(self.refresh)
        document.refused.connect(screen.refuse)
        self.notice_place = self.banner

    def commands(self) -> Commands:
        document, commands = (
            self.document,
            Commands({"reset-panels": self.game_screen.docked.reset}),
        )
        if document.record is None:
            return commands
        commands |= self._sharing.commands() | {
            "save-layout": self._save_layout,
            "save-layout-as": partial(self._save_layout, ask=True),
            "edit-layout": self._edit_layout,
            "fit": self.view.show_whole,
            "side-panel": self.game_screen.docked.fold,
            "go-on": self.boot.start.click if self.boot.isVisible() else self.banner.press,
            "statistics": partial(show_statistics, self, document),
        }
        if isinstance(document.state, Play):
            commands["threats"] = self.game_screen.toggle_threats
        if self.game_screen.recap_line.recap:
            commands["replay"] = self.game_screen.recap_line.replay
        if (turn := self.here.turn) and not self.study.retry.active:
            commands["hint"] = partial(self._hint, turn)
            if isinstance(turn.view, Play):
                commands["override"] = partial(self.here.by_hand.toggle, turn.view)
                commands |= {} if document.aside else {"resign": partial(self._resign, turn)}
        if document.finished:
            commands["rematch"] = document.rematch
        return self.friend.commands(commands | self.study.commands())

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
            case PlayFriend():
                return self.friend.inbox.receive(request.text)
            case OpenFile() if format_of(request.path) == formats.INVITATION:
                return self.friend.inbox.open_file(request.path, ask=request.ask)
            case _:
                return super().receive(request)
        return True

    def _server(self) -> tuple[Layout, Pack]:
        assert self.document.record
        laid = seats.laid(self.document.record) or self.document.proposed
        return laid or self.boot.choice.server, self.document.pack

    def _scenery(self) -> Scenery:
        on_form = self.boot.isVisible()
        return layout_scenery(*self._server()) if on_form else self.view.board.scenery

    def _save_layout(self, *, ask: bool = False) -> None:
        layout, _ = self._server()
        name = layout.name or layout.operation or "layout"
        if self._layout_file.save(self, name, layout_text(layout), ask=ask):
            self.host.say(f"The layout is saved as {self._layout_file.path}")

    def _edit_layout(self) -> None:
        layout, pack = self._server()
        as_opened = isinstance(self.document.state, Boot)
        self.host.go(EditLayout(layout, self._layout_file.path if as_opened else None, pack))

    def _play_out(self, steps: list[Step[Position]]) -> None:
        if record := self.document.aside or self.document.record:
            self.game_screen.play_out(record.state_after(len(record.steps) - len(steps)), steps)

    def refresh(self) -> None:
        record, state, viewing = self.document.shown, self.document.state, self.document.viewing
        screen = self.game_screen
        screen.clear()
        for controller in (self.here, self.computer, self.friend):
            controller.stop()
        self._adviser.forget()
        self.study.present()
        if record is None or state is None:
            return
        steps = record.steps[:viewing]
        choosing = isinstance(state, Boot) and not state.roll and not self.document.match
        self._show_form(choosing and viewing is None and not self.document.aside)
        screen.present(state, steps)
        self._prompt(state)
        self._coach.present(state, self.here.turn, self.document.act)
        if self.study.retry.active:
            self.study.retry.show_card()
        screen.settle()
        self.view.rest()
        focus = QApplication.focusWidget()
        if self.isVisible() and (focus is None or not focus.isVisible()):
            self.enter()

    def _show_form(self, shown: bool) -> None:
        """It takes the whole page, in place of the table."""
        if shown != self.toolbar:
            had_focus, self.toolbar = (
                self.isAncestorOf(QApplication.focusWidget() or self.window()),
                shown,
            )
            (self.game_screen if shown else self.boot).hide()
            (self.boot if shown else self.game_screen).show()
            if had_focus:
                (self.boot if shown else self.view).setFocus()

    def _prompt(self, state: Position) -> None:
        """Say what comes next, and let the right person do it."""
        document = self.document
        if self.study.prompt(state):
            return
        if self.friend.is_due:
            self.friend.ask()
        elif roll := state.roll:
            self.banner.say(
                f"Roll: {roll.purpose}", "Enter what your dice show, in the side panel."
            )
            self.banner.offer(button("Roll for me", document.roll, primary=True))
            self.game_screen.show_side()
            self.dice.entry.setFocus()
        elif isinstance(state, Boot):
            self.boot.present(state)
        elif document.shown and (turn := seats.question_of(document.shown)):
            controller: Controller = self.here if turn.seat is Seat.HUMAN else self.computer
            controller.ask(turn, document.act)
        elif isinstance(state, Play):
            self._result.present(state)

    def enter(self) -> None:
        if self.document.record is None:
            self.boot.prepare(None, None, None)
        if self.boot.isVisible():
            self.boot.setFocus()
        else:
            self.game_screen.take_focus()

    def _hint(self, turn: Question) -> None:
        self.host.say("Thinking…")
        self._adviser.think(Seat.HARD, turn)

    def _show_hint(self, choice: Choice) -> None:
        self.host.say(f"Hint: {choice.reason}")
        if (state := self.document.state) and choice.actions:
            _, events = AETHERIUM.apply(state, choice.actions[0])
            # Whatever follows a draw may tell which card it was.
            public = takewhile(lambda event: not reveals((event,)), events)
            squares = [square for event in public for square in event.squares]
            if squares:
                self.view.keep_in_sight(ink.bounds(squares))
            self.view.board.overlay(
                Layer.HINT, lambda painter: marks.draw_area(painter, set(squares), ink.ZONE, 0.5)
            )

    def _resign(self, turn: Question) -> None:
        if dialogs.confirm(self, f"Resign as {turn.name}?", "Your opponent then wins.", "Resign"):
            self.document.act(seats.resignation(turn.player))

    def leave(self) -> None:
        self.computer.stop()
        self.friend.live.stop()
        self.computer.thinker.close()
        self._adviser.close()
        self.study.forget()
        self.game_screen.docked.remember()
