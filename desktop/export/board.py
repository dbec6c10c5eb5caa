"""Getting a board out of the app: to a file, the printer or the clipboard."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from desktop import dialogs
from desktop.board.scenery import Scenery, layout_scenery
from desktop.export import pictures, sheet
from desktop.export.paper import PAPERS, usual_paper
from desktop.long_work import Cancelled, run_long
from desktop.widgets.images import encode
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.pack import Pack
from operations.core.workers import Progress, unwatched
from operations.storage.files import FileError, file_name, write

KINDS = {
    ".png": "PNG picture",
    ".svg": "SVG drawing",
    ".pdf": "Setup sheet",
    ".dd2vtt": "Universal VTT map",
}


def export_board(
    scenery: Scenery,
    pack: Pack,
    out: Path,
    paper: str | None = None,
    progress: Progress = unwatched,
) -> None:
    """Write the board in the form that the extension names. Raises FileError."""
    content: str | bytes
    match out.suffix.lower():
        case ".png":
            content = encode(pictures.picture(scenery))
        case ".svg":
            content = pictures.svg(scenery)
        case ".pdf":
            content = sheet.sheet_pdf(scenery, pack, paper or usual_paper())
        case ".dd2vtt":
            content = pictures.universal_vtt(scenery)
        case _:
            raise FileError(out, f"a board's file must end in one of {', '.join(KINDS)}")
    progress(1, 1)
    write(out, content)


def ask_export(
    parent: QWidget, scenery: Scenery, pack: Pack, suffix: str = "", paper: str | None = None
) -> Path | None:
    """The file that was written, if any. With no `suffix` the player picks the form too."""
    kinds = {suffix: KINDS[suffix]} if suffix else KINDS
    name = scenery.layout.name or scenery.layout.operation or "Server"
    path = dialogs.path_to_save(parent, "Export", name, kinds)
    try:
        if path:
            work = partial(export_board, scenery, pack, path, paper)
            run_long(parent, f"Exporting {path.name}…", work)
    except Cancelled:
        return None
    except FileError as error:
        dialogs.complain(parent, "The board was not exported.", error)
        return None
    return path


def print_sheet(parent: QWidget, layout: Layout, pack: Pack) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(file_name(layout.name or "Setup sheet"))
    if not printer.printerName():
        printer.setPageSize(QPageSize(PAPERS[usual_paper()]))
    dialog = QPrintDialog(printer, dialogs.over(parent))
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    if dialog.exec() and not sheet.paint_sheet(printer, layout_scenery(layout, pack), pack):
        cause = "The printer or file could not be opened. Export the sheet as a PDF instead."
        dialogs.complain(parent, "The setup sheet was not printed.", cause)
    dialog.deleteLater()


def copy_picture(parent: QWidget, scenery: Scenery) -> None:
    """Put a picture of the board on the clipboard. Raises Cancelled."""

    def draw(progress: Progress) -> QImage:
        image = pictures.picture(scenery)
        progress(1, 1)
        return image

    image = run_long(parent, "Drawing the board…", draw)
    QGuiApplication.clipboard().setImage(image)
