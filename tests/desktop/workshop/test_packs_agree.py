"""A layout remembers its pack, and everything judges it by that one."""

import json
from pathlib import Path
from random import Random

import pytest
import tomli_w
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop.cli.main import main
from desktop.export import sheet
from desktop.pages.library.cards import summary_of
from desktop.pages.requests import PickLayout
from desktop.settings import folder
from geometry.squares import Mat
from operations.aetherium.model import judge
from operations.aetherium.model.layout_file import LAYOUT, write_layout
from operations.aetherium.model.pack import PACK, built_in
from operations.aetherium.setup.generate import generate
from operations.aetherium.workshop.share_code import from_code, share_code
from operations.storage.typed import plain
from tests import samples
from tests.desktop.hands import command, press

UNKNOWN = Path(__file__).parents[2] / "cases" / "unknown-operation.json"


def install(name="Club"):
    """A pack whose Critical Node has more medium Schemas than the built-in one."""
    data = {"format": PACK.name, "version": PACK.version} | plain(built_in()) | {"name": name}
    next(o for o in data["operations"] if o["id"] == "critical-node")["pool"]["medium"] += 1
    (path := folder("packs") / "club.toml").write_text(tomli_w.dumps(data), encoding="utf-8")
    return path, PACK.read(path)


def shelve(pack):
    layout = generate(pack, pack.operation("critical-node"), Mat(40, 40), Random(1))
    assert judge.faults(layout, built_in())
    write_layout(path := folder("layouts") / "ours.json", replace(layout, name="Ours"))
    return path


@pytest.mark.parametrize("name", ["Club", "Built-in"])
def test_a_layout_saved_from_a_game_is_judged_by_that_games_pack(
    window, asked, name, monkeypatch, tmp_path
):
    _, pack = install(name)
    window.game.document.open(samples.game(40, operation="critical-node", pack=pack))
    command(window, "game")
    asked.paths.append(path := folder("layouts") / "ours.json")
    command(window, "save-layout")
    assert judge.faults(LAYOUT.read(path), built_in())

    command(window, "library")
    assert summary_of(window.library.chosen).playable
    press(window.library, "Edit")
    assert (window.workshop.document.pack, window.workshop.canvas.faults) == (pack, [])
    press(window.workshop, "Play")
    assert window.game.document.pack == pack
    assert main(["check", str(path)]) == 0
    judged_by = []
    monkeypatch.setattr(sheet, "sheet_pdf", lambda _, pack, __: judged_by.append(pack) or b"")
    assert main(["export", str(path), "--out", str(tmp_path / "sheet.pdf")]) == 0
    assert judged_by == [pack]


def test_a_form_is_offered_only_the_layouts_that_suit_its_pack(window):
    _, pack = install()
    shelve(pack)
    for each, offered in ((pack, True), (built_in(), False)):
        window.go(PickLayout("game", "Pick one", "play", print, each))
        assert ("Ours" in [entry.name for entry in window.library.cards.entries]) == offered
    command(window, "home")
    command(window, "library")
    assert "Ours" in [entry.name for entry in window.library.cards.entries]


def test_the_workshop_judges_by_the_chosen_pack_and_undo_takes_the_choice_back(window):
    _, pack = install()
    command(window, "workshop")
    window.workshop.document.open_file(shelve(pack))
    QTest.keyClick(window.workshop.form.pack, Qt.Key.Key_Up)
    assert window.document.layout.pack == ""
    assert {fault.rule for fault in window.workshop.canvas.faults} == {"schema-pool"}
    command(window, "undo")
    assert (window.document.pack, window.workshop.canvas.faults) == (pack, [])


def test_a_layout_whose_pack_has_gone_opens_with_a_warning(window):
    file, pack = install()
    path = shelve(pack)
    file.unlink()
    window.open_path(path)
    assert window.current is window.workshop
    assert window.workshop.form.warning.isVisible()
    assert (window.document.layout.pack, window.document.dirty) == ("Club", False)
    install()
    command(window, "workshop")
    assert not window.workshop.form.warning.isVisible()


def test_a_layout_whose_operation_has_gone_opens_exports_and_takes_another(
    window, asked, tmp_path, capsys
):
    (path := folder("layouts") / "club.json").write_bytes(UNKNOWN.read_bytes())
    for suffix in ("png", "svg", "pdf", "dd2vtt"):
        assert main(["export", str(path), "--out", str(out := tmp_path / f"a.{suffix}")]) == 0
        assert out.stat().st_size and "club-brawl" in capsys.readouterr().err
    assert main(["check", str(path)]) == 2
    command(window, "library")
    QTest.keyClick(window.library.grid, Qt.Key.Key_Return)
    form = window.workshop.form
    assert form.warning.isVisible()
    QTest.keyClicks(form.operation, "Critical")
    assert not form.warning.isVisible()
    command(window, "save")
    assert json.loads(path.read_text())["operation"] == "critical-node"


def test_a_share_code_carries_the_pack():
    layout = LAYOUT.read(shelve(install("Zoë’s club")[1]))
    assert from_code(share_code(layout)) == layout


@pytest.mark.parametrize(
    ("route", "value", "strands"),
    [
        (("name",), "Another", True),
        (("operations", 1, "id"), "other", True),
        (("operations", 1, "pool", "medium"), 0, True),
        (("house", "ram"), 9, False),
    ],
)
def test_saving_a_pack_warns_of_the_layouts_that_it_would_strand(
    window, asked, route, value, strands
):
    file, pack = install()
    shelve(pack)
    window.open_path(file)
    window.document.set(route, value)
    if "id" in route:  # a layout may also give its Operation by title
        window.document.set((*route[:-1], "title"), value)
    command(window, "save")
    assert (PACK.read(file) == pack) == strands
    assert ["Ours" in message for message in asked.messages] == [True] * strands
    asked.answers.append("Save Anyway")
    command(window, "save")
    assert PACK.read(file) != pack
