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
from operations.coiled.actions import VoyageStart, Writing
from operations.coiled.book import Book, Fact, Scene
from operations.coiled.pack import NameKind, Star, look_up
from operations.coiled.prose import Block, Illustration, Paragraph, RollLine, Style
from operations.coiled.titles import Tone
from operations.core.record import Picture
from operations.core.text import counted, isolated, listed

# The keys of the notes that shape a book.
AUTHOR, SUBTITLE, COVER = "book/author", "book/subtitle", "book/cover"
OMIT, REWORD = "omit/", "reword/"
OUTSIDE = "outside"  # stands for a scene's key, for the sentences that belong to none
_CAST = {"harvester": "Harvesters", "vessel": "Vessels", "other": "Also in these pages"}
_ON_THE_COVER = 6  # names in one list


class Extent(Enum):
    """How much of the app's there is beside the player's writing."""

    PROSE = auto()
    STORY = auto()
    FULL = auto()


@dataclass(frozen=True)
class Choices:
    """What the player wants in an edition.

    `questions` are those that were answered in boxes, before a scene was one text.
    """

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

    @property
    def listed(self) -> str:
        """The title for a list, where a last entry must differ from its Harvester's first."""
        lost = self.tone is Tone.LOST and self.kicker and self.title
        return f"{self.kicker}: {self.title}" if lost else self.title


@dataclass(frozen=True)
class Chapter:
    """A chapter of an edition.

    `view` is what its picture shows, if it has one. With no title, its scenes just follow on.
    """

    kicker: str
    title: str
    view: ev.SystemReached | ev.CameHome | None
    sections: list[Section]


@dataclass(frozen=True)
class Member:
    """One of the cast. `scenes` has the title of each scene that they are in, by its key."""

    name: str
    fate: str
    about: str
    scenes: dict[str, str]
    portrait: str


@dataclass(frozen=True)
class Excerpt:
    """What can be left out or reworded: a scene, the opening of a chapter, or the outside pages.

    `hint` tells it from others of its name. `sentences` has the app's words, by their keys.
    """

    name: str
    hint: str = ""
    inner: bool = False
    sentences: dict[str, str] = field(default_factory=dict)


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
    """A log book as it will be published.

    `words` has the app's own headings and lines, by what each is for. `cast` is in groups, each
    with its heading. `parts` includes those that are left out.
    """

    start: VoyageStart
    extent: Extent
    title: str
    subtitle: str
    author: str
    cover: str
    words: dict[str, str]
    chapters: list[Chapter]
    cast: list[tuple[str, list[Member]]]
    stars: list[Star]
    stops: list[Stop]
    summary: tuple[tuple[str, str], ...]
    sheets: list[sheets.Sheet]
    pictures: dict[str, Picture]
    parts: dict[str, Excerpt]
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
        """A picture's size in pixels, empty if it is damaged, and its share of the column."""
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
        self.parts = {OUTSIDE: Excerpt("The cover and back pages")}

    def set(self, text: str) -> str:
        return prose.curled(text) if self._choices.typeset else text

    def say(self, scene: str, what: str, text: str) -> str:
        """Words of the app's, or what the player has put in their place, which may be nothing."""
        if not text:
            return ""
        self.parts[scene].sentences[key := f"{REWORD}{scene}/{what}"] = text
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

    def _is_printed(self, scene: Scene) -> bool:
        told = not self._prose and any(fact.written for fact in scene.facts)
        return told or self._book.has_writing(scene)

    def _section(self, scene: Scene) -> Section:
        book, key = self._book, scene.key
        facts, written = [fact for fact in scene.facts if fact.written], book.has_writing(scene)
        title = titles.of_scene(book, scene)
        opening_words = prose.plain(filter(prose.is_own, book.text(scene)))[:80]
        hint = ": ".join(filter(None, (title.kicker.partition(" · ")[0], opening_words)))
        self.parts.setdefault(key, Excerpt(title.name, hint, inner=True))
        kicker = title.kicker if not self._prose or title.tone in (Tone.CREW, Tone.LOST) else ""
        name = title.name
        if isinstance(scene.event, ev.Briefed):
            kicker, name = "", title.kicker
        elif isinstance(scene.event, ev.SystemReached | ev.CameHome) or not (
            written or scene.opening in facts
        ):
            kicker = name = ""  # its chapter has that title, or a variant does not write it down
        # Going Dark keeps little but figures, so without them it would have no book.
        dark = book.start.writing is Writing.GOING_DARK and not self._prose
        kept = facts if dark or self._choices.extent is Extent.FULL else []
        ledger = wording.sentences(*(wording.figures(f.event, f.state, book.names) for f in kept))
        rolls = [] if self._prose else scene.rolls
        return Section(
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

    def chapters(self, scenes: Iterable[Scene]) -> Iterator[Chapter]:
        book = self._book
        for opening, group in groupby(scenes, lambda scene: scene.chapter):
            first, *others = group
            if not (printed := [*filter(self._is_printed, (first, *others))]):
                continue
            # An arrival has no title but its chapter's, so the two are left out together.
            arrival = isinstance(first.event, ev.SystemReached | ev.CameHome)
            key = first.key if arrival else f"chapter/{opening.key if opening else 'loose'}"
            title = titles.of_chapter(book, opening)
            self.parts[key] = Excerpt(title.name, title.kicker)
            kicker = self.say(key, "chapter-kicker", title.kicker)
            name = self.say(key, "chapter", title.name)
            sections = [s for s in map(self._section, printed) if not book.note(OMIT + s.key)]
            if sections and book.note(OMIT + key):
                yield Chapter("", "", None, sections)
            elif sections:
                yield Chapter(kicker, name, _view(opening), sections)

    def cast(self, chapters: list[Chapter]) -> Iterator[tuple[str, list[Member]]]:
        book, fates = self._book, _fates(self._book)
        printed = {s.key: s.listed or c.title for c in chapters for s in c.sections}
        groups: dict[str, list[Member]] = {kind: [] for kind in _CAST}
        for each in keepsakes.cast(book):
            keys = (scene.key for scene in keepsakes.scenes_with(book, each.text))
            scenes = {key: printed[key] for key in keys if printed.get(key)}
            about = book.said(keepsakes.about_key(each.key))
            if scenes or about or each.key in fates:
                kind = next((k for k in _CAST if each.key.startswith(naming.PREFIX + k)), "other")
                fate = self.say(OUTSIDE, f"fate-{each.key}", fates.get(each.key, ""))
                portrait = _picture_in(book, keepsakes.portrait_key(each.key))
                member = Member(self.set(each.text), fate, self.set(about), scenes, portrait)
                groups[kind].append(member)
        for kind, members in groups.items():
            if members:
                yield self.say(OUTSIDE, f"cast-{kind}", _CAST[kind]), members

    def sheet(self, sheet: sheets.Sheet) -> sheets.Sheet:
        """A sheet for print, with all that is said of each entry in its `text`."""
        trait, *attributes = (
            replace(
                line,
                text=self.say(OUTSIDE, line.name, line.text or sheet.remarks.get(line.name, "")),
            )
            for line in (sheet.trait, *sheet.attributes)
        )
        status = self.say(OUTSIDE, sheet.subject.key, sheet.standing)
        return replace(sheet, trait=trait, attributes=tuple(attributes), status=status)


def _view(opening: Fact | None) -> ev.SystemReached | ev.CameHome | None:
    shown = opening.event if opening and opening.written else None
    return shown if isinstance(shown, ev.SystemReached | ev.CameHome) else None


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
        gatherer.parts,
    )


