"""Making Servers that favour nobody."""

from collections.abc import Iterator
from itertools import combinations, islice
from random import Random

from msgspec.structs import replace

from geometry.squares import Mat
from operations.aetherium.model import tiles
from operations.aetherium.model.layout import PLAYERS, Ground, Layout
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.play.server import Server
from operations.aetherium.setup.generate import (
    ATTEMPTS,
    MatTooSmall,
    affordable,
    attempts,
    generate,
)
from operations.aetherium.setup.places import pool_left
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.fairness import EVEN_CS, Race, fairness
from operations.core.workers import Progress, unwatched

_ROUNDS = 3  # of the plain generator's attempts
_SCATTERS = 60
_SQUARES_TO_A_PATCH = 24
_PATCHES = ((Ground.OBSTACLE, 2), (Ground.RESISTOR, 3), (Ground.OBSTACLE, 1), (Ground.RESISTOR, 2))


class NoneFair(MatTooSmall):
    """Raised when there were legal layouts, but no even one."""

    def __init__(self, operation: Operation, mat: Mat) -> None:
        super().__init__(operation, mat)
        cause = f"the {mat} mat is too small for a fair {operation.title}"
        self.args = (f"no even layout was found: {cause}, or it has too many Nodes",)


def gap(layout: Layout, pack: Pack) -> float:
    """How uneven a Server is. Unlike the verdict, it asks that each Node be an even race."""
    found = fairness(layout, pack)
    if found is None:
        return 0
    races = found.costs()[: len(layout.nodes)] if isinstance(found, Race) else ()
    leads = (abs((one or 0) - (two or 0)) / EVEN_CS for _, (one, two) in races)
    return max([found.verdict().gap, *leads])


def _dealt(layout: Layout, operation: Operation, random: Random) -> Iterator[Layout]:
    """The ways to share the Pylons between the players, but for swapping sides."""
    own_count, other_count = operation.quota.pylons
    if own_count != other_count:
        yield layout
        return
    first, *others = layout.pylons
    partners = list(combinations(others, own_count - 1))
    random.shuffle(partners)
    for own in partners:
        owners = random.sample(PLAYERS, len(PLAYERS))
        pylons = (replace(p, player=owners[p is first or p in own]) for p in layout.pylons)
        yield replace(layout, pylons=tuple(pylons))


def generate_fair(
    pack: Pack,
    operation: Operation,
    mat: Mat,
    random: Random,
    progress: Progress = unwatched,
) -> Layout:
    """The first of many random setups to come out even. Raises MatTooSmall.

    `progress` is told after each how many have been tried, of at most how many. It may raise.
    """
    if operation.layout:
        return generate(pack, operation, mat, random)
    partial, legal, most = None, False, min(_ROUNDS * ATTEMPTS, affordable(operation))
    for done, layout in enumerate(islice(attempts(pack, operation, mat, random), most), 1):
        legal |= layout is not None
        for dealt in _dealt(layout, operation, random) if layout else ():
            if gap(dealt, pack) <= 1:
                if not pool_left(dealt, pack):
                    return dealt
                partial = partial or dealt
        progress(done, most)
        if done % ATTEMPTS == 0 and (partial or not legal):
            break
    if partial is None:
        raise (NoneFair if legal else MatTooSmall)(operation, mat)
    return partial


def _strewn(layout: Layout, server: Server, sides: list[int], random: Random) -> Layout:
    """Lay the same patches of terrain on each side. They never touch, so they wall nothing in."""
    grid = server.grid
    zones = grid.near([pylon.footprint for pylon in layout.pylons], newest().load_range - 1)
    free = server.ground & ~zones & ~grid.grown(server.solid)
    count = server.ground.bit_count() // _SQUARES_TO_A_PATCH // len(sides)
    for index in range(max(count, 1)):
        kind, length = _PATCHES[index % len(_PATCHES)]
        patches, left = [], free
        for side in sides:
            step, room = random.choice((1, grid.stride)), left & side
            starts = room
            for along in range(length):
                starts &= room >> along * step
            if starts:
                start = grid.bit(grid.pick(starts, random))
                patches.append(sum(start << along * step for along in range(length)))
                left &= ~grid.grown(patches[-1])
        if len(patches) == len(sides):
            layout, free = editing.painted(layout, list(grid.squares(sum(patches))), kind), left
    return layout


def _bare(layout: Layout) -> Layout:
    return replace(layout, schemas=tuple(each.unnamed for each in layout.schemas), terrain=())


def _dealt_tiles(layout: Layout, pack: Pack, random: Random) -> Layout:
    """Deal tiles at random, each turned so that the least of it is under a Node or Pylon."""
    for index, schema in enumerate(layout.schemas):
        if tray := tiles.tray(pack.tiles, layout, schema.size):
            tile, turns = random.choice(tray), random.sample(tiles.TURNS, len(tiles.TURNS))
            ways = (tiles.with_tile(layout, index, tile, each) for each in turns)
            layout = max(ways, key=lambda way: len(way.terrain))
    return layout


def with_tiles(
    layout: Layout, pack: Pack, random: Random, progress: Progress = unwatched
) -> Layout:
    """The pack's tiles in place of the terrain: a deal as fair as without, or the fairest tried."""
    bare = _bare(layout)
    allowed, tried = max(gap(bare, pack), 1), []
    for attempt in range(_SCATTERS):
        progress(attempt, _SCATTERS)
        dealt = _dealt_tiles(bare, pack, random)
        tried.append((gap(dealt, pack), dealt))
        if tried[-1][0] <= allowed:
            break
    return min(tried, key=lambda each: each[0])[1]


def scattered(layout: Layout, pack: Pack, random: Random, progress: Progress = unwatched) -> Layout:
    """New terrain in place of the old: as much on each player's side, and as fair as without."""
    bare = _bare(layout)
    server, found = Server.of(bare, pack.house, newest()), fairness(bare, pack)
    sides = [found.ahead(p) for p in PLAYERS] if isinstance(found, Race) else [server.ground]
    allowed = max(gap(bare, pack), 1)
    for attempt in range(_SCATTERS):
        progress(attempt, _SCATTERS)
        if gap(strewn := _strewn(bare, server, sides, random), pack) <= allowed:
            return strewn
    return bare
