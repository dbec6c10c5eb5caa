from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAccessible, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from desktop import theme
from desktop.pages.requests import Tutorial
from desktop.shell.commands import COMMANDS, MENUS
from desktop.shell.registry import PAGES
from desktop.widgets.dice import DiceTray
from desktop.widgets.log import Log
from operations.aetherium.model.pack import built_in
from operations.aetherium.play.seats import resignation
from operations.aetherium.setup.laying import Laying
from operations.aetherium.workshop.share_code import from_code
from operations.storage import saves
from operations.storage.files import FileError
from tests import samples
from tests.desktop.hands import (
    CTRL,
    LEFT,
    click,
    command,
    dock_a_voyage,
    key,
    press,
    settle,
    type_in,
    words,
)

ROOT = Path(__file__).parents[2]
LAYOUTS = ROOT / "tests" / "layouts"


@pytest.fixture
def laying(window):
    press(window, "Hot-seat game")
    press(window.game, "Start")
    click(window.game.view, "O15")
    return window.game


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Qt 6.8 has no other constructor
def test_a_dropped_layout_carries_on_and_is_then_recent(window):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(LAYOUTS / "edge-of-three.json")])
    rest = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(QPoint(9, 9), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(9, 9), *rest))
    settle()
    press(window.game, "Start")
    state = window.game.document.state
    assert isinstance(state, Laying)
    assert len(state.layout.schemas) == 2

    command(window, "new-game")
    window.menus.recent.aboutToShow.emit()
    (entry,) = window.menus.recent.actions()
    entry.trigger()
    assert window.game.boot.choice.preview.scenery.layout.schemas == state.layout.schemas


def test_an_illegal_layout_opens_with_its_faults(window):
    window.open_path(LAYOUTS / "seven-from-the-node.json")
    assert window.current is window.workshop
    (fault,) = window.workshop.canvas.faults
    assert (fault.rule, fault.message in words(window.current)) == ("spacing", True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ('{"format": "aetherium-layout", "version": 9}', "version 9"),
        ('{"format": "aetherium-game", "version": 1}', "seed"),
    ],
)
def test_an_unreadable_file_is_named_and_the_game_is_untouched(
    window, laying, asked, tmp_path, content, cause
):
    record, state = laying.document.record, laying.document.state
    (tmp_path / "odd.json").write_text(content)
    window.open_path(tmp_path / "odd.json")
    assert "odd.json" in asked.messages[-1]
    assert cause in asked.messages[-1]
    assert (window.current, laying.document.record, laying.document.state) == (
        laying,
        record,
        state,
    )


def test_a_cut_off_save_offers_what_can_be_read(window, laying, asked, tmp_path):
    asked.paths.append(path := tmp_path / "a.aetherium")
    command(window, "save")
    path.write_bytes(cut := path.read_bytes()[:-9])
    asked.answers.append("Open That Part")
    window.open_path(path)
    assert laying.document.state.layout.schemas == ()
    command(window, "save")  # asks where, and is cancelled
    assert path.read_bytes() == cut


def test_the_next_start_offers_to_carry_on(window, laying, reopen):
    state = laying.document.state
    press(again := reopen(window), "Continue")
    assert again.current is again.game
    assert again.game.document.state == state


def test_a_share_code_is_copied_and_pasted(window, laying):
    layout = laying.document.state.layout
    command(window, "copy-code")
    command(window, "new-game")
    command(window, "paste-code")
    assert laying.boot.choice.preview.scenery.layout.same_server(layout)
    QApplication.clipboard().setText("hello")
    command(window, "paste-code")
    with pytest.raises(FileError) as refused:
        from_code("hello")
    assert str(refused.value) in words(window.notice)


