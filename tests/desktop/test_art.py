from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from desktop.board import art, portraits, sprites
from desktop.board.emblems import emblem_of
from desktop.board.picture import paint_board
from desktop.board.positions import scenery_of
from desktop.board.scene import BoardScene, Layer
from desktop.board.scenery import Figure, Scenery
from desktop.export.pictures import svg
from desktop.widgets.images import encode
from geometry.sight import STEPS
from geometry.squares import Mat, Square
from operations.aetherium.model.cards import MAX_PICTURE
from operations.aetherium.model.emblems import Emblem
from operations.aetherium.model.layout import Ground, Layout, Pylon, Schema, Terrain
from operations.aetherium.model.pack import PACK, built_in
from operations.aetherium.play.game import AETHERIUM, new_game
from operations.storage import saves
from operations.storage.files import FileError
from tests.released import STORED

CARDS = [card for faction in built_in().factions for card in faction.cards]
CARD = CARDS[1]
A1 = Square(0, 0)
SAMPLE = STORED / "aetherium-pack-1-looks.toml"


def drawn(card=CARD, player=1, side=24, **more):
    return art.figure_image(Figure(0, player, card, A1, **more), side)


def greys(image):
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)  # which must outlive its bits
    return bytes(grey.constBits())


def differing(one, other):
    """How many pixels are plainly different in greyscale."""
    return sum(abs(a - b) > 70 for a, b in zip(greys(one), greys(other), strict=True))


def board(scenery):
    image = QImage(320, 320, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_board(painter, QRectF(image.rect()), scenery, 0)
    return image


def test_every_emblem_has_a_drawing_and_a_place_in_the_manual():
    assert {file.stem for file in (sprites.FOLDER / "emblems").iterdir()} == set(Emblem)
    manual = (STORED.parents[1] / "docs" / "packs.md").read_text(encoding="utf-8")
    assert [emblem for emblem in Emblem if f"`{emblem}`" not in manual] == []


def test_no_two_emblems_look_alike_in_grey_at_24_pixels():
    pictures = {emblem: drawn(replace(CARD, emblem=emblem)) for emblem in Emblem}
    pairs = combinations(pictures, 2)
    assert [(a, b) for a, b in pairs if differing(pictures[a], pictures[b]) < 30] == []


def test_each_built_in_program_has_its_own_emblem_in_a_released_pack_too():
    assert len(set(map(emblem_of, CARDS))) == len(CARDS)
    released = PACK.read(STORED / "aetherium-pack-1.toml")
    assert emblem_of(released.faction("nanomei").card("tov")) is Emblem.FIST


def test_another_card_is_lent_an_emblem_for_good_and_shows_its_initials():
    card = replace(CARD, id="wardens", emblem=None, title="Wardens")
    assert emblem_of(card) is Emblem.WALKER
    assert drawn(card) != drawn(replace(card, title="Keepers"))


def test_owner_facing_and_stability_show_in_grey():
    looks = [drawn(side=32, facing=facing) for facing in STEPS.values()]
    looks += [drawn(side=32, facing=(0, 1), **more) for more in ({"player": 2}, {"health": 3 / 7})]
    assert min(differing(a, b) for a, b in combinations(looks, 2)) >= 25


@pytest.mark.parametrize("player", [1, 2])
@pytest.mark.parametrize("facing", [None, *STEPS.values()])
def test_a_model_stays_within_its_square(player, facing):
    image = QImage(192, 192, QImage.Format.Format_ARGB32)
    image.fill(0)
    card = replace(CARD, id="wwwww", title="WW WW", stability=99)
    with QPainter(image) as painter:
        painter.scale(64, 64)
        art.draw_figure(painter, Figure(0, player, card, Square(1, 1), facing, 0.5, True, 5))
        assert image.pixelColor(96, 96).alpha()
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
        painter.fillRect(QRectF(1, 1, 1, 1), QColor())
    assert not any(bytes(image.constBits()))


def test_each_schema_has_its_own_pattern_which_shows_every_turn():
    layout = Layout(mat=Mat(10, 10), schemas=(Schema(5, A1), Schema(5, Square(5, 5))))
    turned = [board(Scenery(layout, turns={0: quarters})) for quarters in range(4)]
    assert min(differing(a, b) for a, b in combinations(turned, 2)) > 40
    assert turned[0].copy(20, 20, 120, 120) != turned[0].copy(180, 180, 120, 120)


def test_only_what_changed_is_made_again_and_terrain_is_one_item():
    terrain = tuple(Terrain(at, Ground.RESISTOR) for at in Mat().squares())
    layout, scene = Layout(mat=Mat(), schemas=(Schema(5, A1),), terrain=terrain), BoardScene()
    scene.present(Scenery(layout))
    before = set(scene.items())
    assert [item.zValue() for item in before].count(Layer.TERRAIN) == 1
    scene.present(Scenery(layout.adding(Pylon(A1, 1))))
    assert [item.zValue() for item in set(scene.items()) ^ before] == [Layer.FIXTURES]


def test_a_worker_thread_paints_the_same_board():
    scenery = scenery_of(saves.load(STORED / "game-looks.aetherium", AETHERIUM).record.state)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(board, [scenery] * 2)) == [board(scenery)] * 2


