"""Judging one activation, by what its player could know and before its dice fell."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from operations.aetherium.computer.advice import chance, compare
from operations.aetherium.review.activations import Decision, PlayedActivation
from operations.aetherium.review.lines import Line, line_of
from operations.aetherium.review.luck import luck_of
from operations.aetherium.review.reasons import Explanation, reason
from operations.core.rules import Action

_SLIGHT = 0.01  # a smaller loss is not worth showing another line for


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


class Better(Struct, frozen=True):
    """What the computer would have done at a decision. The chances are that player's."""

    decision: Decision
    played: Line
    line: Line
    plan: str  # the line, in words
    reason: Explanation
    played_chance: float
    best_chance: float

    @property
    def loss(self) -> float:
        return self.best_chance - self.played_chance


class Judged(Struct, frozen=True):
    """A judged activation. `chance` is player 1's after it; `loss` and `lucks` are its player's."""

    played: PlayedActivation
    chance: float
    loss: float | None  # None if it held no decision to judge
    lucks: tuple[float, ...]
    better: Better | None  # at the decision that lost most

    @property
    def mark(self) -> Grade | None:
        return mark_for(self.loss or 0)

    @property
    def luck(self) -> float:
        return sum(self.lucks)

    @property
    def decisive_roll(self) -> int:
        """The count of steps just after the roll that did most."""
        sizes = [abs(each) for each in self.lucks]
        return self.played.throws[sizes.index(max(sizes))].start + 1


def judge(played: PlayedActivation) -> Judged:
    """Judge an activation. This is slow, and needs nothing else, so any process may do it."""
    verdicts = [compare(d.view, d.actions, d.seed, d.positions) for d in played.decisions]
    losses = [max(v.candidates[0].estimate.chance - v.played.estimate.chance, 0) for v in verdicts]
    better = None
    if sum(losses) >= _SLIGHT:
        worst = losses.index(max(losses))
        decision, verdict = played.decisions[worst], verdicts[worst]
        top = verdict.candidates[0]
        made, best = (line_of(decision.view, a) for a in (decision.actions, top.actions))
        why, chances = reason(best, made), (verdict.played.estimate.chance, top.estimate.chance)
        better = Better(decision, made, best, top.reason, why, *chances)
    lucks = tuple(map(luck_of, played.throws))
    return Judged(played, chance(played.after), sum(losses) if losses else None, lucks, better)


class RetryResult(Struct, frozen=True):
    """The verdict on a second try. `remark` says what is wrong, if it can without the answer."""

    accepted: bool
    chance: float
    loss: float
    remark: str


def try_again(better: Better, actions: Sequence[Action]) -> RetryResult:
    """Judge a second try, which must be a `complete` line.

    It passes if it is no inaccuracy, and wins back half of what was lost.
    """
    decision = better.decision
    if tuple(actions) == better.line.actions:
        return RetryResult(True, better.best_chance, 0, "")
    tried = compare(decision.view, actions, decision.seed, decision.positions).played.estimate
    loss = max(better.best_chance - tried.chance, 0)
    accepted = loss < min(LOSSES[Grade.INACCURACY], better.loss / 2)
    remark = "" if accepted else reason(better.line, line_of(decision.view, actions)).without_answer
    return RetryResult(accepted, tried.chance, loss, remark)
