"""Bytes to and from the disk, with errors that name the file and the cause."""

import codecs
import errno
import os
import re
import stat
import time
from contextlib import suppress
from pathlib import Path

from operations.core.limits import MEGABYTE
from operations.core.text import whole_characters


class FileError(Exception):
    """A file cannot be read or written."""

    def __init__(self, source: Path | str, cause: str) -> None:
        super().__init__(source, cause)
        self.source = source
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


def reason(error: OSError | ValueError) -> str:
    """A ValueError is what a name that the system cannot spell raises."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full"
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]


def file_name(title: str) -> str:
    """A title as a file name, without extension, that every system allows."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]+', "-", title)[:60].strip(" .") or "untitled"
    reserved = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name)
    return f"_{name}" if reserved else name


def _ordinary(path: Path) -> os.stat_result:
    """Opening a pipe or a device could wait for ever, and replacing one would destroy it."""
    found = path.stat()
    if not stat.S_ISREG(found.st_mode):
        kind = "a folder" if stat.S_ISDIR(found.st_mode) else "a device or pipe"
        raise FileError(path, f"this is {kind}, not a file")
    return found


def read_bytes(path: Path, count: int, *, whole: bool = False) -> bytes:
    """The first `count` bytes of an ordinary file. With `whole`, a longer file is refused."""
    try:
        size = _ordinary(path).st_size
        if whole and size > count:
            raise FileError(path, f"the file is larger than the limit of {count // MEGABYTE} MB")
        with path.open("rb") as file:
            return file.read(min(count, size))
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be read: {reason(error)}") from error


def utf16_of(data: bytes) -> str | None:
    """The name of the encoding, if it is one of the UTF-16s."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data[:2].count(0) == 1:
        return "utf-16-le" if data[0] else "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """Text as any common editor saves it."""
    if encoding := utf16_of(data):
        text = data.decode(encoding, "replace")
    else:
        try:
            # Not final, so a file cut off inside a character is still UTF-8.
            text = codecs.getincrementaldecoder("utf-8-sig")().decode(data)
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit, whole=True))


def _move(draft: Path, target: Path) -> None:
    # Windows refuses while a virus scanner or an indexer has either file open.
    for pause in (0.02, 0.1, 0.4):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows cannot open a folder, and journals it anyway."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def write(path: Path, content: str | bytes) -> None:
    """Replace a file whole or not at all."""
    data = whole_characters(content).encode() if isinstance(content, str) else content
    draft = mode = None
    try:
        with suppress(FileNotFoundError):
            mode = stat.S_IMODE(_ordinary(path).st_mode)
        if mode is not None and not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
            raise FileError(path, "cannot be saved: the file is read-only")
        target = Path(os.path.realpath(path))  # so that a link keeps pointing at the saved file
        draft = target.parent / f".{os.urandom(6).hex()}.tmp"
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):  # some drives have no permissions
                draft.chmod(mode)
        _move(draft, target)
    except (OSError, ValueError) as error:
        if draft:
            with suppress(OSError, ValueError):
                draft.unlink()
        gone = isinstance(error, FileNotFoundError)
        cause = "its folder is not there" if gone else reason(error)
        raise FileError(path, f"cannot be saved: {cause}") from error
    _sync_folder(target.parent)
