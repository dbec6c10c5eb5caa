"""The course of play: tokens, ordering the PAD, drawing, entering and recalibrating."""

from msgspec.structs import replace

from geometry import shapes
from geometry.squares import Footprint, Square
from operations.aetherium.model import placement
from operations.aetherium.model.abilities import Cue, Trait
from operations.aetherium.model.cards import Kind
from operations.aetherium.model.layout import PLAYERS, Player, Pylon, opponent
from operations.aetherium.model.operation import Deployment
from operations.aetherium.model.table import Seat
from operations.aetherium.model.zones import Zone
from operations.aetherium.play import objectives, passives, statuses
from operations.aetherium.play.actions import (
    SYMBOLS,
    Draw,
    EndActivation,
    Enter,
    HidePad,
    HideToken,
    LayToken,
    OrderPad,
    ShowTokens,
)
from operations.aetherium.play.capturing import download, download_squares
from operations.aetherium.play.events import (
    ActivationEnded,
    Arrived,
    Drawn,
    Entered,
    EntryRolled,
    HurtByNoise,
    Log,
    PadOrdered,
    Recalibrated,
    ShutOut,
    TokenLaid,
    TokensShown,
)
from operations.aetherium.play.moving import check_free, natural_facing
from operations.aetherium.play.server import Server
from operations.aetherium.play.stability import hurt
from operations.aetherium.play.state import (
    FACE_DOWN,
    NO_TOKEN,
    Activation,
    Budget,
    Cache,
    Model,
    Phase,
    Play,
    Side,
    Status,
)
from operations.aetherium.setup.loading import Loading, openings, starting_control
from operations.core.rules import refuse


def begin(loading: Loading, log: Log) -> Play:
    table, layout, first = loading.table, loading.layout, loading.first
    operation = table.operation
    tokens = operation.deployment is Deployment.TOKENS
    models: list[Model] = []
    sides = []
    for player in PLAYERS:
        ids = tuple(c.id for c in table.cards(player) if operation.arrival(player, c.id) == 1)
        laid = (NO_TOKEN,) * len(layout.pylons) if tokens else ()
        sides.append(Side(ids, ids, tokens=laid, counters=(0,) * len(operation.goals)))
        for card in table.cards(player):
            for number in range(1, card.models + 1):
                models.append(Model(len(models), player, card, number, card.stability))
    owners = starting_control(layout, table.operation)
    control = tuple(owners.get(fixture.at) for fixture in layout.fixtures)
    auras = statuses.auras(table.pack, models)
    state = Play(
        table,
        Server.of(layout, table.pack.house, table.rules),
        Phase.TOKENS,
        first,
        first,
        tuple(models),
        (sides[0], sides[1]),
        control,
        cache=Cache() if table.operation.cache and layout.nodes else None,
        sealed=Seat.FRIEND in table.seats,
        auras=auras,
        aura_traits=frozenset(t for own in auras for aura in own for t in aura.condition.traits),
        zones=operation.masks(layout),
        watchful=objectives.needs_watching(operation),
    )
    for loaded in loading.models:
        model = next(m for m in state.models_of(loaded.player, loaded.card.id) if not m.bit)
        state = state.with_models(state.placed(model, loaded.at))
    faced = {loaded.at: loaded.facing for loaded in loading.models}
    state = state.with_models(
        *(replace(m, facing=faced[m.at] or natural_facing(state, m, m.at)) for m in state.present)
    )
    for player in PLAYERS:
        ram = operation.role(player).ram
        side = replace(state.side(player), ram=full_ram(state, player) if ram is None else ram)
        state = state.with_side(player, side)
    state = _prepared(state)
    log += objectives.voided(table.operation, layout)
    return state if tokens else proceed(objectives.checked(state, log), log)


def _prepared(state: Play) -> Play:
    """With the wounds and losses that the Operation starts with, and the cache where it says."""
    operation = state.table.operation
    for given in operation.programs:
        for model in state.models_of(given.player, given.program):
            if given.at and model.number > len(given.at) and not model.bit:
                state = state.with_models(replace(model, stability=0, status=Status.DELETED))
            elif 0 < given.stability < model.stability:
                state = state.with_models(replace(model, stability=given.stability))
    if (at := operation.cache_at) and state.cache and operation.stands(state.layout):
        carrier = state.model_at(at)
        state = replace(state, cache=Cache(carrier.id) if carrier else Cache(dropped=at))
    return state