def excerpt(book: Book, scene: Scene) -> Edition:
    """The story edition of the chapter that a scene is in."""
    scenes = [each for each in book.scenes if each.chapter is scene.chapter] or [scene]
    return edition(book, Choices(Extent.STORY, typeset=True), scenes)


def _byline(book: Book) -> str:
    """The cover's line of names: all whom the player has named, as far as there is room."""
    everyone = [sheet.subject for sheet in sheets.roll_call(book)]

    def of_kind(kind: NameKind) -> str:
        things = [thing for thing in everyone if thing.kind is kind]
        named = [*dict.fromkeys(filter(None, map(book.names.given, things)))][:_ON_THE_COVER]
        more = sum(book.names.given(thing) not in named for thing in things)
        others = [counted(more, "other")] if more else []
        return listed([*map(isolated, named), *others]) if named else ""

    crew, vessels = of_kind(NameKind.HARVESTER), of_kind(NameKind.VESSEL)
    whose = ", aboard ".join(filter(None, (crew, vessels)))
    return f"The log of {whose}" if whose else ""


def _fates(book: Book) -> dict[str, str]:
    """What last became of each Harvester and vessel, by the key of their name."""
    fates: dict[str, str] = {}
    for fact in (fact for scene in book.scenes for fact in scene.facts):
        where = book.names.of(naming.of_system(fact.state.jumps))
        match fact.event:
            case ev.Lost(who=who):
                fates[naming.of_harvester(who).key] = f"Lost in {where}"
            case ev.Wrecked():
                fates[naming.of_vessel(fact.state.vessels).key] = f"Wrecked in {where}"
            case ev.Collapsed(crew=crew, last=last):
                for each in (*map(naming.of_harvester, crew), naming.of_vessel(last.vessels)):
                    fates[each.key] = f"Lost in the collapse of {where}"
            case ev.CameHome(crew=crew):
                for each in (*map(naming.of_harvester, crew), naming.of_vessel(fact.state.vessels)):
                    fates[each.key] = "Came home"
    return fates


def _stops(book: Book) -> list[Stop]:
    stops = [Stop("", "The depot", None, [])]
    for step in book.record.steps:
        for event in step.events:
            match event:
                case ev.SystemReached(system=system):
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
