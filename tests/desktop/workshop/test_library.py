import json
import re
import sys
from collections import Counter

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

import resources
from desktop import dialogs
from desktop.documents import library as shelf
from desktop.pages.library.cards import buttons, summary_of
from desktop.pages.library.page import LibraryPage
from desktop.pages.requests import EditLayout
from desktop.settings import folder
from operations.aetherium.model import judge
from operations.aetherium.model.layout_file import LAYOUT, layout_text, write_layout
from operations.aetherium.setup.places import need_of, pool_left
from operations.aetherium.workshop.fairness import fairness
from operations.aetherium.workshop.share_code import share_code
from tests.desktop.app import Host
from tests.desktop.workshop.conftest import shown
from tests.operations.aetherium.workshop.servers import PACK, laid, random_layout

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
LAID = [each for each in PACK.operations if not each.as_drawn]
BUILT_IN = 2 * len(LAID)


@pytest.fixture
def library(qtbot):
    write_layout(folder("layouts") / "mine.json", laid(name="Café <b>A&B</b>", large="A1"))
    write_layout(folder("layouts") / "wrong.json", laid(small="A1", one="Z9"))
    (folder("layouts") / "torn.json").write_text('{"format": "aetherium-layout", "ver')
    return shown(qtbot, LibraryPage(Host()))


def names(library):
    return [entry.name for entry in library.cards.entries]


def choose(library, name):
    index = library.cards.index(names(library).index(name))
    library.grid.setCurrentIndex(index)
    library.grid.setFocus()
    return index


def click_card(qtbot, library, name, action):
    index = choose(library, name)
    area = buttons(library.grid.visualRect(index), library.chosen)[action]
    qtbot.mouseClick(library.grid.viewport(), LEFT, pos=area.center())


def press(qtbot, library, text):
    qtbot.mouseClick(next(b for b in library.findChildren(QPushButton) if b.text() == text), LEFT)


def test_two_complete_even_layouts_ship_for_each_operation():
    layouts = [LAYOUT.read(path) for path in (resources.FOLDER / "layouts").glob("*.json")]
    assert Counter(each.operation for each in layouts) == {each.id: 2 for each in LAID}
    for layout in layouts:
        assert not (judge.faults(layout, PACK) or judge.cautions(layout)), layout.name
        assert need_of(layout, PACK) is None and not pool_left(layout, PACK), layout.name
        assert fairness(layout, PACK).verdict().even, layout.name


def test_a_damaged_file_says_why_and_hides_nothing(library, qtbot):
    assert len(names(library)) == BUILT_IN + 3
    told = choose(library, "torn").data(Qt.ItemDataRole.AccessibleTextRole)
    assert library.chosen.contents in told and summary_of(library.chosen).actions == ()
    qtbot.keyClick(library.grid, Key.Key_Return)
    assert library.host.said and not library.host.requests
    tip = choose(library, "Café <b>A&B</b>").data(Qt.ItemDataRole.ToolTipRole)
    assert "&lt;b&gt;A&amp;B" in tip


def test_search_ignores_ligatures_and_the_kind_of_quote(library, qtbot):
    write_layout(folder("layouts") / "other.json", laid(name="Pilot’s Æther", large="A1"))
    library.refresh()
    qtbot.keyClicks(library.search, "pilot's aether")
    assert names(library) == ["Pilot’s Æther"]


def test_search_and_the_operation_filter(library, qtbot):
    qtbot.keyClicks(library.search, "CAFE 30x30")
    assert names(library) == ["Café <b>A&B</b>"]
    qtbot.keyClicks(library.search, "z")
    assert library.nothing.isVisible() and library.chosen is None
    library.search.clear()
    qtbot.keyClicks(library.operation, "Service")
    assert names(library) == ["Relay station", "Switchback"]
    assert re.findall(r"\d+", library.count.text()) == ["2", str(BUILT_IN + 3)]


def test_a_card_plays_edits_or_mends_in_one_click(library, qtbot):
    for name, action in (("Switchback", "play"), ("Switchback", "edit"), ("wrong", "mend")):
        click_card(qtbot, library, name, action)
    play, edit, mend = library.host.requests
    assert (play.page, play.layout.name, play.start) == ("game", "Switchback", True)
    assert (edit.page, edit.path) == ("workshop", None)  # so Save never writes over a built-in
    assert (mend.page, mend.path) == ("workshop", folder("layouts") / "wrong.json")


def test_one_click_in_the_window_starts_the_game(window, qtbot):
    window.show_page("library")
    click_card(qtbot, window.library, "Keystone", "play")
    assert window.current is window.game
    assert window.game.document.state.layout.name == "Keystone"


def test_rename_changes_name_and_file_and_replaces_no_other(library, qtbot):
    choose(library, "Café <b>A&B</b>")
    qtbot.keyClick(library.grid, Key.Key_F2)
    qtbot.keyClicks(QApplication.focusWidget(), "wrong")
    qtbot.keyClick(QApplication.focusWidget(), Key.Key_Return)
    qtbot.waitUntil(lambda: library.chosen.path.name == "wrong 2.json")
    assert not library.host.requests
    assert LAYOUT.read(library.chosen.path) == laid(name="wrong", large="A1")
    assert sorted(p.stem for p in folder("layouts").iterdir()) == ["torn", "wrong", "wrong 2"]


