"""A whole game as it is saved: a start, a seed, its steps and the player's writing."""

import itertools
import secrets
from collections.abc import Mapping
from dataclasses import replace as copied
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from operations.core import limits
from operations.core.rules import Action, Refusal
from operations.core.text import whole_characters
from operations.core.tree import Cursor, Game, S, Step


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
        self._kept_weight = limits.weigh(start, recurring=True)  # of all but the actions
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
        """The comments on the game as it was played, by the number of steps before each."""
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
        """Remove the marks of these steps, and their comments."""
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
