import random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QScrollArea, QWidget

from desktop.widgets.dice import DiceTray
from desktop.widgets.log import Log
from operations.coiled.actions import Harvest, Move, Role, Scan, Way, Writing
from operations.coiled.pack import built_in
from operations.coiled.state import Ask
from operations.core import record as records
from operations.core.dice import Die
from operations.storage import saves
from tests.desktop.coiled.conftest import DOCKED, WIDE
from tests.operations.coiled.test_play import SHORT, VARIANTS, random_action
from tests.operations.coiled.voyages import EEB, adjusted, arrived, enrolled, new, play

Key = Qt.Key
LEFT = Qt.MouseButton.LeftButton
both_sizes = pytest.mark.parametrize("size", [DOCKED, WIDE], ids=["docked", "wide"])


@pytest.fixture
def seeded(monkeypatch):
    monkeypatch.setattr(records.secrets, "randbits", lambda _: 3)


def at_eeb(record=None, scan=EEB):
    record = arrived(record, eebs=((2, 5), (1, 9), (1, 9), (1, 9)))
    play(record, Scan(1), scan)
    return record


def orbit_on(console, orbit):
    return console.chart().lane(orbit).toPoint()


@both_sizes
def test_from_a_new_vessel_to_a_harvest_and_the_entry_is_there_next_time(
    sit, seeded, size, asked, tmp_path
):
    player = sit(size=size)
    player.click("Begin the voyage")
    player.click("Roll a vessel")
    player.enter("Ada")
    assert any("The anomaly could" in each.text() for each in player.visible(QLabel))
    player.click("Jump")  # there is nothing else to do, so it does not ask
    player.click("to VII")
    player.click("Scan EEB A")
    player.click("d8")
    player.click("Roll")
    assert any(": success." in row.entry.text for row in player.panel.latest.rows)
    player.click("in the coils")
    player.write("How did it go", "They never missed it.")
    asked.paths.append(path := tmp_path / "Spæce 棋.voyage")
    assert player.document.save()
    player.panel.close()

    again = sit(saves.load(path, player.document.game).record, size)
    assert again.state == player.state
    assert again.state.crew[0].harvests == 1
    assert again.editor("How did it go").toPlainText() == "They never missed it."
    assert (type(again.panel.tray), type(again.panel.log)) == (DiceTray, Log)


@both_sizes
def test_a_whole_voyage_by_keyboard_alone(sit, seeded, size):
    player = sit(size=size)
    player.press(Key.Key_Return)
    player.press(Key.Key_Return)
    player.enter("Ada")
    player.tab_to("Who are you")
    player.enter("A temp.")
    player.tab_to("Jump")
    player.press(Key.Key_Return)

    player.tab_to("Console")
    player.press(Key.Key_Left)
    target = player.panel.console.target
    player.press(Key.Key_Return)
    assert player.state.orbit == target

    # The focus always rests on the likeliest next thing, and on "Think again" at a warning.
    for _ in range(400):
        if player.state.finished:
            break
        if getattr(QApplication.focusWidget(), "text", str)() == "Think again":
            player.press(Key.Key_Tab)
        player.press(Key.Key_Return)
    assert (player.state.finished, player.state.coils) == (True, 2400)
    assert player.written() == ["A temp.\n"]
    player.press(Key.Key_Return)
    assert (player.state.ask, player.state.coils) == (Ask.NAME, 0)


def test_the_form_sets_every_variant(sit):
    player = sit()
    form = player.panel.form
    form.title.setText("Overtime")
    form.writing.setCurrentText("Going Dark")
    player.click("Cracked Console")
    form.crew.setValue(3)
    form.roles[Role.SECURITY].setCurrentText("Player 3")
    form.d00.setCurrentText("00 to 90")
    player.click("Begin the voyage")
    start = player.state.start
    assert (start.title, start.writing) == ("Overtime", Writing.GOING_DARK)
    assert (start.cracked_console, start.d00) == (True, Die.D00_FROM_ZERO)
    assert start.seats == ((Role.TELEMETRY,), (Role.OBSERVATIONS,), (Role.SYSTEMS, Role.SECURITY))

    player.panel.new_voyage()
    player.click("Back to my voyage")
    assert player.state.start is start
    assert player.button("Roll a vessel")


