"""Whole voyages: random play in every variant, sensible play, and what is stored."""

import random
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from operations.coiled.actions import EnterAnomaly, Writing
from operations.coiled.autopilot import sensible_actions, sensible_voyage
from operations.coiled.book import Book
from operations.coiled.game import VOYAGE, describe, summary
from operations.coiled.pack import PACK, built_in
from operations.coiled.state import QueryKind
from operations.storage import saves
from resources import FOLDER
from tests.operations.coiled.voyages import keys, legal_actions, new

STORED = Path(__file__).parents[2] / "stored"
SHORT = replace(built_in(), numbers=replace(built_in().numbers, coils=3))
VARIANTS = [
    {},
    {"d00_from_zero": True},
    {"cracked_console": True},
    {"writing": Writing.LOST_LOG_BOOK},
    {"writing": Writing.GOING_DARK},
    {"crew": 2},
    {"crew": 6, "cracked_console": True, "d00_from_zero": True},
]


def random_action(state, chance):
    """Each kind of action is as likely as another, and typed anomalies are savage."""
    legal = list(legal_actions(state))
    assert legal
    kind = chance.choice(list(dict.fromkeys(map(type, legal))))
    if kind is EnterAnomaly:
        return EnterAnomaly("Typed.", *(chance.choice([0, 0, 3, -2, -20]) for _ in range(3)))
    return chance.choice([action for action in legal if type(action) is kind])


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_random_play_always_has_a_legal_action(variant):
    asked = set()
    for seed in range(6):
        record, chance = new(seed=seed, pack=SHORT, **variant), random.Random(seed)
        book = Book(record)
        for _ in range(150):
            # Pure chance seldom gets as far as the reward, so later seeds mix in some sense.
            action = random_action(record.state, chance)
            record.act(sensible_actions(record.state)[0] if chance.random() < seed / 8 else action)
            record.settle()
            if chance.random() < 0.1:
                before = record.state
                record.undo()
                book.follow()
                record.redo()
                assert record.state == before
            book.follow()
            state = record.state
            asked.add(state.ask)
            assert 0 <= state.drive <= 100
            assert 0 <= state.coils <= 300
            assert all(1 <= one.stability <= 12 for one in state.aboard.values())
            assert state.agenda or (all(state.crew) and state.vessel.stability > 0)
        assert keys(book) == keys(Book(record))
        reopened = saves.loads(saves.dumps(record), VOYAGE, "voyage")
        assert (reopened.record.state, reopened.damage) == (record.state, None)
    assert {QueryKind.CLOUD, QueryKind.YIELD, QueryKind.HOME, QueryKind.ANOMALY} <= asked


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_from_wherever_random_play_leads_there_is_a_way_home(variant):
    for seed in range(3):
        record, chance = new(seed=seed, pack=SHORT, **variant), random.Random(seed)
        for turn in range(2000):
            state = record.state
            if turn >= 30 and state.finished:
                break
            record.act(random_action(state, chance) if turn < 30 else sensible_actions(state)[0])
            record.settle()
        assert record.state.finished


def test_sensible_play_gets_home_and_mostly_keeps_its_coils():
    """The benchmarks play a thousand."""
    results = [summary(sensible_voyage(seed)) for seed in range(100)]
    assert all(result["finished"] and result["coils"] == 2400 for result in results)
    assert 50 <= sum(result["systems_collapsed"] == 0 for result in results) <= 75


def test_a_seed_gives_the_same_voyage():
    assert saves.dumps(sensible_voyage(7)) == saves.dumps(sensible_voyage(7))


def test_every_rule_that_can_refuse_is_on_the_rule_page():
    source = "".join(
        path.read_text("utf-8") for path in (FOLDER.parent / "operations" / "coiled").glob("*.py")
    )
    used = set(re.findall(r'(?:refuse|Fault)\(\s*"([a-z-]+)"', source)) | {"drift", "dice"}
    page = (FOLDER / "rules" / "coiled.md").read_text("utf-8")
    assert len(used) > 10
    assert used <= set(re.findall(r"(?m)^\| \w+ \| `([a-z-]+)` \|", page))


def test_the_stored_pack_opens_whole():
    warnings = []
    pack = PACK.read(STORED / "coiled-pack-1.toml", warnings)
    assert (warnings, len(pack.jump_anomalies), pack.numbers.harvest_needs) == ([], 48, 43)
    assert (pack.stars[15].system, pack.stars[15].eebs, pack.clouds[3].coils_prize) == (-8, -3, 50)


def test_the_stored_voyage_opens_whole():
    opened = saves.load(STORED / "voyage-1.voyage", VOYAGE)
    record, book = opened.record, Book(opened.record)
    assert (opened.damage, opened.warnings) == (None, [])
    assert {type(step.action) for step in record.steps} >= set(VOYAGE.actions)
    assert summary(record) == {
        "game": "coiled",
        "finished": False,
        "coils": 720,
        "jumps": 17,
        "harvesters": 9,
        "vessels": 4,
        "systems_collapsed": 2,
        "actions": 292,
    }
    assert not record.state.finished and str(record.state.coils) in describe(record)
    # Each note was written under an entry of its own, and must still be found there.
    assert [note.key for leaf in book.loose_leaves() for note in book.answers(leaf)] == [
        "99/undone/1"
    ]
    assert len(record.notes) == 41
    assert [len(picture.data) for picture in record.pictures.values()] == [103]
