"""Searching one activation, through the referee, for the plainest line that meets its goals.

A line is plainer if it has fewer tricks. A trick is a shift, an .EXE, or one model's move
for the sake of another.
"""

from collections.abc import Hashable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from operations.aetherium.learn.challenges import PLAYER, Exercise
from operations.aetherium.model.goals import Feat, What
from operations.aetherium.play import capturing, legal, moving, objectives, referee
from operations.aetherium.play.actions import Adjust, EndActivation, Move, RunExe, Shift
from operations.aetherium.play.spending import actor, spendable
from operations.aetherium.play.state import Phase, Play
from operations.core.rules import Action

_ASIDE = 2  # the CS that it takes a model to step out of another's way


class Found(NamedTuple):
    """With no `line`, the search was `complete` only if there is none within its tricks."""

    line: tuple[Action, ...] | None
    tricks: int
    complete: bool
    positions: int


def _reserve(state: Play, feats: Sequence[Feat]) -> int:
    """The CS that a model must still have after a move, for a capture or an escape."""
    costs = [state.house.escape_cs for feat in feats if feat.what is What.ESCAPES]
    for feat in feats:
        if feat.piece and objectives.amount(state, feat, PLAYER) < objectives.needed(
            state, feat, PLAYER
        ):
            pieces = (n for n in objectives.pieces(state, feat) if state.control[n] != PLAYER)
            costs += [capturing.capture_cost(state, index, PLAYER) for index in pieces]
    return min(costs, default=0)


def _moves(
    state: Play, feats: Sequence[Feat], resting: int | None, helping: bool
) -> Iterator[Move]:
    reserve, movers = _reserve(state, feats), moving.movers(state)
    aside = _ASIDE if helping and len(movers) > 1 and not state.active.card.linked else 0
    for model in movers:
        if model.id != resting and (most := max(spendable(state, model) - reserve, aside)) > 0:
            for layer in moving.destinations(state, model)[: most + 1]:
                yield from (Move(model.at, to) for to in state.server.grid.squares(layer))


def _worth_trying(
    state: Play, feats: Sequence[Feat], resting: int | None, helping: bool
) -> Iterator[Action]:
    """`resting` has just moved, and one move goes wherever two would."""
    if state.phase is not Phase.ACTING:
        yield from legal.actions(state)
        return
    verbs = {feat.what for feat in feats}
    if What.SURVIVES in verbs:
        yield EndActivation()
    yield from legal.captures(state)
    yield from legal.cache_actions(state)
    if verbs & {What.ATTACKS, What.DAMAGES, What.DELETES}:
        yield from legal.attacks(state)
    own = [feat for feat in feats if feat.what is What.IS_IN and not feat.enemy]
    if any(feat.facing and state.crowds[0] & state.zone(feat.zone) for feat in own):
        yield from legal.facings(state)
    for each in legal.adjustments(state) if own else ():
        assert isinstance(each, Adjust)
        if any(state.server.grid.bit(each.to) & state.zone(feat.zone) for feat in own):
            yield each
    yield from _moves(state, feats, resting, helping)
    yield from legal.exes(state)
    yield from legal.shifts(state)


def _essence(state: Play, facings: bool) -> Hashable:
    models = tuple([(m.bit, m.stability, m.conditions, facings and m.facing) for m in state.models])
    active = state.activation
    doing = active and (active.budgets, active.ran, active.leader, active.card.id)
    ground = state.server.tiles, state.server.solid, state.server.resistors
    return models, doing, ground, state.control, state.cache, state.sides[0], state.attacked


def solve(
    exercise: Exercise,
    start: Play,
    *,
    most_tricks: float = inf,
    budget: float = inf,
) -> Found:
    """Look at no more than `budget` positions."""
    feats = [feat for goal in exercise.operation.goals for feat in goal.feats]
    facings, order, positions = any(feat.facing for feat in feats), count(), 0
    helping = exercise.lacking(start) == 1  # or else each model may have a part of its own
    seen = {_essence(start, facings)}
    frontier: list[tuple[int, int, int, int, Play, tuple[Action, ...], frozenset[int]]] = []

    def branch(
        state: Play,
        line: tuple[Action, ...],
        tricks: int,
        moved: frozenset[int],
        resting: int | None,
    ) -> None:
        lacking = exercise.lacking(state)
        for action in _worth_trying(state, feats, resting, helping):
            now, trick = moved, isinstance(action, Shift | RunExe)
            if isinstance(action, Move):
                now = moved | {actor(state, action.model).id}
                trick = helping and bool(moved) and now != moved
            if (more := tricks + trick) <= most_tricks:
                # Whatever is neither a move nor a trick may finish, and is cheap to try at once.
                length = len(line) if trick or isinstance(action, Move) else 0
                heappush(
                    frontier, (more, lacking, length, next(order), state, (*line, action), now)
                )

    branch(start, (), 0, frozenset(), None)
    while frontier and positions < budget:
        tricks, lacked, _, _, state, line, moved = heappop(frontier)
        after, _events = referee.apply(state, action := line[-1])
        if after.roll and after.phase is Phase.ACTING:  # the first roll was for diagnostics
            after, _events = referee.apply(after, after.roll.throw(exercise.seed, 1))
        positions += 1
        if not (lacking := exercise.lacking(after)):
            return Found(line, tricks, True, positions)
        if not exercise.is_over(after) and (essence := _essence(after, facings)) not in seen:
            seen.add(essence)
            rests = isinstance(action, Move) and lacking >= lacked
            branch(after, line, tricks, moved, after.active.just_moved if rests else None)
    return Found(None, 0, not frontier, positions)
