"""What the appraiser makes of positions. See `scenes` for the map."""

from msgspec.structs import replace

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.futures import undrawn
from operations.aetherium.computer.weights import MEASURES
from operations.aetherium.play.actions import OverrideScore
from operations.aetherium.play.stability import removed
from operations.aetherium.play.state import Cache, Status
from tests.operations.aetherium.computer.test_plans import change, scene
from tests.operations.aetherium.play.scenes import NO_NODE, Scene, with_terrain


def test_an_escape_is_not_taken_for_the_deletion_of_another_model():
    scene = Scene({"avatar": "E7", "pair": "D3 D4"}, {"avatar": "K8"}, "digital-download")
    carrier, other = scene.model("D3"), scene.model("D4")
    state = replace(scene.state, cache=Cache(carrier.id))
    escaped = removed(state, carrier, Status.ESCAPED, [])
    bereaved = removed(state, other, Status.DELETED, [])
    appraiser = Appraiser(state)
    appraiser.measures(bereaved)
    assert appraiser.measures(escaped) == Appraiser(state).measures(escaped)


def estimate(made):
    return Appraiser(made.state).estimate(undrawn(made.state))


def duel(square, lead=0, rounds=(0, 0)):
    made = scene({"gunner": square}, {"gunner": "W5"}, "system-purge", rounds, layout=NO_NODE)
    return made.do(OverrideScore(2, lead))


def test_the_margin_and_the_utility_go_on_moving_when_the_chance_is_flat():
    lost, routed = estimate(duel("B5", 20)), estimate(duel("B5", 25))
    assert routed.chance <= lost.chance < 0.01
    assert 3 < lost.margin - routed.margin < 7 and lost.utility - routed.utility > 0.001


def test_a_lead_grows_safer_as_time_runs_out_and_as_the_sides_part():
    early, late = (estimate(duel("B5", 1, (n, n))).chance for n in (0, 4))
    assert late < 0.1 < early < 0.5
    assert late < estimate(duel("T5", 1, (4, 4))).chance - 0.1


def threat(own, enemy, ram=0, **terrain):
    made = scene(own, enemy, "system-purge", layout=with_terrain(**terrain, layout=NO_NODE))
    change(made, 1, ram=ram)
    return Appraiser(made.state).measures(undrawn(made.state))[0][MEASURES.index("undrawn_threats")]


def test_a_threat_goes_by_the_walk_round_walls_and_by_sight():
    wall = " ".join(f"L{row}" for row in range(1, 10))
    for attacker in ({"brawler": "J4"}, {"gunner": "H4"}):
        sides = attacker, {"leader": "N4"}
        assert threat(*sides, obstacles=wall) < threat(*sides) / 3


def test_a_threat_allows_for_a_turn_of_the_attackers_schema():
    sides = {"brawler": "A2"}, {"leader": "L2"}
    assert threat(*sides, ram=2) > 3 * threat(*sides, ram=1)
