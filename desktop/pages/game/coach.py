"""The coach's card in the Tutorial Operation."""

from PySide6.QtWidgets import QWidget

from desktop.pages.game.controller import Act
from desktop.settings import settings
from desktop.widgets.parts import heading, holding, label, link, row
from operations.aetherium.learn.coach import advice
from operations.aetherium.learn.lessons import TUTORIAL
from operations.aetherium.play.game import Position
from operations.aetherium.play.seats import Turn
from operations.aetherium.play.state import Play

_AIM = "Whoever holds the Node after the last round wins."


def coaching(state: Position, turn: Turn | None, act: Act) -> list[QWidget]:
    """Nothing, in any other Operation. `turn` is that of a person here."""
    if not (isinstance(state, Play) and state.table.operation.id == TUTORIAL):
        return []
    if state.outcome:
        settings().learn(TUTORIAL)
        return []
    given = advice(turn.view) if turn and isinstance(turn.view, Play) else None
    if given is None:
        return [heading("Coach"), label(_AIM)]
    show = link("Show me", lambda: act(*given.actions), "Have the coach do this.")
    return [holding(row(heading("Coach"), None, show)), label(_AIM, muted=True), label(given.text)]
