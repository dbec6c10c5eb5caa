"""Vessels and Harvesters: how they are issued, lost, replaced and rewarded."""

from itertools import count

from msgspec.structs import replace

from operations.coiled import events as ev
from operations.coiled.actions import MAX_NAME
from operations.coiled.pack import look_up
from operations.coiled.resolver import Faces, Resolver, after
from operations.coiled.scanner import Subject, scan_roll
from operations.coiled.state import Harvester, Query, QueryKind, Reading, Vessel, Voyage
from operations.core.rules import refuse


def outfitting(seats: int) -> tuple[Query, ...]:
    """The questions that bring a new vessel and a whole new crew."""
    return (Query(QueryKind.VESSEL), *(Query(QueryKind.NAME, seat) for seat in range(seats)))


def launch(work: Resolver) -> None:
    work.next(after(scan_roll(work.state, Subject.VESSEL, "Vessel scan"), _launched))


def _launched(work: Resolver, faces: Faces) -> None:
    state, reading = work.state, Reading(*faces)
    drive = state.start.held(reading.d00)
    work.set(vessel=Vessel(reading, reading.d12), drive=drive, vessels=state.vessels + 1)
    work.report(ev.Issued(number=work.state.vessels, reading=reading, drive=drive))


def _default_name(state: Voyage) -> str:
    names = (f"Harvester {number}" for number in count(state.harvesters + 1))
    return next(name for name in names if all(one.name != name for one in state.aboard.values()))


def enroll(work: Resolver, seat: int, name: str) -> None:
    name = " ".join(name.split())
    if len(name) > MAX_NAME:
        raise refuse("enroll", f"The form has room for a name of {MAX_NAME} letters.")
    if any(other.name == name for other in work.state.aboard.values()):
        raise refuse("enroll", f"There is a {name} aboard already.")
    roll = scan_roll(work.state, Subject.HARVESTER, "Enrollment scan")
    work.next(after(roll, _enrolled, seat, name))


def _enrolled(work: Resolver, faces: Faces, seat: int, name: str) -> None:
    state, reading = work.state, Reading(*faces)
    quirk = look_up(state.pack.harvester_anomalies, reading.d20)
    rolled = reading.d12 + state.numbers.enroll_bonus + quirk.stability
    stability = max(0, min(state.numbers.harvester_limit, rolled))
    called = name or _default_name(state)
    who = Harvester(state.harvesters + 1, called, reading, stability, state.jumps, bool(name))
    work.seat(seat, who)
    work.set(harvesters=who.number)
    work.change(coils=reading.d00)
    work.report(ev.Enrolled(who=who, seat=seat))


def lose(work: Resolver, seat: int, with_vessel: bool) -> None:
    """Empty a seat. Its replacement enrolls as soon as there is a vessel to board."""
    state = work.state
    work.seat(seat, None)
    work.report(ev.Lost(who=state.aboard[seat], with_vessel=with_vessel, last=state))
    first = (QueryKind.ESCAPE, QueryKind.VESSEL, QueryKind.NAME)
    ahead = 0
    for task in state.agenda:
        if not (isinstance(task, Query) and task.ask in first):
            break
        ahead += 1
    work.set(agenda=(*state.agenda[:ahead], Query(QueryKind.NAME, seat), *state.agenda[ahead:]))


def take_losses(work: Resolver) -> None:
    """Deal with every stability that has reached zero: system, vessel, then Harvesters."""
    state = work.state
    if state.system and state.system.stability == 0:
        _collapse(work)
        return
    if state.vessel and state.vessel.stability == 0 and not state.vessel.wrecked:
        living = [seat for seat, one in state.aboard.items() if one.stability]
        work.set(vessel=replace(state.vessel, wrecked=True), drive=0)
        work.next(*(Query(QueryKind.ESCAPE, seat) for seat in living), Query(QueryKind.VESSEL))
        work.report(ev.Wrecked(survivors=bool(living)))
    for seat, harvester in state.aboard.items():
        if harvester.stability == 0:
            work.change(coils=state.numbers.replacement_energy)
            lose(work, seat, with_vessel=False)


def _collapse(work: Resolver) -> None:
    state = work.state
    work.report(ev.Collapsed(crew=tuple(state.aboard.values()), last=state))
    work.set(
        agenda=outfitting(len(state.crew)),
        crew=(None,) * len(state.crew),
        vessel=None,
        system=None,
        orbit=0,
        drive=0,
        coils=0,
        systems_collapsed=state.systems_collapsed + 1,
    )


def go_home(work: Resolver) -> None:
    state = work.state
    if state.coils < state.numbers.full_coils:
        short = state.numbers.full_coils - state.coils
        raise refuse("reward", f"Æther Corp expects full coils. You are {short} short.")
    work.set(system=None, orbit=0)
    work.next(*(Query(QueryKind.REWARD, seat) for seat in state.aboard), Query(QueryKind.HOME))
    work.report(ev.CameHome(crew=tuple(state.aboard.values())))


def claim(work: Resolver, seat: int, retire: bool) -> None:
    harvester = work.state.aboard[seat]
    work.report(ev.Claimed(who=harvester, retire=retire))
    if retire:
        work.seat(seat, replace(harvester, retired=True))
        work.next(Query(QueryKind.RETIREMENT, seat))


def go_out(work: Resolver) -> None:
    retired = [seat for seat, harvester in work.state.aboard.items() if harvester.retired]
    for seat in retired:
        work.seat(seat, None)
    work.set(coils=0)
    work.next(*(Query(QueryKind.NAME, seat) for seat in retired))
    work.report(ev.WentOut())
