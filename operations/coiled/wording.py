"""Every event of a voyage, in words: what a reader needs, and then the bookkeeping."""

from collections.abc import Iterable

from operations.coiled import events as ev
from operations.coiled.actions import Role
from operations.coiled.names import UNNAMED, Names, of_vessel
from operations.coiled.pack import Pack, built_in, look_up
from operations.coiled.scanner import ATTRIBUTES, Subject, attribute, trait
from operations.coiled.state import INNER_ORBITS, Ask, Harvester, Reading, Voyage, roman
from operations.core.rules import Event
from operations.core.text import counted

DUTIES = {
    Role.TELEMETRY: "Pilots the vessel. Rolls the d4, and has the last word on the course.",
    Role.OBSERVATIONS: "Sees trouble first. Rolls each d6 and the d8, and has two votes on who "
    "harvests.",
    Role.SYSTEMS: "Keeps the machinery going. Rolls the d10 and d00, and has the last word "
    "on repairs.",
    Role.SECURITY: "Guards company assets, crew included. Rolls the d12 and d20, and has the last "
    "word when the drive is empty.",
}
_GAUGES = {
    ev.Gauge.DRIVE: "Drive",
    ev.Gauge.VESSEL: "Vessel stability",
    ev.Gauge.SYSTEM: "System stability",
}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _a(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def tell(event: Event, state: Voyage, names: Names = UNNAMED) -> str:
    """`state` is the one that the event's step led to."""
    met = f"{capital(name)}." if (name := encounter(event, state)) else ""
    return sentences(met, story(event, state, names), figures(event, state, names))


def encounter(event: Event, state: Voyage) -> str:
    """The name of what was met, if anything was."""
    if isinstance(event, ev.MetCloud):
        return look_up(state.pack.clouds, event.face).name
    return look_up(state.pack.rogues, event.face).name if isinstance(event, ev.MetRogue) else ""


def story(event: Event, state: Voyage, names: Names) -> str:
    """Empty for an event that is only bookkeeping."""
    return sentences(*_story(event, state, names))


def figures(event: Event, state: Voyage, names: Names) -> str:
    return sentences(*_figures(event, state, names))


def roles(state: Voyage, seat: int) -> str:
    """Empty in a solo voyage."""
    held = state.start.seats[seat] if state.start.multiplayer else ()
    return sentences(*(f"{role.label}: {DUTIES[role]}" for role in held))


def life_phase(state: Voyage, who: Harvester) -> str:
    """Empty unless their anomaly ages them."""
    phases = look_up(state.pack.harvester_anomalies, who.reading.d20).phases
    return phases[(state.jumps - who.joined) % len(phases)] if phases else ""


def _attributes(pack: Pack, reading: Reading) -> list[str]:
    return [attribute(pack, reading, die).name for die in ATTRIBUTES]


def _story(event: Event, state: Voyage, names: Names) -> Iterable[str]:
    pack = state.pack
    match event:
        case ev.Briefed():
            yield pack.prompts.premise or built_in().prompts.premise
        case ev.Issued(reading=reading):
            controls, source, species, kind = _attributes(pack, reading)
            look = trait(pack, reading, Subject.VESSEL)
            yield f"Æther Corp issues {names.of(of_vessel(event.number))}:"
            yield f"{_a(look.name)} {kind}, built by {species} folk."
            yield from (f"It has {controls} controls and runs on {source}.", look.text)
        case ev.Enrolled(who=who):
            controls, source, species, kind = _attributes(pack, who.reading)
            quirk = trait(pack, who.reading, Subject.HARVESTER)
            yield f"{names.harvester(who)} enrolls: one of the {species} folk,"
            yield f"at home on {_a(kind)} and with {controls} controls,"
            yield f"and trained to collect {source}."
            yield from (f"Anomaly: {quirk.name}.", quirk.text, roles(state, event.seat))
        case ev.Arrived():
            yield "The monolith lets the vessel through." if event.by_monolith else ""
            yield from _story(event.light, state, names)
            for who in state.aboard.values():
                if phase := life_phase(state, who):
                    yield f"{names.harvester(who)} arrives in a new phase of life: {phase}."
        case ev.Shone():
            star = look_up(pack.stars, event.star)
            yield from (f"The star is {_a(star.name)}.", star.text)
        case ev.Befell():
            yield "Anomaly:"
            yield " ".join(event.description.split()) or "Something defies description."
        case ev.MetCloud():
            yield look_up(pack.clouds, event.face).text
        case ev.MetRogue():
            rogue = look_up(pack.rogues, event.face)
            yield (event.orbit in INNER_ORBITS and rogue.inner_text) or rogue.text
        case ev.LeftMonolith():
            yield "The monolith is left to its own devices."
        case ev.Scanned(eeb=eeb, reading=reading):
            controls, source, species, kind = _attributes(pack, reading)
            doing = trait(pack, reading, Subject.EEB)
            yield f"{names.eeb(state, eeb)} is {_a(kind)} with {controls} controls,"
            yield f"radiating {source}. Its people are {species} folk."
            yield from (f"Activity: {doing.name}.", doing.text)
        case ev.Attempted() if state.start.multiplayer and event.tried.eeb:
            yield f"The crew votes for {names.harvester(event.who)}."
        case ev.Harvested():
            yield f"The harvest {'succeeds' if event.won else 'fails'}."
        case ev.Tried():
            yield _trial(event, names.harvester(event.who))
        case ev.Repaired():
            yield "The yield goes on repairs."
        case ev.Lost(with_vessel=True):
            yield f"{names.harvester(event.who)} goes down with the vessel."
        case ev.Lost():
            yield f"{names.harvester(event.who)} has no stability left, and is thanked for their"
            yield "service. A replacement is already on the way by pod."
        case ev.Wrecked():
            yield f"{names.of(of_vessel(state.vessels))} comes apart."
            yield "The coils, being the valuable part, are built to survive."
        case ev.Collapsed():
            yield "The system collapses. Vessel, crew and coils are drawn out as thin as spaghetti."
            yield "Æther Corp is saddened by the loss of the coils."
        case ev.CameHome():
            yield f"Home to headquarters, with {counted(state.numbers.coils, 'full coil')}."
        case ev.Claimed():
            fate = "retires" if event.retire else "signs on for another voyage"
            yield f"{names.harvester(event.who)} {fate}."
        case ev.Ended():
            yield pack.prompts.ending or built_in().prompts.ending
        case ev.WentOut():
            yield "The coils are emptied and handed back. The quota is the same as last time."


def _trial(event: ev.Tried, name: str) -> str:
    if event.trial is Ask.ESCAPE:
        return f"{name} {'reaches' if event.won else 'never reaches'} the pod."
    if event.trial is Ask.RETIREMENT:
        fate = "has time to enjoy the reward before" if event.won else "is still on hold when"
        return f"{name} {fate} the universe ends."
    return f"{name} {'pulls it off' if event.won else 'does not pull it off'}."


def _figures(event: Event, state: Voyage, names: Names) -> Iterable[str]:
    numbers = state.numbers
    match event:
        case ev.Issued():
            yield f"Stability {event.reading.d12}, drive {event.drive}."
        case ev.Enrolled(who=who):
            yield f"Stability {_stability(state.pack, who)}, training energy {who.reading.d00}."
        case ev.Arrived(system=system):
            found = (f"{names.eeb(state, e)} ×{e.face} in {roman(e.orbit)}" for e in system.eebs)
            yield from (f"Arrival in orbit {roman(event.orbit)}.", _changes(event.changes, names))
            yield from _figures(event.light, state, names)
            yield f"On the console: {', '.join(found) or 'no EEB at all'}."
        case ev.Shone():
            by = look_up(state.pack.stars, event.star).eebs
            gone = " and ".join(names.eeb(state, eeb) for eeb in event.gone)
            yield _changes(event.changes, names) or f"System stability {event.stability}."
            yield f"Every EEB {signed(by)}." if by else ""
            yield f"That is the end of {gone}." if gone else ""
        case ev.Moved():
            yield f"{event.way.title()} to orbit {roman(event.to)}."
            yield _changes(event.changes, names)
        case ev.Befell() | ev.MetCloud() | ev.Repaired():
            yield _changes(event.changes, names)
        case ev.Transferred():
            yield f"A {event.coil} coil is emptied into the drive."
            yield _changes(event.changes, names)
            yield f"The other {event.lost} is lost to space." if event.lost else ""
        case ev.Scanned(eeb=eeb, reading=reading):
            yield f"Stability {reading.d12}. Energy {reading.d00} × {eeb.face} = {eeb.energy}."
        case ev.Attempted(tried=tried):
            dice = ", ".join(die.label for die in tried.dice)
            yield f"{names.harvester(event.who)} rolls {dice}."
        case ev.Harvested(won=True):
            boost = f", after a boost of {event.boost}" if event.boost else ""
            yield f"Total {event.total}. The yield is {event.energy}{boost}."
            yield _tally(state, names, event.who)
        case ev.Harvested():
            yield f"Total {event.total}, of the {numbers.harvest_needs} needed."
        case ev.Tried():
            yield from (f"Total {event.total}.", _changes(event.changes, names))
            if event.trial is Ask.CLOUD and event.won and not event.energy:
                yield "The boost took all of the prize."
        case ev.CoilsChanged():
            yield f"Coils {signed(event.by)}, now {event.now} of {numbers.full_coils}."
        case ev.Overflowed():
            yield f"The coils have no room for the last {event.spare}."
        case ev.Advanced():
            yield f"Æther Corp raises the drive to {numbers.jump_needs}, as an advance on wages."
        case ev.Lost():
            pod = f"Recycling the pod gives the coils {numbers.replacement_energy}."
            yield from ("" if event.with_vessel else pod, _tally(state, names, event.who))
        case ev.Collapsed() | ev.CameHome():
            yield _tally(state, names, *event.crew)


def _changes(changes: ev.Changes, names: Names) -> str:
    def said(change: ev.Change) -> str:
        who, now = change.who, "stopping at" if change.stopped else "now"
        gauge = f"{names.harvester(who)}’s stability" if who else _GAUGES[change.gauge]
        return f"{gauge} {signed(change.by)}, {now} {change.now}."

    return sentences(*map(said, changes))


def _stability(pack: Pack, who: Harvester) -> str:
    """A new Harvester's, with the working."""
    quirk = look_up(pack.harvester_anomalies, who.reading.d20)
    added = [term for term in (pack.numbers.enroll_bonus, quirk.stability) if term]
    terms = [f"{who.reading.d12} rolled", *map(signed, added)]
    terms += [f"at most {who.stability}"] * (who.reading.d12 + sum(added) > who.stability)
    return f"{who.stability} ({', '.join(terms)})" if len(terms) > 1 else str(who.stability)


def _tally(state: Voyage, names: Names, *crew: Harvester) -> str:
    made = (f"{names.harvester(who)}: {counted(who.harvests, 'harvest')}." for who in crew)
    return sentences(*made) if state.start.multiplayer else ""


def summary(state: Voyage) -> tuple[tuple[str, str], ...]:
    """The voyage in numbers, each with its caption."""

    def count(number: int, noun: str) -> tuple[str, str]:
        return str(number), counted(number, noun).partition(" ")[2]

    return (
        count(state.jumps, "Jump"),
        (f"{state.harvests} of {state.attempts}", "harvests won"),
        (str(state.coils), "in the coils"),
        count(state.harvesters, "Harvester"),
        count(state.vessels, "vessel"),
        (str(state.systems_collapsed), f"{count(state.systems_collapsed, 'system')[1]} lost"),
    )