def _check_hidden(state: Play, hidden: bool) -> None:
    if hidden != (state.sealed and state.table.seat(state.player) is Seat.FRIEND):
        raise refuse("turn", "Only a friend who plays elsewhere keeps secrets from this game.")


def lay_token(state: Play, action: LayToken | HideToken, log: Log) -> Play:
    _check_hidden(state, isinstance(action, HideToken))
    side, pylons = state.side(state.player), state.layout.pylons
    index = next((i for i, pylon in enumerate(pylons) if pylon.at == action.pylon), None)
    if index is None:
        raise refuse("tokens", "A token is laid on a Pylon.", action.pylon)
    if side.tokens[index]:
        raise refuse("tokens", f"You have a token on the {pylons[index]} already.", action.pylon)
    symbol: int = FACE_DOWN
    if isinstance(action, LayToken):
        symbol = action.symbol
        if symbol in side.tokens or symbol not in SYMBOLS:
            raise refuse("tokens", "You have one token of each symbol, and that one is laid.")
    log.append(TokenLaid(state.player, (action.pylon,)))
    tokens = (*side.tokens[:index], symbol, *side.tokens[index + 1 :])
    state = state.with_side(state.player, replace(side, tokens=tokens))
    if NO_TOKEN in state.side(opponent(state.player)).tokens:
        return replace(state, player=opponent(state.player))
    if state.sealed:
        return replace(state, phase=Phase.SHOWING)
    log += [_shown(state, player) for player in PLAYERS]
    return proceed(state, log)


def _shown(state: Play, player: Player) -> TokensShown:
    laid = zip(state.side(player).tokens, (pylon.at for pylon in state.layout.pylons), strict=True)
    return TokensShown(player, tokens=tuple(sorted(laid)))


def show_tokens(state: Play, action: ShowTokens, log: Log) -> Play:
    """Turn one side's tokens over: first whoever laid last, then the player who draws first."""
    side = state.side(state.player)
    if not len(set(action.symbols)) == len(action.symbols) == len(side.tokens):
        raise refuse("tokens", "Each Pylon has one of your tokens, and no two are alike.")
    state = state.with_side(state.player, replace(side, tokens=action.symbols))
    log.append(_shown(state, state.player))
    if state.player != state.drawer:
        return replace(state, player=state.drawer)
    return proceed(state, log)


def order_pad(state: Play, action: OrderPad | HidePad, log: Log) -> Play:
    _check_hidden(state, isinstance(action, HidePad))
    side = state.side(state.player)
    programs = action.programs if isinstance(action, OrderPad) else side.order
    if sorted(programs) != sorted(side.order):
        raise refuse("pad", "The PAD holds one card for each of your programs in play.")
    log.append(PadOrdered(state.player))
    side = replace(side, order=programs, pad=programs, ordered=True)
    return proceed(state.with_side(state.player, side), log)


def full_ram(state: Play, player: Player) -> int:
    house, led = state.house, objectives.has_in_play(state, player, Kind.AVATAR)
    (nodes, _), order = state.holdings(player), state.side(player).order
    made = sum([card.ram for card in state.table.cards(player) if card.id in order])
    return (house.ram if led else house.ram_without_avatar) + house.ram_per_node * nodes + made


def _recalibrated(state: Play, player: Player, log: Log) -> Play:
    side = state.side(player)
    tallies = (*side.tallies, objectives.tally(state, player))
    arrivals = [
        card
        for card in state.table.cards(player)
        if card.id not in side.order
        and state.table.operation.arrival(player, card.id) == len(tallies) + 1
        and any(model.in_play for model in state.models_of(player, card.id))
    ]
    if arrivals:
        side = replace(side, order=(*side.order, *(card.id for card in arrivals)))
        state = state.with_side(player, side)
    ram = full_ram(state, player)
    log.append(Recalibrated(player, number=len(tallies), ram=ram))
    log += [Arrived(player, card=card) for card in arrivals]
    side = replace(side, pad=side.order, ram=ram, ordered=False, tallies=tallies)
    return objectives.checked(state.with_side(player, side), log)


