"""A scripted game for each goal of the published Operations, scored from the rules."""

import pytest
from msgspec.structs import replace

from geometry.sight import Facing
from operations.aetherium.model.goals import Fixture, Goal, Moment, Then, What
from operations.aetherium.model.pack import built_in
from operations.aetherium.play import capturing, objectives, wording
from operations.aetherium.play.actions import (
    Enter,
    Escape,
    OverrideModel,
    PickUp,
    RunExe,
    Shift,
    Turn,
    Way,
)
from operations.aetherium.play.events import Voided
from operations.aetherium.play.game import AETHERIUM
from operations.core.dice import Rolled
from operations.storage import saves
from tests.operations.aetherium.play.scenes import NO_NODE, ONE_NODE, PACK, TWO_NODES, Scene, at
from tests.operations.aetherium.play.test_turns import lay_tokens
from tests.released import REPLAYS, STORED

FIVE_EACH = "recalibrations"


def test_five_each_waits_for_the_slower_pad():
    scene = Scene({"avatar": "E5"}, {"avatar": "T5", "function": "T7"})
    assert scene.result() == (None, FIVE_EACH, (0, 0))
    assert [side.recalibrations for side in scene.state.sides] == [10, 5]


def test_tutorial_goes_to_the_last_to_take_the_node():
    scene = Scene({"avatar": "K4"}, {"avatar": "N4"}).capture("K4", "L4").end().capture("N4", "L4")
    assert scene.result() == (2, FIVE_EACH, (0, 1))


def test_a_player_who_loses_every_program_still_wins_on_points():
    scene = Scene({"avatar": "K4"}, {"avatar": "K8"}).capture("K4", "L4").end().delete("K8", "K4")
    assert scene.result() == (1, "collective-deleted", (1, 0))
    assert [side.recalibrations for side in scene.state.sides] == [1, 0]


def assassination():
    sides = {"avatar": "E5", "function": "E7"}, {"avatar": "H5", "function": "H7"}
    return Scene(*sides, "avatar-assassination")


def test_assassination_ends_with_an_avatar():
    scene = assassination().shoot("E5", "H5").end().delete("H5", "E5")
    assert scene.result() == (2, "avatar-deleted", (2, 4))
    assert scene.state.outcome.outright


def test_assassination_otherwise_goes_to_the_avatar_that_lost_less():
    scene = assassination().shoot("E5", "H5", 12).end().shoot("H5", "E5")
    assert scene.result() == (1, FIVE_EACH, (3, 2))


def test_in_the_built_in_assassination_a_held_node_outscores_a_light_wound():
    scene = Scene({"avatar": "K4"}, {"avatar": "K8"}, built_in().operation("avatar-assassination"))
    scene.capture("K4", "L4").end().shoot("K8", "K4")
    assert scene.result() == (1, FIVE_EACH, (5, 2))


def test_server_control_scores_only_the_first_five_recalibrations():
    sides = {"avatar": "K4"}, {"avatar": "K15", "function": "D12"}
    scene = Scene(*sides, "server-control", TWO_NODES).capture("K4", "L4").end()
    scene.capture("K15", "L15").until(2, "function").capture("D12", "C12")
    # Ann: a Node and two Pylons twice, then one Pylon fewer. Bob: a Node and three Pylons.
    assert scene.result() == (2, FIVE_EACH, (2 * 4 + 3 * 3, 5 * 5))


PURGED = {"avatar": "H2", "function": "H4", "runner": "H6", "pair": "H8 E8"}


@pytest.mark.parametrize(
    ("targets", "points"), [("H2", 3), ("H4", 2), ("H4 H6", 4), ("H8", 0), ("H8 E8", 1)]
)
def test_system_purge_scores_whole_programs(targets, points):
    scene = Scene({"avatar": "E5"}, PURGED, "system-purge", NO_NODE)
    for target in targets.split():
        scene.delete("E5", target).until(1, "avatar")
    assert scene.result() == (1 if points else None, FIVE_EACH, (points, 0))


def test_system_purge_is_won_outright_by_the_side_that_is_behind():
    scene = Scene({"avatar": "E5"}, {"function": "H5", "avatar": "H7"}, "system-purge", NO_NODE)
    state = scene.state
    scene.state = state.with_side(1, replace(state.side(1), awarded=9))
    assert scene.end().delete("H5", "E5").result() == (2, "collective-deleted", (9, 3))


def critical():
    return Scene({"avatar": "K4"}, {"avatar": "N4"}, "critical-node").capture("K4", "L4")


def test_critical_node_is_won_by_three_running():
    scene = critical().end(3)
    assert objectives.progress(scene.state)[0].have == (2, 0)
    assert scene.result() == (1, "node-held", (5, 2))
    assert [side.recalibrations for side in scene.state.sides] == [3, 2]


def test_critical_node_a_broken_run_starts_again_and_points_decide():
    scene = critical().end(3).capture("N4", "L4").end(3).capture("K4", "L4")
    assert scene.result() == (1, FIVE_EACH, (3 + 2, 2))


def download(first=None, second=None):
    first, second = first or {"runner": "K4", "avatar": "E7"}, second or {"avatar": "K8"}
    return Scene(first, second, "digital-download")


def test_download_holding_the_cache():
    assert download().result() == (1, FIVE_EACH, (5 + 3 + 2, 2))


