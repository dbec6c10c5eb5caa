import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from desktop.pages.coiled.writing.fields import NoteField
from desktop.widgets.dice import DiceTray
from desktop.widgets.log import Log
from operations.coiled.keepsakes import about_key
from operations.core.record import Note
from tests import samples
from tests.desktop.coiled.conftest import Player
from tests.desktop.hands import CTRL, command, press, settle


def docked(window):
    window.run("new-voyage")
    player = Player(window)
    press(window.dock, "Dock")
    player.click("Begin the voyage")
    return player


def test_a_voyage_and_a_game_keep_their_own_log_dice_and_undo(window):
    game = window.game.document
    game.open(samples.game(3))
    window.show_page("game")
    steps = list(game.record.steps)
    (log,) = (each for each in window.findChildren(Log) if each._document is game)
    (tray,) = (each for each in window.findChildren(DiceTray) if each._document is game)
    shown = log.toPlainText(), tray.thrown.faces

    player = docked(window)
    window.show_page("game")
    player.click("Roll a vessel")  # which turns the menus to the voyage
    assert (type(player.instruments.tray), type(player.instruments.log)) == (DiceTray, Log)
    assert len(player.instruments.tray.thrown.faces) == 7
    player.press(Qt.Key.Key_Z, CTRL)

    assert player.state.vessel is None
    assert (game.record.steps, (log.toPlainText(), tray.thrown.faces)) == (steps, shown)
    assert (window.size().toTuple(), player.panel.wide) == ((1280, 720), False)


@pytest.mark.parametrize("times", [2, 3, 4])
def test_undo_stays_with_the_voyage_when_it_takes_away_the_field_that_had_the_focus(window, times):
    game = window.game.document
    game.open(samples.game(3))
    steps = list(game.record.steps)
    player = docked(window)
    window.show_page("game")
    player.click("Roll a vessel")
    player.type("Gherkin")
    player.document.commit()
    player.document.write(Note("cast/1", "Pim"))
    player.instruments.bring_forward(player.instruments.cast.parent().parent())
    about = next(f for f in player.visible(NoteField) if f.key == about_key("cast/1"))
    player.click(about)
    player.type("A stowaway")
    notes = player.notes()

    player.undo(times)
    assert player.panel.isAncestorOf(player.focus) and game.record.steps == steps
    player.redo(times)
    assert player.notes() == notes


@pytest.mark.parametrize("by_keys", [True, False])
def test_undo_stays_with_the_pack_when_it_takes_away_the_form_that_had_the_focus(window, by_keys):
    player = docked(window)
    player.click("Roll a vessel")
    moves = player.moves
    window.show_page("packs")
    window.run("new-operation")
    settle()
    fields = window.packs.form.findChildren(QPlainTextEdit)
    next(each for each in fields if each.accessibleName() == "Summary").setFocus()
    player.type("Hold")
    window.packs.document.commit()
    text = window.packs.document.text()

    for name in ("undo", "undo", "redo", "redo"):
        before = window.packs.document.text()
        if by_keys:
            getattr(player, name)()
        else:
            window.refresh()  # as opening the menu does
            command(window, name)
        assert window.packs.document.text() != before
        assert window.current is window.packs and player.moves == moves
    assert window.packs.document.text() == text
