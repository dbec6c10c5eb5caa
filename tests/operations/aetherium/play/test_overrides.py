import pytest

from geometry.sight import Facing
from operations.aetherium.play import objectives
from operations.aetherium.play.actions import (
    OrderPad,
    OverrideControl,
    OverrideCs,
    OverrideEnd,
    OverrideModel,
    OverrideRam,
    OverrideSchema,
    OverrideScore,
)
from operations.aetherium.play.events import Overridden
from operations.aetherium.play.state import Phase
from tests.operations.aetherium.play.scenes import Scene, at

ANN = {"avatar": "E5", "function": "E7"}
BOB = {"avatar": "T5", "pair": "T7 T8"}


def test_each_value_can_be_set_and_is_logged_as_an_override():
    scene = Scene(ANN, BOB)
    logged = len(scene.events)
    scene.do(
        OverrideModel(2, "pair", 2, at("A20"), Facing.SOUTH, 9),
        OverrideSchema(at("R9"), at("R15"), 1),
        OverrideControl(at("M5"), 2),
        OverrideRam(1, 11),
        OverrideCs(at("E5"), 12),
    )
    model = scene.model("A20")
    assert (model.name, model.facing, model.stability) == ("Pair 2", Facing.SOUTH, 9)
    assert scene.state.layout.pylons[3].at == at("S18")
    assert (scene.state.control[0], scene.ram(), scene.cs("E5")) == (2, 11, 12)
    assert [isinstance(event, Overridden) for event in scene.events[logged:]] == [True] * 5


def test_a_score_is_set_as_a_total_and_play_counts_on_top():
    scene = Scene(ANN, BOB, "critical-node").do(OverrideScore(1, 10))
    assert objectives.score(scene.state) == (10, 2)
    assert objectives.score(scene.do(OverrideControl(at("L4"), 1)).state) == (13, 2)
    assert objectives.itemised(scene.state)[-1].points == (8, 0)


@pytest.mark.parametrize(
    ("action", "winner"), [(OverrideEnd(), 2), (OverrideEnd(1), 1), (OverrideEnd(draw=True), None)]
)
def test_ending_the_game(action, winner):
    scene = Scene(ANN, BOB).do(OverrideControl(at("L4"), 2), action)
    assert scene.result() == (winner, "override", (0, 1))


def test_the_endgame_is_checked_after_an_override():
    scene = Scene(ANN, BOB, "avatar-assassination").do(OverrideModel(2, "avatar", stability=0))
    assert scene.state.outcome.reason == "avatar-deleted"


def test_deleting_the_active_program_passes_the_turn_and_a_square_brings_it_back():
    scene = Scene(ANN, BOB).do(OverrideModel(1, "avatar", stability=0))
    assert scene.state.player == 2
    assert scene.refusal(OverrideModel(1, "avatar", stability=2)).rule == "override"
    scene.do(OverrideModel(1, "avatar", at=at("F5"), stability=2))
    assert (scene.state.side(1).deleted, scene.state.side(1).pad) == ((), ("function",))
    assert scene.until(1, "avatar").model("F5").stability == 2


def test_an_override_while_ordering_can_leave_nothing_to_order():
    scene = Scene(ANN, BOB, order=False).do(OrderPad(("function", "avatar")))
    scene.do(OverrideModel(2, "pair", 1, stability=0), OverrideModel(2, "pair", 2, stability=0))
    assert (scene.state.phase, scene.state.active.card.id) == (Phase.ACTING, "function")


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        (OverrideModel(1, "avatar", at=at("E7")), "blocked"),
        (OverrideModel(1, "avatar", at=at("AZ1")), "off-mat"),
        (OverrideModel(1, "avatar", 2, stability=1), "override"),
        (OverrideModel(1, "avatar", stability=-1), "override"),
        (OverrideModel(1, "avatar"), "override"),
        (OverrideSchema(at("B9"), at("B8")), "shift"),
        (OverrideControl(at("E5"), 1), "override"),
        (OverrideRam(1, -1), "override"),
        (OverrideCs(at("T5"), 3), "activation"),
        (OverrideScore(1, 10**9), "override"),
        (OverrideEnd(1, draw=True), "override"),
    ],
)
def test_an_override_cannot_make_an_impossible_position(action, rule):
    assert Scene(ANN, BOB).refusal(action).rule == rule
