"""What each scene and chapter of the log book is called."""

from enum import Enum, auto

from msgspec import Struct

from operations.coiled import events as ev
from operations.coiled import names as naming
from operations.coiled.actions import Writing
from operations.coiled.book import Book, Fact, Scene
from operations.coiled.names import Nameable
from operations.coiled.pack import look_up
from operations.coiled.scanner import attribute
from operations.coiled.state import roman
from operations.coiled.wording import capital, encounter
from operations.core.dice import Die
from operations.core.text import listed

LOOSE_LEAVES = "Loose leaves"


class Tone(Enum):
    """The kind of a scene, which gives it its colour."""

    PLAIN = auto()
    CREW = auto()
    SYSTEM = auto()
    EEB = auto()
    ENCOUNTER = auto()
    WON = auto()
    LOST = auto()


class Title(Struct, frozen=True):
    """A `name` under a small `kicker`. If it has a `subject`, naming that changes the name."""

    tone: Tone
    kicker: str
    name: str
    subject: Nameable | None = None

    @property
    def whole(self) -> str:
        return f"{self.kicker}: {self.name}" if self.kicker else self.name


def of_scene(book: Book, scene: Scene) -> Title:
    if not scene.opening:
        note = book.record.notes.get(scene.key)
        return Title(Tone.PLAIN, "Loose leaf", (note and note.heading) or "Untitled")
    event, state, names = scene.opening.event, scene.opening.state, book.names

    def named(tone: Tone, kicker: str, subject: Nameable, unnamed: str = "") -> Title:
        return Title(tone, kicker, names.given(subject) or unnamed or subject.default, subject)

    match event:
        case ev.Briefed():
            return named(Tone.PLAIN, "Your orders", naming.of_voyage(book.start))
        case ev.Issued():
            return named(Tone.CREW, "Vessel", naming.of_vessel(event.number))
        case ev.Enrolled():
            return named(Tone.CREW, "Harvester", naming.of_harvester(event.who))
        case ev.SystemReached():
            system, star = (
                naming.of_system(state.jumps),
                look_up(state.pack.stars, event.system.star),
            )
            dark = book.start.writing is Writing.GOING_DARK  # which writes down no star
            return named(
                Tone.SYSTEM, system.default, system, "The Jump" if dark else capital(star.name)
            )
        case ev.MetCloud() | ev.MetRogue():
            kicker = "Particle cloud" if isinstance(event, ev.MetCloud) else "Rogue object"
            return Title(Tone.ENCOUNTER, kicker, capital(encounter(event, state.pack)))
        case ev.Scanned(eeb=eeb):
            kind = attribute(state.pack, event.reading, Die.D10).name
            where = f"{eeb.name} · orbit {roman(eeb.orbit)}"
            return named(Tone.EEB, where, naming.of_eeb(state.jumps, eeb), f"The {kind}")
        case ev.Lost(who=who) | ev.Collapsed(crew=(who,)):
            return named(Tone.LOST, "The last entry", naming.of_harvester(who))
        case ev.Collapsed():
            return Title(Tone.LOST, "The last entry", listed([*map(names.harvester, event.crew)]))
        case ev.Wrecked():
            return named(Tone.LOST, "The wreck", naming.of_vessel(state.vessels))
        case ev.CameHome():
            return Title(Tone.WON, "", "Home")
        case ev.VoyageEnded():
            return Title(Tone.PLAIN, "", "Epilogue")
        case ev.WentOut():
            return Title(Tone.PLAIN, "", "Out again")
    return Title(Tone.ENCOUNTER, "A Hop", "In transit")


def of_chapter(book: Book, opening: Fact | None) -> Title:
    if not opening:
        return Title(Tone.PLAIN, "", LOOSE_LEAVES)
    if isinstance(opening.event, ev.SystemReached | ev.CameHome):
        return of_scene(book, Scene("", opening, opening))
    first = isinstance(opening.event, ev.Briefed)
    return Title(Tone.PLAIN, "", "At the depot" if first else "Back at the depot")
