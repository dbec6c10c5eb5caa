"""The three small windows on the way into a game with a friend."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from desktop import dialogs, theme
from desktop.board.picture import paint_thumbnail
from desktop.board.scenery import Scenery, layout_scenery
from desktop.pages.game.friend.live import PUBLIC_RELAYS
from desktop.pages.game.new_game.player_form import CollectiveForm
from desktop.settings import NO_RELAY, settings
from desktop.widgets.objection import Objection
from desktop.widgets.parts import button, card, column, em, form, label, row
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.seats import proposed
from operations.aetherium.remote.proposal import Proposal
from operations.aetherium.setup.boot import default_collective, point_limit
from operations.core.text import isolated


class _Form(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(dialogs.over(parent))
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = Objection()

    def _closing(self, then: Callable[[], object]) -> Callable[[], None]:
        def close() -> None:
            self.accept()
            then()

        return close


class StartForm(_Form):
    pasted = Signal(str)

    def __init__(
        self, parent: QWidget, invite: Callable[[], object], browse: Callable[[], object]
    ) -> None:
        super().__init__(parent, "Play a Friend")
        self.text = QPlainTextEdit(placeholderText="Paste it here", tabChangesFocus=True)
        self.text.setAccessibleName("An invitation or a turn code")
        self.text.setMaximumHeight(em(3.5))
        self.text.textChanged.connect(self._read)
        start = button("Set up a game…", self._closing(invite), primary=True)
        start.setDefault(True)
        about = "Play live, or take turns by short codes in any chat or mail. No account is needed."
        inviting = card(
            label("Invite a friend", scale=1.2, bold=True),
            label(about, muted=True),
            row(start, None),
        )
        joining = card(
            label("Have an invitation or a turn code?", scale=1.2, bold=True),
            self.text,
            self.problem,
            row(button("Open an invitation file…", self._closing(browse)), None),
        )
        close = row(None, button("Close", self.reject))
        self.setLayout(column(inviting, joining, None, close, margin=12, gap=10))
        self.resize(em(27), em(18))
        start.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A code can be pasted wherever the focus is."""
        if event.matches(QKeySequence.StandardKey.Paste):
            self.text.paste()
        else:
            super().keyPressEvent(event)

    def _read(self) -> None:
        text = self.text.toPlainText()
        self.problem.say(None)
        if text.strip():
            self.pasted.emit(text)


class _Preview(QWidget):
    def __init__(self, scenery: Scenery) -> None:
        super().__init__()
        self._scenery = scenery
        self.setAccessibleName("The Server")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_thumbnail(painter, QRectF(self.rect()), self._scenery)


class JoinForm(_Form):
    """Shows what is proposed, and lets the guest give their name and pick their programs."""

    def __init__(self, parent: QWidget, proposal: Proposal, *, live: bool) -> None:
        super().__init__(parent, "Join a Game")
        theme.keep_dark(self)  # as the new-game form is, whose parts it has
        pack, begin = proposal.start.pack, proposal.begin
        operation = pack.operation(begin.operation)
        self.side = side = CollectiveForm(2)
        side.limit = point_limit(pack, operation, 2, begin.point_limit)
        side.cast(pack, operation)
        side.take_seat(Seat.HUMAN)
        side.seat.hide()
        side.name.setPlaceholderText("Your name")
        side.name.setText(settings().names[0])
        self.join = button("Join", self.accept, primary=True)
        self.join.setDefault(True)
        side.changed.connect(lambda: self.join.setEnabled(not side.fault))
        fixed = not operation.role(2).picks
        suggested = default_collective(pack, operation, 2) if fixed else begin.collectives[1]
        side.offer(pack, suggested, fixed=fixed)
        table, layout = (
            (begun := proposed(AETHERIUM.begin(proposal.start), begin)).table,
            begun.layout,
        )
        programs = ", ".join(each.title for each in table.cards(1))
        host = begin.collectives[0] if operation.role(1).picks else operation.given(1)[0]
        picture = _Preview(layout_scenery(layout, pack))
        laying = "" if layout.pieces else " You will lay the Server together."
        content = "The content pack is the built-in one."
        if pack != built_in():  # whatever it calls itself
            content = f"It brings its own content pack, “{pack.name}”, unlike your built-in one."
        offer = column(
            label(isolated(f"{begin.names[0]} invites you"), scale=1.4, bold=True),
            label(f"{operation.title} ({operation.mark.label})", bold=True),
            label(f"{operation.summary}{laying}"),
            picture,
            label(f"They field {pack.faction(host.faction).title}: {programs}.", muted=True),
            label(content, muted=pack == built_in()),
        )
        both = row(offer, side, gap=16)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        self.ahead = QCheckBox("Set up now, before seeing theirs: it saves several codes")
        self.ahead.setToolTip(
            "You load and order your PAD at once. Without this, you take turns as at a table."
        )
        self.ahead.setChecked(proposal.allows_ahead and not live)
        buttons = row(self.ahead, None, button("Cancel", self.reject), self.join)
        self.setLayout(column(both, buttons, margin=14, gap=10))
        self.ahead.setVisible(self.ahead.isChecked())
        self.resize(QSize(em(46), em(37)).boundedTo(parent.size() * 0.92))
        side.name.setFocus()


class RelayForm(_Form):
    """Asks for the player's consent, before the app touches the network."""

    def __init__(self, parent: QWidget, caption: str) -> None:
        super().__init__(parent, "Play Live")
        relay = settings().relay
        self.kind, self.address = (
            QComboBox(),
            QLineEdit(placeholderText="https://relay.example.org"),
        )
        self.kind.addItem("iroh’s public relays", "")
        self.kind.addItem("None: one network or VPN only", NO_RELAY)
        self.kind.addItem("Another relay", None)
        self.kind.currentIndexChanged.connect(self._show_address)
        self.kind.setCurrentIndex(self.kind.findData(relay) if relay in ("", NO_RELAY) else 2)
        self.address.setText("" if relay == NO_RELAY else relay)
        self._show_address()
        go = button(caption, self._go, primary=True)
        go.setDefault(True)
        about = (
            "The app will now use the network, to make an encrypted connection to your friend. A "
            "public relay, with its look-up service, may be used to get through home routers. It "
            "sees both your addresses, but not the game.",
            PUBLIC_RELAYS,
            "Your friend learns your address, and your router may be asked to open a port.",
        )
        fields = form(("Relay", self.kind), ("Address", self.address))
        buttons = row(None, button("Cancel", self.reject), go)
        self.setLayout(
            column(*map(label, about), fields, self.problem, None, buttons, margin=14, gap=10)
        )
        self.resize(em(27), em(19))

    def _show_address(self) -> None:
        self.address.setEnabled(self.kind.currentData() is None)

    def _go(self) -> None:
        relay = self.kind.currentData()
        if relay is None:
            url = QUrl(relay := self.address.text().strip(), QUrl.ParsingMode.StrictMode)
            if url.scheme() not in ("http", "https") or not url.host():
                self.problem.say("Give the relay’s whole address, starting with https://.")
                return
        settings().relay = relay
        settings().store()
        self.accept()
