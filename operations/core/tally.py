"""What each player's dice have shown, against what fair dice would."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, lgamma, log
from typing import Any, NamedTuple

from operations.core.dice import Die, Printed, Rolled
from operations.core.tree import Step


class FaceShare(NamedTuple):
    """How often a face came up, and how often a fair die would show it."""

    face: int
    times: int
    expected: float
    usual: tuple[int, int]  # the least and the most, in at least 19 games of 20


@dataclass(frozen=True)
class DieTally:
    """How often each of `die.faces` came up for a `roller`, who is empty if unknown."""

    roller: str
    die: Die
    counts: tuple[int, ...]
    printed: Printed | None = None

    @property
    def rolls(self) -> int:
        return sum(self.counts)

    @property
    def numbers(self) -> list[int]:
        """The number on each face, or 0 where there is none."""
        return [face.number for face in self.printed.faces] if self.printed else [*self.die.faces]

    @property
    def average(self) -> float:
        pairs = zip(self.numbers, self.counts, strict=True)
        return sum(number * count for number, count in pairs) / self.rolls

    @property
    def fair_average(self) -> float:
        return sum(self.numbers) / len(self.numbers)

    @property
    def shares(self) -> list[FaceShare]:
        """Each face's share of a die. Faces that look alike are counted as one."""
        alike: dict[object, list[int]] = defaultdict(list)
        for index, look in enumerate(self.printed.faces if self.printed else self.die.faces):
            alike[look].append(index)
        return [
            FaceShare(
                self.die.faces[places[0]],
                sum(self.counts[index] for index in places),
                self.rolls * len(places) / len(self.counts),
                self._usual(len(places) / len(self.counts)),
            )
            for places in alike.values()
        ]

    def _usual(self, chance: float) -> tuple[int, int]:
        rolls = self.rolls
        if chance == 1:
            return rolls, rolls
        low, so_far = 0, 0.0
        for count in range(rolls):
            ways = lgamma(rolls + 1) - lgamma(count + 1) - lgamma(rolls - count + 1)
            so_far += exp(ways + count * log(chance) + (rolls - count) * log(1 - chance))
            if so_far <= 0.025:
                low = count + 1
            elif so_far >= 0.975:
                return low, count
        return low, rolls


def tallies(steps: Iterable[Step[Any]]) -> list[DieTally]:
    """A tally for each roller's each die, in the order in which the rollers first threw."""
    seen: dict[str, dict[tuple[Die, Printed | None], Counter[int]]] = defaultdict(dict)
    for step in steps:
        if (roll := step.roll) and isinstance(step.action, Rolled):
            for index, (die, face) in enumerate(zip(roll.dice, step.action.faces, strict=True)):
                dice = seen[roll.rollers[index] if roll.rollers else ""]
                dice.setdefault((die, roll.look(index)), Counter())[face] += 1
    return [
        DieTally(roller, die, tuple(dice[die, look][face] for face in die.faces), look)
        for roller, dice in seen.items()
        for die, look in sorted(dice, key=lambda kind: list(Die).index(kind[0]))
    ]
