"""Sliding and turning Schemas, with everything on them."""

from typing import TypeVar

from msgspec.structs import replace

from geometry.squares import Square
from operations.aetherium.model.layout import Node, Player, Pylon, Terrain
from operations.aetherium.play.actions import Shift, Way
from operations.aetherium.play.events import Log, Shifted
from operations.aetherium.play.server import Server
from operations.aetherium.play.spending import disturbed
from operations.aetherium.play.state import Cache, Model, Play
from operations.core.rules import refuse

_Rider = TypeVar("_Rider", Node, Pylon, Terrain)

# Squares across, squares down and quarter turns clockwise.
MOTIONS = {
    Way.NORTH: (0, -1, 0),
    Way.EAST: (1, 0, 0),
    Way.SOUTH: (0, 1, 0),
    Way.WEST: (-1, 0, 0),
    Way.CLOCKWISE: (0, 0, 1),
    Way.ANTICLOCKWISE: (0, 0, -1),
}


def schema_at(state: Play, square: Square) -> int:
    index = state.server.schema_index(state.server.grid.bit(square))
    if index is None:
        raise refuse("shift", "There is no Schema there.", square)
    return index


def locked(state: Play, player: Player) -> set[int | None]:
    """The indices of the Schemas that are locked against a player."""
    own: set[int | None] = set()
    others: set[int | None] = set()
    for base, holder in zip(state.server.bases, state.control, strict=True):
        if holder:
            (own if holder == player else others).add(base)
    return others - own


def in_the_way(state: Play) -> int:
    """What a Schema may not come to cover: other Schemas, and whatever lies in the noise."""
    dropped = state.cache and state.cache.dropped
    return state.server.ground | state.taken | (state.server.grid.bit(dropped) if dropped else 0)


def straddled(state: Play) -> dict[int, Model]:
    """By index, the Schemas that a model holds fast by having only part of its base on them."""
    return {
        index: model
        for model in reversed(state.models)  # so that the first is the one kept
        if model.card.base > 1
        for index, tile in enumerate(state.server.tiles)
        if 0 != model.bit & tile != model.bit
    }


def check_astride(state: Play, index: int) -> None:
    if model := straddled(state).get(index):
        message = f"{model.name} stands across the edge of the {state.layout.schemas[index]}."
        raise refuse("shift", message, *model.footprint.squares())


def check_room(state: Play, index: int, to: Square) -> None:
    server, schema = state.server, state.layout.schemas[index]
    tile = server.grid.block(to, schema.size)
    if tile.bit_count() < schema.size**2:
        raise refuse("shift", f"The {schema} would leave the mat.", *schema.footprint.squares())
    if covered := tile & ~server.tiles[index] & in_the_way(state):
        what = "another Schema" if covered & server.ground else "something that lies in the noise"
        raise refuse("shift", f"The {schema} would cover {what}.", *server.grid.squares(covered))


def carried(state: Play, index: int, to: Square, turns: int) -> Play:
    """Put a Schema in a new place. All that is on it rides along."""
    layout, schema = state.layout, state.layout.schemas[index]
    bit, tile = state.server.grid.bit, state.server.tiles[index]
    placed = replace(schema, at=to).turned(turns)
    left, top, landed = schema.at.x, schema.at.y, placed.footprint

    def ride(at: Square, size: int = 1) -> Square:
        return landed.turned((at.x - left, at.y - top), turns, size)

    def riding(pieces: tuple[_Rider, ...]) -> tuple[_Rider, ...]:
        return tuple([replace(p, at=ride(p.at, p.size)) if bit(p.at) & tile else p for p in pieces])

    moved = replace(
        layout,
        schemas=(*layout.schemas[:index], placed, *layout.schemas[index + 1 :]),
        nodes=riding(layout.nodes),
        pylons=riding(layout.pylons),
        terrain=riding(layout.terrain),
    )
    riders = [
        state.placed(model, ride(model.at, model.card.base), model.facing.turned(turns))
        for model in state.models
        if model.bit & tile
    ]
    cache = state.cache
    if cache and cache.dropped and bit(cache.dropped) & tile:
        cache = Cache(dropped=ride(cache.dropped))
    server = state.server if moved == layout else Server.of(moved, state.house, state.rules)
    state = replace(state.with_models(*riders), server=server, cache=cache)
    if turns:
        quarters = dict(state.turns)
        quarters[index] = (quarters.get(index, 0) + turns) % 4
        state = replace(state, turns=tuple(sorted(pair for pair in quarters.items() if pair[1])))
    if state.zones:
        state = replace(state, zones=state.table.operation.masks(moved, dict(state.turns)))
    return disturbed(state.with_activation(just_moved=None), riders) if state.activation else state


def shift(state: Play, action: Shift, log: Log) -> Play:
    index, side = schema_at(state, action.schema), state.side(state.player)
    schema, (dx, dy, turns) = state.layout.schemas[index], MOTIONS[action.way]
    cost, to = state.house.shift_ram(schema.size), schema.at.shifted(dx, dy)
    if index in locked(state, state.player):
        message = (
            f"The {schema} is locked: your opponent controls a Node or Pylon on it, and you do not."
        )
        raise refuse("locked", message, *schema.footprint.squares())
    check_astride(state, index)
    check_room(state, index, to)
    if cost > side.ram:
        raise refuse("ram", f"Shifting the {schema} costs {cost} RAM; you have {side.ram}.")
    after = carried(
        state.with_side(state.player, replace(side, ram=side.ram - cost)), index, to, turns
    )
    new = after.layout.schemas[index]
    log.append(
        Shifted(
            state.player,
            new.footprint.squares(),
            index=index,
            before=schema,
            after=new,
            turns=turns,
            way=action.way,
            ram=cost,
        )
    )
    return after
