"""The buttons that stand for lessons, missions and puzzles."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from desktop.board import ink
from desktop.board.preview import Preview
from desktop.board.scenery import Scenery
from desktop.widgets.drawing import faded
from desktop.widgets.parts import column, em, font, label, row, set_tip
from desktop.widgets.shortened import Shortened


def star_text(earned: int, most: int) -> str:
    return "★" * earned + "☆" * (most - earned)


class PictureTile(QPushButton):
    """A position, over its title and its task."""

    def __init__(
        self, title: str, task: str, scenery: Scenery, start: Callable[[], object]
    ) -> None:
        super().__init__()
        self._title = title
        self.setProperty("tile", True)
        self.setAutoDefault(True)
        set_tip(self, task)
        self._done = label("✓ Done", scale=0.9, bold=True, wrap=False)
        self._done.setStyleSheet(
            "background: #15845a; color: white; border-radius: 4px; padding: 2px"
        )
        picture = Preview()
        picture.show_scenery(scenery)
        picture.setLayout(column(row(None, self._done), None, margin=5))
        words = Shortened(title, bold=True), Shortened(task, muted=True)
        inside = column(picture, *words, margin=7, gap=2)
        inside.setStretch(0, 1)
        self.setLayout(inside)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(em(8))
        self.clicked.connect(lambda: start())

    def tick(self, done: bool) -> None:
        self._done.setVisible(done)
        self.setAccessibleName(f"{self._title}, done" if done else self._title)


class NumberTile(QPushButton):
    """A number, with a small `mark` beneath. It is lit in its `colour` once it is done."""

    def __init__(
        self, number: int, name: str, mark: str, colour: QColor | None, press: Callable[[], object]
    ) -> None:
        super().__init__()
        self._number, self._mark, self._colour = number, mark, colour
        self.setAutoDefault(True)
        self.setAccessibleName(name)
        set_tip(self, name)
        self.setFixedSize(em(3.4 if mark else 2.3), em(2.9 if mark else 2.3))
        self.clicked.connect(lambda: press())

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, area = self.palette(), QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5)
        lit = self.hasFocus() or self.isChecked()
        edge = self._colour or palette.mid().color()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            painter.setBrush(faded(self._colour, 0.18) if self._colour else palette.base())
            near = lit or (self.underMouse() and self.isEnabled())
            painter.setPen(ink.pen(ink.PALE if near else faded(edge, 0.7), 2.5 if lit else 1))
            painter.drawRoundedRect(area, 8, 8)
            painter.setPen(self._colour or ink.PALE)
            painter.setFont(font(1.2 if self._mark else 1, bold=True))
            top = area.adjusted(0, 0, 0, -em(0.9) if self._mark else 0)
            painter.drawText(top, Qt.AlignmentFlag.AlignCenter, str(self._number))
            painter.setPen(self._colour or ink.FAINT)
            painter.setFont(font(0.95))
            painter.drawText(
                area.adjusted(0, em(1.3), 0, 0), Qt.AlignmentFlag.AlignCenter, self._mark
            )
