"""Effects, statuses, passives, symbol dice and bases of 2×2, by example."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from operations.aetherium.computer.choosing import choose
from operations.aetherium.model.abilities import Aim, Cue, Effect, Passive, Verb, Who
from operations.aetherium.model.layout import Ground
from operations.aetherium.model.table import Seat
from operations.aetherium.play import events, options
from operations.aetherium.play.actions import (
    Attack,
    Move,
    OverrideModel,
    OverrideTerrain,
    OverrideToken,
    RunExe,
    Shift,
    Way,
)
from operations.core.dice import Rolled
from tests.operations.aetherium.play.random_packs import SAMPLE
from tests.operations.aetherium.play.scenes import (
    CARDS,
    GUN,
    ONE_NODE,
    PACK,
    Scene,
    at,
    exe,
    with_terrain,
)

DEEP = replace(PACK, symbols=SAMPLE.symbols, dice=SAMPLE.dice, statuses=SAMPLE.statuses)
PRINTED = [card for faction in SAMPLE.factions for card in faction.cards]
SWORD, SWORDS, SPARK, SUN, BLANK = 1, 3, 4, 7, 8


def scene(first, second, layout=ONE_NODE, operation="tutorial", **changes):
    """Any of the sample pack's programs may be fielded, and `changes` alter the plain Avatar."""
    cards = (*PRINTED, replace(CARDS["avatar"], **changes))
    return Scene(first, second, operation, layout, DEEP, cards=cards)


def run(game, model, id, target=None):
    return game.do(RunExe(at(model), id, target and at(target)))


def held(game, square):
    return [each.id for each in game.state.conditions(game.model(square))]


@pytest.mark.parametrize(
    ("faces", "stability", "statuses", "ram"),
    [
        ((SWORD, SPARK, BLANK), 9, [], 7),
        ((SWORDS, SPARK, BLANK), 7, [], 6),
        ((SWORDS, SWORD, SUN), 5, ["burning"], 6),
        ((SWORDS, SWORDS, SWORDS), 4, [], 6),
    ],
)
def test_a_throw_of_symbols_brings_its_results(faces, stability, statuses, ram):
    game = scene({"forgemaster": "E5"}, {"will": "F5"})
    game.do(Attack(at("E5"), at("F5"), "hammer"), Rolled(faces))
    assert (game.model("F5").stability, held(game, "F5"), game.ram()) == (stability, statuses, ram)


def test_the_odds_of_two_swords_on_three_dice():
    game = scene({"forgemaster": "E5"}, {"will": "F5"})
    (shot,) = options.shots(game.state, game.model("E5"))
    none, one = Fraction(4, 8), Fraction(3, 8)
    assert (shot.needs, shot.chance) == (2, 1 - none**3 - 3 * one * none**2)


def test_a_blast_needs_no_line_and_hurts_friends_too():
    wall = with_terrain(obstacles="F3 F4 F5 F6 F7")
    game = scene({"colossus": "D4", "function": "H6"}, {"avatar": "H5", "runner": "J5"}, wall)
    game.do(Attack(at("E5"), at("H5"), "mortar"), Rolled((SPARK,) * 3))
    assert [game.model(each).stability for each in ("H5", "H6", "J5")] == [2, 3, 4]


def test_a_status_lasts_through_its_models_next_activation_and_no_longer():
    game = scene({"netter": "E5"}, {"sapper": "G5"})
    game.do(Attack(at("E5"), at("G5"), "dart"), Rolled((SWORD, BLANK))).end()
    assert game.cs("G5") == 3
    assert game.end(2).cs("G5") == 5


def test_a_net_stops_moving_attacking_and_running():
    game = run(scene({"netter": "E5"}, {"avatar": "G5"}), "E5", "net", "G5").end()
    tries = Move(at("G5"), at("H5")), Attack(at("G5"), at("E5"), "gun"), RunExe(at("G5"), "tap")
    assert {game.refusal(each).rule for each in tries} == {"status"}


