"""A Server as a still picture that fills a widget."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.board.picture import paint_thumbnail
from desktop.board.scenery import Scenery
from geometry.squares import Mat
from operations.aetherium.model.layout import Layout


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.scenery = Scenery(Layout(mat=Mat(), schemas=()))

    def show_scenery(self, scenery: Scenery) -> None:
        self.scenery = scenery
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        corners = QPainterPath()
        corners.addRoundedRect(QRectF(self.rect()), 7, 7)
        with QPainter(self) as painter:
            painter.setClipPath(corners)
            paint_thumbnail(painter, QRectF(self.rect()), self.scenery)
