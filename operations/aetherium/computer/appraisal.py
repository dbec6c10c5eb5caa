"""What a position between two activations is worth, without searching."""

from math import sqrt
from operator import mul
from typing import NamedTuple

from msgspec.structs import replace

from operations.aetherium.computer import claims, estimates
from operations.aetherium.computer.clock import Clock, Schedule
from operations.aetherium.computer.dangers import Battery, Dangers
from operations.aetherium.computer.estimates import Estimate
from operations.aetherium.computer.fighters import Fighter, Measures, Profile, boon
from operations.aetherium.computer.pursuit import Pursuits, pursuits
from operations.aetherium.computer.stakes import Stakes
from operations.aetherium.computer.weights import MEASURES, Evaluation, fitted
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Model, Play

LEAST_DOUBT = 0.003  # its square, until the game is over
_NOBODY = (0.0,) * len(Measures._fields)
_PRESSURE = MEASURES.index("pressure")
_UNPURSUED = Pursuits(), Pursuits()


class Temper(NamedTuple):
    """How a player's view of a position leans, against an onlooker's.

    `daring` is the utility that it sees in bringing its attacks to bear, unless it is winning. Both
    sides come into range together, so without that it would wait for an opponent who never comes.
    A `careless` one overlooks what the enemy's attacks could do.
    """

    daring: float = 0
    careless: bool = False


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
        self.programs, self.battery = list(programs.values()), Battery(present, schedule)
        self.bids = ground.bids(state, self.in_play, schedule)


class Appraiser:
    """Values the positions of one game, reading nothing that an onlooker could not.

    The positions of a search have most of their parts in common, so it keeps every part it has met.
    """

    def __init__(
        self, state: Play, temper: Temper | None = None, weights: Evaluation | None = None
    ) -> None:
        """The `temper` is that of the player who acts in `state`."""
        self._player, self._temper = state.player, temper or Temper()
        self.stakes, self._weights = Stakes(state), weights or fitted()
        self._second = sum(model.player == 1 for model in state.models)  # where player 2's begin
        self._auras = {a.condition.id: boon(a.condition) for each in state.auras for a in each}
        self._profiles: dict[object, Profile] = {}
        self._fighters: dict[claims.Approaches, dict[object, Fighter]] = {}
        self._forces: dict[object, _Force] = {}
        self._grounds: dict[object, claims.Approaches] = {}
        self._clocks: dict[object, tuple[Clock, list[list[float]]]] = {}
        self._points: dict[object, list[tuple[float, float]]] = {}
        self._estimates: dict[object, Estimate] = {}

    def _fighter(self, state: Play, model: Model, carrier: bool) -> Fighter:
        kind = model.player, model.card.id, model.conditions
        if kind not in self._profiles:
            self._profiles[kind] = Profile(state, model, self.stakes)
        cargo = self.stakes.cache_held if carrier else 0
        return Fighter(state.server, model, self._profiles[kind], cargo)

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
        pads = frozenset(one.pad), frozenset(two.pad)
        key = state.drawer, pads, len(one.order), len(two.order), one.tallies, two.tallies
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

    def _force(
        self, state: Play, player: Player, fighters: list[Fighter], *common: object
    ) -> _Force:
        own = fighters[: self._second] if player == 1 else fighters[self._second :]
        key = player, state.sides[player - 1].ram, common, *own
        if (force := self._forces.get(key)) is None:
            schedule = self.clock(state).schedules[player - 1]
            force = self._forces[key] = _Force(state, own, schedule, self.ground(state))
        return force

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

    def _boons(self, state: Play, fighters: list[Fighter]) -> list[float]:
        """What each side's models get from the auras that they stand in."""
        boons = [0.0, 0.0]
        for model in state.models if self._auras else ():
            if model.bit and state.auras[model.id]:
                share = fighters[model.id].profile.share
                for each in state.conditions(model)[len(model.conditions) :]:
                    boons[model.player - 1] += self._auras[each.id] * share
        return boons

    def _pursuits(self, state: Play, clock: Clock) -> tuple[Pursuits, ...]:
        if not self.stakes.pursued:
            return _UNPURSUED
        return tuple([pursuits(state, self.stakes, clock, player) for player in PLAYERS])

    def measures(self, state: Play) -> list[list[float]]:
        """Each side's `MEASURES`, from which the weights are fitted."""
        clock = self.clock(state)
        return self._measures(state, self.fighters(state), clock, self._pursuits(state, clock))

    def _measures(
        self, state: Play, fighters: list[Fighter], clock: Clock, pursued: tuple[Pursuits, ...]
    ) -> list[list[float]]:
        ground = self.ground(state)
        free = tuple([not each for each in state.control])
        forces = [self._force(state, player, fighters, clock, ground, free) for player in PLAYERS]
        bids, control = (forces[0].bids, forces[1].bids), self.stakes.control
        held = claims.holdings(state, ground.nodes, bids, clock.schedules[0].last_word)
        scores, boons, sides = self._scores(state, clock), self._boons(state, fighters), []
        for index, player in enumerate(PLAYERS):
            force, schedule, ram = forces[index], clock.schedules[index], state.sides[index].ram
            have, need = objectives.standing(state, control, player) if control else (0, 3)
            overlooked = self._temper.careless and player != self._player
            sides.append(
                [
                    *force.body,
                    1,
                    *scores[index],
                    min(ram, 6) if schedule.draws else 0,
                    min(ram, force.oc, 6),
                    boons[index],
                    need - have <= 1,
                    need - have <= 2,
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
        estimate = estimates.expected(lead_1 - lead_2, doubt, self.stakes.spread)
        if not self._temper.daring:
            return estimate
        urge = self._temper.daring * self.stakes.fighting * sides[self._player - 1][_PRESSURE]
        urge *= 1 - estimate.chance if self._player == 1 else -estimate.chance
        return replace(estimate, utility=estimate.utility + urge)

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
            measures = self._measures(state, fighters, clock, pursued)
            estimate = self._estimates[key] = self._weighed(measures, weights)
        return estimate
