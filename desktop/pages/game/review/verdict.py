"""The card at the foot of the board: what the computer and the player say of a past position."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from desktop.pages.game.review.signs import Sign, points, verdict
from desktop.widgets.parts import Part, column, em, holding, label, link, row
from desktop.widgets.shortened import Shortened, wrappable
from operations.aetherium.review.judging import Judged

_MOST_LETTERS = 200  # of a comment; the panel has it whole


def verdict_text(judged: Judged) -> tuple[str, str]:
    """Its heading and its reason."""
    better, played = judged.better, judged.played
    assert better
    name = played.before.table.name(played.player)
    fell = f"from {better.best_chance:.0%} to {better.played_chance:.0%}"
    luck = f" The dice then gave {points(judged.luck)}." * (abs(judged.luck) >= 0.02)
    heading = f"{verdict(judged)}: {name}’s chance fell {fell}"
    return heading, f"{better.reason.text}{luck}"


def verdict_card(judged: Judged | None, comment: str, go: Callable[[], object] | None) -> QWidget:
    """`go` leads to where the better line begins, if that is elsewhere."""
    parts: list[Part] = []
    if judged and judged.better:
        title, why = verdict_text(judged)
        top: list[Part] = [Sign(judged.mark)] if judged.mark else []
        top += [Shortened(title, bold=True), None]
        top += [link("Show the better line", go)] if go else []
        plan = label(wrappable(f"Better: {judged.better.plan}"), scale=0.95)
        plan.setProperty("good", True)
        parts += [row(*top), plan, label(wrappable(why), scale=0.95)]
    if comment:
        gist = " ".join(comment[:_MOST_LETTERS].split()) + "…" * (len(comment) > _MOST_LETTERS)
        parts.append(label(wrappable(f"“{gist}”"), scale=0.95))
    card = holding(column(*parts, margin=2, gap=2))
    card.setMinimumWidth(em(34) if judged else 0)
    return card
