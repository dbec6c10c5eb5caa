"""Ordering the PAD, behind a hand-over screen."""

from random import Random

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem, QPushButton

from desktop.board.picture import figure_icon
from desktop.pages.game.phase import Phase
from desktop.widgets.parts import button, card, clear, column, em, fill, heading, label, row
from operations.aetherium.model.layout import opponent
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import OrderPad
from operations.aetherium.play.state import Play

_PROGRAM = Qt.ItemDataRole.UserRole
_ROUND = (
    "Each player stacks their programs in secret. That stack is the PAD.",
    "You take turns to draw the top program and act with it.",
    "When your PAD runs out you recalibrate: your RAM is refilled, and you stack it again.",
)


class OrderingPhase(Phase[Play]):
    def present(self, state: Play) -> None:
        other = opponent(state.player)
        if state.table.seats[other - 1] is not Seat.HUMAN:
            self._reveal(state)
            return
        hint = "The PAD is the order in which your programs will act."
        self.banner.say(f"{state.name}: order your PAD in secret", hint, state.player)
        show = button("Show my PAD", lambda: self._reveal(state), primary=True)
        hand_over = card(
            label(f"Hand over to {state.name}", scale=1.5, bold=True),
            label(f"{state.table.name(other)}, look away until the PAD is confirmed.", muted=True),
            row(self._unseen(state), show),
            margin=16,
            gap=8,
        )
        fill(
            self.panel,
            column(heading("A round"), *(label(step, muted=True) for step in _ROUND), gap=8),
        )
        hand_over.setMinimumWidth(em(22))
        self.curtain.draw(hand_over, show, low=True)

    def _unseen(self, state: Play) -> QPushButton:
        """One click that gives nothing away. Before any round there is no order to keep."""
        order = state.side(state.player).order
        if state.activations:
            return button("Keep last order", lambda: self.act(OrderPad(order)))
        shuffled = tuple(Random().sample(order, len(order)))
        return button("Shuffle it for me", lambda: self.act(OrderPad(shuffled)))

    def _reveal(self, state: Play) -> None:
        self.curtain.lift()
        clear(self.panel)
        self.pad = pad = QListWidget()
        pad.setAccessibleName("Your PAD, top card first. Ctrl with Up or Down moves a card")
        pad.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        pad.setIconSize(QSize(em(1.7), em(1.7)))
        pad.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        cards = {each.id: each for each in state.table.cards(state.player)}
        for program in state.side(state.player).order:
            item = QListWidgetItem(figure_icon(cards[program], state.player), cards[program].title)
            item.setData(_PROGRAM, program)
            item.setSizeHint(QSize(0, em(2.2)))
            pad.addItem(item)
        pad.setFixedHeight(pad.count() * em(2.2) + 8)
        pad.setCurrentRow(0)
        here = Qt.ShortcutContext.WidgetShortcut
        QShortcut(QKeySequence("Ctrl+Up"), pad, lambda: self._move(-1), context=here)
        QShortcut(QKeySequence("Ctrl+Down"), pad, lambda: self._move(1), context=here)
        for key in ("Return", "Enter"):
            QShortcut(QKeySequence(key), pad, self._confirm, context=here)
        up, down = (
            button("↑ Sooner", lambda: self._move(-1)),
            button("↓ Later", lambda: self._move(1)),
        )
        fill(self.panel, heading("Your PAD, top card first"), pad, row(up, down))
        hint = "Drag the cards, or use Sooner and Later. The top card acts first."
        self.banner.say(f"{state.name}: order your PAD", hint, state.player)
        self.banner.offer(button("Confirm order", self._confirm, primary=True))
        if self.view.has_attention():
            pad.show()
            pad.setFocus()

    def _move(self, by: int) -> None:
        pad, place = self.pad, self.pad.currentRow()
        if 0 <= place + by < pad.count():
            pad.insertItem(place + by, pad.takeItem(place))
            pad.setCurrentRow(place + by)

    def _confirm(self) -> None:
        order = tuple(self.pad.item(place).data(_PROGRAM) for place in range(self.pad.count()))
        self.act(OrderPad(order))
