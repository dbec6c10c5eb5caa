"""Choose the puzzles that ship, and write resources/puzzles.jsonl.

    python -m tests.tools.puzzle_set --mine 300 --seed 1 [--afresh] [CANDIDATES.jsonl…]

It keeps each shipped puzzle that still holds, unless `--afresh`, since players' progress names
them. The rest come from whichever theme and difficulty has fewest.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from itertools import islice
from pathlib import Path

import resources
from operations.aetherium.learn.mining import is_bare, likeness, mine
from operations.aetherium.learn.puzzles import Puzzle, Theme, puzzles
from operations.aetherium.learn.solving import solve
from operations.aetherium.model.pack import built_in
from operations.storage.typed import convert

COUNT = 100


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


def chosen(kept, candidates):
    seen = {likeness(each) for each in kept}
    pool = {
        key: each
        for each in candidates
        if each.is_sound() and not is_bare(each) and (key := likeness(each)) not in seen
    }
    described, counts = [(each, traits(each)) for each in pool.values()], Counter()
    for each in kept:
        counts.update(traits(each).keys())
    while len(kept) < COUNT and described:
        best = min(described, key=lambda pair: sum(counts[t] * w for t, w in pair[1].items()))
        described.remove(best)
        if obvious_line_fails(best[0]):
            kept.append(best[0])
            counts.update(best[1].keys())
    return kept


def in_order(found):
    """By difficulty, and each as unlike the last few as may be. The first is a turn to a Node."""
    left = sorted(found, key=lambda p: (p.theme is not Theme.SHIFT, len(p.solution), p.task, p.id))
    rows, ordered = [(p.difficulty, p.theme, p.idea(), p) for p in left], []

    def sameness(row):
        recent = enumerate(reversed(ordered[-10:]), 1)
        alike = sum(((row[1] == past[1]) + 2 * (row[2] == past[2])) / ago for ago, past in recent)
        common = sum(other[0] == row[0] and other[2] == row[2] for other in rows)
        return row[0], alike - common / 8 if ordered else 0

    while rows:
        ordered.append(min(rows, key=sameness))
        rows.remove(ordered[-1])
    return [row[-1] for row in ordered]


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("candidates", nargs="*", type=Path, help="lines as in the shipped file")
    parser.add_argument("--mine", type=int, default=0, help="how many more candidates to find")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--afresh", action="store_true")
    args = parser.parse_args()
    lines = [line for path in args.candidates for line in path.read_text("utf-8").splitlines()]
    candidates = [convert(json.loads(line), Puzzle, []) for line in lines]
    candidates += islice(mine(built_in(), args.seed), args.mine)
    kept = [] if args.afresh else [p for p in puzzles() if p.is_sound() and obvious_line_fails(p)]
    found = in_order(chosen(kept, candidates))
    rows = (
        {"known_as": each.id, "listed_as": [each.theme, each.difficulty]} | each.data()
        for each in found
    )
    text = "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
    (resources.FOLDER / "puzzles.jsonl").write_text(text, encoding="utf-8", newline="\n")
    for key in ("theme", "difficulty"):
        print(dict(Counter(getattr(each, key).name.lower() for each in found)))


if __name__ == "__main__":
    main()
