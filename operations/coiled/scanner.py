"""The one scanner, which reads vessels, Harvesters and EEBs."""

from enum import StrEnum

from msgspec import Struct

from operations.coiled.pack import CoiledPack, Row, look_up
from operations.coiled.resolver import roll_for
from operations.coiled.state import Reading, Voyage
from operations.core.dice import Die, Roll
from operations.core.rules import Mark

ATTRIBUTES = {Die.D4: "Controls", Die.D6: "Energy source", Die.D8: "Species", Die.D10: "Type"}


class Subject(StrEnum):
    VESSEL = "vessel"
    HARVESTER = "Harvester"
    EEB = "EEB"


_D00 = {Subject.VESSEL: "Drive", Subject.HARVESTER: "Training energy", Subject.EEB: "Energy"}
_D20 = {Subject.VESSEL: "Descriptor", Subject.HARVESTER: "Anomaly", Subject.EEB: "Activity"}
_OWN_LABELS = {
    Subject.VESSEL: {Die.D8: "Built by"},
    Subject.HARVESTER: {Die.D4: "Prefers", Die.D6: "Trained on", Die.D10: "Knows best"},
    Subject.EEB: {Die.D8: "Inhabitants"},
}


class Readout(Struct, frozen=True):
    """What one die of a scan roll says. A die that is a plain number has no `mark`."""

    die: Die
    face: int
    label: str
    name: str
    text: str = ""
    mark: Mark | None = None


def attribute(pack: CoiledPack, reading: Reading, die: Die) -> Row:
    tables = (pack.controls, pack.sources, pack.species, pack.vessel_types)
    return look_up(dict(zip(ATTRIBUTES, tables, strict=True))[die], reading.face(die))


def trait(pack: CoiledPack, reading: Reading, subject: Subject) -> Row:
    tables: dict[Subject, tuple[Row, ...]] = {
        Subject.VESSEL: pack.descriptors,
        Subject.HARVESTER: pack.harvester_anomalies,
        Subject.EEB: pack.activities,
    }
    return look_up(tables[subject], reading.d20)


def scan_roll(state: Voyage, subject: Subject, purpose: str) -> Roll:
    dice = (*ATTRIBUTES, state.start.d00, Die.D12, Die.D20)
    energy = _D00[subject].split()[0]
    species = "Builders" if subject is Subject.VESSEL else "Species"
    labels = ("Controls", "Source", species, "Type", energy, "Stability", _D20[subject])
    return roll_for(state, purpose, dice, labels)


def readout(pack: CoiledPack, reading: Reading, subject: Subject) -> list[Readout]:
    def line(die: Die, label: str, row: Row) -> Readout:
        return Readout(die, row.face, label, row.name, row.text, row.mark)

    labels = ATTRIBUTES | _OWN_LABELS[subject]
    return [
        *(line(die, label, attribute(pack, reading, die)) for die, label in labels.items()),
        Readout(Die.D00, reading.d00, _D00[subject], str(reading.d00)),
        Readout(Die.D12, reading.d12, "Stability", str(reading.d12)),
        line(Die.D20, _D20[subject], trait(pack, reading, subject)),
    ]
