"""The welcome screen's ways to start something."""

from collections.abc import Callable

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel, QPushButton

import resources
from desktop.widgets.parts import column, em, label, row
from desktop.widgets.shortened import Shortened

BLUE, ORANGE, GREEN, VIOLET, SLATE = "#1673c9", "#c25a0c", "#15845a", "#7647c9", "#46536e"
TEAL = "#0b7f8f"


def plate(emblem: str, colour: str, width: int, height: int) -> QLabel:
    """One of the programs' emblems, on a colour."""
    made, file = QLabel(), resources.FOLDER / "art" / "emblems" / f"{emblem}.svg"
    made.setFixedSize(width, height)
    made.setStyleSheet(
        f'image: url("{file.as_posix()}"); padding: {height // 8}px; border-radius: 6px;'
        "background: qlineargradient(x1: 0, y1: 0, x2: 0, y2: 1,"
        f" stop: 0 {colour}, stop: 1 {QColor(colour).darker(220).name()})"
    )
    return made


class Tile(QPushButton):
    """With nothing to say `about` it, it is a small one."""

    def __init__(
        self, title: str, about: str, emblem: str, colour: str, start: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.setAutoDefault(True)
        self.setProperty("tile", True)
        self.about = Shortened(muted=True)
        self.tell(about)
        side = em(2.4 if about else 1.5)
        name = label(title, scale=1.2 if about else 1, bold=True, wrap=False)
        words = column(None, name, *[self.about] * bool(about), None, gap=0)
        inside = row(plate(emblem, colour, side, side), words, gap=12, grow=1)
        inside.setContentsMargins(9, 0, 9, 0)
        self.setLayout(inside)
        self.setMinimumHeight(side + 6)
        self.setMaximumHeight(side + em(1.6 if about else 1.1))
        policy = self.sizePolicy()
        policy.setVerticalPolicy(policy.Policy.Expanding)
        self.setSizePolicy(policy)
        self.clicked.connect(lambda: start())

    def tell(self, about: str) -> None:
        self.about.setText(about)
        self.setAccessibleDescription(about)
