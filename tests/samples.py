"""Games and voyages of any length, played at random, for tests and benchmarks of their files."""

from random import Random

from operations.aetherium.computer.choosing import random_action
from operations.aetherium.model.pack import built_in
from operations.aetherium.play.game import AETHERIUM, new_game
from operations.aetherium.play.seats import to_act
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin
from operations.coiled import pack as coiled_pack
from operations.coiled.actions import VoyageStart
from operations.coiled.autopilot import sensible_actions
from operations.coiled.game import VOYAGE
from operations.core.record import Record
from operations.core.tree import Step


def next_action(record, random):
    """None before a game, after it, or while a secret is awaited. A voyage goes on for ever."""
    if record.state.roll:
        return record.throw()
    if record.game is VOYAGE:
        return sensible_actions(record.state)[0]
    if isinstance(record.state, Play) and record.state.phase in (Phase.SHOWING, Phase.DRAWING):
        return None
    return random_action(record.state, random) if to_act(record.state) else None


def play_on(record, actions, seed=1):
    random = Random(seed)
    for _ in range(actions):
        if (action := next_action(record, random)) is None:
            break
        record.act(action)
    return record


def game(actions, seed=1, operation=None, pack=None, layout=None):
    record = new_game(pack or built_in(), seed)
    record.act(default_begin(pack or built_in(), operation, layout))
    return play_on(record, actions - 1, seed)


def voyage(actions, seed=1, pack=None):
    return play_on(
        Record(VOYAGE, VoyageStart(pack=pack or coiled_pack.built_in()), seed), actions, seed
    )


GAMES = {each.format: each for each in (AETHERIUM, VOYAGE)}


def moves_of(line):
    """The actions of a record or a cursor, or those that lead to a step."""
    steps = line.line() if isinstance(line, Step) else line.steps
    return tuple(step.action for step in steps)