def test_the_two_games_share_widgets_and_nothing_else(window, laying):
    dock_a_voyage(window)
    dock, state, log = window.dock, laying.document.state, laying.log.toPlainText()
    window.voyage.panel.form.begin.click()
    settle()
    assert window.size().toTuple() == (1280, 720)
    assert laying.view.isVisible()
    assert laying.view.width() > 500
    for kind in (DiceTray, Log):
        assert len(window.findChildren(kind)) == 2
    assert window.document is window.voyage.document
    assert (laying.document.state, laying.log.toPlainText()) == (state, log)

    voyage = window.voyage.document.state
    click(laying.view, "A1")
    command(window, "undo")
    assert laying.document.state.layout.schemas == ()
    assert window.voyage.document.state == voyage

    press(dock, "Fill")
    assert dock.width() == window.width()
    press(dock, "Float")
    assert dock.isFloating()
    command(window, "reset-panels")
    assert not dock.isFloating()


def test_the_menus_stay_with_a_floating_voyage_until_the_page_is_used(window, laying, qtbot):
    dock_a_voyage(window)
    window.dock.afloat()
    window.voyage.panel.form.begin.click()
    qtbot.waitUntil(lambda: window.document is window.voyage.document)
    window.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
    assert window.document is window.voyage.document
    click(laying.view, "A1")
    assert window.document is laying.document


def test_docking_a_voyage_that_filled_the_window_does_not_widen_it(window):
    window.open_path(ROOT / "tests" / "stored" / "voyage-1.voyage")
    for place in ("packs", "workshop", "home"):
        command(window, place)
    window.go(Tutorial())
    dock_a_voyage(window)
    assert window.width() == 1280
    assert window.dock.geometry().right() < 1280


def test_a_dock_left_on_a_lost_monitor_comes_back(window, laying, reopen):
    laying.game_screen.docked.dock.setFloating(True)
    laying.game_screen.docked.dock.move(9000, 9000)
    again = reopen(window)
    again.resize(1280, 720)
    press(again, "Hot-seat game")
    press(again, "Start")
    log = again.game.game_screen.docked.dock
    assert log.isFloating()
    assert QGuiApplication.screenAt(log.geometry().topLeft())
    command(again, "reset-panels")
    assert not log.isFloating()


@pytest.mark.parametrize("place", PAGES)
def test_every_screen_fits_and_names_its_controls(window, place):
    command(window, place)
    assert window.minimumSizeHint().boundedTo(window.size()) == window.minimumSizeHint()
    assert window.size().toTuple() == (1280, 720)
    for widget in window.findChildren(QWidget):
        if (
            widget.isVisible()
            and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not widget.focusProxy()
        ):
            name = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
            assert name or widget.accessibleName(), widget


def test_export_is_offered_only_where_there_is_something_to_export(window):
    for place, offered in (("packs", True), ("workshop", True), ("game", True), ("home", False)):
        command(window, place)
        assert window.menus.actions["export"].isEnabled() == offered


def test_each_turn_is_announced_once(laying, monkeypatch):
    said = []
    monkeypatch.setattr("desktop.widgets.banner.announce", lambda _, text: said.append(text))
    press(laying, "Place for me")
    laying.presenter.refresh()
    assert said == [laying.banner.accessibleName()]
    assert laying.banner.player == laying.document.state.player


def test_opening_a_file_offers_its_later_unsaved_changes(window, laying, asked, tmp_path):
    asked.paths.append(path := tmp_path / "a.aetherium")
    command(window, "save")
    press(laying, "Place for me")
    later = laying.document.state
    command(window, "new-game")
    asked.answers.append("Continue with Them")
    window.open_path(path)
    assert laying.document.state == later


def test_the_games_keys_do_nothing_while_the_voyage_has_the_focus(window, laying):
    dock_a_voyage(window)
    before = laying.document.state
    command(window, "go-on")  # which begins the voyage
    assert (window.voyage.document.is_open, laying.document.state) == (True, before)
    command(window, "game")
    assert window.menus.actions["go-on"].isEnabled()


def test_undo_in_a_box_of_the_mat_undoes_the_layout(window):
    command(window, "workshop")
    window.workshop.form.sides.boxes[0].setFocus()
    key(Qt.Key.Key_Up)
    assert window.workshop.document.layout.mat == (31, 30)
    key(Qt.Key.Key_Z, CTRL)
    assert window.workshop.document.layout.mat == (30, 30)


