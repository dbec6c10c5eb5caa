"""The log book: the record's facts and questions laid out in pages, with the player's writing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile

from msgspec import Struct

from operations.coiled import events as ev
from operations.coiled.actions import Writing
from operations.coiled.pack import look_up
from operations.coiled.prompts import prompts_of, topic_of
from operations.coiled.state import System, Voyage
from operations.coiled.wording import tell
from operations.core.record import Note, Record, Step
from operations.core.rules import Event

# A long page is continued on another, so that showing one never costs more than this.
PAGE_LENGTH = 80
LOOSE_LEAVES = "Loose leaves"

_KEPT_IN_THE_DARK = (ev.Issued, ev.Enrolled, ev.Befell, ev.CoilsChanged)
_BLANK_PAGES = {ev.Issued: "page-vessel", ev.Enrolled: "page-harvester", ev.Arrived: "page-system"}


class Entry(Struct, frozen=True):
    """A fact, or a question if `asks`. Writing under it is the Note with the same `key`."""

    key: str
    text: str
    asks: bool = False
    hidden_if_blank: bool = False
    event: Event | None = None  # that a fact tells


@dataclass
class Page:
    """`orbit` is where the vessel arrived on the `chart`."""

    title: str
    chart: System | None = None
    orbit: int = 0
    continued: bool = False
    depot: bool = False
    loose: bool = False
    entries: list[Entry] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return f"{self.title}, continued" if self.continued else self.title


class Book:
    """Call `follow` when the record has changed: it costs only as much as the change."""

    def __init__(self, record: Record[Voyage]) -> None:
        self.record = record
        self.writing = record.first.start.writing
        self.pages: list[Page] = []
        self._keys: dict[str, None] = {}  # a large set takes twice the memory
        self._uses: Counter[str] = Counter()
        # Each step that has been read, with how many pages and entries there were before it.
        self._read: list[tuple[Step[Voyage], int, int]] = []
        self.follow()

    @property
    def title(self) -> str:
        return self.record.first.start.title.strip() or "Log book"

    def follow(self) -> None:
        steps = self.record.steps
        while self._read and not (
            len(self._read) <= len(steps) and self._read[-1][0] is steps[len(self._read) - 1]
        ):
            self._unread()
        for step in steps[len(self._read) :]:
            self._read.append((step, len(self.pages), len(self._keys)))
            for event in step.events:
                self._write(event, step.state)

    def next_key(self, topic: str) -> str:
        """The key that the next entry on this topic will have, for writing ahead of it."""
        return self._key(f"{self.record.state.jumps}/{topic}")

    def latest(self) -> list[Entry]:
        """The facts of the player's last action, then its questions or else the last ones asked."""
        if not self.pages:
            return []
        added = len(self._keys) - self._read[-max(1, len(self.record.undoable()))][2]
        entries = self.pages[-1].entries
        cut = max(0, len(entries) - added)
        new, old = (list(filter(self.shows, part)) for part in (entries[cut:], entries[:cut]))
        if any(entry.asks for entry in new):
            return sorted(new, key=lambda entry: entry.asks)
        earlier = dropwhile(lambda entry: not entry.asks, reversed(old))
        return new + list(takewhile(lambda entry: entry.asks, earlier))[::-1]

    def note(self, entry: Entry) -> Note | None:
        """What the player has put under an entry, if anything."""
        note = self.record.notes.get(entry.key)
        return note if note and (note.text.strip() or note.pictures) else None

    def shows(self, entry: Entry) -> bool:
        return not entry.hidden_if_blank or self.note(entry) is not None

    def loose_pages(self) -> list[Page]:
        """Writing whose entry was undone, or never came. It returns if the entry does."""
        notes = self.record.notes
        keys = [key for key in notes if key not in self._keys]
        entries = [Entry(key, notes[key].heading, asks=True) for key in keys]
        entries = [entry for entry in entries if self.note(entry)]
        return [
            Page(LOOSE_LEAVES, loose=True, continued=at > 0, entries=entries[at : at + PAGE_LENGTH])
            for at in range(0, len(entries), PAGE_LENGTH)
        ]

    def search(self, words: str) -> Iterator[tuple[Page, Entry]]:
        """The entries that hold all the words, in their own text or in the writing under them."""
        wanted = words.casefold().split()
        for page in (*self.pages, *self.loose_pages()):
            for entry in page.entries:
                note = self.record.notes.get(entry.key)
                text = f"{entry.text} {note.text if note else ''}".casefold()
                if all(word in text for word in wanted) and self.shows(entry):
                    yield page, entry

    def _key(self, place: str) -> str:
        return f"{place}/{self._uses[place] + 1}"

    def _add(
        self, state: Voyage, topic: str, text: str, event: Event | None = None, hide: bool = False
    ) -> None:
        page = self.pages[-1]
        if len(page.entries) >= PAGE_LENGTH:
            page = Page(page.title, continued=True, depot=page.depot)
            self.pages.append(page)
        place = f"{state.jumps}/{topic}"
        page.entries.append(Entry(self._key(place), text, event is None, hide, event))
        self._keys[page.entries[-1].key] = None
        self._uses[place] += 1

    def _unread(self) -> None:
        _, pages, entries = self._read.pop()
        while len(self._keys) > entries or len(self.pages) > pages:
            if self.pages[-1].entries:
                key = self.pages[-1].entries.pop().key
                del self._keys[key]
                self._uses[key.rpartition("/")[0]] -= 1
            else:
                self.pages.pop()

    def _page_for(self, event: Event, state: Voyage) -> Page | None:
        lost_book = self.writing is Writing.LOST_LOG_BOOK
        match event:
            case ev.Arrived(system=system):
                title = f"System {state.jumps}: {look_up(state.pack.stars, system.star).name}"
                dark = self.writing is Writing.GOING_DARK
                return Page(title) if dark else Page(title, system, event.orbit)
            case ev.Issued() if lost_book:
                return Page(f"Vessel {event.number}")
            case ev.Enrolled() if lost_book:
                return Page(event.who.name)
            case ev.CameHome() if not lost_book:
                return Page("Home")
            case ev.Issued() | ev.WentOut() if not (lost_book or state.system):
                at_depot = self.pages and self.pages[-1].depot
                return None if at_depot else Page("At the depot", depot=True)
        return None if self.pages else Page("At the depot", depot=True)

    def _write(self, event: Event, state: Voyage) -> None:
        if page := self._page_for(event, state):
            self.pages.append(page)
        if self.writing is Writing.LOST_LOG_BOOK:
            if page:
                self._add(state, topic_of(event), tell(event, state), event)
                self._add(state, _BLANK_PAGES[type(event)], "")
            return
        dark = self.writing is Writing.GOING_DARK
        if not dark or isinstance(event, _KEPT_IN_THE_DARK):
            self._add(state, topic_of(event), tell(event, state), event)
        for prompt in () if dark else prompts_of(event, state):
            self._add(state, prompt.topic, prompt.question, hide=prompt.asked_before)
