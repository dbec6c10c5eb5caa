"""Nodes, Pylons and the cache: who has them, and who is placed to take them."""

from functools import lru_cache
from math import exp, log, prod, sqrt
from typing import NamedTuple

from operations.aetherium.computer.clock import Schedule
from operations.aetherium.computer.distances import DistanceMap, way_to
from operations.aetherium.computer.fighters import Fighter
from operations.aetherium.computer.stakes import Stakes
from operations.aetherium.model.layout import Player
from operations.aetherium.play import capturing, shifting
from operations.aetherium.play.state import Play

_PATIENCE = 0.3  # what is left of a claim for each activation that it takes to make good
_UNENTERED = 7  # how far from everything a model is taken to be until it enters
_FARE = 2  # in squares: the RAM for a ride could have overclocked instead
_NOW = {-1: 0.1, 0: 0.8}  # the chance of a capture, by the CS that would be to spare


class Bid(NamedTuple):
    """The chances that a side does not take one fixture.

    The first two are at its present price. The others are from the opponent, which costs more.
    """

    this_round: float
    first: float
    soon: float
    in_time: float


BID = len(Bid._fields)


@lru_cache(maxsize=8192)
def _misses(
    distance: int, cost: int, cs: int, oc: int, ram: int | None, turns: float, models: int
) -> list[float]:
    """The chances that one model does not take a fixture: this round, soon, and in time.

    `ram` is what it could overclock with, or None once its card has been drawn.
    """
    if cost > cs + oc or not turns:
        return [1, 1, 1]
    spare = -9 if ram is None else cs + ram - distance - cost
    now = min(turns, 1) * (0.92 if spare > 0 else _NOW.get(spare, 0))
    needed = 1 + max(0, distance + cost - cs - oc) / max(cs, 0.5)
    in_time = 0.85 * min(max(0.8 + 0.6 * (turns - needed), 0), 1) * min(turns, 1)
    if turns <= 1 and ram is not None:
        in_time = now
    soon = 1 - exp(-2 * in_time * _PATIENCE ** ((distance + cost) / max(1, cs + oc / 2)))
    return [(1 - each) ** (1 / models) for each in (now, soon, in_time)]


class Approaches:
    """The distances to the fixtures that matter on one Server, and each model's bids for them."""

    def __init__(self, state: Play, stakes: Stakes) -> None:
        server, self.nodes = state.server, state.server.node_count
        goals = server.beside if stakes.fixtures[1] else server.beside[: self.nodes]
        self.ways = [way_to(server, goal) for goal in goals] if any(stakes.fixtures) else []
        self._bids: dict[object, list[float]] = {}

    def bids(self, state: Play, fighters: list[Fighter], schedule: Schedule) -> list[float]:
        """A side's `Bid` for each fixture, as one flat list."""
        rows, free = [[1.0] * BID * len(self.ways)], tuple([not each for each in state.control])
        ram, locked = state.side(schedule.player).ram, shifting.locked(state, schedule.player)
        for fighter in fighters if self.ways else ():
            card, stand = fighter.model.card, fighter.stand
            has = ram if card.id in schedule.undrawn else None
            rides = stand.fare <= (schedule.ram if has is None else has)
            rides = rides and stand.schema not in locked
            key = fighter.profile, stand, has, rides, schedule.later, schedule.this_round, free
            if (row := self._bids.get(key)) is None:
                row = self._bids[key] = self._row(state, fighter, schedule, has, rides)
            rows.append(row)
        return list(map(prod, zip(*rows, strict=True)))

    def _row(
        self, state: Play, fighter: Fighter, schedule: Schedule, ram: int | None, rides: bool
    ) -> list[float]:
        model, profile, stand, row = fighter.model, fighter.profile, fighter.stand, list[float]()
        card, cs, turns = model.card, profile.cs, schedule.turns(model.card.id)
        team, boost = card.models if card.linked else 1, ram and min(ram, card.oc)
        means = cs, card.oc, boost, turns, team
        for index, way in enumerate(self.ways):
            distance = way.of(model) if model.bit else _UNENTERED
            if rides and stand.schema != state.server.bases[index]:
                ridden = min([way[each] for each in stand.rides], default=distance)
                distance = min(distance, ridden + _FARE)
            distance += cs if distance and profile.pinned else 0
            price = capturing.fixture_cost(state, index, state.control[index] is not None)
            now, soon, _ = _misses(distance, price, *means)
            _, *contested = _misses(distance, capturing.fixture_cost(state, index, True), *means)
            row += now, soon * sqrt(now), *contested
        return row


