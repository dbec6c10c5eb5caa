"""The judge of placements: which rule is broken, where, and why. Shapely and networkx decide."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from geometry import shapes
from geometry.masks import Grid
from geometry.squares import Mat, Square
from operations.aetherium.model.layout import (
    CONTACT,
    MAX_ADDED,
    PLAYERS,
    PYLONS_EACH,
    SIZE_NAMES,
    SMALL,
    SPACING,
    Layout,
    Node,
    Piece,
    Pylon,
    Schema,
    Size,
)
from operations.core.rules import Fault
from operations.core.text import counted


class Quota(NamedTuple):
    """What an Operation may set: the spacing of Nodes and Pylons, and each player's Pylons."""

    spacing: int = SPACING
    pylons: tuple[int, int] = PYLONS_EACH, PYLONS_EACH


USUAL = Quota()


def about(piece: Piece, rule: str, complaint: str, *others: Piece) -> Fault:
    return Fault(
        rule, f"The {piece} {complaint}.", piece.footprint.squares(), culprits=(piece, *others)
    )


def _name(piece: Piece) -> str:
    """A piece in words, without its square if that is off the top or left of the mat."""
    if isinstance(piece, Schema) and min(piece.at) < 0:
        return f"{SIZE_NAMES[piece.size]} Schema"
    return str(piece)


def _off_mat(schema: Schema, mat: Mat) -> Iterator[Fault]:
    if not shapes.on_mat(schema.footprint, mat):
        outside = tuple(s for s in schema.footprint.squares() if not mat.holds(s))
        message = f"The {_name(schema)} runs off the {mat} mat."
        yield Fault("off-mat", message, outside, culprits=(schema,))


def _overlaps(piece: Piece, others: Sequence[Piece]) -> Iterator[Fault]:
    for other in others:
        if shared := shapes.overlap(piece.footprint, other.footprint):
            where = counted(len(shared), "square")
            message = f"The {_name(piece)} overlaps the {other} by {where}."
            yield Fault("overlap", message, shared, culprits=(piece, other))
            return


def _loose(group: Sequence[Schema], others: Sequence[Schema]) -> Iterator[Fault]:
    """The fault of Schemas that are not joined to the others, told at their best contact."""
    (length, touching), schema, other = max(
        (
            (shapes.contact(schema.footprint, other.footprint), schema, other)
            for schema in group
            for other in others
        ),
        key=lambda found: (found[0][0], len(found[0][1])),
    )
    if length:
        has = f"shares only {counted(length, 'square')} of edge with the {other}"
    elif touching:
        has = f"meets the {other} only at a corner"
    else:
        has = "is not joined to the rest of the Server"
    needs = f"it must share {CONTACT} or more squares of edge with one Schema"
    culprits = (schema, other) if touching else (schema,)
    squares = touching or schema.footprint.squares()
    yield Fault("shared-edge", f"The {_name(schema)} {has}; {needs}.", squares, culprits=culprits)


def _unsupported(fixture: Node | Pylon, layout: Layout) -> Iterator[Fault]:
    own, bases = fixture.footprint, layout.larges if isinstance(fixture, Node) else layout.schemas
    if any(shapes.lies_on(own, base.footprint) for base in bases):
        return
    if isinstance(fixture, Node):
        yield about(fixture, "node-on-large", "must lie wholly on one large Schema")
    else:
        yield about(fixture, "pylon-in-noise", "is in the noise; it must stand on a Schema")


def _too_close(
    fixture: Node | Pylon, others: Sequence[Node | Pylon], spacing: int, dead_end: bool = False
) -> Iterator[Fault]:
    own = fixture.footprint
    close = [other for other in others if shapes.within(own, other.footprint, spacing)]
    if close:
        other = min(close, key=lambda other: own.distance(other.footprint))
        span = own.span(other.footprint)
        apart = counted(own.distance(other.footprint), "square")
        must = "the best free place is" if dead_end else "it must be"
        message = f"The {fixture} is {apart} from the {other}; {must} {spacing + 1} or more."
        yield Fault("spacing", message, span, span, (fixture, other))


def _second_node(node: Node, others: Sequence[Node], layout: Layout) -> Iterator[Fault]:
    base = layout.schema_under(node.at)
    if base and any(base.footprint.covers(other.at) for other in others):
        yield about(node, "node-count", "is on a large Schema that already has a Node")


def placing(
    piece: Schema | Node | Pylon, layout: Layout, spacing: int = SPACING, dead_end: bool = False
) -> Fault | None:
    """Why a piece cannot join a layout, if it cannot. At a dead end `spacing` is smaller."""

    def faults() -> Iterator[Fault]:
        if isinstance(piece, Schema):
            yield from _off_mat(piece, layout.mat)
            beside = _beside(piece, layout.schemas)
            yield from _overlaps(piece, beside)
            footprints = [schema.footprint for schema in (*beside, piece)]
            if layout.schemas and [len(beside)] in shapes.islands(footprints, CONTACT):
                yield from _loose([piece], layout.schemas)
            return
        if min(piece.at) < 0:
            yield Fault("off-mat", "That is off the mat.")
        yield from _unsupported(piece, layout)
        yield from _overlaps(piece, layout.fixtures)
        if isinstance(piece, Node):
            yield from _second_node(piece, layout.nodes, layout)
        yield from _too_close(piece, layout.fixtures, spacing, dead_end)

    return next(faults(), None)


