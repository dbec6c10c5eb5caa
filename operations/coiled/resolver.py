"""One action being worked out: the state so far, and the events to report."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from msgspec.structs import replace

from operations.coiled.actions import Station
from operations.coiled.events import Changes, Meter, MeterChange
from operations.coiled.state import Harvester, Query, QueuedRule, Voyage
from operations.core.dice import Die, Roll
from operations.core.rules import Event

P = ParamSpec("P")
Faces = tuple[int, ...]

_ROLLERS = {
    "d4": Station.TELEMETRY,
    "d6": Station.OBSERVATIONS,
    "d8": Station.OBSERVATIONS,
    "d10": Station.SYSTEMS,
    "d00": Station.SYSTEMS,
    "d12": Station.SECURITY,
    "d20": Station.SECURITY,
}


def roll_for(
    state: Voyage, purpose: str, dice: tuple[Die, ...], labels: tuple[str, ...] = ()
) -> Roll:
    """The roll to ask for. In Multiplayer each die is thrown by the Harvester whose role it is."""
    crew = state.start.multiplayer
    rollers = tuple(state.holder(_ROLLERS[die.label]) for die in dice) if crew else ()
    return Roll(purpose, dice, labels, rollers)


def after(
    roll: Roll,
    rule: Callable[Concatenate["Resolver", Faces, P], None],
    *details: P.args,
    **_: P.kwargs,
) -> QueuedRule:
    return QueuedRule(rule, details, roll)


class Resolver:
    """Works out one action. Rules change its `state`, and `report` events to it."""

    def __init__(self, state: Voyage) -> None:
        self.state = state
        self.events: list[Event] = []

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def set_system(self, **changes: Any) -> None:
        self.set(system=replace(self.state.here, **changes))

    def seat(self, seat: int, harvester: Harvester | None) -> None:
        crew = self.state.crew
        self.set(crew=(*crew[:seat], harvester, *crew[seat + 1 :]))

    def next(self, *tasks: Query | QueuedRule) -> None:
        """Put these ahead of everything else that is pending."""
        self.set(agenda=(*tasks, *self.state.agenda))

    def report(self, event: Event) -> None:
        self.events.append(event)

    def change(
        self, drive: int = 0, coils: int = 0, harvester: int = 0, vessel: int = 0, system: int = 0
    ) -> Changes:
        """Move gauges, within their limits. The coils get an event of their own."""
        state, numbers = self.state, self.state.numbers
        changes = []

        def moved(
            gauge: Meter,
            level: int,
            by: int,
            limit: int | None = None,
            who: Harvester | None = None,
        ) -> int:
            now = max(0, level + by if limit is None else min(limit, level + by))
            changes.append(MeterChange(gauge, by, now, now != level + by, who))
            return now

        if drive:
            most = state.start.held(state.drive + drive)
            self.set(drive=moved(Meter.DRIVE, state.drive, drive, most))
        if coils:
            self.set(coils=max(0, min(numbers.full_coils, state.coils + coils)))
        if harvester:
            for seat, one in state.aboard.items():
                now = moved(Meter.HARVESTER, one.stability, harvester, numbers.harvester_limit, one)
                self.seat(seat, replace(one, stability=now))
        if vessel and state.vessel:
            now = moved(Meter.VESSEL, state.vessel.stability, vessel)
            self.set(vessel=replace(state.vessel, stability=now))
        if system:
            self.set_system(stability=moved(Meter.SYSTEM, state.here.stability, system))
        return tuple(changes)
