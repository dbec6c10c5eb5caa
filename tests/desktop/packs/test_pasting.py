import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from operations.coiled import pack as coiled
from tests.desktop.hands import CTRL, command, key, press, settle, type_in
from tests.desktop.packs.hands import go, paste, pick, tick


def test_the_48_scanner_and_star_entries_take_five_pastes(tables):
    sizes = {"controls": 4, "sources": 6, "species": 8, "vessel_types": 10, "stars": 20}
    for name, size in sizes.items():
        go(tables, name)
        before = tables.document.data
        preview = paste(tables, "\n".join(f"{n}. {name} no {n}" for n in range(1, size + 1)))
        assert (preview.preview.rowCount(), tables.document.data) == (size, before)
        tick(preview, "These are from the rulebook")
        QTest.keyClick(preview, Qt.Key.Key_Return)
    press(tables, "Save")
    pack = coiled.PACK.read(tables.document.target.path)
    rows = [(name, row) for name in sizes for row in getattr(pack, name)]
    assert len(rows) == 48
    assert all((r.name, r.mark, r.text) == (f"{name} no {r.face}", "book", "") for name, r in rows)


@pytest.mark.parametrize("which", ["page", "tables"])
def test_every_grid_takes_back_what_is_copied_from_it(request, which):
    page = request.getfixturevalue(which)
    for route in [route for route in page.tree.items if page.document.root.at(route).is_list]:
        if not page.document.root.at(route).value:  # the built-in pack has no campaign
            with page.document.changing() as change:
                change.add(route)
            assert page.document.save()
        go(page, *route)
        page.window().activateWindow()
        page.form.view.setFocus()
        settle()
        key(Qt.Key.Key_A, CTRL)
        key(Qt.Key.Key_C, CTRL)
        preview = paste(page, QApplication.clipboard().text())
        assert preview.preview.rowCount() == page.form.cells.rowCount(), route
        press(preview, "Apply")
        assert not page.document.dirty, route


def test_a_column_can_be_told_what_it_is_and_a_paste_is_undone_as_one(window, tables):
    go(tables, "stars")
    preview = paste(tables, "a\t5\nb\t6")
    pick(preview.pickers[1], "EEBs")
    press(preview, "Apply")
    assert [star["eebs"] for star in tables.document.data["stars"][:2]] == [5, 6]
    command(window, "undo")
    assert not tables.document.dirty


def test_columns_widen_for_what_is_pasted(page):
    go(page, "factions")
    press(page, "Add a faction")
    go(page, "factions", len(page.document.data["factions"]) - 1, "cards")
    press(paste(page, "Name\tKind\nWolves\tSubroutine"), "Apply")
    view = page.form.view
    assert view.columnWidth(1) >= view.sizeHintForColumn(1)


def test_a_paste_past_the_limit_is_refused(tables):
    go(tables, "sparks")
    preview = paste(tables, "idea\n" * 501)
    assert preview.objections.isVisible()
    assert not preview.apply.isEnabled()


def test_a_cell_is_typed_over_and_nonsense_is_refused(tables):
    go(tables, "stars")
    tables.form.view.setFocus()
    for text, steps in (("nova", 3), ("lots", 0)):
        type_in(text[0])
        type_in(text[1:])
        key(Qt.Key.Key_Return)
        for _ in range(steps):
            key(Qt.Key.Key_Right)
    star = tables.document.data["stars"][0]
    assert (star["name"], star.get("system", 0)) == ("nova", coiled.built_in().stars[0].system)
    assert tables.form.error.isVisible()


def test_the_preview_offers_the_other_reading(tables):
    go(tables, "controls")
    preview = paste(tables, "1 - 2 reins\n3 - 4 oars")
    assert preview.preview.rowCount() == 4
    tick(preview, "“1 - 2”")
    press(preview, "Apply")
    assert [row["name"] for row in tables.document.data["controls"][::2]] == ["2 reins", "4 oars"]
