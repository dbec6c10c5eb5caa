"""“Place for me” and “Finish setup for me”."""

from random import Random

from PySide6.QtWidgets import QPushButton

from desktop.documents.playthrough import Playthrough
from desktop.widgets.parts import button
from operations.aetherium.play.game import AETHERIUM, Position
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import ConfirmLoad, Loading
from operations.core.rules import Action


def _random_actions(state: Position | None, most: int) -> list[Action]:
    random = Random()
    actions: list[Action] = []
    while isinstance(state, Laying | Loading) and not state.roll and len(actions) < most:
        if isinstance(state, Loading) and state.done:
            break
        actions.append(state.random_action(random))
        state, _ = AETHERIUM.apply(state, actions[-1])
    return actions


def place_for_me(document: Playthrough[Position]) -> QPushButton:
    def place() -> None:
        state = document.state
        if isinstance(state, Laying):
            document.act(*_random_actions(state, 1))
            return
        # All of this player's programs, leaving them to rearrange and confirm.
        actions = _random_actions(state, 1000)
        document.act(*actions[: actions.index(ConfirmLoad())])

    return button("Place for me", place, tip="Make a random legal choice for this turn.")


def finish_for_me(document: Playthrough[Position]) -> QPushButton:
    return button(
        "Finish setup for me",
        lambda: document.act(*_random_actions(document.state, 1000)),
        tip="Make random legal choices for both players until the programs are loaded.",
    )
