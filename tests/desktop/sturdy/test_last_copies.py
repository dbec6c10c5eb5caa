"""Nothing that the player made is dropped without a question."""

import shutil

import pytest
from PySide6.QtCore import Qt

from desktop.documents import recovery
from desktop.documents.packs import own_packs
from desktop.pages.requests import EditLayout
from desktop.settings import folder
from operations.aetherium.model.cards import MAX_PICTURE
from operations.aetherium.model.layout_file import LAYOUT, layout_text
from operations.aetherium.model.pack import PACK, built_in
from operations.core.limits import MAX_DOCUMENT
from operations.core.record import Note
from tests.desktop.hands import command, key, press, settle, type_in
from tests.desktop.packs.hands import go
from tests.operations.aetherium.workshop.servers import laid
from tests.released import STORED


def own_pack(window):
    command(window, "packs")
    press(window.packs, "Customise")
    return window.packs.document


def saved_voyage(window, asked, path, words):
    """It is saved to `path`, and then left."""
    assert window.voyage.document.open_file(STORED / "voyage-1.voyage")
    window.voyage.document.keep(Note("extra", words))
    asked.paths = [path]
    assert window.voyage.document.save(ask=True)
    assert window.voyage.document.open(None)


def holding(words):
    return [copy for copy in recovery.kept() if words in copy.file.read_text("utf-8")]


@pytest.mark.parametrize(("file", "asks"), [("kept", False), ("lost", True), ("changed", True)])
def test_the_bin_asks_if_it_holds_the_last_copy(window, asked, tmp_path, file, asks):
    saved_voyage(window, asked, path := tmp_path / "a.voyage", "zebra")
    if file != "kept":
        path.unlink() if file == "lost" else path.write_text("other")
    command(window, "home")
    window.welcome.resumes[0].discard.click()
    assert (len(asked.messages), len(holding("zebra"))) == (asks, asks)


def test_saving_another_under_its_name_leaves_its_copy(window, asked, tmp_path):
    for words in ("zebra", "okapi"):
        saved_voyage(window, asked, tmp_path / "a.voyage", words)
    assert (len(holding("zebra")), len(holding("okapi"))) == (1, 1)


def test_carrying_on_from_its_file_replaces_its_copy(window, asked, tmp_path):
    saved_voyage(window, asked, path := tmp_path / "a.voyage", "zebra")
    window.open_path(path)
    window.voyage.document.keep(Note("more", "okapi"))
    assert window.voyage.document.save() and window.voyage.document.open(None)
    assert len(holding("zebra")) == 1


@pytest.mark.parametrize(
    ("page", "name"), [("voyage", "voyage-1.voyage"), ("game", "game-1.aetherium")]
)
def test_opening_a_save_that_is_open_and_changed_asks(window, asked, tmp_path, page, name):
    window.open_path(path := shutil.copy(STORED / name, tmp_path / name))
    document = getattr(window, page).document
    document.keep(Note("extra", "zebra"))
    for answers in ([], ["Continue with Them"]):
        asked.answers = answers
        window.open_path(tmp_path / ".." / tmp_path.name / name)
        assert "zebra" in document.text()
    asked.answers = ["Open as Saved"]
    window.open_path(path)
    assert (len(asked.messages), "zebra" in document.text()) == (3, False)
    assert holding("zebra")


def test_opening_a_layout_or_a_pack_that_is_open_and_changed_asks(window, asked):
    (path := folder("layouts") / "a.json").write_text(layout_text(laid(large="A1")), "utf-8")
    window.go(EditLayout(LAYOUT.read(path), path))
    window.workshop.document.edit(laid(large="B2"))
    (pack := own_pack(window)).set(("name",), "Changed")
    window.open_path(pack.target.path)
    asked.answers = ["Continue with Them"]
    window.open_path(path)
    assert (len(asked.messages), window.current) == (2, window.workshop)
    assert (window.workshop.document.layout, pack.title) == (laid(large="B2"), "Changed")


@pytest.mark.parametrize("faulty", [False, True])
def test_a_copy_takes_the_changes_and_the_original_stays_as_saved(window, faulty):
    pack = own_pack(window)
    original, before = pack.target.path, pack.target.path.read_bytes()
    go(window.packs, "factions", 1)
    press(window.packs, "Remove")
    if faulty:
        pack.set(("factions", 0, "title"), "")
    press(window.packs, "Make a copy")
    assert (original.read_bytes(), pack.dirty) == (before, faulty)
    assert pack.target.path != original
    assert len(pack.data["factions"]) == len(built_in().factions) - 1
    command(window, "undo")
    assert len(pack.data["factions"]) == len(built_in().factions)


def test_a_copy_keeps_a_name_that_was_typed_and_not_saved(window):
    pack = own_pack(window)
    pack.set(("name",), "House rules")
    press(window.packs, "Make a copy")
    assert (pack.data["name"], pack.dirty) == ("House rules", False)


def test_any_draft_that_is_kept_can_be_continued(window, asked):
    pack = own_pack(window)
    with pack.changing() as change:
        change.set(("operations", 0, "summary"), ".".join("a" * 40))
        for card in change.pack["factions"][0]["cards"].inside():
            change.set(card["picture"].route, "A" * MAX_PICTURE)
        for _ in range(10):
            change.duplicate(("factions", 0))
    data, asked.answers = pack.data, ["Keep as Draft"]
    pack.turn_to(PACK, None)
    (kept,) = recovery.kept()
    assert kept.file.stat().st_size > MAX_DOCUMENT
    window.resume(kept)
    assert pack.data == data


@pytest.mark.parametrize(
    ("typed", "kept"), [("# errata\n", True), ("errata = 1\n", True), ("\n", False)]
)
def test_a_typed_pack_is_kept_beside_the_saved_one(window, typed, kept):
    pack = own_pack(window)
    pack.set(("name",), "Club #1")
    assert pack.save()
    path = pack.target.path
    path.write_bytes(content := typed.encode() + path.read_bytes())
    window.open_path(path)
    for name in ("Second", "Third"):
        pack.set(("name",), name)
        assert pack.save()
    beside = [each.read_bytes() for each in folder("packs").iterdir() if each != path]
    assert (beside, own_packs(PACK)) == ([content] if kept else [], [path])


@pytest.mark.parametrize("comment", ["// by Bo", "/* by Bo */", "# by Bo", ""])
@pytest.mark.parametrize("way", ["rename", "save"])
def test_a_typed_layout_is_kept_beside_the_new_one(window, way, comment):
    text = layout_text(laid(name="a // b # c", large="A1")).replace("{\n", f"{{ {comment}\n", 1)
    (path := folder("layouts") / "a.json").write_text(text, "utf-8")
    if way == "rename":
        command(window, "library")
        key(Qt.Key.Key_F2)
        type_in("New")
        key(Qt.Key.Key_Return)
        settle()
    else:
        window.go(EditLayout(LAYOUT.read(path), path))
        window.workshop.document.edit(laid(name="New", large="A1"))
        command(window, "save")
    assert [LAYOUT.read(each).name for each in folder("layouts").glob("*.json")] == ["New"]
    beside = [each.read_text("utf-8") for each in folder("layouts").glob("*.bak")]
    assert beside == ([text] if comment else [])
