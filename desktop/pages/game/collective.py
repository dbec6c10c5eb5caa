"""One player's side of the boot form: name, seat, faction and programs."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QLineEdit

from desktop import theme
from desktop.board.picture import figure_icon
from desktop.pages.game.cards import card_text, kind_text
from desktop.widgets.gauge import Gauge
from desktop.widgets.objection import Objection
from desktop.widgets.parts import clear, column, fill, heading, label, literal, row, set_tip
from operations.aetherium.model.layout import Player
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import MAX_NAME, Collective, Seat
from operations.aetherium.setup.boot import DEFAULT_NAMES

COMPUTER = "Computer"
_SEATS = {
    Seat.HUMAN: "Human",
    Seat.EASY: "Computer: easy",
    Seat.NORMAL: "Computer: normal",
    Seat.HARD: "Computer: hard",
}


class CollectiveForm(QFrame):
    changed = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.setProperty("card", True)
        self._player, who = player, DEFAULT_NAMES[player - 1]
        self.name = QLineEdit(placeholderText=who, maxLength=MAX_NAME)
        self.name.setAccessibleName(f"{who}'s name")
        self._computer = QLineEdit(COMPUTER)  # in its place, so that the name is kept
        self._computer.setEnabled(False)
        self._computer.hide()
        self.seat = QComboBox()
        self.seat.setAccessibleName(f"Who plays {who}")
        for seat, text in _SEATS.items():
            self.seat.addItem(text, seat.value)
        self.seat.currentIndexChanged.connect(self._seat_changed)
        self.faction = QComboBox()
        self.faction.setAccessibleName(f"{who}'s faction")
        self.faction.activated.connect(self._change_faction)
        self.programs: dict[str, QCheckBox] = {}
        self._list = column(gap=1)
        self._points = Gauge("Points (House limit)", theme.player_colour(player))
        self._problem = Objection()
        title = heading(f"{theme.player_glyph(player)} {who}")
        self.setLayout(
            column(
                title,
                self.name,
                self._computer,
                row(self.seat, self.faction),
                self._list,
                self._points,
                self._problem,
                None,
                margin=10,
            )
        )

    def take_seat(self, seat: Seat) -> None:
        self.seat.setCurrentIndex(max(self.seat.findData(seat.value), 0))

    def _seat_changed(self) -> None:
        self.name.setVisible(self.seated is Seat.HUMAN)
        self._computer.setVisible(self.seated is not Seat.HUMAN)

    @property
    def named(self) -> str:
        if self.seated is not Seat.HUMAN:
            return COMPUTER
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
        clear(self._list)
        self.programs = {}
        before: QComboBox | QCheckBox = self.faction
        for card in pack.faction(collective.faction).cards:
            box = self.programs[card.id] = QCheckBox(literal(card.title))
            box.setIcon(figure_icon(card, self._player))
            box.setChecked(card.id in collective.programs)
            box.setEnabled(not fixed)
            box.toggled.connect(self._count)
            set_tip(box, card_text(card))
            cost = label(
                f"{card.kind.capitalize()} · {card.points}", scale=0.9, muted=True, wrap=False
            )
            set_tip(cost, f"{kind_text(card)}, {card.points} points")
            fill(self._list, row(box, None, cost))
            self.setTabOrder(before, box)
            before = box
        self._count()

    def _change_faction(self) -> None:
        self.offer(self._pack, Collective.starter(self._pack.faction(self.faction.currentData())))

    def _count(self) -> None:
        collective = self.collective
        self._points.set(collective.points(self._pack), self._pack.house.point_limit)
        self._problem.say(next(collective.faults(self._pack), None))
        self.changed.emit()
