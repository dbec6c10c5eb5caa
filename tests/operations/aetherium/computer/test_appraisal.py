"""What the appraiser has met before must not change what it makes of a position."""

from msgspec.structs import replace

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.play.stability import removed
from operations.aetherium.play.state import Cache, Status
from tests.operations.aetherium.play.scenes import Scene


def test_an_escape_is_not_taken_for_the_deletion_of_another_model():
    scene = Scene({"avatar": "E7", "pair": "D3 D4"}, {"avatar": "K8"}, "digital-download")
    carrier, other = scene.model("D3"), scene.model("D4")
    state = replace(scene.state, cache=Cache(carrier.id))
    escaped = removed(state, carrier, Status.ESCAPED, [])
    bereaved = removed(state, other, Status.DELETED, [])
    appraiser = Appraiser(state)
    appraiser.measures(bereaved)
    assert appraiser.measures(escaped) == Appraiser(state).measures(escaped)
