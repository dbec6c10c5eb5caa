"""Painting a tile's terrain on its squares, by pointer or by keys."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QWidget

from desktop.board import ink
from desktop.board.picture import piece_icon
from desktop.export.cut_outs import paint_ruled_tile
from desktop.pages.packs.binding import Binding
from desktop.widgets.parts import announce, button, column, em, label, row
from geometry.squares import Footprint, Square, stroke
from operations.aetherium.model.layout import SMALL, Ground, Terrain
from operations.aetherium.model.tiles import Tile
from operations.storage.typed import convert

KEYS = {Ground.OBSTACLE: "obstacles", Ground.RESISTOR: "resistors"}
_STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class TileCanvas(QWidget):
    def __init__(self, tile: Binding) -> None:
        super().__init__()
        self._at, self._tile = tile, Tile(id="-", title="-", size=SMALL)
        self.brush = Ground.OBSTACLE
        self._cursor, self._strokes = Square(0, 0), 0
        self._stroke: Ground | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The tile’s squares")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(QSize(em(13), em(13)))
        tile.watch(self._present)

    def _present(self, data: dict[str, object]) -> None:
        self._tile = convert(data | {"title": "-"}, Tile, [])
        self._cursor = self._clamped(*self._cursor)
        self.update()

    def _clamped(self, x: float, y: float) -> Square:
        return Square(*(min(max(int(each), 0), self._tile.size - 1) for each in (x, y)))

    @property
    def side(self) -> float:
        """The side of a square, in pixels."""
        return min(self.width(), self.height()) // self._tile.size

    def _under_cursor(self) -> Ground | None:
        return next(
            (t.kind for t in self._tile.terrain(Square(0, 0)) if t.at == self._cursor), None
        )

    def _begin(self, *, erase: bool = False) -> None:
        """A stroke that begins on its own kind of terrain rubs out."""
        self._stroke = None if erase or self._under_cursor() is self.brush else self.brush
        self._strokes += 1
        self._paint()

    def _paint(self) -> None:
        name, route = str(self._cursor), self._at.route
        if self._at.listening and self._under_cursor() is not self._stroke:
            with self._at.document.changing((*route, self._strokes)) as change:
                for kind, key in KEYS.items():
                    kept = [each for each in self._at.part[key].value if each != name]
                    change.set((*route, key), [*kept, name] if kind is self._stroke else kept)
        self.update()

    def _point(self, event: QMouseEvent) -> bool:
        x, y = event.position().x() / self.side, event.position().y() / self.side
        self._cursor = self._clamped(x, y)
        return min(x, y) >= 0 and max(x, y) < self._tile.size

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._point(event):
            self._begin(erase=event.button() is Qt.MouseButton.RightButton)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        last = self._cursor
        if self._point(event):
            for square in stroke(last, self._cursor):
                self._cursor = square
                self._paint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(event.key()):
            self._cursor = self._clamped(self._cursor.x + step[0], self._cursor.y + step[1])
            self.update()
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._begin()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._begin(erase=True)
        else:
            super().keyPressEvent(event)
            return
        announce(self, f"{self._cursor}, {self._under_cursor() or 'clear'}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.side, self.side)
            painter.setClipRect(QRectF(0, 0, self._tile.size, self._tile.size))
            paint_ruled_tile(painter, self._tile)
            if self.hasFocus():
                painter.setPen(ink.pen(ink.PALE, 0.07))
                painter.setBrush(ink.NO_BRUSH)
                painter.drawRoundedRect(ink.box(Footprint(self._cursor), -0.05), 0.1, 0.1)


class TilePainter(QWidget):
    def __init__(self, tile: Binding) -> None:
        super().__init__()
        self.canvas, group = TileCanvas(tile), QButtonGroup(self)
        for kind in KEYS:
            brush = button(kind.capitalize(), partial(setattr, self.canvas, "brush", kind))
            brush.setIcon(piece_icon(Terrain(Square(0, 0), kind)))
            brush.setIconSize(QSize(em(1.8), em(1.8)))
            brush.setCheckable(True)
            brush.setChecked(kind is self.canvas.brush)
            brush.toggled.connect(lambda on, brush=brush: on and brush.clicked.emit())
            group.addButton(brush)
        how = "Click or drag to paint, and again to rub out. Or use the arrow keys and Space."
        tools = column(*group.buttons(), label(how, muted=True, scale=0.9), None)
        side = QWidget()
        side.setLayout(tools)
        side.setFixedWidth(em(8))
        self.setLayout(row(side, self.canvas, gap=12, grow=1))
