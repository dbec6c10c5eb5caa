"""A passage on the clipboard: to the letter, and with its pictures, for any voyage to paste."""

from collections.abc import Callable, Sequence

import msgspec
from PySide6.QtCore import QByteArray, QMimeData

from operations.coiled.prose import Block, Illustration, Paragraph
from operations.core.record import Picture

_FORMAT = "application/x-aetherium-passage"


class Passage(msgspec.Struct):
    """Writing on the clipboard. `origin` is its voyage and scene: its rolls belong only there."""

    origin: str
    blocks: list[Block]
    pictures: list[Picture]


def copied(
    origin: str, blocks: Sequence[Block], find: Callable[[str], Picture | None]
) -> QMimeData:
    """Clipboard data for a passage. Other programs get only its words."""
    found = (find(block.key) for block in blocks if isinstance(block, Illustration))
    passage, mime = Passage(origin, list(blocks), list(filter(None, found))), QMimeData()
    mime.setText("\n".join(block.text for block in blocks if isinstance(block, Paragraph)))
    mime.setData(_FORMAT, QByteArray(msgspec.json.encode(passage)))
    return mime


def passage_in(mime: QMimeData) -> Passage | None:
    try:
        return msgspec.json.decode(bytes(mime.data(_FORMAT).data()), type=Passage)
    except msgspec.DecodeError:
        return None
