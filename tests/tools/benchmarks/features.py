"""Each feature's processor time, at its usual size and at ten times that.

In the window it runs to the repaint. A command is a whole process, with its start-up.
Each part is given 1 or 10, and yields what it did, that thing's size, and the seconds.
"""

import os
import subprocess
import sys
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.documents import recovery, results
from desktop.settings import folder, settings
from geometry.squares import Mat, Square
from operations.aetherium.model.layout import Ground, Layout
from operations.aetherium.model.layout_file import layout_text
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.review.results import Result
from operations.aetherium.setup.generate import generate
from operations.aetherium.workshop import editing
from operations.coiled.autopilot import sensible_actions
from operations.pack_editor.new_entries import can_add
from operations.storage import saves
from tests import samples
from tests.desktop.app import App
from tests.desktop.hands import command, hover, press, settle
from tests.tools.benchmarks import opening, voyages
from tests.tools.benchmarks.measure import Figure

SEED = 4100


def _timed(work, repeats=9):
    """The median, after one call to warm up."""
    times = []
    for _ in range(repeats + 1):
        settle()
        start = process_time()
        work()
        settle()
        settle()  # what the first has laid out is painted in the second
        times.append(process_time() - start)
    return median(times[1:])


def _file(name, text):
    (path := folder("files") / name).write_text(text, encoding="utf-8")
    return path


def _layouts(files, place):
    pack, random = built_in(), Random(SEED)
    for number in range(files):
        layout = generate(pack, pack.operation("server-control"), Mat(), random)
        (place / f"{number}.json").write_text(layout_text(layout))


def a_game(window, scale):
    size, random, document = f"{300 * scale:,} actions", Random(SEED), window.game.document
    path = _file("game.aetherium", opening.long_game(300 * scale))
    yield "Open a game", size, _timed(lambda: window.open_path(path), 3)
    if not window.game.presenter.person.phase:
        press(window.game, "Show")
    squares = cycle(document.state.layout.schemas[0].footprint.squares())
    yield "Point at a square", size, _timed(lambda: hover(window.game.view, next(squares)), 25)

    def act():
        document.act(samples.next_action(document.record, random))

    yield "Make an action", size, _timed(act, 25)
    yield "Step back", size, _timed(lambda: command(window, "step-back"))
    document.view(None)
    yield "Save a game", size, _timed(document.save, 3)


def setting_up(window, scale):
    side, random, document = 30 if scale == 1 else 95, Random(SEED), window.game.document
    record = samples.game(1, SEED, "server-control", layout=Layout(mat=Mat(side, side), schemas=()))
    record.settle()
    document.open(record)
    window.show_page("game")
    size = f"{side}×{side}"

    def place():
        document.act(samples.next_action(document.record, random))

    yield "Place a piece", size, _timed(place)


def a_voyage(window, scale):
    size, document = f"{20 * scale} scenes", window.voyage.document
    path = _file("long.voyage", voyages.written_up(20 * scale, 200))
    yield "Open a voyage", size, _timed(lambda: window.open_path(path), 3)
    (editor := window.voyage.panel.logbook.editor).setFocus()
    yield "Type a letter", size, _timed(lambda: QTest.keyClicks(editor, "a"), 25)

    def move():
        document.act(sensible_actions(document.state)[0])

    yield "Make a move", size, _timed(move, 25)
    yield "Save a voyage", size, _timed(document.save, 3)


def the_workshop(window, scale):
    side, document = 30 if scale == 1 else 95, window.workshop.document
    size, xs = f"{side}×{side}", count(1)
    window.show_page("workshop")
    document.open_file(_file("full.json", opening.full_layout(side)))

    def paint():
        document.edit(editing.painted(document.layout, [Square(next(xs), 2)], Ground.OBSTACLE))

    yield "Edit a layout", size, _timed(paint)
    yield "Save a layout", size, _timed(lambda: (paint(), document.save()), 3)


