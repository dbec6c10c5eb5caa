"""Measures the built-in game by self-play between equal players.

`python -m tests.tools.balance starters --games 200` plays each pairing of
starters in each Operation. Each seed is played twice, with the Collectives in either seat.

`... programs --games 2000` plays Collectives drawn at random, and credits each program with its
part in the results.

`--level easy` is for screening. `--keep FILE` writes each game to a file as it ends, plays none
that is there already, and reports on all there of the same measure, level and pack. So a run can
be stopped and taken up again, or added to, and `--games 0` only reports. A changed computer needs
a new file.
"""

import os
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections import Counter, defaultdict
from functools import partial
from hashlib import sha256
from itertools import combinations
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import mean

import numpy
from msgspec import Struct, json
from msgspec.structs import replace

from operations.aetherium.computer.match import play_on
from operations.aetherium.model.cards import Kind
from operations.aetherium.model.pack import PACK, built_in
from operations.aetherium.model.table import Collective, Seat
from operations.aetherium.play import events, game
from operations.aetherium.setup.boot import default_begin
from tests.tools.tournament import wilson

BEST = 3  # how many of a faction's Collectives count as its best in an Operation


class Job(Struct, frozen=True):
    operation: str
    collectives: tuple[Collective, Collective]
    seed: int


class Result(Struct, frozen=True):
    """`terms` are the measure, the level and a digest of the pack. `score` is player 1's."""

    terms: str
    job: Job
    score: float
    first: int
    last: int
    captures: int
    retaken: int
    deleted: int
    used: dict[str, int]

    def score_of(self, player):
        return self.score if player == 1 else 1 - self.score


def played(pack, level, terms, job):
    record = game.new_game(pack, job.seed)
    record.act(replace(default_begin(pack, job.operation), collectives=job.collectives))
    play_on(record, (level, level), Random(job.seed))
    happened = [event for step in record.steps for event in step.events]
    winner = record.state.outcome.winner
    drawn = [each.player for each in happened if isinstance(each, events.Drawn)]
    taken = [e for e in happened if isinstance(e, events.Captured) and e.fixture.size == 2]
    return Result(
        terms,
        job,
        score=0.5 if winner is None else float(winner == 1),
        first=drawn[0],
        last=drawn[-1],
        captures=len(taken),
        retaken=sum(each.previous is not None for each in taken),
        deleted=sum(len(side.deleted) for side in record.state.sides),
        used=Counter(e.exe.id for e in happened if isinstance(e, events.Ran))
        + Counter(e.passive.id for e in happened if isinstance(e, events.Triggered)),
    )


def starter_jobs(pack, operations, games, seed):
    """An Operation that places its own programs has only that pairing, in only those seats."""
    for number in range(games):
        for operation in operations:
            if operation.programs:
                yield Job(
                    operation.id, default_begin(pack, operation.id).collectives, seed + number
                )
                continue
            for index, pair in enumerate(combinations(map(Collective.starter, pack.factions), 2)):
                yield Job(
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
        yield Job(open_ones[number % len(open_ones)], pair, seed + number)


def _summarise(name, games):
    captures, retaken, deleted = (
        mean(getattr(each, key) for each in games) for key in ("captures", "retaken", "deleted")
    )
    nodes = f"{captures:.1f} Node captures ({retaken:.1f} from the opponent)"
    drawn = mean(each.score == 0.5 for each in games)
    print(f"{name}: {nodes}, {deleted:.1f} deleted, {drawn:.0%} drawn")
    pairings, seats = defaultdict(list), defaultdict(list)
    for each in games:
        one, two = (collective.faction for collective in each.job.collectives)
        pairings[" v ".join(sorted((one, two)))].append(each.score_of(1 if one < two else 2))
        seats["player 1"].append(each.score)
        seats["first to draw"].append(each.score_of(each.first))
        seats["last to draw"].append(each.score_of(each.last))
    for cell, scores in (*sorted(pairings.items()), *seats.items()):
        print(f"    {cell:<20}{wilson(scores)}")


def report_starters(pack, games):
    for operation in pack.operations:
        if own := [each for each in games if each.job.operation == operation.id]:
            _summarise(operation.id, own)
    if own := [each for each in games if not pack.operation(each.job.operation).programs]:
        _summarise("All in which the players choose their programs", own)


def report_programs(pack, games):
    """A score is fitted as a sum of programs' worths: one overall, and one for each Operation."""
    cards = [(faction.id, card.id) for faction in pack.factions for card in faction.cards]
    names = list(dict.fromkeys(each.job.operation for each in games))

    def row(operation, collective):
        fields = numpy.array(
            [f == collective.faction and c in collective.programs for f, c in cards]
        )
        return (
            numpy.concatenate([fields * (name in (None, operation)) for name in (None, *names)])
            * 1.0
        )

    rows = numpy.array(
        [numpy.subtract(*(row(g.job.operation, c) for c in g.job.collectives)) for g in games]
    )
    scores = numpy.array([each.score - 0.5 for each in games])
    worths = numpy.linalg.solve(rows.T @ rows + 40 * numpy.eye(rows.shape[1]), rows.T @ scores)
    for faction in pack.factions:
        full = list(full_collectives(pack, faction))
        best = [
            c for n in names for c in sorted(full, key=lambda c, n=n: -row(n, c) @ worths)[:BEST]
        ]
        for card in faction.cards:
            own = [
                abs(seat - each.score)
                for each in games
                for seat, collective in enumerate(each.job.collectives)
                if collective.faction == faction.id and card.id in collective.programs
            ]
            among = sum(card.id in each.programs for each in best)
            scored = f"scores {wilson(own)}" if own else "was not fielded"
            print(f"{card.title:<24}in {among:>2} of {len(best)} best; {scored}")


def report_uses(pack, games):
    used = sum((Counter(each.used) for each in games), Counter())
    fielded = Counter(id for g in games for each in g.job.collectives for id in each.programs)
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


def results(pack, measure, level, jobs, path, each_of=map):
    """Those that the file has on the same terms, and those of the jobs that it lacked."""
    terms = f"{measure} {level} {sha256(json.encode(pack)).hexdigest()[:12]}"
    with path.open("a+b") as file:
        file.seek(0)
        kept = json.Decoder(Result).decode_lines(file.read())
        known = {each.job: each for each in kept if each.terms == terms}
        wanted = [job for job in dict.fromkeys(jobs) if job not in known]
        for result in each_of(partial(played, pack, level, terms), wanted):
            known[result.job] = result
            file.write(json.encode(result) + b"\n")
            file.flush()
    return list(known.values())


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--operation", action="append")
    parser.add_argument("--level", type=Seat, default=Seat.NORMAL)
    parser.add_argument("--pack", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--keep", type=Path, default=os.devnull)
    args = parser.parse_args()
    pack = PACK.read(args.pack) if args.pack else built_in()
    published = [each for each in pack.operations if not each.original]
    operations = list(map(pack.operation, args.operation or ())) or published
    make_jobs, report = MEASURES[args.measure]
    jobs = make_jobs(pack, operations, args.games, args.seed)
    with get_context("spawn").Pool(args.jobs) as pool:
        games = results(pack, args.measure, args.level, jobs, args.keep, pool.imap)
    if not games:
        parser.error("there are no games of that measure, level and pack")
    report(pack, games)
    report_uses(pack, games)
