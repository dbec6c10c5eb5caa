"""`aetherium puzzles`: find new puzzles, and write each as a saved game."""

from argparse import Namespace
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from desktop.cli import arguments, common
from desktop.cli.status import FINE, UsageError
from operations.aetherium.learn.challenges import PLAYER
from operations.aetherium.learn.mining import BARREN_GAMES, mine
from operations.aetherium.play.game import AETHERIUM
from operations.core.text import counted
from operations.storage import saves
from operations.storage.typed import plain


def register(commands: common.Commands) -> None:
    parser = commands.add_parser("puzzles", help="find new puzzles, and write each as a saved game")
    parser.add_argument("--count", type=arguments.positive, required=True, metavar="N")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the same seed gives the same puzzles"
    )
    common.add_pack(parser)
    parser.add_argument("--json", action="store_true", help="one object for each, with a solution")
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    pack, found = common.pack_of(args), 0
    common.make_folder(args.out)
    mined = islice(mine(pack, args.seed), args.count)
    for puzzle in tqdm(mined, total=args.count, unit=" puzzles", disable=None, leave=False):
        found += 1
        path = args.out / f"puzzle-{found:0{max(2, len(str(args.count)))}}{AETHERIUM.suffix}"
        saves.save(puzzle.record(), path)
        with tqdm.external_write_mode():
            if args.json:
                about = {"file": str(path), "player": PLAYER, "theme": puzzle.theme.value}
                common.print_json(about | {"goal": puzzle.task, "solution": plain(puzzle.solution)})
            else:
                print(f"{path}: {puzzle.task} ({puzzle.difficulty.name.lower()})")
    if found < args.count:
        raise UsageError(
            f'found only {counted(found, "puzzle")} of {args.count} in the pack "{pack.name}": '
            f"{BARREN_GAMES} games in a row gave none. Puzzles need shifts that RAM can pay for, "
            "or .EXEs that move or hinder models"
        )
    return FINE
