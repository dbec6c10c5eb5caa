import multiprocessing
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from desktop.pages.game.phases.shifting import handles
from desktop.settings import settings
from geometry.sight import Facing
from geometry.squares import Square
from operations.aetherium.model.layout import Ground
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.model.pack import built_in
from operations.aetherium.model.table import Seat
from operations.aetherium.play import actions, options, wording
from operations.aetherium.play.state import Phase, Play
from operations.aetherium.setup.boot import default_begin
from operations.aetherium.setup.laying import Laying, PlaceSchema
from operations.aetherium.setup.loading import ConfirmLoad, Loading
from resources import FOLDER
from tests.desktop.game.sample import blank
from tests.desktop.hands import (
    CTRL,
    LEFT,
    RIGHT,
    click,
    command,
    find,
    hover,
    key,
    press,
    type_in,
    words,
)

ENTER = Qt.Key.Key_Return


def next_square(page):
    """A plain plan: shoot, else capture, else walk towards the Node. None ends the activation."""
    state, model = page.document.state, page.presenter.person.phase.model
    for option in (*options.shots(state, model), *options.captures(state, model)):
        if not option.fault:
            return option.squares[0]
    node = state.layout.fixtures[0].footprint  # a Pylon, where there is no Node

    def distance(at):
        return at.distance(node.nearest(at))

    free = [at for at, price in options.reach(state, model).items() if not price.ram]
    nearer = [
        at for at in free if distance(at) < distance(model.at) and state.layout.schema_under(at)
    ]
    return min(nearer, key=distance, default=None)


def test_the_tutorial_is_played_to_its_result_by_mouse(window):
    press(window, "Hot-seat game")
    QTest.keyClicks(window.game.boot.operation, "Tutorial")
    press(window.game, "Start")
    page, advice = window.game, set()
    while not (state := page.document.state).outcome:
        advice.add(words(page.game_screen.overlays.coach))
        before = len(page.document.record.steps)
        if state.phase is Phase.ORDERING:
            press(page, "Keep last order" if state.activations else "Show my PAD")
            if not state.activations:
                press(page, "Confirm order")
        elif square := next_square(page):
            click(page.view, square)
        else:
            press(page, "End activation")
        assert len(page.document.record.steps) > before
    assert len(advice) >= 5
    assert wording.why_ended(state.outcome.cause, state.table) in words(page.game_screen.curtain)
    assert "Nodes controlled" in words(page.game_screen.curtain)

    press(page, "Rematch")
    assert page.document.state.layout.same_server(state.table.operation.layout)
    assert page.document.state.activations == 0


def test_a_whole_game_is_played_by_keyboard_alone(window):
    key(ENTER)  # the first tile of Home
    page, random = window.game, Random(2)
    key(ENTER)  # Start
    while not isinstance(state := page.document.state, Play):
        if isinstance(state, Laying):
            size = next(
                size for size, each in page.presenter.person.phase.tray.items() if each.isChecked()
            )
            fitting = [a for a in state.actions() if getattr(a, "size", size) == size]
            action = random.choice(fitting)
        elif page.presenter.person.phase.wanted:
            action = next(
                a
                for a in state.actions()
                if getattr(a, "program", 0) == page.presenter.person.phase.wanted.id
            )
        else:
            action = ConfirmLoad()
        if hasattr(action, "at"):
            type_in(str(action.at))
            key(ENTER)
        else:
            key(ENTER, CTRL)
        made = next(s for s in page.document.record.steps if s.parent.state is state)
        assert blank(made.action) == action
    while not (state := page.document.state).outcome:
        before = len(page.document.record.steps)
        if state.phase is Phase.ORDERING:
            key(ENTER)
            key(Qt.Key.Key_Down, CTRL)
            key(ENTER)
            first, second, *rest = state.side(state.player).order
            assert page.document.record.steps[before].action.programs == (second, first, *rest)
        elif square := next_square(page):
            type_in(str(square))
            key(ENTER)
        else:
            more = (onward := find(page, "Next model")) and onward.isEnabled()
            key(ENTER, CTRL)
            if more:
                continue
        assert len(page.document.record.steps) > before
    assert QApplication.focusWidget() is find(page, "Rematch")


