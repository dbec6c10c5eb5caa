"""The named parts that an Operation is built from: triggers and scoring terms."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from operations.aetherium.model.layout import PLAYERS, Layout, Player, opponent
from operations.aetherium.model.pack import Kind, Operation, Per, Term, Trigger, When
from operations.aetherium.play.events import Ended, Log, Voided
from operations.aetherium.play.state import NO_PROGRAM, Cause, Outcome, Phase, Play, Scored, Status

DELETIONS = {
    Per.AVATAR_DELETED: Kind.AVATAR,
    Per.FUNCTION_DELETED: Kind.FUNCTION,
    Per.SUBROUTINE_DELETED: Kind.SUBROUTINE,
}
SURVIVALS = {Per.AVATAR_IN_PLAY: Kind.AVATAR, Per.FUNCTION_IN_PLAY: Kind.FUNCTION}
_WIPE_OUT = Trigger(when=When.COLLECTIVE_DELETED)


class Progress(Struct, frozen=True):
    """How near each player is to a trigger."""

    trigger: Trigger
    have: tuple[int, int]
    need: tuple[int, int]


def has_in_play(state: Play, player: Player, kind: Kind) -> bool:
    order = state.side(player).order
    return any(card.kind is kind and card.id in order for card in state.table.cards(player))


def _deleted(state: Play, player: Player, kind: Kind) -> int:
    return [card.kind for card in state.sides[2 - player].deleted].count(kind)


def _with_cache(state: Play, player: Player, status: Status) -> int:
    if state.cache is None or state.cache.carrier is None:
        return 0
    carrier = state.models[state.cache.carrier]
    return carrier.player == player and carrier.status is status


def count(state: Play, term: Term, player: Player) -> int:
    """How many times a player scores a term."""
    per = term.per
    if per in (Per.NODE, Per.PYLON):
        banked = state.side(player).tallies[: term.recalibrations]
        tallies = banked if term.recalibrations else [state.holdings(player)]
        return sum(tally[per is Per.PYLON] for tally in tallies)
    if per in DELETIONS:
        return _deleted(state, player, DELETIONS[per])
    if per in SURVIVALS:
        return int(has_in_play(state, player, SURVIVALS[per]))
    if per is Per.ALL_FUNCTIONS_DELETED:
        fielded = sum(card.kind is Kind.FUNCTION for card in state.table.cards(opponent(player)))
        return int(0 < fielded == _deleted(state, player, Kind.FUNCTION))
    if per is Per.AVATAR_DAMAGE:
        avatars = (m for m in state.models if m.player != player and m.card.kind is Kind.AVATAR)
        return sum(max(0, model.card.stability - model.stability) for model in avatars)
    status = Status.PRESENT if per is Per.CACHE_HELD else Status.ESCAPED
    return int(_with_cache(state, player, status))


def _nodes_needed(part: Term | Trigger) -> int:
    if isinstance(part, Term):
        return part.per in (Per.NODE, Per.CACHE_HELD, Per.CACHE_ESCAPED)
    return part.nodes or part.when in (When.NODE_HELD, When.CACHE_ESCAPED)


def terms(state: Play) -> list[Term]:
    """The scoring terms that apply on this Server."""
    nodes = state.server.node_count
    return [term for term in state.table.operation.scoring if _nodes_needed(term) <= nodes]


def itemised(state: Play) -> tuple[Scored, ...]:
    items = [
        Scored(term, term.points, (count(state, term, 1), count(state, term, 2)))
        for term in terms(state)
    ]
    awarded = state.sides[0].awarded, state.sides[1].awarded
    return (*items, Scored(None, 1, awarded)) if any(awarded) else tuple(items)


def score(state: Play) -> tuple[int, int]:
    points = [item.points for item in itemised(state)]
    return sum(first for first, _ in points), sum(second for _, second in points)


def rounds(state: Play) -> tuple[int, int]:
    """This round's number, and the last's. A round ends when both players have recalibrated."""
    last = min(t.count for t in state.table.operation.triggers if t.when is When.RECALIBRATIONS)
    done = [side.recalibrations for side in state.sides]
    if state.outcome and (cause := state.outcome.cause).reason == When.NODE_HELD:
        done[cause.player - 1] -= 1  # the recalibration that wins begins no round
    return min(min(done) + 1, last), last


def streak(state: Play, player: Player) -> int:
    """At how many recalibrations in a row a player has held a Node."""
    running = 0
    for nodes, _ in state.side(player).tallies:
        running = running + 1 if nodes else 0
    return running


def standing(state: Play, trigger: Trigger, player: Player) -> tuple[int, int]:
    """What a player has towards a trigger, and what it takes."""
    match trigger.when:
        case When.RECALIBRATIONS:
            return len(state.side(player).tallies), trigger.count
        case When.NODE_HELD:
            return streak(state, player), trigger.count
        case When.CONTROL:
            nodes, pylons = state.holdings(player)
            have = min(nodes, trigger.nodes) + min(pylons, trigger.pylons)
            return have, trigger.nodes + trigger.pylons
        case When.AVATAR_DELETED:
            return _deleted(state, player, Kind.AVATAR), 1
        case When.COLLECTIVE_DELETED:
            enemy = opponent(player)
            return len(state.side(enemy).deleted), len(state.table.cards(enemy))
        case When.CACHE_ESCAPED:
            return int(_with_cache(state, player, Status.ESCAPED)), 1


def triggers(operation: Operation) -> tuple[Trigger, ...]:
    """An Operation's own, and the one that all have. Those that win outright are read first."""
    return _in_order(operation.triggers)


