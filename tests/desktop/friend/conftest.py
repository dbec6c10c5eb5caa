import pytest

from tests.desktop.app import App
from tests.desktop.friend.players import Player


@pytest.fixture
def arrive(qtbot, asked):
    """Starts another copy of the app."""
    players = []

    def started():
        window = App()
        qtbot.addWidget(window)
        window.resize(1280, 720)
        window.show()
        players.append(Player(window))
        return players[-1]

    yield started
    for player in players:
        player.page.friend.live.stop()
