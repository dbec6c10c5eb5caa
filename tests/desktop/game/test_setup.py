from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import resources
from desktop.widgets.rules_window import RulesWindow
from geometry.sight import Facing
from geometry.squares import Mat, Square
from operations.aetherium.model import judge
from operations.aetherium.model.layout import Layout, Schema
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.model.pack import built_in
from operations.aetherium.play.state import Play
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.events import Diagnosed, LeftOut
from operations.aetherium.setup.laying import Laying, PlaceSchema
from operations.aetherium.setup.loading import ConfirmLoad, Loading
from operations.aetherium.setup.places import Stage, need_of
from tests.desktop.game.sample import blank
from tests.desktop.hands import (
    CTRL,
    LEFT,
    SHIFT,
    click,
    command,
    drag,
    fault_at,
    find,
    hover,
    key,
    move,
    objections,
    pixel,
    press,
    type_in,
    words,
)

LAYOUTS = Path(__file__).parents[2] / "layouts"


def sample(name):
    return LAYOUT.read(LAYOUTS / f"{name}.json")


def told(page, kind):
    """The words for the first event of a kind."""
    events = ((event, step.state) for step in page.document.record.steps for event in step.events)
    return next(page.document.game.tell(*each) for each in events if isinstance(each[0], kind))


def one_large():
    return Layout(mat=Mat(), schemas=(Schema(9, Square(0, 0)),))


