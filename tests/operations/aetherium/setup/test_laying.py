from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from geometry.squares import Mat, Square
from operations.aetherium.model import judge
from operations.aetherium.model.layout import Ground, Node, Pylon, Terrain
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Collective
from operations.aetherium.setup.boot import Boot, RollToChoose, default_begin
from operations.aetherium.setup.events import Diagnosed, LeftOut
from operations.aetherium.setup.laying import Laying, PlaceNode, PlacePylon, PlaceSchema
from operations.aetherium.setup.loading import Loading
from operations.aetherium.setup.places import Stage, need_of, pool_left
from operations.core.dice import Rolled
from operations.core.rules import Refusal
from tests.operations.aetherium.setup.conftest import at, begun, drawn

OPERATIONS = [operation.id for operation in built_in().operations if operation.layout is None]


def refusal(state, action):
    with pytest.raises(Refusal) as caught:
        state.apply(action)
    return caught.value.fault.rule


def test_a_tied_diagnostics_roll_is_made_again(pack):
    state, _ = Boot(pack).apply(RollToChoose(("Ada", "Bo")))
    state, _ = state.apply(Rolled((7, 7)))
    assert state.roll
    state, (event,) = state.apply(Rolled((3, 9)))
    assert (state.roll, state.chooser) == (None, 2)
    assert event == Diagnosed(2, faces=(3, 9))
    assert state.apply(default_begin(pack))[0].roll  # setup has a roll of its own


@pytest.mark.parametrize(
    "programs",
    [lambda ids: ids[1:5], lambda ids: ids, lambda ids: (ids[0], "nobody"), lambda ids: ids[:3]],
)
def test_a_collective_has_its_avatar_and_keeps_to_its_faction_and_points(pack, programs):
    faction, begin = pack.factions[0], default_begin(pack)
    collective = Collective(faction.id, programs(tuple(card.id for card in faction.cards)))
    assert refusal(Boot(pack), replace(begin, collectives=(collective,) * 2)) == "collective"


def test_a_collective_is_small_only_if_its_points_are(pack):
    alone = Collective("axiom", ("aemelia",))
    assert any(alone.faults(pack)) and any(alone.faults(pack, 14))
    assert not any(alone.faults(pack, 13))
    assert not any(Collective("axiom", ("aemelia", "praetorians", "bastion")).faults(pack))
    assert not any(alone.faults(replace(pack, house=replace(pack.house, least_programs=1))))
    for limit in range(10, 40):
        fitted = alone.fitted_to(pack, limit, ())
        assert not any(fitted.faults(pack, limit)) and len(fitted.programs) <= 4


def test_the_tutorial_is_laid_and_loaded_already():
    state = begun("tutorial", None)
    assert isinstance(state, Loading)
    assert state.done
    assert len(state.models) == sum(c.models for cards in state.table.collectives for c in cards)


def test_only_the_pool_is_used_and_only_the_piece_that_is_due():
    state = begun("system-purge", drawn())
    assert refusal(state, PlaceSchema(9, at("A1"))) == "schema-pool"
    assert refusal(state, PlacePylon(at("A1"))) == "turn"


def test_turns_alternate_unbroken_and_an_added_schema_keeps_the_turn():
    seen = Counter()
    for seed in range(30):
        state, random, players = begun("critical-node", drawn(), first=2), Random(seed), []
        while isinstance(state, Laying):
            player, stage = state.player, state.need.stage
            seen[stage] += 1
            state, _ = state.apply(state.random_action(random))
            if stage is Stage.ADDED_SCHEMA:
                assert (state.player, state.need.stage) == (player, Stage.PYLON)
                assert not state.need.dead_end
            else:
                players.append(player)
        assert players == [2, 1] * 5 + [2]
        assert state.player == 2
    assert set(seen) == set(Stage)