def _in_turn(state: Play) -> tuple[Player, Player]:
    """Both players: first whoever has just acted or, at the start, the diagnostics winner."""
    drawer, other = state.drawer, opponent(state.drawer)
    return (other, drawer) if state.activations else (drawer, other)


def refilled(state: Play, log: Log) -> Play:
    """Recalibrate each player whose PAD is empty."""
    for player in _in_turn(state):
        if not state.outcome and not state.sides[player - 1].pad:
            state = _recalibrated(state, player, log)
    return state


def proceed(state: Play, log: Log) -> Play:
    """Between activations: recalibrate, wait for any PAD to be ordered, and draw."""
    state, drawer = refilled(state, log), state.drawer
    if state.outcome:
        return state
    for player in _in_turn(state):
        side = state.sides[player - 1]
        if not side.ordered:
            if len(side.order) > 1:
                return replace(state, phase=Phase.ORDERING, player=player)
            state = state.with_side(player, replace(side, ordered=True))
    if state.sealed and len(state.side(drawer).pad) > 1:
        return replace(state, phase=Phase.DRAWING, player=drawer)
    return draw(state, drawer, log)


def draw_named(state: Play, action: Draw, log: Log) -> Play:
    side = state.side(state.player)
    if action.program not in side.pad:
        raise refuse("pad", "That card is not in the PAD.")
    pad = (action.program, *(id for id in side.pad if id != action.program))
    return draw(state.with_side(state.player, replace(side, pad=pad)), state.player, log)


def order_matters(state: Play) -> bool:
    """Whether the PAD that is due to be ordered can be drawn from before the game ends."""
    side, other = state.side(state.player), state.side(opponent(state.player))
    _, last = objectives.rounds(state)
    ending = side.recalibrations >= last and other.recalibrations + 1 >= last
    return not (ending and state.drawer != state.player and len(other.pad) == 1)


def activation_of(state: Play, player: Player, program: str) -> Activation:
    """A program's activation as it begins."""
    models = state.models_of(player, program)
    card = models[0].card
    budgets = (Budget(card.cs, card.oc),) * (1 if card.linked else card.models)
    return Activation(card, tuple([model.id for model in models]), budgets)


def draw(state: Play, player: Player, log: Log) -> Play:
    side = state.sides[player - 1]
    activation = activation_of(state, player, side.pad[0])
    state = replace(
        state.with_side(player, replace(side, pad=side.pad[1:])),
        phase=Phase.ENTERING,
        player=player,
        drawer=opponent(player),
        activation=activation,
        activations=state.activations + 1,
    )
    squares = tuple([model.at for model in state.acting])
    log.append(Drawn(player, squares, card=activation.card))
    if squares:
        return _activated(state, log)
    return state if state.roll else _entering(state, log)


def _activated(state: Play, log: Log) -> Play:
    if squares := download_squares(state):
        state = state.with_activation(idle=tuple(m.id for m in state.acting if m.bit & squares))
    state = replace(state, phase=Phase.ACTING)
    if state.pack.statuses:
        state = statuses.at_start(state, log)
    after = passives.cued(state, Cue.ACTIVATES, log)
    return (
        state
        if after is state and not state.watchful
        else carried_on(objectives.checked(after, log), log)
    )


def carried_on(state: Play, log: Log) -> Play:
    """End the activation if none of its models is left on the Server."""
    if state.phase is Phase.ACTING and not state.acting:
        return proceed(objectives.checked(closed(state, log), log), log)
    return state


def _waiting(state: Play) -> list[Model]:
    models = (state.models[id] for id in state.active.models)
    return [model for model in models if model.in_play and not model.bit]


def _openings_in(state: Play, zone: Zone) -> int:
    grid, size = state.server.grid, state.active.card.base
    placed = grid.of(model.at for model in state.acting)
    if placed & ~grid.fitting(state.zone(zone.id), size):
        return 0
    free = grid.fitting(state.zone(zone.id) & ~state.taken, size)
    return openings(grid, placed, len(_waiting(state)), free, size)


def entry_zone(state: Play) -> Zone | None:
    """The zone in which the program enters. If it has none with room, it enters at a Pylon."""
    operation = state.table.operation
    id = operation.loads_in(state.player, state.active.card.id)
    return operation.zone(id) if id and _openings_in(state, operation.zone(id)) else None


