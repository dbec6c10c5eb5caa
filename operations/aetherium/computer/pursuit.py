"""Valuing any goal that has no measures of its own, by how near each side is to meeting it.

One side's prospects are the other's loss, so the same terms make the computer pursue and deny.
"""

from functools import lru_cache
from math import exp
from typing import NamedTuple

from operations.aetherium.computer.claims import cache_squares
from operations.aetherium.computer.clock import Clock
from operations.aetherium.computer.distances import way_to
from operations.aetherium.computer.stakes import Stakes
from operations.aetherium.model.goals import Feat, Goal, Moment, What
from operations.aetherium.model.layout import Player, opponent
from operations.aetherium.play import capturing, objectives
from operations.aetherium.play.state import Model, Play

_UNENTERED = 9  # how far from everything a model is taken to be until it enters


def _logistic(x: float) -> float:
    return 1 / (1 + exp(-max(x, -40)))


@lru_cache(maxsize=8192)
def _arrival(distance: int, cs: int, turns: float) -> float:
    """The rough chance of being at a goal in so many activations. Nearer is always better."""
    if not distance:
        return 1
    needed = distance / max(cs, 1)
    in_time = _logistic(2 * (turns - needed)) * min(turns, 1)
    return float(0.8 * in_time * (0.4 + 0.6 * 0.7**needed) + 0.08 * 0.95**distance)


def _health(model: Model) -> float:
    return min(model.stability / model.card.stability, 1) if model.in_play else 0


class _Outlook:
    """What each feat may be expected to count when it is judged: `soon`, or at the game's end."""

    def __init__(self, state: Play, clock: Clock, *, soon: bool) -> None:
        self._state, self._clock, self._soon = state, clock, soon

    def _reaching(self, models: list[Model], squares: int) -> list[float]:
        """For each program, the chance that one of these models gets to some squares."""
        if not squares:
            return []
        ways = {n: way_to(self._state.server, squares, n) for n in {m.card.base for m in models}}
        best: dict[str, float] = {}
        for model in models:
            if model.in_play:
                card, when = model.card, self._clock.schedules[model.player - 1]
                turns = when.turns(card.id) - (when.later if self._soon else 0)
                distance = ways[card.base][model.at] if model.bit else _UNENTERED
                chance = _arrival(distance, card.cs, turns) * (0.75 + 0.25 * _health(model))
                best[card.id] = max(best.get(card.id, 0), chance)
        return list(best.values())

    def _side(self, player: Player) -> list[Model]:
        return [model for model in self._state.models if model.player == player]

    def _control(self, feat: Feat, player: Player) -> list[float]:
        state, sides = self._state, (self._side(player), self._side(opponent(player)))
        if not feat.piece:
            own, other = (sum(self._reaching(side, state.zone(feat.zone))) for side in sides)
            return [_logistic(4 * (own - other - 0.4))]
        chances = []
        for index in objectives.pieces(state, feat):
            beside = state.server.beside[index]
            own, other = (max(self._reaching(side, beside), default=0) for side in sides)
            chances.append(1 - 0.3 * other if state.control[index] == player else 0.35 * own)
        return chances

    def _cache(self, feat: Feat, player: Player, models: list[Model]) -> float:
        state = self._state
        if state.cache is None:
            return 0
        if state.cache.carrier is None:
            return 0.3 * max(self._reaching(models, cache_squares(state)), default=0)
        carrier = [model for model in models if model.id == state.cache.carrier and model.bit]
        if not carrier or feat.what is What.CARRIES:
            return objectives.amount(state, feat, player)
        return 0.5 + 0.3 * max(self._reaching(carrier, capturing.exits(state, player)), default=0)

    def _closing(self, player: Player, targets: list[Model]) -> float:
        """How near a player's nearest model is to any of some enemies, from 0 to 1."""
        own = [model.at for model in self._side(player) if model.bit]
        apart = [at.distance(target.at) for target in targets if target.bit for at in own]
        return 0.9 ** min(apart) if apart else 0

    def chances(self, feat: Feat, player: Player) -> list[float]:
        """For each thing that a feat could count, the chance that it will."""
        state, models = self._state, objectives.named(self._state, feat, player)
        match feat.what:
            case What.CONTROLS:
                return self._control(feat, player)
            case What.IS_IN if feat.enemy:  # they will not walk there
                way = way_to(state.server, state.zone(feat.zone))
                return [0.6 ** way.of(model) for model in models if model.bit]
            case What.IS_IN:
                turned = [m for m in models if feat.facing in (None, m.facing)]
                askew = [m for m in models if m.card not in (each.card for each in turned)]
                zone = state.zone(feat.zone)
                return [
                    *self._reaching(turned, zone),
                    *(0.8 * n for n in self._reaching(askew, zone)),
                ]
            case What.CARRIES | What.ESCAPES:
                return [self._cache(feat, player, models)]
            case What.DAMAGES | What.ATTACKS:
                done = objectives.amount(state, feat, player)
                return [*[1.0] * done, 0.3 * self._closing(player, models)]
            case What.BY_HAND:
                return [1.0] * objectives.amount(state, feat, player)
        health: dict[str, float] = {}
        for model in models:
            health[model.card.id] = (
                health.get(model.card.id, 0) + _health(model) / model.card.models
            )
        if feat.what is What.SURVIVES:
            return [0.4 + 0.5 * left for left in health.values() if left]
        closing = 0.1 * self._closing(player, models)
        return [0.5 * (1 - left) + closing if left else 1 for left in health.values()]

    def count(self, goal: Goal, player: Player) -> float:
        """How many times a goal may be expected to count, each time that it is judged."""
        if goal.each:
            return sum(self.chances(goal, player))
        have = need = 0.0
        for feat in goal.feats:
            takes = objectives.needed(self._state, feat, player)
            have += sum(sorted(self.chances(feat, player), reverse=True)[:takes])
            need += takes
        return float((have / need) ** (1 if need == 1 else 1.5))


def _scorings(state: Play, goal: Goal, player: Player, late: _Outlook, soon: _Outlook) -> float:
    """How many times a player may be expected to have scored a goal, when the game ends."""
    if goal.when is Moment.END:
        return late.count(goal, player)
    kept = objectives.count(state, goal, player)
    if goal.latched:
        return kept + 0.7 * max(late.count(goal, player) - kept, 0)
    done, last = state.side(player).recalibrations, state.table.operation.last_scoring(goal)
    coming = soon.count(goal, player) if goal.first <= done + 1 <= last else 0
    later = max(min(last, state.table.operation.rounds) - max(done + 1, goal.first - 1), 0)
    return kept + coming + (0.7 * later * late.count(goal, player) if later else 0)


class Pursuits(NamedTuple):
    """A side's prospects in these goals: points, in spreads, and the way to an outright win."""

    pursued_points: float = 0
    pursued_wins: float = 0


def pursuits(state: Play, stakes: Stakes, clock: Clock, player: Player) -> Pursuits:
    late, soon = _Outlook(state, clock, soon=False), _Outlook(state, clock, soon=True)
    points = wins = 0.0
    for goal in (goal for goal in stakes.pursued if player in goal.players):
        if goal.scores:
            points += goal.points * _scorings(state, goal, player, late, soon) / stakes.spread
        elif goal.streak:
            held, need = objectives.standing(state, goal, player)
            wins += (held + 1) * (soon.count(goal, player) + late.count(goal, player)) / 2 / need
        else:
            wins += late.count(goal, player)
    return Pursuits(points, wins)
