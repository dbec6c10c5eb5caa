"""What the screen says of a past position: whose activation it is, its verdict and its comment."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.pages.game.panels.focus import around
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.panels.signs import Sign
from desktop.pages.game.review.notes import gist
from desktop.pages.game.review.track_model import TrackModel, when
from desktop.widgets.parts import Part, announce, column, em, holding, label, link, row
from desktop.widgets.shortened import Shortened, wrappable
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.aetherium.review import wording
from operations.aetherium.review.judging import Judged
from operations.aetherium.review.wording import name_of

_LOW = 24  # lines of text, in the height of a board
_MOST_LETTERS = 200  # of a comment; the panel has it whole


def show_past(
    screen: Screen,
    model: TrackModel,
    count: int,
    state: Position,
    slip: Judged | None,
    go: Callable[[int], object],
) -> None:
    """`slip` is the activation on show, if it has a better line to be shown."""
    screen.recap_line.follow(())
    index = model.index_at(count)
    if index is None or count >= (played := model.played[index]).end:
        screen.banner.say(f"Looking back: {when(state).lower()}", f"Step {count} of {model.length}")
    else:
        title = f"{played.before.table.name(played.player)}: {played.card.title}"
        mark = f" · {name_of(slip)}" if slip and slip.mark else ""
        screen.banner.say(title + mark, played.story, played.player)
    if isinstance(state, Play) and (acting := [model.at for model in state.acting]):
        screen.dwell_on(around(acting, 2))
    parts: list[Part] = []
    if slip and (better := slip.better):
        announce(screen, f"{wording.verdict(slip)} {wording.plan(slip)} {better.reason.text}")
        if here := count == better.decision.start:
            screen.show_lines(better.line, better.played)
        verdict = _verdict(slip, None if here else partial(go, better.decision.start))
        if screen.view.height() < em(_LOW):  # the rest would cover the board
            screen.banner.say(
                title + mark, f"{wording.plan(slip)} {better.reason.text}", played.player
            )
            verdict = verdict[:1]
        parts += verdict
    if comment := model.comments.get(count):
        parts.append(label(wrappable(f"“{gist(comment, _MOST_LETTERS)}”"), scale=0.95))
    if parts:
        screen.overlays.hand.hold(_card(parts, wide=slip is not None))


def _verdict(slip: Judged, go: Callable[[], object] | None) -> list[Part]:
    """`go` leads to where the better line begins, if that is elsewhere."""
    assert slip.better
    top: list[Part] = [Sign(slip.mark)] if slip.mark else []
    top += [Shortened(wording.verdict(slip), bold=True), None]
    top.append(
        link("Show it", go) if go else Shortened("Dashed: as played", scale=0.85, muted=True)
    )
    plan = label(wrappable(f"Better · {wording.plan(slip)}"), scale=0.95)
    plan.setProperty("good", True)
    return [row(*top), plan, label(wrappable(slip.better.reason.text), scale=0.95)]


def _card(parts: list[Part], *, wide: bool) -> QWidget:
    card = holding(column(*parts, margin=2, gap=2))
    card.setMinimumWidth(em(38) if wide else 0)
    return card
