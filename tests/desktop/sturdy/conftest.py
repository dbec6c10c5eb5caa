import errno
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from desktop.documents.autosave import Autosave
from desktop.documents.playthrough import Playthrough
from tests.operations.core.toy import TOY, played


@pytest.fixture
def copy():
    """Each call is another copy of the app: a document with a new game, and its autosave."""
    made = []

    def start():
        document = Playthrough(TOY, lambda record: f"Total {record.state.total}")
        made.append((document, Autosave(document)))
        document.open(played())
        return made[-1]

    yield start
    for _, autosave in made:
        autosave.close()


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
