"""The few things worth trying next with a model, out of the hundreds that are legal."""

from collections.abc import Iterator
from itertools import accumulate, islice
from operator import or_
from typing import NamedTuple

from geometry.paths import cost_of
from geometry.squares import Footprint, Square
from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.claims import cache_squares
from operations.aetherium.computer.distances import way_to
from operations.aetherium.computer.fighters import punch
from operations.aetherium.computer.stakes import Stakes
from operations.aetherium.model.abilities import ON_TERRAIN, Aim, Trait, Verb, Who
from operations.aetherium.model.cards import Exe
from operations.aetherium.model.goals import What
from operations.aetherium.play import aiming, capturing, exes, legal, moving
from operations.aetherium.play.actions import Attack, Capture, Escape, PickUp, RunExe, Turn, Way
from operations.aetherium.play.spending import spendable
from operations.aetherium.play.state import Model, Play
from operations.core.rules import Action

MOST_TARGETS = 10
MOST_STRIDE = 9  # in CS, for a move with no purpose
MOST_SQUARES = 5  # for an .EXE that is run on one


class Idea(NamedTuple):
    """A move to `to` for `cs`, a `deed`, or both. `aim` is what a bare move is for."""

    to: Square | None = None
    cs: int = 0
    deed: Action | None = None
    aim: object = None


class _Legs:
    """Where one model can go. `breadth` is how many squares are tried for each purpose.

    Its masks are of places, each being the top-left square of its base.
    """

    def __init__(self, state: Play, model: Model, may_move: bool, breadth: int) -> None:
        self.model, self.breadth, self.grid = model, breadth, state.server.grid
        self.cs = spendable(state, model)
        self.layers = moving.destinations(state, model) if may_move and self.cs else [0]
        self.size, self.here = model.card.base, self.grid.bit(model.at)
        self.layers[0] = self.here
        self.within = list(accumulate(self.layers, or_))
        self.ground = self.grid.fitting(state.server.ground, self.size)
        # How far it gets on its own CS, and by overclocking too.
        free = self.within[min(state.budget(model).cs, len(self.within) - 1)]
        self.ranges = [free] if free == self.within[-1] else [free, self.within[-1]]

    def touching(self, squares: int) -> int:
        """The places in which the model covers any of these squares."""
        return self.grid.covering(squares, self.size)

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

    def towards(self, enemy: Model, squares: int) -> int:
        """Those of the squares that are nearest to an enemy, if any is nearer than here."""
        apart = enemy.at.distance(self.model.at)
        radii = range(max(1, apart - self.cs), apart)
        rings = (self.grid.near([enemy.footprint], each, self.size) & squares for each in radii)
        return next(filter(None, rings), 0)

    def go(self, squares: int, aim: object) -> Iterator[Idea]:
        """Ideas that only move, to the cheapest of these squares."""
        for square, cs in self.cheapest(squares & ~self.here):
            yield Idea(square, cs, None, aim)


def _captures(state: Play, legs: _Legs, stakes: Stakes) -> Iterator[Idea]:
    server, player = state.server, state.player
    for index, beside in enumerate(server.beside):
        if (
            stakes.fixtures[index >= server.node_count]
            and state.control[index] != player
            and (near := legs.touching(beside) & legs.within[-1])
        ):
            for square, cs in legs.cheapest(near, capturing.capture_cost(state, index, player)):
                yield Idea(square, cs, Capture(square, server.fixtures[index].at))


def _attacks(state: Play, legs: _Legs) -> Iterator[Idea]:
    model, grid = legs.model, legs.grid
    if not state.budget(model).attacks or state.hindrance(model, Trait.DISARMED):
        return
    if model.card.linked:
        yield from (Idea(deed=each) for each in legal.attacks(state) if each.model != model.at)
    blocks = state.taken ^ model.bit
    targets = state.enemies(model.player)
    if len(targets) > MOST_TARGETS:
        targets = sorted(targets, key=lambda each: each.at.distance(model.at))[:MOST_TARGETS]
    for target in targets:
        best = 0  # a weaker weapon is tried only if the stronger cannot be brought to bear
        for weapon in sorted(model.card.attacks, key=lambda each: -punch(each)):
            squares = grid.near([target.footprint], weapon.range, legs.size) & legs.within[-1]
            for _ in range(3 if squares and (best < legs.breadth or weapon.results) else 0):
                found = False
                for square, cs in legs.cheapest(squares):
                    base = Footprint(square, legs.size)
                    if not (weapon.indirect or grid.clear(base, target.footprint, blocks)):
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
        for square, cs in legs.cheapest(legs.touching(cache_squares(state)), house.pick_up_cs):
            yield Idea(square, cs, PickUp(square))
    elif capturing.carries(state, legs.model):
        exits = legs.touching(capturing.exits(state, state.player))
        for square, cs in legs.cheapest(exits, house.escape_cs):
            yield Idea(square, cs, Escape(square))


