import errno
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from desktop.documents.playthrough import Playthrough
from tests.operations.core.toy import TOY, played


@pytest.fixture
def copy():
    """Each call is another copy of the app, with a new game."""
    made = []

    def start():
        made.append(Playthrough(None, TOY, lambda record: f"Total {record.state.total}"))
        made[-1].open(played())
        return made[-1]

    yield start
    for document in made:
        document.close()


@pytest.fixture
def full_disk(monkeypatch):
    """Within it, each write puts down half of its bytes and then fails."""
    real_open = Path.open

    def open_file(path, mode="r", *args, **options):
        file = real_open(path, mode, *args, **options)
        real_write = file.write

        def write(data):
            real_write(data[: len(data) // 2])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        file.write = write
        return file

    @contextmanager
    def full():
        with monkeypatch.context() as patch:
            patch.setattr(Path, "open", open_file)
            yield

    return full
