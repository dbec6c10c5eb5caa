"""Every event of a voyage, in words: what a reader needs, and then the bookkeeping."""

import re
from collections.abc import Callable, Iterable

from operations.coiled import events as ev
from operations.coiled.actions import Station
from operations.coiled.names import UNNAMED, Names, of_vessel
from operations.coiled.pack import CoiledPack, look_up
from operations.coiled.scanner import ATTRIBUTES, Subject, attribute, trait
from operations.coiled.state import INNER_ORBITS, Harvester, QueryKind, Reading, Voyage, roman
from operations.core.rules import Event
from operations.core.text import counted, listed, signed

DUTIES = {
    Station.TELEMETRY: "Pilots the vessel. Rolls the d4, and has the last word on the course.",
    Station.OBSERVATIONS: "Sees trouble first. Rolls each d6 and the d8, and has two votes on who "
    "harvests.",
    Station.SYSTEMS: "Keeps the machinery going. Rolls the d10 and d00, and has the last word "
    "on repairs.",
    Station.SECURITY: "Guards company assets, crew included. Rolls the d12 and d20, and has the "
    "last word when the drive is empty.",
}
_GAUGES = {
    ev.Meter.DRIVE: "Drive",
    ev.Meter.HARVESTER: "Harvester stability",
    ev.Meter.VESSEL: "Vessel stability",
    ev.Meter.SYSTEM: "System stability",
}


_CAUSES: dict[type[Event], str] = {
    ev.Befell: "The anomaly",
    ev.MetCloud: "The cloud",
    ev.ShipRepaired: "Repairs",
    ev.Shone: "The second sun",
}

# Gives the wording to use, from what it is about and its usual wording.
Say = Callable[[str, str], str]


