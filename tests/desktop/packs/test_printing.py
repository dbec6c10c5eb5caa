import shutil
import subprocess

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage, QPainter

from desktop.export.cut_outs import cards_pdf, tiles_pdf
from desktop.export.data_card import POKER, faces_of, paint_card
from operations.aetherium.model.card_text import Glossary, describe, lines
from operations.aetherium.model.cards import Colour, Value
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.tiles import Tile
from tests.desktop.hands import press
from tests.desktop.packs.hands import dialog, go, pick

DPI = 100
SIDES = {"a4": [827, 1169], "letter": [850, 1100]}
rendered = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler")


def pages(pdf, folder):
    subprocess.run(
        ["pdftoppm", "-r", str(DPI), "-png", "-", folder / "page"], input=pdf, check=True
    )
    return [QImage(str(path)) for path in sorted(folder.glob("page*.png"))]


def inches(dots):
    """From the first of some dots in a line to the last of those that follow it unbroken."""
    start = end = dots.index(True)
    while dots[end]:
        end += 1
    return (end - start) / DPI


def inked(page, *, x=None, y=None):
    spots = (
        [(x, n) for n in range(page.height())]
        if y is None
        else [(n, y) for n in range(page.width())]
    )
    return [page.pixel(*spot) != 0xFFFFFFFF for spot in spots]


@rendered
@pytest.mark.parametrize(("paper", "each"), [("a4", 9), ("letter", 8)])
def test_a_card_is_poker_size(tmp_path, paper, each):
    pack = built_in()
    faces = faces_of(pack.factions[0].cards[0], "Axiom", Colour.BLUE, Glossary.of(pack))
    _, last = pages(cards_pdf("Cards", faces * (each + 1), paper), tmp_path)
    assert sorted(last.size().toTuple()) == pytest.approx(SIDES[paper], abs=2)
    assert inches(inked(last, y=250)) == pytest.approx(2.5, abs=0.025)
    assert inches(inked(last, x=200)) == pytest.approx(3.5, abs=0.025)


@rendered
@pytest.mark.parametrize("paper", SIDES)
@pytest.mark.parametrize(("size", "widths"), [(5, [5]), (7, [7]), (9, [5, 4])])
def test_a_tiles_squares_are_an_inch_and_a_large_one_is_split(tmp_path, paper, size, widths):
    found = pages(tiles_pdf("Tiles", [Tile(id="a", title="A", size=size)], paper), tmp_path)
    assert [inches(inked(page, y=550)) for page in found] == pytest.approx(widths, abs=0.025)
    assert {round(inches(inked(page, x=420)), 1) for page in found} == {size}


def test_text_that_overflows_a_card_goes_on_to_another():
    pack, long = built_in(), "Many words. " * 50
    card = next(card for faction in pack.factions for card in faction.cards if card.exes)
    exes = tuple(replace(card.exes[0], id=str(n), by_hand=long) for n in range(4))
    card, words = replace(card, exes=exes, text=long), Glossary.of(pack)
    faces = faces_of(card, "Axiom", Colour.BLUE, words)
    assert len(faces) > 1
    assert [line for face in faces for line in face.lines] == list(lines(card, words))
    assert min(face.size for face in faces) >= 5.5


@rendered
def test_the_card_on_show_is_printed_with_one_mark(window, page, asked, tmp_path):
    go(page, "factions", 1, "cards", 0)
    press(page, "Print")
    pick(dialog(window).paper, "Letter")
    asked.paths = [tmp_path / "card"]
    press(dialog(window), "Save as PDF")
    words = subprocess.check_output(["pdftotext", tmp_path / "card.pdf", "-"], text=True).split()
    card = built_in().factions[1].cards[0]
    assert (card.mark("cs"), card.mark("stability")) == ("book", "house")
    assert {str(card.cs), str(card.stability)} <= set(words)
    details = describe(card, Glossary.of(built_in())).mark_details
    assert details.startswith("House") and "CS" in details and "stability" not in details
    assert [word for word in words if word.startswith(("Book", "House"))] == ["House"]
    assert f"{card.cs}*" not in words


@rendered
def test_each_piece_of_a_tile_keeps_its_name_once_it_is_cut_out():
    pdf = tiles_pdf("Tiles", [Tile(id="a", title="<b>Den", size=9)], "a4")
    within = ["-x", "0", "-y", "90", "-W", "595", "-H", str(9 * 72 - 6)]
    words = subprocess.check_output(["pdftotext", *within, "-", "-"], input=pdf).split()
    assert words.count(b"<b>Den") == 2


def test_a_card_draws_the_symbol_that_its_attack_counts():
    pack = built_in()
    card = next(card for card in pack.factions[0].cards if card.attacks[0].symbol)

    def drawn(glyph):
        symbols = tuple(replace(symbol, glyph=glyph) for symbol in pack.symbols)
        (face,) = faces_of(card, "Axiom", Colour.BLUE, replace(Glossary.of(pack), symbols=symbols))
        image = QImage(POKER.toSize(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            paint_card(painter, face)
        return image

    assert drawn("star") == drawn("star") != drawn("square")


def test_a_card_is_book_only_if_all_on_it_is_and_its_details_name_the_exceptions():
    pack = built_in()
    card = replace(pack.factions[0].cards[0], attacks=(), exes=(), passives=(), book=tuple(Value))
    texts = [
        describe(replace(card, book=book), Glossary.of(pack))
        for book in (card.book, tuple(set(Value) - {Value.OC}), (Value.OC,), ())
    ]
    assert [text.mark for text in texts] == ["Book", "House", "House", "House"]
    assert ["OC" in text.mark_details for text in texts] == [False, True, True, False]
    assert [text.mark_details.index("House") > 0 for text in texts[1:3]] == [True, False]
