"""What goes into a finished book, whatever its form."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace
from PySide6.QtCore import QSize

from desktop.pages.coiled.pictures import decoded
from operations.coiled import events as ev
from operations.coiled import names as naming
from operations.coiled import prose, sheets, wording
from operations.coiled.actions import Start, Writing
from operations.coiled.book import Book, Page
from operations.coiled.pack import Star, look_up
from operations.coiled.passages import Aside, Card, Slot, chart_of, passages
from operations.core.record import Picture
from operations.core.text import listed

CREDIT = "A voyage of Coiled.Spæce"
CONTENTS, MAP, CREW = "Contents", "Map of the voyage", "Vessel and crew"


@dataclass(frozen=True)
class Answer:
    """A note has no `question`."""

    question: str
    blocks: list[prose.Block]


Item = Card | Aside | Answer


@dataclass(frozen=True)
class Chapter:
    kicker: str
    title: str
    chart: ev.Arrived | None
    items: list[Item]

    @property
    def heading(self) -> str:
        return f"{self.kicker}: {self.title}" if self.kicker else self.title


@dataclass
class Stop:
    """A place on the map: a system, with how each harvest went, or else the depot."""

    label: str
    name: str
    star: Star | None
    harvests: list[bool]
    collapsed: bool = False


@dataclass(frozen=True)
class Edition:
    title: str
    byline: str
    start: Start
    chapters: list[Chapter]
    stops: list[Stop]
    summary: tuple[tuple[str, str], ...]
    sheets: list[sheets.Sheet]
    pictures: dict[str, Picture]
    _sizes: dict[str, QSize] = field(default_factory=dict)

    @property
    def stars(self) -> list[Star]:
        return [stop.star for stop in self.stops if stop.star]

    def size_of(self, figure: prose.Figure) -> QSize:
        """Empty if the picture is missing or damaged."""
        if figure.key not in self._sizes:
            image = decoded(self.pictures.get(figure.key))
            self._sizes[figure.key] = QSize() if image is None else image.size()
        return self._sizes[figure.key]


def edition(book: Book, *, story: bool, loose: bool = True) -> Edition:
    """The story edition has no bookkeeping. None has the questions that were not answered."""
    chapters: list[Chapter] = []
    for page in (*book.pages, *(book.loose_pages() if loose else ())):
        if page.continued:
            chapters[-1].items.extend(_items(book, page, story))
        else:
            chapters.append(_chapter(book, page, story))
    state = book.record.state
    return Edition(
        book.title,
        _byline(book),
        book.start,
        [chapter for chapter in chapters if chapter.items],
        _stops(book) if book.start.writing is not Writing.GOING_DARK else [],
        wording.summary(state),
        sheets.roll_call(book),
        dict(book.record.pictures),
    )


def excerpt(book: Book, page: Page) -> Edition:
    """One page of the story edition, with those that continue it."""
    chapter = None
    for each in (*book.pages, *book.loose_pages()):
        if each.opening is page.opening and chapter:
            chapter.items.extend(_items(book, each, story=True))
        elif each.opening is page.opening:
            chapter = _chapter(book, each, story=True)
    chapters, pictures = [chapter] if chapter else [], dict(book.record.pictures)
    return Edition(book.title, _byline(book), book.start, chapters, [], (), [], pictures)


def _chapter(book: Book, page: Page, story: bool) -> Chapter:
    kicker, title = book.caption(page)
    return Chapter(kicker, title, chart_of(book, page), list(_items(book, page, story)))


def _items(book: Book, page: Page, story: bool) -> Iterator[Item]:
    # Going Dark keeps little but figures, so without them it would have no book.
    figures = not story or book.start.writing is Writing.GOING_DARK
    for passage in passages(book, page.entries):
        if isinstance(passage, Slot):
            if note := book.note(passage.key):
                yield Answer(passage.question, prose.read(note))
        elif isinstance(passage, Card) or passage.story or figures:
            yield passage if figures else replace(passage, figures="")


def _byline(book: Book) -> str:
    state, names = book.record.state, book.names
    crew = [names.harvester(who) for who in state.aboard.values()]
    if not (crew and state.vessel):
        return ""
    crew += ["others before them"] * (state.harvesters > len(crew))
    return f"The log of {listed(crew)}, aboard {names.of(naming.of_vessel(state.vessels))}"


def _stops(book: Book) -> list[Stop]:
    stops = [Stop("", "The depot", None, [])]
    for step in book.record.steps:
        for event in step.events:
            match event:
                case ev.Arrived(system=system):
                    star = look_up(book.start.pack.stars, system.star)
                    thing = naming.of_system(step.state.jumps)
                    name = book.names.given(thing) or wording.capital(star.name)
                    stops.append(Stop(thing.default, name, star, []))
                case ev.Harvested():
                    stops[-1].harvests.append(event.won)
                case ev.Collapsed():
                    stops[-1].collapsed = True
                case ev.CameHome():
                    stops.append(Stop("", "Home", None, []))
    return stops
