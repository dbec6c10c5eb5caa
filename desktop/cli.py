"""The `aetherium` command: the window, or one of the commands that need none."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from desktop.commands import common
from operations.core.files import FileError

# Each is imported only when it runs, so that none of them delays the window.
COMMANDS = ("check", "generate", "export", "simulate", "replay", "odds")


def _open_window(args: Namespace) -> int:
    from desktop.display import require_qt

    if args.version:
        from importlib.metadata import version

        print(f"Aetherium {version('aetherium')}")
        return common.FINE
    require_qt(window=True)
    from desktop.app import run

    return run(args.file, args.screenshot, args.size)


def _parser(first: str) -> ArgumentParser:
    parser = ArgumentParser(prog="aetherium")
    if first in COMMANDS:
        import_module(f"desktop.commands.{first}").register(parser.add_subparsers())
        return parser
    parser.description = "Play Aetherium and Coiled.Spæce. With no command, the window opens."
    parser.epilog = f"commands: {', '.join(COMMANDS)}. Each explains itself with --help."
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a layout, game or voyage"
    )
    parser.add_argument(
        "--screenshot", type=Path, metavar="OUT.png", help="save a picture of the window and exit"
    )
    parser.add_argument("--size", type=common.sides, metavar="1280x720", help="the window's size")
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    parser.set_defaults(run=_open_window)
    return parser


def _parsed(words: list[str]) -> Namespace:
    if not words:  # the usual start, which need not wait for a parser
        return Namespace(run=_open_window, version=False, file=None, screenshot=None, size=None)
    first = words[0]
    parser = _parser(first)
    if first.isalpha() and first not in COMMANDS and not Path(first).exists():
        if first != "help":
            parser.error(f'"{first}" is not a file or one of the commands: {", ".join(COMMANDS)}')
        words = ["--help"]
    return parser.parse_args(words)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show a name must not stop the command.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    args = _parsed(words)
    try:
        status: int = args.run(args)
    except (FileError, common.UsageError) as error:
        common.complain(error)
        return common.UNREADABLE
    except BrokenPipeError:
        # Python flushes again at exit, which would print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return common.FINE
    except KeyboardInterrupt:
        return 130
    return status
