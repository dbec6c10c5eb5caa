"""A picture as the bytes of a file, and back."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from operations.core.limits import MEGABYTE
from operations.storage.files import FileError, read_bytes

MAX_SOURCE = 30 * MEGABYTE
MAX_SOURCE_PIXELS = 50_000_000
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
FILTER = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"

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
    if not reader.canRead():
        return None
    size = reader.size()
    if size.isEmpty() or size.width() * size.height() > most_pixels:
        return None
    image = reader.read()
    return None if image.isNull() else image


def decode(data: bytes, most_pixels: int) -> QImage | None:
    """The picture, or None unless it is a sound PNG or JPEG of no more than that size."""
    kind = kind_of(data)
    return _decode(data, kind, most_pixels) if kind else None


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


def flattened(image: QImage) -> QImage:
    """A copy on white, without any hidden text that the picture carried, such as a location."""
    page = QImage(image.size(), QImage.Format.Format_RGB32)
    page.fill(Qt.GlobalColor.white)
    with QPainter(page) as painter:
        painter.drawImage(page.rect(), image)
    return page


def encode(image: QImage, kind: str = "png", quality: int = -1) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, QByteArray(kind.encode()))
    writer.setQuality(quality)
    writer.write(image)
    return bytes(buffer.data().data())
