"""Layouts get into the library by themselves, and are chosen from it."""

from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from desktop.documents import library
from desktop.settings import folder
from desktop.widgets.name_dialog import NameDialog
from operations.aetherium.model.layout_file import LAYOUT, layout_text
from operations.aetherium.model.pack import built_in
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading
from operations.aetherium.workshop.share_code import share_code
from resources import FOLDER
from tests.desktop.app import App
from tests.desktop.hands import CTRL, command, find, key, press, settle, type_in

BUILT_IN = LAYOUT.read(FOLDER / "layouts" / "digital-download-pipeline.json")
THEIRS = replace(BUILT_IN, name="Theirs", terrain=BUILT_IN.terrain[1:])


def kept():
    return {path.stem: LAYOUT.read(path) for path in folder("layouts").glob("*.json")}


@pytest.fixture
def typing(monkeypatch):
    """Has the real dialog answered by keys: the given text, and then Enter."""

    def answer(text):
        def run(dialog):
            QTimer.singleShot(0, lambda: QTest.keyClicks(dialog.focusWidget(), f"{text}\r"))
            return QDialog.exec(dialog)

        monkeypatch.setattr(NameDialog, "exec", run)

    return answer


def lay_a_server(window):
    window.new_game("human")
    press(window.game, "Start")
    document, random = window.game.document, Random(1)
    while isinstance(document.state, Laying):
        assert not find(window.game, "Keep this Server")
        document.act(document.state.random_action(random))
    return document.state.layout


@pytest.mark.parametrize(("typed", "name"), [("", "Digital Download"), ("A/b", "A/b")])
def test_a_server_that_has_just_been_laid_is_kept_once_by_a_name_alone(window, typing, typed, name):
    laid = lay_a_server(window)
    typing(typed)
    press(window.game, "Keep this Server")
    assert not find(window.game, "Keep this Server")
    command(window, "save-layout")
    assert list(kept().values()) == [replace(laid, name=name)]


def test_a_name_that_is_taken_replaces_nothing(window, asked):
    (folder("layouts") / "Theirs.json").write_text(layout_text(THEIRS))
    laid = lay_a_server(window)
    asked.names.append("Theirs")
    command(window, "save-layout")
    assert kept() == {"Theirs": THEIRS, "Theirs 2": replace(laid, name="Theirs 2")}


def test_the_workshop_asks_for_a_name_only_once(window, typing):
    command(window, "workshop")
    typing("Bare")
    press(window.workshop, "Save")
    typing("Again")
    command(window, "save")
    assert [layout.name for layout in kept().values()] == ["Bare"]


def test_a_layout_that_is_received_is_kept_once_however_it_comes(window, tmp_path):
    (path := tmp_path / "sent.json").write_text(layout_text(THEIRS))
    window.open_path(path)
    assert kept() == {"Theirs": THEIRS}
    window.open_path(path)
    window.open_path(FOLDER / "layouts" / "digital-download-pipeline.json")
    QApplication.clipboard().setText(share_code(replace(THEIRS, name="Renamed")))
    command(window, "paste-code")
    assert kept() == {"Theirs": THEIRS}
    QApplication.clipboard().setText(share_code(replace(THEIRS, terrain=())))
    command(window, "paste-code")
    assert sorted(kept()) == ["Theirs", "Theirs 2"]


def test_the_library_takes_a_code_and_shows_where_it_went(window):
    command(window, "library")
    QApplication.clipboard().setText(f"Try this! {share_code(THEIRS)}")
    press(window.library, "Paste a code")
    assert (window.current, window.library.chosen.name) == (window.library, "Theirs")
    key(Qt.Key.Key_Right)
    key(Qt.Key.Key_V, CTRL)
    assert (window.library.chosen.name, len(kept())) == ("Theirs", 1)


def test_the_workshop_opens_a_layout_from_the_library_or_comes_back(window):
    command(window, "workshop")
    press(window.workshop, "Open")
    key(Qt.Key.Key_Escape)
    assert window.current is window.workshop
    press(window.workshop, "Open")
    chosen = window.library.chosen.contents.layout
    key(Qt.Key.Key_Return)
    assert window.current is window.workshop
    assert window.workshop.document.layout.same_server(chosen)


@pytest.mark.parametrize(("escape", "name"), [(False, "Half ty"), (True, "Theirs")])
def test_a_half_typed_name_outlives_a_kill_unless_it_was_given_up(window, qtbot, escape, name):
    (folder("layouts") / "Theirs.json").write_text(layout_text(THEIRS))
    command(window, "library")
    key(Qt.Key.Key_F2)
    type_in("Half ty")
    qtbot.waitUntil((folder() / "renaming.json").exists)
    if escape:
        key(Qt.Key.Key_Escape)
    qtbot.addWidget(again := App())  # the first is told nothing, as if it had been killed
    again.page("library")
    settle()
    assert library.entries()[0].name == name
    window.library.cards.renamed.disconnect()


def test_an_operations_server_is_picked_from_the_library(window):
    command(window, "packs")
    page = window.packs
    press(page, "Customise")
    route = next(
        ("operations", index)
        for index, each in enumerate(built_in().operations)
        if each.id == BUILT_IN.operation
    )
    page.show_part(route)
    press(page, "From the library…")
    window.library.search.setText(BUILT_IN.name)
    key(Qt.Key.Key_Return)
    assert window.current is page
    assert page.document.root.at((*route, "layout")).value["name"] == BUILT_IN.name


def test_a_server_from_the_library_is_not_offered_back_to_it(window):
    command(window, "library")
    key(Qt.Key.Key_Return)
    assert isinstance(window.game.document.state, Loading)
    assert not find(window.game, "Keep this Server")


def test_a_built_in_layout_cannot_be_renamed_by_any_way(window):
    command(window, "library")
    grid = window.library.grid
    assert not grid.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable
