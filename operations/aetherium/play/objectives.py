"""Judging an Operation's goals: what each counts, the score, and the end of the game."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from operations.aetherium.model.cards import Kind
from operations.aetherium.model.goals import WIPE_OUT, Feat, Fixture, Goal, Moment, What
from operations.aetherium.model.layout import PLAYERS, Layout, Player, opponent
from operations.aetherium.model.operation import Operation
from operations.aetherium.play.events import Ended, Log, Voided
from operations.aetherium.play.state import (
    NO_PROGRAM,
    OUT_OF_ROUNDS,
    Cause,
    Model,
    Outcome,
    Phase,
    Play,
    Scored,
    Status,
)


class Progress(Struct, frozen=True):
    """How near each player is to a goal that wins or ends."""

    goal: Goal
    have: tuple[int, int]
    need: tuple[int, int]


class _Sorted(Struct, frozen=True):
    """An Operation's goals, by how they are judged."""

    deciding: tuple[Goal, ...]  # those that win, and then those that end
    in_order: tuple[Goal | None, ...]  # of judging during play. None is running out of rounds.
    latched: tuple[Goal, ...]
    tallied: tuple[Goal, ...]  # at recalibrations, after the Nodes and the Pylons


@lru_cache(maxsize=128)
def _sorted(goals: tuple[Goal, ...]) -> _Sorted:
    wins = [goal for goal in goals if goal.wins]
    ends = [goal for goal in goals if not (goal.wins or goal.scores)]
    usual = (
        g.wipes_out and g.when is Moment.AT_ONCE and not (g.player or g.also) for g in wins + ends
    )
    if not any(usual):
        ends.append(WIPE_OUT)
    return _Sorted(
        (*wins, *ends),
        (*(goal for goal in wins if goal.when is not Moment.END), None, *ends),
        tuple(goal for goal in goals if goal.latched),
        tuple(g for g in goals if g.when is Moment.RECALIBRATION and not g.plain_piece),
    )


def deciding(operation: Operation) -> tuple[Goal, ...]:
    """The goals that win, then those that end the game, including the loss of every program."""
    return _sorted(operation.goals).deciding


def needs_watching(operation: Operation) -> bool:
    """Whether its goals can be met by more than a capture, a deletion or an escape."""
    return any(
        feat.what is What.ATTACKS
        or goal.latched
        or (goal.when is Moment.AT_ONCE and (feat.zone or feat.what in _RESTLESS))
        for goal in operation.goals
        for feat in goal.feats
    )


_RESTLESS = What.DAMAGES, What.CARRIES, What.BY_HAND


def has_in_play(state: Play, player: Player, kind: Kind) -> bool:
    order = state.side(player).order
    return any(card.kind is kind and card.id in order for card in state.table.cards(player))


def named(state: Play, feat: Feat, player: Player) -> list[Model]:
    """The models that a player's feat is about, in play or not."""
    owner = feat.whose(player)
    return [model for model in state.models if model.player == owner and feat.names(model.card)]


def pieces(state: Play, feat: Feat) -> list[int]:
    """The Nodes or Pylons that a feat is about, as indices into `control`."""
    server, nodes = state.server, state.server.node_count
    kind = range(nodes) if feat.piece is Fixture.NODE else range(nodes, len(state.control))
    zone = state.zone(feat.zone) if feat.zone else server.grid.all
    return [index for index in kind if server.grid.block(*server.fixtures[index].footprint) & zone]


def _programs_in(state: Play, zone: int, player: Player) -> int:
    return len(
        {model.card.id for model in state.models if model.bit & zone and model.player == player}
    )


