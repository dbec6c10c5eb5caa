"""A seeded monkey, which clicks, types and runs commands on whatever the window shows."""

from collections import Counter, deque
from pathlib import Path
from random import Random

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QLabel,
    QScrollArea,
    QWidget,
)
from shiboken6 import isValid

from desktop.documents.playthrough import Playthrough
from desktop.shell.registry import PAGES
from resources import FOLDER
from tests import samples
from tests.desktop.app import App
from tests.desktop.hands import LEFT, RIGHT, move

_Key, _Held = Qt.Key, Qt.KeyboardModifier
_TESTS = Path(__file__).parents[2]
_KEYS = [
    *(_Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right, _Key.Key_Return) * 2,
    *(_Key.Key_Tab, _Key.Key_Backtab, _Key.Key_Escape, _Key.Key_Space, _Key.Key_Backspace),
    *(_Key.Key_Delete, _Key.Key_Home, _Key.Key_End, _Key.Key_PageDown, _Key.Key_Shift),
    *(_Key.Key_F2, _Key.Key_Alt, _Key.Key_A, _Key.Key_B, _Key.Key_I, _Key.Key_Z),
]
_HELD = [_Held.NoModifier] * 6 + [_Held.ControlModifier, _Held.ShiftModifier, _Held.AltModifier]
_WORDS = [
    "a",
    "K12",
    "7",
    "-1",
    "3 4",
    "999999",
    " ",
    "<b>&amp;",
    "**x** ",
    "- ",
    "שלום",
    "棋",
    "Ж3",
]
_SIZES = [(900, 500), (1280, 720), (1280, 720), (1600, 900)]


