"""A checkout of the project, used only through its documented commands."""

import json
import os
import subprocess
import sys
from functools import cache
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from operations.aetherium.play.game import AETHERIUM
from operations.core.record import Record
from operations.storage import saves

# Runs one command after another, since starting Python takes as long as a hint does.
_COMMANDS = """
import contextlib, json, runpy, sys
for line in sys.stdin:
    sys.argv[1:] = json.loads(line)
    with contextlib.suppress(SystemExit):
        runpy.run_module("desktop", run_name="__main__")
    print("done", flush=True)
"""
_PYTHON = sys.executable, "-B", "-X", "utf8"


def _environment(checkout):
    return os.environ | {"PYTHONPATH": str(Path(checkout).resolve()), "AETHERIUM_HOME": "home"}


def run(checkout, *words, folder):
    """Runs its `aetherium` command in a folder, which also holds its settings."""
    command, env = [*_PYTHON, "-m", "desktop", *map(str, words)], _environment(checkout)
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


class Release:
    """An older checkout as an opponent. Its games begin with the heading of one that it saved."""

    def __init__(self, checkout):
        self._folder = TemporaryDirectory()
        self._process = subprocess.Popen(
            [*_PYTHON, "-c", _COMMANDS],
            cwd=self._folder.name,
            env=_environment(checkout),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self._ask("simulate", "--operation=tutorial", "--players=random,random", "--out=saved")
        (self._file,) = Path(self._folder.name, "saved").iterdir()
        self._heading = json.loads(self._file.read_bytes().splitlines()[0])
        self._start = saves.load(self._file, AETHERIUM).record.start

    def _ask(self, *words):
        print(json.dumps([*map(str, words), "--json"]), file=self._process.stdin, flush=True)
        lines = [*takewhile(lambda line: line != "done\n", self._process.stdout)]
        return json.loads(lines[0])

    def _ask_about(self, record, command, *flags):
        heading = json.dumps(self._heading | {"seed": record.seed})
        self._file.write_text(f"{heading}\n{saves.dump_lines(saves.played(record))}", "utf-8")
        return self._ask(command, self._file, *flags)

    def new_game(self, seed):
        return Record(AETHERIUM, self._start, seed)

    def hint(self, record, level, seed):
        """The actions that its computer would take next."""
        lines = self._ask_about(record, "hint", "--level", level, "--seed", seed)["actions"]
        return [saves.read_line(line, AETHERIUM, []) for line in lines]

    def winner(self, record):
        """Who has won, by its referee."""
        return self._ask_about(record, "replay")["winner"]


release = cache(Release)  # one for each process
