"""`aetherium simulate`: whole games or voyages, played by the computer on every core."""

import secrets
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tqdm import tqdm

from desktop.cli import arguments, common
from desktop.cli.common import Commands
from desktop.cli.status import FINE, UsageError
from operations.aetherium.computer.match import play_game
from operations.aetherium.computer.remote_match import play_by_codes
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import Seat
from operations.aetherium.play.report import describe, summary
from operations.coiled import game as coiled
from operations.coiled.autopilot import sensible_voyage
from operations.core.workers import MOST_WORKERS, cores, workers
from operations.storage.files import write
from operations.storage.saves import dumps

_LEVELS = ("random", "easy", "normal", "hard")


class _Played(NamedTuple):
    summary: dict[str, Any]
    sentence: str
    files: dict[str, str]  # to keep, by the end of each name


def _players(text: str) -> tuple[str, str]:
    names = [name.strip().casefold() for name in text.split(",")]
    if len(names) != 2 or not set(names) <= set(_LEVELS):
        levels = ", ".join(_LEVELS)
        raise ArgumentTypeError(f'expected two of {levels}, such as easy,hard, not "{text}"')
    return names[0], names[1]


def register(commands: Commands) -> None:
    parser = commands.add_parser("simulate", description="Play whole games or voyages by computer.")
    add = parser.add_argument
    add("--game", type=str.casefold, choices=("aetherium", "coiled"), default="aetherium")
    add("--operation", metavar="ID", help="the Operation to play")
    add("--players", type=_players, metavar="A,B", help=f"each of {', '.join(_LEVELS)}")
    add("--remote", action="store_true", help="play each between two sides that pass turn codes")
    add("--games", type=arguments.positive, default=1, metavar="N", help="how many (default: 1)")
    add("--seed", type=int, metavar="N", help="the same seed gives the same games")
    add("--out", type=Path, metavar="DIR", help="keep each as a saved game in this folder")
    add("--json", action="store_true", help="print one JSON object for each")
    add(
        "--jobs",
        type=arguments.positive,
        metavar="N",
        help="processes to use (default: every core)",
    )
    common.add_pack(parser)
    parser.set_defaults(run=run)


def _game(pack: Pack, operation: str, players: tuple[str, str], keep: bool, seed: int) -> _Played:
    record = play_game(pack, operation, (Seat(players[0]), Seat(players[1])), seed)
    files = {record.game.suffix: dumps(record)} if keep else {}
    return _Played(summary(record), describe(record), files)


def _remote(pack: Pack, operation: str, players: tuple[str, str], keep: bool, seed: int) -> _Played:
    sides, codes = play_by_codes(pack, operation, (Seat(players[0]), Seat(players[1])), seed)
    first, second = (side.record for side in sides)
    if summary(first) != summary(second):
        raise RuntimeError(f"the two sides differ: {describe(first)} {describe(second)}")
    files = {f"-{side.me}{first.game.suffix}": dumps(side.record) for side in sides if keep}
    files |= {".turns": "".join(f"{code}\n" for code in codes)} if keep else {}
    return _Played(summary(first), describe(first), files)


def _voyage(keep: bool, seed: int) -> _Played:
    record = sensible_voyage(seed)
    files = {record.game.suffix: dumps(record)} if keep else {}
    return _Played(coiled.summary(record), coiled.describe(record), files)


def _task(args: Namespace) -> Callable[[int], _Played]:
    keep = args.out is not None
    if args.game == "coiled":
        for flag in ("operation", "players", "pack", "remote"):
            if getattr(args, flag) not in (None, False):
                raise UsageError(f"--{flag} is for Aetherium, not for --game coiled")
        return partial(_voyage, keep)
    pack = common.pack_of(args)
    if args.operation is None:
        ids = ", ".join(operation.id for operation in pack.operations)
        raise UsageError(f"simulate needs --operation (one of {ids}) or --game coiled")
    operation = common.operation_of(pack, args.operation)
    play = _remote if args.remote else _game
    return partial(play, pack, operation.id, args.players or ("random", "random"), keep)


def _results(
    task: Callable[[int], _Played], seeds: Iterator[int], games: int, jobs: int, quick: bool
) -> Generator[_Played, None, None]:
    """Each game's result, in the order of the seeds however many processes play."""
    batch = max(1, min(16, games // (8 * jobs))) if quick else 1
    if jobs == 1:
        yield from map(task, seeds)
        return
    pool = workers(jobs)
    try:
        # A share at a time, since `map` queues all that it is given.
        while share := list(islice(seeds, 1024 * jobs)):
            yield from pool.map(task, share, chunksize=batch)
    except BrokenExecutor as error:
        raise UsageError("a worker process was stopped; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def run(args: Namespace) -> int:
    task, games = _task(args), args.games
    if args.out is not None:
        common.make_folder(args.out)
    # Drawn, not counted, so that runs with neighbouring seeds share no games.
    source = Random(str(secrets.randbits(48) if args.seed is None else args.seed))
    seeds = (source.getrandbits(48) for _ in range(games))
    quick = set(args.players or ()) <= {"random"}
    # A few quick games are over before a second process could start.
    jobs = min(args.jobs or (1 if quick and games < 50 else cores()), games, MOST_WORKERS)
    noun = "voyage" if args.game == "coiled" else "game"
    progress = tqdm(total=games, unit=noun, disable=None, leave=False, delay=0.5)
    with closing(_results(task, seeds, games, jobs, quick)) as results, progress:
        for number, played in enumerate(results, 1):
            for ending, text in played.files.items():
                write(args.out / f"{noun}-{number:0{len(str(games))}}{ending}", text)
            with progress.external_write_mode():
                if args.json:
                    common.print_json(played.summary)
                else:
                    print(f"{noun.capitalize()} {number}: {played.sentence}")
            progress.update()
    return FINE
