"""Scanning an EEB, and the harvest roll with or without one."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from operations.coiled.actions import Harvest, Role
from operations.coiled.crew import lose
from operations.coiled.navigate import cloud_damage
from operations.coiled.pack import look_up
from operations.coiled.scanner import ATTRIBUTES, Subject, attribute, report, scan_roll
from operations.coiled.state import Ask, Eeb, Question, Reading, Voyage, roman
from operations.coiled.turn import Faces, Prompt, Turn, after, roll_for, sentences
from operations.core.dice import Die
from operations.core.rules import refuse
from operations.core.text import counted

_PURPOSES = {
    None: "Harvest",
    Ask.CLOUD: "Harvest roll in the cloud",
    Ask.ESCAPE: "Escape",
    Ask.RETIREMENT: "Retirement",
}


class Attempt(Struct, frozen=True):
    """A harvest roll as it would be made. `trial` says what it is for if it has no `eeb`."""

    seat: int
    eeb: Eeb | None
    trial: Ask | None
    matched: tuple[Die, ...]
    earned: tuple[Die, ...]
    boost: Die | None
    prize: int

    @property
    def pool(self) -> tuple[Die, ...]:
        """All but the boost."""
        added = (die for die in ATTRIBUTES if die in self.matched or die in self.earned)
        return (*added, Die.D12, Die.D20)

    @property
    def dice(self) -> tuple[Die, ...]:
        return (*self.pool[:-2], self.boost, *self.pool[-2:]) if self.boost else self.pool


def _reach(state: Voyage, number: int, rule: str) -> Eeb:
    eeb = next((eeb for eeb in state.eebs if eeb.number == number), None)
    if eeb is None:
        raise refuse(rule, "There is no such EEB on the console.")
    if eeb.orbit != state.orbit:
        raise refuse(rule, f"{eeb.name} is in orbit {roman(eeb.orbit)}. Go there first.")
    return eeb


def _update(turn: Turn, eeb: Eeb) -> None:
    turn.set_system(eebs=tuple(eeb if old.number == eeb.number else old for old in turn.state.eebs))


def scan(turn: Turn, number: int) -> None:
    eeb = _reach(turn.state, number, "scan")
    if eeb.reading:
        raise refuse("scan", f"{eeb.name} has been scanned already.")
    turn.next(after(scan_roll(turn.state, Subject.EEB, f"Scan of {eeb.name}"), _scanned, eeb))


def _scanned(turn: Turn, faces: Faces, eeb: Eeb) -> None:
    state, reading = turn.state, Reading(*faces)
    eeb = replace(eeb, reading=reading)
    _update(turn, eeb)
    prompts = state.pack.prompts
    activity = look_up(state.pack.activities, reading.d20)
    plans = (
        Prompt(
            f"plan-{eeb.number}-{seat}",
            f"{harvester.name}: {prompts.plan}" if state.start.multiplayer else prompts.plan,
        )
        for seat, harvester in state.aboard.items()
    )
    turn.say(
        f"scan-{eeb.number}",
        sentences(
            f"{eeb.name} is scanned.",
            report(state.pack, reading, Subject.EEB),
            f"Stability {reading.d12}. Energy {reading.d00} × {eeb.face} = {eeb.energy}.",
        ),
        Prompt(f"source-{eeb.number}", sentences(activity.prompt, prompts.source)),
        *plans,
    )


def is_voted(state: Voyage) -> bool:
    """Whether the crew chooses who makes the harvest roll that is at hand."""
    return state.start.multiplayer and state.ask in (None, Ask.CLOUD)


def _roller(state: Voyage, votes: tuple[int, ...]) -> int:
    if not is_voted(state):
        return state.question.seat if state.question else 0
    if len(votes) != len(state.crew) or not set(votes) <= set(state.aboard):
        raise refuse("vote", "Each Harvester votes for one of the crew to make the roll.")
    casting = votes[state.start.seat_of(Role.OBSERVATIONS)]
    count = Counter((*votes, casting))
    return max(count, key=lambda seat: (count[seat], seat == casting))


def attempt(state: Voyage, action: Harvest) -> Attempt:
    """Raises Refusal."""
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
    elif state.ask is Ask.CLOUD:
        prize = state.cloud.drive_prize + state.cloud.coils_prize
    if not set(action.earned) <= set(ATTRIBUTES):
        raise refuse("earned-dice", "Only the d4, d6, d8 and d10 can be earned.")
    if len({*matched, *action.earned}) < len(matched) + len(action.earned):
        raise refuse("earned-dice", "No die joins the roll twice.")
    boost = state.start.d00 if action.boost else None
    return Attempt(seat, eeb, state.ask, matched, action.earned, boost, prize)


def invitation(state: Voyage, tried: Attempt, die: Die) -> Prompt:
    """The request to describe how a die is earned."""
    assert state.vessel
    pack, eeb = state.pack, tried.eeb
    question = pack.prompts.earned_elsewhere
    if eeb and eeb.reading:
        question = pack.prompts.earned.replace("{eeb}", attribute(pack, eeb.reading, die).name)
    question = question.replace("{attribute}", ATTRIBUTES[die].lower())
    question = question.replace("{vessel}", attribute(pack, state.vessel.reading, die).name)
    return Prompt(f"earned-{eeb.number if eeb else 0}-{die.label}", question, asked_before=True)


def harvest(turn: Turn, tried: Attempt) -> None:
    state = turn.state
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
    turn.next(after(roll_for(state, _PURPOSES[tried.trial], tried.dice, labels), _rolled, tried))
    chosen = ", chosen by vote," if state.start.multiplayer and tried.eeb else ""
    aim = f"goes for {tried.eeb.name}" if tried.eeb else "makes a harvest roll"
    pool = ", ".join(die.label for die in tried.dice)
    turn.say(
        f"attempt-{tried.eeb.number if tried.eeb else 0}",
        f"{state.name_at(tried.seat)}{chosen} {aim} with {pool}.",
        *(invitation(state, tried, die) for die in ATTRIBUTES if die in tried.earned),
    )


def _rolled(turn: Turn, faces: Faces, tried: Attempt) -> None:
    state, prompts = turn.state, turn.state.pack.prompts
    won = sum(faces) >= state.numbers.harvest_needs
    boost = faces[tried.dice.index(tried.boost)] if tried.boost else 0
    energy = max(0, tried.prize - boost)
    verdict = f"Total {sum(faces)}: {'success' if won else 'failure'}."
    harvester = state.aboard[tried.seat]
    if tried.eeb:
        _update(turn, replace(tried.eeb, spent=True))
        outcome = Prompt(f"outcome-{tried.eeb.number}", prompts.success if won else prompts.failure)
        result = f"{tried.eeb.name} is spent."
        if won:
            turn.seat(tried.seat, replace(harvester, harvests=harvester.harvests + 1))
            turn.next(Question(Ask.YIELD, tried.seat, energy))
            result = f"The yield is {energy}{f', after a boost of {boost}' if boost else ''}."
            if state.start.multiplayer:
                result += f" {harvester.name} has {counted(harvester.harvests + 1, 'harvest')}."
        turn.say(f"harvest-{tried.eeb.number}", sentences(verdict, result), outcome)
    elif tried.trial is Ask.CLOUD:
        result = _cloud_prize(turn, energy) if won else cloud_damage(turn)
        turn.say("trial", sentences(verdict, result))
    elif tried.trial is Ask.ESCAPE:
        turn.say("trial", sentences(verdict, f"{harvester.name} gets clear." if won else ""))
        if not won:
            lose(turn, tried.seat, "goes down with the vessel.")
    else:
        ending = "has time to enjoy the reward" if won else "is still on hold about the reward"
        turn.say("trial", f"{verdict} {harvester.name} {ending} before the universe ends.")


def _cloud_prize(turn: Turn, energy: int) -> str:
    drive = min(energy, turn.state.cloud.drive_prize)
    gained = turn.change(drive=drive, coils=energy - drive)
    return gained if energy else "Nothing is damaged, and nothing is left of the prize."


def store(turn: Turn, energy: int) -> None:
    spare = turn.state.coils + energy - turn.state.numbers.full_coils
    turn.change(coils=energy)
    if spare > 0:
        turn.say("overflow", f"The coils have no room for the last {spare}.")


def repair(turn: Turn) -> None:
    turn.next(after(roll_for(turn.state, "Repair", (Die.D12,), ("Stability",)), _repaired))


def _repaired(turn: Turn, faces: Faces) -> None:
    turn.say(
        "repair",
        sentences("The yield goes on repairs.", turn.change(vessel=faces[0])),
        Prompt("describe-repair", turn.state.pack.prompts.repair),
    )
