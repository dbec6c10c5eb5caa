"""What Home lists, and what it does not."""

import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop.documents import recovery
from desktop.settings import settings
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import OrderPad
from operations.aetherium.play.seats import resignation
from operations.aetherium.setup.boot import default_begin
from tests.desktop.hands import LEFT, command, key, press
from tests.released import STORED


def begin(window, name="Ada", seats=(Seat.HUMAN, Seat.HUMAN)):
    made = replace(default_begin(built_in(), "tutorial"), names=(name, "Bo"), seats=seats)
    window.game.document.start(built_in(), made)
    return window.game.document


def order(document):
    document.act(OrderPad(document.state.side(document.state.player).order))


def listed(window):
    command(window, "home")
    return [each.accessibleName() for each in window.welcome.resumes]


def test_the_newest_games_are_listed_and_the_rest_on_request(window):
    for name in "ABCDE":
        order(begin(window, name))
    assert [title.split()[1] for title in listed(window)] == list("EDC")
    press(window, "Show all")
    assert [title.split()[1] for title in listed(window)] == list("EDCBA")


def test_a_long_list_comes_a_page_at_a_time(window, monkeypatch):
    monkeypatch.setattr("desktop.pages.home.page._MANY", 4)
    for name in "ABCDEF":
        order(begin(window, name))
    listed(window)
    for page in ("FEDC", "BA", "FEDC"):
        press(window, "Show")
        assert [title.split()[1] for title in listed(window)] == list(page)


def test_a_copy_that_does_not_say_that_it_is_over_learns_it_on_being_opened(window):
    begin(window, "Over").act(resignation(1))
    begin(window, "Next")
    (kept,) = recovery.kept()
    recovery.write_info(kept.file, recovery.CopyInfo(kept.info.format, kept.info.title))
    window.resume(*recovery.kept())
    begin(window, "Next")
    assert [each.info.finished for each in recovery.kept()] == [True]


def test_finished_games_come_after_those_in_progress_and_all_have_thumbnails(window):
    order(begin(window, "Older"))
    begin(window, "Over").act(resignation(1))
    order(begin(window, "Open"))
    assert [title.split()[1] for title in listed(window)] == ["Open", "Older", "Over"]
    assert [each.finished for each in window.welcome.resumes] == [False, False, True]
    assert not any(each.thumbnail.isNull() for each in window.welcome.resumes)
    key(Qt.Key.Key_Return)
    assert window.document.title == "Open v Bo"


def test_a_thumbnail_is_kept_once_play_pauses_and_goes_with_its_copy(window, qtbot, home, asked):
    document = begin(window)
    document.copy._quiet.setInterval(0)
    order(document)
    qtbot.waitUntil(recovery.thumbnail_of(document.copy.file).exists)
    command(window, "new-game")
    assert len(listed(window)) == 1
    asked.answers.append("Discard")
    QTest.mouseClick(window.welcome.resumes[0].discard, LEFT)
    assert (listed(window), list(home.glob("autosave/*"))) == ([], [])


def test_a_game_in_which_no_person_has_played_is_not_kept(window, home):
    begin(window)
    assert listed(window) == []
    document = begin(window, seats=(Seat.HUMAN, Seat.EASY))
    while document.state.player == 1:
        document = begin(window, seats=(Seat.HUMAN, Seat.EASY))
    order(document)
    assert window.close()
    assert list(home.glob("autosave/*")) == []


def test_a_game_that_was_played_is_kept_even_when_all_is_undone(window):
    order(document := begin(window))
    document.rewind(0)
    command(window, "new-game")
    assert len(listed(window)) == 1


@pytest.mark.parametrize("thumbnail", [None, b"no picture"])
def test_copies_with_no_thumbnail_that_can_be_read_are_listed(window, home, thumbnail):
    shutil.copytree(STORED / "home-1" / "autosave", home / "autosave", dirs_exist_ok=True)
    for copy in home.glob("autosave/*.save") if thumbnail else ():
        recovery.thumbnail_of(copy).write_bytes(thumbnail)
    assert len(listed(window)) == 2
    assert all(each.thumbnail.isNull() for each in window.welcome.resumes)


def test_a_stored_home_keeps_its_lessons_and_its_finished_game(window, home):
    shutil.copytree(STORED / "home-learnt", home, dirs_exist_ok=True)
    settings.cache_clear()
    assert settings().learnt == ("attacking", "tutorial")
    assert len(listed(window)) == 1
    (game,) = window.welcome.resumes
    assert game.finished
    assert not game.thumbnail.isNull()
    game.click()
    assert window.document.state.outcome.winner == 2
