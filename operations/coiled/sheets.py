"""What the vessel and its crew have become: their sheets, and the keepsakes that bear on a roll."""

from collections.abc import Iterator
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from operations.coiled import events as ev
from operations.coiled import names as naming
from operations.coiled import prose
from operations.coiled.book import Book, Entry
from operations.coiled.names import Nameable
from operations.coiled.prompts import Keepsake
from operations.coiled.scanner import ATTRIBUTES, Readout, Subject, readout
from operations.coiled.state import Attempt, Eeb, Harvester, Reading, Vessel, Voyage, roman
from operations.coiled.wording import capital, life_phase, roles, sentences
from operations.core.dice import Die
from operations.core.text import counted

_CAPTIONS = {Keepsake.MEMORY: "Memories", Keepsake.SALVAGE: "Salvage", Keepsake.REPAIR: "Repairs"}
_SALVAGE_OFFERED = 2


class Sheet(Struct, frozen=True):
    """`trait` is what the d20 gave. `kept` lists keepsakes under their captions, oldest first."""

    kicker: str
    subject: Nameable
    name: str
    status: str
    trait: Readout
    attributes: tuple[Readout, ...]
    roles: str = ""
    phase: str = ""
    kept: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @property
    def standing(self) -> str:
        return sentences(self.status, self.phase and f"Phase of life: {self.phase}.", self.roles)


class Offer(Struct, frozen=True):
    """Earlier writing that may serve again: a memory for a `die`, or salvage for any plan."""

    text: str
    die: Die | None = None


def _sheet(
    book: Book, kicker: str, thing: Nameable, status: str, reading: Reading, subject: Subject
) -> Sheet:
    *lines, trait = readout(book.start.pack, reading, subject)
    attributes = tuple(line for line in lines if line.die in ATTRIBUTES)
    return Sheet(kicker, thing, book.names.alone(thing), status, trait, attributes)


def _answers(
    book: Book, kind: Keepsake, state: Voyage, who: Harvester | None
) -> Iterator[tuple[Entry, str]]:
    """A Harvester's, or else the vessel's, newest first."""

    def in_their_time(entry: Entry) -> bool:
        return entry.state.harvesters >= who.number if who else entry.state.vessels >= state.vessels

    for entry in takewhile(in_their_time, reversed(book.keepsakes)):
        if not (entry.prompt and entry.prompt.keepsake is kind and (note := book.note(entry.key))):
            continue
        if who:
            theirs = isinstance(entry.event, ev.Attempted) and entry.event.who.number == who.number
        else:
            theirs = entry.state.vessels == state.vessels
        if theirs and (text := prose.plain(note)):
            yield entry, text


def _kept(
    book: Book, state: Voyage, who: Harvester | None, most: int | None, *kinds: Keepsake
) -> tuple[tuple[str, tuple[str, ...]], ...]:
    found = {
        _CAPTIONS[kind]: dict.fromkeys(
            text for _, text in islice(_answers(book, kind, state, who), most)
        )
        for kind in kinds
    }
    return tuple((caption, tuple(reversed(texts))) for caption, texts in found.items() if texts)


def _of_harvester(book: Book, state: Voyage, seat: int, fate: str, most: int | None) -> Sheet:
    who = state.aboard[seat]
    fate = fate or ("Retired." if who.retired else f"Stability {who.stability}.")
    status = f"{fate} {capital(counted(who.harvests, 'successful harvest'))}."
    sheet = _sheet(
        book, "Harvester", naming.of_harvester(who), status, who.reading, Subject.HARVESTER
    )
    kept = _kept(book, state, who, most, Keepsake.MEMORY)
    return replace(sheet, roles=roles(state, seat), phase=life_phase(state, who), kept=kept)