def _goals(state: Play, model: Model, stakes: Stakes) -> list[tuple[int, object]]:
    """What a model might head for, each as a mask and a name, the most attractive first."""
    server = state.server
    goals: list[tuple[float, int, object]] = []
    for index, beside in enumerate(server.beside):
        kind = index >= server.node_count
        worth = stakes.fixtures[kind]
        worth *= 0.3 if state.control[index] == model.player and kind else 1
        goals.append((worth, beside, server.fixtures[index]))
    if capturing.carries(state, model):
        goals.append((9, capturing.exits(state, model.player), "a way out"))
    elif state.cache and state.cache.carrier is None:
        goals.append((2, cache_squares(state), "the cache"))
    for goal in stakes.pursued:
        for feat in goal.feats:
            if feat.zone and not feat.piece:  # it goes there to meet the goal, or to be in the way
                own = model.player in goal.players and feat.names(model.card) and not feat.enemy
                worth = stakes.weight(goal) * (1 if own or feat.what is What.CONTROLS else 0.3)
                title = state.table.operation.zone(feat.zone).title
                goals.append((worth, state.zone(feat.zone) & ~server.solid, title))
    goals = [goal for goal in goals if goal[0] and goal[1]]
    goals.sort(key=lambda goal: -goal[0] * 0.87 ** way_to(server, goal[1]).of(model))
    return [goal[1:] for goal in goals]


def _walks(state: Play, legs: _Legs, appraiser: Appraiser) -> Iterator[Idea]:
    model, grid, fighters = legs.model, legs.grid, appraiser.fighters(state)
    enemies = sorted(state.enemies(model.player), key=lambda each: each.at.distance(model.at))
    ranges = [squares & legs.ground or squares for squares in legs.ranges]
    safe = ranges[0]  # out of the reach of as many as can be
    for enemy in enemies[:MOST_TARGETS]:
        safe = safe & ~grid.around(enemy.at, fighters[enemy.id].profile.reach) or safe
    wary = [safe] if safe != ranges[0] and legs.breadth > 1 else []
    for squares, aim in _goals(state, model, appraiser.stakes)[: legs.breadth + 1]:
        way = way_to(state.server, squares, legs.size)
        for reach in ranges + wary:
            yield from legs.go(way.nearest(reach), aim)
    if not enemies:
        return
    prize = max(enemies, key=lambda each: fighters[each.id].worth)
    for enemy in enemies[:1] if prize is enemies[0] else (enemies[0], prize):
        closer = [legs.towards(enemy, reach) for reach in ranges + wary]
        if not any(closer):  # only a stop in the noise gets it across
            closer = [legs.towards(enemy, legs.ranges[-1])]
        for squares in closer:
            yield from legs.go(squares, enemy)
    for furthest in [safe] if legs.breadth == 1 else [safe, *ranges[1:]]:
        danger = state.crowds[2 - model.player]
        for _ in range(12):
            danger = grid.grown(danger)
            furthest = furthest & ~danger or furthest
        yield from legs.go(furthest, None)


def _turns(state: Play, legs: _Legs, stakes: Stakes) -> Iterator[Idea]:
    """Standing where a goal asks, and facing its way."""
    for feat in (feat for goal in stakes.pursued for feat in goal.feats):
        if feat.facing:
            for square, cs in legs.cheapest(legs.touching(state.zone(feat.zone))):
                yield Idea(square, cs, Turn(square, feat.facing))


def _strolls(legs: _Legs) -> Iterator[Idea]:
    """Moves to every second square, in case the best place is one that no goal suggests."""
    for cs, layer in enumerate(legs.layers[1:MOST_STRIDE], 1):
        squares = legs.grid.squares(layer & legs.ground)
        yield from (
            Idea(at, cs, None, "a better place") for at in squares if at.x % 2 == at.y % 2 == 0
        )


def _shifts(state: Play, model: Model, breadth: int) -> Iterator[Idea]:
    """Shifts worth trying: turns that carry a model and, in wider searches, slides."""
    server, anyone = state.server, state.crowds[0] | state.crowds[1]
    turned = model.bit if breadth == 1 else anyone
    slid = 0 if breadth == 1 else model.bit if breadth == 2 else anyone | server.solid
    for shift in legal.shifts(state):
        tile = server.tiles[server.schema_index(server.grid.bit(shift.schema)) or 0]
        if tile & (turned if shift.way in (Way.CLOCKWISE, Way.ANTICLOCKWISE) else slid):
            yield Idea(deed=shift)


