import re
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from desktop.pages.requests import EditLayout
from desktop.settings import folder
from geometry.squares import Mat
from operations.aetherium.model.layout import Ground, Terrain
from operations.aetherium.model.layout_file import LAYOUT
from operations.aetherium.setup.places import need_of
from operations.aetherium.workshop.share_code import from_code
from tests.desktop.workshop.conftest import Hands
from tests.operations.aetherium.workshop.servers import PACK, at, laid, random_layout

Key, RIGHT = Qt.Key, Qt.MouseButton.RightButton
TOO_CLOSE = laid(large="A1", medium="J1", node="A1", one="I1")


def measured(hands):
    return re.findall(r"[A-Z]*\d+", hands.page.view.callout.text())


def texts(widget):
    QApplication.processEvents()
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]


def test_pieces_go_down_in_any_order_and_undo_is_exact(hands):
    history = [hands.layout]
    for tool, square in [("P2 Pylon", "K3"), ("Node", "B2"), ("Large Schema", "E5")]:
        hands.press(tool)
        hands.click(square)
        history.append(hands.layout)
    assert hands.layout == laid(two="K3", node="B2", large="A1")
    assert len(hands.page.canvas.faults) == 1 and "1" in hands.page.banner.title.text()
    for earlier in history[-2::-1]:
        hands.page.document.undo()
        assert hands.layout == earlier
    assert not hands.page.document.can_undo and not hands.page.document.dirty
    for later in history[1:]:
        hands.page.document.redo()
        assert hands.layout == later


def test_a_piece_is_dragged_from_the_toolbox_and_a_double_click_adds_one(hands, qtbot):
    tool = hands.button("Small Schema")
    drop = tool.mapFromGlobal(hands.viewport.mapToGlobal(hands.point("H8")))
    qtbot.mousePress(tool, Qt.MouseButton.LeftButton)
    qtbot.mouseRelease(tool, Qt.MouseButton.LeftButton, pos=drop)
    hands.click("H8")
    assert hands.layout == laid(small="F6")


@pytest.mark.parametrize("zoom", [0.6, 1, 1.7])
def test_a_piece_stays_put_when_grabbed_and_lands_by_the_pointers_travel(hands, zoom):
    start = laid(small="K11", one="M13", resistor="L12")
    hands.open(start)
    hands.page.view.zoom_by(zoom)
    for corner, within in product(("K11", "O11", "K15", "O15"), ((0.2, 0.2), (0.75, 0.75))):
        grip = hands.point(corner, within)
        hands.drag(grip, grip + QPoint(1, 1))
        hands.keys(Key.Key_Escape)
        assert hands.layout == start and not hands.page.document.can_undo
        hands.drag(grip, hands.point(str(at(corner).shifted(3, -2))))
        assert hands.layout == laid(small="N9", one="P11", resistor="O10")
        hands.page.document.undo()


def test_riders_stay_with_their_own_schema_through_an_overlap(hands):
    start = laid(medium="A1 H1", one="F2", two="I5")
    hands.open(start)
    hands.drag("N7", "J7")
    hands.drag("J7", "N7")
    assert hands.layout == start


def test_removing_a_schema_takes_its_riders_and_undo_returns_them(hands):
    hands.open(TOO_CLOSE)
    hands.press("Remove")
    hands.hover("E5")
    assert str(TOO_CLOSE.schemas[0]) in hands.page.view.callout.text()
    hands.click("E5")
    assert hands.layout == laid(medium="J1")
    hands.page.document.undo()
    hands.click("I1", RIGHT)
    assert hands.layout == laid(large="A1", medium="J1", node="A1")


def test_undo_or_escape_with_a_piece_in_hand_puts_it_back(hands):
    hands.open(laid(small="A1"))
    hands.drag("C3", "D3")
    for drop in (lambda: hands.keys(Key.Key_Escape), hands.page.document.undo):
        hands.click("C3")
        assert hands.page.view.board.scenery.layout.schemas == ()
        drop()
        before = hands.layout
        hands.click("T20")
        assert hands.layout == before == hands.page.view.board.scenery.layout


def test_a_quick_stroke_leaves_no_gaps_is_one_step_and_rubs_out(hands):
    hands.open(laid(small="A1", one="C2"))
    hands.press("Obstacle")
    hands.drag("A2", "H2")
    assert hands.layout == laid(small="A1", one="C2", obstacle="A2 B2 D2 E2")
    hands.drag("B2", "D2")
    assert hands.layout == laid(small="A1", one="C2", obstacle="A2 E2")
    hands.page.document.undo()
    hands.page.document.undo()
    assert hands.layout.terrain == ()


