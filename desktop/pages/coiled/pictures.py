"""Pictures in the log book. They are kept as PNG or JPEG bytes, and never as a path."""

import re
from hashlib import blake2b
from pathlib import Path

import numpy as np
from PySide6.QtCore import QMimeData, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage

from desktop.widgets.images import PictureError, decode, encode, flattened
from operations.core.limits import MAX_ENTRY
from operations.core.record import Picture

MAX_SIDE = 1600
SKETCH_SHEET, SKETCH_PAPER = QSize(1200, 750), "#fbf8f1"

_SMALL_PNG = 400_000
_LARGEST = MAX_ENTRY // 2  # a third more as text
_QUALITIES = (85, 70, 50, 25, 10)


def decoded(picture: Picture | None) -> QImage | None:
    """The image, or None if there is no such picture or the app would not have written it."""
    return decode(picture.data, MAX_SIDE**2) if picture else None


def is_a_picture(mime: QMimeData) -> bool:
    """Whether to paste it as a picture. Office programs offer a picture of copied text too."""
    return mime.hasImage() and bool(
        re.fullmatch(r"\s*((https?|file|blob|data):\S+\s*)?", mime.text())
    )


def dropped_files(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def squared(image: QImage) -> QImage:
    """The middle of a picture, for a portrait."""
    square = QRect(0, 0, side := min(image.width(), image.height()), side)
    square.moveCenter(image.rect().center())
    return image.copy(square)


def unboxed(image: QImage) -> QImage | None:
    """A sketch cut down to its ink, with its paper made white. None for any other picture."""
    paper = QColor(SKETCH_PAPER)
    if image.size() != SKETCH_SHEET:
        return None
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    pixels = np.frombuffer(rgb.constBits(), np.uint8).reshape(rgb.height(), rgb.width(), 3)
    tint = np.array([paper.red(), paper.green(), paper.blue()])
    inked = (pixels != tint).any(axis=2)
    if not 0 < inked.mean() < 0.9:
        return None
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    cut = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    white = np.minimum(cut * 255.0 / tint + 0.5, 255).astype(np.uint8)
    height, width, _ = white.shape
    return QImage(white.tobytes(), width, height, 3 * width, rgb.format()).copy()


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
