import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QPushButton

from operations.coiled import prose
from operations.coiled.prose import SCENE
from tests.desktop import hands
from tests.desktop.hands import CTRL, settle

DOCKED, WIDE, SMALL = "docked", "wide", "small"


class Player:
    """Uses the window by what is on show in it."""

    def __init__(self, window):
        self.window, self.page = window, window.voyage
        self.panel, self.document = self.page.panel, self.page.document
        self.logbook, self.controls = self.panel.logbook, self.panel.controls
        self.instruments, self.editor = self.panel.instruments, self.logbook.editor

    @property
    def state(self):
        return self.document.state

    @property
    def moves(self):
        return len(self.document.record.steps)

    @property
    def focus(self):
        settle()
        return QApplication.focusWidget()

    def visible(self, kind):
        settle()
        return [widget for widget in self.panel.findChildren(kind) if widget.isVisible()]

    def button(self, words):
        return next(each for each in self.visible(QAbstractButton) if words in each.text())

    def click(self, button):
        button = self.button(button) if isinstance(button, str) else button
        at = button.rect().center()
        at.setX(8)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=at)
        settle()

    def choose(self, words):
        """From one of the bar's menus."""
        menus = (each.menu() for each in self.visible(QPushButton) if each.menu())
        next(each for menu in menus for each in menu.actions() if words in each.text()).trigger()
        settle()

    def reads(self):
        return hands.words(self.panel)

    def topic(self):
        """Of the scene that is being written."""
        assert self.focus is self.editor, self.focus
        return self.logbook.scene.key.split("/")[2]

    def asked(self):
        return [each.topic for _, each in self.instruments.questions.asked]

    def text(self):
        return self.editor.toPlainText().replace("\ufffc", "⬡")

    def type(self, text):
        for number, line in enumerate(text.split("\n")):
            if number:
                self.press(Qt.Key.Key_Return)
            for letter in line:  # the focus may move after any of them
                if letter.isascii():
                    QTest.keyClicks(QApplication.focusWidget(), letter)
                else:
                    key = QKeyEvent(QEvent.Type.KeyPress, 0, hands.PLAIN, letter)
                    QApplication.sendEvent(QApplication.focusWidget(), key)
        settle()

    def press(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        settle()
        hands.key(key, modifiers)

    def go_on(self):
        self.press(Qt.Key.Key_Return, CTRL)

    def tab_to(self, words):
        for _ in range(60):
            if words in (self.focus.accessibleName() or getattr(self.focus, "text", str)()):
                return
            self.press(Qt.Key.Key_Tab)
        raise AssertionError(f"Tab never reaches {words}")

    def notes(self):
        self.document.commit()
        return [note for note in self.document.record.notes.values() if note.text]

    def written(self):
        return [
            *filter(
                None, (prose.plain(prose.read(n)) for n in self.notes() if n.key.startswith(SCENE))
            )
        ]

    def undo(self, times=1):
        for _ in range(times):
            self.press(Qt.Key.Key_Z, CTRL)

    def redo(self, times=1):
        for _ in range(times):
            self.press(Qt.Key.Key_Z, CTRL | hands.SHIFT)

    def select(self, words):
        self.editor.moveCursor(QTextCursor.MoveOperation.Start)
        assert self.editor.find(words)

    def sees(self, widget):
        """Whether all of it is in sight."""
        QTest.qWait(20)
        widget = widget.viewport() if widget is self.editor else widget
        return widget.visibleRegion().boundingRect() == widget.rect()

    def take_up(self, record):
        """With the app's dice, though a scripted voyage's rolls count as typed."""
        self.document.open(record)
        self.document.real_dice = False
        self.document.changed.emit()


@pytest.fixture
def sit(window):
    def sit(record=None, size=WIDE):
        window.run("new-voyage")
        if size == DOCKED:
            window.dock.beside()
        if size == SMALL:
            window.resize(900, 500)
        if record:
            Player(window).take_up(record)
        settle()
        return Player(window)

    return sit
