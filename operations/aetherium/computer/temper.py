"""How a player's view of a position leans, against an onlooker's."""

from collections.abc import Sequence
from typing import NamedTuple

from operations.aetherium.computer.fighters import Fighter
from operations.aetherium.computer.weights import MEASURES
from operations.aetherium.play import objectives
from operations.aetherium.play.state import OUT_OF_ROUNDS, Cause, Play

_SCORED, _HEALTH, _WINS = map(MEASURES.index, ("scored", "health", "pursued_wins"))


class Temper(NamedTuple):
    """`daring` is the utility that a player sees in being one activation nearer to blows.

    The weights expect an opponent who comes forward too, so without it the computer would wait for
    one who never does. A `careless` player makes a beginner's mistakes: it overlooks what the enemy
    could attack or capture next, neglects Pylons where a Node is worth more, and draws its dearest
    programs first.
    """

    daring: float = 0
    careless: bool = False


def _need(state: Play) -> float:
    """From 0 if the acting player would win were the game to end now, to 1 if they would lose.

    A draw matters more as time runs out.
    """
    outcome = objectives.ended(state, Cause(OUT_OF_ROUNDS), []).outcome
    if outcome is None or outcome.winner == state.player:
        return 0
    now, last = objectives.rounds(state)
    return 1 if outcome.winner else min(1, 1.5 * now / last)


class Urge(dict[Fighter, float]):
    """What a daring player adds to the utility. It holds each model's walk to a shot.

    That is in activations, times the model's share of its side. The enemies stay where they were
    when the search began, so deleting one makes no walk longer. A model whose deletion loses the
    game is never hurried.
    """

    def __init__(self, state: Play, daring: float, fighting: float, enemies: list[Fighter]) -> None:
        self._strength, self._fighting = daring * _need(state), fighting
        self._targets = [each.stand for each in enemies if each.model.bit]

    def __missing__(self, fighter: Fighter) -> float:
        profile = fighter.profile
        walks = (
            fighter.stand.steps(target, arm.range, target.posts(arm.range, arm.indirect))
            for arm in (profile.arms if fighter.model.bit and not profile.doom else ())
            for target in self._targets
        )
        self[fighter] = cost = profile.share * min(walks, default=0) / max(profile.pace, 1)
        return cost

    def of(self, fighters: list[Fighter], own: Sequence[float], enemy: Sequence[float]) -> float:
        """It prizes its models' nearness and, of the measures, damage, points and its goal."""
        if not self._strength:
            return 0
        fight = 1.5 * own[_SCORED] + 1 - enemy[_HEALTH] - sum(map(self.__getitem__, fighters))
        return self._strength * (fight * self._fighting + 3 * own[_WINS])
