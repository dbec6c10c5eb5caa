"""The content pack: every table, number and writing prompt of the game."""

from collections import Counter
from enum import StrEnum
from functools import cache
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from operations.core.dice import Die
from operations.core.rules import Mark
from operations.storage import formats
from operations.storage.files import FieldError
from operations.storage.reader import Format
from resources import FOLDER

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Text = Annotated[str, Meta(max_length=600)]
Sentence = Annotated[str, Meta(min_length=1, max_length=600)]
Change = Annotated[int, Meta(ge=-99, le=99)]
Energy = Annotated[int, Meta(ge=0, le=1000)]
Reach = Annotated[int, Meta(ge=1, le=9)]


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One face of a table."""

    face: Annotated[int, Meta(ge=1, le=20, description="The face of the die that picks this entry")]
    name: Name
    mark: Mark
    text: Annotated[Text, Meta(description="What the entry means, if its name does not say")] = ""
    follow_up: Annotated[Text, Meta(description="A House question that it may bring up")] = ""


class Quirk(Row, frozen=True, kw_only=True):
    stability: Annotated[Change, Meta(description="Added to a new Harvester's stability")] = 0
    phases: Annotated[tuple[Name, ...], Meta(description="Of life, one for each Jump in turn")] = ()


class Activity(Row, frozen=True, kw_only=True):
    prompt: Annotated[Text, Meta(description="A question for the log book")] = ""


class Star(Row, frozen=True, kw_only=True):
    system: Annotated[Change, Meta(description="Added to system stability")] = 0
    eebs: Annotated[Change, Meta(description="Added to the face of every EEB")] = 0


class Cloud(Activity, frozen=True, kw_only=True):
    harvest_roll: Annotated[
        bool, Meta(description="A harvest roll wins the prize instead of the damage")
    ] = False
    drive_damage: Energy = 0
    vessel_damage: Annotated[int, Meta(ge=0, le=99)] = 0
    drive_prize: Energy = 0
    coils_prize: Energy = 0


class Rogue(Activity, frozen=True, kw_only=True):
    acts_as: Literal["scenery", "comet", "planet", "star", "monolith"] = "scenery"
    inner_text: Annotated[Text, Meta(description="Said instead in orbits I to V")] = ""


class Anomaly(Struct, frozen=True, kw_only=True, omit_defaults=True):
    text: Sentence
    mark: Mark
    harvester: Annotated[Change, Meta(description="Added to Harvester stability")] = 0
    vessel: Annotated[Change, Meta(description="Added to vessel stability")] = 0
    system: Annotated[Change, Meta(description="Added to system stability")] = 0
    again: Annotated[Text, Meta(description="House words for when it comes a second time")] = ""


class NameKind(StrEnum):
    """What can be named."""

    VOYAGE = "voyage"
    VESSEL = "vessel"
    HARVESTER = "harvester"
    SYSTEM = "system"
    EEB = "eeb"


class Naming(Struct, frozen=True, omit_defaults=True):
    """The words for rolled names, each of which is one of `first` and then one of `second`."""

    kind: Annotated[NameKind, Meta(description="What the names are for")]
    first: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=400)]
    second: Annotated[tuple[Name, ...], Meta(max_length=400)] = ()


class Spark(Struct, frozen=True):
    text: Sentence


class Wording(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One of the House sentences that the log book takes turns with."""

    text: Sentence
    about: Annotated[str, Meta(max_length=80, description="An entry’s name, or a prompt’s key")] = (
        ""
    )


class Numbers(Struct, frozen=True):
    drive_capacity: Annotated[int, Meta(ge=10, le=200)]
    coils: Annotated[int, Meta(ge=1, le=48, description="How many coils must be filled")]
    coil_capacity: Annotated[int, Meta(ge=10, le=1000)]
    harvester_limit: Annotated[int, Meta(ge=1, le=99, description="Most Harvester stability")]
    enroll_bonus: Annotated[int, Meta(ge=0, le=99, description="Added to a new Harvester's d12")]
    replacement_energy: Annotated[Energy, Meta(description="What the pod adds to the coils")]
    eeb_limit: Annotated[int, Meta(ge=6, le=99, description="The highest face of an EEB")]
    jump_needs: Annotated[Energy, Meta(description="Least drive for a Jump")]
    hop_needs: Annotated[Energy, Meta(description="Least drive for a Hop")]
    step_cost: Energy
    stop_short_cost: Energy
    drift_cost: Annotated[int, Meta(ge=1, le=99, description="In Harvester stability")]
    rocky_skip: Annotated[Reach, Meta(description="Orbits skipped from a rocky planet")]
    giant_skip: Annotated[Reach, Meta(description="Orbits skipped from a gas giant")]
    harvest_needs: Annotated[int, Meta(ge=2, le=150, description="Least total that succeeds")]
    short_coils: Annotated[int, Meta(ge=1, le=48, description="Coils in a short voyage")] = 8

    def __post_init__(self) -> None:
        if self.jump_needs > self.drive_capacity:
            raise ValueError("jump_needs is more than drive_capacity, so no vessel could Jump")

    @property
    def full_coils(self) -> int:
        return self.coils * self.coil_capacity


