"""Games to review."""

from pathlib import Path

from operations.aetherium.play import referee
from operations.aetherium.play.actions import EndActivation
from operations.aetherium.play.game import AETHERIUM
from operations.core.record import Record
from operations.core.tree import Step
from operations.storage import saves
from tests.operations.aetherium.play.scenes import Scene
from tests.released import REPLAYS

QUICK = 30  # positions for a verdict


def stored(name):
    return saves.load(REPLAYS / f"{name}.aetherium", AETHERIUM).record


def case(name):
    """A game that a person played against the computer."""
    return saves.load(Path(__file__).parent / "cases" / f"{name}.aetherium", AETHERIUM).record


def replayed(record, actions):
    again = Record(record.game, record.start, record.seed)
    for action in actions:
        again.act(action)
    return again


class Recorded(Scene):
    """With the steps that a record would hold, from the first draw on."""

    steps = None

    def __init__(self, *sides, **more):
        super().__init__(*sides, **more)
        self.steps = [Step(EndActivation(), self.state, tuple(self.events), None, 0)]

    def do(self, *actions):
        for action in actions:
            if self.steps is not None:
                state, events = referee.apply(self.state, action)
                self.steps.append(Step(action, state, events, self.state.roll, 0))
            super().do(action)
        return self
