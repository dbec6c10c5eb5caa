"""Aetherium's rules against their peers, and `simulate` on every core against one."""

import os
import subprocess
import sys
from random import Random
from statistics import median
from time import perf_counter, process_time

import networkx

from operations.aetherium.computer.choosing import random_action
from operations.aetherium.computer.match import play_game
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import game, legal, moving
from operations.aetherium.play.seats import to_act
from operations.aetherium.play.spending import spendable
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin
from tests.benchmarks.measure import Figure
from tests.geometry.test_paths_and_sight import costs_of, graph_of

OPERATIONS = [operation.id for operation in built_in().operations]
RANDOM = (Seat.RANDOM, Seat.RANDOM)


def _rate(work, seed):
    """CPU time, so that a busy machine slows neither side."""
    start = process_time()
    return work(seed) / (process_time() - start)


def _chess(seed):
    import chess

    random, plies = Random(seed), 0
    for _ in range(20):
        board = chess.Board()
        while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
            board.push(random.choice(moves))
        plies += len(board.move_stack)
    return plies


def _simulated(seed):
    games = (play_game(built_in(), id, RANDOM, 3 * seed + n) for id in OPERATIONS for n in range(3))
    return sum(len(record.steps) for record in games)


def _listed(seed):
    """As `_simulated`, but every kind of action is listed before each one is picked."""
    random, actions = Random(seed), 0
    for id in OPERATIONS * 3:
        record = game.new_game(built_in(), random.getrandbits(32))
        record.act(default_begin(built_in(), id))
        record.settle()
        while to_act(state := record.state):
            if isinstance(state, Play) and state.phase is Phase.ACTING:
                listings = [listing for kind in legal.KINDS if (listing := kind(state))]
                record.act(random.choice(random.choice(listings)))
            else:
                record.act(random_action(state, random))
            record.settle()
        actions += len(record.steps)
    return actions


def _random_play():
    try:
        _chess(0)
    except ImportError:
        print("  python-chess is not installed (uv sync --group bench), so random play is skipped")
        return
    _simulated(0)
    rates = [[_rate(work, seed) for work in (_chess, _listed, _simulated)] for seed in range(5)]
    chess, listed, simulated = map(median, zip(*rates, strict=True))
    for name, rate in (("listing every action", listed), ("as simulate plays it", simulated)):
        detail = f"{rate:,.0f} against {chess:,.0f} actions a second"
        yield Figure(f"Random play, {name} / python-chess", rate / chess, detail, at_least=0.25)


def _reach():
    """networkx is given its graph ready made; ours starts from the position."""
    records = [play_game(built_in(), id, (Seat.EASY, Seat.EASY), 1) for id in OPERATIONS]
    states = [step.state for record in records for step in record.steps[60::15]]
    cases = []
    for state in (each for each in states if each.phase is Phase.ACTING):
        model = state.acting[0]
        cs, going = spendable(state, model), moving.going(state, model)
        cases.append((state, model, graph_of(going), max(cs, model.card.cs)))

    def ours(_):
        for state, model, _graph, cs in cases * 20:
            moving.going(state, model).layers(model.bit, cs)
        return len(cases) * 20

    def theirs(_):
        for _state, model, graph, cs in cases * 20:
            networkx.single_source_dijkstra_path_length(graph, model.at, cs)
        return len(cases) * 20

    for state, model, graph, cs in cases:
        costs = costs_of(state.server.grid, moving.going(state, model).layers(model.bit, cs))
        assert costs == networkx.single_source_dijkstra_path_length(graph, model.at, cs)
    quick, slow = (median(_rate(work, n) for n in range(5)) for work in (ours, theirs))
    detail = f"{1e6 / quick:.0f} µs against {1e6 / slow:.0f} µs; equal on {len(cases)} boards"
    yield Figure("Reach with costs: speed / networkx's Dijkstra", quick / slow, detail, at_least=5)


def _cores():
    def simulate(*flags):
        words = ["simulate", "--operation=critical-node", "--games=1000", "--seed=1", "--json"]
        start = perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "desktop", *words, *flags], capture_output=True, check=True
        )
        return perf_counter() - start, done.stdout

    (one, alone), (every, shared) = simulate("--jobs", "1"), simulate()
    assert alone == shared
    detail = f"{every:.1f} s against {one:.1f} s for the same 1,000 games"
    name = f"simulate on {os.cpu_count()} cores: speed / on one"
    yield Figure(name, one / every, detail, at_least=1.6)


def run():
    yield from _random_play()
    yield from _reach()
    yield from _cores()
