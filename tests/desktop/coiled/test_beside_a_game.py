from PySide6.QtCore import Qt

from desktop.widgets.dice import DiceTray
from desktop.widgets.log import Log
from tests import samples
from tests.desktop.coiled.conftest import Player
from tests.desktop.hands import CTRL, press


def test_a_voyage_and_a_game_keep_their_own_log_dice_and_undo(window):
    game = window.game.document
    game.open(samples.game(3))
    window.show_page("game")
    steps = list(game.record.steps)
    (log,) = (each for each in window.findChildren(Log) if each._document is game)
    (tray,) = (each for each in window.findChildren(DiceTray) if each._document is game)
    shown = log.toPlainText(), tray.thrown.faces

    window.run("new-voyage")
    player = Player(window)
    press(window.dock, "Dock")
    player.click("Begin the voyage")
    window.show_page("game")
    player.click("Roll a vessel")  # which turns the menus to the voyage
    assert (type(player.instruments.tray), type(player.instruments.log)) == (DiceTray, Log)
    assert len(player.instruments.tray.thrown.faces) == 7
    player.press(Qt.Key.Key_Z, CTRL)

    assert player.state.vessel is None
    assert (game.record.steps, (log.toPlainText(), tray.thrown.faces)) == (steps, shown)
    assert (window.size().toTuple(), player.panel.wide) == ((1280, 720), False)
