"""Choke points: the narrow ways between parts of a Server."""

from collections.abc import Iterator
from typing import NamedTuple

import networkx

from geometry.squares import Square
from operations.aetherium.play.server import Server

WIDEST = 4
DETOUR = 10  # steps within which there must be no other way round, short of the noise
_ROOM = 15  # squares on each side, so that the mouth of a nook does not count
_MOST_TRIED = 300  # so that a painted maze cannot hold up the editor


class Choke(NamedTuple):
    width: int
    squares: tuple[Square, ...]

    def __str__(self) -> str:
        first, last = min(self.squares), max(self.squares)
        return f"{first if first == last else f'{first}–{last}'}, {self.width} wide"


def _doorways(free: set[Square]) -> Iterator[Choke]:
    """Each short stretch of a grid line that can be crossed, with the squares on both sides."""
    for dx, dy in ((1, 0), (0, 1)):
        crossings = {square for square in free if square.shifted(dx, dy) in free}
        for square in crossings:
            if square.shifted(-dy, -dx) not in crossings:
                run = [square]
                while (following := run[-1].shifted(dy, dx)) in crossings:
                    run.append(following)
                if len(run) <= WIDEST:
                    yield Choke(len(run), (*run, *(s.shifted(dx, dy) for s in run)))


def _divides(graph: "networkx.Graph[Square]", server: Server, choke: Choke) -> bool:
    grid = server.grid
    rest = server.ground & ~server.solid & ~grid.of(choke.squares)
    rim = graph.subgraph(networkx.node_boundary(graph, choke.squares))
    seen = sides = 0
    for mouth in sorted(map(sorted, networkx.connected_components(rim))):
        if not seen & (side := grid.of(mouth)):
            for _ in range(DETOUR):
                side = grid.grown(side) & rest
            seen |= side
            sides += side.bit_count() >= _ROOM
    return sides > 1


def choke_points(server: Server) -> list[Choke]:
    """A Server's choke points, the narrowest first."""
    free = set(server.grid.squares(server.ground & ~server.solid))
    graph: networkx.Graph[Square] = networkx.Graph()
    graph.add_edges_from(
        (square, other)
        for square in free
        for other in ((square.shifted(*step)) for step in ((1, 0), (-1, 1), (0, 1), (1, 1)))
        if other in free
    )
    pinches = (Choke(1, (square,)) for square in networkx.articulation_points(graph))
    found: list[Choke] = []
    covered: set[Square] = set()
    for choke in [*sorted(pinches), *sorted(_doorways(free))][:_MOST_TRIED]:
        if covered.isdisjoint(choke.squares) and _divides(graph, server, choke):
            found.append(choke)
            covered.update(near for square in choke.squares for near in square.neighbours())
    return found
