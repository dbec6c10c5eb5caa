"""`aetherium check`: judge layouts."""

from argparse import Namespace
from pathlib import Path

from desktop.cli import common
from desktop.cli.reading import read_any
from desktop.cli.status import FINE, ILLEGAL
from desktop.documents.packs import Fit
from operations.aetherium.model import judge
from operations.aetherium.model.pack import Pack
from operations.aetherium.setup.places import need_of
from operations.core.rules import Fault
from operations.storage.files import FieldError, FileError


def register(commands: common.Commands) -> None:
    parser = commands.add_parser("check", help="judge layouts")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one JSON object per file")
    common.add_pack(parser)
    parser.set_defaults(run=run)


def _listed(faults: list[Fault]) -> list[dict[str, str]]:
    return [{"rule": fault.rule, "message": fault.message} for fault in faults]


def _check(path: Path, given: Pack | None, as_json: bool) -> int:
    warnings: list[str] = []
    found = read_any(path, warnings, given)
    if not isinstance(found, Fit):
        noun = found.record.game.noun
        raise FileError(path, f"this is a saved {noun}, not a layout; `replay` reads those")
    layout, pack, gone = found
    if layout.operation and not pack.operation_of(layout):
        raise FileError(path, FieldError(("operation",), gone))
    common.warn(path, filter(None, [*warnings, gone]))
    faults, cautions = judge.faults(layout, pack), judge.cautions(layout)
    complete = need_of(layout, pack) is None
    if as_json:
        verdict = {"file": str(path), "legal": not faults, "complete": complete}
        common.print_json(verdict | {"violations": _listed(faults), "warnings": _listed(cautions)})
    else:
        stage = "complete" if complete else "unfinished"
        print(f"{path}: {'illegal' if faults else 'legal'}, {stage}")
        for fault in faults:
            print(f"  {fault.rule}: {fault.message}")
        for caution in cautions:
            print(f"  warning: {caution.message}")
    return ILLEGAL if faults else FINE


def run(args: Namespace) -> int:
    pack = args.pack and common.pack_of(args)
    return common.each_file(args.files, lambda path: _check(path, pack, args.json))