def _of_vessel(book: Book, state: Voyage, vessel: Vessel, fate: str, most: int | None) -> Sheet:
    status = "Wrecked." if vessel.wrecked else fate or f"Stability {vessel.stability}."
    sheet = _sheet(
        book, "Vessel", naming.of_vessel(state.vessels), status, vessel.reading, Subject.VESSEL
    )
    return replace(sheet, kept=_kept(book, state, None, most, Keepsake.SALVAGE, Keepsake.REPAIR))


def aboard(book: Book, most: int) -> list[Sheet]:
    """The present crew and vessel, each with its latest `most` keepsakes of a kind."""
    state = book.record.state
    crew = [_of_harvester(book, state, seat, "", most) for seat in state.aboard]
    return crew + ([_of_vessel(book, state, state.vessel, "", most)] if state.vessel else [])


def in_brief(book: Book, sheet: Sheet) -> str:
    """A name, and what the d20 made of them."""
    trait = ", ".join(filter(None, (sheet.trait.name, sheet.phase)))
    return f"{book.names.of(sheet.subject)} ({trait})"


def roll_call(book: Book) -> list[Sheet]:
    """Every vessel and Harvester that there has been, as they were last seen."""
    vessels: dict[int, Voyage] = {}
    crew: dict[int, tuple[Voyage, int]] = {}
    for step in book.record.steps:
        if step.state.vessel:
            vessels[step.state.vessels] = step.state
        for event in step.events:
            if isinstance(event, ev.Enrolled):  # some do not outlive it
                seats = tuple(event.who if n == event.seat else None for n in range(event.seat + 1))
                crew[event.who.number] = replace(step.state, crew=seats), event.seat
        crew |= {who.number: (step.state, seat) for seat, who in step.state.aboard.items()}
    now = book.record.state
    living = {who.number for who in now.aboard.values()}
    sheets = []
    for number, state in vessels.items():
        assert state.vessel
        fate = "" if now.vessel and number == now.vessels else "Lost with its system."
        sheets.append(_of_vessel(book, state, state.vessel, fate, None))
    for number, (state, seat) in crew.items():
        fate = "" if number in living or state.aboard[seat].retired else "Lost in service."
        sheets.append(_of_harvester(book, state, seat, fate, None))
    return sheets


def scanned(book: Book) -> list[Sheet]:
    """Each EEB scanned in this system, those at hand first."""
    state = book.record.state

    def status(eeb: Eeb) -> str:
        return "Spent." if eeb.spent else f"Energy {eeb.energy}."

    return [
        _sheet(
            book,
            f"{eeb.name} · orbit {roman(eeb.orbit)}",
            naming.of_eeb(state.jumps, eeb),
            f"{status(eeb)} Stability {eeb.reading.d12}.",
            eeb.reading,
            Subject.EEB,
        )
        for eeb in sorted(state.eebs, key=lambda eeb: (eeb.orbit != state.orbit, eeb.spent))
        if eeb.reading
    ]


def offers(book: Book, tried: Attempt) -> list[Offer]:
    """For each die to be earned, the latest memory of the same attribute; and the latest salvage.

    With no EEB, or once the die is chosen, any memory that earned that die will do.
    """
    state = book.record.state

    def face(attempt: Attempt, die: Die) -> int | None:
        return attempt.eeb.reading.face(die) if attempt.eeb and attempt.eeb.reading else None

    found: dict[Die, Offer] = {}
    alike: dict[Die, Offer] = {}
    for entry, text in _answers(book, Keepsake.MEMORY, state, state.aboard[tried.seat]):
        assert entry.prompt and isinstance(entry.event, ev.Attempted)
        if (die := entry.prompt.die) and die not in tried.matched:
            if face(entry.event.tried, die) == face(tried, die):
                alike.setdefault(die, Offer(text, die))
            elif die in tried.earned or not tried.eeb:
                found.setdefault(die, Offer(text, die))
    salvage = islice(_answers(book, Keepsake.SALVAGE, state, None), _SALVAGE_OFFERED)
    return [*(found | alike).values(), *(Offer(text) for _, text in salvage)]
