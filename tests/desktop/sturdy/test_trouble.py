"""Failed saves, unexpected exceptions and damaged settings."""

import shutil
import sys
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from desktop.settings import Settings, settings
from desktop.shell import crash
from operations.aetherium.play.game import AETHERIUM
from operations.storage import saves
from tests import samples
from tests.desktop.sturdy.disk import FULL
from tests.operations.core.toy import Add


@pytest.fixture
def saved(copy, asked, tmp_path):
    """A document with a file, and a change that is not in it."""
    document = copy()
    (tmp_path / "drive").mkdir()
    asked.paths = [tmp_path / "drive" / "own.toy"]
    assert document.save()
    document.act(Add(1))
    return document


def test_with_the_disk_full_the_player_is_told_and_the_game_stays_unsaved(saved, asked, full_disk):
    earlier = saved.target.path.read_bytes()
    with full_disk():
        assert not saved.save()
    assert "own.toy" in asked.messages[-1] and FULL in asked.messages[-1]
    assert (saved.dirty, saved.target.path.read_bytes()) == (True, earlier)


def test_with_the_drive_gone_the_player_is_told_and_can_save_elsewhere(saved, asked, tmp_path):
    shutil.rmtree(tmp_path / "drive")
    assert not saved.save()
    assert str(saved.target.path) in asked.messages[-1]
    assert saved.dirty
    asked.paths = [tmp_path / "other.toy"]
    assert saved.save(ask=True)
    assert not saved.dirty


def test_a_cut_off_save_offers_its_first_part_and_is_never_saved_over(window, asked, tmp_path):
    path = tmp_path / "cut.aetherium"
    path.write_bytes(cut := saves.dumps(samples.game(30)).encode()[:-9])
    asked.answers = ["Open That Part"]
    window.open_path(path)
    assert "line 31" in asked.messages[-1]
    asked.paths = [tmp_path / "mended.aetherium"]
    window.menus.actions["save"].trigger()
    assert len(saves.load(tmp_path / "mended.aetherium", AETHERIUM).record.steps) == 29
    assert path.read_bytes() == cut


@pytest.fixture
def flushes(window, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    calls = []
    crash.install(window, lambda: calls.append(window.flush()))
    return calls


def dialogs_of(window):
    return [each for each in window.findChildren(crash.CrashDialog) if each.isVisible()]


def fail():
    raise ValueError("<b>A&B</b>")


@pytest.mark.qt_no_exception_capture
def test_an_exception_is_shown_once_and_logged_and_play_goes_on(window, flushes, qtbot, home):
    window.game.document.open(samples.game(10))
    faulty = QPushButton(window)
    faulty.clicked.connect(fail)
    for _ in range(3):
        qtbot.mouseClick(faulty, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: bool(flushes))
    (dialog,) = dialogs_of(window)
    qtbot.mouseClick(dialog.copy, Qt.MouseButton.LeftButton)
    details = QApplication.clipboard().text()
    assert "in fail\n" in details
    assert details.count("ValueError: <b>A&B</b>") == 1
    assert (home / "errors.log").read_text(encoding="utf-8").strip() == details.strip()
    qtbot.mouseClick(dialog.carry_on, Qt.MouseButton.LeftButton)
    assert not dialogs_of(window)
    assert window.game.document.act(samples.game(11).steps[-1].action)
    assert len(saves.load(next(home.glob("autosave/*.save")), AETHERIUM).record.steps) >= 11


@pytest.mark.qt_no_exception_capture
def test_an_exception_in_a_thread_is_shown_even_with_no_room_for_the_log(
    window, flushes, qtbot, full_disk
):
    with full_disk():
        thread = threading.Thread(target=fail)
        thread.start()
        thread.join()
    qtbot.waitUntil(lambda: bool(dialogs_of(window)))
    assert "ValueError" in dialogs_of(window)[0].details.toPlainText()


def settings_from(home, content):
    (home / "settings.json").write_bytes(content)
    settings.cache_clear()
    return settings()


@pytest.mark.parametrize(
    "content",
    [b"", bytes(99), b'{"theme": "da', b"[1]", b"\xff\xfe\xff", b"[" * 9999, b'{"names": 3}'],
    ids=range(7),
)
def test_damaged_settings_fall_back_to_the_defaults(home, content):
    assert settings_from(home, content) == Settings()


def test_one_damaged_setting_does_not_cost_the_others(home):
    content = b'{"theme": "plaid", "animation": false, "arrangement": {"window": "?"}, "new": 1}'
    assert settings_from(home, content) == Settings(animation=False)


@pytest.mark.parametrize("text", ['{"volume": 5,}', '// quiet\n{"volume": 5}', "{“volume”: 5}"])
def test_a_slip_in_editing_the_settings_costs_none_of_them(home, text):
    assert settings_from(home, text.encode()) == Settings(volume=5)


def test_settings_come_back_as_they_were_stored(home):
    stored = Settings()
    stored.theme, stored.names, stored.recent = "dark", ("Ada", "Bo"), ("Spæce 棋", "\udce6")
    stored.arrangement = {"window": b"\0\xff"}
    stored.store()
    settings.cache_clear()
    assert settings() == stored


def test_the_window_opens_on_nonsense_for_its_arrangement(home, request):
    settings_from(
        home, b'{"arrangement": {"window": "AAEC", "game": "/w=="}, "recent": ["\\u0000"]}'
    )
    window = request.getfixturevalue("window")
    assert window.new_game()
    assert window.game.boot.start.isVisible()