def test_pointing_shows_the_ways_and_a_click_flies_one(sit, qtbot):
    player = sit(arrived(eebs=((2, 7),) * 4, rocky=(5, 1), cloud=(2, 6)))
    console = player.panel.console
    qtbot.mouseMove(console, orbit_on(console, 7))
    qtbot.waitUntil(lambda: "Skip to VII: free" in console.toolTip())
    assert "2 Steps to VII: 20 drive. Meets interstellar cloud in VI" in console.toolTip()
    qtbot.mouseClick(console, LEFT, pos=orbit_on(console, 8))
    player.click("Skip to VII, Step to VIII")
    assert (player.state.orbit, player.state.drive, player.state.vessel.stability) == (8, 80, 8)


@both_sizes
def test_everything_on_the_console_can_be_pointed_at(sit, size):
    crowded = {"eebs": ((2, 1),) * 4, "cloud": (1, 1), "rogue": (3, 1), "rocky": (1, 1)}
    for record in (arrived(), arrived(giants=(1, 1), **crowded)):
        console = sit(record, size).panel.console
        QApplication.processEvents()
        chart = console.chart()
        assert len(chart.places) == 10
        for thing, at in chart.places:
            assert console.rect().contains(at.toPoint())
            assert chart.orbit_at(at) == thing.orbit
        assert [chart.orbit_at(chart.lane(orbit)) for orbit in range(1, 11)] == [*range(1, 11)]


def test_a_route_stops_at_a_question_and_can_be_taken_up_again(sit, qtbot):
    player = sit(arrived(rogue=(7, 4)))
    qtbot.mouseClick(player.panel.console, LEFT, pos=orbit_on(player.panel.console, 3))
    qtbot.mouseDClick(player.panel.console, LEFT, pos=orbit_on(player.panel.console, 3))
    assert (player.state.orbit, player.state.ask) == (4, Ask.MONOLITH)
    player.click("Stay here")
    player.click("Step to III")
    assert player.state.orbit == 3


def test_a_fatal_move_warns_first(sit):
    player = sit(adjusted(arrived(eebs=((2, 6),) * 4), harvester=1, drive=0, coils=0))
    player.click("Drift to VI")
    assert "will kill Ada" in player.reads()
    player.press(Key.Key_Return)
    assert player.state.orbit == 5
    player.click("Drift to VI")
    player.click("Go ahead")
    assert player.state.ask is Ask.NAME


def test_the_stranded_are_offered_the_way_on(sit):
    player = sit(adjusted(arrived(eebs=((1, 1),) * 4, star=3), drive=0, coils=0))
    player.click("Drift until replaced")
    player.click("Go ahead")
    assert (player.state.ask, player.state.coils) == (Ask.NAME, 20)


def test_a_transfer_says_what_would_be_lost(sit):
    player = sit(arrived())
    player.click("Transfer 60 (50 lost)")
    assert (player.state.drive, player.state.coils) == (100, 0)


def test_one_click_fills_an_empty_drive_and_flies(sit):
    player = sit(adjusted(arrived(eebs=((2, 6),) * 4), drive=0))
    player.click("Transfer, Step to VI")
    assert (player.state.orbit, player.state.drive, player.state.coils) == (6, 50, 0)