class Prompts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The log book's words that belong to no table. A question left empty is not asked."""

    premise: Annotated[Text, Meta(description="Opens the log book")] = ""
    vessel: Sentence
    harvester: Sentence
    arrival: Sentence
    appearance: Text = ""
    location: Text = ""
    obstruction: Text = ""
    source: Annotated[Text, Meta(description="Those three as one question")] = ""
    plan: Sentence
    earned: Annotated[Sentence, Meta(description="May hold {attribute}, {vessel} and {eeb}")]
    earned_elsewhere: Annotated[Sentence, Meta(description="With no EEB, so no {eeb}")]
    success: Sentence
    failure: Sentence
    salvage: Annotated[Text, Meta(description="What a failure left you with")] = ""
    cloud: Annotated[Text, Meta(description="After a harvest roll in a cloud")] = ""
    repair: Sentence
    farewell: Annotated[Sentence, Meta(description="When a Harvester is lost")]
    escape: Sentence
    collapse: Sentence
    retirement: Sentence
    reward: Sentence
    ending: Annotated[Text, Meta(description="Opens the epilogue")] = ""
    epilogue: Text = ""


_TABLES = {
    "controls": Die.D4,
    "sources": Die.D6,
    "species": Die.D8,
    "vessel_types": Die.D10,
    "descriptors": Die.D20,
    "harvester_anomalies": Die.D20,
    "activities": Die.D20,
    "clouds": Die.D4,
    "rogues": Die.D8,
    "stars": Die.D20,
}
_Faces = Meta(max_length=40)
_Wordings = Annotated[tuple[Wording, ...], Meta(max_length=2000)]


class CoiledPack(Struct, frozen=True):
    name: Name
    numbers: Numbers
    prompts: Prompts
    controls: Annotated[tuple[Row, ...], _Faces, Meta(description="The scanner's d4")]
    sources: Annotated[tuple[Row, ...], _Faces, Meta(description="The scanner's d6")]
    species: Annotated[tuple[Row, ...], _Faces, Meta(description="The scanner's d8")]
    vessel_types: Annotated[tuple[Row, ...], _Faces, Meta(description="The scanner's d10")]
    descriptors: Annotated[tuple[Row, ...], _Faces, Meta(description="A vessel's d20")]
    harvester_anomalies: Annotated[tuple[Quirk, ...], _Faces, Meta(description="A Harvester's d20")]
    activities: Annotated[tuple[Activity, ...], _Faces, Meta(description="An EEB's d20")]
    clouds: Annotated[tuple[Cloud, ...], _Faces, Meta(description="The Jump's d4")]
    rogues: Annotated[tuple[Rogue, ...], _Faces, Meta(description="The Jump's d8")]
    stars: Annotated[tuple[Star, ...], _Faces, Meta(description="The Jump's d20")]
    jump_anomalies: Annotated[tuple[Anomaly, ...], Meta(min_length=1, max_length=400)]
    sparks: Annotated[tuple[Spark, ...], Meta(max_length=400, description="Ideas on request")] = ()
    names: Annotated[tuple[Naming, ...], Meta(max_length=len(NameKind))] = ()
    wordings: Annotated[_Wordings, Meta(description="Other ways to put an entry or prompt")] = ()
    remarks: Annotated[_Wordings, Meta(description="Our own words about an entry")] = ()
    details: Annotated[_Wordings, Meta(description="One is rolled for each EEB")] = ()

    def __post_init__(self) -> None:
        for table, die in _TABLES.items():
            listed = Counter(row.face for row in getattr(self, table))
            for face, count in listed.items():
                if face not in die.faces:
                    raise FieldError((table,), f"a {die.label} has no face {face}")
                if count > 1:
                    raise FieldError((table,), f"face {face} has {count} entries")
            for face in die.faces:
                if face not in listed:
                    raise FieldError((table,), f"face {face} of the {die.label} has no entry")
        best = max(quirk.stability for quirk in self.harvester_anomalies)
        if Die.D12.faces[-1] + self.numbers.enroll_bonus + best <= 0:
            raise FieldError(("harvester_anomalies",), "no Harvester could survive enrolling")


R = TypeVar("R", bound=Row)


def look_up(table: tuple[R, ...], face: int) -> R:
    return next(row for row in table if row.face == face)


def shortened(pack: CoiledPack) -> CoiledPack:
    """The pack for a short voyage (House), which has fewer coils to fill."""
    return replace(pack, numbers=replace(pack.numbers, coils=pack.numbers.short_coils))


PACK = Format(formats.COILED_PACK, 1, "Coiled.Spæce pack", "TOML", CoiledPack)


@cache
def built_in() -> CoiledPack:
    return PACK.read(FOLDER / "packs" / "coiled.toml")
