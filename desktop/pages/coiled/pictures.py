"""Pictures in the log book. They are kept as PNG or JPEG bytes, and never as a path."""

from hashlib import blake2b
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QMimeData, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from desktop.widgets.images import encode
from operations.coiled.state import Voyage
from operations.core.limits import MAX_ENTRY, MEGABYTE
from operations.core.record import Picture, Record
from operations.storage.files import FileError, read_bytes

MAX_SOURCE = 30 * MEGABYTE
MAX_SOURCE_PIXELS = 50_000_000
MAX_SIDE = 1600
MAX_PER_ENTRY = 12
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")

_SMALL_PNG = 400_000
_LARGEST = MAX_ENTRY // 2  # a third more as text
_QUALITIES = (85, 70, 50, 25, 10)
_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "png", b"\xff\xd8\xff": "jpeg"}
_SOURCES = ("png", "jpeg", "gif", "bmp", "webp")  # not SVG, which can name other files


class PictureError(Exception):
    """A picture cannot be added."""


def kind_of(data: bytes) -> str | None:
    return next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)


def _decode(data: bytes, kind: str, most_pixels: int) -> QImage | None:
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, QByteArray(kind.encode()))
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.isEmpty() or size.width() * size.height() > most_pixels:
        return None
    image = reader.read()
    return None if image.isNull() else image


def stored(record: Record[Voyage], key: str) -> QImage | None:
    """None if the save has no such picture, or one that the app would not have written."""
    picture = record.pictures.get(key)
    kind = kind_of(picture.data) if picture else None
    return _decode(picture.data, kind, MAX_SIDE**2) if picture and kind else None


def from_file(path: Path) -> QImage:
    try:
        data = read_bytes(path, MAX_SOURCE + 1)
    except FileError as error:
        raise PictureError(f"{path.name}: {error.cause}.") from error
    if len(data) > MAX_SOURCE:
        raise PictureError(f"{path.name} is larger than the limit of {MAX_SOURCE // MEGABYTE} MB.")
    for kind in _SOURCES:
        if (image := _decode(data, kind, MAX_SOURCE_PIXELS)) is not None:
            return image
    raise PictureError(
        f"{path.name} is not a PNG, JPEG, GIF, BMP or WebP picture "
        f"of up to {MAX_SOURCE_PIXELS // 1_000_000} megapixels."
    )


def dropped_files(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def prepare(image: QImage) -> Picture:
    """Shrink a picture to what a page needs: PNG if that is small, as sketches are, or JPEG."""
    if image.isNull():
        raise PictureError("That picture cannot be read.")
    if max(image.width(), image.height()) > MAX_SIDE:
        fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(MAX_SIDE, MAX_SIDE, fit, smooth)
    # A fresh page also leaves behind any text, such as a location, that the source carried.
    page = QImage(image.size(), QImage.Format.Format_RGB32)
    page.fill(Qt.GlobalColor.white)
    with QPainter(page) as painter:
        painter.drawImage(page.rect(), image)
    data = encode(page)
    if len(data) > _SMALL_PNG:
        for quality in _QUALITIES:
            if len(data := encode(page, "jpeg", quality)) <= _LARGEST:
                break
    return Picture(blake2b(data, digest_size=10).hexdigest(), data)
