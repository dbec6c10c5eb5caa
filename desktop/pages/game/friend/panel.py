"""The top of the dock in a game with a friend: how it is carried, and the talk."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QPushButton, QWidget

from desktop.documents.editor import Editor
from desktop.pages.game.document import GameDocument
from desktop.pages.game.modes.friend import WithFriend
from desktop.pages.requests import PlayFriend, pasted
from desktop.widgets.flow import Flow
from desktop.widgets.parts import clear, column, em, heading, holding, label, rule
from operations.aetherium.remote import wording
from operations.aetherium.remote.consent import Request
from operations.aetherium.remote.match import Match
from operations.aetherium.remote.messages import MAX_CHAT
from operations.aetherium.remote.umpire import Remark
from operations.core.record import Note
from operations.core.text import isolated

_DRAFT = "draft/chat"  # the note with what is typed and not yet said


def line_of(item: Remark | Request, match: Match) -> str:
    if isinstance(item, Request):
        return isolated(f"— {wording.asked(item, match)}{wording.fate(item)}")
    # On one line, so that nobody can pass off a line as another's.
    return isolated(f"{match.names[item.player - 1]}: {' '.join(item.text.split())}")


class Panel(QWidget):
    code_pasted = Signal()

    def __init__(self, document: GameDocument) -> None:
        super().__init__()
        self._document = document
        self._typed = ""  # in the entry, as of the last key
        self.way, self.status = heading(""), label(scale=0.95)
        self._links = Flow(gap=10)
        self.talk = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.talk.setAccessibleName("Chat")
        self.talk.setFixedHeight(em(4.4))
        bar = self.talk.verticalScrollBar()  # a line can wrap anew, and the last must stay in sight
        bar.rangeChanged.connect(lambda _, end: bar.setValue(end))
        self.entry = QLineEdit(placeholderText="Say something…", maxLength=MAX_CHAT)
        self.entry.setAccessibleName("Say something to your friend")
        self.entry.returnPressed.connect(self.say)
        self.entry.textEdited.connect(self._edited)
        self._editor = Editor(self.entry, document, self._keep)
        document.opened.connect(self._opened)
        self._opened()
        parts = self.way, self.status, holding(self._links), self.talk, self.entry
        self.setLayout(column(column(*parts, margin=8, gap=4), rule(across=True), gap=0))

    def present(self, match: Match, way: str, status: str, *links: QPushButton) -> None:
        self.way.setText(way.upper())
        self.status.setText(isolated(status))
        self.status.setVisible(bool(status))
        clear(self._links)
        for each in links:
            self._links.addWidget(each)
            each.show()
        text = "\n".join(line_of(item, match) for item in match.umpire.talk)
        if text != self.talk.toPlainText():
            self.talk.setPlainText(text)
            self.talk.moveCursor(self.talk.textCursor().MoveOperation.End)
        self.talk.setVisible(bool(text))
        self.entry.setVisible(bool(match.heard))

    def _opened(self) -> None:
        note = self._document.record and self._document.record.notes.get(_DRAFT)
        self._put(note.text if note else "")

    def _put(self, text: str) -> None:
        self._typed = text
        self.entry.setText(text)

    def _keep(self) -> None:
        self._document.keep(Note(_DRAFT, self._typed))

    def _edited(self, text: str) -> None:
        """The focus is often here when the friend's code is pasted."""
        if isinstance(pasted(text), PlayFriend):
            self._put(self._typed)
            self.code_pasted.emit()
        else:
            self._typed = text
            self._editor.touch()

    def say(self) -> None:
        """Say whatever has been typed."""
        text = self.entry.text().strip()
        if text and WithFriend.of(self._document).do(lambda match: match.chat(text)):
            self._put("")
            self._keep()
