import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QDropEvent, QImage, QInputMethodEvent, QTextCharFormat
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QMenu

from desktop.settings import settings
from operations.coiled import names, prose
from operations.coiled.actions import Enroll, Harvest, Jump, Launch, Scan, Transfer, Writing
from operations.coiled.game import VOYAGE
from operations.coiled.pack import built_in
from operations.coiled.prose import Paragraph, Run, Style
from operations.coiled.titles import LOOSE_LEAVES
from operations.core import limits
from operations.core.record import Note
from operations.storage import saves
from tests import samples
from tests.desktop.coiled.conftest import DOCKED
from tests.desktop.hands import CTRL, LEFT, words
from tests.operations.coiled.voyages import HARVESTER, VESSEL, arrived, enrolled, new, play

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier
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
    player.document.commit()
    return saves.loads(saves.dumps(player.document.record), player.document.game, "voyage").record


def markdown(player):
    player.document.commit()
    return player.document.draft(player.logbook.scene.key).text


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
    assert [note.text for note in player.document.record.notes.values()] == ["stars"]


def test_a_draft_stays_with_its_own_voyage(sit):
    player = sit(first := arrived())
    player.type("Mine.")
    player.document.open(arrived())
    assert ([note.text for note in first.notes.values()], player.written()) == (["Mine."], [])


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


PARAGRAPH = "We asked nicely, and then we asked less nicely, and then we used the long hose."


def scanning(sit, **settings):
    player = sit(arrived(enrolled(**settings), eebs=((2, 5),) * 4))
    player.document.act(Scan(1))
    return player


def test_a_draft_survives_float_hide_redock_a_theme_and_moves(sit):
    player = sit(arrived(), DOCKED)
    dock, document = player.window.dock, player.document
    for upset in (
        dock.afloat,
        lambda: (dock.hide(), dock.show()),
        dock.fill,
        lambda: (player.window.run("theme-light"), player.window.run("theme-dark")),
        lambda: document.act(Transfer("partial")),
        document.take_back,
        lambda: (document.act(Jump()), document.undo()),
    ):
        QTest.keyClicks(player.editor, "x")
        upset()
    assert player.written() == [player.text()] == ["x" * 7]


# One history


def test_typing_is_undone_a_few_words_at_a_time(sit):
    player = scanning(sit)
    player.type(PARAGRAPH)
    player.undo(2)
    assert PARAGRAPH.startswith(player.text()) and 8 < len(player.text().split()) < 15
    assert player.text().endswith(" ")
    player.redo(2)
    player.type("!")
    assert player.written() == [PARAGRAPH + "!"]


def test_redo_gives_back_all_that_undo_took_in_order(sit):
    player, seen = sit(new()), []

    def look():
        player.document.commit()
        pictures = [each for each in player.document.record.pictures.values() if each.data]
        return player.moves, player.notes(), pictures

    player.go_on()
    player.type(f"Gherkin\n{PARAGRAPH}")
    QApplication.clipboard().setImage(image())
    player.press(Key.Key_V, CTRL)
    player.go_on()
    player.type("Ada\nA temp.")
    while player.document.can_undo:
        seen.append(look())
        player.undo()
    assert (look(), len(seen) > 9) == ((0, [], []), True)
    for each in reversed(seen):
        player.redo()
        assert look() == each
    assert (player.text(), player.document.can_redo) == ("A temp.", False)


def test_playing_an_undone_move_again_leaves_its_writing_to_be_redone(sit):
    player = scanning(sit)
    player.type("Mine.")
    player.undo(2)
    player.go_on()
    player.redo()
    assert player.written() == ["Mine."]


def test_undo_gives_back_the_name_that_the_die_replaced(sit):
    player = sit(new())
    player.go_on()
    player.type("Gherkin")
    player.click("Roll a name")
    field, moves = player.logbook.heading.name.line, player.moves
    assert field.text() != "Gherkin"
    player.undo()
    assert (field.text(), player.moves) == ("Gherkin", moves)


def test_a_name_that_is_typed_steadily_is_on_disk_within_half_a_second(sit):
    player = sit(new())
    player.go_on()
    for _ in range(8):
        player.type("a")
        QTest.qWait(70)
    kept = saves.load(player.document.copy.file, VOYAGE).record
    assert kept.notes["name/vessel-1"].text.startswith("aaa")


