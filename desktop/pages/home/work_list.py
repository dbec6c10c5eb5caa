"""Home's lists of what can be taken up again."""

from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

import resources
from desktop.documents.recovery import CopyInfo
from desktop.pages.home.buttons import BLUE, SLATE, VIOLET, Badge
from desktop.widgets.parts import button, column, em, label, literal_tip, row
from desktop.widgets.shortened import Shortened, shortened
from operations.storage import formats

_ABOUT = 31  # the width of two lines of description, in heights of lines
_STAND_INS = {formats.GAME: ("swords", BLUE), formats.VOYAGE: ("rocket", VIOLET)}


class Work(NamedTuple):
    """Something to continue. `when` and `discard` are None for what is open now."""

    info: CopyInfo
    thumbnail: Callable[[], QImage]
    resume: Callable[[], object]
    when: datetime | None = None
    discard: Callable[[], object] | None = None


def _when(moment: datetime | None) -> str:
    if moment is None:
        return "Open now"
    return f"Today, {moment:%H:%M}" if moment.date() == date.today() else f"{moment:%d %b %Y}"


class _Thumbnail(QWidget):
    def __init__(self, image: QImage, width: int, height: int) -> None:
        super().__init__()
        self._image = image
        self.setFixedSize(width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        corners = QPainterPath()
        corners.addRoundedRect(QRectF(self.rect()), 6, 6)
        with QPainter(self) as painter:
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.setClipPath(corners)
            painter.drawImage(self.rect(), self._image)


class WorkButton(QPushButton):
    def __init__(self, work: Work) -> None:
        super().__init__()
        info, when = work.info, _when(work.when)
        self.finished = info.finished
        self.setAccessibleName(f"{'Open' if info.finished else 'Continue'} {info.title}")
        self.setAccessibleDescription(f"{info.description} {when}")
        self.setToolTip(literal_tip(f"{info.title}\n{info.description}"))
        self.setAutoDefault(True)
        self.setProperty("tile", True)
        self.setFixedHeight(em(4) + 18)
        self.clicked.connect(lambda: work.resume())

        self.thumbnail, size = work.thumbnail(), (em(6), em(4))
        picture: QWidget = (
            Badge(*_STAND_INS.get(info.format, ("wrench", SLATE)), *size)
            if self.thumbnail.isNull()
            else _Thumbnail(self.thumbnail, *size)
        )
        top = row(Shortened(info.title, scale=1.08, bold=True), grow=0)
        self.discard = button("", work.discard, tip="Discard") if work.discard else None
        if self.discard:
            self.discard.setIcon(QIcon(str(resources.FOLDER / "icons" / "discard.svg")))
            self.discard.setAccessibleName(f"Discard {info.title}")
            self.discard.setProperty("quiet", True)
            self.discard.setFixedSize(em(1.5), em(1.5))
            top.addWidget(self.discard)
        about = label(shortened(info.description, _ABOUT), scale=0.92)
        about.setMaximumHeight(2 * about.fontMetrics().lineSpacing())
        about.setAlignment(Qt.AlignmentFlag.AlignTop)
        words = column(None, top, about, Shortened(when, scale=0.9, muted=True), None, gap=0)
        self.setLayout(row(picture, words, margin=7, gap=10, grow=1))
