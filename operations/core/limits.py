"""How large things may be. A record keeps within these, so that its save can always be read."""

from functools import lru_cache

import msgspec
from msgspec import Struct

from operations.core.rules import refuse

MEGABYTE = 1_000_000
MAX_DOCUMENT = 2 * MEGABYTE  # a layout or a pack
MAX_NESTING = 32

MAX_ENTRIES = 100_000  # the actions, notes and pictures of one record
MAX_ENTRY = 2 * MEGABYTE
MAX_RECORD = 64 * MEGABYTE
# Stored, they take a third more. That leaves room to play and write in a book full of pictures.
MAX_PICTURES = 40 * MEGABYTE
MAX_PICTURE_COUNT = 2000
MAX_MARKS = 1000  # variations and comments

# Those are weighed as packed JSON. A file adds spaces, and never doubles them.
MAX_LINE = 2 * MAX_ENTRY
MAX_SAVE = 2 * MAX_RECORD


def _read_back(packed: bytes, kind: type) -> None:
    msgspec.json.decode(packed, type=kind)


# Game after game begins with the same pack, and reading one back judges all its layouts.
_read_back_once = lru_cache(maxsize=2)(_read_back)


def weigh(entry: Struct, *, recurring: bool = False) -> int:
    """An entry's size in bytes. Raises a Refusal if it could be written but not read back."""
    try:
        packed = msgspec.json.encode(entry)
        (_read_back_once if recurring else _read_back)(packed, type(entry))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise refuse("limit", f"That could not be kept in a saved game: {error}.") from error
    if len(packed) > MAX_ENTRY:
        most = MAX_ENTRY // MEGABYTE
        raise refuse("limit", f"That is too large to keep: the limit for one entry is {most} MB.")
    return len(packed)


def check_room(entries: int, weight: int) -> None:
    if entries > MAX_ENTRIES:
        raise refuse("limit", f"A saved game holds at most {MAX_ENTRIES:,} actions and notes.")
    if weight > MAX_RECORD:
        raise refuse("limit", f"A saved game holds at most {MAX_RECORD // MEGABYTE} MB.")


def check_marks(notes: int) -> None:
    if notes > MAX_MARKS:
        raise refuse("limit", f"A saved game holds at most {MAX_MARKS:,} variations and comments.")


def check_pictures(sizes: list[int]) -> None:
    if len(sizes) > MAX_PICTURE_COUNT or sum(sizes) > MAX_PICTURES:
        most = f"{MAX_PICTURE_COUNT:,} pictures, of {MAX_PICTURES // MEGABYTE} MB in all"
        raise refuse("limit", f"A saved game holds at most {most}.")