def no_room(added: Schema, layout: Layout, spacing: int = SPACING) -> Fault | None:
    """The fault of an added Schema on which the Pylon would still have no legal square."""
    pylons = (Pylon(square, 1) for square in added.footprint.squares())
    if all(any(_too_close(pylon, layout.fixtures, spacing)) for pylon in pylons):
        near = f"every square of it is within {spacing} of a Node or Pylon"
        return about(added, "added-schema", f"makes no room for the Pylon: {near}")
    return None


def gathers(
    placed: Sequence[Square],
    missing: int,
    zone: frozenset[Square],
    grid: Grid,
    taken: int,
    size: int = 1,
    together: bool = True,
) -> bool:
    """Whether these models of a program are in a zone, where the rest can join them."""
    return zone.issuperset(placed) and shapes.cohesive(
        placed, missing, zone, lambda at: not grid.block(at, size) & taken, size, together
    )


def outside_pool(layout: Layout, pool: dict[Size, int], title: str) -> Iterator[Fault]:
    used: Counter[int] = Counter()
    added = 0
    for schema in layout.schemas:
        if schema.added:
            added += 1
            if schema.size != SMALL:
                yield about(schema, "schema-pool", "is marked as added; only small Schemas can be")
            elif added > MAX_ADDED:
                yield about(schema, "schema-pool", f"is beyond the {MAX_ADDED} that may be added")
            continue
        used[schema.size] += 1
        allowed = pool[schema.size]
        if used[schema.size] > allowed:
            has = counted(allowed, f"{SIZE_NAMES[schema.size]} Schema")
            yield about(schema, "schema-pool", f"is not in the pool: {title} has {has}")


def _schema_faults(layout: Layout) -> Iterator[Fault]:
    schemas = layout.schemas
    footprints = [schema.footprint for schema in schemas]
    earlier: list[list[Schema]] = [[] for _ in schemas]
    for first, second in shapes.meeting(footprints):
        earlier[second].append(schemas[first])
    for schema, beside in zip(schemas, earlier, strict=True):
        yield from _off_mat(schema, layout.mat)
        yield from _overlaps(schema, beside)
    for island in shapes.islands(footprints, CONTACT)[1:]:
        group = [schemas[index] for index in island]
        rest = [schema for index, schema in enumerate(schemas) if index not in island]
        near = [other for schema in group for other in _beside(schema, rest)]
        yield from _loose(group, near or rest[:1])


def _beside(piece: Piece, schemas: Sequence[Schema]) -> list[Schema]:
    """The Schemas that touch a piece. Shapely is spared the rest: on a large mat, nearly all."""
    own = piece.footprint
    return [schema for schema in schemas if own.distance(schema.footprint) <= 1]


def _fixture_faults(layout: Layout, quota: Quota) -> Iterator[Fault]:
    for index, fixture in enumerate(layout.fixtures):
        earlier = layout.fixtures[:index]
        yield from _unsupported(fixture, layout)
        if overlaps := list(_overlaps(fixture, earlier)):
            yield from overlaps
        elif not fixture.crowded:
            yield from _too_close(fixture, [e for e in earlier if not e.crowded], quota.spacing)

    placed = [node for node in layout.nodes if not any(_unsupported(node, layout))]
    for node in placed[len(layout.larges) :]:
        yield about(node, "node-count", "is one too many: each large Schema has one Node")
    if len(placed) <= len(layout.larges):
        # Two Nodes on one Schema break the spacing, unless being crowded excuses one.
        for index, node in enumerate(placed):
            excused = [other for other in placed[:index] if node.crowded or other.crowded]
            yield from _second_node(node, excused, layout)
    for player, most in zip(PLAYERS, quota.pylons, strict=True):
        for pylon in layout.pylons_of(player)[most:]:
            has = ("one", "two", "three", "four")[most - 1]
            yield about(pylon, "pylon-count", f"is one too many: player {player} has {has} already")


def _terrain_faults(layout: Layout) -> Iterator[Fault]:
    bases = [schema.footprint for schema in layout.schemas]
    ground = shapes.lying_on([terrain.footprint for terrain in layout.terrain], bases)
    taken: dict[object, Piece] = {s: f for f in layout.fixtures for s in f.footprint.squares()}
    for index, terrain in enumerate(layout.terrain):
        if index not in ground:
            yield about(terrain, "terrain", "is in the noise; it must be on a Schema")
        elif terrain.at in taken:
            other = taken[terrain.at]
            yield about(terrain, "terrain", f"shares a square with the {other}", other)
        taken.setdefault(terrain.at, terrain)


def placement_faults(layout: Layout, quota: Quota = USUAL) -> list[Fault]:
    """The rules that a layout breaks whatever its pool."""
    return [*_schema_faults(layout), *_fixture_faults(layout, quota), *_terrain_faults(layout)]


def impossibilities(layout: Layout) -> list[Fault]:
    """The faults that even a layout used as it stands may not have, such as overlaps."""
    faults = [fault for fault in _schema_faults(layout) if fault.rule != "shared-edge"]
    bases = [schema.footprint for schema in layout.schemas]
    supported = shapes.lying_on([fixture.footprint for fixture in layout.fixtures], bases)
    for index, fixture in enumerate(layout.fixtures):
        if index not in supported:
            faults += _unsupported(fixture, layout)
        faults += _overlaps(fixture, layout.fixtures[:index])
    if not bases:
        faults.append(Fault("schema-pool", "A Server has at least one Schema."))
    return [*faults, *_terrain_faults(layout)]
