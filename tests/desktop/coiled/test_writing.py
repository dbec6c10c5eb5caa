import random

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from desktop.pages.coiled import pictures
from desktop.pages.coiled.writing.editor import NoteEditor
from desktop.pages.coiled.writing.figure_dialog import FigureDialog
from desktop.pages.coiled.writing.sketch import SketchPad
from desktop.widgets import images
from operations.coiled import names, prose
from operations.coiled.actions import Enroll, Jump, Launch, Scan, Transfer, Writing
from operations.coiled.book import LOOSE_LEAVES
from operations.coiled.pack import built_in
from operations.coiled.prose import Figure, Paragraph, Run, Size
from operations.core import limits
from operations.core.record import Note, Picture
from operations.storage import saves
from tests.desktop.coiled.conftest import DOCKED
from tests.desktop.hands import CTRL, LEFT, move, press
from tests.operations.coiled.voyages import EEB, HARVESTER, VESSEL, arrived, enrolled, new, play

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier
ARRIVAL = "arrival-1"
MARKUP = "<b>A&B</b> # *x* [y](z)"


def image(width=40, height=30, colour=0x3366FF):
    made = QImage(width, height, QImage.Format.Format_RGB32)
    made.fill(colour)
    return made


def drop(editor, url):
    mime = QMimeData()
    mime.setUrls([url])
    editor.dropEvent(
        QDropEvent(
            QPointF(5, 5), Qt.DropAction.CopyAction, mime, LEFT, Qt.KeyboardModifier.NoModifier
        )
    )


def reopened(player):
    return saves.loads(saves.dumps(player.document.record), player.document.game, "voyage").record


def markdown(player):
    (note,) = player.notes()
    return note.text


def test_steady_typing_is_kept_as_it_goes(sit, qtbot):
    player = sit(arrived())

    def type_on():
        player.type("a")
        return bool(player.document.record.notes)

    qtbot.waitUntil(type_on, timeout=3000)


@pytest.mark.parametrize("way", ["keys", "paste", "input method"])
def test_text_is_kept_when_the_dock_is_hidden_at_once(sit, way):
    player = sit(arrived())
    if way == "keys":
        player.type("stars")
    elif way == "paste":
        QApplication.clipboard().setText("stars")
        player.press(Key.Key_V, CTRL)
    else:
        composed = QInputMethodEvent()
        composed.setCommitString("stars")
        QApplication.sendEvent(player.focus, composed)
    player.window.dock.close()
    assert [note.text for note in reopened(player).notes.values()] == ["stars"]


def test_a_draft_survives_float_hide_redock_a_theme_a_roll_and_an_undo(sit):
    player = sit(arrived(), DOCKED)
    dock, document = player.window.dock, player.document
    for upset in (
        dock.afloat,
        lambda: (dock.hide(), dock.show()),
        dock.fill,
        lambda: (player.window.run("theme-dark"), player.window.run("theme-system")),
        lambda: document.act(Transfer("partial")),
        document.undo,
        lambda: (document.act(Jump()), document.undo()),
    ):
        QTest.keyClicks(player.box(ARRIVAL), "x")
        upset()
    assert player.written() == [player.box(ARRIVAL).toPlainText()] == ["x" * 7]


def test_undo_takes_back_typing_and_then_the_move_whose_writing_goes_to_the_loose_leaves(sit):
    player = sit(enrolled())
    player.go_on()
    player.type("Oops")
    player.press(Key.Key_Z, CTRL)
    assert (player.written(), player.state.jumps) == ([], 1)
    player.press(Key.Key_Z, CTRL)
    assert player.state.jumps == 0
    player.press(Key.Key_Z, CTRL | SHIFT)
    player.type("Not much.")
    player.window.run("undo")
    assert LOOSE_LEAVES in player.reads()
    player.logbook.turn(1)
    assert player.logbook.page.opening is None
    assert [box.toPlainText() for box in player.visible(NoteEditor)] == ["Not much."]
    player.window.run("redo")
    assert (len(player.logbook.pages), player.visible(NoteEditor)[0].toPlainText()) == (
        2,
        "Not much.",
    )


