"""Bytes to and from the disk, with errors that name the file and the cause."""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf
from pathlib import Path

from operations.core.limits import MEGABYTE
from operations.core.text import whole_characters

if sys.platform == "darwin":
    import fcntl

# Any bytes at all fit the last.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]
_MARK = "\ufeffï»¿"  # of byte order, and as it stays when a file is saved again in Windows-1252

Stamp = tuple[int, int]  # when a file last changed, and its size
Route = tuple[str | int, ...]  # keys, and indices counted from 0


class FieldError(ValueError):
    """A fault in what a file holds. A struct's `__post_init__` may raise one to blame a field."""

    def __init__(self, path: Route, cause: str, line: int = 0, column: int = 0) -> None:
        super().__init__(path, cause)
        self.path, self.cause = path, cause
        self.line, self.column = line, column  # counted from 1; 0 if unknown

    def __str__(self) -> str:
        counts = (("line", self.line), ("column", self.column))
        spot = ", ".join(f"{noun} {count}" for noun, count in counts if count)
        steps = (f" #{step + 1}" if isinstance(step, int) else f", {step}" for step in self.path)
        said = ": ".join(filter(None, (spot, "".join(steps).lstrip(", "), self.cause)))
        # It may quote the file, and be printed where control codes would be obeyed.
        return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "?", said)


class FileError(Exception):
    """A file cannot be read or written. `fault` is set if what it holds is to blame."""

    def __init__(self, source: Path | str, cause: str | FieldError) -> None:
        super().__init__(source, cause)
        self.source, self.cause = source, str(cause)
        self.fault = cause if isinstance(cause, FieldError) else None

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


def reason(error: OSError | ValueError) -> str:
    """An error's cause, in words. A ValueError comes of a name that the system cannot spell."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full"
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]


def file_name(title: str) -> str:
    """A title as a file name, without extension, that every system allows."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]+', "-", title)[:60].strip(" .") or "untitled"
    reserved = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", name)
    return f"_{name}" if reserved else name


def numbered(name: str, gap: str = " ") -> Iterator[str]:
    """The name, then "name 2", "name 3" and so on, to find one that is free."""
    yield name
    yield from (f"{name}{gap}{number}" for number in count(2))


def free_path(place: Path, title: str, suffix: str) -> Path:
    """A path in a folder that is named after a title, and that nothing has yet."""
    paths = (place / f"{stem}{suffix}" for stem in numbered(file_name(title)))
    return next(path for path in paths if not os.path.lexists(path))


def stamp_of(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_size


def stamps_in(place: Path) -> dict[Path, Stamp]:
    found: dict[Path, Stamp] = {}
    with suppress(OSError), os.scandir(place) as files:
        for file in (file for file in files if not file.name.startswith(".")):
            try:
                stamp = file.stat().st_mtime_ns, file.stat().st_size
            except OSError:
                stamp = 0, 0
            found[place / file.name] = stamp
    return found


def _ordinary(path: Path) -> os.stat_result:
    """The status of a plain file. A pipe or a device is refused, since it could block for ever."""
    found = path.stat()
    if not stat.S_ISREG(found.st_mode):
        kind = "a folder" if stat.S_ISDIR(found.st_mode) else "a device or pipe"
        raise FileError(path, f"this is {kind}, not a file")
    return found


def read_bytes(path: Path, most: int, *, whole: bool = False) -> bytes:
    """The first `most` bytes of an ordinary file. With `whole`, a longer file is refused."""
    try:
        size = _ordinary(path).st_size
        if whole and size > most:
            raise FileError(path, f"the file is larger than the limit of {most // MEGABYTE} MB")
        with path.open("rb") as file:
            return file.read(min(most, size))
    except (OSError, ValueError) as error:
        raise FileError(path, f"cannot be read: {reason(error)}") from error


def encoding_of(data: bytes, sample: int = 40) -> str:
    """Of those that fit all the bytes, the one in which the first `sample` letters read best.

    In a file that the app wrote those are its own plain words, so no player's can mislead it.
    """
    from charset_normalizer import from_bytes  # only now, so that start-up does not wait for it

    return from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=sample,
        threshold=inf,
        language_threshold=inf,
        preemptive_behaviour=False,
    )[0].encoding


def decode(data: bytes, sample: int = 40) -> str:
    """Text as any common editor saves it."""
    text = data.decode(encoding_of(data, sample)).lstrip(_MARK)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit, whole=True))


def _patiently(attempt: Callable[[], object]) -> None:
    # Windows refuses while a virus scanner or an indexer has a file open.
    for pause in (0.02, 0.1, 0.4):
        with suppress(PermissionError):
            attempt()
            return
        time.sleep(pause)
    attempt()


def sync(handle: int) -> None:
    """Wait until what was written to an open file would outlast a power cut. Raises OSError."""
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        with suppress(OSError):  # which is all that some network drives offer
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows cannot open a folder, and journals it anyway."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync(handle)
        finally:
            os.close(handle)


def _replaceable(path: Path) -> os.stat_result | None:
    """The status of the file that is there, if any, once it is known to be writable.

    A rename alone would check only the folder's permissions.
    """
    try:
        earlier = _ordinary(path)
    except FileNotFoundError:
        return None
    if not earlier.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise FileError(path, "cannot be saved: the file is read-only")
    _patiently(lambda: os.close(os.open(path, os.O_WRONLY)))
    return earlier


def write(path: Path, content: str | bytes | Iterable[str | bytes]) -> None:
    """Replace a file whole or not at all. Content may come in parts, which may raise."""
    parts = [content] if isinstance(content, str | bytes) else content
    draft = None
    try:
        earlier = _replaceable(path)
        target = Path(os.path.realpath(path))  # so that a link keeps pointing at the saved file
        draft = target.parent / f".{os.urandom(6).hex()}.tmp"
        with draft.open("xb") as file:
            for part in parts:
                file.write(whole_characters(part).encode() if isinstance(part, str) else part)
            file.flush()
            sync(file.fileno())
        if earlier:
            with suppress(OSError):  # some drives have no permissions
                draft.chmod(stat.S_IMODE(earlier.st_mode))
                if sys.platform != "win32":  # so that those who shared it still do
                    os.chown(draft, -1, earlier.st_gid)
        _patiently(partial(draft.replace, target))
    except (OSError, ValueError) as error:
        gone = isinstance(error, FileNotFoundError)
        cause = "its folder is not there" if gone else reason(error)
        raise FileError(path, f"cannot be saved: {cause}") from error
    finally:
        if draft:
            with suppress(OSError, ValueError):
                draft.unlink()
    _sync_folder(target.parent)
