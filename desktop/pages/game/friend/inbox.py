"""Whatever a friend has sent: it finds its game, or starts one."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from desktop import dialogs
from desktop.documents import friend_games, library
from desktop.documents.friend_games import seat_id, seat_of
from desktop.pages.game.document import GameDocument
from desktop.pages.game.friend.forms import JoinForm, RelayForm, StartForm
from desktop.pages.game.friend.live import LinkState, Live, why_unavailable
from desktop.pages.game.modes.friend import WithFriend
from desktop.pages.page import Host
from desktop.pages.requests import NewGame
from desktop.settings import settings
from operations.aetherium.model.layout import opponent
from operations.aetherium.model.table import Seat
from operations.aetherium.play.seats import proposed
from operations.aetherium.remote import codes
from operations.aetherium.remote.faults import Rejected, Rejection
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.messages import Message, Ticket
from operations.aetherium.remote.posts import Carried
from operations.aetherium.remote.proposal import invites, proposal_of
from operations.core.rules import Refusal
from operations.storage.files import FileError, read_text

_NOT_TAKEN = "That code was refused, and has changed nothing."


class Inbox(QObject):
    def __init__(self, page: QWidget, host: Host, document: GameDocument, live: Live) -> None:
        super().__init__(page)
        self._page, self._host, self._document, self._live = page, host, document, live
        self._calling: QProgressDialog | None = None
        live.invited.connect(self._answered)
        live.changed.connect(self._check_call)

    def receive(self, text: str) -> bool:
        """Take in a friend's code. With no text, ask whether to invite or to join."""
        if text:
            return self.take(text)
        invite = partial(self._host.go, NewGame(Seat.FRIEND))
        form = StartForm(self._page.window(), invite, self._host.action("open").trigger)
        form.pasted.connect(partial(self._typed, form))
        form.open()
        return True

    def _typed(self, form: StartForm, text: str) -> None:
        try:
            codes.read_codes(text)
        except Rejected as rejected:
            form.problem.say(str(rejected))
        else:
            form.accept()
            self.take(text)

    def paste(self) -> None:
        self.take(QApplication.clipboard().text())

    def open_file(self, path: Path, *, ask: bool) -> bool:
        """Take the codes in an invitation file, or in any other text. Raises FileError."""
        if not ask:
            raise FileError(path, "this is a friend’s code, which only a player can answer")
        return self.take(read_text(path, codes.MAX_TEXT))

    def take(self, text: str) -> bool:
        try:
            self._take(codes.read_codes(text))
        except Rejected as rejected:
            dialogs.complain(self._page.window(), _NOT_TAKEN, rejected)
            return False
        return True

    def _take(self, items: list[Message | Ticket]) -> None:
        first = items[0]
        messages = [item for item in items if isinstance(item, Message)]
        # A mail may quote this side's own last code, before or after the friend's.
        seats = [seat_id(first.game, opponent(item.player)) for item in items]
        if {seat_id(first.game, item.player) for item in items} == {self._seat_here()}:
            raise Rejected(Rejection.OWN)
        found = self._find(seats)
        if found is None and isinstance(first, Ticket) and first.player == 1:
            self._ask_to_connect(partial(self._call, first))
        elif found is None and isinstance(first, Message) and invites(first):
            self._offer(first)
        elif found is None:
            elsewhere = "None on this computer fits it. If yours is in a file, open that first."
            raise Rejected(Rejection.OTHER_GAME, elsewhere)
        elif found:
            self._host.show_page("game")
            if isinstance(first, Ticket):
                self._ask_to_connect(partial(self._live.carry, Carried(first.address)))
            else:
                self._play_out(messages)

    def _seat_here(self) -> str | None:
        match = self._document.match
        return seat_of(match) if match else None

    def _find(self, seats: list[str]) -> bool | None:
        """Open the game that has one of the seats. None if there is no such game."""
        if self._seat_here() in seats:
            return True
        for seat in dict.fromkeys(seats):
            if copies := friend_games.recovery_copies(seat):
                return self._document.resume(copies[0])
            if match := friend_games.kept_match(friend_games.file_of(seat)):
                return self._document.open(match.record)
        return None

    def _play_out(self, messages: list[Message]) -> None:
        if self._document.viewing is not None:
            self._document.view(None)
        with WithFriend.of(self._document).changing() as match:
            codes.paste(match, messages)
        if match.carried.live and self._live.state is not LinkState.CONNECTED:
            self._live.carry(Carried())

    def _offer(self, invitation: Message) -> None:
        form = JoinForm(self._page.window(), proposal_of(invitation), live=bool(self._live.guest))
        form.accepted.connect(partial(self._join, form, invitation))
        form.rejected.connect(self._live.leave_as_guest)
        form.open()

    def _join(self, form: JoinForm, invitation: Message) -> None:
        guest, side = self._live.guest, form.side
        settings().names = side.name.text(), settings().names[1]
        settings().store()
        try:
            match = Match.join(
                invitation,
                side.named,
                side.collective,
                secret=guest and guest.secret,
                ahead=form.ahead.isChecked(),
            )
        except (Rejected, Refusal) as error:
            dialogs.complain(self._page.window(), _NOT_TAKEN, error)
        else:
            if self._document.open(match.record):
                self._host.show_page("game")
                server = proposed(match.record.first, match.umpire.begin).layout
                if kept := library.receive(server, self._document.pack):
                    self._host.say(kept)
                if guest:
                    self._live.carry(Carried(guest.ticket.address))
        self._live.leave_as_guest()

    def _ask_to_connect(self, connect: partial[None]) -> None:
        if why := why_unavailable():
            instead = f"{why} Ask your friend to play by turn codes."
            dialogs.complain(self._page.window(), "That is an invitation to play live.", instead)
            return
        form = RelayForm(self._page.window(), "Connect")
        form.accepted.connect(connect)
        form.open()

    def _call(self, ticket: Ticket) -> None:
        text = "Calling your friend. Their game must be open."
        self._calling = box = QProgressDialog(text, "Cancel", 0, 0, self._page.window())
        box.setWindowTitle("Play Live")
        box.canceled.connect(self._hang_up)
        box.open()
        self._live.call_as_guest(ticket)

    def _stop_calling(self) -> bool:
        box, self._calling = self._calling, None
        if box:
            box.reset()
            box.deleteLater()
        return box is not None

    def _hang_up(self) -> None:
        if self._stop_calling():
            self._live.leave_as_guest()

    def _answered(self, invitation: Message) -> None:
        if self._stop_calling():
            self._offer(invitation)

    def _check_call(self) -> None:
        if self._live.guest and (problem := self._live.problem) and self._stop_calling():
            self._live.leave_as_guest()
            dialogs.complain(self._page.window(), "You could not join.", problem)
