"""One player's side of the new-game screen: name, seat, faction and programs."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from desktop import theme
from desktop.pages.game.new_game.builder import Builder
from desktop.pages.game.new_game.program_card import ProgramCard
from desktop.widgets.gauge import Gauge
from desktop.widgets.objection import Objection
from desktop.widgets.parts import (
    button,
    clear,
    column,
    em,
    font,
    holding,
    label,
    row,
    scrolling,
    set_tip,
)
from operations.aetherium.model.card_text import Glossary
from operations.aetherium.model.layout import Player
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import MAX_NAME, Collective, Seat
from operations.aetherium.setup.boot import DEFAULT_NAMES
from operations.core.rules import Fault

COMPUTER = "Computer"
FRIEND = "Your friend"  # until they join, and give their name
_COLUMNS = 2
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
        self.seat = QComboBox()
        self.seat.setAccessibleName(f"Who plays {who}")
        for seat, text in _SEATS.items():
            self.seat.addItem(text, seat.value)
        if player == 2:  # whoever invites is player 1
            self.seat.insertItem(1, "Remote friend", Seat.FRIEND.value)
        self.seat.currentIndexChanged.connect(self._seat_changed)
        self.faction = QComboBox()
        self.faction.setAccessibleName(f"{who}'s faction")
        self.faction.activated.connect(self._change_faction)
        for box in (self.seat, self.faction):
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(4)
            box.currentTextChanged.connect(partial(set_tip, box))
            box.currentTextChanged.connect(self._share_room)
        self.limit: int | None = None  # on points, if it is not the pack's
        tip = "Read the cards in full, keep a list by name, or use one that you kept."
        self.build = button("Build…", self._build, tip=tip)
        self.programs: dict[str, ProgramCard] = {}
        self._cards = QGridLayout()
        self._cards.setSpacing(4)
        self._cards.setContentsMargins(0, 0, 0, 0)
        self._points = Gauge("Points", theme.player_colour(player))
        self._problem = Objection()
        glyph = theme.tinted(label(theme.player_glyph(player), scale=1.3, wrap=False), player)
        for each in (self.name, self._computer):
            each.setFont(font(1.1, bold=True))
        self._pickers = row(self.seat, self.faction, gap=4)
        self.setLayout(
            column(
                row(glyph, self.name, self._computer),
                self._pickers,
                self._theirs,
                scrolling(holding(self._cards)),
                row(self._points, self.build, gap=8, grow=0),
                self._problem,
            )
        )

    def _share_room(self) -> None:
        for box in (self.seat, self.faction):
            words = box.fontMetrics().horizontalAdvance(box.currentText())
            self._pickers.setStretchFactor(box, min(words, em(8)) + em(2))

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
        chosen = tuple(name for name, box in self.programs.items() if box.isChecked())
        return Collective(self.faction.currentData(), chosen)

    def offer(self, pack: Pack, collective: Collective, *, fixed: bool = False) -> None:
        self._pack = pack
        self.faction.clear()
        for faction in pack.factions:
            self.faction.addItem(faction.title, faction.id)
        self.faction.setCurrentIndex(self.faction.findData(collective.faction))
        self.faction.setEnabled(not fixed)
        self.build.setEnabled(not fixed)
        clear(self._cards)
        self.programs = {}
        before: QWidget = self.faction
        for index, card in enumerate(pack.faction(collective.faction).cards):
            made = self.programs[card.id] = ProgramCard(card, self._player, Glossary.of(pack))
            made.setChecked(card.id in collective.programs)
            made.setEnabled(not fixed)
            made.toggled.connect(self._count)
            self._cards.addWidget(made, *divmod(index, _COLUMNS))
            self.setTabOrder(before, made)
            before = made
        self._count()

    def _change_faction(self) -> None:
        self.offer(self._pack, Collective.starter(self._pack.faction(self.faction.currentData())))

    def limit_to(self, points: int | None) -> None:
        self.limit = points
        if self.programs:
            self._count()

    @property
    def _most(self) -> int:
        """An Operation's own programs were chosen under the pack's limit."""
        own = self.limit is None or not self.build.isEnabled()
        return self._pack.house.point_limit if own else self.limit or 0

    @property
    def fault(self) -> Fault | None:
        return next(self.collective.faults(self._pack, self._most), None)

    def _build(self) -> None:
        builder = Builder(self, self._pack, self.collective, self._player, self._most)
        builder.chosen.connect(partial(self.offer, self._pack))
        self.changed.connect(builder.close)  # the pack may be another
        builder.open()

    def _count(self) -> None:
        self._points.set(self.collective.points(self._pack), self._most)
        self._problem.say(self.fault)
        self.changed.emit()
