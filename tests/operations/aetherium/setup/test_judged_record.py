"""Nothing is recorded without the judge, and the masks list exactly what it accepts."""

from dataclasses import replace as copied
from functools import cache
from random import Random

import networkx
import pytest
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from geometry.masks import grid_of
from geometry.squares import Mat
from operations.aetherium.computer.choosing import random_action
from operations.aetherium.computer.match import play_game, play_on
from operations.aetherium.model.layout import Ground, Layout, Terrain
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import referee, turns
from operations.aetherium.play.actions import Enter
from operations.aetherium.play.game import AETHERIUM, apply, new_game
from operations.aetherium.play.state import Phase
from operations.aetherium.setup.boot import Begin, Boot, default_begin
from operations.aetherium.setup.generate import generate
from operations.aetherium.setup.laying import Laying, PlaceNode, PlacePylon, PlaceSchema
from operations.aetherium.setup.loading import Load, Loading
from operations.core.dice import Rolled
from operations.storage import saves

RANDOM = (Seat.RANDOM, Seat.RANDOM)
PACK = built_in()


class Asked(Exception):
    """A library was asked for its verdict."""


def trip(monkeypatch, library):
    def asked(*_, **__):
        raise Asked

    verdicts = {
        shapely: (BaseGeometry, "covers", "intersects", "__and__"),
        networkx: (networkx, "connected_components", "isolates"),
    }
    owner, *names = verdicts[library]
    for name in names:
        monkeypatch.setattr(owner, name, asked)


def latecomers():
    """A game in which nobody has loaded, so that each program enters at its starting Pylons."""
    record = play_game(PACK, "critical-node", RANDOM, 1)
    loading = next(step.state for step in record.steps if isinstance(step.state, Loading))
    return turns.begin(loading, [])


@cache
def just_before(kind):
    """A game as far as its last action of a kind, and that action."""
    if kind is Begin:
        return new_game(PACK, 1), default_begin(PACK, "tutorial")
    tokens = next(each.id for each in PACK.operations if each.deployment == "tokens")
    record = play_game(PACK, tokens if kind is Enter else "critical-node", RANDOM, 1)
    index = max(n for n, step in enumerate(record.steps) if isinstance(step.action, kind))
    return record.branch(index), record.steps[index].action


CASES = [
    *((shapely, kind) for kind in (Begin, PlaceSchema, PlaceNode, PlacePylon, Load, Enter)),
    *((networkx, kind) for kind in (Begin, PlaceSchema, Load)),
]
each_case = pytest.mark.parametrize(("library", "kind"), CASES, ids=lambda each: each.__name__)


@each_case
def test_a_person_cannot_place_without_the_judge(monkeypatch, library, kind):
    record, action = just_before(kind)
    record = record.branch(len(record.steps))
    trip(monkeypatch, library)
    with pytest.raises(Asked):
        record.act(action)


@pytest.mark.parametrize(("library", "kind"), [case for case in CASES if case[1] is not Begin])
def test_nor_can_the_computer(monkeypatch, library, kind):
    count = len(just_before(kind)[0].steps)
    record = just_before(kind)[0].branch(count)
    trip(monkeypatch, library)
    with pytest.raises(Asked):
        play_on(record, (Seat.EASY, Seat.EASY), Random(1))
    assert len(record.steps) == count


@each_case
def test_nor_can_a_save(monkeypatch, library, kind):
    record, action = just_before(kind)
    text = saves.dumps(record) + saves.dump_lines([action])

    def tripped_at_the_last(state, due):
        if due == action and state == record.state:
            trip(monkeypatch, library)
        return apply(state, due)

    opened = saves.loads(text, copied(AETHERIUM, apply=tripped_at_the_last), "game")
    assert opened.damage and len(opened.record.steps) == len(record.steps)


@pytest.mark.parametrize("library", [shapely, networkx], ids=lambda each: each.__name__)
def test_nor_can_a_program_that_enters_late(monkeypatch, library):
    state, random = latecomers(), Random(1)
    while not (state.phase is Phase.ENTERING and state.active.card.models > 1):
        state, _ = apply(state, random_action(state, random))
    action = random_action(state, random)
    trip(monkeypatch, library)
    with pytest.raises(Asked):
        apply(state, action)


def test_the_generator_lays_by_masks_alone(monkeypatch):
    operation = PACK.operation("critical-node")
    trip(monkeypatch, shapely)
    assert generate(PACK, operation, Mat(), Random(1)).pylons


def probes(grid, listed, random):
    """Some squares along both sides of a mask's border, and some anywhere."""
    rim = grid.grown(listed) & grid.grown(grid.all & ~listed)
    masks = (rim & listed, rim & ~listed, listed, grid.all)
    return [grid.pick(mask, random) for mask in masks if mask for _ in range(2)]


def agree(seed):
    """Through the setup of a cramped game, and then with every program entering late."""
    random = Random(seed)
    mat = Mat(random.randint(12, 26), random.randint(12, 26))
    operation = random.choice([o for o in PACK.operations if not o.layout])
    grid, begin = grid_of(mat), default_begin(PACK, operation.id, Layout(mat=mat, schemas=()))
    state = Boot(PACK).apply(begin)[0].apply(Rolled((2, 1)))[0]
    while isinstance(state, Laying):
        for size, listed in state.need.places.items():
            for at in probes(grid, listed, random):
                assert bool(listed & grid.bit(at)) != bool(state.fault(state.placement(size, at)))
        state, _ = state.apply(state.random_action(random))
    clutter = (at for at in mat.squares() if random.random() < seed % 4 / 4)
    terrain = tuple(Terrain(at, Ground.OBSTACLE) for at in clutter)
    state = empty = replace(state, layout=replace(state.layout, terrain=terrain))
    while not state.done:
        action = state.random_action(random)
        for card in (c for c in state.cards if isinstance(action, Load) and c.id == action.program):
            listed = state.places(card)
            for at in probes(grid, listed, random):
                assert bool(listed & grid.bit(at)) != bool(state.fault(card, at))
        state, _ = state.apply(action)
    state = turns.begin(empty, [])
    while not state.outcome and state.activations < 9:
        if state.roll:
            state, _ = apply(state, state.roll.throw(seed, state.activations))
            continue
        if state.phase is Phase.ENTERING:
            listed = turns.entry_squares(state)
            for at in probes(grid, listed, random):
                assert bool(listed & grid.bit(at)) != bool(referee.fault(state, Enter(at)))
        state, _ = apply(state, random_action(state, random))


@pytest.mark.parametrize("seed", range(4))
def test_the_masks_list_exactly_what_the_judge_accepts(seed):
    agree(seed)