def entry_squares(state: Play) -> int:
    """The mask of the places for the entering program's next model."""
    if state.zones and (own := entry_zone(state)):
        return _openings_in(state, own)
    grid, size, missing = state.server.grid, state.active.card.base, len(_waiting(state))
    placed, places = grid.of(model.at for model in state.acting), 0
    free = grid.fitting(grid.all & ~state.taken, size)
    pylons, reach, together = _gates(state)
    for pylon in pylons:
        zone = grid.near([pylon.footprint], reach, size)
        if not placed & ~zone:
            places |= openings(grid, placed, missing, zone & free, size, together)
    return places


def _gates(state: Play) -> tuple[list[Pylon], int, bool]:
    """The Pylons to enter at, how near to one, and whether each model needs a neighbour."""
    if state.active.pylon is not None:
        return [state.layout.pylons[state.active.pylon]], 1, False
    return state.layout.pylons_of(state.player), state.rules.load_range, True


def _entering(state: Play, log: Log) -> Play:
    if entry_squares(state):
        return state
    log.append(ShutOut(state.player, card=state.active.card))
    return proceed(replace(state, activation=None), log)


def roll_entry(state: Play, rolled: int, log: Log) -> Play:
    symbol = state.pack.token_rolled(rolled)
    if not symbol:
        log.append(EntryRolled(state.player, symbol=symbol))
        return state
    index = state.side(state.player).tokens.index(symbol)
    log.append(EntryRolled(state.player, (state.layout.pylons[index].at,), symbol=symbol))
    return _entering(state.with_activation(pylon=index), log)


def _may_enter(state: Play, at: Square) -> bool:
    """Whether the next model may enter on a free square, as shapely and networkx judge it."""
    size, missing = state.active.card.base, len(_waiting(state)) - 1
    grid, taken, base = state.server.grid, state.taken, Footprint(at, size)
    placed, (pylons, reach, together) = [at, *(m.at for m in state.acting)], _gates(state)
    if own := entry_zone(state):
        room = shapes.places_in(list(grid.squares(state.zone(own.id))), size)
        return placement.gathers(placed, missing, room, grid, taken, size)
    near = (pylon.footprint for pylon in pylons if shapes.within(base, pylon.footprint, reach))
    zones = (shapes.zone(pylon, reach, grid.mat, size) for pylon in near)
    return any(placement.gathers(placed, missing, z, grid, taken, size, together) for z in zones)


def enter(state: Play, action: Enter, log: Log) -> Play:
    at, pylon, model = action.at, state.active.pylon, _waiting(state)[0]
    check_free(state, at, model)
    if not _may_enter(state, at):
        where = (
            f"within {state.rules.load_range} of one starting Pylon, each model adjacent to another"
        )
        if pylon is not None:
            where = f"adjacent to the {state.layout.pylons[pylon]}"
        elif zone := entry_zone(state):
            where = f"in {zone.title}, each model adjacent to another"
        raise refuse("entering", f"{model.card.title} must enter {where}.", at)
    log.append(Entered(state.player, (at,), model=model.id))
    return imagined_entry(state, at, log)


def imagined_entry(state: Play, at: Square, log: Log) -> Play:
    """Enter on a listed square without judging it, for the computer's search."""
    model, *rest = _waiting(state)
    state = state.with_models(state.placed(model, at, natural_facing(state, model, at)))
    return state if rest else _activated(state, log)


def closed(state: Play, log: Log) -> Play:
    """Apply the end of an activation to its models: downloads, passives, noise and statuses."""
    state = passives.cued(download(state, log), Cue.FINISHES, log)
    damage, since = state.house.noise_damage, len(log)
    for model in state.acting if damage else ():
        if state.in_noise(model) and not state.has(model, Trait.INSULATED):
            lost = min(damage, model.stability)
            log.append(HurtByNoise(model.player, (model.at,), model=model.id, damage=lost))
            state = hurt(state, model, damage, log)
    if state.pack.statuses:
        state = statuses.at_end(state, log)
    return replace(passives.react(state, log, since), activation=None)


def end_activation(state: Play, _action: EndActivation, log: Log) -> Play:
    log.append(ActivationEnded(state.player, card=state.active.card))
    after = closed(state, log)
    if after.crowds != state.crowds or state.watchful:
        after = objectives.checked(after, log)
    return proceed(after, log)
