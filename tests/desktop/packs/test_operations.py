"""Making an Operation, through the window alone."""

from io import BytesIO
from random import Random

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt

from desktop.export.briefing import briefing_pdf
from desktop.pages.packs import balance_bar
from geometry.squares import Square
from operations.aetherium.model.pack import PACK, built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play.seats import to_act
from operations.aetherium.play.state import Play
from operations.aetherium.workshop import editing
from operations.pack_editor import blanks
from operations.pack_editor.balance import MeanScore, verdict
from tests import samples
from tests.desktop.hands import RIGHT, click, command, drag, find, key, press, type_in, words
from tests.desktop.packs.hands import blamed, control, dialog, go, pick, retype


@pytest.fixture
def page(window):
    """With a new Operation on show."""
    command(window, "packs")
    press(window.packs, "New Operation")
    return window.packs


def made(page):
    page.document.commit()
    assert page.document.faults == []
    return page.document.pack.operations[-1]


def add_goal(page, name):
    pick(control(page, "goals"), name)


def ground(page, schema=0):
    """A free square of a Schema."""
    layout = page.form.board.drawing.layout
    free = editing.standing_room(layout)
    return next(at for at in layout.schemas[schema].footprint.squares() if at in free)


def enter_an_escort(page):
    type_in("Night Run")
    press(page, "Drawn here")
    view = page.form.board.view
    press(page, "+ Give a program")
    press(page, "Place it")
    click(view, start := ground(page))
    add_goal(page, "Escort a program")
    corner = page.form.board.drawing.layout.schemas[-1].at
    drag(view, corner, corner.shifted(2, 1))
    key(Qt.Key.Key_Escape)
    add_goal(page, "Delete one marked")
    pick(control(page, "sides", 1, "picking"), "picks for up to")
    retype(control(page, "sides", 1, "point_limit"), 14)
    retype(control(page, "rounds"), 2)
    return start, corner


def test_an_escort_is_entered_and_played_against_the_computer(window, page, qtbot):
    start, corner = enter_an_escort(page)
    operation = made(page)
    (given,), (zone,), goals = operation.programs, operation.zones, operation.goals
    reach, wipe_out, stop = goals
    assert wipe_out.wipes_out and wipe_out.wins
    assert (operation.title, given.player, given.at[0]) == ("Night Run", 1, start)
    assert set(zone.squares) == {corner.shifted(x, y) for x in range(3) for y in range(2)}
    assert (reach.player, reach.what, reach.program) == (1, "is-in", given.program)
    assert (stop.player, stop.what, stop.program) == (2, "deletes", given.program)
    assert (reach.zone, reach.wins, stop.wins) == (zone.id, True, True)
    assert operation.role(2).point_limit == 14

    window.game.presenter.computer.pause = 0
    press(page, "Try")
    document, random = window.game.document, Random(1)
    assert window.current is window.game

    def over():
        return isinstance(document.state, Play) and document.state.outcome is not None

    while not over():
        qtbot.waitUntil(lambda: over() or to_act(document.state) == 1, timeout=60_000)
        if not over():
            document.act(samples.next_action(document.record, random))
    assert document.state.table.operation == operation
    assert document.state.table.seats == (Seat.HUMAN, Seat.EASY)


def test_zones_and_programs_ride_with_their_schemas_and_undo_takes_all_back(window, page):
    fresh = made(page)
    start, corner = enter_an_escort(page)
    view, before = page.form.board.view, made(page)
    page.form.board.toolbox._change(editing.mirrored)
    width, after = before.layout.mat.width, made(page)
    assert Square(width - 1 - corner.x, corner.y) in after.zones[0].squares
    assert after.programs[0].at[0] == Square(width - 1 - start.x, start.y)
    click(view, after.programs[0].at[0], RIGHT)
    assert made(page).programs[0].at == ()
    while made(page) != fresh:
        page.document.undo()
    assert not page.form.board.toolbox.isVisible()


