"""The coach's card in the Tutorial Operation."""

from desktop.pages.game.panels.overlays import Plate
from desktop.pages.game.phases.base import Act
from desktop.settings import settings
from desktop.widgets.parts import announce, column, em, heading, holding, label, link, row
from operations.aetherium.learn.coach import advice
from operations.aetherium.learn.lessons import TUTORIAL
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import Question
from operations.aetherium.play.state import Play

_AIM = "Whoever holds the Node after the last round wins."


class Coach:
    def __init__(self, plate: Plate) -> None:
        self._plate, self._wanted = plate, True

    def recall(self) -> None:
        self._wanted = True

    def _dismiss(self) -> None:
        self._wanted = False
        self._plate.hold()

    def present(self, state: Position, turn: Question | None, act: Act) -> None:
        """`turn` is that of a person here, if it is theirs."""
        self._plate.hold()
        if not (isinstance(state, Play) and state.table.operation.id == TUTORIAL):
            return
        if state.outcome:
            settings().learn(TUTORIAL)
        if state.outcome or not self._wanted:
            return
        hide = link("Hide", self._dismiss, "For the rest of this game.")
        top, text = row(heading("Coach"), None, hide, gap=12), _AIM
        if given := turn and isinstance(turn.view, Play) and advice(turn.view):
            show = link("Show me", lambda: act(*given.actions), "Have the coach do this.")
            top.insertWidget(2, show)
            text = given.text if state.activations else f"{_AIM} {given.text}"
            announce(self._plate, text)
        card = holding(column(top, label(text), gap=2))
        card.setFixedWidth(em(13))  # or the board would move with each sentence
        self._plate.hold(card)
