"""The tree of a game's actions, and a line of play through it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from operations.core import limits
from operations.core.dice import Roll, Rolled
from operations.core.rules import Action, Event, refuse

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
        for known in self.next:
            if known.action == action:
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
