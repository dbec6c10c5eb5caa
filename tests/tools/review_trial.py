"""Measures the review on saved games, such as those of `aetherium simulate --out FOLDER`.

`python -m tests.tools.review_trial FOLDER [--play-out N]`.

It gives the accuracy of each level that played, or of each name in a tournament, and the mean luck.
The review must not be its own judge, so `--play-out` plays each marked decision to the end N times
from the better line and from the line played, with `easy` in both seats, and compares the results
with what was claimed.
"""

from argparse import ArgumentParser
from collections import defaultdict
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, stdev
from time import process_time

from operations.aetherium.computer.choosing import choose
from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.table import Seat
from operations.aetherium.play import game, referee
from operations.aetherium.review.access import for_advice
from operations.aetherium.review.summary import review
from operations.core.workers import cores, workers
from operations.storage import saves


def played_out(state, actions, seed):
    """The acting player's result, with the same dice in the same order whatever the actions."""
    player, random, rolls = state.player, Random(seed), 0
    while not state.outcome:
        if state.roll:
            actions, rolls = [state.roll.throw(seed, rolls)], rolls + 1
        for action in actions or choose(Seat.EASY, state, random.getrandbits(32)).actions:
            state, _ = referee.apply(state, action)
        actions = ()
    return {player: 1, None: 0.5}.get(state.outcome.winner, 0)


def trial(times, path):
    """A game's figures, by name."""
    record, start = for_advice(saves.load(path, game.AETHERIUM).record), process_time()
    whole, table = review(record.steps), record.state.table
    found = [("seconds of one core", process_time() - start)]
    for player in PLAYERS:
        level = table.name(player) if table.seat(player) is Seat.HUMAN else table.seat(player)
        marks = [each for each in whole.of(player) if each.mark]
        found += [
            (f"accuracy of {level}", whole.accuracy(player)),
            (f"marks of {level}", len(marks)),
        ]
        found.append(("luck, in points", 100 * whole.luck(player)))
        for each in marks if times else ():
            better, seeds = (
                each.better,
                [Random(f"{path.name} {n}").getrandbits(32) for n in range(times)],
            )
            state = record.state_after(better.decision.start)
            good, poor = (
                mean(played_out(state, line.actions, seed) for seed in seeds)
                for line in (better.line, better.played)
            )
            found.append(("a better line's gain, as claimed", 100 * each.loss))
            found.append(("a better line's gain, played out", 100 * (good - poor)))
    return found


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--play-out", type=int, default=0, metavar="N")
    parser.add_argument("--jobs", type=int, default=cores())
    args = parser.parse_args()
    paths, figures = sorted(args.folder.rglob(f"*{game.AETHERIUM.suffix}")), defaultdict(list)
    with workers(args.jobs) as pool:
        for found in pool.map(partial(trial, args.play_out), paths):
            for name, value in found:
                figures[name].append(value)
    for name, values in sorted(figures.items()):
        spread = 1.96 * stdev(values) / sqrt(len(values)) if len(values) > 1 else float("inf")
        print(f"{name}: {mean(values):.1f} ± {spread:.1f} (95%) over {len(values)}")