def test_the_workshop_follows_a_rename_of_what_it_has_open(window, qtbot):
    write_layout(path := folder("layouts") / "Old.json", laid(name="Old", large="A1"))
    window.go(EditLayout(LAYOUT.read(path), path))
    draft = window.documents()["workshop"]
    draft.edit(laid(name="Old", large="B1"))
    window.show_page("library")
    choose(library := window.page("library"), "Old")
    qtbot.keyClick(library.grid, Key.Key_F2)
    qtbot.keyClicks(QApplication.focusWidget(), "New")
    qtbot.keyClick(QApplication.focusWidget(), Key.Key_Return)
    qtbot.waitUntil(lambda: not path.exists())
    window.show_page("workshop")
    window.run("save")
    assert [*map(LAYOUT.read, folder("layouts").iterdir())] == [laid(name="New", large="B1")]


def test_a_code_that_is_pasted_into_the_search_is_kept(library):
    QApplication.clipboard().setText(share_code(laid(name="Sent", large="C3")))
    library.search.paste()
    assert (library.chosen.name, library.search.text()) == ("Sent", "")


def test_save_as_copies_the_chosen_layout_elsewhere(library, monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs, "path_to_save", lambda *_: tmp_path / "copy.json")
    choose(library, "Café <b>A&B</b>")
    library.commands()["save-as"]()
    assert LAYOUT.read(tmp_path / "copy.json") == LAYOUT.read(folder("layouts") / "mine.json")


def test_rename_keeps_keys_that_the_app_does_not_know():
    data = json.loads(layout_text(laid(name="Old", small="A1"))) | {"author": "me"}
    (folder("layouts") / "old.json").write_text(f"// typed by hand\n{json.dumps(data)}")
    path = shelf.rename(shelf.entries()[0], "../a: b")
    assert path.parent == folder("layouts") and path.name in [e.path.name for e in shelf.entries()]
    assert json.loads(path.read_text()) == data | {"name": "../a: b"}


def test_a_built_in_layout_is_duplicated_but_not_renamed_or_deleted(library, qtbot):
    for copy in ("Cascade copy", "Cascade copy 2"):
        choose(library, "Cascade")
        original = library.chosen.contents.layout
        qtbot.keyClick(library.grid, Key.Key_Delete)
        press(qtbot, library, "Duplicate")
        assert library.chosen.own
        assert LAYOUT.read(library.chosen.path) == replace(original, name=copy)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the trash cannot be redirected")
def test_delete_moves_the_file_to_the_systems_trash(library, qtbot, asked, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    choose(library, "torn")
    qtbot.keyClick(library.grid, Key.Key_Delete)
    assert "torn" not in names(library) and not asked.messages
    assert (tmp_path / "Trash" / "files" / "torn.json").exists()


def test_delete_asks_first_where_there_is_no_trash(library, qtbot, asked, monkeypatch):
    monkeypatch.setattr(shelf, "trash", lambda entry: False)
    choose(library, "wrong")
    press(qtbot, library, "Delete")
    assert "wrong" in names(library)
    asked.answers = ["Delete"]
    press(qtbot, library, "Delete")
    assert "wrong" not in names(library)


def test_a_file_dropped_into_the_folder_appears(library, qtbot):
    write_layout(folder("layouts") / "new.json", random_layout(3))
    qtbot.waitUntil(lambda: "Server 3" in names(library))


def test_opening_a_thousand_layouts_reads_only_those_in_sight(qtbot, monkeypatch):
    text, read = layout_text(random_layout(0)), []
    for number in range(1000):
        (folder("layouts") / f"{number}.json").write_text(text)
    real = type(LAYOUT).read
    monkeypatch.setattr(type(LAYOUT), "read", lambda *given: read.append(given) or real(*given))
    page = LibraryPage(Host())
    qtbot.addWidget(page)
    page.resize(1280, 660)
    page.show()
    page.grab()
    assert page.cards.rowCount() == 1000 + BUILT_IN
    assert 0 < len(read) < 40


def test_a_search_does_not_wait_for_files_that_are_still_unread(qtbot, monkeypatch):
    monkeypatch.setattr("desktop.pages.library.page._PATIENCE", 0)
    qtbot.addWidget(page := LibraryPage(Host()))
    page.show()
    page.search.setText("switchback")
    assert (names(page), page.nothing.isVisible()) == ([], False)
    qtbot.waitUntil(lambda: names(page) == ["Switchback"])


def test_a_layout_for_an_operation_of_the_players_own_pack_uses_that_pack():
    write_layout(folder("layouts") / "a.json", laid(operation="heist", small="A1"))
    assert not summary_of(shelf.entries()[0]).playable
    text = (resources.FOLDER / "packs" / "aetherium.toml").read_text(encoding="utf-8")
    (folder("packs") / "mine.toml").write_text(
        text.replace('id = "system-purge"', 'id = "heist"'), encoding="utf-8"
    )
    entry = shelf.entries()[0]
    assert entry.contents.pack.operation("heist") and "play" in summary_of(entry).actions


def test_a_mistyped_operation_is_refused_by_check_with_the_nearest_one(run, tmp_path):
    write_layout(path := tmp_path / "a.json", laid(operation="critical-mode", small="A1"))
    status, out, err = run("check", path)
    assert status != 0
    assert '"critical-node"' in out + err
