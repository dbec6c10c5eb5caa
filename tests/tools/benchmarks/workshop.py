"""The workshop on the largest layout that a file can hold: 10,000 squares of terrain."""

from time import process_time

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.board.drafting import tools
from geometry.squares import Mat, Square
from operations.aetherium.model.layout import Ground, Layout, Pylon, Schema, Terrain
from operations.aetherium.workshop import editing
from tests.desktop.app import App
from tests.desktop.hands import click, hover
from tests.tools.benchmarks.board import FRAME
from tests.tools.benchmarks.measure import Figure, seconds

MAT = Mat(100, 100)
TERRAIN = tuple(Terrain(at, list(Ground)[at.x * at.y % 7 == 1]) for at in MAT.squares())
TILED = tuple(Schema(5, Square(x, y)) for y in range(0, 100, 5) for x in range(0, 100, 5))
LAYOUTS = {
    "400 Schemas": Layout(mat=MAT, schemas=TILED, terrain=TERRAIN),
    "4 Schemas, the rest in the noise": Layout(mat=MAT, schemas=TILED[:4], terrain=TERRAIN),
}


def measured(page, name, layout):
    view, canvas, document = page.view, page.canvas, page.document
    document.edit(layout)
    QTest.qWait(1500)  # for the recovery copy, and whatever else follows an edit

    def hovering():
        squares = iter(Square(x, 60) for x in range(20, 80))

        def step():
            hover(view, next(squares))
            QApplication.processEvents()

        return seconds(step, 15, process_time)

    times = {}
    for label, tool in {
        "Move": tools.MovePiece(canvas),
        "Schema": tools.Add(canvas, Schema(5, Square(0, 0))),
        "Pylon": tools.Add(canvas, Pylon(Square(0, 0), 1)),
        "Paint": tools.Paint(canvas, Ground.OBSTACLE),
        "Remove": tools.Remove(canvas),
    }.items():
        view.use(tool)
        times[label] = hovering()
    view.use(tools.MovePiece(canvas))
    click(view, Square(2, 2))
    times["carrying"] = hovering()
    view.use(tools.MovePiece(canvas))
    detail = ", ".join(f"{label} {time * 1e3:.0f}" for label, time in times.items()) + " ms"
    yield Figure(
        f"{name}: the slowest hover, in frames", max(times.values()) / FRAME, detail, at_most=2
    )

    document.edit(editing.painted(layout, [Square(3, 3)], None))

    def back_and_forth():
        for step in (document.undo, document.redo):
            step()
            QApplication.processEvents()

    undo = seconds(back_and_forth, 3, process_time) / 2
    yield Figure(f"{name}: an undo, in frames", undo / FRAME, f"{undo * 1e3:.0f} ms", at_most=30)


def run():
    theme.apply(QApplication.instance() or QApplication([]))
    window = App()
    window.resize(1920, 1080)
    window.show()
    window.show_page("workshop")
    for name, layout in LAYOUTS.items():
        yield from measured(window.workshop, name, layout)
    window.workshop.document.discard()
    window.close()
