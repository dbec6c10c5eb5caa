"""A review's figures in words, wherever they are shown."""

from operations.aetherium.model.layout import Player
from operations.aetherium.review.judging import Judged, Mark
from operations.aetherium.review.summary import Review

_PLURALS = {Mark.INACCURACY: "inaccuracies", Mark.MISTAKE: "mistakes", Mark.BLUNDER: "blunders"}


def points(chance: float) -> str:
    """A change in the chance to win."""
    whole = round(100 * chance)
    return f"{whole:+}".replace("-", "−") if whole else "0"


def accuracy(review: Review, player: Player) -> str:
    found = review.accuracy(player)
    return "–" if found is None else f"{found:.0f}%"


def marks_noun(mark: Mark, count: int) -> str:
    return mark.value if count == 1 else _PLURALS[mark]


def verdict(judged: Judged) -> str:
    """Of an activation that has a better line."""
    assert judged.better
    played, best = judged.played, judged.better.best_chance
    left, name = max(best - (judged.loss or 0), 0), played.before.table.name(played.player)
    what = (judged.mark or "slip").capitalize()
    return f"{what}: {name}’s chance to win fell from {best:.0%} to {left:.0%}."


def plan(judged: Judged) -> str:
    """The better line, and when it would begin if that is not with the activation."""
    assert judged.better
    text, start = judged.better.plan, judged.better.decision.start
    earlier = [each for each in judged.played.throws if each.start < start]
    attacks = sum(each.before.active.strike is not None for each in earlier)
    if not attacks:
        return text
    return f"After {'the first attack' if attacks == 1 else f'{attacks} attacks'}: {text}"
