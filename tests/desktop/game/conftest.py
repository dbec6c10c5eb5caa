import pytest

from operations.core.dice import Rolled
from operations.play.game import new_game
from operations.setup.boot import default_begin
from operations.setup.pack import built_in
from tests.desktop.hands import settle


@pytest.fixture
def start(window):
    """Opens a game that player 1 begins, and gives its page."""

    def started(operation=None, layout=None, seed=1, begin=None):
        record = new_game(built_in(), seed)
        record.act(begin or default_begin(built_in(), operation, layout))
        record.act(Rolled((12, 1)))
        window.game.desk.open(record)
        window.show_game()
        settle()
        return window.game

    return started
