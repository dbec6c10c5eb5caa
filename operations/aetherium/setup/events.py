"""What can happen before play. `play.wording` puts each into words."""

from geometry.sight import Facing
from geometry.squares import Square
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import Node, Pylon, Schema, Size, Terrain
from operations.core.rules import Event


class Diagnosed(Event, frozen=True, kw_only=True):
    """`player` won the diagnostics roll. With none it was a tie, which is rolled again."""

    faces: tuple[int, ...]


class Begun(Event, frozen=True):
    pass


class Fielded(Event, frozen=True, kw_only=True):
    faction: str


class Laid(Event, frozen=True, kw_only=True):
    piece: Schema | Node | Pylon


class Cleared(Event, frozen=True, kw_only=True):
    terrain: Terrain


class LeftOut(Event, frozen=True, kw_only=True):
    size: Size
    count: int


class Completed(Event, frozen=True):
    """The Server is laid."""


class SetDown(Event, frozen=True, kw_only=True):
    card: Card
    in_noise: bool
    facing: Facing | None = None


class TakenBack(Event, frozen=True, kw_only=True):
    card: Card
    at: Square


class LeftWaiting(Event, frozen=True, kw_only=True):
    card: Card


class Readied(Event, frozen=True):
    pass
