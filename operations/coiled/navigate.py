"""The four moves, what waits in an orbit, and moving energy to the drive."""

from operations.coiled import events as ev
from operations.coiled.actions import Manoeuvre, Move, Transfer
from operations.coiled.jump import anomaly, apply_star
from operations.coiled.resolver import Faces, Resolver, after, roll_for
from operations.coiled.state import ORBITS, Query, QueryKind, QueuedRule, Voyage, roman
from operations.core.dice import Die
from operations.core.rules import Fault, Refusal, refuse


def skip_reaches(state: Voyage, orbit: int) -> set[int]:
    """How far each planet in an orbit can throw the vessel."""
    system, numbers = state.here, state.numbers
    reaches = {numbers.rocky_skip for body in system.rocky if body.orbit == orbit}
    reaches |= {numbers.giant_skip for body in system.giants if body.orbit == orbit}
    if system.rogue.orbit == orbit and state.rogue.acts_as in ("planet", "star"):
        reaches.add(numbers.rocky_skip if state.rogue.acts_as == "planet" else numbers.giant_skip)
    return reaches


def price(state: Voyage, move: Move, orbit: int, drive: int) -> int | Fault:
    """The drive that a move from `orbit` costs, or why it is illegal. A Hop's cost is rolled."""
    numbers, distance = state.numbers, abs(move.to - orbit)
    if move.to not in ORBITS:
        return Fault("orbits", "That is off the console: the orbits run from I to X.")
    if not distance:
        return Fault("orbits", "The vessel is already there. Moving within an orbit is free.")
    if move.way is Manoeuvre.HOP:
        if not any(eeb.orbit == move.to for eeb in state.eebs):
            return Fault("hop", f"A Hop goes to an EEB, and orbit {roman(move.to)} has none.")
        if drive < numbers.hop_needs:
            return Fault("hop", f"A Hop needs {numbers.hop_needs} in the drive.")
        return 0
    if move.way is Manoeuvre.SKIP:
        reaches = skip_reaches(state, orbit)
        if distance in reaches:
            return 0
        if not reaches:
            return Fault("skip", f"Orbit {roman(orbit)} has no planet to Skip from.")
        if distance > max(reaches):
            return Fault("skip", f"A Skip from here goes {max(reaches)} orbits at most.")
        if not drive:
            return Fault("skip", "With an empty drive, a Skip cannot stop short.")
        return numbers.stop_short_cost
    if distance > 1:
        return Fault(move.way.value, f"A {move.way.title()} goes one orbit.")
    if move.way is Manoeuvre.DRIFT:
        return 0
    return numbers.step_cost if drive else Fault("step", "A Step needs energy in the drive.")


def move(work: Resolver, action: Move) -> None:
    state = work.state
    if not state.system:
        raise refuse("orbits", "There are no orbits here. Jump to a system first.")
    cost = price(state, action, state.orbit, state.drive)
    if isinstance(cost, Fault):
        raise Refusal(cost)
    work.next(QueuedRule(_meet_cloud), QueuedRule(_meet_rogue))
    if action.way is Manoeuvre.HOP:
        roll = roll_for(state, "Hop", (state.start.d00,), ("Drive cost",))
        work.next(after(roll, _hopped, action), anomaly(action.own_anomaly))
    else:
        _arrive(work, action, cost)


def _hopped(work: Resolver, faces: Faces, action: Move) -> None:
    _arrive(work, action, faces[0])


def _arrive(work: Resolver, action: Move, cost: int) -> None:
    strain = work.state.numbers.drift_cost if action.way is Manoeuvre.DRIFT else 0
    work.set(orbit=action.to)
    paid = work.change(drive=-cost, harvester=-strain)
    work.report(ev.ShipMoved(way=action.way, to=action.to, changes=paid))


def _meet_cloud(work: Resolver) -> None:
    if work.state.here.cloud.orbit != work.state.orbit:
        return
    cloud = work.state.cloud
    if cloud.harvest_roll:
        work.next(Query(QueryKind.CLOUD))
    damage = () if cloud.harvest_roll else cloud_damage(work)
    work.report(ev.MetCloud(face=cloud.face, changes=damage))


def cloud_damage(work: Resolver) -> ev.Changes:
    cloud = work.state.cloud
    return work.change(drive=-cloud.drive_damage, vessel=-cloud.vessel_damage)


def _meet_rogue(work: Resolver) -> None:
    state = work.state
    if state.here.rogue.orbit != state.orbit:
        return
    rogue = state.rogue
    if rogue.acts_as == "monolith":
        work.next(Query(QueryKind.MONOLITH))
    if state.here.rogue_met:
        return
    work.set_system(rogue_met=True)
    work.report(ev.MetRogue(face=rogue.face, orbit=state.orbit))
    if rogue.acts_as == "star":
        work.next(after(roll_for(state, "Rogue star", (Die.D20,), ("Star",)), _second_star))


def _second_star(work: Resolver, faces: Faces) -> None:
    work.report(apply_star(work, faces[0]))


def transferable(state: Voyage, action: Transfer) -> tuple[int, int]:
    """How much the coil holds (0 if there is no such coil), and how much of that would be lost."""
    full, partial = divmod(state.coils, state.numbers.coil_capacity)
    energy = partial if action.coil == "partial" else min(full, 1) * state.numbers.coil_capacity
    return energy, state.drive + energy - state.start.held(state.drive + energy)


def transfer(work: Resolver, action: Transfer) -> None:
    energy, lost = transferable(work.state, action)
    if not energy:
        raise refuse("transfer", f"There is no {action.coil} coil to empty.")
    changes = work.change(drive=energy - lost, coils=-energy)
    work.report(ev.Transferred(coil=action.coil, changes=changes, lost=lost))
