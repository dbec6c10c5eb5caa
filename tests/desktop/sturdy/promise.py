"""A state machine over the real window, which holds it to its promise about the player's work:

whatever the player has seen is on disk, or was knowingly discarded, or a standing warning says not.

It finds the fields for itself (see `fields.py`), and types a word in each that is like no other.
Such a word may also be gone if it was undone, and redo was seen to bring it back.

`python -m tests.tools.promise_trial` runs it at length, and with safeguards taken out.
"""

import json
import os
import re
import sys
import tomllib
from collections import Counter
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, currently_in_test_context, note, seed
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from PySide6.QtCore import QFile, Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from desktop.documents import recovery
from desktop.pages.game.modes.variation import InVariation
from desktop.pages.requests import EditLayout
from desktop.settings import folder, settings
from desktop.widgets.name_dialog import NameDialog
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.play.variations import promotable
from operations.storage import saves
from operations.storage.typed import plain
from resources import FOLDER
from tests import samples
from tests.desktop.app import App, InThread
from tests.desktop.hands import CTRL, SHIFT, press, settle, words
from tests.desktop.sturdy import fields
from tests.desktop.sturdy.disk import full_disk
from tests.samples import moves_of

_WORD = re.compile(r"zq[0-9]+x")
_PAGES = {".aetherium": "game", ".voyage": "coiled", ".json": "workshop", ".toml": "packs"}

_MOVES = []

# A network; a long wait; what has a move of its own; and what says that it takes words away.
_NOT_RUN = {"play-friend", "change-way", "battle-report", "quit", "undo", "redo", "cut", "paste"}

typed_in = Counter()  # for each field that has been found: its page, its name, whether it is work

pages, dice, either = sorted(_PAGES.values()), range(1000), (False, True)


def _move(weight=1, **choices):
    def listed(move):
        _MOVES.extend([(move, choices)] * weight)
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
            margin[line["key"]] = line
        elif "key" in line:
            # A scene's heading is the app's, and only echoes a name as it then stood.
            echo = {"heading": ""} if line["key"].startswith("scene/") else {}
            notes[line["key"]] = json.dumps(line | echo)
        else:
            actions.append(json.dumps(line))
    noted = _WORD.findall(" ".join(notes.values()))
    placed = frozenset(
        ((*actions[: each["after"]], *map(json.dumps, each.get("line", ()))), each["text"])
        for each in margin.values()  # whose places count along the game as it ends
    ) - {((), "")}
    return heading["seed"], tuple(actions), frozenset(noted), placed


def _begins_with(line, moves):
    """Promoting a variation puts the real PAD or token where it had a stand-in."""
    return len(line) >= len(moves) and all(
        own == move or ('"stand_in"' in move and json.loads(own)["do"] == json.loads(move)["do"])
        for own, move in zip(line, moves, strict=False)
    )


