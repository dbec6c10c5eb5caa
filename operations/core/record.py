"""A game is a start, a seed and a tree of actions. Undo, saves and the log all read this."""

import itertools
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from dataclasses import replace as copied
from typing import Annotated, Any, Generic, Protocol, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from operations.core import limits
from operations.core.dice import Roll, Rolled
from operations.core.rules import Action, Event, Refusal, refuse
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


@dataclass(eq=False, slots=True)
class Step(Generic[S]):
    """A node of the tree: an action, with the state and events that it led to.

    `roll` is what a `Rolled` action answered, and `next` holds every step played from here.
    """

    action: Action
    state: S
    events: Events
    roll: Roll | None
    rolls_made: int
    weight: int = 0  # of all the actions so far
    depth: int = 0  # their number
    parent: "Step[S] | None" = field(default=None, repr=False)
    next: "list[Step[S]]" = field(default_factory=list, repr=False)
    joined: bool = False  # undo takes it back together with the choice before it
    comment: str = ""  # set by `Record.mark`, so that saves hold it

    @property
    def automatic(self) -> bool:
        return isinstance(self.action, Rolled) and not self.action.typed

    def line(self, start: int = 0) -> "list[Step[S]]":
        """The steps that lead here, this one included, without the first `start`."""
        steps, step = [], self
        while step.parent and step.depth > start:
            steps.append(step)
            step = step.parent
        return steps[::-1]

    def then(self, action: Action, game: Game[S]) -> "Step[S]":
        """The step that an action leads to from here. Raises a Refusal."""
        if known := next((each for each in self.next if each.action == action), None):
            return known
        roll = self.state.roll
        if isinstance(action, Rolled):
            if roll is None:
                raise refuse("dice", "No roll is needed now.")
            roll.check(action.faces)
        elif roll is not None:
            raise refuse("dice", f"A roll comes first: {roll.purpose}.")
        state, events = game.apply(self.state, action)
        rolls, weight = self.rolls_made + (roll is not None), self.weight + limits.weigh(action)
        self.next.append(Step(action, state, events, roll, rolls, weight, self.depth + 1, self))
        return self.next[-1]


class Cursor(Generic[S]):
    """A line of `steps` through a tree, with its own dice and redo. Play goes on at its tip."""

    def __init__(self, game: Game[S], tip: Step[S], seed: int) -> None:
        self.game, self.seed, self.steps = game, seed, tip.line()
        self._root = (self.steps[0].parent or tip) if self.steps else tip
        self._followed: dict[Step[S], Step[S]] = {}  # the way back to what was undone

    def step_after(self, count: int) -> Step[S]:
        return self.steps[count - 1] if count else self._root

    def state_after(self, count: int) -> S:
        return self.step_after(count).state

    @property
    def first(self) -> S:
        return self._root.state

    @property
    def tip(self) -> Step[S]:
        return self.steps[-1] if self.steps else self._root

    @property
    def state(self) -> S:
        return self.tip.state

    def holds(self, step: Step[S]) -> bool:
        return step.depth <= len(self.steps) and self.step_after(step.depth) is step

    def fork_of(self, step: Step[S]) -> int:
        """How many steps the line to another step shares with this one."""
        while step.parent and not self.holds(step):
            step = step.parent
        return step.depth

    def shared_steps(self, line: list[Step[S]]) -> int:
        """How far an earlier copy of `steps` is still this line."""
        count = min(len(line), len(self.steps))
        while count and line[count - 1] is not self.steps[count - 1]:
            count -= 1
        return count

    @property
    def redoable(self) -> Step[S] | None:
        return self._followed.get(self.tip)

    @property
    def undone(self) -> list[Step[S]]:
        """The line that redo would follow."""
        line, step = [], self.redoable
        while step:
            line.append(step)
            step = self._followed.get(step)
        return line

    def act(self, action: Action) -> Step[S]:
        """Apply an action, or raise a Refusal and stay."""
        return self.follow(self.tip.then(action, self.game))

    def follow(self, step: Step[S]) -> Step[S]:
        """Go on by one of the tip's `next` steps."""
        self.steps.append(step)
        return step

    def throw(self) -> Rolled:
        """What the seeded dice show for the roll that is due."""
        if (roll := self.state.roll) is None:
            raise refuse("dice", "No roll is needed now.")
        return roll.throw(self.seed, self.tip.rolls_made)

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
        for index in range(count, len(self.steps)):
            self._followed[self.step_after(index)] = self.steps[index]
        del self.steps[count:]

    def undo(self) -> None:
        self.rewind(len(self.steps) - len(self.undoable()))

    def redo(self) -> None:
        if step := self.redoable:
            self.follow(step)
        while (step := self.redoable) and step.automatic:
            self.follow(step)


