"""Aetherium's rules against their peers, and `simulate` on every core against one."""

import gc
import os
import subprocess
import sys
from collections import Counter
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
from operations.core.workers import collect_seldom
from tests.geometry.test_paths_and_sight import costs_of, graph_of
from tests.tools.benchmarks.measure import Figure

try:
    import chess
except ImportError:
    chess = None

OPERATIONS = [operation.id for operation in built_in().operations if not operation.original]


def _rate(work, seed):
    """CPU time, so that a busy machine slows neither side."""
    start = process_time()
    return work(seed) / (process_time() - start)


def _chess(random):
    board = chess.Board()
    while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
        board.push(random.choice(moves))
    return len(board.move_stack)


def _set_up(record, operation, random):
    record.act(default_begin(built_in(), operation))
    record.settle()
    while not isinstance(record.state, Play):
        record.act(random_action(record.state, random))
    return len(record.steps)


def _any_listed(state, random):
    """Every kind of action is listed before one is picked."""
    if state.phase is not Phase.ACTING:
        return random_action(state, random)
    return random.choice(random.choice([each for kind in legal.KINDS if (each := kind(state))]))


def _played(record, pick, random):
    before = len(record.steps)
    record.settle()
    while to_act(state := record.state):
        record.act(pick(state, random))
        record.settle()
    return len(record.steps) - before


def _random_play():
    """A game of each kind in turn, so that all share whatever else the machine is doing."""
    collect_seldom()  # as every command does
    random, actions, seconds = Random(0), Counter(), Counter()

    def timed(name, work, *given):
        start = process_time()
        actions[name] += work(*given, random)
        seconds[name] += process_time() - start

    for seed, operation in enumerate(OPERATIONS * 20):
        record = game.new_game(built_in(), seed)
        timed("setup, judged by shapely and networkx", _set_up, record, operation)
        count = len(record.steps)
        timed("play, as simulate plays it", _played, record, random_action)
        gc.disable()  # or it might pay for collecting our garbage
        timed("chess", _chess)
        gc.enable()
        timed("play, listing every action", _played, record.branch(count), _any_listed)
    for tally in (actions, seconds):
        tally["games with their setup"] = sum(map(tally.get, list(tally)[:2]))
    rates = {name: count / seconds[name] for name, count in actions.items()}
    theirs = rates.pop("chess")
    for (name, rate), target in zip(rates.items(), (None, 1, 1, 0.48), strict=True):
        detail = f"{rate:,.0f} against {theirs:,.0f} actions a second"
        yield Figure(f"Random {name} / python-chess", rate / theirs, detail, at_least=target)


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
    if chess:
        yield from _random_play()
    else:
        print("  python-chess is not installed (uv sync --group bench), so random play is skipped")
    yield from _reach()
    yield from _cores()
