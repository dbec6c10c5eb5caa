from fractions import Fraction

import pytest
from msgspec.structs import replace

from geometry.sight import Facing
from operations.aetherium.play import combat, options, referee
from operations.aetherium.play.actions import Attack, OverrideModel, RunExe, Turn
from operations.aetherium.play.events import Struck
from operations.core.dice import Rolled
from tests.operations.aetherium.play.scenes import GUN, Scene, at, with_terrain


def duel(target="H5", **more):
    return Scene({"avatar": "E5"}, {"function": target, "avatar": "W8"}, **more)


@pytest.mark.parametrize(("face", "left"), [(1, 4), (5, 4), (6, 2), (11, 2), (12, 1)])
def test_d12_plus_accuracy_against_firewall(face, left):
    assert duel().shoot("E5", "H5", face).model("H5").stability == left


def test_a_one_always_misses_and_a_twelve_always_hits():
    scene = duel()
    attacker, target = scene.model("E5"), scene.model("H5")
    assert (
        combat.strike_of(scene.state, attacker, replace(GUN, accuracy=20), target, 1).terms.needs
        == 2
    )
    assert (
        combat.strike_of(scene.state, attacker, replace(GUN, accuracy=-12), target, 1).terms.needs
        == 12
    )


@pytest.mark.parametrize(("side", "twelfths"), [({"avatar": "E5"}, 7), ({"chain": "E5 D5 D6"}, 9)])
def test_the_chance_shown_is_the_share_of_faces_that_hit(side, twelfths):
    scene = Scene(side, {"avatar": "H5"})
    (shot,) = options.shots(scene.state, scene.model("E5"), GUN)
    aimed = scene.do(shot.action).state
    rolls = [referee.apply(aimed, Rolled((face,)))[1] for face in range(1, 13)]
    hits = sum(event.hit for events in rolls for event in events if isinstance(event, Struck))
    assert shot.chance == Fraction(hits, 12) == Fraction(twelfths, 12)


def test_range_and_a_blocked_line_are_explained():
    assert duel("J5").refusal(Attack(at("E5"), at("J5"), "gun")).rule == "range"
    scene = duel(layout=with_terrain(obstacles="G5"))
    fault = options.shots(scene.state, scene.model("E5"), GUN)[0].fault
    assert (fault.rule, fault.squares, fault.span) == ("sight", (at("G5"),), (at("E5"), at("H5")))


def test_a_line_passes_between_two_corners_and_over_a_resistor():
    scene = duel("G7", layout=with_terrain("F6", "F5 E6"))
    assert scene.shoot("E5", "G7").model("G7").stability == 2


def test_a_model_sees_its_own_rank_and_pays_to_turn_round():
    scene = duel().do(Turn(at("E5"), Facing.NORTH))
    assert scene.shoot("E5", "H5").cs("E5") == 4
    scene = duel().do(Turn(at("E5"), Facing.WEST))
    assert options.shots(scene.state, scene.model("E5"))[0].cs == 1
    assert scene.shoot("E5", "H5").cs("E5") == 3
    assert scene.model("E5").facing is Facing.EAST


def test_one_attack_for_each_segmented_model_and_one_for_a_linked_program():
    scene = Scene({"pair": "E5 E6"}, {"avatar": "H5"}).shoot("E5", "H5", 1)
    assert scene.refusal(Attack(at("E5"), at("H5"), "gun")).rule == "attack"
    assert scene.shoot("E6", "H5").model("H5").stability == 2
    scene = Scene({"chain": "E5 E6 E7"}, {"avatar": "H5"}).shoot("E5", "H5", 1)
    assert scene.refusal(Attack(at("E6"), at("H5"), "gun")).rule == "attack"


def test_any_linked_model_supplies_the_range():
    scene = Scene({"chain": "C6 D6 E7"}, {"avatar": "I7"})
    (shot,) = options.shots(scene.state, scene.model("C6"), GUN)
    assert (shot.attacker.at, shot.fault) == (at("E7"), None)


def test_a_program_is_deleted_with_its_last_model():
    scene = Scene({"avatar": "E5"}, {"avatar": "W8", "pair": "H5 H7"}).delete("E5", "H5")
    assert scene.state.side(2).pad == ("avatar", "pair")
    scene.do(RunExe(at("E5"), "again")).delete("E5", "H7")
    assert scene.state.side(2).pad == ("avatar",)
    assert [card.id for card in scene.state.side(2).deleted] == ["pair"]


def test_an_exe_runs_once_unless_it_says_otherwise():
    scene = duel("F5").do(RunExe(at("E5"), "tap"))
    assert (scene.ram(), scene.cs("E5")) == (6, 3)
    assert scene.refusal(RunExe(at("E5"), "tap")).rule == "exe"
    scene.do(RunExe(at("E5"), "shove", at("F5"))).move("E5", "F5")
    assert scene.do(RunExe(at("F5"), "shove", at("I5"))).model("K5")  # the Node stops it
    assert scene.refusal(RunExe(at("F5"), "shove", at("K5"))).rule == "exe"


def test_a_repair_is_for_a_damaged_friend_and_stops_at_the_card():
    scene = duel("F5").shoot("E5", "F5")
    assert scene.refusal(RunExe(at("E5"), "mend", at("E5"))).rule == "exe"
    assert scene.refusal(RunExe(at("E5"), "mend", at("F5"))).rule == "exe"
    scene.do(OverrideModel(1, "avatar", stability=3), RunExe(at("E5"), "mend", at("E5")))
    assert scene.model("E5").stability == 4


@pytest.mark.parametrize(("start", "end"), [("F6", "I9"), ("H6", "K6"), ("E3", "E1"), ("D4", "D4")])
def test_a_push_goes_straight_away_until_something_stops_it(start, end):
    assert duel(start).do(RunExe(at("E5"), "shove", at(start))).model(end).player == 2
