"""The computer of commit f6ea9f1, playing from its own checkout and by its own referee."""

import json
import sys
from subprocess import PIPE, Popen

from operations.aetherium.play.game import AETHERIUM
from operations.storage import saves

# It is sent the lines of a save, and questions. It answers each question with one line.
_PLAYER = """
import json, sys
from operations.core import saves
from operations.play import game
from operations.players.computer import choose, chooser
from operations.setup.pack import built_in
from operations.setup.table import Seat

record = game.new_game(built_in(), int(sys.argv[1]))
print(saves.dumps(record), end="", flush=True)
for line in map(json.loads, sys.stdin):
    if "do" in line:
        record.act(saves._read_line(line, record.game, []))
    elif "level" in line:
        view = game.view(record.state, chooser(record.state))
        actions = choose(Seat(line["level"]), view, line["seed"]).actions
        print(json.dumps(saves.dump_lines(actions).splitlines()), flush=True)
    else:
        print(json.dumps(record.state.outcome.winner), flush=True)
"""


class Release:
    """`record` is a game that the release has begun. It follows whatever is played there."""

    def __init__(self, folder, seed):
        command = [sys.executable, "-E", "-c", _PLAYER, str(seed)]
        self._process = Popen(command, cwd=folder, stdin=PIPE, stdout=PIPE, encoding="utf-8")
        self.record = saves.loads(self._process.stdout.readline(), AETHERIUM, folder).record
        self._told = 0

    def _ask(self, **question):
        news = saves.dump_lines(step.action for step in self.record.steps[self._told :])
        self._told = len(self.record.steps)
        print(news + json.dumps(question), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def choose(self, level, seed):
        lines = self._ask(level=level, seed=seed)
        return [saves.read_line(json.loads(line), AETHERIUM, []) for line in lines]

    def winner(self):
        """The last question."""
        with self._process:
            return self._ask()
