"""Positions whose best plan is known. See `scenes` for the map."""

import pytest
from msgspec.structs import replace

from operations.aetherium.computer.advice import compare
from operations.aetherium.computer.choosing import choose
from operations.aetherium.model.cards import Kind, Weapon
from operations.aetherium.model.table import Seat
from operations.aetherium.play.actions import Attack, EndActivation, OrderPad, OverrideModel
from operations.aetherium.play.state import Cache, Status
from operations.core.dice import Rolled
from tests.operations.aetherium.play.scenes import CARDS, GUN, NO_NODE, TWO_NODES, Scene

pytestmark = pytest.mark.parametrize("level", [Seat.NORMAL, Seat.HARD])


def card(id, kind=Kind.FUNCTION, **values):
    return replace(
        CARDS["function"], id=id, title=id, kind=kind, exes=(), **{"attacks": ()} | values
    )


CAST = (
    card("leader", Kind.AVATAR),
    card("gunner", Kind.AVATAR, attacks=(GUN,)),
    card("brawler", Kind.AVATAR, attacks=(replace(GUN, range=1, accuracy=20, damage=4),), oc=0),
    card("post", cs=0, oc=0),
    card("pillar", cs=0, oc=0),
    card("scout", cs=4, oc=2),
    card("sniper", attacks=(GUN,), cs=4, oc=2),
)


def scene(first, second, operation="tutorial", rounds=(0, 0), held=None, cast=(), **more):
    """After so many recalibrations by each player, at which nobody held anything."""
    made = Scene(first, second, operation, cards=(*CAST, *cast), **more)
    for player, count in enumerate(rounds, 1):
        change(made, player, tallies=((0, 0),) * count)
    for index, player in (held or {}).items():
        made.state = made.state.with_control(index, player)
    return made


def change(made, player, **values):
    made.state = made.state.with_side(player, replace(made.state.side(player), **values))


def chosen(made, level):
    return choose(level, made.state.view(made.state.player), 1).actions


def activate(made, level, face=12):
    """The whole activation, with every die showing one face."""
    begun = made.state.activations
    while made.state.activations == begun and not made.state.outcome:
        made.do(*([Rolled((face,))] if made.state.roll else chosen(made, level)))


def target(made, level):
    actions = chosen(made, level)
    assert isinstance(actions[-1], Attack)
    return made.do(*actions).state.models[made.state.active.strike.target].card.id


def test_it_leads_with_the_card_that_stands_by_the_cache(level):
    sides = {"post": "B3", "pillar": "B5", "leader": "B7", "scout": "K4"}, {"leader": "N4"}
    made = scene(*sides, "digital-download", order=False)
    assert chosen(made, level)[0].programs[0] == "scout"


def test_it_overclocks_to_the_cache_with_its_last_card_and_then_leads_with_it(level):
    """The enemy needs two activations, so only that plan gets there first."""
    sides = {"scout": "E4", "post": "B3", "leader": "B12"}, {"leader": "Q4"}
    made = scene(*sides, "digital-download", order=False)
    made.do(OrderPad(("scout", "post", "leader")))
    change(made, 1, pad=(), ram=2)
    activate(made, level)
    made.move("Q4", "N4").end()
    activate(made, level)
    assert made.state.cache.carrier == 0


def test_it_escapes_with_the_cache_when_holding_it_is_not_enough(level):
    made = scene({"gunner": "F3", "post": "B7"}, {"brawler": "I3"}, "digital-download", (4, 5))
    made.state = replace(made.state, cache=Cache(0))
    change(made, 1, pad=())
    change(made, 2, awarded=9)
    activate(made, level)
    assert made.state.models[0].status is Status.ESCAPED and made.state.outcome.winner == 1


