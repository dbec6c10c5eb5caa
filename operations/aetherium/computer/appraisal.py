"""What a position between two activations is worth, without searching."""

from itertools import pairwise
from math import sqrt
from operator import mul

from msgspec.structs import replace

from operations.aetherium.computer import claims, estimates
from operations.aetherium.computer.clock import Clock, Schedule
from operations.aetherium.computer.dangers import Battery, Dangers
from operations.aetherium.computer.distances import Stand
from operations.aetherium.computer.estimates import Estimate
from operations.aetherium.computer.fighters import Fighter, Measures, Profile, boon
from operations.aetherium.computer.pursuit import Pursuits, pursuits
from operations.aetherium.computer.stakes import Stakes
from operations.aetherium.computer.temper import Temper, Urge
from operations.aetherium.computer.weights import Evaluation, fitted
from operations.aetherium.model.abilities import Condition
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Model, Play

LEAST_DOUBT = 0.003  # its square, until the game is over
_NOBODY = (0.0,) * len(Measures._fields)
_UNPURSUED = Pursuits(), Pursuits()


class _Force:
    """The measures of one side's models that do not depend on the enemy's."""

    def __init__(
        self, state: Play, fighters: list[Fighter], schedule: Schedule, ground: claims.Approaches
    ) -> None:
        self.body = list(map(sum, zip(_NOBODY, *[each.body for each in fighters], strict=True)))
        self.in_play = [each for each in fighters if each.model.in_play]
        present = [each for each in fighters if each.model.bit]
        programs: dict[str, list[Fighter]] = {}
        self.oc = 0  # of those that are undrawn
        for fighter in present:
            card = fighter.model.card
            programs.setdefault(card.id, []).append(fighter)
            self.oc += card.oc if card.id in schedule.undrawn else 0
        self.programs, self.battery = list(programs.values()), Battery(state, present, schedule)
        heads = [each[0].model.at for each in self.programs]
        gaps = [a.distance(b) for a, b in pairwise(heads + heads[:1])]
        self.scatter = sum(gaps) / len(gaps) / 10 if gaps else 0  # between its programs
        self.bids = ground.bids(state, self.in_play, schedule)


