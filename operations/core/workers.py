"""Long work: reporting its progress, and processes to do it in."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent import futures
from threading import Thread

# Told how much is done, and of how much. It may raise, to stop the work.
Progress = Callable[[int, int], object]

MOST_WORKERS = 61  # all that Windows can wait on


def unwatched(_done: int, _total: int) -> None:
    pass


def _follow_the_parent() -> None:
    """Leave Ctrl+C to it, and do not outlive it if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def cores() -> int:
    """As many as this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, MOST_WORKERS)


def _begin() -> None:
    _follow_the_parent()
    # A search makes many small objects, and would spend a fifth of its time looking for cycles.
    gc.set_threshold(50_000)


def workers(count: int) -> futures.Executor:
    """Spawned, since forking a process that runs Qt is not safe, and Windows cannot."""
    return futures.ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _begin)