@lru_cache(maxsize=128)
def _in_order(own: tuple[Trigger, ...]) -> tuple[Trigger, ...]:
    listed = list(own)
    if not any(trigger.when is When.COLLECTIVE_DELETED for trigger in listed):
        listed.append(_WIPE_OUT)
    return tuple(sorted(listed, key=lambda trigger: not trigger.wins))


def progress(state: Play) -> list[Progress]:
    found = []
    for trigger in triggers(state.table.operation):
        if _nodes_needed(trigger) <= state.server.node_count:
            (have, need), (have_2, need_2) = (standing(state, trigger, p) for p in PLAYERS)
            found.append(Progress(trigger, (have, have_2), (need, need_2)))
    return found


def voided(operation: Operation, layout: Layout) -> Iterator[Voided]:
    """What does not apply, because the Server has too few Nodes."""
    nodes = len(layout.nodes)
    if operation.cache and not nodes:
        yield Voided(part=None, nodes=nodes)
    parts: tuple[Trigger | Term, ...] = (*operation.triggers, *operation.scoring)
    yield from (Voided(part=part, nodes=nodes) for part in parts if _nodes_needed(part) > nodes)


def ended(
    state: Play, cause: Cause, log: Log, decided: bool = False, winner: Player | None = None
) -> Play:
    """Stop play. Unless the result is `decided`, the score gives it."""
    first, second = total = score(state)
    if not decided:
        winner = None if first == second else 1 if first > second else 2
    outcome = Outcome(winner, cause, decided, total, itemised(state))
    log.append(Ended(winner, outcome=outcome))
    return replace(state, phase=Phase.OVER, activation=None, outcome=outcome)


def checked(state: Play, log: Log) -> Play:
    """The endgame check."""
    if state.outcome:
        return state
    for trigger in triggers(state.table.operation):
        reached = []
        for player in PLAYERS:
            have, need = standing(state, trigger, player)
            if have >= need:
                reached.append(player)
        if reached and len(reached) > (trigger.when is When.RECALIBRATIONS):
            cause = Cause(trigger.when.value, reached[0], trigger)
            return ended(state, cause, log, trigger.wins and len(reached) == 1, reached[0])
    for player in PLAYERS:
        if not state.side(player).order:
            return ended(state, Cause(NO_PROGRAM, player), log)
    return state
