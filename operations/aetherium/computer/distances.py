"""How far every square is from a goal, in CS, for a model that is alone on the Server."""

from functools import lru_cache

from geometry.masks import Grid
from geometry.paths import Going, cost_of
from geometry.squares import Square
from operations.aetherium.play.server import Server
from operations.aetherium.play.state import Model


class DistanceMap(dict[Square, int]):
    """The CS from each square to a goal, worked out when first asked for."""

    def __init__(self, going: Going, goal: int) -> None:
        self._grid, self.layers = going.grid, going.layers(goal)

    def __missing__(self, square: Square) -> int:
        cost = cost_of(self.layers, self._grid.bit(square))
        self[square] = len(self.layers) if cost is None else cost
        return self[square]

    def of(self, model: Model) -> int:
        """A model's distance from the goal, by the nearest square of its base."""
        if model.card.base == 1:
            return self[model.at]
        return min([self[square] for square in model.footprint.squares()])

    def nearest(self, squares: int) -> int:
        """Those of the squares that are closest to the goal."""
        for layer in self.layers:
            if layer & squares:
                return layer & squares
        return 0


_field = lru_cache(maxsize=512)(DistanceMap)


def way_to(server: Server, goal: int) -> DistanceMap:
    """The distances to a mask of squares, over a Server's terrain."""
    return _field(server.going(), goal & ~server.solid or goal)


def field(grid: Grid, ground: int, noise_cs: int, goal: int) -> DistanceMap:
    """The distances over bare ground, for a Server that is still being laid."""
    return _field(Going(grid, ((1, ground), (1 + noise_cs, grid.all & ~ground))), goal)
