"""The book before it is exported: its pages to leaf through, and the choices that shape them."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QSizePolicy, QTabWidget, QWidget

from desktop import dialogs
from desktop.export.paper import PAPERS, usual_paper
from desktop.long_work import Cancelled, run_long
from desktop.pages.coiled.cast import choose_picture
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.parts import GlyphButton
from desktop.pages.coiled.publishing.edition import (
    AUTHOR,
    COVER,
    SUBTITLE,
    Choices,
    Edition,
    Extent,
    edition,
)
from desktop.pages.coiled.publishing.export import FORMS, export_book
from desktop.pages.coiled.publishing.pages import Proof, proof
from desktop.pages.coiled.publishing.scenes import SceneList
from desktop.pages.coiled.writing.fields import NoteField
from desktop.widgets.parts import button, column, em, heading, holding, label, link, row
from operations.coiled import names
from operations.coiled.prose import Style
from operations.core.record import Note
from operations.core.workers import Progress
from operations.storage.files import FileError

T = TypeVar("T")

_EDITIONS = {
    Extent.PROSE: ("Prose", "Your writing and pictures, under their headings."),
    Extent.STORY: ("Story", "Your writing, with the facts that a reader needs."),
    Extent.FULL: ("Full log", "Your writing, with every roll, move and figure."),
}
_REMARKS = {
    ".pdf": "To print, or to send.",
    ".html": "One file with all of this in it, which fits itself to any screen.",
    ".md": "For Obsidian and the like. Its pictures go in a folder beside it.",
}
_TURNS = {Qt.Key.Key_Left: -1, Qt.Key.Key_PageUp: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: 1}
_NOTCH = 120


class Spread(QWidget):
    """Two pages side by side. Only those are ever drawn."""

    turned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview. The arrow keys turn its pages")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.proof: Proof | None = None
        self.first = 0
        self._images: dict[tuple[int, int], QImage] = {}
        self._wheeled = 0

    @property
    def shown(self) -> range:
        return range(self.first, min(self.first + 2, len(self.proof.pages) if self.proof else 0))

    def show_proof(self, shown: Proof | None) -> None:
        self.proof, self._images = shown, {}
        self.turn(0)

    def turn(self, by: int) -> None:
        last = len(self.proof.pages) - 1 if self.proof else 0
        self.first = max(0, min(self.first + 2 * by, last - last % 2))
        self.update()
        self.turned.emit()

    def turn_to(self, page: int) -> None:
        self.turn(page // 2 - self.first // 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.fillRect(self.rect(), QColor("#3a4152"))
        if not self.proof:
            return
        room = QSizeF(self.width() / 2 - 14, self.height() - 20)
        size = self.proof.size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio).toSize()
        width = round(size.width() * self.devicePixelRatioF())
        self._images = {
            (n, width): self._images.get((n, width)) or self.proof.image(n, width)
            for n in self.shown
        }
        for (number, _), image in self._images.items():
            left = self.width() // 2 + (2 if number % 2 else -size.width() - 2)
            painter.drawImage(
                QRectF(left, (self.height() - size.height()) // 2, size.width(), size.height()),
                image,
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if by := _TURNS.get(Qt.Key(event.key())):
            self.turn(by)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheeled -= event.angleDelta().y()
        if abs(self._wheeled) >= _NOTCH:
            self.turn(1 if self._wheeled > 0 else -1)
            self._wheeled = 0


def _choice(name: str, captions: list[str]) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    made.addItems(captions)
    return made


class BookDialog(QDialog):
    """The dialog that makes a book. What is typed or chosen in it is kept with the voyage."""

    exported = Signal(object)  # a Path

    def __init__(self, parent: QWidget, voyage: VoyageDocument) -> None:
        super().__init__(parent)
        self.setWindowTitle("Make the book")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._voyage, self._set_from = voyage, dict[str, Note]()
        self.spread, self.scenes = Spread(), SceneList(voyage)
        self._place = label(muted=True, wrap=False)
        self.save = button("Export…", self._export, primary=True)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self._choices(), "Book")
        self.tabs.addTab(self.scenes, "Scenes")
        side = holding(column(self.tabs, row(button("Close", self.reject), self.save)))
        side.setFixedWidth(em(18))
        back, forward = (
            GlyphButton(picture, name, partial(self.spread.turn, by))
            for picture, name, by in (("back", "Previous pages", -1), ("forward", "Next pages", 1))
        )
        pages = column(self.spread, row(None, back, self._place, forward, None), gap=4)
        self.setLayout(row(pages, side, margin=12, gap=14, grow=0))
        room = parent.window().size().expandedTo(QSize(em(50), em(30)))
        self.resize(QSize(em(78), em(46)).boundedTo(room * 0.96))
        # Not at once: the widget that asks may be one that setting the pages replaces.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._follow_notes)
        self.scenes.edited.connect(lambda: self._soon.start())
        self.scenes.chosen.connect(self._turn_to)
        self.spread.turned.connect(self._explain)
        self.spread.setFocus()
        self._explain()

    def _choices(self) -> QWidget:
        voyage, book = self._voyage, self._voyage.book
        self.edition = _choice("Edition", [name for name, _ in _EDITIONS.values()])
        self.form = _choice("Form", list(FORMS.values()))
        self.paper = _choice("Paper", [paper.capitalize() for paper in PAPERS])
        self.paper.setCurrentIndex(list(PAPERS).index(usual_paper()))
        self.loose, self.questions = (
            QCheckBox("With the loose leaves"),
            QCheckBox("With the questions"),
        )
        self.typeset = QCheckBox("Curly quotes and dashes")
        self.typeset.setChecked(True)
        self.questions.setChecked(True)  # an answer makes little sense without its question
        self._about_edition, self._about_form = (label(scale=0.92, muted=True) for _ in range(2))
        title = names.of_voyage(book.start)
        self.fields = (
            NoteField(voyage, title.key, "Title", book.names.given(title)),
            NoteField(voyage, SUBTITLE, "Subtitle"),
            NoteField(voyage, AUTHOR, "Author"),
        )
        self._uncover = link("Use ours", partial(self._set_cover, own=False))
        cover = row(
            link("Choose a cover picture…", partial(self._set_cover, own=True)), None, self._uncover
        )
        parts = column(
            *(heading("Cover"), *self.fields, cover),
            *(heading("Edition"), self.edition, self._about_edition),
            *(self.typeset, self.questions, self.loose),
            *(heading("Form"), row(self.form, self.paper), self._about_form, None),
            margin=8,
        )
        sheet = holding(parts)
        self.loose.setVisible(bool(book.loose_leaves()))
        blocks = (block for scene in book.scenes for block in book.text(scene))
        self.questions.setVisible(any(getattr(b, "style", None) is Style.QUESTION for b in blocks))
        for field in self.fields:
            field.editingFinished.connect(lambda: self._soon.start())
        for choice in (self.edition, self.paper):
            choice.currentIndexChanged.connect(self.set_pages)
        for box in (self.loose, self.questions, self.typeset):
            box.toggled.connect(self.set_pages)
        self.form.currentIndexChanged.connect(self._explain)
        return sheet

    def _set_cover(self, *, own: bool) -> None:
        self._voyage.commit()
        if own:
            choose_picture(self, self._voyage, COVER, "A picture for the cover")
        else:
            self._voyage.write(Note(COVER, ""))
        self.set_pages()
        self.spread.turn_to(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field only finishes what is typed there."""
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entered and self.spread.hasFocus():
            self._export()
        elif not entered:
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._voyage.commit()
        super().done(result)

    @property
    def _suffix(self) -> str:
        return list(FORMS)[self.form.currentIndex()]

    @property
    def _extent(self) -> Extent:
        return list(_EDITIONS)[self.edition.currentIndex()]

    def _run(self, title: str, use: Callable[[Edition, str, Progress], T]) -> T:
        """Do long work on the edition. The progress dialog is modal, so the book cannot change."""
        self._voyage.commit()
        ticks = (box.isChecked() for box in (self.loose, self.questions, self.typeset))
        gather = partial(edition, self._voyage.book, Choices(self._extent, *ticks))
        paper = list(PAPERS)[self.paper.currentIndex()]
        return run_long(self, title, lambda progress: use(gather(), paper, progress))

    def _follow_notes(self) -> None:
        if self.isVisible() and self._set_from != self._voyage.book.record.notes:
            self.set_pages()

    def set_pages(self) -> None:
        try:
            made = self._run("Setting the pages…", proof)
        except Cancelled:
            self.spread.show_proof(None)
        else:
            self._set_from = dict(self._voyage.book.record.notes)
            self.spread.show_proof(made)
            self.scenes.show_edition(made.edition)

    def _turn_to(self, scene: str) -> None:
        if (made := self.spread.proof) and scene in made.places:
            self.spread.turn_to(made.places[scene].page)

    def _explain(self) -> None:
        numbers, whole = "–".join(str(n + 1) for n in self.spread.shown), self.spread.proof
        empty = " There is none yet." if whole and not whole.edition.chapters else ""
        self._about_edition.setText(_EDITIONS[self._extent][1] + empty)
        self._about_form.setText(_REMARKS[self._suffix])
        self._uncover.setVisible(bool(self._voyage.book.note(COVER)))
        self.paper.setVisible(self._suffix == ".pdf")
        self._place.setText(f"{numbers} of {len(whole.pages)}" if whole else "No preview")

    def _export(self) -> None:
        kinds = {self._suffix: FORMS[self._suffix]} | FORMS
        if not (
            path := dialogs.path_to_save(self, "Export the log book", self._voyage.title, kinds)
        ):
            return
        try:
            self._run("Making the book…", partial(export_book, path))
        except FileError as error:
            dialogs.complain(self, "The log book was not exported.", error)
        except Cancelled:
            pass
        else:
            self.exported.emit(path)
            self.accept()
