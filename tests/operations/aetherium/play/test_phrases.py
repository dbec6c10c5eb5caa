"""A chance reads the same wherever it is told."""

from fractions import Fraction

from msgspec.structs import replace

from operations.aetherium.computer.reasons import instruction
from operations.aetherium.play import options
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.review.lines import line_of
from operations.aetherium.review.reasons import reason
from tests.operations.aetherium.play.scenes import CARDS, GUN, Scene


def test_a_shot_that_is_almost_sure_never_reads_as_sure():
    gun = replace(GUN, dice=("d4",) * 4, accuracy=20)
    cards = [replace(CARDS["avatar"], attacks=(gun,), exes=(), cs=0, oc=0)]
    scene = Scene({"avatar": "E5"}, {"avatar": "H5"}, "system-purge", cards=cards)
    state, (shot,) = scene.state, options.shots(scene.state, scene.model("E5"))
    assert shot.chance == Fraction(255, 256)
    hint = instruction(state, [shot.action])
    review = reason(line_of(state, [shot.action]), line_of(state, [EndActivation()])).text
    assert ">99% to hit" in hint and ">99% to hit" in review
