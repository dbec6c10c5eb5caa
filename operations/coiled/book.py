"""The log book: a voyage's events gathered into scenes, each with one text of the player's."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from operations.coiled import events as ev
from operations.coiled import names as naming
from operations.coiled import prose, wording
from operations.coiled.actions import Writing
from operations.coiled.names import UNNAMED, Names
from operations.coiled.prompts import WritingPrompt, invitation, prompts_of, stamp_of, topic_of
from operations.coiled.prose import SCENE, Block, Paragraph, RollLine, Run, Style
from operations.coiled.scanner import ATTRIBUTES
from operations.coiled.state import TRIALS, QueryKind, Voyage
from operations.coiled.variety import Variety
from operations.core.record import Note, Record
from operations.core.rules import Event
from operations.core.tree import Step
from operations.core.workers import Progress, unwatched

T = TypeVar("T")
CLOSED = "book/closed"  # a note, which has the key of the scene where the player ended the voyage
# Notes whose keys begin like this are about the book, and not writing in it.
_NOT_WRITING = (
    *(naming.PREFIX, "ticks/", "cast/", "thread/", "memory/", "about/", "portrait/"),
    *("book/", "omit/", "reword/", "option/", "draft/"),
)
_OPENERS = (
    *(ev.Briefed, ev.Issued, ev.Enrolled, ev.SystemReached, ev.MetCloud, ev.MetRogue, ev.Scanned),
    *(ev.Wrecked, ev.Lost, ev.Collapsed, ev.CameHome, ev.VoyageEnded, ev.WentOut),
)
_TRIAL_SCENES = {
    QueryKind.CLOUD: ev.MetCloud,
    QueryKind.ESCAPE: ev.Wrecked,
    QueryKind.RETIREMENT: ev.CameHome,
}
_BLANK_PAGES = {
    ev.Issued: "page-vessel",
    ev.Enrolled: "page-harvester",
    ev.SystemReached: "page-system",
}


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """An event, with the wordings and remarks chosen for it. A variant may leave it unwritten."""

    key: str
    event: Event
    state: Voyage
    written: bool
    wordings: dict[str, str]
    remarks: tuple[str, ...]

    def story(self, names: Names) -> str:
        return wording.story(self.event, self.state, names, lambda about, _: self.wordings[about])

    def roll_line(self, names: Names) -> str:
        return wording.roll_line(self.event, self.state, names)


@dataclass(frozen=True, slots=True)
class SideQuestion:
    """A question that stands beside a scene, in the wording chosen for it."""

    key: str
    prompt: WritingPrompt
    question: str


@dataclass(eq=False)
class Scene:
    """A stretch of the voyage, with one text.

    `key` is that of the Note with its text. `chapter` is the fact that began its chapter. A loose
    leaf is writing whose scene is not in the voyage. It has no opening and no chapter.
    """

    key: str
    opening: Fact | None
    chapter: Fact | None
    parts: list[Fact | SideQuestion] = field(default_factory=list)

    @property
    def event(self) -> Event | None:
        return self.opening.event if self.opening else None

    @property
    def facts(self) -> list[Fact]:
        return [part for part in self.parts if isinstance(part, Fact)]

    @property
    def setting(self) -> list[Fact]:
        """The facts that are told above its text."""
        told = (ev.Befell, ev.Shone)
        return [f for f in self.facts if f is self.opening or isinstance(f.event, told)]

    @property
    def rolls(self) -> list[Fact]:
        """The facts that are lines in its text."""
        return [fact for fact in self.facts if fact.written and fact.roll_line(UNNAMED)]


class Book:
    """A voyage as scenes. Call `follow` when the record has changed; it redoes only the change."""

    def __init__(self, record: Record[Voyage], progress: Progress = unwatched) -> None:
        self.record = record
        self.start = record.first.start
        self.names = Names(record.notes)
        self.variety = Variety(self.start.pack, record.seed)
        self.scenes: list[Scene] = []
        self._told: list[tuple[Fact, Scene, str]] = []  # every fact, with its scene and stamp
        self._uses: Counter[str] = Counter()  # of each topic since a Jump, and of each key
        self._undoing: list[Callable[[], object]] = []  # what takes back each change to those
        # Each step that has been read, with how long `_undoing` and `_told` were before it.
        self._read: list[tuple[Step[Voyage], int, int]] = []
        self._tell(ev.Briefed(), record.first)
        self.follow(progress)

    def follow(self, progress: Progress = unwatched) -> None:
        steps, read = self.record.steps, self._read
        while read and not (len(read) <= len(steps) and read[-1][0] is steps[len(read) - 1]):
            _, changes, _ = read.pop()
            while len(self._undoing) > changes:
                self._undoing.pop()()
        for step in steps[len(read) :]:
            progress(len(read), len(steps))
            read.append((step, len(self._undoing), len(self._told)))
            for event in step.events:
                self._tell(event, step.state)

    @property
    def title(self) -> str:
        return self.names.alone(naming.of_voyage(self.start))

    @property
    def at_hand(self) -> Scene:
        """The scene that the last event belongs to."""
        return self._told[-1][1]

    def fresh(self) -> list[tuple[Fact, Scene]]:
        """What the player's last action brought."""
        back = max(1, len(self.record.undoable()))
        since = self._read[-back][2] if self._read else 0
        return [(fact, scene) for fact, scene, _ in self._told[since:]]

    def scene_of_roll(self, eeb: int) -> Scene:
        """Where a harvest roll that is made now belongs: on an EEB, or else the one that is due."""
        state = self.record.state
        return self._roll_scene(eeb, state.ask) or self.at_hand

    @property
    def pages(self) -> list[Scene]:
        """The scenes that are written down, which in a variant is only some."""
        if self.start.writing is Writing.PROMPTED:
            return list(self.scenes)
        return [
            scene
            for scene in self.scenes
            if any(fact.written for fact in scene.setting) or self.has_writing(scene)
        ]

    @property
    def mourned(self) -> ev.Lost | ev.Collapsed | None:
        """The death that the voyage stands at, until a successor is sent for."""
        event, waiting = (
            self.scenes[-1].event,
            self.record.state.ask in (QueryKind.VESSEL, QueryKind.NAME),
        )
        return event if waiting and isinstance(event, ev.Lost | ev.Collapsed) else None

    @property
    def closed(self) -> bool:
        """Whether the player has ended the voyage at a death."""
        return bool(self.mourned) and self.said(CLOSED) == self.scenes[-1].key

    # The player's writing

    def note(self, key: str) -> Note | None:
        """What the player has put there, if anything."""
        note = self.record.notes.get(key)
        return note if note and (note.text.strip() or note.pictures) else None

    def said(self, key: str) -> str:
        """A note that is one line of text, or nothing."""
        note = self.note(key)
        return " ".join(note.text.split()) if note else ""

    def answers(self, scene: Scene) -> list[Note]:
        """The notes that belong to a scene but are not yet part of its own text.

        Before a scene was one text, each question and fact had a note of its own, and a free note
        after it. They are read into the text, and join it for good once it is edited.
        """
        return [note for part in self._parts(scene) for note in self._notes_on(part)]

    def text(self, scene: Scene, own: Note | None = None) -> list[Block]:
        """A scene's `own` note, or the one that is kept, and then all that it does not yet hold."""
        own, rolls = own or self.note(scene.key), scene.rolls
        kept = prose.read(own) if own else ()
        placed = {block.number for block in kept if isinstance(block, RollLine)}
        blocks = [
            block
            for block in kept
            if not isinstance(block, RollLine)
            or (not block.deleted and 0 < block.number <= len(rolls))
        ]
        for part in self._parts(scene):
            if isinstance(part, Fact) and part in rolls:
                number = rolls.index(part) + 1
                blocks = blocks if number in placed else [*prose.trimmed(blocks), RollLine(number)]
            for note in self._notes_on(part):
                asked = (
                    part.question if isinstance(part, SideQuestion) and note.key == part.key else ""
                )
                blocks += _answer(note.heading or asked, prose.read(note), blocks)
        return blocks

    def has_writing(self, scene: Scene) -> bool:
        return any(map(prose.is_own, self.text(scene)))

    def as_note(self, scene: Scene, heading: str, blocks: Sequence[Block]) -> Note:
        """The Note that keeps these blocks as the scene's text."""
        shown = {block.number for block in blocks if isinstance(block, RollLine)}
        gone = (RollLine(n, deleted=True) for n in range(1, len(scene.rolls) + 1) if n not in shown)
        return prose.as_note(scene.key, heading, [*blocks, *gone])

    def loose_leaves(self) -> list[Scene]:
        """Writing whose scene was taken back. It returns if the scene does."""
        ahead = {cue.key for cue in self._ahead()}
        leaves: dict[str, Scene] = {}
        for key, note in self.record.notes.items():
            stem = key.removesuffix("/note")
            if self._uses[stem] or stem in ahead or key.startswith(_NOT_WRITING):
                continue
            if key.startswith(SCENE) and any(map(prose.is_own, prose.read(note))):
                leaves.setdefault(key, Scene(key, None, None))
            elif not key.startswith(SCENE) and self.note(key):
                leaf = Scene(
                    f"{SCENE}loose/{stem}",
                    None,
                    None,
                    [SideQuestion(stem, WritingPrompt("", ""), "")],
                )
                leaves[leaf.key] = leaf
        return list(leaves.values())

    def _parts(self, scene: Scene) -> list[Fact | SideQuestion]:
        ahead = self._ahead()
        return [*scene.parts, *ahead] if ahead and scene is self.scene_of_roll(0) else scene.parts

    def _ahead(self) -> list[SideQuestion]:
        """The questions that earn dice for a roll with no EEB, which may have been answered."""
        state, stamp = self.record.state, self._told[-1][2]
        prompts = (
            [invitation(state, None, die) for die in ATTRIBUTES] if state.ask in TRIALS else []
        )
        return [
            SideQuestion(self._key(each.topic, state, stamp)[1], each, each.question)
            for each in prompts
        ]

    def _notes_on(self, part: Fact | SideQuestion) -> Iterator[Note]:
        return filter(None, map(self.note, (part.key, f"{part.key}/note")))

    # Reading events

    def _append(self, items: list[T], item: T) -> None:
        items.append(item)
        self._undoing.append(items.pop)

    def _count(self, *names: str) -> None:
        self._uses.update(names)
        self._undoing.append(partial(self._uses.subtract, names))

    def _key(
        self, topic: str, state: Voyage, stamp: str, event: Event | None = None
    ) -> tuple[str, str]:
        """The key with its stamp, and the one that notes use: the first release had no stamps."""
        place = f"{state.jumps}/{topic}"
        bare = f"{place}/{self._uses[f'uses of {place}'] + 1}"
        stamped = f"{bare}~{stamp}" if stamp else bare
        note, asks = self.record.notes.get(bare), self.start.pack.prompts
        if note and isinstance(event, ev.Harvested) and asks.failure != asks.success:
            # Only its heading says which outcome it answered.
            note = None if note.heading == (asks.failure if event.won else asks.success) else note
        return stamped, bare if note else stamped

    def _claim(self, topic: str, state: Voyage, stamp: str, event: Event) -> tuple[str, str]:
        keys = self._key(topic, state, stamp, event)
        self._count(f"uses of {state.jumps}/{topic}", keys[1])
        return keys

    def _tell(self, event: Event, state: Voyage) -> None:
        self._undoing.append(partial(self.variety.forget, len(self.variety.used)))
        stamp = stamp_of(event) or (self._told[-1][2] if self._told else "")
        stamped, key = self._claim(topic_of(event), state, stamp, event)
        chosen: dict[str, str] = {}

        def choose(about: str, usual: str) -> str:
            chosen[about] = self.variety.wording(about, usual)
            return chosen[about]

        wording.story(event, state, UNNAMED, choose)
        fact = Fact(key, event, state, self._is_written(event), chosen, self.variety.remarks(event))
        if not (scene := self._scene_for(event)):
            chapter = fact if self._opens_a_chapter(fact) else self.scenes[-1].chapter
            self._append(self.scenes, scene := Scene(SCENE + stamped, fact, chapter))
            self._count(scene.key)
        self._append(scene.parts, fact)
        self._append(self._told, (fact, scene, stamp))
        prompts = prompts_of(event, state)
        if self.start.writing is Writing.LOST_LOG_BOOK and type(event) in _BLANK_PAGES:
            prompts.insert(0, WritingPrompt(_BLANK_PAGES[type(event)], ""))
        eeb = event.eeb if isinstance(event, ev.Scanned | ev.Harvested) else None
        words = wording.slots(state.pack, eeb.reading) if eeb and eeb.reading else {}
        fill = partial(wording.filled, **words)
        for prompt in prompts:
            question = fill(self.variety.wording(prompt.about, prompt.question, fill))
            _, key = self._claim(prompt.topic, state, stamp, event)
            self._append(scene.parts, SideQuestion(key, prompt, question))

    def _is_written(self, event: Event) -> bool:
        if self.start.writing is Writing.PROMPTED or isinstance(event, ev.Briefed):
            return True
        if self.start.writing is Writing.LOST_LOG_BOOK:
            return type(event) in _BLANK_PAGES
        if isinstance(event, ev.Befell):
            return any(change.gauge is not ev.Meter.SYSTEM for change in event.changes)
        return isinstance(event, ev.Issued | ev.Enrolled | ev.CoilsChanged)

    def _opens_a_chapter(self, fact: Fact) -> bool:
        if isinstance(fact.event, ev.Issued | ev.WentOut) and not fact.state.system:
            last = self.scenes[-1].chapter
            return bool(last and isinstance(last.event, ev.SystemReached | ev.CameHome))
        return isinstance(fact.event, ev.Briefed | ev.SystemReached | ev.CameHome)

    def _scene_for(self, event: Event) -> Scene | None:
        """The scene that an event carries on, or None if it opens one."""
        if isinstance(event, _OPENERS):
            return None
        match event:
            case ev.Befell() if not isinstance(self._told[-1][0].event, ev.SystemReached):
                return None  # after a Hop
            case ev.Attempted(tried=tried):
                return self._roll_scene(tried.target, tried.trial) or self.at_hand
            case ev.LeftMonolith():
                return self._latest(lambda opener: isinstance(opener, ev.MetRogue)) or self.at_hand
            case ev.Claimed():
                return self._roll_scene(0, QueryKind.RETIREMENT) or self.at_hand
        return self.at_hand

    def _roll_scene(self, eeb: int, trial: QueryKind | None) -> Scene | None:
        if trial in _TRIAL_SCENES:
            return self._latest(lambda opener: isinstance(opener, _TRIAL_SCENES[trial]))
        return self._latest(lambda one: isinstance(one, ev.Scanned) and one.eeb.number == eeb)

    def _latest(self, opened_by: Callable[[Event | None], bool]) -> Scene | None:
        return next((scene for scene in reversed(self.scenes) if opened_by(scene.event)), None)


def _answer(question: str, blocks: Sequence[Block], before: Sequence[Block]) -> list[Block]:
    """An answer under its question. A list in it does not count on from one `before` it."""
    if question:
        return [Paragraph((Run(question),), Style.QUESTION), *blocks]
    last = next((each for each in reversed(before) if isinstance(each, Paragraph)), None)
    return [Paragraph(()), *blocks] if last and last.style is Style.NUMBER else [*blocks]
