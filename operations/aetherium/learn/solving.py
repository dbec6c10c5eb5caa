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
from operations.aetherium.model.goals import HOSTILE, Feat, What
from operations.aetherium.play import capturing, legal, moving, objectives, referee
from operations.aetherium.play.actions import Adjust, EndActivation, Move
from operations.aetherium.play.spending import spendable
from operations.aetherium.play.state import Model, Phase, Play
from operations.core.rules import Action

_ASIDE = 2  # the CS that it takes a model to step out of another's way


class Found(NamedTuple):
    """With no `line`, the search was `complete` only if there is none within its tricks."""

    line: tuple[Action, ...] | None
    tricks: int
    complete: bool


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


def _moves(state: Play, model: Model, feats: Sequence[Feat], aside: int) -> Iterator[Action]:
    if (most := max(spendable(state, model) - _reserve(state, feats), aside)) > 0:
        for layer in moving.destinations(state, model)[: most + 1]:
            yield from (Move(model.at, to) for to in state.server.grid.squares(layer))


def _deeds(state: Play, feats: Sequence[Feat]) -> Iterator[Action]:
    """What is neither a move nor a trick, and might meet a goal."""
    verbs = {feat.what for feat in feats}
    if What.SURVIVES in verbs:
        yield EndActivation()
    yield from legal.captures(state)
    yield from legal.cache_actions(state)
    if verbs & HOSTILE:
        yield from legal.attacks(state)
    own = [feat for feat in feats if feat.what is What.IS_IN and not feat.enemy]
    if any(feat.facing and state.crowds[0] & state.zone(feat.zone) for feat in own):
        yield from legal.facings(state)
    for each in legal.adjustments(state) if own else ():
        assert isinstance(each, Adjust)
        if any(state.server.grid.bit(each.to) & state.zone(feat.zone) for feat in own):
            yield each


def _tricks(state: Play) -> Iterator[Action]:
    yield from legal.exes(state)
    yield from legal.shifts(state)


def _essence(state: Play, facings: bool) -> Hashable:
    models = tuple([(m.bit, m.stability, m.conditions, facings and m.facing) for m in state.models])
    active = state.activation
    doing = active and (active.budgets, active.ran, active.leader, active.card.id)
    ground = state.server.tiles, state.server.solid, state.server.resistors
    return models, doing, ground, state.control, state.cache, state.sides[0], state.attacked


class _Branch(NamedTuple):
    """Actions to try after a line. They are listed only as they are wanted, and most never are."""

    tricks: int  # with one of these
    lacking: int
    length: int
    order: int
    actions: Iterator[Action]
    state: Play
    line: tuple[Action, ...]
    moved: frozenset[int]  # the models that will then have moved


def solve(
    exercise: Exercise, start: Play, *, most_tricks: float = inf, budget: float = inf
) -> Found:
    """Look at no more than `budget` positions."""
    feats = [feat for goal in exercise.operation.goals for feat in goal.feats]
    facings, order, positions = any(feat.facing for feat in feats), count(), 0
    helping = exercise.lacking(start) == 1  # or else each model may have a part of its own
    seen, frontier = {_essence(start, facings)}, list[_Branch]()

    def grow(at: _Branch, resting: int | None) -> None:
        """`resting` has just moved, and one move goes wherever two would."""

        def add(actions: Iterator[Action], more: int, length: int, moved: frozenset[int]) -> None:
            if (tricks := at.tricks + more) <= most_tricks:
                branch = tricks, at.lacking, length, next(order), actions, state, at.line, moved
                heappush(frontier, _Branch(*branch))

        state, length = at.state, len(at.line)
        if state.phase is not Phase.ACTING:
            add(legal.actions(state), 0, 0, at.moved)
            return
        add(_deeds(state, feats), 0, 0, at.moved)
        movers = moving.movers(state)
        aside = _ASIDE if helping and len(movers) > 1 and not state.active.card.linked else 0
        for model in (each for each in movers if each.id != resting):
            second = helping and bool(at.moved) and model.id not in at.moved
            add(_moves(state, model, feats, aside), second, length, at.moved | {model.id})
        add(_tricks(state), 1, length, at.moved)

    grow(_Branch(0, exercise.lacking(start), 0, 0, iter(()), start, (), frozenset()), None)
    while frontier and positions < budget:
        branch = frontier[0]
        if (action := next(branch.actions, None)) is None:
            heappop(frontier)
            continue
        after, _events = referee.apply(branch.state, action)
        if after.roll and after.phase is Phase.ACTING:  # the first roll was for diagnostics
            after, _events = referee.apply(after, after.roll.throw(exercise.seed, 1))
        positions, line = positions + 1, (*branch.line, action)
        if not (lacking := exercise.lacking(after)):
            return Found(line, branch.tricks, True)
        if not exercise.is_over(after) and (essence := _essence(after, facings)) not in seen:
            seen.add(essence)
            rests = isinstance(action, Move) and lacking >= branch.lacking
            reached = branch._replace(lacking=lacking, state=after, line=line)
            grow(reached, after.active.just_moved if rests else None)
    return Found(None, 0, not frontier)
