"""Saves that a release wrote replay step for step in every later one."""

import json

import pytest

from operations.aetherium.play import report
from operations.aetherium.play.game import AETHERIUM
from operations.coiled import game as coiled
from operations.core.dice import Rolled
from operations.storage import saves
from tests.released import REPLAYS, STORED, digests

EXPECTED = json.loads((REPLAYS / "digests.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_save_replays_step_for_step(name):
    voyage = name.endswith(".voyage")
    opened = saves.load(REPLAYS / name, coiled.VOYAGE if voyage else AETHERIUM)
    assert (opened.damage, opened.warnings) == (None, [])
    assert list(digests(opened.record)) == EXPECTED[name]["steps"].split()
    summary = (coiled if voyage else report).summary(opened.record)
    assert summary.items() >= EXPECTED[name]["summary"].items()


@pytest.mark.parametrize("game", [AETHERIUM, coiled.VOYAGE], ids=lambda game: game.noun)
def test_between_them_the_stored_saves_use_every_action(game):
    files = [*REPLAYS.glob(f"*{game.suffix}"), *STORED.glob(f"remote-*/*{game.suffix}")]
    files += STORED.glob(f"*-[23]{game.suffix}")
    used = {json.loads(line).get("do") for file in files for line in file.read_bytes().splitlines()}
    assert used >= {kind.__struct_config__.tag for kind in (*game.actions, Rolled)}
