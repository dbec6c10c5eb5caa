"""Any Operation that the language can say is played to its end, and replays alike."""

from random import Random

import pytest

from operations.aetherium.computer.match import play_game
from operations.aetherium.model.table import Seat
from operations.aetherium.play import foregone, guidance, wording
from operations.aetherium.play.game import AETHERIUM
from operations.aetherium.play.state import Play
from operations.storage import saves
from tests.operations.aetherium.play.test_random_games import GAMES
from tests.operations.aetherium.random_operations import random_pack


@pytest.mark.parametrize("seed", range(max(30, GAMES)))
def test_a_random_operation_ends_replays_and_is_never_called_too_early(seed):
    pack = random_pack(Random(seed))
    [operation] = pack.operations
    seats = Seat.EASY if seed % 5 == 0 else Seat.RANDOM, Seat.RANDOM
    record = play_game(pack, operation.id, seats, seed)
    end = record.state
    opened = saves.loads(saves.dumps(record), AETHERIUM, "game")
    assert (opened.damage, opened.warnings) == (None, [])
    assert opened.record.state == end
    positions = [step.state for step in record.steps if isinstance(step.state, Play)]
    assert {foregone.certain_winner(each) for each in positions[::3]} <= {None, end.outcome.winner}
    assert all(wording.tell(event, step.state) for step in record.steps for event in step.events)
    assert len(wording.briefing(operation, pack)) > len(operation.goals)
    assert all(guidance.for_goal(goal, end.table) for goal in operation.goals)
