"""Fits the computer's weights to its own games, and writes them to resources/computer.json.

`python -m tests.tools.fitting fit` plays a round of games, fits, and plays
the next round by the new weights. `... calibration` tests the weights on games of other seeds.
"""

import json
from argparse import ArgumentParser
from functools import partial
from itertools import product

import numpy as np
from msgspec import to_builtins

from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.weights import (
    FILE,
    ROUNDS,
    WeightedMeasure,
    Weights,
    between,
    fitted,
)
from operations.core.workers import cores, workers
from tests.tools.self_play import samples

_EITHER = "holding fighting"
_STREAK = "streak_in_1 streak_in_2 streak_in_more"
# The terms: measures, the interests that multiply each, and a guess at the weight of each product.
GUESSES = (
    ("one", f"always last_word last_word_on_ground {_STREAK}", 0.5),
    ("banked scored avatar_damage", "always", 2),
    ("standing health", _EITHER, 1),
    ("power", f"{_EITHER} pace", 1),
    ("later_threats", "pace", 0.5),
    ("taker", "pace", 0.05),
    ("frailty", _EITHER, 0.3),
    ("frail_prize", "always", 0.3),
    ("statuses auras", "always", 0.08),
    ("wounds grave_wounds doom near_doom", "always", 0.7),
    ("taker", f"node_at_end node_later {_STREAK}", 0.2),
    ("ram overclock", _EITHER, 0.02),
    ("one_short two_short", "control", 0.2),
    ("undrawn_threats later_threats crossfire", _EITHER, 0.7),
    ("undrawn_threats", "next_card", 0.7),
    ("nodes nodes_next nodes_soon nodes_last", "node_at_end", 0.35),
    ("nodes nodes_next nodes_soon", f"node_at_next node_later {_STREAK}", 0.5),
    ("nodes nodes_next nodes_soon", "control", 0.1),
    ("pylons pylons_next pylons_soon pylons_last", "pylon_at_end", 0.35),
    ("pylons pylons_next pylons_soon", "pylon_at_next pylon_later", 0.5),
    ("pylons pylons_next pylons_soon", "control", 0.05),
    ("pylons", "cache", 0.05),
    ("carrying", "cache", 0.1),
    ("way_out leaving", "escape cache", 0.4),
    ("race poised leading", "cache", 0.6),
)
TERMS = [
    WeightedMeasure(measure, interest, [guess] * len(ROUNDS), [guess] * len(ROUNDS))
    for measures, interests, guess in GUESSES
    for measure, interest in product(measures.split(), interests.split())
]
# How hard a weight is pulled towards its guess, its neighbours in time, and the other side's.
TO_GUESS, TO_NEIGHBOUR, TO_OTHER_SIDE = 0.3, 10, 3
CALIBRATION_SEEDS = 1_000_000


def rows(game):
    """For each position: its time, each term of the drawer and of the waiter, and their targets."""
    appraiser, (measure, interest) = Appraiser(game[0].state), np.transpose(Weights(TERMS).places)
    for state, target, result in game:
        clock = appraiser.clock(state)
        interests = np.array([schedule.interest for schedule in clock.schedules])
        terms = np.array(appraiser.measures(state))[:, measure] * interests[:, interest]
        if state.drawer == 2:
            terms, target, result = terms[::-1], 1 - target, 1 - result
        yield np.array([*between(clock.rounds), target, result, *terms[0], *-terms[1]], "f4")


def played(terms, seed):
    return np.array([*rows(samples(Weights(terms), seed))])


def _pulls(sizes):
    """The penalty on weights that stray, as a matrix over (time, side, term)."""
    steps, sides, same = np.diff(np.eye(len(ROUNDS)), axis=0), [[1, -1], [-1, 1]], np.eye
    in_time = np.kron(steps.T @ steps, same(2))
    pulls = TO_NEIGHBOUR * in_time + TO_OTHER_SIDE * np.kron(same(len(ROUNDS)), sides)
    return np.kron(pulls + TO_GUESS * same(len(pulls)), np.diag(sizes))