class Appraiser:
    """Values the positions of one game, reading nothing that an onlooker could not.

    The positions of a search have most of their parts in common, so it keeps every part it has met.
    """

    def __init__(
        self, state: Play, temper: Temper | None = None, weights: Evaluation | None = None
    ) -> None:
        """The `temper` is that of the player who acts in `state`."""
        self.stakes, self._weights = Stakes(state), weights or fitted()
        self._second = sum(model.player == 1 for model in state.models)  # where player 2's begin
        auras: dict[tuple[Player, Condition], set[tuple[int, int]]] = {}
        for model in state.models:
            for aura in (each for each in state.auras[model.id] if each.source != model.id):
                sources = auras.setdefault((model.player, aura.condition), set())
                sources.add((aura.source, aura.area))
        self._auras = [(player, boon(each), sources) for (player, each), sources in auras.items()]
        self._profiles: dict[object, Profile] = {}
        self._fighters: dict[claims.Approaches, dict[object, Fighter]] = {}
        self._stands: dict[object, Stand] = {}
        self._known_forces: dict[object, _Force] = {}
        self._grounds: dict[object, claims.Approaches] = {}
        self._clocks: dict[object, tuple[Clock, list[list[float]]]] = {}
        self._points: dict[object, list[tuple[float, float]]] = {}
        self._estimates: dict[object, Estimate] = {}
        self._player, (daring, self._careless) = state.player, temper or Temper()
        if self._careless and self.stakes.fixtures[0] > self.stakes.fixtures[1]:
            self.stakes.fixtures[1] = 0
        self._urge: Urge | None = None
        if daring:
            enemies = self._split(self.fighters(state))[2 - state.player]
            self._urge = Urge(state, daring, self.stakes.fighting, enemies)

    def _split(self, fighters: list[Fighter]) -> tuple[list[Fighter], list[Fighter]]:
        return fighters[: self._second], fighters[self._second :]

    def _fighter(self, state: Play, model: Model, carrier: bool) -> Fighter:
        kind = model.player, model.card.id, model.conditions
        if kind not in self._profiles:
            self._profiles[kind] = Profile(state, model, self.stakes)
        if (place := (model.bit, self.ground(state))) not in self._stands:
            self._stands[place] = Stand(state, model)
        cargo = self.stakes.cache_held if carrier else 0
        return Fighter(model, self._profiles[kind], self._stands[place], cargo)

    def fighters(self, state: Play) -> list[Fighter]:
        """Each model's `Fighter`, by the model's id."""
        known, carrier = self._fighters[self.ground(state)], state.cache and state.cache.carrier
        return [
            known.get(key := (m.id, m.bit or m.status, m.stability, m.conditions, m.id == carrier))
            or known.setdefault(key, self._fighter(state, m, m.id == carrier))
            for m in state.models
        ]

    def _timed(self, state: Play) -> tuple[Clock, list[list[float]]]:
        """The position's `Clock`, and the weights of each side's measures in the lead and doubt."""
        one, two = state.sides
        cards = frozenset(one.pad), frozenset(two.pad), frozenset(one.order), frozenset(two.order)
        sources = state.control if state.house.ram_per_node else None  # of RAM
        key = state.drawer, cards, sources, one.tallies, two.tallies
        if (known := self._clocks.get(key)) is None:
            clock = Clock(state, self.stakes)
            weights = [
                each.of(clock.rounds, player == state.drawer, schedule.interest)
                for each in self._weights
                for player, schedule in zip(PLAYERS, clock.schedules, strict=True)
            ]
            known = self._clocks[key] = clock, weights
        return known

    def clock(self, state: Play) -> Clock:
        return self._timed(state)[0]

    def ground(self, state: Play) -> claims.Approaches:
        key = state.server.tolls, state.server.beside
        if (ground := self._grounds.get(key)) is None:
            ground = self._grounds[key] = claims.Approaches(state, self.stakes)
            self._fighters[ground] = {}
        return ground

    def _forces(self, state: Play, fighters: list[Fighter], clock: Clock) -> list[_Force]:
        ground, forces = self.ground(state), []
        for index, own in enumerate(self._split(fighters)):
            key = index, state.sides[index].ram, clock, ground, state.control, *own
            if (force := self._known_forces.get(key)) is None:
                force = self._known_forces[key] = _Force(state, own, clock.schedules[index], ground)
            forces.append(force)
        return forces

    def _scores(self, state: Play, clock: Clock) -> list[tuple[float, float]]:
        """Each side's points: those banked at recalibrations, and those for who is in play."""
        one, two = state.sides
        carrier = state.cache.carrier if state.cache else None
        cache = None if carrier is None else (carrier, state.models[carrier].status)
        key = clock, one.order, two.order, one.awarded, two.awarded, cache
        if key not in self._points:
            stakes, self._points[key] = self.stakes, []
            for player, side in zip(PLAYERS, state.sides, strict=True):
                banked, scored = (
                    sum([goal.points * objectives.count(state, goal, player) for goal in goals])
                    for goals in (stakes.banked, stakes.counted)
                )
                banked += side.awarded
                self._points[key].append((banked / stakes.spread, scored / stakes.spread))
        return self._points[key]

    def _boons(self, state: Play) -> list[float]:
        """What each side's models get from the auras that they stand in."""
        boons, around = [0.0, 0.0], state.server.grid.around
        for player, worth, sources in self._auras:
            squares = 0
            for id, area in sources:
                if (source := state.models[id]).bit:
                    squares |= around(source.at, area, source.card.base) ^ source.bit
            boons[player - 1] += worth * (squares & state.crowds[player - 1]).bit_count()
        return [2 * each / len(state.models) for each in boons]

    def _pursuits(self, state: Play, clock: Clock) -> tuple[Pursuits, ...]:
        if not self.stakes.pursued:
            return _UNPURSUED
        return tuple([pursuits(state, self.stakes, clock, player) for player in PLAYERS])

    def measures(self, state: Play) -> list[list[float]]:
        """Each side's `MEASURES`, from which the weights are fitted."""
        clock = self.clock(state)
        forces = self._forces(state, self.fighters(state), clock)
        return self._measures(state, forces, clock, self._pursuits(state, clock))

    def _measures(
        self, state: Play, forces: list[_Force], clock: Clock, pursued: tuple[Pursuits, ...]
    ) -> list[list[float]]:
        ground = self.ground(state)
        bids, control = [each.bids for each in forces], self.stakes.control
        if self._careless:
            bids[2 - self._player] = [1.0] * len(bids[0])
        held = claims.holdings(state, ground.nodes, bids, clock.schedules[0].last_word)
        scores, boons, sides = self._scores(state, clock), self._boons(state), []
        for index, player in enumerate(PLAYERS):
            force, schedule, ram = forces[index], clock.schedules[index], state.sides[index].ram
            have, need = objectives.standing(state, control, player) if control else (0, 3)
            overlooked = self._careless and player != self._player
            sides.append(
                [
                    *force.body,
                    1,
                    *scores[index],
                    min(ram, 6) if schedule.draws else 0,
                    min(ram, force.oc, 6),
                    boons[index],
                    -force.scatter,
                    need - have <= 1,
                    *(
                        Dangers()
                        if overlooked
                        else force.battery.dangers(forces[1 - index].programs)
                    ),
                    *held[index],
                    *claims.prospects(state, player, force.in_play, schedule),
                    *pursued[index],
                ]
            )
        return sides

    def _weighed(self, sides: list[list[float]], weights: list[list[float]]) -> Estimate:
        lead_1, lead_2, doubt_1, doubt_2 = [
            sum(map(mul, *pair)) for pair in zip(weights, sides * 2, strict=True)
        ]
        doubt = sqrt(max(doubt_1 + doubt_2, 0) + LEAST_DOUBT)
        return estimates.expected(lead_1 - lead_2, doubt, self.stakes.spread)

    def estimate(self, state: Play) -> Estimate:
        """Player 1's prospects. Any activation counts as over, and neither PAD may be empty."""
        if state.outcome:
            return estimates.final(state.outcome, self.stakes.spread)
        (clock, weights), fighters, (one, two) = (
            self._timed(state),
            self.fighters(state),
            state.sides,
        )
        pursued = self._pursuits(state, clock)
        key: tuple[object, ...]
        key = clock, state.control, state.cache, one.ram, two.ram, one.awarded, two.awarded
        if (estimate := self._estimates.get(key := (*key, pursued, *fighters))) is None:
            sides = self._measures(state, self._forces(state, fighters, clock), clock, pursued)
            estimate = self._weighed(sides, weights)
            if self._urge is not None:
                own = self._player - 1
                gain = self._urge.of(self._split(fighters)[own], sides[own], sides[1 - own])
                estimate = replace(estimate, utility=estimate.utility + (-gain if own else gain))
            self._estimates[key] = estimate
        return estimate
