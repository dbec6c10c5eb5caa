"""A status that takes dice from an attack never helps it."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from operations.aetherium.computer.choosing import choose
from operations.aetherium.computer.fighters import Profile
from operations.aetherium.computer.stakes import Stakes
from operations.aetherium.model.abilities import Condition
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.rule_sets import FIRST
from operations.aetherium.model.table import Seat
from operations.aetherium.play import options, referee
from operations.aetherium.play.actions import OverrideToken
from operations.aetherium.play.events import Struck
from operations.core.dice import Rolled
from tests.operations.aetherium.play.scenes import CARDS, GUN, PACK, Scene, at


def duel(dice, symbol, firewall, lost, rules=None):
    weak = Condition(id="weak", title="Weak", dice=-lost)
    pack = replace(PACK, symbols=built_in().symbols, dice=built_in().dice, statuses=(weak,))
    gun = replace(GUN, dice=dice, symbol=symbol, accuracy=0)
    cards = replace(CARDS["avatar"], attacks=(gun,)), replace(CARDS["function"], firewall=firewall)
    scene = Scene({"avatar": "E5"}, {"function": "H5"}, pack=pack, cards=cards, rules=rules)
    return scene.do(OverrideToken(at("E5"), "Weak"))


def chances(scene):
    """To hit and to be critical, by every throw that the referee can be given."""
    (shot,) = options.shots(scene.state, scene.model("E5"))
    aimed, _ = referee.apply(scene.state, shot.action)
    throws = list(product(*(die.faces for die in aimed.roll.dice)))
    events = (event for faces in throws for event in referee.apply(aimed, Rolled(faces))[1])
    blows = [event for event in events if isinstance(event, Struck)]
    hit = Fraction(sum(each.hit for each in blows), len(throws))
    assert shot.chance == hit
    return hit, Fraction(sum(each.critical for each in blows), len(throws))


def test_without_the_only_die_that_has_its_symbol_an_attack_misses():
    attack = ("d6", "combat"), "breach", 1
    assert chances(duel(*attack, lost=0)) == (Fraction(5, 12), Fraction(5, 12))
    assert chances(duel(*attack, lost=1)) == (0, 0)
    assert chances(duel(*attack, lost=1, rules=FIRST)) == (1, 1)


@pytest.mark.parametrize(
    ("dice", "symbol", "firewalls"),
    [
        (("combat", "d4", "combat"), "breach", (0, 1, 2, 3)),
        (("d4", "d4", "combat"), "warp", (1,)),
        (("d4", "d6", "d4"), None, (0, 4, 9, 14, 20)),
        (("combat", "d4"), None, (1, 3)),
    ],
)
def test_each_die_lost_makes_a_hit_and_a_critical_no_likelier(dice, symbol, firewalls):
    for firewall in firewalls:
        scenes = [duel(dice, symbol, firewall, lost) for lost in range(4)]
        hits, criticals = map(list, zip(*map(chances, scenes), strict=True))
        assert (hits, criticals) == (sorted(hits, reverse=True), sorted(criticals, reverse=True))
        for scene, hit in zip(scenes, hits, strict=True):
            (arm,) = Profile(scene.state, scene.model("E5"), Stakes(scene.state)).arms
            volley = 1.5  # the Avatar has an .EXE that attacks again
            assert arm.hits[firewall] == pytest.approx(volley * hit)


def test_the_computer_plays_a_model_that_cannot_hit():
    scene = duel(("d6", "combat"), "breach", 1, lost=1)
    scene.do(*choose(Seat.NORMAL, scene.state.view(1), 1).actions)
    assert scene.state.roll is None