def amount(state: Play, feat: Feat, player: Player) -> int:
    """How many of what a feat counts a player has now."""
    what = feat.what
    if what is What.DELETES:
        deleted = state.sides[2 - player].deleted
        return sum(map(feat.names, deleted)) if deleted else 0
    if what is What.CONTROLS:
        if not feat.zone:
            return state.holdings(player)[feat.piece is Fixture.PYLON]
        if feat.piece:
            return [state.control[index] for index in pieces(state, feat)].count(player)
        zone = state.zone(feat.zone)
        return int(_programs_in(state, zone, player) > _programs_in(state, zone, opponent(player)))
    if what is What.BY_HAND:
        assert isinstance(feat, Goal)
        return state.side(player).counters[state.table.operation.goals.index(feat)]
    if what in (What.CARRIES, What.ESCAPES):
        if state.cache is None or state.cache.carrier is None:
            return 0
        carrier = state.models[state.cache.carrier]
        status = Status.PRESENT if what is What.CARRIES else Status.ESCAPED
        return int(
            carrier.player == player and carrier.status is status and feat.names(carrier.card)
        )
    models = named(state, feat, player)
    if what is What.DAMAGES:
        return sum(max(0, model.card.stability - model.stability) for model in models)
    if what is What.IS_IN:
        zone = state.zone(feat.zone)
        return len({m.card.id for m in models if m.bit & zone and feat.facing in (None, m.facing)})
    if what is What.ATTACKS:
        return len({model.card.id for model in models if state.attacked >> model.id & 1})
    return len({model.card.id for model in models if model.in_play})


def needed(state: Play, feat: Feat, player: Player) -> int:
    """The amount at which a feat is met. "All" of nothing is never met."""
    if not feat.all:
        return feat.least or 1
    if feat.what is What.CONTROLS:
        return len(pieces(state, feat)) or 1 if feat.piece else 1
    cards = state.table.collectives[feat.whose(player) - 1]
    return sum(map(feat.names, cards)) or 1 if feat.kind or feat.program else len(cards)


def towards(state: Play, goal: Goal, player: Player) -> tuple[int, int]:
    """How much of a goal's feats a player has done as things stand, and how much there is."""
    have = need = 0
    for feat in goal.feats:
        takes, done = needed(state, feat, player), amount(state, feat, player)
        have, need = have + (done if done < takes else takes), need + takes
    return have, need


def count_now(state: Play, goal: Goal, player: Player) -> int:
    """How many times a goal would count, if it were judged now."""
    if goal.player not in (None, player):
        return 0
    if goal.each:
        return amount(state, goal, player)
    have, need = towards(state, goal, player)
    return int(have >= need)


def tally(state: Play, player: Player) -> tuple[int, ...]:
    """The counts that are stored when a player recalibrates, for the goals that read them."""
    others = _sorted(state.table.operation.goals).tallied
    return (*state.holdings(player), *[count_now(state, goal, player) for goal in others])


def _history(state: Play, goal: Goal, player: Player) -> list[int]:
    """What a goal counted at each of a player's recalibrations."""
    if piece := goal.plain_piece:
        column = int(piece is Fixture.PYLON)
    else:
        column = 2 + _sorted(state.table.operation.goals).tallied.index(goal)
    return [each[column] for each in state.sides[player - 1].tallies]


def with_counter(state: Play, goal: Goal, player: Player, count: int) -> Play:
    side, index = state.side(player), state.table.operation.goals.index(goal)
    counters = (*side.counters[:index], count, *side.counters[index + 1 :])
    return state.with_side(player, replace(side, counters=counters))


def count(state: Play, goal: Goal, player: Player) -> int:
    """How many times a player scores a goal."""
    if goal.player not in (None, player):
        return 0
    if goal.when is Moment.END:
        return count_now(state, goal, player)
    operation = state.table.operation
    if goal.when is Moment.AT_ONCE:
        return state.side(player).counters[operation.goals.index(goal)]
    return sum(_history(state, goal, player)[goal.first - 1 : operation.last_scoring(goal)])


def _applies(goal: Goal, nodes: int) -> bool:
    return all(feat.nodes_needed <= nodes for feat in goal.feats)


def scoring(state: Play) -> list[Goal]:
    """The goals that score on this Server."""
    nodes = state.server.node_count
    return [goal for goal in state.table.operation.goals if goal.scores and _applies(goal, nodes)]


