"""The last activation of a game, and what came of it in one line."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct

from operations.aetherium.model.layout import Player
from operations.aetherium.play import events
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.core.record import Step
from operations.core.rules import Event
from operations.core.text import counted, listed


class Recap(Struct, frozen=True):
    """`steps` followed the position `before`, in which step number `start` drew the card."""

    player: Player
    start: int
    before: Play
    steps: tuple[Step[Position], ...]

    @property
    def line(self) -> str:
        deeds = list(_deeds([event for step in self.steps for event in step.events], self.before))
        return f"{self.before.active.card.title} {listed(deeds) or 'did nothing'}."


def last_activation(steps: Sequence[Step[Position]]) -> Recap | None:
    """The latest that is over."""
    end = None
    for index in reversed(range(len(steps))):
        step, state = steps[index], steps[index].state
        if not isinstance(state, Play):
            break
        drawn = any(isinstance(event, events.Drawn) for event in step.events)
        if drawn and end and state.activation:
            return Recap(state.player, index + 1, state, tuple(steps[index + 1 : end]))
        if drawn or not state.activation:
            end = index + 1
    return None


def _deeds(happened: list[Event], state: Play) -> Iterator[str]:
    """Entering and moving are told once, however many models did so."""
    kinds = set(map(type, happened))
    yield from ["entered"] * (events.Entered in kinds) + ["moved"] * (events.Moved in kinds)
    gone = {event.model for event in happened if isinstance(event, events.Deleted)}
    deeds = (_deed(event, before, state, gone) for before, event in pairwise([None, *happened]))
    for deed, alike in groupby(filter(None, deeds)):
        times = len(list(alike))
        yield deed if times == 1 else f"{deed} {'twice' if times == 2 else counted(times, 'time')}"


def _deed(event: Event | None, before: Event | None, state: Play, gone: set[int]) -> str:
    name = state.models[event.model].name if isinstance(event, events.ModelEvent) else ""
    just_hit = isinstance(before, events.Struck) and state.models[before.model].name == name
    whom = "it" if just_hit else name
    match event:
        case events.Struck(hit=False):
            return f"missed {name}"
        case events.Struck():
            return f"hit {name} for {event.damage}" if event.stability else f"deleted {name}"
        case events.Damaged() if event.model not in state.active.models:
            return f"dealt {event.damage} to {name}" if event.stability else f"deleted {name}"
        case events.Pulled():
            return f"pulled {whom}"
        case events.Pushed():
            return f"pushed {whom}"
        case events.Repaired():
            return f"repaired {name}"
        case events.StatusGained() if event.model not in state.active.models:
            return f"left {whom} {event.status.title}"
        case events.Ran():
            return f"ran {event.exe.title}"
        case events.Captured():
            return f"captured the {event.fixture}"
        case events.Shifted() if not isinstance(event, events.Overridden):
            return f"{'turned' if event.turns else 'slid'} a Schema"
        case events.HurtByNoise() if event.model not in gone:
            return f"lost {event.damage} in the noise"
        case events.Deleted() if event.model in state.active.models:
            return f"lost {name}" if state.active.card.models > 1 else "was deleted"
        case events.CacheDownloaded():
            return "downloaded the cache"
        case events.CachePickedUp():
            return "picked up the cache"
        case events.Escaped():
            return "escaped with the cache"
    return ""