class Holdings(NamedTuple):
    """The fixtures that a side holds: now, at its next recalibration, soon, and at the end.

    The `open` ones are those that it could still take, and `torn` is the variance of `soon`.
    """

    nodes: float
    nodes_next: float
    nodes_soon: float
    nodes_last: float
    nodes_open: float
    nodes_torn: float
    pylons: float
    pylons_next: float
    pylons_soon: float
    pylons_last: float
    pylons_open: float
    pylons_torn: float


def holdings(
    state: Play, nodes: int, bids: list[list[float]], first_is_last: bool
) -> tuple[list[float], list[float]]:
    """Each player's `Holdings`. `first_is_last` if player 1 has the last activation."""
    first, second = [0.0] * 12, [0.0] * 12
    for index in range(len(bids[0]) // BID):
        at, holder = 6 * (index >= nodes), state.control[index]
        now_1, race_1, soon_1, last_1 = bids[0][BID * index : BID * index + BID]
        now_2, race_2, soon_2, last_2 = bids[1][BID * index : BID * index + BID]
        has_1: float = holder == 1
        has_2: float = holder == 2
        first[at] += has_1
        second[at] += has_2
        first[at + 1] += 1 - now_1 * (1 - has_1 * now_2)
        second[at + 1] += 1 - now_2 * (1 - has_2 * now_1)
        if not holder:
            # Whoever wins the race has only those to fear who can pay to take it back.
            speed_1, speed_2 = log(race_1) ** 2, log(race_2) ** 2
            won = (1 - race_1 * race_2) / (speed_1 + speed_2 + 1e-12)
            has_1, has_2 = won * speed_1, won * speed_2
        taken, keen_1, keen_2 = 1 - soon_1 * soon_2, 1 - soon_1, 1 - soon_2
        share = taken / (keen_1 + keen_2 + 1e-9)
        held_1, held_2 = keen_1 * share + has_1 * (1 - taken), keen_2 * share + has_2 * (1 - taken)
        first[at + 2] += held_1
        second[at + 2] += held_2
        untouched = last_1 * last_2
        first[at + 3] += (1 - last_1) * (first_is_last or last_2) + has_1 * untouched
        second[at + 3] += (1 - last_2) * (not first_is_last or last_1) + has_2 * untouched
        first[at + 4] += (1 - has_1) * (1 - last_1)
        second[at + 4] += (1 - has_2) * (1 - last_2)
        first[at + 5] += held_1 * (1 - held_1)
        second[at + 5] += held_2 * (1 - held_2)
    return first, second


class Prospects(NamedTuple):
    """A side's prospects for the cache. `poised` counts undrawn models that could take it."""

    carrying: float = 0
    way_out: float = 0
    leaving: float = 0  # whether its carrier could escape in its next activation
    race: float = 0
    poised: float = 0
    leading: float = 0  # and it has had the choice of drawing one of them next


def cache_squares(state: Play) -> int:
    """Where a model stands to take the cache."""
    dropped = state.cache.dropped if state.cache else None
    return state.server.grid.around(dropped, 1) if dropped else capturing.download_squares(state)


def _nearness(fighter: Fighter, way: DistanceMap, turns: float, waits: float) -> float:
    """How likely a model is to reach a goal in time and use it, from 0 to 1.

    Using it takes `waits` activations more.
    """
    needed = way.of(fighter.model) / max(1, fighter.profile.cs + fighter.model.card.oc / 2) + waits
    return float(min(max(1 + 2.5 * (turns - needed), 0), 1, 2 * turns) * 0.5**needed)


def prospects(state: Play, player: Player, fighters: list[Fighter], when: Schedule) -> Prospects:
    cache, house = state.cache, state.house
    if cache is None:
        return Prospects()
    present = [each for each in fighters if each.model.bit]
    if cache.carrier is not None:
        carrier = next((each for each in present if each.model.id == cache.carrier), None)
        if carrier is None or not (exits := capturing.exits(state, player)):
            return Prospects(carrier is not None)
        way, card = way_to(state.server, exits), carrier.model.card
        turns = when.turns(card.id)
        leaving = way.of(carrier.model) + house.escape_cs <= carrier.profile.cs + card.oc
        return Prospects(1, _nearness(carrier, way, turns, 0.3), leaving * min(turns, 1))
    way, race, poised = way_to(state.server, cache_squares(state)), 0.0, 0
    for fighter in present:
        card, distance = fighter.model.card, way.of(fighter.model)
        # A download takes an activation of its own, after the one that gets there.
        waits = 0.2 if cache.dropped else 1.4 if distance else 0.6
        race += _nearness(fighter, way, when.turns(card.id), waits) / card.models
        reach = fighter.profile.cs - house.pick_up_cs if cache.dropped else 0
        poised += distance <= reach and card.id in when.undrawn
    return Prospects(0, 0, 0, 1 - exp(-race), 1 - 0.3**poised, bool(poised) and when.fresh)
