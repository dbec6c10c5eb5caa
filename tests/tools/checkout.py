"""A checkout of the project, used only through its documented commands."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from operations.aetherium.play.game import AETHERIUM
from operations.storage import saves


def run(checkout, *words, folder):
    """Runs its `aetherium` command in a folder, which also holds its settings."""
    env = os.environ | {"PYTHONPATH": str(Path(checkout).resolve()), "AETHERIUM_HOME": "home"}
    command = [sys.executable, "-B", "-X", "utf8", "-m", "desktop", *map(str, words)]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


def _ask(checkout, record, command, *flags):
    with TemporaryDirectory() as folder:
        saves.save(record, Path(folder, "game.aetherium"))
        done = run(checkout, command, "game.aetherium", "--json", *flags, folder=folder)
    if done.returncode:
        raise RuntimeError(f"`aetherium {command}` failed in {checkout}: {done.stderr}")
    return json.loads(done.stdout)


def hint(checkout, record, level, seed):
    """The actions that its computer would take next."""
    lines = _ask(checkout, record, "hint", "--level", level, "--seed", seed)["actions"]
    return [saves.read_line(line, AETHERIUM, []) for line in lines]


def winner(checkout, record):
    """Who has won, by its referee."""
    return _ask(checkout, record, "replay")["winner"]
