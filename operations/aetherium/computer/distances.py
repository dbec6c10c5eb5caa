"""How far every square is from a goal, in CS over bare ground."""

from functools import lru_cache

from geometry.masks import Grid
from geometry.paths import Going, cost_of
from geometry.squares import Square
from operations.aetherium.play.state import Model


class Field(dict[Square, int]):
    """It takes account of the noise alone, so that it outlasts moves and most shifts."""

    def __init__(self, grid: Grid, ground: int, noise_cs: int, goal: int) -> None:
        self._grid = grid
        self.layers = Going(grid, ((1, ground), (1 + noise_cs, grid.all & ~ground))).layers(goal)

    def __missing__(self, square: Square) -> int:
        cost = cost_of(self.layers, self._grid.bit(square))
        self[square] = len(self.layers) if cost is None else cost
        return self[square]

    def of(self, model: Model) -> int:
        """From the nearest square of its base."""
        if model.card.base == 1:
            return self[model.at]
        return min([self[square] for square in model.footprint.squares()])

    def nearest(self, squares: int) -> int:
        """Those of the squares that are closest to the goal."""
        for layer in self.layers:
            if layer & squares:
                return layer & squares
        return 0


field = lru_cache(maxsize=256)(Field)
