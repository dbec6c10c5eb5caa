"""The three ways to start, from the new-game screen."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.settings import settings
from operations.aetherium.model.pack import built_in
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading
from operations.aetherium.workshop.fairness import fairness
from operations.core.rules import Mark
from tests.desktop.hands import find, key, press, settle


def test_two_presses_start_a_book_operation_that_is_laid_by_turns(window):
    key(Qt.Key.Key_Return)
    key(Qt.Key.Key_Return)
    state = window.game.document.state
    assert isinstance(state, Laying)
    assert (state.table.operation.mark, state.layout.pieces) == (Mark.BOOK, ())
    assert window.game.view.hasFocus()


def test_the_fair_server_on_show_is_the_one_that_is_played(window):
    press(window, "Hot-seat game")
    boot = window.game.boot
    press(boot, "Fair Server now")
    first = boot.choice.preview.scenery.layout
    press(boot, "Bailiffs")
    press(boot, "Censor")
    assert boot.choice.preview.scenery.layout == first
    press(boot, "Another")
    QTest.keyClicks(boot.operation, "Digital")
    shown = boot.choice.preview.scenery.layout
    press(boot, "Start")
    state = window.game.document.state
    assert isinstance(state, Loading)
    assert state.layout == shown != first
    assert fairness(shown, built_in()).verdict().even


def test_a_mat_too_small_for_a_fair_server_cannot_be_started_until_it_is_laid_by_turns(window):
    press(window, "Play the computer")
    boot = window.game.boot
    for box in boot.choice.sides.boxes:
        box.setValue(9)
    assert not find(boot, "Start").isEnabled()
    press(boot, "Lay it by turns")
    press(boot, "Start")
    assert window.game.document.state.layout.mat == (9, 9)


def test_leaving_the_library_without_a_layout_changes_nothing(window):
    press(window, "Play the computer")
    choice = window.game.boot.choice
    before = choice.server
    press(choice, "Saved layout")
    window.show_page("game")
    assert choice.server == before
    assert [source for source, each in choice.sources.items() if each.isChecked()] == ["fair"]


def test_tab_goes_through_one_side_the_server_the_other_side_and_then_start(window):
    press(window, "Hot-seat game")
    boot, seen = window.game.boot, []
    boot.players[0].name.setFocus()
    settle()
    while (focus := QApplication.focusWidget()) not in seen:
        seen.append(focus)
        key(Qt.Key.Key_Tab)
    first, second = (list(side.picker.cards.values()) for side in boot.players)
    wanted = [*first, boot.operation, *boot.choice.sources.values(), *second, boot.start]
    assert [each for each in seen if each in wanted] == wanted


def test_the_programs_last_played_are_offered_after_a_restart(window, reopen):
    press(window, "Hot-seat game")
    boot = window.game.boot
    QTest.keyClick(boot.players[0].faction, Qt.Key.Key_End)
    picked = [side.collective for side in boot.players]
    assert picked[0].faction == "ikaru"
    press(boot, "Start")
    press(window := reopen(window), "Hot-seat game")
    assert [side.collective for side in window.game.boot.players] == picked


def test_remembered_programs_that_the_pack_lacks_give_way_to_a_starter(window):
    settings().collectives = ("gone", "who"), ("ikaru", "who")
    press(window, "Hot-seat game")
    assert find(window.game.boot, "Start").isEnabled()
