import random

import pytest
from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.pages.coiled import pictures
from desktop.pages.coiled.writing.picture_dialog import PictureDialog
from desktop.pages.coiled.writing.sketch import SketchPad
from desktop.widgets import images
from operations.coiled import prose
from operations.coiled.game import VOYAGE
from operations.coiled.prose import Illustration, Paragraph, Run, Size
from operations.core import limits
from operations.core.record import Note, Picture
from operations.storage import saves
from tests.desktop.coiled.test_writing import Key, drop, image, reopened
from tests.desktop.hands import CTRL, LEFT, move, press, words
from tests.operations.coiled.voyages import arrived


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
        [text] if is_text else [],
        not is_text,
    )


def test_a_picture_stays_where_it_is_put_with_its_caption_and_size(sit, tmp_path):
    player = sit(arrived())
    player.type("Before")
    QApplication.clipboard().setImage(image(3200, 800))
    player.press(Key.Key_V, CTRL)
    player.type("After")
    box = player.focus
    above = QPoint(box.viewport().width() // 2, box.cursorRect().top() - 40)
    QTest.mouseClick(box.viewport(), LEFT, pos=above)
    dialog = box.findChild(PictureDialog)
    QTest.keyClicks(dialog.caption, "The *view*")
    press(dialog, "Small")
    press(dialog, "Done")
    record = reopened(player)
    ((key, picture),), (note,) = record.pictures.items(), record.notes.values()
    assert pictures.decoded(picture).size().toTuple() == (1600, 400)
    assert [*prose.read(note)] == [
        Paragraph((Run("Before"),)),
        Illustration(key, "The *view*", Size.SMALL),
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


@pytest.mark.parametrize(("limit", "value"), [("MAX_SOURCE", 10), ("MAX_SOURCE_PIXELS", 100)])
def test_a_picture_past_a_limit_is_refused(sit, tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(images, limit, value)
    player = sit(arrived())
    image().save(str(path := tmp_path / "sketch.png"))
    drop(player.focus, QUrl.fromLocalFile(path))
    assert (path.name in words(player.window), player.document.record.pictures) == (True, {})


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
    editor = sit(record).editor
    editor.ensureCursorVisible()
    shown = editor.grab().toImage()
    down_the_middle = {shown.pixel(shown.width() // 2, y) for y in range(shown.height())}
    assert (red in down_the_middle, blue in down_the_middle) == (False, True)


def test_a_picture_that_is_cut_travels_with_its_text_to_another_voyage(sit):
    player = sit(first := arrived())
    player.type("Look")
    QApplication.clipboard().setImage(image())
    player.press(Key.Key_V, CTRL)
    (picture,) = first.pictures.values()
    player.press(Key.Key_A, CTRL)
    player.press(Key.Key_X, CTRL)
    player.take_up(arrived())
    player.press(Key.Key_V, CTRL)
    assert (player.text(), reopened(player).pictures) == ("Look\n⬡\n", {picture.key: picture})


def test_lines_that_are_pasted_right_after_a_picture_go_beneath_it(sit):
    player = sit(arrived())
    QApplication.clipboard().setImage(image())
    player.press(Key.Key_V, CTRL)
    player.press(Key.Key_Left)
    QApplication.clipboard().setText("one\ntwo")
    player.press(Key.Key_V, CTRL)
    assert player.text() == "⬡\none\ntwo\n"


def sketching(player):
    player.click("Draw a sketch")
    pad = player.panel.findChild(SketchPad)
    press(pad, "Red")
    press(pad, "Broad")
    return pad


def stroke(pad, down=0):
    middle = QPoint(pad.canvas.width() // 2, round(pad.canvas._sheet().center().y()) + down)
    QTest.mousePress(pad.canvas, LEFT, pos=middle - QPoint(50, 0))
    move(pad.canvas, middle + QPoint(50, 0), LEFT)
    QTest.mouseRelease(pad.canvas, LEFT)


def test_a_sketch_is_on_disk_as_it_is_drawn_and_is_undone_whole(sit, qtbot):
    player = sit(arrived())
    pad, drawn = sketching(player), [None]

    def on_disk():
        kept = saves.load(player.document.copy.file, VOYAGE).record
        return next(
            (kept.pictures[key] for note in kept.notes.values() for key in note.pictures), None
        )

    for down in (0, 40):
        stroke(pad, down)
        qtbot.waitUntil(lambda: on_disk() != drawn[-1], timeout=2000)
        drawn.append(on_disk())
    last = pictures.decoded(drawn[-1])
    assert last.pixelColor(last.rect().center()).name() == pad.canvas.colour
    press(pad, "Done")
    player.document.undo()
    assert (player.notes(), on_disk()) == ([], None)
    player.document.redo()
    assert (player.text(), on_disk()) == ("⬡\n", drawn[-1])


def test_a_caption_that_is_typed_before_any_stroke_is_kept(sit):
    player = sit(arrived())
    QTest.keyClicks((pad := sketching(player)).caption, "The void")
    pad.reject()
    assert player.written() == ["The void"]


def test_one_of_the_cast_is_given_a_portrait(sit, asked, tmp_path):
    player = sit(arrived())
    image().save(str(path := tmp_path / "ada.png"))
    asked.paths.append(path)
    player.instruments.bring_forward(player.instruments.cast.parent().parent())
    player.click("Choose a portrait")
    record = reopened(player)
    assert record.notes["portrait/name/harvester-1"].pictures == (*record.pictures,) != ()


def test_a_sketch_that_is_thrown_away_leaves_nothing(sit, asked):
    player = sit(arrived())
    stroke(pad := sketching(player))
    player.document.commit()
    asked.answers.append("Throw it away")
    press(pad, "Throw away")
    assert (player.notes(), player.text()) == ([], "")
    assert not any(each.data for each in player.document.record.pictures.values())


def test_a_voyage_full_of_pictures_refuses_another_and_the_pad_stays_open(sit, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PICTURES", 10)
    player = sit(arrived())
    QApplication.clipboard().setImage(image())
    player.press(Key.Key_V, CTRL)
    assert (player.notes(), "at most" in words(player.window)) == ([], True)
    stroke(pad := sketching(player))
    press(pad, "Done")
    assert (pad.isVisible(), "at most" in pad.problem.text(), player.notes()) == (True, True, [])
    monkeypatch.undo()
    stroke(pad, 40)
    press(pad, "Done")
    assert player.text() == "⬡\n"