def test_it_shoots_the_carrier_and_not_the_nearer_model(level):
    made = scene({"gunner": "P4"}, {"leader": "P6", "scout": "S3"}, "digital-download", (2, 2))
    made.state = replace(made.state, cache=Cache(2))
    made.do(OverrideModel(2, "scout", stability=2), OverrideModel(2, "leader", stability=2))
    assert target(made, level) == "scout"


def test_it_keeps_for_last_the_card_that_can_take_the_node(level):
    """Drawn earlier, it would leave the enemy time to take the Node back."""
    sides = {"leader": "K4", "post": "B3", "pillar": "B5"}, {"leader": "N4"}
    made = scene(*sides, rounds=(4, 5), held={0: 2}, order=False)
    assert chosen(made, level)[0].programs[-1] == "leader"


def test_it_saves_ram_for_the_capture_that_comes_later(level):
    """The sniper could overclock into range, but then the leader could not pay for the Node."""
    sides = {"sniper": "B5", "leader": "I4"}, {"pillar": "L7"}
    made = scene(*sides, rounds=(4, 5), held={0: 2})
    change(made, 1, ram=2)
    activate(made, level)
    made.end()
    activate(made, level)
    assert made.state.outcome.winner == 1


def test_it_breaks_a_streak_that_is_about_to_win(level):
    made = scene({"gunner": "J4"}, {"leader": "W8", "post": "J8"}, "critical-node", (2, 2), {0: 2})
    change(made, 2, tallies=((1, 2),) * 2, pad=("post",))
    activate(made, level)
    assert made.end().state.outcome is None


def test_it_leads_with_the_card_that_can_break_a_streak(level):
    """Kept for last, it would never be drawn."""
    sides = {"post": "B3", "pillar": "B5", "leader": "K4"}, {"leader": "W8", "post": "W6"}
    made = scene(*sides, "critical-node", (2, 2), {0: 2}, order=False)
    change(made, 2, tallies=((1, 2),) * 2)
    assert "leader" in chosen(made, level)[0].programs[:2]


def test_it_takes_the_pylon_that_ends_the_game_while_it_is_ahead(level):
    made = scene({"gunner": "E3"}, {"leader": "N4"}, "critical-node", layout=TWO_NODES)
    denial = replace(made.state.table, operation=made.state.pack.operation("service-denial"))
    made.state = replace(made.state, table=denial, control=(1, 1, None, 1, 2, None))
    activate(made, level)
    assert made.state.outcome.winner == 1


def test_it_takes_a_long_shot_when_nothing_less_would_win(level):
    sure, long = (
        replace(GUN, accuracy=20),
        Weapon(id="l", title="L", range=4, accuracy=-2, damage=4),
    )
    gambler = card("gambler", Kind.AVATAR, attacks=(sure, long))
    made = scene(
        {"gambler": "E5"}, {"leader": "H5", "post": "W8"}, "system-purge", (4, 5), cast=[gambler]
    )
    assert chosen(made, level)[-1].attack == "l"


def test_a_wounded_avatar_that_is_ahead_keeps_out_of_reach(level):
    made = scene(
        {"leader": "J5"}, {"brawler": "M7"}, "avatar-assassination", (4, 4), layout=NO_NODE
    )
    made.do(OverrideModel(1, "leader", stability=3), OverrideModel(2, "brawler", stability=1))
    change(made, 2, ram=0)
    activate(made, level)
    activate(made, Seat.HARD)
    assert made.state.outcome.winner == 1


def test_the_review_agrees_with_the_plan_and_not_with_doing_nothing(level):
    made = scene({"leader": "I4"}, {"pillar": "W8"}, rounds=(4, 5), held={0: 2})
    good, bad = (
        compare(made.state, each, 1, 600) for each in (chosen(made, level), [EndActivation()])
    )
    assert good.played.estimate.chance > 0.99 > 0.01 > bad.played.estimate.chance
    assert bad.played == bad.passing and bad.candidates[0].estimate.chance > 0.99
    assert (good.played.estimate.margin, bad.played.estimate.margin) == pytest.approx((1, -1))
