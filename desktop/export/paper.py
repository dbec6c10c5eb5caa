"""Paper sizes, and painting on paper: for a PDF or a printer. Lengths are in points."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from operations.core.workers import Progress, unwatched

INCH = 72
PAPERS = {
    "a4": QPageSize.PageSizeId.A4,
    "letter": QPageSize.PageSizeId.Letter,
    "a5": QPageSize.PageSizeId.A5,
}
FULL_SIZE = ("a4", "letter")  # those that hold a setup sheet, a tile or a page of cards
# A font has a whole number of pixels, so text is set this much larger and then scaled down.
FINE = 10

Painting = Callable[[QPainter], None]


def usual_paper() -> str:
    """The one that the player's country prints on."""
    countries = QLocale.Country
    letter = (countries.UnitedStates, countries.Canada, countries.Mexico, countries.Philippines)
    return "letter" if QLocale.system().territory() in letter else "a4"


def upright(paper: str) -> QSizeF:
    return QSizeF(QPageSize(PAPERS[paper]).sizePoints())


def use_points(painter: QPainter, zoom: float = 1) -> None:
    """Make the painter's unit `zoom` points, whatever its device's resolution."""
    device = painter.device()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(zoom * device.logicalDpiX() / INCH, zoom * device.logicalDpiY() / INCH)


@contextmanager
def fine_text(painter: QPainter, at: QPointF) -> Iterator[None]:
    """Scale the painter for text that was set at `FINE` times its size, with its corner `at`."""
    painter.save()
    painter.translate(at)
    painter.scale(1 / FINE, 1 / FINE)
    yield
    painter.restore()


def pdf(
    title: str,
    paper: str,
    pages: Sequence[Painting],
    progress: Progress = unwatched,
    *,
    landscape: bool = False,
    zoom: float = 1,
) -> bytes:
    """Write a PDF. Each of `pages` paints one page, from the very corner of the paper."""
    buffer, ways = QBuffer(), QPageLayout.Orientation
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    way = ways.Landscape if landscape else ways.Portrait
    writer.setPageLayout(QPageLayout(QPageSize(PAPERS[paper]), way, QMarginsF()))
    writer.setTitle(title)
    writer.setCreator("Aetherium")
    with QPainter(writer) as painter:
        use_points(painter, zoom)
        for index, paint in enumerate(pages):
            progress(index, len(pages))
            if index:
                writer.newPage()
            paint(painter)
    progress(len(pages), len(pages))
    return bytes(buffer.data().data())
