"""A state machine over the real window, which holds it to its promise about the player's work:

whatever the player has seen is on disk, or was knowingly discarded, or a standing warning says not.

`python -m tests.desktop.sturdy.promise [RUNS]` runs it at length. It then takes out three
safeguards in turn, and checks that the machine notices each.
"""

import json
import os
import re
import sys
import tomllib
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, note, seed
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QTextEdit

from desktop.documents import recovery
from desktop.documents.document import Document
from desktop.documents.playthrough import Playthrough
from desktop.pages.game.document import GameDocument
from desktop.pages.requests import EditLayout
from desktop.settings import folder, settings
from operations.aetherium.model.layout_file import LAYOUT
from operations.storage import saves
from operations.storage.typed import plain
from resources import FOLDER
from tests import samples
from tests.desktop.app import App
from tests.desktop.hands import press, settle
from tests.desktop.sturdy.disk import full_disk
from tests.samples import moves_of

_WORD = re.compile(r"zq[0-9]+")
_PAGES = {".aetherium": "game", ".voyage": "coiled", ".json": "workshop", ".toml": "packs"}

_MOVES = []

pages, dice, either = sorted(_PAGES.values()), range(1000), (False, True)


def _move(**choices):
    def listed(move):
        _MOVES.append((move, choices))
        return move

    return listed


@lru_cache(maxsize=256)
def work_in(text):
    """What a file holds, read here and not by the app. A cut-off last line is no part of it."""
    if not text.startswith('{"format"'):
        return json.dumps(json.loads(text) if text[0] == "{" else tomllib.loads(text))
    heading, *lines = map(json.loads, text.split("\n")[:-1])
    actions, notes, margin = [], {}, {}
    for line in lines:
        if line["do"] == "rewind":
            del actions[line["keep"] :]
        elif "after" in line:
            moves = (*actions[: line["after"]], *map(json.dumps, line.get("line", ())))
            margin[line["key"]] = moves, line["text"]
        elif "key" in line:
            notes[line["key"]] = json.dumps(line)
        else:
            actions.append(json.dumps(line))
    words = _WORD.findall(" ".join([*notes.values(), *(text for _, text in margin.values())]))
    placed = frozenset(each for each in margin.values() if each != ((), ""))
    return heading["seed"], tuple(actions), frozenset(words), placed


def _holds(work, moves, words):
    """Whether a game has a line, in itself or in a variation, with these words at its end."""
    lines = [(work[1], ""), *work[3]]
    said = " ".join(text for line, text in lines if line == moves)
    return words <= {*_WORD.findall(said)} and any(line[: len(moves)] == moves for line, _ in lines)


@lru_cache
def _samples():
    return {
        "a.aetherium": saves.dumps(samples.game(60, operation="tutorial")),
        "b.aetherium": saves.dumps(samples.game(9999, seed=2, operation="tutorial")),
        "a.voyage": saves.dumps(samples.voyage(8)),
        "a.json": (FOLDER / "layouts" / "critical-node-cascade.json").read_text("utf-8"),
        "a.toml": (FOLDER / "packs" / "aetherium.toml").read_text("utf-8"),
    }


