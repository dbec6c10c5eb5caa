"""The workshop: a free editor, with the judge and the fairness panel beside it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QScrollArea, QWidget

from desktop.board.drafting.canvas import Canvas
from desktop.board.drafting.toolbox import Toolbox
from desktop.board.drafting.tools import CanvasTool
from desktop.board.tile_tray import TileTray
from desktop.board.view import BoardView
from desktop.documents.packs import installed
from desktop.pages.page import Commands, Host, Page
from desktop.pages.requests import (
    EditLayout,
    LayoutRenamed,
    NewGame,
    NewOperation,
    PickLayout,
    Request,
)
from desktop.pages.sharing import Sharing
from desktop.pages.workshop.document import LayoutDocument
from desktop.pages.workshop.fairness_panel import FairnessPanel
from desktop.pages.workshop.fault_list import FaultList
from desktop.pages.workshop.form import LayoutForm
from desktop.settings import folder
from desktop.widgets.banner import Banner
from desktop.widgets.parts import button, card, column, em, holding, link, row, scrolling, set_tip
from operations.aetherium.model.layout import Layout
from operations.aetherium.model.pack import Pack
from operations.aetherium.setup.places import Stage, need_of
from operations.core.text import counted

_NEXT = {
    Stage.SCHEMA: "the pool has Schemas left",
    Stage.NODE: "a large Schema needs its Node",
    Stage.PYLON: "there are Pylons to place",
    Stage.ADDED_SCHEMA: "the next Pylon needs a small Schema added",
}


def _side_panel(widget: QWidget, width: float) -> QScrollArea:
    area = scrolling(widget)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFixedWidth(em(width))
    return area


class WorkshopPage(Page):
    id = "workshop"
    document: LayoutDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = LayoutDocument(self)
        self.view = BoardView()
        self.canvas = Canvas(self.document, self.view)
        self.document.changed.connect(self.canvas.judge)
        self.banner = Banner()
        self.toolbox = Toolbox(self.canvas)
        self.tiles = TileTray(self.view, self.canvas.choice)
        self._tile_card = card(self.tiles, margin=6)
        self.form = LayoutForm(self.document, self.canvas.choice)
        self.faults = FaultList(self.canvas)
        self.fairness_panel = FairnessPanel(self.canvas)
        self._play = button(
            "Play", lambda: host.go(NewGame(None, *self._committed())), primary=True
        )
        save = button("Save", self.document.save, tip="Keep it in your library")
        pick = button("Open…", self._pick, tip="Another layout, from your library")
        share = button("Share", lambda: None)
        # The board itself lacks any piece in hand.
        self._sharing = Sharing(
            self, self.view, self._committed, lambda: self.document.scenery_of(self.document.layout)
        )
        self.share_menu = QMenu(share)
        self._sharing.fill(self.share_menu)
        share.setMenu(self.share_menu)
        self._details = button("Details", self._arrange, tip="The name, broken rules and fairness")
        self._details.setCheckable(True)
        self.banner.offer(self._details, pick, share, save, self._play)

        tip = "Write an Operation of your own, with goals and zones, on a copy of this Server"
        operation = row(link("New Operation…", self._new_operation, tip), None)
        report = holding(
            column(
                self._tile_card,
                column(self.form, operation, gap=4),
                self.faults,
                self.fairness_panel,
                None,
                margin=10,
                gap=12,
            )
        )
        self._tools, self._report = _side_panel(self.toolbox, 14), _side_panel(report, 20)
        middle = row(self._tools, self.view, self._report, gap=0)
        page = column(self.banner, gap=0)
        page.addLayout(middle, 1)
        self.setLayout(page)

        self.form.notice.connect(host.say)
        self.document.filed.connect(self._say_where)
        self.document.opened.connect(self._opened)
        self.toolbox.chosen.connect(self._announce)
        self.canvas.judged.connect(self._announce)
        self.canvas.restarted.connect(self._show_tiles)
        self.canvas.choice.changed.connect(self._rechoose)
        self._opened()
        self.document.changed.emit()

    def commands(self) -> Commands:
        """The keys that keep a game's Server are Save and Save As here."""
        save = self.document.save
        return self._sharing.commands() | {
            "new-operation": self._new_operation,
            "save-layout": save,
            "save-layout-as": partial(save, ask=True),
        }

    def receive(self, request: Request) -> bool:
        if isinstance(request, LayoutRenamed):
            self.document.renamed(request.name, request.path)
            return True
        if not isinstance(request, EditLayout):
            return super().receive(request)
        self.document.find_packs(request.pack)
        return self.shown_if(
            self.document.open(self.document.version_of(request.layout), request.path)
        )

    def _new_operation(self) -> None:
        layout, pack = self._committed()
        path = next((path for path, own in installed().items() if own == pack), None)
        self.host.go(NewOperation(path, layout if layout.pieces else None))

    def _pick(self) -> None:
        def use(layout: Layout, path: Path | None) -> None:
            self.host.go(EditLayout(layout, path))

        self.host.go(PickLayout(self.id, "Pick a layout to edit", "edit", use))

    def _say_where(self) -> None:
        path = self.document.target.path
        shelved = path and path.parent == folder("layouts").absolute()
        self.host.say(
            f"“{self.document.title}” is in your library." if shelved else f"Saved as {path}."
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        low = self.height() < em(38)
        self.toolbox.arrange(low=low)
        self.banner.setMinimumHeight(em(3 if low else 4.4))
        self._arrange()

    def _arrange(self) -> None:
        """Lay out the page. If it is narrow, the two side panels take turns."""
        narrow, details = self.width() < em(46), self._details.isChecked()
        self._details.setVisible(narrow)
        self._tools.setVisible(not (narrow and details))
        self._report.setVisible(details or not narrow)

    def enter(self) -> None:
        before = self.document.packs
        self.document.find_packs()
        if self.document.packs != before:
            self.document.changed.emit()
        self.view.setFocus()

    def current(self) -> tuple[Layout, Pack]:
        return self.document.layout, self.document.pack

    def _committed(self) -> tuple[Layout, Pack]:
        self.document.commit()
        return self.current()

    def _opened(self) -> None:
        self.toolbox.put_down()
        self.view.fit()

    def _show_tiles(self) -> None:
        tiled = isinstance(self.view.tool, CanvasTool) and self.view.tool.tiled
        self._tile_card.setVisible(tiled and bool(self.document.pack.tiles))

    def _rechoose(self) -> None:
        if isinstance(self.view.tool, CanvasTool):
            self.view.tool.rechoose()

    def _announce(self) -> None:
        faults, tool = self.canvas.faults, self.view.tool
        hint = tool.hint if isinstance(tool, CanvasTool) else ""
        if faults:
            title = f"Not legal: {counted(len(faults), 'broken rule')}"
        elif not self.document.layout.pieces:
            title = "An empty mat"
            if self.toolbox.buttons["move"].isChecked():
                hint = "Drag a Schema in from the left, or press Fair layout for a whole Server."
        elif need := need_of(*self.current()):
            title = f"Legal so far: {_NEXT[need.stage]}"
        else:
            title = "Legal and complete"
        self.banner.say(title, hint)
        self._play.setEnabled(not faults)
        start = "Start a game here. The players place whatever is missing"
        set_tip(self._play, "Mend the broken rules first" if faults else start)
