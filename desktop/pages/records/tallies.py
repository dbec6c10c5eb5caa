"""Games won, drawn and lost, as figures and as bars."""

from collections import Counter

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from desktop import theme
from desktop.widgets.parts import card, em, heading, label
from desktop.widgets.shortened import Shortened
from operations.aetherium.review.results import Ending, Named, PlayerResult, endings

_COLOURS = {  # on light, and on dark
    Ending.WON: ("#12744a", "#5fdc9b"),
    Ending.DRAWN: ("#98a1b2", "#6b768b"),
    Ending.LOST: ("#d9675e", "#c9564f"),
}


def in_words(counts: Counter[Ending]) -> str:
    return ", ".join(f"{counts[ending]} {ending}" for ending in Ending)


class TallyBar(QWidget):
    """A bar of wins, draws and losses, in the order of the figures beside it."""

    def __init__(self, counts: Counter[Ending], height: float = 0.5) -> None:
        super().__init__()
        self.counts = counts
        self.setAccessibleName(in_words(counts))
        self.setFixedHeight(em(height))
        self.setMinimumWidth(em(2.5))

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, shape, left = QRectF(self.rect()), QPainterPath(), 0.0
        shape.addRoundedRect(whole, whole.height() / 2, whole.height() / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(shape)
            painter.fillRect(whole, self.palette().alternateBase())
            for ending in filter(self.counts.__getitem__, Ending):
                width = whole.width() * self.counts[ending] / self.counts.total()
                colour = QColor(_COLOURS[ending][theme.is_dark()])
                painter.fillRect(QRectF(left, 0, width, whole.height()), colour)
                left += width


def _figure(text: str, *, muted: bool) -> QLabel:
    made = label(text, muted=muted, wrap=False)
    made.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return made


def breakdown(title: str, groups: dict[Named, list[PlayerResult]]) -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.addWidget(heading(title), 0, 0, 1, 2)
    for place, ending in enumerate(Ending, 2):
        grid.addWidget(_figure(ending.capitalize(), muted=True), 0, place)
    for line, (named, group) in enumerate(groups.items(), 1):
        counts = endings(group)
        grid.addWidget(Shortened(named.title), line, 0)
        grid.addWidget(TallyBar(counts), line, 1)
        for place, ending in enumerate(Ending, 2):
            grid.addWidget(_figure(str(counts[ending]), muted=not counts[ending]), line, place)
    grid.setColumnStretch(0, 2)
    grid.setColumnStretch(1, 1)
    return card(grid, None, margin=12)
