"""What the screen foretells is what the referee then allows."""

from itertools import pairwise
from random import Random

import pytest

from geometry.masks import grid_of
from geometry.squares import Footprint, Mat
from operations.aetherium.computer.match import play_game
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import (
    events,
    guidance,
    objectives,
    options,
    referee,
    seats,
    threats,
)
from operations.aetherium.play.actions import Adjust, Attack, EndActivation, Move, OverrideRam
from operations.aetherium.play.recap import last_activation
from operations.aetherium.play.state import Phase, Play
from operations.core.text import isolated, listed
from tests import samples
from tests.operations.aetherium.play.random_packs import SAMPLE
from tests.operations.aetherium.play.scenes import Scene, at

OPERATIONS = [operation.id for operation in built_in().operations]


def fresh_activations(record):
    drawn = (s for s in record.steps if any(isinstance(e, events.Drawn) for e in s.events))
    return [step.state for step in drawn if step.state.phase is Phase.ACTING]


def positions_after_a_move(state, model):
    """By the referee: staying put, each move, and each place for a follower after it."""
    yield state
    size = model.card.base
    for leader in state.team(model):
        for to in state.layout.mat.squares():
            if leader.at.distance(to) > 12 or referee.fault(state, Move(leader.at, to)):
                continue
            yield (moved := referee.apply(state, Move(leader.at, to))[0])
            for follower in moved.team(model)[:2] if model.card.linked else ():
                for beside in Footprint(to.shifted(-size, -size), 2 * size + 1).squares():
                    if not referee.fault(moved, Adjust(follower.at, beside)):
                        yield referee.apply(moved, Adjust(follower.at, beside))[0]


def hit_by_the_referee(state, model):
    longest, hit = max(model.card.attacks, key=lambda weapon: weapon.range), set()
    for then in positions_after_a_move(state, model):
        for attacker in then.team(then.models[model.id]):
            for enemy in then.enemies(model.player):
                near = enemy.id not in hit and attacker.at.distance(enemy.at) <= longest.range + 1
                if near and not referee.fault(then, Attack(attacker.at, enemy.at, longest.id)):
                    hit.add(enemy.id)
    return hit


