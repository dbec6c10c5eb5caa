import random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QScrollArea, QWidget

from desktop.pages.coiled.options import OptionsDialog
from operations.coiled import actions as do
from operations.coiled import names, prose, search
from operations.coiled.actions import Harvest, Manoeuvre, Move, Scan, Station, Writing
from operations.coiled.pack import built_in
from operations.coiled.state import QueryKind
from operations.core.dice import Die, Rolled
from operations.core.record import Note
from operations.storage import saves
from tests.desktop.coiled.conftest import DOCKED, SMALL, WIDE
from tests.desktop.hands import CTRL, find, move, press, settle
from tests.operations.coiled.test_play import SHORT, VARIANTS, random_action
from tests.operations.coiled.voyages import (
    EEB,
    VESSEL,
    adjusted,
    arrived,
    enrolled,
    jump_dice,
    new,
    play,
)

Key = Qt.Key
LEFT = Qt.MouseButton.LeftButton
SHIFT = Qt.KeyboardModifier.ShiftModifier
SENTENCE = "We asked nicely, and then we used the long hose."
every_size = pytest.mark.parametrize("size", [DOCKED, WIDE, SMALL])


def at_eeb(record=None, scan=EEB):
    record = arrived(record, eebs=((2, 5), (1, 9), (1, 9), (1, 9)))
    play(record, Scan(1), scan)
    return record


def after(record, *actions):
    play(record, *actions)
    return record


def orbit_on(console, orbit):
    return console.chart().lane(orbit).toPoint()


def wrecking():
    return after(adjusted(arrived(cloud=(2, 6)), vessel=1), Move(Manoeuvre.STEP, 6))


BOOSTED = Harvest(boost=True)
WON = (Harvest(1, boost=True), (50, 12, 20))
ROLLS = {
    "vessel": (new, do.Launch()),
    "Harvester": (lambda: after(new(), do.Launch(), VESSEL), do.Enroll()),
    "Jump": (enrolled, do.Jump()),
    "Hop": (arrived, Move(Manoeuvre.HOP, 10)),
    "rogue star": (lambda: arrived(rogue=(6, 6)), Move(Manoeuvre.STEP, 6)),
    "scan": (lambda: arrived(eebs=((2, 5),) * 4), Scan(1)),
    "harvest": (at_eeb, Harvest(1, boost=True)),
    "repair": (lambda: after(at_eeb(), *WON), do.Repair()),
    "cloud": (lambda: after(arrived(cloud=(4, 6)), Move(Manoeuvre.STEP, 6)), BOOSTED),
    "escape": (wrecking, BOOSTED),
    "retirement": (
        lambda: after(adjusted(arrived(), coils=2400), do.GoHome(), do.Claim(True)),
        BOOSTED,
    ),
}


@pytest.mark.parametrize("size", [DOCKED, WIDE])
def test_a_sentence_typed_straight_after_any_roll_is_in_the_log_and_plays_no_move(sit, size):
    player = sit(size=size)
    for kind, (before, action) in ROLLS.items():
        player.take_up(before())
        player.document.act(action)
        moves = player.moves
        assert player.sees(player.focus) and player.sees(player.controls.lead), kind
        player.type(SENTENCE)
        written = [prose.plain(prose.read(note)) for note in player.notes()]
        assert (written, player.moves) == ([SENTENCE], moves), kind
        assert [*search.scenes(player.document.book, SENTENCE)], kind


@pytest.mark.parametrize("writing", Writing)
def test_no_printable_key_plays_a_move_wherever_the_focus_is(sit, writing):
    player = sit(arrived(enrolled(writing=writing)))
    moves = player.moves
    stops = (player.controls.lead, player.button("Jump"), player.instruments.console)
    for stop in stops:
        stop.setFocus()
        player.type(" a b")
    assert player.moves == moves
    assert player.written() == ([] if writing is Writing.GOING_DARK else ["a b a b a b"])


