"""Measures the built-in game by self-play between equal players.

`python -m tests.operations.aetherium.computer.balance starters --games 200` plays each pairing of
starters in each Operation. Each seed is played twice, with the Collectives in either seat.

`... programs --games 2000` plays Collectives drawn at random, and credits each program with its
part in the results.
"""

from argparse import ArgumentParser
from collections import Counter, defaultdict
from functools import partial
from itertools import combinations
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import mean

import numpy
from msgspec.structs import replace

from operations.aetherium.computer.match import play_on
from operations.aetherium.model.pack import PACK, Kind, built_in
from operations.aetherium.model.table import Collective, Seat
from operations.aetherium.play import events, game
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import default_begin
from tests.operations.aetherium.computer.tournament import wilson

BEST = 3  # how many of a faction's Collectives count as its best in an Operation


def played(pack, job, level=Seat.NORMAL):
    operation, collectives, seed = job
    record = game.new_game(pack, seed)
    record.act(replace(default_begin(pack, operation), collectives=collectives))
    play_on(record, (level, level), Random(seed))
    happened = [event for step in record.steps for event in step.events]
    winner = record.state.outcome.winner
    first = next(step.state.drawer for step in record.steps if isinstance(step.state, Play))
    taken = [e for e in happened if isinstance(e, events.Captured) and e.fixture.size == 2]
    return {
        "operation": operation,
        "collectives": collectives,
        "score": 0.5 if winner is None else float(winner == 1),
        "first": first,
        "captures": len(taken),
        "retaken": sum(each.previous is not None for each in taken),
        "deleted": sum(len(side.deleted) for side in record.state.sides),
        "used": Counter(e.exe.id for e in happened if isinstance(e, events.Ran))
        + Counter(e.passive.id for e in happened if isinstance(e, events.Triggered)),
    }


def starter_jobs(pack, operations, games, seed):
    """An Operation that places its own programs has only that pairing, in only those seats."""
    for number in range(games):
        for operation in operations:
            if operation.programs:
                yield operation.id, default_begin(pack, operation.id).collectives, seed + number
                continue
            for index, pair in enumerate(combinations(map(Collective.starter, pack.factions), 2)):
                yield (
                    operation.id,
                    pair[:: -1 if number % 2 else 1],
                    seed + number // 2 + 1000 * index,
                )


def full_collectives(pack, faction):
    """The legal ones that have no room for another program."""
    others = [card for card in faction.cards if card.kind is not Kind.AVATAR]
    for avatar in (card for card in faction.cards if card.kind is Kind.AVATAR):
        for count in range(len(others) + 1):
            for chosen in combinations(others, count):
                spare = pack.house.point_limit - sum(card.points for card in (avatar, *chosen))
                if spare >= 0 and all(c in chosen or c.points > spare for c in others):
                    yield Collective(faction.id, tuple(card.id for card in (avatar, *chosen)))


def program_jobs(pack, operations, games, seed):
    random, open_ones = Random(seed), [each.id for each in operations if not each.programs]
    choices = [list(full_collectives(pack, faction)) for faction in pack.factions]
    for number in range(games):
        pair = tuple(random.choice(random.choice(choices)) for _ in range(2))
        yield open_ones[number % len(open_ones)], pair, seed + number


def report_starters(pack, games):
    cells = defaultdict(list)
    for each in games:
        one, two = (collective.faction for collective in each["collectives"])
        score, name = each["score"], each["operation"]
        cells[name, " v ".join(sorted((one, two)))].append(score if one < two else 1 - score)
        cells[name, "player 1"].append(score)
        cells[name, "first to draw"].append(score if each["first"] == 1 else 1 - score)
    for name in dict.fromkeys(each["operation"] for each in games):
        own = [each for each in games if each["operation"] == name]
        captures, retaken, deleted = (
            mean(each[key] for each in own) for key in ("captures", "retaken", "deleted")
        )
        nodes = f"{captures:.1f} Node captures ({retaken:.1f} from the opponent)"
        drawn = mean(each["score"] == 0.5 for each in own)
        print(f"{name}: {nodes}, {deleted:.1f} deleted, {drawn:.0%} drawn")
        for (_, cell), scores in sorted(item for item in cells.items() if item[0][0] == name):
            print(f"    {cell:<20}{wilson(scores)}")


def report_programs(pack, games):
    """A score is fitted as a sum of programs' worths: one overall, and one for each Operation."""
    cards = [(faction.id, card.id) for faction in pack.factions for card in faction.cards]
    names = list(dict.fromkeys(each["operation"] for each in games))

    def row(operation, collective):
        fields = numpy.array(
            [f == collective.faction and c in collective.programs for f, c in cards]
        )
        return (
            numpy.concatenate([fields * (name in (None, operation)) for name in (None, *names)])
            * 1.0
        )

    rows = numpy.array(
        [numpy.subtract(*(row(g["operation"], c) for c in g["collectives"])) for g in games]
    )
    scores = numpy.array([each["score"] - 0.5 for each in games])
    worths = numpy.linalg.solve(rows.T @ rows + 40 * numpy.eye(rows.shape[1]), rows.T @ scores)
    for faction in pack.factions:
        full = list(full_collectives(pack, faction))
        best = [
            c for n in names for c in sorted(full, key=lambda c, n=n: -row(n, c) @ worths)[:BEST]
        ]
        for card in faction.cards:
            own = [
                abs(seat - each["score"])
                for each in games
                for seat, collective in enumerate(each["collectives"])
                if collective.faction == faction.id and card.id in collective.programs
            ]
            among = sum(card.id in each.programs for each in best)
            print(f"{card.title:<24}in {among:>2} of {len(best)} best; scores {wilson(own)}")


def report_uses(pack, games):
    used = sum((each["used"] for each in games), Counter())
    fielded = Counter(id for g in games for each in g["collectives"] for id in each.programs)
    rates = (
        f"{ability.title} {used[ability.id] / fielded[card.id]:.2f}"
        for faction in pack.factions
        for card in faction.cards
        for ability in (*card.exes, *(each for each in card.passives if each.when != "always"))
        if fielded[card.id]
    )
    print("Uses in a game:", ", ".join(rates))


MEASURES = {
    "starters": (starter_jobs, report_starters),
    "programs": (program_jobs, report_programs),
}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--operation", action="append")
    parser.add_argument("--level", type=Seat, default=Seat.NORMAL)
    parser.add_argument("--pack", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    pack = PACK.read(args.pack) if args.pack else built_in()
    operations = list(map(pack.operation, args.operation or ())) or pack.operations
    jobs, report = MEASURES[args.measure]
    with get_context("spawn").Pool(args.jobs) as pool:
        games = pool.map(
            partial(played, pack, level=args.level),
            jobs(pack, operations, args.games, args.seed),
            4,
        )
    report(pack, games)
    report_uses(pack, games)
