"""Imagining how a game goes on: both sides play greedily, and the cards and dice are sampled."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from msgspec.structs import replace

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.clock import activations_left
from operations.aetherium.computer.estimates import Estimate
from operations.aetherium.computer.ordering import by_urgency
from operations.aetherium.computer.planning import Beam, Plan, Planner, rested
from operations.aetherium.model.layout import PLAYERS, Player, opponent
from operations.aetherium.play import turns
from operations.aetherium.play.actions import Enter
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Phase, Play

QUICK = Beam(shifts=False, rare=0.12)  # how the activations ahead are played
_POSITIONS = 60  # for one of those, for each plan in its beam and each square that it tries
_LAST = 2  # activations, which decide a close game
_TRUST = 0.85  # in what lies beyond each activation, against the value that it has by itself
_URGENT_FIRST = 1.5  # how far the opponent's draws lean to the order that the computer would choose


class Future:
    """A position, its plan if a program is acting, and what has been imagined to follow."""

    def __init__(self, state: Play, line: Plan | None = None) -> None:
        self.state, self.line = state, line
        self._next: dict[Hashable, Future] = {}

    def after(self, event: Hashable, leads_to: Callable[[], Play]) -> "Future":
        if event not in self._next:
            self._next[event] = Future(leads_to())
        return self._next[event]


def entries(state: Play) -> list[Enter]:
    """The squares to enter at: out of the noise if any is, nearest a Node or the middle first."""
    server, squares = state.server, turns.entry_squares(state)
    middle = server.grid.nth(server.ground, server.ground.bit_count() // 2)
    aims = [node.at for node in state.layout.nodes] or [middle]
    safe = squares & server.grid.fitting(server.ground, state.active.card.base)
    options = server.grid.squares(safe or squares)
    return [Enter(at) for at in sorted(options, key=lambda at: min(map(at.separation, aims)))]


def with_pad(state: Play, player: Player, pad: tuple[str, ...]) -> Play:
    return state.with_side(player, replace(state.side(player), pad=pad, ordered=True))


def undrawn(state: Play) -> Play:
    """The position with any card that is drawn, but has yet to act, put back."""
    if state.activation is None:
        return state
    pad = (state.active.card.id, *state.side(state.player).pad)
    return replace(with_pad(state, state.player, pad), activation=None, drawer=state.player)


def _picked(chances: Sequence[float], fate: float) -> tuple[int, float]:
    """The index that a number from 0 to 1 picks by these chances, and a number for the next."""
    fate *= sum(chances)
    for index, chance in enumerate(chances):
        if fate < chance:
            return index, fate / chance
        fate -= chance
    return 0, 0.5


class Imagination:
    """Plays futures out for one player. `positions` counts those that it has valued.

    It plans as widely as `sharp` where a missed combination would cost most: in the opponent's
    reply, and in the game's last activations.
    """

    def __init__(self, player: Player, appraiser: Appraiser, sharp: Beam = QUICK) -> None:
        self.player, self.appraiser, self.positions, self._sharp = player, appraiser, 0, sharp

    def guessed(self, view: Play) -> Play:
        """The view with the opponent's hidden cards in the order that suits them."""
        between, enemy = rested(view), opponent(self.player)
        if between.outcome or between.side(enemy).pad != view.side(enemy).pad:
            return view
        return with_pad(view, enemy, by_urgency(between, enemy, self.appraiser))

    def planned(self, future: Future, *, reply: bool = False) -> Plan:
        if future.line is None:
            state = future.state
            sharp = reply or activations_left(undrawn(state)) <= _LAST
            beam = self._sharp if sharp else QUICK
            planner = Planner(state, self.appraiser, beam, _POSITIONS * beam.width * beam.breadth)
            future.line = planner.lines()[0]
            self.positions += planner.positions
        return future.line

    def _ordered(self, state: Play) -> Play:
        for player in () if state.outcome else PLAYERS:
            if not state.side(player).ordered:
                self.positions += 1
                state = with_pad(state, player, by_urgency(state, player, self.appraiser))
        return state

    def _drawn(self, state: Play, index: int) -> Play:
        state = self._ordered(state)
        pad = state.side(state.drawer).pad
        pad = (pad[index], *pad[:index], *pad[index + 1 :])
        return turns.proceed(with_pad(state, state.drawer, pad), [])

    def acting(self, future: Future, card: float, token: float) -> Future:
        """Play a future on to where a program acts, or the game has ended."""
        while not (state := future.state).outcome:
            if state.activation is None:
                hidden = 0 if state.drawer == self.player else len(state.side(state.drawer).pad)
                index = int(card**_URGENT_FIRST * hidden)
                future = future.after(index, partial(self._drawn, state, index))
            elif state.phase is Phase.ACTING:
                break
            elif state.roll:
                ways = [way for way in outcomes(state) if state.pack.token_rolled(way.faces[0])]
                index, token = _picked([float(way.chance) for way in ways], token)
                future = future.after(index, ways[index].state)
            else:
                future = future.after(None, partial(_entered, state))
        return future

    def ended(self, future: Future, dice: float) -> tuple[Future, Estimate]:
        """Play a future's activation out. Also gives how far its dice fell below their mean."""
        line, luck = self.planned(future), Estimate()
        for number, roll in enumerate(line.rolls):
            index, dice = _picked([branch.chance for branch in roll], dice)
            luck += roll[index].luck
            if index:
                other = future.after((number, index), partial(_same, roll[index].state))
                future, later = self.ended(other, dice)
                return future, luck + later
        return future.after("end", lambda: self._ordered(rested(line.state))), luck

    def worth(self, future: Future, fates: Sequence[tuple[float, float]]) -> Estimate:
        """The player's prospects, after one imagined activation for each of the `fates`.

        A fate is two numbers from 0 to 1, which pick the card and the dice. The dice's luck is
        taken out again, which leaves the mean as it is, with less noise.
        """
        self.positions += 1
        worth, weight, luck = Estimate(), 1.0, Estimate()
        for number, (card, dice) in enumerate(fates, 1):
            future = self.acting(future, card, dice)
            line = self.planned(future, reply=number == 2)
            own = future.state.player == self.player
            value = luck + (line.estimate if own else line.estimate.opposite)
            if number == len(fates) or future.state.outcome:
                break
            worth, weight = worth + value * (weight * (1 - _TRUST)), weight * _TRUST
            future, owed = self.ended(future, dice)
            luck = luck + owed if own else luck - owed
        return worth + value * weight


def _same(state: Play) -> Play:
    return state


def _entered(state: Play) -> Play:
    return turns.imagined_entry(state, entries(state)[0].at, [])
