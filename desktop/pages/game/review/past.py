"""What the screen says of a past position: whose activation it is, its verdict and its comment."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.pages.game.panels.focus import around
from desktop.pages.game.panels.line_steps import LineSteps
from desktop.pages.game.panels.screen import Screen
from desktop.pages.game.panels.signs import Sign
from desktop.pages.game.review.notes import gist
from desktop.pages.game.review.track_model import TrackModel, when
from desktop.widgets.parts import Part, announce, column, em, holding, label, link, row
from desktop.widgets.shortened import wrappable
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.aetherium.review import wording
from operations.aetherium.review.judging import Judged
from operations.aetherium.review.moments import TurningPoint

_LOW = 24  # lines of text, in the height of a board
_MOST_LETTERS = 200  # of a comment; the panel has it whole


def show_past(
    screen: Screen,
    model: TrackModel,
    count: int,
    state: Position,
    told: Judged | TurningPoint | None,
    go: Callable[[int], object],
) -> None:
    """Say what a past position is. `told` is its activation, if marked or a turning point."""
    screen.recap_line.follow(())
    index = model.index_at(count)
    if index is None or count >= (played := model.played[index]).end:
        screen.banner.say(f"Looking back: {when(state).lower()}", f"Step {count} of {model.length}")
    else:
        title = f"{played.before.table.name(played.player)}: {played.card.title}"
        if isinstance(told, TurningPoint):
            title += f" · {wording.title(told)}"
        elif told and told.mark:
            title += f" · {told.mark.capitalize()}"
        screen.banner.say(title, played.story, played.player)
    if isinstance(state, Play) and (acting := [model.at for model in state.acting]):
        screen.dwell_on(around(acting, 2))
    parts: list[Part] = []
    if isinstance(told, TurningPoint):
        announce(screen, said := wording.account(told))
        parts.append(label(wrappable(said), scale=0.95))
        if count == told.start:
            screen.show_lines(told.line, None)
    elif told:
        announce(screen, f"{wording.verdict(told)} {wording.plan(told)} {wording.why(told)}")
        parts = _verdict(screen, told, count, go)
        if screen.view.height() < em(_LOW):  # the rest would cover the board
            screen.banner.say(title, wording.why(told), played.player)
            parts = parts[:2]
    if comment := model.comments.get(count):
        parts.append(label(wrappable(f"“{gist(comment, _MOST_LETTERS)}”"), scale=0.95))
    if parts:
        card = holding(column(*parts, margin=2, gap=2))
        if told:  # as wide as leaves room for the buttons beside it
            card.setMinimumWidth(max(min(em(38), screen.view.width() - em(13)), 0))
        screen.overlays.hand.hold(card)


def _verdict(screen: Screen, slip: Judged, count: int, go: Callable[[int], object]) -> list[Part]:
    """The mark, the better line and its reason. One that begins elsewhere has a link to there."""
    better = slip.better
    assert better and slip.mark
    top: list[Part] = [Sign(slip.mark), label(wrappable(wording.verdict(slip)), bold=True)]
    plan: QWidget
    if count == better.decision.start:
        top.append(label("Dashed: as played", scale=0.85, muted=True, wrap=False))
        plan = LineSteps(screen, better.line, better.played)
    else:
        top.append(link("Show it", partial(go, better.decision.start)))
        plan = label(wrappable(f"Better · {wording.plan(slip)}"), scale=0.95)
    return [row(*top, grow=1), plan, label(wrappable(wording.why(slip)), scale=0.95)]