def _spots(state: Play, model: Model, exe: Exe, stakes: Stakes) -> Iterator[Square]:
    """A few squares to run an .EXE on: towards a goal for a jump, and otherwise by the enemy."""
    server, grid = state.server, state.server.grid
    enemies = state.crowds[2 - model.player]
    goals = [squares for squares, _ in _goals(state, model, stakes)]
    near, first = grid.near([model.footprint], exe.range), exe.effects[0]
    if exe.total(Verb.JUMP):
        wanted = [near & server.ground & ~state.taken] * 2
        goals = [*goals[:1], grid.grown(enemies)]
    elif first.do is Verb.CLEAR:
        terrain = grid.of([each.at for each in state.layout.terrain])
        wanted, goals = [near & terrain] * 2, [model.bit, *goals[:1]]
    else:
        room = near & (server.ground & ~state.taken if first.do in ON_TERRAIN else grid.all)
        wanted = [room & enemies, room & grid.grown(enemies), room & grid.flanked(enemies, 2)]
        goals = (goals[:1] or [model.bit]) * 3
    found: list[Square] = []
    for squares, goal in zip(wanted, goals, strict=False):
        if squares and goal:
            ways = way_to(server, goal).layers
            layers = ((layer | grid.grown(layer) & server.solid) & squares for layer in ways)
            clear = (
                at for layer in layers if layer for at in exes.targets(state, model, exe, layer)
            )
            found += islice(clear, 2)
    return islice(dict.fromkeys(found), MOST_SQUARES)


def _runs(state: Play, legs: _Legs, stakes: Stakes) -> Iterator[Idea]:
    """Ideas that run an .EXE. The computer cannot know what one done by hand does."""
    model = legs.model
    for exe in model.card.exes:
        if exe.by_hand or not legal.can_run(state, model, exe):
            continue
        if (
            exe.total(Verb.ATTACKS)
            and not exe.total(Verb.RAM)
            and not _can_attack_again(state, model)
        ):
            continue
        if not exe.targeted:
            yield Idea(deed=RunExe(model.at, exe.id))
        elif exe.target is Aim.SQUARE:
            yield from (
                Idea(deed=RunExe(model.at, exe.id, at)) for at in _spots(state, model, exe, stakes)
            )
        else:
            yield from (
                Idea(deed=RunExe(model.at, exe.id, at)) for at in exes.targets(state, model, exe)
            )
        if legs.breadth > 1:
            yield from _run_ups(state, legs, exe)


def _run_ups(state: Play, legs: _Legs, exe: Exe) -> Iterator[Idea]:
    """Ideas that move until an .EXE would reach an enemy, and run it there."""
    blast = max([each.area for each in exe.effects if each.who is Who.ENEMIES], default=0)
    reach = {Aim.ENEMY: exe.range, Aim.SELF: blast}.get(exe.target)
    for enemy in state.enemies(state.player)[:MOST_TARGETS] if reach else ():
        squares = legs.grid.near([enemy.footprint], reach or 0, legs.size)
        if not squares & legs.here:
            for square, cs in islice(legs.cheapest(squares, exe.cs), legs.breadth // 2):
                yield Idea(square, cs, RunExe(square, exe.id, enemy.at if exe.targeted else None))


def ideas(
    state: Play, model: Model, appraiser: Appraiser, breadth: int, walked: bool, shifts: bool
) -> Iterator[Idea]:
    """What is worth trying with a model. If it has just `walked`, another bare move is not."""
    legs = _Legs(state, model, not walked and model in moving.movers(state), breadth)
    yield from _captures(state, legs, appraiser.stakes)
    if model.card.linked:
        yield from (Idea(deed=each) for each in legal.captures(state) if each.model != model.at)
    yield from _attacks(state, legs)
    yield from _cache(state, legs)
    yield from _runs(state, legs, appraiser.stakes)
    yield from _turns(state, legs, appraiser.stakes)
    if len(legs.layers) > 1:
        yield from _walks(state, legs, appraiser)
    if shifts:
        yield from _shifts(state, model, breadth)
    if breadth > 2:
        yield from _strolls(legs)


def strikes(state: Play, model: Model, stakes: Stakes) -> Iterator[Idea]:
    """Only the ideas that capture or attack."""
    legs = _Legs(state, model, model in moving.movers(state), 1)
    yield from _captures(state, legs, stakes)
    yield from _attacks(state, legs)


def _can_attack_again(state: Play, model: Model) -> bool:
    return not state.budget(model).attacks and any(
        aiming.in_line(state, model.footprint, enemy.footprint, weapon)
        for enemy in state.enemies(model.player)
        for weapon in model.card.attacks
    )
