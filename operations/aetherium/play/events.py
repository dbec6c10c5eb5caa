"""Events that the screen does more with than print. `model` is an index into `Play.models`."""

from geometry.squares import Square
from operations.aetherium.model.layout import Schema
from operations.core.rules import Event

Log = list[Event]


class Moved(Event, frozen=True, kw_only=True):
    """A move or a push. Each path has both its ends, and the model that leads comes first."""

    paths: tuple[tuple[int, tuple[Square, ...]], ...]


class Shifted(Event, frozen=True, kw_only=True):
    """`index` is into the layout's Schemas; `turns` are quarters, clockwise."""

    index: int
    before: Schema
    after: Schema
    turns: int


class Struck(Event, frozen=True, kw_only=True):
    """An attack was rolled. A miss has no damage."""

    attacker: int
    model: int
    hit: bool
    damage: int


class Captured(Event, frozen=True):
    pass


class Deleted(Event, frozen=True, kw_only=True):
    model: int


class Recalibrated(Event, frozen=True):
    pass


class Revealed(Event, frozen=True):
    """A secret came out, so taking this step back would be an advantage."""


class Drawn(Revealed, frozen=True, kw_only=True):
    program: str


class Overridden(Event, frozen=True):
    pass


class Ended(Event, frozen=True):
    pass