def _holds(work, moves):
    """Whether a game has a line, in itself or in a variation."""
    return any(_begins_with(line, moves) for line, _ in [(work[1], ""), *work[3]])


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
            patch.object(QFileDialog, "getOpenFileName", lambda *_: ("", "")),
            patch.object(NameDialog, "exec", lambda dialog: self.name_a_layout(dialog)),
            patch("desktop.worker_pool.Worker", InThread),
            patch("desktop.pages.game.review.controller.ReviewController.positions", 4),
            # These would reach outside the test.
            patch.object(QPrintDialog, "exec", lambda *_: False),
            patch.object(QDesktopServices, "openUrl", lambda *_: False),
            patch.object(QFile, "moveToTrash", lambda *_: False),
            patch.object(sys, "excepthook", lambda _, error, __: self.errors.append(error)),
        ):
            self.stack.enter_context(each)
        settings.cache_clear()
        settings().animation = False
        self.trail = []  # what has been done
        self.left = set()  # work that is no longer open, and must stay on disk
        self.words = {}  # that must not be lost, each with the page and the field it was typed in
        self.shown = set()  # the words in what is open
        self.given = set()  # what need not be on disk in that very form
        self.knowingly = False  # the player has just asked for something to be destroyed
        self.hurried = False  # the last edit was less than a second ago
        self.start()
        for name, text in reversed(_samples().items()):  # a layout's form would replace the game
            shelf = {".json": "layouts", ".toml": "packs"}.get(Path(name).suffix, "mine")
            (path := folder(shelf) / name).write_bytes(text.encode())
            if path.stem == "a":
                self.window.open_path(path)
        self.files = self.on_disk()
        self.look()

    def start(self):
        self.window = App()
        self.window.setUpdatesEnabled(False)  # painting would take most of the time
        self.window.resize(1280, 720)
        self.window.show()
        self.seen, self.discarded = {}, set()
        self.reopened = {}  # each page's work as it was opened, for one command may also change it
        self.studied = set()  # the variations that have been played
        for page in _PAGES.values():
            self.window.page(page).document.opened.connect(partial(self.note_opening, page))
        self.window.game.document.annotated.connect(self.note_comment)

    def note_opening(self, page):
        document = self.window.page(page).document
        self.reopened[page] = document.is_open and work_in(document.text())
        if page == "packs" and not document.dirty:  # as the editor spells it, after an undo
            self.given.add(self.reopened[page])

    def note_comment(self):
        """A comment may be taken in by the very command that leaves its game."""
        if "game" in self.seen.keys() - self.reopened.keys():
            self.seen["game"] = work_in(self.window.game.document.text())

    def teardown(self):
        if currently_in_test_context():
            note("\n".join(self.trail))
        self.disk.close()
        self.abandon()
        self.stack.close()

    def abandon(self):
        with patch.object(self, "answer", lambda box: self.press(box, "discard")):
            self.close_dialogs()
            self.window.close()
        self.window.deleteLater()
        settle()

    # The player at a dialog

    @staticmethod
    def press(box, id):
        for button in box.buttons():
            if button.objectName() == id:
                button.click()
        box.deleteLater()

    def answer(self, box):
        id = self.random.choice([button.objectName() for button in box.buttons()] or [""])
        self.trail.append(f"{box.text()!r:.80}: {id}")
        if id == "discard":
            self.discarded.add(self.seen.get(getattr(box.parent(), "id", None)))
        self.knowingly |= id in ("discard", "replace") or "not renamed" in box.text()
        self.press(box, id)

    def name_a_layout(self, dialog):
        QTest.keyClicks(dialog.field, f"Layout {next(self.numbers)}")
        return self.random.random() < 0.8

    def close_dialogs(self):
        while isinstance(dialog := fields.front(self.window), QDialog):
            dialog.close()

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
        self.trail.append(f"{move.__name__}{given}")
        move(self, **given)

    def go(self, page, die):
        self.random.seed(die)
        self.close_dialogs()
        self.window.action(page).trigger()
        self.window.activateWindow()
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

    def any_command(self):
        ids = sorted(self.window.commands().keys() - _NOT_RUN)
        own = sorted(self.window.current.commands().keys() - _NOT_RUN)
        self.trail.append(id := self.random.choice(self.random.choice([ids, own or ids])))
        if not QApplication.activeModalWidget():
            self.command(id)
            self.knowingly |= bool(fields.DESTROYS.match(id))

    def click_anything(self):
        self.trail.append(caption := fields.wander(fields.front(self.window), self.random))
        self.knowingly |= bool(fields.DESTROYS.match(caption))
        if caption == "Make a copy":  # which carries on under another name
            self.discarded.add(self.seen.get("packs"))

    def type_a_word(self, paste=False):
        """Gives the field, if there is one."""
        if not (field := fields.some_field(fields.front(self.window), self.random)):
            return None
        word = f"zq{next(self.numbers)}x"
        where = self.window.current.id, fields.name_of(field)
        self.trail.append(f"{word} in {where}")
        if paste:
            QApplication.clipboard().setText(f" {word}")
            QTest.keyClick(field, Qt.Key.Key_V, CTRL)
        else:
            QTest.keyClicks(field, f" {word}")
        if word in fields.text_of(field):
            typed_in[*where, fields.is_work(field)] += 1
            self.words |= {word: where} if fields.is_work(field) else {}
        return field

    def undo_and_redo(self):
        """By keys or by the menu. What redo has been seen to bring back may then be left undone."""
        by_keys, times = self.random.random() < 0.6, self.random.randint(1, 4)

        self.trail.append(f"undo and redo {times} times, {by_keys=}")

        def repeat(id, modifiers):
            for _ in range(times):
                if (
                    focus := (by_keys or QApplication.activeModalWidget())
                    and QApplication.focusWidget()
                ):
                    QTest.keyClick(focus, Qt.Key.Key_Z, modifiers)
                else:
                    self.window.refresh()  # as opening the menu does
                    self.command(id)
                settle()

        repeat("undo", CTRL)
        repeat("redo", CTRL | SHIFT)
        self.nothing_is_lost_unawares()
        if self.random.random() < 0.3:
            repeat("undo", CTRL)
            self.knowingly = True

    @_move(weight=24, page=[*pages, *pages, "packs", "coiled", "library", "records"], die=dice)
    def write(self, page, die):
        """Look about for a field, type or paste in it, and at once do something else."""
        self.go(page, die)
        random = self.random
        document = self.window.page(page).document
        if document and not (document.description or document.target.path) and die % 5:
            self.open_another(die, page)
            self.nothing_is_lost_unawares()
        if page in ("game", "coiled") and die % 2:
            self.playing(page, die, 1)
            self.nothing_is_lost_unawares()
        for _ in range(random.randrange(4)):
            random.choice([self.click_anything, self.click_anything, self.any_command])()
            self.nothing_is_lost_unawares()
        if page == "game" and die % 3:
            self.command("comment")
        if self.type_a_word(paste=random.random() < 0.2):
            save, quit, kill = partial(self.command, "save"), self.quit_and_restart, self.be_killed
            usual = [self.any_command, self.click_anything, self.undo_and_redo, self.type_a_word]
            random.choice([*usual * 3, save, save, settle, partial(quit, die), kill])()

    @_move(weight=3, die=dice)
    def write_on_two_lines_of_play(self, die):
        """Words at a position, at another that takes its place, and at the first again."""
        document = self.go("game", die)
        for again in (False, True):
            self.window.game.view.setFocus()
            self.command(*["undo"] if again else [])
            self.playing("game", die + again, 1)
            self.command("comment")
            self.type_a_word()
            self.nothing_is_lost_unawares()
        if document.record and document.variations():
            self.choose_a_variation(die, "")
            self.type_a_word()

    def edit_the_layout(self, die):
        self.go("workshop", die)
        self.type_a_word()

    @_move(die=dice, faulty=either, hurry=either)
    def edit_the_pack(self, die, faulty, hurry):
        if (document := self.go("packs", die)).target.path:
            document.set(("house", "point_limit"), -1 if faulty else 1000 + die)
            self.hurried = hurry

    @_move(page=pages, die=dice, id=["undo", "redo", "save", "save-as"])
    def use_a_menu(self, page, die, id):
        self.go(page, die)
        self.knowingly = id in ("undo", "redo")
        self.command(id)
        self.hurried = self.hurried or die % 2 == 0

    @_move(die=dice, then=["fit", "save", "play-on"])
    def look_back(self, die, then):
        self.go("game", die)
        self.command(*["step-back"] * (1 + die % 3), then)

    @_move(die=dice)
    def undo_in_the_game(self, die):
        self.go("game", die)
        self.window.game.view.setFocus()
        self.command(*["step-back"] * (die % 3), "undo")

    @_move(die=dice)
    def play_a_variation(self, die):
        document = self.go("game", die)
        self.command(*["step-back"] * (1 + die % 5), "play-on")
        if isinstance(document.mode, InVariation) and document.viewing is None:
            count = document.count
            self.playing("game", die, 1 + die % 4)
            if document.count > max(count, document.mode.parting or 0):
                self.studied.add(tuple(json.dumps(plain(s.action)) for s in document.shown.steps))
            press(self.window.game, "Back to the game")

    @_move(die=dice, then=["", "Promote", "Delete"])
    def choose_a_variation(self, die, then):
        document, notes = self.go("game", die), self.window.game.review.notes
        self.command("comment")
        if notes.isVisible() and (variations := document.variations()):
            notes.lines.setCurrentRow(1 + die % len(variations))
            QTest.keyClick(notes.lines, Qt.Key.Key_Return)
            chosen = variations[die % len(variations)]
            # One that begins by drawing a hidden card cannot be promoted.
            if then == "Delete" or (then and promotable(document.played, chosen) > chosen.parting):
                press(notes, then)
            if then == "Delete" and len(document.variations()) < len(variations):
                gone = moves_of(chosen.tip)
                gone = tuple(json.dumps(plain(action)) for action in gone)
                self.studied = {at for at in self.studied if gone[: len(at)] != at}
                self.knowingly = True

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
    def open_another(self, die, page=None):
        self.random.seed(die)
        self.close_dialogs()
        suffixes = [suffix for suffix, its in _PAGES.items() if page in (None, its)]
        there = (path for path in self.files if path.exists())  # one may just have been renamed
        if not (paths := sorted(path for path in there if path.suffix in suffixes)):
            return
        path = self.random.choice(paths)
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
                self.edit_the_layout(die)
                self.nothing_is_lost_unawares()
            self.command(*["save"] * (die % 2))

    @_move(die=dice)
    def discard_a_recovery_copy(self, die):
        self.random.seed(die)
        if copies := list(recovery.kept()):
            recovery.remove((copy := self.random.choice(copies)).file)
            if copy.info.unsaved:  # Home asks about these, and no others
                self.left.discard(self.files[copy.file])
                self.knowingly = True

    @_move(die=dice)
    def quit_and_restart(self, die):
        self.random.seed(die)
        self.close_dialogs()
        self.window.flush()
        self.look()
        if self.window.close():
            self.left |= {*self.seen.values()} - self.discarded
            self.window.deleteLater()
            settle()
            self.start()

    @_move()
    def be_killed(self):
        """A second after the last key. The disk is put back as it was before the window closed."""
        self.disk.close()
        self.nothing_is_lost_unawares()
        # A draft is left out, since the thread that flushes may rename it at any moment.
        found = {path for path in self.place.rglob("*") if path.is_file() and path.suffix != ".tmp"}
        held = {p: (p.read_bytes(), p.stat()) for p in found}
        warned = any(document.warning for document in self.window.documents().values())
        self.left |= {*self.seen.values()} & {*self.files.values()}
        self.abandon()
        for path in {each for each in self.place.rglob("*") if each.is_file()} - held.keys():
            path.unlink()
        for path, (data, stat) in held.items():
            path.write_bytes(data)
            os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
        self.knowingly = warned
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
        self.in_turn(die, self.edit_the_layout, self.quit_and_restart, self.open_a_recovery_copy)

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
        self.left |= {self.seen.pop(page) for page in self.reopened.keys() & self.seen.keys()}
        self.left -= self.discarded
        self.studied = set() if "game" in self.reopened else self.studied
        for page, document in documents.items():
            work = work_in(document.text())
            for moves in [*self.studied] if page == "game" else ():
                assert _holds(work, moves), "a variation is lost"
                if _begins_with(work[1], moves):
                    self.studied.remove(moves)  # it is the game now, which an undo may take back
            if page in self.reopened:
                self.left -= {work, self.reopened[page]}  # it is in the player's hands again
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
        # So does renaming it.
        self.given |= {before[p] for p in before.keys() - self.files.keys() if p.suffix == ".json"}
        self.given |= {*_nothing(self.window)}
        documents, safe = self.look(), {*self.files.values(), *self.given}
        self.left &= safe if self.knowingly else self.left
        assert self.left <= safe, "work that was left is not on disk"
        bar = self.window.warning_bar
        for page, work in self.seen.items():
            if work not in safe and not (self.hurried and page != "game"):
                warning = documents[page].warning
                assert warning and bar.isVisible() and warning in bar.text.text(), page
        if not self.hurried:
            self.no_word_is_lost(documents)
        self.hurried = False

    def no_word_is_lost(self, documents):
        renaming = "".join(path.read_text("utf-8") for path in folder().glob("renaming.json"))
        # In any case, since a field for a square keeps it in capitals.
        kept = {*_WORD.findall(f"{[*self.files.values()]} {renaming}".lower())}
        # A word that was knowingly replaced may linger in a file, until that is saved over.
        before, self.shown = self.shown, {*_WORD.findall(str(self.seen).lower())}
        for word in before - self.shown if self.knowingly else ():
            self.words.pop(word, None)
        for word in self.outnamed(documents.get("workshop"), renaming):
            self.words.pop(word, None)
        for word in self.words.keys() - kept:
            document = documents.get(self.words[word][0])
            unkept = str(work_in(document.text())) if document and document.warning else ""
            if word not in unkept.lower():
                where = self.words.pop(word)
                told = where[0] == "library" and "not being kept" in words(self.window.notice)
                assert self.knowingly or told, f"a word that was typed in {where} is lost: {word}"
        self.knowingly = False

    def outnamed(self, draft, renaming):
        """The words of a name from the library, which a name typed in the workshop will replace."""
        if not (path := draft and draft.target.path):
            return set()
        typing = renaming if json.dumps(path.name) in renaming else ""
        filed = {*_WORD.findall(self.files.get(path, "") + typing)}
        shown = {*_WORD.findall(draft.title)}
        return filed - shown if shown - filed else set()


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