class Player(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack, self.disk = ExitStack(), ExitStack()
        self.place = Path(self.stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        self.random, self.numbers, self.errors = Random(0), count(), []
        for each in (
            patch.dict(os.environ, AETHERIUM_HOME=str(self.place / "home")),
            patch.object(QMessageBox, "exec", lambda box: self.answer(box)),
            patch.object(QFileDialog, "getSaveFileName", self.name_a_file),
            patch.object(sys, "excepthook", lambda _, error, __: self.errors.append(error)),
        ):
            self.stack.enter_context(each)
        settings.cache_clear()
        settings().animation = False
        self.left = set()  # work that is no longer open, and must stay on disk
        self.hurried = False  # the last edit was less than a second ago
        self.start()
        for name, text in reversed(_samples().items()):  # a layout's form would replace the game
            shelf = {".json": "layouts", ".toml": "packs"}.get(Path(name).suffix, "mine")
            (path := folder(shelf) / name).write_bytes(text.encode())
            if path.stem == "a":
                self.window.open_path(path)
        self.files = self.on_disk()
        # The sample pack as the editor would write it, which an undo may bring back.
        self.given = work_in(self.window.packs.document.text())
        self.look()

    def start(self):
        self.window = App()
        self.window.setUpdatesEnabled(False)  # painting would take most of the time
        self.window.show()
        self.seen, self.typed, self.discarded, self.reopened = {}, set(), set(), set()
        self.studied = {}  # the words typed at each position that was played to or commented on
        for page in _PAGES.values():
            self.window.page(page).document.opened.connect(lambda p=page: self.reopened.add(p))

    def teardown(self):
        self.disk.close()
        self.answer = lambda box: self.press(box, "discard")
        self.window.close()
        self.window.deleteLater()
        settle()
        self.stack.close()

    # The player at a dialog

    @staticmethod
    def press(box, id):
        for button in box.buttons():
            if button.objectName() == id:
                button.click()
        box.deleteLater()

    def answer(self, box):
        id = self.random.choice([button.objectName() for button in box.buttons()] or [""])
        if id == "discard":
            self.discarded.add(self.seen.get(box.parent().id))
        self.press(box, id)

    def name_a_file(self, _parent, _title, start, _kinds):
        name = folder("mine") / f"{next(self.numbers)}{Path(start).suffix}"
        return ("" if self.random.random() < 0.2 else str(name)), ""

    # What the player does

    @initialize(die=st.integers())
    def sit_down(self, die):
        """Hypothesis fills many runs out with zeros, and without this they would all be alike."""
        self.first_die = die

    @rule(die=st.integers(min_value=0))
    def do_anything(self, die):
        """Given a rule for each, hypothesis leaves most out of a run. Losses lie between them."""
        random = Random(f"{self.first_die} {die} {next(self.numbers)}")
        move, choices = random.choice(_MOVES)
        given = {name: random.choice(each) for name, each in choices.items()}
        note(f"{move.__name__}{given}")
        move(self, **given)

    def go(self, page, die):
        self.random.seed(die)
        self.window.action(page).trigger()
        settle()
        return self.window.page(page).document

    def command(self, *ids):
        for id in ids:
            self.window.action(id).trigger()

    def playing(self, page, die, actions):
        document = self.go(page, die)
        for _ in range(actions if document.record else 0):
            if action := samples.next_action(document.shown, self.random):
                document.act(action)

    @_move(page=["game", "coiled"], die=dice)
    def act(self, page, die):
        self.playing(page, die, 1 + die % 3)

    @_move(die=dice, hurry=either)
    def type(self, die, hurry):
        self.go("coiled", die)
        boxes = self.window.voyage.findChildren(QTextEdit)
        if boxes := [box for box in boxes if box.isVisible() and not box.isReadOnly()]:
            box, word = self.random.choice(boxes), f"zq{next(self.numbers)}"
            box.moveCursor(QTextCursor.MoveOperation.End)
            QTest.keyClicks(box, f" {word} ")
            self.typed.add(word)
            self.hurried = hurry

    @_move(die=dice, hurry=either)
    def edit_the_layout(self, die, hurry):
        self.go("workshop", die)
        QTest.keyClicks(self.window.workshop.form.name, str(next(self.numbers)))
        self.hurried = hurry

    @_move(die=dice, faulty=either, hurry=either)
    def edit_the_pack(self, die, faulty, hurry):
        if (document := self.go("packs", die)).target.path:
            document.set(("house", "point_limit"), -1 if faulty else 1000 + die)
            self.hurried = hurry

    @_move(page=pages, die=dice, id=["undo", "redo", "save", "save-as"])
    def use_a_menu(self, page, die, id):
        self.go(page, die)
        self.command(id)
        self.hurried = self.hurried or die % 2 == 0

    @_move(die=dice, then=["fit", "save", "play-on"])
    def look_back(self, die, then):
        self.go("game", die)
        self.command(*["step-back"] * (1 + die % 3), then)

    @_move(die=dice)
    def undo_in_the_game(self, die):
        self.go("game", die)
        self.command(*["step-back"] * (die % 3), "undo")

    def note(self, line, *words):
        moves = tuple(json.dumps(plain(step.action)) for step in line)
        self.studied[moves] = self.studied.get(moves, set()) | {*words}

    @_move(die=dice)
    def play_a_variation(self, die):
        document = self.go("game", die)
        self.command(*["step-back"] * (1 + die % 5), "play-on")
        if document.mode is not document.home and document.viewing is None:
            count = document.count
            self.playing("game", die, 1 + die % 4)
            if document.count > max(count, document.mode.parting or 0):
                self.note(document.shown.steps)
            press(self.window.game, "Back to the game")

    @_move(die=dice)
    def comment(self, die):
        document = self.go("game", die)
        self.command(*["step-back"] * (die % 3), "comment")
        if (box := self.window.game.review.notes.comment).isVisible():
            QTest.keyClicks(box, f" {(word := f'zq{next(self.numbers)}')} ")
            self.note(document.mode.commented(document.count).line(), word)

    @_move(die=dice, then=["", "Promote", "Delete"])
    def choose_a_variation(self, die, then):
        document, notes = self.go("game", die), self.window.game.review.notes
        self.command("comment")
        if notes.isVisible() and (variations := document.variations()):
            notes.lines.setCurrentRow(1 + die % len(variations))
            QTest.keyClick(notes.lines, Qt.Key.Key_Return)
            if then:
                press(notes, then)
            if then == "Delete" and len(document.variations()) < len(variations):
                gone = moves_of(variations[die % len(variations)].tip)
                gone = tuple(json.dumps(plain(action)) for action in gone)
                self.studied = {at: w for at, w in self.studied.items() if gone[: len(at)] != at}

    @_move(die=dice)
    def resign(self, die):
        self.go("game", die)
        self.command("resign")

    @_move(die=dice, id=["rematch", "new-game"])
    def start_again(self, die, id):
        if not self.go("game", die).finished and id == "rematch":
            self.command("resign")
            self.nothing_is_lost_unawares()
        self.command(id)

    @_move(die=dice)
    def open_another(self, die):
        self.random.seed(die)
        path = self.random.choice(sorted(path for path in self.files if path.suffix in _PAGES))
        if path.suffix == ".json":
            self.window.go(EditLayout(LAYOUT.read(path), path))
        else:
            self.window.open_path(path)

    @_move(die=dice)
    def open_a_recovery_copy(self, die):
        self.random.seed(die)
        if copies := list(recovery.kept()):
            self.window.resume(self.random.choice(copies))
            self.nothing_is_lost_unawares()
            if die % 2 and self.window.current.id == "workshop":
                self.edit_the_layout(die, hurry=False)
                self.nothing_is_lost_unawares()
            self.command(*["save"] * (die % 2))

    @_move(die=dice)
    def discard_a_recovery_copy(self, die):
        self.random.seed(die)
        if copies := list(recovery.kept()):
            recovery.discard(copy := self.random.choice(copies))
            if copy.info.unsaved:  # the welcome screen asks about these, and no others
                self.left.discard(self.files[copy.file])

    @_move(die=dice)
    def quit_and_restart(self, die):
        self.random.seed(die)
        if self.window.close():
            self.left |= {*self.seen.values()} - self.discarded
            self.window.deleteLater()
            settle()
            self.start()

    @_move(die=dice)
    def the_disk_fails_during_play(self, die):
        self.disk.close()
        self.disk.enter_context(full_disk())
        self.playing("game", die, 1)

    @_move(die=dice)
    def start_again_while_the_disk_fails(self, die):
        self.in_turn(die, self.the_disk_fails_during_play, partial(self.start_again, id="rematch"))

    @_move(die=dice)
    def come_back_to_a_layout(self, die):
        edit = partial(self.edit_the_layout, hurry=False)
        self.in_turn(die, edit, self.quit_and_restart, self.open_a_recovery_copy)

    def in_turn(self, die, *moves):
        for number, move in enumerate(moves):
            move(die=die + number)
            self.nothing_is_lost_unawares()

    @_move()
    def the_disk_recovers(self):
        self.disk.close()

    # The promise

    def on_disk(self):
        found = (path for path in self.place.rglob("*.*") if path.suffix in (".save", *_PAGES))
        files = (path for path in found if path.parent not in (folder(), folder() / "results"))
        return {path: work_in(path.read_text("utf-8", "replace")) for path in files}

    def look(self):
        """Note what is open now, and what has been left since the last look."""
        documents = self.window.documents()
        self.left |= {self.seen.pop(page) for page in self.reopened & self.seen.keys()}
        self.left -= self.discarded
        self.typed = set() if "coiled" in self.reopened else self.typed
        self.studied = {} if "game" in self.reopened else self.studied
        for page, document in documents.items():
            work = work_in(document.text())
            if page == "coiled":
                work = (*work[:2], work[2] | self.typed, work[3])
            for moves, words in [*self.studied.items()] if page == "game" else ():
                assert _holds(work, moves, words), "a variation or a comment is lost"
                if not words and work[1][: len(moves)] == moves:
                    del self.studied[moves]  # it is the game now, which an undo may take back
            if page in self.reopened:
                self.left.discard(work)  # it is in the player's hands again
            if document.description or page in self.seen:
                self.seen[page] = work
        self.reopened.clear()
        self.discarded.clear()
        return documents

    def let_a_second_pass(self):
        for timer in self.window.findChildren(QTimer):
            if timer.isActive() and timer.isSingleShot() and timer.interval() <= 1000:
                timer.stop()
                timer.timeout.emit()

    @invariant()
    def nothing_is_lost_unawares(self):
        if not self.hurried:
            self.let_a_second_pass()
        settle()
        assert not self.errors, self.errors
        before, self.files = self.files, self.on_disk()
        # Saving over a file replaces what it held, and the player knows that.
        own = (path for path in before.keys() & self.files.keys() if path.suffix != ".save")
        self.left -= {before[path] for path in own if before[path] != self.files[path]}
        documents, safe = self.look(), {*self.files.values(), *_nothing(self.window), self.given}
        assert self.left <= safe, "work that was left is not on disk"
        bar = self.window.warning_bar
        for page, work in self.seen.items():
            if work not in safe and not (self.hurried and page != "game"):
                warning = documents[page].warning
                assert warning and bar.isVisible() and warning in bar.text.text(), page
        self.hurried = False


def _nothing(window):
    """An empty mat and a built-in pack are nobody's work."""
    for page in ("workshop", "packs"):
        document = window.page(page).document
        if not (document.dirty or document.target.path):
            yield work_in(document.text())


def run(runs, steps=30, number=0):
    run_state_machine_as_test(
        seed(number)(Player),
        settings=hypothesis_settings(
            max_examples=runs,
            stateful_step_count=steps,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
        ),
    )


@contextmanager
def _missing_an_undo(document):
    looking_back, document.viewing = document.viewing is not None, None
    yield document.record
    if not looking_back:
        document._keep()
    document.changed.emit()


def _owning_its_copy(document, kept, resume=Document.resume):
    if resumed := resume(document, kept):
        document.target.follow(kept.file)
    return resumed


def _starting_unasked(document, *given, start=GameDocument.start):
    with patch.object(document, "may_leave", lambda: True):
        return start(document, *given)


FAULTS = {
    "An undo while looking back is not kept": (Playthrough, "_moving", _missing_an_undo),
    "A recovery copy becomes the document's file": (Document, "resume", _owning_its_copy),
    "A rematch does not ask": (GameDocument, "start", _starting_unasked),
}


def main(runs="100"):
    run(int(runs), steps=50)
    print(f"The promise held in {runs} runs of up to 50 steps.", flush=True)
    for name, fault in FAULTS.items():
        try:
            with patch.object(*fault):
                run(500, steps=50)
        except (AssertionError, ExceptionGroup) as error:
            print(f"{name}: found ({str(error).splitlines()[0]}).", flush=True)
        else:
            sys.exit(f"{name}: NOT found.")


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    app = QApplication([])
    main(*sys.argv[1:])
