import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.board import marks
from desktop.board.camera import MAX_ZOOM
from desktop.board.scene import Layer
from desktop.board.scenery import Figure, Scenery
from desktop.board.view import BoardView, Tool
from desktop.settings import settings
from geometry.squares import Mat, Square
from operations.aetherium.model.layout import Layout, Schema
from operations.aetherium.model.pack import built_in
from tests.desktop.hands import CTRL, LEFT, NONE, RIGHT, move, pixel

PLAIN = Qt.KeyboardModifier.NoModifier
LAYOUT = Layout(mat=Mat(), schemas=(Schema(9, Square(10, 10)),))
MIDDLE = Square(14, 14)


class Watcher(Tool):
    hovered = released = asked = None

    def hover(self, square):
        self.hovered = square

    def release(self, square):
        self.released = square

    def secondary(self, square):
        self.asked = square


@pytest.fixture
def view(qtbot):
    view = BoardView()
    qtbot.addWidget(view)
    view.resize(700, 600)
    view.show()
    view.present(Scenery(LAYOUT))
    view.use(Watcher())
    return view


def wheel(view, pixels=(0, 0), angle=(0, 0), keys=PLAIN, phase=Qt.ScrollPhase.NoScrollPhase):
    at = QPointF(200, 150)
    event = QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), NONE, keys, phase, False)
    QApplication.sendEvent(view.viewport(), event)


def pinch(view, amount):
    at, kind = QPointF(200, 150), Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        view.viewport(), QNativeGestureEvent(kind, device, 2, at, at, at, amount, QPointF())
    )


@pytest.mark.parametrize("factor", [0.4, 1, 1.37, 4])
def test_the_drop_is_the_preview_at_every_zoom(view, factor):
    view.zoom_by(factor)
    for corner in ((0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8)):
        point = view.mapFromScene(QPointF(*MIDDLE) + QPointF(*corner))
        move(view.viewport(), point)
        QTest.mouseClick(view.viewport(), LEFT, pos=point)
        assert view.tool.released == view.tool.hovered == MIDDLE
    ratio = view.devicePixelRatio()
    assert ratio == float(os.environ.get("QT_SCALE_FACTOR", ratio))
    assert view.grab().width() == round(view.width() * ratio)


def test_pieces_are_sharp(view):
    """An active model's pale rim meets its base within two of the screen's own pixels."""
    figure = Figure(0, 2, built_in().factions[0].cards[1], MIDDLE, active=True)
    view.present(Scenery(LAYOUT, figures=(figure,)))
    view.zoom_by(6)
    picture, ratio = view.grab().toImage(), view.devicePixelRatio()
    edge = view.mapFromScene(QPointF(MIDDLE.x + 0.05, MIDDLE.y + 0.4)) * ratio
    across = [picture.pixelColor(edge.x() + dx, edge.y()).lightness() for dx in range(-3, 3)]
    assert min(across) < 100 and max(across) > 200
    assert sum(100 <= each <= 200 for each in across) <= 2


@pytest.mark.parametrize("scale", ["1.5", "2"])
def test_the_same_holds_on_hidpi_screens(scale):
    words = [sys.executable, "-m", "pytest", "-q", __file__, "-k", "every_zoom or are_sharp"]
    environment = os.environ | {"QT_SCALE_FACTOR": scale}
    done = subprocess.run(
        words, env=environment, cwd=Path(__file__).parents[2], capture_output=True
    )
    assert done.returncode == 0, done.stdout.decode()


@pytest.mark.parametrize(
    "scroll",
    [
        {"pixels": (30, -20), "angle": (0, -120), "phase": Qt.ScrollPhase.ScrollUpdate},
        {"angle": (60, -40)},
    ],
)
def test_a_trackpad_pans(view, scroll):
    zoom, before = view.zoom, pixel(view, MIDDLE)
    wheel(view, **scroll)
    assert view.zoom == zoom
    assert pixel(view, MIDDLE) - before == QPoint(30, -20)


