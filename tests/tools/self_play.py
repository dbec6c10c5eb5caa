"""Quick games of the computer, against itself and its sparring partners, to fit its weights to."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from geometry.squares import Mat
from operations.aetherium.computer import setting_up
from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.choosing import random_action
from operations.aetherium.computer.estimates import Estimate
from operations.aetherium.computer.futures import QUICK, Future, Imagination, undrawn
from operations.aetherium.computer.planning import Planner, rested
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Collective
from operations.aetherium.play import game, referee, turns
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import Boot, default_begin
from operations.aetherium.setup.laying import Laying
from tests.operations.aetherium.play.scenes import RELEASED
from tests.tools import sparring
from tests.tools.balance import full_collectives

TRACE = 0.85  # how far a position's target looks to the result, rather than to the next estimate
WANDERING = 0.12  # the share of activations that try something other than the best
SPARRING = 0.25  # the share of games in which a script plays one side
HABITS = [each for each in sparring.HABITS.values() if not each.held_out]


class Sample(NamedTuple):
    """A position between activations. `target` and `result` are player 1's."""

    state: Play
    target: Estimate
    result: Estimate


def opening(seed, habit):
    """Either pack and any Operation, with starters or any Collectives, set up near or far."""
    random = Random(seed)
    pack = RELEASED if random.random() < 0.15 else built_in()
    if random.random() < 0.4:  # a pack may make shifting cheaper
        pack = replace(pack, house=replace(pack.house, shift_small=1, shift_medium=2))
    # The goals of our own Operations are slow to value, and have few weights.
    weights = [0.2 if each.original else 1 for each in pack.operations]
    (operation,) = random.choices(pack.operations, weights)
    operation = pack.operation(habit.operation) if habit and habit.operation else operation
    factions, starters = random.sample(pack.factions, 2), random.random() < 0.5
    collectives = tuple(
        Collective.starter(each) if starters else random.choice([*full_collectives(pack, each)])
        for each in factions
    )
    if operation.layout and not (starters or operation.original):
        # Its rules on other Servers too, so that one layout is not learned by heart.
        operation = replace(operation, layout=None, programs=(), sides=())
        pack = replace(pack, operations=(operation,))
    begin = default_begin(pack, operation.id, operation.layout or Layout(mat=Mat(), schemas=()))
    state, _ = Boot(pack).apply(
        begin if operation.original else replace(begin, collectives=collectives)
    )
    tries = random.choice((1, 6, 12)), random.choice((1, 6, 12))
    far = random.random() < (0.5 if habit else 0.1)
    while state.roll:
        state, _ = state.apply(state.roll.throw(seed, random.getrandbits(16)))
    while isinstance(state, Laying) or not state.done:
        if far and state.player == 2:
            action = sparring.set_up(state, random, far=True)
        elif isinstance(state, Laying):
            action = setting_up.lay(state, tries[state.player - 1], random)[0]
        elif random.random() < 0.8:
            action = setting_up.load(state, random)[0]
        else:
            action = random_action(state, random)
        state = state.imagined(action)
    state = turns.begin(state, [])
    while state.phase is Phase.TOKENS:
        state, _ = game.apply(state, setting_up.token(state, random)[0])
    return undrawn(state.with_side(2, replace(state.side(2), awarded=habit.lead if habit else 0)))


def _scripted(habit, state, random):
    """The position after a script's activation."""
    while state.acting and (action := habit.act(state)):
        if isinstance(action, EndActivation):
            break
        state = referee.resolved(state, action, [])
        if state.roll:
            state = referee.resolved(state, state.roll.throw(random.getrandbits(32), 0), [])
    return rested(state)


def samples(weights, seed, *, varied=True):
    """One game's. A target leaves out the dice's luck, and what wandering or a script cost."""
    random = Random(f"{seed} play")
    habit = random.choice(HABITS) if varied and random.random() < SPARRING else None
    state = opening(seed, habit)
    appraiser = Appraiser(state, weights=weights)
    onlooker, steps = Imagination(None, appraiser), []
    while not state.outcome:
        future = onlooker.acting(Future(state), random.random(), random.random())
        wanders, player = varied and random.random() < WANDERING, future.state.player
        lines = Planner(future.state, appraiser, QUICK._replace(shifts=True), 100).lines()
        future.line = random.choice(lines[:8]) if wanders else lines[0]
        steps.append((state, appraiser.estimate(state), lines[0].estimate.of(player)))
        if habit and player == 2:
            state = _scripted(habit, future.state, random)
        else:
            state = onlooker.ended(future, random.random())[0].state
    found, surprise, result = [], Estimate(), appraiser.estimate(state)
    for before, estimate, best in reversed(steps):
        target = best + surprise * TRACE
        found.append(Sample(before, target, result))
        surprise = target - estimate
    return found
