"""A data card on the screen, as it prints."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton, QWidget

import resources
from desktop import theme
from desktop.board import ink
from desktop.export.data_card import POKER, CardFace, paint_card
from desktop.widgets.parts import em, literal_tip
from operations.aetherium.model.layout import Player

_GAP = 6  # pixels, between the faces of one card
_RIM = 4  # round a card that can be picked


def _drawn(face: CardFace, player: Player, width: int, on: QWidget) -> QPixmap:
    scale, sharpness = width / POKER.width(), on.devicePixelRatio()
    pixmap = QPixmap((POKER * scale * sharpness).toSize())
    pixmap.setDevicePixelRatio(sharpness)
    pixmap.fill(Qt.GlobalColor.transparent)
    outline = QPainterPath()
    outline.addRoundedRect(QRectF(QPointF(), POKER).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        painter.setClipPath(outline)
        paint_card(painter, face, player)
        painter.setClipping(False)
        painter.strokePath(outline, QPen(ink.FAINT, 0.8))
    return pixmap


def _height(width: int) -> int:
    return round(width * POKER.height() / POKER.width())


def _describe(widget: QWidget, faces: list[CardFace]) -> None:
    widget.setAccessibleName(faces[0].card.title if faces else "")
    said = (f"{line.title}. {line.text}" for face in faces for line in face.lines)
    details = faces[0].text.mark_details if faces else ""
    widget.setToolTip(details and literal_tip(details))
    widget.setAccessibleDescription(" ".join(said))


class CardView(QWidget):
    """A card to read, with its faces one above another."""

    def __init__(self) -> None:
        super().__init__()
        self.faces: list[CardFace] = []

    def present(self, faces: list[CardFace], width: int) -> None:
        self.faces = faces
        self.setFixedSize(width, len(faces) * (_height(width) + _GAP))
        _describe(self, faces)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, face in enumerate(self.faces):
                top = index * (_height(self.width()) + _GAP)
                painter.drawPixmap(0, top, _drawn(face, 1, self.width(), self))


class CardButton(QAbstractButton):
    """A card to click, with its faces side by side. One that can be ticked is dim until it is."""

    def __init__(self, faces: list[CardFace], width: int, player: Player = 1) -> None:
        super().__init__()
        self._faces, self._width, self._player = faces, width, player
        self._pixmaps: list[QPixmap] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(self.sizeHint())
        _describe(self, faces)

    def sizeHint(self) -> QSize:
        return QSize(len(self._faces) * self._width + 2 * _RIM, _height(self._width) + 2 * _RIM)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.isCheckable():
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._pixmaps = self._pixmaps or [
            _drawn(face, self._player, self._width, self) for face in self._faces
        ]
        rim, colour = (
            QRectF(self.rect()).adjusted(2, 2, -2, -2),
            theme.player_colour(self._player, theme.is_dark(self)),
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.76 if self.isCheckable() and not self.isChecked() else 1)
            for index, pixmap in enumerate(self._pixmaps):
                painter.drawPixmap(_RIM + index * self._width, _RIM, pixmap)
            painter.setOpacity(1)
            if self.isChecked():
                painter.setPen(QPen(colour, 4))
                painter.drawRoundedRect(rim, 11, 11)
            if self.hasFocus():
                painter.setPen(QPen(self.palette().text(), 2.5, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(rim, 11, 11)
            if self.isChecked():
                tick = QRectF(1, 1, em(1.4), em(1.4))
                painter.setPen(QPen(ink.PALE, 1.2))
                painter.setBrush(theme.player_colour(self._player, dark=False))
                painter.drawEllipse(tick)
                drawing = QIcon(str(resources.FOLDER / "icons" / "tick.svg"))
                drawing.paint(painter, tick.toRect().adjusted(4, 4, -4, -4))