@pytest.mark.parametrize("seed", range(4))
def test_a_model_threatens_just_what_the_referee_lets_it_attack(seed):
    pack = SAMPLE if seed % 2 else built_in()  # the sample's starters have bases of 2×2
    record, found = play_game(pack, pack.operations[seed // 2].id, (Seat.EASY,) * 2, seed), 0
    for state in Random(seed).sample(fresh_activations(record), 6):
        model = state.acting[0]
        foretold = {threat.target.id for threat in threats.posed_by(state.view(None), model)}
        assert foretold == hit_by_the_referee(state, model)
        found += len(foretold)
    assert found


@pytest.mark.parametrize("seed", range(3))
def test_a_square_is_in_danger_just_where_a_model_on_it_could_be_hit(seed):
    random, verdicts = Random(seed), set()
    for state in random.sample(fresh_activations(samples.game(200, seed, OPERATIONS[seed])), 3):
        model, grid = state.acting[0], state.server.grid
        danger = threats.danger(state, model.player, model)
        for square in random.sample(list(grid.squares(grid.all & ~state.taken)), 25):
            there = state.placed(model, square)
            faced = bool(threats.faced_by(state.with_models(there), there))
            assert faced == (square in danger)
            verdicts.add(faced)
    assert verdicts == {True, False}


def test_sight_by_masks_agrees_with_sight_by_lines_and_never_wraps():
    grid, random = grid_of(Mat(9, 7)), Random(1)
    squares = list(grid.mat.squares())
    for reach in (1, 3, 12):
        starts, blocks = random.sample(squares, 3), grid.of(random.sample(squares, 14))
        seen = {
            end
            for start in starts
            for end in squares
            if 0 < start.distance(end) <= reach and not grid.between(start, end) & blocks
        }
        assert set(grid.squares(grid.sighted(grid.of(starts), reach, blocks))) == seen


def test_a_program_that_has_acted_threatens_with_fresh_ram_and_one_still_to_act_without():
    scene = Scene({"avatar": "B3", "function": "B7"}, {"avatar": "U3", "function": "U7"})

    def rams(*squares):
        return [threats.next_activation(scene.state, scene.model(n)).side(1).ram for n in squares]

    scene.do(OverrideRam(1, 0))
    assert rams("B3", "B7") == [0, 0]  # the first has been drawn, and has yet to act
    scene.do(Move(at("B3"), at("B4")))
    assert rams("B4", "B7") == [4, 0]


def test_a_walk_to_attack_saves_ram_and_then_hits_hardest():
    state = fresh_activations(samples.game(120, 1, "tutorial"))
    ways = [
        (each, way)
        for each in state
        for enemy in each.enemies(each.player)
        if (way := options.vantage(each, each.acting[0], enemy))
    ]
    assert ways
    for each, (route, shot) in ways:
        assert not referee.fault(options.after(each, route), shot.action)
        for weapon in shot.attacker.card.attacks:
            other = options.vantage(each, each.acting[0], shot.target, weapon)
            if other and (other[0].ram, other[0].caution) == (route.ram, route.caution):
                harms = [
                    s.chance * min(s.weapon.damage, s.target.stability) for s in (shot, other[1])
                ]
                assert harms[0] >= harms[1]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_pad_is_a_formality_just_when_no_card_of_it_is_ever_drawn(operation):
    steps = samples.game(2000, 3, operation).steps
    assert steps[-1].state.outcome
    for index, step in enumerate(steps):
        state = step.state
        if isinstance(state, Play) and state.phase is Phase.ORDERING:
            later = [event for each in steps[index + 1 :] for event in each.events]
            drawn = any(isinstance(e, events.Drawn) and e.player == state.player for e in later)
            if seats.formality(state):
                assert not drawn
            elif steps[-1].state.outcome.reason == "recalibrations" and not drawn:
                assert any(isinstance(event, events.Deleted) for event in later)


def test_the_recap_holds_the_steps_from_the_draw_to_the_end_of_the_activation():
    steps = samples.game(300, 2, "system-purge").steps
    ends = [n for n, step in enumerate(steps, 1) if isinstance(step.action, EndActivation)]
    assert last_activation(steps[: ends[0] - 1]) is None
    for end, following in pairwise(ends):
        recap = last_activation(steps[:end])
        assert recap.steps[-1] is steps[end - 1]
        assert recap.before is steps[end - 1 - len(recap.steps)].state
        assert [isinstance(step.action, EndActivation) for step in recap.steps].count(True) == 1
        assert last_activation(steps[: following - 1]) == recap
        struck = (e for step in recap.steps for e in step.events if isinstance(e, events.Struck))
        assert all(recap.before.models[event.model].name in recap.line for event in struck)


def test_every_objective_says_how_to_take_it_and_where():
    for operation in OPERATIONS:
        state = fresh_activations(samples.game(150, 1, operation))[-1]
        for term in objectives.scoring(state):
            assert str(term.points) in guidance.for_goal(term, state.table)
            assert all(
                state.server.grid.bit(s) & state.taken
                for s in guidance.squares_for(state, term, 1)
                if not term.zone
            )
        assert all(guidance.for_goal(each.goal, state.table) for each in objectives.progress(state))
    scene = Scene({"avatar": "B3"}, {"avatar": "U3"}, "digital-download")
    assert at("L4") in guidance.cache_squares(scene.state)
    assert "4 CS" in guidance.for_fixture(scene.state, 0, 1)[0]


def test_lists_and_right_to_left_names_in_sentences():
    assert [listed([*"abc"[:n]]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    sentence = isolated("שרה לוי, علي 5")
    assert sentence == "\u2067שרה לוי\u2069, \u2067علي\u2069 5" == isolated(sentence)
    assert isolated("a\u202eb") == "ab"
