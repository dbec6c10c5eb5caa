"""The data folder of the first release, as a crash left it, opens whole."""

import shutil

import pytest

from desktop.settings import settings
from operations.aetherium.model.pack import PACK
from tests.desktop.hands import command, press, settle
from tests.released import STORED


@pytest.fixture
def window(home, request):
    shutil.copytree(STORED / "home-1", home, dirs_exist_ok=True)
    settings.cache_clear()
    return request.getfixturevalue("window")


def resume(window, title):
    command(window, "home")
    next(each for each in window.welcome.resumes if title in each.accessibleName()).click()
    settle()
    return window.document.record


def test_its_settings(window):
    found = settings()
    assert (found.theme, found.animation, found.names) == ("dark", False, ("Ada", "Zoë"))
    assert found.recent == ("games/first.aetherium",)
    assert window.restoreGeometry(found.arrangement["window"])


def test_its_game_and_voyage(window):
    game = resume(window, "Player 1 v Player 2")
    assert (len(game.steps), len(game.undone)) == (31, 9)
    voyage = resume(window, "Untitled voyage")
    assert (len(voyage.steps), voyage.notes["0/describe-vessel/1"].text) == (20, "Draughty.")


def test_its_spare_copies_are_now_ordinary_files(window, home):
    (layout,), (pack,) = home.glob("layouts/unsaved-*"), home.glob("packs/unsaved-*")
    window.open_path(pack)
    assert window.document.data["house"]["ram"] == PACK.read(pack).house.ram == 7
    command(window, "library")
    assert window.library.chosen.path == layout
    press(window.library, "Edit")
    press(window.workshop, "Mirror")
    mirrored = window.document.layout
    command(window, "save")
    assert window.close()
    assert window.workshop.document.read(layout).content.layout == mirrored
