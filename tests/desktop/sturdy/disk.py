import errno
import os
from pathlib import Path
from unittest.mock import patch

from operations.storage.files import reason

FULL = reason(OSError(errno.ENOSPC, ""))  # as the app words it
_open = Path.open


def _open_on_a_full_disk(path, mode="r", *args, **options):
    file = _open(path, mode, *args, **options)
    real_write = file.write

    def write(data):
        if data:
            real_write(data[: len(data) // 2])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    file.write = write
    return file


def full_disk():
    """Within it, each write puts down half of its bytes and then fails."""
    return patch.object(Path, "open", _open_on_a_full_disk)