def a_pack(window, scale):
    page, document, numbers = window.packs, window.packs.document, count()
    window.show_page("packs")
    press(page, "Customise")
    with document.changing() as change:
        for faction in [*range(len(document.data["factions"]))] * (scale - 1):
            if can_add(change.pack["factions"]):
                change.duplicate(("factions", faction))
    size = f"{sum(len(each['cards']) for each in document.data['factions'])} cards"
    escort = [each.id for each in built_in().operations].index("escort")
    parts = {"a card": ("factions", 0, "cards", 0), "an Operation": ("operations", escort)}
    for name, route in parts.items():

        def turn_to(routes=cycle([(*route[:-1], route[-1] + 1), route])):  # noqa: B008
            page.show_part(next(routes))

        def retitle(route=route):
            document.set((*route, "title"), f"Title {next(numbers)}")

        yield f"Turn to {name}", size, _timed(turn_to, 3)
        yield f"Edit {name}", size, _timed(retitle)

    drawing = page.form.board.drawing
    free = iter(sorted(editing.paintable(drawing.layout) - {t.at for t in drawing.layout.terrain}))

    def paint():
        drawing.edit(editing.painted(drawing.layout, [next(free)], Ground.RESISTOR))

    yield "Edit an Operation’s board", size, _timed(paint)
    assert not document.faults, document.objection
    yield "Save a pack", size, _timed(lambda: (retitle(), document.save()), 3)


def the_lists(window, scale):
    text = saves.dumps(samples.game(30))
    _layouts(20 * scale, folder("layouts"))
    for number in range(20 * scale):
        (file := folder("autosave") / f"{number}.save").write_text(text, encoding="utf-8")
        info = recovery.CopyInfo(AETHERIUM.format, "Ada v Bo", "Being laid.", finished=False)
        recovery.write_info(file, info)
        terms = {"operation": "tutorial", "title": "Tutorial", "names": ("Ada", "Bo")}
        seats = Seat.HUMAN, Seat.HUMAN
        results.store(str(number), Result(ended=number, seats=seats, score=(1, 0), **terms))
    for id, name, things in (
        ("home", "Go to Home", "games"),
        ("library", "Go to the library", "layouts"),
        ("records", "Go to the records", "results"),
    ):

        def visit(id=id):
            window.show_page("workshop")
            window.show_page(id)

        yield name, f"{20 * scale} {things}", _timed(visit, 3)


def _command(*words):
    before = os.times()
    # As when it is installed, its modules are compiled once and not at every start.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "desktop", *map(str, words)]
    done = subprocess.run(command, capture_output=True, env=env)
    assert done.returncode == 0, done.stderr
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def commands(_, scale):
    place, many, side = folder("files"), 10 * scale, 30 if scale == 1 else 95
    seeded = "--operation", "server-control", "--seed", SEED
    layouts, games = f"{many} layouts", f"{many} games"
    yield (
        "`generate`",
        layouts,
        _command("generate", *seeded, "--count", many, "--out", place / "l"),
    )
    yield "`check`", layouts, _command("check", place / "l" / "*")
    playing = "simulate", "--games", many, "--jobs", 1
    yield "`simulate`", games, _command(*playing, *seeded, "--out", place / "g")
    yield "`simulate --remote`", games, _command(*playing, *seeded, "--remote")
    yield "`simulate --game coiled`", f"{many} voyages", _command(*playing, "--game", "coiled")
    yield "`replay`", games, _command("replay", place / "g" / "*")
    game = _file("game.aetherium", opening.long_game(300 * scale))
    yield "`hint`", f"{300 * scale:,} actions", _command("hint", game, "--level", "normal")
    yield "`odds`", f"{4 * scale} dice", _command("odds", f"{4 * scale}d20", "--over", 42)
    board = _file("full.json", opening.full_layout(side))
    for form in ("png", "pdf"):
        taken = _command("export", board, "--out", place / f"out.{form}")
        yield f"`export` a layout as .{form}", f"{side}×{side}", taken
    book = _file("long.voyage", voyages.written_up(20 * scale, 200))
    for form in ("md", "html", "pdf"):
        taken = _command("export", book, "--out", place / f"out.{form}")
        yield f"`export` a log book as .{form}", f"{20 * scale} scenes", taken


PARTS = a_game, setting_up, a_voyage, the_workshop, a_pack, the_lists, commands


def measured(part, scale):
    with TemporaryDirectory() as home:
        os.environ["AETHERIUM_HOME"] = str(Path(home).resolve())
        settings.cache_clear()
        settings().animation, settings().muted = False, True
        window = App()
        window.resize(1280, 720)
        window.show()
        window.activateWindow()
        rows = list(part(window, scale))
        window.leave()
        window.deleteLater()
        settle()
    return rows


def run(parts=PARTS):
    theme.apply(QApplication.instance() or QApplication([]))
    for part in parts:
        pairs = zip(measured(part, 1), measured(part, 10), strict=True)
        for (name, usual, short), (_, large, long) in pairs:
            detail = f"{long * 1000:,.0f} ms for {large} / {short * 1000:,.0f} ms for {usual}"
            yield Figure(name, long / short, detail, at_most=10)
