"""Odds and routes."""

from fractions import Fraction
from itertools import product

import pytest

from desktop.cli.main import main
from operations.coiled.actions import Harvest, Manoeuvre, Move, Scan
from operations.coiled.game import apply
from operations.coiled.harvest import attempt
from operations.coiled.odds import collapse_chance, harvest_odds
from operations.coiled.routes import all_ways, cheapest, is_stranded, last_resort
from operations.coiled.scanner import ATTRIBUTES
from operations.coiled.state import QueryKind
from operations.core.dice import Die
from tests.operations.coiled.voyages import EEB, adjusted, arrived, enrolled, play


def odds(earned, boost):
    state = play(arrived(eebs=((2, 5),) * 4), Scan(1), EEB)
    return harvest_odds(state, attempt(state, Harvest(1, tuple(earned), boost)))


@pytest.mark.parametrize(
    ("earned", "plain", "boosted"),
    [
        ("", "0", "159/200"),
        ("d8", "0", "21/25"),
        ("d4 d8", "1/1536", "66427/76800"),
        ("d4 d6 d8 d10", "2359/19200", "4342399/4608000"),
    ],
)
def test_the_odds_table(earned, plain, boosted):
    dice = [Die(name) for name in earned.split()]
    assert (odds(dice, False)[0], odds(dice, True)[0]) == (Fraction(plain), Fraction(boosted))


def test_six_pools_cannot_succeed_unboosted():
    pools = product(*([(), (die,)] for die in ATTRIBUTES))
    assert sum(odds(sum(pool, ()), False)[0] == 0 for pool in pools) == 6


def test_the_expected_yield_is_the_mean_over_every_roll():
    rolls = list(product(Die.D00.faces, Die.D12.faces, Die.D20.faces))
    total = sum(max(0, 120 - roll[0]) for roll in rolls if sum(roll) >= 43)
    assert odds((), True)[1] == Fraction(total, len(rolls))


def test_the_chance_of_collapse_counts_every_roll():
    state = enrolled().state
    rolls = list(product(Die.D12.faces, state.pack.stars, state.pack.jump_anomalies))
    falls = sum(d + s.system <= 0 or d + s.system + a.system <= 0 for d, s, a in rolls)
    assert collapse_chance(state) == Fraction(falls, len(rolls))


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("d8 d00 d12 d20 --over 42", "21/25 (84.00%)"),
        ("D12 d20 --over 42", "0 (0.00%)"),
        ("2d6 --over 6", "7/12 (58.33%)"),
        ("d00 --over 0 --d00-from-zero", "9/10 (90.00%)"),
    ],
)
def test_the_odds_command(capsys, words, printed):
    assert main(["odds", *words.split()]) == 0
    assert capsys.readouterr().out == printed + "\n"


@pytest.mark.parametrize("die", ["d0", "six", "0d6", "999d6", "d1000", ","])
def test_the_odds_command_refuses_what_is_no_die(capsys, die):
    assert main(["odds", die, "--over", "3"]) == 2
    assert capsys.readouterr().err.startswith("aetherium odds: ")


def legs(route):
    return ", ".join(f"{move.way} {move.to}" for move in route.moves)


def test_the_cheapest_route_takes_a_free_skip_over_a_cloud():
    route = cheapest(arrived(giants=(6, 1), cloud=(4, 8), rogue=(1, 1)).state)[10]
    assert (legs(route), route.drive, route.meets) == ("step 6, skip 10", 10, ())


def test_each_way_is_listed_with_what_it_meets():
    state = arrived(eebs=((2, 7),) * 4, rocky=(5, 1), cloud=(2, 6)).state
    assert [
        (legs(way), way.drive, way.stability, bool(way.meets)) for way in all_ways(state)[7]
    ] == [
        ("skip 7", 0, 0, False),
        ("step 6, step 7", 20, 0, True),
        ("drift 6, drift 7", 0, 2, True),
        ("hop 7", 0, 0, False),
    ]


@pytest.mark.parametrize(
    ("console", "gauges", "warning"),
    [
        ({}, {"harvester": 1, "drive": 0}, "will kill Ada"),
        ({"cloud": (2, 6)}, {"vessel": 1}, "The cloud will wreck"),
        ({"cloud": (4, 6)}, {"vessel": 3}, "A failed roll in the cloud will wreck"),
        ({"rogue": (6, 6)}, {"system": 8}, "could collapse"),
    ],
)
def test_a_fatal_route_says_so(console, gauges, warning):
    assert warning in cheapest(adjusted(arrived(**console), **gauges).state)[6].danger
    assert not cheapest(arrived(**console).state)[6].danger


@pytest.mark.parametrize("drive", [0, 10, 20, 40, 100])
@pytest.mark.parametrize("cloud", [2, 4, 6, 9])
def test_every_route_can_be_flown_at_the_price_shown(drive, cloud):
    console = arrived(cloud=(1, cloud), rocky=(4, 7), giants=(6, 2))
    start = adjusted(console, drive=drive, harvester=12).state
    for orbit, ways in all_ways(start).items():
        assert bool(ways) == (orbit != start.orbit)
        for way in ways:
            state = apply(start, way.transfer)[0] if way.transfer else start
            drive = state.drive
            for move in way.moves:
                state, _ = apply(state, move)
            if not state.roll:
                assert (state.orbit, state.crew[0].stability) == (orbit, 12 - way.stability)
                assert way.meets or state.drive == drive - way.drive


def test_an_empty_drive_is_filled_from_the_coils_rather_than_drift():
    ways = all_ways(adjusted(arrived(), drive=0).state)[3]
    assert [(bool(way.transfer), legs(way)) for way in ways] == [
        (True, "step 4, step 3"),
        (False, "drift 4, drift 3"),
    ]


def test_the_stranded_can_drift_clear_of_the_cloud_until_replaced():
    record = arrived(eebs=((1, 1),) * 4, star=3, cloud=(2, 4))
    assert not is_stranded(record.state)
    state = adjusted(record, drive=0, coils=0).state
    assert is_stranded(state)
    moves = last_resort(state).moves
    assert moves[0] == Move(Manoeuvre.DRIFT, 6)
    state = play(record, *moves)
    assert (state.ask, state.coils, state.vessel.stability) == (QueryKind.NAME, 20, 8)