def test_the_odds_follow_the_pool_and_a_description_is_kept_with_its_die(sit):
    player = sit(at_eeb(scan=(2, 3, 3, 3, 60, 5, 6)))
    assert (player.button("d4").isChecked(), player.button("d4").isEnabled()) == (True, False)
    player.click("Boost")
    assert "cannot succeed" in player.reads()
    player.click("d8")
    assert "under 0.1% to succeed" in player.reads()
    player.click("Boost")
    assert "86.5% to succeed" in player.reads()
    player.write("species (mineral)", "We pose as a rockery.")
    player.click("Roll")
    assert player.document.record.steps[-2].action == Harvest(1, (Die.D8,), boost=True)
    assert player.editor("species (mineral)").toPlainText() == "We pose as a rockery."
    assert not player.panel.book.loose_pages()


def test_real_dice_their_orbits_and_a_typed_anomaly(sit):
    player = sit(enrolled())
    player.click("Real dice")
    player.click("Type in anomalies")
    player.click("Jump")
    player.enter("2 1 6 5 4 8 7 80 11 16")
    player.enter("6 2 5 8 8 2 9 9 9 9")
    player.qtbot.keyClicks(QApplication.focusWidget(), "Orchids.")
    player.tab_to("System stability")
    player.press(Key.Key_Down)
    player.click("Apply")
    assert (player.state.orbit, player.state.system.stability) == (7, 2)
    assert [(eeb.face, eeb.orbit) for eeb in player.state.eebs] == [(3, 5), (2, 8), (1, 8)]
    assert "Anomaly: Orchids." in player.reads()


def test_a_crew_votes_and_is_told_who_has_the_last_word(sit):
    player = sit(at_eeb(enrolled(crew=2)))
    assert "Ada needs 43" in player.reads()
    assert "Ada (Telemetry) has the last word on the course" in player.reads()
    vote = next(
        box for box in player.visible(QComboBox) if "Bo votes twice" in box.accessibleName()
    )
    player.qtbot.keyClick(vote, Key.Key_Down)
    assert "Bo needs 43" in player.reads()
    player.click("Roll")
    assert player.document.record.steps[-2].action.votes == (0, 1)


def screens():
    """A voyage at each kind of thing that the panel can show."""
    yield None
    yield new()
    yield enrolled(crew=6)
    yield at_eeb(enrolled(crew=6))
    yield arrived(eebs=((2, 5),) * 4, orbit=5)
    for console in ({"cloud": (4, 6)}, {"rogue": (7, 6)}, {"cloud": (2, 6)}):
        record = adjusted(arrived(**console), vessel=1)
        play(record, Move(Way.STEP, 6))
        yield record
    yield adjusted(arrived(), coils=2390, drive=50)
    long = replace(built_in().activities[5], name="W" * 80, text="W" * 600)
    yield at_eeb(enrolled(pack=replace(built_in(), activities=_with(long))))


def _with(activity):
    return tuple(activity if row.face == activity.face else row for row in built_in().activities)


@both_sizes
def test_every_screen_fits_and_every_control_has_a_name(sit, size):
    player = sit(size=size)
    for record in screens():
        player.document.open(record)
        player.qtbot.wait(1)
        assert player.panel.size().toTuple() == size
        for area in player.visible(QScrollArea):
            assert area.widget().width() <= area.viewport().width()
            if record is None or record.state.pack is built_in():  # nothing is squeezed, either
                assert area.widget().minimumSizeHint().width() <= area.viewport().width()
        for widget in player.visible(QWidget):
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                caption = widget.text() if isinstance(widget, QAbstractButton) else ""
                assert widget.accessibleName() or len(caption) > 1, widget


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
        QApplication.processEvents()
        offered = player.panel.tray.entry if player.state.roll else player.panel.controls.lead
        assert offered.isVisible() and offered.isEnabled()


def test_text_follows_the_systems_font_size(sit, qapp):
    usual = qapp.font()
    small = sit(at_eeb()).editor("plan").height()
    large = qapp.font()
    large.setPointSizeF(2 * usual.pointSizeF())
    qapp.setFont(large)
    try:
        assert sit(at_eeb()).editor("plan").height() > 1.4 * small
    finally:
        qapp.setFont(usual)
