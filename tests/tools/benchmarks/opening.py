"""Opening files of ten times the usual size, refusing those past a limit, and autosaving."""

import json
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.documents.playthrough import Playthrough
from geometry.squares import Mat, Square
from operations.aetherium.model.layout import Ground, Layout, Schema, Terrain
from operations.aetherium.model.layout_file import layout_text
from operations.aetherium.play.actions import OverrideRam
from operations.aetherium.play.state import Phase, Play
from operations.coiled.book import Book
from operations.core import limits
from operations.core.record import Note
from operations.storage import saves
from tests import samples
from tests.desktop.app import App
from tests.tools.benchmarks.measure import Figure, seconds
from tests.tools.benchmarks.startup import PEAK_MEMORY


def full_layout(side):
    """A mat full of small Schemas, each with a resistor."""
    corners = [Square(x, y) for x in range(0, side, 5) for y in range(0, side, 5)]
    schemas = tuple(Schema(5, at) for at in corners)
    terrain = tuple(Terrain(at, Ground.RESISTOR) for at in corners)
    return layout_text(Layout(mat=Mat(side, side), schemas=schemas, terrain=terrain))


def long_game(actions):
    """Random play ends long before this, so it is drawn out with the referee's corrections."""
    record = samples.game(150)
    while (
        not (isinstance(record.state, Play) and record.state.phase is Phase.ACTING)
        or record.state.roll
    ):
        record.rewind(len(record.steps) - 1)
    while len(record.steps) < actions:
        player = record.state.player
        record.act(OverrideRam(player, 1 + record.state.side(player).ram % 2))
    return saves.dumps(record)


def _voyage(entries):
    """With a sentence of writing for every fact and question."""
    record = samples.voyage(1)
    book = Book(record)
    while sum(len(scene.parts) for scene in book.scenes) < entries:
        samples.play_on(record, 10)
        book.follow()
    for scene in book.scenes:
        lines = ["The hull ticks as it cools, and nobody speaks."] * len(scene.parts)
        record.keep(Note(scene.key, "\n\n".join(lines), markdown=True))
    return saves.dumps(record)


def _cost(window, path):
    """The time from the file to the painted window, and Python's peak memory on the way."""

    def open_it():
        window.open_path(path)
        QApplication.processEvents()
        window.grab()

    taken = seconds(open_it)
    tracemalloc.start()
    open_it()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return taken, peak / 1e6


def _growth(path):
    window = App()
    window.show()
    for name, make, usual, large, times in (
        ("100×100 layout / 30×30", full_layout, 30, 100, 100**2 / 30**2),
        ("5,000-action game / 500", long_game, 500, 5000, 10),
        ("10,000-entry log book / 1,000", _voyage, 1000, 10_000, 10),
    ):
        costs = []
        for size in (usual, large):
            path.write_text(make(size), encoding="utf-8")
            costs.append(_cost(window, path))
        (time_a, peak_a), (time_b, peak_b) = costs
        detail = f"{time_b * 1000:.0f} ms / {time_a * 1000:.0f} ms"
        yield Figure(f"Time to open: {name}", time_b / time_a, detail, at_most=times)
        detail = f"{peak_b:.1f} MB / {peak_a:.1f} MB"
        yield Figure(f"Memory to open: {name}", peak_b / peak_a, detail, at_most=times)
    window.close()


def _past_the_limits():
    heading, action = saves.dumps(samples.voyage(1)).encode().splitlines(keepends=True)
    layout = b'{"format": "aetherium-layout", "version": 1, "mat": {"width": 9, "height": 9}, '
    yield "a layout of 100 MB", layout + b" " * 100_000_000
    yield "a million brackets", layout + b'"schemas": ' + b"[" * 1_000_000
    yield "600,000 pieces", layout + b'"schemas": [' + b"{}," * 600_000 + b"{}]}"
    yield "a save of 200 MB", heading + bytes(200_000_000)
    yield "a million actions", heading + action * 1_000_000
    yield "a picture of 120 MB", heading + b'{"do": "picture", "data": "' + b"A" * 120_000_000
    yield "a line of empty groups", heading + b'{"do": [' + b"{}," * (limits.MAX_LINE // 4) + b"0]}"


def _refusals(path):
    """The whole `replay` command, from starting Python to the message."""
    program = f"import sys\n{PEAK_MEMORY}\nfrom desktop.cli.main import main\n"
    program += "print([main(), peak_memory()])"
    times, peaks = {}, {}
    for name, content in _past_the_limits():
        path.write_bytes(content)
        start = time.perf_counter()
        done = subprocess.run([sys.executable, "-c", program, "replay", path], capture_output=True)
        times[name] = time.perf_counter() - start
        status, peaks[name] = json.loads(done.stdout.replace(b"nan", b"NaN"))
        assert status == 2, done.stderr
    slowest, largest = max(times, key=times.get), max(peaks, key=peaks.get)
    yield Figure("Slowest refusal past a limit", times[slowest], slowest, at_most=2, unit=" s")
    yield Figure("Most memory for a refusal", peaks[largest], largest, at_most=300, unit=" MB")


def _autosaving(actions):
    record = samples.voyage(actions)
    document = Playthrough(None, record.game, lambda _: "")
    document.open(record)
    taken = seconds(lambda: (document.undo(), document.redo()), repeats=200) / 2
    document.close()
    return taken


def run():
    theme.apply(QApplication.instance() or QApplication([]))
    with TemporaryDirectory() as folder:
        yield from _growth(Path(folder, "file"))
        yield from _refusals(Path(folder, "file"))
    early, late = _autosaving(100), _autosaving(10_000)
    detail = f"{late * 1e6:.0f} µs / {early * 1e6:.0f} µs"
    yield Figure("Autosaving action 10,000 / action 100", late / early, detail, at_most=1.5)
