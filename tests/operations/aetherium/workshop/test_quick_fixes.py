from pathlib import Path
from random import Random

import pytest

from geometry.squares import Mat
from operations.aetherium.model import judge
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.quick_fixes import legal_shifts, mend
from tests.operations.aetherium.workshop.servers import PACK, laid, random_layout

SAMPLES = sorted(
    p for p in Path(__file__).parents[3].glob("layouts/*.json") if p.stem != "expected"
)


def mends(layout):
    faults, homes = judge.faults(layout, PACK), editing.homes_of(layout)
    return [mend(layout, PACK, fault, faults, homes) for fault in faults]


def fully_mended(layout):
    while offers := mends(layout):
        layout = next(offer for offer in offers if offer).layout
    return layout


@pytest.mark.parametrize(
    ("layout", "text"),
    [
        (laid(large="A1", medium="J1", node="A1", one="I1"), "Move the Pylon at I1 to J1"),
        (laid(small="A1", one="G3"), "Move the Pylon at G3 to E3"),
        (laid(large="A1", medium="J1", node="I4"), "Move the Node at I4 to H4"),
        (laid(large="A1", small="J8"), "Move the small Schema at J8 to J7"),
        (laid(large="A1", small="H3"), "Move the small Schema at H3 to J3"),
        (laid(Mat(12, 9), small="D1 I1"), "Move 2 Schemas 1 left"),
        (laid(small="A1 F1 L1 Q1"), "Move 2 Schemas 1 left"),
        (laid(small="A1", resistor="F2"), "Move the resistor at F2 to E2"),
        (laid(medium="A1 H1 O1", one="A1 I1 Q1"), "Give the Pylon at Q1 to player 2"),
        (laid(operation="system-purge", large="A1"), "Remove the large Schema at A1"),
        (
            laid(small="A1", one="A1", two="E1"),
            "Add a small Schema at F1, and move the Pylon at E1 to I1",
        ),
        (laid(Mat(9, 9), large="A1", node="D4", one="I9"), "Mark the Pylon at I9 as crowded"),
    ],
)
def test_the_mend_is_the_least_that_makes_the_layout_legal(layout, text):
    (offer,) = mends(layout)
    assert offer.text == text
    assert judge.faults(offer.layout, PACK) == []


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_every_fault_of_the_samples_has_a_mend(path):
    layout = LAYOUT.read(path)
    assert all(mends(layout))
    assert judge.faults(fully_mended(layout), PACK) == []


@pytest.mark.parametrize("seed", range(25))
def test_a_knocked_layout_is_mended_without_losing_a_schema_node_or_pylon(seed):
    random, layout = Random(seed), random_layout(seed)
    cargo = editing.with_riders(layout, [random.choice([*layout.schemas, *layout.fixtures])])
    mended = fully_mended(editing.moved(layout, cargo, random.randint(-3, 3), random.randint(1, 3)))
    assert len(mended.fixtures) == len(layout.fixtures)
    assert len(mended.schemas) >= len(layout.schemas)


@pytest.mark.parametrize("seed", range(6))
def test_the_places_offered_for_a_piece_are_those_that_the_judge_accepts(seed):
    layout = random_layout(seed)
    homes = editing.homes_of(layout)
    for piece in (layout.schemas[-1], layout.schemas[1], layout.fixtures[0], layout.terrain[0]):
        offered, cargo = legal_shifts(layout, piece, homes), editing.with_riders(layout, [piece])
        near = {(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)}
        for shift in near | set(sorted(offered)[::15]):
            if min(piece.at.shifted(*shift)) >= 0:
                legal = not judge.faults(editing.moved(layout, cargo, *shift), PACK)
                assert legal == (shift in offered), (piece, shift)
