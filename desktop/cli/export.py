"""`aetherium export`: a layout, game or voyage as a file for other programs."""

import sys
from argparse import Namespace
from pathlib import Path

from desktop.cli import common
from desktop.cli.display import require_qt
from desktop.cli.reading import read_any
from desktop.cli.status import FINE
from operations.aetherium.model.layout import Layout
from operations.coiled.game import VOYAGE
from operations.storage.files import FileError


def register(commands: common.Commands) -> None:
    parser = commands.add_parser(
        "export",
        help="write a board or a log book in another form",
        description="OUT's extension picks the form. A layout or game: .png, .svg, .pdf (the setup "
        "sheet) or .dd2vtt. A voyage's log book: .md, .html or .pdf.",
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="a layout, game or voyage")
    parser.add_argument("--out", type=Path, required=True, metavar="OUT")
    parser.add_argument(
        "--paper",
        type=str.lower,
        choices=("a4", "letter"),
        help="for a setup sheet; the default is your country's",
    )
    common.add_pack(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    warnings: list[str] = []
    pack = common.pack_of(args)
    found = read_any(args.file, pack, warnings)
    common.warn(args.file, warnings)
    if args.out.exists() and args.out.samefile(args.file):
        raise FileError(args.out, "this is the file being exported; give --out another name")
    if not isinstance(found, Layout) and found.damage:
        raise FileError(args.file, found.damage)

    require_qt(window=False)  # which explains what a failure of these imports would not
    from PySide6.QtWidgets import QApplication

    from desktop.board.positions import scenery_of
    from desktop.board.scenery import layout_scenery
    from desktop.export.board import export_board
    from desktop.pages.coiled.export import export_book

    _app = QApplication.instance() or QApplication(sys.argv[:1])
    if isinstance(found, Layout):
        export_board(layout_scenery(found, pack), pack, args.out, args.paper)
    elif found.record.game is VOYAGE:
        export_book(found.record, args.out)
    else:
        export_board(scenery_of(found.record.state), found.record.first.pack, args.out, args.paper)
    return FINE
