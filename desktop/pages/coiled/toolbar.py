"""The bar over the book: which scene, the writing tools, and the book's commands."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from desktop.pages.coiled.parts import GlyphButton
from desktop.pages.coiled.writing.logbook import LogBook
from desktop.pages.page import Host
from desktop.widgets.parts import em, row

_MENU = (
    "ask-next yes-or-no search | take-back | zoom-in zoom-out full-page voyage-options"
    " | copy-picture export"
)
_ROOMY_FROM, _CAPTIONED_FROM = 33, 40  # in lines of text


class Toolbar(QWidget):
    def __init__(self, logbook: LogBook, host: Host) -> None:
        super().__init__()
        self._logbook = logbook

        def command(picture: str, name: str, id: str) -> GlyphButton:
            action = host.action(id)
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)

            def run() -> None:
                host.show_page("coiled")  # docked, the menus may be another page's
                action.trigger()

            return GlyphButton(picture, name, run, keys)

        self._back = GlyphButton("back", "Previous scene", lambda: logbook.turn(-1))
        self._forward = GlyphButton("forward", "Next scene", lambda: logbook.turn(1))
        self._spark = command("spark", "Spark", "spark")
        self._roomy = (
            *logbook.tools.styles.values(),
            search := command("search", "Search", "search"),
            full := command("full-page", "Full page", "full-page"),
        )
        more = GlyphButton("more", "More", lambda: None)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        more.setMenu(menu := QMenu(more))
        menu.aboutToShow.connect(lambda: host.show_page("coiled"))
        for id in _MENU.split():
            menu.addSeparator() if id == "|" else menu.addAction(host.action(id))
        parts = (
            self._back,
            logbook.contents,
            self._forward,
            None,
            logbook.tools,
            self._spark,
            search,
            full,
            more,
        )
        self.setLayout(line := row(*parts, margin=4, gap=2))
        line.setStretch(1, 20)
        logbook.contents.setMaximumWidth(em(17))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        logbook.turned.connect(self._turned)

    def _turned(self) -> None:
        contents = self._logbook.contents
        self._back.setEnabled(contents.currentIndex() > 0)
        self._forward.setEnabled(contents.currentIndex() < contents.count() - 1)
        self._logbook.tools.setEnabled(not self._logbook.editor.isReadOnly())

    def resizeEvent(self, event: QResizeEvent) -> None:
        roomy, styles = self.width() >= em(_ROOMY_FROM), Qt.ToolButtonStyle
        captioned = self.width() >= em(_CAPTIONED_FROM)
        for tool in self._roomy:
            tool.setVisible(roomy)
        self._spark.setToolButtonStyle(
            styles.ToolButtonTextBesideIcon if captioned else styles.ToolButtonIconOnly
        )