@pytest.mark.parametrize(
    "gesture",
    [
        lambda view, way: wheel(view, angle=(0, 120 * way)),
        lambda view, way: wheel(view, (0, 60 * way), (0, 60 * way), CTRL),
        lambda view, way: wheel(view, (0, 30 * way), (0, 120 * way)),  # a notch on macOS or Wayland
        lambda view, way: wheel(view, (0, 20 * way), (0, 90 * way)),  # a high-resolution wheel
        lambda view, way: pinch(view, 0.2 * way),
    ],
)
def test_wheel_and_pinch_zoom_about_the_pointer_within_bounds(view, gesture):
    zoom, held = view.zoom, view.to_scene(QPointF(200, 150))
    gesture(view, 1)
    assert view.zoom > zoom
    assert (view.to_scene(QPointF(200, 150)) - held).manhattanLength() < 0.1
    for way, bound in ((1, MAX_ZOOM), (-1, zoom / 2)):
        for _ in range(60):
            gesture(view, way)
        assert view.zoom == pytest.approx(bound)
    QTest.keyClick(view, Qt.Key.Key_Home)
    assert view.zoom == zoom


@pytest.mark.parametrize(("setting", "zooms"), [("zoom", True), ("pan", False)])
@pytest.mark.parametrize("phase", [Qt.ScrollPhase.NoScrollPhase, Qt.ScrollPhase.ScrollUpdate])
def test_a_setting_decides_for_a_device_that_cannot_be_told(view, setting, zooms, phase):
    settings().scrolling, zoom = setting, view.zoom
    wheel(view, angle=(0, 120), phase=phase)
    assert (view.zoom > zoom, view.steered) == (zooms, True)


def test_a_square_typed_in_another_script_gets_advice_and_is_not_acted_on(view):
    QTest.keyClicks(view, "m9")
    for letter in "ь3":
        QApplication.sendEvent(view, QKeyEvent(QKeyEvent.Type.KeyPress, 0, PLAIN, letter))
        assert "Latin" in view.callout.text()
    QTest.keyClick(view, Qt.Key.Key_Return)
    assert view.tool.released is None


def test_a_right_drag_and_the_keys_pan_but_never_lose_the_mat(view):
    before = pixel(view, MIDDLE)
    QTest.mousePress(view.viewport(), RIGHT, pos=QPoint(100, 100))
    move(view.viewport(), QPoint(140, 90), RIGHT)
    QTest.mouseRelease(view.viewport(), RIGHT, pos=QPoint(140, 90))
    assert pixel(view, MIDDLE) - before == QPoint(40, -10)
    assert view.tool.asked is None
    for _ in range(50):
        QTest.keyClick(view, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert 0 < pixel(view, Square(29, 14)).x() < 100


def test_typing_a_square_leaves_a_fitted_board_where_it_was(view):
    view.present(Scenery(LAYOUT), subject=QRectF(9, 9, 11, 11))
    before = pixel(view, MIDDLE)
    QTest.keyClicks(view, "o15")  # by way of O1, which is out of sight
    assert (view.square, pixel(view, MIDDLE)) == (MIDDLE, before)


def test_tabbing_to_the_board_shows_the_cursor(view):
    QTest.keyRelease(view, Qt.Key.Key_Tab)
    assert view.square == Square(15, 15)
    assert any(item.zValue() == Layer.CURSOR for item in view.board.items())


def test_the_cursors_square_is_announced(view, monkeypatch):
    said = []
    monkeypatch.setattr("desktop.board.view.announce", lambda _, text: said.append(text))
    QTest.keyClicks(view, "ab12")
    QTest.keyClick(view, Qt.Key.Key_Left)
    assert [text.strip() for text in said[-2:]] == ["AB12.", "AA12."]


def test_owner_legal_illegal_and_last_move_differ_in_shape(view):
    view.zoom_by(3)
    card = built_in().factions[0].cards[1]

    def shape(scenery, draw=None):
        """Which pixels stand out in greyscale."""
        view.present(scenery)
        view.board.overlay(Layer.MARKS, draw)
        corner, side = view.mapFromScene(QPointF(*MIDDLE) - QPointF(0.1, 0.1)), int(view.zoom * 1.2)
        grey = view.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
        points = [corner + QPoint(x, y) for x in range(side) for y in range(side)]
        return {index for index, at in enumerate(points) if grey.pixelColor(at).red() > 135}

    shapes = [
        *(shape(Scenery(LAYOUT, figures=(Figure(0, p, card, MIDDLE),))) for p in (1, 2)),
        shape(Scenery(LAYOUT), lambda painter: marks.draw_lit(painter, [MIDDLE])),
        shape(Scenery(LAYOUT), lambda painter: marks.draw_crossed(painter, [MIDDLE])),
        shape(Scenery(LAYOUT, last=(MIDDLE,))),
    ]
    assert all(shapes)
    assert all(len(a ^ b) > 0.12 * len(a | b) for a, b in combinations(shapes, 2))
