"""A friend elsewhere, playing a seat: it says what is awaited, and offers the ways on."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QPushButton, QWidget

from desktop.pages.game.document import GameDocument
from desktop.pages.game.friend.inbox import Inbox
from desktop.pages.game.friend.live import LinkState, Live, why_unavailable
from desktop.pages.game.friend.outbox import Outbox
from desktop.pages.game.friend.panel import Panel, line_of
from desktop.pages.game.modes.friend import WithFriend
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.phases.base import SendActions
from desktop.pages.page import Commands, Host
from desktop.widgets.parts import Part, button, card, column, em, label, link, row, rule
from operations.aetherium.model.table import Seat
from operations.aetherium.play.seats import Question, proposed
from operations.aetherium.remote import wording
from operations.aetherium.remote.consent import Fate, Request
from operations.aetherium.remote.match import Awaited, Match
from operations.aetherium.remote.umpire import Remark
from operations.core.text import isolated

_LINK_STATES = {
    LinkState.OFF: "Not connected.",
    LinkState.STARTING: "Starting…",
    LinkState.LISTENING: "Waiting for {} to connect.",
    LinkState.CALLING: "Connecting to {}…",
    LinkState.CONNECTED: "Connected to {}.",
}


def _is_news(item: Remark | Request, match: Match) -> bool:
    """A friend's request has a card of its own."""
    if isinstance(item, Request):
        return item.player == match.me or item.resigns
    return item.player == match.friend


