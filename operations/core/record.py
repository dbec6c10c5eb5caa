"""A game is a start, a seed and a list of actions. Undo, saves and the log all read this."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from operations.core import limits
from operations.core.dice import Roll, Rolled
from operations.core.files import whole_characters
from operations.core.rules import Action, Event, refuse

Events = tuple[Event, ...]


class State(Protocol):
    """An immutable position."""

    @property
    def roll(self) -> Roll | None:
        """The roll that must be made before anything else can happen."""


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Game(Generic[S]):
    """One of the games, as far as the record and its files need to know it."""

    format: str
    version: int
    noun: str
    suffix: str
    start: type[Struct]  # all that is settled before the first action, the pack included
    actions: tuple[type[Action], ...]
    begin: Callable[[Any], S]
    apply: Callable[[S, Action], tuple[S, Events]]  # raises Refusal


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    """An action with its outcome. `roll` is what a `Rolled` action answered."""

    action: Action
    state: S
    events: Events
    roll: Roll | None
    rolls_made: int
    weight: int = 0  # of all the actions so far

    @property
    def automatic(self) -> bool:
        return isinstance(self.action, Rolled) and not self.action.typed


class Note(Struct, frozen=True, tag="note", tag_field="do", omit_defaults=True):
    """The player's own writing. It keeps its heading, so it makes sense after any undo."""

    key: str
    text: str
    heading: str = ""
    pictures: tuple[str, ...] = ()


class Picture(Struct, frozen=True, tag="picture", tag_field="do"):
    key: str
    data: bytes


class Record(Generic[S]):
    def __init__(self, game: Game[S], start: Struct, seed: int | None = None) -> None:
        self.game = game
        self.start = start
        self.seed = secrets.randbits(48) if seed is None else seed
        self.first = game.begin(start)
        self.steps: list[Step[S]] = []
        self.undone: list[Step[S]] = []  # the next to redo is last
        self.notes: dict[str, Note] = {}
        self.pictures: dict[str, Picture] = {}
        self._kept_weight = limits.weigh(start)  # of all but the actions

    @property
    def state(self) -> S:
        return self.state_after(len(self.steps))

    def state_after(self, count: int) -> S:
        return self.steps[count - 1].state if count else self.first

    @property
    def _rolls_made(self) -> int:
        return self.steps[-1].rolls_made if self.steps else 0

    def act(self, action: Action) -> Step[S]:
        """Apply an action, or raise a Refusal and change nothing."""
        roll = self.state.roll
        if isinstance(action, Rolled):
            if roll is None:
                raise refuse("dice", "No roll is needed now.")
            roll.check(action.faces)
        elif roll is not None:
            raise refuse("dice", f"A roll comes first: {roll.purpose}.")
        state, events = self.game.apply(self.state, action)
        weight = limits.weigh(action) + (self.steps[-1].weight if self.steps else 0)
        entries = len(self.steps) + len(self.notes) + len(self.pictures) + 1
        limits.check_room(entries, weight + self._kept_weight)
        step = Step(action, state, events, roll, self._rolls_made + (roll is not None), weight)
        self.steps.append(step)
        self.undone.clear()
        return step

    def throw(self) -> Rolled:
        """What the seeded dice show for the roll that is due."""
        if self.state.roll is None:
            raise refuse("dice", "No roll is needed now.")
        return self.state.roll.throw(self.seed, self._rolls_made)

    def settle(self) -> None:
        """Make every roll that is due."""
        while self.state.roll is not None:
            self.act(self.throw())

    def undoable(self) -> list[Step[S]]:
        """The last thing a player did, with the seeded rolls that followed it."""
        for index in reversed(range(len(self.steps))):
            if not self.steps[index].automatic:
                return self.steps[index:]
        return []

    def rewind(self, count: int) -> None:
        """Keep the first `count` steps. The rest can be redone."""
        while len(self.steps) > count:
            self.undone.append(self.steps.pop())

    def undo(self) -> None:
        self.rewind(len(self.steps) - len(self.undoable()))

    def redo(self) -> None:
        if self.undone:
            self.steps.append(self.undone.pop())
        while self.undone and self.undone[-1].automatic:
            self.steps.append(self.undone.pop())

    def keep(self, item: Note | Picture) -> None:
        """Add or replace writing. It stands outside the actions, so undo never touches it.

        Past a limit it raises a Refusal and changes nothing.
        """
        shelf: dict[str, Any] = self.pictures
        if isinstance(item, Note):
            shelf, item = self.notes, replace(item, text=whole_characters(item.text))
        earlier = shelf.get(item.key)
        growth = limits.weigh(item) - (limits.weigh(earlier) if earlier else 0)
        if growth > 0:
            # What has been undone counts, because a redo cannot be refused.
            last = self.undone[:1] or self.steps[-1:]
            entries = len(self.steps) + len(self.undone) + len(self.notes) + len(self.pictures)
            weight = self._kept_weight + growth + sum(step.weight for step in last)
            limits.check_room(entries + (earlier is None), weight)
            if isinstance(item, Picture):
                others = (each for each in self.pictures.values() if each is not earlier)
                limits.check_pictures([len(each.data) for each in (*others, item)])
        shelf[item.key] = item
        self._kept_weight += growth

    def branch(self, count: int) -> "Record[S]":
        """A new game that is this one as far as step `count`, with the same dice to come."""
        branch = Record(self.game, self.start, self.seed)
        branch.steps = self.steps[:count]
        branch.notes, branch.pictures = dict(self.notes), dict(self.pictures)
        branch._kept_weight = self._kept_weight
        return branch
