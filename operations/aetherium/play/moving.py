"""Moving and turning, and the followers of a linked model."""

from msgspec.structs import replace

from geometry.paths import Going
from geometry.sight import Facing, towards
from geometry.squares import Footprint, Square
from operations.aetherium.model.abilities import Trait
from operations.aetherium.play.actions import Adjust, Move, Turn
from operations.aetherium.play.events import Followed, Log, Moved, Turned
from operations.aetherium.play.spending import actor, check_able, pay, spendable
from operations.aetherium.play.state import Model, Play
from operations.core.rules import refuse


def going(state: Play, model: Model) -> Going:
    """The costs and barriers that a model meets, by the top-left square of its base."""
    server, crowds = state.server, state.crowds
    others, enemies = (crowds[0] | crowds[1]) ^ model.bit, crowds[2 - model.player]
    return server.going(others, server.grid.grown(enemies), model.card.base)


def movers(state: Play) -> list[Model]:
    """The acting models that may move."""
    leader = state.active.leader
    return state.acting if leader is None else [m for m in state.acting if m.id == leader]


def room(state: Play) -> int:
    """Where followers could stand once their leader has left."""
    free = state.server.grid.all & ~state.taken
    for member in state.acting:
        free |= member.bit
    return free


def destinations(state: Play, model: Model) -> list[int]:
    """Where a model can move, by cost: entry n is the mask of the squares that take n CS."""
    grid, cs = state.server.grid, spendable(state, model)
    if not cs or state.hindrance(model, Trait.PINNED):
        return [0]
    layers = going(state, model).layers(grid.bit(model.at), cs)
    layers[0] = 0
    if model.card.linked and (followers := len(state.acting) - 1):
        if model.card.base == 1:
            roomy = grid.flanked(room(state), followers)
        else:
            reached = grid.squares(sum(layers))
            roomy = grid.of(at for at in reached if len(_followed(state, model, at)) == followers)
        return [layer & roomy for layer in layers]
    return layers


def _followed(state: Play, leader: Model, to: Square) -> list[tuple[Model, Square]]:
    """Where the followers go, for as long as they fit: out of the noise, near where they were."""
    grid, size, found = state.server.grid, leader.card.base, []
    ground, bit = grid.fitting(state.server.ground, size), grid.bit(to)
    free = grid.beside(bit, size) & grid.fitting(room(state), size)
    for follower in state.acting:
        free &= ~grid.beside(bit, size - 1)
        if follower.id != leader.id and free:
            found.append((follower, grid.closest(free & ground or free, follower.at)))
            bit = grid.bit(found[-1][1])
    return found


