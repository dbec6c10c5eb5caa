"""A second start hands its file to the window that has the data folder."""

import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog

from desktop.documents import recovery
from desktop.settings import folder, settings
from desktop.shell import one_window
from desktop.shell.arrivals import Arrivals
from tests import samples
from tests.desktop.hands import command, press

ROOT = Path(__file__).parents[2]
VOYAGE, GAME = ROOT / "tests/stored/voyage-1.voyage", ROOT / "tests/stored/game-3.aetherium"


@pytest.fixture
def start(tmp_path):
    """Starts the real app, in a folder that is not the tests'."""
    processes = []

    def started(*words, **changes):
        env = os.environ | {"PYTHONPATH": str(ROOT)} | changes
        words = [sys.executable, "-m", "desktop", *map(str, words)]
        processes.append(subprocess.Popen(words, cwd=tmp_path, env=env))
        return processes[-1]

    yield started
    for process in processes:
        process.kill()
        process.wait()
    one_window.QLocalServer.removeServer(one_window.address())


@pytest.fixture
def first(window):
    listener = one_window.claim(None)
    listener.called.connect(Arrivals(window).take)
    yield window
    listener.close()


def ended(qtbot, process):
    qtbot.waitUntil(lambda: process.poll() is not None, timeout=60_000)
    return process.returncode


def test_a_relative_path_opens_in_the_first_window(first, start, qtbot, tmp_path):
    shutil.copy(VOYAGE, file := tmp_path / "Spæce 棋 #1 100%.voyage")
    first.showMinimized()
    assert ended(qtbot, start(file.name, AETHERIUM_HOME="./home/../home")) == 0
    qtbot.waitUntil(lambda: first.document is not None)
    assert (first.document.target.path, first.isMinimized()) == (file, False)


def test_a_missing_file_is_reported_by_both_starts(first, start, qtbot, asked, capfd):
    assert ended(qtbot, start("nope.aetherium")) == 2
    qtbot.waitUntil(lambda: bool(asked.messages))
    assert "nope.aetherium" in asked.messages[0] and "nope.aetherium" in capfd.readouterr().err


def test_a_window_whose_folder_was_deleted_is_still_the_only_one(first, start, qtbot, home):
    shutil.rmtree(home, ignore_errors=True)
    assert ended(qtbot, start()) == 0


def test_of_two_starts_at_once_one_opens_both_files_and_a_kill_frees_the_folder(start, qtbot, home):
    def opened():
        file = home / "settings.json"
        return set(json.loads(file.read_bytes())["recent"]) if file.exists() else set()

    both = start(VOYAGE), start(GAME)
    qtbot.waitUntil(lambda: opened() == {str(VOYAGE), str(GAME)}, timeout=60_000)
    qtbot.waitUntil(lambda: any(each.poll() == 0 for each in both), timeout=60_000)
    (running,) = (each for each in both if each.poll() is None)
    running.kill()
    running.wait()
    listener = one_window.claim(None)
    calls = []
    listener.called.connect(calls.append)
    assert (ended(qtbot, start()), calls) == (0, [None])
    listener.close()


@pytest.mark.parametrize(
    "lock",
    [b"", bytes(60), b"1\npython\nelsewhere\n\n\n", f"1\n\n{socket.gethostname()}\n".encode()],
    ids=["empty", "zeros", "another host", "another process"],
)
def test_a_lock_that_nobody_holds_keeps_no_window_shut(lock):
    (folder() / "window.lock").write_bytes(lock)
    one_window.claim(None).close()
    assert not (folder() / "window.lock").exists()


def test_a_window_that_does_not_answer_is_not_joined_by_another(monkeypatch):
    monkeypatch.setattr(one_window, "PATIENCE_SECONDS", 0.2)
    lock = one_window.lock_folder()
    with pytest.raises(one_window.NoAnswer):
        one_window.claim(None)
    lock.unlock()


def test_a_file_waits_for_a_dialog_and_unsaved_work_is_kept(window, qtbot):
    window.game.document.open(samples.game(30))
    window.game.document.rewind(25)
    (dialog := QDialog(window)).open()
    arrivals = Arrivals(window)
    arrivals.take(GAME)
    arrivals.take(VOYAGE)
    qtbot.wait(250)
    assert window.game.document.target.path is None
    dialog.reject()
    qtbot.waitUntil(lambda: window.voyage.document.target.path == VOYAGE)
    assert window.game.document.target.path == GAME
    assert window.game.document.resume(*recovery.kept())
    assert len(window.game.document.record.steps) == 25


def test_a_draft_is_asked_about_and_stays_if_the_player_cancels(window, qtbot, asked):
    command(window, "packs")
    press(window.packs, "Customise")
    window.document.set(("house", "ram"), 9)
    Arrivals(window).take(ROOT / "tests/stored/aetherium-pack-3.toml")
    qtbot.waitUntil(lambda: bool(asked.messages))
    assert (window.document.data["house"]["ram"], window.document.dirty) == (9, True)


@pytest.mark.parametrize("beside_a_window", [False, True])
def test_a_screenshot_changes_no_setting(start, qtbot, home, tmp_path, beside_a_window):
    settings().animation = True
    settings().store()
    before = (home / "settings.json").read_bytes()
    lock = beside_a_window and one_window.lock_folder()
    assert ended(qtbot, start(VOYAGE, "--screenshot", "a.png")) == 0
    assert (tmp_path / "a.png").stat().st_size
    assert (home / "settings.json").read_bytes() == before
    if lock:
        lock.unlock()


def test_a_start_sweeps_away_writes_that_were_cut_short(start, qtbot):
    (part := folder("autosave") / ".cut.tmp").touch()
    start()
    qtbot.waitUntil(lambda: not part.exists(), timeout=60_000)
