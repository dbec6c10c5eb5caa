from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from geometry.squares import Footprint
from operations.aetherium.model.layout import Ground, Terrain
from operations.aetherium.setup.events import LeftWaiting
from operations.aetherium.setup.loading import ConfirmLoad, Load, Unload
from operations.core.rules import Refusal
from tests.operations.aetherium.setup.conftest import at, begun, drawn

PLAIN = drawn("7:A1 7:H1 7:O1 5:V1 5:A8 5:F8", "", "1:D4 1:L4 2:T4 2:A12")


def loading(layout=PLAIN):
    """Player 2 loads first, and has the three segmented Riot Grlz."""
    return begun("system-purge", layout, first=2)


def loaded(state, program, *squares):
    for square in squares:
        state, _ = state.apply(Load(program, at(square)))
    return state


@pytest.mark.parametrize(
    ("squares", "rule"),
    [
        (["X4"], "load-range"),
        (["D5"], "load-range"),
        (["T4"], "occupied"),
        (["S4", "S4"], "occupied"),
        (["S4", "B12"], "same-pylon"),
        (["Q1", "W7"], "cohesion"),
        (["S4", "S5", "W1"], "cohesion"),
        (["S4", "S5", "S6", "S7"], "turn"),
    ],
)
def test_each_refusal(squares, rule):
    state = loaded(loading(), "riot-grlz", *squares[:-1])
    with pytest.raises(Refusal) as caught:
        loaded(state, "riot-grlz", squares[-1])
    assert caught.value.fault.rule == rule


def test_a_gap_is_allowed_while_a_later_model_can_fill_it():
    state = loaded(loading(), "riot-grlz", "Q1", "Q3")
    assert {str(a.at) for a in state.actions() if getattr(a, "program", "") == "riot-grlz"} == {
        "Q2",
        "R2",
    }


def test_two_separate_pairs_are_cohesive():
    state = loading()
    cards = tuple(replace(c, models=4) if c.id == "riot-grlz" else c for c in state.cards)
    state = replace(state, table=replace(state.table, collectives=(cards, cards)))
    assert len(loaded(state, "riot-grlz", "Q1", "Q2", "W6", "W7").models) == 4


def test_either_pylon_may_be_used_and_noise_only_warns():
    state = loaded(loaded(loading(), "tov", "W7"), "masque", "B12")
    assert state.caution(at("W7")).rule == "load-noise"
    assert state.caution(at("B12")) is None
    with pytest.raises(Refusal) as raised:
        state.apply(ConfirmLoad())
    assert raised.value.fault.rule == "turn"
    assert len(state.apply(Unload(at("W7")))[0].models) == 1


def test_a_program_with_no_room_waits_off_the_server():
    walled = drawn("7:A1 7:H1 7:O1", "", "1:I1 1:Q4 2:A1", mat=(21, 9))
    walled = walled.adding(replace(walled.pylons[-1], at=at("A2"), crowded=True))
    for square in Footprint(at("A1"), 5).squares():
        if str(square) not in ("A1", "A2", "B1", "D4"):
            walled = walled.adding(Terrain(square, Ground.OBSTACLE))
    state = loaded(loaded(loading(walled), "masque", "B1"), "tov", "D4")
    state, events = state.apply(ConfirmLoad())
    assert "riot-grlz" in [event.card.id for event in events if isinstance(event, LeftWaiting)]
    assert state.player == 1


@settings(max_examples=6)
@given(st.integers(0, 999), st.integers(9, 13))
def test_lit_squares_are_the_accepted_squares(seed, side):
    state, random = begun("system-purge", drawn(mat=(side, side))), Random(seed)
    while not getattr(state, "done", False):
        if hasattr(state, "cards"):
            tried = [
                (card, square) for card in state.cards for square in state.layout.mat.squares()
            ]
            accepted = {Load(card.id, at) for card, at in tried if not state.fault(card, at)}
            assert accepted == {action for action in state.actions() if isinstance(action, Load)}
        state, _ = state.apply(state.random_action(random))
