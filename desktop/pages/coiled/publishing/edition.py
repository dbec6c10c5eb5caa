"""What goes into a finished book, whatever its form."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby

from msgspec.structs import replace
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage

from desktop.pages.coiled import pictures
from desktop.widgets.images import encode
from operations.coiled import events as ev
from operations.coiled import keepsakes, prose, sheets, titles, wording
from operations.coiled import names as naming
from operations.coiled.actions import Start, Writing
from operations.coiled.book import Book, Fact, Scene
from operations.coiled.pack import Star, look_up
from operations.coiled.prose import Block, Illustration, Paragraph, RollLine, Style
from operations.coiled.titles import Tone
from operations.core.record import Picture
from operations.core.text import listed

# The keys of the notes that shape a book.
AUTHOR, SUBTITLE, COVER = "book/author", "book/subtitle", "book/cover"
OMIT, REWORD = "omit/", "reword/"
OUTSIDE = "outside"  # stands for a scene's key, for the sentences that belong to none


class Extent(Enum):
    """How much of the app's there is beside the player's writing."""

    PROSE = auto()
    STORY = auto()
    FULL = auto()


@dataclass(frozen=True)
class Choices:
    """`questions` are those that were answered in boxes, before a scene was one text."""

    extent: Extent
    loose: bool = True
    questions: bool = True
    typeset: bool = False


@dataclass(frozen=True)
class Section:
    """A scene as it is printed. `rolls` has the words of each RollLine among its `blocks`."""

    key: str
    tone: Tone
    kicker: str
    title: str
    setting: list[str]
    blocks: list[Block]
    rolls: dict[int, str]
    ledger: str


@dataclass(frozen=True)
class Chapter:
    """`view` is what its picture shows, if it has one."""

    kicker: str
    title: str
    view: ev.Arrived | ev.CameHome | None
    sections: list[Section]


@dataclass(frozen=True)
class Member:
    """One of the cast. `where` names the chapters that they are in."""

    name: str
    about: str
    where: str
    portrait: str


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
    """`words` has the app's own headings and lines, by what each is for.

    `sentences` lists all that the app says, by scene: the key that rewords each, and its words.
    """

    start: Start
    extent: Extent
    title: str
    subtitle: str
    author: str
    cover: str
    words: dict[str, str]
    chapters: list[Chapter]
    cast: list[Member]
    stars: list[Star]
    stops: list[Stop]
    summary: tuple[tuple[str, str], ...]
    sheets: list[sheets.Sheet]
    pictures: dict[str, Picture]
    sentences: dict[str, dict[str, str]]
    _sizes: dict[str, tuple[QSizeF, float]] = field(default_factory=dict)

    def _sketch(self, image: QImage) -> QImage | None:
        """A sketch without its box. The full log has every picture exactly as it is kept."""
        return None if self.extent is Extent.FULL else pictures.unboxed(image)

    def image(self, key: str) -> QImage | None:
        """A picture as it is printed, or None if it is damaged."""
        if (image := pictures.decoded(self.pictures.get(key))) is None:
            self._sizes[key] = QSizeF(), 1
            return None
        sketch = self._sketch(image)
        shown = image if sketch is None else sketch
        self._sizes[key] = QSizeF(shown.size()), shown.width() / image.width()
        return shown

    def measure(self, picture: Illustration) -> tuple[QSizeF, float]:
        """Its size in pixels, which is empty if it is damaged, and its share of the column."""
        if picture.key not in self._sizes:
            self.image(picture.key)
        size, kept = self._sizes[picture.key]
        return size, picture.size.share * kept

    def file(self, picture: Illustration) -> tuple[bytes, bool]:
        """The picture as a PNG or JPEG, and whether it is a sketch."""
        image = pictures.decoded(kept := self.pictures[picture.key])
        sketch = None if image is None else self._sketch(image)
        return (kept.data, False) if sketch is None else (encode(sketch), True)

    def portrait(self, member: Member) -> QImage | None:
        image = pictures.decoded(self.pictures.get(member.portrait))
        return None if image is None else pictures.squared(image)


class _Gatherer:
    def __init__(self, book: Book, choices: Choices) -> None:
        self._book, self._choices = book, choices
        self._prose = choices.extent is Extent.PROSE
        self.sentences: dict[str, dict[str, str]] = {OUTSIDE: {}}

    def set(self, text: str) -> str:
        return prose.curled(text) if self._choices.typeset else text

    def say(self, scene: str, what: str, text: str) -> str:
        """Words of the app's, or what the player has put in their place, which may be nothing."""
        if not text:
            return ""
        self.sentences.setdefault(scene, {})[key := f"{REWORD}{scene}/{what}"] = text
        own = self._book.record.notes.get(key)
        return self.set(" ".join(own.text.split()) if own and own.heading else text)

    def _blocks(self, scene: Scene) -> Iterator[Block]:
        for block in prose.trimmed(self._book.text(scene)):
            asked = isinstance(block, Paragraph) and block.style is Style.QUESTION
            rolled = isinstance(block, RollLine)
            if not ((asked and not self._choices.questions) or (rolled and self._prose)):
                yield prose.typeset(block) if self._choices.typeset else block

    def _setting(self, scene: Scene) -> Iterator[str]:
        facts = [fact for fact in scene.setting if fact.written]
        told = [text for fact in facts for text in (fact.story(self._book.names), *fact.remarks)]
        yield wording.sentences(*(self.say(scene.key, f"told-{n}", t) for n, t in enumerate(told)))
        for number, (caption, text) in enumerate(sheets.reckoning(self._book, scene)):
            yield self.say(scene.key, f"reckoning-{number}", f"{caption}: {text}")

    def section(self, scene: Scene) -> Section | None:
        book, key = self._book, scene.key
        facts, written = [fact for fact in scene.facts if fact.written], book.has_writing(scene)
        if not written and (self._prose or not facts):
            return None
        title = titles.of_scene(book, scene)
        kicker = title.kicker if not self._prose or title.tone in (Tone.CREW, Tone.LOST) else ""
        name = title.name
        if isinstance(scene.event, ev.Briefed):
            kicker, name = "", title.kicker
        elif isinstance(scene.event, ev.Arrived | ev.CameHome) or not (
            written or scene.opening in facts
        ):
            kicker = name = ""  # its chapter has that title, or a variant does not write it down
        # Going Dark keeps little but figures, so without them it would have no book.
        dark = book.start.writing is Writing.GOING_DARK and not self._prose
        kept = facts if dark or self._choices.extent is Extent.FULL else []
        ledger = wording.sentences(*(wording.figures(f.event, f.state, book.names) for f in kept))
        rolls = [] if self._prose else scene.rolls
        section = Section(
            key,
            title.tone,
            self.say(key, "kicker", kicker),
            self.say(key, "title", name),
            [] if self._prose else [*filter(None, self._setting(scene))],
            list(self._blocks(scene)),
            {
                n: self.say(key, f"roll-{n}", f.roll_line(book.names))
                for n, f in enumerate(rolls, 1)
            },
            self.say(key, "ledger", ledger),
        )
        self.sentences.setdefault(key, {})
        return None if book.note(OMIT + key) else section

    def chapters(self, scenes: Iterable[Scene]) -> Iterator[Chapter]:
        for opening, group in groupby(scenes, lambda scene: scene.chapter):
            if sections := [*filter(None, map(self.section, group))]:
                title, key = titles.of_chapter(self._book, opening), sections[0].key
                kicker = self.say(key, "chapter-kicker", title.kicker)
                yield Chapter(
                    kicker, self.say(key, "chapter", title.name), _view(opening), sections
                )

    def cast(self, chapters: list[Chapter]) -> Iterator[Member]:
        book = self._book
        for each in keepsakes.cast(book):
            scenes = {scene.key for scene in keepsakes.scenes_with(book, each.text)}
            found = (c.title for c in chapters if any(s.key in scenes for s in c.sections))
            about = book.said(keepsakes.about_key(each.key))
            if (where := " · ".join(dict.fromkeys(found))) or about:
                portrait = _picture_in(book, keepsakes.portrait_key(each.key))
                yield Member(self.set(each.text), self.set(about), where, portrait)

    def sheet(self, sheet: sheets.Sheet) -> sheets.Sheet:
        """With all that is said of each entry in its `text`."""
        trait, *attributes = (
            replace(
                line,
                text=self.say(OUTSIDE, line.name, line.text or sheet.remarks.get(line.name, "")),
            )
            for line in (sheet.trait, *sheet.attributes)
        )
        status = self.say(OUTSIDE, sheet.subject.key, sheet.standing)
        return replace(sheet, trait=trait, attributes=tuple(attributes), status=status)


