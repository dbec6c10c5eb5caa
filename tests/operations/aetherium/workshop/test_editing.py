from collections import Counter
from random import Random

import pytest

from geometry.squares import Mat
from operations.aetherium.model import judge
from operations.aetherium.model.layout import Ground, Node
from operations.aetherium.model.layout_file import LAYOUT, layout_text
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.fairness import fairness
from tests.operations.aetherium.workshop.servers import PACK, at, laid, random_layout


def test_riders_move_and_go_with_their_schema():
    layout = laid(large="A1", small="J1", node="B2", one="L3", resistor="E5 K1")
    cargo = editing.with_riders(layout, layout.schemas[:1])
    moved = laid(large="A3", small="J1", node="B4", one="L3", resistor="E7 K1")
    assert editing.moved(layout, cargo, 0, 2) == moved
    assert editing.without(layout, cargo) == laid(small="J1", one="L3", resistor="K1")


@pytest.mark.parametrize("index", [0, 1])
def test_a_schema_dropped_on_another_neither_steals_riders_nor_loses_them(index):
    start = laid(medium="A1 H1", one="F2", two="I5", obstacle="G7 H1")
    dx = (4, -4)[index]
    heaped = editing.moved(start, editing.with_riders(start, [start.schemas[index]]), dx, 0)
    homes = editing.homes_of(heaped, start, editing.homes_of(start))
    cargo = editing.with_riders(heaped, [heaped.schemas[index]], homes)
    assert editing.moved(heaped, cargo, -dx, 0) == start


@pytest.mark.parametrize("seed", range(8))
def test_turning_the_whole_server_changes_no_verdict(seed):
    layout = random_layout(seed)
    costs = [cost for _, cost in fairness(layout, PACK).costs()]
    turned = layout
    for _ in range(4):
        turned = editing.rotated(turned)
        for each in (turned, editing.mirrored(turned)):
            assert judge.faults(each, PACK) == []
            assert [cost for _, cost in fairness(each, PACK).costs()] == costs
    assert turned == layout == editing.mirrored(editing.mirrored(layout))


def test_rotate_mirror_and_centre_by_example():
    layout = laid(Mat(20, 11), large="A1", node="B1")
    assert editing.rotated(layout) == laid(Mat(11, 20), large="C1", node="J2")
    assert editing.mirrored(layout) == laid(Mat(20, 11), large="L1", node="R1")
    assert editing.centred(layout) == laid(Mat(20, 11), large="F2", node="G2")


def test_a_smaller_mat_slides_the_server_and_removes_nothing():
    layout = laid(large="K11", small="T11", one="V13")
    assert editing.resized(layout, Mat(15, 30)) == laid(
        Mat(15, 30), large="B11", small="K11", one="M13"
    )
    tight = editing.resized(layout, Mat(9, 9))
    assert tight == laid(Mat(9, 9), large="A1", small="J1", one="L3")
    assert [fault.rule for fault in judge.faults(tight, PACK)] == ["off-mat"]


@pytest.mark.parametrize("seed", range(10))
def test_any_run_of_edits_keeps_every_piece_and_can_be_saved(seed):
    random, layout = Random(seed), random_layout(seed)
    totals = Counter(map(type, layout.pieces))
    for _ in range(25):
        cargo = editing.with_riders(layout, [random.choice(layout.pieces)])
        layout = random.choice(
            [
                editing.rotated(layout),
                editing.mirrored(layout),
                editing.centred(layout),
                editing.resized(layout, Mat(random.randint(9, 40), random.randint(9, 40))),
                editing.moved(layout, cargo, random.randint(-9, 9), random.randint(-9, 9)),
            ]
        )
        assert Counter(map(type, layout.pieces)) == totals
        assert LAYOUT.loads(layout_text(layout), "text") == layout


def test_paint_stays_on_open_schema_squares_and_makes_way_for_a_node():
    layout = laid(large="A1", one="C1", obstacle="B1")
    painted = editing.painted(
        layout, [at(name) for name in ("B1", "C1", "I1", "J1")], Ground.RESISTOR
    )
    assert painted == laid(large="A1", one="C1", resistor="B1 I1")
    assert editing.added(painted, Node(at("H1"))).terrain == painted.terrain[:1]


def test_small_schemas_beyond_the_pool_are_the_added_ones():
    layout = editing.repooled(laid(operation="critical-node", small="A1 F1 K1"), PACK)
    assert [schema.added for schema in layout.schemas] == [False, False, True]
    fewer = editing.repooled(editing.without(layout, layout.schemas[:1]), PACK)
    assert [schema.added for schema in fewer.schemas] == [False, False]


def test_a_crowded_piece_that_is_given_room_is_crowded_no_more():
    layout = laid(large="A1", one="I9").adding(Node(at("E5"), crowded=True))
    assert editing.moved(layout, layout.nodes, -1, 0).nodes[0].crowded
    layout = editing.moved(layout, layout.pylons, 1, 0)
    assert not editing.moved(layout, layout.nodes, -4, 0).nodes[0].crowded
    assert editing.moved(layout, layout.nodes, -4, 0, spacing=12).nodes[0].crowded
