"""The board on screen: it turns mouse and keys into squares, and hands them to one tool."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from math import floor

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsView, QWidget

from desktop.board import ink, marks
from desktop.board.callout import Callout
from desktop.board.camera import NOTCH, Camera, pans
from desktop.board.items import Draw
from desktop.board.rulers import draw_coordinates
from desktop.board.scene import BoardScene, Layer
from desktop.board.scenery import Scenery
from desktop.widgets.parts import announce, em
from geometry.sight import STEPS, Facing, crossed
from geometry.squares import Footprint, Square
from operations.core.rules import Fault

_Key, _Button, _Held = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier
_ARROWS = {
    _Key.Key_Left: Facing.WEST,
    _Key.Key_Right: Facing.EAST,
    _Key.Key_Up: Facing.NORTH,
    _Key.Key_Down: Facing.SOUTH,
}
_DRAG = 4  # pixels that a click may slip


class Tool:
    """What the pointer does. Enter and Space are a press and a release on the cursor's square."""

    # How far right and down of a piece's own square the pointer holds it.
    grip = 0
    even = False  # the piece has no middle square, so the pointer holds it where four meet
    home: Square | None = None  # where the keyboard's cursor starts

    def named(self, square: Square) -> Square:
        """The square that a click on this one means."""
        return square.shifted(-self.grip, -self.grip)

    def stops(self) -> Iterable[Square]:
        """The squares most worth a click, for Page Down to visit."""
        return ()

    def start(self) -> None:
        """Draw whatever does not follow the pointer."""

    def hover(self, square: Square) -> None:
        """Preview a click. The last preview and callout are already cleared."""

    def press(self, square: Square) -> None: ...

    def release(self, square: Square) -> None: ...

    def secondary(self, square: Square) -> None:
        """A right click, or Delete."""

    def face(self, facing: Facing) -> None:
        """Handle Ctrl with an arrow."""

    def turn(self, quarters: int) -> bool:
        """Handle the wheel, or Ctrl with left or right. False if nothing in hand turns."""
        return False

    def cancel(self) -> None:
        """Handle Escape."""


