"""The tools, and the buttons that act on the whole Server."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeySequence, QPainter, QPolygonF, QShortcut
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QMenu, QSizePolicy, QWidget

from desktop.board import art, ink, marks
from desktop.board.drafting import tools
from desktop.board.drafting.canvas import Canvas
from desktop.board.picture import piece_icon, tool_icon
from desktop.board.tray import TrayButton
from desktop.widgets.flow import Flow
from desktop.widgets.parts import button, column, em, heading, key_name, label, row, set_tip
from geometry.squares import Square
from operations.aetherium.model.layout import (
    PLAYERS,
    PYLONS_EACH,
    SIZE_NAMES,
    Ground,
    Layout,
    Node,
    Pylon,
    Schema,
    Size,
    Terrain,
)
from operations.aetherium.workshop import editing

_A1 = Square(0, 0)
_WHOLE: dict[str, tuple[Callable[[Layout], Layout], str]] = {
    "Rotate": (editing.rotated, "Turn the Server and the mat a quarter clockwise"),
    "Mirror": (editing.mirrored, "Swap left and right"),
    "Centre": (editing.centred, "Put the Server in the middle of the mat"),
    "Clear": (editing.cleared, "Take everything off the mat. Undo brings it back"),
}


def _draw_pointer(painter: QPainter) -> None:
    corners = ((28, 8), (80, 56), (57, 58), (68, 85), (56, 90), (45, 63), (28, 78))
    painter.setBrush(ink.PALE)
    painter.drawPolygon(QPolygonF([QPointF(x, y) / 100 for x, y in corners]))


def _draw_ruler(painter: QPainter) -> None:
    painter.setPen(ink.pen(ink.CAUTION, 0.07))
    painter.drawRect(QRectF(0.04, 0.3, 0.92, 0.4))
    painter.drawLines([QLineF(x, 0.3, x, 0.5) for x in (0.27, 0.5, 0.73)])


def _draw_tile(painter: QPainter) -> None:
    art.draw_piece(painter, Terrain(_A1, Ground.OBSTACLE))
    ink.shout(painter, QPointF(0.5, 0.48), "↻", 0.9, ink.PALE)


def _schema_name(size: Size) -> str:
    return f"{SIZE_NAMES[size].capitalize()} Schema"


def _short_name(id: object) -> str:
    if isinstance(id, Schema):
        return f"{id.size}×{id.size}"
    return f"P{id.player}" if isinstance(id, Pylon) else ""


class Toolbox(QWidget):
    """A column beside the board or, where there is less room, a `strip` of icons above it."""

    chosen = Signal()

    def __init__(self, canvas: Canvas, *, strip: bool = False) -> None:
        super().__init__()
        self._canvas = canvas
        self.buttons: dict[object, TrayButton] = {}
        self._names: dict[object, str] = {}
        self.counts: dict[object, QLabel] = {}
        self._offer("move", "Move", "M", tool_icon(_draw_pointer), tools.MovePiece(canvas))
        pieces: dict[str, Schema | Node | Pylon] = {
            **{_schema_name(size): Schema(size, _A1) for size in SIZE_NAMES},
            "Node": Node(_A1),
            **{f"P{player} Pylon": Pylon(_A1, player) for player in PLAYERS},
        }
        for key, (name, piece) in zip(
            ("L9", "D7", "S5", "N", "P1", "Q2"), pieces.items(), strict=True
        ):
            self._offer(
                piece,
                name,
                key,
                piece_icon(piece, getattr(piece, "player", None)),
                tools.Add(canvas, piece),
            )
        self._offer("tile", "Tile", "T", tool_icon(_draw_tile), tools.Retile(canvas))
        for key, kind in zip("ZO", Ground, strict=True):
            icon = piece_icon(Terrain(_A1, kind))
            self._offer(kind, kind.capitalize(), key, icon, tools.Paint(canvas, kind))
        crossed = tool_icon(lambda painter: marks.draw_crossed(painter, [_A1]))
        self._offer("remove", "Remove", "X", crossed, tools.Remove(canvas))
        self._offer("ruler", "Ruler", "R", tool_icon(_draw_ruler), tools.Ruler(canvas))

        canvas.put_down.connect(self.put_down)
        self.setLayout(self._strip() if strip else self._column())

    def _column(self) -> QLayout:
        whole = QGridLayout()
        whole.setSpacing(4)
        for index, (name, (change, tip)) in enumerate(_WHOLE.items()):
            whole.addWidget(button(name, partial(self._change, change), tip=tip), *divmod(index, 2))
        self._trays = QGridLayout()
        self._trays.setSpacing(3)
        self.arrange(low=False)
        self._canvas.judged.connect(self._count)
        return column(self._trays, heading("Whole Server"), whole, None, margin=10, gap=8)

    def _strip(self) -> QLayout:
        for id, made in self.buttons.items():
            made.setText(str(id.size) if isinstance(id, Schema) else "")
            made.setAccessibleName(self._names[id])
            set_tip(made, f"{self._names[id]}. {made.accessibleDescription()}")
            made.setStyleSheet("padding: 2px")
            made.setFixedSize(em(2.8 if made.text() else 2), em(2))
        whole = button("⋯", lambda: None, tip="Rotate, mirror, centre or clear the whole Server")
        whole.setAccessibleName("Whole Server")
        whole.setMenu(menu := QMenu(whole))
        for name, (change, _) in _WHOLE.items():
            menu.addAction(name, partial(self._change, change))
        return Flow(*self.buttons.values(), whole, gap=3)

    def pick_up(self, tool: tools.CanvasTool) -> None:
        """Use a tool that has no button here."""
        for made in self.buttons.values():
            made.setAutoExclusive(False)
            made.setChecked(False)
            made.setAutoExclusive(True)
        self._use(tool)

    def _use(self, tool: tools.CanvasTool) -> None:
        self._canvas.view.tool = tool
        self._canvas.restart()
        self.chosen.emit()

    def _offer(self, id: object, name: str, keys: str, icon: QIcon, tool: tools.CanvasTool) -> None:
        choose = partial(self._use, tool)
        made = self.buttons[id] = TrayButton(self._canvas.view, icon, name, choose)
        self._names[id] = name
        made.setIconSize(QSize(em(1.5), em(1.5)))
        self.counts[id] = label(scale=0.9, muted=True, wrap=False)
        inside = row(None, self.counts[id])
        inside.setContentsMargins(0, 0, 5, 0)
        made.setLayout(inside)
        # Bare letters and digits name squares. Alt and a letter works on every keyboard, unlike
        # the second key: a digit may need Shift, and Alt+Shift may switch the layout.
        first = f"Alt+{keys[0]}"
        shortcut = QShortcut(self._canvas.view)
        shortcut.setKeys([QKeySequence(first), QKeySequence(f"Alt+{keys[1:] or 'Shift+' + keys}")])
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut.activated.connect(made.click)
        set_tip(made, f"{tool.hint} ({key_name(first)})")

    def arrange(self, *, low: bool) -> None:
        """Lay out the tools: two abreast in a `low` window, so that all stay in sight."""
        for index, (id, made) in enumerate(self.buttons.items()):
            made.setText((low and _short_name(id)) or self._names[id])
            made.setStyleSheet(f"text-align: left; padding: 4px {4 if low else 10}px")
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._trays.addWidget(made, *divmod(index, 1 + low))
        self._trays.setColumnStretch(0, 1)
        self._trays.setColumnStretch(1, low)

    def _change(self, change: Callable[[Layout], Layout]) -> None:
        self._canvas.document.edit(change(self._canvas.document.layout))

    def put_down(self) -> None:
        self.buttons["move"].setChecked(True)

    def _count(self) -> None:
        """Say on each piece's button how many are down, of how many."""
        layout = self._canvas.document.layout
        operation = self._canvas.document.pack.operation_of(layout)
        down = Counter((schema.size, schema.added) for schema in layout.schemas)
        texts: dict[object, str] = {Node(_A1): f"{len(layout.nodes)}/{len(layout.larges)}"}
        for size in SIZE_NAMES:
            pool = f"/{operation.pool.sizes[size]}" if operation else ""
            added = f"+{down[size, True]}" if down[size, True] else ""
            texts[Schema(size, _A1)] = f"{down[size, False]}{added or pool}"
        for player in PLAYERS:
            most = operation.role(player).pylons if operation else PYLONS_EACH
            texts[Pylon(_A1, player)] = f"{len(layout.pylons_of(player))}/{most}"
        for piece, text in texts.items():
            self.counts[piece].setText(text)
            made = self.buttons[piece]
            made.setAccessibleName(f"{self._names[piece]}, {text.replace('/', ' of ')} placed")
