"""The chance to win from a position between two activations, without searching."""

from math import tanh
from operator import mul

from operations.aetherium.computer import claims, pursuit
from operations.aetherium.computer.clock import Clock, Schedule
from operations.aetherium.computer.fighters import Fighter, Measures, Profile, boon, threats
from operations.aetherium.computer.stakes import Stakes
from operations.aetherium.computer.weights import Weights, fitted
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Model, Outcome, Play

_NOBODY = (0.0,) * len(Measures._fields)


def result(outcome: Outcome) -> float:
    """Player 1's result: 1 for a win, 0 for a loss and a half for a draw."""
    return 0.5 if outcome.winner is None else float(outcome.winner == 1)


def _likelihood(lead: float) -> float:
    """A lead as a chance to win: logistic, but never flat, so a greater lead is always better."""
    return 0.5 + 0.499 * tanh(lead / 2) + 0.001 * lead / (abs(lead) + 9)


class _Force:
    """The measures of one side's models that do not depend on the enemy's."""

    def __init__(
        self, state: Play, fighters: list[Fighter], schedule: Schedule, ground: claims.Approaches
    ) -> None:
        self.body = list(map(sum, zip(_NOBODY, *[each.body for each in fighters], strict=True)))
        self.in_play = [each for each in fighters if each.model.in_play]
        self.present = [each for each in fighters if each.model.bit]
        self.undrawn: list[Fighter] = []
        self.later: list[Fighter] = []
        self.oc = 0  # of those that are undrawn
        for fighter in self.present:
            card, armed = fighter.model.card, fighter.profile.arms
            if card.id in schedule.undrawn:
                self.oc += card.oc
                if armed:
                    self.undrawn.append(fighter)
            elif armed and schedule.later:
                self.later.append(fighter)
        self.bids = ground.bids(state, self.in_play, schedule)


class Appraiser:
    """Values the positions of one game, reading nothing that an onlooker could not.

    The positions of a search have most of their parts in common, so it keeps every part it has met.
    """

    def __init__(self, state: Play, weights: Weights | None = None) -> None:
        self.stakes, self._weights = Stakes(state), weights or fitted()
        self._second = sum(model.player == 1 for model in state.models)  # where player 2's begin
        self._auras = {a.condition.id: boon(a.condition) for each in state.auras for a in each}
        self._profiles: dict[object, Profile] = {}
        self._fighters: dict[object, Fighter] = {}
        self._forces: dict[object, _Force] = {}
        self._grounds: dict[object, claims.Approaches] = {}
        self._clocks: dict[object, tuple[Clock, list[list[float]]]] = {}
        self._points: dict[object, list[tuple[float, float]]] = {}
        self._chances: dict[object, float] = {}

    def _fighter(self, state: Play, model: Model, key: tuple[object, ...]) -> Fighter:
        kind = model.player, model.card.id, model.conditions
        if kind not in self._profiles:
            self._profiles[kind] = Profile(state, model, self.stakes)
        fighter = Fighter(model, self._profiles[kind], self.stakes, bool(key[-1]))
        self._fighters[key] = fighter
        return fighter

    def fighters(self, state: Play) -> list[Fighter]:
        """Each model's `Fighter`, by the model's id."""
        known, carrier = self._fighters.get, state.cache and state.cache.carrier
        return [
            known(key := (m.id, m.bit or m.status, m.stability, m.conditions, m.id == carrier))
            or self._fighter(state, m, key)
            for m in state.models
        ]

    def _timed(self, state: Play) -> tuple[Clock, list[list[float]]]:
        """The position's `Clock`, and the weights that it gives each side's measures."""
        one, two = state.sides
        pads = frozenset(one.pad), frozenset(two.pad)
        key = state.drawer, pads, len(one.order), len(two.order), one.tallies, two.tallies
        if (known := self._clocks.get(key)) is None:
            clock = Clock(state, self.stakes)
            weights = [
                self._weights.of(clock.rounds, player == state.drawer, schedule.interest)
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

    def measures(self, state: Play) -> list[list[float]]:
        """Each side's `MEASURES`, from which the weights are fitted."""
        return self._measures(state, self.fighters(state), self.clock(state), self.ground(state))

    def _measures(
        self, state: Play, fighters: list[Fighter], clock: Clock, ground: claims.Approaches
    ) -> list[list[float]]:
        free = tuple([not each for each in state.control])
        forces = [self._force(state, player, fighters, clock, ground, free) for player in PLAYERS]
        bids, control = (forces[0].bids, forces[1].bids), self.stakes.control
        held = claims.holdings(state, ground.nodes, bids, clock.schedules[0].last_word)
        scores, boons, sides = self._scores(state, clock), self._boons(state, fighters), []
        for index, player in enumerate(PLAYERS):
            force, schedule, ram = forces[index], clock.schedules[index], state.sides[index].ram
            have, need = objectives.standing(state, control, player) if control else (0, 3)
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
                    *threats(force.undrawn, force.later, forces[1 - index].present),
                    *held[index],
                    *claims.prospects(state, player, force.in_play, schedule),
                ]
            )
        return sides

    def chance(self, state: Play) -> float:
        """Player 1's chance to win. Any activation counts as over, and neither PAD may be empty."""
        if state.outcome:
            return result(state.outcome)
        (clock, weights), fighters = self._timed(state), self.fighters(state)
        ground, (one, two) = self.ground(state), state.sides
        key: tuple[object, ...]
        key = clock, ground, state.control, state.cache, one.ram, two.ram, *fighters
        pursued = pursuit.lead(state, self.stakes, clock) if self.stakes.pursued else 0
        key += one.awarded, two.awarded, pursued
        if (chance := self._chances.get(key)) is None:
            first, second = self._measures(state, fighters, clock, ground)
            lead = sum(map(mul, weights[0], first)) - sum(map(mul, weights[1], second))
            chance = self._chances[key] = _likelihood(lead + pursued)
        return chance
