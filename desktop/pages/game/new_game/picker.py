"""Picking a Collective. The new-game screen and the builder both use this, at two sizes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QAbstractButton, QComboBox, QGridLayout, QLayout, QWidget

from desktop import theme
from desktop.pages.game.panels.cards import never_markup
from desktop.widgets.gauge import Gauge
from desktop.widgets.objection import Objection
from desktop.widgets.parts import clear, label
from desktop.widgets.shortened import shortened
from operations.aetherium.model.card_text import Glossary
from operations.aetherium.model.cards import Card, Faction, Kind
from operations.aetherium.model.layout import Player
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.model.table import Collective
from operations.aetherium.play.foregone import beyond_means
from operations.core.rules import Fault

_COLUMNS = 2


class CollectivePicker(QObject):
    """A list of factions, a button for each of one's cards, their points and any objection.

    Its owner lays those out, and supplies the `gallery` for the buttons and a way to `make` one.
    """

    changed = Signal()

    def __init__(
        self,
        parent: QWidget,
        player: Player,
        gallery: QLayout,
        make: Callable[[Card, Faction, Glossary], QAbstractButton],
    ) -> None:
        super().__init__(parent)
        self._gallery, self._make = gallery, make
        self._limit: int | None = None
        self.given: tuple[Card, ...] = ()  # by the Operation, on top of those picked
        self._fixed = False
        self.faction = QComboBox()
        self.faction.setAccessibleName("Faction")
        self.faction.activated.connect(self._change_faction)
        self.cards: dict[str, QAbstractButton] = {}
        self.points, self.problem = Gauge("Points", theme.player_colour(player)), Objection()
        self.nodes = False  # whether the Operation has any
        self.caution = label("⚠ None of these can ever retake a Node.", scale=0.9)
        self.caution.hide()
        self._tips: dict[str, str] = {}  # each button's own, by its card's id

    @property
    def chosen_faction(self) -> Faction:
        return self.pack.faction(self.faction.currentData())

    @property
    def collective(self) -> Collective:
        faction = self.chosen_faction
        picked = tuple(card.id for card in faction.cards if self.cards[card.id].isChecked())
        return Collective(faction.id, picked)

    @property
    def limit(self) -> int:
        return self.pack.house.point_limit if self._limit is None else self._limit

    @property
    def fault(self) -> Fault | None:
        faults = self.collective.faults(self.pack, self.limit, self.given)
        return None if self._fixed else next(faults, None)

    def limit_to(self, points: int | None) -> None:
        """Set the point limit. None is the pack's own."""
        self._limit = points
        if self.cards:
            self._count()

    def play_for(self, *, nodes: bool) -> None:
        self.nodes = nodes
        if self.cards:
            self._tell_limits()

    def offer(self, pack: Pack, collective: Collective, *, fixed: bool = False) -> None:
        """Show a Collective among its faction's cards. A `fixed` one cannot be changed."""
        self.pack, faction, words = pack, pack.faction(collective.faction), Glossary.of(pack)
        self._fixed = fixed
        self.faction.clear()
        for each in pack.factions:
            self.faction.addItem(shortened(each.title, 14), each.id)
        self.faction.setCurrentIndex(self.faction.findData(faction.id))
        self.faction.setEnabled(not fixed)
        clear(self._gallery)
        self.cards = {}
        before: QWidget = self.faction
        for index, card in enumerate(sorted(faction.cards, key=lambda c: list(Kind).index(c.kind))):
            made = self.cards[card.id] = self._make(card, faction, words)
            self._tips[card.id] = made.toolTip()
            made.setCheckable(True)
            made.setChecked(card.id in collective.programs)
            made.setEnabled(not (fixed or self._barred(card)))
            made.toggled.connect(partial(self._picked, card))
            if isinstance(self._gallery, QGridLayout):
                self._gallery.addWidget(made, *divmod(index, _COLUMNS))
            else:
                self._gallery.addWidget(made)
            QWidget.setTabOrder(before, made)
            before = made
        self._count()

    def _change_faction(self) -> None:
        starter = Collective.starter(self.chosen_faction)
        self.offer(self.pack, starter.fitted_to(self.pack, self.limit, self.given))

    def _barred(self, card: Card) -> bool:
        """Whether the side is given this program already, or another Avatar."""
        return any(
            each.id == card.id or each.kind is card.kind is Kind.AVATAR for each in self.given
        )

    def _picked(self, card: Card, on: bool) -> None:
        """Add or remove a card.

        A Collective has one Avatar, so picking another puts back the first.
        """
        if on and card.kind is Kind.AVATAR:
            for other in self.chosen_faction.cards:
                if other.kind is Kind.AVATAR and other.id != card.id:
                    with QSignalBlocker(self.cards[other.id]):
                        self.cards[other.id].setChecked(False)
        self._count()

    def _count(self) -> None:
        self.points.set(self.collective.points(self.pack), self.limit)
        self.problem.say(self.fault)
        self._tell_limits()
        self.changed.emit()

    def _tell_limits(self) -> None:
        """Say what each program could never afford, even with the help of those that are picked."""
        picked, can_retake = self.collective.cards(self.pack), False
        for card in self.chosen_faction.cards:
            never = beyond_means(card, (card, *picked), self.pack, newest())
            self.cards[card.id].setToolTip(self._tips[card.id] + never_markup(never))
            can_retake |= card in picked and not any("Node" in deed for deed in never)
        self.caution.setVisible(self.nodes and not (can_retake or self.fault))
