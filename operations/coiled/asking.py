"""The questions that stand beside a scene, and the sparks for a writer who is stuck."""

from collections import Counter
from random import Random

from msgspec import Struct

from operations.coiled import events as ev
from operations.coiled import keepsakes
from operations.coiled.book import Book, Fact, Scene, SideQuestion
from operations.coiled.keepsakes import Keep, Keepsake
from operations.coiled.pack import built_in
from operations.coiled.prompts import invitation, on_retiring
from operations.coiled.state import HarvestRoll, QueryKind
from operations.coiled.wording import filled
from operations.core.record import Note
from operations.core.rules import Mark
from operations.core.text import isolated

_ANSWERS = ("No, and worse.", "No.", "No, but…", "Yes, but…", "Yes.", "Yes, and more.")
_LONGEST_QUOTED = 90


class Asked(Struct, frozen=True):
    """A question as it is shown. `topic` tells it from the scene's others."""

    topic: str
    text: str
    mark: Mark
    ticked: bool


def _ticks(book: Book, scene: Scene) -> set[str]:
    return set(book.said(f"ticks/{scene.key}").split())


def ticked(book: Book, scene: Scene, topic: str, tick: bool) -> Note:
    """The Note that has this question ticked off, or not."""
    topics = _ticks(book, scene) - {topic} | ({topic} if tick else set())
    return Note(f"ticks/{scene.key}", " ".join(sorted(topics)))


def questions(book: Book, scene: Scene, tried: HarvestRoll | None = None) -> list[Asked]:
    """A scene's questions: first for the dice being earned, then from its latest event back."""
    state = book.record.state
    groups: list[list[tuple[str, str, Mark]]] = [[]]
    for part in scene.parts:
        if isinstance(part, Fact):
            groups.insert(0, [])
        elif part.question and not part.prompt.die:
            groups[0].append((part.prompt.topic, _to_whom(book, part), part.prompt.mark))
    for die in tried.earned if tried else ():
        assert tried
        prompt = invitation(state, tried.eeb, die)
        groups.insert(0, [(prompt.topic, f"For the {die.label}: {prompt.question}", prompt.mark)])
    if state.ask is QueryKind.REWARD and scene is book.at_hand:  # they help with the choice itself
        groups.insert(0, [(each.topic, each.question, each.mark) for each in on_retiring(state)])
    if text := _callback(book, scene):
        groups.append([("callback", text, Mark.HOUSE)])
    ticks = _ticks(book, scene)
    listed = dict.fromkeys(each for group in groups for each in group)
    return [Asked(topic, text, mark, topic in ticks) for topic, text, mark in listed]


def _to_whom(book: Book, cue: SideQuestion) -> str:
    who = cue.prompt.who
    return f"{book.names.harvester(who)}: {cue.question}" if who else cue.question


def _calls_back(scene: Scene) -> bool:
    return isinstance(
        scene.event, ev.Scanned | ev.SystemReached | ev.Lost | ev.Collapsed | ev.CameHome
    )


def _callback(book: Book, scene: Scene) -> str:
    """A question that brings back someone or something from an earlier scene, each in its turn."""
    if not _calls_back(scene):
        return ""
    cast = "cast" if isinstance(scene.event, ev.Scanned) else "absent"
    found = [(cast, each) for each in keepsakes.kept(book, Keep.CAST)]
    found += [("thread", each) for each in keepsakes.open_threads(book)]
    asked = Counter[tuple[str, Keepsake]]()  # how often each has been asked about
    chosen, earlier = None, set[str]()
    for each_scene in book.scenes[: book.scenes.index(scene) + 1]:
        if _calls_back(each_scene) and (known := [f for f in found if f[1].scene in earlier]):
            asked[chosen := min(known, key=asked.__getitem__)] += 1
        earlier.add(each_scene.key)
    if not chosen:
        return ""
    (about, keepsake), turn = chosen, asked[chosen] + found.index(chosen)
    own = (each.text for each in book.start.pack.wordings if each.about == about)
    texts = [*own] or [each.text for each in built_in().wordings if each.about == about]
    words = keepsake.text
    if len(words) > _LONGEST_QUOTED:
        words = words[:_LONGEST_QUOTED].rstrip() + "…"
    return filled(texts[turn % len(texts)], name=isolated(words))


def yes_or_no(chance: Random) -> str:
    """An even chance of each (House). It has its own `chance`, and leaves the game's dice be."""
    return chance.choice(_ANSWERS)
