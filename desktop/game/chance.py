"""“Place for me” and “Finish setup for me”."""

from random import Random

from PySide6.QtWidgets import QPushButton

from desktop.sitting import Sitting
from desktop.widgets.parts import button
from operations.core.rules import Action
from operations.play.game import AETHERIUM, Position
from operations.setup.laying import Laying
from operations.setup.loading import ConfirmLoad, Loading


def _random_actions(state: Position | None, most: int) -> list[Action]:
    random = Random()
    actions: list[Action] = []
    while isinstance(state, Laying | Loading) and not state.roll and len(actions) < most:
        if isinstance(state, Loading) and state.done:
            break
        actions.append(state.random_action(random))
        state, _ = AETHERIUM.apply(state, actions[-1])
    return actions


def place_for_me(sitting: Sitting[Position]) -> QPushButton:
    def place() -> None:
        state = sitting.state
        if isinstance(state, Laying):
            sitting.act(*_random_actions(state, 1))
            return
        # All of this player's programs, leaving them to rearrange and confirm.
        actions = _random_actions(state, 1000)
        sitting.act(*actions[: actions.index(ConfirmLoad())])

    return button("Place for me", place, tip="Make a random legal choice for this turn.")


def finish_for_me(sitting: Sitting[Position]) -> QPushButton:
    return button(
        "Finish setup for me",
        lambda: sitting.act(*_random_actions(sitting.state, 1000)),
        tip="Make random legal choices for both players until the programs are loaded.",
    )