def test_the_stored_pack_and_its_save_keep_their_emblems_and_pictures():
    warnings = []
    pack = PACK.read(SAMPLE, warnings)
    opened = saves.load(STORED / "game-looks.aetherium", AETHERIUM)
    assert (warnings, opened.warnings, opened.record.first.pack) == ([], [], pack)
    pictured, chosen, damaged = pack.factions[0].cards[:3]
    assert drawn(pictured).pixelColor(12, 12).getRgb() == pytest.approx((32, 192, 64, 255), abs=8)
    assert emblem_of(chosen) is Emblem.RONIN
    assert drawn(damaged) == drawn(replace(damaged, picture=None))
    assert svg(scenery_of(opened.record.state)).count(b"<image") == 1


def test_a_picture_that_is_unsound_or_too_large_or_a_path_falls_back_to_the_emblem(tmp_path):
    huge, small = (QImage(side, side, QImage.Format.Format_Mono) for side in (513, 8))
    huge.fill(0)
    small.save(str(tmp_path / "a.png"))
    drawing = (sprites.FOLDER / "emblems" / "bolt.svg").read_bytes()
    texts = [b64encode(data).decode() for data in (encode(huge), drawing, b"\xff\xd8\xff")]
    for text in ("", "é", "abc", str(tmp_path / "a.png"), *texts):
        assert drawn(replace(CARD, picture=text)) == drawn()


def test_the_noisiest_photo_fits_a_card_and_leaves_its_location_behind():
    data = Random(0).randbytes(192 * 250 * 3)
    photo = QImage(data, 192, 250, QImage.Format.Format_RGB888)
    photo.setText("Location", "home")
    text = portraits.packed(photo)
    kept = portraits.unpacked(text)
    assert len(text) <= MAX_PICTURE
    assert (kept.width(), kept.height(), kept.textKeys()) == (192, 192, [])


def test_a_pack_with_all_the_pictures_it_may_hold_saves_and_one_more_is_refused(tmp_path):
    def pictured(count):
        full = [replace(CARD, id=f"c{n}", picture="A" * MAX_PICTURE) for n in range(count)]
        factions = built_in().factions
        grown = (replace(f, cards=(*f.cards, *full[n::3])) for n, f in enumerate(factions))
        return replace(built_in(), factions=tuple(grown))

    path = tmp_path / "a.aetherium"
    path.write_text(saves.dumps(new_game(pictured(31), 1)), encoding="utf-8")
    assert saves.load(path, AETHERIUM).record.first.pack == pictured(31)
    with pytest.raises(ValueError, match="1,000,000"):
        pictured(32)


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [('"ronin"', '"ronnin"', "ronin"), ('picture = "', 'picture = "' + "A" * MAX_PICTURE, "32000")],
    ids=["emblem", "picture"],
)
def test_an_unknown_emblem_or_an_overlong_picture_is_named(old, new, named):
    with pytest.raises(FileError, match=named):
        PACK.loads(SAMPLE.read_text(encoding="utf-8").replace(old, new), "pack")
