"""Each player's record of finished games."""

import shutil
from collections import Counter

from msgspec.structs import replace
from PySide6.QtCore import Qt

from desktop.documents import recovery, results
from desktop.settings import folder, settings
from operations.aetherium.learn.lessons import lessons
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import OverrideEnd
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.seats import resignation
from operations.aetherium.review.results import (
    RESULT,
    Result,
    endings,
    entries,
    game_id,
    grouped,
    result_of,
)
from operations.aetherium.setup.boot import default_begin
from operations.storage import formats, saves
from tests.desktop.hands import command, key, press, words
from tests.desktop.test_welcome import begin, order
from tests.released import REPLAYS, STORED

OLD = STORED / "game-1.aetherium"
SAMPLE = STORED / "result-1.json"


def all_stored():
    return {game: result for each in results.each_stored() for game, result in each.items()}


def winners():
    return [result.winner for result in all_stored().values()]


def store(game, names, winner, operation="tutorial", second=Seat.HUMAN):
    made = Result(
        ended=ord(game) * 10**7,
        operation=operation,
        title=operation.title(),
        names=names,
        seats=(Seat.HUMAN, second),
        score=(3, 5),
        winner=winner,
    )
    results.store(game, made)


def some():
    store("a", ("ada", "Bo"), 1)
    store("b", ("Bo", "Ada"), 1, "purge")
    store("c", ("Ada", "Computer"), None, second=Seat.HARD)
    store("d", ("Ada", "Computer"), 1, second=Seat.EASY)
    store("e", ("Ada", "Computer"), 2, "purge", second=Seat.HARD)


def test_results_add_up_by_name_opponent_and_operation():
    some()

    def tallied(found, by):
        return {name.title: endings(group) for name, group in grouped(found, by).items()}

    found = entries(all_stored())
    assert tallied(found, lambda entry: entry.player) == {
        "Ada": Counter(won=2, drawn=1, lost=2),
        "Bo": Counter(won=1, lost=1),
    }
    ada, _ = grouped(found, lambda entry: entry.player).values()
    assert tallied(ada, lambda entry: entry.opponent) == {
        "Hard computer": Counter(drawn=1, lost=1),
        "Easy computer": Counter(won=1),
        "Bo": Counter(won=1, lost=1),
    }
    assert tallied(ada, lambda entry: entry.operation) == {
        "Tutorial": Counter(won=2, drawn=1),
        "Purge": Counter(lost=2),
    }


def test_a_game_counts_once_and_by_its_first_result(window, asked, tmp_path):
    document = begin(window)
    order(document)
    assert winners() == []
    document.act(resignation(1))
    assert winners() == [2]
    asked.answers = ["Undo"]
    document.undo()
    document.act(OverrideEnd(1))
    assert document.state.outcome.winner == 1
    for name in "ab":
        asked.paths = [tmp_path / f"{name}.aetherium"]
        assert document.save(ask=True)
        window.open_path(tmp_path / f"{name}.aetherium")
    command(window, "records")
    assert winners() == [2]
    document.home.rematch()
    document.act(OverrideEnd(draw=True))
    assert Counter(winners()) == {2: 1, None: 1}


def test_a_released_autosave_is_counted_before_it_is_discarded(window, asked):
    asked.answers = ["Discard"]
    shutil.copy(OLD, copy := folder("autosave") / "old.save")
    recovery.write_info(copy, recovery.CopyInfo(formats.GAME, "Old", unsaved=False))
    command(window, "home")
    window.welcome.resumes[0].discard.click()
    assert not copy.exists()
    assert winners() == [saves.load(OLD, AETHERIUM).record.state.outcome.winner]


def test_copies_and_recent_files_are_found_and_replayed_once(window, monkeypatch, tmp_path, qtbot):
    shutil.copytree(STORED / "home-1" / "autosave", folder("autosave"), dirs_exist_ok=True)
    shutil.copy(OLD, folder("autosave") / "old.save")
    for path in (OLD, REPLAYS / "cache-escaped.aetherium", tmp_path / "gone", SAMPLE):
        settings().remember(path)
    press(window, "Records")
    assert window.current is window.records
    qtbot.waitUntil(window.records.progress.isHidden)
    assert len(winners()) == 2
    monkeypatch.setattr(saves, "load", None)
    command(window, "home")
    command(window, "records")
    assert window.records.players.count() > 1


def test_both_sides_of_a_game_with_a_friend_are_one_game():
    first, second = (
        saves.load(STORED / "remote-1" / f"game-{n}.aetherium", AETHERIUM).record for n in (1, 2)
    )
    assert game_id(first) == game_id(second)
    second.posts[1][1].data["entry"]["key"] = "another"
    assert game_id(first) != game_id(second)
    assert len(entries({"game": result_of(first, 0)})) == 2


def test_lessons_and_games_between_computers_do_not_count(window):
    made = replace(default_begin(built_in(), "tutorial"), seats=(Seat.EASY, Seat.EASY))
    window.game.document.start(built_in(), made)
    window.game.document.act(resignation(1))
    window.learn.begin(next(each for each in lessons() if each.operation.programs))
    lesson = window.learn.document
    lesson.act(resignation(2))
    assert window.game.document.finished
    assert lesson.finished
    assert winners() == []


def test_the_page_filters_by_opponent_and_leaves_out_what_is_unticked(window):
    some()
    command(window, "records")
    page = window.records
    assert (page.players.currentItem().text(), page.games.topLevelItemCount()) == ("Ada", 5)
    page.against.setFocus()
    key(Qt.Key.Key_Down)
    assert page.games.topLevelItemCount() == 2
    page.games.setFocus()
    page.games.setCurrentItem(page.games.topLevelItem(0))
    for counted in (False, True, False):
        key(Qt.Key.Key_Space)
        assert all_stored()["e"].counted is counted
        assert page.total.text().startswith(str(1 + counted))
    page.players.setFocus()
    key(Qt.Key.Key_Down)
    assert page.games.topLevelItemCount() == 2
    key(Qt.Key.Key_Up)
    assert page.total.text().startswith("4")


def test_a_damaged_result_is_named_and_the_rest_are_shown(window):
    some()
    (folder("results") / "a.json").write_text("{")
    command(window, "records")
    assert "a.json" in window.records.fault.text()
    assert window.records.games.topLevelItemCount() == 4


def test_with_no_results_the_page_offers_a_game(window):
    command(window, "records")
    assert "Players" not in words(window.records)
    press(window.records, "New Game")
    assert window.current is window.game


def test_the_stored_result_is_read_and_its_game_keeps_its_id():
    record = saves.load(OLD, AETHERIUM).record
    stored = RESULT.read(SAMPLE)
    assert stored == result_of(record, stored.ended)
    assert game_id(record) == "c15c5702f52dce9c"


def test_the_page_shows_before_the_saves_are_searched_and_then_fills(window, monkeypatch, qtbot):
    monkeypatch.setattr("desktop.pages.records.page._AT_ONCE", -1)
    for name, save in enumerate((OLD, REPLAYS / "cache-escaped.aetherium")):
        shutil.copy(save, folder("autosave") / f"{name}.save")
    store("a", ("Ada", "Bo"), 1)
    window.show_page("records")
    page = window.records
    assert (page.players.count(), len(winners()), page.progress.isVisible()) == (2, 1, True)
    page.players.setCurrentRow(1)
    qtbot.waitUntil(page.progress.isHidden)
    assert (len(winners()), page.players.currentItem().text()) == (3, "Bo")
    assert page.players.count() > 2
