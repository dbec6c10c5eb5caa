"""Try: a game of the Operation that is being edited."""

from functools import partial
from random import Random

from msgspec.structs import replace

from desktop.long_work import Cancelled, run_long
from desktop.pages.page import Page
from desktop.pages.requests import NewGame
from geometry.squares import Mat
from operations.aetherium.computer.fair_setup import fair_server
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Seat
from operations.aetherium.setup.generate import MatTooSmall
from operations.core.rules import Refusal


def try_operation(page: Page, pack: Pack, operation: Operation, *, at_once: bool = True) -> None:
    """Play it as player 1 against the easy computer, or else stop at the new-game screen."""
    layout = operation.layout or Layout(mat=Mat(), schemas=())
    try:
        if at_once and not operation.layout:
            work = partial(fair_server, pack, operation, layout.mat, Random())
            layout = run_long(page, "Looking for a fair Server…", work)
    except Cancelled:
        return
    except (MatTooSmall, Refusal):
        at_once = False  # the new-game screen says why, and can mend it
    layout = pack.claimed(replace(layout, operation=operation.id))
    if page.host.go(NewGame(Seat.EASY, layout, pack, start=at_once)) and at_once:
        back = "Back to the Editor", partial(page.host.show_page, page.id)
        page.host.say(f"Trying {operation.title}. View › Packs leads back to it.", back)
