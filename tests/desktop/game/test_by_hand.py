from PySide6.QtCore import Qt
from PySide6.QtGui import QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from desktop.widgets.thrown_dice import FaceButton
from operations.aetherium.model.layout import Ground, Terrain
from operations.aetherium.play import objectives
from tests.desktop.game.sample import acting, at, model
from tests.desktop.hands import (
    CTRL,
    LEFT,
    RIGHT,
    click,
    command,
    drag,
    find,
    key,
    pixel,
    press,
    settle,
    type_in,
)


def enter(page, name, text):
    shown = (each for each in page.findChildren(QWidget) if each.isVisible())
    control = next(each for each in shown if each.accessibleName() == name)
    control.setFocus()
    control.selectAll()
    type_in(text)
    key(Qt.Key.Key_Return)


def test_an_ability_pays_and_is_then_carried_out_on_the_board(window):
    page = acting(window, "forgemaster", netter="H13")
    ram = page.document.state.side(1).ram
    press(page, "Decree")
    assert page.document.state.side(1).ram == ram - 1
    drag(page.view, "H13", "I13")
    enter(page, "Token to add", "Marked")
    enter(page, "Token to add", "slowed")
    enter(page, "Stability", "2")
    netter = model(page, "netter")
    assert (netter.at, netter.stability) == (at("I13"), 2)
    assert [each.cs for each in netter.conditions] == [0, -2]
    press(page, "Marked")
    assert [each.id for each in model(page, "netter").conditions] == ["slowed"]
    press(page, "Done")
    click(page.view, "G12")
    state = page.document.state
    assert model(page, "forgemaster").at == at("G12")
    assert state.budget(model(page, "forgemaster")).cs == 2


def test_the_keys_alone_move_turn_and_hurt_a_model(window):
    page = acting(window, "forgemaster")
    command(window, "override")
    for square in ("E12", "H12"):
        type_in(square)
        key(Qt.Key.Key_Return)
    key(Qt.Key.Key_Down, CTRL)
    for _ in range(30):
        if QApplication.focusWidget().accessibleName() != "Stability":
            key(Qt.Key.Key_Tab)
    key(Qt.Key.Key_Down)
    key(Qt.Key.Key_Down)
    sapper = model(page, "sapper")
    assert (sapper.at, sapper.facing, sapper.stability) == (at("H12"), "south", 2)
    command(window, "go-on")
    assert find(page, "End activation")


def test_a_refused_move_changes_nothing_and_a_deleted_model_comes_back(window):
    page = acting(window, "forgemaster")
    command(window, "override")
    steps = len(page.document.record.steps)
    drag(page.view, "E12", "E13")
    assert len(page.document.record.steps) == steps
    enter(page, "Stability", "0")
    assert not model(page, "sapper").bit
    press(page, "Bring back Sapper")
    click(page.view, "H12")
    assert (model(page, "sapper").at, model(page, "sapper").stability) == (at("H12"), 1)
    drag(page.view, "E16", "E17")
    assert model(page, "colossus").at == at("D16")


def test_terrain_schemas_control_ram_cs_points_and_the_end(window):
    page = acting(window, "forgemaster")
    command(window, "override")
    click(page.view, "F13")
    enter(page, "CS", "9")
    enter(page, "RAM of Player 2", "11")
    click(page.view, "O15")
    press(page.game_screen.overlays.hand, "■")
    enter(page, "Points of Player 1", "7")
    press(page, "Obstacle")
    drag(page.view, "H12", "J12")
    click(page.view, "I12")
    press(page, "Schemas")
    drag(page.view, "N8", "O8")
    click(page.view, "O8", RIGHT)
    state = page.document.state
    assert (state.budget(model(page, "forgemaster")).cs, state.side(2).ram) == (9, 11)
    assert (state.control[0], objectives.score(state)[0]) == (2, 7)
    assert state.layout.terrain == tuple(Terrain(at(s), Ground.OBSTACLE) for s in ("H12", "J12"))
    assert (state.layout.schemas[3].at, state.layout.pylons[1].at) == (at("N6"), at("R8"))
    assert find(page, "Done")
    find(page, "End the game").menu().actions()[2].trigger()
    assert page.document.state.outcome.winner == 2
    assert not find(page, "Done")


def test_the_palette_covers_no_model(window):
    page = acting(window, "forgemaster")
    command(window, "override")
    settle()
    free = QRegion(page.view.rect()) - QRegion(page.game_screen.overlays.tray.geometry())
    assert all(free.contains(pixel(page.view, str(m.at))) for m in page.document.state.present)


def test_real_dice_give_the_keys_back_to_the_board_and_stay_on_when_the_game_reopens(window):
    page = acting(window, "forgemaster", netter="G13")
    page.game_screen.dice.real.click()
    click(page.view, "G13")
    assert page.game_screen.dice.entry.hasFocus()
    while page.document.state.roll:
        QTest.mouseClick(next(b for b in page.findChildren(FaceButton) if b.isVisible()), LEFT)
    assert page.view.hasFocus()
    page.document.real_dice = False
    page.document.open(page.document.record)
    assert page.game_screen.dice.real.isChecked()
