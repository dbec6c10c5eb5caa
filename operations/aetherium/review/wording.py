"""A review's figures in words, wherever they are shown."""

from operations.aetherium.computer.reasons import instruction
from operations.aetherium.model.layout import Player
from operations.aetherium.review.judging import Grade, Judged, mark_for
from operations.aetherium.review.lines import Line
from operations.aetherium.review.moments import Swing, TurningPoint, earned
from operations.aetherium.review.summary import Review
from operations.core.text import counted, percent, signed

_PLURALS = {Grade.INACCURACY: "inaccuracies", Grade.MISTAKE: "mistakes", Grade.BLUNDER: "blunders"}


def points(chance: float) -> str:
    """A change in the chance to win."""
    return signed(round(100 * chance))


def accuracy(review: Review, player: Player) -> str:
    found = review.accuracy(player)
    return "–" if found is None else f"{found:.0f}%"


def marks_noun(mark: Grade, count: int) -> str:
    return mark.value if count == 1 else _PLURALS[mark]


def verdict(judged: Judged) -> str:
    """What an activation gave up to its better line, in the chances that the timeline shows."""
    played, name = judged.played, judged.played.before.table.name(judged.played.player)
    began, after = (percent(judged.own(each)) for each in (judged.before, judged.chance))
    had, left = percent(judged.had), percent(judged.left)
    said = f"{name} had {had} to win, and this left {left}."
    if had != began:
        said = f"After the roll {said}"
    return f"{said} The dice made it {after}." if after != left and not played.by_hand else said


def why(judged: Judged) -> str:
    """Why the better line is better, and what came of the one played."""
    assert judged.better
    return f"{judged.better.reason.text} {judged.sequel}".strip()


def in_words(line: Line) -> str:
    """A line, or one of its legs, as an instruction."""
    return instruction(line.before, line.actions)


def plan(judged: Judged) -> str:
    """The better line, and when it would begin if that is not with the activation."""
    assert judged.better
    text, start = in_words(judged.better.line), judged.better.decision.start
    earlier = [each for each in judged.played.throws if each.start < start]
    attacks = sum(each.before.active.strike is not None for each in earlier)
    if not attacks:
        return text
    return f"After {'the first attack' if attacks == 1 else f'{attacks} attacks'}: {text}"


def title(moment: TurningPoint) -> str:
    if moment.kind is Swing.LUCK:
        return "Good luck" if moment.weight > 0 else "Bad luck"
    return (moment.judged.mark or "good move").capitalize()


def account(moment: TurningPoint) -> str:
    """What happened at a turning point, and why it mattered."""
    judged, played = moment.judged, moment.judged.played
    if moment.kind is Swing.ERROR:
        return f"{played.story} {verdict(judged)} {why(judged)}"
    name = played.before.table.name(played.player)
    after = percent(judged.own(judged.chance))
    if moment.kind is Swing.LUCK:
        had = percent(judged.without_dice)
        return f"{played.story} The dice took {name}’s chance to win from {had} to {after}."
    scored = f" That was worth {counted(lead, 'point')}." if (lead := earned(played)) > 0 else ""
    idle, instead = max(judged.without_dice - judged.weighed.gain, 0), ""
    if mark_for(judged.own(judged.chance) - idle):
        instead = f", where doing nothing would have left {percent(idle)}"
    return f"{played.story}{scored} {name} then had {after} to win{instead}."
