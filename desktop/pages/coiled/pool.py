"""The harvest roll, built die by die with its odds in view."""

from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QComboBox

from desktop.pages.coiled.action_bar import ActionBar
from desktop.pages.coiled.parts import words
from desktop.widgets.die import draw_die
from desktop.widgets.flow import Flow
from desktop.widgets.parts import announce, em, fill, font, set_tip
from desktop.widgets.shortened import shortened
from operations.coiled.actions import Harvest, Station
from operations.coiled.harvest import attempt, is_voted
from operations.coiled.odds import harvest_odds
from operations.coiled.prompts import invitation
from operations.coiled.scanner import ATTRIBUTES
from operations.coiled.state import HarvestRoll
from operations.core.dice import Die
from operations.core.text import percent

_CAPTIONS = {Die.D4: "Controls", Die.D6: "Source", Die.D8: "Species", Die.D10: "Type"}
_WIDEST_NAME = 4.5  # on a ballot, in lines of text


@dataclass
class PickedDice:
    """The dice and votes picked for one roll. It outlives a transfer, a flight and an undo."""

    earned: set[Die] = field(default_factory=set)
    boost: bool = False
    votes: dict[int, int] = field(default_factory=dict)


class DieSwitch(QAbstractButton):
    """A die that is in the roll, or faint if it is not."""

    def __init__(self, die: Die) -> None:
        super().__init__()
        self.die = die
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFont(font(0.8))

    def sizeHint(self) -> QSize:
        return QSize(
            max(em(2.5), self.fontMetrics().horizontalAdvance(self.text()) + 8),
            em(2) + self.fontMetrics().height() + 6,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), self.palette()
        colours.setCurrentColorGroup(colours.ColorGroup.Active)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        lit = self.hasFocus() or (self.isEnabled() and (self.isChecked() or self.underMouse()))
        painter.setPen(QPen(colours.link() if lit else colours.mid(), 2 if self.hasFocus() else 1))
        painter.setBrush(colours.alternateBase() if self.isChecked() else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)
        painter.setOpacity(1 if self.isChecked() else 0.45)
        draw_die(painter, QRectF(0, 3, self.width(), em(2)), self.die, self.die.label)
        painter.setOpacity(1)
        painter.setPen((colours.text() if self.isChecked() else colours.placeholderText()).color())
        under = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        painter.drawText(self.rect().adjusted(0, 0, 0, -2), under, self.text())


class HarvestPool(QObject):
    """The dice of a harvest roll, as switches on the bar. `eeb` is 0 if it has no EEB."""

    changed = Signal()

    def __init__(self, bar: ActionBar, eeb: int, choice: PickedDice) -> None:
        super().__init__(bar)
        self._bar, self._state, self._eeb, self._choice = bar, bar.state, eeb, choice
        self.votes: list[QComboBox] = []
        if is_voted(self._state):
            bar.body.addLayout(self._ballot())
        self.odds = words(scale=0.95)
        fill(bar.body, self.odds)
        self.switches = {die: DieSwitch(die) for die in ATTRIBUTES}
        for die, switch in self.switches.items():
            switch.clicked.connect(partial(self.earn, die))
            bar.buttons.addWidget(switch)
        self.boost = DieSwitch(self._state.start.d00)
        self.boost.setText("Boost")
        self.boost.clicked.connect(self.toggle_boost)
        bar.buttons.addWidget(self.boost)
        self.roll = bar.button("Roll", self._roll)
        self.roll.setAccessibleName("Make the harvest roll")
        self._refresh()

    def _ballot(self) -> Flow:
        state, ballot = self._state, Flow(gap=4)
        short = {seat: shortened(one.name, _WIDEST_NAME) for seat, one in state.aboard.items()}
        for seat, voter in state.aboard.items():
            twice = Station.OBSERVATIONS in state.start.seats[seat]
            self.votes.append(vote := QComboBox())
            vote.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            vote.addItems(
                [f"{short[seat]}{' ×2' if twice else ''} → {name}" for name in short.values()]
            )
            vote.setCurrentIndex(self._choice.votes.get(seat, 0))
            vote.setAccessibleName(f"{voter.name} votes{' twice' if twice else ''} for")
            set_tip(vote, f"{vote.accessibleName()} who makes the roll.")
            vote.currentIndexChanged.connect(partial(self._vote, seat))
            ballot.addWidget(vote)
        return ballot

    def action(self) -> Harvest:
        votes = tuple(vote.currentIndex() for vote in self.votes)
        matched = attempt(self._state, Harvest(self._eeb, votes=votes)).matched
        earned = tuple(die for die in ATTRIBUTES if die in self._choice.earned - {*matched})
        return Harvest(self._eeb, earned, self._choice.boost, votes)

    @property
    def tried(self) -> HarvestRoll:
        return attempt(self._state, self.action())

    def earn(self, die: Die, earned: bool = True) -> None:
        (self._choice.earned.add if earned else self._choice.earned.discard)(die)
        self._refresh()

    def earn_next(self) -> None:
        """Earn the largest die that is left. With none left, start again from none."""
        left = [die for die in ATTRIBUTES if die not in self.tried.pool]
        if left:
            self.earn(left[-1])
        else:
            self._choice.earned.clear()
            self._refresh()

    def toggle_boost(self) -> None:
        self._choice.boost = not self._choice.boost
        self._refresh()

    def _vote(self, seat: int, chosen: int) -> None:
        self._choice.votes[seat] = chosen
        self._refresh()

    def _roll(self) -> None:
        needs, chance = self._state.numbers.harvest_needs, harvest_odds(self._state, self.tried)[0]
        hopeless = (
            "" if chance else f"These dice cannot beat {needs - 1}. Earn more, or add the boost."
        )
        self._bar.confirm(hopeless, partial(self._bar.document.act, self.action()))

    def _refresh(self) -> None:
        state, tried = self._state, self.tried
        for die, switch in self.switches.items():
            matched = die in tried.matched
            switch.setText("Match" if matched else _CAPTIONS[die])
            switch.setAccessibleName(f"{die.label}, {ATTRIBUTES[die]}")
            switch.setChecked(die in tried.pool)
            switch.setEnabled(not matched)
            shared = f"The same {ATTRIBUTES[die].lower()} as theirs: this die is free."
            set_tip(switch, shared if matched else invitation(state, tried.eeb, die).question)
        self.boost.setChecked(bool(tried.boost))
        cost = f" What it shows comes off the {tried.prize} to be won." if tried.prize else ""
        set_tip(self.boost, f"Add the d00.{cost}")
        chance, energy = harvest_odds(state, tried)
        self.roll.setProperty("primary", bool(chance))  # not blue while it cannot succeed
        self.roll.style().polish(self.roll)
        who = f"{state.name_at(tried.seat)} needs" if state.start.multiplayer else "You need"
        outlook = (
            f"{percent(chance)} to succeed" if chance else "Pick dice to add to the d12 and d20"
        )
        outlook += f", for {float(energy / chance):.0f} or so" if chance and tried.prize else ""
        self.odds.setText(f"{who} to beat {state.numbers.harvest_needs - 1}. {outlook}.")
        set_tip(self.odds, f"Exactly {chance}. The expected yield is {float(energy):.1f}.")
        if self.odds.isVisible():
            announce(self.odds, outlook)
        self.changed.emit()