class Note(Struct, frozen=True, tag="note", tag_field="do", omit_defaults=True):
    """The player's own writing. It keeps its heading, so it makes sense after any undo.

    If it is `markdown`, the text places its pictures. If not, it is literal and they follow it.
    With `after` it is how a save holds a marked step: after so many actions, and then its `line`.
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


class Record(Cursor[S]):
    """A whole game. Its own `steps` are the game as it was played.

    A save holds those, the player's writing, and the lines to any other steps that are marked:
    each that has a comment or ends a variation. Whatever would take it past a limit raises a
    Refusal, and changes nothing.
    """

    def __init__(self, game: Game[S], start: Struct, seed: int | None = None) -> None:
        root = Step(Action(), game.begin(start), (), None, 0)
        super().__init__(game, root, secrets.randbits(48) if seed is None else seed)
        self.start = start
        self.notes: dict[str, Note] = {}
        self.pictures: dict[str, Picture] = {}
        self.posts: list[tuple[int, Post]] = []  # each with the number of steps before it
        self.marks: dict[Step[S], Note] = {}  # each as a save has it
        # A friend's game has its marks on the same game with its secrets shown. The notes that
        # were read for them wait until that is known.
        self.revealed: Record[S] | None = None
        self.unplaced: list[Note] = []
        self._mark_keys = (f"margin-{number}" for number in itertools.count(1))
        self._kept_weight = limits.weigh(start)  # of all but the actions
        self._mark_entries = 0  # the marks and their actions

    @property
    def _kept_entries(self) -> int:
        return len(self.notes) + len(self.pictures) + len(self.posts) + self._mark_entries

    def act(self, action: Action) -> Step[S]:
        step = self.tip.then(action, self.game)
        limits.check_room(step.depth + self._kept_entries, step.weight + self._kept_weight)
        return self.follow(step)

    def rewind(self, count: int, *, keeping: bool = False) -> None:
        """Marked steps beyond that point stay, in a variation. So does the rest, if `keeping`."""
        beyond = [step for step, note in self.marks.items() if (note.after or 0) > count]
        if keeping and count < len(self.steps):
            beyond.append(self.tip)
        self._set_marks({step: self._note(step, step.comment, count) for step in beyond})
        super().rewind(count)

    def keep(self, item: Note | Picture) -> None:
        """Add or replace writing. It stands outside the actions, so undo never touches it."""
        shelf: dict[str, Any] = self.pictures
        if isinstance(item, Note):
            shelf, item = self.notes, replace(item, text=whole_characters(item.text))
        earlier = shelf.get(item.key)
        growth = limits.weigh(item) - (limits.weigh(earlier) if earlier else 0)
        if growth > 0:
            self._check_room(earlier is None, growth)
            if isinstance(item, Picture):
                others = (each for each in self.pictures.values() if each is not earlier)
                limits.check_pictures([len(each.data) for each in (*others, item)])
        shelf[item.key] = item
        self._kept_weight += growth

    def _check_room(self, entries: int, growth: int) -> None:
        """What has been undone counts, because a redo cannot be refused."""
        last = [self.tip, *self.undone][-1]
        entries += last.depth + self._kept_entries
        limits.check_room(entries, self._kept_weight + growth + last.weight)

    def post(self, *posts: tuple[int, Post]) -> None:
        growth = sum(limits.weigh(post) for _, post in posts)
        weight = self._kept_weight + growth + self.tip.weight
        limits.check_room(len(self.steps) + self._kept_entries + len(posts), weight)
        self.posts += posts
        self._kept_weight += growth

    def branch(self, count: int) -> "Record[S]":
        """A new game that is this one as far as step `count`, with the same dice to come."""
        branch = Record(self.game, self.start, self.seed)
        for step in self.steps[:count]:
            branch.tip.next.append(copied(step, parent=branch.tip, next=[], comment=""))
            branch.follow(branch.tip.next[-1])
        branch.notes, branch.pictures = dict(self.notes), dict(self.pictures)
        branch._kept_weight = self._kept_weight - sum(map(limits.weigh, self.marks.values()))
        return branch

    # Comments and variations

    @property
    def comments(self) -> dict[int, str]:
        """Of the game as it was played, by the number of steps before each."""
        steps = self._root, *self.steps
        return {step.depth: step.comment for step in steps if step.comment}

    @property
    def mark_notes(self) -> list[Note]:
        return [*self.unplaced, *(self.revealed or self).marks.values()]

    def mark(self, step: Step[S], comment: str, instead_of: Step[S] | None = None) -> None:
        """Give a step of any line its comment. With none, only the line to it is kept."""
        needed = comment or not self.holds(step)
        note = self._note(step, whole_characters(comment), self.fork_of(step)) if needed else None
        self._set_marks(({instead_of: None} if instead_of else {}) | {step: note})

    def unmark(self, *steps: Step[S]) -> None:
        """Their comments go too."""
        self._set_marks(dict.fromkeys(steps))

    def _note(self, step: Step[S], comment: str, after: int) -> Note:
        key = self.marks[step].key if step in self.marks else next(self._mark_keys)
        return Note(key, comment, after=after, line=tuple(each.action for each in step.line(after)))

    def _set_marks(self, notes: Mapping[Step[S], Note | None]) -> None:
        new = [note for note in notes.values() if note]
        old = [self.marks[step] for step in notes if step in self.marks]
        growth = sum(map(limits.weigh, new)) - sum(map(limits.weigh, old))
        entries = sum(1 + len(note.line) for note in new) - sum(1 + len(note.line) for note in old)
        if growth > 0 or entries > 0:
            limits.check_marks(len(self.marks) + len(new) - len(old))
            self._check_room(entries, growth)
        for step, note in notes.items():
            step.comment = note.text if note else ""
            if note:
                self.marks[step] = note
            else:
                self.marks.pop(step, None)
        self._kept_weight += growth
        self._mark_entries += entries

    def place(self, note: Note) -> Refusal | None:
        """Mark the step that a saved note names, or the last on its way that the rules allow."""
        after, refused = min(note.after or 0, len(self.steps)), None
        step = self.step_after(after)
        try:
            for action in note.line if after == note.after else ():
                step = step.then(action, self.game)
        except Refusal as refusal:
            refused = refusal
        self.mark(step, "\n\n".join(filter(None, [step.comment, note.text])))
        return refused

    def reveal(self, shown: "Record[S] | None") -> "Record[S]":
        """The record that has this game's marks. `shown` has its secrets, if they are out."""
        if shown and not self.revealed:
            self.revealed = shown
            while self.unplaced:
                shown.place(self.unplaced.pop(0))
        return self.revealed or self
