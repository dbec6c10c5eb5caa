"""Each part of the language of goals, in a scripted game or one choice of the computer's."""

import tomllib
from random import Random

import pytest
import tomli_w
from msgspec.structs import replace

from geometry.sight import Facing
from geometry.squares import Mat
from operations.aetherium.computer.choosing import choose
from operations.aetherium.computer.match import play_on
from operations.aetherium.model.operation import Operation, Role
from operations.aetherium.model.pack import PACK as FORMAT
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Collective, Seat
from operations.aetherium.play import foregone, game, objectives
from operations.aetherium.play.actions import (
    Enter,
    OverrideCounter,
    OverrideModel,
    Shift,
    Turn,
    Way,
)
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin, sides_swapped
from operations.aetherium.setup.events import LeftOut
from operations.aetherium.setup.generate import generate
from operations.aetherium.setup.loading import Load, Unload
from operations.core.dice import Rolled
from operations.core.rules import Refusal
from operations.storage.files import FieldError, FileError
from operations.storage.typed import convert, plain
from tests.operations.aetherium.play.scenes import ONE_NODE, Scene, at
from tests.operations.aetherium.remote.sides import Pair
from tests.released import STORED

ZONES = [
    {"id": "gate", "title": "the Gate", "squares": ["I2", "J2", "I12"]},
    {"id": "middle", "title": "the Middle", "of": "schema", "size": 9},
    {"id": "void", "title": "the noise", "of": "noise"},
]


def operation(*goals, **more):
    keys = {"id": "mine", "title": "Mine", "mark": "house", "summary": "", "rounds": 3}
    drawn = {"layout": plain(ONE_NODE), "as_drawn": True, "zones": ZONES, "goals": list(goals)}
    return convert(keys | drawn | more, Operation, [])


def scene(*goals, first=None, second=None, **more):
    return Scene(first or {"avatar": "F3"}, second or {"avatar": "T5"}, operation(*goals, **more))


def test_ending_a_move_in_a_zone_wins_at_once_but_only_for_whose_goal_it_is():
    goal = {"what": "is-in", "zone": "middle", "when": "at-once", "then": "wins", "player": 1}
    made = scene(goal).end().move("T5", "P5").end()
    assert made.state.outcome is None
    assert made.move("F3", "H3").result() == (1, "goal", (0, 0))


def test_a_zone_is_controlled_by_more_programs_not_more_models():
    goal = {"what": "controls", "zone": "middle", "points": 2}
    assert scene(goal, first={"pair": "I2 I3"}, second={"avatar": "O8"}).result()[2] == (0, 0)
    two = {"avatar": "I2", "function": "I3"}
    assert scene(goal, first=two, second={"chain": "O6 O7 O8"}).result()[2] == (2, 0)


def test_points_are_banked_from_the_first_recalibration_named_to_the_last():
    goal = {"what": "is-in", "zone": "middle", "when": "recalibration", "points": 1}
    made = scene(goal | {"first": 2, "last": 4}, first={"avatar": "I2"}, rounds=6)
    assert made.result()[2] == (3, 0)


def test_points_scored_at_once_are_kept_and_scored_only_once():
    made = scene({"what": "is-in", "zone": "middle", "when": "at-once", "points": 4})
    made.move("F3", "H3").move("H3", "G3").move("G3", "H3").move("H3", "G3")
    assert made.result()[2] == (4, 0)


def test_a_goal_for_the_end_wins_whatever_the_score():
    holds_out = {"what": "survives", "kind": "avatar", "then": "wins", "player": 2}
    made = scene(holds_out, {"what": "survives", "points": 9, "player": 1})
    assert foregone.certain_winner(made.state) is None
    assert made.result() == (2, "recalibrations", (9, 0))


def test_all_of_a_goals_feats_must_hold_together():
    facing = {"what": "is-in", "zone": "middle", "facing": "south"}
    made = scene({"what": "attacks", "also": [facing], "when": "at-once", "then": "wins"})
    made.move("F3", "H3")
    made.do(OverrideModel(2, "avatar", at=at("K3"))).shoot("H3", "K3", face=1)
    assert objectives.progress(made.state)[0].have == (1, 0)
    assert made.do(Turn(at("H3"), Facing.SOUTH)).state.outcome.winner == 1


