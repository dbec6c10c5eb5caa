"""What can be done with the Server that is on show, in a game or in the workshop."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMenu

from desktop.documents.save_target import SaveTarget
from desktop.settings import folder
from desktop.shell import opening
from operations.storage.files import FileError

if TYPE_CHECKING:
    from desktop.board.scenery import Scenery
    from desktop.shell.window import Window
    from operations.aetherium.model.layout import Layout
    from operations.aetherium.model.pack import Pack

_EXPORTS = (
    ("Setup Sheet, A4 PDF…", ".pdf", "a4"),
    ("Setup Sheet, Letter PDF…", ".pdf", "letter"),
    ("PNG Picture…", ".png", None),
    ("SVG Drawing…", ".svg", None),
    ("Universal VTT Map…", ".dd2vtt", None),
)


class Sharing:
    """Its imports wait until they are needed, so that they do not delay the first window."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self.target = SaveTarget("layout", ".json", folder("layouts"))  # of the game's Server

    def layout(self) -> "tuple[Layout, Pack] | None":
        window = self._window
        if window.in_voyage:
            return None
        if window.page is window.built("workshop"):
            return window.workshop.current()
        if window.page is window.built("game"):
            return (
                window.game.document.laid() or window.game.boot.server(),
                window.game.document.pack,
            )
        return None

    def _scenery(self) -> "Scenery | None":
        from desktop.board.scenery import layout_scenery

        window = self._window
        if window.view is None:
            return None
        if window.page is window.built("workshop"):  # whose board lacks any piece in hand
            return layout_scenery(*window.workshop.current())
        return window.view.board.scenery

    def exportable(self) -> bool:
        window = self._window
        return window.document is not None if window.in_voyage else window.view is not None

    def save_layout(self, *, ask: bool = False) -> None:
        from operations.aetherium.model.layout_file import layout_text

        window = self._window
        if window.page is window.built("workshop"):
            window.workshop.document.save(window, ask=ask)
        elif shown := self.layout():
            layout = shown[0]
            name = layout.name or layout.operation or "layout"
            if self.target.save(window, name, layout_text(layout), ask=ask):
                window.notice.say(f"The layout is saved as {self.target.path}")

    def fill(self, menu: QMenu) -> None:
        """With every way to get the Server out of the app."""
        actions = self._window.menus.actions
        menu.addActions([actions["Copy Share Code"], actions["Copy as Picture"]])
        menu.addSeparator()
        menu.addAction(actions["Print Setup Sheet"])
        for text, suffix, paper in _EXPORTS:
            menu.addAction(text, partial(self.export, suffix, paper))

    def export(self, suffix: str = "", paper: str | None = None) -> None:
        window = self._window
        if window.in_voyage:
            window.voyage.panel.export()
        elif (shown := self.layout()) and (scenery := self._scenery()):
            from desktop.export.board import ask_export

            if path := ask_export(window, scenery, shown[1], suffix, paper):
                self.exported(path)

    def exported(self, path: Path) -> None:
        self._window.notice.say(f"Exported to {path}")

    def print_sheet(self) -> None:
        from desktop.export.board import print_sheet

        if shown := self.layout():
            print_sheet(self._window, *shown)

    def copy_picture(self) -> None:
        from desktop.export.board import copy_picture

        if scenery := self._scenery():
            copy_picture(scenery)
            self._window.notice.say("The board is on the clipboard, as a picture.")

    def copy_code(self) -> None:
        from operations.aetherium.workshop.share_code import share_code

        if shown := self.layout():
            QApplication.clipboard().setText(share_code(shown[0]))
            self._window.notice.say("The share code is on the clipboard. Paste it into a chat.")

    def paste_code(self) -> None:
        from desktop.documents.packs import every_pack, pack_for
        from operations.aetherium.model.pack import built_in
        from operations.aetherium.workshop.share_code import from_code

        try:
            layout = from_code(QApplication.clipboard().text(), *every_pack(built_in()))
        except FileError as error:
            self._window.notice.say(str(error))
            return
        opening.open_layout(self._window, layout, None, pack_for(layout))

    def edit(self) -> None:
        window = self._window
        if window.page is window.built("game") and (shown := self.layout()):
            as_opened = window.game.document.laid() is None
            window.edit_layout(shown[0], self.target.path if as_opened else None, shown[1])
