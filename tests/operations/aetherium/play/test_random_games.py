"""Whole games of random choices. AETHERIUM_GAMES=1000 plays the full number."""

import os
import re
from functools import partial
from itertools import product
from random import Random

import pytest

import resources
from geometry.sight import Facing
from operations.aetherium.computer.choosing import random_action
from operations.aetherium.computer.match import play_game
from operations.aetherium.model.layout import Ground
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import game, legal, options, referee, report
from operations.aetherium.play.actions import (
    Adjust,
    Attack,
    Capture,
    EndActivation,
    Escape,
    Move,
    OverrideControl,
    OverrideCs,
    OverrideModel,
    OverrideRam,
    OverrideSchema,
    OverrideTerrain,
    OverrideToken,
    PickUp,
    RunExe,
    Shift,
    Turn,
    Way,
)
from operations.aetherium.play.seats import to_act
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin
from operations.storage import saves

GAMES = int(os.environ.get("AETHERIUM_GAMES", 35))
OPERATIONS = [operation.id for operation in built_in().operations]


def check_invariants(state):
    layout = state.layout
    things = [square for fixture in layout.fixtures for square in fixture.footprint.squares()]
    things += [terrain.at for terrain in layout.terrain if terrain.kind == "obstacle"]
    tiles = [square for schema in layout.schemas for square in schema.footprint.squares()]
    assert set(things) <= set(tiles)
    things += [square for model in state.present for square in model.footprint.squares()]
    for squares in (things, tiles):
        assert len(set(squares)) == len(squares) and all(map(layout.mat.holds, squares))
    assert state.taken == state.server.grid.of(things)
    assert len({terrain.at for terrain in layout.terrain}) == len(layout.terrain)
    assert all(model.stability > 0 for model in state.present)
    for player, side in enumerate(state.sides, 1):
        in_play = {m.card.id for m in state.models if m.player == player and m.in_play}
        arrival = partial(state.table.operation.arrival, player)
        early = {id for id in in_play if arrival(id) > side.recalibrations + 1}
        assert side.ram >= 0 and set(side.pad) <= set(side.order) <= in_play
        assert in_play - early <= set(side.order)
    for budget in state.activation.budgets if state.activation else ():
        assert min(budget.cs, budget.oc, budget.attacks) >= 0


def check_game(record):
    assert record.state.outcome
    for step in record.steps:
        if isinstance(step.state, Play):
            check_invariants(step.state)
    opened = saves.loads(saves.dumps(record), game.AETHERIUM, "a game")
    assert (opened.damage, opened.warnings) == (None, [])
    assert opened.record.state == record.state


@pytest.mark.parametrize("operation", OPERATIONS)
def test_random_games_end_keep_their_invariants_and_replay(operation):
    for seed in range(OPERATIONS.index(operation), GAMES, len(OPERATIONS)):
        check_game(play_game(built_in(), operation, (Seat.RANDOM, Seat.RANDOM), seed))


def _random_override(state, random):
    model, player = random.choice(state.models), random.choice((1, 2))
    square = random.choice(list(state.layout.mat.squares()))
    schema = random.choice(state.layout.schemas)
    return random.choice(
        [
            OverrideModel(model.player, model.card.id, model.number, at=square),
            OverrideModel(model.player, model.card.id, model.number, stability=0),
            OverrideModel(model.player, model.card.id, model.number, stability=20),
            OverrideSchema(schema.at, square, random.randrange(4)),
            OverrideControl(random.choice(state.layout.fixtures).at, player),
            OverrideToken(model.at, random.choice(("Marked", "slowed")), random.random() < 0.3),
            OverrideTerrain(square, random.choice((None, *Ground))),
            OverrideRam(player, random.randrange(9)),
            OverrideCs(model.at, random.randrange(9)),
        ]
    )


