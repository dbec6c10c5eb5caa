"""Vessels and Harvesters: how they are issued, lost, replaced and rewarded."""

from itertools import count

from msgspec.structs import replace

from operations.coiled import events as ev
from operations.coiled.actions import MAX_NAME
from operations.coiled.pack import look_up
from operations.coiled.scanner import Subject, scan_roll
from operations.coiled.state import Ask, Harvester, Question, Reading, Vessel, Voyage
from operations.coiled.turn import Faces, Turn, after
from operations.core.rules import refuse


def outfitting(seats: int) -> tuple[Question, ...]:
    return (Question(Ask.VESSEL), *(Question(Ask.NAME, seat) for seat in range(seats)))


def launch(turn: Turn) -> None:
    turn.next(after(scan_roll(turn.state, Subject.VESSEL, "Vessel scan"), _launched))


def _launched(turn: Turn, faces: Faces) -> None:
    state, reading = turn.state, Reading(*faces)
    drive = state.start.held(reading.d00)
    turn.set(vessel=Vessel(reading, reading.d12), drive=drive, vessels=state.vessels + 1)
    turn.report(ev.Issued(number=turn.state.vessels, reading=reading, drive=drive))


def _default_name(state: Voyage) -> str:
    names = (f"Harvester {number}" for number in count(state.harvesters + 1))
    return next(name for name in names if all(one.name != name for one in state.aboard.values()))


def enroll(turn: Turn, seat: int, name: str) -> None:
    name = " ".join(name.split())
    if len(name) > MAX_NAME:
        raise refuse("enroll", f"The form has room for a name of {MAX_NAME} letters.")
    if any(other.name == name for other in turn.state.aboard.values()):
        raise refuse("enroll", f"There is a {name} aboard already.")
    roll = scan_roll(turn.state, Subject.HARVESTER, "Enrollment scan")
    turn.next(after(roll, _enrolled, seat, name))


def _enrolled(turn: Turn, faces: Faces, seat: int, name: str) -> None:
    state, reading = turn.state, Reading(*faces)
    quirk = look_up(state.pack.harvester_anomalies, reading.d20)
    rolled = reading.d12 + state.numbers.enroll_bonus + quirk.stability
    stability = max(0, min(state.numbers.harvester_limit, rolled))
    called = name or _default_name(state)
    who = Harvester(state.harvesters + 1, called, reading, stability, state.jumps, bool(name))
    turn.seat(seat, who)
    turn.set(harvesters=who.number)
    turn.change(coils=reading.d00)
    turn.report(ev.Enrolled(who=who, seat=seat))


def lose(turn: Turn, seat: int, with_vessel: bool) -> None:
    """Empty a seat. Its replacement enrolls as soon as there is a vessel to board."""
    state = turn.state
    turn.seat(seat, None)
    turn.report(ev.Lost(who=state.aboard[seat], with_vessel=with_vessel))
    first = (Ask.ESCAPE, Ask.VESSEL, Ask.NAME)
    ahead = 0
    for task in state.agenda:
        if not (isinstance(task, Question) and task.ask in first):
            break
        ahead += 1
    turn.set(agenda=(*state.agenda[:ahead], Question(Ask.NAME, seat), *state.agenda[ahead:]))


def take_losses(turn: Turn) -> None:
    """Deal with every stability that has reached zero: system, vessel, then Harvesters."""
    state = turn.state
    if state.system and state.system.stability == 0:
        _collapse(turn)
        return
    if state.vessel and state.vessel.stability == 0 and not state.vessel.wrecked:
        living = [seat for seat, one in state.aboard.items() if one.stability]
        turn.set(vessel=replace(state.vessel, wrecked=True), drive=0)
        turn.next(*(Question(Ask.ESCAPE, seat) for seat in living), Question(Ask.VESSEL))
        turn.report(ev.Wrecked(survivors=bool(living)))
    for seat, harvester in state.aboard.items():
        if harvester.stability == 0:
            turn.change(coils=state.numbers.replacement_energy)
            lose(turn, seat, with_vessel=False)


def _collapse(turn: Turn) -> None:
    state = turn.state
    turn.report(ev.Collapsed(crew=tuple(state.aboard.values())))
    turn.set(
        agenda=outfitting(len(state.crew)),
        crew=(None,) * len(state.crew),
        vessel=None,
        system=None,
        orbit=0,
        drive=0,
        coils=0,
        systems_collapsed=state.systems_collapsed + 1,
    )


def go_home(turn: Turn) -> None:
    state = turn.state
    if state.coils < state.numbers.full_coils:
        short = state.numbers.full_coils - state.coils
        raise refuse("reward", f"Æther Corp expects full coils. You are {short} short.")
    turn.set(system=None, orbit=0)
    turn.next(*(Question(Ask.REWARD, seat) for seat in state.aboard), Question(Ask.HOME))
    turn.report(ev.CameHome(crew=tuple(state.aboard.values())))


def claim(turn: Turn, seat: int, retire: bool) -> None:
    harvester = turn.state.aboard[seat]
    turn.report(ev.Claimed(who=harvester, retire=retire))
    if retire:
        turn.seat(seat, replace(harvester, retired=True))
        turn.next(Question(Ask.RETIREMENT, seat))


def go_out(turn: Turn) -> None:
    retired = [seat for seat, harvester in turn.state.aboard.items() if harvester.retired]
    for seat in retired:
        turn.seat(seat, None)
    turn.set(coils=0)
    turn.next(*(Question(Ask.NAME, seat) for seat in retired))
    turn.report(ev.WentOut())
