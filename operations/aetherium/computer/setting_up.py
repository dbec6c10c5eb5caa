"""Laying the Server and loading programs, by rules of thumb."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import dist
from random import Random
from statistics import mean

from geometry.masks import grid_of
from geometry.squares import Square
from operations.aetherium.computer.distances import DistanceMap, field
from operations.aetherium.model.layout import Layout, Player, opponent
from operations.aetherium.model.operation import Deployment
from operations.aetherium.model.table import Table
from operations.aetherium.play import legal
from operations.aetherium.play.actions import SYMBOLS
from operations.aetherium.play.state import Play
from operations.aetherium.setup import places
from operations.aetherium.setup.laying import Laying, Placement, PlaceSchema
from operations.aetherium.setup.loading import ConfirmLoad, Load, Loading
from operations.core.rules import Action


def goal_zones(table: Table, layout: Layout) -> list[int]:
    """The squares of each zone that a goal names, if it has any yet."""
    operation = table.operation
    return [mask for z in operation.goal_zones if (mask := z.mask(layout, operation.layout))]


def _fields(table: Table, layout: Layout, player: Player) -> list[DistanceMap]:
    """The way to each zone and Node that is played for, or else to the enemy or the middle."""
    grid, ground = grid_of(layout.mat), places.ground(layout)
    zones = goal_zones(table, layout)
    aims = layout.nodes or ([] if zones else layout.pylons_of(opponent(player)))
    goals = [*zones, *(grid.near([aim.footprint], 1) for aim in aims)]
    goals = goals or [grid.bit(grid.nth(ground, ground.bit_count() // 2))]
    return [field(grid, ground, table.pack.house.noise_cs, goal) for goal in goals]


def sample(state: Laying, tries: int, random: Random) -> Iterator[Placement]:
    return iter(dict.fromkeys(state.random_action(random) for _ in range(tries)))


def _compactness(state: Laying, action: Placement) -> float:
    """A Schema that hugs the others, near the middle, leaves little noise to cross."""
    layout, footprint = state.layout, state.piece(action).footprint
    grid, (width, height) = grid_of(layout.mat), layout.mat
    edge = (grid.near([footprint], 1) & places.ground(layout)).bit_count()
    centre = footprint.at.shifted(footprint.size // 2, footprint.size // 2)
    # A large Schema goes down early, so that the Node has the Server round it.
    return edge + footprint.size - dist(centre, (width // 2, height // 2)) / 2


def snug_schema(state: Laying, tries: int, random: Random) -> Placement:
    return max(sample(state, tries, random), key=lambda action: _compactness(state, action))


def _footing(table: Table, layout: Layout, ways: list[DistanceMap], pylons: list[Square]) -> float:
    """How well a player's Pylons would serve: near what is fought over, with room to load."""
    grid, ground = grid_of(layout.mat), places.ground(layout)
    near = [sorted(way[at] for at in pylons) for way in ways]
    room = sum((grid.around(at, table.rules.load_range) & ground).bit_count() for at in pylons)
    return room / 25 - sum(costs[0] + 0.3 * sum(costs[1:]) for costs in near) / len(near)


def pylons(state: Laying, tries: int, random: Random) -> list[Placement]:
    """Some places for a Pylon, the handiest first."""
    own = [pylon.at for pylon in state.layout.pylons_of(state.player)]
    ways = _fields(state.table, state.layout, state.player)
    return sorted(
        sample(state, tries, random),
        key=lambda action: -_footing(state.table, state.layout, ways, [*own, action.at]),
    )


def laid_out(state: Laying | Loading, tries: int, random: Random) -> Loading:
    """The position once both players have placed the Pylons that are left."""
    while isinstance(state, Laying):
        assert state.need
        if state.need.stage is places.Stage.PYLON:
            state = state.imagined(pylons(state, tries, random)[0])
        else:
            state = state.imagined(state.random_action(random))
    return state


