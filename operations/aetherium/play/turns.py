"""The course of play: tokens, ordering the PAD, drawing, entering and recalibrating."""

from msgspec.structs import replace

from operations.aetherium.model.layout import LOAD_RANGE, PLAYERS, Player, opponent
from operations.aetherium.model.pack import Deployment, Kind
from operations.aetherium.play import objectives
from operations.aetherium.play.actions import SYMBOLS, EndActivation, Enter, LayToken, OrderPad
from operations.aetherium.play.capturing import download, download_squares
from operations.aetherium.play.events import Drawn, Log, Recalibrated, Revealed
from operations.aetherium.play.moving import check_free, natural_facing
from operations.aetherium.play.server import Server
from operations.aetherium.play.stability import hurt
from operations.aetherium.play.state import (
    NO_TOKEN,
    Activation,
    Budget,
    Cache,
    Model,
    Phase,
    Play,
    Side,
)
from operations.aetherium.setup.loading import Loading, openings, starting_control
from operations.core.rules import Event, refuse


def begin(loading: Loading, log: Log) -> Play:
    table, layout, first = loading.table, loading.layout, loading.first
    tokens = table.operation.deployment is Deployment.TOKENS
    models: list[Model] = []
    sides = []
    for player in PLAYERS:
        ids = tuple(card.id for card in table.cards(player))
        sides.append(Side(ids, ids, tokens=(NO_TOKEN,) * len(layout.pylons) * tokens))
        for card in table.cards(player):
            for number in range(1, card.models + 1):
                models.append(Model(len(models), player, card, number, card.stability))
    owners = starting_control(layout, table.operation)
    control = tuple(owners.get(fixture.at) for fixture in layout.fixtures)
    state = Play(
        table,
        Server.of(layout, table.pack.house),
        Phase.TOKENS,
        first,
        first,
        tuple(models),
        (sides[0], sides[1]),
        control,
        cache=Cache() if table.operation.cache and layout.nodes else None,
    )
    for loaded in loading.models:
        model = next(m for m in state.models_of(loaded.player, loaded.card.id) if not m.bit)
        state = state.with_models(state.placed(model, loaded.at))
    state = state.with_models(
        *(replace(model, facing=natural_facing(state, model, model.at)) for model in state.present)
    )
    for player in PLAYERS:
        state = state.with_side(player, replace(state.side(player), ram=full_ram(state, player)))
    log += map(Event, objectives.notices(table.operation, layout))
    return state if tokens else proceed(objectives.checked(state, log), log)


def lay_token(state: Play, action: LayToken, log: Log) -> Play:
    side, pylons = state.side(state.player), state.layout.pylons
    index = next((i for i, pylon in enumerate(pylons) if pylon.at == action.pylon), None)
    if index is None:
        raise refuse("tokens", "A token is laid on a Pylon.", action.pylon)
    if side.tokens[index]:
        raise refuse("tokens", f"You have a token on the {pylons[index]} already.", action.pylon)
    if action.symbol in side.tokens or action.symbol not in SYMBOLS:
        raise refuse("tokens", "You have one token of each symbol, and that one is laid.")
    text = f"{state.name} lays a token face down on the {pylons[index]}."
    log.append(Event(text, state.player, (action.pylon,)))
    tokens = (*side.tokens[:index], action.symbol, *side.tokens[index + 1 :])
    state = state.with_side(state.player, replace(side, tokens=tokens))
    if NO_TOKEN in state.side(opponent(state.player)).tokens:
        return replace(state, player=opponent(state.player))
    for player in PLAYERS:
        laid = dict(zip(state.side(player).tokens, pylons, strict=True))
        shown = ", ".join(
            f"{s} ({name}) at {laid[s].at}" for s, name in SYMBOLS.items() if s in laid
        )
        log.append(Revealed(f"{state.table.name(player)} shows their tokens: {shown}.", player))
    return proceed(state, log)


def order_pad(state: Play, action: OrderPad, log: Log) -> Play:
    side = state.side(state.player)
    if sorted(action.programs) != sorted(side.order):
        raise refuse("pad", "The PAD holds one card for each of your programs in play.")
    log.append(Event(f"{state.name} orders their PAD.", state.player))
    side = replace(side, order=action.programs, pad=action.programs, ordered=True)
    return proceed(state.with_side(state.player, side), log)


def full_ram(state: Play, player: Player) -> int:
    house, led = state.house, objectives.has_in_play(state, player, Kind.AVATAR)
    nodes, _ = state.holdings(player)
    return (house.ram if led else house.ram_without_avatar) + house.ram_per_node * nodes


