"""Every event of a voyage, in words."""

from collections.abc import Iterable

from operations.coiled import events as ev
from operations.coiled.pack import Pack, look_up
from operations.coiled.scanner import ATTRIBUTES, TRAITS, Subject, attribute, trait
from operations.coiled.state import INNER_ORBITS, Ask, Harvester, Reading, Voyage, roman
from operations.core.rules import Event
from operations.core.text import counted

_GAUGES = {
    ev.Gauge.DRIVE: "Drive",
    ev.Gauge.VESSEL: "Vessel stability",
    ev.Gauge.SYSTEM: "System stability",
}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def tell(event: Event, state: Voyage) -> str:
    """`state` is the one that the event's step led to."""
    return sentences(*_parts(event, state))


def _parts(event: Event, state: Voyage) -> Iterable[str]:
    pack, numbers = state.pack, state.numbers
    match event:
        case ev.Issued(reading=reading):
            yield "Æther Corp issues a vessel."
            yield _report(pack, reading, Subject.VESSEL)
            yield f"Stability {reading.d12}, drive {event.drive}."
        case ev.Enrolled(who=who):
            yield f"{who.name} is enrolled."
            yield _report(pack, who.reading, Subject.HARVESTER)
            yield f"Stability {_stability(pack, who)}, training energy {who.reading.d00}."
        case ev.Arrived(system=system):
            found = ", ".join(
                f"{eeb.name} ×{eeb.face} in {roman(eeb.orbit)}" for eeb in system.eebs
            )
            yield f"The vessel Jumps, and arrives in orbit {roman(event.orbit)}."
            yield "The monolith pays." if event.by_monolith else _changes(event.changes)
            yield tell(event.light, state)
            yield f"On the console: {found or 'no EEB at all'}."
        case ev.Shone():
            star, gone = look_up(pack.stars, event.star), [eeb.name for eeb in event.gone]
            yield from (f"Star: {star.name}.", star.text)
            yield _changes(event.changes) or f"System stability {event.stability}."
            yield f"Every EEB {signed(star.eebs)}." if star.eebs else ""
            yield f"That is the end of {' and '.join(gone)}." if gone else ""
        case ev.Befell():
            yield "Anomaly:"
            yield " ".join(event.description.split()) or "Something defies description."
            yield _changes(event.changes)
        case ev.Moved():
            yield from (f"{event.way.title()} to orbit {roman(event.to)}.", _changes(event.changes))
        case ev.MetCloud():
            cloud = look_up(pack.clouds, event.face)
            yield from (f"Cloud: {cloud.name}.", cloud.text, _changes(event.changes))
        case ev.MetRogue():
            rogue = look_up(pack.rogues, event.face)
            yield f"Rogue object: {rogue.name}."
            yield (event.orbit in INNER_ORBITS and rogue.inner_text) or rogue.text
        case ev.LeftMonolith():
            yield "The monolith is left to its own devices."
        case ev.Transferred():
            yield f"A {event.coil} coil is emptied into the drive."
            yield _changes(event.changes)
            yield f"The other {event.lost} is lost to space." if event.lost else ""
        case ev.Scanned(eeb=eeb, reading=reading):
            yield from (f"{eeb.name} is scanned.", _report(pack, reading, Subject.EEB))
            yield f"Stability {reading.d12}. Energy {reading.d00} × {eeb.face} = {eeb.energy}."
        case ev.Attempted(tried=tried):
            chosen = ", chosen by vote," if state.start.multiplayer and tried.eeb else ""
            aim = f"goes for {tried.eeb.name}" if tried.eeb else "makes a harvest roll"
            yield f"{event.who.name}{chosen} {aim} with {', '.join(d.label for d in tried.dice)}."
        case ev.Harvested(won=False):
            yield f"Total {event.total}: failure. {event.eeb.name} is spent."
        case ev.Harvested(who=who):
            boost = f", after a boost of {event.boost}" if event.boost else ""
            yield f"Total {event.total}: success. The yield is {event.energy}{boost}."
            yield f"{who.name} has {counted(who.harvests, 'harvest')}." * state.start.multiplayer
        case ev.Tried():
            yield f"Total {event.total}: {'success' if event.won else 'failure'}."
            yield _trial(event)
        case ev.CoilsChanged():
            yield f"Coils {signed(event.by)}, now {event.now} of {numbers.full_coils}."
        case ev.Overflowed():
            yield f"The coils have no room for the last {event.spare}."
        case ev.Repaired():
            yield from ("The yield goes on repairs.", _changes(event.changes))
        case ev.Advanced():
            yield f"Æther Corp raises the drive to {numbers.jump_needs}, as an advance on wages."
        case ev.Lost(with_vessel=True):
            yield from (f"{event.who.name} goes down with the vessel.", _tally(state, event.who))
        case ev.Lost():
            yield f"{event.who.name} has no stability left, and is thanked for their service."
            yield "A replacement is already on the way by pod,"
            yield from (
                f"with {numbers.replacement_energy} for the coils.",
                _tally(state, event.who),
            )
        case ev.Wrecked():
            yield "The vessel comes apart."
            yield "The coils, being the valuable part, are built to survive."
        case ev.Collapsed():
            yield "The system collapses, and takes the vessel, the crew and the coils with it."
            yield from (
                "Æther Corp is saddened by the loss of the coils.",
                _tally(state, *event.crew),
            )
        case ev.CameHome():
            yield f"Home, with {counted(numbers.coils, 'full coil')}."
            yield f"So far it has taken {counted(state.jumps, 'Jump')},"
            yield f"{counted(state.vessels, 'vessel')} and"
            yield f"{counted(state.harvesters, 'Harvester')}."
            yield _tally(state, *event.crew)
        case ev.Claimed():
            yield f"{event.who.name} {'retires' if event.retire else 'stays on the payroll'}."
        case ev.WentOut():
            yield "The coils are emptied and handed back. The quota is the same as last time."
        case _:
            raise TypeError(event)


