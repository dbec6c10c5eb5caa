"""What can no longer happen is never claimed too early."""

import pytest

from operations.aetherium.computer.match import play_game
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.rule_sets import newest
from operations.aetherium.model.table import Seat
from operations.aetherium.play import foregone
from operations.aetherium.play.state import Play
from tests import samples


def test_a_card_names_what_it_can_never_afford_unless_an_ally_can_lend_the_cs():
    pack = built_in()
    masque, tov, tinker = (pack.faction("nanomei").card(id) for id in ("masque", "tov", "tinker"))
    assert foregone.beyond_means(tov, [masque, tov], pack, newest()) == ["retake a Node"]
    assert foregone.beyond_means(masque, [masque, tov], pack, newest()) == []
    assert foregone.beyond_means(tov, [masque, tov, tinker], pack, newest()) == []


@pytest.mark.parametrize("operation", [each.id for each in built_in().operations])
def test_whoever_is_called_certain_to_win_does(operation):
    called = 0
    games = [samples.game(9999, seed, operation) for seed in range(6)]
    for game in (*games, play_game(built_in(), operation, (Seat.EASY, Seat.RANDOM), 1)):
        states = [step.state for step in game.steps if isinstance(step.state, Play)]
        winners = set(filter(None, map(foregone.certain_winner, states)))
        assert winners <= {game.state.outcome.winner}
        called += len(winners)
    assert called or operation != "server-control"
