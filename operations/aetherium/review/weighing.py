"""Weighing one activation by itself: against the computer's best line, and against doing nothing.

Each choice is weighed by what its player could know, before its dice fell. `judging` then
corrects these figures by what followed in the game.
"""

from collections.abc import Sequence

from msgspec import Struct

from operations.aetherium.computer.advice import Candidate, Comparison, chance, compare, measure
from operations.aetherium.play.actions import EndActivation, Shift
from operations.aetherium.review.activations import Decision, PlayedActivation
from operations.aetherium.review.lines import Line, line_of
from operations.aetherium.review.luck import luck_of
from operations.aetherium.review.reasons import Explanation, reason
from operations.core.rules import Action

_SLIGHT = 0.01  # a smaller gain is not worth showing another line for
_NEARLY = 0.7  # the share of the best line's gain at which a simpler one is nearly as good


class Better(Struct, frozen=True):
    """A better line at a decision. `gain` is the chance to win that it has over the one played."""

    decision: Decision
    played: Line
    line: Line
    reason: Explanation
    gain: float


class Weighed(Struct, frozen=True):
    """An activation's figures. `chance` is player 1's after it, and the rest are its player's.

    `loss` is the chance to win that it gave up, and `gain` what it won over doing nothing. `regret`
    and `stake` count the margin of the score as well: they are what the best line has over the one
    played, and over doing nothing.
    """

    played: PlayedActivation
    chance: float
    lucks: tuple[float, ...] = ()
    loss: float = 0
    gain: float = 0
    regret: float = 0
    stake: float = 0
    better: Better | None = None  # at the decision that lost most
    opening: float | None = None  # player 1's chance before it, if it was changed by hand


def _intricacy(line: Candidate) -> int:
    """How hard a line is to follow. A shift is the hardest action to picture."""
    actions = [each for each in line.actions if not isinstance(each, EndActivation)]
    return len(actions) + 2 * sum(isinstance(each, Shift) for each in actions)


def _better(decision: Decision, found: Comparison, made: Sequence[Line]) -> Better | None:
    """The simplest line that is nearly as good as the best, and that has a reason.

    `made` is the line played at this decision, and then those at the activation's later ones.
    """
    own, best = found.played.estimate, found.candidates[0].estimate
    enough = own.utility + max(_SLIGHT, _NEARLY * (best.utility - own.utility))
    good = [each for each in found.candidates if each.estimate.utility >= enough]
    played, *later = made
    for rival in sorted(good, key=_intricacy):
        line = line_of(decision.view, rival.actions)
        if (why := reason(line, played, later)).concrete:
            return Better(decision, played, line, why, max(rival.estimate.chance - own.chance, 0))
    return None


def weigh(played: PlayedActivation) -> Weighed:
    """Weigh an activation. This is slow, and needs nothing else, so any process may do it."""
    lucks = tuple(map(luck_of, played.throws))
    opening = chance(played.before) if played.by_hand else None
    if not played.decisions:
        return Weighed(played, chance(played.after), lucks, opening=opening)
    found = [compare(d.view, d.actions, d.seed, d.positions) for d in played.decisions]
    made = [line_of(each.view, each.actions) for each in played.decisions]
    betters = [_better(each, found[n], made[n:]) for n, each in enumerate(played.decisions)]
    gaps = [each.candidates[0].estimate - each.played.estimate for each in found]
    losses = [b.gain if b else max(gap.chance, 0) for b, gap in zip(betters, gaps, strict=True)]
    if played.by_hand or played.after.outcome:
        after = chance(played.after)
    else:
        later = sum(lucks[played.rolls_before(played.decisions[-1]) :])
        after = played.own(min(max(found[-1].played.estimate.chance + later, 0), 1))
    return Weighed(
        played,
        after,
        lucks,
        loss=sum(losses),
        gain=(found[0].played.estimate - found[0].passing.estimate).chance - sum(losses[1:]),
        regret=sum(gap.utility for gap in gaps),
        stake=(found[0].candidates[0].estimate - found[0].passing.estimate).utility,
        better=max(filter(None, betters), key=lambda each: each.gain, default=None),
        opening=opening,
    )


class RetryResult(Struct, frozen=True):
    """The verdict on a second try. Its `shortfall` is 0 for the better line, and 1 for the game's.

    `remark` says what is wrong, if it can without giving the answer away.
    """

    shortfall: float
    remark: str = ""

    @property
    def accepted(self) -> bool:
        """Whether it wins back over half of what the game's line lost."""
        return self.shortfall < 0.5


def try_again(better: Better, actions: Sequence[Action]) -> RetryResult:
    """Judge a second try, which must be a `complete` line."""
    decision, shortfall = better.decision, 1.0
    if tuple(actions) != decision.actions:
        lines = better.line.actions, actions
        good, tried = measure(decision.view, lines, decision.seed, decision.positions)
        shortfall = max(good.chance - tried.chance, 0) / max(better.gain, _SLIGHT)
    if (result := RetryResult(shortfall)).accepted:
        return result
    return RetryResult(
        shortfall, reason(better.line, line_of(decision.view, actions)).without_answer
    )
