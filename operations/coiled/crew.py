"""Vessels and Harvesters: how they are issued, lost, replaced and rewarded."""

from itertools import count

from msgspec.structs import replace

from operations.coiled.actions import MAX_NAME
from operations.coiled.pack import look_up
from operations.coiled.scanner import Subject, report, scan_roll
from operations.coiled.state import Ask, Harvester, Question, Reading, Vessel, Voyage
from operations.coiled.turn import Faces, Prompt, Turn, after, sentences, signed
from operations.core.rules import refuse
from operations.core.text import counted


def outfitting(seats: int) -> tuple[Question, ...]:
    return (Question(Ask.VESSEL), *(Question(Ask.NAME, seat) for seat in range(seats)))


def launch(turn: Turn) -> None:
    turn.next(after(scan_roll(turn.state, Subject.VESSEL, "Vessel scan"), _launched))


def _launched(turn: Turn, faces: Faces) -> None:
    state, reading = turn.state, Reading(*faces)
    drive = min(reading.d00, state.numbers.drive_capacity)
    turn.set(vessel=Vessel(reading, reading.d12), drive=drive, vessels=state.vessels + 1)
    turn.say(
        "vessel",
        sentences(
            "Æther Corp issues a vessel.",
            report(state.pack, reading, Subject.VESSEL),
            f"Stability {reading.d12}, drive {drive}.",
        ),
        Prompt("describe-vessel", state.pack.prompts.vessel),
        title=f"Vessel {state.vessels + 1}",
    )


def default_name(state: Voyage) -> str:
    names = (f"Harvester {number}" for number in count(state.harvesters + 1))
    return next(name for name in names if all(one.name != name for one in state.aboard.values()))


def enroll(turn: Turn, seat: int, name: str) -> None:
    name = " ".join(name.split()) or default_name(turn.state)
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
    terms = [
        f"{reading.d12} rolled",
        *map(signed, filter(None, (state.numbers.enroll_bonus, quirk.stability))),
    ]
    terms += [f"at most {stability}"] * (rolled > stability)
    worked_out = f" ({', '.join(terms)})" if len(terms) > 1 else ""
    turn.seat(seat, Harvester(name, reading, stability))
    turn.set(harvesters=state.harvesters + 1)
    turn.change(coils=reading.d00)
    turn.say(
        "harvester",
        sentences(
            f"{name} is enrolled.",
            report(state.pack, reading, Subject.HARVESTER),
            f"Stability {stability}{worked_out}, training energy {reading.d00}.",
        ),
        Prompt("describe-harvester", state.pack.prompts.harvester),
        title=name,
    )


def _tally(state: Voyage, harvester: Harvester) -> str:
    harvests = counted(harvester.harvests, "successful harvest")
    return f"{harvester.name} made {harvests}." if state.start.multiplayer else ""


def lose(turn: Turn, seat: int, how: str) -> None:
    """Empty a seat. Its replacement enrolls as soon as there is a vessel to board."""
    state = turn.state
    lost = state.aboard[seat]
    turn.seat(seat, None)
    turn.say(
        "lost",
        sentences(f"{lost.name} {how}", _tally(state, lost)),
        Prompt("farewell", state.pack.prompts.farewell),
    )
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
        turn.say(
            "wreck",
            "The vessel comes apart. The coils, being the valuable part, are built to survive.",
            Prompt("escape", state.pack.prompts.escape if living else ""),
        )
    for seat, harvester in state.aboard.items():
        if harvester.stability == 0:
            energy = state.numbers.replacement_energy
            turn.change(coils=energy)
            pod = f"A replacement is already on the way by pod, with {energy} for the coils."
            lose(turn, seat, f"has no stability left, and is thanked for their service. {pod}")


def _collapse(turn: Turn) -> None:
    state = turn.state
    turn.say(
        "collapse",
        sentences(
            "The system collapses, and takes the vessel, the crew and the coils with it.",
            "Æther Corp is saddened by the loss of the coils.",
            *(_tally(state, harvester) for harvester in state.aboard.values()),
        ),
        Prompt("last-words", state.pack.prompts.collapse),
    )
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
    turn.say(
        "home",
        sentences(
            f"Home, with {counted(state.numbers.coils, 'full coil')}.",
            f"So far it has taken {counted(state.jumps, 'Jump')},",
            f"{counted(state.vessels, 'vessel')} and {counted(state.harvesters, 'Harvester')}.",
            *(_tally(state, harvester) for harvester in state.aboard.values()),
        ),
        title="Home",
    )


def claim(turn: Turn, seat: int, retire: bool) -> None:
    harvester, prompts = turn.state.aboard[seat], turn.state.pack.prompts
    turn.say(
        "claim",
        f"{harvester.name} {'retires' if retire else 'stays on the payroll'}.",
        Prompt("retirement", prompts.retirement),
        Prompt("reward", prompts.reward),
    )
    if retire:
        turn.seat(seat, replace(harvester, retired=True))
        turn.next(Question(Ask.RETIREMENT, seat))


def go_out(turn: Turn) -> None:
    retired = [seat for seat, harvester in turn.state.aboard.items() if harvester.retired]
    for seat in retired:
        turn.seat(seat, None)
    turn.set(coils=0)
    turn.next(*(Question(Ask.NAME, seat) for seat in retired))
    turn.say("out", "The coils are emptied and handed back. The quota is the same as last time.")
