"""The board on screen: it turns mouse and keys into squares, and hands them to one tool."""

from contextlib import suppress
from math import floor

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QGraphicsView

from desktop.board import ink, marks
from desktop.board.camera import Camera
from desktop.board.scene import BoardScene, Layer
from desktop.board.scenery import Scenery
from desktop.widgets.parts import announce, em, label
from geometry.squares import Footprint, Square
from operations.core.rules import Fault
from operations.core.text import isolated

_Key, _Button = Qt.Key, Qt.MouseButton
_ARROWS = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_DRAG = 4  # pixels that a click may slip


class Tool:
    """What the pointer does. Enter and Space are a press and a release on the cursor's square."""

    # How far right and down of a piece's own square the pointer holds it.
    grip = 0

    def start(self) -> None:
        """Draw whatever does not follow the pointer."""

    def hover(self, square: Square) -> None:
        """Preview a click. The last preview and callout are already cleared."""

    def press(self, square: Square) -> None: ...

    def release(self, square: Square) -> None: ...

    def secondary(self, square: Square) -> None:
        """A right click, or Delete."""

    def cancel(self) -> None:
        """Escape."""


class BoardView(Camera):
    def __init__(self) -> None:
        self.board = BoardScene()
        super().__init__(self.board)
        self.board.setParent(self)
        self.tool = Tool()
        self.square: Square | None = None  # under the pointer, or the keyboard's cursor
        self._by_key = False
        self._typed = ""
        self._astray = False  # what was typed names no square, so Enter must not act
        self._rested: Square | None = None
        self._pressed = False
        self._grabbed: QPoint | None = None
        self._panned = False
        self.callout = label()
        self.callout.setParent(self)
        self.callout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.callout.hide()
        self._callout_colour = QColor()
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.valueChanged.connect(self._scrolled)
        self.setAccessibleName("Board")
        self.setAccessibleDescription("Arrow keys or a typed square move the cursor; Enter acts.")
        self.setMouseTracking(True)
        self.setMinimumSize(em(14), em(12))
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheBackground)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)

    def show_scenery(self, scenery: Scenery) -> None:
        """It leaves the camera where it is, unless the mat is another."""
        resized = scenery.layout.mat != self.board.mat
        self.board.present(scenery)
        if resized:
            self.resetCachedContent()
            self.frame(QRectF(0, 0, *scenery.layout.mat))
            self.fit()

    def present(self, scenery: Scenery, subject: QRectF | None = None) -> None:
        """And frame it. `subject` is what Fit shows, if not the whole mat."""
        self.show_scenery(scenery)
        self.frame(subject or QRectF(0, 0, *scenery.layout.mat))

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.board.overlay(Layer.LIT, None)
        self.board.overlay(Layer.MARKS, None)
        tool.start()
        self.preview()

    def say(
        self, text: str, beside: Footprint, colour: QColor = ink.FAINT, *, above: bool = False
    ) -> None:
        """A sentence next to some squares, until the pointer moves."""
        callout = self.callout
        if colour != self._callout_colour:
            self._callout_colour = colour
            callout.setStyleSheet(
                f"background: #f00d111a; color: {ink.PALE.name()}; padding: 5px 7px;"
                f"border: 1px solid {colour.name()}; border-radius: 5px"
            )
        callout.setText(isolated(text))
        view = self.viewport().rect()
        longest = max(map(callout.fontMetrics().horizontalAdvance, text.split("\n")))
        width = min(longest + 26, em(21), view.width() - 8)
        area = QRect(0, 0, width, callout.heightForWidth(width))
        near = self.mapFromScene(ink.box(beside, 0.9)).boundingRect()
        area.moveCenter(near.center())
        area.moveTop(near.bottom() + 6)
        if area.bottom() > view.bottom() or (above and near.top() > area.height() + 10):
            area.moveBottom(near.top() - 6)
        area.moveLeft(min(max(area.left(), 4), view.right() - width - 4))
        area.moveTop(min(max(area.top(), 4), view.bottom() - area.height() - 4))
        callout.setGeometry(area)
        callout.show()
        callout.raise_()

    def explain(self, fault: Fault, beside: Footprint, colour: QColor = ink.ILLEGAL) -> None:
        """Say what is wrong, clear of the line that measures it."""
        above = bool(fault.span and max(square.y for square in fault.span) > beside.last.y)
        self.say(fault.message, beside, colour, above=above)

    def has_attention(self) -> bool:
        """False while the player is at work in another dock, whose focus must not be taken."""
        focus = QApplication.focusWidget()
        while focus and not focus.property("apart"):
            focus = focus.parentWidget()
        return focus is None

    def square_at(self, point: QPointF) -> Square:
        at = self.to_scene(point)
        return Square(floor(at.x()), floor(at.y()))

    def point_at(self, square: Square | None, *, by_key: bool = False) -> None:
        self._astray = False
        if square is not None and square == self._rested and not by_key:
            self.square = square
        elif by_key or (square, by_key) != (self.square, self._by_key):
            self.square, self._by_key = square, by_key
            if by_key and square:
                self.bring_into_view(ink.bounds([square]))
            self.preview()
            if by_key and square:
                told = self.callout.text() if self.callout.isVisible() else ""
                announce(self, f"{self._named(square)}. {told}")

    def _named(self, square: Square) -> Square:
        return square.shifted(-self.tool.grip, -self.tool.grip)

    def rest(self) -> None:
        """Preview nothing until the pointer moves on, so that what was just done can be seen."""
        self._rested = None if self._by_key else self.square
        self._clear_preview()

    def _scrolled(self) -> None:
        if self._rested is None:
            self.preview()  # the callout follows its square

    def _clear_preview(self) -> None:
        self.callout.hide()
        self.board.overlay(Layer.PREVIEW, None)

    def preview(self) -> None:
        if self.square is not None:
            self._rested = None
        self._clear_preview()
        self.board.overlay(Layer.CURSOR, None)
        if self.square is not None:
            self.tool.hover(self.square)
            if self._by_key:
                area = ink.box(Footprint(self.square), 0.1)
                self.board.overlay(
                    Layer.CURSOR, lambda p: marks.draw_brackets(p, area, ink.CAUTION, 0.14), area
                )
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        seen = self.viewportTransform().inverted()[0].mapRect(QRectF(self.viewport().rect()))
        self.board.draw_coordinates(painter, seen, self.square and self._named(self.square))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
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

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave and not self._by_key:
            self.point_at(None)
        return super().viewportEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        # The Tab that brought the focus here. Focus also arrives when another widget hides.
        if event.key() in (_Key.Key_Tab, _Key.Key_Backtab):
            self._step(0, 0)

    def _step(self, dx: int, dy: int) -> None:
        width, height = self.board.mat
        x, y = self.square.shifted(dx, dy) if self.square else (width // 2, height // 2)
        self.point_at(Square(min(max(x, 0), width - 1), min(max(y, 0), height - 1)), by_key=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text, typed = _Key(event.key()), event.text(), self._typed
        if key == _Key.Key_Shift:
            return
        self._typed = ""
        chord = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        if event.modifiers() & chord:
            event.ignore()
        elif key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.pan(QPoint(*_ARROWS[key]) * -em(4))
        elif key in _ARROWS:
            self._step(*_ARROWS[key])
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space) and (square := self.square):
            if not self._astray:
                self.tool.press(square)
                self.tool.release(square)
        elif key == _Key.Key_Backspace and typed:
            self._type(typed[:-1])
        elif key in (_Key.Key_Delete, _Key.Key_Backspace) and self.square:
            self.tool.secondary(self.square)
        elif key == _Key.Key_Escape:
            self.tool.cancel()
        elif key == _Key.Key_Home:
            self.show_whole()
        elif text in ("+", "=", "-"):
            self.zoom_in(-1 if text == "-" else 1)
        elif text.isascii() and text.isalnum():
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
            corner = Footprint(self.square or Square(0, 0))
            self.say(
                f"Go to {self._typed}…"
                if typed.isalpha()
                else f"There is no square {self._typed}.",
                corner,
            )
