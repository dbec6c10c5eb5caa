"""What the player marks in their writing to carry on: the cast, open threads and memories."""

import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import count

from msgspec import Struct

from operations.coiled import events as ev
from operations.coiled import names as naming
from operations.coiled import prose, titles
from operations.coiled.book import Book, Scene
from operations.core.record import Note

MAX_LENGTH = 600


class Keep(StrEnum):
    """What some words are kept as. Each value begins the keys of such notes."""

    CAST = "cast"
    THREAD = "thread"
    MEMORY = "memory"


class Keepsake(Struct, frozen=True):
    """Words that were marked in the scene whose key is `scene`."""

    key: str
    text: str
    scene: str


def about_key(key: str) -> str:
    """Where a few words about someone are kept, or that a thread is tied off."""
    return f"about/{key}"


def portrait_key(key: str) -> str:
    return f"portrait/{key}"


def kept(book: Book, kind: Keep) -> list[Keepsake]:
    """All of one kind, oldest first."""
    notes = (note for key, note in book.record.notes.items() if key.startswith(f"{kind}/"))
    return [Keepsake(n.key, text, n.heading) for n in notes if (text := book.said(n.key))]


def marked(book: Book, kind: Keep, text: str, scene: Scene) -> Note | None:
    """The Note that keeps these words, or None if they are blank or are kept already."""
    text = " ".join(text.split())[: naming.MAX_LENGTH if kind is Keep.CAST else MAX_LENGTH]
    if kind is Keep.CAST:
        text = text.strip(' ,.;:!?“”"')
    if not text or any(each.text == text for each in kept(book, kind)):
        return None
    key = next(key for n in count(1) if (key := f"{kind}/{n}") not in book.record.notes)
    return Note(key, text, scene.key)


def open_threads(book: Book) -> list[Keepsake]:
    return [each for each in kept(book, Keep.THREAD) if not book.note(about_key(each.key))]


def memories(book: Book, harvester: int) -> list[Keepsake]:
    """The keepsakes marked in this Harvester's own scenes, or while they were aboard."""

    def theirs(scene: Scene) -> bool:
        if isinstance(event := scene.event, ev.Enrolled | ev.Lost):
            return event.who.number == harvester
        assert scene.opening
        crew = (
            event.crew if isinstance(event, ev.Collapsed) else scene.opening.state.aboard.values()
        )
        # What was written before anyone enrolled is the next Harvester's.
        numbers = [who.number for who in crew] or [scene.opening.state.harvesters + 1]
        return harvester in numbers

    found = kept(book, Keep.MEMORY)
    wanted = {each.scene for each in found}
    scenes = {scene.key for scene in book.scenes if scene.key in wanted and theirs(scene)}
    return [each for each in found if each.scene in scenes]


def cast(book: Book) -> list[Keepsake]:
    """The Harvesters and vessels that the player has named, and then all whom they have marked."""
    crew = (
        s for kind in (ev.Enrolled, ev.Issued) for s in book.scenes if isinstance(s.event, kind)
    )
    things = ((titles.of_scene(book, scene).subject, scene) for scene in crew)
    named = [Keepsake(one.key, book.names.given(one), scene.key) for one, scene in things if one]
    return [each for each in named if each.text] + kept(book, Keep.CAST)


def known_names(book: Book) -> list[str]:
    """Every name that the player has given or marked."""
    keys = (key for key in book.record.notes if key.startswith((naming.PREFIX, f"{Keep.CAST}/")))
    crew = (who.name for who in book.record.state.aboard.values() if who.chose_name)
    return list(dict.fromkeys(filter(None, (*map(book.said, keys), *crew))))


def completion(names: list[str], typed: str) -> str:
    """The rest of the name that `typed` ends with the start of, if there is one."""
    for start in (word.start() for word in re.finditer(r"(?<!\w)\w", typed)):
        begun = typed[start:]
        rests = (name[len(begun) :] for name in reversed(names) if name.startswith(begun))
        # One letter, or a whole first word such as "The", could begin anything.
        if len(begun) > 1 and (rest := next((r for r in rests if r[:1].strip()), "")):
            return rest if not re.fullmatch(r"(Th|An|The |An? )", begun) else ""
    return ""


def scenes_with(book: Book, name: str) -> Iterator[Scene]:
    """The scenes that are about a name, or whose writing has it."""
    whole = re.compile(rf"(?<![^\W\u2e80-\ud7ff]){re.escape(name)}(?![^\W\u2e80-\ud7ff])")
    for scene in book.pages:
        if titles.of_scene(book, scene).name == name or whole.search(prose.plain(book.text(scene))):
            yield scene
