"""A variation of a game that is still being played owes nothing to its secrets."""

from random import Random

import pytest
from msgspec.structs import replace

from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import legal, variations
from operations.aetherium.play.actions import EndActivation, LayToken, OrderPad
from operations.aetherium.play.game import AETHERIUM, new_game
from operations.aetherium.play.seats import resignation
from operations.aetherium.play.stand_ins import beside, guarded
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin
from operations.storage import saves
from tests import samples
from tests.released import STORED
from tests.samples import moves_of


def until(phase, operation="critical-node", seats=(Seat.HUMAN, Seat.HUMAN)):
    record, random = new_game(built_in(), 1), Random(1)
    record.act(replace(default_begin(built_in(), operation), seats=seats))
    while not (isinstance(record.state, Play) and record.state.phase is phase):
        record.act(samples.next_action(record, random))
    return record


def twins(**table):
    """Two games that differ only in the cards that have yet to be drawn, and the dice."""
    start = until(Phase.ORDERING, **table)
    for way in (1, -1):
        game = start.branch(len(start.steps))
        for _ in range(2):
            top, *rest = game.state.side(game.state.player).order
            game.act(OrderPad((top, *rest[::way])))
        game.act(EndActivation())
        game.seed += way  # the dice to come are hidden too
        yield game


def test_the_cards_to_come_are_the_same_whatever_the_real_pads_hold():
    one, other = twins()
    assert one.state != other.state
    for count in range(len(one.steps) - 2, len(one.steps) + 1):
        forks = [beside(game, game.step_after(count)) for game in (one, other)]
        assert forks[0].state == forks[1].state
        assert variations.parting(one, forks[0].tip) == count
        assert forks[0].seed == forks[1].seed != one.seed
        assert beside(one, forks[0].tip).state == forks[0].state


def test_against_the_computer_the_players_own_pad_stays_and_its_new_orders_are_chance():
    seats = Seat.HUMAN, Seat.EASY
    games = list(twins(seats=seats))
    forks = [beside(game, game.tip) for game in games]
    assert [f.state.side(1) for f in forks] == [game.state.side(1) for game in games]
    assert forks[0].state.side(2) == forks[1].state.side(2)
    game = games[0]
    count = next(
        n
        for n, step in enumerate(game.steps)
        if isinstance(step.action, OrderPad) and step.events[0].player == 2
    )
    line = beside(game, game.step_after(count))
    assert len({guarded(game, line, each.steps[count].action) for each in games}) == 1


def test_face_down_tokens_have_stand_ins():
    start, states = until(Phase.TOKENS, "service-denial"), []
    for symbol in (1, 2):
        game = start.branch(len(start.steps))
        game.act(LayToken(game.state.layout.pylons[0].at, symbol))
        states.append(beside(game, game.tip).state)
    assert states[0] == states[1]


@pytest.mark.parametrize("index", [0, 1])
def test_once_the_game_is_over_a_variation_has_its_real_cards_and_dice(index):
    game = list(twins())[index]
    state = game.state
    game.act(resignation(1))
    line = beside(game, game.steps[-2])
    assert (line.state, line.seed) == (state, game.seed)


def tried(game, *actions):
    line = beside(game, game.tip)
    for action in actions:
        line.act(action)
    game.mark(line.tip, "")
    return line


def test_promoting_keeps_the_pads_that_were_chosen_and_draws_no_hidden_card():
    seen = []
    for game in twins():
        sides, start = game.state.sides, len(game.steps)
        turn = next(iter(legal.facings(game.state)))
        line = tried(game, turn, EndActivation(), EndActivation())
        game.mark(line.step_after(start + 1), "Face them")
        variations.promote(game, *variations.variations(game))
        assert [side.pad for side in game.state.sides] == [side.pad for side in sides]
        assert (moves_of(game)[start:], game.comments) == ((turn,), {start + 1: "Face them"})
        (rest,) = variations.variations(game)
        assert rest == (line.tip, start + 1)
        again = tried(game, EndActivation(), EndActivation())
        seen.append((game.state.view(None), [step.events for step in again.steps]))
    assert seen[0] == seen[1]


def test_promoting_follows_cards_that_the_game_has_drawn_and_swaps_the_lines():
    game = next(twins())
    start, turn = len(game.steps), next(iter(legal.facings(game.state)))
    game.act(EndActivation())
    game.mark(old := game.act(EndActivation()), "Old")
    line = beside(game, game.step_after(start))
    for action in (turn, EndActivation()):
        line.act(action)
    game.mark(line.tip, "New")
    variations.promote(game, *variations.variations(game))
    assert moves_of(game) == (*moves_of(old)[:start], turn, EndActivation())
    assert game.comments == {start + 2: "New"}
    assert (variations.variations(game), old.comment) == ([(old, start)], "Old")


def test_promoting_keeps_the_tokens_that_were_laid():
    game = until(Phase.TOKENS, "service-denial")
    first, second = (pylon.at for pylon in game.state.layout.pylons[:2])
    game.act(LayToken(first, 1))
    line = beside(game, game.tip)
    line.act(next(each for each in legal.actions(line.state) if each.pylon == second))
    game.mark(line.tip, "")
    (variation,) = variations.variations(game)
    assert variations.promotable(game, variation) == variation.parting == len(game.steps)


def test_deleting_takes_only_the_marks_that_no_other_line_passes():
    game = next(twins())
    line = tried(game, EndActivation(), EndActivation())
    game.mark(line.steps[-2], "Shared")
    line.undo()
    game.mark(line.act(resignation(1)), "Own")
    first, second = variations.variations(game)
    assert variations.own_marks(game, second) == [line.tip]
    game.unmark(line.tip)
    assert {step.comment for step in variations.own_marks(game, first)} == {"Shared", ""}


def test_the_stored_game_with_variations_opens_whole_and_at_every_line():
    path = STORED / "game-2-variations.aetherium"
    opened = saves.load(path, AETHERIUM)
    game = opened.record
    assert (opened.damage, opened.warnings, game.state.outcome.winner) == (None, [], 2)
    assert game.comments == {4: "Too slow: the Node is the other way."}
    found = variations.variations(game)
    assert [(each.tip.depth, each.parting) for each in found] == [(10, 5), (7, 5)]
    assert found[1].tip.state.outcome.winner == 1
    assert found[0].tip.line()[5].comment == "Schöner.\n<b>Much</b> better."
    lines = path.read_text("utf-8").splitlines(keepends=True)
    for count in range(1, len(lines)):
        cut = saves.loads("".join(lines[:count]), AETHERIUM, "cut")
        assert (cut.damage, moves_of(cut.record)) == (None, moves_of(game)[: count - 1])
