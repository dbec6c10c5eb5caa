import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from operations.aetherium.model import judge
from operations.aetherium.model.layout import Ground, Node, Pylon, Schema, Terrain
from operations.aetherium.model.layout_file import LAYOUT, layout_text, write_layout
from operations.aetherium.setup.places import need_of
from tests.operations.aetherium.setup.conftest import at, drawn

LAYOUTS = Path(__file__).parents[3] / "layouts"
EXPECTED = json.loads((LAYOUTS / "expected.json").read_text())


def rules(layout, pack):
    return sorted({fault.rule for fault in judge.faults(layout, pack)})


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gets_its_verdict_in_any_order(name, pack):
    layout = LAYOUT.read(LAYOUTS / name)
    backwards = replace(layout, schemas=layout.schemas[::-1], pylons=layout.pylons[::-1])
    assert rules(layout, pack) == rules(backwards, pack) == EXPECTED[name]
    assert (need_of(layout, pack) is None) == name.startswith("complete")


def test_a_layout_is_written_one_piece_to_a_line_and_read_back(pack, tmp_path):
    source = LAYOUTS / "complete-service-denial.json"
    layout = LAYOUT.read(source)
    assert layout_text(layout) == source.read_text()
    write_layout(tmp_path / "a.json", named := replace(layout, name='“Spæce” "棋"'))
    assert LAYOUT.read(tmp_path / "a.json") == named


def test_a_spacing_fault_gives_the_measured_distance(pack):
    (fault,) = judge.faults(drawn("9:A1 7:J1", "A1", "1:I1"), pack)
    assert (fault.rule, fault.culprits) == ("spacing", (Pylon(at("I1"), 1), Node(at("A1"))))
    assert fault.span == (at("I1"), at("B1"))


def test_a_crowded_piece_is_excused_spacing_but_not_overlap(pack):
    base = drawn("9:A1", "A1")
    crowded = base.adding(Pylon(at("D4"), 1, crowded=True))
    assert rules(crowded, pack) == []
    assert [caution.rule for caution in judge.cautions(crowded)] == ["dead-end"]
    assert rules(base.adding(Pylon(at("B2"), 1, crowded=True)), pack) == ["overlap"]


def test_a_large_schema_has_one_node(pack):
    second = Node(at("H8"), crowded=True)
    assert rules(drawn("9:A1", "A1").adding(second), pack) == ["node-count"]
    assert rules(drawn("9:A1 9:J1", "A1").adding(second), pack) == ["node-count"]


def test_four_small_schemas_may_be_added_beyond_the_pool(pack):
    layout = drawn("7:A1", operation="system-purge")
    for square in ("H1", "M1", "R1", "W1"):
        layout = layout.adding(Schema(5, at(square), added=True))
    assert rules(layout, pack) == []
    assert rules(layout.adding(Schema(5, at("A8"), added=True)), pack) == ["schema-pool"]
    medium = drawn("7:A1", operation="system-purge").adding(Schema(7, at("H1"), added=True))
    assert rules(medium, pack) == ["schema-pool"]


@pytest.mark.parametrize(
    ("square", "broken"), [("E5", []), ("B2", ["terrain"]), ("K1", ["terrain"])]
)
def test_terrain_needs_a_bare_schema_square(pack, square, broken):
    assert rules(drawn("9:A1", "A1").adding(Terrain(at(square), Ground.RESISTOR)), pack) == broken
