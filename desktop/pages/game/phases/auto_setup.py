"""“Place for me” and “Finish setup for me”."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from PySide6.QtWidgets import QPushButton

from desktop.long_work import Cancelled, run_long
from desktop.pages.game.phases.base import Act
from desktop.widgets.parts import button
from operations.aetherium.computer import fair_setup, setting_up
from operations.aetherium.model.table import Seat
from operations.aetherium.setup.laying import Laying, PlaceSchema
from operations.aetherium.setup.loading import Loading

_TRIES = 6
Blank = Callable[[], bool]  # whether the player wants Schemas with no tile


def place_for_me(state: Laying | Loading, act: Act, blank: Blank = lambda: False) -> QPushButton:
    def place() -> None:
        if isinstance(state, Laying):
            action = setting_up.lay(state, _TRIES, Random())[0]
            bare = (
                isinstance(action, PlaceSchema) and blank() and PlaceSchema(action.size, action.at)
            )
            act(bare or action)
        else:
            act(*fair_setup.own_loading(state, Random()))

    return button("Place for me", place, tip="Make a sensible choice for this turn.")


def finish_for_me(state: Laying | Loading, act: Act, blank: Blank = lambda: False) -> QPushButton:
    def finish() -> None:
        with suppress(Cancelled):
            title = "Finishing the setup…"
            work = partial(fair_setup.finish, state, Random(), blank=blank())
            act(*run_long(made, title, work))

    tip = "Complete the Server as evenly as it can be, and load both players' programs."
    made = button("Finish setup for me", finish, tip=tip)
    made.setEnabled(Seat.FRIEND not in state.table.seats)
    return made
