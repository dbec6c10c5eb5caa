"""When the computer gives a game up."""

from operations.aetherium.computer.advice import chance
from operations.aetherium.computer.clock import activations_left
from operations.aetherium.computer.futures import undrawn
from operations.aetherium.model.layout import opponent
from operations.aetherium.play import foregone
from operations.aetherium.play.state import Phase, Play

_HOPE = 0.01  # the least chance to win for which a last program fights on
_OUTNUMBERED = 3  # enemy programs against that one
_WORTH_SPARING = 3  # activations; with fewer left, it lets the game end by itself


def is_hopeless(view: Play) -> bool:
    """Whether the acting player cannot win, or has only one program left and next to no chance."""
    if view.phase is not Phase.ACTING or activations_left(undrawn(view)) < _WORTH_SPARING:
        return False
    enemy, side = opponent(view.player), view.side(view.player)
    if foregone.certain_winner(view) == enemy:
        return True
    alone = len(side.deleted) == len(view.table.cards(view.player)) - 1 > 0
    if not alone or len(view.side(enemy).order) < _OUTNUMBERED:
        return False
    return (chance(view) if view.player == 1 else 1 - chance(view)) < _HOPE
