"""What is worth having in an Operation, read from its triggers and scoring terms."""

from msgspec import Struct

from operations.aetherium.model.layout import PLAYERS
from operations.aetherium.model.pack import Kind, Per, When
from operations.aetherium.play import objectives
from operations.aetherium.play.state import Play


class GoalValues(Struct):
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


def goal_values(state: Play) -> GoalValues:
    operation = state.table.operation
    rounds = min(each.count for each in operation.triggers if each.when is When.RECALIBRATIONS)
    draws, cards = _draws(state, rounds), max(len(side.order) for side in state.sides)
    fade = min(1, draws / (3 * cards or 1))
    values = GoalValues(0, draws, fade, [0, 0], [0, 0], dict.fromkeys(Kind, 0))
    fielded = [card.kind for cards in state.table.collectives for card in cards]
    functions = max(1, fielded.count(Kind.FUNCTION) / 2)
    numbers = state.server.node_count, len(state.layout.pylons)
    for term in objectives.terms(state):
        per, points, times = term.per, term.points, 1.0
        if per in (Per.NODE, Per.PYLON):
            kind, left = per is Per.PYLON, 1.0
            if term.recalibrations:
                left = sum(max(0, term.recalibrations - len(s.tallies)) for s in state.sides) / 2
                values.held[kind] += points * min(left, 1) * 0.4
                left -= min(left, 1) * 0.4
            values.contested[kind] += points * left
            times = numbers[kind] * (0.5 if kind else 1) * (term.recalibrations * 0.6 or 1)
        elif per in objectives.DELETIONS:
            values.lives[objectives.DELETIONS[per]] += points
        elif per is Per.AVATAR_IN_PLAY:
            values.lives[Kind.AVATAR] += points
        elif per in (Per.FUNCTION_IN_PLAY, Per.ALL_FUNCTIONS_DELETED):
            values.lives[Kind.FUNCTION] += points / functions
            times = 0.5
        elif per is Per.AVATAR_DAMAGE:
            values.avatar_damage, times = values.avatar_damage + points, 6
        elif per is Per.CACHE_HELD:
            values.cache_held, times = values.cache_held + points, 0.5
        else:
            values.cache_escaped, times = values.cache_escaped + points, 0.5
        values.span += abs(points) * times
    values.span = values.span or 1
    _add_triggers(values, state)
    return values


def _add_triggers(values: GoalValues, state: Play) -> None:
    """What leads to an outright win is worth more the nearer it has come."""
    span = values.span
    values.held[0] += 0.02 * span * values.fade * state.house.ram_per_node
    for trigger in state.table.operation.triggers:
        if trigger.when is When.AVATAR_DELETED and trigger.wins:
            values.lives[Kind.AVATAR] += span
        elif trigger.when is When.CACHE_ESCAPED and trigger.wins:
            values.cache_escaped += 2 * span
        elif trigger.when is When.NODE_HELD and trigger.wins and values.draws:
            running = max(objectives.streak(state, player) for player in PLAYERS)
            nearness = ((running + 1) / trigger.count) ** 2
            values.contested[0] += 0.5 * span * nearness
            values.held[0] += 0.3 * span * nearness
        elif trigger.when is When.CONTROL and trigger.wins:
            for kind, (wanted, share) in enumerate(((trigger.nodes, 0.5), (trigger.pylons, 0.2))):
                if wanted:
                    values.contested[kind] += share * span / wanted
                    values.held[kind] += 0.4 * share * span / wanted
