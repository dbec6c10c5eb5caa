"""What the board shows, apart from any game or editor that it came from."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from geometry.squares import Square
from operations.setup.layout import Layout, Player
from operations.setup.pack import Card, Deployment, Operation


@dataclass(frozen=True)
class Figure:
    """A model. `key` stays the same as it moves, so that it can glide."""

    key: Hashable
    player: Player
    card: Card
    at: Square
    facing: tuple[int, int] | None = None
    health: float = 1
    active: bool = False


@dataclass(frozen=True)
class Chip:
    """A token at the corner of a square: the data cache, or a player's deployment token."""

    at: Square
    text: str = ""
    player: Player | None = None


@dataclass(frozen=True)
class Scenery:
    layout: Layout
    control: Mapping[Square, Player] = field(default_factory=dict)
    figures: tuple[Figure, ...] = ()
    chips: tuple[Chip, ...] = ()
    zones: bool = False  # draw the exclusion zone of each Node and Pylon
    last: tuple[Square, ...] = ()  # where the last action happened
    remark: tuple[Square, str] | None = None  # and what came of it, in a word


def starting_control(layout: Layout, operation: Operation | None = None) -> dict[Square, Player]:
    if operation and operation.deployment is Deployment.TOKENS:
        return {}
    return {pylon.at: pylon.player for pylon in layout.pylons}
