import pytest

from geometry.sight import Facing
from operations.aetherium.play import options
from operations.aetherium.play.actions import Adjust, Capture, Move, Turn
from operations.aetherium.play.events import Captured, Moved
from tests.operations.aetherium.play.scenes import Scene, at, with_terrain

FAR = {"avatar": "W8"}


@pytest.mark.parametrize(
    ("start", "end", "enemy", "cs", "causes"),
    [
        ("E5", "F5", "W8", 1, []),
        ("E5", "F4", "W8", 1, []),
        ("E5", "F6", "W8", 2, ["resistor"]),
        ("F6", "E5", "W8", 1, []),
        ("E2", "F1", "W8", 2, ["noise"]),
        ("E1", "F2", "W8", 1, []),
        ("E5", "F4", "D6", 2, ["leaving an enemy"]),
        ("E5", "F4", "G3", 1, []),
        ("E5", "F4", "D6 D4", 2, ["leaving an enemy"]),
        ("E5", "F6", "D4", 3, ["leaving an enemy", "resistor"]),
        ("E2", "F1", "D2", 3, ["leaving an enemy", "noise"]),
        ("E5", "F6", "E6 F5", 3, ["leaving an enemy", "resistor"]),
    ],
)
def test_a_step_costs_one_plus_each_surcharge(start, end, enemy, cs, causes):
    enemies = dict(zip(("avatar", "function"), enemy.split(), strict=False))
    scene = Scene({"avatar": start}, enemies, layout=with_terrain("F6"))
    model = scene.model(start)
    (step,) = options.route(scene.state, model, at(end)).steps
    assert (step.cs, [cause for cause, _ in step.surcharges]) == (cs, causes)
    assert options.reach(scene.state, model)[at(end)].cs == cs
    assert scene.move(start, end).cs(end) == 5 - cs


def test_diagonals_through_noise_resistor_and_an_enemy_add_up():
    # F2 is a resistor, and G3 is beside the enemy: 2 + 1 + (1 + 1) along the only cheap way.
    layout = with_terrain("F2", "D2 E2 G2 F3 E3 H2 H3 G4 H1")
    scene = Scene({"avatar": "E1"}, {"avatar": "F4"}, layout=layout)
    route = options.route(scene.state, scene.model("E1"), at("H4"))
    assert [(str(step.at), step.cs) for step in route.steps] == [("F2", 2), ("G3", 1), ("H4", 2)]


def test_the_cheapest_path_goes_round_a_resistor():
    scene = Scene({"avatar": "D5"}, FAR, layout=with_terrain("E5")).move("D5", "F5")
    ((_, path),) = next(event for event in scene.events if isinstance(event, Moved)).paths
    assert scene.cs("F5") == 3
    assert (path[0], path[-1]) == (at("D5"), at("F5")) and at("E5") not in path


@pytest.mark.parametrize(
    "square", ["C3", "E6", "F5", "L4"], ids=["Pylon", "model", "obstacle", "Node"]
)
def test_a_taken_square_is_refused(square):
    scene = Scene({"avatar": "E5", "function": "E6"}, FAR, layout=with_terrain(obstacles="F5"))
    fault = scene.refusal(Move(at("E5"), at(square)))
    assert (fault.rule, fault.squares) == ("blocked", (at(square),))


def test_a_walled_in_model_has_no_way_and_only_the_drawn_program_moves():
    scene = Scene({"avatar": "A1", "pair": "B1 A2", "function": "B2"}, FAR)
    assert scene.refusal(Move(at("A1"), at("D4"))).rule == "blocked"
    assert scene.refusal(Move(at("B2"), at("B3"))).rule == "activation"
    assert scene.refusal(Move(at("A1"), at("A1").shifted(-1, 0))).rule == "off-mat"


