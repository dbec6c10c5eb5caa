"""Games on packs that nobody designed. AETHERIUM_PACKS=300 plays more of them."""

import os
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from operations.aetherium.computer.match import play_game
from operations.aetherium.model import card_text
from operations.aetherium.model.table import Seat
from operations.aetherium.play import legal, options, referee
from operations.aetherium.play.actions import Enter
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.outcomes import outcomes
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.loading import Load, Loading
from operations.core.dice import Rolled
from tests.operations.aetherium.play.random_packs import random_pack
from tests.operations.aetherium.play.test_random_games import check_game, check_listing

SEEDS = range(int(os.environ.get("AETHERIUM_PACKS", 8)))


def played(seed, *seats):
    pack = random_pack(Random(seed))
    return play_game(pack, pack.operations[seed % 2].id, seats, seed)


def positions(record, phase):
    states = (step.state for step in record.steps if isinstance(step.state, Play))
    return [state for state in states if state.phase is phase and not state.roll]


def some(states, count):
    return Random(1).sample(states, min(count, len(states)))


@pytest.mark.parametrize("seed", SEEDS)
def test_games_end_keep_their_invariants_replay_and_can_be_told(seed):
    for seats in ((Seat.RANDOM, Seat.RANDOM), (Seat.NORMAL, Seat.EASY)):
        record = played(seed, *seats)
        check_game(record)
        assert all(AETHERIUM.tell(e, step.state) for step in record.steps for e in step.events)
    words = card_text.Glossary.of(record.start.pack)
    for card in record.state.table.cards(1):
        assert all(line.text for line in card_text.lines(card, words))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_listed_is_exactly_what_is_accepted(seed):
    record = played(seed, Seat.EASY, Seat.RANDOM)
    for state in some(positions(record, Phase.ACTING), 3):
        check_listing(state, Random(seed))
    for state in some(positions(record, Phase.ENTERING), 2):
        entries = map(Enter, state.layout.mat.squares())
        near = (e for e in entries if any(e.at.distance(p.at) < 6 for p in state.layout.pylons))
        assert set(legal.actions(state)) == {e for e in near if not referee.fault(state, e)}
    for state in some([s.state for s in record.steps if isinstance(s.state, Loading)], 1):
        for card in state.cards:
            judged = {at for at in state.layout.mat.squares() if not state.fault(card, at)}
            listed = {a.at for a in state.actions() if isinstance(a, Load) and a.program == card.id}
            assert listed == judged


def test_the_odds_shown_equal_the_odds_counted():
    checked = 0
    for seed in SEEDS:
        for state in some(positions(played(seed, Seat.RANDOM, Seat.RANDOM), Phase.ACTING), 8):
            shots = [shot for shot in options.shots(state, state.acting[0]) if not shot.fault]
            aimed = referee.apply(state, shots[0].action)[0] if shots else None
            if aimed is None or (ways := prod(len(die.faces) for die in aimed.roll.dice)) > 600:
                continue
            throws = product(*(die.faces for die in aimed.roll.dice))
            steps = [referee.apply(aimed, Rolled(faces)) for faces in throws]
            lost = Counter(shots[0].target.stability - log[0].stability for _, log in steps)
            assert dict(shots[0].odds) == {loss: Fraction(n, ways) for loss, n in lost.items()}
            assert shots[0].chance == Fraction(sum(log[0].hit for _, log in steps), ways)
            found = [(each.state(), each.chance) for each in outcomes(aimed)]
            for after, _ in found:
                share = sum(chance for other, chance in found if other == after)
                assert share == Fraction(sum(other == after for other, _ in steps), ways)
            checked += 1
    assert checked >= 5