@every_size
def test_from_a_new_vessel_to_a_harvest_and_the_entry_is_there_next_time(
    sit, size, asked, tmp_path
):
    player = sit(size=size)
    player.click("Begin the voyage")
    player.click("Roll a vessel")
    player.click("Roll a Harvester")
    player.type("Ada\nA temp.")
    player.click("Jump")  # there is nothing else to do, so it does not ask
    while not player.controls.pool or player.state.ask:
        player.click(player.controls.lead)
    player.click("Boost")
    player.click(player.controls.lead)
    player.type("They never missed it.")
    asked.paths.append(path := tmp_path / "Spæce 棋.voyage")
    assert player.document.save()
    state, key = player.state, player.logbook.scene.key

    player.document.open(saves.load(path, player.document.game).record)
    assert (player.state, player.state.attempts) == (state, 1)
    assert (player.logbook.scene.key, player.text()) == (key, "⬡\nThey never missed it.")
    assert player.document.book.names.harvester(state.crew[0]) == "Ada"


def test_a_whole_voyage_by_keyboard_alone(sit):
    player = sit(new(seed=3, pack=SHORT), DOCKED)
    for _ in range(300):
        if player.state.finished:
            break
        if player.controls.pool:
            player.press(Key.Key_G, CTRL)
            player.press(Key.Key_D, CTRL | SHIFT)
        player.go_on()
        if getattr(player.focus, "text", str)() == "Think again":
            player.press(Key.Key_Tab)
            player.press(Key.Key_Return)
    assert (player.state.finished, player.topic()) == (True, "home")
    player.go_on()
    assert player.asked() == ["epilogue"]


def test_the_console_is_flown_by_keys(sit):
    player = sit(arrived())
    player.tab_to("Console")
    player.press(Key.Key_Left)
    target = player.instruments.console.target
    player.press(Key.Key_Return)
    assert player.state.orbit == target


def test_the_form_sets_every_variant_and_forgets_the_last_title(sit):
    player = sit()
    form = player.panel.form
    player.type("Overtime")
    form.writing.setCurrentText("Going Dark")
    form.length.setCurrentIndex(1)
    player.click("Options")
    for box in (form.own_anomalies, form.cracked, form.limit_drive, form.limit_eebs):
        player.click(box)
    form.crew.setValue(3)
    form.roles[Station.SECURITY].setCurrentText("Player 3")
    form.d00.setCurrentText("00 to 90")
    player.go_on()
    start = player.state.start
    assert (start.title, start.writing) == ("Overtime", Writing.GOING_DARK)
    assert (start.cracked_console, start.d00) == (True, Die.D00_FROM_ZERO)
    assert (start.limit_drive, start.limit_eebs) == (False, False)
    assert start.seats == (
        (Station.TELEMETRY,),
        (Station.OBSERVATIONS,),
        (Station.SYSTEMS, Station.SECURITY),
    )

    assert (player.state.numbers.full_coils, player.document.own_anomalies) == (800, True)
    player.window.run("new-voyage")
    assert form.title.text() == ""
    player.click("Back to my voyage")
    assert player.state.start is start
    assert player.button("Roll a vessel")


def test_pointing_shows_the_ways_and_a_click_flies_one(sit):
    player = sit(arrived(eebs=((2, 7),) * 4, rocky=(5, 1), cloud=(2, 6)))
    console = player.instruments.console
    move(console, orbit_on(console, 7))
    assert all(route.name in console.toolTip() for route in console.ways[7])
    QTest.mouseClick(console, LEFT, pos=orbit_on(console, 8))
    player.go_on()
    assert (player.state.orbit, player.state.drive, player.state.vessel.stability) == (8, 80, 8)


@every_size
def test_everything_on_the_console_can_be_pointed_at(sit, size):
    crowded = {"eebs": ((2, 1),) * 4, "cloud": (1, 1), "rogue": (3, 1), "rocky": (1, 1)}
    for record in (arrived(), arrived(giants=(1, 1), **crowded)):
        instruments = sit(record, size).instruments
        instruments.bring_forward(console := instruments.console)
        settle()
        chart = console.chart()
        assert (console.isVisible(), len(chart.places)) == (True, 10)
        for thing, at in chart.places:
            assert console.rect().contains(at.toPoint())
            assert chart.orbit_at(at) == thing.orbit
        assert [chart.orbit_at(chart.lane(orbit)) for orbit in range(1, 11)] == [*range(1, 11)]


