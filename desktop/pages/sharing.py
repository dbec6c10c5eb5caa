"""The commands of a page that shows a Server: zooming, and getting it out of the app."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from desktop.board.scenery import Scenery
from desktop.board.view import BoardView
from desktop.export.board import ask_export, copy_picture, print_sheet
from desktop.long_work import Cancelled
from desktop.pages.page import Commands, Page
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.pack import Pack
from operations.aetherium.workshop.share_code import share_code

_EXPORTS = (
    ("Setup Sheet, A4 PDF…", ".pdf", "a4"),
    ("Setup Sheet, Letter PDF…", ".pdf", "letter"),
    ("PNG Picture…", ".png", None),
    ("SVG Drawing…", ".svg", None),
    ("Universal VTT Map…", ".dd2vtt", None),
)


class Sharing:
    """The ways to copy, export and print a Server.

    `server` gives the layout as it was set up, and `scenery` the board as it is now.
    """

    def __init__(
        self,
        page: Page,
        view: BoardView,
        server: Callable[[], tuple[Layout, Pack]],
        scenery: Callable[[], Scenery],
    ) -> None:
        self._page, self._view, self._server, self._scenery = page, view, server, scenery

    def commands(self) -> Commands:
        return {
            "zoom-in": partial(self._view.zoom_in, 1),
            "zoom-out": partial(self._view.zoom_in, -1),
            "fit": self._view.fit,
            "export": self._export,
            "print": lambda: print_sheet(self._page, *self._server()),
            "copy-picture": self._copy_picture,
            "copy-code": self._copy_code,
        }

    def fill(self, menu: QMenu) -> None:
        """Fill a menu with every way to get the Server out of the app."""
        action = self._page.host.action
        menu.addActions([action("copy-code"), action("copy-picture")])
        menu.addSeparator()
        menu.addAction(action("print"))
        for text, suffix, paper in _EXPORTS:
            menu.addAction(text, partial(self._export, suffix, paper))

    def _export(self, suffix: str = "", paper: str | None = None) -> None:
        if path := ask_export(self._page, self._scenery(), self._server()[1], suffix, paper):
            self._page.host.say(f"Exported to {path}")

    def _copy_picture(self) -> None:
        with suppress(Cancelled):
            copy_picture(self._page, self._scenery())
            self._page.host.say("The board is on the clipboard, as a picture.")

    def _copy_code(self) -> None:
        QApplication.clipboard().setText(share_code(self._server()[0]))
        self._page.host.say(
            "Copied a code for this Server’s layout, to paste into a chat. "
            "It holds no Collectives, moves or score."
        )
