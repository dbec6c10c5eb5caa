"""Which way a thing faces, and what lies between two squares."""

from enum import StrEnum
from functools import lru_cache

from geometry.squares import Square


class Facing(StrEnum):
    """North is the top of the mat."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    def turned(self, quarters: int) -> "Facing":
        """The facing after so many clockwise quarter turns."""
        return FACINGS[(FACINGS.index(self) + quarters) % 4]


FACINGS = _NORTH, _EAST, _SOUTH, _WEST = tuple(Facing)
STEPS = {_NORTH: (0, -1), _EAST: (1, 0), _SOUTH: (0, 1), _WEST: (-1, 0)}


def towards(start: Square, end: Square) -> Facing:
    """The facing that looks most directly at a square; east or west on an exact diagonal."""
    dx, dy = end.x - start.x, end.y - start.y
    if abs(dx) >= abs(dy):
        return _EAST if dx >= 0 else _WEST
    return _SOUTH if dy > 0 else _NORTH


def ahead(start: Square, facing: Facing, end: Square) -> bool:
    """Whether `end` is in the half of the mat in front of `start`, its own rank included."""
    dx, dy = STEPS[facing]
    return (end.x - start.x) * dx + (end.y - start.y) * dy >= 0


@lru_cache(maxsize=4096)
def crossed(dx: int, dy: int) -> tuple[tuple[int, int], ...]:
    """The offsets of the squares whose interior a line between two centres passes through."""
    xs = range(0, dx + 1) if dx >= 0 else range(0, dx - 1, -1)
    ys = range(0, dy + 1) if dy >= 0 else range(0, dy - 1, -1)
    # The cross product measures from a square's centre to the line; equality is a grazed corner.
    on_line = [(x, y) for x in xs for y in ys if 2 * abs(dx * y - dy * x) < abs(dx) + abs(dy)]
    return tuple(on_line[1:-1])


def away(start: Square, end: Square) -> tuple[int, int]:
    """The king's step that best carries on the line from `start` through `end`."""
    dx, dy = end.x - start.x, end.y - start.y
    return (
        0 if 2 * abs(dx) <= abs(dy) else (dx > 0) - (dx < 0),
        0 if 2 * abs(dy) <= abs(dx) else (dy > 0) - (dy < 0),
    )
