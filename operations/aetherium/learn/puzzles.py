"""Puzzles: one activation, one goal and no dice. Those that ship are in resources/."""

import json
from collections.abc import Iterator
from datetime import date
from enum import IntEnum, StrEnum
from functools import cache
from hashlib import sha256
from itertools import pairwise
from typing import Annotated, Any, TypeGuard

from msgspec import Meta
from msgspec.structs import replace

import resources
from geometry.squares import Square
from operations.aetherium.computer.reasons import instruction
from operations.aetherium.learn.challenges import PLAYER, RIVAL, Exercise
from operations.aetherium.learn.solving import solve
from operations.aetherium.model.abilities import Verb
from operations.aetherium.model.cards import Card, Exe
from operations.aetherium.model.goals import What
from operations.aetherium.model.table import Table
from operations.aetherium.play import actions, guidance, legal, objectives, referee, shifting
from operations.aetherium.play.actions import Move, RunExe, Shift
from operations.aetherium.play.game import Position
from operations.aetherium.play.spending import actor
from operations.aetherium.play.state import Play
from operations.core.rules import Action, Refusal
from operations.storage.files import FieldError
from operations.storage.typed import convert, plain

OPERATION = "puzzle"  # the id of every puzzle's Operation
MAX_STEPS = 20
_GLANCE = 150  # positions, which take about a frame
_PATIENCE = 4000  # positions, which is more than a search takes for any that was mined
_TURN, _SLIDE = "turn a Schema", "slide a Schema"

PuzzleStep = (
    Move
    | Shift
    | RunExe
    | actions.Capture
    | actions.PickUp
    | actions.Escape
    | actions.EndActivation
)


class Theme(StrEnum):
    SHIFT = "shift"
    LEAP = "leap"
    CLEAR = "clear"
    CACHE = "cache"
    RESCUE = "rescue"
    STRAND = "strand"
    DELETE = "delete"


THEME_NAMES = {
    Theme.SHIFT: "Moving ground",
    Theme.LEAP: "The short way",
    Theme.CLEAR: "Make way",
    Theme.CACHE: "Getaway",
    Theme.RESCUE: "Rescue",
    Theme.STRAND: "Cast adrift",
    Theme.DELETE: "Finishing blow",
}
_BY_GOAL = {
    What.ESCAPES: Theme.CACHE,
    What.SURVIVES: Theme.RESCUE,
    What.IS_IN: Theme.STRAND,
    What.DELETES: Theme.DELETE,
}


class Difficulty(IntEnum):
    GENTLE = 1
    TRICKY = 2
    FIENDISH = 3


def _exe(state: Play, action: RunExe) -> Exe:
    return next(exe for exe in state.active.card.exes if exe.id == action.exe)


def _is_turn(shift: Shift) -> bool:
    return bool(shifting.MOTIONS[shift.way][2])