def test_the_writing_of_a_move_that_is_taken_back_waits_on_the_loose_leaves(sit):
    player = scanning(sit)
    player.type("Not much.")
    player.window.run("take-back")
    assert LOOSE_LEAVES in words(player.window)
    player.logbook.turn(1)
    assert (player.logbook.scene.opening, player.text()) == (None, "Not much.")
    player.undo()
    assert (player.topic(), player.text(), player.logbook.pages[-1]) == (
        "scan-1",
        "Not much.",
        player.logbook.scene,
    )


# One text


def test_the_roll_lands_in_the_text_and_the_writing_goes_on_beneath(sit):
    player = scanning(sit)
    player.type("Before.")
    player.press(Key.Key_Home)
    player.document.act(Harvest(1))
    player.type("After.")
    assert player.text() == "Before.\n⬡\nAfter."
    player.take_up(reopened(player))
    assert player.text() == "Before.\n⬡\nAfter."
    player.select("\ufffc")
    player.press(Key.Key_Delete)
    player.document.commit()
    player.take_up(reopened(player))
    assert player.text() == "Before.\n\nAfter."


def test_a_question_is_ticked_off_or_dropped_in_as_a_heading(sit):
    player = scanning(sit)
    first, second, *_ = (each for _, each in player.instruments.questions.asked)
    player.click(next(c for c in player.visible(QCheckBox) if c.accessibleName() == first.text))
    player.type("So.")
    player.press(Key.Key_F4)
    player.type("There.")
    assert [(block.text, block.style) for block in player.editor.blocks[:2]] == [
        ("So.", Style.PLAIN),
        (second.text, Style.HEADING),
    ]
    assert (player.text().endswith("\nThere."), first.text in player.text()) == (True, False)
    player.document.commit()
    player.take_up(reopened(player))
    assert [e.text for _, e in player.instruments.questions.asked if e.ticked] == [
        first.text,
        second.text,
    ]


def test_one_undo_takes_back_a_question_and_leaves_the_cursor_on_its_new_line(sit):
    player = scanning(sit)
    player.type("So.\n")
    player.press(Key.Key_F4)
    player.undo()
    player.type("Then.")
    assert player.text() == "So.\nThen."
    assert not any(each.ticked for _, each in player.instruments.questions.asked)


def test_released_answers_stay_as_they_are_until_their_scene_is_edited(sit):
    record, text = arrived(), "*plain* <i>text</i>\n- not a list"
    record.keep(note := Note("1/arrival-1/1", text, "How was it?"))
    player = sit(record)
    assert (player.notes(), player.text()) == ([note], f"How was it?\n{text}")
    player.type("!")
    assert prose.read(*player.notes())[1] == Paragraph((Run(f"{text}!"),))
    player.undo()
    assert player.notes() == [note]


@pytest.mark.parametrize(
    ("writing", "written"),
    [(Writing.LOST_LOG_BOOK, ["line " * 14 + "line"]), (Writing.GOING_DARK, [])],
)
def test_in_the_variants_what_is_new_is_in_sight_but_not_written_down(sit, writing, written):
    player = sit(arrived(enrolled(writing=writing), eebs=((2, 5),) * 4), DOCKED)
    player.type("line\n" * 15)
    page = player.logbook.scene
    player.document.act(Scan(1))
    assert (player.logbook.scene, player.written(), "plan-1-0" in player.asked()) == (
        page,
        written,
        True,
    )
    assert player.sees(player.logbook.passing) and "EEB A" in player.logbook.passing.text()


# Typing and pasting


@pytest.mark.parametrize(
    "text",
    [
        "café_au_lait ^_^ and ^_^",
        "-_- or -_-",
        "_private_name",
        "é*x*",
        "имя_файла_тут",
        "*_* and *_*",
    ],
)
def test_what_is_not_emphasis_stays_as_typed(sit, text):
    player = sit(arrived())
    player.type(text + " ")
    player.document.commit()
    assert player.editor.blocks == [Paragraph((Run(text + " "),))]


