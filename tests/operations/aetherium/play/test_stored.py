"""Files as version 1 wrote them. They are never rewritten: every release must open them."""

from pathlib import Path

import pytest

from geometry.sight import FACINGS
from operations.aetherium.model.abilities import Verb
from operations.aetherium.model.pack import PACK
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.moving import natural_facing
from operations.aetherium.play.report import summary
from operations.aetherium.setup.loading import Load
from operations.core.dice import Rolled
from operations.storage import saves

STORED = Path(__file__).parents[3] / "stored"
RESULTS = {
    "game-1.aetherium": (
        {
            "operation": "digital-download",
            "finished": True,
            "winner": 2,
            "reason": "recalibrations",
            "score": [5, 14],
            "recalibrations": [5, 5],
            "nodes": [2],
            "pylons": [2, 1, 1, 2],
            "programs": [4, 4],
            "deleted": [["function"], ["function"]],
            "actions": 201,
        },
        [
            "AA22 east 10",
            "R20 west 5",
            "AB23 west 1",
            "Q19 east 3",
            "X22 east 3",
            "R23 east 3",
            "S23 east 3",
        ],
    ),
    "game-1-tokens.aetherium": (
        {
            "operation": "service-denial",
            "finished": True,
            "winner": 2,
            "reason": "override",
            "score": [4, 10],
            "recalibrations": [2, 2],
            "nodes": [2, 1],
            "pylons": [1, 2, 1, 2],
            "programs": [4, 4],
            "deleted": [[], []],
            "actions": 154,
        },
        [
            "I13 east 7",
            "R18 west 7",
            "Q20 west 5",
            "P21 west 5",
            "I27 east 1",
            "C6 south 2",
            "M17 east 7",
            "N19 east 3",
            "F6 south 3",
            "S15 south 3",
            "R14 south 3",
        ],
    ),
}


def opened(name):
    found = saves.load(STORED / name, AETHERIUM)
    assert (found.damage, found.warnings) == (None, [])
    return found.record


@pytest.mark.parametrize("name", RESULTS)
def test_a_stored_game_replays_to_its_result(name):
    record, (result, models) = opened(name), RESULTS[name]
    assert summary(record).items() >= result.items()
    standing = [f"{m.at} {m.facing} {m.stability}" for m in record.state.present]
    assert standing == models


def test_a_game_with_every_part_of_the_language_of_goals_replays_to_its_score():
    outcome = opened("game-3.aetherium").state.outcome
    assert (outcome.winner, outcome.reason) == (2, "node-held")
    assert [item.counts for item in outcome.items] == [
        (1, 0),
        (0, 1),
        (0, 0),
        (0, 1),
        (1, 0),
        (1, 1),
    ]


def test_between_them_the_stored_games_use_every_kind_of_action():
    used = {type(step.action) for name in RESULTS for step in opened(name).steps}
    remote = saves.load(STORED / "remote-1" / "game-1.aetherium", AETHERIUM).record
    used |= {type(step.action) for step in remote.steps}
    used |= {type(step.action) for step in opened("game-2.aetherium").steps}
    used |= {type(step.action) for step in opened("game-3.aetherium").steps}
    assert used == {*AETHERIUM.actions, Rolled}


def test_the_stored_pack_opens_whole_and_equals_the_copy_in_a_game():
    warnings = []
    pack = PACK.read(STORED / "aetherium-pack-1.toml", warnings)
    assert not warnings and pack == opened("game-1.aetherium").start.pack
    assert (len(pack.operations), [len(faction.cards) for faction in pack.factions]) == (7, [6, 6])
    assert pack.faction("nanomei").card("masque").exes[0].total(Verb.ATTACKS) == 1


def test_a_model_that_was_faced_as_it_loaded_keeps_that_facing_and_the_others_face_the_enemy():
    record = opened("game-2-faced.aetherium")
    state, loads = record.state, [s.action for s in record.steps if isinstance(s.action, Load)]
    assert [load.facing for load in loads[:5]] == [*FACINGS, None]
    for load in loads:
        model = state.model_at(load.at)
        assert model.facing is (load.facing or natural_facing(state, model, model.at))


def test_a_game_keeps_the_point_limit_that_it_was_begun_with():
    record = opened("game-2-limit.aetherium")
    fielded = [sum(card.points for card in cards) for cards in record.state.table.collectives]
    assert (record.start.pack.house.point_limit, record.steps[0].action.point_limit) == (25, 40)
    assert (fielded, record.state.outcome.score) == ([35, 30], (10, 10))


def test_the_stored_game_of_version_2_replays_to_its_result():
    record = opened("game-2.aetherium")
    assert record.start.pack == PACK.read(STORED / "aetherium-pack-2.toml")
    assert summary(record).items() >= {"winner": 2, "score": [2, 5], "actions": 163}.items()
    standing = ", ".join(f"{m.at} {m.facing} {m.stability}" for m in record.state.present)
    assert standing == (
        "F13 west 6, G16 west 4, L10 south 2, F17 north 9, E14 east 2, F21 north 2, I16 west 2"
    )
