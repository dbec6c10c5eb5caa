"""The computer against people's habits, and in games that it cannot win."""

from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from operations.aetherium.computer.advice import chance
from operations.aetherium.computer.choosing import choose, decide
from operations.aetherium.computer.match import play_on
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Collective, Seat
from operations.aetherium.play.actions import Attack, OverrideModel, OverrideScore, RunExe
from operations.aetherium.play.events import Ran
from operations.aetherium.play.game import AETHERIUM, new_game
from operations.aetherium.play.seats import resignation, to_act
from operations.aetherium.play.state import Cache
from operations.aetherium.setup.boot import default_begin
from operations.storage import saves
from tests.operations.aetherium.computer.test_plans import change, scene
from tests.operations.aetherium.play.scenes import GUN, NO_NODE
from tests.tools import sparring, tournament

LEVELS = (Seat.EASY, Seat.NORMAL, Seat.HARD)
HIDES = Path(__file__).parents[3] / "games" / "computer-hides.aetherium"


@pytest.mark.parametrize("habit", sparring.HABITS)
def test_each_habit_plays_whole_games_from_near_and_far(habit):
    games = [
        tournament.played(built_in(), Seat.RANDOM, habit, 0, None, None, None, n) for n in range(3)
    ]
    assert {each.far for each in games} == {False, True}


@pytest.mark.parametrize("activation", [16, 24])
@pytest.mark.parametrize("level", LEVELS[:2])
def test_a_point_behind_it_comes_out_and_attacks(level, activation):
    """In this game an earlier computer stayed at home from here to the end, and lost by 1–0."""
    record, random = saves.load(HIDES, AETHERIUM).record, Random(1)
    begun = [getattr(step.state, "activations", 0) for step in record.steps]
    record, attacks = record.branch(begun.index(activation) + 1), 0
    while player := to_act(state := record.state):
        if player == 1:
            actions = [sparring.next_action(sparring.HABITS["hides"], state, random, far=True)]
        else:
            actions = decide(level, state, 1).actions
            attacks += isinstance(actions[-1], Attack)
        for action in actions:
            record.act(action)
        record.settle()
    assert attacks >= 3


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("lead", [0, 1, 9])
def test_it_sets_out_at_once_for_an_enemy_that_is_several_activations_away(level, lead):
    made = scene({"gunner": "B5"}, {"gunner": "W5"}, "system-purge", layout=NO_NODE)
    made.do(OverrideScore(2, lead))
    made.do(*decide(level, made.state, 1).actions)
    assert made.state.models[0].at.x >= 5


def stranded():
    """Player 1 has nobody who could ever pay for the Node that the enemy holds."""
    return scene({"post": "B3", "pillar": "B5"}, {"leader": "N4"}, held={0: 2})


@pytest.mark.parametrize("level", LEVELS)
def test_it_concedes_a_game_that_cannot_be_won_but_never_advises_that(level):
    state = stranded().state
    assert decide(level, state, 1).actions == (resignation(1),)
    assert resignation(1) not in choose(level, state, 1).actions


def test_it_plays_on_while_it_could_win_and_when_the_end_is_at_hand():
    last = stranded()
    for player in (1, 2):
        change(last, player, tallies=((0, 0),) * (3 + player), pad=("leader",) * (player - 1))
    able = scene({"scout": "B3", "pillar": "B5"}, {"leader": "N4"}, held={0: 2})
    for made in (last, able):
        assert resignation(1) not in decide(Seat.EASY, made.state, 1).actions


def test_a_last_program_concedes_against_three_unless_it_is_ahead():
    enemies = {"gunner": "N4", "sniper": "N6", "scout": "N8"}
    made = scene({"post": "B3", "leader": "B5"}, enemies, "system-purge", (3, 3), layout=NO_NODE)
    made.do(OverrideModel(1, "leader", stability=0))
    assert decide(Seat.EASY, made.state, 1).actions == (resignation(1),)
    ahead = made.state.with_side(1, replace(made.state.side(1), awarded=9))
    assert resignation(1) not in decide(Seat.EASY, ahead, 1).actions


