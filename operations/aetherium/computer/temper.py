"""How a player's view of a position leans, against an onlooker's."""

from typing import NamedTuple

from operations.aetherium.computer.fighters import Fighter
from operations.aetherium.play import objectives
from operations.aetherium.play.state import OUT_OF_ROUNDS, Cause, Play


class Temper(NamedTuple):
    """`daring` is the utility that a player sees in being one activation nearer to blows.

    The weights expect an opponent who comes forward too, so without it the computer would wait for
    one who never does. A `careless` player makes a beginner's mistakes: it overlooks what the enemy
    could attack or capture next, neglects Pylons where a Node is worth more, and draws its dearest
    programs first.
    """

    daring: float = 0
    careless: bool = False


def need_to_fight(state: Play) -> float:
    """From 0 if the acting player would win were the game to end now, to 1 if they would lose.

    A draw matters more as time runs out.
    """
    outcome = objectives.ended(state, Cause(OUT_OF_ROUNDS), []).outcome
    if outcome is None or outcome.winner == state.player:
        return 0
    now, last = objectives.rounds(state)
    return 1 if outcome.winner else min(1, 1.5 * now / last)


class Approach(dict[Fighter, float]):
    """The activations that each model needs to have a shot, times its share of its side.

    The enemies stay where they were when the search began, so deleting one makes no walk longer.
    A model whose deletion loses the game is never hurried.
    """

    def __init__(self, enemies: list[Fighter]) -> None:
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
