"""Choose the puzzles that ship: resources/puzzles.jsonl, and the days' daily-puzzles.jsonl.

    python -m tests.tools.puzzle_set --mine 300 --seed 1 [CANDIDATES.jsonl…]

It takes only what `Variety` admits. It favours those that ship already, since players' progress
names them, and whichever theme and difficulty has fewest.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from itertools import islice
from pathlib import Path

import resources
from operations.aetherium.learn.mining import is_bare, mine
from operations.aetherium.learn.puzzles import Puzzle, Theme, dailies, puzzles
from operations.aetherium.learn.solving import solve
from operations.aetherium.learn.variety import Variety
from operations.aetherium.model.pack import built_in
from operations.storage.typed import convert

COUNT, DAYS = 100, 61
OPENING = 5  # puzzles of one step, with which the list begins
KEPT = 12  # what it is worth to be shipped already, against the costs in `traits`


def obvious_line_fails(puzzle):
    found = solve(puzzle, puzzle.record().state, most_tricks=puzzle.obvious_tricks)
    return found.complete and not found.line


def traits(puzzle):
    """What no two puzzles should often share, each with how much it matters."""
    theme, operation = puzzle.theme, puzzle.operation
    actor, mat = operation.programs[0].program, operation.layout.mat
    return {
        ("theme", theme): 0.8,
        ("difficulty", puzzle.difficulty): 0.6,
        ("idea", puzzle.idea()): 2,
        ("idea and goal", puzzle.idea(), theme): 2.5,
        ("idea and actor", puzzle.idea(), theme, actor): 5,
        ("actor", actor): 0.7,
        ("goal", operation.goals[0].piece): 0.5 if operation.goals[0].piece == "pylon" else 0,
        ("ground", operation.layout.schemas): 8,
        # Every puzzle has these two, so they are plain costs.
        ("large",): mat.width * mat.height / 6000,
        ("unopposed",): 0.08 if operation.programs[-1].waits else 0,
    }


def chosen(count, variety, kept, candidates):
    """One at a time, whichever is least like those so far, with a bonus for being `kept`."""
    pool = {p.operation: p for p in (*candidates, *kept) if p.is_sound() and not is_bare(p)}
    described = [(each, traits(each)) for each in pool.values()]
    old, counts, found = {each.id for each in kept}, Counter(), []

    def cost(pair):
        return sum(counts[t] * w for t, w in pair[1].items()) - KEPT * (pair[0].id in old)

    while len(found) < count and described:
        best = min(described, key=cost)
        described.remove(best)
        if variety.admits(best[0]) and obvious_line_fails(best[0]):
            found.append(best[0])
            variety.add(best[0])
            counts.update(best[1].keys())
    return found


def in_order(found):
    """By difficulty, and each as unlike the last few as may be. The first is a turn to a Node."""
    left = sorted(found, key=lambda p: (p.theme is not Theme.SHIFT, len(p.solution), p.task, p.id))
    rows, ordered = [(p.difficulty, p.theme, p.idea(), p) for p in left], []
    single = {p.theme: p for p in reversed(left) if len(p.shape()) == 1}.values()

    def sameness(row):
        recent = enumerate(reversed(ordered[-10:]), 1)
        alike = sum(((row[1] == past[1]) + 2 * (row[2] == past[2])) / ago for ago, past in recent)
        common = sum(other[0] == row[0] and other[2] == row[2] for other in rows)
        too_deep = len(ordered) < OPENING and row[-1] not in single
        return row[0], too_deep, alike - common / 8 if ordered else 0

    while rows:
        ordered.append(min(rows, key=sameness))
        rows.remove(ordered[-1])
    return [row[-1] for row in ordered]


def write(name, found):
    rows = (
        {"known_as": each.id, "listed_as": [each.theme, each.difficulty]} | each.data()
        for each in found
    )
    text = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    (resources.FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
    for key in ("theme", "difficulty"):
        print(name, dict(Counter(getattr(each, key).name.lower() for each in found)))


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("candidates", nargs="*", type=Path, help="lines as in the shipped file")
    parser.add_argument("--mine", type=int, default=0, help="how many more candidates to find")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    lines = [line for path in args.candidates for line in path.read_text("utf-8").splitlines()]
    candidates = [convert(json.loads(line), Puzzle, []) for line in lines]
    candidates += islice(mine(built_in(), args.seed), args.mine)
    listed = chosen(COUNT, Variety(COUNT), puzzles(), candidates)
    seen = {each.operation for each in (*listed, *puzzles())}
    fresh = [p for p in candidates if p.operation not in seen and len(p.shape()) > 1]
    # A day apart, an idea may come round as often as in a much longer list.
    days = chosen(DAYS, Variety(5 * DAYS), dailies(), fresh)
    write("puzzles.jsonl", in_order(listed))
    write("daily-puzzles.jsonl", sorted(days, key=lambda each: each.id))  # which shuffles them


if __name__ == "__main__":
    main()
