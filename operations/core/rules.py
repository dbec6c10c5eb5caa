"""The words in which both games' rules speak: actions in, events or a refusal out."""

import re
from enum import StrEnum

from msgspec import Struct

from geometry.squares import Square


class Mark(StrEnum):
    """Whose rule or value this is."""

    BOOK = "book"
    RULING = "ruling"
    HOUSE = "house"

    @property
    def label(self) -> str:
        return self.capitalize()


def _tag(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()


class Action(Struct, frozen=True, tag=_tag, tag_field="do", omit_defaults=True, gc=False):
    """Something a player or the dice do. Its class and field names are part of the save format."""


class Event(Struct, frozen=True, gc=False):
    """Something that happened, which every player may know. `Game.tell` words it."""

    player: int | None = None
    squares: tuple[Square, ...] = ()


class Fault(Struct, frozen=True):
    """A broken rule. `rule` is its id in the rule pages; `span` is a distance that was measured."""

    rule: str
    message: str
    squares: tuple[Square, ...] = ()
    span: tuple[Square, Square] | None = None
    culprits: tuple[object, ...] = ()  # the pieces that the message names


class Refusal(Exception):
    """An action was illegal, and nothing changed."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return self.fault.message


def refuse(rule: str, message: str, *squares: Square) -> Refusal:
    return Refusal(Fault(rule, message, squares))
