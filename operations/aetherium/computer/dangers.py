"""What one side's attacks could do to the other: at once, and in all the time that is left."""

from typing import NamedTuple

from operations.aetherium.computer.clock import Schedule
from operations.aetherium.computer.fighters import Fighter, Shots
from operations.aetherium.play import shifting
from operations.aetherium.play.state import Play


class Dangers(NamedTuple):
    """What a side's attacks threaten. The first four are for each attacker's next activation."""

    undrawn_threats: float = 0
    later_threats: float = 0
    crossfire: float = 0  # it grows with the square of all that is aimed at one model
    deathblow: float = 0  # the same, for a model whose deletion wins
    kills: float = 0  # the points for the programs that it could delete before the end
    torn_kills: float = 0  # their variance
    assassination: float = 0  # the chance of a deletion that wins
    torn_assassination: float = 0
    wounding: float = 0  # the points for the damage that it could do to an Avatar
    attrition: float = 0  # the share of the enemy that it could delete
    pressure: float = 0  # the same, but still felt from further away
    taker_kills: float = 0  # how many that could take a Node back


def _attacks(turns: float, wait: float) -> float:
    """How many attacks are left after a walk. It never reaches 0, so nearer is always better."""
    spare = turns - wait
    return spare if spare > 0.5 else 0.5 / (1.5 - spare) ** 2


class Battery(dict[Fighter, tuple[list[float], float]]):
    """A side's armed models that will act again.

    For each target it holds the harm that each could do next, and the damage that all could do in
    the rest of the game. Those whose cards are undrawn come first.
    """

    def __init__(self, state: Play, fighters: list[Fighter], schedule: Schedule) -> None:
        undrawn: list[tuple[Shots, float]] = []
        later = undrawn.copy()
        ram, locked = state.side(schedule.player).ram, shifting.locked(state, schedule.player)
        for fighter in fighters:
            id, profile = fighter.model.card.id, fighter.profile
            if profile.arms and (turns := schedule.turns(id)):
                group, has = (undrawn, ram) if id in schedule.undrawn else (later, schedule.ram)
                group.append((profile.shots(fighter.stand, has, locked), turns))
        self._attackers, self._undrawn = undrawn + later, len(undrawn)
        # The longer the fight, the more of its fire goes on other targets, or is silenced.
        self._dilution = 0.9 + 0.5 * min(schedule.later + schedule.this_round, 5)

    def __missing__(self, target: Fighter) -> tuple[list[float], float]:
        harms, damage = [], 1e-6
        for shots, turns in self._attackers:
            harm, each, wait = shots[target]
            harms.append(harm)
            damage += each * (_attacks(turns, wait) if wait else turns)
        self[target] = found = harms, damage / self._dilution
        return found

    def dangers(self, programs: list[list[Fighter]]) -> Dangers:
        """What it threatens to the enemy's programs, each given by its models."""
        if not (self._attackers and programs):
            return Dangers()
        columns, crossfire, deathblow = [], 0.0, 0.0
        kills = torn_kills = assassination = wounding = attrition = pressure = takers = 0.0
        for models in programs:
            work = 0.0  # what deleting it would take, in all that the side could do
            for target in models:
                harms, damage = self[target]
                columns.append(harms)
                wear = min(sum(harms) / target.worth, 1) ** 2
                crossfire += wear * target.worth
                deathblow += wear if target.profile.doom else 0
                work += target.model.stability / damage
            profile, count = target.profile, target.model.card.models
            chance, life = 1 / (1 + work * work), profile.life * count
            kills += life * chance
            torn_kills += life * life * chance * (1 - chance)
            attrition += profile.share * count * chance
            pressure += profile.share * count / (1 + work)
            takers += profile.takes_nodes * chance
            assassination += profile.doom * chance
            wounding += profile.prize * target.model.stability / (1 + work)
        best = list(map(max, zip(*columns, strict=True)))
        assassination = min(assassination, 1)
        return Dangers(
            sum(best[: self._undrawn]),
            sum(best[self._undrawn :]),
            crossfire,
            deathblow,
            kills,
            torn_kills,
            assassination,
            assassination * (1 - assassination),
            wounding,
            attrition,
            pressure,
            takers,
        )
