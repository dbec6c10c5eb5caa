"""Bytes to and from the disk, with errors that name the file and the cause."""

import codecs
import os
import re
import secrets
import stat
from contextlib import suppress
from pathlib import Path

MEGABYTE = 1_000_000


class FileError(Exception):
    """A file cannot be read or written."""

    def __init__(self, source: Path | str, cause: str) -> None:
        super().__init__(source, cause)
        self.source = source
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


def reason(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]


def file_name(title: str) -> str:
    """A title as a file name, without extension, that every system allows."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]+', "-", title)[:60].strip(" .") or "untitled"
    reserved = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name)
    return f"_{name}" if reserved else name


def read_bytes(path: Path, count: int) -> bytes:
    """The first `count` bytes of an ordinary file."""
    try:
        mode = path.stat().st_mode
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(mode):
            kind = "a folder" if stat.S_ISDIR(mode) else "a device or pipe"
            raise FileError(path, f"this is {kind}, not a file")
        with path.open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise FileError(path, f"cannot be read: {reason(error)}") from error


def decode(data: bytes) -> str:
    """Text as any common editor saves it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    else:
        try:
            # Not final, so a file cut off inside a character is still UTF-8.
            text = codecs.getincrementaldecoder("utf-8-sig")().decode(data)
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    data = read_bytes(path, limit + 1)
    if len(data) > limit:
        raise FileError(path, f"the file is larger than the limit of {limit // MEGABYTE} MB")
    return decode(data)


def write(path: Path, content: str | bytes) -> None:
    """Replace a file whole or not at all."""
    target = Path(os.path.realpath(path))  # so that a link keeps pointing at the saved file
    draft = target.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise FileError(path, f"cannot be saved: {reason(error)}") from error
