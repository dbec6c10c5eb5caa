"""Find the won games that show each optional goal to be possible, and not free.

    python -m tests.tools.mission_wins [--tries 40] [--seed 0] [MISSION…]

Each goal needs a win that meets it and one that misses it, against the mission's own computer.
It keeps the stored wins that still replay, and has `normal` play for the stars that are lacking.
"""

import json
from argparse import ArgumentParser
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random

from msgspec.structs import replace

from operations.aetherium.learn.campaign import built_in_campaign
from operations.aetherium.learn.challenges import PLAYER
from operations.aetherium.model.goals import DETAILS, Feat
from operations.aetherium.model.missions import Recruit
from operations.aetherium.play.game import AETHERIUM
from operations.core.dice import Rolled
from operations.core.rules import Refusal
from operations.storage.saves import read_line
from operations.storage.typed import convert, plain
from tests.tools.missions import played

WINS = Path(__file__).parents[1] / "operations" / "aetherium" / "learn" / "mission-wins.jsonl"


def stored(sortie):
    wins = map(json.loads, WINS.read_text(encoding="utf-8").splitlines())
    return [win for win in wins if win["mission"] == sortie.id]


def written(sortie, record):
    """A game without its pack or its rolls, so that it replays by today's cards and dice."""
    given = record.state.table.operation.programs[len(sortie.operation.programs) :]
    actions = [step.action for step in record.steps[2:] if not isinstance(step.action, Rolled)]
    brought = [Recruit(each.faction, each.program) for each in given]
    return plain({"mission": sortie.id, "seed": record.seed, "brought": brought, "line": actions})


def record_of(sortie, win):
    record = sortie.record("Blue", convert(win["brought"], tuple[Recruit, ...], []), win["seed"])
    for line in win["line"]:
        record.act(read_line(line, AETHERIUM, []))
        record.settle()
    return record


def replayed(sortie, win):
    """The stars that the referee gives for it."""
    return sortie.stars(record_of(sortie, win).state)


def shown_by(sortie, stars):
    """For each optional star, whether a win has it. A game that is not won shows nothing."""
    return {(id, id in stars) for id in sortie.star_ids[1:] if stars}


def to_show(sortie):
    return set(product(sortie.star_ids[1:], (True, False)))


def insisting(sortie, optional):
    """The mission as a player sees it who will not win without an optional goal."""
    feats = [Feat(**{key: getattr(f, key) for key in ("what", *DETAILS)}) for f in optional.feats]

    def changed(goal):
        if goal == optional:
            return replace(goal, points=2)
        own = goal.wins and goal.player == PLAYER and not goal.streak
        return replace(goal, also=(*goal.also, *feats)) if own else goal

    goals = tuple(map(changed, sortie.operation.goals))
    return replace(sortie, operation=replace(sortie.operation, goals=goals))


def wins_of(sortie, seeds):
    wins, lacking = [], to_show(sortie)

    def consider(win):
        with suppress(Refusal):
            if shown := shown_by(sortie, replayed(sortie, win)) & lacking:
                wins.append(win)
                lacking.difference_update(shown)

    for win in stored(sortie):
        consider(win)
    goals = dict(zip(sortie.star_ids[1:], sortie.operation.optional_goals, strict=True))
    for seed in seeds:
        if lacking:
            id, met = Random(seed).choice(sorted(lacking))
            imagined = insisting(sortie, goals[id]) if met and seed % 3 else None
            consider(written(sortie, played(sortie, "normal", seed, imagined)))
    print(f"{sortie.title}: {len(wins)} wins; lacking {sorted(lacking) or 'nothing'}", flush=True)
    return wins


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("missions", nargs="*", type=int, help="their numbers; all, if none")
    parser.add_argument("--tries", type=int, default=40, help="games for each mission, at most")
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    args, wins = parser.parse_args(), []
    seeds = range(args.seed, args.seed + args.tries)
    for number, sortie in enumerate(built_in_campaign().sorties, 1):
        wins += wins_of(sortie, seeds if number in (args.missions or [number]) else ())
    text = "".join(json.dumps(win, separators=(",", ":")) + "\n" for win in wins)
    WINS.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
