"""Masks: sets of squares, each held as the bits of one integer.

`shapes` judges one place and says why it fails. This finds every place at once, far faster.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import product
from math import inf
from operator import or_
from random import Random

from geometry.sight import crossed
from geometry.squares import Footprint, Mat, Square

# For the masks that play asks for again and again. A grid lasts as long as the program anyway.
_remembered = lru_cache(maxsize=4096)


def bits(mask: int) -> Iterator[int]:
    """Each square of a mask as a mask of its own, in reading order."""
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


class Grid:
    """Masks for one mat. Each row ends in a spare bit, so a sideways shift cannot wrap."""

    def __init__(self, mat: Mat) -> None:
        self.mat = mat
        self.width, self.height = mat
        self.stride = mat.width + 1
        # Multiplying a row by _columns[n] repeats it on n rows.
        self._columns = [0]
        for y in range(mat.height):
            self._columns.append(self._columns[-1] | 1 << y * self.stride)
        self._squares = [Square(x, y) for y in range(mat.height) for x in range(self.stride)]
        self.all = self.rectangle(0, 0, mat.width - 1, mat.height - 1)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process has its own grid for the mat."""
        return grid_of, (self.mat,)

    def rectangle(self, left: int, top: int, right: int, bottom: int) -> int:
        """The squares between two corners, both included, cut to the mat."""
        # This is hot code, and min and max take twice as long.
        left, top = left if left > 0 else 0, top if top > 0 else 0
        width = (right + 1 if right < self.width else self.width) - left
        height = (bottom + 1 if bottom < self.height else self.height) - top
        if width <= 0 or height <= 0:
            return 0
        return ((1 << width) - 1) * self._columns[height] << top * self.stride + left

    @_remembered
    def block(self, at: Square, size: int) -> int:
        """The squares of a piece."""
        x, y = at
        return self.rectangle(x, y, x + size - 1, y + size - 1)

    @_remembered
    def around(self, at: Square, reach: int, size: int = 1) -> int:
        """The squares within `reach` of a piece."""
        (x, y), after = at, reach + size - 1
        return self.rectangle(x - reach, y - reach, x + after, y + after)

    @_remembered
    def bit(self, square: Square) -> int:
        x, y = square
        return 1 << y * self.stride + x if 0 <= x < self.width and 0 <= y < self.height else 0

    def of(self, squares: Iterable[Square]) -> int:
        return reduce(or_, map(self.bit, squares), 0)

    def squares(self, mask: int) -> Iterator[Square]:
        """The squares of a mask, in reading order."""
        index = -1
        while mask:
            skip = (mask & -mask).bit_length()
            index += skip
            mask >>= skip
            yield self._squares[index]

    def closest(self, mask: int, to: Square) -> Square:
        """The square of a mask that is nearest in a straight line; of equals, the first."""
        x, y, least = to.x, to.y, inf
        while mask:
            last = mask.bit_length() - 1
            mask ^= 1 << last
            square = self._squares[last]
            dx, dy = square.x - x, square.y - y
            if (apart := dx * dx + dy * dy) <= least:
                found, least = square, apart
        return found

    def nth(self, mask: int, number: int) -> Square:
        """One square of a mask, counted from 0 in reading order, without listing the others."""
        later = mask.bit_count() - number
        low, high = 0, mask.bit_length()
        while high - low > 1:
            middle = (low + high) // 2
            if (mask >> middle).bit_count() >= later:
                low = middle
            else:
                high = middle
        return self._squares[low]

    def pick(self, mask: int, random: Random) -> Square:
        return self.nth(mask, random.randrange(mask.bit_count()))

    def flanked(self, mask: int, count: int) -> int:
        """The squares that have at least `count` neighbours in a mask."""
        at_least, counts = [self.all] + [0] * count, range(count, 0, -1)
        for shift in (1, self.stride - 1, self.stride, self.stride + 1):
            for neighbour in (mask << shift, mask >> shift):
                for n in counts:
                    at_least[n] |= at_least[n - 1] & neighbour
        return at_least[count]

    @_remembered
    def between(self, start: Square, end: Square) -> int:
        """The squares that could block the line from one centre to another."""
        origin, mask = start.y * self.stride + start.x, 0
        for dx, dy in crossed(end.x - start.x, end.y - start.y):
            mask |= 1 << origin + dy * self.stride + dx
        return mask

    def sighted(self, mask: int, reach: int, blocks: int) -> int:
        """The other squares to which any of a mask's has a clear line, within `reach`."""
        width, height, seen = self.width, self.height, 0
        for dx, dy in product(range(-reach, reach + 1), repeat=2):
            # Those whose line ends on the mat, so that no shift wraps round.
            starts = mask & self.rectangle(-dx, -dy, width - 1 - dx, height - 1 - dy)
            if starts and (dx or dy):
                for x, y in crossed(dx, dy):
                    starts &= ~self._moved(blocks, -x, -y)
                seen |= self._moved(starts, dx, dy)
        return seen

    def _moved(self, mask: int, dx: int, dy: int) -> int:
        by = dy * self.stride + dx
        return mask << by if by > 0 else mask >> -by

    def nearest(self, mask: int, square: Square, reach: int) -> Square | None:
        """The square of a mask that is closest to this one, if any is within `reach`."""
        near = mask & self.around(square, reach)
        return self.closest(near, square) if near else None

    def clear(self, start: Footprint, end: Footprint, blocks: int) -> bool:
        """Whether a line from some square of one to some square of the other misses `blocks`."""
        if start.size == end.size == 1:
            return not self.between(start.at, end.at) & blocks
        blocks &= ~(self.block(*start) | self.block(*end))
        return any(not self.between(a, b) & blocks for a in start.squares() for b in end.squares())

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

    def fitting(self, mask: int, size: int) -> int:
        """Where a piece of this size would lie wholly on the squares of a mask."""
        for _ in range(size - 1):
            mask &= mask >> 1
            mask &= mask >> self.stride
        return mask

    def spread(self, places: int, size: int) -> int:
        """The squares that pieces of this size cover, from the places where they stand."""
        for _ in range(size - 1):
            places |= places << 1
            places |= places << self.stride
        return places

    def beside(self, places: int, size: int) -> int:
        """Where a piece would be adjacent to, or overlap, those of its own size at these places."""
        for _ in range(size):
            places = self.grown(places)
        return places


@cache
def grid_of(mat: Mat) -> Grid:
    return Grid(mat)
