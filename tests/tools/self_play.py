"""Quick games of the computer against itself, as samples to fit its weights to and to test them."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from geometry.squares import Mat
from operations.aetherium.computer import setting_up
from operations.aetherium.computer.appraisal import Appraiser, result
from operations.aetherium.computer.choosing import random_action
from operations.aetherium.computer.futures import QUICK, Future, Imagination, undrawn
from operations.aetherium.computer.planning import Planner
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Collective
from operations.aetherium.play import game, turns
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import Boot, default_begin
from operations.aetherium.setup.laying import Laying
from tests.operations.aetherium.play.scenes import RELEASED
from tests.tools.balance import full_collectives

TRACE = 0.85  # how far a position's target looks to the result, rather than to the next estimate
WANDERING = 0.12  # the share of activations that try something other than the best


class Sample(NamedTuple):
    """A position between activations. `target` and `result` are player 1's."""

    state: Play
    target: float
    result: float


def opening(seed):
    """Either pack and any Operation, with starters or any Collectives, set up well or badly."""
    random = Random(seed)
    pack = (built_in(), RELEASED)[seed % 2]
    published = [each for each in pack.operations if not each.original]
    operation = published[seed // 2 % len(published)]
    factions, starters = random.sample(pack.factions, 2), random.random() < 0.5
    collectives = tuple(
        Collective.starter(each) if starters else random.choice([*full_collectives(pack, each)])
        for each in factions
    )
    if operation.layout and not starters:
        # Its rules on other Servers too, so that one layout is not learned by heart.
        operation = replace(operation, layout=None, programs=())
        pack = replace(pack, operations=(operation,))
    begin = default_begin(pack, operation.id, operation.layout or Layout(mat=Mat(), schemas=()))
    state, _ = Boot(pack).apply(replace(begin, collectives=collectives))
    tries = random.choice((1, 6, 12)), random.choice((1, 6, 12))
    while state.roll:
        state, _ = state.apply(state.roll.throw(seed, random.getrandbits(16)))
    while isinstance(state, Laying):
        state = state.imagined(setting_up.lay(state, tries[state.player - 1], random)[0])
    while not state.done:
        careful = random.random() < 0.8
        action = setting_up.load(state, random)[0] if careful else random_action(state, random)
        state = state.imagined(action)
    state = turns.begin(state, [])
    while state.phase is Phase.TOKENS:
        state, _ = game.apply(state, setting_up.token(state, random)[0])
    return undrawn(state)


def samples(weights, seed, wandering=WANDERING):
    """One game's. A target leaves out the dice's luck, and what wandering cost."""
    random, state = Random(seed), opening(seed)
    appraiser = Appraiser(state, weights)
    onlooker, steps = Imagination(None, appraiser), []
    while not state.outcome:
        future = onlooker.acting(Future(state), random.random(), random.random())
        wanders = random.random() < wandering
        style = QUICK._replace(shifts=True) if wanders else QUICK
        lines = Planner(future.state, appraiser, style, 100).lines()
        future.line = random.choice(lines[:8]) if wanders else lines[0]
        best = lines[0].value if future.state.player == 1 else 1 - lines[0].value
        steps.append((state, appraiser.chance(state), best))
        state = onlooker.ended(future, random.random())[0].state
    found, surprise = [], 0.0
    for before, estimate, best in reversed(steps):
        target = best + TRACE * surprise
        found.append(Sample(before, target, result(state.outcome)))
        surprise = target - estimate
    return found
