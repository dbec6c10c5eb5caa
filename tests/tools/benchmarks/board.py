"""Listing the places for a Schema, and repainting the board as a piece or a game moves."""

from collections import Counter, defaultdict
from functools import partial
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.board.news import News
from desktop.board.positions import scenery_of
from desktop.board.scenery import Scenery
from desktop.board.view import BoardView
from desktop.settings import settings
from geometry.masks import grid_of
from geometry.squares import Mat, Square
from operations.aetherium.computer.match import play_on
from operations.aetherium.model import placement
from operations.aetherium.model.layout import Ground, Layout, Pylon, Schema, Terrain
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import new_game
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.places import schema_places
from tests.desktop.app import App
from tests.desktop.hands import hover, settle
from tests.tools.benchmarks.measure import Figure, seconds

FRAME = 1 / 60
_SQUARE = 48  # pixels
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


def crowded_game():
    """Five-model programs, from the two starters, fight it out at random."""
    pack = built_in()
    factions = tuple(
        replace(f, cards=tuple(replace(c, models=5) if c.models > 1 else c for c in f.cards))
        for f in pack.factions
    )
    pack = replace(pack, factions=factions, operations=pack.operations[1:7])
    record = new_game(pack, 3)
    record.act(default_begin(pack, "digital-download"))
    play_on(record, (Seat.EASY, Seat.RANDOM), Random(3))
    return record


def animating(window):
    """Every frame of each kind of event, the first two times, of news and of a zoom."""
    record, view, playback = crowded_game(), window.game.view, window.game.playback
    window.game.document.open(record.branch(len(record.steps) // 2))
    window.show_page("game")
    settle()
    times, seen, most = defaultdict(list), Counter(), 0

    def frame(kind, advance):
        start = perf_counter()
        advance()
        view.viewport().repaint()
        times[kind].append(perf_counter() - start)

    for count, step in enumerate(record.steps):
        kinds = tuple(type(event).__name__ for event in step.events)
        seen[kinds] += 1
        if seen[kinds] > 2 or count < 3:
            continue
        before = record.state_after(count)
        view.present(scenery_of(before))
        view.zoom_by(_SQUARE / view.zoom)
        view.centerOn(QPointF(*next((e.squares[0] for e in step.events if e.squares), (15, 15))))
        view.viewport().repaint()
        most = max(most, len(view.board.scenery.figures))
        view.present(scenery_of(step.state))
        playback.play(before, [step])
        while playback.playing:
            clock = playback.clock
            for elapsed in range(0, clock.duration(), 16):
                frame(kinds, partial(clock.setCurrentTime, elapsed))
            clock.setCurrentTime(clock.duration())
        playback.skip()
    playback.announce(News("Score", scores=((10, 5), (7, 10))))
    for _ in range(60):
        frame(("News",), lambda: None)
    playback.skip()
    for factor in (0.99, 1.01):
        for _ in range(30):
            frame(("Zoom",), partial(view.zoom_by, factor))

    def high(each):
        return sorted(each)[len(each) * 95 // 100]

    every, worst = (
        [t for each in times.values() for t in each],
        max(times, key=lambda k: high(times[k])),
    )
    detail = (
        f"{len(every)} frames, up to {most} models: median {median(every) * 1e3:.1f} ms, "
        f"95th percentile {high(every) * 1e3:.1f} ms, "
        f"and {high(times[worst]) * 1e3:.1f} ms in the slowest kind of step ({', '.join(worst)})"
    )
    name = "A frame of the slowest animation, of a 60 Hz frame"
    return Figure(name, high(times[worst]) / FRAME, detail, at_most=1)


def presenting():
    """A layout with terrain on every square, shown again with a Pylon somewhere else."""
    mat, view = Mat(100, 100), BoardView()
    view.resize(1920, 1080)
    view.show()
    terrain = tuple(Terrain(at, list(Ground)[sum(at) % 2]) for at in mat.squares())
    layout, places = Layout(mat=mat, schemas=SCHEMAS, terrain=terrain), cycle(mat.squares())

    def step():
        view.present(Scenery(layout.adding(Pylon(next(places), 1))))
        view.viewport().repaint()

    settle()
    taken = seconds(step, 20)
    view.zoom_by(26 / view.zoom)
    closer = seconds(step, 20)
    view.close()
    name = "Presenting a change among 10,000 terrain squares, of a 60 Hz frame"
    detail = f"median {taken * 1e3:.1f} ms with all in sight, and {closer * 1e3:.1f} ms zoomed in"
    return Figure(name, max(taken, closer) / FRAME, detail, at_most=1)


def run():
    yield listing()
    theme.apply(QApplication.instance() or QApplication([]))
    settings().animation, settings().speed, settings().muted = True, 1, True
    window = App()
    window.resize(1920, 1080)
    window.show()
    for side in (30, 100):
        yield repainting(window, side)
    yield animating(window)
    window.close()
    yield presenting()
