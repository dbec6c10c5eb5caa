"""`aetherium replay`: say where saved games and voyages stand."""

from argparse import Namespace
from pathlib import Path

from desktop.cli import common
from desktop.cli.reading import read_save
from desktop.cli.status import FINE
from operations.aetherium.play import report
from operations.coiled import game as coiled


def register(commands: common.Commands) -> None:
    parser = commands.add_parser("replay", help="say where saved games and voyages stand")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one JSON object per file")
    parser.set_defaults(run=run)


def _replay(path: Path, as_json: bool) -> int:
    record = read_save(path).record
    voyage = record.game is coiled.VOYAGE
    if as_json:
        common.print_json(coiled.summary(record) if voyage else report.summary(record))
    else:
        print(f"{path}: {coiled.describe(record) if voyage else report.describe(record)}")
    return FINE


def run(args: Namespace) -> int:
    return common.each_file(args.files, lambda path: _replay(path, args.json))
