"""Taking things: Nodes, Pylons and the data cache."""

from msgspec.structs import replace

from geometry.squares import Footprint
from operations.aetherium.model.layout import Player
from operations.aetherium.play import passives
from operations.aetherium.play.actions import Capture, Escape, PickUp
from operations.aetherium.play.events import CacheDownloaded, CachePickedUp, Captured, Escaped, Log
from operations.aetherium.play.spending import actor, pay
from operations.aetherium.play.stability import removed
from operations.aetherium.play.state import Cache, Model, Play, Status
from operations.core.rules import Fault, Refusal, refuse


def fixture_cost(state: Play, index: int, contested: bool) -> int:
    return state.rules.capture_cs(node=index < state.server.node_count, contested=contested)


def capture_cost(state: Play, index: int, player: Player) -> int:
    return fixture_cost(state, index, state.control[index] not in (None, player))


def capture(state: Play, action: Capture, log: Log) -> Play:
    model, index = actor(state, action.model), state.fixture_at(action.target)
    if index is None:
        raise refuse("capture", "Only a Node or a Pylon can be captured.", action.target)
    fixture = state.server.fixtures[index]
    squares = fixture.footprint.squares()
    if state.control[index] == model.player:
        raise refuse("capture", f"You control the {fixture} already.", *squares)
    if not model.bit & state.server.beside[index]:
        span = model.footprint.span(fixture.footprint)
        message = f"{model.name} must be adjacent to the {fixture} to capture it."
        raise Refusal(Fault("capture", message, squares, span))
    cost = capture_cost(state, index, model.player)
    state = pay(state, model, cost, f"Capturing the {fixture}", log, *squares)
    previous = state.control[index]
    log.append(
        Captured(model.player, squares, model=model.id, fixture=fixture, previous=previous, cs=cost)
    )
    return passives.react(state.with_control(index, model.player), log, len(log) - 1)


def download_squares(state: Play) -> int:
    """The mask of the squares from which the cache can be downloaded."""
    return state.server.beside_nodes if state.cache and state.cache.in_node else 0


def downloader(state: Play) -> Model | None:
    """The model that takes the cache if the activation ends now."""
    if state.activation and state.activation.idle:
        squares = download_squares(state)
        for id in state.activation.idle:
            if state.models[id].bit & squares:
                return state.models[id]
    return None


def download(state: Play, log: Log) -> Play:
    if model := downloader(state):
        log.append(CacheDownloaded(model.player, (model.at,), model=model.id))
        return replace(state, cache=Cache(model.id))
    return state


def can_pick_up(state: Play, model: Model) -> bool:
    dropped = state.cache and state.cache.dropped
    return bool(dropped and model.footprint.distance(Footprint(dropped)) <= 1)


def pick_up(state: Play, action: PickUp, log: Log) -> Play:
    model = actor(state, action.model)
    if not can_pick_up(state, model):
        message = "A model picks up a dropped cache from its square or an adjacent one."
        raise refuse("pick-up", message, model.at)
    state = pay(state, model, state.house.pick_up_cs, "Picking up the cache", log, model.at)
    log.append(CachePickedUp(model.player, (model.at,), model=model.id))
    return replace(state, cache=Cache(model.id))


def exits(state: Play, player: Player) -> int:
    """The mask of the squares from which a player's carrier can escape."""
    server, squares = state.server, 0
    for index in range(server.node_count, len(server.fixtures)):
        if state.control[index] == player:
            squares |= server.beside[index]
    return squares


def carries(state: Play, model: Model) -> bool:
    return state.cache is not None and state.cache.carrier == model.id


def escape(state: Play, action: Escape, log: Log) -> Play:
    model = actor(state, action.model)
    if not carries(state, model):
        raise refuse("escape", "Only the model that carries the cache can escape.", model.at)
    if not model.bit & exits(state, model.player):
        message = f"{model.name} must be adjacent to a Pylon that you control to escape."
        raise refuse("escape", message, model.at)
    state = pay(state, model, state.house.escape_cs, "Escaping", log, model.at)
    log.append(Escaped(model.player, (model.at,), model=model.id))
    return removed(state, model, Status.ESCAPED, log)