def test_easy_walks_into_a_danger_that_normal_sees():
    """Its wounded Avatar is ahead, and would be deleted in return for an attack."""
    made = scene({"gunner": "H5"}, {"brawler": "Q5"}, "avatar-assassination", layout=NO_NODE)
    made.do(OverrideModel(1, "gunner", stability=1), OverrideScore(1, 5))
    change(made, 1, ram=0)
    easy, normal = (choose(level, made.state, 1).actions for level in LEVELS[:2])
    assert isinstance(easy[-1], Attack) and not isinstance(normal[-1], Attack)


def test_no_exe_is_run_for_nothing():
    begin = default_begin(built_in(), "system-purge")
    record, ikaru = new_game(built_in(), 1), Collective.starter(built_in().faction("ikaru"))
    record.act(replace(begin, collectives=(ikaru, ikaru)))
    play_on(record, (Seat.NORMAL, Seat.EASY), Random(1))
    runs = [step for step in record.steps if isinstance(step.action, RunExe)]
    assert runs and not any(isinstance(step.events[-1], Ran) for step in runs)


def test_normal_leads_with_a_carrier_that_is_under_fire():
    sides = {"post": "B3", "gunner": "B7", "scout": "K8"}, {"gunner": "E7", "sniper": "N8"}
    made = scene(*sides, "digital-download", (1, 1), order=False)
    state = replace(made.state, cache=Cache(2))
    assert choose(Seat.NORMAL, state, 1).actions[0].programs[0] == "scout"


def test_a_free_node_is_as_good_as_won_by_the_only_side_that_is_near_it():
    """Here an earlier computer counted on its slow crowd, and sent its Avatar off to a Pylon."""
    steps = saves.load(HIDES.with_stem("node-left-for-a-pylon"), AETHERIUM).record.steps
    begun = [getattr(step.state, "activations", 0) for step in steps]
    free, taken = (steps[begun.index(number)].state for number in (4, 10))
    assert (free.control[0], taken.control[0]) == (None, 1)
    assert chance(free) == pytest.approx(chance(taken), abs=0.1)
    move, node = choose(Seat.NORMAL, free, 1).actions[0], free.layout.nodes[0].at
    assert move.to.distance(node) < move.model.distance(node) - 4


@pytest.mark.parametrize("level", LEVELS[1:])
def test_it_finds_a_move_then_an_exe_then_an_attack(level):
    """Only a jump from a square further on brings Zero to the Avatar, on its last stability."""
    zero = replace(built_in().faction("ikaru").card("zero"), attacks=(replace(GUN, range=1),))
    sides = {"zero": "H8", "post": "B3"}, {"leader": "P8"}
    made = scene(*sides, "avatar-assassination", cast=(zero,), layout=NO_NODE)
    made.do(OverrideModel(2, "leader", stability=1))
    kinds = [type(each) for each in choose(level, made.state, 1).actions]
    assert RunExe in kinds[1:] and kinds[-1] is Attack


def test_a_slow_squad_that_is_behind_wades_into_a_gap_that_it_cannot_cross_at_once():
    """Here an earlier computer's Picketers stood at the edge of the noise until they had lost."""
    steps = saves.load(HIDES.with_stem("across-a-moat"), AETHERIUM).record.steps
    state = next(step.state for step in steps if getattr(step.state, "activations", 0) == 27)
    move, enemies = choose(Seat.NORMAL, state, 1).actions[0], state.enemies(2)
    assert min(move.to.distance(e.at) for e in enemies) < min(
        move.model.distance(e.at) for e in enemies
    )


def test_a_free_shot_is_taken_though_a_deletion_would_shorten_the_enemys_pad():
    state = saves.load(HIDES.with_stem("avatar-spared"), AETHERIUM).record.steps[41].state
    assert isinstance(choose(Seat.NORMAL, state, 1).actions[-1], Attack)
