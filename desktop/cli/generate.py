"""`aetherium generate`: write complete, legal layouts."""

from argparse import Namespace
from pathlib import Path
from random import Random

from tqdm import tqdm

from desktop.cli import arguments, common
from desktop.cli.status import FINE, UsageError
from geometry.squares import Mat
from operations.aetherium.model.layout import SIZE_NAMES, Layout
from operations.aetherium.model.layout_file import write_layout
from operations.aetherium.setup.generate import MatTooSmall, generate
from operations.aetherium.setup.places import pool_left
from operations.aetherium.workshop.balancing import generate_fair, scattered, with_tiles
from operations.core.text import counted
from operations.storage.files import file_name


def register(commands: common.Commands) -> None:
    parser = commands.add_parser("generate", help="write a complete, legal layout")
    parser.add_argument("--operation", required=True, metavar="ID")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same layout")
    parser.add_argument("--mat", type=arguments.sides, default=Mat(), metavar="30x30")
    parser.add_argument("--fair", action="store_true", help="a layout that favours neither player")
    ground = parser.add_mutually_exclusive_group()
    ground.add_argument("--terrain", action="store_true", help="scatter terrain evenly on it")
    ground.add_argument("--tiles", action="store_true", help="make its Schemas the pack's tiles")
    parser.add_argument(
        "--count", type=arguments.positive, metavar="N", help="PATH is then a folder"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="PATH")
    common.add_pack(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    pack = common.pack_of(args)
    operation = common.operation_of(pack, args.operation)
    try:
        mat = Layout(mat=Mat(*args.mat), schemas=()).mat
    except ValueError as error:
        raise UsageError(str(error)) from error
    if args.tiles and not pack.tiles:
        raise UsageError(f'the pack "{pack.name}" has no tiles')
    random = Random(args.seed)

    def made(path: Path) -> Layout:
        layout = (generate_fair if args.fair else generate)(pack, operation, mat, random)
        left = pool_left(layout, pack).items()
        if schemas := [counted(count, f"{SIZE_NAMES[size]} Schema") for size, count in left]:
            no_place = f"with no place on the {layout.mat} mat: {', '.join(schemas)}"
            common.warn(path, [f"left out, {no_place}"])
        if args.tiles and not operation.layout:
            return with_tiles(layout, pack, random)
        return scattered(layout, pack, random) if args.terrain and not operation.layout else layout

    try:
        if args.count is None:
            write_layout(args.out, made(args.out))
            return FINE
        for number in tqdm(range(1, args.count + 1), unit=" layouts", disable=None, leave=False):
            name = file_name(f"{operation.id}-{number:0{len(str(args.count))}}")
            path = args.out / f"{name}.json"
            layout = made(path)
            common.make_folder(args.out)
            write_layout(path, layout)
    except MatTooSmall as error:
        raise UsageError(str(error)) from error
    return FINE
