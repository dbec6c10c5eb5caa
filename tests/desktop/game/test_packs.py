import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.board import portraits
from geometry.squares import Mat
from operations.aetherium.model import pack as aetherium
from operations.aetherium.model.layout import Layout
from operations.aetherium.workshop.share_code import share_code
from operations.coiled import pack as coiled
from tests.desktop.hands import command, find, press

CARD = ("factions", 0, "cards", 1)


@pytest.fixture
def page(window):
    command(window, "packs")
    return window.packs


def blamed(page):
    return [route for route, error in page.form.errors.items() if error.isVisibleTo(page.form)]


def retype(control, text):
    control.selectAll()
    QTest.keyClicks(control, text)
    QTest.keyClick(control, Qt.Key.Key_Tab)


@pytest.mark.parametrize(("index", "game"), [(0, aetherium), (1, coiled)])
def test_customise_copies_a_pack_whole_and_every_part_has_a_form(page, index, game):
    page.packs.activated.emit(index)
    assert not page.form.controls["name"].isEnabled()
    press(page, "Customise")
    for route in list(page._parts):
        page.show_part(route)
        assert all(control.isEnabled() for control in page.form.controls.values())
    assert not page.document.dirty
    copy = game.PACK.read(page.document.target.path)
    assert copy == replace(game.built_in(), name=copy.name)


def test_an_edited_card_is_played(window, page):
    press(page, "Customise")
    page.show_part(CARD)
    retype(page.form.controls["cs"], "11")
    retype(page.form.controls["title"], "<i>Bomber")
    press(page, "Play with this pack")
    press(window.game, "Start")
    card = window.game.document.state.table.cards(1)[1]
    assert (card.cs, card.title) == (11, "<i>Bomber")


def test_an_edited_table_starts_a_voyage(window, page):
    page.packs.activated.emit(1)
    press(page, "Customise")
    page.show_part(("stars", 0))
    retype(page.form.controls["name"], "My star")
    press(page, "Play with this pack")
    window.voyage.panel.form.begin.click()
    assert window.voyage.document.record.start.pack.stars[0].name == "My star"


def test_errors_show_in_place_and_block_saving_until_undone(window, page):
    press(page, "Customise")
    page.show_part(CARD)
    retype(page.form.controls["models"], "3")
    assert page.document.problem.path == CARD
    assert blamed(page) == [CARD]
    assert not find(page, "Save").isEnabled()
    page.show_part(("house",))
    assert blamed(page) == []
    press(page, "Show me")
    assert blamed(page) == [CARD]
    command(window, "undo")
    assert page.form.controls["models"].value() == 1
    assert page.document.problem is None


def test_unsaved_edits_have_a_recovery_copy_until_they_are_discarded(page, qtbot, asked, home):
    press(page, "Customise")
    page.show_part(CARD)
    retype(page.form.controls["cs"], "11")
    qtbot.waitUntil(lambda: any(home.glob("autosave/*.save")), timeout=20_000)
    (copy,) = home.glob("autosave/*.save")
    assert aetherium.PACK.read(copy).factions[0].cards[1].cs == 11
    asked.answers.append("Discard")
    assert page.document.may_leave()
    assert not copy.exists()


def test_an_operation_is_added_and_removed(page, asked):
    press(page, "Customise")
    page.show_part(("operations", 1))
    press(page, "Add")
    retype(page.form.controls["title"], "Heist")
    press(page, "Save")
    assert aetherium.PACK.read(page.document.target.path).operation("Heist").triggers
    press(page, "Remove")
    assert not page.document.may_leave()
    asked.answers.append("Save")
    assert page.document.may_leave()
    assert len(aetherium.PACK.read(page.document.target.path).operations) == 7


def test_a_share_code_for_an_operation_of_ones_own_opens_with_its_pack(window, page):
    press(page, "Customise")
    page.show_part(("operations", 1))
    retype(page.form.controls["id"], "heist")
    press(page, "Save")
    QApplication.clipboard().setText(share_code(Layout(operation="heist", mat=Mat(), schemas=())))
    command(window, "paste-code")
    press(window.game, "Start")
    assert window.game.document.state.table.operation.id == "heist"


def test_a_chosen_emblem_and_picture_reach_the_game(window, page, asked, tmp_path):
    photo = QImage(3000, 2000, QImage.Format.Format_RGB32)
    photo.fill(Qt.GlobalColor.green)
    photo.save(str(tmp_path / "model.jpg"))
    (tmp_path / "notes.png").write_text("not a picture")
    press(page, "Customise")
    page.show_part(CARD)
    emblems = page.form.controls["emblem"].buttons
    emblems["ronin"].click()
    emblems["ronin"].setFocus()
    QTest.keyClick(emblems["ronin"], Qt.Key.Key_Right)
    asked.paths = [tmp_path / "model.jpg", tmp_path / "notes.png"]
    press(page, "Choose a picture")
    press(page, "Choose a picture")
    assert "notes.png" in asked.messages[-1]
    (tmp_path / "model.jpg").unlink()
    press(page, "Play with this pack")
    card = window.game.document.pack.factions[0].cards[1]
    assert card.emblem == "samurai"
    assert portraits.unpacked(card.picture).pixelColor(96, 96).green() > 240

    command(window, "packs")
    page.form.controls["emblem"].buttons[None].click()
    press(page.form, "Remove")
    assert not {"emblem", "picture"} & set(page.document.data["factions"][0]["cards"][1])
