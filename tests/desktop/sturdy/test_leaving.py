"""Ways in which work was once lost."""

import shutil
from random import Random

import pytest
from PySide6.QtTest import QTest

from desktop.documents import recovery
from desktop.settings import folder
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.play.seats import resignation
from operations.aetherium.play.variations import as_a_game
from operations.core.limits import MAX_ENTRY
from operations.core.record import Note
from tests import samples
from tests.desktop.hands import command, press
from tests.operations.core.toy import actions_of


@pytest.fixture
def restart(reopen):
    """Quits, starts again and continues the newest work."""

    def restarted(window):
        press(again := reopen(window), "Continue")
        return again

    return restarted


def a_game(window, actions=60):
    window.game.document.open(samples.game(actions, operation="tutorial"))
    command(window, "game")
    return window.game.document


def test_an_undo_while_looking_back_is_kept(window, asked, tmp_path, restart):
    document = a_game(window)
    asked.paths, asked.answers = [tmp_path / "a.aetherium"], ["Undo"]
    for id in ("save", "step-back", "undo"):
        command(window, id)
    assert len(document.record.steps) < 60
    for _ in range(20):
        document.act(samples.next_action(document.record, Random(1)))
    assert actions_of(restart(window).document.record) == actions_of(document.record)


def test_a_recovered_layout_is_saved_to_a_file_of_its_own(window, asked, restart):
    command(window, "workshop")
    press(window.workshop, "Fair layout")
    layout, asked.answers = window.document.layout, ["Keep as Draft"]
    again = restart(window)
    assert (again.document.layout, again.document.target.path) == (layout, None)
    QTest.keyClicks(again.workshop.form.name, "Mine")
    command(again, "save")
    assert again.close()
    assert LAYOUT.read(folder("layouts") / "Mine.json").same_server(layout)
    assert list(recovery.kept()) == []


@pytest.mark.parametrize("way", ["promote", "rematch", "new-game", "quit"])
def test_while_keeping_fails_the_warning_stands_and_every_way_out_asks(
    window, asked, full_disk, way
):
    with full_disk():
        document = a_game(window, 9999)
        record = document.record
        window.say("Something else.")
        command(window, "undo")
        document.act(resignation(1))
        if way == "promote":
            document.open(as_a_game(document.played, *document.variations()))
        else:
            command(window, way)
        assert (document.record, len(asked.messages)) == (record, 1)
        assert window.warning_bar.isVisible()
    window.flush()
    assert not window.warning_bar.isVisible()


def test_steady_editing_is_kept_as_it_goes(window, home, qtbot):
    command(window, "packs")
    press(window.packs, "Customise")

    def edited_and_kept():
        window.document.set(
            ("house", "point_limit"), window.document.data["house"]["point_limit"] + 1
        )
        return any(home.glob("autosave/*.save"))

    qtbot.waitUntil(edited_and_kept, timeout=20_000)


@pytest.mark.parametrize("page", ["game", "workshop"])
def test_work_outlives_the_deletion_of_the_data_folder(window, asked, home, restart, page):
    if page == "game":
        a_game(window)
    else:
        command(window, "workshop")
        press(window.workshop, "Fair layout")
    window.flush()
    text, asked.answers = window.document.text(), ["Keep as Draft"]
    shutil.rmtree(home, ignore_errors=True)
    assert restart(window).document.text() == text


def test_a_pack_with_a_fault_is_kept_and_reopens_as_a_draft(window, asked, restart):
    command(window, "packs")
    press(window.packs, "Customise")
    factions = window.document.data["factions"]
    window.document.set(("factions",), [*factions, {"id": "new", "title": "", "cards": []}])
    data, path, asked.answers = window.document.data, window.document.target.path, ["Keep as Draft"]
    document = restart(window).document
    assert (document.data, document.target.path, document.dirty) == (data, path, True)
    assert document.faults[0].route[:2] == ("factions", len(factions))


def test_a_note_too_long_to_keep_is_warned_of_and_quitting_asks(window, asked):
    (document := window.voyage.document).open(samples.voyage(8))
    document.keep(Note("a", "x" * MAX_ENTRY))
    assert window.warning_bar.isVisible()
    assert not window.close()
    document.keep(Note("a", "Shorter."))
    assert not window.warning_bar.isVisible()
    assert window.close()
    assert len(asked.messages) == 1


def test_saving_on_the_way_to_reopening_a_file_keeps_what_was_saved(window, asked):
    command(window, "packs")
    press(window.packs, "Customise")
    window.document.set(("house", "ram"), 9)
    asked.answers = ["Save"]
    window.open_path(window.document.target.path)
    assert (window.document.data["house"]["ram"], window.document.dirty) == (9, False)
