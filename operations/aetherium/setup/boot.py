"""The boot phase: the players settle the Operation and their Collectives."""

from msgspec import Struct, field
from msgspec.structs import replace

from geometry.squares import Mat
from operations.aetherium.model import judge, placement
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import PLAYERS, Layout, Player
from operations.aetherium.model.operation import Operation, PointLimit
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.rule_sets import RuleSet, newest
from operations.aetherium.model.table import (
    Collective,
    Name,
    Seat,
    Table,
    diagnosis,
    diagnostics,
)
from operations.aetherium.setup.events import Begun, Diagnosed, Fielded
from operations.aetherium.setup.laying import Laying
from operations.core.dice import Roll, Rolled
from operations.core.rules import Action, Mark, Refusal, refuse
from operations.core.text import Id
from operations.core.tree import Events

DEFAULT_NAMES = ("Player 1", "Player 2")


class RollToChoose(Action, frozen=True):
    """Roll for the choice of Operation, when the players cannot agree."""

    names: tuple[Name, Name]


class Begin(Action, frozen=True):
    """Start a game. `layout` is an empty mat, or a saved layout to carry on from."""

    names: tuple[Name, Name]
    operation: Id
    collectives: tuple[Collective, Collective]
    layout: Layout
    seats: tuple[Seat, Seat] = (Seat.HUMAN, Seat.HUMAN)
    point_limit: PointLimit | None = None  # for this game, in place of the pack's


def default_begin(pack: Pack, operation: str | None = None, layout: Layout | None = None) -> Begin:
    """Starter Collectives and, unless one is named, an Operation with the normal setup."""
    normal = (each for each in pack.operations if each.layout is None)
    chosen = pack.operation(operation) if operation else next(normal, pack.operations[0])
    first, second = (default_collective(pack, chosen, player) for player in PLAYERS)
    layout = layout or chosen.layout or Layout(mat=Mat(), schemas=())
    return Begin(DEFAULT_NAMES, chosen.id, (first, second), layout)


def first_choice(pack: Pack, layout: Layout | None = None) -> Operation:
    """What the window offers: if it can, a published Operation with the normal setup and a Node."""

    def misfits(operation: Operation) -> tuple[bool, ...]:
        outside = layout and any(placement.outside_pool(layout, operation.pool.sizes, ""))
        fixed, house = operation.layout is not None, operation.mark is not Mark.BOOK
        return fixed, bool(outside), house, not operation.pool.large

    return min(pack.operations, key=misfits)


def given_cards(pack: Pack, operation: Operation, player: Player) -> tuple[Card, ...]:
    return tuple(map(pack.given_card, operation.given(player)))


def point_limit(pack: Pack, operation: Operation, player: Player, agreed: int | None = None) -> int:
    """What a player may spend: the Operation's limit, or else this game's, or else the pack's."""
    limits = operation.role(player).point_limit, agreed, pack.house.point_limit
    return next(limit for limit in limits if limit is not None)


def default_collective(
    pack: Pack, operation: Operation, player: Player, faction: int = 0
) -> Collective:
    """A starter that suits the Operation. A side that picks none has what it is given.

    It is of the pack's first faction for player 1 and its second for player 2, or of this one.
    """
    given = operation.given(player)
    if not operation.role(player).picks:
        own = given[0].faction
        return Collective(own, tuple(each.program for each in given if each.faction == own))
    cards, limit = given_cards(pack, operation, player), point_limit(pack, operation, player)
    factions = [*pack.factions[(faction or player) - 1 :], *pack.factions]
    starters = [Collective.starter(each).fitted_to(pack, limit, cards) for each in factions]
    return next(
        (each for each in starters if not any(each.faults(pack, limit, cards))), starters[0]
    )


def sides_swapped(pack: Pack, begin: Begin) -> Begin:
    """The same game with the players in each other's seats, and their picks cut to suit."""
    operation = pack.operation(begin.operation)

    def picks(player: Player) -> Collective:
        given = given_cards(pack, operation, player)
        limit = point_limit(pack, operation, player, begin.point_limit)
        own = begin.collectives[2 - player].fitted_to(pack, limit, given)
        unfit = not operation.role(player).picks or any(own.faults(pack, limit, given))
        return default_collective(pack, operation, player) if unfit else own

    return replace(begin, names=(begin.names[1], begin.names[0]), collectives=(picks(1), picks(2)))


def _fielded(
    pack: Pack, operation: Operation, player: Player, begin: Begin
) -> tuple[str, tuple[Card, ...]]:
    """A side's faction, and its programs: those picked and then those given."""
    given, picked = given_cards(pack, operation, player), begin.collectives[player - 1]
    if not operation.role(player).picks:
        return operation.given(player)[0].faction, given
    for fault in picked.faults(
        pack, point_limit(pack, operation, player, begin.point_limit), given
    ):
        raise Refusal(fault)
    return picked.faction, (*picked.besides(given).cards(pack), *given)


def _named(names: tuple[str, str]) -> tuple[str, str]:
    """Names that tell the players apart."""
    first, second = (" ".join(name.split()) or DEFAULT_NAMES[i] for i, name in enumerate(names))
    return (f"{first} 1", f"{second} 2") if first == second else (first, second)


def _server(layout: Layout, operation: Operation, pack: Pack, rules: RuleSet) -> Layout:
    """The layout that setup starts from."""
    if operation.layout and (operation.as_drawn or not layout.pieces):
        layout = operation.layout
    # A layout that goes on naming no Operation has no pool, so its Schemas are played as they are.
    finished = rules.keeps_saved_schemas and bool(layout.fixtures)
    fits = not any(placement.outside_pool(layout, operation.pool.sizes, operation.title))
    own_rules = operation.as_drawn or operation.quota != placement.USUAL
    if pack.operation_of(layout) or own_rules or (fits and not finished):
        layout = replace(layout, operation=operation.id)
    if layout.pieces and (faults := judge.faults(layout, pack)):
        raise Refusal(faults[0])
    return pack.claimed(layout)


class Boot(Struct, frozen=True):
    pack: Pack
    rules: RuleSet = field(default_factory=newest)
    names: tuple[str, str] = DEFAULT_NAMES
    disputed: bool = False
    chooser: Player | None = None

    @property
    def roll(self) -> Roll | None:
        return (
            diagnostics(self.pack, self.names) if self.disputed and self.chooser is None else None
        )

    def apply(self, action: Action) -> tuple["Boot | Laying", Events]:
        match action:
            case RollToChoose() if not self.disputed:
                return replace(self, names=_named(action.names), disputed=True), ()
            case Rolled():
                chooser, numbers = diagnosis(self.pack, action.faces)
                return replace(self, chooser=chooser), (Diagnosed(chooser, faces=numbers),)
            case Begin():
                return self._begin(action)
        raise refuse("turn", "Choose the Operation and the programs first.")

    def _begin(self, begin: Begin) -> tuple[Laying, Events]:
        pack, names = self.pack, _named(begin.names)
        try:
            operation = pack.operation(begin.operation)
        except LookupError as error:
            raise refuse("operation", f"The content pack does not fit: {error}.") from error
        factions, cards = zip(*(_fielded(pack, operation, p, begin) for p in PLAYERS), strict=True)
        layout = _server(begin.layout, operation, pack, self.rules)
        table = Table(pack, self.rules, operation, names, (cards[0], cards[1]), begin.seats)
        fielded = (Fielded(p, faction=factions[p - 1]) for p in PLAYERS)
        return Laying(table, layout), (Begun(), *fielded)
