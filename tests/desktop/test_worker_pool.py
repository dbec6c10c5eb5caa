"""The one pool of processes."""

import time
from functools import partial

from PySide6.QtCore import QObject

from desktop.worker_pool import SIZE, Thinker


def test_a_cancelled_job_gives_up_its_process_at_once(qtbot):
    owner = QObject()
    thinkers = [Thinker(owner) for _ in range(SIZE + 1)]
    for each in thinkers[1:]:
        each.work(partial(time.sleep, 600))
    with qtbot.waitSignal(thinkers[0].answered, timeout=60_000) as answer:
        thinkers[0].work(partial(sum, [1, 2]))
        thinkers[1].cancel()
    assert answer.args == [3]
    with qtbot.waitSignal(thinkers[-1].answered, timeout=60_000) as answer:
        thinkers[-1].work(partial(max, [1, 2]))
    assert answer.args == [2]
    for each in thinkers:
        each.cancel()


def test_what_a_job_raises_is_raised_in_the_window(qtbot, qapp):
    thinker = Thinker(qapp)
    with qtbot.captureExceptions() as caught:
        thinker.work(partial(int, "seven"))
        qtbot.waitUntil(lambda: bool(caught), timeout=60_000)
    assert caught[0][0] is ValueError and not thinker.thinking
