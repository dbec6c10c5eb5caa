"""A puzzle of the built-in pack as a code for a chat. docs/learning.md gives the format."""

import json
import zlib

from operations.aetherium.learn.puzzles import Puzzle
from operations.storage.files import FieldError, FileError
from operations.storage.formats import PUZZLE_CODE
from operations.storage.reader import parse
from operations.storage.spelling import CutShort, body_of, heading_of, spelled
from operations.storage.typed import convert

_SOURCE = "Puzzle code"
_VERSION = 1
_MAX_TEXT = 20_000  # of a code with whatever a chat puts in it, and of what it unpacks to


def puzzle_code(puzzle: Puzzle) -> str:
    text = json.dumps(puzzle.data(), separators=(",", ":"))
    return f"{PUZZLE_CODE}{_VERSION}-{spelled(zlib.compress(text.encode(), 9))}"


def _unpacked(body: bytes) -> Puzzle:
    inflater = zlib.decompressobj()
    text = inflater.decompress(body, _MAX_TEXT)
    if not inflater.eof:
        raise FileError(_SOURCE, f"it holds more than the limit of {_MAX_TEXT:,} bytes")
    data = parse(text.decode(), "JSON")
    return convert({key: data.get(key) for key in ("operation", "solution")}, Puzzle, [])


def from_code(text: str) -> Puzzle:
    """The first code in some text, once the referee has played its solution. Raises FileError."""
    heading = heading_of(PUZZLE_CODE).search(text)
    if not heading:
        start = f"{PUZZLE_CODE}{_VERSION}-"
        raise FileError(_SOURCE, f'there is none in this text. One starts with "{start}"')
    if int(heading[1]) > _VERSION:
        newer = f"it is version {int(heading[1])}, from a newer release. Update the app to open it"
        raise FileError(_SOURCE, newer)
    try:
        puzzle = _unpacked(body_of(text[heading.end() : heading.end() + _MAX_TEXT]))
    except CutShort as error:
        missing = "part of it is missing, or it is too long to be one. Copy the whole code again"
        raise FileError(_SOURCE, missing) from error
    except FieldError as error:
        raise FileError(_SOURCE, f"it holds no puzzle ({error})") from error
    except (ValueError, zlib.error) as error:
        raise FileError(_SOURCE, "it is damaged. Copy the whole code again") from error
    if not puzzle.is_sound():
        cause = "it cannot be solved with this release’s cards. You may need the same release"
        raise FileError(_SOURCE, cause)
    return puzzle
