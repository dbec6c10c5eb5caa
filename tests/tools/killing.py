"""`python -m tests.tools.killing [COUNT]` kills the real window at random moments.

The victim plays both games, undoes, types, adds pictures and saves, as fast as it can, and reports
all that it has shown. Whatever it reported must be there when its games are resumed.
"""

import json
import os
import subprocess
import sys
import threading
import time
from hashlib import blake2b
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from desktop.documents.playthrough import Playthrough
from desktop.documents.recovery import kept
from operations.coiled.book import Scene
from operations.core.record import Picture
from operations.storage import saves
from tests import samples

ROOT = Path(__file__).parents[2]
_NOTE = "scene/typed"


def _digest(steps):
    return blake2b(saves.dump_lines(step.action for step in steps).encode()).hexdigest()


def _tell(**facts):
    print(json.dumps(facts), flush=True)


def _tell_steps(document, steps):
    _tell(
        game=document.game.format,
        seed=document.record.seed,
        steps=len(steps),
        digest=_digest(steps),
    )


def _victim(seed):
    from desktop.pages.coiled.writing.editor import SceneEditor
    from tests.desktop.app import App

    random, window = Random(seed), App()
    window.show()
    game, voyage = window.game.document, window.voyage.document
    game.open(samples.game(1, seed))
    voyage.open(samples.voyage(1, seed))
    window.show_page("game")
    window.show_page("coiled")
    window.dock.beside()
    editor = SceneEditor(voyage, QWidget())
    editor.show_scene(Scene(_NOTE, None, None))
    game.target.follow(Path(os.environ["AETHERIUM_HOME"], "own.aetherium"))
    for document in (game, voyage):
        document.changed.connect(lambda s=document: _tell_steps(s, s.record.steps))
    voyage.wrote.connect(lambda item: _tell(wrote=item.key, text=getattr(item, "text", None)))

    def step():
        document, chance = random.choice((game, voyage)), random.random()
        if chance < 0.05:
            game.save()
        elif chance < 0.1:  # large enough that the autosave is soon written afresh
            voyage.keep(Picture(f"{random.random()}", random.randbytes(600_000)))
        elif chance < 0.2 and len(document.record.steps) > 9:
            _tell_steps(document, document.record.steps[:-3])
            document.rewind(len(document.record.steps) - 3)
        elif chance < 0.45:
            QTest.keyClicks(editor, random.choice("abc"))
            _tell(typed=len(editor.toPlainText()), at=time.time())
        elif action := samples.next_action(document.record, random):
            document.act(action)

    timer = QTimer(window, interval=0)
    timer.timeout.connect(step)
    timer.start()
    QTimer.singleShot(60_000, QApplication.quit)  # in case nobody is left to kill it
    _tell(ready=True)
    QApplication.exec()


def _reports(seed, longest):
    """What the victim said, and when it was killed."""
    command = [sys.executable, "-m", __spec__.name, "victim", str(seed)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as victim:
        assert "ready" in victim.stdout.readline()
        lines = [victim.stdout.readline()]
        reader = threading.Thread(target=lambda: lines.extend(victim.stdout))
        reader.start()
        time.sleep(Random(seed).uniform(0, longest))
        victim.kill()
        killed = time.time()
        reader.join()
    return [json.loads(line) for line in lines if line.endswith("\n")], killed


def kill_once(seed, longest=2.0):
    """Gives how many actions were recovered, and the age in seconds of any typing that was not."""
    reports, killed = _reports(seed, longest)
    records = {}
    for game in list(kept()):
        document = Playthrough(None, samples.GAMES[game.info.format], lambda _: "")
        assert document.resume(game)
        document.close()
        records[game.info.format] = document.record
    assert records.keys() == samples.GAMES.keys()
    for name, shown in {each["game"]: each for each in reports if "game" in each}.items():
        assert _digest(records[name].steps[: shown["steps"]]) == shown["digest"], name
    voyage = records["coiled-voyage"]
    text = voyage.notes[_NOTE].text if _NOTE in voyage.notes else ""
    for each in (each for each in reports if "wrote" in each):
        assert text.startswith(each["text"]) if each["text"] else each["wrote"] in voyage.pictures
    own = Path(os.environ["AETHERIUM_HOME"], "own.aetherium")
    assert not own.exists() or saves.load(own, samples.GAMES["aetherium-game"]).damage is None
    lost = [killed - each["at"] for each in reports if each.get("typed", 0) > len(text)]
    return sum(len(record.steps) for record in records.values()), max(lost, default=0)


def main(count):
    results = []
    for seed in range(count):
        with TemporaryDirectory() as home:
            os.environ["AETHERIUM_HOME"] = home
            results.append(kill_once(seed))
    actions, ages = zip(*results, strict=True)
    print(f"{count} kills: all {sum(actions):,} actions were recovered.")
    print(f"The oldest keystroke that was lost was {max(ages):.2f} s old.")


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    app = QApplication([])
    if sys.argv[1:2] == ["victim"]:
        _victim(int(sys.argv[2]))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 200)