def play_by_mouse(page, action):
    if isinstance(action, ConfirmLoad):
        press(page, "Confirm")
    elif isinstance(action, PlaceSchema):
        QTest.mouseClick(page.presenter.person.phase.tray[action.size], LEFT)
        click(page.view, action.at.shifted(action.size // 2, action.size // 2))
    else:
        if hasattr(action, "program"):
            QTest.mouseClick(page.presenter.person.phase.tray[action.program], LEFT)
        click(page.view, action.at)


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_setup_by_mouse_is_saved_and_reopened(window, asked, tmp_path, seed):
    press(window, "Hot-seat game")
    page, random = window.game, Random(seed)
    page.document.record.seed = seed
    press(page, "Start")
    while not isinstance(state := page.document.state, Play):
        action = state.random_action(random)
        play_by_mouse(page, action)
        made = next(s for s in page.document.record.steps if s.parent.state is state)
        assert blank(made.action) == action
    played = page.document.state
    assert len(played.present) == len(played.models)

    folder = tmp_path / "Spæce 棋"
    folder.mkdir()
    asked.paths += [folder / "server", folder / "game"]
    command(window, "save-layout")
    command(window, "save")
    layout = LAYOUT.read(folder / "server.json")
    assert layout == replace(played.layout, name="Digital Download")
    assert not judge.faults(layout, built_in())
    assert need_of(layout, built_in()) is None

    asked.paths.append(folder / "server.json")
    command(window, "open")
    assert page.boot.choice.preview.scenery.layout == layout
    press(page, "Start")
    assert isinstance(page.document.state, Loading)
    assert page.document.state.layout == layout

    asked.paths.append(folder / "game.aetherium")
    command(window, "open")
    assert page.document.state == played


def test_the_boot_form_settles_names_operation_mat_and_programs(window):
    press(window, "Hot-seat game")
    page, boot = window.game, window.game.boot
    QTest.keyClicks(boot.players[0].name, "Ada")
    QTest.keyClicks(boot.players[1].name, "Bo")
    press(page, "Roll for it")
    chooser = page.document.state.chooser
    assert ("Ada", "Bo")[chooser - 1] in words(page)
    QTest.keyClicks(boot.operation, "System")
    boot.choice.sides.boxes[0].setValue(40)

    avatar, dropped, *_ = boot.players[0].collective.programs
    QTest.keyClick(boot.players[0].picker.cards[avatar], Qt.Key.Key_Space)
    assert objections(page) == {"collective"}
    assert not find(page, "Start").isEnabled()
    for program in (avatar, dropped, "censor"):
        QTest.keyClick(boot.players[0].picker.cards[program], Qt.Key.Key_Space)
    press(page, "Start")

    state = page.document.state
    assert (state.table.names, state.table.operation.id) == (("Ada", "Bo"), "system-purge")
    assert state.layout.mat == Mat(40, 30)
    assert dropped not in [card.id for card in state.table.cards(1)]


@pytest.mark.parametrize(
    ("centre", "rule"),
    [("M11", "shared-edge"), ("H8", "overlap"), ("AC5", "off-mat")],
)
def test_an_illegal_place_is_explained_before_the_click_and_refused(window, start, centre, rule):
    page = start(layout=one_large())
    fault = fault_at(page.view, centre, SHIFT)
    assert fault.rule == rule
    click(page.view, centre, keys=SHIFT)
    assert fault.message in words(window.notice)
    assert not page.view.callout.isVisible()
    assert page.document.state.layout.schemas == one_large().schemas
    press(window.notice, "Read the rule")
    assert "Book" in RulesWindow.of(window).text.toPlainText()


def test_a_piece_is_dragged_from_the_tray(start):
    page = start(layout=one_large())
    small, viewport = page.presenter.person.phase.tray[5], page.view.viewport()
    over = small.mapFromGlobal(viewport.mapToGlobal(pixel(page.view, "L3")))
    QTest.mousePress(small, LEFT)
    move(small, over, LEFT)
    assert page.view.square == Square.named("L3")
    QTest.mouseRelease(small, LEFT, pos=over)
    assert page.document.state.layout.schemas[-1].unnamed == Schema(5, Square.named("J1"))


def test_a_typed_square_is_the_top_left_of_the_piece(start):
    page = start(layout=one_large())
    type_in("j2")
    key(Qt.Key.Key_Down)
    key(Qt.Key.Key_Return)
    assert page.document.state.layout.schemas[-1].unnamed == Schema(7, Square.named("J3"))


def test_a_small_mat_goes_through_left_out_added_and_crowded(start):
    page = start("system-purge", Layout(mat=Mat(9, 9), schemas=(Schema(7, Square(0, 0)),)))
    assert told(page, LeftOut) in page.log.toPlainText()
    click(page.view, "A1")
    assert page.document.state.need.spacing == 5
    assert fault_at(page.view, "D4").rule == "spacing"
    click(page.view, "G7")
    assert page.document.state.layout.pylons[-1].crowded

    layout = sample("complete-service-denial")
    unfinished = Layout(
        mat=layout.mat, schemas=layout.schemas[:7], nodes=layout.nodes, pylons=layout.pylons[:3]
    )
    page = start("service-denial", unfinished)
    assert page.document.state.need.stage is Stage.ADDED_SCHEMA
    assert page.banner.player == 2
    assert fault_at(page.view, "L10", SHIFT).rule == "added-schema"
    click(page.view, "T8")
    assert (page.banner.player, page.document.state.need.stage) == (2, Stage.PYLON)
    fault = fault_at(page.view, "T6", SHIFT)
    assert (fault.rule, [*map(str, fault.span)]) == ("spacing", ["T6", "AA4"])


def test_models_are_rearranged_before_confirming(start):
    page = start("critical-node", Layout(mat=Mat(), schemas=()))
    while isinstance(page.document.state, Laying):
        press(page, "Place for me")
    press(page, "Place for me")
    state = page.document.state
    assert not state.unloaded()
    avatar = state.models[0]
    lifted, _ = state.apply(next(a for a in state.actions() if getattr(a, "at", 0) == avatar.at))
    to = next(a.at for a in lifted.actions() if hasattr(a, "program") and a.at != avatar.at)
    steps = list(page.document.record.steps)
    drag(page.view, avatar.at, state.layout.nodes[0].at)
    click(page.view, avatar.at)
    key(Qt.Key.Key_Escape)
    assert page.document.record.steps == steps
    assert len(page.view.board.scenery.figures) == len(state.models)
    drag(page.view, avatar.at, to)
    assert page.document.state.squares_of(avatar.card) == [to]
    press(page, "Confirm")
    assert page.document.state.player == 2


def test_undo_and_redo_walk_the_whole_setup(window, start, asked):
    page = start()
    press(page, "Finish for both")
    final, log = page.document.state, page.log.toPlainText()
    assert isinstance(final, Play)
    asked.answers.append("Undo")
    while page.document.can_undo:
        command(window, "undo")
    assert find(page, "Start")
    assert page.log.toPlainText() == ""
    while page.document.can_redo:
        command(window, "redo")
    assert (page.document.state, page.log.toPlainText()) == (final, log)


def test_undoing_the_start_shows_the_choices_that_were_made(window, start, asked):
    begin = replace(default_begin(built_in(), "tutorial"), names=("Ada", "Bo"))
    for made in (
        begin,
        replace(default_begin(built_in(), "server-control", one_large()), names=("C", "D")),
    ):
        page = start(begin=made)
        asked.answers.append("Undo")
        page.document.rewind(1)
        command(window, "undo")
        press(page, "Start")
        assert page.document.record.steps[0].action == made


def test_an_empty_mat_is_not_saved_over_the_layout_that_was_opened(window, tmp_path):
    (path := tmp_path / "mine.json").write_text(
        text := (LAYOUTS / "edge-of-three.json").read_text()
    )
    window.open_path(path)
    press(window.game, "Lay it by turns")
    command(window, "save-layout")
    assert path.read_text() == text


@pytest.mark.parametrize("typed", ["j29x", "j39", "12"])
def test_enter_does_nothing_after_a_name_that_is_no_square(start, typed):
    page = start()
    type_in("j9")
    type_in(typed)
    key(Qt.Key.Key_Return)
    assert page.document.state.layout.schemas == ()


def test_a_piece_just_placed_is_not_covered_by_the_next_preview(start):
    page = start()
    click(page.view, "O15")
    page.view.point_at(None)
    assert hover(page.view, "O15") == ""
    assert fault_at(page.view, "O16").rule == "overlap"


def test_the_form_says_when_a_layout_does_not_fit_the_operation(window):
    window.open_path(LAYOUTS / "complete-service-denial.json")
    assert find(window.game, "Start").isEnabled()
    QTest.keyClicks(window.game.boot.operation, "System")
    assert objections(window.game) == {"schema-pool"}
    assert not find(window.game, "Start").isEnabled()


def test_real_dice_are_typed_in(window):
    press(window, "Hot-seat game")
    page = window.game
    page.dice.real.click()
    press(page, "Start")
    type_in("3 13")
    key(Qt.Key.Key_Return)
    assert "13" in page.dice.problem.text()
    key(Qt.Key.Key_Backspace)
    QTest.mouseClick(page.dice.roll_button, LEFT)
    assert page.document.record.steps[-1].action.faces == (3, 1)
    assert told(page, Diagnosed) in page.log.toPlainText()


def test_a_placement_that_dooms_the_pylons_is_warned_of_and_allowed(start):
    four = tuple(Schema(5, Square(x, y)) for x in (0, 5) for y in (0, 5))
    page = start("system-purge", Layout(mat=Mat(10, 10), schemas=four))
    assert "crowded" not in hover(page.view, "A1")
    assert fault_at(page.view, "E5").rule == "dead-end"
    click(page.view, "E5")
    assert page.document.state.need.dead_end


def test_the_librarys_copy_of_the_tutorial_places_its_programs(start):
    path = resources.FOLDER / "layouts" / "tutorial-first-contact.json"
    assert isinstance(start("tutorial", LAYOUT.read(path)).document.state, Play)


@pytest.mark.parametrize(("centre", "placed"), [("N4", "J1"), ("O6", "J3"), ("P6", None)])
def test_a_schema_snaps_to_a_legal_place_within_two_squares(start, centre, placed):
    page = start(layout=one_large())
    click(page.view, centre)
    snapped = [str(schema.at) for schema in page.document.state.layout.schemas[1:]]
    assert snapped == [placed] * bool(placed)


def test_a_model_is_faced_as_it_is_loaded_by_a_drag_or_by_keys(start):
    page = start("critical-node")
    while isinstance(page.document.state, Laying):
        press(page, "Place for me")

    def free_square():
        state = page.document.state
        return next(
            a.at
            for a in state.actions()
            if getattr(a, "program", 0) == page.presenter.person.phase.wanted.id
        )

    drag(page.view, first := free_square(), first.shifted(0, 2))
    type_in(str(second := free_square()))
    key(Qt.Key.Key_Left, CTRL)
    key(Qt.Key.Key_Return)
    while not isinstance(page.document.state, Play):
        page.document.act(page.document.state.random_action(Random(1)))
    facings = [page.document.state.model_at(at).facing for at in (first, second)]
    assert facings == [Facing.SOUTH, Facing.WEST]
