"""`aetherium odds`: the exact chance that some dice exceed a number."""

import argparse
import re
import sys

from desktop.cli import common
from desktop.cli.status import FINE, UNREADABLE
from operations.coiled.odds import chance_over
from operations.core.dice import Die

_MAX_DICE = 40
_MAX_SIDES = 100


def register(commands: common.Commands) -> None:
    parser = commands.add_parser(
        "odds",
        help="give the exact chance that dice exceed a number",
        description="The exact chance that the total of the dice exceeds N. "
        "A harvest roll must exceed 42.",
    )
    parser.add_argument("dice", nargs="+", metavar="DIE", help="such as d12, d00 or 3d6")
    parser.add_argument("--over", type=int, required=True, metavar="N", help="the total to exceed")
    parser.add_argument(
        "--d00-from-zero", action="store_true", help="the d00 reads 00 to 90, not 10 to 100"
    )
    parser.set_defaults(run=run)


def _dice(words: list[str], d00: range) -> list[range]:
    dice: list[range] = []
    for word in re.findall(r"[^\s,+]+", " ".join(words)):
        named = re.fullmatch(r"([1-9][0-9]{0,3})?d(00|%|[1-9][0-9]{0,3})", word.lower())
        if not named:
            raise ValueError(f'"{word[:40]}" is not a die; write it like d12, d00 or 3d6')
        faces = d00 if named[2] in ("00", "%") else range(1, int(named[2]) + 1)
        dice += [faces] * int(named[1] or 1)
        if len(faces) > _MAX_SIDES or len(dice) > _MAX_DICE:
            raise ValueError(f"the limit is {_MAX_DICE} dice of {_MAX_SIDES} sides")
    if not dice:
        raise ValueError("name at least one die, such as d12")
    return dice


def run(args: argparse.Namespace) -> int:
    try:
        dice = _dice(args.dice, (Die.D00_FROM_ZERO if args.d00_from_zero else Die.D00).faces)
    except ValueError as error:
        print(f"aetherium odds: {error}", file=sys.stderr)
        return UNREADABLE
    chance = chance_over(dice, args.over)
    print(f"{chance} ({float(chance):.2%})")
    return FINE