def test_a_schema_is_left_out_only_when_nothing_fits_and_its_node_goes_with_it():
    state = begun("critical-node", drawn("7:A1", mat=(12, 9)))
    assert set(state.need.places) == {5}
    assert refusal(state, PlaceSchema(9, at("D1"))) == "overlap"
    state, events = state.apply(PlaceSchema(5, at("H1")))
    assert (state.player, state.need.stage) == (2, Stage.PYLON)
    assert LeftOut(size=9, count=1) in events


def test_a_dead_end_takes_the_farthest_square():
    state = begun("tutorial", drawn("9:A1", "A1", mat=(9, 9)))
    assert {action.at for action in state.actions()} == {
        square for square in Mat(9, 9).squares() if 8 in square
    }
    assert refusal(state, PlacePylon(at("H8"))) == "spacing"
    state, _ = state.apply(PlacePylon(at("I9")))
    assert state.layout.pylons == (Pylon(at("I9"), 1, crowded=True),)


def test_a_node_at_a_dead_end_goes_on_the_large_schema_that_has_none():
    state = begun("server-control", drawn("9:A1 9:J1", "H4", "1:R5", mat=(18, 9)))
    assert state.need.dead_end
    assert refusal(state, PlaceNode(at("A1"))) == "node-count"
    assert {action.at.x for action in state.actions()} == {at("M1").x}
    assert state.apply(PlaceNode(at("M1")))[0].layout.nodes[-1] == Node(at("M1"), crowded=True)


def test_a_saved_layout_skips_a_player_who_has_both_pylons():
    state = begun("system-purge", drawn("7:A1 7:H1 7:O1", "", "1:A1 1:I1", mat=(21, 9)))
    assert state.player == 2
    assert state.apply(PlacePylon(at("U1")))[0].player == 2


def test_a_layout_for_no_operation_is_played_as_it_stands_if_it_exceeds_the_pool(pack):
    assert begun("system-purge", drawn("9:A1")).need.stage is Stage.NODE
    assert begun("critical-node", drawn("9:A1")).need.stage is Stage.SCHEMA
    named = default_begin(pack, "system-purge", drawn("9:A1", operation="tutorial"))
    assert refusal(Boot(pack), named) == "schema-pool"


def test_a_node_replaces_the_terrain_under_it(pack):
    layout = drawn("9:A1", mat=(9, 9)).adding(Terrain(at("B2"), Ground.OBSTACLE))
    state, _ = begun("tutorial", layout).apply(PlaceNode(at("A1")))
    assert state.layout.terrain == ()


@settings(max_examples=12)
@given(st.sampled_from(OPERATIONS), st.integers(9, 22), st.integers(9, 22), st.integers(0, 999))
def test_lit_squares_are_the_accepted_squares(operation, width, height, seed):
    state, random = begun(operation, drawn(mat=(width, height))), Random(seed)
    squares = [Square(x, y) for x in range(-1, width + 1) for y in range(-1, height + 1)]
    while isinstance(state, Laying):
        sizes = {*state.need.places, *pool_left(state.layout, built_in())}
        tried = (state.placement(size, square) for size in sizes for square in squares)
        assert {action for action in tried if not state.fault(action)} == set(state.actions())
        state, _ = state.apply(state.random_action(random))


def test_a_thousand_random_setups_all_end_with_no_fault(pack):
    met = Counter()
    for seed in range(1000):
        random = Random(seed)
        mat = random.randint(9, 40), random.randint(9, 40)
        state = begun(
            OPERATIONS[seed % len(OPERATIONS)], drawn(mat=mat), first=random.choice((1, 2))
        )
        for _ in range(100):
            if isinstance(state, Loading) and state.done:
                break
            action = state.random_action(random)
            state = state.imagined(action) if isinstance(state, Laying) else state.apply(action)[0]
        layout = state.layout
        assert state.done, seed
        assert judge.faults(layout, pack) == [], seed
        assert need_of(layout, pack) is None, seed
        met["left out"] += bool(pool_left(layout, pack))
        met["added"] += any(schema.added for schema in layout.schemas)
        met["crowded"] += bool(judge.cautions(layout))
    assert min(met.values()) > 50
