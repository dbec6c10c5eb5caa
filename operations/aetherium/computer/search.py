"""Looking ahead: each candidate is followed by a few activations of greedy play by both sides.

The opponent's PAD is hidden, so every round of the search deals it anew.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.goal_values import goal_values
from operations.aetherium.computer.planning import Line, Planner, Style
from operations.aetherium.model.layout import Player, opponent
from operations.aetherium.play import referee, turns
from operations.aetherium.play.actions import SYMBOLS, EndActivation, Enter, OrderPad
from operations.aetherium.play.state import Phase, Play
from operations.core.dice import Rolled

_QUICK = Style(shifts=False)  # how the activations ahead are played
CARELESS = 0.15  # how much worse than the best a candidate chosen by chance may be
STATIC = 0.3  # the weight of a candidate's own value beside what follows it


class Effort(NamedTuple):
    """`candidates` are each followed `depth` activations on, until `positions` have been valued.

    With no `depth` there is no looking ahead, and chance picks among the candidates.
    Whatever the pack, a plan and all that follows it stop at about `most` positions.
    """

    style: Style
    most: int
    candidates: int = 1
    depth: int = 0
    positions: int = 0


def entry(state: Play) -> Enter:
    """Out of the noise, and towards the nearest Node or else the middle."""
    server, squares = state.server, turns.entry_squares(state)
    middle = server.grid.nth(server.ground, server.ground.bit_count() // 2)
    aims = [node.at for node in state.layout.nodes] or [middle]
    safe = squares & server.grid.fitting(server.ground, state.active.card.base)
    options = server.grid.squares(safe or squares)
    return Enter(min(options, key=lambda square: min(map(square.separation, aims))))


class Search:
    def __init__(self, player: Player, effort: Effort, random: Random) -> None:
        self.player, self.effort, self.positions = player, effort, 0
        self._random = random

    def plan(self, state: Play, style: Style, most: int) -> list[Line]:
        planner = Planner(state, style, most)
        lines = planner.lines()
        self.positions += planner.positions
        return lines

    @property
    def _left(self) -> int:
        return self.effort.most - self.positions

    def _dealt(self, state: Play, deal: Sequence[str]) -> Play:
        """With the opponent's cards in one possible order."""
        enemy = opponent(self.player)
        side = state.side(enemy)
        order, pad = (tuple(id for id in deal if id in ids) for ids in (side.order, side.pad))
        return state.with_side(enemy, replace(side, order=order, pad=pad))

    def _followed(self, state: Play, depth: int, seed: int) -> float:
        """What a position between activations is worth after `depth` more of them."""
        luck = 0.0
        while depth and not state.outcome and self._left > 0:
            if state.roll:
                symbol = (seed + state.activations * 7 // 2) % len(SYMBOLS) + 1
                faces = state.roll.dice[0].faces
                face = next(face for face in faces if state.pack.token_rolled(face) == symbol)
                state, _ = referee.apply(state, Rolled((face,)))
            elif state.phase is Phase.ORDERING:
                state, _ = referee.apply(state, OrderPad(state.side(state.player).order))
            elif state.phase is Phase.ENTERING:
                state = turns.imagined_entry(state, entry(state).at, [])
            else:
                line = self.plan(state, _QUICK, self._left)[0]
                luck += line.luck if state.player == self.player else -line.luck
                state, depth = finished(line.state), depth - 1
        self.positions += 1
        return luck + Appraiser(_undrawn(state), self.player).value(state)

    def best(self, starts: list[tuple[Play, float, float]], depth: int) -> int:
        """Which of some positions is best; each comes with its luck and its own value."""
        enemy = starts[0][0].side(opponent(self.player))
        cards = sorted(
            {id for state, *_ in starts for id in state.side(opponent(self.player)).order}
        )
        self._random.shuffle(cards)
        # Each of the opponent's undrawn cards takes its turn at coming first.
        firsts = [id for id in cards if id in enemy.pad] or cards
        totals, rounds = dict.fromkeys(range(len(starts)), 0.0), 0
        while len(totals) > 1 and (not rounds or self.positions < self.effort.positions):
            self._random.shuffle(cards)
            deal = sorted(cards, key=lambda id: id != firsts[rounds % len(firsts)])
            seed = self._random.randrange(len(SYMBOLS))
            best = next(iter(totals))
            for index in totals:
                state, luck, value = starts[index]
                ahead = luck + self._followed(self._redrawn(state, deal), depth, seed)
                totals[index] += STATIC * value + (1 - STATIC) * ahead
            if self._left <= 0:  # a round that was cut short compares unlike with unlike
                return best
            rounds += 1
            keep = max(2, len(totals) * 3 // 4) if rounds < 2 * len(cards) else 1
            totals = dict(sorted(totals.items(), key=lambda item: -item[1])[:keep])
        return next(iter(totals))

    def _redrawn(self, state: Play, deal: Sequence[str]) -> Play:
        """The deal comes before the next card is drawn."""
        state = self._dealt(state, deal)
        if state.activation:
            return finished(state)
        return state if state.outcome else turns.proceed(state, [])

    def activation(self, state: Play) -> Line:
        lines = self.plan(state, self.effort.style, self.effort.most)
        lines = _varied(lines, self.effort.candidates)
        if not self.effort.depth:
            good = [line for line in lines if line.value > lines[0].value - CARELESS]
            return lines[0] if lines[0].state.outcome else self._random.choice(good)
        starts = [(line.state, line.luck, line.value) for line in lines]
        # Near the end it pays to look all the way, and see the result rather than guess it.
        depth, left = self.effort.depth, 2 * goal_values(state).draws + 1
        return lines[self.best(starts, left if left <= 2 * depth + 1 else depth)]

    def order(self, state: Play) -> tuple[str, ...]:
        """The programs with most to gain go first, unless looking ahead finds better."""
        side = state.side(self.player)

        def led_by(order: tuple[str, ...]) -> Play:
            return state.with_side(self.player, replace(side, order=order, pad=order, ordered=True))

        def gain(id: str) -> float:
            order = (id, *(other for other in side.order if other != id))
            drawn = turns.draw(led_by(order), self.player, [])
            if drawn.phase is not Phase.ACTING or drawn.player != self.player:
                return 0
            lines = self.plan(drawn, _QUICK, self.effort.most // len(side.order))
            return lines[0].value - next(line.value for line in lines if not line.actions)

        eager = tuple(sorted(sorted(side.order), key=gain, reverse=True))
        if not self.effort.depth:
            return eager
        orders = [eager, eager[::-1], *(eager[n:] + eager[:n] for n in range(1, len(eager)))]
        orders += [
            tuple(self._random.sample(eager, len(eager))) for _ in range(self.effort.candidates)
        ]
        orders = list(dict.fromkeys(orders))[: (self.effort.candidates + 1) // 2]
        starts = [(led_by(order), 0.0, 0.0) for order in orders]
        return orders[self.best(starts, min(2 * len(eager), 3 * self.effort.depth))]


def finished(state: Play) -> Play:
    return state if state.outcome else turns.end_activation(state, EndActivation(), [])


def _undrawn(state: Play) -> Play:
    """With the card that has just been drawn put back, since it has yet to act."""
    if state.activation is None:
        return state
    side = state.side(state.player)
    return state.with_side(state.player, replace(side, pad=(state.active.card.id, *side.pad)))


def _varied(lines: list[Line], count: int) -> list[Line]:
    """The best lines, without those that differ from a better one by only a step."""
    chosen: dict[object, Line] = {}
    for line in lines:
        state = line.state
        acted = (state.models[id] for id in (state.activation.models if state.activation else ()))
        places = tuple((model.at.x // 2, model.at.y // 2) for model in acted)
        health = tuple((model.stability, len(model.conditions)) for model in state.models)
        ground = state.server.solid, state.server.resistors.bit_count()
        chosen.setdefault((places, health, state.control, state.cache, ground), line)
        if len(chosen) == count:
            break
    return list(chosen.values())