class Puzzle(Exercise, frozen=True, kw_only=True):
    """Player 1's first program acts. `solution` is one way, and any other will do."""

    solution: Annotated[tuple[PuzzleStep, ...], Meta(min_length=1, max_length=MAX_STEPS)]

    @property
    def id(self) -> str:
        return f"{OPERATION}/{sha256(json.dumps(plain(self.operation)).encode()).hexdigest()[:12]}"

    def dealt(self, card: Card) -> Card:
        """The acting program has no attack, so that no line can need luck."""
        acts = card == self.pack.given_card(self.operation.given(PLAYER)[0])
        return replace(card, attacks=()) if acts else card

    def steps(self) -> Iterator[tuple[Play, Action]]:
        """Each action of the solution, with the position that it is played in."""
        record = self.record()
        for action in self.solution:
            assert isinstance(record.state, Play)
            yield record.state, action
            record.act(action)

    def is_sound(self) -> bool:
        """Whether the referee accepts its solution, and that meets a goal which was not met."""
        if not self.operation.given(PLAYER):
            return False
        try:
            record = self.record()
            if not isinstance(record.state, Play) or not self.lacking(record.state):
                return False
            for action in self.solution:
                if self.is_over(record.state):
                    return False
                record.act(action)
        except (Refusal, FieldError, LookupError):
            return False
        return not self.lacking(record.state)

    def tricks(self) -> list[tuple[Play, Action]]:
        """The steps of its solution that make the idea. Of two models' moves, the first does."""
        steps = list(self.steps())
        moves = [(actor(s, a.model).id, a) for s, a in steps if isinstance(a, Move)]
        aside = [move for id, move in moves if id != moves[-1][0]]
        return [(s, a) for s, a in steps if isinstance(a, Shift | RunExe) or a in aside]

    @property
    def obvious_tricks(self) -> int:
        """The obvious line is to walk up and do the deed, which to an enemy takes an .EXE."""
        return int(self.operation.goals[0].what in (What.IS_IN, What.DELETES))

    @property
    def theme(self) -> Theme:
        if theme := _BY_GOAL.get(self.operation.goals[0].what):
            return theme
        tricks = self.tricks()
        if exes := [_exe(state, action) for state, action in tricks if isinstance(action, RunExe)]:
            leaps = any(exe.total(Verb.JUMP) or exe.total(Verb.SWAP) for exe in exes)
            return Theme.LEAP if leaps else Theme.CLEAR
        return Theme.CLEAR if any(isinstance(a, Move) for _, a in tricks) else Theme.SHIFT

    def shape(self) -> tuple[str, ...]:
        """What kind of step each is, as far as its last trick."""
        tricks = [action for _, action in self.tricks()]
        kinds = []
        for state, action in self.steps() if tricks else ():
            if isinstance(action, Shift):
                kinds.append(_TURN if _is_turn(action) else _SLIDE)
            elif isinstance(action, RunExe):
                kinds.append(f"run {_exe(state, action).title}")
            elif isinstance(action, Move):
                kinds.append(
                    "move one model for the sake of another" if action in tricks else "move"
                )
            else:
                kinds.append("capture" if isinstance(action, actions.Capture) else "take the cache")
            if action is tricks[-1]:
                break
        return tuple(kinds)

    @property
    def is_one_press(self) -> bool:
        """Whether it asks only for an .EXE, with no step before it or after."""
        moves = any(isinstance(action, Move) for action in self.solution)
        return len(self.shape()) == 1 and isinstance(self.solution[0], RunExe) and not moves

    @property
    def difficulty(self) -> Difficulty:
        """By the steps that must be foreseen, which are those as far as its last trick.

        One that the goal asks for counts half. So does a shift straight after another, since the
        arrows show where each leads. Hiding from several enemies is half a step more.
        """
        shifts = [kind in (_TURN, _SLIDE) for kind in self.shape()]
        easy = self.obvious_tricks + sum(map(all, pairwise(shifts)))
        crowded = self.needs_ending and len(self.operation.given(RIVAL)) > 1
        weight = len(shifts) + (crowded - easy) / 2
        return Difficulty(1 if weight < 2 else 2 if weight < 2.5 else 3)

    def is_lost(self, state: Play) -> bool:
        """Whether no shift is left to make, and no way on. Of several models it cannot be sure."""
        if len(state.acting) > 1 or legal.shifts(state):
            return False
        found = solve(self, state, budget=_GLANCE)
        return found.complete and not found.line

    def how(self, state: Play) -> str:
        """The rule that its goal rests on, for a player who has not met it."""
        goal = self.operation.goals[0]
        wanted = objectives.pieces(state, goal) if goal.piece else []
        for index in (each for each in wanted if state.control[each] != PLAYER):
            return guidance.for_fixture(state, index, PLAYER)[0]
        if goal.what is What.ESCAPES:
            return f"Escape beside your Pylon, for {state.house.escape_cs} CS."
        if goal.zone:
            return "The noise is all the ground that no Schema covers."
        return "The hatched button above shades where enemies can hit." if self.needs_ending else ""

    def piece(self, now: Play) -> tuple[str, tuple[Square, ...]]:
        """The first hint: what to look at, and where that now stands."""
        state, action = (self.tricks() or list(self.steps()))[0]
        if isinstance(action, Shift):
            schema = now.layout.schemas[shifting.schema_at(state, action.schema)]
            return f"Look at the {schema}.", schema.footprint.squares()
        aimed_at = isinstance(action, RunExe) and action.target and state.model_at(action.target)
        own = state.model_at(action.model) if isinstance(action, Move | RunExe) else None
        model = now.models[(aimed_at or own or state.acting[0]).id]
        where = "" if aimed_at or isinstance(action, Move) else "the card of "
        return f"Look at {where}{model.name}.", model.footprint.squares() if model.bit else ()

    def idea(self) -> str:
        """The second hint: its steps in order, but not where or which way."""
        text = ", then ".join(self.shape()) or "go straight to it"
        return f"{text[:1].upper()}{text[1:]}."

    def line(self) -> list[str]:
        """The third hint: the solution in words."""
        return [instruction(state, [action]) for state, action in self.steps()]

    def ends_as_hinted(self, state: Play) -> bool:
        """Whether every piece stands where its own solution leaves it, by whatever steps."""
        *_, last = self.steps()
        hinted, _ = referee.apply(*last)
        same_ground = state.layout.schemas == hinted.layout.schemas
        return same_ground and [m.at for m in state.models] == [m.at for m in hinted.models]

    def data(self) -> dict[str, Any]:
        """As a file or a code holds it, without its pack."""
        return {"operation": plain(self.operation), "solution": plain(self.solution)}


def stands_at_puzzle(state: Position) -> TypeGuard[Play]:
    """Whether a game is in the first activation of a puzzle, as one from `aetherium puzzles` is."""
    return (
        isinstance(state, Play)
        and state.table.operation.id == OPERATION
        and state.activations == 1
        and not state.outcome
    )


def puzzle_of(table: Table) -> Puzzle | None:
    """The puzzle that a game began as, if the search solves it."""
    puzzle = Puzzle(operation=table.operation, pack=table.pack, solution=(actions.EndActivation(),))
    start = puzzle.record().state if table.operation.given(PLAYER) else None
    line = solve(puzzle, start, budget=_PATIENCE).line if isinstance(start, Play) else None
    steps = tuple(action for action in line or () if isinstance(action, PuzzleStep))
    return solved if steps and (solved := replace(puzzle, solution=steps)).is_sound() else None


class Shipped(Puzzle, frozen=True, kw_only=True):
    """Its theme and difficulty are written down, so that listing it need not play it."""

    listed_as: tuple[Theme, Difficulty]
    known_as: str

    @property
    def id(self) -> str:
        """As it was first worked out, whatever keys an Operation may gain."""
        return self.known_as


@cache
def _shipped(file: str) -> tuple[Shipped, ...]:
    lines = (resources.FOLDER / file).read_text(encoding="utf-8").splitlines()
    return tuple(convert(json.loads(line), Shipped, []) for line in lines)


def puzzles() -> tuple[Shipped, ...]:
    """The list, from the gentlest to the hardest."""
    return _shipped("puzzles.jsonl")


def dailies() -> tuple[Shipped, ...]:
    """Those that the days go through. None of them is in the list."""
    return _shipped("daily-puzzles.jsonl")


def daily(day: date) -> Shipped:
    return dailies()[day.toordinal() % len(dailies())]