class Friend(QObject):
    def __init__(self, page: QWidget, host: Host, screen: Screen, document: GameDocument) -> None:
        super().__init__(page)
        self._page, self._host, self._screen, self._document = page, host, screen, document
        self.live = Live(self, document)
        self.inbox = Inbox(page, host, document, self.live)
        self.panel = Panel(document)
        self.outbox = Outbox(page, host, document, self.live, self.panel)
        self.panel.hide()
        screen.above.addWidget(self.panel)
        self._waiting = False
        self._shown: object = None  # what the prompt was made from
        self._told: list[str] = []  # the talk, as the player last saw it
        self.panel.code_pasted.connect(self.inbox.paste)
        document.opened.connect(self._opened)
        document.posted.connect(self._tell_news)
        self.live.changed.connect(self._tell_of_link)
        for signal in (document.opened, document.posted, self.live.changed):
            signal.connect(self._update)

    @property
    def _game(self) -> WithFriend:
        return WithFriend.of(self._document)

    @property
    def _match(self) -> Match:
        return self._game.match

    @property
    def _name(self) -> str:
        return self._game.name

    # The prompt

    @property
    def _is_due(self) -> bool:
        question = self._document.match and self._game.question()
        return bool(question and question.seat is Seat.FRIEND)

    def ask(self, question: Question, act: SendActions) -> None:
        """Wait for the friend. Their moves come by the match, which checks each, not by `act`."""
        self._waiting, self._shown = True, None
        self._prompt()

    def stop(self) -> None:
        """Stop waiting, and have the window ask for the player's attention."""
        if self._document.match and not self._is_due:
            QApplication.alert(self._page.window())
        self._waiting = False

    def _prompt(self) -> None:
        match, live = self._match, self.live
        facts = self._game.owes_code, match.carried.live, live.state, live.problem
        if facts == self._shown:
            return
        self._shown = facts
        if match.question:
            self._put_question(match.question)
        elif match.awaited is Awaited.JOINING:
            self._invite()
        else:
            self._wait()

    def _link_status(self) -> str:
        return self.live.problem or _LINK_STATES[self.live.state].format(self._name)

    def _live_buttons(self) -> list[QPushButton]:
        """The buttons that connect, for as long as there is no connection."""
        made = [button("Use turn codes", self.outbox.use_codes)]
        if self.live.problem and self.live.state is not LinkState.OFF:
            made.append(button("Change relay…", self.outbox.go_live))
        if self.live.ticket:
            made.append(button("Copy live invitation", self.outbox.copy_ticket, primary=True))
        elif self.live.state is LinkState.OFF:
            made.append(button("Reconnect…", self.outbox.go_live, primary=True))
        return made

    def _wait(self) -> None:
        match, banner, outbox = self._match, self._screen.banner, self.outbox
        title, player = wording.whose_turn(match), match.friend
        if match.carried.live:
            connected = self.live.state is LinkState.CONNECTED
            hint = "" if connected else f"{self._link_status()} Nothing is lost."
            banner.offer(*[] if connected else self._live_buttons())
        elif self._game.owes_code:
            title, player = f"Send {self._name} your code", match.me
            hint = "Copy it, and paste it into any chat or mail."
            banner.offer(button("Copy turn code", outbox.copy_code, primary=True))
        else:
            hint = "When their code comes, copy it and paste it here."
            paste = button("Paste their code", self.inbox.paste, primary=True)
            banner.offer(button("Copy mine again", outbox.copy_code), paste)
        banner.say(title, hint, player)

    def _draw(self, title: str, *parts: Part, focus: QWidget) -> None:
        made = card(label(isolated(title), scale=1.5, bold=True), *parts, margin=16, gap=8)
        made.setFixedWidth(min(em(28), self._page.width() * 2 // 3))
        self._screen.curtain.draw(made, focus)

    def _invite(self) -> None:
        match, outbox, screen = self._match, self.outbox, self._screen
        screen.present(proposed(match.record.first, match.umpire.begin), [])
        screen.banner.say(wording.whose_turn(match), "The game is kept: find it under Home.")
        private = label(
            "Whoever answers first gets the seat, so send it to them alone.", muted=True
        )
        if match.carried.live:
            buttons, status = self._live_buttons(), self._link_status()
            if self.live.state is LinkState.LISTENING and not self.live.problem:
                status = "Send this to your friend, who pastes it into the app. Keep the game open."
            elif self.live.state is LinkState.CONNECTED:
                status = "Your friend is here, and is picking their programs."
            parts = label(status), private, row(None, *buttons)
            return self._draw("Play live", *parts, focus=buttons[-1])
        why = why_unavailable()
        live = button("Host live…", outbox.go_live)
        live.setEnabled(not why)
        sent = not self._game.owes_code
        copy = button("Copy invitation", outbox.copy_code, primary=not sent)
        paste = button("Paste their answer", self.inbox.paste, primary=sent)
        save = button(
            "Save as a file…", outbox.save_invitation, tip="It holds the content pack as well."
        )
        return self._draw(
            "Invite your friend",
            label("By turn codes", bold=True),
            label("Play when it suits you, and pass one short code for each turn.", muted=True),
            row(copy, save, paste),
            rule(across=True),
            label("Live", bold=True),
            row(label(why or "See each move as it is made.", muted=True), live, grow=0),
            rule(across=True),
            label("You can change between the two at any point.", muted=True),
            private,
            focus=paste if sent else copy,
        )

    def _put_question(self, request: Request) -> None:
        match, screen = self._match, self._screen

        def answer(yes: bool) -> None:
            self._game.do(lambda match: match.answer(request, yes))

        title = wording.asked(request, match)
        look = button("See the board", screen.curtain.lift)
        answers = button("Decline", partial(answer, False)), button("Agree", partial(answer, True))
        lines = column(*(label(isolated(line)) for line in wording.effect(request, match)), gap=2)
        # The focus is on neither answer, so that a key meant for the board cannot give one.
        self._draw(title.rstrip("."), lines, row(look, None, *answers), focus=look)
        screen.banner.say(title, "", request.player)
        screen.banner.offer(button("Answer", screen.curtain.show, primary=True))

    # The panel

    def _opened(self) -> None:
        match = self._document.match
        self._told = [line_of(item, match) for item in match.umpire.talk] if match else []

    def _tell_news(self) -> None:
        match, before = self._match, self._told
        self._opened()
        news = [
            line
            for index, (line, item) in enumerate(zip(self._told, match.umpire.talk, strict=True))
            if line not in before[index : index + 1] and _is_news(item, match)
        ]
        mine = [each for each in match.standing(match.me) if each.fate is Fate.OPEN]
        copy = "Copy turn code", self.outbox.copy_code
        if self._game.owes_code and match.over:
            self._host.say(f"Send {self._name} one last code, to show the end.", copy, lasting=True)
        elif news and mine and self._game.owes_code and not match.awaited:
            self._host.say(f"Send {self._name} a code, to ask.", copy, lasting=True)
        elif news:
            self._host.say(news[-1].removeprefix("— "))

    def _tell_of_link(self) -> None:
        """Announce a change in the connection, since its panel may be folded away."""
        match, live = self._document.match, self.live
        if match is None or live.guest or self._waiting:
            return
        if live.problem:
            self._host.say(live.problem, lasting=True)
        elif live.state is LinkState.LISTENING:
            copy = "Copy live invitation", self.outbox.copy_ticket
            self._host.say(self._link_status(), copy)
        elif live.state is LinkState.CONNECTED:
            self._host.say(self._link_status())

    def _update(self) -> None:
        match, outbox = self._document.match, self.outbox
        self.panel.setVisible(bool(match and match.heard))
        if match is None:
            return
        notes = []
        if match.carried.live:
            way, links = "Live", [link("Use turn codes", outbox.use_codes)]
            notes.append(self._link_status())
            if self.live.state is LinkState.LISTENING:
                links.append(link("Copy live invitation", outbox.copy_ticket))
            if self.live.state is LinkState.OFF or self.live.problem:
                links.append(link("Reconnect…", outbox.go_live))
        else:
            way, links = "By turn codes", [link("Go live…", outbox.go_live)]
            if match.sent < match.said or not match.coded:
                links.insert(0, link("Copy turn code", outbox.copy_code))
            if match.coded:
                links.insert(-1, link("Copy last again", outbox.copy_last))
        lapsing = (r for r in match.standing(match.me) if not (r.for_hints or r.resigns))
        if any(lapsing) and not match.awaited:
            notes.append(f"{self._name} has yet to answer. Playing on withdraws your request.")
        if match.awaited is Awaited.DISCLOSURE:
            notes.append(f"{wording.whose_turn(match)}.")
        self._document.status_changed.emit()  # the commands may differ
        self.panel.present(match, way, " ".join(notes), *links)
        if self._waiting and self._is_due:
            self._prompt()

    # Commands

    def commands(self) -> Commands:
        match, commands = self._document.match, Commands()
        if match is None:
            return commands
        if match.carried.live:
            commands["change-way"] = self.outbox.use_codes
            commands |= {"copy-turn": self.outbox.copy_ticket} if self.live.ticket else {}
        else:
            commands |= {"change-way": self.outbox.go_live, "copy-turn": self.outbox.copy_code}
        if match.heard:
            commands["chat"] = self._chat
        return commands

    def _chat(self) -> None:
        self._screen.show_side()
        self.panel.entry.setFocus()