@pytest.mark.parametrize("server", ["Laid by turns", "Drawn here"])
def test_each_goal_to_start_from_is_playable_and_can_be_reworded(page, server):
    press(page, server)
    for name in blanks.FIRST_GOALS:
        add_goal(page, name)
    assert len(made(page).goals) == len(blanks.FIRST_GOALS)
    pick(control(page, "goals", 1, "piece"), "the zone")
    pick(control(page, "goals", 4, "whom"), "enemy Functions")
    pick(control(page, "goals", 4, "many"), "at least 2")
    goals = made(page).goals
    assert goals[1].zone and not goals[1].piece
    assert (goals[4].kind, goals[4].least) == ("function", 2)


def test_a_goal_follows_its_program_and_is_a_fault_without_it(page):
    enter_an_escort(page)
    faction = built_in().factions[1]
    pick(control(page, "programs", 0, "card"), faction.cards[-1].title)
    assert {goal.program for goal in made(page).goals} - {None} == {faction.cards[-1].id}
    press(page.form.errors[(*page.form.binding.route, "programs", 0)].parentWidget(), "×")
    assert [route[-2:] for route in blamed(page)] == [("goals", 0), ("goals", 2)]
    assert not find(page, "Try").isEnabled()


def test_a_new_goal_takes_the_zone_that_nothing_uses_yet(page):
    press(page, "+ Add a zone")
    for _ in range(2):
        add_goal(page, "Hold a zone")
    assert [goal.zone for goal in made(page).goals] == [zone.id for zone in made(page).zones]


def test_a_painted_zone_must_become_relative_when_the_server_is_laid_by_turns(window, page):
    enter_an_escort(page)
    press(page, "Laid by turns")
    assert [route[-2:] for route in blamed(page)] == [("zones", 0)]
    pick(control(page, "zones", 0, "anchor"), "a Pylon")
    pick(control(page, "zones", 0, "whose"), "of player 2")
    assert (made(page).layout, made(page).zones[0].player) == (None, 2)
    press(page, "Try")
    assert window.game.document.state.table.operation == made(page)


def test_the_workshop_begins_an_operation_on_its_server(window):
    command(window, "workshop")
    press(window.workshop, "Fair layout")
    layout = window.workshop.document.layout
    press(window.workshop, "New Operation")
    assert window.current is window.packs
    assert made(window.packs).layout.same_server(layout)
    assert window.workshop.document.layout == layout


def test_the_workshop_makes_a_fair_layout_for_every_operation_that_it_offers(window):
    command(window, "workshop")
    workshop = window.workshop
    for operation in (each for each in built_in().operations if not each.as_drawn):
        pick(workshop.form.operation, operation.title)
        press(workshop, "Fair layout")
        assert (workshop.document.layout.operation, workshop.canvas.faults) == (operation.id, [])


def test_an_unfinished_operation_is_kept_with_what_is_being_typed(window, page):
    enter_an_escort(page)
    press(page, "Laid by turns")  # a fault
    control(page, "sides", 0, "aim").setFocus()
    type_in("Run")
    window.flush()
    kept = PACK.current(page.document.copy.file.read_text("utf-8"))["operations"][-1]
    assert (kept["sides"][0]["aim"], len(kept["zones"][0]["squares"])) == ("Run", 6)


def test_an_operation_is_one_file_that_a_friend_plays(window, page, asked, tmp_path):
    enter_an_escort(page)
    operation, sent = made(page), tmp_path / "sent.toml"
    asked.paths.append(sent)
    press(page, "Send this Operation")
    assert PACK.read(sent).operations == (operation,)
    press(page, "Save")
    asked.answers.append("Add and Play")
    window.open_path(sent)
    press(window.game, "Start")
    assert window.game.document.state.table.operation == operation


