import base64
import json
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QByteArray
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtSvg import QSvgRenderer

from desktop.board.scenery import layout_scenery
from desktop.cli.main import main
from desktop.export.board import ask_export, export_board, print_sheet
from geometry.squares import Mat
from operations.aetherium.model import judge
from operations.aetherium.model.layout import Ground, Schema, Terrain
from operations.aetherium.model.layout_file import LAYOUT, write_layout
from operations.aetherium.workshop.fairness import fairness
from operations.aetherium.workshop.share_code import from_code
from tests.operations.aetherium.workshop.servers import PACK, at, laid, random_layout

NAME = "<b>A&B</b> # *x* [y](z)"
SERVER = laid(
    Mat(20, 12),
    "critical-node",
    NAME,
    large="A1",
    medium="J3",
    node="B2",
    one="P4",
    resistor="E1 F1 G1",
    obstacle="E5 F5 E6 H8",
)
poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler to read a PDF")


def exported(layout, path, paper=None):
    export_board(layout_scenery(layout, PACK), PACK, path, paper)
    return path


def pages(path):
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", path.read_bytes())
    return [(round(float(width)), round(float(height))) for width, height in sizes]


def words(path):
    text = subprocess.check_output(["pdftotext", "-raw", "-enc", "UTF-8", path, "-"]).decode()
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u2060", "").split())


