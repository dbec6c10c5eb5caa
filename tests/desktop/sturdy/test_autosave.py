import os
import shutil
import threading

import pytest
from PySide6.QtCore import Qt

from desktop.documents.recovery import discard, kept
from operations.core.record import Note
from operations.storage import saves
from operations.storage.files import FileError
from tests import samples
from tests.desktop.sturdy import killing
from tests.operations.core.toy import TOY, Add, Throw, actions_of, played


def on_disk(home):
    (file,) = home.glob("autosave/*.save")
    opened = saves.load(file, TOY)
    assert opened.damage is None
    return opened.record


def left(copy, *actions):
    document, autosave = copy()
    document.act(*actions)
    autosave.close()
    return kept()[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_window_reopens_with_all_that_it_had_shown(seed):
    actions, _ = killing.kill_once(seed)
    assert actions >= 2


def test_each_change_is_on_disk_before_it_is_shown(copy, home):
    document, _ = copy()
    seen = []
    document.changed.connect(lambda: seen.append(actions_of(on_disk(home))))
    document.act(Add(1))
    document.act(Add(2))
    document.undo()
    document.redo()
    assert seen == [[Add(1)], [Add(1), Add(2)], [Add(1)], [Add(1), Add(2)]]


def test_the_window_does_not_wait_for_the_disk_during_play(copy, qtbot, monkeypatch):
    document, _ = copy()
    document.act(Add(1))
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(threading.current_thread()))
    document.act(Throw(), Add(2))
    qtbot.waitUntil(lambda: bool(synced))
    assert threading.main_thread() not in synced


def test_a_game_with_nothing_done_leaves_nothing(copy, home, tmp_path):
    document, autosave = copy()
    document.open(played(Add(1)), tmp_path / "own.toy")
    autosave.close()
    assert not list(home.glob("autosave/*"))


def test_each_game_that_is_left_is_kept_and_resumes_as_it_stood(copy):
    document, autosave = copy()
    document.act(Add(1), Add(2), Add(4))
    document.keep(Note("a", "mine"))
    document.undo()
    document.open(played())
    os.utime(kept()[0].file, (10**9, 10**9))
    document.act(Add(50))
    autosave.close()
    assert [(game.format, game.description, game.unsaved) for game in kept()] == [
        ("toy", "Total 50", True),
        ("toy", "Total 3", True),
    ]
    document, autosave = copy()
    assert autosave.resume(kept()[1]) is None
    assert (document.state.total, document.record.notes["a"].text, document.dirty) == (
        3,
        "mine",
        True,
    )
    document.redo()
    autosave.close()
    assert sorted(game.description for game in kept()) == ["Total 50", "Total 7"]


def test_two_copies_keep_apart(copy):
    (first, one), (second, other) = copy(), copy()
    first.act(Add(1))
    second.act(Add(2))
    assert kept() == []
    one.close()
    (game,) = kept()
    copy()[1].resume(game)
    with pytest.raises(FileError, match="open in another copy"):
        other.resume(game)
    discard(game)
    assert (second.state.total, game.file.exists()) == (2, True)


def test_discarding_spares_a_game_that_was_played_on_since_it_was_listed(copy, home):
    os.utime(left(copy, Add(1)).file, (10**9, 10**9))
    (stale,) = kept()
    document, autosave = copy()
    autosave.resume(stale)
    document.act(Add(2))
    autosave.close()
    discard(stale)
    discard(*kept())
    assert not list(home.glob("autosave/*"))


def test_a_saved_game_resumes_with_its_file_and_asks_if_that_has_changed(copy, asked, tmp_path):
    own = tmp_path / "own.toy"
    document, autosave = copy()
    document.act(Add(1))
    asked.paths = [own]
    assert document.save(None)
    autosave.close()
    (game,) = kept()
    assert (game.title, game.unsaved, game.path) == ("own", False, own)
    autosave.resume(game)
    assert (document.target.path, document.dirty) == (own, False)
    autosave.close()

    saves.save(played(Add(7), Add(8)), own)
    autosave.resume(game)
    assert document.dirty
    assert not document.save(None)
    assert "has changed on disk" in asked.messages[-1]
    assert saves.load(own, TOY).record.state.total == 15
    asked.answers = ["Replace It"]
    assert document.save(None)
    assert saves.load(own, TOY).record.state.total == 1


