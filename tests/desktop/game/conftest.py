import pytest

from geometry.squares import Square
from operations.aetherium.model.pack import built_in
from operations.aetherium.play import actions
from operations.aetherium.play.game import new_game
from operations.aetherium.setup.boot import default_begin
from operations.core.dice import Rolled
from tests.desktop.hands import settle


@pytest.fixture
def start(window):
    """Opens a game that player 1 begins, and gives its page."""

    def started(operation=None, layout=None, seed=1, begin=None):
        record = new_game(built_in(), seed)
        record.act(begin or default_begin(built_in(), operation, layout))
        record.act(Rolled((12, 1)))
        window.game.document.open(record)
        window.show_page("game")
        settle()
        return window.game

    return started


@pytest.fixture
def acting(start):
    """The Tutorial, with the given program of player 1 about to act."""

    def begun(program="aemelia", **squares):
        page = start("tutorial")
        for model in page.document.state.models:
            if at := squares.get(model.card.id):
                page.document.act(
                    actions.OverrideModel(model.player, model.card.id, at=Square.named(at))
                )
        first, second = (side.order for side in page.document.state.sides)
        page.document.act(actions.OrderPad(tuple(sorted(first, key=lambda id: id != program))))
        page.document.act(actions.OrderPad(second))
        settle()
        return page

    return begun
