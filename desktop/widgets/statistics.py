"""Each player's rolls against the spread of a fair die."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from desktop.documents.playthrough import Playthrough
from desktop.widgets.die import face_text
from desktop.widgets.parts import (
    card,
    clear,
    column,
    em,
    font,
    holding,
    label,
    row,
    scrolling,
    set_tip,
)
from desktop.widgets.screen import resize_within_screen
from operations.core.tally import Tally, tallies
from operations.core.text import counted

_COLUMNS = 2
_KEY = (
    "A bar is how often that face came up. With a fair die the dashed line is the expected count, "
    "and a bar ends inside the shaded band at least 19 times in 20."
)


class Spread(QWidget):
    """A bar for each face."""

    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self.tally = tally
        self._usual = tally.usual_counts
        pairs = zip(tally.die.faces, tally.counts, strict=True)
        self.setAccessibleName(f"{tally.roller} {tally.die.label}".strip())
        set_tip(self, "\n".join(f"{face}: {counted(count, 'time')}" for face, count in pairs))
        self.setFixedHeight(em(6.5))

    def minimumSizeHint(self) -> QSize:
        return QSize(em(max(12, 0.95 * len(self.tally.counts))), em(6.5))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette, tally = QPainter(self), self.palette(), self.tally
        painter.setFont(font(0.8))
        line = painter.fontMetrics().height()
        floor, pitch = self.height() - line, self.width() / len(tally.counts)
        low, high = self._usual
        unit = (floor - line - 2) / max(*tally.counts, high + 1)
        band = QRectF(0, floor - high * unit, self.width(), (high - low) * unit)
        painter.fillRect(band, palette.alternateBase())
        fair = round(floor - tally.fair_count * unit)
        painter.setPen(QPen(palette.placeholderText().color(), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(0, fair), QPointF(self.width(), fair))
        centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        for index, (face, count) in enumerate(zip(tally.die.faces, tally.counts, strict=True)):
            left, top = index * pitch, floor - count * unit
            width = min(pitch * 0.64, em(1.8))
            bar = QRectF(left + (pitch - width) / 2, top, width, count * unit)
            painter.fillRect(bar, palette.highlight())
            painter.setPen(palette.placeholderText().color())
            painter.drawText(QRectF(left, floor, pitch, line), centred, face_text(tally.die, face))
            if count and painter.fontMetrics().horizontalAdvance(str(max(tally.counts))) < pitch:
                painter.setPen(palette.text().color())
                painter.drawText(QRectF(left, top - line, pitch, line), centred, str(count))
        painter.fillRect(QRectF(0, floor, self.width(), 1), palette.mid())


def _card(tally: Tally) -> QWidget:
    figures = (
        f"{counted(tally.rolls, 'roll')}, average {tally.average:.1f} "
        f"(fair: {tally.fair_average:g})"
    )
    name = label(tally.die.label, bold=True, wrap=False)
    return card(row(name, None, label(figures, muted=True, wrap=False)), Spread(tally))


class DiceStatistics(QWidget):
    """It follows the game while it is on show, and costs nothing while it is hidden."""

    def __init__(self, document: Playthrough[Any]) -> None:
        super().__init__()
        self.setAccessibleName("Dice statistics")
        self.tallies: list[Tally] = []
        self._document = document
        self._key = label("No dice have been rolled yet.", muted=True)
        self._cards = column(gap=8)
        area = scrolling(holding(column(self._cards, None)))
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(self._key, area, margin=12, gap=8))
        document.changed.connect(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(em(46), em(28))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        record = self._document.record
        if not self.isVisible():
            return
        found = tallies(record.steps[: self._document.viewing]) if record else []
        if found == self.tallies:
            return
        self.tallies = found
        self._key.setText(_KEY if found else "No dice have been rolled yet.")
        clear(self._cards)
        for roller in dict.fromkeys(tally.roller for tally in found):
            if any(tally.roller for tally in found):
                self._cards.addWidget(label(roller or "Nobody's dice", scale=1.1, bold=True))
            grid = QGridLayout()
            self._cards.addLayout(grid)
            for index, tally in enumerate(each for each in found if each.roller == roller):
                grid.addWidget(_card(tally), *divmod(index, _COLUMNS))
                grid.setColumnStretch(index % _COLUMNS, 1)


def show_statistics(parent: QWidget, document: Playthrough[Any]) -> None:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Dice statistics")
    dialog.setLayout(column(statistics := DiceStatistics(document)))
    resize_within_screen(dialog, statistics.sizeHint())
    dialog.show()
