"""Finishing setup for both players, so that it favours neither."""

from collections.abc import Callable, Sequence
from random import Random

from geometry.masks import grid_of
from geometry.squares import Footprint, Mat, Square
from operations.aetherium.computer import setting_up
from operations.aetherium.model.cards import Kind
from operations.aetherium.model.layout import Layout, opponent
from operations.aetherium.model.operation import Operation
from operations.aetherium.model.pack import Pack
from operations.aetherium.model.table import decisive
from operations.aetherium.play.game import Position, apply
from operations.aetherium.setup.boot import Boot, default_begin
from operations.aetherium.setup.generate import ATTEMPTS, affordable
from operations.aetherium.setup.laying import Laying, Placement, PlaceSchema
from operations.aetherium.setup.loading import ConfirmLoad, Load, Loading
from operations.aetherium.setup.places import Stage, ground, pool_left
from operations.aetherium.workshop.balancing import gap, generate_fair, with_tiles
from operations.core.dice import Rolled
from operations.core.rules import Action

_SCHEMA_TRIES = 4
_TOGETHER = 2  # squares from another model of the same side
_OWN_TRIES = 6
APART = 6  # squares between the sides as play starts, where there is room

Progress = Callable[[int, int], object]  # attempts made, and the most that will be
# Each position on the way to a complete Server, with what was placed there.
Line = list[tuple[Laying, Placement]]


def _completed(start: Laying, random: Random, blank: bool) -> tuple[Line, Loading]:
    line: Line = []
    state: Laying | Loading = start
    while isinstance(state, Laying):
        assert state.need
        if state.need.stage is Stage.SCHEMA:
            action = setting_up.snug_schema(state, _SCHEMA_TRIES, random)
        else:
            action = state.random_action(random)
        if not blank:
            action, _ = setting_up.printed(state, action, _SCHEMA_TRIES, random)
        line.append((state, action))
        state = state.imagined(action)
    return line, state


def _flaws(end: Loading) -> tuple[int, float]:
    """Pieces that are crowded or left out, and then how uneven it is."""
    layout, pack = end.layout, end.table.pack
    spoilt = sum(each.crowded for each in layout.fixtures) + pool_left(layout, pack).total()
    return spoilt, max(gap(layout, pack), 1)


def _evenest(
    start: Laying, random: Random, report: Progress, blank: bool = False
) -> tuple[Line, Loading]:
    """The fairest setup found, by laying the best one again from some point on."""
    best, end = _completed(start, random, blank)
    least, unavoidable = _flaws(end), sum(each.crowded for each in start.layout.fixtures)
    most = min(ATTEMPTS, affordable(start.table.operation))
    for attempt in range(most):
        report(attempt, most)
        if least == (unavoidable, 1):
            break
        kept = random.randrange(len(best))
        line, other = _completed(best[kept][0], random, blank)
        if (flaws := _flaws(other)) <= least:
            best, end, least = best[:kept] + line, other, flaws
    return best, end


def fair_server(
    pack: Pack, operation: Operation, mat: Mat, random: Random, report: Progress
) -> Layout:
    """An even Server, and a compact one if it can be found. Raises MatTooSmall."""
    begin = default_begin(pack, operation.id, Layout(mat=mat, schemas=()))
    state, _ = Boot(pack).apply(begin)[0].apply(Rolled(random.choice(decisive(pack))))
    assert isinstance(state, Laying)
    _, end = _evenest(state, random, report)
    if _flaws(end) == (0, 1):
        return end.layout
    even = generate_fair(pack, operation, mat, random, report)
    return even if operation.layout else with_tiles(even, pack, random, report)


def _held_back(state: Loading, load: Load, company: Sequence[Footprint]) -> Load:
    """The nearest place that leaves ground between the sides, whichever of them loads first.

    A side keeps together. If there is `company`, which the player has placed, that comes first.
    """
    card, enemy = next(c for c in state.cards if c.id == load.program), opponent(state.player)
    hunted = card.kind is Kind.AVATAR and state.table.operation.hunts_avatars
    room = 2 * APART if hunted else APART  # so that it stands behind its friends
    keep_off = [(model.footprint, room) for model in state.models if model.player == enemy]
    keep_off += [(pylon.footprint, room + 1) for pylon in state.layout.pylons_of(enemy)]
    fellows = [model.footprint for model in state.models if model.player == state.player]
    grid, places = grid_of(state.layout.mat), state.places(card)
    safe = places & grid.fitting(ground(state.layout), card.base)
    roomy = safe & grid.flanked(safe, state.missing(card) - 1)  # for the models to come

    def drawbacks(at: Square) -> tuple[int, int, int]:
        base = Footprint(at, card.base)
        too_near = max([0, *(gap - base.distance(other) for other, gap in keep_off)])
        apart = min((base.distance(each) for each in company or fellows), default=0)
        if company:
            return max(apart, _TOGETHER), too_near, apart
        return too_near, max(apart, _TOGETHER), at.separation(load.at)

    return Load(card.id, min(grid.squares(roomy or safe or places), key=drawbacks))


def own_loading(state: Loading, random: Random) -> list[Action]:
    """All of one player's programs, short of confirming."""
    actions: list[Action] = []
    company = [model.footprint for model in state.own_models]
    while not isinstance(action := setting_up.load(state, random)[0], ConfirmLoad):
        action = _held_back(state, action, company) if isinstance(action, Load) else action
        actions.append(action)
        state, _ = state.apply(action)
    return actions


def formation(state: Loading, first: Load) -> list[Load]:
    """A legal load, and then the rest of its program close round it, out of the noise if it can."""
    card, grid = next(c for c in state.cards if c.id == first.program), grid_of(state.layout.mat)
    loads, state = [first], state.imagined(first)
    safe = grid.fitting(ground(state.layout), card.base)
    while state.missing(card) and (places := state.places(card)):
        loads.append(Load(card.id, grid.closest(places & safe or places, first.at), first.facing))
        state = state.imagined(loads[-1])
    return loads


def own_turn(state: Laying | Loading, random: Random, *, blank: bool = False) -> list[Action]:
    """One piece of the Server, or the player's programs. `blank` lays no tile."""
    if isinstance(state, Loading):
        return own_loading(state, random)
    action, _ = setting_up.lay(state, _OWN_TRIES, random)
    bare = blank and isinstance(action, PlaceSchema) and PlaceSchema(action.size, action.at)
    return [bare or action]


def own_setup(state: Position, random: Random, *, blank: bool = False) -> list[Action]:
    """The whole of a player's turn in setup, or nothing once that is over."""
    if not isinstance(state, Laying | Loading):
        return []
    actions = own_turn(state, random, blank=blank)
    return [*actions, ConfirmLoad()] if isinstance(state, Loading) else actions


def finish(
    start: Laying | Loading,
    random: Random,
    report: Progress = lambda *_: None,
    *,
    blank: bool = False,
) -> list[Action]:
    """The actions that finish setup, after the diagnostics roll. `blank` lays no tiles."""
    actions: list[Action] = []
    state: Position = start
    while isinstance(state, Laying | Loading):
        if isinstance(state, Laying):
            more: list[Action] = [action for _, action in _evenest(state, random, report, blank)[0]]
        else:
            more = [*own_loading(state, random), ConfirmLoad()]
        for action in more:
            state, _ = apply(state, action)
        actions += more
    return actions
