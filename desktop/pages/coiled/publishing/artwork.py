"""The book's own pictures: its cover, the views that open its chapters, and its map."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from math import ceil, cos, sin, tau

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QLinearGradient, QPainter, QPainterPath, QPen

from desktop.pages.coiled import art
from desktop.pages.coiled.chart import ACCENT, LINE, SKY, TEXT, Chart, paint_home, paint_stars
from desktop.pages.coiled.publishing.edition import Edition, Extent, Stop
from desktop.pages.coiled.style import ink, serif
from desktop.widgets.drawing import faded
from desktop.widgets.images import encode
from operations.coiled.events import CameHome, SystemReached
from operations.coiled.pack import Star
from operations.coiled.titles import Tone

VIEW = QSizeF(700, 230)
_SHARPNESS = 2.25
_ACROSS, _ROWS = 3, 4  # stops on one sheet of the map
_CELL = QSizeF(200, 150)
_ON_THE_COVER = 24  # systems


@contextmanager
def _painting(image: QImage) -> Iterator[QPainter]:
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_SHARPNESS, _SHARPNESS)
        yield painter


def _sky(size: QSizeF) -> QImage:
    image = QImage((size * _SHARPNESS).toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor(SKY))
    return image


def jpeg(image: QImage) -> bytes:
    return encode(image, "jpeg", 88)


def view(
    edition: Edition, event: SystemReached | CameHome, height: float = VIEW.height()
) -> QImage:
    """The picture that opens a chapter: a system on arrival, or coming home."""
    box, start = QRectF(0, 0, VIEW.width(), height), edition.start
    with _painting(image := _sky(box.size())) as painter:
        if isinstance(event, SystemReached):
            bare = edition.extent is Extent.PROSE
            Chart(box, start, event.system, bare=bare).paint(painter, event.orbit)
        else:
            paint_home(painter, box, start.pack.numbers.coils)
    return image


def own_cover(picture: QImage, size: QSizeF) -> QImage:
    """The player's picture, filling the page, and darkened where the words go."""
    box, shown = QRectF(QPointF(), size), QSizeF(picture.size())
    place = QRectF(QPointF(), shown.scaled(size, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    place.moveCenter(box.center())
    shade = QLinearGradient(box.topLeft(), box.bottomLeft())
    for at, depth in ((0, 0.88), (0.25, 0.7), (0.48, 0), (0.78, 0), (1, 0.85)):
        shade.setColorAt(at, faded(QColor(SKY), depth))
    with _painting(image := _sky(size)) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(place, picture)
        painter.fillRect(box, shade)
    return image


def cover(stars: Sequence[Star], size: QSizeF, middle: float, top: float = 0) -> QImage:
    """The voyage as a coil round the depot. Its `middle` and `top` are shares of the way down."""
    box = QRectF(QPointF(), size)
    centre = QPointF(size.width() / 2, size.height() * middle)
    reach = min(size.width() * 0.42, size.height() * min(middle - top, 1 - middle) * 0.86)

    def along(share: float) -> QPointF:
        angle = tau * (2.75 * share + 0.08)
        return centre + QPointF(cos(angle), sin(angle)) * reach * (0.14 + 0.86 * share)

    stars = stars[:_ON_THE_COVER]
    with _painting(image := _sky(size)) as painter:
        for x, y, colour in ((-0.7, -0.3, "#3b2a86"), (0.7, 0.4, "#0d5566")):
            painter.setOpacity(0.5)
            art.glow(painter, centre + QPointF(x, y) * reach, reach * 1.5, QColor(colour))
        painter.setOpacity(1)
        paint_stars(painter, box)
        path = QPainterPath(along(0))
        for step in range(401):
            path.lineTo(along(step / 400))
        painter.strokePath(path, QPen(faded(QColor("#ffc55c"), 0.16), reach / 26))
        painter.strokePath(path, QPen(QColor("#e9b85c"), reach / 170))
        art.depot(painter, centre, reach * 0.26, QColor(LINE).lighter(130), QColor(ACCENT))
        for number, star in enumerate(stars, 1):
            share = 0.2 + 0.76 * (number / (len(stars) + 0.6)) ** 0.9
            art.star(painter, along(share), reach * min(0.2, 2.6 / len(stars)), star)
        art.vessel(painter, along(1), reach * 0.13, QColor(ACCENT))
    return image


def map_sheets(stops: Sequence[Stop]) -> list[Sequence[Stop]]:
    """The stops on each sheet of the map. A long voyage takes several."""
    each = _ACROSS * _ROWS
    return [stops[at : at + each] for at in range(0, len(stops), each)] if len(stops) > 1 else []


def map_size(stops: Sequence[Stop]) -> QSizeF:
    return QSizeF(_CELL.width() * _ACROSS + 70, _CELL.height() * ceil(len(stops) / _ACROSS) + 30)


def voyage_map(stops: Sequence[Stop]) -> QImage:
    """The stops to and fro across the sheet, with a mark for each harvest."""

    def place(index: int) -> QPointF:
        row, column = divmod(index, _ACROSS)
        column = _ACROSS - 1 - column if row % 2 else column
        return QPointF(35 + (column + 0.5) * _CELL.width(), 62 + row * _CELL.height())

    size, places = map_size(stops), [place(index) for index in range(len(stops))]
    with _painting(image := _sky(size)) as painter:
        paint_stars(painter, QRectF(QPointF(), size))
        path = QPainterPath(places[0])
        for start, end in pairwise(places):
            if start.y() == end.y():
                path.quadTo((start + end) / 2 - QPointF(0, 26), end)
            else:
                swing = QPointF(158 if start.x() > size.width() / 2 else -158, 0)
                path.cubicTo(start + swing, end + swing, end)
        painter.strokePath(path, QPen(QColor("#e9b85c"), 1.6, Qt.PenStyle.DashLine))
        for stop, at in zip(stops, places, strict=True):
            _stop(painter, stop, at)
    return image


def _stop(painter: QPainter, stop: Stop, at: QPointF) -> None:
    def write(text: str, font: QFont, size: int, colour: str, drop: float) -> None:
        font.setPixelSize(size)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        box = QRectF(at.x() - 90, at.y() + drop, 180, size * 1.5)
        short = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 180)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, short)

    if stop.star:
        art.star(painter, at, 44, stop.star)
    else:
        art.depot(painter, at, 50, QColor(LINE).lighter(130), QColor(ACCENT))
    lost = ink(Tone.LOST, dark=True)
    if stop.collapsed:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(lost), 2, Qt.PenStyle.DotLine))
        painter.drawEllipse(at, 28, 28)
    write(stop.name, serif(QFont()), 18, "white", 30)
    label = f"{stop.label}, collapsed" if stop.collapsed else stop.label
    write(label.upper(), QFont(), 11, lost if stop.collapsed else TEXT, 55)
    gold = QColor(ink(Tone.EEB, dark=True))
    for index, won in enumerate(stop.harvests):
        painter.setPen(QPen(gold, 1.2))
        painter.setBrush(gold if won else Qt.BrushStyle.NoBrush)
        left = at.x() + 14 * (index - len(stop.harvests) / 2) + 3
        painter.drawRect(QRectF(left, at.y() + 77, 8, 8))