def test_only_games_that_are_safe_in_their_own_files_are_pruned(copy, asked, tmp_path):
    for amount in range(8):
        left(copy, Add(amount))
    for number in range(8):
        document, autosave = copy()
        document.act(Add(100 + number))
        asked.paths = [tmp_path / f"{number}.toy"]
        document.save(None)
        autosave.close()
        (game,) = (game for game in kept() if game.title == str(number))
        os.utime(game.file, (10**9 + number,) * 2)  # a file system's clock may tick slowly
        (tmp_path / "0.toy").unlink(missing_ok=True)
    assert sum(game.unsaved for game in kept()) == 8
    assert {game.title for game in kept() if not game.unsaved} == {"0", "5", "6", "7"}


def test_drafts_do_not_make_the_file_grow_without_end(copy, home):
    document, _ = copy()
    for length in range(50_000, 50_200):
        document.keep(Note("a", "x" * length))
    assert len(on_disk(home).notes["a"].text) == 50_199
    assert next(home.glob("autosave/*.save")).stat().st_size < 1_200_000


def test_a_full_disk_is_told_once_and_nothing_is_lost_when_there_is_room_again(
    copy, full_disk, home
):
    document, autosave = copy()
    told = []
    autosave.failed.connect(told.append)
    document.act(Add(1))
    with full_disk():
        document.act(Add(2))
        document.act(Add(3))
    assert (autosave.healthy, len(told)) == (False, 1)
    assert "the disk is full" in told[0]
    assert saves.load(next(home.glob("autosave/*.save")), TOY).record.state.total == 1
    document.act(Add(4))
    assert (autosave.healthy, on_disk(home).state.total) == (True, 10)


def test_leaving_a_game_tries_once_more_to_keep_it(copy, full_disk):
    document, autosave = copy()
    with full_disk():
        document.act(Add(2))
    autosave.close()
    assert [game.description for game in kept()] == ["Total 2"]


def test_a_fault_in_describing_a_game_does_not_stop_it_being_kept(copy, home):
    document, _ = copy()
    document.describe = lambda record: record.nothing
    document.act(Add(3))
    assert on_disk(home).state.total == 3


def test_only_old_drafts_are_swept_away(copy, home):
    folder = left(copy, Add(1)).file.parent
    for name in (".old.tmp", ".new.tmp"):
        (folder / name).touch()
    os.utime(folder / ".old.tmp", (10**9, 10**9))
    copy()[1].close()
    assert [path.name for path in folder.glob(".*")] == [".new.tmp"]


def test_a_folder_that_vanishes_is_made_again(copy, home):
    document, autosave = copy()
    document.act(Add(1))
    shutil.rmtree(home, ignore_errors=True)
    document.act(Add(2))
    assert (autosave.healthy, on_disk(home).state.total, kept()) == (True, 3, [])


def test_a_damaged_autosave_gives_what_it_can_and_is_set_aside_unchanged(copy, home):
    game = left(copy, Add(1), Add(2))
    damaged = game.file.read_bytes()[:-5]
    game.file.write_bytes(damaged)
    game.file.with_suffix(".card").write_bytes(bytes(40))
    document, autosave = copy()
    assert "line 3" in autosave.resume(*kept())
    assert document.state.total == on_disk(home).state.total == 1
    assert next(home.glob("autosave/*.damaged")).read_bytes() == damaged


def test_an_unreadable_autosave_leaves_the_open_game_alone(copy):
    left(copy, Add(1)).file.write_bytes(b"")
    document, autosave = copy()
    document.act(Add(5))
    with pytest.raises(FileError, match="empty"):
        autosave.resume(*kept())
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
    assert again.page is again.game
    assert again.game.document.state.layout == state.layout
    assert actions_of(again.game.document.record) == actions_of(samples.game(25))


def test_the_window_says_when_keeping_fails_and_asks_before_quitting(window, full_disk, asked):
    with full_disk():
        window.game.document.open(samples.game(5))
        window.game.document.rewind(4)
        assert "the disk is full" in window.notice.text.text()
        assert not window.close()
    assert "could not be kept" in asked.messages[-1]
    asked.answers = ["Go On Without Saving"]
