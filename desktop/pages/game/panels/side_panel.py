"""What the dock holds: the objectives, the dice and the log."""

from PySide6.QtWidgets import QLayout, QWidget

from desktop.documents.playthrough import Playthrough
from desktop.widgets.dice import DiceTray
from desktop.widgets.fitted_scroll import FittedScroll
from desktop.widgets.log import ItemRole, Log
from desktop.widgets.parts import announce, clear, column, em, font, heading, holding, row, rule
from operations.aetherium.play import events
from operations.aetherium.play.game import Position
from operations.core.dice import Die
from operations.core.rules import Event
from operations.core.tree import Step

_READ_OUT = 6  # events; a whole setup can be played at once
_DEEDS = (
    events.ModelEvent,
    events.Shifted,
    events.TerrainChanged,
    events.EntryRolled,
    events.ShutOut,
)


def _role(event: Event) -> ItemRole:
    """The log groups by activation."""
    if isinstance(event, events.Drawn):
        return ItemRole.HEADING
    if isinstance(event, events.ActivationEnded):
        return ItemRole.UNTOLD
    return ItemRole.DEED if isinstance(event, _DEEDS) else ItemRole.PLAIN


class SidePanel(QWidget):
    """The objectives, dice and log, beside the board. `above` takes more panels."""

    def __init__(self, document: Playthrough[Position]) -> None:
        super().__init__()
        self.above, self._objectives = column(), column()
        self._objectives.setContentsMargins(8, 0, 8, 8)
        self.objectives = FittedScroll(holding(self._objectives))
        self.dice, self.log = DiceTray(document, (Die.D12, Die.D4)), Log(document, _role)
        self.log.setFont(font(0.94))
        self.log.setMinimumHeight(em(4))
        self.dice.purpose.setFont(font(0.92))
        # Up here, so that the purpose has the whole width.
        above = row(heading("Dice"), None, self.dice.real)
        above.setContentsMargins(8, 5, 8, 0)
        parts = self.objectives, rule(across=True), above, self.dice, rule(across=True), self.log
        self.setLayout(layout := column(self.above, *parts, gap=0))
        layout.setStretchFactor(self.log, 1)
        self._tell = document.game.tell
        document.acted.connect(self._read_out)

    def _read_out(self, steps: list[Step[Position]]) -> None:
        """What has just happened, for a screen reader."""
        latest = [(event, step.state) for step in steps for event in step.events][-_READ_OUT:]
        announce(self.log, " ".join(self._tell(*each) for each in latest))

    def show_dice(self, shown: bool) -> None:
        self.dice.setVisible(shown)

    def show_objectives(self, panel: QLayout) -> None:
        clear(self._objectives)
        self._objectives.addWidget(held := holding(panel))
        held.show()  # now, or the panel would be empty for a frame
