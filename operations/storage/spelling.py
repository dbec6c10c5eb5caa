"""Bytes as a code that survives a chat or a mail: wrapped, quoted, or with words round it.

Its letters and digits mean nothing to Markdown, and their case does not matter.
"""

import base64
import re
import zlib
from collections.abc import Iterator
from itertools import accumulate, islice

# What wrapping and quoting put into a code: spaces, invisible breaks and "> ".
_GAPS = r"[\s>\u00ad\u200b-\u200d\u2060\ufeff]"


class CutShort(ValueError):
    """The code is shorter than it says it is."""


def heading_of(word: str) -> re.Pattern[str]:
    """Finds the word, a version and a dash. The version is its group."""
    return re.compile(rf"(?i){f'{_GAPS}*'.join(word)}{_GAPS}*([0-9]{{1,4}}){_GAPS}*[-‐‑–—]")


def number(value: int) -> bytes:
    """Seven bits to a byte, the lowest first; the top bit says that more follow."""
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + number(value // 128)


def read_number(data: Iterator[int]) -> int:
    value = 0
    for place, byte in enumerate(islice(data, 6)):
        value |= byte % 128 << 7 * place
        if byte < 128:
            return value
    raise ValueError("a number does not end")


def spelled(body: bytes) -> str:
    sealed = number(len(body)) + body + zlib.crc32(body).to_bytes(4, "big")
    return base64.b32encode(sealed).decode().rstrip("=")


def _decoded(letters: str) -> Iterator[int]:
    return iter(base64.b32decode(letters + "=" * (-len(letters) % 8)))


def body_of(text: str) -> bytes:
    """The bytes of the code that a text starts with. It gives its own length, so words may follow.

    Raises ValueError.
    """
    run = re.split(rf"(?!{_GAPS})[^A-Za-z0-9]", text, maxsplit=1)[0]
    words = re.split(_GAPS, run.upper())
    letters = "".join(words)
    size = read_number(_decoded(letters[:8])) if len(letters) >= 8 else 1
    length = -(-(len(number(size)) + size + 4) * 8 // 5)
    if len(letters) < length:
        raise CutShort
    data = _decoded(letters[:length])
    body = bytes(islice(data, read_number(data)))
    if spelled(body) != letters[:length] or length not in accumulate(map(len, words)):
        raise ValueError("the checksum differs")
    return body
