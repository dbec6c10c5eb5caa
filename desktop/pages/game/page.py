"""The game's page: the new-game form, and then the game with its review and any friend."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from desktop import dialogs
from desktop.board.scenery import Scenery, layout_scenery
from desktop.documents import library
from desktop.documents.save_target import SaveTarget
from desktop.pages.game.document import GameDocument, Mode
from desktop.pages.game.modes.friend import WithFriend
from desktop.pages.game.modes.table import AtTable
from desktop.pages.game.new_game.form import NewGameForm
from desktop.pages.game.phases.result import ResultPhase
from desktop.pages.game.presenter import Presenter
from desktop.pages.game.review.controller import ReviewController
from desktop.pages.game.seats.friend import Friend
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import (
    EditLayout,
    NewGame,
    OpenFile,
    OpenPuzzle,
    PickLayout,
    PlayFriend,
    PlayPack,
    Request,
    Resume,
    Tutorial,
)
from desktop.pages.sharing import Sharing
from desktop.settings import settings
from desktop.widgets.name_dialog import NameDialog
from desktop.widgets.parts import row
from desktop.widgets.statistics import show_statistics
from operations.aetherium.learn.lessons import TUTORIAL
from operations.aetherium.learn.puzzles import stands_at_puzzle
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.layout_file import LAYOUT, layout_text
from operations.aetherium.model.pack import Pack, built_in
from operations.aetherium.model.table import Seat, Table
from operations.aetherium.play import seats
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import COMPUTER
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import Boot, default_begin
from operations.aetherium.setup.laying import Laying
from operations.core.text import counted, listed
from operations.storage import formats
from operations.storage.files import FileError
from operations.storage.formats import format_of


def _home_mode(document: GameDocument) -> Mode:
    return WithFriend(document, document.match) if document.match else AtTable(document)


class GamePage(Page):
    id = "game"
    night = True
    toolbar = False
    document: GameDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = document = GameDocument(self, _home_mode)
        self.presenter = presenter = Presenter(host, document)
        self.game_screen = screen = presenter.screen
        self.view, self.banner, self.playback = screen.view, screen.banner, screen.playback
        self.dice, self.log = screen.dice, screen.log
        self.boot = NewGameForm(document)
        self.friend = presenter.occupants[Seat.FRIEND] = Friend(self, host, screen, document)
        self.review = ReviewController(host, screen, document)
        self._result = ResultPhase(screen, host)
        self._layout_file: Path | None = None  # of the saved layout on the form
        self._kept: Layout | None = None  # the last Server that was saved from here
        self._sharing = Sharing(self, self.view, self._server, self._scenery)
        self.notice_place = self.banner
        self.setLayout(row(self.boot, screen))
        self.boot.hide()

        presenter.prompters += [self.review.prompt, self._prompt]
        presenter.cleared.connect(self._arrange)
        presenter.presented.connect(self._keep_focus)
        presenter.presented.connect(self._offer_to_keep)
        self.boot.choice.browse.connect(self._pick_layout)
        self.boot.choice.edit.connect(self._edit_layout)
        self.boot.choice.dropped.connect(self._forget_file)
        self.log.picked.connect(self.review.transport.go)
        document.opened.connect(self._forget_file)

    def commands(self) -> Commands:
        document = self.document
        commands: Commands = {"reset-panels": self.game_screen.docked.reset}
        if document.record is None:
            return commands
        commands |= self._sharing.commands() | self.presenter.commands()
        commands |= self.review.commands() | self.friend.commands()
        commands |= {
            "save-layout": self._keep_server,
            "save-layout-as": lambda: self._save_as(self._server()[0]),
            "edit-layout": self._edit_layout,
            "statistics": partial(show_statistics, self, document),
        }
        if document.finished:
            commands["rematch"] = document.home.rematch
        if self.boot.isVisible():
            commands["go-on"] = self.boot.start.click
        return document.mode.commands(commands)

    def receive(self, request: Request) -> bool:
        match request:
            case NewGame():
                if not self.shown_if(
                    self.boot.prepare(request.opponent, request.layout, request.pack)
                ):
                    return False
                self._layout_file = request.path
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
            case Resume() if request.kept.info.mission:
                return self.host.go(Resume("learn", request.kept))
            case PlayFriend():
                return self.friend.inbox.receive(request.text)
            case OpenFile() if format_of(request.path) == formats.INVITATION:
                return self.friend.inbox.open_file(request.path, ask=request.ask)
            case _:
                if not super().receive(request):
                    return False
                if (record := self.document.record) and stands_at_puzzle(state := record.state):
                    play = partial(self._play_puzzle, state.table)
                    task = state.table.operation.summary
                    self.host.say(f"A puzzle: {task}", ("Play it with hints", play), lasting=True)
                elif self.document.finished:
                    self._mention_notes()
        return True

    def _mention_notes(self) -> None:
        """The result does not show them, so say that a reopened game has comments or variations."""
        counts = {"comment": self.document.comments(), "variation": self.document.variations()}
        if notes := [counted(len(found), noun) for noun, found in counts.items() if found]:
            show = "Show", self.host.action("comment").trigger
            self.host.say(f"This game has {listed(notes)}.", show)

    def _play_puzzle(self, table: Table) -> None:
        self.host.say("Opening the puzzle…")  # in place of the offer, which would stay
        self.host.go(OpenPuzzle(table))

    def _server(self) -> tuple[Layout, Pack]:
        document, match = self.document, self.document.match
        laid = seats.laid(document.played)
        if match and not laid:
            laid = seats.proposed(match.record.first, match.umpire.begin).layout
        return laid or self.boot.choice.server, document.pack

    def _scenery(self) -> Scenery:
        on_form = self.boot.isVisible()
        return layout_scenery(*self._server()) if on_form else self.view.board.scenery

    def _pick_layout(self) -> None:
        pack = self.document.pack

        def use(layout: Layout, path: Path | None) -> None:
            self.host.go(NewGame(None, layout, pack, path))

        self.host.go(PickLayout(self.id, "Pick a layout to play", "play", use, pack))

    def _forget_file(self) -> None:
        self._layout_file = None

    def _offer_to_keep(self) -> None:
        """From the laying of the last piece until play begins, offer to keep the Server."""
        document = self.document
        before = [step.state for step in document.played.steps[:-1]]
        offered = False
        if before and not isinstance(before[-1], Play):
            begun = next((state.layout for state in before if isinstance(state, Laying)), None)
            server, complete = self._server()[0], not isinstance(document.played.state, Laying)
            offered = bool(complete and begun and not begun.same_server(server))
            offered = offered and server != self._kept
        self.game_screen.bar.offer_to_keep(offered)

    def _keep_server(self) -> None:
        layout, pack = self._server()
        if not layout.pieces:
            self.host.say("There is no Server to keep yet.")
        elif (entry := library.holding(layout)) and entry.own:
            self._saved(f"This Server is in your library already, as “{entry.name}”.")
        else:
            dialog = NameDialog(self, library.free_name(layout, pack), library.NAME_LIMIT)
            if name := dialog.ask():
                (self._save_as if dialog.elsewhere else self._shelve)(replace(layout, name=name))

    def _shelve(self, layout: Layout) -> None:
        try:
            entry = library.add(layout, self.document.pack)
        except FileError as error:
            dialogs.complain(self, "The layout was not kept.", f"{error}\n\nTry Save As.")
        else:
            self._saved(f"“{entry.name}” is in your library.")

    def _save_as(self, layout: Layout) -> None:
        file = SaveTarget("layout", ".json", typed=LAYOUT)
        if file.save(self, layout.name or layout.operation or "layout", layout_text(layout)):
            self._saved(file.remark or f"The layout is saved as {file.path}")

    def _saved(self, news: str) -> None:
        self._kept = self._server()[0]
        self._offer_to_keep()
        self.host.say(news)

    def _edit_layout(self) -> None:
        layout, pack = self._server()
        as_opened = isinstance(self.document.state, Boot)
        self.host.go(EditLayout(layout, self._layout_file if as_opened else None, pack))

    @property
    def _choosing(self) -> bool:
        """Whether the game has yet to be chosen on the form."""
        document, state = self.document, self.document.state
        at_home = document.mode is document.home and document.viewing is None
        return isinstance(state, Boot) and at_home and not (state.roll or document.match)

    def _arrange(self) -> None:
        """Show the form or the board. Either takes the whole page."""
        self.review.present()
        if self.document.is_open and (shown := self._choosing) != self.toolbar:
            had_focus = self.isAncestorOf(QApplication.focusWidget() or self.window())
            self.toolbar = shown
            (self.game_screen if shown else self.boot).hide()
            (self.boot if shown else self.game_screen).show()
            if had_focus:
                (self.boot if shown else self.view).setFocus()

    def _prompt(self, state: Position) -> bool:
        """Take the floor before a game and after it."""
        if isinstance(state, Boot) and self._choosing:
            self.boot.present(state)
        elif isinstance(state, Play) and state.outcome:
            self._result.present(state)
        else:
            return False
        return True

    def _keep_focus(self) -> None:
        focus = QApplication.focusWidget()
        if self.isVisible() and (focus is None or not focus.isVisible()):
            self.enter()

    def enter(self) -> None:
        if self.document.record is None:
            self.boot.prepare(None, None, None)
        if self.boot.isVisible():
            self.boot.setFocus()
        else:
            self.game_screen.take_focus()

    def leave(self) -> None:
        self.presenter.stop()
        self.friend.live.stop()
        self.review.forget()
        self.game_screen.docked.remember()
