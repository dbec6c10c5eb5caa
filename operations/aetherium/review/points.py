"""The single points that a reason is made of, and the models that matter most in them."""

from enum import Enum, auto

from msgspec import Struct

from operations.aetherium.model.cards import Kind
from operations.aetherium.play import capturing
from operations.aetherium.play.state import Model, Play


class Topic(Enum):
    """What a point is about, the most important first."""

    RESULT = auto()
    CACHE = auto()
    DELETION = auto()
    CAPTURE = auto()
    CLOCK = auto()
    OPENING = auto()  # a Node or Pylon that the enemy could now capture
    PRIZE = auto()  # danger to a model that the Operation is about
    ATTACK = auto()
    NOISE = auto()
    DANGER = auto()
    DAMAGE = auto()
    REPAIR = auto()
    STATUS = auto()
    CARRIED = auto()
    THREAT = auto()
    DISTANCE = auto()
    SCORE = auto()
    RAM = auto()


class Point(Struct, frozen=True):
    """One thing that a line does. `text` goes after "The better line".

    It may be about a `model`, by its id, or a `fixture`, by its index.
    """

    topic: Topic
    text: str
    model: int | None = None
    fixture: int | None = None


def prize_name(state: Play, model: Model) -> str:
    """What this model is, if the Operation makes it matter more than others."""
    if capturing.carries(state, model):
        return "the cache’s carrier"
    if any(goal.program == model.card.id for goal in state.table.operation.goals):
        return "the program that a goal names"
    hunted = model.card.kind is Kind.AVATAR and state.table.operation.hunts_avatars
    return f"{state.table.name(model.player)}’s Avatar" if hunted else ""