def _appetite(table: Table, player: Player) -> float:
    """How much a player gains by cover: the more, the shorter its attacks are than the enemy's."""
    reaches = (
        [max((weapon.range for weapon in card.attacks), default=1) for card in table.cards(each)]
        for each in (player, opponent(player))
    )
    own, other = (mean(each or [1]) for each in reaches)
    return other - own


def printed(state: Laying, action: Placement, tries: int, random: Random) -> tuple[Placement, str]:
    """The tile for a Schema, and its turn: cover to suit the player, and its seams left open."""
    ways = state.printings(action)
    if not isinstance(action, PlaceSchema) or ways == [action]:
        return action, ""
    grid, cover = grid_of(state.layout.mat), _appetite(state.table, state.player) > 0
    seams = grid.grown(grid.grown(places.ground(state.layout)))

    def merit(way: Placement) -> float:
        assert isinstance(way, PlaceSchema) and way.tile
        tile = state.table.pack.tile(way.tile)
        blocked = grid.of([each.at for each in tile.terrain(way.at, way.turns)]) & seams
        return len(tile.obstacles) * (0.5 if cover else -0.5) - blocked.bit_count()

    best = max(random.sample(ways, min(tries, len(ways))), key=merit)
    assert isinstance(best, PlaceSchema) and best.tile
    gives = "cover from longer guns" if cover else "clear lines of fire"
    return best, f", and {state.table.pack.tile(best.tile).title} gives {gives}"


def token(state: Play, random: Random) -> tuple[Action, str]:
    """The likeliest symbol that is left goes on the free Pylon that is nearest to a Node."""
    pack, tokens = state.pack, legal.tokens(state)
    faces = Counter(map(pack.token_rolled, pack.die(pack.house.token_die).shape.faces))
    if len({faces[symbol] for symbol in SYMBOLS}) == 1:
        return random.choice(tokens), "Lay any token: the four symbols are equally likely."
    ways = _fields(state.table, state.layout, state.player)
    best = max(tokens, key=lambda each: (faces[each.symbol], -min(way[each.pylon] for way in ways)))
    return best, f"Lay the likeliest symbol that is left at {best.pylon}, near the fight."


def lay(state: Laying, tries: int, random: Random) -> tuple[Action, str]:
    """The best of `tries` places, and why."""
    assert state.need
    if state.need.stage in (places.Stage.SCHEMA, places.Stage.ADDED_SCHEMA):
        best, why = printed(state, snug_schema(state, tries, random), tries, random)
        return best, f"Put a {state.piece(best)}: it leaves little noise to cross{why}."
    if state.need.stage is places.Stage.NODE:
        best = state.random_action(random)
        return best, f"Put the {state.piece(best)}: both sides have still to choose their Pylons."
    best = pylons(state, 2 * tries, random)[0]
    if state.table.operation.deployment is Deployment.TOKENS or state.layout.nodes:
        return best, f"Put the {state.piece(best)}: programs start there close to a Node."
    return best, f"Put the {state.piece(best)}: it has room to load, within reach of the enemy."


def load(
    state: Loading, random: Random, aims: Mapping[str, DistanceMap] = {}
) -> tuple[Action, str]:
    """The next load, as near to the program's aim as can be. Those with none share the goals."""
    action = state.random_action(random)
    if isinstance(action, ConfirmLoad):
        return action, "Confirm: every program that fits is loaded."
    if not isinstance(action, Load):
        return action, "Take that model back: the rest of its program cannot join it."
    index, card = next((n, c) for n, c in enumerate(state.cards) if c.id == action.program)
    grid, squares = grid_of(state.layout.mat), state.places(card)
    ways = _fields(state.table, state.layout, state.player)
    zoned = state.table.operation.goal_zones
    way = aims.get(card.id, ways[index % len(ways)] if state.layout.nodes or zoned else ways[0])
    safe = squares & grid.fitting(places.ground(state.layout), card.base)
    at = grid.pick(way.nearest(safe or squares), random)
    aim = "a goal" if zoned else "a Node" if state.layout.nodes else "the enemy"
    return Load(card.id, at), f"Load {card.title} at {at}, the shortest way to {aim}."