def test_a_draft_stays_with_its_own_voyage(sit):
    player = sit(first := arrived())
    player.type("Mine.")
    player.document.open(arrived())
    assert ([note.text for note in first.notes.values()], player.written()) == (["Mine."], [])


def test_an_earlier_entry_is_found_and_edited(sit):
    record = arrived()
    record.keep(Note("0/describe-vessel/1", "The pilot’s café"))
    player = sit(record)
    player.press(Key.Key_F, CTRL)
    player.type("pilot's cafe\n")
    player.write("describe-vessel", " II")
    player.press(Key.Key_Escape)
    assert (player.topic(), player.written()) == (ARRIVAL, ["The pilot’s café II"])


def test_one_key_finds_each_unanswered_question_in_turn(sit):
    player, found = sit(arrived()), []
    player.type("Fine.")
    for _ in range(5):
        player.press(Key.Key_J, CTRL)
        found.append(player.topic())
        assert player.sees(player.focus)
    assert found == [
        "follow-star-1",
        "describe-vessel",
        "describe-harvester",
        "follow-harvester",
        "follow-star-1",
    ]


def test_a_note_is_never_the_answer_to_the_open_question(sit):
    player = sit(arrived())
    player.press(Key.Key_J, CTRL | SHIFT)
    player.type("Odd.")
    assert [(note.key.endswith("/note"), note.heading) for note in player.notes()] == [(True, "")]
    assert all(slot.is_blank for slot in player.logbook.leaf.slots if slot.slot.question)


@pytest.mark.parametrize(
    ("writing", "boxes"), [(Writing.LOST_LOG_BOOK, 1), (Writing.GOING_DARK, 0)]
)
def test_the_variants_show_the_question_with_one_blank_page_or_nowhere_to_write(
    sit, writing, boxes
):
    player = sit(arrived(enrolled(writing=writing)))
    assert len(player.visible(NoteEditor)) == boxes
    assert built_in().prompts.arrival in player.reads()


@pytest.mark.parametrize(
    "text",
    [
        "a **b** *c* ***d*** e",
        "- a\n- b\n\nc",
        "1. a\n2. b",
        "> a\n\nb",
        "2\\*3\\*4 and snake\\_case\\_words",
    ],
)
def test_typing_markdown_formats(sit, text):
    player = sit(arrived())
    player.type(text.replace("\n- ", "\n").replace("\n2. ", "\n").replace("\\", ""))
    assert markdown(player) == text
    assert ("*" in player.focus.toPlainText()) == ("\\" in text)


def test_the_usual_keys_and_the_buttons_format_and_a_copy_keeps_it(sit):
    player = sit(arrived())
    for key, word in ((Key.Key_B, "big"), (Key.Key_I, "slanted")):
        player.press(key, CTRL)
        player.type(word)
        player.press(key, CTRL)
        player.type(" and ")
    player.press(Key.Key_L, CTRL | SHIFT)
    player.type("so\non")
    player.click("Quote")
    assert markdown(player) == "- **big** and *slanted* and so\n\n> on"
    player.press(Key.Key_A, CTRL)
    player.press(Key.Key_X, CTRL)
    player.press(Key.Key_Tab)
    player.press(Key.Key_V, CTRL)
    assert (player.topic(), markdown(player)) == (
        "follow-star-1",
        "- **big** and *slanted* and so\n\n> on",
    )


def test_released_writing_stays_literal_and_untouched_until_it_is_edited(sit):
    record, text = arrived(), "*plain* <i>text</i>\n- not a list"
    record.keep(note := Note("1/arrival-1/1", text))
    player = sit(record)
    player.write(ARRIVAL, "")
    assert player.notes() == [note]
    player.type("!")
    assert prose.read(*player.notes()) == [Paragraph((Run(f"{text}!"),))]


