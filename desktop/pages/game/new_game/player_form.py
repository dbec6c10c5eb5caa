"""One player's side of the new-game screen: name, seat, faction and programs."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from desktop import theme
from desktop.pages.game.new_game.builder import Builder
from desktop.pages.game.new_game.picker import CollectivePicker
from desktop.pages.game.new_game.program_card import ProgramCard
from desktop.widgets.parts import (
    button,
    column,
    em,
    font,
    holding,
    label,
    row,
    scrolling,
    set_tip,
)
from operations.aetherium.model.card_text import Glossary, colour_of
from operations.aetherium.model.cards import Card, Faction
from operations.aetherium.model.layout import Player
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import MAX_NAME, Collective, Seat
from operations.aetherium.play.seats import COMPUTER as COMPUTER
from operations.aetherium.play.seats import FRIEND
from operations.aetherium.setup.boot import DEFAULT_NAMES, given_cards
from operations.core.rules import Fault

_SEATS = {
    Seat.HUMAN: "Human",
    Seat.EASY: "Computer: easy",
    Seat.NORMAL: "Computer: normal",
    Seat.HARD: "Computer: hard",
}


class CollectiveForm(QWidget):
    changed = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player, who = player, DEFAULT_NAMES[player - 1]
        self.name = QLineEdit(placeholderText=who, maxLength=MAX_NAME)
        self.name.setAccessibleName(f"{who}'s name")
        self.name.textChanged.connect(partial(set_tip, self.name))
        self._computer = QLineEdit(COMPUTER)  # in its place, so that the name is kept
        self._computer.setEnabled(False)
        self._computer.hide()
        self._theirs = label("A suggestion: they pick their own as they join.", muted=True)
        self._theirs.hide()
        self._role = label(scale=0.9)
        self._role.hide()
        self.seat = QComboBox()
        self.seat.setAccessibleName(f"Who plays {who}")
        for seat, text in _SEATS.items():
            self.seat.addItem(text, seat.value)
        if player == 2:  # whoever invites is player 1
            self.seat.insertItem(1, "Remote friend", Seat.FRIEND.value)
        self.seat.currentIndexChanged.connect(self._seat_changed)
        cards = QGridLayout()
        cards.setSpacing(4)
        cards.setContentsMargins(0, 0, 0, 0)
        self.picker = CollectivePicker(self, player, cards, self._card)
        self.picker.changed.connect(self.changed)
        self.faction = self.picker.faction
        self.faction.setAccessibleName(f"{who}'s faction")
        for box in (self.seat, self.faction):
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(4)
            box.currentTextChanged.connect(partial(set_tip, box))
            box.currentTextChanged.connect(self._share_room)
        self.limit: int | None = None  # on points, if it is not the pack's
        tip = "Read the cards in full, keep a list by name, or use one that you kept."
        self.build = button("Build…", self._build, tip=tip)
        glyph = theme.tinted(label(theme.player_glyph(player), scale=1.3, wrap=False), player)
        for each in (self.name, self._computer):
            each.setFont(font(1.1, bold=True))
        self._lists = row(self.seat, self.faction, gap=4)
        self.setLayout(
            column(
                row(glyph, self.name, self._computer),
                self._lists,
                self._theirs,
                self._role,
                scrolling(holding(cards)),
                row(self.picker.points, self.build, gap=8, grow=0),
                self.picker.problem,
                self.picker.caution,
            )
        )

    def _card(self, card: Card, faction: Faction, words: Glossary) -> ProgramCard:
        return ProgramCard(card, self._player, colour_of(faction, self.picker.pack), words)

    def _share_room(self) -> None:
        for box in (self.seat, self.faction):
            words = box.fontMetrics().horizontalAdvance(box.currentText())
            self._lists.setStretchFactor(box, min(words, em(8)) + em(2))

    def take_seat(self, seat: Seat) -> None:
        self.seat.setCurrentIndex(max(self.seat.findData(seat.value), 0))

    def _seat_changed(self) -> None:
        self.name.setVisible(self.seated is Seat.HUMAN)
        self._computer.setVisible(self.seated is not Seat.HUMAN)
        self._computer.setText(self.named)
        self._theirs.setVisible(self.seated is Seat.FRIEND)
        self.changed.emit()

    @property
    def named(self) -> str:
        if self.seated is not Seat.HUMAN:
            return FRIEND if self.seated is Seat.FRIEND else COMPUTER
        return self.name.text().strip() or DEFAULT_NAMES[self._player - 1]

    @property
    def seated(self) -> Seat:
        return Seat(self.seat.currentData())

    @property
    def collective(self) -> Collective:
        return self.picker.collective

    @property
    def fault(self) -> Fault | None:
        return self.picker.fault

    def cast(self, pack: Pack, operation: Operation) -> None:
        """Say what the Operation asks of this side, and what it gives. An `offer` must follow."""
        role, given = operation.role(self._player), given_cards(pack, operation, self._player)
        self.picker.given = given if role.picks else ()
        lines = [role.aim] if role.aim else []
        if given:
            rounds = (operation.arrival(self._player, card.id) for card in given)
            pairs = zip(given, rounds, strict=True)
            names = (
                c.title if n == 1 else f"{c.title} (in its side’s round {n})" for c, n in pairs
            )
            lines.append(f"Given{', for no points' if role.picks else ''}: {', '.join(names)}.")
        self._role.setText("\n".join(lines))
        self._role.setVisible(bool(lines))

    def offer(self, pack: Pack, collective: Collective, *, fixed: bool = False) -> None:
        self.build.setEnabled(not fixed)
        self.picker.offer(pack, collective, fixed=fixed)
        self.limit_to(self.limit)

    def limit_to(self, points: int | None) -> None:
        self.limit = points
        # An Operation's own programs were chosen under the pack's limit.
        self.picker.limit_to(points if self.build.isEnabled() else None)

    def _build(self) -> None:
        pack = self.picker.pack
        builder = Builder(self, pack, self.collective, self._player, self.picker.limit)
        builder.picker.given = self.picker.given
        builder.picker.offer(pack, self.collective)
        builder.picker.play_for(nodes=self.picker.nodes)
        builder.chosen.connect(partial(self.offer, pack))
        self.changed.connect(builder.close)  # the pack may be another
        builder.open()
