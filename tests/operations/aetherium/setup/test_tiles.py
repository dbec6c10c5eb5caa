from random import Random

import pytest

from geometry.squares import Mat, Square
from operations.aetherium.model import judge
from operations.aetherium.model.layout_file import LAYOUT, layout_text
from operations.aetherium.model.pack import built_in
from operations.aetherium.setup.boot import Boot, default_begin
from operations.aetherium.setup.generate import generate
from operations.aetherium.setup.laying import PlaceSchema
from operations.aetherium.workshop import editing
from operations.aetherium.workshop.balancing import with_tiles
from operations.aetherium.workshop.share_code import from_code, share_code
from operations.core.dice import Printed, PrintedFace, Rolled
from operations.core.rules import Refusal
from tests.operations.aetherium.play.random_packs import SAMPLE
from tests.operations.aetherium.play.scenes import RELEASED
from tests.released import STORED

at = Square.named


def laying():
    return Boot(SAMPLE).apply(default_begin(SAMPLE))[0].apply(Rolled((6, 1)))[0]


def terrain(layout):
    return {str(each.at): each.kind for each in layout.terrain}


def test_a_tile_is_laid_turned_and_only_once():
    state, _ = laying().apply(PlaceSchema(5, at("K11"), "post", 1))
    assert terrain(state.layout) == {"N12": "obstacle", "L14": "resistor"}
    for tile in ("post", "lane", "nothing"):
        with pytest.raises(Refusal) as raised:
            state.apply(PlaceSchema(5, at("P11"), tile))
        assert raised.value.fault.rule == "tile"
    assert state.apply(PlaceSchema(5, at("P11")))[0].layout.terrain == state.layout.terrain


def test_edits_keep_each_tile_true_to_its_name():
    layout = laying().apply(PlaceSchema(7, at("K11"), "lane", 3))[0].layout
    for edited in (editing.rotated(layout), editing.turned(layout, layout.schemas[0], 2)):
        (schema,) = edited.schemas
        assert set(edited.terrain) == set(SAMPLE.tile("lane").terrain(schema.at, schema.turns))
    assert editing.mirrored(layout).schemas[0].tile is None
    assert editing.tiled(layout, layout.schemas[0], None).terrain == ()


def test_the_stored_layout_keeps_its_tiles_in_a_file_and_its_terrain_in_a_code():
    warnings = []
    layout = LAYOUT.read(STORED / "layout-tiles.json", warnings)
    assert not warnings and any(schema.tile and schema.turns for schema in layout.schemas)
    assert LAYOUT.loads(layout_text(layout), "a") == layout
    assert from_code(share_code(layout)).same_server(layout)


@pytest.mark.parametrize(
    "operation",
    [each for each in built_in().operations[1:] if not each.original],
    ids=lambda each: each.id,
)
def test_tiles_change_no_generated_piece(operation):
    bare = generate(built_in(), operation, Mat(), Random(1))
    assert bare.same_server(generate(RELEASED, RELEASED.operation(operation.id), Mat(), Random(1)))
    tiled = with_tiles(bare, built_in(), Random(1))
    assert tuple(each.unnamed for each in tiled.schemas) == bare.schemas
    assert (tiled.fixtures, judge.faults(tiled, built_in())) == (bare.fixtures, [])
    assert len({schema.tile for schema in tiled.schemas} - {None}) >= min(len(bare.schemas), 6)


@pytest.mark.parametrize(
    ("word", "face"),
    [("Sword", 1), ("sw", 1), ("s", None), ("spark+SWORD", 2), ("blank", 4), ("3", 3), ("5", None)],
)
def test_a_real_die_is_read_by_what_it_shows(word, face):
    names = ("Sword",), ("Sword", "Spark"), ("Sun",), ()
    assert Printed("Die", tuple(map(PrintedFace, names))).read(word) == face