def test_names_and_pasted_writing_are_never_markup(sit):
    record = new()
    play(record, Launch(), VESSEL, Enroll(MARKUP), HARVESTER)
    player = sit(record)
    rich = QMimeData()
    rich.setHtml("<img src='file:///nowhere.png'>")
    rich.setText(MARKUP)
    player.box("describe-harvester").insertFromMimeData(rich)
    assert player.written() == [MARKUP]
    showing = [label for label in player.visible(QLabel) if MARKUP in label.text()]
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}


def test_a_harvester_is_named_after_the_roll_and_everything_follows_a_new_name(sit):
    player = sit(new())
    player.go_on()
    player.go_on()
    player.press(Key.Key_I, CTRL | SHIFT)
    rolled = player.document.book.names.given(names.of_harvester(player.state.crew[0]))
    assert rolled and player.focus.text() == rolled
    player.go_on()
    (field,) = (
        each
        for each in player.instruments.crew.findChildren(type(player.logbook.head.name))
        if each.line.text() == rolled
    )
    field.setFocus()
    player.press(Key.Key_A, CTRL)
    player.type("Vera\n")
    player.logbook.turn_to(0)
    player.instruments.bring_forward(player.instruments.log)
    for text in (player.reads(), player.instruments.log.toPlainText()):
        assert ("Vera" in text, rolled in text) == (True, False)
    player.logbook.head.name.setFocus()
    player.type("Overtime\n")
    assert player.window.windowTitle().startswith("Overtime")


def test_a_spark_gives_an_idea_and_touches_neither_the_dice_nor_the_log(sit):
    player = sit(arrived(eebs=((2, 5),) * 4))
    before = saves.dumps(player.document.record)
    player.click("Spark")
    assert sum(spark.text in player.reads() for spark in built_in().sparks) == 1
    assert (saves.dumps(player.document.record), player.topic()) == (before, ARRIVAL)


def test_a_note_that_is_too_long_says_so_for_as_long_as_it_is(sit, monkeypatch):
    record = arrived(eebs=((2, 5),) * 4)
    play(record, Scan(1), EEB)
    player = sit(record)
    monkeypatch.setattr(limits, "MAX_ENTRY", 400)

    def problems():
        player.document.commit()
        return [
            slot.problem.text() for slot in player.logbook.leaf.slots if slot.problem.isVisible()
        ]

    player.box("location-1").insertPlainText("x" * 400)
    assert (len(problems()), player.written()) == (1, [])
    player.logbook.turn(-1)
    player.logbook.turn(1)
    assert (len(problems()), len(player.box("location-1").toPlainText())) == (1, 400)
    player.box("location-1").setPlainText("Short.")
    assert (problems(), player.written(), player.document.unkept) == ([], ["Short."], {})


@pytest.mark.parametrize(
    ("text", "is_text"),
    [
        ("word", True),
        ("42", True),
        ("星が見える。", True),
        ("https://example.com/a.png", False),
        ("", False),
    ],
)
def test_text_that_comes_with_a_picture_of_itself_is_pasted_as_text(sit, text, is_text):
    player, mime = sit(arrived()), QMimeData()
    mime.setImageData(image())
    mime.setText(text)
    player.focus.insertFromMimeData(mime)
    assert (player.written(), len(player.document.record.pictures)) == (
        [text * is_text],
        not is_text,
    )


def test_a_picture_stays_where_it_is_put_with_its_caption_and_size(sit, tmp_path):
    player = sit(arrived())
    player.type("Before")
    QApplication.clipboard().setImage(image(3200, 800))
    player.press(Key.Key_V, CTRL)
    player.type("After")
    box = player.focus
    QTest.mouseClick(box.viewport(), LEFT, pos=box.viewport().rect().center())
    dialog = box.findChild(FigureDialog)
    QTest.keyClicks(dialog.caption, "The *view*")
    press(dialog, "Small")
    press(dialog, "Done")
    record = reopened(player)
    ((key, picture),), (note,) = record.pictures.items(), record.notes.values()
    assert pictures.decoded(picture).size().toTuple() == (1600, 400)
    assert prose.read(note) == [
        Paragraph((Run("Before"),)),
        Figure(key, "The *view*", Size.SMALL),
        Paragraph((Run("After"),)),
    ]