def test_download_escaping_with_the_cache():
    scene = download().until(1, "runner")
    assert scene.refusal(Escape(at("K4"))).rule == "escape"
    scene.move("K4", "D3").do(Escape(at("D3")))
    assert (scene.state.player, scene.state.side(1).order) == (2, ("avatar",))
    # The Function is neither in play for Ann nor deleted for Bob.
    assert scene.result() == (1, FIVE_EACH, (7 + 2, 2))


def test_download_ends_when_the_last_program_escapes():
    scene = download({"runner": "K4"}).end(2).move("K4", "D3").do(Escape(at("D3")))
    assert scene.result() == (1, "escaped", (7 + 2, 2))


def test_download_a_dropped_cache_changes_hands():
    scene = download().end().delete("K8", "K4")
    assert scene.state.cache.dropped == at("K4")
    assert scene.refusal(PickUp(at("K8"))).rule == "pick-up"
    assert scene.move("K8", "K5").do(PickUp(at("K5"))).cs("K5") == 1
    scene.until(2, "avatar").capture("K5", "L4")
    assert scene.result() == (2, FIVE_EACH, (2, 5 + 3 + 2 + 2))


def test_download_a_dropped_cache_rides_its_schema():
    scene = download().end().delete("K8", "K4").do(Shift(at("H1"), Way.CLOCKWISE))
    assert scene.state.cache.dropped == at("M4")


@pytest.mark.parametrize(
    "deed",
    [
        lambda scene: scene.move("K4", "K5"),
        lambda scene: scene.do(Turn(at("K4"), Facing.NORTH)),
        lambda scene: scene.shoot("K4", "K8", 1),
        lambda scene: scene.do(RunExe(at("K4"), "again")),
        lambda scene: scene.do(Shift(at("H1"), Way.CLOCKWISE)),
        lambda scene: scene.do(OverrideModel(1, "runner", at=at("K5"))),
    ],
)
def test_download_any_deed_aborts_it(deed):
    assert deed(download()).end().state.cache.in_node


def test_download_needs_the_activation_to_begin_beside_the_node():
    assert download({"runner": "J4"}).move("J4", "K4").end().state.cache.in_node


def test_download_outlasts_a_distant_shift_and_a_segmented_partners_move():
    scene = download({"pair": "K4 K5"}).move("K4", "J4").do(Shift(at("B9"), Way.SOUTH))
    assert capturing.downloader(scene.state).at == at("K5")
    assert scene.end().state.cache.carrier == scene.model("K5").id
    assert download({"chain": "K4 K5 J5"}).shoot("J5", "K8", 1).end().state.cache.in_node


def denial():
    scene = lay_tokens(Scene({"runner": ""}, {"runner": ""}, "service-denial", TWO_NODES))
    scene.do(Rolled((1,)), Enter(at("D4"))).capture("D4", "C3").move("D4", "K5")
    return scene.capture("K5", "L4").end().do(Rolled((1,)), Enter(at("T12"))).capture("T12", "U12")


def test_service_denial_ends_at_once_on_both_nodes_and_two_pylons():
    scene = denial().end().move("K5", "K14").capture("K14", "L15").end(2)
    assert objectives.progress(scene.state)[0].have == (3, 1)
    scene.move("K14", "D12").capture("D12", "C12")
    assert scene.state.outcome and scene.result() == (1, "control", (2 * 2 + 2, 1))


def test_service_denial_on_points():
    assert denial().result() == (1, FIVE_EACH, (2 + 1, 1))


@pytest.mark.parametrize(
    ("operation", "layout", "when"),
    [
        ("digital-download", NO_NODE, None),
        ("critical-node", NO_NODE, "node-held"),
        ("service-denial", ONE_NODE, "control"),
    ],
)
def test_a_missing_node_is_announced_and_its_parts_are_left_out(operation, layout, when):
    scene = Scene({"avatar": "E5"}, {"avatar": "T5"}, operation, layout)
    part = next(event.part for event in scene.events if isinstance(event, Voided))
    assert (part and part.reason) == when
    assert scene.state.cache is None
    live = {each.goal.reason for each in objectives.progress(scene.state)}
    assert live == {"collective-deleted"}


def test_a_new_operation_is_made_of_the_same_parts():
    heist = replace(
        PACK.operation("digital-download"),
        rounds=9,
        goals=(
            Goal(what=What.ESCAPES, when=Moment.AT_ONCE, then=Then.WINS),
            Goal(what=What.SURVIVES, kind="avatar", points=4),
            Goal(what=What.CONTROLS, piece=Fixture.PYLON, points=-1),
        ),
    )
    scene = Scene({"runner": "K4"}, {"avatar": "K8"}, heist).end(2).move("K4", "D3")
    assert scene.do(Escape(at("D3"))).result() == (1, "cache-escaped", (-2, 4 - 2))
    assert wording.briefing(heist, PACK)[0] == "Wins outright: Escape with the cache."


def test_a_game_ends_in_the_round_of_its_last_activation():
    won = STORED.parent / "games" / "node-and-avatar-taken.aetherium"
    assert objectives.rounds(saves.load(won, AETHERIUM).record.state) == (4, 5)
    for path in REPLAYS.glob("*.aetherium"):
        *_, before, last = (step.state for step in saves.load(path, AETHERIUM).record.steps)
        assert objectives.rounds(last) == objectives.rounds(before), path.name