@pytest.mark.parametrize(
    ("met", "topic"),
    [({"rogue": (8, 4)}, "rogue-8"), ({"cloud": (1, 4)}, "cloud-1")],
)
def test_a_route_stops_at_a_question_and_can_be_taken_up_again(sit, met, topic):
    player = sit(arrived(**met))
    console = player.instruments.console
    QTest.mouseClick(console, LEFT, pos=orbit_on(console, 3))
    QTest.mouseDClick(console, LEFT, pos=orbit_on(console, 3))
    assert (player.state.orbit, player.topic()) == (4, topic)
    player.go_on()
    assert player.state.orbit == 3


def test_a_fatal_move_warns_first(sit):
    player = sit(adjusted(arrived(eebs=((2, 6),) * 4), harvester=1, drive=0, coils=0))
    player.go_on()
    player.go_on()
    assert (player.state.orbit, player.focus) == (5, player.editor)
    player.go_on()
    player.click("Go ahead")
    assert player.state.ask is QueryKind.NAME


def test_the_stranded_are_offered_the_way_on(sit):
    player = sit(adjusted(arrived(eebs=((1, 1),) * 4, star=3), drive=0, coils=0))
    player.go_on()
    player.click("Go ahead")
    assert (player.state.ask, player.state.coils) == (QueryKind.NAME, 20)


def test_one_click_fills_an_empty_drive_and_flies(sit):
    player = sit(adjusted(arrived(eebs=((2, 6),) * 4), drive=0))
    player.click(player.controls.lead)
    assert (player.state.orbit, player.state.drive, player.state.coils) == (6, 50, 0)


def test_the_player_builds_the_roll_and_a_transfer_does_not_clear_it(sit):
    player = sit(at_eeb(scan=(2, 3, 3, 3, 60, 5, 6)))
    pool, moves = player.controls.pool, player.moves
    assert (pool.switches[Die.D4].isChecked(), pool.switches[Die.D4].isEnabled()) == (True, False)
    assert pool.action() == Harvest(1)
    player.go_on()  # these dice cannot succeed, so it asks
    player.go_on()
    assert player.moves == moves
    player.click(pool.switches[Die.D8])
    player.click(pool.boost)
    assert "86%" in pool.odds.text()
    assert player.asked()[0] == "earned-1-d8"
    player.type("We pose")
    player.choose("Transfer 60 to the drive (50 lost)")
    player.type(" as a rockery.")
    player.go_on()
    assert player.document.record.steps[-2].action == Harvest(1, (Die.D8,), boost=True)
    assert player.text() == "We pose as a rockery.\n⬡\n"
    assert not player.document.book.loose_leaves()


def test_a_warning_about_the_dice_goes_when_they_change(sit):
    player = sit(at_eeb())
    player.go_on()
    player.press(Key.Key_D, CTRL | SHIFT)
    player.go_on()
    assert player.document.record.steps[-2].action == Harvest(1, boost=True)


def test_only_what_is_marked_is_a_memory_and_it_is_offered_before_a_roll(sit):
    player = sit(after(arrived(eebs=((2, 5),) * 4), Scan(1), EEB))
    player.click(player.controls.pool.switches[Die.D8])
    player.type("It was cold. I knew a robot.")
    player.press(Key.Key_F2)
    player.document.act(Harvest(1, (Die.D8,)))
    player.document.act(Scan(2))
    assert ("I knew a robot." in player.reads(), "It was cold" in player.reads()) == (True, False)
    player.click("Use it")
    assert (player.topic(), player.text()) == ("scan-2", "I knew a robot.")


def test_going_on_with_real_dice_takes_the_faces_that_were_typed(sit):
    player = sit(at_eeb())
    player.click("Real dice")
    player.click("Boost")
    player.go_on()
    player.type("50 12 19")
    player.go_on()
    assert player.document.record.steps[-1].action == Rolled((50, 12, 19), typed=True)


def test_words_typed_while_real_dice_are_awaited_go_into_the_scene(sit):
    player = sit(at_eeb())
    player.click("Real dice")
    player.click("Boost")
    player.go_on()
    player.type("I vow to be quick.")
    assert (player.text(), player.instruments.tray.entry.text()) == ("I vow to be quick.", "")
    assert player.state.roll


