"""How much of the game is left, and what that makes each thing worth."""

from typing import NamedTuple

from operations.aetherium.computer.stakes import Stakes
from operations.aetherium.model.goals import Fixture
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.play import objectives, turns
from operations.aetherium.play.state import Play


class Interest(NamedTuple):
    """How much each aim still matters to one side. Each multiplies some measures' weights."""

    always: float
    holding: float  # the share of the game that is about holding things
    fighting: float  # and the rest
    next_card: float  # the chance that any one of its undrawn cards comes next
    pace: float  # how much more often each program acts, now that others have gone
    last_word: float  # whether it has the game's last activation
    last_word_on_ground: float
    node_at_end: float
    pylon_at_end: float
    node_at_next: float  # at its next recalibration
    pylon_at_next: float
    node_later: float  # at all those after that
    pylon_later: float
    streak_in_1: float  # whether holding a Node at so many more recalibrations would win
    streak_in_2: float
    streak_in_more: float
    control: float
    cache: float
    escape: float
    pursuing: float  # the worth of the goals that `pursuit` values


def activations_left(state: Play) -> int:
    """How many activations remain after this pause, if nothing ends the game early."""
    _, rounds = objectives.rounds(state)
    due = [
        len(side.pad) + (rounds - side.recalibrations - 1) * len(side.order)
        for side in (state.side(state.drawer), state.sides[2 - state.drawer])
    ]
    return max(2 * due[0] - 1, 2 * due[1], 1)


def _fielded(state: Play, player: Player) -> int:
    """How many programs a player has had so far."""
    side, programs = state.side(player), state.table.operation.programs
    late = (p for p in programs if p.player == player and p.round > side.recalibrations + 1)
    return max(len(state.table.cards(player)) - sum(1 for _ in late), len(side.order))


class Schedule:
    """One side's part of the activations that are left."""

    def __init__(self, state: Play, player: Player, stakes: Stakes, left: int) -> None:
        side, drawing = state.side(player), player == state.drawer
        self.player, self.ram = player, turns.full_ram(state, player)  # once it has recalibrated
        self.draws = (left + drawing) // 2
        self.last_word = drawing == bool(left % 2)
        self.undrawn = frozenset(side.pad if self.draws else ())
        self.fresh = len(side.pad) == len(side.order)  # so it may have chosen what comes next
        self.this_round = min(1, self.draws / len(side.pad))
        self.later = max(0, self.draws - len(side.pad)) / len(side.order)
        banks = 1 + int(self.later) if self.this_round == 1 else 0
        at_next, after = [0.0, 0.0], [0.0, 0.0]
        for goal in stakes.banked:
            left = state.table.operation.last_scoring(goal) - side.recalibrations
            if (count := min(banks, left)) > 0:
                at_next[goal.piece is Fixture.PYLON] += goal.points / stakes.spread
                after[goal.piece is Fixture.PYLON] += goal.points / stakes.spread * (count - 1)
        held, need = objectives.standing(state, stakes.streak, player) if stakes.streak else (0, 0)
        short = need - held
        share = (short <= banks) / max(1, state.server.node_count)
        self.interest = Interest(
            1,
            1 - stakes.fighting,
            stakes.fighting,
            1 / len(side.pad),
            _fielded(state, player) / len(side.order) - 1,
            self.last_word,
            self.last_word * sum(stakes.at_end),
            stakes.at_end[0],
            stakes.at_end[1],
            at_next[0],
            at_next[1],
            after[0],
            after[1],
            share * (short == 1),
            share * (short == 2),
            share * (short > 2),
            stakes.control is not None,
            max(stakes.cache_held, stakes.cache_escaped / 2),
            stakes.cache_escaped - stakes.cache_held,
            min(1, sum(map(stakes.weight, stakes.pursued))),
        )

    def turns(self, program: str) -> float:
        """How many more times a program will be activated."""
        return self.later + self.this_round * (program in self.undrawn)


class Clock:
    """The activations left to each side. It reads which cards are undrawn, never their order."""

    def __init__(self, state: Play, stakes: Stakes) -> None:
        left = activations_left(state)
        self.rounds = left / sum(map(len, state.table.collectives))
        self.schedules = [Schedule(state, player, stakes, left) for player in PLAYERS]