def _flat(terms):
    return np.array([(term.drawing, term.waiting) for term in terms], float).T.ravel()


def fit(table, terms):
    """Logistic regression by Newton's method. No weight is negative: more is never worse."""
    guess, weights, width, parts = _flat(TERMS), _flat(terms), 2 * len(TERMS), []
    # A term's size is the mean square by which it differs between the sides, where it does.
    gaps = table[:, 4 : 4 + len(TERMS)] + table[:, 4 + len(TERMS) :]
    pulls = _pulls(((gaps**2).sum(axis=0) + 1) / ((gaps != 0).sum(axis=0) + 1))
    for index in range(len(ROUNDS) - 1):
        part = table[table[:, 0] == index]
        share, values = part[:, 1:2], part[:, 4:]
        span = slice(index * width, (index + 2) * width)
        parts.append((span, np.hstack([values * (1 - share), values * share]), part[:, 2]))
    for _ in range(6):
        slope, curve = pulls @ (weights - guess), pulls.copy()
        for span, inputs, targets in parts:
            chances = (1 + np.tanh(inputs @ weights[span].astype("f4") / 2)) / 2
            slope[span] += inputs.T @ (chances - targets)
            curve[span, span] += (inputs.T * (chances * (1 - chances) + 0.002)) @ inputs
        for index in [*range(len(weights))] * 150:
            step = max(-slope[index] / curve[index, index], -weights[index])
            weights[index] += step
            slope += step * curve[index]
    tables = weights.round(4).reshape(len(ROUNDS), 2, -1).T.tolist()
    return [
        WeightedMeasure(t.measure, t.interest, *table)
        for t, table in zip(TERMS, tables, strict=True)
    ]


def write(terms):
    lines = ",\n".join(json.dumps(term) for term in to_builtins(terms))
    FILE.write_text(f"[\n{lines}\n]\n", encoding="utf-8")


def estimates(seed):
    """Each position's chance beside the result, for both players."""
    game = samples(fitted(), seed, wandering=0)
    appraiser = Appraiser(game[0].state)
    pairs = np.array([(appraiser.chance(each.state), each.result) for each in game])
    return np.vstack([pairs, 1 - pairs])


def report_calibration(games):
    """`games` holds a list of (chance, result) for each. An interval takes games as its units."""
    print("Tenth      Estimated   Won   Off by  ±95%  Positions  Games")
    for tenth in range(10):
        found = [np.array([p for p in game if min(int(p[0] * 10), 9) == tenth]) for game in games]
        if found := [each for each in found if len(each)]:
            count, (said, won) = sum(map(len, found)), np.vstack(found).mean(axis=0)
            errors = [(each[:, 1] - each[:, 0] - (won - said)).sum() for each in found]
            margin = 1.96 * np.linalg.norm(errors) / count
            figures = f"{said:9.1%} {won:7.1%} {100 * (won - said):+6.1f} {100 * margin:6.1f}"
            print(f"{tenth * 10:3}–{tenth * 10 + 10:<4}% {figures} {count:10,} {len(found):6,}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("fit", "calibration"))
    parser.add_argument("--games", type=int, default=1400, help="in each round")
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--go-on", action="store_true", help="from the weights, not the guesses")
    args = parser.parse_args()
    with workers(cores()) as pool:
        if args.task == "calibration":
            seeds = range(CALIBRATION_SEEDS, CALIBRATION_SEEDS + args.games)
            report_calibration([*pool.map(estimates, seeds, chunksize=14)])
        terms, tables = fitted().terms if args.go_on else TERMS, []
        for number in range(args.rounds if args.task == "fit" else 0):
            seeds = range(args.seed + number * args.games, args.seed + (number + 1) * args.games)
            tables.append(np.vstack([*pool.map(partial(played, terms), seeds, chunksize=14)]))
            # The earliest games were played by the worst weights.
            terms = fit(np.vstack(tables[len(tables) // 3 :]), terms)
            write(terms)
            print(f"Round {number + 1}: {len(tables[-1]):,} positions")
