"""The workshop: a free editor, with the judge and the scales beside it."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QScrollArea, QWidget

from desktop.board.view import BoardView
from desktop.documents.packs import pack_for
from desktop.pages.workshop.canvas import Canvas
from desktop.pages.workshop.document import LayoutDocument
from desktop.pages.workshop.fairness_panel import FairnessPanel
from desktop.pages.workshop.faults import FaultList
from desktop.pages.workshop.form import Form
from desktop.pages.workshop.toolbox import Toolbox
from desktop.pages.workshop.tools import CanvasTool
from desktop.widgets.banner import Banner
from desktop.widgets.parts import button, column, em, holding, row, scrolling, set_tip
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


class WorkshopPage(QWidget):
    play = Signal(object)  # a legal Layout
    notice = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.document = LayoutDocument()
        self.document.setParent(self)
        self.view = BoardView()
        self.canvas = Canvas(self.document, self.view)
        self.banner = Banner()
        self.toolbox = Toolbox(self.canvas)
        self.form = Form(self.document)
        self.faults = FaultList(self.canvas)
        self.fairness_panel = FairnessPanel(self.canvas)
        self._play = button("Play", lambda: self.play.emit(self.document.layout), primary=True)
        save = button("Save", lambda: self.document.save(self), tip="Keep it in your library")
        share = button("Share", lambda: None)
        self.share_menu = QMenu(share)  # the window fills it
        share.setMenu(self.share_menu)
        self.banner.offer(share, save, self._play)

        report = holding(
            column(self.form, self.faults, self.fairness_panel, None, margin=10, gap=12)
        )
        middle = row(_side_panel(self.toolbox, 12.6), self.view, _side_panel(report, 20), gap=0)
        page = column(self.banner, gap=0)
        page.addLayout(middle, 1)
        self.setLayout(page)

        self.form.notice.connect(self.notice)
        self.document.filed.connect(
            lambda: self.notice.emit(f"Saved as {self.document.target.path}.")
        )
        self.toolbox.chosen.connect(self._announce)
        self.canvas.judged.connect(self._announce)
        self.open(self.document.layout, None, self.document.pack)

    def open(self, layout: Layout, path: Path | None, pack: Pack) -> None:
        """Raises LookupError if no pack has the layout's Operation."""
        self.document.open(layout, path, pack_for(layout, pack))
        self.form.list_operations()
        self.toolbox.put_down()
        self.view.fit()

    def current(self) -> tuple[Layout, Pack]:
        return self.document.layout, self.document.pack

    def release(self) -> bool:
        return self.document.release(self)

    def take_focus(self) -> None:
        self.view.setFocus()

    def _announce(self) -> None:
        faults, tool = self.canvas.faults, self.view.tool
        hint = tool.hint if isinstance(tool, CanvasTool) else ""
        if faults:
            title = f"Not legal: {counted(len(faults), 'broken rule')}"
        elif not self.document.layout.pieces:
            title = "An empty mat"
            if self.toolbox.buttons["Move"].isChecked():
                hint = "Drag a Schema in from the left, or press Fair layout for a whole Server."
        elif need := need_of(*self.current()):
            title = f"Legal so far: {_NEXT[need.stage]}"
        else:
            title = "Legal and complete"
        self.banner.say(title, hint)
        self._play.setEnabled(not faults)
        start = "Start a game here. The players place whatever is missing"
        set_tip(self._play, "Mend the broken rules first" if faults else start)