def test_each_kind_of_status_wears_off_in_its_time():
    game = run(scene({"will": "E5"}, {"haulers": "R3 R5"}), "E5", "focus")
    assert held(game, "E5") == ["keen"]
    assert held(game.end(2), "E5") == [] and held(game, "R3") == ["braced"]
    assert held(game.end(), "R3") == []


def test_an_aura_holds_only_while_it_reaches():
    game = scene({"forgemaster": "E5", "function": "G5"}, {"avatar": "F6"})
    assert [held(game, each) for each in ("E5", "G5", "F6")] == [[], ["led"], []]
    assert held(game.move("E5", "D5"), "G5") == []


def test_passives_that_set_each_other_off_stop():
    thorns = Passive(
        id="thorns", title="Thorns", when=Cue.DAMAGED, effects=(Effect(do=Verb.DAMAGE),)
    )
    game = scene({"avatar": "E5"}, {"avatar": "G5"}, passives=(thorns,), stability=50)
    game.shoot("E5", "G5")
    assert [model.stability for model in game.state.models] == [49, 47]


def test_a_program_that_is_deleted_by_its_own_deed_gives_up_its_activation():
    game = scene(
        {"avatar": "E5", "function": "C5"}, {"colossus": "F5", "runner": "T5"}, stability=2
    )
    game.delete("E5", "F5")
    assert (game.model("E5"), game.state.player, game.state.active.card.id) == (None, 2, "runner")


def test_a_pull_stops_beside_the_model_and_an_anchored_one_stays():
    game = run(scene({"colossus": "C4"}, {"avatar": "G5"}), "D5", "winch", "G5")
    assert game.state.models[1].at == at("E5")
    game = run(scene({"avatar": "E5"}, {"colossus": "F5"}), "E5", "shove", "G6")
    assert game.state.models[1].at == at("F5")


def test_a_swap_fits_bases_of_two_sizes():
    game = run(scene({"will": "E5"}, {"haulers": "H5 H7"}), "E5", "trade", "I6")
    assert [model.at for model in game.state.models[:2]] == [at("H5"), at("E5")]


def test_a_jump_passes_a_wall_but_needs_room():
    game = scene({"will": "E5"}, {"avatar": "H5"}, with_terrain(obstacles="F4 F5 F6"))
    assert game.refusal(RunExe(at("E5"), "blink", at("H5"))).rule == "exe"
    assert run(game, "E5", "blink", "G5").cs("G5") == 3


def test_terrain_is_made_on_free_schema_squares_and_removed():
    game = scene({"sapper": "E5"}, {"avatar": "H3"})
    run(run(game, "E5", "wall", "F7"), "E5", "tar", "G2")
    kinds = {str(each.at): each.kind for each in game.state.layout.terrain}
    assert kinds == {"F7": "obstacle"} | dict.fromkeys(
        ["H1", "F2", "G2", "H2", "F3", "G3", "H3"], "resistor"
    )
    assert len(run(game, "E5", "level", "F4").state.layout.terrain) == 6


def test_a_by_hand_exe_is_paid_for_and_carried_out_by_overrides():
    game = run(scene({"forgemaster": "E5"}, {"avatar": "H5"}), "E5", "decree")
    game.do(OverrideModel(2, "avatar", at=at("H6")), OverrideToken(at("H6"), " Marked "))
    assert (game.cs("E5"), game.ram(), held(game, "H6")) == (3, 5, ["marked"])
    assert game.state.active.by_hand.id == "decree"
    assert game.move("E5", "E6").state.active.by_hand is None
    assert held(game.do(OverrideToken(at("H6"), "marked", remove=True)), "H6") == []
    assert game.do(OverrideToken(at("H6"), "SLOWED")).end().cs("H6") == 3
    assert game.refusal(OverrideTerrain(at("H6"), Ground.OBSTACLE)).rule == "blocked"


def test_a_large_base_needs_a_wide_gap_and_pays_for_any_square():
    game = scene({"colossus": "D4"}, {"avatar": "T5"}, with_terrain("C6", "F2 F3 F4 F6 F7 F8"))
    prices = options.reach(game.state, game.model("E5"))
    assert at("G5") not in prices and at("E4") not in prices
    assert [prices[at(each)].cs for each in ("C4", "C5")] == [1, 2]