def test_undo_and_redo_pass_over_a_roll_that_awaits_real_dice(sit):
    player = sit(at_eeb())
    player.click("Real dice")
    player.type("Before.")
    player.click("Boost")
    player.go_on()
    player.type("50 12 19\nAfter.")
    whole = player.text(), player.moves
    player.undo(8)
    assert player.written() == []
    player.redo(8)
    assert (player.text(), player.moves) == whole


def test_moving_the_dock_leaves_the_focus_where_it_was(sit):
    player = sit(after(adjusted(arrived(), coils=2400), do.GoHome()))
    player.window.run("search")
    for place in ("Dock", "Fill"):
        player.click(find(player.window.dock, place))
        assert player.focus is player.logbook.search


def test_the_questions_on_retiring_come_before_the_choice_and_once(sit):
    player = sit(after(adjusted(arrived(), coils=2400), do.GoHome()))
    assert player.asked() == ["retirement", "reward"]
    player.click("Keep working")
    assert player.asked() == ["retirement", "reward"]


def test_a_roll_lands_in_its_own_eebs_scene(sit):
    player = sit(after(arrived(eebs=((2, 5),) * 4), Scan(1), EEB, Scan(2), EEB))
    player.choose("Harvest EEB A")
    player.click("Boost")
    player.go_on()
    assert (player.topic(), player.text()) == ("scan-1", "⬡\n")


@pytest.mark.parametrize("blow", [{"harvester": -99}, {"system": -99}], ids=str)
def test_a_death_is_an_event_after_which_the_player_goes_on_or_closes_the_book(sit, blow):
    player = sit(after(enrolled(), do.Jump(own_anomaly=True), *jump_dice()))
    player.document.act(do.EnterAnomaly("Oh.", **blow))
    assert player.topic() == "system-1"
    player.go_on()
    assert (player.logbook.heading.name.line.text(), player.controls.title.text()) == (
        "Ada",
        "Lost: Ada",
    )
    shown = player.instruments.console.state
    assert (shown.system.star, shown.orbit, shown.crew[0].name) == (1, 5, "Ada")
    assert "Ada" in player.instruments.who.text()
    player.type("Tell them.")
    player.click("Close the book")
    assert (player.document.finished, player.controls.lead.text()) == (True, "Make the book…")
    player.click("Go on after all")
    assert (player.document.finished, player.written()) == (False, ["Tell them."])
    assert player.state.harvesters + player.state.vessels == 3


def test_docked_the_writing_has_more_than_half_of_the_height(sit):
    player = sit(size=DOCKED)
    for record in (enrolled(), arrived(), at_eeb(), after(at_eeb(), *WON)):
        player.take_up(record)
        assert player.sees(player.editor)
        assert player.editor.height() > player.window.dock.height() / 2


def test_the_tray_ends_on_the_ten_dice_of_a_jump(sit):
    player = sit(enrolled())
    player.go_on()
    jump = next(step for step in player.document.record.undoable() if step.roll)
    assert (player.instruments.tray.thrown.faces, len(jump.action.faces)) == (jump.action.faces, 10)


@pytest.mark.parametrize("size", [DOCKED, WIDE])
def test_real_dice_their_orbits_and_a_typed_anomaly(sit, size):
    player = sit(enrolled(), size)
    player.instruments.bring_forward(player.instruments.tray)
    player.click("Real dice")
    player.window.run("voyage-options")
    options = player.page.findChild(OptionsDialog)
    player.click(find(options, "Type in"))
    press(options, "Done")
    player.window.activateWindow()
    player.editor.setFocus()
    player.go_on()
    player.type("2 1 6 5 4 8 7 80 11 16\n6 2 5 8 8 2 9 9 9 9\nOrchids.")
    player.tab_to("System stability")
    player.press(Key.Key_Down)
    player.go_on()
    assert (player.state.orbit, player.state.system.stability) == (7, 2)
    assert [(eeb.face, eeb.orbit) for eeb in player.state.eebs] == [(3, 5), (2, 8), (1, 8)]
    assert ("Orchids." in player.reads(), player.topic()) == (True, "system-16")


