import pytest

from tests.desktop.app import App
from tests.desktop.friend.players import Player, play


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


@pytest.fixture
def joined(arrive):
    host, guest = arrive(), arrive()
    host.invite()
    guest.paste(host.copied("Copy invitation"))
    guest.join()
    return guest, host


@pytest.fixture
def acting(joined):
    """The player whose program is acting, and the one who waits."""
    return play(*joined, lambda player: player.acting)
