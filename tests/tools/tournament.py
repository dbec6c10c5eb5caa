"""Measures strength: `python -m tests.tools.tournament normal easy`.

The second player may be several, each a level or a habit from `sparring`; `habits` is all of those.
Game n is Operation n mod 7. Each seed picks two starter Collectives, and is played twice, with the
players' seats swapped. A habit sets up near the fight in one of the two, and far off in the other.

With `--release FOLDER`, an older checkout, the second level is played by that release's `hint`
command, and the games use that release's rules and pack.
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean
from time import process_time
from typing import NamedTuple

from msgspec.structs import replace

from operations.aetherium.computer.choosing import decide
from operations.aetherium.model.cards import Kind
from operations.aetherium.model.pack import PACK, built_in
from operations.aetherium.model.table import Collective, Seat
from operations.aetherium.play import events, game
from operations.aetherium.play.actions import Attack, Capture, OverrideScore
from operations.aetherium.play.seats import to_act
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import default_begin
from operations.core.workers import cores, workers
from operations.pack_editor.balance import MeanScore
from operations.storage import saves
from tests.tools import checkout, sparring


class Bout(NamedTuple):
    """One game, for the first player. `seconds` has the CPU of each of its choices in play."""

    operation: str
    far: bool
    score: float
    conceded: bool
    fought: bool  # it attacked or captured something
    activations: int
    positions: int
    seconds: list[float]


def wilson(scores):
    share = MeanScore.of(scores)
    return f"{share.mean:.1%} ({share.low:.0%}–{share.high:.0%}) of {len(scores)}"


def _leanest(pack, faction):
    """A faction's dearest programs, of which the fewest make a legal Collective."""
    cards = sorted(faction.cards, key=lambda card: -card.points)
    ids = faction.starter[0], *(card.id for card in cards if card.kind is not Kind.AVATAR)
    return Collective(faction.id, ids).fitted_to(pack, pack.house.point_limit, ())


def _begun(pack, habit, names, seed, release, only, number):
    """A game at its start, the first player's seat, and whether a habit sets up far away."""
    operations = [each for each in pack.operations if not each.original] or pack.operations
    if only := (habit and habit.operation) or only:
        operations = [pack.operation(only)]
    rest, index = divmod(number, len(operations))
    seat = 1 + rest % 2
    seed += rest // 2 * len(operations) + index
    record = release.new_game(seed) if release else game.new_game(pack, seed)
    begin = default_begin(record.start.pack, operations[index].id)
    if not operations[index].programs:
        pair = Random(seed).sample(record.start.pack.factions, 2)
        collectives = list(map(Collective.starter, pair))
        if habit and habit.lean:
            collectives[2 - seat] = _leanest(record.start.pack, pair[2 - seat])
        begin = replace(begin, collectives=tuple(collectives))
    record.act(replace(begin, names=names if seat == 1 else names[::-1]))
    record.settle()
    return record, seat, bool(habit) and (seed + rest) % 2 == 1


def played(pack, level, other, seed, release, only, keep, number):
    habit, release = sparring.HABITS.get(other), release and checkout.release(release)
    record, seat, far = _begun(pack, habit, (str(level), other), seed, release, only, number)
    random, seconds, positions, own = Random(record.seed), [], 0, []
    lead = habit and habit.lead
    while player := to_act(state := record.state):
        view, start = game.view(state, player), process_time()
        if lead and isinstance(state, Play):
            actions, lead = [OverrideScore(3 - seat, lead)], 0
        elif player == seat:
            choice = decide(level, view, random.getrandbits(48))
            actions, positions = choice.actions, positions + choice.positions
            own += actions
            seconds += [process_time() - start] if isinstance(state, Play) else []
        elif habit:
            actions = [sparring.next_action(habit, view, random, far=far)]
        elif release:
            actions = release.hint(record, other, random.getrandbits(48))
        else:
            actions = decide(Seat(other), view, random.getrandbits(48)).actions
        for action in actions:
            record.act(action)
        record.settle()
    outcome = state.outcome
    resigned = outcome.reason == events.RESIGNED
    if release and not resigned:
        assert release.winner(record) == outcome.winner
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
        saves.save(record, keep / f"{other}-{number}.aetherium")
    drawn = [e for step in record.steps for e in step.events if isinstance(e, events.Drawn)]
    return Bout(
        state.table.operation.id,
        far,
        0.5 if outcome.winner is None else float(outcome.winner == seat),
        resigned and outcome.winner != seat,
        any(isinstance(each, Attack | Capture) for each in own),
        sum(each.player == seat for each in drawn),
        positions,
        seconds,
    )


def report(other, games):
    print(f"Against {other}: {wilson([each.score for each in games])}")
    if any(each.far for each in games):
        for name, far in (("near", False), ("far", True)):
            print(f"    {name}: {wilson([each.score for each in games if each.far == far])}")
    by_operation = (
        f"{operation} {mean(each.score for each in games if each.operation == operation):.0%}"
        for operation in Counter(each.operation for each in games)
    )
    print(f"    {', '.join(by_operation)}")
    lost = [each for each in games if not each.score]
    tame, conceded = sum(not each.fought for each in lost), sum(each.conceded for each in lost)
    print(f"    lost {len(lost)}: {conceded} conceded, {tame} with no attack or capture")
    seconds = [choice for each in games for choice in each.seconds]
    count = sum(each.activations for each in games)
    positions = sum(each.positions for each in games) / count
    spent = f"{positions:,.0f} positions and {sum(seconds) / count:.3f} s of CPU an activation"
    print(
        f"    {spent}, with its share of the PAD; longest choice {max(seconds):.2f} s", flush=True
    )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("level", type=Seat)
    parser.add_argument("others", nargs="+")
    parser.add_argument("--games", type=int, default=140, help="against each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pack", type=Path)
    parser.add_argument("--operation", help="play only this one")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--release", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder to save the games in")
    args = parser.parse_args()
    pack = PACK.read(args.pack) if args.pack else built_in()
    with workers(args.jobs) as pool:
        for other in sparring.HABITS if args.others == ["habits"] else args.others:
            how = args.seed, args.release, args.operation, args.keep
            play = partial(played, pack, args.level, other, *how)
            report(other, [*pool.map(play, range(args.games))])
