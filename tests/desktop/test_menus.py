"""The menus list what a page can do, and the Edit menu serves whatever has the focus."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.settings import folder
from desktop.shell.registry import PAGES
from operations.aetherium.workshop.share_code import from_code
from tests import samples
from tests.desktop.hands import CTRL, LEFT, command, key, press, settle, type_in


def shown(window):
    """The ids in each menu that is in the bar."""
    ids = {action: id for id, action in window.menus.actions.items()}
    return {
        title.replace("&", ""): [ids[each] for each in menu.actions() if each in ids]
        for title, menu in window.menus.bar.items()
        if menu.menuAction().isVisible()
    }


def edit(window, id):
    """Click a row of the Edit menu."""
    bar, menu = window.menuBar(), window.menus.bar["&Edit"]
    QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(menu.menuAction()).center())
    assert window.action(id).isEnabled()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(window.action(id)).center())
    window.activateWindow()  # off screen, nothing does that as a popup closes
    settle()


@pytest.mark.parametrize("page", PAGES)
def test_a_page_lists_all_that_it_can_do_and_no_menu_of_another(window, page):
    window.game.document.open(samples.game(60))
    window.voyage.document.open(samples.voyage(8))
    command(window, page)
    menus = shown(window)
    own = {"game": {"Game", "Review"}, "learn": {"Game"}, "coiled": {"Voyage"}}.get(page, set())
    assert menus.keys() == {"File", "Edit", "View", "Help"} | own
    listed = [id for ids in menus.values() for id in ids]
    keys_only = {"save-layout", "save-layout-as"} if page == "workshop" else set()
    settings = {id for id in window.commands() if id.startswith("scrolling")}
    assert window.commands().keys() - set(listed) - settings == keys_only
    assert "chat" not in listed
    for ids in menus.values():
        letters = [m for id in ids for m in re.findall("&(.)", window.action(id).text().lower())]
        assert len(letters) == len(set(letters)), (letters, ids)


def test_a_key_works_with_no_row_in_a_menu(window, asked):
    command(window, "workshop")
    asked.names.append("By key")
    key(Qt.Key.Key_L, CTRL)
    assert (folder("layouts") / "By key.json").exists()


@pytest.mark.parametrize("page", ["workshop", "coiled", "game"])
def test_the_edit_menu_acts_on_the_text_that_has_the_focus(window, page):
    command(window, page)
    if page == "coiled":
        window.voyage.document.open(samples.voyage(8))
        field = window.voyage.panel.logbook.editor
    elif page == "workshop":
        field = window.workshop.form.name
    else:
        field = window.game.boot.players[0].name
    text = getattr(field, "toPlainText", None) or field.text
    field.setFocus()
    edit(window, "select-all")
    type_in("oars")
    edit(window, "select-all")
    edit(window, "cut")
    assert ("oars" in text(), QApplication.clipboard().text()) == (False, "oars")
    edit(window, "undo")
    assert "oars" in text()
    edit(window, "redo")
    assert "oars" not in text()
    edit(window, "paste")
    edit(window, "paste")
    edit(window, "select-all")
    edit(window, "copy")
    assert QApplication.clipboard().text() == "oarsoars"


def test_away_from_text_copy_and_paste_mean_codes(window):
    command(window, "library")
    layout = window.library.chosen.contents.layout
    key(Qt.Key.Key_C, CTRL)
    assert from_code(QApplication.clipboard().text()).same_server(layout)
    assert not window.action("cut").isEnabled()
    command(window, "home")
    edit(window, "paste")
    assert window.game.boot.choice.server.same_server(layout)


def test_copy_takes_the_cells_of_a_grid(window):
    command(window, "packs")
    window.packs.packs.activated.emit(1)
    press(window.packs, "Customise")
    window.packs.show_part(("controls",))
    window.packs.form.view.setFocus()
    edit(window, "select-all")
    edit(window, "copy")
    assert len(QApplication.clipboard().text().splitlines()) == 1 + 4


def test_undo_from_the_menu_never_runs_on_from_a_comment_into_the_game(window):
    document = window.game.document
    document.open(samples.game(60))
    command(window, "game")
    command(window, "comment")
    type_in("a plan")
    count = document.count
    for id in ("undo", "undo", "undo", "redo"):
        edit(window, id)
    assert (document.count, window.game.review.notes.comment.toPlainText()) == (count, "a plan")


def test_a_selection_outlasts_reaching_the_menu_by_keys(window):
    command(window, "workshop")
    (field := window.workshop.form.name).setFocus()
    type_in("oars")
    key(Qt.Key.Key_A, CTRL)
    key(Qt.Key.Key_E, Qt.KeyboardModifier.AltModifier)
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_T)
    assert (field.text(), QApplication.clipboard().text()) == ("", "oars")
