"""The sheets of vessels, Harvesters and EEBs, and the reckoning of a voyage that has come home."""

from msgspec import Struct
from msgspec.structs import replace

from operations.coiled import events as ev
from operations.coiled import keepsakes, titles
from operations.coiled import names as naming
from operations.coiled.book import Book, Scene
from operations.coiled.names import Nameable
from operations.coiled.scanner import ATTRIBUTES, Readout, Subject, readout
from operations.coiled.state import Eeb, Reading, Vessel, Voyage, roman
from operations.coiled.wording import capital, life_phase, roles, sentences
from operations.core.text import counted, isolated, listed

LOST = "Lost in service."


class Sheet(Struct, frozen=True):
    """The card of a vessel, a Harvester or an EEB.

    `trait` is what the d20 gave. `remarks` are our own words, by the name of their entry. `trait`
    is what the d20 gave. `remarks` are our own words, by the name of their entry.
    """

    kicker: str
    subject: Nameable
    name: str
    status: str
    trait: Readout
    attributes: tuple[Readout, ...]
    remarks: dict[str, str]
    roles: str = ""
    phase: str = ""
    memories: tuple[str, ...] = ()

    @property
    def standing(self) -> str:
        return sentences(self.status, self.phase and f"Phase of life: {self.phase}.", self.roles)


def _sheet(
    book: Book, kicker: str, thing: Nameable, status: str, reading: Reading, subject: Subject
) -> Sheet:
    *lines, trait = readout(book.start.pack, reading, subject)
    attributes = tuple(line for line in lines if line.die in ATTRIBUTES)
    choices = {line.name: book.variety.remarks_on(line.name) for line in (trait, *attributes)}
    remarks = {
        name: texts[sum(thing.numbers) % len(texts)] for name, texts in choices.items() if texts
    }
    return Sheet(kicker, thing, book.names.alone(thing), status, trait, attributes, remarks)


def _of_harvester(book: Book, state: Voyage, seat: int, lost: bool) -> Sheet:
    who = state.aboard[seat]
    fate = "Retired." if who.retired else LOST if lost else f"Stability {who.stability}."
    status = f"{fate} {capital(counted(who.harvests, 'successful harvest'))}."
    thing = naming.of_harvester(who)
    return replace(
        _sheet(book, "Harvester", thing, status, who.reading, Subject.HARVESTER),
        roles=roles(state, seat),
        phase=life_phase(state, who),
        memories=tuple(each.text for each in keepsakes.memories(book, who.number)),
    )


def _of_vessel(book: Book, number: int, vessel: Vessel, lost: bool) -> Sheet:
    fate = "Lost with its system." if lost else f"Stability {vessel.stability}."
    status = "Wrecked." if vessel.wrecked else fate
    return _sheet(book, "Vessel", naming.of_vessel(number), status, vessel.reading, Subject.VESSEL)


def on_show(book: Book) -> Voyage:
    """The voyage as the instruments show it: after a death, as it last was."""
    now, death = book.record.state, book.mourned
    return replace(death.last, agenda=now.agenda) if death else now


def _sheets(book: Book, crew: list[tuple[Voyage, int]], vessels: list[Voyage]) -> list[Sheet]:
    now = book.record.state
    living = {who.number for who in now.aboard.values()}
    return [
        *(_of_harvester(book, s, seat, s.aboard[seat].number not in living) for s, seat in crew),
        *(
            _of_vessel(book, s.vessels, s.vessel, not now.vessel or s.vessels != now.vessels)
            for s in vessels
            if s.vessel
        ),
    ]


def aboard(book: Book) -> list[Sheet]:
    """The sheets of the present crew and vessel."""
    state = on_show(book)
    return _sheets(book, [(state, seat) for seat in state.aboard], [state])


def in_brief(book: Book, sheet: Sheet) -> str:
    """A name, and what the d20 made of them."""
    trait = ", ".join(filter(None, (sheet.trait.name, sheet.phase)))
    return f"{book.names.of(sheet.subject)} ({trait})"


def roll_call(book: Book) -> list[Sheet]:
    """Every Harvester and vessel that there has been, as they were last seen."""
    vessels: dict[int, Voyage] = {}
    crew: dict[int, tuple[Voyage, int]] = {}
    for step in book.record.steps:
        deaths = (e.last for e in step.events if isinstance(e, ev.Lost | ev.Collapsed))
        for state in (*deaths, step.state):
            if state.vessel:
                vessels[state.vessels] = state
            crew |= {who.number: (state, seat) for seat, who in state.aboard.items()}
    return _sheets(book, list(crew.values()), list(vessels.values()))


def scanned(book: Book) -> list[Sheet]:
    """Each EEB scanned in this system, those at hand first."""
    state = on_show(book)

    def status(eeb: Eeb) -> str:
        return "Spent." if eeb.spent else f"Energy {eeb.energy}."

    return [
        _sheet(
            book,
            f"{eeb.name} · orbit {roman(eeb.orbit)}",
            naming.of_eeb(state.jumps, eeb),
            f"{status(eeb)} Stability {eeb.reading.d12}.",
            eeb.reading,
            Subject.EEB,
        )
        for eeb in sorted(state.eebs, key=lambda eeb: (eeb.orbit != state.orbit, eeb.spent))
        if eeb.reading
    ]


def reckoning(book: Book, home: Scene) -> list[tuple[str, str]]:
    """What a homecoming cost, and whom: each line with its caption. Empty for any other scene."""
    if not isinstance(home.event, ev.CameHome):
        return []
    taken: list[tuple[int, str]] = []
    spared, lost, jumps = 0, list[str](), 0
    for scene in reversed(book.scenes[: book.scenes.index(home)]):
        if isinstance(scene.event, ev.CameHome):
            break
        title = titles.of_scene(book, scene)
        unnamed = title.subject and not book.names.given(title.subject)
        name = isolated(title.name.replace("The ", "the ", 1) if unnamed else title.name)
        if isinstance(scene.event, ev.Lost | ev.Collapsed | ev.Wrecked):
            lost.insert(0, name)
        elif isinstance(scene.event, ev.SystemReached):
            jumps += 1
        elif isinstance(scene.event, ev.Scanned):
            won = [
                f.event for f in scene.facts if isinstance(f.event, ev.Harvested) and f.event.won
            ]
            taken += [(each.energy, name) for each in won]
            spared += 0 if won else 1
    most = [f"{energy} from {name}" for energy, name in sorted(taken, reverse=True)]
    if len(most) > 4:
        most[3:] = [f"the rest from {len(most) - 3} others"]
    lines = (
        ("Taken", f"{listed(most)}, in {counted(jumps, 'Jump')}." if most else ""),
        (
            "Left with their lights on",
            f"{counted(spared, 'EEB')} that you scanned." if spared else "",
        ),
        ("Not coming home", f"{listed(lost)}." if lost else "Nobody."),
        ("Still open", " ".join(each.text for each in keepsakes.open_threads(book))),
    )
    return [(caption, text) for caption, text in lines if text]
