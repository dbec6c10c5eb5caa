"""A button for a piece, which can also be dragged straight onto the board."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QMouseEvent
from PySide6.QtWidgets import QPushButton

from desktop.board.view import BoardView
from desktop.widgets.parts import em, literal
from geometry.squares import Square


class TrayButton(QPushButton):
    """A piece's button. `choose` must not delete it, or a drag would end as it began."""

    def __init__(self, view: BoardView, icon: QIcon, text: str, choose: Callable[[], None]) -> None:
        super().__init__(icon, literal(text))
        self._view = view
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.setAutoDefault(True)
        self.setIconSize(QSize(em(2.3), em(2.3)))
        self.toggled.connect(lambda checked: choose() if checked else None)
        self.clicked.connect(lambda: view.setFocus())

    def _square(self, event: QMouseEvent) -> Square | None:
        viewport = self._view.viewport()
        point = viewport.mapFromGlobal(event.globalPosition())
        return self._view.square_at(point) if viewport.rect().contains(point.toPoint()) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self.setChecked(True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._view.point_at(self._square(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and (square := self._square(event)):
            self._view.setFocus()
            self._view.tool.release(square)
