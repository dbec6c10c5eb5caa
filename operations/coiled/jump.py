"""The Jump: ten dice on the console, a star and an anomaly."""

from functools import cache
from itertools import combinations_with_replacement
from math import prod

from msgspec.structs import replace

from operations.coiled import events as ev
from operations.coiled.actions import MAX_ANOMALY, MAX_CHANGE, EnterAnomaly
from operations.coiled.pack import Anomaly, look_up
from operations.coiled.resolver import Faces, Resolver, after, roll_for
from operations.coiled.state import Body, Eeb, Query, QueryKind, QueuedRule, System, Voyage
from operations.core.dice import Die, Roll
from operations.core.rules import refuse

_EEBS = ("EEB A", "EEB B", "EEB C", "EEB D")
_FACES = ("Cloud", *_EEBS, "Rogue", "Arrival", "Drive", "Stability", "Star")


def _dice(state: Voyage) -> tuple[Die, ...]:
    return (Die.D4, *(Die.D6,) * 4, Die.D8, Die.D10, state.start.d00, Die.D12, Die.D20)


def jump(work: Resolver, own_anomaly: bool, monolith: bool = False) -> None:
    state = work.state
    if not monolith and state.drive < state.numbers.jump_needs:
        needs = state.numbers.jump_needs
        raise refuse("jump", f"A Jump needs {needs} in the drive, which holds {state.drive}.")
    roll = roll_for(state, "Jump", _dice(state), _FACES)
    work.next(after(roll, _thrown, own_anomaly, monolith))


def _thrown(work: Resolver, faces: Faces, own_anomaly: bool, monolith: bool) -> None:
    """Where each die lands is a roll of its own, a d10 for each, so that it can be typed in."""
    names = [die.label for die in _dice(work.state)]
    names[1:5] = _EEBS
    purpose = "The orbit where each die lands"
    if work.state.start.cracked_console:
        names, purpose = names[:-1], "Inches from the d20 to each die"
    roll = Roll(purpose, (Die.D10,) * len(names), tuple(names), minor=True)
    work.next(after(roll, _landed, faces, own_anomaly, monolith))


def _landed(work: Resolver, orbits: Faces, faces: Faces, own_anomaly: bool, monolith: bool) -> None:
    state = work.state
    # On a Cracked Console the d20 has no orbit, so it makes no Body.
    cloud, a, b, c, d, rogue, d10, d00, *giants = map(Body, _dice(state), faces, orbits)
    eebs = tuple(Eeb(number, die.face, die.orbit) for number, die in enumerate((a, b, c, d), 1))
    system = System(faces[-1], giants[0].face, cloud, rogue, (d10, d00), tuple(giants), eebs)
    work.set(system=system, orbit=d10.face, jumps=state.jumps + 1)
    cost = () if monolith else work.change(drive=-d00.face)
    light = apply_star(work, system.star)
    work.report(
        ev.SystemReached(system=work.state.here, by_monolith=monolith, changes=cost, light=light)
    )
    work.next(anomaly(own_anomaly))


def apply_star(work: Resolver, face: int) -> ev.Shone:
    star, before = look_up(work.state.pack.stars, face), work.state.eebs
    eebs = [replace(eeb, face=eeb.face + star.eebs) for eeb in before]
    if work.state.start.limit_eebs:
        eebs = [replace(eeb, face=min(eeb.face, work.state.numbers.eeb_limit)) for eeb in eebs]
    gone = tuple(eeb for eeb in eebs if eeb.face < 1)
    work.set_system(eebs=tuple(eeb for eeb in eebs if eeb.face >= 1))
    changes = work.change(system=star.system)
    return ev.Shone(star=face, changes=changes, stability=work.state.here.stability, gone=gone)


def anomaly(own: bool) -> Query | QueuedRule:
    return Query(QueryKind.ANOMALY) if own else QueuedRule(draw_anomaly)


@cache
def anomaly_dice(count: int) -> tuple[Die, ...]:
    """The one or two dice with the fewest outcomes that still cover `count` entries."""
    kinds = (Die.D4, Die.D6, Die.D8, Die.D10, Die.D12, Die.D20)
    choices = [dice for size in (1, 2) for dice in combinations_with_replacement(kinds, size)]
    outcomes = {dice: prod(len(die.faces) for die in dice) for dice in choices}
    return min((dice for dice in choices if outcomes[dice] >= count), key=outcomes.__getitem__)


def draw_anomaly(work: Resolver) -> None:
    dice = anomaly_dice(len(work.state.pack.jump_anomalies))
    roll = replace(roll_for(work.state, "Jump anomaly", dice), minor=True)
    work.next(after(roll, _drawn, dice))


def _drawn(work: Resolver, faces: Faces, dice: tuple[Die, ...]) -> None:
    index = 0
    for die, face in zip(dice, faces, strict=True):
        index = index * len(die.faces) + face - 1
    table = work.state.pack.jump_anomalies
    if index < len(table):
        _suffer(work, index + 1, table[index])
    else:
        draw_anomaly(work)


def enter_anomaly(work: Resolver, typed: EnterAnomaly) -> None:
    if len(typed.text) > MAX_ANOMALY:
        raise refuse("jump-anomaly", f"Describe the anomaly in {MAX_ANOMALY} letters or fewer.")
    if max(abs(typed.harvester), abs(typed.vessel), abs(typed.system)) > MAX_CHANGE:
        raise refuse("jump-anomaly", f"An anomaly changes a stability by {MAX_CHANGE} at most.")
    _suffer(work, 0, typed)


def _suffer(work: Resolver, number: int, what: Anomaly | EnterAnomaly) -> None:
    changes = work.change(harvester=what.harvester, vessel=what.vessel, system=what.system)
    work.report(ev.Befell(number=number, description=what.text, changes=changes))
