"""What each player's dice have shown, against what fair dice would."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, lgamma, log
from typing import Any

from operations.core.dice import Die, Rolled
from operations.core.record import Step


@dataclass(frozen=True)
class Tally:
    """`roller` is empty where the game does not say who threw; `counts` follow `die.faces`."""

    roller: str
    die: Die
    counts: tuple[int, ...]

    @property
    def rolls(self) -> int:
        return sum(self.counts)

    @property
    def average(self) -> float:
        pairs = zip(self.die.faces, self.counts, strict=True)
        return sum(face * count for face, count in pairs) / self.rolls

    @property
    def fair_average(self) -> float:
        return sum(self.die.faces) / len(self.die.faces)

    @property
    def fair_count(self) -> float:
        return self.rolls / len(self.counts)

    @property
    def usual_counts(self) -> tuple[int, int]:
        """A face of a fair die comes up this often, in at least 19 games of 20."""
        rolls, chance = self.rolls, 1 / len(self.counts)
        low, so_far = 0, 0.0
        for count in range(rolls):
            ways = lgamma(rolls + 1) - lgamma(count + 1) - lgamma(rolls - count + 1)
            so_far += exp(ways + count * log(chance) + (rolls - count) * log(1 - chance))
            if so_far <= 0.025:
                low = count + 1
            elif so_far >= 0.975:
                return low, count
        return low, rolls


def tallies(steps: Iterable[Step[Any]]) -> list[Tally]:
    """Each roller's dice together, in the order in which the rollers first threw."""
    seen: dict[str, dict[Die, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for step in steps:
        if step.roll and isinstance(step.action, Rolled):
            rollers = step.roll.rollers or ("",) * len(step.roll.dice)
            for roller, die, face in zip(rollers, step.roll.dice, step.action.faces, strict=True):
                seen[roller][die][face] += 1
    return [
        Tally(roller, die, tuple(dice[die][face] for face in die.faces))
        for roller, dice in seen.items()
        for die in Die
        if die in dice
    ]
