import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from desktop.documents.playthrough import Playthrough
from desktop.pages.coiled.editor import NoteEditor
from desktop.pages.coiled.panel import VoyagePanel
from operations.coiled.game import VOYAGE, describe

DOCKED, WIDE = (400, 660), (1280, 690)


class Player:
    """Uses a panel by what is on show in it."""

    def __init__(self, qtbot, panel, document):
        self.qtbot, self.panel, self.document = qtbot, panel, document

    @property
    def state(self):
        return self.document.state

    def visible(self, kind):
        QApplication.processEvents()
        return [widget for widget in self.panel.findChildren(kind) if widget.isVisible()]

    def button(self, words):
        return next(each for each in self.visible(QAbstractButton) if words in each.text())

    def click(self, words):
        button = self.button(words)
        at = button.rect().center()
        at.setX(8)
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton, pos=at)

    def reads(self):
        return "\n".join(label.text() for label in self.visible(QLabel))

    def editor(self, question):
        editors = self.visible(NoteEditor)
        return next(each.text for each in editors if question in each.text.accessibleName())

    def write(self, question, text):
        editor = self.editor(question)
        editor.setFocus()
        self.qtbot.keyClicks(editor, text)

    def press(self, key):
        QApplication.processEvents()
        self.qtbot.keyClick(QApplication.focusWidget(), key)

    def enter(self, text):
        QApplication.processEvents()
        self.qtbot.keyClicks(QApplication.focusWidget(), text)
        self.press(Qt.Key.Key_Return)

    def tab_to(self, words):
        for _ in range(60):
            focus = QApplication.focusWidget()
            if words in (focus.accessibleName() or getattr(focus, "text", str)()):
                return
            self.press(Qt.Key.Key_Tab)
        raise AssertionError(f"Tab never reaches {words}")

    def written(self):
        return [note.text for note in self.document.record.notes.values()]


@pytest.fixture
def sit(qtbot):
    players = []  # qtbot holds widgets only weakly

    def sit(record=None, size=WIDE):
        document = Playthrough(None, VOYAGE, describe)
        panel = VoyagePanel(document)
        qtbot.addWidget(panel)
        panel.resize(*size)
        with qtbot.waitActive(panel):
            panel.show()
            panel.activateWindow()
        panel.setFocus()
        if record:
            document.open(record)
        players.append(Player(qtbot, panel, document))
        return players[-1]

    yield sit