def itemised(state: Play) -> tuple[Scored, ...]:
    items = [
        Scored(goal, goal.points, (count(state, goal, 1), count(state, goal, 2)))
        for goal in scoring(state)
    ]
    awarded = state.sides[0].awarded, state.sides[1].awarded
    return (*items, Scored(None, 1, awarded)) if any(awarded) else tuple(items)


def score(state: Play) -> tuple[int, int]:
    points = [item.points for item in itemised(state)]
    return sum(first for first, _ in points), sum(second for _, second in points)


def rounds(state: Play) -> tuple[int, int]:
    """This round's number, and the last's. A round ends when both players have recalibrated."""
    last, done = state.table.operation.rounds, [side.recalibrations for side in state.sides]
    if state.outcome and (cause := state.outcome.cause).goal and cause.goal.streak:
        done[cause.player - 1] -= 1  # the recalibration that wins begins no round
    return min(min(done) + 1, last), last


def standing(state: Play, goal: Goal, player: Player) -> tuple[int, int]:
    """What a player has towards a goal that wins or ends, and what it takes."""
    if goal.player not in (None, player):
        return 0, 1
    if goal.when is not Moment.RECALIBRATION:
        return towards(state, goal, player)
    running = 0
    for met in _history(state, goal, player):
        running = running + 1 if met else 0
    return running, goal.in_a_row


def progress(state: Play) -> list[Progress]:
    found = []
    for goal in deciding(state.table.operation):
        if _applies(goal, state.server.node_count):
            (have, need), (have_2, need_2) = (standing(state, goal, p) for p in PLAYERS)
            found.append(Progress(goal, (have, have_2), (need, need_2)))
    return found


def voided(operation: Operation, layout: Layout) -> Iterator[Voided]:
    """An event for each goal, or the cache, that lapses for want of Nodes on the Server."""
    nodes = len(layout.nodes)
    if operation.cache and not nodes:
        yield Voided(part=None, nodes=nodes)
    yield from (Voided(part=g, nodes=nodes) for g in operation.goals if not _applies(g, nodes))


def _reached(state: Play, goal: Goal) -> list[Player]:
    reached = []
    for player in PLAYERS:
        have, need = standing(state, goal, player)
        if have >= need:
            reached.append(player)
    return reached


def ended(
    state: Play, cause: Cause, log: Log, decided: bool = False, winner: Player | None = None
) -> Play:
    """Stop play. Unless the result is `decided`, a goal for the end gives it, or else the score."""
    first, second = total = score(state)
    won_by = None
    for goal in deciding(state.table.operation):
        if not decided and goal.when is Moment.END and len(reached := _reached(state, goal)) == 1:
            decided, winner, won_by = True, reached[0], goal
    if not decided:
        winner = None if first == second else 1 if first > second else 2
    outcome = Outcome(winner, cause, decided, total, itemised(state), won_by)
    log.append(Ended(winner, outcome=outcome))
    return replace(state, phase=Phase.OVER, activation=None, outcome=outcome)


def checked(state: Play, log: Log) -> Play:
    """Keep the points that are scored at once, and end the game if it is over."""
    if state.outcome:
        return state
    operation, (one, two) = state.table.operation, state.sides
    goals = _sorted(operation.goals)
    for latched in goals.latched:
        for player in latched.players:
            if (now := count_now(state, latched, player)) > count(state, latched, player):
                state = with_counter(state, latched, player, now)
    for goal in goals.in_order:
        if goal is None:
            if len(one.tallies) >= operation.rounds <= len(two.tallies):
                return ended(state, Cause(OUT_OF_ROUNDS), log)
        elif goal is WIPE_OUT and one.order and two.order:
            continue  # as it nearly always is, and this check follows most actions
        elif reached := _reached(state, goal):
            cause = Cause(goal.reason, reached[0], goal)
            return ended(state, cause, log, goal.wins and len(reached) == 1, reached[0])
    for player in PLAYERS:
        if not state.side(player).order:
            return ended(state, Cause(NO_PROGRAM, player), log)
    return state
