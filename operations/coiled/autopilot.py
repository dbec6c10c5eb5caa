"""Sensible play: harvest for the energy, and never die or enter a cloud for profit."""

from msgspec.structs import replace

from operations.coiled.actions import (
    Claim,
    Decline,
    Enroll,
    GoHome,
    GoOut,
    Harvest,
    Jump,
    Launch,
    Move,
    Repair,
    Scan,
    Store,
    VoyageStart,
)
from operations.coiled.game import VOYAGE
from operations.coiled.harvest import attempt, is_voted
from operations.coiled.odds import harvest_odds
from operations.coiled.pack import built_in
from operations.coiled.routes import Route, cheapest, handy_transfer, is_stranded, last_resort
from operations.coiled.scanner import ATTRIBUTES
from operations.coiled.state import TRIALS, QueryKind, Voyage
from operations.core.record import Record
from operations.core.rules import Action

_FRAIL_VESSEL = 3
_SMALL_YIELD = 100
_WORTH_OF_A_FACE = 40  # about what one pip of an unscanned EEB yields

_ANSWERS: dict[QueryKind, Action] = {
    QueryKind.VESSEL: Launch(),
    QueryKind.NAME: Enroll(),
    QueryKind.ANOMALY: Decline(),
    QueryKind.REWARD: Claim(retire=True),
    QueryKind.HOME: GoOut(),
}


def sensible_voyage(seed: int, start: VoyageStart | None = None) -> Record[Voyage]:
    """Play until home."""
    record = Record(VOYAGE, start or VoyageStart(pack=built_in()), seed)
    while not record.state.finished:
        for action in sensible_actions(record.state):
            record.act(action)
            record.settle()
            if record.state.agenda:
                break
    return record


def sensible_actions(state: Voyage) -> tuple[Action, ...]:
    """One action, or the moves of a route, to be followed until a question comes up."""
    if state.question:
        return (_answer(state, state.question.ask, state.question.energy),)
    if state.coils == state.numbers.full_coils:
        return (GoHome(),)
    for eeb in state.within_reach:
        return (_harvest(state, eeb.number) if eeb.reading else Scan(eeb.number),)
    can_jump = state.drive >= state.numbers.jump_needs
    if not can_jump and (transfer := handy_transfer(state)):
        return (transfer,)
    if moves := _course(state, desperate=not can_jump):
        return moves
    return last_resort(state).moves if is_stranded(state) else (Jump(),)


def _answer(state: Voyage, ask: QueryKind, energy: int) -> Action:
    if ask in TRIALS:
        return _harvest(state, 0)
    if ask is QueryKind.YIELD:
        frail = state.vessel and state.vessel.stability <= _FRAIL_VESSEL
        return Repair() if frail and energy <= _SMALL_YIELD else Store()
    if ask is QueryKind.MONOLITH:
        done = all(eeb.spent for eeb in state.eebs) and state.coils < state.numbers.full_coils
        return Jump() if done else Decline()
    return _ANSWERS[ask]


def _harvest(state: Voyage, eeb: int) -> Harvest:
    """Earn every die. Boost for safety, or at an EEB if it raises the expected yield."""
    bare = Harvest(eeb, votes=(0,) * len(state.crew) if is_voted(state) else ())
    matched = attempt(state, bare).matched
    plain = replace(bare, earned=tuple(die for die in ATTRIBUTES if die not in matched))
    boosted = replace(plain, boost=True)
    if not eeb:
        return boosted
    return max(boosted, plain, key=lambda roll: harvest_odds(state, attempt(state, roll))[1])


def _course(state: Voyage, desperate: bool) -> tuple[Move, ...]:
    """The moves to the nearest EEB that is worth the trip."""
    worth: dict[int, int] = {}
    for eeb in state.eebs:
        if not eeb.spent:
            worth[eeb.orbit] = worth.get(eeb.orbit, 0) + eeb.face * _WORTH_OF_A_FACE
    routes: list[Route] = [
        route
        for orbit, route in (cheapest(state, worth) if worth else {}).items()
        if desperate or route.weight < worth[orbit]
    ]
    return min(routes, key=lambda route: route.weight).moves if routes else ()
