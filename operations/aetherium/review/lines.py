"""A line of play that was made or only thought of, in a form that can be drawn and compared."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from operations.aetherium.play import referee
from operations.aetherium.play.actions import EndActivation, Move, RunExe, Shift
from operations.aetherium.play.events import Drawn
from operations.aetherium.play.state import Play
from operations.aetherium.review.activations import closes
from operations.core.rules import Action, Event


class Line(Struct, frozen=True):
    """Actions as an onlooker sees them. It stops before any dice, and tells of no later card."""

    before: Play
    actions: tuple[Action, ...]
    events: tuple[Event, ...]
    after: Play

    @property
    def closed(self) -> bool:
        """Whether it ends the activation."""
        return closes(self.before, self.after)

    @property
    def idle(self) -> bool:
        """Whether all that it does is to end the activation."""
        return self.actions == (EndActivation(),)

    @property
    def complete(self) -> bool:
        """Whether it goes far enough to be judged."""
        return self.closed or self.after.roll is not None


def line_of(state: Play, actions: Sequence[Action]) -> Line:
    """The line that some actions make from a position. Raises Refusal."""
    before = state.view(None)
    # In a sealed game play waits for a card to be turned over, unless it is the only one left.
    after, events = replace(before, sealed=True), list[Event]()
    for action in actions:
        after, happened = referee.apply(after, action)
        events += happened
    drawn = next((n for n, event in enumerate(events) if isinstance(event, Drawn)), len(events))
    return Line(before, tuple(actions), tuple(events[:drawn]), after.view(None))


def legs(line: Line) -> list[Line]:
    """A line in parts that can each be drawn clearly: a shift, or a move and what it leads to."""
    parts: list[list[Action]] = []
    for before, action in zip((None, *line.actions), line.actions, strict=False):
        fresh = isinstance(action, Move | Shift) or isinstance(before, Shift | RunExe)
        if not parts or (fresh and not isinstance(action, EndActivation)):
            parts.append([])
        parts[-1].append(action)
    found: list[Line] = []
    for part in parts:
        found.append(line_of(found[-1].after if found else line.before, part))
    return found
