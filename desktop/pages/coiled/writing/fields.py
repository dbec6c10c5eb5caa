"""Fields for the voyage's one-line notes, such as names. They share its one history."""

from random import Random

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.documents.editor import Editor
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import GlyphButton
from desktop.pages.coiled.style import serif
from desktop.widgets.parts import font, row
from operations.coiled.names import MAX_LENGTH, Nameable, rolled_name
from operations.coiled.pack import NameKind
from operations.core.record import Note, Picture

_NOUNS = {NameKind.HARVESTER: "Harvester", NameKind.EEB: "EEB"}


def travels(event: QKeyEvent, voyage: VoyageDocument) -> bool:
    """If the key is undo or redo, have the voyage do it, since no field has its own."""
    if undoes := event.matches(QKeySequence.StandardKey.Undo):
        voyage.undo()
    elif redoes := event.matches(QKeySequence.StandardKey.Redo):
        voyage.redo()
    return undoes or redoes


class NoteField(QLineEdit):
    """A field for the note with this key. It follows changes, and shows `unwritten` for none."""

    def __init__(
        self,
        voyage: VoyageDocument,
        key: str,
        name: str,
        unwritten: str = "",
        most: int = MAX_LENGTH,
    ) -> None:
        super().__init__(placeholderText=name, maxLength=most)
        self._voyage, self.key = voyage, key
        self.setAccessibleName(name)
        self.setText(voyage.draft(key).text or unwritten)
        self.setCursorPosition(0)
        self._editor = Editor(self, voyage, self._keep)
        self.textEdited.connect(self._editor.touch)
        self.editingFinished.connect(self.end_step)
        voyage.wrote.connect(self._follow)

    def _keep(self) -> None:
        self._voyage.write(Note(self.key, self.text()), grows=True)

    def end_step(self) -> None:
        self._editor.commit()
        self._voyage.history.close()

    def _follow(self, item: Note | Picture) -> None:
        if isinstance(item, Note) and item.key == self.key and item.text != self.text():
            self.setText(item.text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not travels(event, self._voyage):
            if self.hasSelectedText():  # so that what is typed over is one undo away
                self.end_step()
            super().keyPressEvent(event)


class NameField(QWidget):
    """A title that is also where its subject is named, with a die that rolls a name."""

    def __init__(self, voyage: VoyageDocument, subject: Nameable, scale: float) -> None:
        super().__init__()
        self._voyage, self.subject = voyage, subject
        invitation = f"Name this {_NOUNS.get(subject.kind, subject.kind)}"
        self.line = NoteField(voyage, subject.key, invitation, voyage.book.names.given(subject))
        self.line.setProperty("writing", True)
        self.line.setFont(serif(font(scale)))
        self.line.setToolTip(invitation)
        self.setFocusProxy(self.line)
        self.setLayout(row(self.line, GlyphButton("roll", "Roll a name", self.roll), gap=2))

    def roll(self) -> None:
        self.line.end_step()
        name = rolled_name(self._voyage.book.start.pack, self.subject.kind, Random())
        self._voyage.write(Note(self.subject.key, name))
