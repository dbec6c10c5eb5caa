"""How to take a Node, a Pylon, the cache or an objective, for a player who cannot yet."""

from collections.abc import Iterator

from geometry.squares import Square
from operations.aetherium.model.goal_text import outcome
from operations.aetherium.model.goals import HOSTILE, Feat, Fixture, Goal, Moment, What
from operations.aetherium.model.layout import Player
from operations.aetherium.model.table import Table
from operations.aetherium.play import capturing, objectives
from operations.aetherium.play.state import Play
from operations.core.text import counted

_DOWNLOADING = (
    "start a model's activation beside the Node, and end it with that model doing nothing"
)
ROUND = "A player recalibrates after the last card of their PAD."


def _capturing(table: Table, piece: Fixture) -> str:
    rules = table.rules
    cs = rules.capture_cs(node=piece is Fixture.NODE)
    more = f"{rules.contested_cs} more if your opponent controls it"
    return f"From beside it, capture a {piece.capitalize()} for {cs} CS, or {more}."


def _escaping(table: Table) -> str:
    return (
        f"carry it beside a Pylon that you control, and escape for {table.pack.house.escape_cs} CS"
    )


def _how(feat: Feat, table: Table) -> str:
    if feat.piece:
        return _capturing(table, feat.piece)
    getting_there = "Push or pull them there." if feat.enemy else "End a move there."
    return {
        What.CONTROLS: "Have more programs in it than your opponent has.",
        What.IS_IN: f"{getting_there} Any part of one model's base is enough.",
        What.DELETES: "Attack each model of a program until it has no stability left.",
        What.DAMAGES: "Attack. A repair takes the count back.",
        What.ATTACKS: "A miss counts too.",
        What.SURVIVES: "Keep a model of it from being deleted.",
        What.CARRIES: f"To download the cache, {_DOWNLOADING}.",
        What.ESCAPES: f"To download the cache, {_DOWNLOADING}. Then {_escaping(table)}.",
        What.BY_HAND: "The players judge this themselves, and set its counter.",
    }[feat.what]


def for_goal(goal: Goal, table: Table) -> str:
    """What a goal is worth, and how to meet it."""
    lines = list(dict.fromkeys(_how(feat, table) for feat in goal.feats))
    if goal.scores:
        when = {
            Moment.END: "when the game ends",
            Moment.AT_ONCE: "as soon as it is done",
            Moment.RECALIBRATION: "at those recalibrations; what the next would add is in brackets",
        }[goal.when]
        lines.insert(0, f"Worth {outcome(goal)}, {when}.")
    return " ".join([*lines, ROUND] if goal.streak else lines)


def for_fixture(state: Play, index: int, player: Player) -> list[str]:
    """A Node or Pylon: how to capture it, and what it is good for."""
    node, lines = index < state.server.node_count, []
    if state.control[index] != player:
        cs = capturing.capture_cost(state, index, player)
        lines.append(f"To capture it, stand beside it with {cs} CS to spend.")
    goals = (g for g in objectives.scoring(state) if g.piece and g.each and player in g.players)
    gains = [counted(g.points, "point") for g in goals if index in objectives.pieces(state, g)]
    if node and state.house.ram_per_node:
        gains.append(f"{state.house.ram_per_node} more RAM a round")
    return [*lines, f"It is worth {' and '.join(gains)}."] if gains else lines


def cache_squares(state: Play) -> tuple[Square, ...]:
    """Where the cache is: all of its Node, its carrier's square, or where it dropped."""
    cache = state.cache
    if cache is None:
        return ()
    if cache.carrier is not None:
        carrier = state.models[cache.carrier]
        return (carrier.at,) if carrier.bit else ()
    return (cache.dropped,) if cache.dropped else state.layout.nodes[0].footprint.squares()


def for_cache(state: Play, player: Player) -> str:
    assert state.cache
    if state.cache.carrier is None:
        if state.cache.dropped:
            cs = state.house.pick_up_cs
            return f"The cache lies here. Pick it up for {cs} CS, from this square or beside it."
        return f"The cache is inside. To download it, {_DOWNLOADING}."
    if state.models[state.cache.carrier].player == player:
        return f"It has the cache: {_escaping(state.table)}."
    return "It has the cache, and drops it if it is deleted."


def _places(state: Play, feat: Feat, player: Player) -> Iterator[Square]:
    if feat.piece:
        for index in objectives.pieces(state, feat):
            yield from state.server.fixtures[index].footprint.squares()
    elif feat.what in (What.CARRIES, What.ESCAPES):
        yield from cache_squares(state)
    elif feat.zone:
        yield from state.server.grid.squares(state.zone(feat.zone))
    about_models = feat.what in (*HOSTILE, What.SURVIVES) or feat.kind or feat.program
    for model in objectives.named(state, feat, player) if about_models else ():
        yield from model.footprint.squares() if model.bit else ()


def squares_for(state: Play, goal: Goal, player: Player) -> list[Square]:
    """Where a goal is met, and where those stand whom it names. A shared goal is this player's."""
    return [at for feat in goal.feats for at in _places(state, feat, goal.player or player)]
