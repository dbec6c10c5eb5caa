from random import Random

import networkx
import pytest
from msgspec.structs import replace

from geometry.squares import Mat
from operations.aetherium.model import judge
from operations.aetherium.model.layout import Ground
from operations.aetherium.model.operation import Pool
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.play.server import Server
from operations.aetherium.setup.generate import MatTooSmall
from operations.aetherium.setup.places import need_of, pool_left
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.balancing import generate_fair, scattered
from operations.aetherium.workshop.chokes import choke_points
from operations.aetherium.workshop.fairness import fairness
from tests.operations.aetherium.workshop.servers import OPEN_OPERATIONS, PACK, laid, random_layout


def walked(layout, pylons, reach):
    """The CS to each square from round some Pylons, worked from the rules by networkx."""
    solid = {square for fixture in layout.fixtures for square in fixture.footprint.squares()}
    solid |= {t.at for t in layout.terrain if t.kind is Ground.OBSTACLE}
    resistors = {t.at for t in layout.terrain if t.kind is Ground.RESISTOR}
    tolls = {
        square: 1 + (square in resistors) + (layout.schema_under(square) is None)
        for square in layout.mat.squares()
        if square not in solid
    }
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from(
        (near, square, toll)
        for square, toll in tolls.items()
        for near in square.neighbours()
        if near in tolls
    )
    starts = {s for s in tolls if any(s.distance(pylon.at) <= reach for pylon in pylons)}
    return networkx.multi_source_dijkstra_path_length(graph, starts)


def to_piece(costs, piece):
    return min(cs for s, cs in costs.items() if s.distance(piece.footprint.nearest(s)) == 1)


def shares(layout, one, two):
    ground = [square for square in one if layout.schema_under(square)]
    first = sum(one[s] < two[s] for s in ground), sum(two[s] < one[s] for s in ground)
    return tuple(count / len(ground) for count in first)


@pytest.mark.parametrize("seed", range(5))
def test_costs_and_the_heat_map_agree_with_networkx(seed):
    layout = replace(random_layout(seed), operation=None)
    one, two = (walked(layout, layout.pylons_of(player), 3) for player in (1, 2))
    race = fairness(layout, PACK)
    assert race.costs() == [(f, (to_piece(one, f), to_piece(two, f))) for f in layout.fixtures]
    assert race.shares() == pytest.approx(shares(layout, one, two))
    for lead in (1, 3):
        ahead = set(race.server.grid.squares(race.ahead(2, lead)))
        assert ahead == {square for square in one if one[square] - two[square] >= lead}


ROW = {"mat": Mat(27, 9), "large": "A1 J1 S1"}


@pytest.mark.parametrize(
    ("layout", "sentence"),
    [
        (
            laid(**ROW, node="M4", one="D4", two="W4"),
            "Even: each player reaches the Node for 5 CS.",
        ),
        (
            laid(**ROW, node="M4", one="A4", two="W4"),
            "Player 2 is favoured: they reach the Node for 5 CS, against 8.",
        ),
        (
            laid(**ROW, node="I4 R4", one="A4", two="AA4"),
            "Even: each player reaches the Nodes for 4 and 13 CS.",
        ),
        (
            laid(**ROW, one="J5", two="AA5"),
            "Player 1 is favoured: they reach 67% of the Schema squares first, against 33%.",
        ),
        (
            laid(**ROW, operation="service-denial", node="M4", one="A4", two="W4"),
            "Whoever enters at the Pylon at W4 is favoured: "
            "it is 7 CS from a Node, and the Pylon at A4 is 10.",
        ),
        (
            laid(**ROW, node="M4", one="A4", two="W4", obstacle="H1 H2 H3 H4 H5 H6 H7 H8 H9"),
            "Not even: player 1 has no way to the Node at M4.",
        ),
    ],
)
def test_the_verdict_says_who_is_favoured_and_why(layout, sentence):
    verdict = fairness(layout, PACK).verdict()
    assert verdict.sentence == sentence
    assert verdict.even == sentence.startswith("Even")


