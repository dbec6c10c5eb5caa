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
    masque, grlz, tinker = map(pack.faction("nanomei").card, ("masque", "riot-grlz", "tinker"))
    assert foregone.beyond_means(grlz, [masque, grlz], pack, newest()) == ["retake a Node"]
    assert foregone.beyond_means(masque, [masque, grlz], pack, newest()) == []
    assert foregone.beyond_means(grlz, [masque, grlz, tinker], pack, newest()) == []


def test_each_starter_and_each_side_of_the_tutorial_has_two_programs_that_can_retake_a_node():
    pack = built_in()
    sides = [list(map(each.card, each.starter)) for each in pack.factions]
    placed = pack.operation("tutorial").programs
    sides += [
        [pack.faction(p.faction).card(p.program) for p in placed if p.player == n] for n in (1, 2)
    ]
    for cards in sides:
        assert sum(not foregone.beyond_means(card, cards, pack, newest()) for card in cards) >= 2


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
