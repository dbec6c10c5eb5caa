"""The words of the command line, as something to run."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from desktop.cli import arguments
from desktop.cli.display import open_window
from desktop.cli.status import FINE
from desktop.shell.release import release

# Each is imported only when it runs, so that none of them delays the window.
COMMANDS = (
    "check",
    "generate",
    "export",
    "simulate",
    "replay",
    "hint",
    "review",
    "odds",
    "puzzles",
    "integrate",
)


def _no_command(args: Namespace) -> int:
    if not args.version:
        return open_window(args.file, args.screenshot, args.size)
    print(f"Aetherium {release()}")
    return FINE


def _parser(first: str) -> ArgumentParser:
    parser = ArgumentParser(prog="aetherium")
    if first in COMMANDS:
        import_module(f"desktop.cli.{first}").register(parser.add_subparsers())
        return parser
    parser.description = "Play Aetherium and Coiled.Spæce. With no command, the window opens."
    parser.epilog = f"commands: {', '.join(COMMANDS)}. Each explains itself with --help."
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a layout, game or voyage"
    )
    parser.add_argument(
        "--screenshot", type=Path, metavar="OUT.png", help="save a picture of the window and exit"
    )
    parser.add_argument(
        "--size", type=arguments.sides, metavar="1280x720", help="the window's size"
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    parser.set_defaults(run=_no_command)
    return parser


def parsed(words: list[str]) -> Callable[[], int]:
    first = words[0] if words else ""
    parser = _parser(first)
    if first.isalpha() and first not in COMMANDS and not Path(first).exists():
        if first != "help":
            parser.error(f'"{first}" is not a file or one of the commands: {", ".join(COMMANDS)}')
        words = ["--help"]
    args = parser.parse_args(words)
    return partial(args.run, args)