def test_there_is_no_verdict_until_both_players_have_a_pylon():
    assert fairness(laid(large="A1", one="A1"), PACK) is None


def chokes(layout):
    return [str(choke) for choke in choke_points(Server.of(layout, PACK.house, newest()))]


def test_choke_points_are_narrow_ways_with_no_other_way_near():
    assert chokes(laid(large="A1", medium="J7")) == ["I7–J9, 3 wide"]
    assert chokes(laid(large="A1", medium="J2")) == []
    assert chokes(laid(large="A1", medium="J10")) == ["I9, 1 wide"]
    assert chokes(laid(large="A1", node="D4")) == []
    assert chokes(laid(large="A1", obstacle="E1 E2 E3 E4 E6 E7 E8 E9")) == ["E5, 1 wide"]
    assert chokes(laid(large="A1", obstacle="E1 E2 E3 E5 E7 E8 E9")) == []


@pytest.mark.parametrize("operation", OPEN_OPERATIONS, ids=lambda operation: operation.id)
def test_fair_layouts_are_legal_even_and_varied_with_terrain_or_without(operation):
    made = [generate_fair(PACK, operation, Mat(), Random(seed)) for seed in range(4)]
    assert made[0] == generate_fair(PACK, operation, Mat(), Random(0))
    assert len({editing.centred(layout) for layout in made}) == len(made)
    assert not any(editing.mirrored(each).same_server(each) for each in map(editing.centred, made))
    strewn = [scattered(layout, PACK, Random(1)) for layout in made[2:]]
    assert all({t.kind for t in layout.terrain} == set(Ground) for layout in strewn)
    for layout in made[:2] + strewn:
        assert not (judge.faults(layout, PACK) or judge.cautions(layout))
        assert need_of(layout, PACK) is None and not pool_left(layout, PACK)
        if operation.id == "service-denial":
            each = [walked(layout, [pylon], 1) for pylon in layout.pylons]
            nearest = [min(to_piece(costs, node) for node in layout.nodes) for costs in each]
            assert max(nearest) - min(nearest) <= 1
            continue
        one, two = (walked(layout, layout.pylons_of(player), 3) for player in (1, 2))
        leads = [to_piece(one, node) - to_piece(two, node) for node in layout.nodes]
        assert all(abs(lead) <= 1 for lead in (*leads, sum(leads)))
        first, second = shares(layout, one, two)
        assert layout.nodes or abs(first - second) <= 0.05 + 1e-9


def test_scattered_terrain_is_shared_equally_and_leaves_captures_open():
    bare = generate_fair(PACK, PACK.operation("critical-node"), Mat(), Random(5))
    layout, race = scattered(bare, PACK, Random(5)), fairness(bare, PACK)
    for kind in Ground:
        mask = race.server.grid.of(t.at for t in layout.terrain if t.kind is kind)
        assert (mask & race.ahead(1)).bit_count() == (mask & race.ahead(2)).bit_count() > 0
    assert all(t.footprint.distance(f.footprint) > 1 for t in layout.terrain for f in bare.fixtures)


def test_the_largest_pool_is_given_few_attempts_and_each_is_told():
    operation = replace(PACK.operation("critical-node"), pool=Pool(10, 10, 10))
    pack, told = replace(PACK, operations=(operation,)), []
    with pytest.raises(MatTooSmall):
        generate_fair(pack, operation, Mat(100, 100), Random(0), lambda *step: told.append(step))
    assert told == [(done, 62) for done in range(1, 63)]


def test_the_search_for_a_fair_layout_can_be_cancelled():
    def cancel(done, _):
        raise InterruptedError(done)

    with pytest.raises(InterruptedError, match=r"^1$"):
        generate_fair(PACK, PACK.operation("critical-node"), Mat(9, 9), Random(0), cancel)


def test_a_mat_with_no_fair_layout_is_refused():
    with pytest.raises(MatTooSmall):
        generate_fair(PACK, PACK.operation("critical-node"), Mat(9, 9), Random(0))
