"""Keeping a file that somebody typed, before the app writes its own text over it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from operations.core.limits import MAX_DOCUMENT
from operations.storage.files import FileError, decode, free_path, read_bytes, write
from operations.storage.reader import Format
from operations.storage.syntax_slips import has_comments

SUFFIX = ".bak"


def keep_typed(path: Path, kind: Format[Any]) -> str:
    """Copy a file that has comments or unknown keys, which saving would drop, to one beside it.

    Gives a sentence that says so, or nothing if there was no need. Raises FileError.
    """
    try:
        content = read_bytes(path, MAX_DOCUMENT, whole=True)
    except FileError:  # there is none, or it was never a file of this kind
        return ""
    text, unknown = decode(content), list[str]()
    with suppress(FileError):
        kind.loads(text, path, unknown)
    if not (unknown or has_comments(text, kind.syntax)):
        return ""
    write(copy := free_path(path.parent, f"{path.stem[:48]} as typed", SUFFIX), content)
    return f"The file as it was typed, with its comments, is kept beside it as “{copy.name}”."
