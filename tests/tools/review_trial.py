"""Measures the review on saved games, such as those of `aetherium simulate --out FOLDER`.

`python -m tests.tools.review_trial FOLDER [--plant N] [--whole N]`.

Luck needs no judging, so it is taken over every game. In each of N games, `--plant` takes the
activation that deleted and captured most while the game was still open, and plays it again as a
walk into the noise, or a pass if there is none in reach. Only those two versions are judged.
`--whole` times whole reviews.
"""

from argparse import ArgumentParser
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import mean, stdev
from time import perf_counter

from operations.aetherium.computer.advice import chance
from operations.aetherium.model.layout import PLAYERS, Node
from operations.aetherium.play import moving
from operations.aetherium.play.actions import EndActivation, Move
from operations.aetherium.play.events import Captured, Deleted
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.review.access import for_advice
from operations.aetherium.review.activations import activations
from operations.aetherium.review.judging import judge
from operations.aetherium.review.luck import luck_of
from operations.aetherium.review.summary import review
from operations.core.workers import cores, workers
from operations.storage import saves


def game(path):
    return for_advice(saves.load(path, AETHERIUM).record)


def luck_in(path):
    throws = [throw for each in activations(game(path).steps) for throw in each.throws]
    return [sum(luck_of(t) for t in throws if t.before.player == player) for player in (1, 2)]


def telling(played, record):
    """How much it did: a whole program deleted counts double."""
    events = [event for step in record.steps[played.start : played.end] for event in step.events]
    deleted = [e for e in events if isinstance(e, Deleted) and e.player != played.player]
    nodes = [e for e in events if isinstance(e, Captured) and isinstance(e.fixture, Node)]
    return sum(1 + event.last for event in deleted) + len(nodes)


def planted(path):
    """The judgement of a game's most telling activation as it was played, and when spoilt."""
    record = game(path)
    still_open = [
        each
        for each in activations(record.steps)
        if each.decisions and 0.25 < chance(each.before) < 0.75 and telling(each, record)
    ]
    if not still_open:
        return None
    original = max(still_open, key=lambda each: telling(each, record))
    record.rewind(original.decisions[0].start)
    state = record.state
    for model in moving.movers(state)[:1]:
        if noise := sum(moving.destinations(state, model)) & ~state.server.ground & ~model.bit:
            record.act(Move(model.at, state.server.grid.nth(noise, 0)))
    if record.state.activations == state.activations and record.state.activation:
        record.act(EndActivation())
    spoilt = activations(record.steps)[original.number - 1]
    return [(each.mark, each.loss or 0) for each in map(judge, (original, spoilt))]


def interval(values):
    spread = 1.96 * stdev(values) / sqrt(len(values))
    return f"{100 * mean(values):+.2f} ± {100 * spread:.2f} points (95%) over {len(values)}"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--plant", type=int, default=0, metavar="N")
    parser.add_argument("--whole", type=int, default=0, metavar="N")
    parser.add_argument("--jobs", type=int, default=cores())
    args = parser.parse_args()
    paths = sorted(args.folder.rglob(f"*{AETHERIUM.suffix}"))
    if len(paths) < 2:
        parser.error(f"{args.folder} holds fewer than two saved games")
    with workers(args.jobs) as pool:
        lucks = list(pool.map(luck_in, paths))
        pairs = [pair for pair in pool.map(planted, paths[: args.plant]) if pair]
    for player in PLAYERS:
        print(f"luck of player {player}: {interval([each[player - 1] for each in lucks])} games")
    print(f"luck of both together: {interval([sum(each) for each in lucks])} games")
    for name, found in zip(("as played", "spoilt"), zip(*pairs, strict=True), strict=False):
        marks = dict(Counter(str(mark or "no mark") for mark, _ in found))
        print(f"{name}: {marks}, losing {100 * mean(loss for _, loss in found):.1f} points")
    for path in paths[: args.whole]:
        start = perf_counter()
        whole = review(game(path).steps, args.jobs)
        scores = ", ".join(f"{whole.accuracy(player) or 100:.0f}" for player in PLAYERS)
        print(f"{path.name}: {perf_counter() - start:.1f} s, accuracy {scores}")
