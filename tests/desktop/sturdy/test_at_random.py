"""The state machine and the monkey. `MONKEY_STEPS=50000` in the environment makes a long run."""

import os
import traceback
from functools import partial

import pytest
from PySide6.QtCore import QFile
from PySide6.QtGui import QDesktopServices, QDrag
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.desktop.app import InThread
from tests.desktop.game.test_review import judged, show, whole_game
from tests.desktop.hands import command, find, settle
from tests.desktop.sturdy import promise
from tests.desktop.sturdy.monkey import Monkey

STEPS, FIRST = (int(os.environ.get(f"MONKEY_{k}", v)) for k, v in (("STEPS", 1500), ("SEED", 0)))
_EACH = 250 if STEPS < 5000 else 1000
_real_exec = QMessageBox.exec


def test_whatever_the_player_has_seen_is_kept_or_was_knowingly_discarded():
    promise.run(6)


def test_a_name_that_was_saved_and_then_rolled_again_is_not_counted_as_lost():
    player = promise.Player()
    try:
        player.go("coiled", 1)
        roll = find(player.window.voyage, "Roll a name")
        QTest.keyClicks(roll.parent().line, " zq1x")
        player.words["zq1x"] = "coiled", "a name"
        for deed in (partial(player.command, "save"), roll.click, partial(player.command, "save")):
            deed()
            player.knowingly = deed == roll.click
            player.nothing_is_lost_unawares()
        assert "zq1x" not in str(player.files)
    finally:
        player.teardown()


@pytest.mark.parametrize("seed", range(FIRST, FIRST + STEPS // _EACH))
def test_a_monkey_raises_no_exception(seed, qtbot, tmp_path, monkeypatch, record_property):
    let_loose(Monkey(seed, tmp_path), qtbot, monkeypatch, record_property)


@pytest.mark.parametrize("start", ["mark-back", "try-mistakes", "records"])
def test_a_monkey_in_a_review_raises_none(start, qtbot, tmp_path, monkeypatch, record_property):
    """Chance alone seldom finishes a game and waits for its verdicts."""
    monkeypatch.setattr("desktop.worker_pool.Worker", InThread)
    monkey = Monkey(FIRST, tmp_path)
    monkey.favourite, monkey.looking_back = "records" if start == "records" else "game", 60
    study = show(monkey.window, whole_game()).review
    study.begin()
    judged(qtbot, study)
    command(monkey.window, start)
    let_loose(monkey, qtbot, monkeypatch, record_property)


def let_loose(monkey, qtbot, monkeypatch, record_property):
    monkeypatch.setattr(QMessageBox, "exec", _real_exec)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", monkey.some_file)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", monkey.some_name)
    # These would reach outside the test: a printer, a file manager, the trash, the real pointer.
    for owner, name in (
        (QPrintDialog, "exec"),
        (QDesktopServices, "openUrl"),
        (QFile, "moveToTrash"),
        (QDrag, "exec"),
    ):
        monkeypatch.setattr(owner, name, lambda *_: False)
    with qtbot.captureExceptions() as caught:
        monkey.run(_EACH, lambda: caught)
    for name in ("pages", "commands", "dialogs"):
        record_property(name, dict(getattr(monkey, name)))
    monkeypatch.setattr(QMessageBox, "exec", lambda box: promise.Player.press(box, "discard"))
    assert monkey.window.close()
    monkey.window.deleteLater()
    settle()
    errors = [line for each in caught for line in traceback.format_exception(*each)]
    assert not caught, "\n".join([*monkey.trail, "".join(errors)])
