"""A variation of a game that is still being played owes nothing to its secrets."""

from random import Random

import pytest
from msgspec.structs import replace

from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import what_if
from operations.aetherium.play.actions import EndActivation, LayToken, OrderPad
from operations.aetherium.play.game import AETHERIUM, new_game
from operations.aetherium.play.seats import resignation
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin
from operations.core.margin import Margin, moves_of
from operations.storage import saves
from tests import samples
from tests.released import STORED


def until(phase, operation="critical-node", seats=(Seat.HUMAN, Seat.HUMAN)):
    record, random = new_game(built_in(), 1), Random(1)
    record.act(replace(default_begin(built_in(), operation), seats=seats))
    while not (isinstance(record.state, Play) and record.state.phase is phase):
        record.act(samples.next_action(record, random))
    return record


def twins(**table):
    """Two games that differ only in the cards that each player has yet to draw."""
    start = until(Phase.ORDERING, **table)
    for way in (1, -1):
        game = start.branch(len(start.steps))
        for _ in range(2):
            top, *rest = game.state.side(game.state.player).order
            game.act(OrderPad((top, *rest[::way])))
        game.act(EndActivation())
        yield game


def test_the_cards_to_come_are_the_same_whatever_the_real_pads_hold():
    one, other = twins()
    assert one.state != other.state
    for count in range(len(one.steps) - 2, len(one.steps) + 1):
        forks = [what_if.fork(game, game.steps[:count]) for game in (one, other)]
        assert forks[0].state == forks[1].state
        assert what_if.parting(one.steps, forks[0].steps) == count
        assert forks[0].seed != one.seed
        assert what_if.fork(one, forks[0].steps).state == forks[0].state


def test_against_the_computer_the_players_own_pad_stays_and_its_new_orders_are_chance():
    seats = Seat.HUMAN, Seat.EASY
    games = list(twins(seats=seats))
    forks = [what_if.fork(game, game.steps) for game in games]
    assert [f.state.side(1) for f in forks] == [game.state.side(1) for game in games]
    assert forks[0].state.side(2) == forks[1].state.side(2)
    game = games[0]
    count = next(
        n
        for n, step in enumerate(game.steps)
        if isinstance(step.action, OrderPad) and step.events[0].player == 2
    )
    line = what_if.fork(game, game.steps[:count])
    assert len({what_if.guarded(game, line, each.steps[count].action) for each in games}) == 1


def test_face_down_tokens_have_stand_ins():
    start, states = until(Phase.TOKENS, "service-denial"), []
    for symbol in (1, 2):
        game = start.branch(len(start.steps))
        game.act(LayToken(game.state.layout.pylons[0].at, symbol))
        states.append(what_if.fork(game, game.steps).state)
    assert states[0] == states[1]


@pytest.mark.parametrize("index", [0, 1])
def test_once_the_game_is_over_a_variation_has_its_real_cards_and_dice(index):
    game = list(twins())[index]
    state = game.state
    game.act(resignation(1))
    line = what_if.fork(game, game.steps[:-1])
    assert (line.state, line.seed) == (state, game.seed)


def test_a_variation_that_breaks_a_rule_is_played_as_far_as_it_can_be():
    game = until(Phase.ORDERING)
    order = OrderPad(game.state.side(game.state.player).order)
    variation = what_if.replayed(game, (*moves_of(game), order, EndActivation()))
    assert variation.fault and moves_of(variation.record) == (*moves_of(game), order)


def test_the_stored_game_with_variations_opens_whole_and_at_every_line():
    path = STORED / "game-2-variations.aetherium"
    opened = saves.load(path, AETHERIUM)
    game, margin = opened.record, Margin(opened.record)
    assert (opened.damage, opened.warnings, game.state.outcome.winner) == (None, [], 2)
    assert margin.comments() == {4: "Too slow: the Node is the other way."}
    found = [what_if.replayed(game, moves) for moves in margin.variations()]
    assert [(len(v.moves), v.parting, v.fault) for v in found] == [(10, 5, ""), (7, 5, "")]
    assert found[1].record.state.outcome.winner == 1
    assert margin.comments(found[0].moves)[6] == "Schöner.\n<b>Much</b> better."
    lines = path.read_text("utf-8").splitlines(keepends=True)
    for count in range(1, len(lines)):
        cut = saves.loads("".join(lines[:count]), AETHERIUM, "cut")
        assert (cut.damage, moves_of(cut.record)) == (None, margin.main[: count - 1])
