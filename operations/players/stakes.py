"""What is worth having in an Operation, read from its triggers and scoring terms."""

from msgspec import Struct

from operations.play import objectives
from operations.play.state import Play
from operations.setup.layout import PLAYERS
from operations.setup.pack import Kind, Per, When


class Stakes(Struct):
    """All in victory points. A pair is for a Node, then a Pylon."""

    span: float  # about as much as one side could get ahead by
    draws: int  # how many more cards each player draws, if nothing ends the game early
    fade: float  # from 1 at the start to 0 at the end: how much the future matters
    contested: list[float]  # for control in the long run
    held: list[float]  # for control now
    lives: dict[Kind, float]  # for deleting a program
    avatar_damage: float = 0
    cache_held: float = 0
    cache_escaped: float = 0


def _draws(state: Play, rounds: int) -> int:
    """The active program has been drawn already."""
    return max(
        0,
        *(
            len(side.pad) + (rounds - len(side.tallies) - 1) * len(side.order)
            for side in state.sides
        ),
    )


def stakes_of(state: Play) -> Stakes:
    operation = state.table.operation
    rounds = min(each.count for each in operation.triggers if each.when is When.RECALIBRATIONS)
    draws, cards = _draws(state, rounds), max(len(side.order) for side in state.sides)
    fade = min(1, draws / (3 * cards or 1))
    stakes = Stakes(0, draws, fade, [0, 0], [0, 0], dict.fromkeys(Kind, 0))
    fielded = [card.kind for cards in state.table.collectives for card in cards]
    functions = max(1, fielded.count(Kind.FUNCTION) / 2)
    numbers = state.server.node_count, len(state.layout.pylons)
    for term in objectives.terms(state):
        per, points, times = term.per, term.points, 1.0
        if per in (Per.NODE, Per.PYLON):
            kind, left = per is Per.PYLON, 1.0
            if term.recalibrations:
                left = sum(max(0, term.recalibrations - len(s.tallies)) for s in state.sides) / 2
                stakes.held[kind] += points * min(left, 1) * 0.4
                left -= min(left, 1) * 0.4
            stakes.contested[kind] += points * left
            times = numbers[kind] * (0.5 if kind else 1) * (term.recalibrations * 0.6 or 1)
        elif per in objectives.DELETIONS:
            stakes.lives[objectives.DELETIONS[per]] += points
        elif per is Per.AVATAR_IN_PLAY:
            stakes.lives[Kind.AVATAR] += points
        elif per in (Per.FUNCTION_IN_PLAY, Per.ALL_FUNCTIONS_DELETED):
            stakes.lives[Kind.FUNCTION] += points / functions
            times = 0.5
        elif per is Per.AVATAR_DAMAGE:
            stakes.avatar_damage, times = stakes.avatar_damage + points, 6
        elif per is Per.CACHE_HELD:
            stakes.cache_held, times = stakes.cache_held + points, 0.5
        else:
            stakes.cache_escaped, times = stakes.cache_escaped + points, 0.5
        stakes.span += abs(points) * times
    stakes.span = stakes.span or 1
    _add_triggers(stakes, state)
    return stakes


def _add_triggers(stakes: Stakes, state: Play) -> None:
    """What leads to an outright win is worth more the nearer it has come."""
    span = stakes.span
    stakes.held[0] += 0.02 * span * stakes.fade * state.house.ram_per_node
    for trigger in state.table.operation.triggers:
        if trigger.when is When.AVATAR_DELETED and trigger.wins:
            stakes.lives[Kind.AVATAR] += span
        elif trigger.when is When.CACHE_ESCAPED and trigger.wins:
            stakes.cache_escaped += 2 * span
        elif trigger.when is When.NODE_HELD and trigger.wins and stakes.draws:
            running = max(objectives.streak(state, player) for player in PLAYERS)
            nearness = ((running + 1) / trigger.count) ** 2
            stakes.contested[0] += 0.5 * span * nearness
            stakes.held[0] += 0.3 * span * nearness
        elif trigger.when is When.CONTROL and trigger.wins:
            for kind, (wanted, share) in enumerate(((trigger.nodes, 0.5), (trigger.pylons, 0.2))):
                if wanted:
                    stakes.contested[kind] += share * span / wanted
                    stakes.held[kind] += 0.4 * share * span / wanted