class BoardView(Camera):
    cleared = Signal()  # of a preview

    def __init__(self) -> None:
        self.board = BoardScene()
        super().__init__(self.board)
        self.board.setParent(self)
        self.tool = Tool()
        self.square: Square | None = None  # under the pointer, or the keyboard's cursor
        self.by_key = False
        self._typed = ""
        self._astray = False  # what was typed names no square, so Enter must not act
        self._rested: Square | None = None
        self._redrawing = self._pressed = False
        self._grabbed: QPoint | None = None
        self._panned = False
        self._wheeled = 0  # short of a whole notch
        self._pointer: QPointF | None = None
        self.detailed = False  # Shift is held: no snapping, and every cost on show
        self._drawn: dict[Layer, Draw | None] = {}
        self._borrowed: set[Layer] = set()
        self.callout = Callout(self)
        self.passing: list[QWidget] = []  # they lie over the board only for a moment
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.valueChanged.connect(self._scrolled)
        self.glide.finished.connect(self._scrolled)
        self.setAccessibleName("Board")
        self.setAccessibleDescription(
            "Arrow keys, Page Down or a typed square move the cursor; Enter acts."
        )
        self.setMouseTracking(True)
        self.setMinimumSize(em(14), em(12))
        # The scene covers every pixel, so nothing beneath it need be painted first.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)

    def show_scenery(self, scenery: Scenery) -> None:
        """Show a scenery, and move the camera only if the mat has changed."""
        resized = scenery.layout.mat != self.board.mat
        self.board.present(scenery)
        if resized:
            self.resetCachedContent()
            self.frame(QRectF(0, 0, *scenery.layout.mat))
            self.fit()

    def present(self, scenery: Scenery, subject: QRectF | None = None) -> None:
        """Show a scenery and frame it. `subject` is what Fit shows, if not the whole mat."""
        self.show_scenery(scenery)
        self.frame(subject or QRectF(0, 0, *scenery.layout.mat))

    def stage(self, scenery: Scenery | None) -> None:
        """A passing moment, in which nothing is previewed; or with None, come back."""
        self.board.stage(scenery)
        if self._rested is None:
            self.preview()

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self._borrowed.clear()
        for layer in (Layer.LIT, Layer.MARKS):
            self.draw(layer, None)
        tool.start()
        self.preview()

    def draw(self, layer: Layer, draw: Draw | None) -> None:
        """Draw on a layer for as long as the tool is in use."""
        self._drawn[layer] = draw
        self.board.overlay(layer, draw)

    def draw_for_now(self, layer: Layer, draw: Draw | None) -> None:
        """Draw in place of what a layer holds, until the pointer moves on."""
        self._borrowed.add(layer)
        self.board.overlay(layer, draw)

    def say(
        self,
        text: str,
        beside: Footprint,
        colour: QColor = ink.FAINT,
        clear_of: Iterable[Square] = (),
    ) -> None:
        """Words next to some squares, until the pointer moves. They keep off the pieces."""
        around = Footprint(beside.at.shifted(-1, -1), beside.size + 2)
        self.say_at(text, self._pixels(beside), colour, clear_of, (self._pixels(around), 1.5))

    def _pixels(self, footprint: Footprint) -> QRect:
        return self.mapFromScene(ink.box(footprint)).boundingRect()

    def say_at(
        self,
        text: str,
        near: QRect,
        colour: QColor,
        clear_of: Iterable[Square],
        *avoided: tuple[QRect, float],
    ) -> None:
        """Show words next to some pixels, until the pointer moves."""
        scenery = self.board.scenery
        pieces = [
            # Until there are models, the Schemas are what a player needs to see.
            *(f.footprint for f in scenery.figures or scenery.layout.schemas),
            *(f.footprint for f in scenery.layout.fixtures),
        ]
        avoid = [
            *((self._pixels(each), 4.0) for each in pieces),
            *((self._pixels(Footprint(each)), 2.0) for each in clear_of),
            *((each, 6.0) for each in self.covers),
            *((each.geometry(), 30.0) for each in self.passing if each.isVisible()),
            *avoided,
        ]
        self.callout.say(text, colour, near, avoid)

    def explain(self, fault: Fault, beside: Footprint, colour: QColor = ink.ILLEGAL) -> None:
        """Say what is wrong, clear of the line that measures it."""
        measured = [*fault.squares]
        if span := fault.span:
            (x, y), (far_x, far_y) = span
            measured += [*span, *(span[0].shifted(*step) for step in crossed(far_x - x, far_y - y))]
        self.say(fault.message, beside, colour, measured)

    def has_attention(self) -> bool:
        """Whether the board may take the focus: not while the player is in another dock."""
        focus = QApplication.focusWidget()
        while focus and not focus.property("apart"):
            focus = focus.parentWidget()
        return focus is None

    def square_at(self, point: QPointF) -> Square:
        # A little short of half a square, so that the middle of a square still means that square.
        at = self.to_scene(point) - (QPointF(0.4, 0.4) if self.tool.even else QPointF())
        return Square(floor(at.x()), floor(at.y()))

    def point_at(self, square: Square | None, *, by_key: bool = False) -> None:
        self._astray = False
        if square is not None and square == self._rested and not by_key:
            self.square = square
        elif by_key or (square, by_key) != (self.square, self.by_key):
            self.square, self.by_key = square, by_key
            if by_key and square:
                self.bring_into_view(ink.bounds([square]))
            self.preview()
            if by_key and square:
                told = self.callout.text() if self.callout.isVisible() else ""
                announce(self, f"{self.tool.named(square)}. {told}")

    @contextmanager
    def resting(self) -> Iterator[None]:
        """Preview nothing meanwhile, nor until the pointer moves, so that a deed can be seen."""
        self._redrawing = True
        try:
            yield
        finally:
            self._redrawing, self._rested = False, self.square
            self._clear_preview()

    def _scrolled(self) -> None:
        """Move the callout, since the pointer is now over another square."""
        if self._pointer and not self.by_key:
            self.square = self.square_at(self._pointer)
            self._rested = self._rested and self.square
        if self._rested is None:
            gliding = self.glide.state() == QVariantAnimation.State.Running
            (self._clear_preview if gliding else self.preview)()

    def _clear_preview(self) -> None:
        self.callout.hide()
        self.board.overlay(Layer.PREVIEW, None)
        while self._borrowed:
            layer = self._borrowed.pop()
            self.board.overlay(layer, self._drawn.get(layer))
        self.cleared.emit()

    def _hold(self, shift: bool) -> None:
        if shift != self.detailed:
            self.detailed = shift
            self._clear_preview()
            self.tool.start()
            if self._rested is None:
                self.preview()

    def preview(self) -> None:
        if self.square is not None:
            self._rested = None
        self._clear_preview()
        self.board.overlay(Layer.CURSOR, None)
        if self.square is not None:
            # While another is staged, it would speak of a position that is yet to be seen.
            if not (self.board.staged or self._redrawing):
                self.tool.hover(self.square)
            if self.by_key:
                area = ink.box(Footprint(self.square), 0.1)
                self.board.overlay(
                    Layer.CURSOR, lambda p: marks.draw_brackets(p, area, ink.CAUTION, 0.14), area
                )
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        seen = self.viewportTransform().inverted()[0].mapRect(QRectF(self.viewport().rect()))
        current = self.square and self.tool.named(self.square)
        draw_coordinates(painter, self.board.mat, seen, current, self.covers)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        self._hold(bool(event.modifiers() & _Held.ShiftModifier))
        self.glide.stop()  # so that the release is on the same square
        square = self.square_at(event.position())
        self.point_at(square)
        if event.button() == _Button.LeftButton:
            self._pressed = True
            self.tool.press(square)
        else:
            self._grabbed, self._panned = event.position().toPoint(), False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is one click: the second would fall in the next player's turn."""
        if event.button() != _Button.LeftButton:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None:
            moved = event.position().toPoint() - self._grabbed
            if self._panned or moved.manhattanLength() > _DRAG:
                self._grabbed, self._panned = event.position().toPoint(), True
                self.pan(moved)
        self._pointer = event.position()
        self._hold(bool(event.modifiers() & _Held.ShiftModifier))
        self.point_at(self.square_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        square = self.square_at(event.position())
        if event.button() != _Button.LeftButton:
            self._grabbed = None
            if event.button() == _Button.RightButton and not self._panned:
                self.tool.secondary(square)
        elif self._pressed:
            self._pressed = False
            if self.viewport().rect().contains(event.position().toPoint()):
                self.tool.release(square)
            else:
                self.tool.cancel()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Turn what is in hand, or else zoom or pan. With Ctrl it always zooms."""
        wheeled = self._wheeled - event.angleDelta().y()
        notches = int(wheeled / NOTCH)
        if pans(event) or event.modifiers() & _Held.ControlModifier or not self.tool.turn(notches):
            super().wheelEvent(event)
        else:
            self._wheeled = wheeled - notches * NOTCH

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._pointer = None
            if not self.by_key:
                self.point_at(None)
        return super().viewportEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._hold(False)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Shift:
            self._hold(False)
        # The Tab that brought the focus here. Focus also arrives when another widget hides.
        if event.key() in (_Key.Key_Tab, _Key.Key_Backtab) and self.hasFocus():
            self._step(0, 0)

    def _step(self, dx: int, dy: int) -> None:
        width, height = self.board.mat
        first = self.tool.home or (floor(self.middle.x()), floor(self.middle.y()))
        x, y = self.square.shifted(dx, dy) if self.square else first
        self.point_at(Square(min(max(x, 0), width - 1), min(max(y, 0), height - 1)), by_key=True)

    def _visit(self, way: int) -> None:
        """The tool's next stop, or the one before."""
        stops = list(self.tool.stops())[::way]
        if stops:
            place = stops.index(self.square) + 1 if self.square in stops else 0
            self.point_at(stops[place % len(stops)], by_key=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text, typed = _Key(event.key()), event.text(), self._typed
        if key == _Key.Key_Shift:
            self._hold(True)
            return
        self._typed = ""
        if key in _ARROWS and event.modifiers() & _Held.ControlModifier:
            if not self.tool.turn(STEPS[_ARROWS[key]][0]):
                self.tool.face(_ARROWS[key])
        elif event.modifiers() & (_Held.ControlModifier | _Held.AltModifier):
            event.ignore()
        elif key in _ARROWS and event.modifiers() & _Held.ShiftModifier:
            self.pan(QPoint(*STEPS[_ARROWS[key]]) * -em(4))
        elif key in _ARROWS:
            self._step(*STEPS[_ARROWS[key]])
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space) and (square := self.square):
            if not self._astray:
                self.tool.press(square)
                self.tool.release(square)
        elif key == _Key.Key_Backspace and typed:
            self._type(typed[:-1])
        elif key in (_Key.Key_Delete, _Key.Key_Backspace) and self.square:
            self.tool.secondary(self.square)
        elif key == _Key.Key_Escape:
            self.setFocus()  # from a card that lies on the board
            self.tool.cancel()
        elif key in (_Key.Key_PageDown, _Key.Key_PageUp):
            self._visit(1 if key == _Key.Key_PageDown else -1)
        elif key == _Key.Key_Home:
            self.show_whole()
        elif text in ("+", "=", "-"):
            self.zoom_in(-1 if text == "-" else 1)
        elif text.isalnum():
            # A letter after a number starts another square.
            self._type(text if text.isalpha() and not typed.isalpha() else typed + text)
        else:
            event.ignore()

    def _type(self, typed: str) -> None:
        self._typed = typed.upper()
        with suppress(ValueError):
            if self.board.mat.holds(square := Square.named(typed)):
                self.point_at(square.shifted(self.tool.grip, self.tool.grip), by_key=True)
                return
        self._astray = bool(typed)
        if typed:
            said = (
                f"Go to {self._typed}…" if typed.isalpha() else f"There is no square {self._typed}."
            )
            if not typed.isascii():
                said = "Squares have Latin letters. Switch the keyboard layout, or use the arrows."
            self._clear_preview()
            self.say(said, Footprint(self.square or self.square_at(QRectF(self.rect()).center())))
            if not (typed.isalpha() and typed.isascii()):
                announce(self, said)
