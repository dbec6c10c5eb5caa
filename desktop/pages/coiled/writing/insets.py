"""Drawing what is set into a scene's text: its pictures, and the small lines of its rolls."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPen,
    QPyTextObject,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QApplication

from desktop.pages.coiled.pictures import decoded
from desktop.pages.coiled.style import serif
from desktop.pages.coiled.writing.rich_text import INSET, inset_of
from desktop.widgets.drawing import regular
from desktop.widgets.parts import em, font
from operations.coiled.prose import Illustration, RollLine
from operations.core.record import Picture

_TALLEST = 22  # in lines
_WRAP = Qt.TextFlag.TextWordWrap


class Insets(QPyTextObject):
    """Draws the pictures and rolls inside a text.

    `find` gives a picture by its key, and `roll` the words of a roll by its number.
    """

    def __init__(
        self,
        document: QTextDocument,
        find: Callable[[str], Picture | None],
        roll: Callable[[int], str],
    ) -> None:
        super().__init__(document)
        self._find, self._roll = find, roll
        self._sizes: dict[Picture | None, QSizeF] = {}
        self._scaled: dict[Picture | None, QImage] = {}
        document.documentLayout().registerHandler(INSET, self)

    def forget(self) -> None:
        """Let go of the pictures that have been drawn."""
        self._sizes, self._scaled = {}, {}

    def _column(self, document: QTextDocument) -> float:
        frame = document.rootFrame().frameFormat()
        return max(40, document.textWidth() - frame.leftMargin() - frame.rightMargin() - 4)

    def _measure(self, column: float, inset: Illustration | RollLine) -> tuple[QSizeF, str, QFont]:
        """The size of its picture, if it has one, and the words under that."""
        if isinstance(inset, RollLine):
            return QSizeF(0, 0), self._roll(inset.number), font(0.95)
        italic = serif(font(1.0))
        italic.setItalic(True)
        if (picture := self._find(inset.key)) not in self._sizes:
            image = decoded(picture)
            self._sizes[picture] = QSizeF(0, 0) if image is None else QSizeF(image.size())
        if (size := self._sizes[picture]).isEmpty():
            return size, f"{inset.caption} (This picture is damaged.)".strip(), italic
        room = QSizeF(min(column * inset.size.share, size.width()), em(_TALLEST))
        return size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio), inset.caption, italic

    def intrinsicSize(self, document: QTextDocument, position: int, shape: QTextFormat) -> QSizeF:
        inset, column = inset_of(shape), self._column(document)
        assert inset
        size, words, type = self._measure(column, inset)
        under = QFontMetricsF(type).boundingRect(QRectF(0, 0, column - em(2), 0), _WRAP, words)
        return QSizeF(column, size.height() + 6 + (under.height() if words else 0))

    def drawObject(
        self,
        painter: QPainter,
        box: QRectF | QRect,
        document: QTextDocument,
        position: int,
        shape: QTextFormat,
    ) -> None:
        inset = inset_of(shape)
        assert inset
        size, words, type = self._measure(self._column(document), inset)
        under = QRectF(box).adjusted(em(1), size.height() + 6, -em(1), 0)
        painter.save()
        painter.setFont(type)
        painter.setPen(QPen(QApplication.palette().placeholderText().color(), 1.3))
        if isinstance(inset, RollLine):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            middle = under.topLeft() + QPointF(em(0.3), painter.fontMetrics().height() / 2)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(regular(middle, 6, em(0.36)))
            painter.drawText(under.translated(em(1), 0), _WRAP, words)
        else:
            corner = QPointF(box.center().x() - size.width() / 2, box.top() + 3)
            painter.drawImage(QRectF(corner, size), self._image(inset, size, painter))
            painter.drawText(under, Qt.AlignmentFlag.AlignHCenter | _WRAP, words)
        painter.restore()

    def _image(self, inset: Illustration, size: QSizeF, painter: QPainter) -> QImage:
        picture = self._find(inset.key)
        pixels = (size * painter.device().devicePixelRatioF()).toSize()
        stale = self._scaled.get(picture, QImage()).size() != pixels
        if stale and (image := decoded(picture)) is not None:
            smooth = Qt.TransformationMode.SmoothTransformation
            self._scaled[picture] = image.scaled(pixels, mode=smooth)
        return self._scaled.get(picture, QImage())