def test_a_drawn_zone_rides_and_turns_with_its_schema_but_stays_in_the_noise():
    made = scene({"what": "is-in", "zone": "gate", "points": 1})
    made.do(Shift(at("I2"), Way.CLOCKWISE))
    squares = made.state.server.grid.squares(made.state.zone("gate"))
    assert list(map(str, squares)) == ["O2", "O3", "I12"]


def test_a_goal_by_hand_has_a_counter_and_no_other_does():
    made = scene(
        {"what": "survives"}, {"what": "by-hand", "text": "Style", "points": 2, "player": 1}
    )
    for wrong in ((1, 1, 1), (2, 2, 1), (1, 3, 1), (1, 0, 1), (1, 2, -1), (1, 2, 100)):
        assert made.refusal(OverrideCounter(*wrong)).rule == "override"
    assert made.do(OverrideCounter(1, 2, 3)).result()[2] == (6, 0)


LATE = [{"player": 1, "faction": "axiom", "program": "function", "round": 3, "zone": "gate"}]


def test_a_late_program_joins_the_pad_in_its_round_and_enters_in_its_zone():
    made = scene(first={"avatar": "F3", "function": ""}, programs=LATE).end(2)
    assert made.state.side(1).order == ("avatar",)
    made.end(4)
    assert (made.state.phase, made.state.active.card.id) == (Phase.ENTERING, "function")
    assert made.refusal(Enter(at("D3"))).rule == "entering"
    assert made.do(Enter(at("J2"))).state.phase is Phase.ACTING


def test_it_comes_at_once_if_its_side_has_nothing_else():
    made = scene(first={"avatar": "Q5", "function": ""}, programs=LATE).end().delete("T5", "Q5")
    assert made.end().state.active.card.id == "function"


def loading(id, **changes):
    record = game.new_game(built_in(), 1)
    record.act(replace(default_begin(built_in(), id), **changes))
    record.act(Rolled((12, 1)))
    return record


def test_a_side_loads_in_its_zone_and_the_judge_agrees_with_the_list():
    state = loading("ambush").state
    card, listed = state.cards[0], {a.at for a in state.actions() if isinstance(a, Load)}
    assert listed == {each for each in state.layout.mat.squares() if not state.fault(card, each)}
    assert len(listed) == 12 and state.fault(card, at("O3")).rule == "load-zone"


def test_a_placed_program_stays_and_the_rest_are_loaded():
    record = loading("escort")
    assert {"bastion"} == {c.id for c in record.state.table.cards(1)} - {
        c.id for c in record.state.cards
    }
    with pytest.raises(Refusal):
        record.act(Unload(at("E9")))


def test_a_sides_own_point_limit_is_kept_whatever_the_games():
    starters = tuple(map(Collective.starter, built_in().factions[:2]))
    with pytest.raises(Refusal, match="the limit is 15"):
        loading("ambush", collectives=starters, point_limit=99)


def test_an_operation_sets_its_own_spacing_and_pylons():
    sides = Role(player=1, pylons=1), Role(player=2, pylons=4)
    own = replace(built_in().operation("system-purge"), spacing=2, sides=sides)
    pack = replace(built_in(), operations=(own,))
    layout = generate(pack, own, Mat(), Random(1))
    assert [len(layout.pylons_of(player)) for player in (1, 2)] == [1, 4]
    assert not own.faults(layout)
    assert {"spacing", "pylon-count"} == {
        f.rule for f in built_in().operation(own.id).faults(layout)
    }
    record = game.new_game(pack, 1)
    record.act(default_begin(pack, own.id, layout))
    play_on(record, (Seat.RANDOM, Seat.RANDOM), Random(1))
    assert isinstance(record.state, Play) and len(record.state.layout.pylons) == 5


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ({"what": "is-in"}, 'needs a "zone"'),
        ({"what": "is-in", "zone": "gat"}, 'did you mean "gate"'),
        ({"what": "deletes", "zone": "gate"}, 'takes no "zone"'),
        ({"what": "deletes", "program": "tov"}, "does not give to player 2"),
        ({"what": "deletes", "then": "wins", "points": 1}, 'takes no "points"'),
        ({"what": "deletes", "then": "ends"}, "before the end"),
        ({"what": "escapes"}, "needs one"),
        ({"what": "survives", "when": "recalibration", "first": 4}, "has ended by then"),
    ],
)
def test_a_goal_that_means_nothing_is_refused_with_its_cause(goal, words):
    with pytest.raises(FieldError, match=words):
        operation(goal)


