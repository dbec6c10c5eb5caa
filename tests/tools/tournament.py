"""Measures strength and balance.

`python -m tests.tools.tournament normal easy`.

Game n is Operation n mod 7. Each seed is played twice, with the players' seats swapped, and every
other pair of games gives the Collectives to the other seats.

With `--release FOLDER`, an older checkout, the second level is played by that release's `hint`
command. The games then use the first rule set, which every release knows, and that release's pack.
"""

from argparse import ArgumentParser
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, quantiles
from time import process_time

from msgspec.structs import replace

from operations.aetherium.computer.choosing import choose
from operations.aetherium.model.pack import PACK, built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import game
from operations.aetherium.play.events import Captured, Deleted, Shifted
from operations.aetherium.play.seats import to_act
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import default_begin
from operations.core.record import Record
from operations.core.workers import cores, workers
from operations.pack_editor.balance import MeanScore
from operations.storage import saves
from tests.tools import checkout


def wilson(scores):
    share = MeanScore.of(scores)
    return f"{share.mean:.1%} ({share.low:.0%}–{share.high:.0%}) of {len(scores)}"


def played(pack, levels, seed, release, keep, number):
    published = [each for each in pack.operations if not each.original] or pack.operations
    rest, index = divmod(number, len(published))
    seat = rest % 2  # of the first level
    # Equal players would only repeat the game from the other seat, so they get a new seed.
    seed += number if levels[0] == levels[1] else rest // 2 * len(published) + index
    begin = default_begin(pack, published[index].id)
    begin = replace(begin, collectives=begin.collectives[:: -1 if rest // 2 % 2 else 1])
    record = (
        Record(game.AETHERIUM, game.Start(pack), seed) if release else game.new_game(pack, seed)
    )
    random = Random(seed)
    record.act(begin)
    record.settle()
    thought, positions, activations = defaultdict(list), Counter(), defaultdict(set)
    while player := to_act(state := record.state):
        level, start = levels[(player - 1) ^ seat], process_time()
        if release and (player - 1) ^ seat:
            actions = checkout.hint(release, record, level, random.getrandbits(48))
        else:
            choice = choose(level, game.view(state, player), random.getrandbits(48))
            actions = choice.actions
            if isinstance(state, Play):
                thought[level].append(process_time() - start)
                positions[level] += choice.positions
                activations[level].add(state.activation and state.activations)
        for action in actions:
            record.act(action)
        record.settle()
    if release:
        assert checkout.winner(release, record) == state.outcome.winner
    if keep:
        saves.save(record, keep / f"{number}.aetherium")

    def score(player):
        return 0.5 if state.outcome.winner is None else float(state.outcome.winner == player)

    kinds = {type(event) for step in record.steps for event in step.events}
    first = next(step.state.drawer for step in record.steps if isinstance(step.state, Play))
    faction = pack.factions[0]
    return {
        "operation": state.table.operation.id,
        "reason": state.outcome.reason,
        "thought": thought,
        "activations": {level: len(each - {None}) for level, each in activations.items()},
        "positions": positions,
        "cache": state.cache and not state.cache.in_node,
        "scores": {
            "first level": score(seat + 1),
            "player 1": score(1),
            "first to draw": score(first),
            faction.title: score(1 if state.table.cards(1)[0] in faction.cards else 2),
        },
        "shares": {
            "drawn": state.outcome.winner is None,
            "with a capture": Captured in kinds,
            "with a model deleted": Deleted in kinds,
            "with a program deleted": any(side.deleted for side in state.sides),
            "with a shift": Shifted in kinds,
        },
    }


def report(games):
    for part in ("scores", "shares"):
        for name in games[0][part]:
            print(f"{name:<24}{wilson([float(each[part][name]) for each in games])}")
    if caches := [float(each["cache"]) for each in games if each["cache"] is not None]:
        print(f"{'cache taken':<24}{wilson(caches)}")
    print(f"{'':<24}" + "".join(f"{name:>15}" for name in (*games[0]["scores"], "drawn")))
    for operation in dict.fromkeys(each["operation"] for each in games):
        own = [each for each in games if each["operation"] == operation]
        rows = [(*each["scores"].values(), each["shares"]["drawn"]) for each in own]
        means = "".join(f"{mean(column):>15.0%}" for column in zip(*rows, strict=True))
        print(f"{operation:<24}{means}  {dict(Counter(each['reason'] for each in own))}")
    for level in games[0]["thought"]:
        seconds = [choice for each in games for choice in each["thought"][level]]
        count, positions = (
            sum(each[key].get(level, 0) for each in games) for key in ("activations", "positions")
        )
        spent = f"{positions / count:,.0f} positions and {sum(seconds) / count:.3f} s of CPU"
        print(f"{level}: {spent} an activation, with its share of ordering the PAD")
        tail = f"95% of choices under {quantiles(seconds, n=20)[-1]:.2f} s"
        print(f"    {tail}, longest {max(seconds):.2f} s; {positions / sum(seconds):,.0f} a second")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs=2, type=Seat)
    parser.add_argument("--games", type=int, default=140)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pack", type=Path)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--release", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder to save the games in")
    args = parser.parse_args()
    path = args.pack or (args.release and args.release / "resources" / "packs" / "aetherium.toml")
    pack = PACK.read(path) if path else built_in()
    play = partial(played, pack, args.levels, args.seed, args.release, args.keep)
    with workers(args.jobs) as pool:
        report([*pool.map(play, range(args.games))])
