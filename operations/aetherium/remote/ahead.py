"""The guest's opening choices, made as they join and played when each falls due.

On a ready Server the guest can load, lay their tokens and order their PAD before the diagnostics
roll. That saves three or more codes, and the game's record still has the order that the rules give.
The choices are made in a practice game that skips the roll and all that is the host's.
"""

import dataclasses
from typing import Final

from msgspec.structs import replace

from operations.aetherium.play import turns
from operations.aetherium.play.game import AETHERIUM, Position
from operations.aetherium.play.state import NO_TOKEN, Phase, Play
from operations.aetherium.setup.laying import Laying
from operations.aetherium.setup.loading import Loading
from operations.aetherium.setup.places import need_of
from operations.core.record import Record
from operations.core.rules import Action
from operations.core.tree import Events

GUEST: Final = 2


def is_possible(state: Position) -> bool:
    """Whether a game that has just begun has nothing left to lay."""
    return isinstance(state, Laying) and need_of(state.layout, state.table.pack) is None


def _apply(state: Position, action: Action) -> tuple[Position, Events]:
    after, events = AETHERIUM.apply(state, action)
    if isinstance(after, Laying):
        loading = Loading.begin(after.table, after.layout, GUEST)
        after = turns.begin(loading, []) if loading.done else replace(loading, waiting=(GUEST,))
    elif isinstance(after, Play) and after.phase is Phase.TOKENS:
        side = after.side(GUEST)
        if NO_TOKEN in side.tokens:
            after = replace(after, player=GUEST)
        elif len(side.order) > 1:
            after = replace(after, phase=Phase.ORDERING, player=GUEST)
    return after, events


def practice_game(game: Record[Position]) -> Record[Position]:
    """Where the guest chooses, for a game that has just begun."""
    practice = Record(dataclasses.replace(AETHERIUM, apply=_apply), game.start, game.seed)
    practice.act(game.tip.action)
    return practice


def is_choosing(state: Position) -> bool:
    """Whether the guest has more to choose in the practice game."""
    if isinstance(state, Play):
        return state.player == GUEST and state.phase in (Phase.TOKENS, Phase.ORDERING)
    return True
