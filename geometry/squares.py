"""Squares, the footprints of pieces, and the mat."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_NAME = re.compile(r"([A-Z]{1,3})([0-9]{1,4})")


@lru_cache(maxsize=256)
def column_name(x: int) -> str:
    """A, B … Z, AA … as in a spreadsheet."""
    name = ""
    while x >= 0:
        x, letter = divmod(x, 26)
        name = chr(ord("A") + letter) + name
        x -= 1
    return name


class Square(NamedTuple):
    """Counted from 0 at the top left, so A1 is (0, 0)."""

    x: int
    y: int

    @classmethod
    def named(cls, name: str) -> "Square":
        match = _NAME.fullmatch("".join(name.split()).upper())
        if not match or int(match[2]) == 0:
            first = "a column" if name.isascii() else "a column in Latin letters"
            raise ValueError(
                f'"{name[:40]}" is not a square; write {first} and a row, such as "C12"'
            )
        column = 0
        for letter in match[1]:
            column = column * 26 + ord(letter) - ord("A") + 1
        return cls(column - 1, int(match[2]) - 1)

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def shifted(self, dx: int, dy: int) -> "Square":
        return Square(self.x + dx, self.y + dy)

    def distance(self, other: "Square") -> int:
        """The distance in king moves, so a diagonal step is 1."""
        dx, dy = abs(self.x - other.x), abs(self.y - other.y)
        return dx if dx > dy else dy

    def separation(self, other: "Square") -> int:
        """The straight-line distance, squared. No rule measures by it; it breaks ties."""
        dx, dy = self.x - other.x, self.y - other.y
        return dx * dx + dy * dy

    def neighbours(self) -> list["Square"]:
        return [self.shifted(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


def stroke(start: Square, end: Square) -> list[Square]:
    """The squares from one to another with no gap, since a quick pointer skips some."""
    steps, dx, dy = max(start.distance(end), 1), end.x - start.x, end.y - start.y
    return [start.shifted(round(dx * n / steps), round(dy * n / steps)) for n in range(steps + 1)]


# Finding a square again is quicker than making it, and leaves nothing to collect.
_square = lru_cache(maxsize=16384)(Square)


@lru_cache(maxsize=2048)
def squares_in(left: int, top: int, width: int, height: int) -> tuple[Square, ...]:
    """The squares of a rectangle, in reading order."""
    xs = range(left, left + width)
    return tuple([_square(x, y) for y in range(top, top + height) for x in xs])


class Footprint(NamedTuple):
    """The block of squares that a piece covers, known by its top-left square."""

    at: Square
    size: int = 1

    @property
    def last(self) -> Square:
        return self.at.shifted(self.size - 1, self.size - 1)

    def squares(self) -> tuple[Square, ...]:
        return squares_in(*self.at, self.size, self.size)

    def covers(self, square: Square) -> bool:
        at, size = self.at, self.size
        return 0 <= square.x - at.x < size and 0 <= square.y - at.y < size

    def turned(self, offset: tuple[int, int], quarters: int, size: int = 1) -> Square:
        """Where a piece at this offset from the top left lies, after clockwise quarter turns."""
        x, y = offset
        for _ in range(quarters % 4):
            x, y = self.size - size - y, x
        return _square(self.at.x + x, self.at.y + y)

    def nearest(self, square: Square) -> Square:
        """The square of this footprint that is closest to the given one."""
        if self.size == 1:
            return self.at
        (left, top), (right, bottom) = self.at, self.last
        return Square(min(max(square.x, left), right), min(max(square.y, top), bottom))

    def span(self, other: "Footprint") -> tuple[Square, Square]:
        """The nearest squares of two footprints, between which distance is measured."""
        own = self.nearest(other.at)
        return own, other.nearest(own)

    def distance(self, other: "Footprint") -> int:
        """The king moves between the nearest squares of two footprints."""
        dx, dy = self.at.x - other.at.x, self.at.y - other.at.y
        dx = dx - other.size if dx > 0 else -dx - self.size
        dy = dy - other.size if dy > 0 else -dy - self.size
        return max(dx, dy, -1) + 1


class Mat(NamedTuple):
    width: int = 30
    height: int = 30

    def __str__(self) -> str:
        return f"{self.width}×{self.height}"

    def holds(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height

    def squares(self) -> Iterator[Square]:
        return (Square(x, y) for y in range(self.height) for x in range(self.width))
