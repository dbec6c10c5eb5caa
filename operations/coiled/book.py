"""The log book: the record's facts and questions laid out in pages, with the player's writing."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from operations.coiled import events as ev
from operations.coiled import names as naming
from operations.coiled import prose
from operations.coiled.actions import Writing
from operations.coiled.names import Nameable, Names
from operations.coiled.pack import look_up
from operations.coiled.prompts import Prompt, invitation, prompts_of, stamp_of, topic_of
from operations.coiled.state import Attempt, Voyage
from operations.coiled.wording import tell
from operations.core.dice import Die
from operations.core.record import Note, Record, Step
from operations.core.rules import Event
from operations.core.text import searchable
from operations.core.workers import Progress, unwatched

# A long page is continued on another, so that showing one never costs more than this.
PAGE_LENGTH = 160
LOOSE_LEAVES = "Loose leaves"

_NOTE = "/note"
_BLANK_PAGES = {ev.Issued: "page-vessel", ev.Enrolled: "page-harvester", ev.Arrived: "page-system"}


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """An event, or a question about it if it has a `prompt`. Its writing is the Note with its key.

    A variant may leave it `unwritten`: then it is only shown in passing.
    """

    key: str
    event: Event
    state: Voyage
    prompt: Prompt | None = None
    unwritten: bool = False
    stamp: str = ""

    @property
    def note_key(self) -> str:
        """Of the free note that may follow it."""
        return self.key + _NOTE


@dataclass(eq=False)
class Page:
    """`opening` is the entry that began it, or the page that it continues. Loose ones have none."""

    opening: Entry | None
    continued: bool = False
    entries: list[Entry] = field(default_factory=list)


class Book:
    """Call `follow` when the record has changed: it costs only as much as the change."""

    def __init__(self, record: Record[Voyage], progress: Progress = unwatched) -> None:
        self.record = record
        self.start = record.first.start
        self.names = Names(record.notes)
        self.pages: list[Page] = []
        self.keepsakes: list[Entry] = []
        self._keys: dict[str, str] = {}  # each with its place, which `_uses` counts
        self._uses: Counter[str] = Counter()
        # Each step that has been read, with how many entries there were before it.
        self._read: list[tuple[Step[Voyage], int]] = []
        self._write(ev.Briefed(), record.first)
        self.follow(progress)

    def follow(self, progress: Progress = unwatched) -> None:
        steps = self.record.steps
        while self._read and not (
            len(self._read) <= len(steps) and self._read[-1][0] is steps[len(self._read) - 1]
        ):
            self._unread()
        for step in steps[len(self._read) :]:
            progress(len(self._read), len(steps))
            self._read.append((step, len(self._keys)))
            for event in step.events:
                self._write(event, step.state)

    @property
    def title(self) -> str:
        return self.names.alone(naming.of_voyage(self.start))

    def subject(self, page: Page) -> Nameable | None:
        """What the page is about, if that can be named."""
        match page.opening:
            case Entry(event=ev.Briefed()):
                return naming.of_voyage(self.start)
            case Entry(event=ev.Arrived(), state=state):
                return naming.of_system(state.jumps)
        return None

    def caption(self, page: Page) -> tuple[str, str]:
        """What kind of page it is, and its title."""
        own_pages = self.start.writing is Writing.LOST_LOG_BOOK
        match page.opening:
            case None:
                return "", LOOSE_LEAVES
            case Entry(event=ev.Arrived(system=system), state=state):
                given = self.names.given(thing := naming.of_system(state.jumps))
                star = look_up(state.pack.stars, system.star).name
                return thing.default, self.names.of(thing) if given else star
            case Entry(event=ev.Issued(number=number)) if own_pages:
                return "", self.names.alone(naming.of_vessel(number))
            case Entry(event=ev.Enrolled(who=who)):
                return "", self.names.alone(naming.of_harvester(who))
            case Entry(event=ev.CameHome()):
                return "", "Home"
        return "", "At the depot"

    def heading(self, page: Page) -> str:
        return ": ".join(filter(None, self.caption(page))) + ", continued" * page.continued

    def words(self, entry: Entry) -> str:
        """The fact, or the question."""
        if not (prompt := entry.prompt):
            return tell(entry.event, entry.state, self.names)
        return (
            f"{self.names.harvester(prompt.who)}: {prompt.question}"
            if prompt.who
            else prompt.question
        )

    def note(self, key: str) -> Note | None:
        """What the player has put there, if anything."""
        note = self.record.notes.get(key)
        return note if note and (note.text.strip() or note.pictures) else None

    def fresh(self) -> list[Entry]:
        """What the player's last action added to the last page."""
        back = max(1, len(self.record.undoable()))
        added = len(self._keys) - (self._read[-back][1] if self._read else 0)
        return self.pages[-1].entries[-added:] if added else []

    def ahead(self, tried: Attempt, die: Die) -> Entry:
        """The entry that earning a die will make, for writing before the roll."""
        state = self.record.state
        event, prompt = (
            ev.Attempted(who=state.aboard[tried.seat], tried=tried),
            invitation(state, tried, die),
        )
        return self._entry(prompt.topic, event, state, prompt)

    def loose_pages(self, but: Collection[str] = ()) -> list[Page]:
        """Writing whose entry was undone, or never came. It returns if the entry does."""
        loose = {
            key: note
            for key, note in self.record.notes.items()
            if key.removesuffix(_NOTE) not in self._keys
            if not key.startswith(naming.PREFIX) and key not in but and self.note(key)
        }
        entries = [
            Entry(key, ev.Briefed(), self.record.first, Prompt("", note.heading))
            for key, note in loose.items()
            if not (key.endswith(_NOTE) and key.removesuffix(_NOTE) in loose)  # it follows that one
        ]
        return [
            Page(None, at > 0, entries[at : at + PAGE_LENGTH])
            for at in range(0, len(entries), PAGE_LENGTH)
        ]

    def search(self, words: str) -> Iterator[tuple[Page, Entry]]:
        """The entries that hold all the words, in their own text or in the writing under them."""
        wanted = searchable(words).split()
        for page in (*self.pages, *self.loose_pages()):
            for entry in page.entries:
                notes = [note for key in (entry.key, entry.note_key) if (note := self.note(key))]
                if not notes and (entry.unwritten or (entry.prompt and entry.prompt.optional)):
                    continue
                title = self.heading(page) if entry is page.opening else ""
                text = searchable(" ".join((title, self.words(entry), *map(prose.plain, notes))))
                if all(word in text for word in wanted):
                    yield page, entry

    def _entry(self, topic: str, event: Event, state: Voyage, prompt: Prompt | None) -> Entry:
        place = f"{state.jumps}/{topic}"
        key = f"{place}/{self._uses[place] + 1}"
        stamp = stamp_of(event) or (self.pages[-1].entries[-1].stamp if self._keys else "")
        if stamp and not self._has_unstamped_note(key, event):
            key += f"~{stamp}"
        return Entry(key, event, state, prompt, not self._is_written(event, prompt), stamp)

    def _has_unstamped_note(self, key: str, event: Event) -> bool:
        """From before keys had stamps. Only its heading says which outcome it answered."""
        note, asks = self.record.notes.get(key), self.start.pack.prompts
        if note and isinstance(event, ev.Harvested) and asks.failure != asks.success:
            return note.heading != (asks.failure if event.won else asks.success)
        return note is not None

    def _is_written(self, event: Event, prompt: Prompt | None) -> bool:
        if self.start.writing is Writing.PROMPTED or isinstance(event, ev.Briefed):
            return True
        if prompt:
            return not prompt.question  # a blank page
        if self.start.writing is Writing.LOST_LOG_BOOK:
            return type(event) in _BLANK_PAGES
        if isinstance(event, ev.Befell):
            return any(change.gauge is not ev.Gauge.SYSTEM for change in event.changes)
        return isinstance(event, ev.Issued | ev.Enrolled | ev.CoilsChanged)

    def _opens_a_page(self, event: Event, state: Voyage) -> bool:
        if isinstance(event, ev.Briefed | ev.Arrived):
            return True
        if self.start.writing is Writing.LOST_LOG_BOOK:
            return type(event) in _BLANK_PAGES
        if isinstance(event, ev.Issued | ev.WentOut) and not state.system:
            opening = self.pages[-1].opening
            return bool(opening and isinstance(opening.event, ev.Arrived | ev.CameHome))
        return isinstance(event, ev.CameHome)

    def _write(self, event: Event, state: Voyage) -> None:
        fact = self._entry(topic_of(event), event, state, None)
        if self._opens_a_page(event, state):
            self.pages.append(Page(fact))
        elif len(self.pages[-1].entries) >= PAGE_LENGTH:
            self.pages.append(Page(self.pages[-1].opening, continued=True))
        self._add(fact, topic_of(event))
        prompts = prompts_of(event, state)
        if self.start.writing is Writing.LOST_LOG_BOOK and type(event) in _BLANK_PAGES:
            prompts.insert(0, Prompt(_BLANK_PAGES[type(event)], ""))
        for prompt in prompts:
            self._add(self._entry(prompt.topic, event, state, prompt), prompt.topic)

    def _add(self, entry: Entry, topic: str) -> None:
        self.pages[-1].entries.append(entry)
        self._keys[entry.key] = place = f"{entry.state.jumps}/{topic}"
        self._uses[place] += 1
        if entry.prompt and entry.prompt.keepsake:
            self.keepsakes.append(entry)

    def _unread(self) -> None:
        _, count = self._read.pop()
        while len(self._keys) > count:
            entry = self.pages[-1].entries.pop()
            self._uses[self._keys.pop(entry.key)] -= 1
            if self.keepsakes and self.keepsakes[-1] is entry:
                self.keepsakes.pop()
            if not self.pages[-1].entries:
                self.pages.pop()