@pytest.mark.parametrize("operation", OPERATIONS)
def test_games_with_overrides_at_any_moment_do_too(operation):
    for seed in range(max(2, GAMES // 20)):
        record, random = game.new_game(built_in(), seed), Random(seed)
        record.act(default_begin(built_in(), operation))
        record.settle()
        while to_act(state := record.state):
            action = random_action(state, random)
            if isinstance(state, Play) and random.random() < 0.4:
                override = _random_override(state, random)
                action = action if referee.fault(state, override) else override
            record.act(action)
            record.settle()
        check_game(record)


def _conceivable(state):
    """Far more than is legal, listed without the help of the rules."""
    card, others = state.active.card, [model.at for model in state.present]
    yield EndActivation()
    yield from (Shift(schema.at, way) for schema in state.layout.schemas for way in Way)
    for at in (model.at for model in state.acting):
        reach = max(10, *(budget.cs + budget.oc for budget in state.active.budgets))
        near = [at.shifted(dx, dy) for dx, dy in product(range(-reach, reach + 1), repeat=2)]
        yield from (Move(at, to) for to in near)
        yield from (Adjust(at, to) for to in near if to.distance(at) < 7)
        yield from (Turn(at, facing) for facing in Facing)
        yield from (Capture(at, fixture.at) for fixture in state.layout.fixtures)
        yield from (Attack(at, to, weapon.id) for to in others for weapon in card.attacks)
        for exe in card.exes:
            aims = near if exe.target == "square" else others
            yield from (RunExe(at, exe.id, to) for to in (None, *aims))
        yield from (PickUp(at), Escape(at))


def _offered(state):
    for schema in state.layout.schemas:
        yield from options.shifts(state, schema.at).values()
    for model in state.acting:
        yield from options.facings(state, model).values()
        for listing in (options.captures, options.shots, options.exes, options.cache_options):
            yield from listing(state, model)


def check_listing(state, random):
    accepted = {each for each in _conceivable(state) if not referee.fault(state, each)}
    assert set(legal.actions(state)) == accepted
    offered = list(_offered(state))
    for model in state.acting:
        reach = options.reach(state, model)
        moves = {each.to for each in accepted if isinstance(each, Move) and each.model == model.at}
        assert set(reach) == moves
        for to in random.sample(sorted(reach), min(5, len(reach))):
            route = options.route(state, model, to)
            assert route.cs == reach[to].cs == sum(step.cs for step in route.steps)
            offered.append(route)
    for option in offered:
        assert (option.fault is None) == (option.action in accepted)
        earns = RunExe | Escape | Capture if state.active.card.passives else RunExe | Escape
        if option.fault is None and not isinstance(option.action, earns):
            after, _ = referee.apply(state, option.action)
            assert state.side(state.player).ram - after.side(state.player).ram == option.ram


@pytest.mark.parametrize("operation", OPERATIONS)
def test_what_is_listed_is_exactly_what_is_accepted_at_the_price_shown(operation):
    # Greedy players get into fights, where random ones seldom do.
    record = play_game(built_in(), operation, (Seat.EASY, Seat.EASY), 1)
    states = [step.state for step in record.steps if isinstance(step.state, Play)]
    random = Random(1)
    for state in random.sample([s for s in states if s.phase is Phase.ACTING and not s.roll], 10):
        check_listing(state, random)


def test_a_game_can_be_reported_at_every_step():
    whole = play_game(built_in(), "service-denial", (Seat.RANDOM, Seat.RANDOM), 3)
    keys = "operation finished winner reason score recalibrations nodes pylons programs deleted"
    for count in range(len(whole.steps) + 1):
        summary = report.summary(whole.branch(count))
        assert list(summary) == [*keys.split(), "actions"]
        assert (summary["actions"], summary["finished"]) == (count, count == len(whole.steps))
        assert f"({count} action" in report.describe(whole.branch(count))


def test_every_rule_that_play_cites_is_on_a_rule_page():
    pages = "".join(page.read_text("utf-8") for page in (resources.FOLDER / "rules").glob("*.md"))
    folder = resources.FOLDER.parent / "operations" / "aetherium" / "play"
    source = "".join(path.read_text("utf-8") for path in folder.glob("*.py"))
    cited = set(re.findall(r'(?:refuse|Fault)\(\s*"([a-z-]+)"', source))
    assert len(cited) > 15 and cited <= set(re.findall(r"\| `([a-z-]+)` \|", pages))
