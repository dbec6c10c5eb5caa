"""Listing the places for a Schema, and repainting the board as the piece moves."""

from itertools import cycle

from PySide6.QtWidgets import QApplication

from desktop import theme
from geometry.masks import grid_of
from geometry.squares import Mat, Square
from operations.aetherium.model import placement
from operations.aetherium.model.layout import Layout, Schema
from operations.aetherium.model.pack import built_in
from operations.aetherium.play.game import new_game
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.places import schema_places
from tests.benchmarks.measure import Figure, seconds
from tests.desktop.app import App
from tests.desktop.hands import hover, settle

FRAME = 1 / 60
SCHEMAS = tuple(
    Schema(size, Square.named(at)) for size, at in ((9, "K11"), (7, "T12"), (7, "D9"), (5, "M6"))
)


def listing():
    layout = Layout(mat=Mat(), schemas=SCHEMAS)

    def judged():
        return [at for at in layout.mat.squares() if not placement.placing(Schema(5, at), layout)]

    def listed():
        return list(grid_of(layout.mat).squares(schema_places(layout, 5)))

    assert judged() == listed()
    slow, quick = seconds(judged), seconds(listed, 200)
    detail = f"{slow * 1e3:.0f} ms against {quick * 1e6:.0f} µs"
    return Figure("Listing a Schema's places, against shapely", slow / quick, detail, at_least=200)


def repainting(window, side):
    record = new_game(built_in(), 1)
    record.act(default_begin(built_in(), None, Layout(mat=Mat(side, side), schemas=SCHEMAS)))
    record.settle()
    window.game.document.open(record)
    window.show_page("game")
    settle()
    # Across legal places, overlaps and gaps, so the judge and its sentence are in the time.
    view, squares = (
        window.game.view,
        cycle(Square(x, 22) for x in (*range(4, 26), *range(26, 4, -1))),
    )

    def step():
        hover(view, next(squares))
        view.viewport().repaint()

    times = sorted(seconds(step, 1) for _ in range(110))
    detail = f"95th percentile {times[104] * 1e3:.1f} ms, median {times[55] * 1e3:.1f} ms"
    name = f"Moving a piece and repainting on {side}×{side}, of a 60 Hz frame"
    return Figure(name, times[104] / FRAME, detail, at_most=1)


def run():
    yield listing()
    theme.apply(QApplication.instance() or QApplication([]))
    window = App()
    window.resize(1920, 1080)
    window.show()
    for side in (30, 100):
        yield repainting(window, side)
    window.close()
