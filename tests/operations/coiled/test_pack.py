import re

import pytest

from operations.coiled.pack import PACK, built_in
from operations.core.rules import Mark
from operations.storage.files import FileError
from resources import FOLDER

TEXT = (FOLDER / "packs" / "coiled.toml").read_text("utf-8")


def complaint(text):
    with pytest.raises(FileError) as error:
        PACK.loads(text, "mine.toml")
    return error.value.fault


def without(words):
    return "\n".join(line for line in TEXT.splitlines() if words not in line)


@pytest.mark.parametrize(
    ("entry", "table", "face"),
    [
        ('"mechanical"', "controls", 2),
        ('"clockwork"', "sources", 4),
        ('"hive"', "species", 7),
        ('"warship"', "vessel_types", 2),
        ('"translucent"', "descriptors", 20),
        ('"doughy"', "harvester_anomalies", 1),
        ('"bad poetry"', "activities", 12),
        ('"space debris"', "clouds", 3),
        ('"teapot"', "rogues", 8),
        ('"pulsar"', "stars", 9),
    ],
)
def test_a_hole_in_a_table_is_refused_by_name(entry, table, face):
    fault = complaint(without(f"name = {entry}"))
    assert (fault.path, re.findall(r"\d+", fault.cause)[0]) == ((table,), str(face))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            '4, mark = "house", name = "interp',
            '3, mark = "house", name = "',
            "face 3 has 2 entries",
        ),
        ('4, mark = "house", name = "interp', '5, mark = "house", name = "', "a d4 has no face 5"),
        ("drift_cost = 1", "drift_cost = 0", "numbers, drift_cost"),
        ("jump_needs = 10", "jump_needs = 110", "no vessel could Jump"),
        ("version = 1", "version = 2", "newer release"),
    ],
)
def test_a_pack_that_cannot_be_played_says_why(old, new, cause):
    assert cause in str(complaint(TEXT.replace(old, new)))


def test_a_pack_reads_the_same_however_it_was_typed():
    typed = TEXT.replace('"book"', '" Book"').replace("system = -8", 'System = "−8"')
    assert PACK.loads(typed, "mine.toml") == built_in()


def test_only_the_published_star_and_anomaly_are_marked_book():
    pack = built_in()
    assert [star.face for star in pack.stars if star.mark is Mark.BOOK] == [16]
    marks = [anomaly.mark for anomaly in pack.jump_anomalies]
    assert marks.count(Mark.BOOK) == 1
    assert marks.count(Mark.HOUSE) >= 40
    assert len({anomaly.text for anomaly in pack.jump_anomalies}) == len(marks)
