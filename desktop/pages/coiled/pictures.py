"""Pictures in the log book. They are kept as PNG or JPEG bytes, and never as a path."""

import re
from hashlib import blake2b
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage

from desktop.widgets.images import PictureError, decode, encode, flattened
from operations.core.limits import MAX_ENTRY
from operations.core.record import Picture

MAX_SIDE = 1600

_SMALL_PNG = 400_000
_LARGEST = MAX_ENTRY // 2  # a third more as text
_QUALITIES = (85, 70, 50, 25, 10)


def decoded(picture: Picture | None) -> QImage | None:
    """None if there is no such picture, or it is one that the app would not have written."""
    return decode(picture.data, MAX_SIDE**2) if picture else None


def is_a_picture(mime: QMimeData) -> bool:
    """Office programs offer a picture of copied text too; browsers, the address of a picture."""
    return mime.hasImage() and bool(
        re.fullmatch(r"\s*((https?|file|blob|data):\S+\s*)?", mime.text())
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
    page = flattened(image)
    data = encode(page)
    if len(data) > _SMALL_PNG:
        for quality in _QUALITIES:
            if len(data := encode(page, "jpeg", quality)) <= _LARGEST:
                break
    return Picture(blake2b(data, digest_size=10).hexdigest(), data)
