"""A game is a start, a seed and a tree of actions. Undo, saves and the log all read this."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from dataclasses import replace as copied
from typing import Annotated, Any, Generic, Protocol, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from operations.core import limits
from operations.core.dice import Roll, Rolled
from operations.core.rules import Action, Event, refuse
from operations.core.text import whole_characters

Events = tuple[Event, ...]
# Turns a file's data, or one line of a save, into that of the next version. It is unchecked.
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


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
    tell: Callable[[Any, S], str]  # words an event, given the state that its step led to
    upgrades: Mapping[int, Upgrade] = field(default_factory=dict, compare=False)  # by old version


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    """An action with its outcome. `roll` is what a `Rolled` action answered.

    `next` holds each step that has been played from here, the one that redo takes last.
    """

    action: Action
    state: S
    events: Events
    roll: Roll | None
    rolls_made: int
    weight: int = 0  # of all the actions so far
    next: "list[Step[S]]" = field(default_factory=list, compare=False, repr=False)

    @property
    def automatic(self) -> bool:
        return isinstance(self.action, Rolled) and not self.action.typed

    def alone(self) -> "Step[S]":
        """For another record, without what has been played from it."""
        return copied(self, next=[])


class Note(Struct, frozen=True, tag="note", tag_field="do", omit_defaults=True):
    """The player's own writing. It keeps its heading, so it makes sense after any undo.

    If it is `markdown`, the text places its pictures. If not, it is literal and they follow it.
    With `after` it is in the margin, at the position after so many actions and then its `line`.
    """

    key: str
    text: str
    heading: str = ""
    pictures: tuple[str, ...] = ()
    markdown: bool = False
    after: Annotated[int, Meta(ge=0)] | None = None
    line: Annotated[tuple[Any, ...], Meta(max_length=limits.MAX_ENTRIES)] = ()  # of Actions


class Picture(Struct, frozen=True, tag="picture", tag_field="do"):
    key: str
    data: bytes


class Post(Struct, frozen=True, tag="remote", tag_field="do"):
    """One fact about a game with a friend elsewhere. Posts are only added, and never undone."""

    data: dict[str, Any]


class Record(Generic[S]):
    """`steps` is the current line through the tree: the game as it was played.

    A save holds that, and of the other lines only those that are written in the `margin`.
    """

    def __init__(self, game: Game[S], start: Struct, seed: int | None = None) -> None:
        self.game = game
        self.start = start
        self.seed = secrets.randbits(48) if seed is None else seed
        self.first = game.begin(start)
        self.steps: list[Step[S]] = []
        self._openings: list[Step[S]] = []
        self.notes: dict[str, Note] = {}
        self.margin: dict[str, Note] = {}
        self.pictures: dict[str, Picture] = {}
        self.posts: list[tuple[int, Post]] = []  # each with the number of steps before it
        self._kept_weight = limits.weigh(start)  # of all but the actions
        self._margin_entries = 0  # its notes and their actions

    @property
    def state(self) -> S:
        return self.steps[-1].state if self.steps else self.first

    def state_after(self, count: int) -> S:
        return self.steps[count - 1].state if count else self.first

    def shared_steps(self, line: list[Step[S]]) -> int:
        """How far an earlier copy of `steps` is still the current line."""
        count = min(len(line), len(self.steps))
        while count and line[count - 1] is not self.steps[count - 1]:
            count -= 1
        return count

    @property
    def variations(self) -> list[Step[S]]:
        """The steps that have been played from the present position, the latest last."""
        return self.steps[-1].next if self.steps else self._openings

    @property
    def undone(self) -> list[Step[S]]:
        """The line that redo would follow."""
        line, ahead = [], self.variations
        while ahead:
            line.append(ahead[-1])
            ahead = ahead[-1].next
        return line

    @property
    def _kept_entries(self) -> int:
        return len(self.notes) + len(self.pictures) + len(self.posts) + self._margin_entries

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
        limits.check_room(len(self.steps) + self._kept_entries + 1, weight + self._kept_weight)
        step = Step(action, state, events, roll, self._rolls_made + (roll is not None), weight)
        for known in self.variations:
            if known.action == action:
                return self.follow(known)
        return self.follow(step)

    def follow(self, step: Step[S]) -> Step[S]:
        """Go on by a step from here, which becomes the latest of the variations."""
        if variations := self.variations:
            variations[:] = [other for other in variations if other is not step]
        variations.append(step)
        self.steps.append(step)
        return step

    def throw(self) -> Rolled:
        """What the seeded dice show for the roll that is due."""
        if (roll := self.state.roll) is None:
            raise refuse("dice", "No roll is needed now.")
        return roll.throw(self.seed, self._rolls_made)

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
        del self.steps[count:]

    def undo(self) -> None:
        self.rewind(len(self.steps) - len(self.undoable()))

    def redo(self) -> None:
        if self.variations:
            self.follow(self.variations[-1])
        while self.variations and self.variations[-1].automatic:
            self.follow(self.variations[-1])

    def keep(self, item: Note | Picture) -> None:
        """Add or replace writing. It stands outside the actions, so undo never touches it.

        Past a limit it raises a Refusal and changes nothing.
        """
        shelf: dict[str, Any] = self.pictures
        if isinstance(item, Note):
            shelf, item = self.notes, replace(item, text=whole_characters(item.text))
            if item.after is not None:
                return self._keep_in_margin(item)
        earlier = shelf.get(item.key)
        growth = limits.weigh(item) - (limits.weigh(earlier) if earlier else 0)
        if growth > 0:
            self._check_room(earlier is None, growth)
            if isinstance(item, Picture):
                others = (each for each in self.pictures.values() if each is not earlier)
                limits.check_pictures([len(each.data) for each in (*others, item)])
        shelf[item.key] = item
        self._kept_weight += growth
        return None

    def _keep_in_margin(self, note: Note) -> None:
        """One with neither text nor moves removes its key."""
        now = [note] if note.text or note.line else []
        before = [self.margin[note.key]] if note.key in self.margin else []
        growth = sum(map(limits.weigh, now)) - sum(map(limits.weigh, before))
        entries = sum(1 + len(n.line) for n in now) - sum(1 + len(n.line) for n in before)
        if growth > 0 or entries > 0:
            limits.check_margin(len(self.margin) + len(now) - len(before))
            self._check_room(entries, growth)
        self.margin[note.key] = note
        if not now:
            del self.margin[note.key]
        self._kept_weight += growth
        self._margin_entries += entries

    def _check_room(self, entries: int, growth: int) -> None:
        """What has been undone counts, because a redo cannot be refused."""
        undone = self.undone
        last = undone[-1:] or self.steps[-1:]
        entries += len(self.steps) + len(undone) + self._kept_entries
        limits.check_room(entries, self._kept_weight + growth + sum(step.weight for step in last))

    def post(self, *posts: tuple[int, Post]) -> None:
        """Add them all or, past a limit, raise a Refusal and add none."""
        growth = sum(limits.weigh(post) for _, post in posts)
        weight = self._kept_weight + growth + sum(step.weight for step in self.steps[-1:])
        limits.check_room(len(self.steps) + self._kept_entries + len(posts), weight)
        self.posts += posts
        self._kept_weight += growth

    def branch(self, count: int) -> "Record[S]":
        """A new game that is this one as far as step `count`, with the same dice to come.

        Its margin is empty.
        """
        branch = Record(self.game, self.start, self.seed)
        for step in self.steps[:count]:
            branch.follow(step.alone())
        branch.notes, branch.pictures = dict(self.notes), dict(self.pictures)
        branch._kept_weight = self._kept_weight - sum(map(limits.weigh, self.margin.values()))
        return branch
