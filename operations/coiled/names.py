"""What the player calls things. A name is writing, and no rule reads it."""

from collections.abc import Mapping
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from operations.coiled.actions import VoyageStart
from operations.coiled.pack import CoiledPack, NameKind, built_in
from operations.coiled.state import Eeb, Harvester, Voyage
from operations.core.record import Note
from operations.core.text import isolated

PREFIX = "name/"
MAX_LENGTH = 200


class Nameable(Struct, frozen=True):
    """Something that can be named. Until then it has its `default`, which may be `chosen` too."""

    kind: NameKind
    numbers: tuple[int, ...]
    default: str
    chosen: bool = False

    @property
    def key(self) -> str:
        """The key of the Note that holds its name."""
        return PREFIX + "-".join((self.kind, *map(str, self.numbers)))


def of_voyage(start: VoyageStart) -> Nameable:
    return Nameable(
        NameKind.VOYAGE, (), start.title.strip() or "Log book", bool(start.title.strip())
    )


def of_vessel(number: int) -> Nameable:
    return Nameable(NameKind.VESSEL, (number,), f"Vessel {number}")


def of_harvester(who: Harvester) -> Nameable:
    return Nameable(NameKind.HARVESTER, (who.number,), who.name, who.chose_name)


def of_system(jump: int) -> Nameable:
    return Nameable(NameKind.SYSTEM, (jump,), f"System {jump}")


def of_eeb(jump: int, eeb: Eeb) -> Nameable:
    return Nameable(NameKind.EEB, (jump, eeb.number), eeb.name)


class Names:
    def __init__(self, notes: Mapping[str, Note]) -> None:
        self._notes = notes

    def given(self, thing: Nameable) -> str:
        """The name that the player gave it, or nothing."""
        note = self._notes.get(thing.key)
        written = " ".join(note.text[:MAX_LENGTH].split()) if note else ""
        return written or (thing.default if thing.chosen else "")

    def alone(self, thing: Nameable) -> str:
        """Its name, for use as a title."""
        return self.given(thing) or thing.default

    def of(self, thing: Nameable) -> str:
        """Its name, for use in a sentence."""
        return isolated(self.alone(thing))

    def harvester(self, who: Harvester) -> str:
        return self.of(of_harvester(who))

    def eeb(self, state: Voyage, eeb: Eeb) -> str:
        return self.of(of_eeb(state.jumps, eeb))

    def aboard(self, state: Voyage) -> Voyage:
        """The same position with the crew called by their names, for advice that speaks of them."""
        crew = tuple(who and replace(who, name=self.harvester(who)) for who in state.crew)
        return replace(state, crew=crew)


UNNAMED = Names({})


def rolled_name(pack: CoiledPack, kind: NameKind, chance: Random) -> str:
    """A name from the pack's lists. It has its own `chance`, and leaves the game's dice be."""
    table = next(each for each in (*pack.names, *built_in().names) if each.kind is kind)
    return " ".join(chance.choice(words) for words in (table.first, table.second) if words)
