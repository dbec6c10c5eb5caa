import pytest

from geometry.sight import Facing
from operations.aetherium.play import options
from operations.aetherium.play.actions import OverrideControl, OverrideRam, Shift, Way
from tests.operations.aetherium.play.scenes import Scene, at, with_terrain

FAR = {"avatar": "W8"}


@pytest.mark.parametrize(("square", "ram"), [("B9", 1), ("A2", 2), ("H1", 3)])
def test_a_shift_costs_ram_by_size(square, ram):
    scene = Scene({"avatar": "E5"}, FAR)
    assert options.shifts(scene.state, at(square))[Way.CLOCKWISE].ram == ram
    assert scene.do(Shift(at(square), Way.CLOCKWISE)).ram() == 4 - ram
    assert scene.do(OverrideRam(1, ram - 1)).refusal(Shift(at(square), Way.CLOCKWISE)).rule == "ram"


def test_everything_rides_a_turn_facings_too():
    scene = Scene({"avatar": "H1"}, {"avatar": "P2"}, layout=with_terrain("I1"))
    layout = scene.do(Shift(at("J5"), Way.CLOCKWISE)).state.layout
    assert (scene.model("P1").player, scene.model("P1").facing) == (1, Facing.SOUTH)
    assert (scene.model("O9").player, scene.model("O9").facing) == (2, Facing.NORTH)
    assert (layout.nodes[0].at, layout.terrain[0].at) == (at("L5"), at("P2"))


def test_a_slide_carries_its_riders_and_may_break_contact():
    scene = Scene({"avatar": "B9", "function": "B8"}, FAR).do(Shift(at("B9"), Way.SOUTH))
    assert scene.model("B10") and scene.model("B8")
    assert scene.state.layout.pylons[1].at == at("C13")
    assert options.reach(scene.state, scene.model("B10"))[at("B9")].cs == 2


@pytest.mark.parametrize(
    ("square", "way", "blamed"),
    [
        ("A2", Way.WEST, "A2"),
        ("H1", Way.NORTH, "H1"),
        ("B9", Way.NORTH, "B8"),
        ("B9", Way.EAST, "G11"),
        ("A20", Way.EAST, "A20"),
    ],
)
def test_a_slide_needs_room(square, way, blamed):
    fault = Scene({"avatar": "G11"}, FAR).refusal(Shift(at(square), way))
    assert (fault.rule, fault.squares[0]) == ("shift", at(blamed))


def test_a_schema_is_locked_only_while_the_opponent_alone_controls_something_on_it():
    scene, turn = Scene({"avatar": "E5"}, FAR), Shift(at("R9"), Way.ANTICLOCKWISE)
    assert scene.refusal(turn).rule == "locked"
    assert scene.do(OverrideControl(at("U12")), turn).ram() == 3
