"""A pack's campaign: some of its Operations, played in order against the computer."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from operations.aetherium.model.fields import CardId, FactionId, OperationId, about, entries, number
from operations.storage.files import FieldError

MAX_MISSIONS = 50


class Recruit(Struct, frozen=True):
    """A program that the player may add to their Collective."""

    faction: FactionId
    program: CardId


class Mission(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The player is player 1, and their goals that score no points are the optional ones."""

    operation: Annotated[OperationId, about("What is played. The player is player 1")]
    briefing: Annotated[str, Meta(max_length=600, description="The story, in a few sentences")] = ""
    idea: Annotated[str, Meta(max_length=300, description="The one new thing to try")] = ""
    epilogue: Annotated[str, Meta(max_length=300, description="What is told after a win")] = ""
    opponent: Annotated[Literal["easy", "normal", "hard"], about("The computer's level")] = "normal"
    brings: Annotated[int, number(0, 5, "How many of their recruits the player brings")] = 0
    recruits: Annotated[
        tuple[Recruit, ...], entries(0, 4, "The player adds one to their Collective beforehand")
    ] = ()

    def __post_init__(self) -> None:
        if len(set(self.recruits)) < len(self.recruits):
            raise FieldError(("recruits",), "a mission offers each program once")
