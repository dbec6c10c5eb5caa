"""Loading programs: each player in turn sets their models round their starting Pylons."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from geometry import shapes
from geometry.masks import Grid, bits, grid_of
from geometry.sight import Facing
from geometry.squares import Footprint, Square
from operations.aetherium.model import placement
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import PLAYERS, Layout, Player, opponent
from operations.aetherium.model.operation import Deployment, Holding, Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.placed_models import placed_models
from operations.aetherium.model.table import Table
from operations.aetherium.model.zones import Zone
from operations.aetherium.setup.events import LeftWaiting, Readied, SetDown, TakenBack
from operations.aetherium.setup.places import ground, solid
from operations.core.rules import Action, Fault, Refusal, refuse
from operations.core.text import Id, counted
from operations.core.tree import Events


class Load(Action, frozen=True):
    """Set down the next model of a program. With no `facing`, it faces the nearest enemy."""

    program: Id
    at: Square
    facing: Facing | None = None


class Unload(Action, frozen=True):
    at: Square


class ConfirmLoad(Action, frozen=True):
    pass


class Loaded(Struct, frozen=True, gc=False):
    """One model on the mat."""

    player: Player
    card: Card
    at: Square
    facing: Facing | None = None

    @property
    def footprint(self) -> Footprint:
        return Footprint(self.at, self.card.base)


def starting_control(layout: Layout, operation: Operation | None) -> dict[Square, Player]:
    """Who controls what as play begins: usually each Pylon's player, unless entry is by tokens."""
    if operation and operation.deployment is Deployment.TOKENS:
        return {}
    control: dict[Square, Player] = {}
    for player in PLAYERS:
        holds = operation.role(player).holds if operation else Holding.PYLONS
        pylons = layout.pylons_of(player) if holds is not Holding.NOTHING else []
        nodes = layout.nodes if holds is Holding.NODES_TOO else ()
        control |= {piece.at: player for piece in layout.fixtures if piece in (*pylons, *nodes)}
    return control


def fixed_models(layout: Layout, operation: Operation | None, pack: Pack) -> tuple[Loaded, ...]:
    """The models that stand on a layout before anyone loads."""
    return tuple(Loaded(*each) for each in placed_models(layout, operation, pack))


def completes(
    grid: Grid, placed: int, missing: int, free: int, size: int = 1, together: bool = True
) -> bool:
    """Whether `missing` more models fit, each with a neighbour if `together`.

    `placed` and `free` are places for models of this size.
    """
    sociable = bits(placed) if together else ()
    alone = next((bit for bit in sociable if grid.beside(bit, size) & placed == bit), 0)
    if missing == 0:
        return not alone or placed.bit_count() == 1
    for bit in bits(free & grid.beside(alone, size) if alone else free):
        left = free & ~grid.beside(bit, size - 1)
        if completes(grid, placed | bit, missing - 1, left, size, together):
            return True
    return False


def openings(
    grid: Grid, placed: int, missing: int, free: int, size: int = 1, together: bool = True
) -> int:
    """The free places for the next of `missing` models, from which the rest can follow."""
    if size > 1:
        return sum(
            bit
            for bit in bits(free)
            if completes(
                grid, placed | bit, missing - 1, free & ~grid.beside(bit, size - 1), size, together
            )
        )
    if not together:
        return free if free.bit_count() >= missing else 0
    beside, joining = grid.grown(placed), free  # `joining` is next to every model that is alone
    for bit in bits(placed):
        if grid.grown(bit) & placed == bit:
            joining &= grid.grown(bit)
    if missing == 1:
        return joining & beside if placed else free
    # A square with free neighbours for all the rest settles it, if it or one of those is joining.
    places = free & grid.flanked(free, missing - 1) & grid.grown(joining)
    # With only one more to come, any other square has to be beside a model that is down.
    for bit in bits(free & ~places & (beside if missing == 2 else free)):
        if completes(grid, placed | bit, missing - 1, free ^ bit):
            places |= bit
    return places


