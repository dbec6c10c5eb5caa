from operations.aetherium.play import legal, referee, turns
from operations.aetherium.play.actions import (
    EndActivation,
    Enter,
    LayToken,
    Move,
    OrderPad,
    OverrideModel,
)
from operations.aetherium.play.events import Drawn
from operations.aetherium.play.state import FACE_DOWN, Phase
from operations.core.dice import Rolled
from tests.operations.aetherium.play.scenes import TWO_NODES, Scene, at, with_terrain

ANN = {"avatar": "E5", "function": "E7", "runner": "B5"}
BOB = {"avatar": "T5", "function": "T7"}


def recalibrations(scene):
    return [side.recalibrations for side in scene.state.sides]


def test_players_alternate_and_each_recalibrates_when_their_own_pad_runs_out():
    scene = Scene(ANN, BOB).end(3)
    assert recalibrations(scene) == [0, 0]
    assert recalibrations(scene.end()) == [0, 1]
    assert recalibrations(scene.end()) == [1, 1]
    drawn = [f"{e.player}{e.program[0]}" for e in scene.events if isinstance(e, Drawn)]
    assert drawn == ["1a", "2a", "1f", "2f", "1r", "2a"]


def test_the_pad_is_ordered_before_the_opponent_draws():
    scene = Scene(ANN, BOB, order=False)
    assert scene.refusal(EndActivation()).rule == "turn"
    assert scene.refusal(OrderPad(("avatar", "avatar", "runner"))).rule == "pad"
    scene.do(OrderPad(("runner", "avatar", "function")), OrderPad(("function", "avatar")))
    assert scene.state.active.card.id == "runner"
    state = scene.end(4).state
    assert (state.phase, state.player, state.side(2).order) == (
        Phase.ORDERING,
        2,
        ("function", "avatar"),
    )


def test_deleting_the_last_undrawn_card_recalibrates_once_after_the_activation():
    scene = Scene(ANN, BOB).end(2).delete("E7", "T7")
    assert recalibrations(scene) == [0, 0]
    assert recalibrations(scene.end()) == [0, 1]
    assert scene.state.active.card.id == "avatar"


def test_ram_resets_by_avatar_and_nodes():
    scene = Scene({"avatar": "K4"}, {"avatar": "K8", "function": "T7"})
    scene.capture("K4", "L4").delete("K4", "K8").end(2)
    assert (scene.ram(1), scene.ram(2)) == (5, 2)


def test_neither_a_view_nor_an_event_tells_the_order():
    def game(*order):
        return Scene(ANN, BOB, order=False).do(OrderPad(order), OrderPad(tuple(BOB)))

    one, other = game("avatar", "function", "runner"), game("avatar", "runner", "function")
    assert one.events == other.events
    assert one.state.view(1) != other.state.view(1)
    assert one.state.view(2) == other.state.view(2)
    assert one.state.view(None) == other.state.view(None)


def test_only_a_draw_reveals():
    state = Scene(ANN, BOB).state
    assert not referee.reveals(referee.apply(state, Move(at("E5"), at("F5")))[1])
    assert referee.reveals(referee.apply(state, EndActivation())[1])


def test_a_waiting_program_enters_by_the_loading_rules_and_acts_at_once():
    scene = Scene({"pair": "", "avatar": "E5"}, BOB)
    assert scene.state.phase is Phase.ENTERING
    assert scene.refusal(Enter(at("G3"))).rule == "entering"
    scene.do(Enter(at("F3")))
    assert scene.refusal(Enter(at("D12"))).rule == "entering"
    assert scene.do(Enter(at("F4"))).move("F4", "H4").cs("H4") == 3


def denial(layout=TWO_NODES):
    return Scene({"pair": "", "avatar": ""}, {"avatar": ""}, "service-denial", layout)


def lay_tokens(scene):
    """Ann's symbols run 1 to 4 along the Pylons, and Bob's 4 to 1."""
    for index, pylon in enumerate(scene.state.layout.pylons):
        scene.do(LayToken(pylon.at, index + 1), LayToken(pylon.at, 4 - index))
    return scene


def test_tokens_are_face_down_until_all_are_laid():
    one, other = (denial().do(LayToken(at("C3"), symbol)) for symbol in (1, 2))
    assert one.events == other.events and one.state.view(2) == other.state.view(2)
    assert one.state.view(2).side(1).tokens == (FACE_DOWN, 0, 0, 0)
    one.do(LayToken(at("C3"), 1))
    for wrong in (LayToken(at("C3"), 2), LayToken(at("C12"), 1), LayToken(at("L4"), 2)):
        assert one.refusal(wrong).rule == "tokens"
    shown = lay_tokens(denial())
    assert shown.state.view(1).side(2).tokens == (4, 3, 2, 1)
    assert set(shown.state.control) == {None}


def test_the_combat_die_picks_the_players_own_token():
    scene = lay_tokens(denial()).do(Rolled((3,)))
    squares = set(scene.state.server.grid.squares(turns.entry_squares(scene.state)))
    assert squares == set(at("U3").neighbours())
    scene.do(Enter(at("T2")), Enter(at("V4"))).capture("T2", "U3")
    assert scene.cs("T2") == 2
    scene.end().do(Rolled((3,)))
    assert {action.at for action in legal.actions(scene.state)} == set(at("C12").neighbours())
    scene.do(Enter(at("B12"))).end().do(Rolled((1,)), Enter(at("B3"))).end()
    assert (scene.state.roll, scene.state.phase) == (None, Phase.ACTING)


def test_a_program_that_does_not_fit_stays_off_whole_and_in_play():
    scene = lay_tokens(denial(with_terrain("", "B2 C2 D2 B3 D3 B4 C4", TWO_NODES)))
    state = scene.do(Rolled((1,))).state
    assert (state.player, state.present, state.side(1).order) == (2, [], ("pair", "avatar"))


def test_a_game_in_which_nothing_can_ever_enter_still_ends():
    zones = (at(name).shifted(x, y) for name in ("C3", "C12", "U3", "U12") for x, y in _AROUND)
    walls = " ".join(str(square) for square in zones if min(square) >= 0)
    scene = Scene({"avatar": ""}, {"avatar": ""}, layout=with_terrain("", walls))
    assert scene.state.outcome.reason == "recalibrations"
    assert scene.refusal(OverrideModel(1, "avatar", at=at("J5"))).rule == "turn"


_AROUND = [(x, y) for x in range(-3, 4) for y in range(-3, 4)]
