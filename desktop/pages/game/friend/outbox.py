"""What this side hands to its player, to pass on to the friend."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from desktop import dialogs
from desktop.pages.game.document import GameDocument
from desktop.pages.game.friend.forms import RelayForm
from desktop.pages.game.friend.live import Live, why_unavailable
from desktop.pages.game.friend.panel import Panel
from desktop.pages.game.modes.friend import WithFriend
from desktop.pages.page import Host
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.remote import codes, wording
from operations.aetherium.remote.posts import Carried
from operations.storage.files import FileError, write


class Outbox:
    def __init__(
        self, page: QWidget, host: Host, document: GameDocument, live: Live, panel: Panel
    ) -> None:
        self._page, self._host, self._document, self._live = page, host, document, live
        self._panel = panel

    def _is_kept(self) -> bool:
        """Whether the game is safely on disk.

        No code leaves until it is, or its answer could be lost.
        """
        if self._document.warning:
            dialogs.complain(self._page, "Save the game first.", self._document.warning)
        return not self._document.warning

    def _next(self, *, whole: bool = False) -> list[str]:
        made: list[str] = []
        game = WithFriend.of(self._document)
        game.do(lambda match: made.extend(codes.next_codes(match, whole=whole)))
        return made if self._is_kept() else []

    def copy_code(self) -> None:
        self._panel.say()  # a message that is typed is meant to go with it
        self._copy(self._captioned(self._next()))

    def copy_last(self) -> None:
        assert self._document.match
        if self._is_kept():
            self._copy(self._captioned(codes.last_codes(self._document.match)))

    def _captioned(self, parts: list[str]) -> list[str]:
        assert self._document.match
        caption, count = wording.caption(self._document.match), len(parts)
        return [
            codes.captioned(code, caption if count == 1 else f"{caption}, part {number} of {count}")
            for number, code in enumerate(parts, 1)
        ]

    def _copy(self, parts: list[str], index: int = 0) -> None:
        if not parts:
            return
        QApplication.clipboard().setText(parts[index])
        if len(parts) == 1:
            self._host.say("Copied. Paste it into a chat or a mail to your friend.")
            return
        text = f"Part {index + 1} of {len(parts)} is copied. Your friend needs them all."
        offer = "Copy the next part", partial(self._copy, parts, index + 1)
        self._host.say(text, offer if parts[index + 1 :] else None, lasting=True)

    def save_invitation(self) -> None:
        assert self._document.match
        name, kinds = (
            f"Invitation from {self._document.match.names[0]}",
            {AETHERIUM.suffix: "Invitations"},
        )
        path = dialogs.path_to_save(self._page, "Save Invitation", name, kinds)
        if path and (made := self._next(whole=True)):
            try:
                write(path, codes.invitation_file("\n".join(made)))
            except FileError as error:
                dialogs.complain(self._page, "The invitation could not be saved.", error)
            else:
                self._host.say(f"Send {path.name} to your friend, who opens it with the app.")

    def go_live(self) -> None:
        """Listen, or take up again the way that this game was last live."""
        match = self._document.match
        assert match
        if why := why_unavailable():
            dialogs.complain(self._page, why, "Turn codes work without it.")
            return
        way = match.carried if match.carried.live else Carried(listening=True)
        form = RelayForm(self._page, "Connect" if way.address else "Host")
        form.accepted.connect(partial(self._live.carry, way))
        form.open()

    def use_codes(self) -> None:
        self._live.carry(Carried())

    def copy_ticket(self) -> None:
        if self._live.ticket and (match := self._document.match):
            code = codes.code_of(self._live.ticket)
            self._copy([codes.captioned(code, wording.live_caption(match))])
