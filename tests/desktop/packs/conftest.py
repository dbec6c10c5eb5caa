import pytest

from tests.desktop.hands import command, press


@pytest.fixture
def page(window):
    """With a copy of Aetherium's pack."""
    command(window, "packs")
    press(window.packs, "Customise")
    return window.packs


@pytest.fixture
def tables(window):
    """With a copy of Coiled.Spæce's."""
    command(window, "packs")
    window.packs.packs.activated.emit(1)
    press(window.packs, "Customise")
    return window.packs