class Monkey:
    """It works from a timer, so that it goes on inside whatever dialog a step has opened."""

    def __init__(self, seed, place):
        self.random, self.place = Random(seed), place
        self.favourite = list(PAGES)[seed % len(PAGES)]  # so that each page gets its share
        self.looking_back = 4  # its weight among the deeds
        self.trail = deque(maxlen=25)
        self.pages, self.commands, self.dialogs = Counter(), Counter(), Counter()
        self._left, self._depth = 0, 0
        self._loop = QEventLoop()
        self._files = sorted(
            path
            for folder in (
                _TESTS / "stored",
                _TESTS / "cases",
                FOLDER / "layouts",
                FOLDER / "packs",
            )
            for path in folder.rglob("*.*")
        )
        self._start()

    def _start(self):
        self.window = App()
        self.window.show()
        self.window.activateWindow()

    def run(self, steps, failed):
        """Until the steps are done, or `failed` says so."""
        self._left, self._failed = steps, failed
        QTimer.singleShot(0, self._tick)
        self._loop.exec()

    def some_file(self, *_):
        """A copy of a sample, so that it can be saved over. A save may be cut to any line."""
        suffix = self.random.choice([".aetherium", ".aetherium", ".voyage", ".json", ".toml"])
        source = self.random.choice([path for path in self._files if path.suffix == suffix])
        data = source.read_bytes()
        if source.suffix in (".aetherium", ".voyage") and self.random.random() < 0.8:
            lines = data.splitlines(keepends=True)
            data = b"".join(lines[: 1 + int(len(lines) * self.random.random() ** 2)])
        (path := self.place / source.name).write_bytes(data)
        return str(path), ""

    def some_name(self, _parent, _title, _start, kinds):
        name = self.random.choice(["", "a", "b", "gone/c"])
        return name and str(self.place / name), self.random.choice(kinds.split(";;"))

    def _tick(self):
        blocker = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if self._left <= 0 or self._failed():
            if not (blocker or self._depth):
                self._loop.quit()
                return
            QTimer.singleShot(1, self._tick)
            if blocker:
                blocker.close()
            return
        QTimer.singleShot(1, self._tick)
        if self._depth and not blocker:
            return
        self._left -= 1
        self._depth += 1
        try:
            self._step(blocker)
        finally:
            self._depth -= 1

    def _step(self, blocker):
        random = self.random
        if not (self.window.isVisible() or blocker):
            self.window.deleteLater()
            self._start()
        self.pages[self.window.current.id] += 1
        dialogs = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        top = blocker or (random.choice(dialogs) if dialogs and random.random() < 0.7 else None)
        if top:
            self.dialogs[type(top).__name__] += 1
        if top and random.random() < 0.06:
            self._do("close", top, top.close)
        elif not top and self.window.current.id != self.favourite and random.random() < 0.04:
            self.trail.append(f"back to {self.favourite}")
            self.window.action(self.favourite).trigger()
        elif not top and random.random() < 0.16:
            deeds = [self._command, self._play, self._look_back, self._open, self._resize]
            random.choices(deeds, [20, 12, self.looking_back, 3, 1])[0]()
        elif widget := self._widget(
            top or random.choice([self.window, *[self.window.current] * 9])
        ):
            moves = [self._click, self._drag, self._wheel, self._key, self._type, self._point]
            weights = (
                [9, 0, 0, 1, 0, 0] if isinstance(widget, QAbstractButton) else [8, 2, 1, 5, 3, 3]
            )
            random.choices(moves, weights)[0](widget)

    def _widget(self, within):
        """Large ones, such as the board, are picked more often."""
        found = [
            each
            for each in (within, *within.findChildren(QWidget))
            if each.isVisible() and each.isEnabled() and not isinstance(each, QScrollArea | QLabel)
            if each.focusPolicy() != Qt.FocusPolicy.NoFocus
            or isinstance(each, QAbstractButton)
            or each is QApplication.activePopupWidget()
        ]
        weights = [1 + each.width() * each.height() / 40_000 for each in found]
        return found and self.random.choices(found, weights)[0]

    def _do(self, what, widget, deed, *details):
        name = widget.accessibleName() or getattr(widget, "text", "")
        named = name() if callable(name) else name
        self.trail.append(f"{what} {type(widget).__name__} {named!r:.40} {details[1:]}")
        deed(*details)

    def _spot(self, widget):
        surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        x, y = (int(self.random.triangular(0, side)) for side in surface.size().toTuple())
        return surface, QPoint(x, y)

    def _point(self, widget):
        self._do("point at", widget, move, *self._spot(widget))

    def _click(self, widget):
        surface, at = self._spot(widget)
        move(surface, at)
        deed = self.random.choice([QTest.mouseClick] * 9 + [QTest.mouseDClick])
        button = self.random.choice([LEFT] * 7 + [RIGHT])
        self._do("click", widget, deed, surface, button, _Held.NoModifier, at)

    def _drag(self, widget):
        def drag(surface, start, end):
            QTest.mousePress(surface, LEFT, pos=start)
            if isValid(surface):
                move(surface, end, LEFT)
            if isValid(surface):
                QTest.mouseRelease(surface, LEFT, pos=end)

        self._do("drag", widget, drag, *self._spot(widget), self._spot(widget)[1])

    def _wheel(self, widget):
        surface, at = self._spot(widget)
        turn, where = QPoint(0, self.random.choice([-120, 120, 30])), QPointF(at)
        still = Qt.MouseButton.NoButton, _Held.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
        event = QWheelEvent(where, surface.mapToGlobal(where), QPoint(), turn, *still)
        self._do("wheel", widget, QApplication.sendEvent, surface, event)

    def _key(self, widget):
        widget.setFocus()
        keys = self.random.choice(_KEYS), self.random.choice(_HELD)
        self._do("key", widget, QTest.keyClick, widget, *keys)

    def _type(self, widget):
        def type_in(widget, text):
            for letter in text:
                if isValid(widget):
                    key = ord(letter.upper())
                    event = QKeyEvent(QKeyEvent.Type.KeyPress, key, _Held.NoModifier, letter)
                    QApplication.sendEvent(widget, event)

        widget.setFocus()
        self._do("type", widget, type_in, widget, self.random.choice(_WORDS))

    def _command(self):
        id = self.random.choice(
            [id for id, a in self.window.menus.actions.items() if a.isEnabled()]
        )
        self._run(id)

    def _run(self, id):
        self.commands[id] += 1
        self.trail.append(f"command {id} on {self.window.current.id}")
        self.window.action(id).trigger()

    def _look_back(self):
        """A review takes several commands in a row, which chance would seldom give."""
        ids = ["activation-back", "mark-back", "play-on", "comment", "try-mistakes", "try-again"]
        for id in ["review", *self.random.sample(ids, 2)]:
            if self.window.action(id).isEnabled() and not QApplication.activeModalWidget():
                self._run(id)

    def _play(self):
        """Some legal moves, since clicks at random seldom get far into a game."""
        document = self.window.document
        self.trail.append("legal moves")
        for _ in range(self.random.randint(1, 3)):
            record = isinstance(document, Playthrough) and document.shown
            if record and (action := samples.next_action(record, self.random)):
                document.act(action)

    def _open(self):
        path = Path(self.some_file()[0])
        self.trail.append(f"open {path.name}")
        self.window.open_path(path)

    def _resize(self):
        self.trail.append("resize")
        self.window.resize(*self.random.choice(_SIZES))
