"""Home's ways to start something."""

from collections.abc import Callable

from PySide6.QtGui import QColor, QIcon, QLinearGradient, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

import resources
from desktop.widgets.parts import column, em, label, row
from desktop.widgets.shortened import Shortened

BLUE, ORANGE, GREEN, VIOLET, SLATE = "#1673c9", "#c25a0c", "#15845a", "#7647c9", "#46536e"
TEAL = "#0b7f8f"


class Badge(QWidget):
    """One of the programs' emblems, on a colour."""

    def __init__(self, emblem: str, colour: str, width: int, height: int) -> None:
        super().__init__()
        self._emblem = QIcon(str(resources.FOLDER / "art" / "emblems" / f"{emblem}.svg"))
        self._colour = QColor(colour)
        self.setFixedSize(width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        sheen, inset = QLinearGradient(0, 0, 0, self.height()), self.height() // 8
        sheen.setStops([(0, self._colour), (1, self._colour.darker(220))])
        shape = QPainterPath()
        shape.addRoundedRect(self.rect(), 6, 6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shape, sheen)
            self._emblem.paint(painter, self.rect().adjusted(inset, inset, -inset, -inset))


class StartButton(QPushButton):
    """A button with an emblem. With nothing to say `about` it, it is a small one."""

    def __init__(
        self, title: str, about: str, emblem: str, colour: str, start: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setAutoDefault(True)
        self.setProperty("tile", True)
        self.about, self.note = Shortened(muted=True), label(scale=0.9, muted=True, wrap=False)
        self.tell(about)
        side = em(2.4 if about else 1.5)
        name = label(title, scale=1.2 if about else 1, bold=True, wrap=False)
        words = column(
            None, row(name, None, self.note), *([self.about] if about else []), None, gap=0
        )
        inside = row(Badge(emblem, colour, side, side), words, gap=12 if about else 7, grow=1)
        inside.setContentsMargins(9, 0, 9 if about else 3, 0)
        self.setLayout(inside)
        self.setMinimumHeight(side + 6)
        self.setMaximumHeight(side + em(1.6 if about else 1.1))
        policy = self.sizePolicy()
        policy.setVerticalPolicy(policy.Policy.Expanding)
        self.setSizePolicy(policy)
        self.clicked.connect(lambda: start())

    def tell(self, about: str, note: str = "") -> None:
        """The `note` stands beside its title."""
        self.about.setText(about)
        self.note.setText(note)
        self.setAccessibleDescription(f"{about} {note}".strip())
