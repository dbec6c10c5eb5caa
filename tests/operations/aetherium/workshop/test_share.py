import base64
import textwrap
import zlib
from random import Random

import pytest
from msgspec.structs import replace

from geometry.squares import Mat
from operations.aetherium.model.layout import Node, Pylon, Schema
from operations.aetherium.model.placed_models import with_models
from operations.aetherium.workshop.balancing import with_tiles
from operations.aetherium.workshop.share_code import from_code, share_code
from operations.storage.files import FileError
from tests.operations.aetherium.workshop.servers import PACK, at, laid, random_layout

KEPT = "AETH1-FAFFG4GDUZRWKIHGUOFQMHY4DAGMECFBCDYAPAY6VQCJ2BVWCG3QZCAKREX5UCV3FMPS2RXY"
EVERY_KIND = (
    laid(Mat(31, 28), "critical-node", "Spæce 棋", large="K2", medium="D5", small="T3")
    .adding(Schema(5, at("T8"), added=True))
    .adding(Node(at("N5")))
    .adding(Node(at("L3"), crowded=True))
    .adding(Pylon(at("D5"), 1))
    .adding(Pylon(at("X12"), 2))
    .adding(Pylon(at("E11"), 1, crowded=True))
    .adding(Pylon(at("W3"), 2, crowded=True))
)
EVERY_KIND = replace(EVERY_KIND, terrain=laid(resistor="M9", obstacle="L8").terrain)


def test_a_version_1_code_opens_whole_for_ever():
    assert from_code(KEPT) == EVERY_KIND


def test_any_layout_survives_the_round_trip_in_a_short_code():
    for layout in [*map(random_layout, range(12)), laid(), laid(Mat(9, 100), one="ZZZ9999 A1")]:
        assert from_code(share_code(layout)) == layout
        assert len(share_code(layout)) < 200


def test_an_operation_of_another_pack_is_spelled_out():
    layout = laid(operation="heist", small="A1")
    assert from_code(share_code(layout)) == layout


@pytest.mark.parametrize(
    "text",
    [
        "\r\n".join(textwrap.wrap(KEPT, 17)),
        "> " + "\n> ".join(textwrap.wrap(KEPT, 30)),
        " ".join(KEPT),
        "\u200b".join(KEPT) + "\u00a0",
        KEPT.lower(),
        KEPT.replace("-", "–"),
        f"try this: `{KEPT}`, it is good",
        f"Aetherium tonight? {KEPT} at 8 then",
    ],
)
def test_a_code_survives_a_chat(text):
    assert from_code(text) == EVERY_KIND


def test_every_changed_lost_or_added_character_is_refused():
    for index in range(len(KEPT)):
        before, letter, after = KEPT[:index], KEPT[index], KEPT[index + 1 :]
        changed = [before + other + after for other in "AB71" if other != letter]
        for text in (*changed, before, before + after, f"{before}{letter}Q{after}"):
            with pytest.raises(FileError):
                from_code(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "there is none"),
        (KEPT[:40], "missing"),
        (KEPT[:30] + KEPT[30:][::-1], "damaged"),
        (KEPT.replace("AETH1", "AETH2"), "version 2, from a newer release"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(FileError, match=cause):
        from_code(text)


def test_nonsense_with_a_right_checksum_is_refused_or_is_a_layout_that_can_be_kept():
    random, refused = Random(0), 0
    for _ in range(500):
        body = bytes([0, random.randrange(10), 30, 30, random.randrange(4), random.randrange(4)])
        body += random.randbytes(random.randrange(12))
        sealed = bytes([len(body)]) + body + zlib.crc32(body).to_bytes(4, "big")
        try:
            layout = from_code("AETH1-" + base64.b32encode(sealed).decode())
        except FileError:
            refused += 1
        else:
            assert from_code(share_code(layout)) == layout
    assert 0 < refused < 500


def test_tiles_their_turns_and_models_travel_with_or_without_a_pack():
    tiled = with_tiles(random_layout(1), PACK, Random(1))
    assert any(schema.turns for schema in tiled.schemas)
    tutorial = with_models(replace(PACK.operation("tutorial").layout, operation="tutorial"), PACK)
    assert tutorial.models
    for layout in (tiled, replace(tiled, pack="Ours"), tutorial):
        assert from_code(share_code(layout)) == layout


def test_a_layout_with_no_tiles_has_the_code_that_it_always_had():
    assert share_code(EVERY_KIND) == KEPT
