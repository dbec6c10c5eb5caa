"""The boot phase: the players settle the Operation and their Collectives."""

from msgspec import Struct, field
from msgspec.structs import replace

from geometry.squares import Mat
from operations.aetherium.model import judge, placement
from operations.aetherium.model.layout import PLAYERS, Layout, Player
from operations.aetherium.model.pack import Operation, Pack, PointLimit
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
from operations.core.record import Events
from operations.core.rules import Action, Mark, Refusal, refuse
from operations.core.text import Id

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
    first, second = (Collective.starter(pack.factions[i % len(pack.factions)]) for i in (0, 1))
    layout = layout or chosen.layout or Layout(mat=Mat(), schemas=())
    return Begin(DEFAULT_NAMES, chosen.id, fixed_collectives(chosen) or (first, second), layout)


def first_choice(pack: Pack, layout: Layout | None = None) -> Operation:
    """What the window offers: if it can, a published Operation with the normal setup and a Node."""

    def misfits(operation: Operation) -> tuple[bool, ...]:
        outside = layout and any(placement.outside_pool(layout, operation.pool.sizes, ""))
        fixed, house = operation.layout is not None, operation.mark is not Mark.BOOK
        return fixed, bool(outside), house, not operation.pool.large

    return min(pack.operations, key=misfits)


def fixed_collectives(operation: Operation) -> tuple[Collective, Collective] | None:
    if not operation.programs:
        return None
    first, second = (
        Collective(own[0].faction, tuple(placed.program for placed in own))
        for own in ([p for p in operation.programs if p.player == player] for player in PLAYERS)
    )
    return first, second


def _named(names: tuple[str, str]) -> tuple[str, str]:
    """Names that tell the players apart."""
    first, second = (" ".join(name.split()) or DEFAULT_NAMES[i] for i, name in enumerate(names))
    return (f"{first} 1", f"{second} 2") if first == second else (first, second)


def _server(layout: Layout, operation: Operation, pack: Pack, rules: RuleSet) -> Layout:
    """The layout that setup starts from."""
    if operation.layout and not layout.pieces:
        layout = operation.layout
    # A layout that goes on naming no Operation has no pool, so its Schemas are played as they are.
    finished = rules.keeps_saved_schemas and bool(layout.fixtures)
    fits = not any(placement.outside_pool(layout, operation.pool.sizes, operation.title))
    if pack.operation_of(layout) or (fits and not finished):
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
        collectives = fixed_collectives(operation) or begin.collectives
        for collective in collectives:
            for fault in collective.faults(pack, None if operation.programs else begin.point_limit):
                raise Refusal(fault)
        layout = _server(begin.layout, operation, pack, self.rules)
        cards = (collectives[0].cards(pack), collectives[1].cards(pack))
        table = Table(pack, self.rules, operation, names, cards, begin.seats)
        fielded = (Fielded(p, faction=collectives[p - 1].faction) for p in PLAYERS)
        return Laying(table, layout), (Begun(), *fielded)
