"""Ordering the PAD, after a hand-over where two people share the window."""

from functools import partial
from random import Random

from PySide6.QtWidgets import QPushButton

from desktop import theme
from desktop.pages.game.phases.base import PhaseScreen
from desktop.pages.game.phases.pad import Pad
from desktop.widgets.parts import button, column, holding, key_name, link, row
from desktop.widgets.shortened import Shortened
from operations.aetherium.model.card_text import Glossary
from operations.aetherium.model.layout import opponent
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import OrderPad
from operations.aetherium.play.state import Play


class OrderingPhase(PhaseScreen[Play]):
    def present(self, state: Play) -> None:
        other = opponent(state.player)
        if state.table.seats[other - 1] is not Seat.HUMAN:
            self._reveal(state)
            return
        hint = "Your PAD is the order in which your programs will act."
        self.banner.say(f"{state.name}: order your PAD in secret", hint, state.player)
        show = button("Show my PAD", lambda: self._reveal(state), primary=True)
        self.banner.offer(self._unseen(state), show)
        title = Shortened(f"Hand over to {state.name}", scale=1.4, bold=True)
        away = f"{state.table.name(other)}, look away until the PAD is confirmed."
        words = column(theme.tinted(title, state.player), Shortened(away), margin=6, gap=2)
        self.hand.hold(holding(words))
        self.screen.wait_at(show)

    def _unseen(self, state: Play) -> QPushButton:
        """A button that orders the PAD without showing it: as last round, or at first at random."""
        order = state.side(state.player).order
        if state.activations:
            return button("Keep last order", lambda: self.act(OrderPad(order)))
        shuffled = tuple(Random().sample(order, len(order)))
        return button("Shuffle it for me", lambda: self.act(OrderPad(shuffled)))

    def _reveal(self, state: Play) -> None:
        cards = {each.id: each for each in state.table.cards(state.player)}
        order = [cards[id] for id in state.side(state.player).order]
        self.pad = pad = Pad(order, state.player, Glossary.of(state.pack))
        pad.confirmed.connect(self._confirm)
        sooner = link("← Sooner", partial(pad.shift, -1), key_name("Ctrl+Left"))
        later = link("Later →", partial(pad.shift, 1), key_name("Ctrl+Right"))
        self.hand.hold(holding(row(pad, column(None, sooner, later, None), gap=8, grow=0)))
        hint = "Drag the cards into the order in which they will act."
        self.banner.say(f"{state.name}: order your PAD", hint, state.player)
        self.screen.wait_at(pad)
        self.banner.offer(button("Confirm order", self._confirm, primary=True))

    def _confirm(self) -> None:
        self.act(OrderPad(self.pad.order))
