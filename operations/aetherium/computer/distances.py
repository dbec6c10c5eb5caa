"""How far a model that is alone on the Server must walk, in CS: to a goal, or for a clear shot."""

from functools import cached_property, lru_cache
from math import inf

from geometry.masks import Grid
from geometry.paths import Going, cost_of
from geometry.sight import crossed
from geometry.squares import Footprint, Square
from operations.aetherium.play.server import Server
from operations.aetherium.play.state import Model, Play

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


def way_to(server: Server, goal: int, size: int = 1) -> DistanceMap:
    """The distances to a mask of squares over a Server's terrain, for a base of some size.

    A larger base needs wider gaps, and its map is by its top-left square.
    """
    grid = server.grid
    places = grid.covering(goal, size) & ~grid.covering(server.solid, size) if size > 1 else goal
    return _field(server.going(size=size), places & ~server.solid or goal)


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
    squares = grid.near([target], reach)
    for wall in grid.squares(walls):
        squares &= ~_hidden(grid, target.at, wall, reach)
    return squares


@lru_cache(maxsize=1024)
def _walks(going: Going, start: int) -> list[int]:
    return going.layers(start, _WALK)


class Stand:
    """Where one model stands: its walks from there, and the squares that have a shot at it.

    For `fare` RAM, a turn of the Schema under it would carry it to one of its `rides`.
    """

    def __init__(self, state: Play, model: Model) -> None:
        self._server, self._base = state.server, model.footprint
        self._layers = _walks(state.server.going(), model.bit)
        self._posts: dict[tuple[int, bool], int] = {}
        self.schema, self.fare = state.server.schema_index(model.bit), inf
        if self.schema is not None:
            self.fare = state.house.shift_ram(state.layout.schemas[self.schema].size)

    @cached_property
    def rides(self) -> list[Square]:
        tile, (at, size) = self._server.layout.schemas[self.schema or 0].footprint, self._base
        squares = [tile.turned((at.x - tile.at.x, at.y - tile.at.y), n, size) for n in (1, -1)]
        return [each for each in squares if tile.covers(each)]

    def after_a_ride(self, cs: int) -> int:
        """The squares that it could reach by a turn of its Schema, and then so many CS."""
        return sum(self._server.going().layers(self._server.grid.of(self.rides), cs))

    def posts(self, reach: int, indirect: bool) -> int:
        """The squares that have it in range, with no wall in the way."""
        if (posts := self._posts.get((reach, indirect))) is None:
            grid, base = self._server.grid, self._base
            hides = base.size == 1 < reach <= _SIGHT and not indirect
            walls = self._server.solid & grid.around(base.at, reach) if hides else 0
            posts = self._posts[reach, indirect] = _posts(grid, base, reach, walls)
        return posts

    def steps(self, target: "Stand", reach: int, posts: int) -> int:
        """The CS to the nearest of a target's `posts`, round walls and over noise."""
        # This is hot code, and abs, min and max take twice as long.
        ((x, y), size), ((tx, ty), other), layers = self._base, target._base, self._layers
        dx = x - tx - other if x > tx else tx - x - size
        dy = y - ty - other if y > ty else ty - y - size
        straight = (dx if dx > dy else dy) + 1 - reach
        for cs in range(straight if straight > 0 else 0, len(layers)):
            if layers[cs] & posts:
                return cs
        return _WALK + max(straight, 0) // 2