def test_the_keyboard_alone_adds_moves_and_removes(hands, qtbot):
    hands.page.view.setFocus()
    qtbot.keyClick(hands.page.view, Key.Key_L, Qt.KeyboardModifier.AltModifier)
    hands.keys("C4", Key.Key_Return)
    assert hands.layout == laid(large="C4")
    hands.keys(Key.Key_Escape, "D5", Key.Key_Return, Key.Key_Right, Key.Key_Return)
    assert hands.layout == laid(large="D4")
    hands.keys(Key.Key_Delete)
    assert hands.layout == laid()


def test_tab_reaches_every_control_and_each_has_a_name(hands, qtbot):
    hands.open(TOO_CLOSE)
    qtbot.waitUntil(lambda: bool(hands.page.faults.mends))
    reached = []
    for _ in range(40):
        qtbot.keyClick(QApplication.focusWidget(), Key.Key_Tab)
        reached.append(QApplication.focusWidget())
    page = hands.page
    wanted = [page.view, page.form.name, *page.form.sides.boxes, *page.faults.mends]
    assert {*wanted, hands.button("Rotate"), hands.button("Share")} <= set(reached)
    for widget in reached:
        assert widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())


def test_a_fault_is_listed_at_once_and_mended_in_one_click(hands, qtbot):
    hands.open(TOO_CLOSE)
    message = "The Pylon at I1 is 7 squares from the Node at A1; it must be 8 or more."
    assert message in texts(hands.page.faults)
    assert not hands.button("Play").isEnabled()
    qtbot.waitUntil(lambda: "Move the Pylon at I1 to J1." in texts(hands.page.faults))
    hands.press("Mend")
    assert not hands.page.faults.isVisible()
    hands.press("Play")
    (request,) = hands.page.host.requests
    assert request.layout == laid(large="A1", medium="J1", node="A1", one="J1")


def test_the_ruler_counts_king_moves_from_a_nodes_nearest_square(hands):
    hands.open(TOO_CLOSE)
    hands.press("Ruler")
    hands.drag("A1", "I9")
    assert measured(hands) == ["B2", "I9", "7"]
    hands.click("C3")
    hands.hover("K5")
    assert measured(hands) == ["C3", "K5", "8"]
    assert not hands.page.document.can_undo


def test_the_form_and_the_whole_server_buttons(hands, qtbot):
    hands.open(laid(Mat(20, 11), large="A1"))
    hands.press("Mirror")
    hands.press("Rotate")
    assert hands.layout == laid(Mat(11, 20), large="C12")
    width, height = hands.page.form.sides.boxes
    assert (width.value(), height.value()) == (11, 20)
    width.selectAll()
    qtbot.keyClicks(width, "21\r")
    hands.press("Centre")
    qtbot.keyClicks(hands.page.form.name, "<b>A&B</b>")
    hands.page.document.commit()
    assert hands.layout == laid(Mat(21, 20), name="<b>A&B</b>", large="G6")
    hands.page.document.undo()
    assert hands.page.form.name.text() == hands.layout.name == ""


@pytest.mark.parametrize("operation", [None, "tutorial", "service-denial"])
def test_the_buttons_make_a_fair_server_and_scatter_terrain(hands, operation):
    hands.open(laid(operation=operation, name="Mine"))
    hands.page.form.random = Random(1)
    hands.press("Fair layout")
    first = hands.layout
    hands.press("Fair layout")
    hands.press("Scatter terrain")
    assert hands.layout.terrain and hands.layout.schemas != first.schemas
    assert (hands.layout.name, hands.layout.operation) == ("Mine", operation or "critical-node")
    assert not (hands.page.canvas.faults or need_of(hands.layout, PACK))
    verdict = hands.page.canvas.fairness.verdict()
    assert verdict.even and hands.page.fairness_panel.verdict.text() == verdict.sentence


def test_a_mat_too_small_to_generate_on_changes_nothing(hands, qtbot):
    hands.open(laid(Mat(9, 9), small="A1"))
    hands.press("Fair layout")
    assert "9×9" in hands.page.host.said[0] and not hands.page.document.can_undo


