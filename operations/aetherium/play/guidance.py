"""How to take a Node, a Pylon, the cache or an objective, for a player who cannot yet."""

from geometry.squares import Square
from operations.aetherium.model.layout import Player
from operations.aetherium.model.pack import Kind, Per, Term, Trigger, When
from operations.aetherium.model.table import Table
from operations.aetherium.play import capturing, objectives, wording
from operations.aetherium.play.state import Play
from operations.core.text import counted

_DELETING = "Attack it until it has no stability left."
_DOWNLOADING = (
    "start a model's activation beside the Node, and end it with that model doing nothing"
)
_ROUND = "A player recalibrates after the last card of their PAD."


def _capturing(table: Table, *kinds: Per) -> str:
    rules = table.rules
    prices = {
        Per.NODE: f"a Node for {rules.node_cs} CS",
        Per.PYLON: f"a Pylon for {rules.pylon_cs} CS",
    }
    more = f"{rules.contested_cs} more if your opponent controls it"
    return f"From beside it, capture {' or '.join(prices[kind] for kind in kinds)}, or {more}."


def _escaping(table: Table) -> str:
    return (
        f"carry it beside a Pylon that you control, and escape for {table.pack.house.escape_cs} CS"
    )


def for_term(term: Term, table: Table) -> str:
    how = {
        Per.NODE: _capturing(table, Per.NODE),
        Per.PYLON: _capturing(table, Per.PYLON),
        Per.AVATAR_DELETED: _DELETING,
        Per.FUNCTION_DELETED: "Attack a Function until it has no stability left.",
        Per.SUBROUTINE_DELETED: "Delete every model of a Subroutine.",
        Per.ALL_FUNCTIONS_DELETED: "Attack each Function until it has no stability left.",
        Per.AVATAR_DAMAGE: "Attack the enemy Avatar. A repair takes the points back.",
        Per.AVATAR_IN_PLAY: "Keep your Avatar from being deleted.",
        Per.FUNCTION_IN_PLAY: "Keep at least one of your Functions from being deleted.",
        Per.CACHE_HELD: f"To download the cache, {_DOWNLOADING}.",
        Per.CACHE_ESCAPED: f"To download the cache, {_DOWNLOADING}. Then {_escaping(table)}.",
    }[term.per]
    when = "at those recalibrations" if term.recalibrations else "when the game ends"
    return f"Worth {wording.worth(term)}, {when}. {how}"


def for_trigger(trigger: Trigger, table: Table) -> str:
    return {
        When.RECALIBRATIONS: _ROUND,
        When.NODE_HELD: f"{_capturing(table, Per.NODE)} {_ROUND}",
        When.CONTROL: _capturing(table, Per.NODE, Per.PYLON),
        When.AVATAR_DELETED: _DELETING,
        When.COLLECTIVE_DELETED: "Attack each enemy model until it has no stability left.",
        When.CACHE_ESCAPED: f"To download the cache, {_DOWNLOADING}. Then {_escaping(table)}.",
    }[trigger.when]


def for_fixture(state: Play, index: int, player: Player) -> list[str]:
    """A Node or Pylon: how to capture it, and what it is good for."""
    node, lines = index < state.server.node_count, []
    if state.control[index] != player:
        cs = capturing.capture_cost(state, index, player)
        lines.append(f"To capture it, stand beside it with {cs} CS to spend.")
    per = Per.NODE if node else Per.PYLON
    gains = [counted(t.points, "point") for t in objectives.terms(state) if t.per is per]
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


def squares_for(state: Play, per: Per, player: Player) -> list[Square]:
    """Where the things stand that a player scores by."""
    layout = state.layout
    if per in (Per.NODE, Per.PYLON):
        fixtures = layout.nodes if per is Per.NODE else layout.pylons
        return [at for fixture in fixtures for at in fixture.footprint.squares()]
    if per in (Per.CACHE_HELD, Per.CACHE_ESCAPED):
        return list(cache_squares(state))
    others = {Per.ALL_FUNCTIONS_DELETED: Kind.FUNCTION, Per.AVATAR_DAMAGE: Kind.AVATAR}
    kind, own = (
        (objectives.DELETIONS | objectives.SURVIVALS | others)[per],
        per in objectives.SURVIVALS,
    )
    models = (m for m in state.present if m.card.kind is kind and (m.player == player) == own)
    return [square for model in models for square in model.footprint.squares()]


def squares_to_end(state: Play, trigger: Trigger, player: Player) -> list[Square]:
    """Where the things stand by which a player can end the game."""
    kinds = {
        When.RECALIBRATIONS: [],
        When.NODE_HELD: [Per.NODE],
        When.CONTROL: [
            per for per, n in ((Per.NODE, trigger.nodes), (Per.PYLON, trigger.pylons)) if n
        ],
        When.AVATAR_DELETED: [Per.AVATAR_DELETED],
        When.COLLECTIVE_DELETED: list(objectives.DELETIONS),
        When.CACHE_ESCAPED: [Per.CACHE_ESCAPED],
    }[trigger.when]
    return [square for per in kinds for square in squares_for(state, per, player)]
