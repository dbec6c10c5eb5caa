"""Cheapest paths by king moves: Dijkstra's algorithm, a whole cost at a time, on masks."""

from msgspec import Struct

from geometry.masks import Grid
from geometry.squares import Square


class Going(Struct, frozen=True, gc=False):
    """What it costs to get about.

    `tolls` pairs each cost of entering with its squares, cheapest first; no other can be entered.
    `blocked` squares cannot be entered either, and leaving a `sticky` one costs 1 more.
    """

    grid: Grid
    tolls: tuple[tuple[int, int], ...]
    blocked: int = 0
    sticky: int = 0

    def layers(self, start: int, limit: int | None = None, goal: int = 0) -> list[int]:
        """Entry n is the mask of the squares whose cheapest path from `start` costs n.

        The list stops at the cost `limit`, or once it has reached a square of `goal`.
        """
        tolls, sticky, stride = self.tolls, self.sticky, self.grid.stride
        unseen = self.grid.all & ~(self.blocked | start)
        layers, layer, held, cost = [start], start, 0, 0
        beside: list[int] = []  # entry n: next to a square that can be left having paid n
        patience = idle = tolls[-1][0] + 1
        while idle and not layer & goal and (limit is None or cost < limit):
            cost += 1
            stuck = layer & sticky
            leaving, held = layer ^ stuck | held, stuck
            leaving |= leaving << 1 | leaving >> 1
            beside.append(leaving | leaving << stride | leaving >> stride)
            layer = 0
            for toll, squares in tolls:
                if toll <= cost:
                    layer |= beside[-toll] & squares
            layer &= unseen
            unseen ^= layer
            layers.append(layer)
            idle = patience if layer else idle - 1
        return layers

    def toll(self, bit: int) -> int:
        for toll, squares in self.tolls:
            if squares & bit:
                return toll
        raise ValueError("that square cannot be entered")

    def path(self, layers: list[int], end: Square) -> tuple[Square, ...]:
        """A cheapest path to a square of the layers, both ends included."""
        grid, sticky = self.grid, self.sticky
        bit = grid.bit(end)
        cost = cost_of(layers, bit)
        assert cost is not None
        origin, path = next(grid.squares(layers[0])), [end]
        while cost:
            cost -= self.toll(bit)
            before = layers[cost] & ~sticky | (layers[cost - 1] & sticky if cost else 0)
            path.append(grid.closest(before & grid.around(path[-1], 1), origin))
            bit = grid.bit(path[-1])
            cost -= bool(bit & sticky)
        return tuple(reversed(path))


def cost_of(layers: list[int], squares: int) -> int | None:
    """The cost of the cheapest of these squares, if any is in reach."""
    for cost, layer in enumerate(layers):
        if layer & squares:
            return cost
    return None
