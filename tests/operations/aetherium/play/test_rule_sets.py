import json

import pytest
from msgspec.structs import replace

from operations.aetherium.computer.match import play_game
from operations.aetherium.model import rule_sets
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.events import Captured
from operations.aetherium.play.game import AETHERIUM, new_game
from operations.storage import saves
from operations.storage.files import FileError
from tests.released import REPLAYS, digests

SECOND = replace(rule_sets.FIRST, id="cheap-nodes", node_cs=2)


@pytest.fixture
def second(monkeypatch):
    monkeypatch.setattr(rule_sets, "RULE_SETS", [*rule_sets.RULE_SETS, SECOND])


def free_node_costs(record):
    events = (event for step in record.steps for event in step.events)
    captures = (event for event in events if isinstance(event, Captured))
    return {each.cs for each in captures if each.fixture.size == 2 and not each.previous}


def test_a_new_game_takes_the_newest_set_and_its_save_keeps_it(second):
    record = play_game(built_in(), "tutorial", (Seat.EASY, Seat.EASY), 1)
    assert free_node_costs(record) == {2}
    rule_sets.RULE_SETS.append(replace(SECOND, id="later", node_cs=9))
    assert saves.loads(saves.dumps(record), AETHERIUM, "game").record.state == record.state


def test_stored_games_replay_by_the_first_set_whatever_is_newest(second):
    expected = json.loads((REPLAYS / "digests.json").read_text(encoding="utf-8"))
    costs = set()
    for path in REPLAYS.glob("*.aetherium"):
        record = saves.load(path, AETHERIUM).record
        assert list(digests(record)) == expected[path.name]["steps"].split()
        costs |= free_node_costs(record)
    assert costs == {4}


def test_the_first_set_is_not_written():
    heading = json.loads(saves.dumps(new_game(built_in(), 1)))
    assert list(heading["start"]) == ["pack"]


def test_an_unknown_set_is_refused_by_name(second):
    text = saves.dumps(new_game(built_in(), 1))
    rule_sets.RULE_SETS.pop()
    with pytest.raises(FileError, match=SECOND.id):
        saves.loads(text, AETHERIUM, "game")