def _view(opening: Fact | None) -> ev.Arrived | ev.CameHome | None:
    shown = opening.event if opening and opening.written else None
    return shown if isinstance(shown, ev.Arrived | ev.CameHome) else None


def _picture_in(book: Book, key: str) -> str:
    note = book.note(key)
    return note.pictures[0] if note and note.pictures else ""


def edition(book: Book, choices: Choices, scenes: Iterable[Scene] | None = None) -> Edition:
    """The whole book, or one with only these scenes."""
    gatherer, prose_only = _Gatherer(book, choices), choices.extent is Extent.PROSE
    if scenes is None:
        scenes = (*book.scenes, *(book.loose_leaves() if choices.loose else ()))
    chapters = list(gatherer.chapters(scenes))
    cast, stops = list(gatherer.cast(chapters)), _stops(book)
    stops = [] if book.start.writing is Writing.GOING_DARK else stops
    mapped = len(stops) > 1 and not prose_only
    crew = sheets.roll_call(book) if choices.extent is Extent.FULL else []
    words = {
        "credit": "A voyage of Coiled.Spæce",
        "byline": "" if book.said(SUBTITLE) else _byline(book),
        "contents": "Contents",
        "closing": "The log ends here." if book.closed else "",
        "cast": "The cast" if cast else "",
        "map": "Map of the voyage" if mapped else "",
        "key": "A full square is a harvest won, and an empty one a harvest lost." if mapped else "",
        "crew": "Vessel and crew" if crew else "",
    }
    words = {what: gatherer.say(OUTSIDE, what, text) for what, text in words.items()}
    return Edition(
        book.start,
        choices.extent,
        gatherer.set(book.title),
        gatherer.set(book.said(SUBTITLE)) or words["byline"],
        gatherer.set(book.said(AUTHOR)),
        _picture_in(book, COVER),
        words,
        chapters,
        cast if words["cast"] else [],
        [stop.star for stop in stops if stop.star],
        stops if words["map"] else [],
        wording.summary(book.record.state),
        [gatherer.sheet(each) for each in crew] if words["crew"] else [],
        dict(book.record.pictures),
        gatherer.sentences,
    )


def excerpt(book: Book, scene: Scene) -> Edition:
    """The story edition of the chapter that a scene is in."""
    scenes = [each for each in book.scenes if each.chapter is scene.chapter] or [scene]
    return edition(book, Choices(Extent.STORY, typeset=True), scenes)


def _byline(book: Book) -> str:
    state, names = sheets.on_show(book), book.names
    crew = [names.harvester(who) for who in state.aboard.values()]
    if not (crew and state.vessel):
        return ""
    if state.harvesters > len(crew):
        crew.append("others before them")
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
