"""Choosing among a few candidates, by racing them through the same imagined futures."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.clock import activations_left
from operations.aetherium.computer.futures import QUICK, Future, Imagination, entries, with_pad
from operations.aetherium.computer.ordering import by_urgency
from operations.aetherium.computer.planning import Beam, Plan, Planner, rested
from operations.aetherium.computer.temper import Temper
from operations.aetherium.model.abilities import Verb
from operations.aetherium.play import turns
from operations.aetherium.play.actions import Attack, EndActivation, Enter
from operations.aetherium.play.state import Phase, Play
from operations.core.rules import Action

_STRATA = 4  # in so many futures, each card and each roll takes its fair share of its results
_MOST_FUTURES = 96
_SURE = 2.5  # standard errors behind the leader, at which a candidate drops out
_LEAST = 5  # positions for an imagined activation, without which no race is begun
_USUAL = 20  # models in a game, up to which a position costs about the same to value
_HUNCH = 1.5  # how many futures a candidate's own value counts as
_SHOCK = 0.04  # a loss of utility to a reply, at which a plan is in doubt
_FINALISTS = 4
_TRIFLE = 0.0005  # a utility that is not worth more search


class Effort(NamedTuple):
    """A search's budget: `candidates` followed for `depth` activations, within `positions`.

    With no more than twice its `depth` left, or than `endgame`, it follows them to the end.
    """

    style: Beam
    positions: int
    candidates: int = 1
    depth: int = 0
    endgame: int = 0
    temper: Temper = Temper()
    sharp: Beam = QUICK


def _fitting(effort: Effort, view: Play) -> Effort:
    """Scale an effort down for a game with many models, or an activation with many rolls."""
    share = min(1, _USUAL / len(view.models)) ** 1.6
    if view.activation:
        card = view.active.card
        # It thinks again after each roll.
        again = sum(exe.uses * exe.total(Verb.ATTACKS) for exe in card.exes)
        rolls = len(view.active.budgets) * (1 + again)
        share *= 1 / (4 * card.models) if view.phase is Phase.ENTERING else 1 / (1 + rolls) ** 0.8
    candidates = ceil(effort.candidates * sqrt(share))
    return effort._replace(positions=int(effort.positions * share), candidates=candidates)


def until_a_roll(line: Plan) -> tuple[Action, ...]:
    """All of a line that can be played before thinking again."""
    if line.rolls:
        before = tuple(takewhile(lambda action: not isinstance(action, Attack), line.actions))
        return line.actions[: len(before) + 1]
    return (*line.actions, EndActivation()) if line.state.acting else line.actions


def _beaten(results: list[float], leader: list[float]) -> bool:
    """Whether a candidate is so surely no better than the leader that it can be dropped."""
    gaps = [best - own for own, best in zip(results, leader, strict=True)]
    mean = sum(gaps) / len(gaps)
    error = sqrt(sum([(gap - mean) ** 2 for gap in gaps]) / (len(gaps) - 1) / len(gaps))
    return _SURE * error * (1 + _STRATA / len(gaps)) - mean < _TRIFLE


class Search(Imagination):
    """One choice of the computer's: an activation, a PAD's order, or a square to enter at."""

    def __init__(self, view: Play, effort: Effort, random: Random) -> None:
        super().__init__(view.player, Appraiser(view, effort.temper), effort.sharp)
        self.effort, self._random, self.view = _fitting(effort, view), random, self.guessed(view)

    def fates(self, depth: int) -> Iterator[list[tuple[float, float]]]:
        """The fates for `worth`, one list for each future, sampled so that they spread evenly."""
        random = self._random
        for _ in range(_MOST_FUTURES // _STRATA):
            strata = [random.sample(range(_STRATA), _STRATA) for _ in range(2 * depth)]
            for row in zip(*strata, strict=True):
                numbers = [(each + random.random()) / _STRATA for each in row]
                yield list(zip(numbers[::2], numbers[1::2], strict=True))

    def race(self, futures: Sequence[Future], depth: int) -> list[int]:
        """The futures' indices, the best first. All meet the same fates; the weaker drop out."""
        ranking = [*range(len(futures))]
        results: dict[int, list[float]] = {index: [] for index in ranking}
        start, end = self.positions, self.effort.positions
        if end - start < _LEAST * len(futures) * depth:
            return ranking
        hunches = [_HUNCH * each.line.value if each.line else 0 for each in futures]
        for count, fates in enumerate(self.fates(depth), 1):
            for index, found in results.items():
                # A round that was cut short would compare unlike with unlike.
                if len(results) == 1 or self.positions > end:
                    return ranking
                found.append(self.worth(futures[index], fates).utility)
            keep = ceil(len(futures) ** (1 - (self.positions - start) / max(1, end - start)))
            best, *rest = sorted(results.items(), key=lambda item: -sum(item[1], hunches[item[0]]))
            ranking = [*dict.fromkeys([best[0], *dict(rest), *ranking])]
            if count >= _STRATA:
                rest = [item for item in rest if not _beaten(item[1], best[1])]
            results = dict([best, *(rest[: max(1, keep - 1)] if count > 1 else rest)])
        return ranking

    @property
    def depth(self) -> int:
        """How many activations to look through, this one included. Near the end, all of them."""
        between, depth = rested(self.view), self.effort.depth
        left = 0 if between.outcome else activations_left(between)
        return 1 + (left if left <= max(2 * depth, self.effort.endgame) else depth)

    def planner(self) -> Planner:
        return Planner(self.view, self.appraiser, self.effort.style, self.effort.positions // 3)

    def lines(self) -> list[Plan]:
        """The ways to play the activation that were tried, by their own value, the best first."""
        planner = self.planner()
        lines = planner.lines()
        self.positions += planner.positions
        return lines

    def _holds_up(self, future: Future, rival: Plan) -> bool:
        """Whether a plan is far ahead, or worth about as much after the reply as it looked."""
        if self.planned(future).value > rival.value + _SHOCK:
            return True
        worths = [self.worth(future, fates).utility for fates in islice(self.fates(2), _STRATA)]
        return sum(worths) / _STRATA > self.planned(future).value - _SHOCK

    def best(self, lines: list[Plan]) -> Plan:
        """The plan to play. Unless it has looked ahead, it takes a free shot that costs little."""
        line = self._winner(lines)
        if line.rolls or self.depth > 1:
            return line
        shots = (each for each in lines if each.rolls and each.actions[:-1] == line.actions)
        return next((each for each in shots if each.value > line.value - _SHOCK), line)

    def _winner(self, lines: list[Plan]) -> Plan:
        """The winner of a race. With no depth, it races only if the first plan fails a check."""
        if self.effort.temper.careless:
            return lines[0]
        lines = _varied(lines, self.effort.candidates)
        futures = [Future(self.view, line) for line in lines]
        if len(lines) == 1 or (self.depth == 1 and self._holds_up(futures[0], lines[1])):
            return lines[0]
        ranking = self.race(futures, max(self.depth, 2))
        if 0 < self.effort.depth == self.depth - 1 and self.positions < self.effort.positions / 3:
            # So easy a race saw little happen, as when the sides are apart. Look twice as far.
            finalists = ranking[:_FINALISTS]
            final = self.race([futures[index] for index in finalists], 2 * self.depth - 1)
            return lines[finalists[final[0]]]
        return lines[ranking[0]]

    def order(self) -> tuple[str, ...]:
        """The best PAD among a first guess, its reverse, and it with one card first or last."""
        if self.effort.temper.careless:
            cards = sorted(self.view.table.cards(self.player), key=lambda card: -card.points)
            return tuple(card.id for card in cards if card.id in self.view.side(self.player).pad)
        guess = by_urgency(self.view, self.player, self.appraiser)
        if not self.effort.depth:
            return guess
        rests = [(card, [other for other in guess if other != card]) for card in guess]
        orders = [(card, *rest) for card, rest in rests] + [(*rest, card) for card, rest in rests]
        orders = list(dict.fromkeys([*orders, guess[::-1]]))[: self.effort.candidates]
        futures = [Future(with_pad(self.view, self.player, order)) for order in orders]
        return orders[self.race(futures, min(2 * len(guess) + 1, 2 + 2 * self.effort.depth))[0]]

    def entry(self) -> Enter:
        options = entries(self.view)[: self.effort.candidates if self.effort.depth else 1]
        futures = [Future(turns.imagined_entry(self.view, each.at, [])) for each in options]
        return options[self.race(futures, 1 + min(2, self.effort.depth))[0]]


def _varied(lines: list[Plan], count: int) -> list[Plan]:
    """The best lines, without those that begin as a better one does, or differ by only a step.

    Half are the best of each kind, so that a plan which looks poor until it is tried gets its turn.
    """
    chosen: dict[tuple[Action, ...], Plan] = {}
    for share, grain in ((0.5, 6), (1, 2)):
        kinds = set()
        for line in lines:
            if len(chosen) >= ceil(count * share):
                break
            state = line.state
            places = [(model.at.x // grain, model.at.y // grain) for model in state.acting]
            health = [(model.stability, len(model.conditions)) for model in state.models]
            aims = [action.target for action in line.actions if isinstance(action, Attack)]
            ground = state.server.solid if grain == 2 else state.server.solid.bit_count()
            ram = state.sides[0].ram, state.sides[1].ram  # whose worth shows only in what follows
            kind = *places, *health, *aims, state.control, state.cache, ground, ram
            if kind not in kinds:
                kinds.add(kind)
                chosen.setdefault(until_a_roll(line), line)
    return sorted(chosen.values(), key=lambda line: -line.value)
