"""What the screen tells a player before and after each deed."""

import re
from itertools import product

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from desktop.board import ink
from geometry.squares import Square
from operations.aetherium.play import actions
from operations.aetherium.play.state import Phase
from tests.desktop.hands import CTRL, click, command, find, hover, key, press, type_in


def test_the_last_activation_stays_marked_until_the_next_deed(acting):
    page = acting()
    click(page.view, "I7")
    click(page.view, "J8")
    assert [list(map(str, path)) for path in page.view.board.scenery.trails] == [["I7", "J8"]]
    press(page, "End activation")
    trails = page.view.board.scenery.trails
    assert [list(map(str, path)) for path in trails] == [["H7", "I7"], ["I7", "J8"]]
    at = page.presenter.person.phase.model.at
    click(page.view, at.shifted(0, -1))
    assert page.view.board.scenery.trails == ((at, at.shifted(0, -1)),)


def test_a_walk_to_a_capture_says_what_ram_it_will_take(acting):
    page = acting(aemelia="I9")
    ram = page.document.state.side(1).ram
    assert {"7 CS", "2 RAM"} <= set(re.findall(r"\d+ [A-Z]+", hover(page.view, "M9")))
    click(page.view, "M9")
    assert (page.document.state.control[0], page.document.state.side(1).ram) == (1, ram - 2)


def test_an_enemy_out_of_range_is_walked_to_and_attacked_as_the_preview_said(acting):
    page = acting(tov="O6")
    before = len(page.document.record.steps)
    said = hover(page.view, "O6")
    click(page.view, "O6")
    move, attack, _ = (step.action for step in page.document.record.steps[before:])
    assert (str(move.to) in said, attack.model, str(attack.target)) == (True, move.to, "O6")


def test_the_main_button_visits_each_segmented_model_before_it_ends(acting):
    page = acting()
    while "Riot Grlz" not in page.banner.title.text():
        press(page, "End activation" if page.document.state.activation else "Keep last order")
    drawn = page.document.state.activations
    for number in (1, 2, 3):
        assert page.banner.title.text().endswith(f"Riot Grlz {number}")
        assert page.document.state.activations == drawn
        key(Qt.Key.Key_Return, CTRL)
    assert page.document.state.activations > drawn or page.document.state.phase is Phase.ORDERING


def test_the_banner_offers_only_what_can_be_done(acting):
    page = acting(aemelia="B2")
    hints = {page.banner.hint.text()}
    for spent in (actions.OverrideCs(Square.named("B2"), 0), actions.OverrideRam(1, 0)):
        page.document.act(spent)
        hints.add(page.banner.hint.text())
    assert len(hints) == 3
    assert not find(page, "Shift").isEnabled()


def test_a_player_can_resign_from_the_menu(window, acting, asked):
    page = acting()
    command(window, "resign")
    assert asked.offered == [{"yes"}]
    assert page.document.state.table.names[0] in asked.messages[0]
    assert page.document.state.outcome is None
    asked.answers.append("Resign")
    command(window, "resign")
    assert page.document.state.outcome.winner == 2
    press(page, "New game")
    assert page.boot.isVisible()


def test_the_dice_tray_makes_room_for_what_it_asks_and_objects(window):
    press(window, "Hot-seat game")
    press(window.game, "Real dice")
    press(window.game, "Start")
    type_in("13 1\r")
    QTest.qWait(50)
    tray = window.game.dice
    entry, problem = (
        each.mapTo(tray, each.rect().topLeft()) for each in (tray.entry, tray.problem)
    )
    assert tray.thrown.geometry().bottom() < entry.y()
    assert problem.y() + tray.problem.heightForWidth(tray.problem.width()) <= tray.height()


@pytest.mark.parametrize(("text", "side"), [("100%", 1), ("12 CS", 1), ("12 CS, 3 RAM", 2)])
def test_a_tag_lies_on_what_a_click_on_it_should_hit(text, side):
    image = QImage(400, 400, QImage.Format.Format_RGB32)
    image.fill(ink.VOID)
    with QPainter(image) as painter:
        painter.scale(100, 100)
        ink.corner_tag(painter, QRectF(1, 1, side, side), text, ink.LEGAL)
    lit = [p for p in product(range(0, 400, 2), repeat=2) if image.pixelColor(*p) == ink.LEGAL]
    assert lit
    assert all(100 <= each <= 100 + 100 * side for point in lit for each in point)
