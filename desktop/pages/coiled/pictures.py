"""Pictures in the log book. They are kept as PNG or JPEG bytes, and never as a path."""

from hashlib import blake2b
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage

from desktop.widgets.images import PictureError, decode, encode, flattened
from operations.coiled.state import Voyage
from operations.core.limits import MAX_ENTRY
from operations.core.record import Picture, Record

MAX_SIDE = 1600
MAX_PER_ENTRY = 12

_SMALL_PNG = 400_000
_LARGEST = MAX_ENTRY // 2  # a third more as text
_QUALITIES = (85, 70, 50, 25, 10)


def stored(record: Record[Voyage], key: str) -> QImage | None:
    """None if the save has no such picture, or one that the app would not have written."""
    picture = record.pictures.get(key)
    return decode(picture.data, MAX_SIDE**2) if picture else None


def dropped_files(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def prepare(image: QImage) -> Picture:
    """Shrink a picture to what a page needs: PNG if that is small, as sketches are, or JPEG."""
    if image.isNull():
        raise PictureError("That picture cannot be read.")
    if max(image.width(), image.height()) > MAX_SIDE:
        fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(MAX_SIDE, MAX_SIDE, fit, smooth)
    page = flattened(image)
    data = encode(page)
    if len(data) > _SMALL_PNG:
        for quality in _QUALITIES:
            if len(data := encode(page, "jpeg", quality)) <= _LARGEST:
                break
    return Picture(blake2b(data, digest_size=10).hexdigest(), data)
