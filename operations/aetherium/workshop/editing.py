"""Free edits. Each gives a new layout, which may break rules but can always be saved."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from geometry.squares import Footprint, Mat, Square
from operations.aetherium.model.layout import (
    MAX_ADDED,
    SMALL,
    SPACING,
    Ground,
    Layout,
    ModelPlace,
    Node,
    Piece,
    Pylon,
    Schema,
    Terrain,
)
from operations.aetherium.model.operation import Operation, Role
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.tiles import Tile, with_tile

P = TypeVar("P", bound=Piece)
Homes = Mapping[Piece, Schema]


class ZoneSquare(ModelPlace, frozen=True):
    """A square of a painted zone. It is listed with the models, so that edits carry it along."""

    zone: int = 0


def _each(layout: Layout, change: Callable[[Piece], Piece | None]) -> Layout:
    """Change every piece, or drop it with None."""

    def changed(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
        return tuple(piece for piece in map(change, pieces) if piece is not None)

    kinds = ("schemas", "nodes", "pylons", "terrain")
    return replace(layout, **{kind: changed(getattr(layout, kind)) for kind in kinds})


def _all_to(layout: Layout, place: Callable[[Footprint], Square]) -> Layout:
    """Give every piece, and every model, a new top-left square."""
    models = tuple(replace(model, at=place(model.footprint)) for model in layout.models)
    return replace(_each(layout, lambda p: replace(p, at=place(p.footprint))), models=models)


def _carrying(layout: Layout, pieces: Iterable[Piece], to: Callable[[Footprint], Square]) -> Layout:
    """Move the models that stand on any Schemas among these pieces."""
    under = [piece.footprint for piece in pieces if isinstance(piece, Schema)]
    models = (
        replace(model, at=to(model.footprint)) if any(f.covers(model.at) for f in under) else model
        for model in layout.models
    )
    return replace(layout, models=tuple(models))


def model_at(layout: Layout, square: Square) -> ModelPlace | None:
    return next((model for model in _standing(layout) if model.footprint.covers(square)), None)


def _standing(layout: Layout) -> list[ModelPlace]:
    return [model for model in layout.models if not isinstance(model, ZoneSquare)]


def standing_room(layout: Layout, lifted: ModelPlace | None = None) -> set[Square]:
    """The squares with nothing solid on them, but for a model that is `lifted`."""
    obstacles = (each for each in layout.terrain if each.kind is Ground.OBSTACLE)
    solid: list[Piece | ModelPlace] = [*layout.fixtures, *obstacles, *_standing(layout)]
    squares = {Square(x, y) for x in range(layout.mat.width) for y in range(layout.mat.height)}
    return squares.difference(*(each.footprint.squares() for each in solid if each != lifted))


def model_moved(layout: Layout, model: ModelPlace, at: Square) -> Layout:
    models = (replace(each, at=at) if each == model else each for each in layout.models)
    return replace(layout, models=tuple(models))


def swapped(layout: Layout, old: Piece, new: Piece | None) -> Layout:
    return _each(layout, lambda piece: new if piece is old else piece)


def piece_at(layout: Layout, square: Square) -> Piece | None:
    """The topmost piece on a square."""
    near = (piece for piece in reversed(layout.pieces) if piece.size > 1 or piece.at == square)
    return next((piece for piece in near if piece.footprint.covers(square)), None)


def terrain_only_under(layout: Layout, pieces: Iterable[Piece]) -> Layout:
    """The layout without terrain that is not under these pieces, which judges them sooner."""
    squares = {square for piece in pieces for square in piece.footprint.squares()}
    return replace(layout, terrain=tuple([each for each in layout.terrain if each.at in squares]))


def homes_of(layout: Layout, before: Layout | None = None, known: Homes | None = None) -> Homes:
    """The Schema that carries each piece.

    Where Schemas overlap it is the upper one, unless the layout `before` this edit says better:
    a Schema that is dropped on another neither steals its riders nor loses its own.
    """
    under: dict[Square, list[Schema]] = {}
    for schema in layout.schemas:
        for square in schema.footprint.squares():
            under.setdefault(square, []).append(schema)
    old, known = set(before.schemas if before else ()), known or {}
    homes: dict[Piece, Schema] = {}
    for rider in (*layout.terrain, *layout.fixtures):
        # A Node that hangs over an edge goes with the first Schema that it touches.
        bases = next((under[s] for s in rider.footprint.squares() if s in under), [])
        arrived = [base for base in bases if base not in old]
        if known.get(rider) in bases:
            homes[rider] = known[rider]
        elif bases:
            homes[rider] = (arrived or bases)[-1]
    return homes


def with_riders(layout: Layout, pieces: Sequence[Piece], homes: Homes | None = None) -> list[Piece]:
    """The pieces, and then what stands on them."""
    homes = homes_of(layout) if homes is None else homes
    riders = (*layout.terrain, *layout.fixtures)
    return [*pieces, *(rider for rider in riders if homes.get(rider) in pieces)]


def without(layout: Layout, pieces: Iterable[Piece]) -> Layout:
    # By identity, because an illegal layout can hold two equal pieces.
    gone = set(map(id, pieces))
    return _each(layout, lambda piece: None if id(piece) in gone else piece)


def shifted(piece: P, dx: int, dy: int) -> P:
    return replace(piece, at=piece.at.shifted(dx, dy))


def moved(
    layout: Layout, pieces: Collection[Piece], dx: int, dy: int, spacing: int = SPACING
) -> Layout:
    """Move some pieces. A crowded one that then has room loses that mark."""
    going = set(map(id, pieces))
    layout = _carrying(layout, pieces, lambda base: base.at.shifted(dx, dy))
    layout = _each(layout, lambda piece: shifted(piece, dx, dy) if id(piece) in going else piece)
    for fixture in layout.fixtures:
        others = (other.footprint for other in layout.fixtures if other is not fixture)
        if fixture.crowded and all(fixture.footprint.distance(o) > spacing for o in others):
            layout = swapped(layout, fixture, replace(fixture, crowded=False))
    return _nameable(layout)


def onto_mat(footprint: Footprint, mat: Mat) -> Square:
    """The nearest square at which a piece lies wholly on the mat."""
    (x, y), size = footprint
    return Square(min(max(x, 0), mat.width - size), min(max(y, 0), mat.height - size))


def paintable(layout: Layout) -> set[Square]:
    ground = {square for schema in layout.schemas for square in schema.footprint.squares()}
    return ground.difference(*(fixture.footprint.squares() for fixture in layout.fixtures))


def painted(layout: Layout, squares: Collection[Square], kind: Ground | None) -> Layout:
    """Lay terrain on those of the squares that can take it, or clear them with None."""
    wanted = set(squares)
    kept = [t for t in layout.terrain if t.at not in wanted or t.kind is kind]
    if kind:
        new = wanted & paintable(layout) - {terrain.at for terrain in kept}
        kept += [Terrain(at, kind) for at in sorted(new, key=lambda at: (at.y, at.x))]
    return replace(layout, terrain=tuple(kept))


def added(layout: Layout, piece: Schema | Node | Pylon) -> Layout:
    """Add a piece. As in setup, terrain makes way for a Node or Pylon."""
    if not isinstance(piece, Schema):
        layout = painted(layout, piece.footprint.squares(), None)
    return layout.adding(piece)


def tiled(layout: Layout, schema: Schema, tile: Tile | None, turns: int = 0) -> Layout:
    """Make a Schema a tile of its size, or blank, replacing its terrain."""
    index = next(n for n, each in enumerate(layout.schemas) if each is schema)
    return with_tile(layout, index, tile, turns)


def turned(layout: Layout, schema: Schema, quarters: int, homes: Homes | None = None) -> Layout:
    """Turn one Schema clockwise where it lies, with all that is on it."""
    riders = set(map(id, with_riders(layout, [schema], homes)))

    def place(base: Footprint) -> Square:
        offset = base.at.shifted(-schema.at.x, -schema.at.y)
        return schema.footprint.turned(offset, quarters, base.size)

    def ride(piece: Piece) -> Piece:
        if piece is schema:
            return schema.turned(quarters)
        return replace(piece, at=place(piece.footprint)) if id(piece) in riders else piece

    return _nameable(_each(_carrying(layout, [schema], place), ride))


def repooled(layout: Layout, pack: Pack) -> Layout:
    """Mark as added the small Schemas beyond the Operation's pool, and only those."""
    if (operation := pack.operation_of(layout)) is None:
        return layout
    pool = operation.pool.small
    smalls = sorted((s for s in layout.schemas if s.size == SMALL), key=lambda s: s.added)
    extra = set(map(id, smalls[pool : pool + MAX_ADDED]))
    schemas = tuple(replace(schema, added=id(schema) in extra) for schema in layout.schemas)
    return replace(layout, schemas=schemas)


