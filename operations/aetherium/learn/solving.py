"""Finding a way from any position of a lesson to its goal, if there still is one."""

from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from random import Random

from operations.aetherium.computer import setting_up
from operations.aetherium.learn.lessons import Lesson
from operations.aetherium.model.goals import What
from operations.aetherium.play import legal, referee
from operations.aetherium.play.actions import Adjust, Move
from operations.aetherium.play.game import Position
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.laying import Laying
from operations.core.rules import Action

_TRIES = 12


def _worth_trying(lesson: Lesson, state: Play, last: Action | None) -> Iterator[Action]:
    if state.phase is Phase.ORDERING:
        yield from legal.actions(state)
        return
    yield from legal.captures(state)
    yield from legal.shifts(state)
    feats = lesson.goal.feats if lesson.goal else ()
    wanted = [state.zone(feat.zone) for feat in feats if feat.what is What.IS_IN]
    yield from legal.attacks(state) if any(feat.what is What.ATTACKS for feat in feats) else ()
    if any(f.facing and state.crowds[0] & state.zone(f.zone) for f in feats):
        yield from legal.facings(state)
    for each in legal.adjustments(state):
        if isinstance(each, Adjust) and any(state.server.grid.bit(each.to) & z for z in wanted):
            yield each
    if not isinstance(last, Move):  # one move goes wherever two would
        yield from legal.moves(state)


def _essence(state: Play) -> Hashable:
    models = tuple((model.at, model.facing) for model in state.models)
    active = state.activation and (state.active.budgets, state.active.just_moved)
    return models, active, state.control, state.sides[0], state.layout.schemas


def _search(lesson: Lesson, start: Play) -> tuple[Action, ...] | None:
    """A way to the goal, trying the nearest and then the shortest first. Every attack misses."""
    seen, order = {_essence(start)}, count()
    frontier: list[tuple[int, int, int, Play, tuple[Action, ...]]] = [(0, 0, 0, start, ())]
    while frontier:
        *_, state, line = heappop(frontier)
        for action in _worth_trying(lesson, state, line[-1] if line else None):
            after, _events = referee.apply(state, action)
            after = outcomes(after)[0].state() if after.roll else after  # a miss
            if not (lacking := lesson.lacking(after)):
                return *line, action
            if (essence := _essence(after)) not in seen:
                seen.add(essence)
                heappush(frontier, (lacking, len(line), next(order), after, (*line, action)))
    return None


def next_step(lesson: Lesson, state: Position) -> Action | None:
    """The first action on a way to a goal that is not yet met, or None at a dead end."""
    if isinstance(state, Laying):
        return setting_up.lay(state, _TRIES, Random(0))[0]
    if not isinstance(state, Play) or state.outcome:
        return None
    if state.activations > 1 or state.side(1).recalibrations:
        return None
    line = _search(lesson, state)
    return line[0] if line else None
