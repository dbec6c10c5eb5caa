"""Judging a game from its end backwards, so that what followed corrects the computer's guesses.

An activation's chance afterwards is the chance that the next one began with. Where that differs
from what the computer foresaw, it had a blind spot, and the activation is judged again.
"""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from operations.aetherium.review.activations import PlayedActivation
from operations.aetherium.review.reasons import sequel
from operations.aetherium.review.weighing import Better, Weighed

_TRUST = 0.75  # in what followed a quiet activation, against the computer's own estimate
_NOISE = 0.04  # a surprise that a mere card's draw could explain
_BLAME = 0.5  # the share of a surprise that is put down to the line played


class Grade(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def sign(self) -> str:
        return _SIGNS[self]


_SIGNS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
LOSSES = {Grade.BLUNDER: 0.15, Grade.MISTAKE: 0.10, Grade.INACCURACY: 0.05}  # the least for each


def mark_for(loss: float) -> Grade | None:
    return next((mark for mark, least in LOSSES.items() if loss >= least), None)


class Judged(Struct, frozen=True):
    """A judged activation. Player 1's chance is `before` as it begins, and `chance` after it.

    Its player `had` a chance at the decision that lost most, after any earlier rolls. `loss` and
    `regret` are those of `weighed`, corrected. `sequel` is how the opponent then punished it.
    """

    weighed: Weighed
    before: float
    chance: float
    had: float
    loss: float
    regret: float
    sequel: str = ""

    @property
    def played(self) -> PlayedActivation:
        return self.weighed.played

    @property
    def better(self) -> Better | None:
        return self.weighed.better

    @property
    def mark(self) -> Grade | None:
        """None without a better line, which always has a reason."""
        return mark_for(self.loss) if self.better else None

    @property
    def luck(self) -> float:
        return sum(self.weighed.lucks)

    @property
    def left(self) -> float:
        """The chance that its player was left with by that decision, before any later roll."""
        return max(self.had - self.loss, 0)

    @property
    def without_dice(self) -> float:
        """The chance that its player's choices would have left, with neither good luck nor bad."""
        return max(self.own(self.before) - self.loss, 0)

    @property
    def stake(self) -> float:
        """What the best line has over doing nothing or, if it is worse, over the line played."""
        return max(self.weighed.stake + self.regret - self.weighed.regret, self.regret)

    def own(self, chance: float) -> float:
        """A chance of player 1's as the acting player's, or the other way round."""
        return self.played.own(chance)


def _bounded(chance: float) -> float:
    return min(max(chance, 0), 1)


def _before_the_dice(after: float, foreseen: float, luck: float) -> float:
    """A chance without its luck, which was measured at the chance that was `foreseen`.

    The same roll moves a long shot by fewer points than an even game, so it scales the odds.
    """
    if not (0 < foreseen < 1 and 0 < foreseen - luck < 1):
        return _bounded(after - luck)
    wins = after * (foreseen - luck) / foreseen
    return wins / (wins + (1 - after) * (1 - foreseen + luck) / (1 - foreseen))


def _judged(weighed: Weighed, reply: Judged | None) -> Judged:
    """Judge an activation by the one after it. No rule explains a change made by hand."""
    played, better, luck = weighed.played, weighed.better, sum(weighed.lucks)
    after = reply.before if reply and not played.by_hand else weighed.chance
    surprise = played.own(after) - played.own(weighed.chance)
    punished = sequel(better.reason, reply.played) if better and reply else ""
    # A line that turned out well is excused. One that did not is blamed only for a risk that came
    # true, since otherwise the better line might have fared no better.
    blame = 0.0
    if surprise > _NOISE:
        blame = -_BLAME * (surprise - _NOISE)
    elif surprise < -_NOISE and punished:
        blame = _BLAME * (-surprise - _NOISE)
    earlier = sum(weighed.lucks[: played.rolls_before(better.decision)]) if better else 0
    foreseen, later = played.own(weighed.chance), luck - earlier
    left = _before_the_dice(played.own(after), foreseen, later)
    loss = min(max(weighed.loss + blame, 0), 1 - left)
    # Where a verdict gives figures they are the timeline's, so only the rest may take up the slack.
    if not ((better and mark_for(loss)) or mark_for(abs(luck))):
        left -= (1 - _TRUST) * surprise
    had = _bounded(left + loss)
    before = played.own(_before_the_dice(had, foreseen - later + weighed.loss, earlier))
    if weighed.opening is not None:
        before, had = weighed.opening, _bounded(played.own(weighed.opening) + earlier)
    return Judged(weighed, before, after, had, loss, max(weighed.regret + blame, 0), punished)


def judge(line: Sequence[Weighed | None]) -> list[Judged | None]:
    """Judge a line's activations, given in order. None stands for one that is not yet weighed."""
    found: list[Judged | None] = [None]
    for weighed in reversed(line):
        found.append(_judged(weighed, found[-1]) if weighed else None)
    return found[:0:-1]
