"""A game cut into activations, and each of those into decisions and rolls.

A review reads a game only through here, which takes out whatever is still secret.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from operations.aetherium.computer.advice import REVIEW
from operations.aetherium.model.cards import Card
from operations.aetherium.model.layout import PLAYERS, Player
from operations.aetherium.model.table import Seat
from operations.aetherium.play import objectives
from operations.aetherium.play.actions import Attack, Override
from operations.aetherium.play.events import Drawn, Recalibrated, ShutOut
from operations.aetherium.play.game import Position
from operations.aetherium.play.recap import Recap
from operations.aetherium.play.state import Phase, Play
from operations.core.dice import Rolled
from operations.core.rules import Action
from operations.core.tree import Step

Steps = Sequence[Step[Position]]

_USUAL = 80  # decisions; each doubling beyond it halves the search, so that no review takes long


class Decision(Struct, frozen=True):
    """What a player did after `start` steps, up to a roll or the end of the activation.

    `view` is for the computer to judge from, and not to be shown.
    """

    start: int
    view: Play
    actions: tuple[Action, ...]
    seed: int
    positions: int = REVIEW


class PlayedRoll(Struct, frozen=True):
    """The roll that was made after `start` steps."""

    start: int
    before: Play
    faces: tuple[int, ...]


class PlayedActivation(Struct, frozen=True):
    """An activation that is over: steps `start` up to `end`. Its states are an onlooker's.

    It is `by_hand` if the players overrode anything in it, or before the next. So is resigning.
    """

    number: int
    round: int
    player: Player
    card: Card
    start: int
    end: int
    before: Play
    after: Play
    story: str
    decisions: tuple[Decision, ...]
    throws: tuple[PlayedRoll, ...]
    by_hand: bool

    def own(self, chance: float) -> float:
        """A chance of player 1's as the acting player's, or the other way round."""
        return chance if self.player == 1 else 1 - chance

    def rolls_before(self, decision: Decision) -> int:
        return sum(throw.start < decision.start for throw in self.throws)


class _Draw(Struct, frozen=True):
    """A card drawn. `shown` lists every card drawn from the same PAD, earlier or later."""

    number: int
    player: Player
    card: Card
    start: int
    shown: list[str]


def _draws(steps: Steps) -> Iterator[_Draw]:
    shown: dict[int | None, list[str]] = {player: [] for player in PLAYERS}
    number = 0
    for count, step in enumerate(steps, 1):
        for event in step.events:
            if isinstance(event, Recalibrated):
                shown[event.player] = []
            elif isinstance(event, Drawn):
                number += 1
                shown[event.player].append(event.program)
                player = PLAYERS[event.player != 1]
                yield _Draw(number, player, event.card, count, shown[player])


def _state(steps: Steps, count: int) -> Play:
    state = steps[count - 1].state
    assert isinstance(state, Play)
    return state


def closes(before: Play, after: Play) -> bool:
    """Whether a step ended the activation."""
    return after.activation is None or after.activations != before.activations


def _view(state: Play, draw: _Draw, over: bool) -> Play:
    """The acting player's view. While their PAD is secret, it has only the order drawn so far."""
    if over and state.table.seat(draw.player) is not Seat.FRIEND:
        return state.view(draw.player)
    state, shown = state.view(None), draw.shown
    side = state.side(draw.player)
    order, pad = (
        tuple(sorted(ids, key=lambda id: shown.index(id) if id in shown else len(shown)))
        for ids in (side.order, side.pad)
    )
    return state.with_side(draw.player, replace(side, order=order, pad=pad))


def _decisions(steps: Steps, draw: _Draw, end: int, over: bool) -> Iterator[Decision]:
    """An activation's decisions, but for those that lead up to something done by hand.

    The computer cannot know what that is worth.
    """
    start = draw.start
    for index in range(draw.start, end):
        before, action, after = _state(steps, index), steps[index].action, _state(steps, index + 1)
        closing = closes(before, after)
        by_hand = isinstance(action, Override) or (not closing and after.active.by_hand)
        if by_hand or before.phase is not Phase.ACTING or isinstance(action, Rolled):
            start = index + 1
        elif closing or isinstance(action, Attack):
            actions = tuple(step.action for step in steps[start : index + 1])
            # The seed owes nothing to the game's, which holds the dice to come.
            yield Decision(start, _view(_state(steps, start), draw, over), actions, draw.number)


def _end(steps: Steps, draw: _Draw) -> int | None:
    for count in range(draw.start, len(steps) + 1):
        state = _state(steps, count)
        if state.activation is None or state.activations != draw.number:
            return count
    return None


def _story(steps: Steps, draw: _Draw, end: int) -> str:
    own = tuple(steps[draw.start : end])
    last = steps[end - 1].events
    if any(isinstance(e, ShutOut) and (e.player, e.card) == (draw.player, draw.card) for e in last):
        return f"{draw.card.title} had no room to enter."
    if not own:
        return f"{draw.card.title} could not act."
    return Recap(draw.player, draw.start, _state(steps, draw.start), own).line


def activations(steps: Steps, positions: int = REVIEW) -> list[PlayedActivation]:
    """The finished activations of a line of play, from its first step, not yet judged."""
    last = steps[-1].state if steps else None
    if not isinstance(last, Play):
        return []
    over = last.outcome is not None
    draws = list(_draws(steps))
    spans = [(draw, end) for draw in draws if (end := _end(steps, draw))]
    decisions = [list(_decisions(steps, draw, end, over)) for draw, end in spans]
    positions >>= (max(sum(map(len, decisions)) - 1, 0) // _USUAL).bit_length()
    found = []
    for (draw, end), made in zip(spans, decisions, strict=True):
        before = _state(steps, draw.start).view(None)
        # A game that is resigned between activations still ends on its result.
        after = last if over and draw.number == last.activations else _state(steps, end)
        until = draws[draw.number].start if draw.number < len(draws) else None
        throws = (
            PlayedRoll(index, _state(steps, index).view(None), action.faces)
            for index in range(draw.start, end)
            if isinstance(action := steps[index].action, Rolled)
        )
        found.append(
            PlayedActivation(
                draw.number,
                objectives.rounds(before)[0],
                draw.player,
                draw.card,
                draw.start,
                end,
                before,
                after.view(None),
                _story(steps, draw, end),
                tuple(replace(each, positions=positions) for each in made),
                tuple(throws),
                any(isinstance(step.action, Override) for step in steps[draw.start : until]),
            )
        )
    return found
