"""What a mode has to say, as data. The presenter puts it on the screen."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from geometry.squares import Square
from operations.aetherium.model.layout import Player
from operations.aetherium.review.judging import Grade
from operations.aetherium.review.lines import Line


class Press(NamedTuple):
    """A button or a link."""

    caption: str
    run: Callable[[], object]
    primary: bool = False
    tip: str = ""


class Prompt(NamedTuple):
    """What the bar says in place of asking a seat. A `good` and a `poor` line go on the board."""

    title: str
    hint: str
    player: Player | None
    buttons: Sequence[Press] = ()
    good: Line | None = None
    poor: Line | None = None
    stepped: bool = False  # the good line is news to the player, so it comes a step at a time


class Coaching(NamedTuple):
    """The coach's card beside the board, and the squares that it points out."""

    heading: str
    title: str = ""
    text: str = ""
    task: str = ""
    advice: str = ""
    success: bool | None = None  # of what the player has just tried
    links: Sequence[Press] = ()
    mark: Grade | None = None
    squares: Collection[Square] = ()
    checks: Sequence[tuple[str, bool]] = ()  # optional goals, and whether each is met
