"""The turning points of a game: the good moves, errors and rolls that did most to decide it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from msgspec import Struct

from operations.aetherium.play import objectives
from operations.aetherium.review.activations import PlayedActivation
from operations.aetherium.review.judging import LOSSES, Grade, Judged
from operations.aetherium.review.lines import Line, line_of
from operations.aetherium.review.points import Topic
from operations.aetherium.review.reasons import achievement

MOST = 5
_LEAST = LOSSES[Grade.INACCURACY]  # the weight of the smallest turning point
_LUCKY = LOSSES[Grade.MISTAKE]
_SOUND = 0.25  # the most of its stake that a good move may have missed
_IN_VAIN = 0.35  # what counts of a swing towards the player who went on to lose
_WHOLE_SCORE = 0.5  # the weight of scoring, in one activation, all the points of the game


class Swing(StrEnum):
    GOOD = "good"
    ERROR = "error"
    LUCK = "luck"


class TurningPoint(Struct, frozen=True):
    """An activation that mattered. `weight` is how much it did for its player, or against.

    `topic` is what it was about or, for luck, whether that was good.
    """

    judged: Judged
    kind: Swing
    topic: Topic | bool
    weight: float

    @property
    def start(self) -> int:
        """The count of steps at which it is best seen."""
        judged = self.judged
        if self.kind is Swing.ERROR and judged.better:
            return judged.better.decision.start
        decisions = [each.start for each in judged.played.decisions]
        if self.kind is Swing.GOOD:
            return decisions[0]
        sizes = [abs(each) for each in judged.weighed.lucks]
        roll = judged.played.throws[sizes.index(max(sizes))].start
        return max((start for start in decisions if start <= roll), default=judged.played.start)

    @property
    def line(self) -> Line | None:
        """What was played from there, up to a roll."""
        made = (each for each in self.judged.played.decisions if each.start == self.start)
        return next((line_of(each.view, each.actions) for each in made), None)


def earned(played: PlayedActivation) -> int:
    """What an activation added to its player's lead, less what fell due at a recalibration."""
    before, after = (
        sum(
            each.points[played.player - 1] - each.points[2 - played.player]
            for each in objectives.itemised(state)
            if each.goal and not each.goal.banked
        )
        for state in (played.before, played.after)
    )
    return after - before


def _lasts(played: PlayedActivation, deed: Topic | None, sequel: Sequence[Judged]) -> bool:
    """Whether a deed's points were not won back, as those for damage and the cache seldom are."""
    if deed is not Topic.CAPTURE:
        return deed in (Topic.DELETION, Topic.CACHE, Topic.DAMAGE)
    holders = zip(played.before.control, played.after.control, strict=True)
    taken = [index for index, (old, new) in enumerate(holders) if old != new]
    return all(each.played.after.control[n] == played.player for each in sequel for n in taken)


def _candidates(judged: Judged, sequel: Sequence[Judged], points: int) -> Iterator[TurningPoint]:
    """The ways in which an activation may be a turning point, in a game of so many `points`.

    Points that last count even if another activation could have taken them.
    """
    played, deed, gain = judged.played, achievement(judged.played), judged.stake - judged.regret
    if judged.mark and judged.better:
        yield TurningPoint(judged, Swing.ERROR, judged.better.reason.topic, -judged.loss)
    if deed and played.decisions and earned(played) > 0 and _lasts(played, deed, sequel):
        yield TurningPoint(judged, Swing.GOOD, deed, gain + _WHOLE_SCORE * earned(played) / points)
    elif deed and not judged.mark and gain >= _LEAST and judged.regret <= _SOUND * judged.stake:
        # A wound is the usual run of play, so it must have mattered more.
        yield TurningPoint(judged, Swing.GOOD, deed, gain / 2 if deed is Topic.DAMAGE else gain)
    luck = judged.own(judged.chance) - judged.without_dice
    if min(abs(luck), abs(judged.luck)) >= _LUCKY:
        yield TurningPoint(judged, Swing.LUCK, luck > 0, luck)


def turning_points(game: Sequence[Judged]) -> list[TurningPoint]:
    """The weightiest, in order of play. No two share an activation, or a player and a topic."""
    if not game:
        return []
    end = game[-1].played.after
    winner = end.outcome.winner if end.outcome else None

    def importance(each: TurningPoint) -> float:
        helped_winner = (each.weight > 0) == (each.judged.played.player == winner)
        return abs(each.weight) * (1 if helped_winner or winner is None else _IN_VAIN)

    points = max(sum(map(abs, objectives.score(end))), 1)
    found = [each for n, one in enumerate(game) for each in _candidates(one, game[n:], points)]
    chosen: dict[int, TurningPoint] = {}
    told: set[object] = set()
    for each in sorted(found, key=importance, reverse=True):
        played = each.judged.played
        subjects = {played.number, (played.player, each.kind, each.topic)}
        if each.kind is Swing.ERROR and each.judged.sequel:  # which tells of the reply too
            subjects.add((played.number + 1, Topic.DAMAGE))
        elif each.kind is Swing.GOOD and each.topic is Topic.DAMAGE:
            subjects.add((played.number, Topic.DAMAGE))
        if not subjects & told and importance(each) >= _LEAST and len(chosen) < MOST:
            chosen[played.number] = each
            told |= subjects
    return [chosen[number] for number in sorted(chosen)]
