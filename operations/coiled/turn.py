"""One action being worked out: the state so far, and the facts to report."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from msgspec import Struct
from msgspec.structs import replace

from operations.coiled.actions import Role
from operations.coiled.state import Harvester, Question, System, Then, Voyage
from operations.core.dice import Die, Roll
from operations.core.rules import Event

P = ParamSpec("P")
Faces = tuple[int, ...]

_ROLLERS = {
    "d4": Role.TELEMETRY,
    "d6": Role.OBSERVATIONS,
    "d8": Role.OBSERVATIONS,
    "d10": Role.SYSTEMS,
    "d00": Role.SYSTEMS,
    "d12": Role.SECURITY,
    "d20": Role.SECURITY,
}


class Prompt(Struct, frozen=True):
    """If it was `asked_before` the action, the log book shows it only with an answer."""

    topic: str
    question: str
    asked_before: bool = False


class Fact(Event, frozen=True):
    """An event as the log book takes it. Saved writing finds its place again by `topic`."""

    topic: str = ""
    prompts: tuple[Prompt, ...] = ()
    title: str = ""
    chart: System | None = None

    @property
    def kind(self) -> str:
        return self.topic.partition("-")[0]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def roll_for(
    state: Voyage, purpose: str, dice: tuple[Die, ...], labels: tuple[str, ...] = ()
) -> Roll:
    """In Multiplayer each die is thrown by the Harvester whose role it is."""
    crew = state.start.multiplayer
    rollers = tuple(state.holder(_ROLLERS[die.label]) for die in dice) if crew else ()
    return Roll(purpose, dice, labels, rollers)


def after(
    roll: Roll,
    rule: Callable[Concatenate["Turn", Faces, P], None],
    *details: P.args,
    **_: P.kwargs,
) -> Then:
    return Then(rule, details, roll)


class Turn:
    def __init__(self, state: Voyage) -> None:
        self.state = state
        self.facts: list[Fact] = []

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def set_system(self, **changes: Any) -> None:
        self.set(system=replace(self.state.here, **changes))

    def seat(self, seat: int, harvester: Harvester | None) -> None:
        crew = self.state.crew
        self.set(crew=(*crew[:seat], harvester, *crew[seat + 1 :]))

    def next(self, *tasks: Question | Then) -> None:
        """Put these ahead of everything else that is pending."""
        self.set(agenda=(*tasks, *self.state.agenda))

    def say(
        self, topic: str, text: str, *prompts: Prompt, title: str = "", chart: System | None = None
    ) -> None:
        asked = tuple(prompt for prompt in prompts if prompt.question)
        self.facts.append(Fact(text, topic=topic, prompts=asked, title=title, chart=chart))

    def change(
        self, drive: int = 0, coils: int = 0, harvester: int = 0, vessel: int = 0, system: int = 0
    ) -> str:
        """Move gauges, within their limits, and say how. The coils get a fact of their own."""
        state, numbers = self.state, self.state.numbers
        said = []

        def moved(name: str, level: int, by: int, limit: int | None = None) -> int:
            now = max(0, level + by if limit is None else min(limit, level + by))
            said.append(
                f"{name} {signed(by)}, {'now' if now == level + by else 'stopping at'} {now}."
            )
            return now

        if drive:
            self.set(drive=moved("Drive", state.drive, drive, numbers.drive_capacity))
        if coils:
            self.set(coils=max(0, min(numbers.full_coils, state.coils + coils)))
        if harvester:
            for seat, one in state.aboard.items():
                name = f"{one.name}’s stability"
                now = moved(name, one.stability, harvester, numbers.harvester_limit)
                self.seat(seat, replace(one, stability=now))
        if vessel and state.vessel:
            now = moved("Vessel stability", state.vessel.stability, vessel)
            self.set(vessel=replace(state.vessel, stability=now))
        if system:
            self.set_system(stability=moved("System stability", state.here.stability, system))
        return sentences(*said)
