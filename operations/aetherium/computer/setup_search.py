"""Setting up to win: a place is worth as much as the game that would begin from it."""

from random import Random

from msgspec.structs import replace

from operations.aetherium.computer import setting_up
from operations.aetherium.computer.appraisal import Appraiser
from operations.aetherium.computer.distances import DistanceMap, way_to
from operations.aetherium.computer.futures import Future, undrawn
from operations.aetherium.computer.search import Effort, Search
from operations.aetherium.model.layout import Player
from operations.aetherium.model.operation import Deployment
from operations.aetherium.play import turns
from operations.aetherium.play.state import Play
from operations.aetherium.setup.laying import Laying, Placement
from operations.aetherium.setup.loading import Load, Loading
from operations.aetherium.setup.places import Stage
from operations.core.rules import Action

_CROWD = 30  # with more models than this, it goes by its rules of thumb alone
_PYLON_TRIES = 40  # for each Pylon that is only imagined


def _thorough(state: Laying | Loading, effort: Effort) -> bool:
    """Whether to value whole setups, rather than go by rules of thumb."""
    models = sum(card.models for cards in state.table.collectives for card in cards)
    loaded = state.table.operation.deployment is not Deployment.TOKENS
    return not effort.temper.careless and loaded and models <= _CROWD


def _loaded(
    state: Loading, aims: dict[str, DistanceMap], seed: int
) -> tuple[list[Action], Loading]:
    """One player's actions, as far as confirming, and where they lead."""
    waiting, random, actions = state.waiting, Random(seed), []
    while state.waiting == waiting:
        actions.append(setting_up.load(state, random, aims)[0])
        state = state.imagined(actions[-1])
    return actions, state


def _begun(state: Loading, seed: int) -> Play:
    while not state.done:
        _, state = _loaded(state, {}, seed)
    return undrawn(turns.begin(state, []))


def _utility(state: Play, player: Player) -> float:
    return Appraiser(state).estimate(state).of(player).utility


def lay(state: Laying, effort: Effort, random: Random) -> tuple[Action, str]:
    """The next piece to place, and why."""
    assert state.need
    count, stage = effort.candidates, state.need.stage
    if stage not in (Stage.NODE, Stage.PYLON) or not _thorough(state, effort):
        return setting_up.lay(state, count if effort.temper.careless else 4 * count, random)
    options: list[Placement] = [*setting_up.sample(state, count, random)]
    if stage is Stage.PYLON:
        options += setting_up.pylons(state, 10 * count, random)[:count]
    seed = random.getrandbits(32)

    def worth(action: Placement) -> float:
        laid = setting_up.laid_out(state.imagined(action), _PYLON_TRIES, Random(seed))
        return _utility(_begun(laid, seed), state.player)

    best = max(dict.fromkeys(options), key=worth)
    return best, f"Put the {state.piece(best)}: it gives your programs the best start."


def load(state: Loading, effort: Effort, random: Random) -> tuple[tuple[Action, ...], str]:
    """Load all of a player's programs, trying each in turn towards every Node and Pylon."""
    seed, player = random.getrandbits(32), state.player
    aims: dict[str, DistanceMap] = {}
    tried: dict[tuple[Action, ...], tuple[float, Play]] = {}

    def worth(aims: dict[str, DistanceMap]) -> float:
        actions, after = _loaded(state, aims, seed)
        if (key := tuple(actions)) not in tried:
            begun = _begun(after, seed)
            tried[key] = _utility(begun, player), begun
        return tried[key][0]

    worth(aims)
    [(best, (_, begun))] = tried.items()
    if _thorough(state, effort) and not begun.outcome:
        goals = *begun.server.beside, *setting_up.goal_zones(state.table, state.layout)
        ways = [way_to(begun.server, goal) for goal in goals]
        for card in filter(state.missing, state.cards):
            aims = max([aims, *(aims | {card.id: way} for way in ways)], key=worth)
        ranked = sorted(tried, key=lambda key: -tried[key][0])[: 1 + effort.candidates // 4]
        best = ranked[0]
        if effort.depth:
            search = Search(replace(begun, player=player), effort, random)
            futures = [Future(tried[key][1]) for key in ranked]
            best = ranked[search.race(futures, 2 * effort.depth)[0]]
    titles = {card.id: card.title for card in state.cards}
    squares = {each.program: each.at for each in reversed(best) if isinstance(each, Load)}
    places = ", ".join(f"{titles[id]} at {at}" for id, at in reversed(squares.items()))
    return best, f"Load {places}." if places else "Confirm: every program that fits is loaded."
