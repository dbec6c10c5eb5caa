"""“Place for me” and “Finish setup for me”."""

from random import Random

from PySide6.QtWidgets import QPushButton

from desktop.pages.game.controller import Act
from desktop.widgets.parts import button
from operations.aetherium.play.game import AETHERIUM, Position
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import ConfirmLoad, Loading
from operations.core.rules import Action


def _random_actions(state: Position, most: int) -> list[Action]:
    random = Random()
    actions: list[Action] = []
    while isinstance(state, Laying | Loading) and not state.roll and len(actions) < most:
        if isinstance(state, Loading) and state.done:
            break
        actions.append(state.random_action(random))
        state, _ = AETHERIUM.apply(state, actions[-1])
    return actions


def place_for_me(state: Laying | Loading, act: Act) -> QPushButton:
    def place() -> None:
        if isinstance(state, Laying):
            act(*_random_actions(state, 1))
            return
        # All of this player's programs, leaving them to rearrange and confirm.
        actions = _random_actions(state, 1000)
        act(*actions[: actions.index(ConfirmLoad())])

    return button("Place for me", place, tip="Make a random legal choice for this turn.")


def finish_for_me(state: Laying | Loading, act: Act) -> QPushButton:
    return button(
        "Finish setup for me",
        lambda: act(*_random_actions(state, 1000)),
        tip="Make random legal choices for both players until the programs are loaded.",
    )