def _recalibrated(state: Play, player: Player, log: Log) -> Play:
    side, ram = state.side(player), full_ram(state, player)
    tallies = (*side.tallies, state.holdings(player))
    text = f"{state.table.name(player)} completes recalibration {len(tallies)}, and has {ram} RAM."
    log.append(Recalibrated(text, player))
    side = replace(side, pad=side.order, ram=ram, ordered=False, tallies=tallies)
    return objectives.checked(state.with_side(player, side), log)


def proceed(state: Play, log: Log) -> Play:
    """Between activations: recalibrate, wait for any PAD to be ordered, and draw."""
    drawer = state.drawer
    # Whoever has just acted comes first; before anyone has, the diagnostics winner.
    players = (opponent(drawer), drawer) if state.activations else (drawer, opponent(drawer))
    for player in players:
        if not state.outcome and not state.side(player).pad:
            state = _recalibrated(state, player, log)
    if state.outcome:
        return state
    for player in players:
        side = state.side(player)
        if not side.ordered:
            if len(side.order) > 1:
                return replace(state, phase=Phase.ORDERING, player=player)
            state = state.with_side(player, replace(side, ordered=True))
    return draw(state, drawer, log)


def draw(state: Play, player: Player, log: Log) -> Play:
    side = state.side(player)
    models = state.models_of(player, side.pad[0])
    card = models[0].card
    budgets = (Budget(card.cs, card.oc),) * (1 if card.linked else card.models)
    state = replace(
        state.with_side(player, replace(side, pad=side.pad[1:])),
        phase=Phase.ENTERING,
        player=player,
        drawer=opponent(player),
        activation=Activation(card, tuple([model.id for model in models]), budgets),
        activations=state.activations + 1,
    )
    squares = tuple([model.at for model in models if model.bit])
    log.append(Drawn(f"{state.name} draws {card.title}.", player, squares, program=card.id))
    if squares:
        return _activated(state)
    return state if state.roll else _entering(state, log)


def _activated(state: Play) -> Play:
    if squares := download_squares(state):
        state = state.with_activation(idle=tuple(m.id for m in state.acting if m.bit & squares))
    return replace(state, phase=Phase.ACTING)


def _waiting(state: Play) -> list[Model]:
    models = (state.models[id] for id in state.active.models)
    return [model for model in models if model.in_play and not model.bit]


def entry_squares(state: Play) -> int:
    """The mask of the squares for the entering program's next model."""
    server, pylon, missing = state.server, state.active.pylon, len(_waiting(state))
    if pylon is not None:
        room = server.beside[server.node_count + pylon] & ~state.taken
        return room if room.bit_count() >= missing else 0
    placed, places = server.grid.of(model.at for model in state.acting), 0
    for own in state.layout.pylons_of(state.player):
        zone = server.grid.near([own.footprint], LOAD_RANGE)
        if not placed & ~zone:
            places |= openings(server.grid, placed, missing, zone & ~state.taken)
    return places


def _entering(state: Play, log: Log) -> Play:
    if entry_squares(state):
        return state
    text = f"{state.active.card.title} has no room to enter, and waits off the Server."
    log.append(Event(text, state.player))
    return proceed(replace(state, activation=None), log)


def roll_entry(state: Play, symbol: int, log: Log) -> Play:
    index = state.side(state.player).tokens.index(symbol)
    pylon, name = state.layout.pylons[index], list(SYMBOLS.values())[symbol - 1]
    text = f"{state.name} rolls {symbol} ({name}): that token is on the {pylon}."
    log.append(Event(text, state.player, (pylon.at,)))
    return _entering(state.with_activation(pylon=index), log)


def enter(state: Play, action: Enter, log: Log) -> Play:
    at, pylon, (model, *rest) = action.at, state.active.pylon, _waiting(state)
    check_free(state, at)
    if not entry_squares(state) & state.server.grid.bit(at):
        where = f"within {LOAD_RANGE} of one starting Pylon, each model adjacent to another"
        if pylon is not None:
            where = f"adjacent to the {state.layout.pylons[pylon]}"
        raise refuse("entering", f"{model.card.title} must enter {where}.", at)
    log.append(Event(f"{model.name} enters at {at}.", state.player, (at,)))
    state = state.with_models(state.placed(model, at, natural_facing(state, model, at)))
    return state if rest else _activated(state)


def closed(state: Play, log: Log) -> Play:
    """What the end of an activation does to its models."""
    state, damage = download(state, log), state.house.noise_damage
    for model in state.acting if damage else ():
        if not model.bit & state.server.ground:
            text = f"{model.name} loses {min(damage, model.stability)} stability in the noise."
            log.append(Event(text, model.player, (model.at,)))
            state = hurt(state, model, damage, log)
    return replace(state, activation=None)


def end_activation(state: Play, _action: EndActivation, log: Log) -> Play:
    log.append(Event(f"{state.active.card.title} ends its activation.", state.player))
    after = closed(state, log)
    if after.crowds != state.crowds:
        after = objectives.checked(after, log)
    return proceed(after, log)