def test_an_older_pack_ignores_the_keys_that_came_later():
    data = tomllib.loads((STORED / "aetherium-pack-2.toml").read_text("utf-8"))
    clean, warnings = FORMAT.loads(tomli_w.dumps(data), "mine"), []
    data["operations"][0] |= {"Rounds": 1, "goals": "Have fun", "spacing": 0}
    data["operations"][0]["scoring"][0] |= {"player": 2}
    assert FORMAT.loads(tomli_w.dumps(data), "mine", warnings) == clean
    assert len(warnings) == 4
    data["operations"][0]["triggers"] = "soon"
    with pytest.raises(FileError, match="triggers: expected a list"):
        FORMAT.loads(tomli_w.dumps(data), "mine")


def chosen(made):
    while (state := made.state).player == 1 and state.activation and not state.roll:
        made.do(*choose(Seat.EASY, state.view(1), 1).actions)
    return made.state


WINS = {"when": "at-once", "then": "wins", "player": 1}


@pytest.mark.parametrize(
    "goal",
    [
        {"what": "is-in", "zone": "gate"},
        {"what": "is-in", "zone": "gate", "facing": "west"},
        {"what": "controls", "zone": "middle"},
        {"what": "controls", "piece": "pylon", "least": 3},
        {"what": "damages", "kind": "function"},
        {"what": "attacks", "kind": "function"},
        {"what": "is-in", "enemy": True, "zone": "void"},
    ],
    ids=str,
)
def test_the_computer_meets_a_goal_that_is_within_its_reach(goal):
    first = {"avatar": "T10" if goal.get("piece") else "G3"}
    made = scene(goal | WINS, first=first, second={"avatar": "W3", "function": "G6"})
    if chosen(made).roll:
        made.do(Rolled((11,)))
    assert made.state.outcome and made.state.outcome.winner == 1


def test_the_computer_denies_a_goal_that_is_only_the_enemys():
    goal = {"what": "controls", "zone": "middle", "when": "recalibration", "then": "wins"}
    made = scene(goal | {"player": 2}, second={"avatar": "O8"})
    made.do(OverrideModel(2, "avatar", stability=99))
    while chosen(made).roll:
        made.do(Rolled((1,)))
    assert made.state.models[0].bit & made.state.zone("middle")


def test_a_server_that_is_used_as_it_stands_has_nothing_left_out():
    assert not any(isinstance(event, LeftOut) for event in loading("escort").tip.events)


def test_players_who_swap_seats_keep_as_much_of_their_picks_as_the_other_side_may_have():
    swapped = sides_swapped(built_in(), default_begin(built_in(), "ambush"))
    assert [each.programs for each in swapped.collectives] == [
        ("masque", "tov"),
        ("aemelia", "grenadier", "praetorians", "censor"),  # made up to the fewest allowed
    ]
    assert loading("ambush", collectives=swapped.collectives).state.table.cards(1)[0].id == "masque"


def test_in_a_friends_game_a_counter_changes_once_both_agree():
    pair = Pair("every-part", 1, FORMAT.read(STORED / "aetherium-pack-3.toml"))
    side = pair.until(lambda state: isinstance(state, Play) and state.phase is Phase.ACTING)
    side.play(OverrideCounter(side.me, 5, 2))
    pair.settle()
    friend = pair.sides[3 - side.me]
    assert friend.record.state.side(side.me).counters[4] == 0
    friend.answer(friend.question, True)
    pair.settle()
    assert [each.record.state.side(side.me).counters[4] for each in pair.sides.values()] == [2, 2]