def test_macos_moves_only_quit_and_about_to_its_own_menu(window):
    roles = {name: action.menuRole().name for name, action in window.menus.actions.items()}
    moved = {name: role for name, role in roles.items() if role != "NoRole"}
    lent = dict.fromkeys(("cut", "copy", "paste", "select-all"), "TextHeuristicRole")  # to dialogs
    assert moved == {"quit": "QuitRole", "about": "AboutRole"} | lent


def test_no_two_commands_share_a_key(window):
    keys = [keys.toString() for each in window.menus.actions.values() for keys in each.shortcuts()]
    assert len(keys) == len(set(keys)) > 25


def test_the_about_box_says_that_the_app_is_unofficial(window):
    command(window, "about")
    assert all(word in words(window) for word in ("unofficial", "Anvil Eight Games"))


def test_the_objectives_are_on_show_from_the_form_on(window):
    press(window, "Hot-seat game")
    dock = window.game.game_screen.docked.dock

    def shown():
        return [each.id for each in built_in().operations if each.title in dock.windowTitle()]

    first = built_in().operation(window.game.boot.operation.currentData())
    assert first.summary in words(window.game)
    QTest.keyClicks(window.game.boot.operation, "Digital")
    press(window.game, "Start")
    assert shown() == ["digital-download"]


def test_the_system_theme_comes_back_after_a_chosen_one(window):
    command(window, "theme-system")
    system = theme.is_dark()
    command(window, "theme-light" if system else "theme-dark")
    assert theme.is_dark() != system
    command(window, "theme-system")
    assert theme.is_dark() == system
    command(window, "theme-dark")


def test_a_named_layout_is_saved_with_no_question_and_is_then_chosen(window, home):
    command(window, "library")
    command(window, "workshop")
    window.workshop.form.name.setFocus()
    type_in("Attic: 2")
    press(window.workshop, "Save")
    assert [path.name for path in (home / "layouts").iterdir()] == ["Attic- 2.json"]
    command(window, "library")
    assert window.library.chosen.name == "Attic: 2"


def test_a_layout_picked_for_the_form_comes_back_to_it(window):
    press(window, "Play the computer")
    press(window.game, "Saved layout")
    assert window.current is window.library
    key(Qt.Key.Key_Return)
    assert window.game.boot.choice.server.name == "Crossfire"
    assert window.game.boot.players[1].named == "Computer"

    command(window, "library")
    press(window.library, "Choose players")
    assert window.game.boot.isVisible()
    command(window, "library")
    key(Qt.Key.Key_Return)
    assert not window.game.boot.isVisible()


def test_a_mat_that_is_still_being_typed_counts_when_the_game_starts(window):
    press(window, "Hot-seat game")
    width = window.game.boot.choice.sides.boxes[0]
    width.setFocus()
    width.selectAll()
    type_in("40")
    command(window, "go-on")
    assert window.game.document.state.layout.mat == (40, 30)


def test_each_command_is_in_one_menu_and_each_that_a_page_offers_is_known(window, laying):
    listed = [id for menu in MENUS.values() for rows in menu for id in rows.ids.split()]
    assert set(listed) - {"|", "recent"} == set(COMMANDS)
    for page in PAGES:
        command(window, page)
        assert window.commands().keys() <= COMMANDS.keys()


def test_a_finished_game_says_when_it_is_opened_that_it_has_comments(window, tmp_path):
    record = samples.game(0)
    samples.play_on(record, 150)
    record.act(resignation(1))
    saves.save(record, path := tmp_path / "over.aetherium")
    window.open_path(path)
    assert not window.notice.isVisible()
    record.mark(record.tip, "Too soon.")
    saves.save(record, path)
    window.open_path(path)
    assert "1 comment" in window.notice.text.text()
    press(window.notice, "Show")
    assert window.game.review.notes.comment.toPlainText() == "Too soon."


@pytest.mark.parametrize("other", ["home", "game", "library"])
def test_a_voyage_fills_the_window_until_it_is_docked_and_returns_as_it_was_left(window, other):
    for page in (other, "coiled", other, "coiled"):
        command(window, page)
    assert window.dock.filling
    press(window.dock, "Dock")
    press(window.dock, "Hide")
    command(window, "coiled")
    assert window.dock.isVisible() and window.page(other).isVisible()