def test_a_large_base_holds_fast_a_schema_that_it_straddles_and_rides_one_that_it_is_on():
    game = scene({"colossus": "G4"}, {"avatar": "T5"})
    assert game.refusal(Shift(at("A2"), Way.CLOCKWISE)).rule == "shift"
    assert game.move("G4", "F4").do(Shift(at("A2"), Way.CLOCKWISE)).state.models[0].at == at("D7")


def aimed(verb, target=Aim.ENEMY, **more):
    return exe("trick", Effect(do=verb, **more), target=target, range=6, indirect=True)


@pytest.mark.parametrize(
    ("trick", "event"),
    [
        (aimed(Verb.DAMAGE, amount=3), events.Damaged),
        (aimed(Verb.DAMAGE, Aim.SQUARE, amount=3, who=Who.ENEMIES, area=1), events.Damaged),
        (aimed(Verb.REPAIR, Aim.FRIEND, amount=3), events.Repaired),
        (aimed(Verb.PUSH, amount=5), events.Pushed),
        (aimed(Verb.PULL, amount=5), events.Pulled),
        (aimed(Verb.SWAP), events.Swapped),
        (aimed(Verb.STATUS, status="netted"), events.StatusGained),
        (aimed(Verb.CLEANSE, Aim.FRIEND), events.StatusLost),
        (aimed(Verb.JUMP, Aim.SQUARE), events.Jumped),
        (aimed(Verb.JUMP), events.Jumped),
        (exe("trick", Effect(do=Verb.CS, amount=10)), events.Gained),
        (exe("trick", Effect(do=Verb.RAM, amount=3)), events.Gained),
        (exe("trick", Effect(do=Verb.DRAIN, amount=3)), events.Gained),
        (aimed(Verb.OBSTACLE, Aim.SQUARE, area=1), events.TerrainChanged),
        (aimed(Verb.RESISTOR, Aim.SQUARE, area=1), events.TerrainChanged),
        (aimed(Verb.CLEAR, Aim.SQUARE, area=2), events.TerrainChanged),
    ],
    ids=lambda each: getattr(each, "__name__", None) or each.effects[0].do,
)
def test_the_computer_finds_a_use_for_every_effect(trick, event, monkeypatch):
    for id in ("function", "runner"):  # armed as usual, they would leave nothing to play for
        monkeypatch.setitem(CARDS, id, replace(CARDS[id], attacks=(GUN,), exes=(), cs=5))
    verb = trick.effects[0].do
    walled = with_terrain(obstacles=" ".join(f"G{row}" for row in range(1, 19)))
    enemy = {Verb.OBSTACLE: "K2", Verb.RESISTOR: "K2", Verb.PUSH: "H8"}.get(verb, "K5")
    layout = walled if verb is Verb.CLEAR else ONE_NODE
    game = scene(
        {"avatar": "E5", "function": "E7"},
        {"function": enemy, "runner": "W20"},
        layout,
        exes=(trick,),
        attacks=(),
        cs=5 if verb is Verb.JUMP else 1,
        oc=0,
    )
    game.do(OverrideModel(1, "function", stability=1), OverrideToken(at("E7"), "netted"))
    game.do(*choose(Seat.HARD, game.state, 1).actions)
    assert any(isinstance(each, events.Ran) for each in game.events)
    assert any(type(each) is event for each in game.events)


def test_the_computer_leaves_a_by_hand_exe_alone():
    trick = exe("trick", Effect(do=Verb.RAM, amount=9), cs=0, by_hand="Then discard a card.")
    game = scene({"avatar": "E5"}, {"function": "T5"}, exes=(trick,))
    while game.state.player == 1 and not game.state.outcome:
        roll = game.state.roll
        game.do(*([roll.throw(1, 0)] if roll else choose(Seat.NORMAL, game.state, 1).actions))
    assert not any(isinstance(e, events.Ran) for e in game.events)
