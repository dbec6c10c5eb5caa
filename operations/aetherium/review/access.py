"""Whether the computer may advise on a game."""

from operations.aetherium.play.game import Position
from operations.aetherium.remote.match import Match
from operations.core.record import Record
from operations.core.rules import refuse


def for_advice(record: Record[Position]) -> Record[Position]:
    """The game, unsealed if it was with a friend and is over. Raises Refusal or Rejected."""
    if not record.posts:
        return record
    match = Match(record)
    if not match.aids_allowed:
        raise refuse("turn", "Until a game with a friend is over, advice needs their consent.")
    return record.reveal(match.unsealed)
