"""Listing: a set of squares as the bits of one integer.

`shapes` judges one place and says why it fails. This finds every place at once, far faster.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from geometry.squares import Footprint, Mat, Square


class Grid:
    """Masks for one mat. Each row ends in a spare bit, so a sideways shift cannot wrap."""

    def __init__(self, mat: Mat) -> None:
        self.mat = mat
        self.stride = mat.width + 1
        # Multiplying a row by _columns[n] repeats it on n rows.
        self._columns = [0]
        for y in range(mat.height):
            self._columns.append(self._columns[-1] | 1 << y * self.stride)
        self._squares = [Square(x, y) for y in range(mat.height) for x in range(self.stride)]
        self.all = self.rectangle(0, 0, mat.width - 1, mat.height - 1)

    def rectangle(self, left: int, top: int, right: int, bottom: int) -> int:
        """The squares between two corners, both included, cut to the mat."""
        left, top = max(left, 0), max(top, 0)
        width = min(right + 1, self.mat.width) - left
        height = min(bottom + 1, self.mat.height) - top
        if width <= 0 or height <= 0:
            return 0
        return ((1 << width) - 1) * self._columns[height] << top * self.stride + left

    def bit(self, square: Square) -> int:
        return 1 << square.y * self.stride + square.x if self.mat.holds(square) else 0

    def of(self, squares: Iterable[Square]) -> int:
        mask = 0
        for square in squares:
            mask |= self.bit(square)
        return mask

    def squares(self, mask: int) -> Iterator[Square]:
        """In reading order."""
        bits = f"{mask:b}"[::-1]
        index = bits.find("1")
        while index >= 0:
            yield self._squares[index]
            index = bits.find("1", index + 1)

    def grown(self, mask: int) -> int:
        """The squares of a mask and all that are adjacent to them."""
        mask |= mask << 1 | mask >> 1
        return (mask | mask << self.stride | mask >> self.stride) & self.all

    def near(self, footprints: Iterable[Footprint], reach: int = 0, size: int = 1) -> int:
        """Where a piece of this size would be within `reach` of any footprint. 0 is overlap."""
        mask = 0
        for (x, y), side in footprints:
            before, after = reach + size - 1, reach + side - 1
            mask |= self.rectangle(x - before, y - before, x + after, y + after)
        return mask

    def inside(self, footprints: Iterable[Footprint], size: int = 1) -> int:
        """Where a piece of this size would lie wholly on one of the footprints."""
        mask = 0
        for (x, y), side in footprints:
            mask |= self.rectangle(x, y, x + side - size, y + side - size)
        return mask

    def on_mat(self, size: int) -> int:
        return self.rectangle(0, 0, self.mat.width - size, self.mat.height - size)

    def touching(self, footprints: Iterable[Footprint], size: int, contact: int) -> int:
        """Where a piece would share `contact` squares of edge with a footprint, or overlap it."""
        mask = 0
        for (x, y), side in footprints:
            before, after = size - contact, side - contact
            mask |= self.rectangle(x - size, y - before, x + side, y + after)
            mask |= self.rectangle(x - before, y - size, x + after, y + side)
        return mask

    def covering(self, mask: int, size: int) -> int:
        """Where a piece of this size would cover at least one square of a mask."""
        for _ in range(size - 1):
            mask = (mask | mask >> 1) & self.all
            mask |= mask >> self.stride
        return mask


@cache
def grid_of(mat: Mat) -> Grid:
    return Grid(mat)
