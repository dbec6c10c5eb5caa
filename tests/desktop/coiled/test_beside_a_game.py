from PySide6.QtCore import Qt

from desktop.widgets.dice import DiceTray
from desktop.widgets.log import Log
from tests.desktop.coiled.conftest import Player


def test_a_voyage_and_a_game_keep_their_own_log_dice_and_undo(window, qtbot):
    window.new_game("human")
    qtbot.mouseClick(window.game.boot.start, Qt.MouseButton.LeftButton)
    game = window.game.document
    steps = list(game.record.steps)
    (log,) = (each for each in window.findChildren(Log) if each._document is game)
    (tray,) = (each for each in window.findChildren(DiceTray) if each._document is game)
    shown = log.toPlainText(), tray.felt.faces

    window.run("new-voyage")
    player = Player(qtbot, window.voyage.panel, window.voyage.document)
    player.click("Begin the voyage")
    player.click("Roll a vessel")
    assert "issues a vessel" in player.panel.log.toPlainText()
    assert len(player.panel.tray.felt.faces) == 7
    player.tab_to("Enroll")
    qtbot.keyClick(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)

    assert player.state.vessel is None
    assert (game.record.steps, (log.toPlainText(), tray.felt.faces)) == (steps, shown)
    assert (window.size().toTuple(), player.panel.wide) == ((1280, 720), False)
