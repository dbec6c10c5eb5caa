"""The lessons and the Tutorial Operation, played in the window."""

import pytest
from PySide6.QtCore import Qt

from desktop.settings import settings
from geometry.squares import Square
from operations.aetherium.learn.lessons import TUTORIAL, lessons
from operations.aetherium.model.table import Seat
from operations.aetherium.play.seats import resignation
from tests.desktop.hands import (
    CTRL,
    RIGHT,
    click,
    command,
    find,
    key,
    press,
    settle,
    type_in,
    words,
)

ENTER = Qt.Key.Key_Return


@pytest.fixture
def page(window):
    settings().animation = False
    press(window, "Learn to play")
    window.learn.tutor.setInterval(0)
    return window.learn


def begin(page, id):
    page.menu.lessons.cards[id].click()
    settle()


@pytest.mark.parametrize(
    ("id", "wrong", "right"),
    [
        ("attacking", "I6", "F9 I6 E8"),
        ("dice", "E7", "I4"),
        ("capturing", "G5", "F7 G5 G8"),
        ("overclocking", "C6", "G6 H5 H7"),
        ("linked", "H5", "E6 I6 H5 I5 H7 I7"),
        ("segmented", "G6", "D3 I8 G6 C8 E10"),
    ],
)
def test_the_obvious_click_is_a_dead_end_and_the_right_ones_do_it(page, id, wrong, right):
    begin(page, id)
    click(page.view, wrong)
    press(page.banner.offered, "Try again")
    for square in right.split():
        assert settings().learnt == ()
        click(page.view, square)
    assert settings().learnt == (id,)


def test_the_model_in_hand_is_not_carried_into_the_next_lesson(page):
    begin(page, "linked")
    click(page.view, "E6")
    begin(page, "segmented")
    assert page.presenter.person.phase.model.number == 1


def test_an_exe_is_run_from_the_right_square(page):
    begin(page, "exes")
    press(page, "Summons")
    click(page.view, "I6")
    press(page.banner.offered, "Try again")
    click(page.view, "F6")
    press(page, "Summons")
    click(page.view, "I6")
    assert settings().learnt == ("exes",)


def test_the_cache_is_picked_up_on_the_way_out(page):
    begin(page, "cache")
    click(page.view, "F8")
    press(page.banner.offered, "Undo")
    click(page.view, "F7")
    press(page, "Pick up the cache")
    click(page.view, "G6")
    press(page, "Escape")
    assert settings().learnt == ("cache",)


def test_shifting_is_done_by_an_arrow_that_is_not_named(page):
    begin(page, "shifting")
    press(page, "Hint")
    assert "clockwise" not in words(page)
    press(page, "Shift")
    click(page.view, "B4")
    click(page.view, "H8")
    assert settings().learnt == ("shifting",)


def test_a_dead_end_stops_play_and_can_be_undone_or_tried_again(page):
    begin(page, "moving")
    first = page.document.state
    for way_back in ("Undo", "Try again"):
        click(page.view, "F5")
        assert page.presenter.person.question is None
        press(page.banner.offered, way_back)
        assert page.document.state == first
    click(page.view, "F8")
    click(page.view, "F5")
    assert settings().learnt == ()
    click(page.view, "F3", RIGHT)
    assert settings().learnt == ("moving",)


def test_undo_leaves_a_dead_end_that_one_click_took_two_steps_into(page):
    begin(page, "attacking")
    first = page.document.state
    click(page.view, "I6")
    press(page.banner.offered, "Undo")
    assert page.document.state == first


def test_a_follower_that_is_clicked_twice_stays_where_it_is(page):
    begin(page, "linked")
    for square in ("E6", "I6", "H5", "H5", "H5", "I5", "H7", "I7"):
        click(page.view, square)
    assert settings().learnt == ("linked",)


def test_a_lesson_is_done_by_keyboard_and_leads_to_the_next(page):
    key(Qt.Key.Key_Tab)
    key(ENTER)
    type_in("f8\rf5\rf3")
    key(Qt.Key.Key_Delete)
    key(ENTER)
    assert (settings().learnt, page.challenge.id) == (("moving",), "attacking")


def test_the_whole_course_leaves_nothing_behind_and_the_open_game_as_it_was(
    window, start, page, qtbot, home
):
    game = start().document
    press(window.game, "Place for me")
    record, kept = game.record, {each.stem for each in home.glob("autosave/*")}
    command(window, "home")
    press(window, "Learn to play")
    key(ENTER)
    for lesson in lessons():
        assert page.challenge == lesson
        assert not window.action("save").isEnabled()
        assert not page.game_screen.dice.real.isVisible()
        press(page.game_screen.overlays.coach, "Hint")
        while lesson.id not in settings().learnt:
            press(page, "Show me")
            qtbot.waitUntil(lambda: not page.tutor.isActive())
        if lesson is not lessons()[-1]:
            key(ENTER, CTRL)
    assert find(page, "Play the Tutorial")
    assert find(page, "Mission 1")
    command(window, "home")
    assert (len(window.welcome.resumes), game.record) == (1, record)
    assert {each.stem for each in home.glob("autosave/*")} == kept
    settings.cache_clear()
    press(window, "Learn to play")
    assert settings().learnt == tuple(each.id for each in lessons())
    assert page.menu.missions.briefing.start.hasFocus()


def test_the_tutorial_is_coached_and_its_result_leads_to_a_real_game(window, page, qtbot):
    game = window.game
    game.presenter.computer.pause = 0
    begin(page, TUTORIAL)
    assert game.document.state.table.seats == (Seat.HUMAN, Seat.EASY)
    for _ in range(2):
        qtbot.waitUntil(lambda: bool(find(game, "Show me")), timeout=60_000)
        press(game, "Show me")
    assert game.document.state.model_at(Square.named("H7")) is None
    press(game, "Hide")
    press(game, "End activation")
    assert game.game_screen.overlays.coach.isHidden()
    game.document.act(resignation(1))
    assert settings().learnt == (TUTORIAL,)
    press(game, "Now play a real game")
    assert game.boot.players[1].seated is Seat.EASY
    assert game.boot.choice.server.pylons
