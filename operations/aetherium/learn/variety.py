"""Keeping a set of puzzles varied: no twins, no mere presses of a button, and many programs."""

from collections import Counter
from collections.abc import Hashable

from operations.aetherium.learn.puzzles import Puzzle

_FEW = 3  # puzzles of one program, or of one idea for one theme, in a small set
_PER_PROGRAM, _PER_IDEA = 16, 50  # it may have one more for each so many in the set


def likeness(puzzle: Puzzle) -> Hashable:
    """What twins share: the program, the theme, and the kinds of step that make the idea."""
    return puzzle.operation.programs[0].program, puzzle.theme, puzzle.shape()


class Variety:
    """The puzzles that have been picked so far, and whether another would add to them."""

    def __init__(self, planned: int = 0) -> None:
        """`planned` is how many there will be, if that is known."""
        self._counts, self._total, self._planned = Counter[Hashable](), 0, planned

    def _limits(self, puzzle: Puzzle) -> dict[Hashable, int]:
        """Each group that a puzzle is in, and how many that may have."""
        size, layout = max(self._total, self._planned), puzzle.operation.layout
        return {
            likeness(puzzle): 1,
            (puzzle.theme, layout and layout.schemas): 1,
            puzzle.operation.programs[0].program: _FEW + size // _PER_PROGRAM,
            (puzzle.theme, puzzle.shape()): _FEW + size // _PER_IDEA,
        }

    def admits(self, puzzle: Puzzle) -> bool:
        has_room = all(self._counts[group] < most for group, most in self._limits(puzzle).items())
        return has_room and not puzzle.is_one_press

    def add(self, puzzle: Puzzle) -> None:
        self._counts.update(self._limits(puzzle).keys())
        self._total += 1
