"""The last activation of a game, and what came of it in one line."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct

from operations.aetherium.model.layout import Player
from operations.aetherium.play import events, wording
from operations.aetherium.play.game import Position
from operations.aetherium.play.state import Play
from operations.core.rules import Event
from operations.core.text import listed, repeated
from operations.core.tree import Step


class Recap(Struct, frozen=True):
    """An activation: step number `start` drew its card, giving `before`, and `steps` followed."""

    player: Player
    start: int
    before: Play
    steps: tuple[Step[Position], ...]

    @property
    def line(self) -> str:
        deeds = list(_deeds([event for step in self.steps for event in step.events], self.before))
        return f"{self.before.active.card.title} {listed(deeds) or 'did nothing'}."


def last_activation(steps: Sequence[Step[Position]]) -> Recap | None:
    """The latest activation that has ended."""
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
    if events.Entered in kinds:
        yield "entered"
    if events.Moved in kinds:
        yield "moved"
    gone = {event.model for event in happened if isinstance(event, events.Deleted)}
    deeds = (_deed(event, before, state, gone) for before, event in pairwise([None, *happened]))
    for deed, alike in groupby(filter(None, deeds)):
        yield repeated(deed, len(list(alike)))


def _deed(event: Event | None, before: Event | None, state: Play, gone: set[int]) -> str:
    name = state.models[event.model].name if isinstance(event, events.ModelEvent) else ""
    just_hit = isinstance(before, events.Struck) and state.models[before.model].name == name
    whom, deleted = "it" if just_hit else name, wording.DELETE.did(name)
    match event:
        case events.Struck(hit=False):
            return f"missed {name}"
        case events.Struck():
            return f"hit {name} for {event.damage}" if event.stability else deleted
        case events.Damaged() if event.model not in state.active.models:
            return wording.DAMAGE.did(event.damage, name) if event.stability else deleted
        case events.Pulled():
            return f"pulled {whom}"
        case events.Pushed():
            return f"pushed {whom}"
        case events.Repaired():
            return wording.REPAIR.did(name)
        case events.StatusGained() if event.model not in state.active.models:
            return wording.GIVE_STATUS.did(whom, event.status.title)
        case events.Ran():
            return wording.RUN.did(event.exe.title)
        case events.Captured():
            return wording.CAPTURE.did(event.fixture)
        case events.Shifted() if not isinstance(event, events.Overridden):
            return wording.shift(event.turns).did("a Schema")
        case events.HurtByNoise() if event.model not in gone:
            return f"lost {event.damage} in the noise"
        case events.Deleted() if event.model in state.active.models:
            return wording.LOSE.did(name) if state.active.card.models > 1 else "was deleted"
        case events.CacheDownloaded():
            return wording.DOWNLOAD.did()
        case events.CachePickedUp():
            return wording.PICK_UP.did()
        case events.Escaped():
            return wording.ESCAPE.did()
    return ""