class Loading(Struct, frozen=True, gc=False):
    """A position while programs load. `waiting` has those yet to confirm, the loader first."""

    table: Table
    layout: Layout
    first: Player
    waiting: tuple[Player, ...]
    models: tuple[Loaded, ...] = ()
    placed: int = 0  # how many of the models the Operation itself has placed

    @classmethod
    def begin(cls, table: Table, layout: Layout, first: Player) -> "Loading":
        models = fixed_models(layout, table.operation, table.pack)
        state = cls(table, layout, first, (), models, len(models))
        all_placed = models and not any(map(state.to_load, PLAYERS))
        if all_placed or table.operation.deployment is Deployment.TOKENS:
            return state
        return replace(state, waiting=(first, opponent(first)))

    def to_load(self, player: Player) -> tuple[Card, ...]:
        """A player's programs, but for those that are placed for them or that arrive later."""
        operation, cards = self.table.operation, self.table.cards(player)
        if not operation.programs:
            return cards
        down = [model.card.id for model in self.models[: self.placed] if model.player == player]
        down += [each.program for each in operation.given(player) if each.waits]
        return tuple(c for c in cards if c.id not in down and operation.arrival(player, c.id) == 1)

    def zone_of(self, card: Card) -> Zone | None:
        """Where a program loads, if not at a Pylon."""
        operation = self.table.operation
        id = operation.loads_in(self.player, card.id)
        return operation.zone(id) if id else None

    def _squares_in(self, zone: Zone) -> int:
        return zone.mask(self.layout, self.table.operation.layout)

    @property
    def roll(self) -> None:
        return None

    @property
    def done(self) -> bool:
        return not self.waiting

    @property
    def player(self) -> Player:
        return self.waiting[0] if self.waiting else self.first

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.to_load(self.player)

    @property
    def own_models(self) -> list[Loaded]:
        """The models that this player has loaded, and so may take back."""
        return [model for model in self.models[self.placed :] if model.player == self.player]

    def squares_of(self, card: Card) -> list[Square]:
        player = self.player
        return [m.at for m in self.models if m.card.id == card.id and m.player == player]

    def missing(self, card: Card) -> int:
        return card.models - len(self.squares_of(card))

    def _taken(self) -> int:
        """The mask of the squares that something stands on."""
        grid, taken = grid_of(self.layout.mat), solid(self.layout)
        for model in self.models:
            taken |= grid.block(model.at, model.card.base)
        return taken

    def _occupant(self, square: Square) -> str:
        """What to call the thing on a taken square."""
        named = [(model.footprint, model.card.title) for model in self.models]
        named += [(pylon.footprint, "a Pylon") for pylon in self.layout.pylons]
        named += [(node.footprint, "a Node") for node in self.layout.nodes]
        return next((name for base, name in named if base.covers(square)), "an obstacle")

    def places(self, card: Card) -> int:
        """A mask of the places for a program's next model from which the rest can follow."""
        if not (missing := self.missing(card)):
            return 0
        grid, places = grid_of(self.layout.mat), 0
        placed = grid.of(self.squares_of(card))
        free = grid.fitting(grid.all & ~self._taken(), card.base)
        if own_zone := self.zone_of(card):
            room = grid.fitting(self._squares_in(own_zone), card.base)
            return openings(grid, placed, missing, room & free, card.base)
        for pylon in self.layout.pylons_of(self.player):
            zone = grid.near([pylon.footprint], self.table.rules.load_range, card.base)
            if not placed & ~zone:
                places |= openings(grid, placed, missing, zone & free, card.base)
        return places

    def fault(self, card: Card, at: Square) -> Fault | None:
        """Why the next model of a program cannot go on a square, if it cannot."""
        mat, own, reach = self.layout.mat, self.squares_of(card), self.table.rules.load_range
        grid, base, missing = grid_of(mat), Footprint(at, card.base), self.missing(card)
        if not missing:
            return Fault("turn", f"Every model of {card.title} is loaded already.")
        if not shapes.on_mat(base, mat):
            return Fault("off-mat", "That is off the mat.")

        if zone := self.zone_of(card):
            squares = list(grid.squares(self._squares_in(zone)))
            areas = [shapes.places_in(squares, card.base)]
            if at not in areas[0]:
                return Fault("load-zone", f"{card.title} loads in {zone.title}.", base.squares())
        else:
            pylons = self.layout.pylons_of(self.player)
            near = [pylon for pylon in pylons if shapes.within(base, pylon.footprint, reach)]
            if not near:
                nearest = min(pylons, key=lambda pylon: base.distance(pylon.footprint))
                apart = f"{at} is {base.distance(nearest.footprint)} squares from your {nearest}"
                message = f"{apart}; a model loads within {reach}."
                return Fault("load-range", message, base.squares(), base.span(nearest.footprint))
            areas = [shapes.zone(pylon.footprint, reach, mat, card.base) for pylon in near]
        taken = self._taken()
        for square in grid.squares(grid.block(*base) & taken):
            return Fault("occupied", f"{square} is taken by {self._occupant(square)}.", (square,))
        shared = [area for area in areas if area.issuperset(own)]
        if not shared:
            message = f"All models of {card.title} must load at the same Pylon."
            return Fault("same-pylon", message, (at, *own))
        team, rest = [at, *own], missing - 1
        if not any(placement.gathers(team, rest, area, grid, taken, card.base) for area in shared):
            why = f"; from {at}, the rest could not make it so" if rest else ""
            message = f"Each model of {card.title} must be adjacent to another{why}."
            return Fault("cohesion", message, (at, *own))
        return None

    def caution(self, place: Square, base: int = 1) -> Fault | None:
        on_schemas, bit = ground(self.layout), grid_of(self.layout.mat).bit
        at = next((s for s in Footprint(place, base).squares() if not bit(s) & on_schemas), None)
        if at is None:
            return None
        message = f"{at} is noise: a model that ends its activation there loses stability."
        return Fault("load-noise", message, (at,))

    def unloaded(self) -> list[Card]:
        """The programs that this player must still load before confirming."""
        return [
            card
            for card in self.cards
            if self.missing(card) and (self.squares_of(card) or self.places(card))
        ]

    def actions(self) -> Iterator[Action]:
        grid = grid_of(self.layout.mat)
        for card in self.cards:
            yield from (Load(card.id, at) for at in grid.squares(self.places(card)))
        yield from (Unload(model.at) for model in self.own_models)
        if not self.unloaded():
            yield ConfirmLoad()

    def random_action(self, random: Random) -> Action:
        """A step towards confirming, out of the noise where it can be."""
        grid, down = grid_of(self.layout.mat), [(c, self.squares_of(c)) for c in self.cards]
        unloaded = [(card, own) for card, own in down if len(own) != card.models]
        # A program that is partly down goes first, before another takes its room.
        for card, own in sorted(unloaded, key=lambda each: not each[1]):
            if places := self.places(card):
                safe = places & grid.fitting(ground(self.layout), card.base)
                return Load(card.id, grid.pick(safe or places, random))
            if own:
                return Unload(own[-1])
        return ConfirmLoad()

    def apply(self, action: Action) -> tuple["Loading", Events]:
        match action:
            case Load():
                return self._load(action)
            case Unload():
                return self._unload(action.at)
            case ConfirmLoad():
                return self._confirm()
        raise refuse("turn", "Programs are being loaded.")

    def imagined(self, action: Action) -> "Loading":
        """Apply a listed action without judging it: for trying things, never for the record."""
        if isinstance(action, Load):
            card = next(card for card in self.cards if card.id == action.program)
            return replace(self, models=(*self.models, Loaded(self.player, card, action.at)))
        return self.apply(action)[0]

    def _load(self, action: Load) -> tuple["Loading", Events]:
        card = next((card for card in self.cards if card.id == action.program), None)
        if card is None:
            raise refuse("turn", f"{self.table.name(self.player)} has no such program to load.")
        if fault := self.fault(card, action.at):
            raise Refusal(fault)
        at, facing = action.at, action.facing
        event = SetDown(
            self.player, (at,), card=card, in_noise=bool(self.caution(at, card.base)), facing=facing
        )
        return replace(self, models=(*self.models, Loaded(self.player, card, at, facing))), (event,)

    def _unload(self, at: Square) -> tuple["Loading", Events]:
        for model in self.own_models:
            if model.footprint.covers(at):
                rest = tuple(other for other in self.models if other is not model)
                event = TakenBack(self.player, card=model.card, at=model.at)
                return replace(self, models=rest), (event,)
        raise refuse("turn", "Only your own models can be taken back.", at)

    def _confirm(self) -> tuple["Loading", Events]:
        if unloaded := self.unloaded():
            models = counted(self.missing(unloaded[0]), "model")
            raise refuse("turn", f"{unloaded[0].title} still has {models} to load.")
        events = [LeftWaiting(self.player, card=card) for card in self.cards if self.missing(card)]
        return replace(self, waiting=self.waiting[1:]), (*events, Readied(self.player))
