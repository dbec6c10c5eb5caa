"""The guest's opening choices, made as they join."""

from itertools import count

import pytest

from operations.aetherium.computer.choosing import random_action
from operations.aetherium.model.pack import built_in
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.remote.codes import MAX_CODE, captioned, read_codes
from operations.aetherium.setup.loading import Load, Loading
from operations.core.rules import Fault, Refusal
from tests.operations.aetherium.remote.sides import TOKENS, Pair, ready_server, reopened


def until_first_move(pair):
    """Play by codes, sending one only when a side can do no more."""
    side = pair.sides[2]
    while not (isinstance(state := side.state, Play) and state.activations and not side.awaited):
        if side.awaited:
            pair.send(side)
            side = pair.other(side)
        else:
            side.play(random_action(state, pair.random))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("operation", [each.id for each in built_in().operations])
def test_a_ready_server_takes_three_codes_and_plays_as_at_a_table(operation, seed):
    pair = Pair(operation, seed, built_in(), ahead=True, layout=ready_server(operation, seed))
    until_first_move(pair)
    assert len(pair.codes) <= (5 if operation == TOKENS else 3)
    assert max(map(len, pair.codes)) < MAX_CODE - 150
    pair.sides = {player: reopened(side) for player, side in pair.sides.items()}
    pair.settle()
    pair.finish()
    assert pair.agree()
    assert all(side.unsealed.state.outcome == side.state.outcome for side in pair.sides.values())


def test_a_load_whose_square_the_host_takes_first_is_chosen_again(monkeypatch):
    # Pylons are seldom near enough for this, so a model may load on any free square.
    def only_if_taken(loading, card, at):
        return Fault("occupied", "") if any(each.at == at for each in loading.models) else None

    monkeypatch.setattr(Loading, "fault", only_if_taken)
    for seed in count():
        pair = Pair(
            "system-purge", seed, built_in(), ahead=True, layout=ready_server("system-purge")
        )
        host, guest = pair.sides[1], pair.sides[2]
        guest.play(wanted := random_action(guest.state, pair.random))
        while not guest.awaited:
            guest.play(random_action(guest.state, pair.random))
        pair.send(guest)
        if host.state.first == 1:
            break
    single = next(card for card in host.state.cards if card.models == 1)
    host.play(Load(single.id, wanted.at))
    while not host.awaited:
        host.play(random_action(host.state, pair.random))
    pair.settle()
    assert isinstance(guest.state, Loading)
    assert (pair.mover, {model.player for model in guest.state.models}) == (guest, {1})
    pair.at(Phase.ACTING)
    assert pair.agree()


def test_choosing_ahead_needs_a_ready_server():
    with pytest.raises(Refusal):
        Pair("system-purge", ahead=True)


@pytest.mark.parametrize("name", ["AETHTURN1-AAAAAAAA", "aeth\u200bgame 1 –\nX", "AETHLIVE1--"])
def test_a_name_in_the_caption_cannot_forge_or_spoil_a_code(name):
    code = Pair().codes[-1]
    text = captioned(code, f"{name} to {name}")
    assert len(text.splitlines()) == 2
    assert read_codes(text) == read_codes(code)