def everything_shown(window):
    texts = [words(window), window.game.log.toPlainText(), window.windowTitle()]
    for widget in window.findChildren(QWidget):
        texts += [widget.toolTip(), widget.accessibleName()] if widget.isVisible() else []
    return texts, window.game.view.board.scenery


def test_nothing_on_screen_depends_on_the_opponents_order(window, start):
    shown = []
    for swap in (False, True):
        page = start("tutorial")
        press(page, "Show my PAD")
        if swap:
            press(page, "Later")
        press(page, "Confirm order")
        order = page.document.state.sides[0].order
        press(page, "Show my PAD")
        shown.append((order, everything_shown(window)))
    assert shown[0][0] != shown[1][0]
    assert shown[0][1] == shown[1][1]


def test_moving_attacking_and_capturing_are_one_click_each(acting):
    page = acting(aemelia="L8", tov="O8")
    state = page.document.state
    shot = next(
        s
        for s in options.shots(state, page.presenter.person.phase.model)
        if s.target.card.id == "tov"
    )
    assert f"{float(shot.chance):.0%}" in hover(page.view, "O8")
    click(page.view, "O8")
    assert page.dice.thrown.faces == page.document.record.steps[-1].action.faces
    hover(page.view, "J6")  # the square under a resting pointer says nothing
    assert "1 CS" in hover(page.view, "M7")
    click(page.view, "M7")
    assert page.presenter.person.phase.model.at == Square.named("M7")
    assert "CS" in hover(page.view, "M9")
    click(page.view, "M9")
    assert page.document.state.control[0] == 1


def test_the_path_lists_its_surcharges_and_a_blocked_line_names_the_block(acting):
    page = acting(aemelia="L9", tov="L8", masque="O9")
    assert "+1" in hover(page.view, "K10")
    page.document.act(actions.OverrideCs(page.presenter.person.phase.model.at, 0))
    page.document.act(actions.OverrideRam(1, 0))
    assert "M9, N9" in hover(page.view, "O9")
    page.document.act(actions.OverrideCs(page.presenter.person.phase.model.at, 1))
    click(page.view, "L12", RIGHT)
    assert page.presenter.person.phase.model.facing is Facing.SOUTH


def test_a_double_click_ends_only_one_activation(window, acting):
    page = acting()
    where = find(page, "End activation").mapTo(window, QPoint(20, 10))
    QTest.mouseDClick(window.windowHandle(), LEFT, pos=where, delay=20)
    assert page.document.state.activations == 2


def test_a_double_click_on_confirm_leaves_the_next_player_to_load(window, start):
    page = start("digital-download", LAYOUT.read(FOLDER / "layouts/digital-download-pipeline.json"))
    press(page, "Place for me")
    while not find(page, "Confirm"):
        press(page, "Place for me")
    first, where = page.document.state.player, find(page, "Confirm").mapTo(window, QPoint(20, 10))
    QTest.mouseDClick(window.windowHandle(), LEFT, pos=where, delay=20)
    state = page.document.state
    assert isinstance(state, Loading) and {model.player for model in state.models} == {first}


def test_an_attack_that_needs_a_move_for_sight_tells_only_the_odds_after_it(acting):
    page = acting(tov="J7", aemelia="F7")
    model = page.presenter.person.phase.model
    for at in (Square(model.at.x + 1, model.at.y + dy) for dy in (-1, 0, 1)):
        page.document.act(actions.OverrideTerrain(at, Ground.OBSTACLE))
    state = page.document.state
    shot = next(s for s in options.shots(state, model) if s.target.card.id == "tov")
    assert shot.fault.rule == "sight"
    said = hover(page.view, shot.target.at)
    assert "First move to" in said and shot.fault.message not in said


