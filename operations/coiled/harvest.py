"""Scanning an EEB, and the harvest roll with or without one."""

from collections import Counter

from msgspec.structs import replace

from operations.coiled import events as ev
from operations.coiled.actions import Harvest, Station
from operations.coiled.crew import lose
from operations.coiled.navigate import cloud_damage
from operations.coiled.resolver import Faces, Resolver, after, roll_for
from operations.coiled.scanner import ATTRIBUTES, Subject, scan_roll
from operations.coiled.state import Eeb, HarvestRoll, Query, QueryKind, Reading, Voyage, roman
from operations.core.dice import Die
from operations.core.rules import refuse

_PURPOSES = {
    None: "Harvest",
    QueryKind.CLOUD: "Harvest roll in the cloud",
    QueryKind.ESCAPE: "Escape",
    QueryKind.RETIREMENT: "Retirement",
}


def _reach(state: Voyage, number: int, rule: str) -> Eeb:
    eeb = next((eeb for eeb in state.eebs if eeb.number == number), None)
    if eeb is None:
        raise refuse(rule, "There is no such EEB on the console.")
    if eeb.orbit != state.orbit:
        raise refuse(rule, f"{eeb.name} is in orbit {roman(eeb.orbit)}. Go there first.")
    return eeb


def _update(work: Resolver, eeb: Eeb) -> None:
    work.set_system(eebs=tuple(eeb if old.number == eeb.number else old for old in work.state.eebs))


def scan(work: Resolver, number: int) -> None:
    eeb = _reach(work.state, number, "scan")
    if eeb.reading:
        raise refuse("scan", f"{eeb.name} has been scanned already.")
    work.next(after(scan_roll(work.state, Subject.EEB, f"Scan of {eeb.name}"), _scanned, eeb))


def _scanned(work: Resolver, faces: Faces, eeb: Eeb) -> None:
    reading = Reading(*faces)
    eeb = replace(eeb, reading=reading)
    _update(work, eeb)
    work.report(ev.Scanned(eeb=eeb, reading=reading))


def is_voted(state: Voyage) -> bool:
    """Whether the crew chooses who makes the harvest roll that is at hand."""
    return state.start.multiplayer and state.ask in (None, QueryKind.CLOUD)


def _roller(state: Voyage, votes: tuple[int, ...]) -> int:
    if not is_voted(state):
        return state.question.seat if state.question else 0
    if len(votes) != len(state.crew) or not set(votes) <= set(state.aboard):
        raise refuse("vote", "Each Harvester votes for one of the crew to make the roll.")
    casting = votes[state.start.seat_of(Station.OBSERVATIONS)]
    count = Counter((*votes, casting))
    return max(count, key=lambda seat: (count[seat], seat == casting))


def attempt(state: Voyage, action: Harvest) -> HarvestRoll:
    """The harvest roll that an action would make: who rolls what, for what. Raises Refusal."""
    seat, eeb, prize = _roller(state, action.votes), None, 0
    matched: tuple[Die, ...] = ()
    if state.ask is None:
        eeb = _reach(state, action.eeb, "harvest")
        if eeb.reading is None:
            raise refuse("harvest", f"Scan {eeb.name} first.")
        if eeb.spent:
            raise refuse("harvest", f"{eeb.name} is spent: each EEB allows one attempt.")
        own = state.aboard[seat].reading
        matched = tuple(die for die in ATTRIBUTES if own.face(die) == eeb.reading.face(die))
        prize = eeb.energy
    elif action.eeb:
        raise refuse("pending", "The EEB must wait: another harvest roll comes first.")
    elif state.ask is QueryKind.CLOUD:
        prize = state.cloud.drive_prize + state.cloud.coils_prize
    if not set(action.earned) <= set(ATTRIBUTES):
        raise refuse("earned-dice", "Only the d4, d6, d8 and d10 can be earned.")
    if len({*matched, *action.earned}) < len(matched) + len(action.earned):
        raise refuse("earned-dice", "No die joins the roll twice.")
    boost = state.start.d00 if action.boost else None
    return HarvestRoll(seat, eeb, state.ask, matched, action.earned, boost, prize)


def harvest(work: Resolver, tried: HarvestRoll) -> None:
    state = work.state
    labels = tuple(
        "Boost"
        if die is tried.boost
        else "Match"
        if die in tried.matched
        else "Earned"
        if die in tried.earned
        else die.label
        for die in tried.dice
    )
    work.next(after(roll_for(state, _PURPOSES[tried.trial], tried.dice, labels), _rolled, tried))
    work.report(ev.Attempted(who=state.aboard[tried.seat], tried=tried))


def _rolled(work: Resolver, faces: Faces, tried: HarvestRoll) -> None:
    total, who = sum(faces), work.state.aboard[tried.seat]
    won = total >= work.state.numbers.harvest_needs
    boost = faces[tried.dice.index(tried.boost)] if tried.boost else 0
    energy = max(0, tried.prize - boost)
    if eeb := tried.eeb:
        _update(work, replace(eeb, spent=True))
        work.set(attempts=work.state.attempts + 1, harvests=work.state.harvests + won)
        if won:
            work.seat(tried.seat, who := replace(who, harvests=who.harvests + 1))
            work.next(Query(QueryKind.YIELD, tried.seat, energy))
        work.report(
            ev.Harvested(who=who, eeb=eeb, total=total, won=won, energy=energy, boost=boost)
        )
        return
    assert tried.trial
    changes: ev.Changes = ()
    if tried.trial is QueryKind.CLOUD:
        drive = min(energy, work.state.cloud.drive_prize)
        changes = work.change(drive=drive, coils=energy - drive) if won else cloud_damage(work)
    work.report(
        ev.Tried(trial=tried.trial, who=who, total=total, won=won, energy=energy, changes=changes)
    )
    if tried.trial is QueryKind.ESCAPE and not won:
        lose(work, tried.seat, with_vessel=True)


def overflow(state: Voyage, energy: int) -> int:
    """How much of this energy the coils have no room for."""
    return max(0, state.coils + energy - state.numbers.full_coils)


def store(work: Resolver, energy: int) -> None:
    spare = overflow(work.state, energy)
    work.change(coils=energy)
    if spare:
        work.report(ev.Overflowed(spare=spare))


def repair(work: Resolver) -> None:
    work.next(after(roll_for(work.state, "Repair", (Die.D12,), ("Stability",)), _repaired))


def _repaired(work: Resolver, faces: Faces) -> None:
    work.report(ev.ShipRepaired(changes=work.change(vessel=faces[0])))
