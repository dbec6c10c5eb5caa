"""The smallest game that uses all of the record: add numbers, or roll for them, and stay under."""

from typing import Annotated

from msgspec import Meta, Struct

from operations.core.dice import Die, Roll, Rolled
from operations.core.record import Record
from operations.core.rules import Action, Event, refuse
from operations.core.tree import Game


class Start(Struct, frozen=True):
    most: int = 10**9


class Add(Action, frozen=True):
    amount: int
    remark: Annotated[str, Meta(max_length=20)] = ""


class Throw(Action, frozen=True):
    who: str = "Ada"
    die: Die = Die.D20


class Added(Event, frozen=True, kw_only=True):
    amount: int


class Sum(Struct, frozen=True):
    most: int
    total: int = 0
    roll: Roll | None = None


def _apply(state, action):
    if isinstance(action, Throw):
        roll = Roll("Throw", (action.die, Die.D6), rollers=(action.who, "Bank"))
        return Sum(state.most, state.total, roll), ()
    amount = sum(action.faces) if isinstance(action, Rolled) else action.amount
    if state.total + amount > state.most:
        raise refuse("most", "That is too much.")
    return Sum(state.most, state.total + amount), (Added(amount=amount),)


def _tell(event, _):
    return f"Added {event.amount}."


TOY = Game("toy", 1, "toy", ".toy", Start, (Add, Throw), lambda s: Sum(s.most), _apply, _tell)


def played(*actions, seed=1, most=10**9):
    record = Record(TOY, Start(most), seed)
    for action in actions:
        record.act(action)
        record.settle()
    return record


def actions_of(record):
    return [step.action for step in record.steps]
