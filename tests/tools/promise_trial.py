"""`python -m tests.tools.promise_trial [RUNS] [SEED] [FAULT]` runs the state machine at length.

It lists the fields that were found. It then takes out each safeguard in turn, and says after how
many steps the machine noticed.
"""

import os
import sys
from contextlib import contextmanager
from unittest.mock import Mock, patch

from PySide6.QtWidgets import QApplication

from desktop.documents.document import Document
from desktop.documents.playthrough import Playthrough
from desktop.pages.game.document import GameDocument
from desktop.pages.game.review.notes import Notes
from desktop.pages.packs import grid
from operations.coiled.history import History, Played
from tests.desktop.sturdy import promise

_STEPS = 50


def _forgetting_the_typing(history, earlier, undo=History.undo):
    """Undoing a move drops the typing that was undone before it."""
    if isinstance(deed := undo(history, earlier), Played):
        del history.future[:-1]
    return deed


def _writing_on_the_game(panel):
    """A comment in a variation goes to the game's own position of that number."""
    if panel._step:
        with panel._document.annotating() as game:
            step = game.step_after(min(panel._step.depth, len(game.steps)))
            game.mark(step, panel.comment.toPlainText())


@contextmanager
def _missing_an_undo(document):
    looking_back, document.viewing = document.viewing is not None, None
    yield document.record
    if not looking_back:
        document.keep_changes()
    document.changed.emit()


def _owning_its_copy(document, kept, resume=Document.resume):
    if resumed := resume(document, kept):
        document.target.follow(kept.file)
    return resumed


def _starting_unasked(document, *given, start=GameDocument.start):
    with patch.object(document, "may_leave", lambda: True):
        return start(document, *given)


FAULTS = {
    "Redo does not give back a paragraph": (History, "undo", _forgetting_the_typing),
    "A cell's typing is not the document's": (grid, "Editor", lambda *_: Mock(touch=lambda: None)),
    "A variation's comment overwrites the game's": (Notes, "_keep", _writing_on_the_game),
    "An undo while looking back is not kept": (Playthrough, "moving", _missing_an_undo),
    "A recovery copy becomes the document's file": (Document, "resume", _owning_its_copy),
    "A rematch does not ask": (GameDocument, "start", _starting_unasked),
}


def _objection(die):
    """The steps of one run, and what the machine objected to, if anything."""
    player = promise.Player()
    try:
        player.sit_down(die)
        for step in range(_STEPS):
            player.do_anything(step)
            player.nothing_is_lost_unawares()
    except AssertionError as error:
        return step + 1, str(error).splitlines()[0]
    finally:
        player.teardown()
    return _STEPS, None


def steps_to_find(fault, number):
    """With a safeguard taken out: how many steps the machine took to object, and its objection."""
    total = 0
    for die in (f"{number} {run}" for run in range(500)):
        with patch.object(*fault):
            steps, objection = _objection(die)
        total += steps
        if objection:
            if anyway := _objection(die)[1]:
                sys.exit(f"Run {die} fails with every safeguard in place: {anyway}")
            return total, objection
    return None


def main(runs="100", number="0", only=""):
    if int(runs):
        promise.run(int(runs), steps=_STEPS, number=int(number))
        print(f"The promise held in {runs} runs of up to {_STEPS} steps. Words were typed in:")
    for (page, name, work), times in sorted(promise.typed_in.items()):
        print(f"{times:5} {page}: {name}{'' if work else ' (not work)'}")
    for name in (name for name in FAULTS if only in name):
        if not (found := steps_to_find(FAULTS[name], number)):
            sys.exit(f"{name}: NOT found.")
        print(f"{name}: found after {found[0]} steps ({found[1]}).", flush=True)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    app = QApplication([])
    main(*sys.argv[1:])