def test_an_anomaly_that_is_half_typed_is_there_next_time(sit):
    player = sit(after(enrolled(), do.Jump(own_anomaly=True), *jump_dice()))
    player.type("Orch")
    player.document.commit()
    player.take_up(saves.loads(player.document.text(), player.document.game, "voyage").record)
    assert (player.focus.text(), player.document.book.loose_leaves()) == ("Orch", [])


def test_a_crew_votes(sit):
    player = sit(at_eeb(enrolled(crew=2)))
    assert player.controls.tried.seat == 0
    QTest.keyClick(player.controls.pool.votes[1], Key.Key_Down)
    assert player.controls.tried.seat == 1
    player.click("Boost")
    player.go_on()
    assert player.document.record.steps[-2].action.votes == (0, 1)


def screens():
    """A voyage at each kind of thing that the panel can show."""
    yield None
    yield new()
    yield enrolled(crew=6)
    yield at_eeb(enrolled(crew=6))
    yield arrived(eebs=((2, 5),) * 4, orbit=5)
    yield after(enrolled(), do.Jump())
    for console in ({"cloud": (4, 6)}, {"rogue": (7, 6)}, {"cloud": (2, 6)}):
        yield after(adjusted(arrived(**console), vessel=1), Move(Manoeuvre.STEP, 6))
    yield after(arrived(), Move(Manoeuvre.HOP, 10, own_anomaly=True), (10,))
    yield adjusted(arrived(), coils=2400, drive=50)
    long = replace(built_in().activities[5], name="W" * 80, text="W" * 600)
    table = tuple(long if row.face == long.face else row for row in built_in().activities)
    record = at_eeb(enrolled(pack=replace(built_in(), activities=table)))
    state = record.state
    for thing in (
        names.of_harvester(state.crew[0]),
        names.of_system(1),
        names.of_eeb(1, state.eebs[0]),
    ):
        record.keep(Note(thing.key, "W" * names.MAX_LENGTH))
    yield record


@every_size
def test_every_screen_fits_and_every_control_has_a_name(sit, size):
    player = sit(size=size)
    whole = player.window.size()
    for number, record in enumerate(screens()):
        player.take_up(record)
        assert player.sees(player.controls.lead if record else player.panel.form.begin), number
        assert player.sees(player.focus), number
        assert player.window.size() == whole, number
        bar = player.controls
        assert not record or bar.height() == bar.heightForWidth(bar.width()), number
        for area in player.visible(QScrollArea):
            assert area.widget().width() <= area.viewport().width(), number
        for button in player.controls.findChildren(QAbstractButton):
            assert not button.isVisible() or player.sees(button), (number, button.text())
        for words in player.visible(QLabel):
            assert words.heightForWidth(words.width()) <= words.height(), (number, words.text())
        for widget in player.visible(QWidget):
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                caption = widget.text() if isinstance(widget, QAbstractButton) else ""
                assert widget.accessibleName() or len(caption) > 1, widget


def test_the_divider_drags_and_the_book_can_fill_the_page(sit):
    player = sit(at_eeb())
    handle, before = player.panel.divider.handle(1), player.logbook.width()
    QTest.mousePress(handle, LEFT, pos=QPoint(3, 50))
    move(handle, QPoint(-97, 50), LEFT)
    QTest.mouseRelease(handle, LEFT)
    assert player.logbook.width() == before - 100
    player.press(Key.Key_F, CTRL | SHIFT)
    assert player.sees(player.controls.lead)
    assert (player.logbook.width(), player.topic()) == (player.panel.width(), "scan-1")


@pytest.mark.parametrize("variant", [VARIANTS[3], VARIANTS[4], VARIANTS[6]], ids=str)
def test_the_panel_can_show_wherever_random_play_leads(sit, variant):
    player, chance = sit(new(pack=SHORT, **variant), DOCKED), random.Random(1)
    document = player.document
    for turn in range(60):
        document.real_dice = turn % 3 == 0
        if player.state.roll:
            document.roll()
        else:
            document.act(random_action(player.state, chance))
        if chance.random() < 0.1:
            document.undo()
        assert player.panel.isAncestorOf(player.focus)
        assert player.controls.lead.isVisible() and player.controls.lead.isEnabled()