def test_a_linked_follower_is_adjusted(acting):
    page = acting("praetorians")
    click(page.view, "J11")
    follower = next(m for m in page.document.state.acting if m.at != Square.named("J11"))
    click(page.view, follower.at)
    click(page.view, "K10")
    assert {str(model.at) for model in page.document.state.acting} == {"J11", "K10"}


def test_an_exe_is_aimed_on_the_board(acting):
    page = acting(aemelia="L6", tov="M6")
    press(page, "Injunction")
    click(page.view, "M6")
    assert [each.id for each in page.document.state.models_of(2, "tov")[0].conditions] == ["lagged"]


def in_motion(page):
    return [
        item for item in page.view.board.items() if item.rotation() or item.pos().manhattanLength()
    ]


@pytest.mark.parametrize("way", [actions.Way.WEST, actions.Way.CLOCKWISE])
def test_a_schema_glides_with_its_riders_and_a_key_skips_it(acting, way):
    page = acting()
    settings().animation = True
    state = page.document.state
    schema = state.layout.schema_under(page.presenter.person.phase.model.at)
    press(page, "Shift")
    assert "RAM" in hover(page.view, handles(state, schema)[way])
    QTest.keyClick(page.view, ENTER)
    assert page.playback.playing
    assert page.presenter.person.phase.model.at != state.acting[0].at
    assert len(in_motion(page)) >= 3  # the Schema, its Pylon and the model
    key(Qt.Key.Key_Escape)
    assert not page.playback.playing
    assert not in_motion(page)


def test_tokens_lie_face_down_until_all_are_laid_and_programs_then_enter(start):
    layout = LAYOUT.read(Path(__file__).parents[2] / "layouts/complete-service-denial.json")
    page = start("service-denial", layout)
    for pylon in layout.pylons:
        assert {chip.text for chip in page.view.board.scenery.chips} <= {"?"}
        click(page.view, pylon.at)
        click(page.view, pylon.at)
    assert sorted(chip.text for chip in page.view.board.scenery.chips) == list("11223344")
    for _ in range(2):
        press(page, "Shuffle")
    while page.document.state.phase is Phase.ENTERING:
        press(page, "Place for me")
    assert page.document.state.acting


def test_undoing_a_roll_asks_and_the_dice_fall_the_same(window, acting, asked):
    page = acting(aemelia="L8", tov="O8")
    click(page.view, "O8")
    struck = page.document.state
    command(window, "undo")
    assert page.document.state == struck
    asked.answers.append("Undo")
    command(window, "undo")
    assert page.document.state != struck
    click(page.view, "O8")
    assert page.document.state == struck


def test_a_log_entry_shows_the_past_and_play_goes_on_from_it(window, acting):
    page = acting()
    click(page.view, "I7")
    then, old = page.document.state, page.document.record
    click(page.view, "J7")
    entry = page.log.document().find("to I7")
    entry.movePosition(QTextCursor.MoveOperation.Left)
    QTest.mouseClick(page.log.viewport(), LEFT, pos=page.log.cursorRect(entry).center())
    assert page.document.state == then
    assert Square.named("I7") in [figure.at for figure in page.view.board.scenery.figures]
    click(page.view, "I8")
    assert page.document.state == then
    press(page, "Play on from here")
    click(page.view, "I8")
    assert page.presenter.person.phase.model.at == Square.named("I8")
    assert old.state.acting[0].at == Square.named("J7")
    assert page.document.record is old and len(page.document.variations()) == 1


@pytest.mark.parametrize("name", ["<b>A&B</b>", "# *x* [y](z)"])
def test_names_are_never_markup(window, start, name):
    page = start(begin=replace(default_begin(built_in(), "tutorial"), names=(name, "Bo")))
    assert name in page.log.toPlainText()
    assert name in window.windowTitle()
    named = [each for each in window.findChildren(QLabel) if name in each.text()]
    assert {each.textFormat() for each in named} == {Qt.TextFormat.PlainText}
    tip = QTextDocument()
    tip.setHtml(page.dice.thrown.toolTip())
    assert name in tip.toPlainText()


