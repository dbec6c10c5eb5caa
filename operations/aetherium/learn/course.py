"""The way through lessons, missions and puzzles: what to play next, given the ids that are done."""

from collections.abc import Collection
from datetime import date, timedelta
from itertools import count

from operations.aetherium.learn.campaign import built_in_campaign
from operations.aetherium.learn.challenges import Challenge
from operations.aetherium.learn.lessons import lessons
from operations.aetherium.learn.puzzles import OPERATION, Puzzle, Theme, daily, puzzles
from operations.core.text import counted


def daily_id(day: date) -> str:
    return f"daily/{day.isoformat()}"


def streak(done: Collection[str], today: date) -> int:
    """The days in a row on which the day's puzzle was solved. Today's may be still to come."""
    last = today if daily_id(today) in done else today - timedelta(1)
    return next(days for days in count() if daily_id(last - timedelta(days)) not in done)


def next_puzzle(
    done: Collection[str], after: Puzzle | None = None, theme: Theme | None = None
) -> Puzzle | None:
    """The next that is unsolved, going round to the first. Those of `theme` come first."""
    start = next((n for n, each in enumerate(puzzles(), 1) if each is after), 0)
    left = [p for p in puzzles()[start:] + puzzles()[:start] if p.id not in done]
    return min(left, key=lambda each: each.listed_as[0] is not theme, default=None)


def up_next(done: Collection[str], today: date) -> Challenge | None:
    """Whoever has won a mission has no more need of lessons."""
    campaign = built_in_campaign()
    if campaign.sorties[0].id not in done and (left := [x for x in lessons() if x.id not in done]):
        return left[0]
    return campaign.due(done) or (next_puzzle(done) if daily_id(today) in done else daily(today))


def name_of(challenge: Challenge) -> str:
    """Such as "Lesson 3" or "Puzzle 41". One that does not ship has only its title."""
    lists = {"Lesson": lessons(), "Mission": built_in_campaign().sorties, "Puzzle": puzzles()}
    for noun, listed in lists.items():
        for number, each in enumerate(listed, 1):
            if each.id == challenge.id:
                return f"{noun} {number}"
    return challenge.title


def caption_of(challenge: Challenge, today: date) -> str:
    """Its name, and what it is about."""
    if isinstance(challenge, Puzzle):
        return "Today’s puzzle" if challenge.id == daily(today).id else name_of(challenge)
    name = name_of(challenge)
    return name if name == challenge.title else f"{name}, {challenge.title}"


def solved_count(done: Collection[str]) -> int:
    """Of all puzzles: those of the list, the days, friends, and the lists of earlier releases."""
    return sum(id.startswith(f"{OPERATION}/") for id in done)


def standing(done: Collection[str]) -> str:
    """How far the player has come, in a few words."""
    stars, _ = built_in_campaign().stars(done)
    solved = solved_count(done)
    parts = [f"{stars} ★"] if stars else []
    parts += [f"{counted(solved, 'puzzle')} solved"] if solved else []
    return " · ".join(parts) or f"{sum(x.id in done for x in lessons())} of {len(lessons())} done"
