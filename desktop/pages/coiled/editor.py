"""Where the player writes under one entry of the log book."""

from collections.abc import Callable
from functools import partial
from math import ceil
from pathlib import Path

from PySide6.QtCore import QMimeData, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QImage,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QTextEdit, QWidget

from desktop import dialogs
from desktop.documents.playthrough import Playthrough
from desktop.pages.coiled import pictures
from desktop.widgets import images
from desktop.widgets.parts import alert, button, clear, column, em, fill, font, label, row
from operations.coiled.state import Voyage
from operations.core.record import Note, Picture

_KEEP_AFTER_MS = 400
_BORDER = """
QTextEdit { border: 1px solid palette(mid); border-radius: 5px; background: palette(base); }
QTextEdit:focus { border-color: palette(link); }
"""


class _Text(QTextEdit):
    """Plain text that grows to fit. Pictures pasted or dropped on it are handed on."""

    pasted = Signal(QImage)
    dropped = Signal(Path)
    browsing = Signal()
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setStyleSheet(_BORDER)
        self.setFont(font(1.08))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(6)
        self.lines = 1
        self.document().documentLayout().documentSizeChanged.connect(self.fit)

    def fit(self) -> None:
        least = self.lines * self.fontMetrics().lineSpacing() + 12
        self.setFixedHeight(max(least, ceil(self.document().size().height())) + 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the page scrolls instead

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasImage() or bool(pictures.dropped_files(source))

    def insertFromMimeData(self, source: QMimeData) -> None:
        # Word processors offer a picture of copied text too; browsers, the address of a picture.
        prose = len(source.text().split()) > 1
        if files := pictures.dropped_files(source):
            for path in files[: pictures.MAX_PER_ENTRY + 1]:
                self.dropped.emit(path)
        elif source.hasImage() and not prose:
            self.pasted.emit(QImage(source.imageData()))
        else:
            self.insertPlainText(source.text())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addSeparator()
        menu.addAction("Add a Picture…", self.browsing.emit)
        menu.popup(event.globalPos())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class _Thumbnail(QWidget):
    def __init__(self, image: QImage) -> None:
        super().__init__()
        self.setAccessibleName("Picture")
        self._image = image
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(min(image.height(), em(11)))

    def paintEvent(self, event: QPaintEvent) -> None:
        fit, ratio = Qt.AspectRatioMode.KeepAspectRatio, self.devicePixelRatioF()
        size: QSize = self._image.size().scaled(self.size(), fit)
        sharp = self._image.scaled(size * ratio, fit, Qt.TransformationMode.SmoothTransformation)
        QPainter(self).drawImage(QRectF(0, 0, size.width(), size.height()), sharp)


class NoteEditor(QWidget):
    """Its draft goes to the document as it is typed. Editors of the same Note keep in step."""

    def __init__(self, document: Playthrough[Voyage], key: str, heading: str) -> None:
        super().__init__()
        assert document.record
        self._document, self._record = document, document.record
        self.key, self._heading = key, heading
        self._pictures: tuple[str, ...] = ()
        self.text = _Text()
        self.text.setAccessibleName(heading or "Log book page")
        self.text.setPlaceholderText("Write here, or paste a picture")
        self.problem = alert()
        self._gallery = column()
        self.setLayout(column(self.text, self._gallery, self.problem, gap=4))
        self.problem.hide()
        self._timer = QTimer(self, singleShot=True, interval=_KEEP_AFTER_MS)
        self._show(self._kept())
        self._timer.timeout.connect(self._keep)
        self.text.textChanged.connect(self._typed)
        self.text.left.connect(self._keep_draft)
        self.text.pasted.connect(self._paste)
        self.text.dropped.connect(self._drop)
        self.text.browsing.connect(self.browse)
        document.flushing.connect(self.flush)
        document.wrote.connect(self._follow)

    def flush(self) -> None:
        if self.text.hasFocus():
            QGuiApplication.inputMethod().commit()  # a word still being composed
        self._keep_draft()

    def browse(self) -> None:
        kinds = images.FILTER
        if path := dialogs.path_to_open(self, "Add a picture", kinds):
            self._drop(path)

    def _kept(self) -> Note:
        return self._record.notes.get(self.key, Note(self.key, "", self._heading))

    def _typed(self) -> None:
        # Not restarted by each key, or steady typing would never be kept.
        if not self._timer.isActive():
            self._timer.start()

    def _keep_draft(self) -> None:
        if self._timer.isActive():
            self._keep()

    def _keep(self, shown: tuple[str, ...] | None = None) -> None:
        self._timer.stop()
        text = self.text.toPlainText()
        kept = self._kept()
        note = Note(self.key, text, self._heading, kept.pictures if shown is None else shown)
        changed = (note.text, note.pictures) != (kept.text, kept.pictures)
        if changed and self._document.record is self._record:
            self._document.keep(note)

    def _follow(self, item: Note | Picture) -> None:
        if isinstance(item, Note) and item.key == self.key and not self._timer.isActive():
            self._show(self._kept())

    def _show(self, note: Note) -> None:
        if note.text != self.text.toPlainText():
            self.text.setPlainText(note.text)
            self.text.moveCursor(self.text.textCursor().MoveOperation.End)
            self._timer.stop()
        if note.pictures != self._pictures:
            self._pictures = note.pictures
            clear(self._gallery)
            for key in note.pictures[: pictures.MAX_PER_ENTRY]:
                image = pictures.stored(self._record, key)
                view = label("This picture is damaged.") if image is None else _Thumbnail(image)
                remove = button("Remove", partial(self._remove, key))
                remove.setAccessibleName("Remove picture")
                fill(self._gallery, row(view, column(remove, None)))

    def _paste(self, image: QImage) -> None:
        self._add(lambda: image)

    def _drop(self, path: Path) -> None:
        self._add(lambda: images.from_file(path))

    def _add(self, read: Callable[[], QImage]) -> None:
        try:
            if len(self._pictures) >= pictures.MAX_PER_ENTRY:
                raise images.PictureError(f"An entry holds {pictures.MAX_PER_ENTRY} pictures.")
            picture = pictures.prepare(read())
        except images.PictureError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        self.problem.hide()
        self._document.keep(picture)  # a full voyage refuses it, and the window says so
        if picture.key not in self._pictures and self._record.pictures.get(picture.key) == picture:
            self._keep((*self._pictures, picture.key))

    def _remove(self, key: str) -> None:
        question = "Remove this picture?"
        if dialogs.confirm(self, question, "Undo will not bring it back.", "Remove"):
            self.text.setFocus()
            self._keep(tuple(other for other in self._pictures if other != key))
            if not any(key in note.pictures for note in self._record.notes.values()):
                self._document.keep(Picture(key, b""))  # gives its room back
