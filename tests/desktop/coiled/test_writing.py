import random

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage, QInputMethodEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QLabel, QMainWindow

from desktop.pages.coiled import pictures
from desktop.pages.coiled.editor import NoteEditor
from desktop.widgets import images
from desktop.widgets.images import encode
from operations.coiled.actions import Enroll, Jump, Launch, Transfer, Writing
from operations.core import limits
from operations.core.record import Note, Picture
from operations.storage import saves
from tests.desktop.coiled.conftest import DOCKED, WIDE
from tests.operations.coiled.voyages import HARVESTER, VESSEL, arrived, enrolled, new, play

WINDOW = "from the window"
MARKUP = "<b>A&B</b> # *x* [y](z)"


def image(width=40, height=30, colour=0x3366FF):
    made = QImage(width, height, QImage.Format.Format_RGB32)
    made.fill(colour)
    return made


def paste(player, editor):
    player.qtbot.keyClick(editor, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def drop(editor, url):
    mime = QMimeData()
    mime.setUrls([url])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    editor.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, mime, *buttons))


def reopened(player):
    return saves.loads(saves.dumps(player.document.record), player.document.game, "voyage").record


def test_steady_typing_is_kept_as_it_goes(sit, qtbot):
    player = sit(arrived())

    def type_on():
        player.write(WINDOW, "a")
        return bool(player.written())

    qtbot.waitUntil(type_on, timeout=3000)


@pytest.mark.parametrize("way", ["keys", "paste", "input method"])
def test_text_is_kept_when_the_panel_closes_at_once(sit, way):
    player = sit(arrived())
    editor = player.editor(WINDOW)
    if way == "keys":
        player.write(WINDOW, "stars")
    elif way == "paste":
        QApplication.clipboard().setText("stars")
        paste(player, editor)
    else:
        composed = QInputMethodEvent()
        composed.setCommitString("stars")
        QApplication.sendEvent(editor, composed)
    player.panel.close()
    assert [note.text for note in reopened(player).notes.values()] == ["stars"]


def test_a_draft_survives_float_hide_redock_resize_a_roll_and_an_undo(sit, qtbot):
    player = sit(arrived(), DOCKED)
    window, dock = QMainWindow(), QDockWidget()
    qtbot.addWidget(window)
    dock.setWidget(player.panel)
    window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
    window.show()
    player.panel.tabs.setCurrentWidget(player.panel.logbook)
    for upset in (
        lambda: dock.setFloating(True),
        lambda: (dock.hide(), dock.show()),
        lambda: dock.setFloating(False),
        lambda: window.resize(*WIDE),
        lambda: player.document.act(Transfer("partial")),
        player.document.undo,
        lambda: (player.document.act(Jump()), player.document.undo()),
    ):
        player.write(WINDOW, "x")
        upset()
    assert player.editor(WINDOW).toPlainText() == "x" * 7
    assert player.written() == ["x" * 7]
    player.panel.setParent(None)


def test_writing_under_an_undone_move_is_on_the_loose_leaves(sit):
    player = sit(enrolled())
    player.document.act(Jump())
    player.write(WINDOW, "Not much.")
    player.document.undo()
    assert player.panel.logbook.title.text() == "Loose leaves"
    player.click("‹")
    player.click("Loose leaves")
    assert player.editor(WINDOW).toPlainText() == "Not much."
    player.document.redo()
    assert player.panel.logbook.title.text().startswith("System 1")
    assert player.editor(WINDOW).toPlainText() == "Not much."


def test_a_draft_stays_with_its_own_voyage(sit):
    first = arrived()
    player = sit(first)
    player.write(WINDOW, "Mine.")
    player.document.open(arrived())
    assert ([note.text for note in first.notes.values()], player.written()) == (["Mine."], [])
    assert player.editor(WINDOW).toPlainText() == ""


def test_an_earlier_entry_is_found_and_edited(sit, qtbot):
    record = arrived()
    record.keep(Note("0/describe-vessel/1", "The Prudent Gherkin"))
    player = sit(record)
    search = player.panel.logbook.search
    qtbot.keyClicks(search, "gherkin")
    qtbot.keyClick(search, Qt.Key.Key_Return)
    assert "1 result for “gherkin”" in player.reads()
    player.write("vessel called", " II")
    player.click("‹")
    assert player.panel.logbook.title.text() == "At the depot"
    assert player.editor("vessel called").toPlainText() == "The Prudent Gherkin II"


