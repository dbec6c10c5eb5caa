import pytest

from desktop.documents.playthrough import Playthrough
from tests.desktop.sturdy import disk
from tests.operations.core.toy import TOY, played


@pytest.fixture
def copy():
    """Each call is another run of the app, with a new game."""
    made = []

    def start():
        made.append(Playthrough(None, TOY, lambda record: f"Total {record.state.total}"))
        made[-1].open(played())
        return made[-1]

    yield start
    for document in made:
        document.close()


@pytest.fixture
def full_disk():
    return disk.full_disk