def test_the_briefing_has_each_sides_terms(page):
    enter_an_escort(page)
    press(page, "Print")
    assert dialog(page.window()).what.currentText() == "Briefing: Night Run"
    briefing, _ = PdfReader(BytesIO(briefing_pdf(made(page), page.document.pack, "a4"))).pages
    first, second = " ".join(briefing.extract_text().split()).split("PLAYER 2")
    assert "in Exit" in first and "14 points" not in first
    assert "Delete" in second and "14 points" in second


def test_a_balance_test_ends_when_its_operation_is_removed(page, qtbot):
    add_goal(page, "Control Nodes")
    press(page, "Test the balance")
    bar = page.form.balance
    bar.setParent(page)  # so that it outlasts its form, as it may for a moment
    press(page, "Remove")
    qtbot.waitUntil(lambda: not bar.running, timeout=60_000)
    assert bar.scores == []


def test_the_balance_is_tested_in_the_background_until_an_edit(page, qtbot, monkeypatch):
    monkeypatch.setattr(balance_bar, "GAMES", 2)
    add_goal(page, "Survive to the end")
    retype(control(page, "rounds"), 1)
    bar = page.form.balance
    press(page, "Test the balance")
    qtbot.waitUntil(lambda: not bar.running, timeout=60_000)
    assert bar.scores == [0, 0]
    assert f"Player 2: {MeanScore.of([1, 1])}" in words(bar)
    press(page, "Test the balance")
    press(page, "Stop")
    assert not bar.running
    press(page, "Test the balance")
    retype(control(page, "rounds"), 2)
    assert (bar.running, bar.scores) == (False, [])


def test_a_share_has_wilsons_interval():
    assert MeanScore.of([1] * 81 + [0] * 182) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-3)
    assert "player 2" in verdict([1] * 81 + [0] * 182)
    assert "Neither" in verdict([1, 1, 0])


def test_every_built_in_operation_is_shown_and_left_as_it_is(window):
    command(window, "packs")
    page = window.packs
    for index, operation in enumerate(built_in().operations):
        go(page, "operations", index)
        click(page.form.board.view, "M12", RIGHT)
        assert page.form.controls["operations", index, "title"].text() == operation.title
    assert not page.document.dirty


def test_a_prepared_position_has_wounds_losses_ram_control_and_the_cache(page):
    press(page, "Drawn here")
    press(page, "+ Give a program")
    pick(control(page, "programs", 0, "card"), "Riot Grlz")
    pick(control(page, "programs", 0, "waits"), "and enters")
    assert made(page).programs[0].waits
    press(page, "Place it")
    click(page.form.board.view, start := ground(page))
    pick(control(page, "programs", 0, "hurt"), "with 2 stability")
    pick(control(page, "programs", 0, "left"), "with 1 model")
    pick(control(page, "sides", 0, "ram"), "0 RAM")
    pick(control(page, "sides", 0, "holds"), "no Pylon")
    control(page, "cache").click()
    retype(control(page, "cache_at"), "nowhere")
    assert [route[-1] for route in blamed(page)] == ["cache_at"]
    retype(control(page, "cache_at"), str(start).lower())
    operation = made(page)
    (given,), side = operation.programs, operation.role(1)
    assert (given.at, given.stability, given.lost, given.waits) == ((start,), 2, 2, False)
    assert (side.ram, side.holds, operation.cache_at) == (0, "nothing", start)
    press(page, "Place it")
    click(page.form.board.view, start)
    assert (len(made(page).programs[0].at), made(page).programs[0].lost) == (3, 0)


def test_a_form_that_turns_to_another_operation_edits_that_one_alone(page):
    escort = [each.id for each in built_in().operations].index("escort")
    before = made(page)
    go(page, "operations", escort)
    retype(control(page, "rounds"), 9)
    pick(control(page, "programs", 1, "hurt"), "with 3")
    changed = page.document.pack.operations[escort]
    assert (changed.rounds, changed.programs[1].stability, made(page)) == (9, 3, before)
    assert page.form.board.drawing.layout.schemas == changed.layout.schemas
