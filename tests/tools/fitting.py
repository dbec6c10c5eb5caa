"""Fits the computer's weights to quick games, and writes them to resources/computer.json.

`python -m tests.tools.fitting fit` plays a round of games, fits, and plays
the next round by the new weights. `... calibration` tests the weights on games of other seeds.
"""

import json
from argparse import ArgumentParser
from functools import partial
from itertools import product

import numpy as np
from msgspec import to_builtins

from operations.aetherium.computer.appraisal import LEAST_DOUBT, Appraiser
from operations.aetherium.computer.weights import (
    FILE,
    ROUNDS,
    Evaluation,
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
LEAD = (
    ("one", f"always last_word last_word_on_ground {_STREAK}", 0.1),
    ("banked scored avatar_damage", "always", 1),
    ("standing health attrition", _EITHER, 0.2),
    ("power", f"{_EITHER} pace", 0.3),
    ("later_threats", "pace", 0.1),
    ("taker", "pace", 0.05),
    ("frailty", _EITHER, 0.1),
    ("statuses auras", "always", 0.03),
    ("wounds grave_wounds", "always", 0.2),
    ("doom near_doom kills assassination wounding", "always", 0.5),
    ("taker taker_kills", f"node_at_end node_later {_STREAK}", 0.1),
    ("together", _EITHER, 0.02),
    ("ram overclock", _EITHER, 0.01),
    ("one_short", "control", 0.05),
    ("undrawn_threats later_threats crossfire", _EITHER, 0.15),
    ("undrawn_threats deathblow", "next_card", 0.5),
    ("deathblow", "always", 0.5),
    ("nodes nodes_next nodes_soon nodes_last", "node_at_end", 0.25),
    ("nodes nodes_next nodes_soon", f"node_at_next node_later {_STREAK}", 0.3),
    ("nodes_next nodes_soon", "control", 0.05),
    ("pylons pylons_next pylons_soon pylons_last", "pylon_at_end", 0.25),
    ("pylons pylons_next pylons_soon", "pylon_at_next pylon_later", 0.3),
    ("pylons_next pylons_soon", "control", 0.05),
    ("pylons carrying", "cache", 0.05),
    ("way_out leaving", "escape cache", 0.1),
    ("race poised leading", "cache", 0.3),
    ("pursued_points pursued_wins", "always", 1),
)
DOUBT = (
    ("one", f"always fighting pursuing {_STREAK}", 0.01),
    ("torn_kills torn_assassination wounding", "always", 0.05),
    ("pressure undrawn_threats", _EITHER, 0.02),
    ("nodes_open nodes_torn", "node_at_end node_at_next node_later control", 0.02),
    ("pylons_open", "pylon_at_end pylon_at_next pylon_later", 0.01),
    ("race poised carrying", "cache", 0.02),
)
GUESSES = Evaluation(
    *(
        Weights(
            [
                WeightedMeasure(measure, interest, [guess] * len(ROUNDS), [guess] * len(ROUNDS))
                for measures, interests, guess in part
                for measure, interest in product(measures.split(), interests.split())
            ]
        )
        for part in (LEAD, DOUBT)
    )
)
TERMS, LEADS = GUESSES.lead.terms + GUESSES.doubt.terms, len(GUESSES.lead.terms)
# How hard a weight is pulled towards its guess, its neighbours in time, and the other side's.
TO_GUESS, TO_NEIGHBOUR, TO_OTHER_SIDE = 2, 60, 30
FOR_MARGIN = 0.7  # how much an error in the margin counts, against one in the chance
CALIBRATION_SEEDS = 1_000_000


def rows(game):
    """For each position: its time, its targets, and each term of the drawer and of the waiter."""
    appraiser, (measure, interest) = Appraiser(game[0].state), np.transpose(Weights(TERMS).places)
    for state, target, _ in game:
        clock = appraiser.clock(state)
        interests = np.array([schedule.interest for schedule in clock.schedules])
        terms = np.array(appraiser.measures(state))[:, measure] * interests[:, interest]
        (drawer, waiter), target = terms[:: 1 if state.drawer == 1 else -1], target.of(state.drawer)
        waiter[:LEADS] *= -1
        aims = target.chance, target.margin / appraiser.stakes.spread
        yield np.array([*between(clock.rounds), *aims, *drawer, *waiter], "f4")


def _evaluation(terms):
    return Evaluation(Weights(terms[:LEADS]), Weights(terms[LEADS:]))


def played(terms, seed):
    return np.array([*rows(samples(_evaluation(terms), seed))])


def _pulls(table):
    """The penalty on weights that stray, as a matrix over (time, side, term)."""
    # A term's size is the mean square of what it adds, where it adds anything.
    gaps = table[:, 4 : 4 + len(TERMS)] + table[:, 4 + len(TERMS) :]
    sizes = ((gaps**2).sum(axis=0) + 1) / ((gaps != 0).sum(axis=0) + 1)
    steps, sides, same = np.diff(np.eye(len(ROUNDS)), axis=0), [[1, -1], [-1, 1]], np.eye
    in_time = np.kron(steps.T @ steps, same(2))
    pulls = TO_NEIGHBOUR * in_time + TO_OTHER_SIDE * np.kron(same(len(ROUNDS)), sides)
    return np.kron(pulls + TO_GUESS * same(len(pulls)), np.diag(sizes))


def _flat(terms):
    return np.array([(term.drawing, term.waiting) for term in terms], float).T.ravel()


def _errors(inputs, weights, chances, margins):
    """The slope and the curvature of the error, for positions that share two times' weights."""
    in_lead = np.resize(np.arange(len(TERMS)) < LEADS, len(weights))
    of_lead, of_doubt = inputs * in_lead, inputs * ~in_lead
    lead, variance = of_lead @ weights, np.maximum(of_doubt @ weights, 0) + LEAST_DOUBT
    odds = lead / np.sqrt(variance)
    of_odds = of_lead / np.sqrt(variance)[:, None] - of_doubt * (odds / variance / 2)[:, None]
    chance = (1 + np.tanh(odds / 2)) / 2
    slope = of_odds.T @ (chance - chances.clip(0, 1)) + FOR_MARGIN * of_lead.T @ (lead - margins)
    curve = (of_odds.T * (chance * (1 - chance) + 0.002)) @ of_odds
    return slope, curve + FOR_MARGIN * of_lead.T @ of_lead


def fit(table, terms, steps=6):
    """Regression by the Gauss–Newton method. No weight is negative: more is never worse."""
    guess, weights, width, parts = _flat(TERMS), _flat(terms), 2 * len(TERMS), []
    pulls = _pulls(table)
    for index in range(len(ROUNDS) - 1):
        part = table[table[:, 0] == index]
        share, values = part[:, 1:2], part[:, 4:]
        span = slice(index * width, (index + 2) * width)
        parts.append((span, np.hstack([values * (1 - share), values * share]), *part.T[2:4]))
    for _ in range(steps):
        slope, curve, before = pulls @ (weights - guess), pulls.copy(), weights.copy()
        for span, inputs, *targets in parts:
            errors = _errors(inputs, weights[span].astype("f4"), *targets)
            slope[span] += errors[0]
            curve[span, span] += errors[1]
        for index in [*range(len(weights))] * 100:
            step = max(-slope[index] / curve[index, index], -weights[index])
            weights[index] += step
            slope += step * curve[index]
        weights += (before - weights) * 0.3  # a whole step can overshoot to no doubt at all
    tables = weights.round(4).reshape(len(ROUNDS), 2, -1).T.tolist()
    return [
        WeightedMeasure(t.measure, t.interest, *table)
        for t, table in zip(TERMS, tables, strict=True)
    ]


def write(terms):
    parts = [
        f'"{name}": [\n' + ",\n".join(map(json.dumps, to_builtins(weights.terms))) + "\n]"
        for name, weights in _evaluation(terms)._asdict().items()
    ]
    FILE.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


def estimates(seed):
    """Each position's chance beside the result, for both players."""
    game = samples(fitted(), seed, varied=False)
    appraiser = Appraiser(game[0].state)
    pairs = np.array([(appraiser.estimate(s.state).chance, s.result.chance) for s in game])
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
    parser.add_argument("--jobs", type=int, default=cores())
    args = parser.parse_args()
    with workers(args.jobs) as pool:
        if args.task == "calibration":
            seeds = range(CALIBRATION_SEEDS, CALIBRATION_SEEDS + args.games)
            report_calibration([*pool.map(estimates, seeds, chunksize=14)])
        terms = fitted().lead.terms + fitted().doubt.terms if args.go_on else TERMS
        tables = []
        for number in range(args.rounds if args.task == "fit" else 0):
            seeds = range(args.seed + number * args.games, args.seed + (number + 1) * args.games)
            tables.append(np.vstack([*pool.map(partial(played, terms), seeds, chunksize=14)]))
            # The earliest games were played by the worst weights.
            terms = fit(np.vstack(tables[len(tables) // 3 :]), terms)
            write(terms)
            print(f"Round {number + 1}: {len(tables[-1]):,} positions")