def test_the_fairness_panel_gives_costs_chokes_and_a_heat_map(hands, qtbot):
    hands.open(laid(large="A1 J7", node="K8", one="A1", two="R15"))
    scales = hands.page.fairness_panel
    assert re.findall(r"\d+", scales.verdict.text()) == [
        "2",
        "2",
        "6",
    ]  # who, for what, against what
    cells = texts(scales)
    assert cells[cells.index(str(hands.layout.nodes[0])) :][1:3] == ["6", "2"]
    qtbot.waitUntil(lambda: re.findall(r"[A-Z]*\d+", scales.chokes.text()) == ["I7", "J9", "3"])
    qtbot.mouseClick(scales.switches["heat"], Qt.MouseButton.LeftButton, pos=QPoint(6, 10))
    image = hands.viewport.grab().toImage()
    blue, orange = (image.pixelColor(hands.point(name, (0.2, 0.2))) for name in ("C3", "P13"))
    assert blue.blue() > blue.red() and orange.red() > orange.blue()


def test_unsaved_work_is_saved_kept_or_discarded_as_the_player_says(hands, asked):
    page = hands.page
    hands.open(TOO_CLOSE)
    assert page.document.may_leave() and not asked.messages
    hands.press("Mirror")
    mirrored = hands.layout
    assert not page.document.may_leave() and hands.layout == mirrored
    asked.answers = ["Save"]
    asked.paths = [folder("layouts") / "gone" / "a.json"]
    assert not page.document.may_leave() and page.document.dirty and "a.json" in asked.messages[-1]
    asked.answers, asked.names = ["Save"], ["Spæce 棋"]
    mirrored = replace(mirrored, name="Spæce 棋")
    assert page.document.may_leave() and not page.document.dirty
    assert LAYOUT.read(folder("layouts") / "Spæce 棋.json") == mirrored
    hands.press("Clear")
    asked.answers = ["Discard"]
    assert page.document.may_leave() and hands.layout == mirrored


def test_every_item_of_the_share_menu_but_print(window, qtbot, asked, tmp_path):
    window.go(EditLayout(random_layout(0), None, PACK))
    hands = Hands(qtbot, window.workshop)
    actions = {a.text().replace("&", ""): a for a in hands.button("Share").menu().actions()}
    actions.pop("Copy Share Code").trigger()
    assert from_code(QGuiApplication.clipboard().text()) == hands.layout
    actions.pop("Copy as Picture").trigger()
    assert QGuiApplication.clipboard().image().width() > 1000
    for number, text in enumerate(t for t in actions if t and not t.startswith("Print")):
        asked.paths = [tmp_path / str(number)]
        actions[text].trigger()
        assert str(tmp_path / str(number)) in window.notice.text.text()
    written = sorted(path.name for path in tmp_path.glob("[0-9]*"))
    assert written == ["0.pdf", "1.pdf", "2.png", "3.svg", "4.dd2vtt"]
    QGuiApplication.clipboard().clear()


def test_nothing_is_clipped_in_a_small_window(hands, qtbot):
    hands.open(laid(operation="service-denial", large="A1 B2", node="A1 C3", one="AA10", two="Z30"))
    qtbot.waitUntil(lambda: bool(hands.page.faults.mends))
    assert hands.page.minimumSizeHint().width() <= 800
    for panel in (hands.page.toolbox, hands.page.form.parentWidget()):
        QApplication.processEvents()
        assert panel.width() <= panel.parentWidget().width()


def test_a_piece_in_hand_is_still_in_what_is_shared(window, qtbot, asked, tmp_path):
    window.go(EditLayout(laid(large="A1"), None, PACK))
    hands, pictures = Hands(qtbot, window.workshop), []
    for name in ("down.svg", "in-hand.svg"):
        asked.paths = [tmp_path / name]
        window.menus.actions["export"].trigger()
        pictures.append((tmp_path / name).read_bytes())
        hands.click("E5")
    assert pictures[0] == pictures[1]


def test_among_much_terrain_a_hover_is_still_judged_and_chokes_wait_to_be_asked(hands, qtbot):
    layout = laid(Mat(50, 50), large="A1", medium="J7")
    strewn = (Terrain(square, Ground.RESISTOR) for square in layout.mat.squares() if square.y > 14)
    hands.open(replace(layout, terrain=tuple(strewn)))
    hands.press("Small Schema")
    hands.hover("E5")
    assert hands.page.view.callout.isVisible()
    qtbot.wait(200)
    assert not hands.page.canvas.chokes
    hands.page.fairness_panel.switches["chokes"].click()
    qtbot.waitUntil(lambda: [choke.width for choke in hands.page.canvas.chokes] == [3])
