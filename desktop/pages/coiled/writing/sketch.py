"""A small pad to draw on. The sketch is in the log from its first stroke."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QButtonGroup, QDialog, QLineEdit, QSizePolicy, QToolButton, QWidget

from desktop import dialogs
from desktop.documents.editor import Editor
from desktop.pages.coiled import pictures
from desktop.pages.coiled.document import VoyageDocument
from desktop.pages.coiled.pictures import SKETCH_PAPER, SKETCH_SHEET
from desktop.pages.coiled.writing.picture_dialog import MAX_CAPTION
from desktop.widgets.parts import alert, button, column, em, row
from operations.core.record import Picture
from operations.core.rules import Refusal

_INKS = {
    "Black": "#1b2130",
    "Blue": "#2b56b3",
    "Green": "#2e8b57",
    "Gold": "#e0a63a",
    "Red": "#c4392d",
    "Pink": "#d16ba5",
    "Eraser": SKETCH_PAPER,
}
_NIBS = {"Fine": 4, "Medium": 10, "Broad": 34}


@dataclass
class Stroke:
    colour: str
    width: int
    points: list[QPointF] = field(default_factory=list)

    def paint(self, painter: QPainter) -> None:
        painter.setPen(
            QPen(
                QColor(self.colour),
                self.width,
                c=Qt.PenCapStyle.RoundCap,
                j=Qt.PenJoinStyle.RoundJoin,
            )
        )
        # Curving through the midpoints hides the corners of a mouse's path.
        path = QPainterPath(self.points[0])
        for point, following in pairwise(self.points):
            path.quadTo(point, (point + following) / 2)
        path.lineTo(self.points[-1] + QPointF(0.01, 0))
        painter.drawPath(path)


class SketchCanvas(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Sketch")
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(SKETCH_SHEET / 4)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.strokes: list[Stroke] = []
        self.colour, self.nib = _INKS["Black"], _NIBS["Fine"]

    def sizeHint(self) -> QSize:
        return SKETCH_SHEET / 2

    def _sheet(self) -> QRectF:
        size = SKETCH_SHEET.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        return QRectF((self.width() - size.width()) / 2, 0, size.width(), size.height())

    def _paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(sheet := QRectF(QPointF(), SKETCH_SHEET))
        painter.fillRect(sheet, QColor(SKETCH_PAPER))
        for stroke in self.strokes:
            stroke.paint(painter)

    def image(self) -> QImage:
        image = QImage(SKETCH_SHEET, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self._paint(painter)
        return image

    def undo(self) -> None:
        del self.strokes[-1:]
        self.update()
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, sheet = QPainter(self), self._sheet()
        painter.translate(sheet.topLeft())
        painter.scale(scale := sheet.width() / SKETCH_SHEET.width(), scale)
        self._paint(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.strokes.append(
                Stroke(self.colour, self.nib * (3 if self.colour == SKETCH_PAPER else 1))
            )
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self.strokes:
            sheet = self._sheet()
            point = (event.position() - sheet.topLeft()) * (SKETCH_SHEET.width() / sheet.width())
            self.strokes[-1].points.append(point)
            self.update()
            self.changed.emit()


def _dot(colour: QColor, share: float) -> QPixmap:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor("#8a93a6"), 3))
        painter.setBrush(colour)
        painter.drawEllipse(QPointF(32, 32), 29 * share, 29 * share)
    return pixmap


class SketchPad(QDialog):
    """A dialog to draw in. `place` logs the sketch and its caption, or raises Refusal."""

    def __init__(
        self, parent: QWidget, voyage: VoyageDocument, place: Callable[[Picture, str], None]
    ) -> None:
        super().__init__(parent)
        self._place, self._key = place, secrets.token_hex(10)
        self.problem = alert()
        self.problem.hide()
        self.setWindowTitle("Sketch")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.canvas = SketchCanvas()
        self.caption = QLineEdit(placeholderText="Caption", maxLength=MAX_CAPTION)
        self.caption.setAccessibleName("Caption")
        text = self.palette().text().color()
        inks = self._choices("colour", {n: (c, _dot(QColor(c), 1)) for n, c in _INKS.items()})
        nibs = self._choices("nib", {n: (w, _dot(text, 0.18 + w / 45)) for n, w in _NIBS.items()})
        inks[-1].setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        undo = button("Undo", self.canvas.undo)
        undo.setShortcut(QKeySequence(QKeySequence.StandardKey.Undo))
        add = button("Done", self.accept, primary=True)
        add.setDefault(True)
        foot = row(self.caption, button("Throw away", self._throw_away), add)
        self.setLayout(
            column(
                row(*inks, None, *nibs, None, undo, gap=2),
                self.canvas,
                self.problem,
                foot,
                margin=12,
                gap=8,
            )
        )
        self.canvas.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.canvas.setFocus()
        self._editor = Editor(self, voyage, self._keep)
        self.canvas.changed.connect(self._editor.touch)
        self.caption.textEdited.connect(self._editor.touch)

    def _choices(
        self, setting: str, choices: dict[str, tuple[object, QPixmap]]
    ) -> list[QToolButton]:
        group, made = QButtonGroup(self), list[QToolButton]()
        for name, (value, picture) in choices.items():
            choice = QToolButton()
            choice.setText(name)
            choice.setCheckable(True)
            choice.setChecked(not made)
            made.append(choice)
            choice.setProperty("tool", True)
            choice.setIcon(picture)
            choice.setIconSize(QSize(em(1.3), em(1.3)))
            choice.setToolTip(name)
            choice.pressed.connect(partial(setattr, self.canvas, setting, value))
            group.addButton(choice)
        return made

    def _keep(self) -> None:
        caption = self.caption.text().strip()
        data = pictures.prepare(self.canvas.image()).data if self.canvas.strokes or caption else b""
        try:
            self._place(Picture(self._key, data), caption)
        except Refusal as refusal:
            self.problem.setText(f"This sketch is not being kept. {refusal}")
        else:
            self.problem.clear()
        self.problem.setVisible(bool(self.problem.text()))

    def _throw_away(self) -> None:
        question = "Throw this sketch away?"
        if not (self.canvas.strokes or self.caption.text()) or dialogs.confirm(
            self, question, "", "Throw it away"
        ):
            self.canvas.strokes.clear()
            self.caption.clear()
            self._keep()
            self.accept()

    def done(self, result: int) -> None:
        """Close the dialog, unless the sketch is refused."""
        self._editor.commit()
        if not self.problem.text():
            super().done(result)
