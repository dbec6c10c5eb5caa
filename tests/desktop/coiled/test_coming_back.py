"""Taking a voyage up again after a restart."""

import pytest

from tests.desktop.coiled.conftest import Player
from tests.desktop.hands import command, press


@pytest.mark.parametrize("way", ["from the form", "from Home", "from Home, after the form"])
def test_typing_goes_on_in_the_scene(sit, reopen, way):
    player = sit()
    player.click("Begin the voyage")
    player.click("Roll a vessel")
    player.editor.setFocus()
    player.type("Rust.")
    again = reopen(player.window)
    if "form" in way:
        command(again, "coiled")
    if "Home" in way:
        command(again, "home")
        press(again, "Continue")
    else:
        Player(again).click("Back to my voyage")
    Player(again).type(" More rust.")
    assert Player(again).written() == ["Rust. More rust."]
