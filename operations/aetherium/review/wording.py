"""A review's figures in words, wherever they are shown."""

from operations.aetherium.model.layout import Player
from operations.aetherium.review.judging import Grade, Judged
from operations.aetherium.review.summary import Review
from operations.core.text import counted, percent, signed

_PLURALS = {Grade.INACCURACY: "inaccuracies", Grade.MISTAKE: "mistakes", Grade.BLUNDER: "blunders"}


def points(chance: float) -> str:
    """A change in the chance to win."""
    return signed(round(100 * chance))


def cost(judged: Judged) -> str:
    """The points lost, rounded down, so that a slip never shows as many as an inaccuracy."""
    return f"−{counted(int(100 * (judged.loss or 0)), 'point')}"


def accuracy(review: Review, player: Player) -> str:
    found = review.accuracy(player)
    return "–" if found is None else f"{found:.0f}%"


def marks_noun(mark: Grade, count: int) -> str:
    return mark.value if count == 1 else _PLURALS[mark]


def verdict(judged: Judged) -> str:
    """What an activation gave up to its better line, by the chances before the dice fell."""
    assert judged.better
    played, best = judged.played, judged.better.best_chance
    left, name = max(best - (judged.loss or 0), 0), played.before.table.name(played.player)
    chances = f"had {percent(left)} to win, and could have had {percent(best)}"
    return f"{name_of(judged)}: {name} {chances}."


def stroke(judged: Judged) -> str:
    played, size = judged.played, counted(round(100 * abs(judged.luck)), "point")
    name, did = played.before.table.name(played.player), "gave" if judged.luck > 0 else "cost"
    return f"The dice {did} {name} {size} in round {played.round}: {played.story}"


def plan(judged: Judged) -> str:
    """The better line, and when it would begin if that is not with the activation."""
    assert judged.better
    text, start = judged.better.plan, judged.better.decision.start
    earlier = [each for each in judged.played.throws if each.start < start]
    attacks = sum(each.before.active.strike is not None for each in earlier)
    if not attacks:
        return text
    return f"After {'the first attack' if attacks == 1 else f'{attacks} attacks'}: {text}"


def name_of(judged: Judged) -> str:
    return (judged.mark or "slip").capitalize()
