import os
import shutil
import threading

import pytest
from PySide6.QtCore import Qt

from desktop.documents import recovery
from operations.core.record import Note
from operations.storage import saves
from tests import samples
from tests.desktop.sturdy.disk import FULL
from tests.operations.core.toy import TOY, Add, Throw, actions_of, played
from tests.tools import killing


def kept():
    return list(recovery.kept())


def on_disk(home):
    (file,) = home.glob("autosave/*.save")
    opened = saves.load(file, TOY)
    assert opened.damage is None
    return opened.record


def left(copy, *actions):
    document = copy()
    document.act(*actions)
    document.close()
    return kept()[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_window_reopens_with_all_that_it_had_shown(seed):
    actions, _ = killing.kill_once(seed)
    assert actions >= 2


def test_each_change_is_on_disk_before_it_is_shown(copy, home):
    document = copy()
    seen = []
    document.changed.connect(lambda: seen.append(actions_of(on_disk(home))))
    document.act(Add(1))
    document.act(Add(2))
    document.undo()
    document.redo()
    assert seen == [[Add(1)], [Add(1), Add(2)], [Add(1)], [Add(1), Add(2)]]


def test_the_window_does_not_wait_for_the_disk_during_play(copy, qtbot, monkeypatch):
    document = copy()
    document.act(Add(1))
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(threading.current_thread()))
    document.act(Throw(), Add(2))
    qtbot.waitUntil(lambda: bool(synced))
    assert threading.main_thread() not in synced


def test_a_game_with_nothing_done_leaves_nothing(copy, home, tmp_path):
    document = copy()
    document.open(played(Add(1)), tmp_path / "own.toy")
    document.close()
    assert not list(home.glob("autosave/*"))


def test_each_game_that_is_left_is_kept_and_resumes_as_it_stood(copy):
    document = copy()
    document.act(Add(1), Add(2), Add(4))
    document.keep(Note("a", "mine"))
    document.undo()
    document.open(played())
    os.utime(kept()[0].file, (10**9, 10**9))
    document.act(Add(50))
    document.close()
    assert [(game.info.format, game.info.description, game.info.unsaved) for game in kept()] == [
        ("toy", "Total 50", True),
        ("toy", "Total 3", True),
    ]
    document = copy()
    assert document.resume(kept()[1])
    assert (document.state.total, document.record.notes["a"].text, document.dirty) == (
        3,
        "mine",
        True,
    )
    document.redo()
    document.close()
    assert sorted(game.info.description for game in kept()) == ["Total 50", "Total 7"]


def test_a_copy_is_offered_only_while_it_is_not_open(copy):
    document = copy()
    document.act(Add(1))
    assert kept() == []
    document.close()
    (game,) = kept()
    assert copy().resume(game)
    assert kept() == []


def test_a_saved_game_resumes_with_its_file_and_asks_if_that_has_changed(copy, asked, tmp_path):
    own = tmp_path / "own.toy"
    document = copy()
    document.act(Add(1))
    asked.paths = [own]
    assert document.save()
    document.close()
    (game,) = kept()
    assert (game.info.title, game.info.unsaved, game.path) == ("own", False, own)
    document.resume(game)
    assert (document.target.path, document.dirty) == (own, False)
    document.close()

    saves.save(played(Add(7), Add(8)), own)
    document.resume(game)
    assert document.dirty
    assert not document.save()
    assert asked.offered[-1] == {"save_as", "replace"}
    assert saves.load(own, TOY).record.state.total == 15
    asked.answers = ["Replace It"]
    assert document.save()
    assert saves.load(own, TOY).record.state.total == 1


def test_opening_a_saved_games_file_leaves_it_one_copy(copy, asked, tmp_path):
    document = copy()
    document.act(Add(1))
    asked.paths = [own := tmp_path / "own.toy"]
    document.save()
    document.close()
    for more, description in (((), "Total 1"), ([Add(2)], "Total 3")):
        (document := copy()).open_file(own)
        assert kept() == []
        for action in more:
            document.act(action)
        document.close()
        assert [game.info.description for game in kept()] == [description]