def test_a_dropped_picture_is_copied_and_gives_its_room_back_until_undo_returns_it(sit, tmp_path):
    player = sit(arrived())
    image().save(str(path := tmp_path / "sketch.png"))
    drop(player.focus, QUrl.fromLocalFile(path))
    path.unlink()
    (picture,) = reopened(player).pictures.values()
    player.press(Key.Key_Backspace)
    player.press(Key.Key_Backspace)
    assert (player.notes(), reopened(player).pictures[picture.key].data) == ([], b"")
    player.press(Key.Key_Z, CTRL)
    assert (player.notes()[0].pictures, reopened(player).pictures[picture.key]) == (
        (picture.key,),
        picture,
    )


def test_a_sketch_goes_into_the_writing(sit):
    player = sit(arrived())
    player.click("Draw a sketch")
    pad = player.panel.findChild(SketchPad)
    press(pad, "Red")
    press(pad, "Broad")
    middle = QPoint(pad.canvas.width() // 2, round(pad.canvas._sheet().center().y()))
    QTest.mousePress(pad.canvas, LEFT, pos=middle - QPoint(50, 0))
    move(pad.canvas, middle + QPoint(50, 0), LEFT)
    QTest.mouseRelease(pad.canvas, LEFT)
    press(pad, "Add to the log")
    (note,) = player.notes()
    drawn = pictures.decoded(player.document.picture(*note.pictures))
    assert (
        drawn.pixelColor(drawn.rect().center()).name()
        == pad.canvas.colour
        != drawn.pixelColor(9, 9).name()
    )


@pytest.mark.parametrize(("limit", "value"), [("MAX_SOURCE", 10), ("MAX_SOURCE_PIXELS", 100)])
def test_a_picture_past_a_limit_is_refused(sit, tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(images, limit, value)
    player = sit(arrived())
    image().save(str(path := tmp_path / "sketch.png"))
    drop(player.focus, QUrl.fromLocalFile(path))
    assert (path.name in player.reads(), player.document.record.pictures) == (True, {})


def test_a_voyage_full_of_pictures_refuses_another(sit, qtbot, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PICTURES", 10)
    player = sit(arrived())
    QApplication.clipboard().setImage(image())
    with qtbot.waitSignal(player.document.refused):
        player.press(Key.Key_V, CTRL)
    assert not player.notes()


def test_the_noisiest_picture_fits_in_a_save():
    noise = random.Random(1).randbytes(1600 * 1600 * 3)
    arrived().keep(
        picture := pictures.prepare(QImage(noise, 1600, 1600, QImage.Format.Format_RGB888))
    )
    assert pictures.decoded(picture).width() == 1600


def test_a_save_cannot_name_a_file_as_a_picture_or_hold_an_outsize_one(sit, tmp_path):
    image(200, 200, red := 0xFFFF0000).save(str(private := tmp_path / "private.png"))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="{private}"/></svg>'
    record = arrived()
    record.keep(Picture("svg", svg.encode()))
    record.keep(Picture("vast", images.encode(image(2000, 2000, red))))
    record.keep(Picture("cut", images.encode(image(colour=red))[:40]))
    record.keep(Picture("sound", images.encode(image(200, 200, blue := 0xFF0000FF))))
    keys = (str(private), "svg", "vast", "cut", "sound")
    text = "\n\n".join((f"![]({private})", *(f"![](picture:{key})" for key in keys)))
    record.keep(Note("1/arrival-1/1", text, pictures=keys, markdown=True))
    shown = sit(record).box(ARRIVAL).grab().toImage()
    down_the_middle = {shown.pixel(shown.width() // 2, y) for y in range(shown.height())}
    assert (red in down_the_middle, blue in down_the_middle) == (False, True)