def test_universal_vtt_has_exactly_the_mat_and_closed_walls(tmp_path):
    data = json.loads(exported(SERVER, tmp_path / "a.dd2vtt").read_text())
    square = data["resolution"].pop("pixels_per_grid")
    assert data["format"] == 0.3 and data["portals"] == data["lights"] == []
    assert data["resolution"] == {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 20, "y": 12}}
    assert data["environment"] == {"baked_lighting": True, "ambient_light": "ffffffff"}
    walls = sorted(([(p["x"], p["y"]) for p in wall] for wall in data["line_of_sight"]), key=len)
    assert all(wall[0] == wall[-1] for wall in walls)
    assert square == 100
    assert {frozenset(wall) for wall in walls} == {
        frozenset({(7, 7), (8, 7), (8, 8), (7, 8)}),
        frozenset({(4, 4), (6, 4), (6, 5), (5, 5), (5, 6), (4, 6)}),
        frozenset({(1, 1), (3, 1), (3, 3), (1, 3)}),  # the Node
        frozenset({(15, 3), (16, 3), (16, 4), (15, 4)}),  # the Pylon
    }
    image = QImage.fromData(base64.b64decode(data["image"], validate=True))
    assert (image.width(), image.height()) == (20 * square, 12 * square)
    inside, outside = (image.pixelColor(square // 2, round(y * square)) for y in (8.8, 9.4))
    assert inside.blue() > 80 > outside.blue()


def test_universal_vtt_with_no_obstacles_on_the_largest_mat(tmp_path):
    data = json.loads(exported(laid(Mat(100, 9)), tmp_path / "a.dd2vtt").read_text())
    assert data["line_of_sight"] == [] and data["resolution"]["pixels_per_grid"] == 81


def test_the_svg_is_vectors_and_shows_what_the_png_shows(tmp_path):
    svg = exported(replace(SERVER, name=NAME + "\0"), tmp_path / "a.svg").read_bytes()
    assert ElementTree.fromstring(svg).findtext("{*}title").strip() == NAME
    assert b"<image" not in svg
    png = QImage(exported(SERVER, tmp_path / "a.PNG"))
    drawn = QImage(png.size(), QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        QSvgRenderer(QByteArray(svg)).render(painter)
    for square in ("A1", "I9", "J3", "P9"):
        spot = [round((n + 2) * png.width() / 23) for n in at(square)]
        assert drawn.pixelColor(*spot).getRgb() == pytest.approx(
            png.pixelColor(*spot).getRgb(), abs=2
        )
        assert png.pixelColor(*spot).blue() > 80


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_sheet_is_one_page_of_the_paper_asked_for(tmp_path, paper, size):
    assert pages(exported(SERVER, tmp_path / "a.pdf", paper)) == [size]


@poppler
def test_the_sheet_says_what_to_fetch_where_it_goes_and_how_to_win(tmp_path):
    text = words(exported(SERVER, tmp_path / "a.pdf"))
    summary = PACK.operation("critical-node").summary
    for part in (NAME, "1 large Schema", "4 obstacle markers", "J3 to P9", "E1–G1", summary):
        assert part in text
    assert "Unfinished" in text and "House rules" in text
    assert "NOT LEGAL" in words(exported(laid(one="A1"), tmp_path / "b.pdf"))


@poppler
def test_a_crammed_sheet_still_ends_on_the_page(tmp_path):
    smalls = " ".join(f"{column}{row}" for column in "AFKPU" for row in range(1, 97, 5))
    layout = laid(Mat(100, 100), name="W" * 200, small=smalls)
    terrain = (Terrain(s, Ground.OBSTACLE) for s in Mat(25, 100).squares() if sum(s) % 7 == 0)
    text = words(exported(replace(layout, terrain=tuple(terrain)), tmp_path / "a.pdf", "letter"))
    assert "70 more are on the map" in text and "and more: see the map" in text


@pytest.mark.parametrize("works", [True, False])
def test_print_sends_the_sheet_to_the_chosen_printer(tmp_path, monkeypatch, asked, works):
    out = tmp_path / ("a.pdf" if works else "gone/a.pdf")
    monkeypatch.setattr(
        QPrintDialog, "exec", lambda dialog: dialog.printer().setOutputFileName(str(out)) or 1
    )
    print_sheet(None, SERVER, PACK)
    assert len(pages(out)) == 1 if works else asked.offered == [set()]


def test_a_failed_export_is_told(tmp_path, asked):
    asked.paths = [tmp_path / "gone" / "a.png"]
    assert ask_export(None, layout_scenery(SERVER, PACK), PACK) is None
    assert "a.png" in asked.messages[0]


def test_export_needs_no_display(tmp_path):
    source = tmp_path / "Spæce 棋" / "a.json"
    source.parent.mkdir()
    write_layout(source, random_layout(0))
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {key: value for key, value in os.environ.items() if key not in unset}
    out = source.with_suffix(".pdf")
    command = [sys.executable, "-m", "desktop", "export", source, "--out", out, "--paper", "Letter"]
    subprocess.run(command, env=bare, check=True)
    assert pages(out) == [(612, 792)]


def test_export_refuses_a_wrong_extension_and_its_own_source(tmp_path, capsys):
    source = tmp_path / "layout.svg"
    write_layout(source, SERVER)
    assert main(["export", str(source), "--out", str(tmp_path / "a.md")]) == 2
    assert ".dd2vtt" in capsys.readouterr().err
    assert main(["export", str(source), "--out", str(source)]) == 2
    assert LAYOUT.read(source) == SERVER


@pytest.mark.parametrize(
    ("which", "suffixes"),
    [
        (["--operation", "tutorial"], (".png", ".svg", ".pdf", ".dd2vtt")),
        (["--game", "coiled"], (".md", ".html", ".pdf")),
    ],
)
def test_export_takes_a_saved_game_or_voyage(tmp_path, which, suffixes):
    assert (
        main(["simulate", *which, "--games", "1", "--seed", "1", "--out", str(tmp_path / "s")]) == 0
    )
    (save,) = (tmp_path / "s").iterdir()
    for suffix in suffixes:
        out = tmp_path / f"a{suffix}"
        assert main(["export", str(save), "--out", str(out)]) == 0
        assert out.stat().st_size > 500


def test_generate_fair_with_terrain_repeats_by_seed(tmp_path):
    call = ["generate", "--operation", "server-control", "--fair", "--terrain", "--seed", "4"]
    for name in "ab":
        assert main([*call, "--count", "3", "--out", str(tmp_path / name)]) == 0
    a, b = ([LAYOUT.read(p) for p in sorted((tmp_path / name).iterdir())] for name in "ab")
    assert a == b and len(set(a)) == 3
    assert all(each.terrain and fairness(each, PACK).verdict().even for each in a)


def test_generate_warns_of_schemas_left_out(tmp_path, capsys):
    call = ["generate", "--operation", "service-denial", "--mat", "12x12", "--seed", "1"]
    assert main([*call, "--out", str(tmp_path / "a.json")]) == 0
    assert "12×12" in capsys.readouterr().err


def test_svg_dashes_are_shorter_than_a_square(tmp_path):
    layout = laid().adding(Schema(5, at("A1"), added=True))
    svg = exported(layout, tmp_path / "a.svg").read_text(encoding="utf-8")
    assert re.findall(r'stroke-dasharray="([\d.,]+)"', svg)[0] == "0.2,0.1"


def test_the_manuals_layout_is_legal_and_its_share_code_opens():
    docs = Path(__file__).parents[3] / "docs"
    manual, formats = (
        (docs / name).read_text(encoding="utf-8") for name in ("layouts.md", "layout-formats.md")
    )
    example = LAYOUT.loads(formats.split("```json")[1].split("```")[0], "manual")
    assert judge.faults(example, PACK) == []
    assert from_code(manual).name == "First contact"
