"""`aetherium hint`: what the computer would do next in saved games."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from desktop.cli import common
from desktop.cli.advising import advisable, read_game
from desktop.cli.status import FINE
from operations.aetherium.model.table import Seat
from operations.aetherium.review.hints import hint
from operations.aetherium.setup.boot import Boot
from operations.aetherium.setup.loading import Load
from operations.core.rules import Action
from operations.storage.typed import plain

_LEVELS = ("random", "easy", "normal", "hard")


def register(commands: common.Commands) -> None:
    parser = commands.add_parser(
        "hint",
        description="For whoever must choose in each saved game: the computer's next actions, up "
        "to a roll or the end of the activation. The file is not changed.",
    )
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("--level", type=str.casefold, choices=_LEVELS, default="hard", help="(default: hard)")
    add("--seed", type=int, metavar="N", help="another seed may give another hint")
    add("--json", action="store_true", help="print one JSON object per file")
    parser.set_defaults(run=run)


def _line(action: Action, version: int) -> Any:
    """Version 1 had no facing for a model that is loaded, and its packs have no tiles."""
    return plain(
        Load(action.program, action.at) if version == 1 and isinstance(action, Load) else action
    )


def _hint(path: Path, args: Namespace) -> int:
    opened = read_game(path)
    record = advisable(path, opened.record)
    found, state = hint(record, Seat(args.level), args.seed), record.state
    lines = [_line(action, opened.version) for action in found.actions]
    if args.json:
        told = {"player": found.player, "actions": lines, "reason": found.reason}
        common.print_json({"file": str(path)} | told)
    elif found.player is None or isinstance(state, Boot):
        print(f"{path}: {found.reason}")
    else:
        print(f"{path}: for {state.table.name(found.player)}. {found.reason}")
        for line in lines:
            print(f"  {json.dumps(line)}")
    return FINE


def run(args: Namespace) -> int:
    return common.each_file(args.files, lambda path: _hint(path, args))
