"""What the commands share: files, packs and output."""

import json
import os
import re
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable, Iterable
from glob import glob
from pathlib import Path
from typing import Any, TypeAlias

from desktop.cli.status import FINE, UNREADABLE, UsageError, complain
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import PACK, Pack, built_in
from operations.storage.files import FileError

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"


def warn(path: Path, warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain(f"{path}: warning: {warning}")


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data))


def _expanded(path: Path) -> list[Path]:
    """The shells of Windows leave wildcards to the program. One that matches nothing stays."""
    if not re.search("[*?]", str(path)) or os.path.lexists(path):
        return [path]
    return sorted(map(Path, glob(str(path).replace("[", "[[]")))) or [path]  # noqa: PTH207


def each_file(paths: Iterable[Path], handle: Callable[[Path], int]) -> int:
    """The worst status of all the files. One bad file does not stop the others."""
    status = FINE
    for path in (each for given in paths for each in _expanded(given)):
        try:
            status = max(status, handle(path))
        except FileError as error:
            complain(error)
            status = UNREADABLE
    return status


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be made a folder: {error.strerror}") from error


def add_pack(parser: ArgumentParser) -> None:
    parser.add_argument("--pack", type=Path, help="a content pack to use in place of the built-in")


def pack_of(args: Namespace) -> Pack:
    if args.pack is None:
        return built_in()
    warnings: list[str] = []
    pack = PACK.read(args.pack, warnings)
    warn(args.pack, warnings)
    return pack


def operation_of(pack: Pack, name: str) -> Operation:
    try:
        return pack.operation(name)
    except LookupError as error:
        raise UsageError(str(error)) from error
