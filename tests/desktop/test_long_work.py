import gc
import threading
import time

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.documents import recovery
from desktop.export import pictures
from desktop.long_work import Cancelled, run_long
from desktop.widgets.log import Log
from operations.aetherium.workshop import balancing
from operations.storage import saves
from tests import samples
from tests.desktop.hands import command, press


def when_asked(act, progress=1):
    """Act on the modal dialog, once it is there and shows some progress."""

    def look():
        dialog = QApplication.activeModalWidget()
        ready = dialog and dialog.bar.value() >= progress
        act(dialog) if ready else QTimer.singleShot(10, look)

    QTimer.singleShot(0, look)


def test_quick_work_gives_its_result_or_its_error(window):
    assert run_long(window, "Adding", lambda _: 1 + 1) == 2
    with pytest.raises(ZeroDivisionError):
        run_long(window, "Dividing", lambda _: 1 / 0)


@pytest.mark.parametrize(
    "stop",
    [
        lambda dialog: press(dialog, "Cancel"),
        lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Escape),
        lambda dialog: dialog.close(),
    ],
    ids=["button", "escape", "close"],
)
def test_long_work_shows_its_progress_and_can_be_stopped(window, stop):
    def work(progress):
        for _ in range(3000):
            progress(3, 10)
            time.sleep(0.01)

    seen = []
    when_asked(
        lambda dialog: (seen.append((dialog.bar.value(), dialog.bar.maximum())), stop(dialog))
    )
    with pytest.raises(Cancelled):
        run_long(window, "Waiting", work)
    assert seen == [(3, 10)]


def test_a_cancelled_export_leaves_no_part_of_a_file(window, asked, tmp_path, monkeypatch):
    stopped, draw = threading.Event(), pictures.picture
    monkeypatch.setattr(pictures, "picture", lambda shown: stopped.wait(30) and draw(shown))
    (out := tmp_path / "out").mkdir()
    asked.paths.append(out / "board.png")
    command(window, "workshop")
    when_asked(lambda dialog: (press(dialog, "Cancel"), stopped.set()), progress=0)
    command(window, "export")
    assert stopped.is_set()
    assert (list(out.iterdir()), asked.messages) == ([], [])


def test_a_cancelled_fair_layout_changes_nothing(window, monkeypatch):
    monkeypatch.setattr(balancing, "gap", lambda *_: time.sleep(0.01) or 2)
    command(window, "workshop")
    when_asked(lambda dialog: press(dialog, "Cancel"))
    press(window.workshop, "Fair layout")
    assert not (window.document.can_undo or window.notice.isVisible())


def test_garbage_is_collected_only_on_the_windows_thread(window):
    threads = set()

    def note(*_):
        threads.add(threading.current_thread())

    def work(_):
        litter = [[] for _ in range(10_000)]
        while litter and not threads:
            time.sleep(0.01)

    gc.collect()
    gc.callbacks.append(note)
    try:
        run_long(window, "Littering", work)
    finally:
        gc.callbacks.remove(note)
    assert threads == {threading.main_thread()}
    assert gc.isenabled()


@pytest.mark.parametrize("way", ["open", "resume"])
def test_a_long_save_that_is_cancelled_changes_nothing(window, asked, tmp_path, monkeypatch, way):
    long, path = samples.voyage(60), tmp_path / "long.voyage"
    saves.save(long, path)
    document = window.page("coiled").document
    document.open(long)
    document.open(short := samples.voyage(3))
    (kept,) = recovery.kept()
    take_up = {"open": lambda: window.show_file(path), "resume": lambda: document.resume(kept)}[way]
    with monkeypatch.context() as slowly:
        read = saves.read_line
        slowly.setattr(saves, "read_line", lambda *line: time.sleep(0.05) or read(*line))
        when_asked(lambda dialog: press(dialog, "Cancel"))
        assert not take_up()
    assert (document.record, document.target.path, asked.messages) == (short, None, [])
    assert list(recovery.kept()) == [kept]
    assert take_up()
    assert document.record.state == long.state


def test_a_long_log_is_written_in_parts_and_comes_out_whole(window, qtbot, monkeypatch):
    document = window.page("coiled").document
    document.open(samples.voyage(30))
    whole = Log(document).toPlainText()
    monkeypatch.setattr("desktop.widgets.log._AT_ONCE", 7)
    log = Log(document)
    assert 0 < len(log.toPlainText()) < len(whole)
    qtbot.waitUntil(lambda: log.toPlainText() == whole)
