import json

import pytest
from msgspec.structs import replace

from operations.aetherium.computer.match import play_game
from operations.aetherium.model import judge, rule_sets
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.events import Captured
from operations.aetherium.play.game import AETHERIUM, Start, new_game
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.loading import Loading
from operations.aetherium.setup.places import Stage, need_of
from operations.core.dice import Rolled
from operations.core.record import Record
from operations.storage import saves
from operations.storage.files import FileError
from tests.operations.aetherium.play.scenes import ONE_NODE
from tests.released import REPLAYS, digests

CHEAP = replace(rule_sets.FIRST, id="cheap-nodes", node_cs=2)


@pytest.fixture
def second(monkeypatch):
    monkeypatch.setattr(rule_sets, "RULE_SETS", [*rule_sets.RULE_SETS, CHEAP])


def free_node_costs(record):
    events = (event for step in record.steps for event in step.events)
    captures = (event for event in events if isinstance(event, Captured))
    return {each.cs for each in captures if each.fixture.size == 2 and not each.previous}


def test_a_new_game_takes_the_newest_set_and_its_save_keeps_it(second):
    record = play_game(built_in(), "tutorial", (Seat.EASY, Seat.EASY), 1)
    assert free_node_costs(record) == {2}
    rule_sets.RULE_SETS.append(replace(CHEAP, id="later", node_cs=9))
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
    heading = json.loads(saves.dumps(Record(AETHERIUM, Start(built_in()), 1)))
    assert list(heading["start"]) == ["pack"]


def test_an_unknown_set_is_refused_by_name(second):
    text = saves.dumps(new_game(built_in(), 1))
    rule_sets.RULE_SETS.pop()
    with pytest.raises(FileError, match=CHEAP.id):
        saves.loads(text, AETHERIUM, "game")


@pytest.mark.parametrize("operation", ["critical-node", "server-control", "digital-download"])
def test_a_complete_layout_for_any_operation_plays_as_it_was_saved(operation):
    saved = replace(ONE_NODE, operation=None)
    assert (judge.faults(saved, built_in()), need_of(saved, built_in())) == ([], None)

    def begun(record, layout):
        record.act(default_begin(built_in(), operation, layout))
        record.act(Rolled((12, 1)))
        return record.state

    state = begun(new_game(built_in(), 1), saved)
    assert isinstance(state, Loading) and state.layout.same_server(saved)
    assert begun(new_game(built_in(), 1), replace(saved, pylons=())).need.stage is Stage.PYLON
    bare = replace(saved, nodes=(), pylons=())
    assert begun(new_game(built_in(), 1), bare).need.stage is Stage.SCHEMA
    assert begun(Record(AETHERIUM, Start(built_in()), 1), saved).need.stage is Stage.SCHEMA


def test_a_stored_game_of_the_second_set_replays():
    record = saves.load(REPLAYS.parent / "rules-2" / "any-operation.aetherium", AETHERIUM).record
    assert (record.state.rules.id, len(record.state.layout.schemas)) == ("2", 5)
    assert list(digests(record))[-1] == "981435d7"