def natural_facing(state: Play, model: Model, at: Square) -> Facing:
    """The default facing: towards the nearest enemy or, with none on the mat, the middle."""
    if not state.crowds[2 - model.player]:
        mat = state.server.grid.mat
        return towards(at, Square(mat.width // 2, mat.height // 2))
    enemies = [other.at for other in state.models if other.bit and other.player != model.player]
    return towards(at, min(enemies, key=at.separation))


def arrivals(state: Play, model: Model, to: Square, facing: Facing | None) -> list[Model]:
    """A model after its move, then each follower: out of the noise, and near where it was."""
    facing = facing or natural_facing(state, model, to)
    arrived = [state.placed(model, to, facing)]
    if not model.card.linked:
        return arrived
    arrived += [state.placed(each, at, facing) for each, at in _followed(state, model, to)]
    if len(arrived) < len(state.acting):
        raise refuse(
            "linked", f"There is no room beside {to} for the rest of {model.card.title}.", to
        )
    return arrived


def occupant(state: Play, square: Square) -> str:
    """What to call the thing on a taken square."""
    model, index = state.model_at(square), state.fixture_at(square)
    if index is not None:
        return "the Node" if index < state.server.node_count else "the Pylon"
    return model.name if model else "an obstacle"


def check_free(state: Play, at: Square, model: Model | None = None) -> None:
    """Refuse unless a square is free, or a model's base would fit there once it has moved."""
    own = model.bit if model and at != model.at else 0
    size = model.card.base if model else 1
    if (state.server.grid.block(at, size) & (own | ~state.taken)).bit_count() == size * size:
        return
    for square in Footprint(at, size).squares():
        bit = state.server.grid.bit(square)
        if not bit:
            raise refuse("off-mat", "That is off the mat.")
        if bit & state.taken & ~own:
            raise refuse("blocked", f"{square} is taken by {occupant(state, square)}.", square)


def cheapest(state: Play, model: Model, to: Square) -> tuple[int, tuple[Square, ...]]:
    """The cost and the path to a free place, however far it is."""
    check_free(state, to, model)
    ways, bit = going(state, model), state.server.grid.bit(to)
    layers = ways.layers(state.server.grid.bit(model.at), goal=bit)
    if not layers[-1] & bit:
        raise refuse("blocked", f"{model.name} has no way through to {to}.", to)
    return len(layers) - 1, ways.path(layers, to)


def arrive(state: Play, arrived: list[Model]) -> Play:
    model = arrived[0]
    leader = model.id if model.card.linked else None
    return state.with_models(*arrived).with_activation(just_moved=model.id, leader=leader)


def move(state: Play, action: Move, log: Log) -> Play:
    model, to, leader = actor(state, action.model), action.to, state.active.leader
    if leader is not None and leader != model.id:
        name = state.models[leader].name
        raise refuse("leader", f"{name} has led in this activation; the others follow.", model.at)
    check_able(state, model, Trait.PINNED, "move")
    cost, path = cheapest(state, model, to)
    paid = pay(state, model, cost, f"Moving to {to}", log, to)
    arrived = arrivals(state, model, to, action.facing)
    followers = [(each.id, (state.models[each.id].at, each.at)) for each in arrived[1:]]
    paths = ((model.id, path), *followers)
    log.append(Moved(model.player, (model.at, to), model=model.id, paths=paths, cs=cost))
    return arrive(paid, arrived)


def adjustments(state: Play, follower: Model) -> int:
    """The mask of the squares that a linked follower can be put on instead."""
    leader = state.active.just_moved
    if leader is None or leader == follower.id or not follower.card.linked:
        return 0
    grid, size = state.server.grid, follower.card.base
    free = grid.fitting(grid.all & ~state.taken | follower.bit, size) & ~grid.bit(follower.at)
    return grid.beside(grid.bit(state.models[leader].at), size) & free


def adjust(state: Play, action: Adjust, log: Log) -> Play:
    model, to = actor(state, action.model), action.to
    check_free(state, to, model)
    if not adjustments(state, model) & state.server.grid.bit(to):
        raise refuse("linked", "A follower goes beside the linked model that has just moved.", to)
    paths = ((model.id, (model.at, to)),)
    log.append(Followed(model.player, (to,), model=model.id, paths=paths))
    return state.with_models(state.placed(model, to))


def turn_cost(state: Play, model: Model) -> int:
    """The CS to turn. It is free straight after a move, since facing is part of the move."""
    moved = state.active.just_moved
    return (
        0 if moved == model.id or (moved is not None and model.card.linked) else state.rules.turn_cs
    )


def face(state: Play, model: Model, facing: Facing, log: Log) -> Play:
    cost = turn_cost(state, model)
    if cost:
        state = pay(state, model, cost, "Turning", log, model.at)
    log.append(Turned(model.player, (model.at,), model=model.id, facing=facing, cs=cost))
    return state.with_models(*[replace(each, facing=facing) for each in state.team(model)])


def turn(state: Play, action: Turn, log: Log) -> Play:
    model = actor(state, action.model)
    if model.facing is action.facing:
        raise refuse("facing", f"{model.name} faces {model.facing} already.", model.at)
    return face(state, model, action.facing, log)