def _changes(changes: ev.Changes) -> str:
    def said(change: ev.Change) -> str:
        gauge = f"{change.who.name}’s stability" if change.who else _GAUGES[change.gauge]
        now = "stopping at" if change.stopped else "now"
        return f"{gauge} {signed(change.by)}, {now} {change.now}."

    return sentences(*map(said, changes))


def _report(pack: Pack, reading: Reading, subject: Subject) -> str:
    controls, source, species, kind = (attribute(pack, reading, die).name for die in ATTRIBUTES)
    d20 = trait(pack, reading, subject)
    if subject is Subject.HARVESTER:
        body = f"Species: {species}. Expertise: {kind}, {controls} controls, {source}."
    else:
        body = f"Type: {kind}. Controls: {controls}. Energy source: {source}. Species: {species}."
    return sentences(body, f"{TRAITS[subject]}: {d20.name}.", d20.text)


def _stability(pack: Pack, who: Harvester) -> str:
    """A new Harvester's, with the working."""
    quirk = look_up(pack.harvester_anomalies, who.reading.d20)
    added = [term for term in (pack.numbers.enroll_bonus, quirk.stability) if term]
    terms = [f"{who.reading.d12} rolled", *map(signed, added)]
    terms += [f"at most {who.stability}"] * (who.reading.d12 + sum(added) > who.stability)
    return f"{who.stability} ({', '.join(terms)})" if len(terms) > 1 else str(who.stability)


def _trial(event: ev.Tried) -> str:
    if event.trial is Ask.ESCAPE:
        return f"{event.who.name} gets clear." if event.won else ""
    if event.trial is Ask.RETIREMENT:
        ending = (
            "has time to enjoy the reward" if event.won else "is still on hold about the reward"
        )
        return f"{event.who.name} {ending} before the universe ends."
    if event.won and not event.energy:
        return "Nothing is damaged, and nothing is left of the prize."
    return _changes(event.changes)


def _tally(state: Voyage, *crew: Harvester) -> str:
    made = (f"{one.name} made {counted(one.harvests, 'successful harvest')}." for one in crew)
    return sentences(*made) if state.start.multiplayer else ""
