"""Text that must keep to one line, however long the names in it are."""

import re

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolTip,
)

from desktop.widgets.parts import em, font, literal_tip
from operations.core.text import isolated

_LONG_WORD = re.compile(r"([^\W\u2e80-\ud7ff]{12})[^\W\u2e80-\ud7ff]{9,}")  # CJK wraps anywhere


def wrappable(text: str) -> str:
    """Text with any word cut short that is too long to wrap in a narrow place."""
    return isolated(_LONG_WORD.sub(r"\1…", text))


def shortened(text: str, lines: float) -> str:
    """Text cut to a width, which is measured in the heights of lines."""
    return isolated(QFontMetrics(font()).elidedText(text, Qt.TextElideMode.ElideRight, em(lines)))


class ShortenedChoice(QComboBox):
    """A drop-down list whose choice ends in "…" where it lacks room."""

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionComboBox())
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width() - 2
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        painter.drawComplexControl(box, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class Shortened(QLabel):
    """A label that ends in "…" where it lacks room, and is then whole in its tooltip."""

    def __init__(
        self, text: str = "", *, scale: float = 1, bold: bool = False, muted: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(font(scale, bold=bold))
        self.setProperty("muted", muted)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(isolated(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(em(2), self.sizeHint().width()), self.sizeHint().height())

    @property
    def cut(self) -> bool:
        return self.fontMetrics().horizontalAdvance(self.text()) > self.width()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.cut and not self.toolTip():
            QToolTip.showText(event.globalPos(), literal_tip(self.text()), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.text()
        if self.cut:
            text = self.fontMetrics().elidedText(
                wrappable(text), Qt.TextElideMode.ElideRight, self.width()
            )
        QPainter(self).drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)
