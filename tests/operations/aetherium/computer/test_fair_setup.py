from random import Random

import pytest

from geometry.squares import Mat
from operations.aetherium.computer.fair_setup import APART, finish
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.pack import built_in
from operations.aetherium.play.game import new_game
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import default_begin, first_choice
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading
from operations.aetherium.workshop.fairness import fairness
from operations.core.rules import Mark

OPERATIONS = [each.id for each in built_in().operations if each.layout is None]


def begun(operation, seed, mat=Mat()):
    record = new_game(built_in(), seed)
    record.act(default_begin(built_in(), operation, Layout(mat=mat, schemas=())))
    record.settle()
    return record


def finished(record, random):
    for action in finish(record.state, random):
        record.act(action)
    assert isinstance(record.state, Play)
    return record.state


@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize("placed", [0, 3])
def test_the_server_comes_out_even_with_every_model_on_a_schema(operation, placed):
    record, random = begun(operation, placed), Random(placed)
    for _ in range(placed):
        record.act(record.state.random_action(random))
    before = record.state.layout.schemas
    state = finished(record, random)
    assert state.layout.schemas[:placed] == before
    assert fairness(state.layout, built_in()).verdict().even
    assert all(state.layout.schema_under(model.at) for model in state.present)


@pytest.mark.parametrize("seed", range(6))
def test_the_sides_start_apart(seed):
    models = finished(begun("system-purge", seed), Random(seed)).present
    gaps = (
        a.footprint.distance(b.footprint) for a in models for b in models if a.player < b.player
    )
    assert min(gaps) >= APART - 1  # the last model of a program must stay beside the others


@pytest.mark.parametrize("seed", range(6))
def test_an_avatar_that_is_hunted_starts_behind_a_friend(seed):
    state = finished(begun("system-purge", seed), Random(seed))
    for player in (1, 2):
        avatar, *others = (
            min(model.footprint.distance(each.footprint) for each in state.enemies(player))
            for model in state.enemies(3 - player)
        )
        assert avatar >= min(others)


@pytest.mark.parametrize("mat", [Mat(9, 9), Mat(16, 20), Mat()], ids=str)
def test_setup_is_finished_legally_from_any_point(mat):
    random = Random(2)
    for operation in ("critical-node", "service-denial"):
        record = begun(operation, 1, mat)
        for _ in range(random.randrange(5, 18)):
            if isinstance(record.state, Laying | Loading):
                record.act(record.state.random_action(random))
        finished(record, random)


def test_the_window_offers_a_book_operation_that_is_laid_by_turns():
    offered = first_choice(built_in())
    assert (offered.mark, offered.layout) == (Mark.BOOK, None)
    assert default_begin(built_in()).operation == "critical-node"