def only_setup(operation: Operation) -> Operation:
    """An Operation's rules for laying a Server by turns, with nothing that needs its own."""
    sides = tuple(Role(player=role.player, pylons=role.pylons) for role in operation.sides)
    return replace(
        operation, layout=None, as_drawn=False, sides=sides, goals=(), zones=(), programs=()
    )


def extent(layout: Layout) -> tuple[Square, Square]:
    """The top-left and bottom-right squares of the box round all the pieces."""
    pieces = layout.pieces
    corners = [p.at for p in pieces] + [p.footprint.last for p in pieces if p.size > 1]
    xs, ys = zip(*corners or [Square(0, 0)], strict=True)
    return Square(min(xs), min(ys)), Square(max(xs), max(ys))


def _slid(layout: Layout, dx: int, dy: int) -> Layout:
    return _all_to(layout, lambda base: base.at.shifted(dx, dy)) if dx or dy else layout


def _nameable(layout: Layout) -> Layout:
    """Slide the Server clear of the top and left edges, beyond which squares have no names."""
    first, _ = extent(layout)
    return _slid(layout, max(-first.x, 0), max(-first.y, 0))


def resized(layout: Layout, mat: Mat) -> Layout:
    """Change the mat. The Server slides up and left to stay on it, and nothing is removed."""
    first, last = extent(layout)
    dx = min(max(last.x + 1 - mat.width, 0), first.x)
    dy = min(max(last.y + 1 - mat.height, 0), first.y)
    return _slid(replace(layout, mat=mat), -dx, -dy)


def centred(layout: Layout) -> Layout:
    (first, last), mat = extent(layout), layout.mat
    dx, dy = (mat.width - 1 - first.x - last.x) // 2, (mat.height - 1 - first.y - last.y) // 2
    return _nameable(_slid(layout, dx, dy))


def rotated(layout: Layout) -> Layout:
    """A quarter turn clockwise, mat and all."""
    width, height = layout.mat
    after = _all_to(layout, lambda base: Square(height - base.size - base.at.y, base.at.x))
    schemas = tuple(schema.turned(1) for schema in after.schemas)
    return _nameable(replace(after, mat=Mat(height, width), schemas=schemas))


def mirrored(layout: Layout) -> Layout:
    """Swap left and right. No tile can be laid face down, so the Schemas become blank ones."""
    width = layout.mat.width
    layout = replace(layout, schemas=tuple(schema.unnamed for schema in layout.schemas))
    return _nameable(_all_to(layout, lambda base: Square(width - base.size - base.at.x, base.at.y)))


def cleared(layout: Layout) -> Layout:
    return replace(_each(layout, lambda _: None), models=())
