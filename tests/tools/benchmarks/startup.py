"""The app against a bare PySide6 window of the same size, each as a new process.

They use the display if there is one: `QT_QPA_PLATFORM=xcb xvfb-run python launch.py bench startup`.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

import resources
from desktop.board.picture import thumbnail
from desktop.board.positions import scenery_of
from desktop.documents.recovery import CopyInfo, thumbnail_of, write_info
from desktop.settings import folder
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.game import new_game
from operations.aetherium.play.seats import to_act
from operations.aetherium.setup.boot import default_begin
from operations.storage import formats, saves
from tests import samples
from tests.tools.benchmarks.measure import Figure

_RUNS = 15
_IDLE_SECONDS = 5

# Source for another process. Linux's getrusage would count the parent's peak as the child's.
PEAK_MEMORY = """
def peak_memory():
    if sys.platform == "linux":
        with open("/proc/self/status") as status:
            return int(status.read().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    if sys.platform == "win32":
        return float("nan")
    import resource
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
"""

# Runs in place of QApplication.exec, in both. It reports once the first frame has been drawn.
_WATCH = f"""
import os, sys, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication
{PEAK_MEMORY}
idle, real_exec, facts = float(sys.argv.pop()), QApplication.exec, {{}}

def workers_memory():
    # What is private to them; their libraries are the window's too. Only Linux tells.
    from pathlib import Path
    lists = Path("/proc/self/task").glob("*/children")
    statuses = [Path("/proc", pid, "status") for each in lists for pid in each.read_text().split()]
    sizes = [int(each.read_text().partition("RssAnon:")[2].split()[0]) for each in statuses]
    return sum(sizes) * 1024 / 1e6

def finish():
    import json
    facts.update(cpu=time.process_time() - facts["cpu"], memory=peak_memory() + workers_memory())
    print(json.dumps(facts), flush=True)
    QApplication.closeAllWindows() if idle else os._exit(0)

def settled():
    facts["cpu"] = time.process_time()
    QTimer.singleShot(int(idle * 1000), finish)

def painted():
    facts["painted"] = time.time()
    QTimer.singleShot(8000, settled) if idle else settled()

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, painted)
        return False

def watched_exec(*_):
    watcher = Watcher()
    for window in QApplication.topLevelWidgets():
        window.installEventFilter(watcher)
    return real_exec()

QApplication.exec = watched_exec
"""
_BARE = f"""{_WATCH}
from PySide6.QtWidgets import QLabel, QMainWindow
app, window = QApplication([]), QMainWindow()
window.setCentralWidget(QLabel("Aetherium"))
window.resize(1280, 720)
window.show()
app.exec()
"""
# The watcher loads Qt, so it comes in where the app itself would load it.
_APP = f"""
from desktop import __main__
from desktop.cli import main as cli
command = cli.main

def main():
    exec({_WATCH!r}, {{}})
    return command()

cli.main = main
__main__.main()
"""


def _watch(program, *words, idle=0):
    start = time.time()
    command = [sys.executable, "-c", program, *map(str, words), str(idle)]
    # As when it is installed, its modules are compiled once and not at every start.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    facts = json.loads(subprocess.check_output(command, env=env, timeout=60))
    return facts | {"seconds": facts["painted"] - start}


def _first_paint(name):
    _watch(_APP)  # so that neither has to compile or wait for the disk
    pairs = [(_watch(_BARE)["seconds"], _watch(_APP)["seconds"]) for _ in range(_RUNS)]
    bare, app = map(median, zip(*pairs, strict=True))
    detail = f"{app * 1000:.0f} ms / {bare * 1000:.0f} ms"
    return Figure(f"First paint, {name} / bare window", app / bare, detail, at_most=2.2)


def _on_a_layout(opponent):
    """The heavier kind of game: its layout must be judged, and player 2 is to act."""
    layout = LAYOUT.read(resources.FOLDER / "layouts" / "critical-node-cascade.json")
    begin = default_begin(built_in(), layout.operation, layout)
    record = new_game(built_in(), 1)
    record.act(replace(begin, seats=(Seat.HUMAN, opponent)))
    samples.play_on(record, 150)
    while to_act(record.state) != 2:
        record.undo()
    return record


def run():
    yield _first_paint("as installed")
    _app = QApplication.instance() or QApplication([])
    for number in range(30):
        file = folder("autosave") / f"{number}.save"
        saves.save(record := samples.game(30), file)
        thumbnail(scenery_of(record.state)).save(str(thumbnail_of(file)))
        write_info(
            file, CopyInfo(formats.GAME, "Ada v Bo", "Critical Node: the Server is being laid.")
        )
    yield _first_paint("with 30 games to continue")

    bare = _watch(_BARE, idle=0.1)["memory"]
    with TemporaryDirectory() as place:
        for noun, record in {
            "hot-seat game": _on_a_layout(Seat.HUMAN),
            "game against the computer": _on_a_layout(Seat.NORMAL),
            "voyage": samples.voyage(150),
        }.items():
            path = Path(place, noun)
            saves.save(record, path)
            facts = _watch(_APP, path, idle=_IDLE_SECONDS)
            ratio, detail = facts["memory"] / bare, f"{facts['memory']:.0f} MB / {bare:.0f} MB"
            yield Figure(f"Memory with a {noun} open / bare window", ratio, detail, at_most=3.5)
            share, detail = 100 * facts["cpu"] / _IDLE_SECONDS, f"over {_IDLE_SECONDS} s"
            yield Figure(f"CPU when idle, with a {noun} open", share, detail, at_most=0.1, unit="%")
