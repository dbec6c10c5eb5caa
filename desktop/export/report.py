"""Exporting a game as an illustrated battle report."""

from collections.abc import Mapping
from concurrent.futures import BrokenExecutor
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.export.report_page import ReportPage
from desktop.long_work import Cancelled, run_long
from operations.aetherium.review.activations import Steps
from operations.aetherium.review.summary import Review, review
from operations.aetherium.setup.boot import Boot
from operations.core.workers import Progress, cores, unwatched
from operations.storage.files import FileError, write

REPORT = ".html"


def export_report(
    steps: Steps,
    comments: Mapping[int, str],
    out: Path,
    done: Review | None = None,
    progress: Progress = unwatched,
) -> None:
    """Write the report, reviewing the game first unless that is `done`.

    `comments` go by the number of steps before each. Raises FileError.
    """
    if not steps or isinstance(steps[-1].state, Boot):
        raise FileError(out, "the game has not begun, so there is nothing to report")
    page = "".join(ReportPage(steps, done or review(steps, cores(), progress), comments).html())
    progress(1, 1)
    write(out, page)


def ask_report(
    parent: QWidget, steps: Steps, comments: Mapping[int, str], done: Review | None = None
) -> Path | None:
    """The file that was written, if any."""
    steps = list(steps)  # the game may go on meanwhile
    state = steps[-1].state if steps else None
    name = " v ".join(state.table.names) if state and not isinstance(state, Boot) else "Game"
    path = dialogs.path_to_save(parent, "Export Battle Report", name, {REPORT: "Battle report"})
    try:
        if path:
            work = partial(export_report, steps, comments, path, done)
            run_long(parent, f"Reviewing the game for {path.name}…", work)
    except Cancelled:
        return None
    except (FileError, BrokenExecutor) as error:
        dialogs.complain(parent, "The battle report was not exported.", error)
        return None
    return path
