"""The smallest edit that puts a broken rule right."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from geometry import shapes
from geometry.masks import grid_of
from operations.aetherium.model import judge
from operations.aetherium.model.layout import (
    CONTACT,
    MAX_ADDED,
    SMALL,
    SPACING,
    Layout,
    Node,
    Piece,
    Pylon,
    Schema,
    Terrain,
    opponent,
)
from operations.aetherium.model.pack import Pack
from operations.aetherium.setup.places import Stage, roomiest, schema_places, spaced
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.editing import Homes
from operations.core.rules import Fault
from operations.core.text import counted

_Shift = tuple[int, int]
_SUSPECTS = 6  # pieces tried for one fault, however many are heaped there


class Mend(Struct, frozen=True):
    """A mended layout. `text` says what was done, as in "Move the Pylon at I1 to J1"."""

    text: str
    layout: Layout


def spacing_of(layout: Layout, pack: Pack) -> int:
    operation = pack.operation_of(layout)
    return operation.spacing if operation else SPACING


def places(layout: Layout, piece: Piece, spacing: int) -> int:
    """A mask of where a piece that is not yet in the layout could legally go."""
    grid = grid_of(layout.mat)
    if isinstance(piece, Schema):
        return schema_places(layout, piece.size)
    bases = layout.bare_larges() if isinstance(piece, Node) else layout.schemas
    ground = grid.inside((base.footprint for base in bases), piece.size) & grid.on_mat(piece.size)
    ground &= ~grid.covering(grid.of(terrain.at for terrain in layout.terrain), piece.size)
    if isinstance(piece, Terrain):
        return ground & spaced(layout, 1, 0)
    return ground & spaced(layout, piece.size, spacing)


def _shifts(layout: Layout, piece: Piece, mask: int) -> set[_Shift]:
    return {(x - piece.at.x, y - piece.at.y) for x, y in grid_of(layout.mat).squares(mask)}


def _length(shift: _Shift) -> tuple[int, int, _Shift]:
    """How far a shift is, to sort by: in king moves, and then the straighter first."""
    return max(map(abs, shift)), sum(map(abs, shift)), shift


def _islands(schemas: Sequence[Schema]) -> list[list[Schema]]:
    groups = shapes.islands([schema.footprint for schema in schemas], CONTACT)
    return [[schemas[index] for index in group] for group in groups]


def _group_shifts(
    layout: Layout, group: Sequence[Schema], homes: Homes, spacing: int
) -> set[_Shift]:
    """Where Schemas can go as one: joined to the rest, stranding none, their riders spaced."""
    grid, cargo = grid_of(layout.mat), editing.with_riders(layout, group, homes)
    rest = editing.without(layout, cargo)
    down = [schema.footprint for schema in rest.schemas]
    allowed = [
        _shifts(layout, s, grid.on_mat(s.size) & ~grid.near(down, 0, s.size)) for s in group
    ] + [
        _shifts(layout, rider, spaced(rest, rider.size, spacing))
        for rider in cargo
        if isinstance(rider, Node | Pylon) and not rider.crowded
    ]

    def joining(island: list[Schema]) -> set[_Shift]:
        edges = [schema.footprint for schema in island]
        touching = (_shifts(layout, s, grid.touching(edges, s.size, CONTACT)) for s in group)
        return set(chain(*touching))

    joins = [joining(island) for island in _islands(rest.schemas)]
    joined_now = [shifts for shifts in joins if (0, 0) in shifts]
    return set.intersection(*allowed, *joined_now, *([set(chain(*joins))] if joins else []))


def legal_shifts(layout: Layout, piece: Piece, homes: Homes, spacing: int = SPACING) -> set[_Shift]:
    """The steps across and down that take a piece of the layout to a legal place."""
    if isinstance(piece, Schema):
        return _group_shifts(layout, [piece], homes, spacing)
    return _shifts(layout, piece, places(editing.without(layout, [piece]), piece, spacing))


def _moves(layout: Layout, suspects: Sequence[Piece], homes: Homes, spacing: int) -> Iterator[Mend]:
    """Mends that move a suspect to its nearest legal place, the smallest change first."""
    options: list[tuple[Sequence[Piece], set[_Shift]]] = []
    for piece in suspects:
        options.append(([piece], legal_shifts(layout, piece, homes, spacing)))
        if isinstance(piece, Schema):
            island = next(i for i in _islands(layout.schemas) if any(s is piece for s in i))
            if len(island) > 1:
                options.append((island, _group_shifts(layout, island, homes, spacing)))
    nearest = [
        (group, min(elsewhere, key=_length))
        for group, shifts in options
        if (elsewhere := shifts - {(0, 0)})
    ]
    nearest.sort(key=lambda move: (_length(move[1])[0] * len(move[0]), _length(move[1])[1]))
    for pieces, (dx, dy) in nearest:
        if len(pieces) == 1:
            text = f"Move the {pieces[0]} to {pieces[0].at.shifted(dx, dy)}"
        else:
            ways = ((-dx, "left"), (dx, "right"), (-dy, "up"), (dy, "down"))
            way = " and ".join(f"{count} {name}" for count, name in ways if count > 0)
            text = f"Move {counted(len(pieces), 'Schema')} {way}"
        cargo = editing.with_riders(layout, pieces, homes)
        yield Mend(text, editing.moved(layout, cargo, dx, dy, spacing))


def _added_schema(layout: Layout, pylon: Pylon, spacing: int) -> Iterator[Mend]:
    """Add a small Schema, as the rules allow for a Pylon that has no legal square."""
    grid, rest = grid_of(layout.mat), editing.without(layout, [pylon])
    if sum(schema.added for schema in layout.schemas) >= MAX_ADDED:
        return
    room = spaced(rest, 1, spacing)
    sites = schema_places(rest, SMALL) & grid.covering(room, SMALL)
    if sites:
        at = min(grid.squares(sites), key=lambda at: pylon.at.distance(at.shifted(2, 2)))
        schema = Schema(SMALL, at, added=True)
        to = min(grid.squares(grid.inside([schema.footprint]) & room), key=pylon.at.distance)
        mended = editing.swapped(layout.adding(schema), pylon, replace(pylon, at=to))
        yield Mend(f"Add a {schema}, and move the {pylon} to {to}", mended)


def _crowded(layout: Layout, fixture: Node | Pylon, spacing: int) -> Iterator[Mend]:
    """Mends for a dead end, which put a piece as far from the others as it can go."""
    grid, rest = grid_of(layout.mat), editing.without(layout, [fixture])
    bases = rest.bare_larges() if isinstance(fixture, Node) else rest.schemas
    stage = Stage.NODE if isinstance(fixture, Node) else Stage.PYLON
    need = roomiest(stage, fixture.size, [base.footprint for base in bases], rest, spacing)
    if free := need.places[fixture.size]:
        to = min(grid.squares(free), key=fixture.at.distance)
        piece = replace(fixture, at=to, crowded=need.dead_end)
        move = f"Move the {fixture} to {to}" + (" and mark it as crowded" if piece.crowded else "")
        text = f"Mark the {fixture} as crowded" if to == fixture.at else move
        yield Mend(text, editing.added(rest, piece))


def _suspects(layout: Layout, fault: Fault) -> list[Piece]:
    """The pieces that a fault names, the latest first."""
    named = (p for p in reversed(layout.pieces) if p in fault.culprits)
    return list(islice(named, _SUSPECTS))


def _offers(layout: Layout, fault: Fault, homes: Homes, spacing: int) -> Iterator[Mend]:
    suspects = _suspects(layout, fault)
    fixtures = [piece for piece in suspects if isinstance(piece, Node | Pylon)]
    pylons = [piece for piece in fixtures if isinstance(piece, Pylon)]
    if fault.rule == "pylon-count":
        for pylon in pylons:
            other = replace(pylon, player=opponent(pylon.player))
            text = f"Give the {pylon} to player {other.player}"
            yield Mend(text, editing.swapped(layout, pylon, other))
    elif fault.rule != "schema-pool":
        yield from _moves(layout, suspects, homes, spacing)
        for pylon in pylons:
            yield from _added_schema(layout, pylon, spacing)
        for fixture in fixtures:
            yield from _crowded(layout, fixture, spacing)
    # Of terrain and the Node that it lies under, the terrain is the smaller loss.
    for piece in sorted(suspects, key=lambda piece: not isinstance(piece, Terrain)):
        going = editing.with_riders(layout, [piece], homes)
        text = f"Remove the {piece}" + (" and what stands on it" if going[1:] else "")
        yield Mend(text, editing.without(layout, going))


def mend(
    layout: Layout, pack: Pack, fault: Fault, faults: Sequence[Fault], homes: Homes
) -> Mend | None:
    """A mend for one of a layout's `faults` after which the judge finds fewer, if there is one."""
    for offer in _offers(layout, fault, homes, spacing_of(layout, pack)):
        left = judge.faults(offer.layout, pack)
        if len(left) < len(faults) and left.count(fault) < faults.count(fault):
            return offer
    return None
