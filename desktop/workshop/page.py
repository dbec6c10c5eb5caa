"""The workshop: a free editor, with the judge and the scales beside it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QPushButton, QScrollArea, QWidget

from desktop.board.scenery import layout_scenery
from desktop.board.view import BoardView
from desktop.export import board
from desktop.library.shelf import pack_for
from desktop.widgets.banner import Banner
from desktop.widgets.parts import button, column, em, holding, row, scrolling, set_tip
from desktop.workshop.bench import Bench
from desktop.workshop.desk import LayoutDesk
from desktop.workshop.faults import FaultList
from desktop.workshop.form import Form
from desktop.workshop.scales import Scales
from desktop.workshop.toolbox import Toolbox
from desktop.workshop.tools import BenchTool
from operations.core.rules import counted
from operations.setup.layout import Layout
from operations.setup.pack import Pack
from operations.setup.places import Stage, need_of
from operations.workshop.share import share_code

_NEXT = {
    Stage.SCHEMA: "the pool has Schemas left",
    Stage.NODE: "a large Schema needs its Node",
    Stage.PYLON: "there are Pylons to place",
    Stage.ADDED_SCHEMA: "the next Pylon needs a small Schema added",
}
_EXPORTS = (
    ("Setup Sheet, A4 PDF…", ".pdf", "a4"),
    ("Setup Sheet, Letter PDF…", ".pdf", "letter"),
    ("PNG Picture…", ".png", None),
    ("SVG Drawing…", ".svg", None),
    ("Universal VTT Map…", ".dd2vtt", None),
)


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
        self.desk = LayoutDesk()
        self.desk.setParent(self)
        self.view = BoardView()
        self.bench = Bench(self.desk, self.view)
        self.banner = Banner()
        self.toolbox = Toolbox(self.bench)
        self.form = Form(self.desk)
        self.faults = FaultList(self.bench)
        self.scales = Scales(self.bench)
        self._play = button("Play", lambda: self.play.emit(self.desk.layout), primary=True)
        save = button("Save", lambda: self.desk.save(self), tip="Keep it in your library")
        self.banner.offer(self._share_button(), save, self._play)

        report = holding(column(self.form, self.faults, self.scales, None, margin=10, gap=12))
        middle = row(_side_panel(self.toolbox, 12.6), self.view, _side_panel(report, 20), gap=0)
        page = column(self.banner, gap=0)
        page.addLayout(middle, 1)
        self.setLayout(page)

        self.form.notice.connect(self.notice)
        self.desk.filed.connect(lambda: self.notice.emit(f"Saved as {self.desk.filing.path}."))
        self.toolbox.chosen.connect(self._announce)
        self.bench.judged.connect(self._announce)
        self.open(self.desk.layout, None, self.desk.pack)

    def open(self, layout: Layout, path: Path | None, pack: Pack) -> None:
        """Raises LookupError if no pack has the layout's Operation."""
        self.desk.open(layout, path, pack_for(layout, pack))
        self.form.list_operations()
        self.toolbox.put_down()
        self.view.fit()

    def current(self) -> tuple[Layout, Pack]:
        return self.desk.layout, self.desk.pack

    def release(self) -> bool:
        return self.desk.release(self)

    def take_focus(self) -> None:
        self.view.setFocus()

    def _announce(self) -> None:
        faults, tool = self.bench.faults, self.view.tool
        hint = tool.hint if isinstance(tool, BenchTool) else ""
        if faults:
            title = f"Not legal: {counted(len(faults), 'broken rule')}"
        elif not self.desk.layout.pieces:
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

    def _share_button(self) -> QPushButton:
        made = QPushButton("Share")
        made.setAutoDefault(True)
        menu = QMenu(made)
        menu.addAction("Copy Share Code", self._copy_code)
        menu.addAction("Copy Picture", self._copy_picture)
        menu.addSeparator()
        menu.addAction("Print Setup Sheet…", self._print)
        for text, suffix, paper in _EXPORTS:
            menu.addAction(text).triggered.connect(partial(self._export, suffix, paper))
        made.setMenu(menu)
        return made

    def _copy_code(self) -> None:
        QGuiApplication.clipboard().setText(share_code(self.desk.layout))
        self.notice.emit("The share code is copied. Pasting it into this app opens the layout.")

    def _copy_picture(self) -> None:
        board.copy_picture(layout_scenery(*self.current()))
        self.notice.emit("The picture is copied.")

    def _print(self) -> None:
        board.print_sheet(self, *self.current())

    def _export(self, suffix: str, paper: str | None, _checked: bool = False) -> None:
        scenery = layout_scenery(*self.current())
        if path := board.ask_export(self, scenery, self.desk.pack, suffix, paper):
            self.notice.emit(f"Exported to {path}.")