def test_underscores_emphasise_once_the_word_has_ended_and_undo_brings_marks_back(sit):
    player = sit(arrived())
    player.type("_so_, _it_\n棋**星**")
    assert markdown(player) == "*so*, *it*\n\n棋**星**"
    player.undo()
    assert player.text().endswith("棋**星**")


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
    player.logbook.turn(-1)
    player.press(Key.Key_V, CTRL)
    assert (player.topic(), markdown(player)) == (
        "harvester",
        "- **big** and *slanted* and so\n\n> on",
    )


@pytest.mark.parametrize(
    ("typed", "cut", "before", "result"),
    [
        ("red green blue", 4, "blue", "green red blue"),
        ("one\ntwo\nthree", 4, "three", "two\none\nthree"),
    ],
)
def test_what_is_pasted_is_what_was_cut(sit, typed, cut, before, result):
    player = sit(arrived())
    player.type(typed)
    player.press(Key.Key_Home, CTRL)
    for _ in range(cut):
        player.press(Key.Key_Right, SHIFT)
    player.press(Key.Key_X, CTRL)
    player.select(before)
    player.press(Key.Key_Left)
    player.press(Key.Key_V, CTRL)
    assert player.text() == result


def test_a_gap_between_stanzas_and_the_numbers_of_lists_are_there_on_reopening(sit):
    player = sit(arrived())
    QApplication.clipboard().setText("Roses\r\nare red\r\n\r\nViolets\r\n")
    player.press(Key.Key_V, CTRL)
    player.type("1. a\nb\n\n\n1. c\nd")
    QApplication.clipboard().setImage(image())
    player.press(Key.Key_V, CTRL)
    player.type("1. e")
    player.document.commit()
    for _ in range(2):
        assert player.text() == "Roses\nare red\n\nViolets\na\nb\n\nc\nd\n⬡\ne"
        assert [mark for _, mark in player.editor.list_marks()] == ["1.", "2.", "1.", "2.", "3."]
        player.take_up(reopened(player))


def test_a_composed_letter_arrives_whole_while_a_button_has_the_focus(sit):
    player = sit(arrived())
    player.controls.lead.setFocus()
    assert player.focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    composed = QInputMethodEvent()
    composed.setCommitString("É")
    QApplication.sendEvent(player.focus, composed)
    player.type("té")
    assert player.written() == ["Été"]


def test_names_and_pasted_writing_are_never_markup(sit):
    record = new()
    play(record, Launch(), VESSEL, Enroll(MARKUP), HARVESTER)
    player = sit(record)
    rich = QMimeData()
    rich.setHtml("<img src='file:///nowhere.png'>")
    rich.setText(MARKUP)
    player.editor.insertFromMimeData(rich)
    assert player.written() == [MARKUP]
    showing = [label for label in player.visible(QLabel) if MARKUP in label.text()]
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}


def test_a_scene_that_is_too_long_says_so_for_as_long_as_it_is(sit, monkeypatch):
    player = scanning(sit)
    monkeypatch.setattr(limits, "MAX_ENTRY", 400)
    QApplication.clipboard().setText("x" * 401)
    player.press(Key.Key_V, CTRL)
    assert (player.text(), "too much to paste" in words(player.window)) == ("", True)
    QApplication.clipboard().setText("x" * 399)
    player.press(Key.Key_V, CTRL)
    player.logbook.turn(-1)
    player.logbook.turn(1)
    assert (bool(player.document.warning), player.written(), len(player.text())) == (True, [], 399)
    player.press(Key.Key_A, CTRL)
    player.type("Short.")
    assert (player.written(), player.document.warning) == (["Short."], "")


# Names, and the story that carries on


def test_a_harvester_is_named_after_the_roll_and_everything_follows_a_new_name(
    sit, asked, tmp_path
):
    player = sit(new())
    player.go_on()
    player.go_on()
    player.press(Key.Key_I, CTRL | SHIFT)
    rolled = player.document.book.names.given(names.of_harvester(player.state.crew[0]))
    assert rolled and player.focus.text() == rolled
    player.press(Key.Key_A, CTRL)
    player.type("Vera\n")
    player.instruments.bring_forward(player.instruments.log)
    for text in (player.reads(), player.instruments.log.toPlainText()):
        assert ("Vera" in text, rolled in text) == (True, False)
    player.logbook.turn(-9)
    player.logbook.heading.name.setFocus()
    player.type("Overtime\n")
    asked.paths.append(tmp_path / "other.voyage")
    assert player.document.save()
    assert (player.document.info().title, player.written()) == ("Overtime", [])


