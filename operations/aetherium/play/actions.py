"""What a player can do in play. These names are the format of a saved game.

A model, a Schema, a Node or a Pylon is named by a square that it covers. Where a model is
to go is named by the top-left square of its base.
"""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from geometry.sight import Facing
from geometry.squares import Square
from operations.aetherium.model.cards import MAX_PROGRAMS
from operations.aetherium.model.layout import Ground, Player
from operations.core.rules import Action
from operations.core.text import Id

Symbol = Literal[1, 2, 3, 4]
SYMBOLS: tuple[Symbol, ...] = (1, 2, 3, 4)  # of the tokens; `Pack.token_symbols` names them


class Way(StrEnum):
    """A slide of one square, or a quarter turn."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"
    CLOCKWISE = "clockwise"
    ANTICLOCKWISE = "anticlockwise"


class LayToken(Action, frozen=True):
    pylon: Square
    symbol: Symbol
    stand_in: bool = False  # in a variation, for a choice that is still secret in the game


class OrderPad(Action, frozen=True):
    """The top card first."""

    programs: Annotated[tuple[Id, ...], Meta(max_length=MAX_PROGRAMS)]
    stand_in: bool = False  # as for a token


class HideToken(Action, frozen=True):
    """A friend elsewhere lays a token, whose symbol is not known here."""

    pylon: Square


class HidePad(Action, frozen=True):
    """A friend elsewhere orders their PAD, in a way that is not known here."""


class ShowTokens(Action, frozen=True):
    """In a game with a friend, a player turns their tokens over: a symbol for each Pylon."""

    symbols: Annotated[tuple[Symbol, ...], Meta(max_length=len(SYMBOLS))]


class Draw(Action, frozen=True):
    """In a game with a friend, a player turns over the top card of several."""

    program: Id


class Enter(Action, frozen=True):
    """Set down the next model of the program that is coming on to the Server."""

    at: Square


class Move(Action, frozen=True):
    """Move by the cheapest path. With no `facing`, the model faces the nearest enemy."""

    model: Square
    to: Square
    facing: Facing | None = None


class Adjust(Action, frozen=True):
    """Put a linked follower on another square beside the model that has just moved."""

    model: Square
    to: Square


class Turn(Action, frozen=True):
    model: Square
    facing: Facing


class Capture(Action, frozen=True):
    model: Square
    target: Square


class Attack(Action, frozen=True):
    """The model first turns to a target that is behind it."""

    model: Square
    target: Square
    attack: Id


class RunExe(Action, frozen=True):
    model: Square
    exe: Id
    target: Square | None = None


class Shift(Action, frozen=True):
    schema: Square
    way: Way


class PickUp(Action, frozen=True):
    model: Square


class Escape(Action, frozen=True):
    model: Square


class EndActivation(Action, frozen=True):
    pass


class Override(Action, frozen=True):
    """A change made by hand, for what the players settle by their own rulebook."""


class OverrideModel(Override, frozen=True):
    """Set a program's model, counted from 1, by hand. What is left out stays as it is."""

    player: Player
    program: Id
    number: int = 1
    at: Square | None = None
    facing: Facing | None = None
    stability: int | None = None


class OverrideToken(Override, frozen=True):
    """A `name` that one of the pack's statuses has gives that status."""

    model: Square
    name: Annotated[str, Meta(max_length=80)]
    remove: bool = False


class OverrideTerrain(Override, frozen=True):
    """Set a square's terrain by hand. With no `kind` it is cleared."""

    at: Square
    kind: Ground | None = None


class OverrideSchema(Override, frozen=True):
    """Put a Schema's top left on a square by hand, turned so many quarters clockwise."""

    schema: Square
    to: Square
    turns: int = 0


class OverrideControl(Override, frozen=True):
    target: Square
    player: Player | None = None


class OverrideRam(Override, frozen=True):
    player: Player
    ram: int


class OverrideCs(Override, frozen=True):
    model: Square
    cs: int


class OverrideScore(Override, frozen=True):
    """The total as it should stand now. Later changes count on top of it."""

    player: Player
    points: int


class OverrideCounter(Override, frozen=True):
    """Set a player's counter for a by-hand goal, which is numbered from 1 among all the goals."""

    player: Player
    goal: int
    count: int


class OverrideEnd(Override, frozen=True):
    """End the game by hand. With neither a winner nor a draw, the objectives decide."""

    winner: Player | None = None
    draw: bool = False
    resigned: bool = False  # the winner's opponent gave up
