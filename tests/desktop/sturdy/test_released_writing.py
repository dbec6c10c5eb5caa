"""What players wrote with commit 5ac8985 opens whole, from its files and from its autosaves.

That release's own window made `stored/written-1/`, and `shown.json` is what it showed for each.
"""

import json
import shutil

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget, QTextEdit, QWidget

from desktop.documents import recovery
from desktop.settings import settings
from tests.desktop.app import App
from tests.desktop.friend.players import Player
from tests.desktop.hands import LEFT, command, settle
from tests.released import STORED

WRITTEN = STORED / "written-1"
SHOWN = json.loads((WRITTEN / "shown.json").read_text(encoding="utf-8"))
ANNOTATED = ["unfinished.aetherium", "finished.aetherium", "friend-finished-host.aetherium"]
VOYAGE = "written.voyage"


@pytest.fixture(params=["file", "autosave"])
def reopen(request, qtbot, home, tmp_path):
    """Opens one of them in a window of its own."""
    if request.param == "autosave":
        shutil.copytree(WRITTEN / "home", home, dirs_exist_ok=True)
        settings.cache_clear()

    def opened(name):
        window = App()
        qtbot.addWidget(window)
        window.resize(1280, 720)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        if request.param == "file":
            shutil.copy(WRITTEN / name, tmp_path)
            window.open_path(tmp_path / name)
        else:
            window.resume(
                next(k for k in recovery.kept() if k.file.name == SHOWN[name]["autosave"])
            )
        settle()
        return window

    return opened


def named(window, name, kind=QWidget):
    return next(
        w for w in window.findChildren(kind) if w.accessibleName() == name and w.isVisible()
    )


def saved_again(window, asked, path):
    asked.paths.append(path)
    command(window, "save-as")
    return path


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()[1:]]


def comments_along(window, length):
    """By the number of steps before each, from a walk back along the line on show."""
    box, actions = named(window, "Comment on this position"), window.menus.actions
    found = {}
    for _ in range(length):
        actions["step-forward"].trigger()
    for count in range(length, 0, -1):
        if text := box.toPlainText():
            found[str(count)] = text
        actions["step-back"].trigger()
    return found


@pytest.mark.parametrize("name", ANNOTATED)
def test_a_game_shows_each_variation_and_comment_and_saves_them_again(
    reopen, name, asked, tmp_path
):
    window, expected = reopen(name), SHOWN[name]["lines"]
    command(window, "comment")
    rows = named(window, "Variations", QListWidget)
    assert rows.count() == len(expected)
    for row, line in enumerate(expected):
        rows.scrollToItem(item := rows.item(row))
        QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(item).center())
        assert comments_along(window, line["after"] + len(line["moves"])) == line["comments"]
    notes = [
        x
        for x in lines_of(saved_again(window, asked, tmp_path / "again.aetherium"))
        if "after" in x
    ]
    for line in expected[1:]:
        assert any((x["after"], x.get("line")) == (line["after"], line["moves"]) for x in notes)
    written = {text for line in expected for text in line["comments"].values()}
    assert sorted(x["text"] for x in notes if x["text"]) == sorted(written)
    assert not asked.messages


@pytest.mark.parametrize("name", [name for name in SHOWN if name != VOYAGE])
def test_each_game_stands_where_it_stood(run, name):
    for path in (WRITTEN / name, WRITTEN / "home" / "autosave" / SHOWN[name]["autosave"]):
        status, out, errors = run("replay", path, "--json")
        assert (status, errors) == (0, "")
        assert json.loads(out).items() >= SHOWN[name]["replay"].items()


def test_a_friends_game_takes_the_code_that_was_on_its_way_and_plays_to_its_end(reopen, asked):
    host, guest = (Player(reopen(f"friend-{side}.aetherium"), 3) for side in ("host", "guest"))
    guest.paste((WRITTEN / "unpasted-code.txt").read_text(encoding="utf-8"))
    for player in (host, guest):
        chat = named(player.window, "Chat").toPlainText()
        assert "Good luck!" in chat and "Mind the <Node> & the noise." in chat
    mover, waiter = guest, host
    while not (host.match.unsealed and guest.match.unsealed):
        if mover.page.presenter.person.question:
            mover.step()
        elif mover.match.awaited is None and not mover.match.over:
            settle()  # the app makes a choice that has only one answer
        else:
            mover.send(waiter)
            mover, waiter = waiter, mover
    assert host.state.outcome == guest.state.outcome is not None
    assert not asked.messages


def test_a_voyage_shows_all_its_writing_and_saves_it_again(reopen, asked, tmp_path):
    window = reopen(VOYAGE)
    assert window.document.book.title == SHOWN[VOYAGE]["title"]
    logbook, chapters = window.voyage.panel.logbook, {}
    for scene in logbook.pages:  # what that release called a page is now a chapter of scenes
        logbook.turn_to(scene.key)
        chapters[scene.chapter] = chapters.get(scene.chapter, "") + logbook.editor.toPlainText()
    for expected, shown in zip(SHOWN[VOYAGE]["pages"], chapters.values(), strict=True):
        assert [text for text in expected if text not in shown] == []
    again = lines_of(saved_again(window, asked, tmp_path / "again.voyage"))
    assert sorted(map(str, again)) == sorted(map(str, lines_of(WRITTEN / VOYAGE)))


def test_a_voyages_export_has_every_note_and_picture(run, tmp_path):
    assert run("export", WRITTEN / VOYAGE, "--out", tmp_path / "log.html")[0] == 0
    page = QTextEdit()
    page.setHtml((tmp_path / "log.html").read_text(encoding="utf-8"))
    words = " ".join(page.toPlainText().replace("\ufffc", "").split())
    notes = (" ".join(text.split()) for text in SHOWN[VOYAGE]["notes"].values())
    assert [text for text in notes if text not in words] == []
    for picture in (x for x in lines_of(WRITTEN / VOYAGE) if x["do"] == "picture"):
        assert picture["data"] in (tmp_path / "log.html").read_text(encoding="utf-8")


def test_the_data_folder_keeps_its_settings_and_lists_everything(home):
    shutil.copytree(WRITTEN / "home", home, dirs_exist_ok=True)
    settings.cache_clear()
    assert (settings().theme, settings().learnt) == ("dark", ("tutorial",))
    assert sorted(k.info.title for k in recovery.kept()) == sorted(
        x["title"] for x in SHOWN.values()
    )
