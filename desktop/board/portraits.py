"""A player's own picture of a model, as a card holds it: a small square JPEG, in base 64."""

from base64 import b64decode, b64encode
from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage

from desktop.widgets import images
from operations.aetherium.model.cards import MAX_PICTURE

SIDE = 192  # pixels
MAX_SIDE = 512  # of one that was put into a pack by hand
_QUALITIES = (88, 75, 60, 40, 20)


def squared(image: QImage, side: int) -> QImage:
    """The middle of an image, as a square of this side."""
    middle = QRect(0, 0, *[min(image.width(), image.height())] * 2)
    middle.moveCenter(image.rect().center())
    return image.copy(middle).scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


def packed(image: QImage) -> str:
    page = images.flattened(squared(image, SIDE))
    texts = (b64encode(images.encode(page, "jpeg", quality)).decode() for quality in _QUALITIES)
    return next(text for text in texts if len(text) <= MAX_PICTURE)


@lru_cache(maxsize=64)
def unpacked(text: str) -> QImage | None:
    """A card's picture, or None if it is damaged, too large, or not a PNG or JPEG."""
    try:
        return images.decode(b64decode(text), MAX_SIDE**2)
    except ValueError:
        return None
