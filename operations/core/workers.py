"""Long work: reporting its progress, and processes to do it in."""

import gc
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from contextvars import ContextVar
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any

# Told how much is done, and of how much. It may raise, to stop the work.
Progress = Callable[[int, int], object]

MOST_WORKERS = 61  # all that Windows can wait on

# True while a worker unpacks a job. That builds each struct again, and need not judge it again.
unpacking = ContextVar("unpacking", default=False)


def unwatched(_done: int, _total: int) -> None:
    pass


def _follow_the_parent() -> None:
    """Have a worker leave Ctrl+C to its parent, and end if the parent is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, MOST_WORKERS)


def collect_seldom() -> None:
    """Play makes many small objects, and would spend a fifth of its time looking for cycles."""
    gc.set_threshold(50_000)


def _begin() -> None:
    _follow_the_parent()
    collect_seldom()


def workers(count: int) -> futures.Executor:
    """A pool of processes. They are spawned: forking Qt is not safe, and Windows cannot."""
    return futures.ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _begin)


def _serve(pipe: "Connection[Any, Any]") -> None:
    _begin()
    with suppress(EOFError):
        while True:
            unpacking.set(True)
            job = pipe.recv()
            unpacking.set(False)
            try:
                pipe.send((job(), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                pipe.send((None, error))


class Worker:
    """One process, which does a job at a time and can be stopped in the middle of one."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()

    def run(self, job: Callable[[], object]) -> tuple[object, Exception | None]:
        """Run a job, and give its result or what it raised.

        Raises EOFError or OSError if the process dies.
        """
        self._pipe.send(job)
        result, error = self._pipe.recv()
        return result, error

    def stop(self) -> None:
        self._process.kill()