def _as_usual(about: str, usual: str) -> str:
    return usual


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _a(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def tell(event: Event, state: Voyage, names: Names = UNNAMED) -> str:
    """An event as the event log has it. `state` is the one that its step led to."""
    met = f"{capital(name)}." if (name := encounter(event, state.pack)) else ""
    if isinstance(event, ev.Befell):
        met = "Anomaly:"
    elif isinstance(event, ev.VoyageEnded):
        met = "The voyage is complete."
    return sentences(met, story(event, state, names), figures(event, state, names))


def encounter(event: Event, pack: CoiledPack) -> str:
    """The name of what was met, if anything was."""
    if isinstance(event, ev.MetCloud):
        return look_up(pack.clouds, event.face).name
    return look_up(pack.rogues, event.face).name if isinstance(event, ev.MetRogue) else ""


def story(event: Event, state: Voyage, names: Names, say: Say = _as_usual) -> str:
    """What the tables and rules say happened. Empty for an event that is only bookkeeping."""
    return sentences(*_story(event, state, names, say))


def filled(text: str, /, **words: str) -> str:
    """A wording with these words in place of each {slot}. Any other braces stay."""
    return capital(re.sub(r"\{(\w+)\}", lambda slot: words.get(slot[1], slot[0]), text))


def slots(pack: CoiledPack, reading: Reading) -> dict[str, str]:
    """The words for a wording about something that has been scanned."""
    controls, source, species, kind = (attribute(pack, reading, die).name for die in ATTRIBUTES)
    return {"controls": controls, "source": source, "species": species} | {
        "kind": kind,
        "a_kind": _a(kind),
    }


def figures(event: Event, state: Voyage, names: Names) -> str:
    return sentences(*_figures(event, state, names))


def roles(state: Voyage, seat: int) -> str:
    """The duties of a seat. Empty in a solo voyage."""
    held = state.start.seats[seat] if state.start.multiplayer else ()
    return sentences(*(f"{role.label}: {DUTIES[role]}" for role in held))


def life_phase(state: Voyage, who: Harvester) -> str:
    """How old a Harvester is now. Empty unless their anomaly ages them."""
    phases = look_up(state.pack.harvester_anomalies, who.reading.d20).phases
    return phases[(state.jumps - who.joined) % len(phases)] if phases else ""


def _story(event: Event, state: Voyage, names: Names, say: Say) -> Iterable[str]:
    pack = state.pack
    match event:
        case ev.Issued(reading=reading):
            look = trait(pack, reading, Subject.VESSEL)
            usual = (
                "Æther Corp issues {name}: {a_look} {kind}, built by {species} folk, "
                "with {controls} controls and running on {source}."
            )
            name, words = names.of(of_vessel(event.number)), slots(pack, reading)
            yield filled(say("issued", usual), name=name, a_look=_a(look.name), **words)
            yield look.text
        case ev.Enrolled(who=who):
            quirk = trait(pack, who.reading, Subject.HARVESTER)
            usual = (
                "{name} enrolls: one of the {species} folk, at home on {a_kind} "
                "and with {controls} controls, and trained to collect {source}."
            )
            yield filled(
                say("enrolled", usual), name=names.harvester(who), **slots(pack, who.reading)
            )
            yield from (f"Anomaly: {quirk.name}.", quirk.text, roles(state, event.seat))
        case ev.SystemReached():
            yield "The monolith lets the vessel through." if event.by_monolith else ""
            yield from _story(event.light, state, names, say)
            for who in state.aboard.values():
                if phase := life_phase(state, who):
                    yield f"{names.harvester(who)}’s phase of life: {phase}."
        case ev.Shone():
            star = look_up(pack.stars, event.star)
            yield from (
                filled(say("star", "The star is {a_star}."), a_star=_a(star.name)),
                star.text,
            )
        case ev.Befell(number=0):
            yield " ".join(event.description.split()) or "Something defies description."
        case ev.Befell():
            yield say(f"anomaly {event.number}", event.description)
        case ev.MetCloud():
            cloud = look_up(pack.clouds, event.face)
            yield say(cloud.name, cloud.text)
        case ev.MetRogue():
            rogue = look_up(pack.rogues, event.face)
            yield (event.orbit in INNER_ORBITS and rogue.inner_text) or say(rogue.name, rogue.text)
        case ev.LeftMonolith():
            yield "The monolith is left alone."
        case ev.Scanned(eeb=eeb, reading=reading):
            doing, words = trait(pack, reading, Subject.EEB), slots(pack, reading)
            usual = (
                "{name} is {a_kind} of {species} folk, "
                "with {controls} controls, radiating {source}."
            )
            yield filled(say("scanned", usual), name=names.eeb(state, eeb), **words)
            yield filled(say(doing.name, "") or f"Activity: {doing.name}.", **words)
            yield doing.text
        case ev.Attempted() if state.start.multiplayer and event.tried.eeb:
            yield f"The crew votes for {names.harvester(event.who)}."
        case ev.Harvested():
            yield f"The harvest {'succeeds' if event.won else 'fails'}."
        case ev.Tried():
            yield _trial(event, names.harvester(event.who))
        case ev.ShipRepaired():
            yield "The yield goes on repairs."
        case ev.Lost(with_vessel=True):
            yield f"{names.harvester(event.who)} goes down with the vessel."
        case ev.Lost():
            yield f"{names.harvester(event.who)} has no stability left, and comes apart."
        case ev.Wrecked():
            yield f"{names.of(of_vessel(state.vessels))} breaks up. The coils survive."
        case ev.Collapsed():
            lost = [*map(names.harvester, event.crew), names.of(of_vessel(state.vessels))]
            yield f"The system collapses, and takes {listed([*lost, 'the coils'])} with it."
        case ev.CameHome():
            yield f"Home to headquarters, with {counted(state.numbers.coils, 'full coil')}."
        case ev.Claimed():
            fate = "retires" if event.retire else "signs on for another voyage"
            yield f"{names.harvester(event.who)} {fate}."
        case ev.WentOut():
            yield "The coils are emptied and handed back."


def roll_line(event: Event, state: Voyage, names: Names) -> str:
    """The small line that a roll or a decision leaves in a scene's text, if it leaves one."""
    target = state.numbers.harvest_needs - 1
    match event:
        case ev.Harvested():
            who = f"{names.harvester(event.who)}, " if state.start.multiplayer else ""
            result = f"harvested {event.energy}" if event.won else "the harvest fails"
            return f"{who}{event.total} against {target}: {result}"
        case ev.Tried():
            result = _trial(event, names.harvester(event.who)).removesuffix(".")
            return f"{event.total} against {target}: {result}"
        case ev.Befell() | ev.MetCloud() | ev.ShipRepaired() | ev.Shone() if event.changes:
            moved = dict.fromkeys(f"{_GAUGES[c.gauge]} {signed(c.by)}" for c in event.changes)
            return f"{_CAUSES[type(event)]}: {', '.join(moved)}"
        case ev.Claimed() | ev.LeftMonolith():
            return story(event, state, names).removesuffix(".")
    return ""


def _trial(event: ev.Tried, name: str) -> str:
    if event.trial is QueryKind.ESCAPE:
        return f"{name} {'reaches' if event.won else 'never reaches'} the pod."
    if event.trial is QueryKind.RETIREMENT:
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
        case ev.SystemReached(system=system):
            found = (f"{names.eeb(state, e)} ×{e.face} in {roman(e.orbit)}" for e in system.eebs)
            yield from (f"Arrival in orbit {roman(event.orbit)}.", _changes(event.changes, names))
            yield from _figures(event.light, state, names)
            yield f"On the console: {', '.join(found) or 'no EEB at all'}."
            for body, table in (
                (system.cloud, state.pack.clouds),
                (system.rogue, state.pack.rogues),
            ):
                name = look_up(table, body.face).name
                yield f"The {body.die.label} shows {body.face}: {name}, in {roman(body.orbit)}."
        case ev.Shone():
            by = look_up(state.pack.stars, event.star).eebs
            gone = " and ".join(names.eeb(state, eeb) for eeb in event.gone)
            yield _changes(event.changes, names) or f"System stability {event.stability}."
            yield f"Every EEB {signed(by)}." if by else ""
            yield f"That is the end of {gone}." if gone else ""
        case ev.ShipMoved():
            yield f"{event.way.title()} to orbit {roman(event.to)}."
            yield _changes(event.changes, names)
        case ev.Befell() | ev.MetCloud() | ev.ShipRepaired():
            yield _changes(event.changes, names)
        case ev.Transferred():
            yield f"A {event.coil} coil is emptied into the drive."
            yield _changes(event.changes, names)
            yield f"The other {event.lost} is lost to space (Ruling)." if event.lost else ""
        case ev.Scanned(eeb=eeb, reading=reading):
            yield f"Stability {reading.d12}. Energy {reading.d00} × {eeb.face} = {eeb.energy}."
        case ev.Attempted(tried=tried):
            dice = ", ".join(die.label for die in tried.dice)
            yield f"{names.harvester(event.who)} rolls {dice}."
        case ev.Harvested(won=True):
            boost = f", after a boost of {event.boost}" if event.boost else ""
            yield f"Total {event.total}. The yield is {event.energy}{boost}."
            yield "It cannot fall below 0 (Ruling)." if event.boost > event.eeb.energy else ""
            yield _tally(state, names, event.who)
        case ev.Harvested():
            yield f"Total {event.total}, of the {numbers.harvest_needs} needed."
        case ev.Tried():
            yield from (f"Total {event.total}.", _changes(event.changes, names))
            if event.trial is QueryKind.CLOUD and event.won and not event.energy:
                yield "The boost took all of the prize."
        case ev.CoilsChanged():
            yield f"Coils {signed(event.by)}, now {event.now} of {numbers.full_coils}."
        case ev.Overflowed():
            yield f"The coils have no room for the last {event.spare}, which is lost (Ruling)."
        case ev.Advanced():
            yield f"Æther Corp raises the drive to {numbers.jump_needs}, as an advance (Ruling)."
        case ev.Lost():
            pod = f"Recycling the pod gives the coils {numbers.replacement_energy}."
            yield from ("" if event.with_vessel else pod, _tally(state, names, event.who))
        case ev.Collapsed() | ev.CameHome():
            yield _tally(state, names, *event.crew)


def _changes(changes: ev.Changes, names: Names) -> str:
    def said(change: ev.MeterChange) -> str:
        who, now = change.who, "stopping at" if change.stopped else "now"
        gauge = f"{names.harvester(who)}’s stability" if who else _GAUGES[change.gauge]
        return f"{gauge} {signed(change.by)}, {now} {change.now}."

    return sentences(*map(said, changes))


def _stability(pack: CoiledPack, who: Harvester) -> str:
    """A new Harvester's stability, with the working."""
    quirk = look_up(pack.harvester_anomalies, who.reading.d20)
    added = [term for term in (pack.numbers.enroll_bonus, quirk.stability) if term]
    terms = [f"{who.reading.d12} rolled", *map(signed, added)]
    if who.reading.d12 + sum(added) > who.stability:
        terms.append(f"at most {who.stability}")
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