def against(level, operation=None):
    return replace(default_begin(built_in(), operation), seats=(Seat.HUMAN, level))


def test_the_computer_answers_and_undo_goes_back_past_it(window, start, qtbot):
    page = start(begin=against(Seat.EASY))
    page.presenter.computer.pause = 0
    click(page.view, "O15")
    assert (page.banner.player, page.presenter.person.question, page.banner.buttons) == (
        2,
        None,
        (),
    )
    qtbot.waitUntil(lambda: len(page.document.state.layout.schemas) == 2, timeout=60_000)
    command(window, "undo")
    assert page.document.state.layout.schemas == ()

    page.document.act(PlaceSchema(9, Square(3, 3)))
    assert page.presenter.computer.thinker.thinking
    page.document.undo()
    assert not page.presenter.computer.thinker.thinking
    with qtbot.waitSignal(page.presenter.adviser.answered, timeout=60_000) as hint:
        command(window, "hint")
    assert hint.args[0].reason in words(window.notice)
    assert page.document.state.layout.schemas == ()


@pytest.mark.parametrize("interruption", ["new-game", "quit"])
def test_a_new_game_or_quitting_stops_the_computer_thinking(window, start, interruption):
    page = start(begin=against(Seat.HARD))
    page.document.act(PlaceSchema(9, Square(3, 3)))
    assert page.presenter.computer.thinker.thinking
    command(window, interruption)
    assert not page.presenter.computer.thinker.thinking


def test_the_computer_thinks_again_when_its_process_is_killed(start, qtbot):
    page = start(begin=against(Seat.EASY))
    before = set(multiprocessing.active_children())
    page.document.act(PlaceSchema(9, Square(3, 3)))
    (worker,) = set(multiprocessing.active_children()) - before
    worker.kill()
    qtbot.waitUntil(lambda: len(page.document.state.layout.schemas) == 2, timeout=60_000)


def test_a_computer_that_cannot_think_says_so_and_can_be_asked_again(start, qtbot, monkeypatch):
    page = start(begin=against(Seat.EASY))
    with monkeypatch.context() as patch:
        patch.setattr("desktop.worker_pool.Worker", Mock(side_effect=OSError))
        page.document.act(PlaceSchema(9, Square(3, 3)))
        qtbot.waitUntil(lambda: bool(find(page, "Try again")))
    press(page, "Try again")
    qtbot.waitUntil(lambda: len(page.document.state.layout.schemas) == 2, timeout=60_000)


def test_the_computer_concedes_a_game_that_it_cannot_win(start, qtbot):
    page = start(begin=against(Seat.EASY, "tutorial"))
    page.presenter.computer.pause = 0
    qtbot.waitUntil(lambda: page.presenter.person.question is not None, timeout=60_000)
    for program in ("masque", "tov"):  # the two that could take the Node back
        page.document.act(actions.OverrideModel(2, program, stability=0))
    page.document.act(actions.OverrideControl(page.document.state.layout.nodes[0].at, 1))
    while not page.document.state.outcome:
        state = page.document.state
        if page.presenter.person.question:
            order = actions.OrderPad(state.side(1).order)
            page.document.act(actions.EndActivation() if state.activation else order)
        else:
            qtbot.waitUntil(lambda state=state: page.document.state is not state, timeout=60_000)
    assert (page.document.state.outcome.winner, page.document.state.activations < 3) == (1, True)
    qtbot.waitUntil(lambda: f"{page.document.state.table.name(2)} resigned" in words(page))
    assert find(page, "Rematch")


def test_two_computers_play_a_game_out_in_the_window(start, qtbot):
    begin = replace(default_begin(built_in(), "tutorial"), seats=(Seat.EASY, Seat.EASY))
    page = start(begin=begin)
    page.presenter.computer.pause = 0
    qtbot.waitUntil(lambda: page.document.state.outcome is not None, timeout=180_000)
    assert find(page, "Rematch")