def test_one_of_the_cast_completes_lists_their_scenes_and_comes_up_again(sit):
    player = sit(arrived(eebs=((2, 5),) * 4))
    player.type("I miss Quillon Drax.")
    player.select("Quillon Drax")
    player.click("Cast")
    player.document.act(Scan(1))
    assert sum("Quillon Drax" in each.text for _, each in player.instruments.questions.asked) == 1
    player.type("Ask Qu")
    player.press(Key.Key_Tab)
    assert player.text() == "Ask Quillon Drax"
    player.instruments.bring_forward(player.instruments.cast.parent().parent())
    menu = player.button("Scenes with Quillon").menu()
    menu.aboutToShow.emit()
    assert [each.text().split(":")[0] for each in menu.actions()[:2]] == [
        "System 1",
        "EEB A · orbit V",
    ]
    menu.actions()[0].trigger()
    assert player.text() == "I miss Quillon Drax."


def test_sparks_touch_neither_the_dice_nor_the_log(sit):
    player = sit(arrived(eebs=((2, 5),) * 4))
    before, answers = saves.dumps(player.document.record), set()
    player.click("Spark")
    assert sum(spark.text in player.reads() for spark in built_in().sparks) == 1
    for _ in range(30):
        player.click("Yes or no")
        answers.add(player.instruments.questions.answer.text()[:2])
    assert (saves.dumps(player.document.record), answers) == (before, {"Ye", "No"})


def marked(player, test):
    """The words that are drawn in a way that passes the test."""
    block = player.editor.document().lastBlock()
    spans = (span for span in block.layout().formats() if test(span.format))
    return [block.text()[span.start : span.start + span.length] for span in spans]


def test_a_search_turns_to_each_scene_and_lights_its_matches(sit):
    record = arrived()
    record.keep(Note("0/describe-vessel/1", "The pilot’s café, and the other CAFE"))
    record.keep(Note("1/arrival-1/1", "No café here"))
    player = sit(record)
    player.press(Key.Key_F, CTRL)
    player.type("cafe\n\n")
    lit = lambda shape: shape.background().style() != Qt.BrushStyle.NoBrush  # noqa: E731
    assert (marked(player, lit), "1 of 2" in player.reads()) == (["café", "CAFE"], True)
    player.press(Key.Key_Escape)
    assert (player.topic(), marked(player, lit)) == ("vessel", [])


def test_spelling_knows_the_voyages_names_mends_a_word_and_can_be_turned_off(sit):
    record = arrived()
    record.keep(Note("name/vessel-1", "Zorblax"))
    player = sit(record)
    player.type("Zorblax’s colour is a wierd grey in Москва. ")
    wavy = lambda shape: shape.underlineStyle() != QTextCharFormat.UnderlineStyle.NoUnderline  # noqa: E731
    assert marked(player, wavy) == ["wierd"]
    settings().spelling = False
    player.panel.follow_settings()
    assert marked(player, wavy) == []
    settings().spelling = True
    player.panel.follow_settings()
    player.select("wie")
    at = player.editor.cursorRect().center()
    player.editor.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    menu = player.editor.findChild(QMenu)
    next(each for each in menu.actions() if each.text() == "weird").trigger()
    menu.close()
    assert player.written() == ["Zorblax’s colour is a weird grey in Москва."]


def test_the_text_grows_and_its_words_are_counted(sit):
    player = sit(arrived())
    player.type("One two three")
    before = player.editor.cursorRect().height()
    for _ in range(3):
        player.window.run("zoom-in")
    assert player.editor.cursorRect().height() > before * 1.2
    assert (player.panel.word_count.text(), settings().text_scale) == ("3 words", 1.3)


def test_the_cursor_stops_blinking_in_a_pause_until_the_next_key(sit, qtbot, monkeypatch):
    monkeypatch.setattr("desktop.pages.coiled.writing.rich_edit._BLINK_MS", 10)
    player, hints = sit(samples.voyage(12)), QApplication.styleHints()
    player.editor.setFocus()
    qtbot.waitUntil(lambda: hints.cursorFlashTime() == 0)
    QTest.keyClicks(player.editor, "a")
    assert hints.cursorFlashTime() > 0
