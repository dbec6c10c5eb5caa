"""A page as it is read: its facts folded into cards and asides, between the places to write."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from operations.coiled import events as ev
from operations.coiled import names as naming
from operations.coiled import wording
from operations.coiled.actions import Writing
from operations.coiled.book import Book, Entry, Page
from operations.coiled.names import Nameable
from operations.coiled.scanner import attribute
from operations.coiled.state import Ask, roman
from operations.coiled.wording import capital, sentences
from operations.core.dice import Die


class Tone(Enum):
    PLAIN = auto()
    CREW = auto()
    SYSTEM = auto()
    EEB = auto()
    ENCOUNTER = auto()
    WON = auto()
    LOST = auto()


class Card(Struct, frozen=True):
    """`lines` are for any reader, and `figures` are the bookkeeping."""

    key: str
    tone: Tone
    kicker: str
    title: str = ""
    subject: Nameable | None = None
    lines: tuple[str, ...] = ()
    figures: str = ""
    summary: tuple[tuple[str, str], ...] = ()
    unwritten: bool = False


class Aside(Struct, frozen=True):
    """Facts too small for a card."""

    key: str
    tone: Tone
    story: str
    figures: str
    unwritten: bool = False


class Slot(Struct, frozen=True):
    """A place for the Note with this key. With no `question` it is a note or a blank page."""

    key: str
    question: str = ""
    follow_up: bool = False
    blank_page: bool = False
    unwritten: bool = False


Passage = Card | Aside | Slot

# After one of these, the questions before it are behind the player.
_SCENES = (
    *(ev.Briefed, ev.Issued, ev.Enrolled, ev.Arrived, ev.Moved, ev.Scanned, ev.Harvested, ev.Tried),
    *(ev.Repaired, ev.CameHome, ev.Claimed, ev.Ended, ev.WentOut),
)


def at_hand(book: Book) -> list[Entry]:
    """The end of the last page: the scene that is being played, and all that the last move did."""
    entries = book.pages[-1].entries
    scenes = (n for n, e in enumerate(entries) if not e.prompt and isinstance(e.event, _SCENES))
    start = min(max(scenes, default=0), len(entries) - len(book.fresh()))
    return list(_anomaly_first(book, entries[start:]))


def slot(book: Book, entry: Entry) -> Slot:
    assert entry.prompt
    unwritten = entry.unwritten and not book.note(entry.key)
    blank = bool(entry.prompt.topic) and not entry.prompt.question
    return Slot(entry.key, book.words(entry), entry.prompt.follow_up, blank, unwritten)


def passages(book: Book, entries: Sequence[Entry], passing: Iterable[Entry] = ()) -> list[Passage]:
    """What a variant leaves unwritten is left out, unless it is `passing`."""
    shown: list[Passage] = []
    now = set(passing)
    for entry in _anomaly_first(book, entries):
        noted = book.note(entry.key)
        if noted or entry in now or not entry.unwritten:
            if not entry.prompt:
                _fold(shown, _fact(book, entry), entry)
                shown += [Slot(entry.key)] if noted else []
            elif noted or not entry.prompt.optional:
                shown.append(slot(book, entry))
        if book.note(entry.note_key):
            shown.append(Slot(entry.note_key))
    return shown


def chart_of(book: Book, page: Page) -> ev.Arrived | None:
    """The arrival that the page has a chart of, if it has one."""
    event = page.opening.event if page.opening and not page.continued else None
    charted = book.start.writing is not Writing.GOING_DARK
    return event if charted and isinstance(event, ev.Arrived) else None


def _anomaly_first(book: Book, entries: Sequence[Entry]) -> Iterator[Entry]:
    """The questions about a Jump wait for its anomaly."""
    waiting: list[Entry] = []
    for entry in entries:
        if entry.prompt and isinstance(entry.event, ev.Arrived):
            waiting.append(entry)
            continue
        yield from (entry, *waiting) if isinstance(entry.event, ev.Befell) else (*waiting, entry)
        waiting = []
    state = book.record.state
    due = state.ask is Ask.ANOMALY or state.roll
    yield from (entry for entry in waiting if not due or book.note(entry.key))


def _fold(shown: list[Passage], fact: Card | Aside, entry: Entry) -> None:
    last = shown[-1] if shown else None
    if isinstance(last, Card | Aside) and last.unwritten == fact.unwritten:
        figures = sentences(last.figures, fact.figures)
        of_the_jump = isinstance(entry.event, ev.Befell) and last.tone is Tone.SYSTEM
        if isinstance(last, Card) and isinstance(fact, Card) and of_the_jump:
            shown[-1] = replace(last, lines=last.lines + fact.lines, figures=figures)
            return
        # A verdict takes in the roll before it, but not the flight after it.
        parts = isinstance(entry.event, ev.Moved | ev.Transferred)
        if (
            isinstance(last, Aside)
            and isinstance(fact, Aside)
            and not (last.story and (fact.story or parts))
        ):
            shown[-1] = replace(last if last.story else fact, key=last.key, figures=figures)
            return
    shown.append(fact)


def _fact(book: Book, entry: Entry) -> Card | Aside:
    event, state, names = entry.event, entry.state, book.names
    story, figures = wording.story(event, state, names), wording.figures(event, state, names)

    def card(tone: Tone, kicker: str, title: str = "", subject: Nameable | None = None) -> Card:
        title = names.alone(subject) if subject else capital(title)
        lines = (story,) if story else ()
        return Card(entry.key, tone, kicker, title, subject, lines, figures, (), entry.unwritten)

    match event:
        case ev.Briefed():
            return card(Tone.PLAIN, "Your orders")
        case ev.Issued():
            return card(Tone.CREW, "Vessel", subject=naming.of_vessel(event.number))
        case ev.Enrolled():
            return card(Tone.CREW, "Harvester", subject=naming.of_harvester(event.who))
        case ev.Arrived():
            return card(Tone.SYSTEM, f"Jump {state.jumps}")
        case ev.Befell():
            return card(Tone.ENCOUNTER, "In transit")
        case ev.Shone():
            return card(Tone.ENCOUNTER, "A second sun")
        case ev.MetCloud():
            return card(Tone.ENCOUNTER, "Particle cloud", wording.encounter(event, state))
        case ev.MetRogue():
            return card(Tone.ENCOUNTER, "Rogue object", wording.encounter(event, state))
        case ev.Scanned(eeb=eeb):
            where = f"{eeb.name} · orbit {roman(eeb.orbit)}"
            made = card(Tone.EEB, where, subject=(thing := naming.of_eeb(state.jumps, eeb)))
            kind = attribute(state.pack, event.reading, Die.D10).name
            return replace(made, title=names.given(thing) or f"The {kind}")
        case ev.Lost():
            return card(Tone.LOST, "A Harvester is lost")
        case ev.Wrecked():
            return card(Tone.LOST, "The vessel is lost")
        case ev.Collapsed():
            return card(Tone.LOST, "Collapse")
        case ev.CameHome():
            return card(Tone.WON, "Quota met")
        case ev.Claimed():
            return card(Tone.CREW, "Benefits")
        case ev.Ended():
            return replace(card(Tone.PLAIN, "The end", "Epilogue"), summary=wording.summary(state))
        case ev.Harvested(won=won) | ev.Tried(won=won):
            return Aside(entry.key, Tone.WON if won else Tone.LOST, story, figures, entry.unwritten)
    return Aside(entry.key, Tone.PLAIN, story, figures, entry.unwritten)