def test_only_games_that_are_safe_in_their_own_files_are_pruned(copy, asked, tmp_path):
    for amount in range(8):
        left(copy, Add(amount))
    for number in range(8):
        document = copy()
        document.act(Add(100 + number))
        asked.paths = [tmp_path / f"{number}.toy"]
        document.save()
        document.close()
        (game,) = (game for game in kept() if game.info.title == str(number))
        os.utime(game.file, (10**9 + number,) * 2)  # a file system's clock may tick slowly
        (tmp_path / "0.toy").unlink(missing_ok=True)
    assert sum(game.info.unsaved for game in kept()) == 8
    assert {game.info.title for game in kept() if not game.info.unsaved} == {"0", "5", "6", "7"}


def test_drafts_do_not_make_the_file_grow_without_end(copy, home):
    document = copy()
    for length in range(50_000, 50_200):
        document.keep(Note("a", "x" * length))
    assert len(on_disk(home).notes["a"].text) == 50_199
    assert next(home.glob("autosave/*.save")).stat().st_size < 1_200_000


def test_a_full_disk_is_told_and_nothing_is_lost_when_there_is_room_again(copy, full_disk, home):
    document = copy()
    document.act(Add(1))
    with full_disk():
        document.act(Add(2))
        document.act(Add(3))
    assert FULL in document.warning
    assert saves.load(next(home.glob("autosave/*.save")), TOY).record.state.total == 1
    document.act(Add(4))
    assert (not document.warning, on_disk(home).state.total) == (True, 10)


def test_leaving_a_game_tries_once_more_to_keep_it(copy, full_disk):
    document = copy()
    with full_disk():
        document.act(Add(2))
    assert document.may_leave()
    document.close()
    assert [game.info.description for game in kept()] == ["Total 2"]


def test_a_fault_in_describing_a_game_does_not_stop_it_being_kept(copy, home):
    document = copy()
    document.describe = lambda record: record.nothing
    document.act(Add(3))
    assert on_disk(home).state.total == 3


def test_a_folder_that_vanishes_is_made_again(copy, home):
    document = copy()
    document.act(Add(1))
    shutil.rmtree(home, ignore_errors=True)
    document.act(Add(2))
    assert (not document.warning, on_disk(home).state.total, kept()) == (True, 3, [])


def test_a_damaged_autosave_gives_what_it_can_and_is_set_aside_unchanged(copy, home):
    game = left(copy, Add(1), Add(2))
    damaged = game.file.read_bytes()[:-5]
    game.file.write_bytes(damaged)
    game.file.with_suffix(".card").write_bytes(bytes(40))
    document = copy()
    said = []
    document.remarked.connect(said.append)
    assert document.resume(*kept())
    assert "line 3" in said[0]
    assert document.state.total == on_disk(home).state.total == 1
    assert next(home.glob("autosave/*.damaged")).read_bytes() == damaged


def test_an_unreadable_autosave_leaves_the_open_game_alone(copy, asked):
    left(copy, Add(1)).file.write_bytes(b"")
    document = copy()
    document.act(Add(5))
    assert not document.resume(*kept())
    assert (asked.offered, kept()[0].file.name in asked.messages[0]) == ([set()], True)
    assert (document.state.total, len(kept())) == (5, 1)


def test_after_a_plain_quit_the_welcome_screen_continues_the_game(window, qtbot):
    window.game.document.open(samples.game(30))
    window.game.document.rewind(25)
    state = window.game.document.state
    assert window.close()
    again = type(window)()
    qtbot.addWidget(again)
    again.show()
    qtbot.mouseClick(again.welcome.resumes[0], Qt.MouseButton.LeftButton)
    assert again.current is again.game
    assert again.game.document.state.layout == state.layout
    assert actions_of(again.game.document.record) == actions_of(samples.game(25))


def test_the_window_says_when_keeping_fails_and_asks_before_quitting(window, full_disk, asked):
    with full_disk():
        window.game.document.open(samples.game(5))
        window.game.document.rewind(4)
        assert FULL in window.warning_bar.text.text()
        assert not window.close()
    assert FULL in asked.messages[-1]
    asked.answers = ["Go On Without Saving"]
