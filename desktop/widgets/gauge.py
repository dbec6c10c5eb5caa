"""A named amount out of a maximum."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.widgets.parts import em, font

_MOST_PIPS = 24


class Gauge(QWidget):
    """An amount, drawn as pips if its maximum is small and otherwise as a bar."""

    def __init__(self, name: str, colour: QColor | None = None) -> None:
        super().__init__()
        self.name, self.colour = name, colour
        self.value, self.maximum, self.text = 0.0, 1, ""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set(self, value: float, maximum: int, text: str | None = None) -> "Gauge":
        self.value, self.maximum = value, max(maximum, 1)
        self.text = f"{value:g}/{maximum}" if text is None else text
        self.setAccessibleName(f"{self.name}: {self.text}")
        self.updateGeometry()
        self.update()
        return self

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(f"{self.name}  {self.text}")
        return QSize(max(width, em(3)), metrics.height() + 9)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette = QPainter(self), self.palette()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font(0.92))
        painter.setPen(palette.placeholderText().color())
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignLeft, self.name)
        painter.setFont(font(0.92, bold=True))
        painter.setPen(palette.text().color())
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, self.text)

        pips = self.maximum if self.maximum <= _MOST_PIPS else 1
        pitch = (self.width() + 2) / pips
        painter.setPen(Qt.PenStyle.NoPen)
        for pip in range(pips):
            slot = QRectF(pip * pitch, self.height() - 7, pitch - 2, 6)
            painter.setBrush(palette.mid())
            painter.drawRoundedRect(slot, 2, 2)
            if (share := min(self.value / self.maximum * pips - pip, 1)) > 1e-9:
                slot.setWidth(slot.width() * share)
                over = self.value > self.maximum
                painter.setBrush(
                    palette.brightText() if over else self.colour or palette.highlight()
                )
                painter.drawRoundedRect(slot, 2, 2)
