"""The buttons that place pieces for a player: one turn, all of their setup, or both players'."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from PySide6.QtWidgets import QPushButton

from desktop.long_work import Cancelled, run_long
from desktop.pages.game.panels.screen import Orders, Screen
from desktop.pages.game.phases.base import SendActions
from desktop.widgets.parts import button
from operations.aetherium.computer import fair_setup
from operations.aetherium.model.table import Seat
from operations.aetherium.play.state import Play
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading


def setup_buttons(
    screen: Screen,
    state: Laying | Loading,
    act: SendActions,
    blank: Callable[[], bool] = lambda: False,
) -> list[QPushButton]:
    """The buttons that set up for a player. With `blank`, Schemas get no tile."""

    def place() -> None:
        act(*fair_setup.own_turn(state, Random(), blank=blank()))

    def finish_own() -> None:
        news = f"The app is setting up for {state.table.name(state.player)}."
        turn = partial(fair_setup.own_setup, random=Random(), blank=blank())
        screen.deputised.emit(Orders(news, lambda now: not isinstance(now, Play), turn))

    def finish_both() -> None:
        with suppress(Cancelled):
            work = partial(fair_setup.finish, state, Random(), blank=blank())
            act(*run_long(screen, "Finishing the setup…", work))

    own = "Place all the rest of your pieces and programs. Your opponent places their own."
    buttons = [
        button("Place for me", place, tip="Make a sensible choice for this turn."),
        button("Finish setup for me", finish_own, tip=own),
    ]
    if Seat.FRIEND not in state.table.seats:
        both = "Complete the Server as evenly as it can be, and load both players' programs."
        buttons.append(button("Finish for both", finish_both, tip=both))
    return buttons
