"""The few things worth trying next with a model, out of the hundreds that are legal."""

from collections.abc import Iterator
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from geometry.paths import cost_of
from geometry.squares import Square
from operations.aetherium.computer.appraisal import Appraiser, cache_squares
from operations.aetherium.play import capturing, combat, legal, moving
from operations.aetherium.play.actions import Attack, Capture, Escape, PickUp, Way
from operations.aetherium.play.spending import spendable
from operations.aetherium.play.state import Model, Play
from operations.core.rules import Action

MOST_TARGETS = 10


class Idea(NamedTuple):
    """A move to `to` for `cs`, a `deed`, or both. `aim` is what a bare move is for."""

    to: Square | None = None
    cs: int = 0
    deed: Action | None = None
    aim: object = None


class _Legs:
    """Where one model can go. `breadth` is how many squares are tried for each purpose."""

    def __init__(self, state: Play, model: Model, may_move: bool, breadth: int) -> None:
        self.model, self.breadth, self.grid = model, breadth, state.server.grid
        self.cs = spendable(state, model)
        self.layers = moving.destinations(state, model) if may_move and self.cs else [0]
        self.layers[0] = model.bit
        self.within = list(accumulate(self.layers, or_))
        self.ground = state.server.ground
        # How far it gets on its own CS, and by overclocking too.
        free = self.within[min(state.budget(model).cs, len(self.within) - 1)]
        self.ranges = [free] if free == self.within[-1] else [free, self.within[-1]]

    def cheapest(self, squares: int, then: int = 0) -> Iterator[tuple[Square, int]]:
        """Some of the cheapest of these squares that leave `then` CS, out of the noise first."""
        if then > self.cs:
            return
        squares &= self.within[min(self.cs - then, len(self.within) - 1)]
        squares = squares & self.ground or squares
        for _ in range(self.breadth):
            cs = cost_of(self.layers, squares)
            if cs is None:
                return
            tier = squares & self.layers[cs]
            square = self.grid.nth(tier, tier.bit_count() // 2)
            yield square, cs
            squares &= ~self.grid.around(square, 1 if cs else 0)

    def go(self, squares: int, aim: object) -> Iterator[Idea]:
        for square, cs in self.cheapest(squares & ~self.model.bit):
            yield Idea(square, cs, None, aim)


def _captures(state: Play, legs: _Legs, appraiser: Appraiser) -> Iterator[Idea]:
    server, player, values = state.server, state.player, appraiser.values
    for index, beside in enumerate(server.beside):
        kind = index >= server.node_count
        wanted = values.contested[kind] + values.held[kind] > 0 or state.cache
        if wanted and state.control[index] != player and beside & legs.within[-1]:
            for square, cs in legs.cheapest(beside, capturing.capture_cost(state, index, player)):
                yield Idea(square, cs, Capture(square, server.fixtures[index].at))


def _attacks(state: Play, legs: _Legs) -> Iterator[Idea]:
    model, grid = legs.model, legs.grid
    if not state.budget(model).attacks:
        return
    if model.card.linked:
        yield from (Idea(deed=each) for each in legal.attacks(state) if each.model != model.at)
    blocks = state.taken ^ model.bit
    targets = state.enemies(model.player)
    if len(targets) > MOST_TARGETS:
        targets = sorted(targets, key=lambda each: each.at.distance(model.at))[:MOST_TARGETS]
    for target in targets:
        best = 0  # a weaker weapon is tried only if the stronger cannot be brought to bear
        for weapon in sorted(model.card.attacks, key=lambda each: -each.damage):
            squares = grid.around(target.at, weapon.range) & legs.within[-1]
            for _ in range(3 if squares and best < legs.breadth else 0):
                found = False
                for square, cs in legs.cheapest(squares):
                    if grid.between(square, target.at) & blocks:
                        squares &= ~grid.bit(square)
                    else:
                        found = True
                        yield Idea(square, cs, Attack(square, target.at, weapon.id))
                if found:
                    best += 1
                    break


def _cache(state: Play, legs: _Legs) -> Iterator[Idea]:
    house = state.house
    if state.cache and state.cache.dropped:
        for square, cs in legs.cheapest(cache_squares(state), house.pick_up_cs):
            yield Idea(square, cs, PickUp(square))
    elif capturing.carries(state, legs.model):
        for square, cs in legs.cheapest(capturing.exits(state, state.player), house.escape_cs):
            yield Idea(square, cs, Escape(square))


def _goals(state: Play, model: Model, appraiser: Appraiser) -> Iterator[tuple[float, int, object]]:
    """Each with its pull, its squares and its name."""
    server, values = state.server, appraiser.values
    goals: list[tuple[float, int, object]] = []
    for index, beside in enumerate(server.beside):
        kind = index >= server.node_count
        worth = values.contested[kind] + values.held[kind]
        worth *= 0.3 if state.control[index] == model.player and kind else 1
        goals.append((worth, beside, server.fixtures[index]))
    if capturing.carries(state, model):
        goals.append((3 * values.span, capturing.exits(state, model.player), "a way out"))
    elif state.cache and state.cache.carrier is None:
        goals.append((values.span, cache_squares(state), "the cache"))
    for worth, squares, aim in goals:
        if worth > 0 and squares:
            yield worth * 0.87 ** appraiser.field(server, squares)[model.at], squares, aim


def _walks(state: Play, legs: _Legs, appraiser: Appraiser) -> Iterator[Idea]:
    model, grid = legs.model, legs.grid
    ranges = [squares & legs.ground or squares for squares in legs.ranges]
    goals = sorted(_goals(state, model, appraiser), key=lambda goal: -goal[0])
    for _, squares, aim in goals[: legs.breadth + 1]:
        distances = appraiser.field(state.server, squares)
        for reach in ranges:
            yield from legs.go(distances.nearest(reach), aim)
    enemies = sorted(state.enemies(model.player), key=lambda each: each.at.distance(model.at))
    if not enemies:
        return
    prize = max(enemies, key=lambda each: appraiser.profiles[each.id].life)
    for enemy in enemies[:1] if prize is enemies[0] else (enemies[0], prize):
        apart = enemy.at.distance(model.at)
        for reach in ranges:
            for radius in range(max(1, apart - legs.cs), apart):
                if closer := grid.around(enemy.at, radius) & reach:
                    yield from legs.go(closer, enemy)
                    break
    danger = state.crowds[2 - model.player]
    safest = ranges[0]
    for _ in range(12):
        danger = grid.grown(danger)
        safest = safest & ~danger or safest
    yield from legs.go(safest, None)


def _shifts(state: Play, model: Model, breadth: int) -> Iterator[Idea]:
    """A turn carries a model a long way. A slide seldom matters, so only wide searches try it."""
    server = state.server
    riders = model.bit if breadth == 1 else state.crowds[0] | state.crowds[1]
    for shift in legal.shifts(state):
        tile = server.tiles[server.schema_index(server.grid.bit(shift.schema)) or 0]
        turning = shift.way in (Way.CLOCKWISE, Way.ANTICLOCKWISE)
        if tile & riders if turning else breadth > 1 and tile & model.bit:
            yield Idea(deed=shift)


def ideas(
    state: Play, model: Model, appraiser: Appraiser, breadth: int, walked: bool, shifts: bool
) -> Iterator[Idea]:
    """`walked` says that the model has just made a bare move, so another would add nothing."""
    legs = _Legs(state, model, not walked and model in moving.movers(state), breadth)
    yield from _captures(state, legs, appraiser)
    if model.card.linked:
        yield from (Idea(deed=each) for each in legal.captures(state) if each.model != model.at)
    yield from _attacks(state, legs)
    yield from _cache(state, legs)
    for run in legal.exes(state) if model.card.exes else ():
        if run.model != model.at:
            continue
        exe = next(each for each in model.card.exes if each.id == run.exe)
        if not exe.attacks or exe.ram or _can_attack_again(state, model):
            yield Idea(deed=run)
    if len(legs.layers) > 1:
        yield from _walks(state, legs, appraiser)
    if shifts:
        yield from _shifts(state, model, breadth)


def _can_attack_again(state: Play, model: Model) -> bool:
    reach = max((weapon.range for weapon in model.card.attacks), default=0)
    return not state.budget(model).attacks and any(
        combat.in_line(state, model.at, enemy.at, reach) for enemy in state.enemies(model.player)
    )