def test_a_move_overclocks_up_to_oc_and_ram():
    scene = Scene({"avatar": "A7", "function": "A8", "pair": "A5 A6"}, FAR)
    assert options.reach(scene.state, scene.model("A7"))[at("H7")] == options.Price(7, 2)
    assert scene.refusal(Move(at("A7"), at("I7"))).rule == "cs"
    assert scene.move("A7", "G7").ram() == 3
    assert scene.move("G7", "H7").refusal(Move(at("H7"), at("I7"))).rule == "cs"
    assert (scene.state.budget(scene.model("H7")).oc, scene.ram()) == (0, 2)
    scene.until(1, "function").move("A8", "G8").until(1, "pair")
    assert scene.refusal(Move(at("A5"), at("H5"))).rule == "cs"
    assert (scene.state.budget(scene.model("A5")).oc, scene.ram()) == (2, 1)
    assert scene.move("A5", "G5").ram() == 0


def test_facing_is_free_after_a_move_and_otherwise_costs_one():
    scene = Scene({"avatar": "E5"}, FAR)
    assert scene.do(Turn(at("E5"), Facing.NORTH)).cs("E5") == 4
    assert scene.move("E5", "D5").model("D5").facing is Facing.EAST
    assert scene.do(Turn(at("D5"), Facing.WEST), Turn(at("D5"), Facing.SOUTH)).cs("D5") == 3
    assert scene.do(Move(at("D5"), at("D6"), Facing.WEST)).model("D6").facing is Facing.WEST
    assert scene.refusal(Turn(at("D6"), Facing.WEST)).rule == "facing"


def test_segmented_models_each_have_the_cards_cs():
    scene = Scene({"pair": "A7 A8"}, FAR).move("A7", "F7")
    assert (scene.cs("F7"), scene.cs("A8")) == (0, 5)


def test_linked_followers_regroup_beside_the_leader_and_share_its_cs():
    scene = Scene({"chain": "E5 A8 A7"}, FAR).move("E5", "H5")
    leader, *followers = scene.state.acting
    assert [follower.at.distance(leader.at) for follower in followers] == [1, 1]
    assert scene.state.budget(followers[0]).cs == 2
    assert scene.refusal(Move(followers[0].at, at("F5"))).rule == "leader"


def test_followers_can_be_adjusted_only_straight_after_the_move():
    scene = Scene({"chain": "H5 G5 G6"}, FAR).move("H5", "J5")
    follower = scene.state.acting[1]
    assert at("K5") in options.adjustments(scene.state, follower)
    assert scene.refusal(Adjust(follower.at, at("K7"))).rule == "linked"
    scene.do(Adjust(follower.at, at("K5"))).capture("K5", "L4")
    assert scene.refusal(Adjust(at("K5"), at("K6"))).rule == "linked"


def test_a_linked_move_needs_room_for_the_followers():
    scene = Scene({"chain": "C1 D1 D2"}, FAR, layout=with_terrain(obstacles="A2 B2"))
    assert scene.refusal(Move(at("C1"), at("A1"))).rule == "linked"
    assert at("A1") not in options.reach(scene.state, scene.model("C1"))


def test_noise_hurts_only_at_the_end_of_a_models_own_activation():
    scene = Scene({"avatar": "E2", "function": "F1"}, FAR)
    assert options.route(scene.state, scene.model("E2"), at("E1")).caution
    scene.move("E2", "E1").end(2)
    assert (scene.model("E1").stability, scene.model("F1").stability) == (3, 4)


@pytest.mark.parametrize(("start", "target", "cs"), [("K3", "M5", 4), ("T4", "U3", 4)])
def test_capturing_a_free_node_or_an_enemy_pylon(start, target, cs):
    scene = Scene({"avatar": start}, FAR).capture(start, target)
    assert scene.cs(start) == 5 - cs
    assert scene.state.control[scene.state.fixture_at(at(target))] == 1
    assert scene.refusal(Capture(at(start), at(target))).rule == "capture"
    event = next(event for event in scene.events if isinstance(event, Captured))
    assert (event.cs, event.previous) == (cs, 2 if target == "U3" else None)


def test_an_enemy_node_costs_five_and_must_be_adjacent():
    scene = Scene({"avatar": "K4"}, {"avatar": "O4"}).capture("K4", "L4").end()
    assert scene.refusal(Capture(at("O4"), at("L4"))).span == (at("O4"), at("M4"))
    scene.move("O4", "N4")
    (node, *_) = options.captures(scene.state, scene.model("N4"))
    assert (node.cs, node.ram, node.fault) == (5, 1, None)
    assert scene.do(node.action).state.control[0] == 2
