"""`aetherium export`: a layout, game or voyage as a file for other programs."""

import sys
from argparse import Namespace
from pathlib import Path

from desktop.cli import common
from desktop.cli.advising import advisable, stopped_workers
from desktop.cli.display import require_qt
from desktop.cli.progress import progress_bar
from desktop.cli.reading import read_any
from desktop.cli.status import FINE
from desktop.documents.packs import Fit
from operations.coiled.book import Book
from operations.coiled.game import VOYAGE
from operations.storage.files import FileError


def register(commands: common.Commands) -> None:
    parser = commands.add_parser(
        "export",
        help="write a board, a battle report or a log book in another form",
        description="OUT's extension picks the form. A layout or game: .png, .svg, .pdf (the setup "
        "sheet) or .dd2vtt. A game's battle report: .html. "
        "A voyage's log book: .md, .html or .pdf.",
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="a layout, game or voyage")
    parser.add_argument("--out", type=Path, required=True, metavar="OUT")
    parser.add_argument(
        "--paper",
        type=str.lower,
        choices=("a4", "letter", "a5"),
        help="for a PDF: by default a setup sheet is on your country's, and a log book on A4; "
        "a5 is for log books",
    )
    editions = parser.add_mutually_exclusive_group()
    editions.add_argument(
        "--prose",
        action="store_true",
        help="the prose edition of a log book: your writing and pictures, under their headings",
    )
    editions.add_argument(
        "--story",
        action="store_true",
        help="the story edition of a log book: your writing, and the facts that a reader needs",
    )
    common.add_pack(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    warnings: list[str] = []
    found = read_any(args.file, warnings, args.pack and common.pack_of(args))
    if isinstance(found, Fit) and found.warning:
        warnings.append(found.warning)
    common.warn(args.file, warnings)
    if args.out.exists() and args.out.samefile(args.file):
        raise FileError(args.out, "this is the file being exported; give --out another name")
    if not isinstance(found, Fit) and found.damage:
        raise FileError(args.file, found.damage)
    voyage = not isinstance(found, Fit) and found.record.game is VOYAGE
    flags = {"--prose": args.prose, "--story": args.story, "--paper a5": args.paper == "a5"}
    if not voyage and (flag := next(filter(flags.get, flags), None)):
        raise FileError(args.file, f"{flag} is for a voyage's log book, and this is not a voyage")

    require_qt(window=False)  # which explains what a failure of these imports would not
    from PySide6.QtWidgets import QApplication

    from desktop.board.positions import scenery_of
    from desktop.board.scenery import layout_scenery
    from desktop.export.board import export_board
    from desktop.export.report import REPORT, export_report
    from desktop.pages.coiled.publishing.edition import Choices, Extent, edition
    from desktop.pages.coiled.publishing.export import export_book

    _app = QApplication.instance() or QApplication(sys.argv[:1])
    if isinstance(found, Fit):
        export_board(layout_scenery(found.layout, found.pack), found.pack, args.out, args.paper)
    elif voyage:
        choices = Choices(Extent.STORY if args.story else Extent.FULL)
        if args.prose:
            choices = Choices(Extent.PROSE, questions=False, typeset=True)
        book = edition(Book(found.record), choices)
        with progress_bar() as progress:
            export_book(args.out, book, args.paper or "a4", progress)
    elif args.out.suffix.lower() == REPORT:
        played = advisable(args.file, found.record)
        with progress_bar() as progress, stopped_workers():
            export_report(played.steps, played.comments, args.out, progress=progress)
    else:
        export_board(scenery_of(found.record.state), found.record.first.pack, args.out, args.paper)
    return FINE
