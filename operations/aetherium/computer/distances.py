"""How far a model that is alone on the Server must walk, in CS: to a goal, or for a clear shot."""

from functools import lru_cache

from geometry.masks import Grid
from geometry.paths import Going, cost_of
from geometry.sight import crossed
from geometry.squares import Footprint, Square
from operations.aetherium.play.server import Server
from operations.aetherium.play.state import Model

_WALK = 24  # CS, beyond which a walk to a shot is only guessed
_SIGHT = 8  # squares, beyond which no wall is taken to block a shot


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


@lru_cache(maxsize=2048)
def _shadow(dx: int, dy: int, reach: int) -> tuple[tuple[int, int], ...]:
    """The offsets, within reach, that a wall at this offset hides."""
    span = range(-reach, reach + 1)
    return tuple((x, y) for x in span for y in span if (dx, dy) in crossed(x, y))


@lru_cache(maxsize=4096)
def _hidden(grid: Grid, at: Square, wall: Square, reach: int) -> int:
    return grid.of([at.shifted(*each) for each in _shadow(wall.x - at.x, wall.y - at.y, reach)])


@lru_cache(maxsize=4096)
def _posts(grid: Grid, target: Footprint, reach: int, walls: int) -> int:
    """The squares that have a target in range, and no wall in the way."""
    squares = grid.near([target], reach)
    for wall in grid.squares(walls):
        squares &= ~_hidden(grid, target.at, wall, reach)
    return squares


@lru_cache(maxsize=1024)
def _walks(going: Going, start: int) -> list[int]:
    return going.layers(start, _WALK)


class Stalker:
    """The ways by which one model could come to have a shot, round walls and over noise."""

    def __init__(self, server: Server, model: Model) -> None:
        self._server, self._at, self._size = server, model.at, model.card.base
        self._layers = _walks(server.going(), model.bit)

    def steps(self, target: Model, reach: int, indirect: bool) -> int:
        """The CS that it takes to have a target in range and in sight."""
        # This is the hottest code of the search, and abs, min and max take twice as long.
        (x, y), (tx, ty), size, layers = self._at, target.at, target.card.base, self._layers
        dx = x - tx - size if x > tx else tx - x - self._size
        dy = y - ty - size if y > ty else ty - y - self._size
        straight, grid = (dx if dx > dy else dy) + 1 - reach, self._server.grid
        hides = size == 1 < reach <= _SIGHT and not indirect
        walls = self._server.solid & grid.around(target.at, reach) if hides else 0
        posts = (
            _posts(grid, target.footprint, reach, walls)
            if walls
            else grid.around(target.at, reach, size)
        )
        for cs in range(straight if straight > 0 else 0, len(layers)):
            if layers[cs] & posts:
                return cs
        return _WALK + max(straight, 0) // 2
