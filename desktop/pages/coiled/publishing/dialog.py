"""The book before it is exported: its pages to leaf through, and the choices that shape them."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QSizePolicy, QWidget

from desktop import dialogs
from desktop.export.paper import PAPERS, usual_paper
from desktop.long_work import Cancelled, run_long
from desktop.pages.coiled.parts import Tool
from desktop.pages.coiled.publishing.edition import Edition, edition
from desktop.pages.coiled.publishing.export import FORMS, export_book
from desktop.pages.coiled.publishing.pages import Proof, proof
from desktop.widgets.parts import button, column, em, heading, holding, label, row
from operations.coiled.book import Book
from operations.core.workers import Progress
from operations.storage.files import FileError

T = TypeVar("T")

_EDITIONS = {
    "Story": "Your writing, with only the facts that a reader needs.",
    "Full log": "Your writing, with every roll, move and figure.",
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
    exported = Signal(object)  # a Path

    def __init__(self, parent: QWidget, book: Book, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Make the book")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._book, self._name = book, name
        self.spread = Spread()
        self.edition = _choice("Edition", list(_EDITIONS))
        self.form = _choice("Form", list(FORMS.values()))
        self.paper = _choice("Paper", [paper.capitalize() for paper in PAPERS])
        self.paper.setCurrentIndex(list(PAPERS).index(usual_paper()))
        self.loose = QCheckBox("With the loose leaves")
        self._about_edition, self._about_form = (label(scale=0.92, muted=True) for _ in range(2))
        self._place = label(muted=True, wrap=False)
        self.save = button("Export…", self._export, primary=True)
        self.save.setDefault(True)
        choices = column(
            *(heading("Edition"), self.edition, self._about_edition, self.loose, heading("")),
            *(heading("Form"), self.form, self._about_form, self.paper, None),
            row(button("Close", self.reject), self.save),
        )
        side = holding(choices)
        side.setFixedWidth(em(13))
        back, forward = (
            Tool(picture, name, partial(self.spread.turn, by))
            for picture, name, by in (("back", "Previous pages", -1), ("forward", "Next pages", 1))
        )
        pages = column(self.spread, row(None, back, self._place, forward, None), gap=4)
        self.setLayout(row(pages, side, margin=12, gap=14, grow=0))
        self.loose.setVisible(bool(book.loose_pages()))
        room = parent.window().size().expandedTo(QSize(em(50), em(28)))
        self.resize(QSize(em(72), em(46)).boundedTo(room * 0.94))
        for changed in (
            self.edition.currentIndexChanged,
            self.paper.currentIndexChanged,
            self.loose.toggled,
        ):
            changed.connect(self.set_pages)
        self.form.currentIndexChanged.connect(self._explain)
        self.spread.turned.connect(self._explain)
        self.spread.setFocus()
        self._explain()

    @property
    def _suffix(self) -> str:
        return list(FORMS)[self.form.currentIndex()]

    @property
    def _paper(self) -> str:
        return list(PAPERS)[self.paper.currentIndex()]

    def _run(self, title: str, use: Callable[[Edition, str, Progress], T]) -> T:
        """Nothing can write in the book meanwhile, since this dialog is modal."""
        story, loose, paper = not self.edition.currentIndex(), self.loose.isChecked(), self._paper
        gather = partial(edition, self._book, story=story, loose=loose)
        return run_long(self, title, lambda progress: use(gather(), paper, progress))

    def set_pages(self) -> None:
        try:
            self.spread.show_proof(self._run("Setting the pages…", proof))
        except Cancelled:
            self.spread.show_proof(None)

    def _explain(self) -> None:
        self._about_edition.setText(list(_EDITIONS.values())[self.edition.currentIndex()])
        self._about_form.setText(_REMARKS[self._suffix])
        self.paper.setVisible(self._suffix == ".pdf")
        numbers, whole = "–".join(str(n + 1) for n in self.spread.shown), self.spread.proof
        self._place.setText(f"{numbers} of {len(whole.pages)}" if whole else "No preview")

    def _export(self) -> None:
        kinds = {self._suffix: FORMS[self._suffix]} | FORMS
        if not (path := dialogs.path_to_save(self, "Export the log book", self._name, kinds)):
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
