"""What the board shows, apart from any game or editor that it came from."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field

from geometry.masks import grid_of
from geometry.sight import STEPS
from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import Condition
from operations.aetherium.model.cards import Card
from operations.aetherium.model.fields import Glyph
from operations.aetherium.model.layout import Layout, Player
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.zones import Zone
from operations.aetherium.setup.loading import Loaded, fixed_models, starting_control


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
    number: int | None = None  # among the models of its program
    statuses: tuple[Condition, ...] = ()

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.at, self.card.base)


@dataclass(frozen=True)
class CornerToken:
    """A token at the corner of a square: the data cache, or a player's deployment token."""

    at: Square
    text: str = ""
    player: Player | None = None
    alone: bool = False  # no model shares its square, so it can be drawn large
    glyph: Glyph | None = None  # in place of the text


@dataclass(frozen=True)
class ZoneArea:
    """One of an Operation's zones, where it now lies."""

    title: str
    squares: frozenset[Square]
    for_goal: bool = True  # or else only for loading
    named_below: bool = False


def zone_areas(
    operation: Operation | None, layout: Layout, turns: Mapping[int, int] = {}
) -> tuple[ZoneArea, ...]:
    if operation is None or not operation.zones:
        return ()
    grid, played_for = grid_of(layout.mat), operation.goal_zones
    bare = grid.all & ~grid.near(schema.footprint for schema in layout.schemas)

    def area(zone: Zone, mask: int) -> ZoneArea:
        """A zone as it is drawn. Its name goes on the noisier side, where models seldom hide it."""
        above, below = (edge & bare & ~mask for edge in (mask >> grid.stride, mask << grid.stride))
        lower = below.bit_count() > above.bit_count()
        return ZoneArea(zone.title, frozenset(grid.squares(mask)), zone in played_for, lower)

    return tuple(
        area(zone, mask)
        for zone, mask in zip(operation.zones, operation.masks(layout, turns), strict=True)
        if mask
    )


@dataclass(frozen=True)
class Scenery:
    layout: Layout
    control: Mapping[Square, Player] = field(default_factory=dict)
    figures: tuple[Figure, ...] = ()
    chips: tuple[CornerToken, ...] = ()
    last: tuple[Square, ...] = ()  # where the last action happened
    trails: tuple[tuple[Square, ...], ...] = ()  # the paths of the last moves
    fallen: tuple[Figure, ...] = ()  # the models that the last attacks deleted
    remarks: Mapping[Square, str] = field(default_factory=dict)  # what came of the last attacks
    turns: Mapping[int, int] = field(default_factory=dict)  # quarters clockwise, by Schema
    lifted: Footprint | None = None  # a Schema in motion, whose terrain must move with it
    zones: tuple[ZoneArea, ...] = ()

    def base_at(self, square: Square) -> Footprint:
        """The base of the model whose top left is on a square, or else the square itself."""
        return next((f.footprint for f in self.figures if f.at == square), Footprint(square))


def layout_scenery(layout: Layout, pack: Pack) -> Scenery:
    """A layout before play, with any programs that its Operation places."""
    operation = pack.operation_of(layout)
    figures = figures_of(fixed_models(layout, operation, pack))
    control, zones = starting_control(layout, operation), zone_areas(operation, layout)
    return Scenery(layout, control, figures, zones=zones)


def figures_of(models: Iterable[Loaded]) -> tuple[Figure, ...]:
    return tuple(
        Figure(m.at, m.player, m.card, m.at, STEPS[m.facing] if m.facing else None) for m in models
    )
