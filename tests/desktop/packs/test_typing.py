"""What is being typed is part of the document, whatever happens next."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.documents import recovery
from desktop.settings import folder
from operations.aetherium.model.layout_file import LAYOUT, write_layout
from operations.coiled import pack as coiled
from tests.desktop.hands import CTRL, command, key, settle, type_in
from tests.desktop.packs.hands import control, go
from tests.operations.aetherium.workshop.servers import laid


def type_over(page, text, column=0):
    go(page, "stars")
    page.form.view.setFocus()
    page.form.view.setCurrentIndex(page.form.cells.index(0, column))
    type_in(text[0])
    type_in(text[1:])


def test_a_cell_is_saved_as_it_is_typed_and_typing_goes_on(window, tables):
    type_over(tables, "nova ")
    key(Qt.Key.Key_S, CTRL)
    assert coiled.PACK.read(tables.document.target.path).stars[0].name == "nova"
    type_in("prime")
    key(Qt.Key.Key_Return)
    assert tables.document.data["stars"][0]["name"] == "nova prime"


@pytest.mark.parametrize("text", ["nova", "long " * 30 + "name"])
def test_quitting_in_a_cell_asks_and_keeps_it(window, tables, asked, text):
    type_over(tables, text)
    asked.answers = ["Keep as Draft"]
    command(window, "quit")
    (kept,) = recovery.kept()
    assert f'"{text}"' in kept.file.read_text("utf-8")


def test_a_cell_is_on_disk_with_no_further_key(tables, qtbot):
    type_over(tables, "nova")
    qtbot.waitUntil(lambda: tables.document.copy.file is not None)
    assert '"nova"' in tables.document.copy.file.read_text("utf-8")
    assert QApplication.focusWidget().text() == "nova"


def test_escape_takes_back_all_that_the_typing_did(tables):
    type_over(tables, "nova")
    tables.document.flush()
    key(Qt.Key.Key_Escape)
    assert (tables.document.dirty, tables.document.can_undo) == (False, False)


def test_a_number_that_turns_to_nonsense_leaves_nothing_behind(tables):
    type_over(tables, "7", column=[field.key for field in stars(tables)].index("system"))
    tables.document.flush()
    assert tables.document.data["stars"][0]["system"] == 7
    type_in("x")
    key(Qt.Key.Key_Return)
    assert (tables.document.dirty, tables.form.error.isVisible()) == (False, True)


def test_saving_leaves_a_refusal_in_sight(tables):
    tables.document.target.follow(folder("packs") / "mine.toml")
    type_over(tables, "150", column=[field.key for field in stars(tables)].index("system"))
    key(Qt.Key.Key_S, CTRL)
    assert tables.form.error.isVisible()


def stars(page):
    go(page, "stars")
    return page.form.cells.fields


def test_a_field_of_a_form_survives_turning_to_another_part_and_undo(window, tables):
    go(tables, "stars", 0)
    control(tables, "text").setFocus()
    type_in("zebra")
    tables.show_part(("controls",))
    assert "zebra" in tables.document.data["stars"][0]["text"]
    command(window, "undo")
    assert not tables.document.dirty


def test_the_workshop_saves_a_name_and_a_mat_that_are_still_being_typed(window):
    write_layout(path := folder("layouts") / "a.json", before := laid(large="K3"))
    command(window, "library")
    key(Qt.Key.Key_Return, CTRL)
    form = window.workshop.form
    for field, text in ((form.sides.boxes[0], "100"), (form.name, "Wide")):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        key(Qt.Key.Key_S, CTRL)
        assert LAYOUT.read(path).mat.width == 100
    assert (LAYOUT.read(path).name, LAYOUT.read(path).schemas) == ("Wide", before.schemas)


def test_quitting_finishes_a_rename_in_the_library(window):
    write_layout(folder("layouts") / "a.json", laid(large="K3"))
    command(window, "library")
    settle()
    key(Qt.Key.Key_F2)
    type_in("Zebra")
    window.close()
    assert LAYOUT.read(folder("layouts") / "Zebra.json").name == "Zebra"
