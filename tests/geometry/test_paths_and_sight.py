"""The quick masks against networkx and shapely."""

from itertools import pairwise, product
from random import Random

import networkx
import pytest
import shapely

from geometry.masks import grid_of
from geometry.paths import Going
from geometry.sight import crossed
from geometry.squares import Footprint, Mat
from operations.aetherium.setup.loading import completes, openings


def graph_of(going):
    """The same going as a weighted graph."""
    grid, graph = going.grid, networkx.DiGraph()
    tolls = {s: toll for toll, mask in going.tolls for s in grid.squares(mask & ~going.blocked)}
    for square in grid.mat.squares():
        graph.add_node(square)
        leaving = bool(grid.bit(square) & going.sticky)
        for other in square.neighbours():
            if other in tolls:
                graph.add_edge(square, other, weight=tolls[other] + leaving)
    return graph


def costs_of(grid, layers):
    return {square: cost for cost, layer in enumerate(layers) for square in grid.squares(layer)}


def _scatter(grid, random, share):
    return grid.of(square for square in grid.mat.squares() if random.random() < share)


@pytest.mark.parametrize("seed", range(40))
def test_layers_and_paths_equal_dijkstra(seed):
    random = Random(seed)
    grid = grid_of(Mat(random.randint(9, 14), random.randint(9, 14)))
    slow, dear, blocked, sticky = (_scatter(grid, random, random.random() * 0.6) for _ in range(4))
    tolls = ((1, grid.all & ~slow & ~dear), (2, slow & ~dear), (random.randint(3, 11), dear))
    going, start = Going(grid, tolls, blocked, sticky), grid.pick(grid.all, random)
    graph, limit = graph_of(going), random.choice([None, 0, 3, 8])
    layers = going.layers(grid.bit(start), limit)
    costs = networkx.single_source_dijkstra_path_length(graph, start, limit)
    assert costs_of(grid, layers) == costs
    for end, cost in costs.items():
        path = going.path(layers, end)
        assert (path[0], path[-1]) == (start, end)
        assert sum(graph.edges[step]["weight"] for step in pairwise(path)) == cost


def test_a_sight_line_crosses_the_interiors_that_shapely_finds():
    for dx, dy in product(range(-6, 7), repeat=2):
        line = shapely.LineString([(0.5, 0.5), (dx + 0.5, dy + 0.5)])
        squares = product(range(min(dx, 0), max(dx, 0) + 1), range(min(dy, 0), max(dy, 0) + 1))
        inside = {
            (x, y)
            for x, y in squares
            if line.relate_pattern(shapely.box(x, y, x + 1, y + 1), "T********")
        }
        assert set(crossed(dx, dy)) == inside - {(0, 0), (dx, dy)}


@pytest.mark.parametrize("seed", range(10))
def test_counting_on_masks(seed):
    random, grid = Random(seed), grid_of(Mat(9, 11))
    mask = _scatter(grid, random, 0.5)
    squares = list(grid.squares(mask))
    assert [grid.nth(mask, number) for number in range(len(squares))] == squares
    for count in range(5):
        flanked = [s for s in grid.mat.squares() if len(set(s.neighbours()) & {*squares}) >= count]
        assert grid.flanked(mask, count) == grid.of(flanked)


def test_the_shortcuts_for_loading_agree_with_the_full_search():
    random, grid = Random(1), grid_of(Mat(9, 9))
    for _ in range(300):
        room = _scatter(grid, random, random.uniform(0.1, 0.7)) & grid.rectangle(0, 0, 6, 6)
        down = min(random.randrange(4), room.bit_count())
        placed = grid.of(random.sample(list(grid.squares(room)), down))
        free, missing = room ^ placed, random.randint(1, 5 - down)
        bits = map(grid.bit, grid.squares(free))
        full = sum(bit for bit in bits if completes(grid, placed | bit, missing - 1, free ^ bit))
        assert openings(grid, placed, missing, free) == full


def test_quick_measures_agree_with_the_plain_ones():
    random, grid = Random(5), grid_of(Mat(12, 9))
    for _ in range(300):
        sizes = random.choices((1, 2, 5), k=2)
        one, other = (Footprint(grid.pick(grid.on_mat(n), random), n) for n in sizes)
        apart = min(a.distance(b) for a in one.squares() for b in other.squares())
        assert one.distance(other) == other.distance(one) == apart
        assert grid.around(other.at, apart, other.size) == grid.near([other], apart)
        mask = random.getrandbits(grid.all.bit_length()) & grid.all
        assert grid.closest(mask, one.at) == min(grid.squares(mask), key=one.at.separation)