def test_a_note_can_go_under_any_fact(sit):
    player = sit(arrived())
    player.click("Add a note")
    player.enter("Odd.")
    player.document.flushing.emit()
    assert player.document.record.notes["1/anomaly/1"].text == "Odd.\n"


@pytest.mark.parametrize(
    ("writing", "editors"), [(Writing.LOST_LOG_BOOK, 1), (Writing.GOING_DARK, 0)]
)
def test_the_variants_have_one_blank_page_or_nowhere_to_write(sit, writing, editors):
    assert len(sit(arrived(enrolled(writing=writing))).visible(NoteEditor)) == editors


def test_names_and_writing_are_never_markup(sit):
    record = new()
    play(record, Launch(), VESSEL, Enroll(MARKUP), HARVESTER)
    player = sit(record)
    rich = QMimeData()
    rich.setHtml("<img src='file:///nowhere.png'>")
    rich.setText(MARKUP)
    player.editor("Who are you").insertFromMimeData(rich)
    assert player.editor("Who are you").toPlainText() == MARKUP
    showing = [label for label in player.visible(QLabel) if MARKUP in label.text()]
    assert len(showing) == 2
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}
    assert MARKUP in player.panel.log.toPlainText()


def test_pictures_are_pasted_dropped_kept_inside_the_save_and_removed(sit, tmp_path, asked):
    player = sit(arrived())
    QApplication.clipboard().setImage(image(3200, 800))
    paste(player, player.editor(WINDOW))
    image(colour=0xFF0000).save(str(path := tmp_path / "sketch.png"))
    drop(player.editor(WINDOW), QUrl.fromLocalFile(path))
    path.unlink()
    record = reopened(player)
    (note,) = record.notes.values()
    sizes = [pictures.stored(record, key).size().toTuple() for key in note.pictures]
    assert (sizes, note.text) == ([(1600, 400), (40, 30)], "")

    asked.answers.append("Remove")
    player.click("Remove")
    record = reopened(player)
    assert record.notes[note.key].pictures == note.pictures[1:]
    assert record.pictures[note.pictures[0]].data == b""


@pytest.mark.parametrize(
    ("limit", "value", "said"),
    [
        ("MAX_SOURCE", 10, "larger than the limit"),
        ("MAX_SOURCE_PIXELS", 100, "megapixels"),
        ("MAX_PER_ENTRY", 0, "An entry holds"),
    ],
)
def test_a_picture_past_a_limit_is_refused(sit, tmp_path, monkeypatch, limit, value, said):
    monkeypatch.setattr(pictures if limit == "MAX_PER_ENTRY" else images, limit, value)
    player = sit(arrived())
    image().save(str(path := tmp_path / "sketch.png"))
    drop(player.editor(WINDOW), QUrl.fromLocalFile(path))
    assert said in player.reads()
    assert not player.document.record.pictures


def test_a_voyage_full_of_pictures_refuses_another(sit, qtbot, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PICTURES", 10)
    player = sit(arrived())
    QApplication.clipboard().setImage(image())
    with qtbot.waitSignal(player.document.refused):
        paste(player, player.editor(WINDOW))
    assert not player.document.record.notes


def test_the_noisiest_picture_fits_in_a_save():
    noise = random.Random(1).randbytes(1600 * 1600 * 3)
    record = arrived()
    record.keep(picture := pictures.prepare(QImage(noise, 1600, 1600, QImage.Format.Format_RGB888)))
    assert pictures.stored(record, picture.key).width() == 1600


def test_a_save_cannot_name_a_file_as_a_picture_or_hold_an_outsize_one(sit, tmp_path):
    image().save(str(private := tmp_path / "private.png"))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{private}"/></svg>'
    record = arrived()
    record.keep(Picture("svg", svg.encode()))
    record.keep(Picture("vast", encode(image(2000, 2000))))
    record.keep(Picture("cut", encode(image())[:40]))
    record.keep(Note("1/arrival-1/1", "", pictures=(str(private), "svg", "vast", "cut")))
    assert sit(record).reads().count("This picture is damaged.") == 4
