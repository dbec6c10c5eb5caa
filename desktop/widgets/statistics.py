"""Each player's rolls against the spread of a fair die."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from desktop import dialogs
from desktop.documents.playthrough import Playthrough
from desktop.widgets.die import draw_printing, face_name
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
from desktop.widgets.shortened import shortened
from operations.core.tally import DieTally, tallies
from operations.core.text import counted, isolated

_COLUMNS = 2
_KEY = (
    "A bar is how often that face came up. With a fair die the dashed line is the expected count, "
    "and a bar ends inside the shaded band at least 19 times in 20."
)


class FaceBars(QWidget):
    """A bar for each face."""

    def __init__(self, tally: DieTally) -> None:
        super().__init__()
        self.tally = tally
        self._shares = shares = tally.shares
        self._names = [face_name(tally.die, tally.printed, share.face) for share in shares]
        told = (
            f"{n}: {counted(s.times, 'time')}" for n, s in zip(self._names, shares, strict=True)
        )
        self.setAccessibleName(f"{tally.roller} {_title(tally)}".strip())
        set_tip(self, isolated("\n".join(told)))
        self.setFixedHeight(em(6.5))

    def minimumSizeHint(self) -> QSize:
        return QSize(em(max(12, 0.95 * len(self._shares))), em(6.5))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, palette, shares = QPainter(self), self.palette(), self._shares
        painter.setFont(font(0.8))
        line, muted = painter.fontMetrics().height(), palette.placeholderText().color()
        foot = em(1.6) if self.tally.printed else line
        floor, pitch = self.height() - foot, self.width() / len(shares)
        most = max(share.times for share in shares)
        unit = (floor - line - 2) / max(most, *(share.usual[1] + 1 for share in shares))
        centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        for index, (face, count, expected, (low, high)) in enumerate(shares):
            left, top, fair = index * pitch, floor - count * unit, round(floor - expected * unit)
            band = QRectF(left, floor - high * unit, pitch, (high - low) * unit)
            painter.fillRect(band, palette.alternateBase())
            width = min(pitch * 0.64, em(1.8))
            bar = QRectF(left + (pitch - width) / 2, top, width, count * unit)
            painter.fillRect(bar, palette.highlight())
            painter.setPen(QPen(muted, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(left, fair), QPointF(left + pitch, fair))
            below = QRectF(left, floor, pitch, foot)
            if self.tally.printed:
                printing = self.tally.printed.faces[face - 1]
                draw_printing(
                    painter, below.adjusted(1, 2, -1, 0), printing, palette.text().color()
                )
            else:
                painter.drawText(below, centred, self._names[index])
            if count and painter.fontMetrics().horizontalAdvance(str(most)) < pitch:
                painter.setPen(palette.text().color())
                painter.drawText(QRectF(left, top - line, pitch, line), centred, str(count))
        painter.fillRect(QRectF(0, floor, self.width(), 1), palette.mid())


def _title(tally: DieTally) -> str:
    return tally.printed.title if tally.printed else tally.die.label


def _card(tally: DieTally) -> QWidget:
    figures = counted(tally.rolls, "roll")
    if tally.fair_average:
        figures += f", average {tally.average:.1f} (fair: {tally.fair_average:.3g})"
    name = label(shortened(_title(tally), 9), bold=True, wrap=False)
    return card(row(name, None, label(figures, muted=True, wrap=False)), FaceBars(tally))


class DiceStatistics(QWidget):
    """The window of a game's rolls. It follows the game only while it is on show."""

    def __init__(self, document: Playthrough[Any]) -> None:
        super().__init__()
        self.setAccessibleName("Dice statistics")
        self.tallies: list[DieTally] = []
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
        record = self._document.shown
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
    dialog = QDialog(dialogs.over(parent))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Dice statistics")
    dialog.setLayout(column(statistics := DiceStatistics(document)))
    resize_within_screen(dialog, statistics.sizeHint())
    dialog.show()
